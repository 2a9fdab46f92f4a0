//! The editor's own file dialog.

use egui::Key;

use crate::ui_support::{CTRL, CTRL_SHIFT};
use crate::{DISC, assert_shows, on_disc, on_example, tabs};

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
