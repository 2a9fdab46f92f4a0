//! New, Open, Save, Save As, tabs, closing, examples and dropped files.

use egui::{Key, PointerButton, ViewportCommand, vec2};
use egui_kittest::kittest::Queryable;
use fxloom::assets::Example;
use fxloom::compile::TextureSource;
use fxloom::document::{Graph, Input, Node, SceneMesh};
use fxloom::editor::{GraphCommand, Selection};
use fxloom::types::{TextureValue, Value};
use fxloom::ui::commands::Command;

use crate::ui_support::{CTRL, CTRL_SHIFT, Desk, Editor, Graphics};
use crate::{DISC, assert_shows, on_disc, on_example, radius, saved, set_radius, tabs};

fn texture_files(editor: &Editor) -> Vec<std::path::PathBuf> {
    let document = editor.document();
    let textures = document.compiled().program.textures.iter();
    let files = textures.filter(|texture| texture.source == TextureSource::File);
    files.map(|texture| texture.settings.file(document.folder())).collect()
}

#[test]
fn it_opens_on_a_running_effect() {
    let mut editor = on_example();
    assert_eq!(tabs(&editor), ["flame_outline"]);
    assert_shows(&editor, "No faults");
    let before = editor.app().panels().unwrap().time();
    editor.harness.run_steps(6);
    assert!(editor.app().panels().unwrap().time() > before);
}

#[test]
fn every_example_opens_legible_and_can_be_fitted_whole() {
    let mut editor = on_disc();
    for example in Example::all() {
        editor.run(Command::OpenExample(example));
        assert!(editor.canvas().zoom() >= 0.6, "{}", example.name);
        editor.run(Command::Graph(GraphCommand::FitAll));
        let canvas = editor.canvas();
        for card in &editor.document().graph_view().cards {
            let place = editor.card(&card.key);
            assert!(canvas.rect().contains_rect(place), "{}: {}", example.name, card.key);
        }
    }
}

#[test]
fn save_writes_the_edit_and_clears_the_mark() {
    let mut editor = on_disc();
    set_radius(&mut editor, 0.4);
    assert_eq!(tabs(&editor), ["graph*"]);
    editor.chord(CTRL, Key::S);
    assert_eq!(tabs(&editor), ["graph"]);
    assert_eq!(radius(&saved(&editor, "graph.ron")), 0.4);
}

#[test]
fn undo_and_redo_work_by_key_and_are_named_in_the_menu() {
    let mut editor = on_disc();
    set_radius(&mut editor, 0.4);
    editor.chord(CTRL, Key::Z);
    assert_eq!((radius(editor.effect()), tabs(&editor)), (0.3, vec!["graph".into()]));
    editor.chord(CTRL_SHIFT, Key::Z);
    assert_eq!(radius(editor.effect()), 0.4);
    editor.choose(&["Edit", "Undo Change Value"]);
    assert_eq!(radius(editor.effect()), 0.3);
}

#[test]
fn save_as_elsewhere_keeps_textures_linked_even_after_undo() {
    let desk = Desk::new();
    let image = desk.write("art/noise.png", "");
    let nodes =
        r#""read": (kind: "sample_texture", inputs: {"texture": Texture(path: "art/noise.png")}),"#;
    desk.write("graph.ron", DISC.replace("nodes: {", &format!("nodes: {{{nodes}")));
    desk.write("deep/其他/.keep", "");
    let mut editor = desk.launch(Graphics::None, &["graph.ron"]);
    set_radius(&mut editor, 0.4);
    editor.chord(CTRL_SHIFT, Key::S);
    editor.enter_path("deep/其他/火 copy");

    assert_eq!(tabs(&editor), ["火 copy"]);
    assert!(desk.read("deep/其他/火 copy.ron").contains("\"../../art/noise.png\""));
    assert_eq!(radius(&saved(&editor, "graph.ron")), 0.3);
    editor.chord(CTRL, Key::Z);
    assert_eq!(texture_files(&editor)[0].canonicalize().unwrap(), image);
}

#[test]
fn a_graph_with_faults_saves_whole() {
    let text = DISC
        .replace("\"distance\"", "\"from_the_future\"")
        .replace("    nodes:", "    // Mine.\n    nodes:");
    let mut editor = Editor::on_text(Graphics::None, &text);
    assert_shows(&editor, "1 fault");
    set_radius(&mut editor, 0.4);
    editor.chord(CTRL, Key::S);
    let written = editor.desk.read("graph.ron");
    assert!(written.contains("from_the_future") && written.contains("// Mine."), "{written}");
    assert_eq!(radius(&saved(&editor, "graph.ron")), 0.4);
}

