//! Comments and nodes from a later version survive the gestures that move nodes about.

use egui::{Event, Key, Modifiers, vec2};
use fxloom::editor::GraphCommand;

use crate::ui_support::{CTRL, Editor, Graphics};

const ANNOTATED: &str = r#"Effect(version: 1,
    nodes: {
        // The client chose this.
        "amount": (kind: "float", inputs: {"value": Float(0.25)}),
        // Needs the studio's plug-in.
        "odd": (kind: "swirl9", depth: Deep(3), inputs: {"by": Link("amount"), "axis": Quat(1, 2)}),
        "flip": (kind: "one_minus", inputs: {"x": Link("odd.spin")}),
    },
    passes: [(name: "main", inputs: {"color": Link("flip")})],
    layout: {"amount": (0, 0), "odd": (220, 0), "flip": (480, 0), ".main": (720, 0)},
)"#;
const KEPT: [&str; 6] =
    ["The client chose this.", "the studio's plug-in.", "swirl9", "Deep(3)", "Quat(1, 2)", ".spin"];

#[track_caller]
fn assert_kept(editor: &mut Editor) {
    editor.chord(CTRL, Key::S);
    let saved = editor.desk.read("graph.ron");
    KEPT.iter().for_each(|part| assert!(saved.contains(part), "{part:?} is not in {saved}"));
}

#[test]
fn moving_folding_bypassing_and_promoting_keep_them() {
    let mut editor = Editor::on_text(Graphics::None, ANNOTATED);
    editor.drag(editor.title("odd"), editor.title("odd") + vec2(0.0, 90.0));
    for key in [Key::H, Key::M, Key::L] {
        editor.key(key);
    }
    editor.select(&["amount"]);
    editor.one_step(|editor| editor.chord(Modifiers::SHIFT, Key::P));
    assert_kept(&mut editor);
}

#[test]
fn subgraphs_and_the_clipboard_keep_them() {
    let mut editor = Editor::on_text(Graphics::None, ANNOTATED);
    editor.select(&["amount", "odd"]);
    editor.one_step(|editor| editor.chord(CTRL, Key::G));
    assert_kept(&mut editor);
    editor.one_step(|editor| editor.command(GraphCommand::ExpandSubgraph));
    assert_kept(&mut editor);

    editor.chord(CTRL, Key::A);
    let copied = editor.document().copied();
    editor.send(Event::Cut);
    editor.settle();
    assert!(editor.effect().graph.nodes.is_empty());
    editor.send(Event::Paste(copied));
    assert_kept(&mut editor);
}
