//! The editor's own file dialog.

use egui::Key;
use fxloom::ui::commands::Command;

use crate::ui_support::{CTRL, CTRL_SHIFT, Editor, Graphics};
use crate::{DISC, assert_shows, on_disc, on_example, set_radius, tabs};

#[test]
fn it_browses_folders_and_lists_only_graphs() {
    let mut editor = on_disc();
    editor.desk.write("spells/frost.ron", DISC);
    editor.desk.write("spells/frost.png", "");
    editor.chord(CTRL, Key::O);
    editor.double_click_at(editor.rect("spells").center());
    assert!(editor.shows("frost.ron") && !editor.shows("frost.png"));
    editor.click("Parent Folder");
    editor.enter("spells");
    editor.double_click_at(editor.rect("frost.ron").center());
    assert_eq!(tabs(&editor), ["graph", "frost"]);
}

#[test]
fn it_takes_a_pasted_path_and_names_a_wrong_one() {
    let mut editor = on_disc();
    let path = editor.desk.write("my spells/frost.ron", DISC);
    editor.chord(CTRL, Key::O);
    editor.enter("frots.ron");
    assert_shows(&editor, "There is no file");
    editor.enter(&format!(" \"{}\"", path.display()));
    assert_eq!(tabs(&editor), ["graph", "frost"]);
}

#[test]
fn only_the_replace_button_replaces_a_file() {
    let mut editor = on_disc();
    editor.desk.write("old.ron", "precious");
    editor.chord(CTRL_SHIFT, Key::S);
    editor.enter("old");
    editor.key(Key::Enter);
    assert_shows(&editor, "old.ron already exists");
    assert_eq!(editor.desk.read("old.ron"), "precious");
    editor.click("Replace");
    assert_eq!(tabs(&editor), ["old"]);
}

#[test]
fn it_makes_a_folder_to_save_in() {
    let mut editor = on_disc();
    editor.chord(CTRL_SHIFT, Key::S);
    editor.enter("spells/frost");
    assert_shows(&editor, "There is no folder");
    editor.type_text("spells");
    editor.click("New Folder");
    editor.enter("frost.v2");
    assert!(editor.desk.path("spells/frost.v2.ron").is_file());
}

#[test]
fn for_an_untitled_graph_it_starts_in_the_last_folder_and_not_the_editors_own() {
    let mut editor = on_example();
    editor.desk.write("art/graph.ron", DISC);
    editor.desk.write("art/spark.png", "");
    editor.chord(CTRL, Key::O);
    editor.enter_path("art/graph.ron");
    editor.choose(&["flame_outline tab", "sprite", "sprite path browse"]);
    assert_shows(&editor, "spark.png");
}

fn with_a_texture_parameter() -> String {
    DISC.replace("nodes:", r#"params: {"grain": (value: Texture(path: ""))}, nodes:"#)
}

/// Answers the dialog of the parameter `grain`, which must be that of `graph.ron`.
fn choose_grain(editor: &mut Editor) {
    image::RgbaImage::new(2, 2).save(editor.desk.path("spark.png")).unwrap();
    editor.enter_path("spark.png");
    assert!(tabs(editor).contains(&"graph*".into()), "{:?}", tabs(editor));
}

#[test]
fn a_file_dropped_meanwhile_does_not_get_the_answer() {
    let mut editor = Editor::on_text(Graphics::None, &with_a_texture_parameter());
    editor.choose(&["grain", "grain path browse"]);
    editor.drop_file(&editor.desk.write("other.ron", with_a_texture_parameter()));
    assert_shows(&editor, "Close the file dialog");
    choose_grain(&mut editor);
    assert_eq!(tabs(&editor), ["graph*"]);
}

#[test]
fn files_that_are_read_meanwhile_get_their_tabs_after_the_answer() {
    let mut editor = Editor::on_text(Graphics::None, &with_a_texture_parameter());
    let large = format!("// {}\n{}", "padding ".repeat(60_000), with_a_texture_parameter());
    let shader = "void mainImage(out vec4 color, in vec2 at) { color = vec4(1); }";
    editor.choose(&["grain", "grain path browse"]);
    for (name, text) in [("large.ron", &*large), ("white.glsl", shader)] {
        editor.run(Command::OpenRecent(editor.desk.write(name, text)));
    }
    assert_eq!(tabs(&editor), ["graph"]);
    choose_grain(&mut editor);
    assert_eq!(tabs(&editor).len(), 3);
}

#[test]
fn quitting_asks_about_another_tab_only_after_the_answer() {
    let mut editor = Editor::on_text(Graphics::None, &with_a_texture_parameter());
    editor.drop_file(&editor.desk.write("other.ron", DISC));
    set_radius(&mut editor, 0.4);
    editor.choose(&["graph tab", "grain", "grain path browse"]);
    assert!(!editor.request_close() && !editor.shows("Save before closing?"));
    choose_grain(&mut editor);
    assert_shows(&editor, "Save before closing?");
}

#[test]
fn the_window_closes_over_it_when_nothing_is_unsaved() {
    let mut editor = on_disc();
    editor.chord(CTRL, Key::O);
    assert!(editor.request_close());
}