#[test]
fn a_failed_save_says_why_and_keeps_the_tab() {
    let mut editor = on_disc();
    let path = editor.desk.path("graph.ron");
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(&path, permissions).unwrap();
    set_radius(&mut editor, 0.4);
    editor.chord(CTRL, Key::W);
    editor.click("Save");
    assert_shows(&editor, "graph.ron: cannot write it: it is read-only");
    assert_eq!(tabs(&editor), ["graph*"]);
    assert_eq!(editor.desk.read("graph.ron"), DISC);

    editor.chord(CTRL_SHIFT, Key::S);
    editor.enter_path("copy");
    assert_eq!(radius(&saved(&editor, "copy.ron")), 0.4);
    assert!(!editor.shows("is not saved"));
}

#[test]
fn a_file_that_cannot_open_says_where_and_leaves_the_open_graph() {
    let mut editor = on_disc();
    editor.desk.write("merged.ron", DISC.replace("    passes", "<<<<<<< HEAD\n    passes"));
    editor.chord(CTRL, Key::O);
    editor.enter_path("merged.ron");
    assert_shows(&editor, "merged.ron:8:");
    assert_eq!(tabs(&editor), ["graph"]);
    editor.click("Dismiss");
    assert!(!editor.shows("merged.ron"));
}

#[test]
fn closing_an_unsaved_tab_asks() {
    let mut editor = on_disc();
    set_radius(&mut editor, 0.4);
    editor.chord(CTRL, Key::W);
    editor.key(Key::Escape);
    assert_eq!(tabs(&editor), ["graph*"]);

    editor.choose(&["Close graph", "Don’t Save"]);
    assert!(tabs(&editor).is_empty());
    assert_eq!(editor.desk.read("graph.ron"), DISC);

    editor.click("graph");
    set_radius(&mut editor, 0.45);
    editor.click_with(PointerButton::Middle, editor.rect("graph* tab").center());
    editor.key(Key::Enter);
    assert!(tabs(&editor).is_empty());
    assert_eq!(radius(&saved(&editor, "graph.ron")), 0.45);
}

#[test]
fn closing_the_window_asks_about_every_unsaved_tab() {
    let desk = Desk::new();
    desk.write("a.ron", DISC);
    desk.write("b.ron", DISC);
    let mut editor = desk.launch(Graphics::None, &["a.ron", "b.ron"]);
    assert!(editor.request_close());
    set_radius(&mut editor, 0.41);
    editor.click("a tab");
    set_radius(&mut editor, 0.42);

    assert!(!editor.request_close());
    editor.choose(&["Save", "Cancel"]);
    assert_eq!((tabs(&editor), radius(&saved(&editor, "a.ron"))), (vec!["b*".into()], 0.42));
    assert!(!editor.sent(&ViewportCommand::Close));

    editor.chord(CTRL, Key::Q);
    editor.click("Don’t Save");
    assert!(editor.sent(&ViewportCommand::Close));
    assert_eq!(desk.read("b.ron"), DISC);
}

#[test]
fn cancelling_save_as_cancels_the_close() {
    let mut editor = on_example();
    editor.chord(CTRL, Key::A);
    editor.key(Key::Delete);
    editor.chord(CTRL, Key::Q);
    editor.choose(&["Save", "Cancel"]);
    assert_eq!(tabs(&editor), ["flame_outline*"]);
    assert!(!editor.sent(&ViewportCommand::Close) && !editor.shows("Save before closing?"));
}

#[test]
fn tabs_switch_reorder_and_never_show_one_file_twice() {
    let mut editor = on_disc();
    editor.chord(CTRL, Key::N);
    editor.click("New Tab");
    assert_eq!(tabs(&editor), ["graph", "untitled", "untitled_2"]);
    editor.chord(CTRL, Key::Tab);
    assert!(editor.document().path().is_some());
    editor.chord(CTRL_SHIFT, Key::Tab);
    assert!(editor.document().path().is_none());

    editor.chord(CTRL, Key::S);
    editor.enter_path("graph.ron");
    editor.click("Replace");
    assert_shows(&editor, "open in another tab");
    assert_eq!(editor.desk.read("graph.ron"), DISC);

    editor.drop_file(&editor.desk.path("../work/graph.ron"));
    assert!(editor.document().path().is_some());
    let last = editor.rect("untitled_2 tab").right_center();
    editor.drag(editor.rect("graph tab").left_center() + vec2(12.0, 0.0), last);
    assert_eq!(tabs(&editor), ["untitled", "untitled_2", "graph"]);
}

#[test]
fn recent_files_are_remembered_across_windows() {
    let desk = Desk::new();
    let paths = [desk.write("a.ron", DISC), desk.write("b.ron", DISC)];
    let mut first = desk.launch(Graphics::None, &[]);
    drop(desk.launch(Graphics::None, &["a.ron"]));
    first.drop_file(&paths[1]);

    let mut editor = desk.launch(Graphics::None, &[]);
    for path in &paths {
        editor.choose(&["File", "Open Recent", path.to_str().unwrap()]);
    }
    assert_eq!(tabs(&editor), ["flame_outline", "a", "b"]);
}

#[test]
fn the_start_page_lists_every_example_and_opens_a_copy() {
    let mut editor = on_disc();
    editor.click("Start Page");
    let examples = Example::all();
    examples.iter().for_each(|example| assert_shows(&editor, &example.title()));
    editor.click(&examples[0].title());
    assert_eq!(tabs(&editor), ["graph", examples[0].name]);
    assert_eq!(editor.document().path(), None);
    assert_shows(&editor, "No faults");
}

#[test]
fn an_example_takes_its_textures_along_and_overwrites_nothing() {
    let mut editor = on_example();
    let originals = texture_files(&editor);
    let name = originals[0].file_name().unwrap().to_str().unwrap();
    let theirs = editor.desk.write(&format!("textures/{name}"), "the artist's own");
    editor.chord(CTRL, Key::S);
    editor.enter_path("fire");
    assert_eq!(tabs(&editor), ["fire"]);

    assert_eq!(std::fs::read(theirs).unwrap(), b"the artist's own");
    assert_eq!(&saved(&editor, "fire.ron"), editor.effect());
    assert!(!editor.desk.read("fire.ron").contains("../"));
    for (copy, original) in texture_files(&editor).iter().zip(&originals) {
        assert!(copy.starts_with(editor.desk.path("textures")), "{copy:?}");
        assert!(std::fs::read(copy).unwrap() == std::fs::read(original).unwrap());
    }
}

#[test]
fn a_subgraph_saved_from_an_example_takes_its_textures_along() {
    let mut editor = on_example();
    let texture = TextureValue { path: "textures/flame_noise.png".into(), ..Default::default() };
    let read = Node::new("sample_texture").with("texture", Value::Texture(texture));
    editor.document_mut().change("Add", |transaction| {
        let graph =
            Graph::default().with_node("read", read).with_output("out", Input::link("read"));
        *transaction.effect = transaction
            .effect
            .clone()
            .with_subgraph("grain", graph)
            .with_node("grain", Node::of_subgraph("grain"));
        Ok(())
    });
    editor.document_mut().select(Selection::of_nodes(["grain"]));
    editor.run(Command::Graph(GraphCommand::SaveSubgraph));
    editor.enter_path("grain.ron");

    assert!(editor.desk.read("grain.ron").contains("path: \"textures/flame_noise.png\""));
    assert!(editor.desk.path("textures/flame_noise.png").is_file());
    let (shared, own) = (saved(&editor, "grain.ron"), editor.effect());
    assert_eq!((shared.domain, &shared.scene), (own.domain, &own.scene));
    assert_shows(&editor, "No faults");
}

#[test]
fn dropped_files_open_become_nodes_or_go_on_the_stage() {
    let mut editor = on_disc();
    let image = editor.desk.path("spark.png");
    image::RgbaImage::new(2, 2).save(&image).unwrap();
    editor.drop_file(&image);
    assert_eq!(texture_files(&editor), [image]);

    editor.drop_file(&editor.desk.write("shard.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"));
    let shard = SceneMesh::File("shard.obj".into());
    editor.wait_until("the mesh is on the stage", |editor| editor.effect().scene.mesh == shard);

    editor.drop_file(&editor.desk.write("notes.txt", ""));
    assert_shows(&editor, "notes.txt: this is not a graph");
    editor.drop_file(&editor.desk.write("other.ron", DISC));
    assert_eq!(tabs(&editor), ["graph*", "other"]);
}

#[test]
fn an_untitled_graph_finds_its_image_though_no_example_was_ever_opened() {
    let mut editor = on_disc();
    let image = editor.desk.path("spark.png");
    image::RgbaImage::new(2, 2).save(&image).unwrap();
    editor.chord(CTRL, Key::N);
    editor.drop_file(&image);
    assert_eq!(texture_files(&editor)[0].canonicalize().unwrap(), image);
    editor.choose(&["Sample Texture Texture", "Sample Texture Texture path"]);
    let path = editor.harness.get_by_label("Sample Texture Texture path").value();
    assert_eq!(path.as_deref(), image.to_str());
}

#[test]
fn a_dropped_subgraph_file_becomes_a_node_and_cannot_be_saved_over() {
    let mut editor = on_disc();
    let outputs = r#"outputs: [(name: "at", input: Link("uv"))]"#;
    // The editor gives each subgraph that it saves a pass, to preview it by.
    let passes = r#"passes: [(name: "preview")]"#;
    let part = format!(r#"(version: 1, nodes: {{"uv": (kind: "uv")}}, {outputs}, {passes})"#);
    editor.drop_file(&editor.desk.write("place.ron", &part));
    let nodes = &editor.effect().graph.nodes;
    assert!(nodes.values().any(|node| node.subgraph() == Some("place.ron")), "{nodes:?}");

    editor.chord(CTRL_SHIFT, Key::S);
    editor.enter_path("place.ron");
    editor.click("Replace");
    assert_shows(&editor, "place.ron → place.ron");
    assert_eq!(editor.desk.read("place.ron"), part);
}

#[test]
fn the_window_closes_while_the_search_is_open() {
    let mut editor = on_disc();
    editor.key(Key::Space);
    assert!(!editor.request_close());
    assert!(editor.request_close());
}

#[test]
fn an_image_goes_into_the_slot_or_node_that_it_is_dropped_on() {
    let mut editor = Editor::on_text(
        Graphics::None,
        r#"(version: 1, params: {"grain": (value: Texture(path: "", color: false))},
            nodes: {"read": (kind: "sample_texture")}, passes: [(name: "main")])"#,
    );
    let card = editor.card("read");
    let [panel, slot] = ["grain", "Sample Texture Texture"].map(|it| editor.rect(it).center());
    for (name, at) in [("a.png", panel), ("b.png", slot), ("c.png", card.center())] {
        image::RgbaImage::new(2, 2).save(editor.desk.path(name)).unwrap();
        editor.drop_file_at(&editor.desk.path(name), at);
        assert!(fxloom::document::write(editor.effect()).contains(name), "{name}");
        assert_eq!(editor.effect().graph.nodes.len(), 1, "{name}");
    }
    let text = fxloom::document::write(editor.effect());
    assert!(text.contains(r#"Texture(path: "a.png", color: false)"#) && !text.contains("b.png"));
}

/// A file of over 400 kB, which is opened on another thread.
fn large_text() -> String {
    format!("// {}\n{DISC}", "padding ".repeat(60_000))
}

#[test]
fn large_files_open_in_their_turn_and_once_while_the_window_goes_on() {
    let mut editor = on_disc();
    let [large, small] = [("large.ron", &*large_text()), ("small.ron", DISC)]
        .map(|(name, text)| editor.desk.write(name, text));
    let broken = editor.desk.write("broken.ron", large_text() + ")");
    for path in [&large, &broken, &large, &small] {
        editor.harness.state_mut().queue(Command::OpenRecent(path.clone()));
    }
    editor.harness.step();
    assert!(editor.app().is_working() && editor.document().path().unwrap() != large);
    editor.settle();
    assert_eq!(tabs(&editor)[1..], ["large", "small"]);
    assert_eq!(editor.document().path().unwrap(), small);
    assert_shows(&editor, "broken.ron");
}

#[test]
fn an_edit_is_kept_and_asked_about_while_a_large_file_opens() {
    let mut editor = on_disc();
    set_radius(&mut editor, 0.125);
    let own = editor.document().path().unwrap().to_owned();
    let large = editor.desk.write("large.ron", large_text());
    editor.harness.state_mut().queue(Command::OpenRecent(large));
    editor.harness.state_mut().queue(Command::Quit);
    editor.settle();
    editor.click("Save");
    assert_eq!(radius(&fxloom::document::load(&own).unwrap()), 0.125);
    assert!(editor.desk.read("large.ron") == large_text());
}
