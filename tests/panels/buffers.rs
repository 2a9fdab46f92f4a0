//! Buffers in the Passes panel, on the canvas and under the preview's pointer.

use egui::{Key, Pos2, vec2};
use fxloom::compile::{Mode, compile};
use fxloom::document::{self, Effect, Pass, Precision};
use fxloom::editor::{BufferPreset, GraphCommand, OpenDocument, Selection};
use fxloom::library::Library;
use fxloom::render::{Gpu, Renderer, Shot};
use fxloom::ui::Pane;

use crate::ui_support::Editor;
use crate::{disc, open, open_drawn};

fn with(preset: BufferPreset) -> Effect {
    let mut effect = Effect::default().with_pass(Pass::new("main"));
    preset.add_to(&mut effect, Library::builtin()).unwrap();
    effect
}

fn targets(editor: &Editor) -> Vec<Option<&str>> {
    editor.effect().passes.iter().map(|pass| pass.target.as_deref()).collect()
}

#[test]
fn each_preset_feeds_a_blank_pass_and_can_be_added_twice() {
    for preset in BufferPreset::ALL {
        let mut effect = with(preset);
        preset.add_to(&mut effect, Library::builtin()).unwrap();
        let compiled = compile(&effect, Library::builtin(), Mode::Export);
        assert_eq!(compiled.diagnostics, [], "{preset:?}");
        let shown = compiled.program.buffers_read_by(compiled.program.scene_roots());
        assert_eq!((effect.buffers.len(), shown.len()), (2, 1), "{preset:?}");
    }
}

#[test]
fn a_buffers_rows_come_with_it_and_go_with_it() {
    let mut editor = open(&disc(), Pane::Passes);
    assert!(!editor.shows("Draws into"));
    editor.pick("Add Pass", "Trail");
    assert_eq!(targets(&editor), [Some("trail"), None]);
    assert!(editor.shows("Draws into") && editor.shows("Rate") && !editor.shows("Depth test"));
    editor.tap("Precision Full");
    assert_eq!(editor.effect().buffers["trail"].precision, Precision::Full);
    editor.tap("Delete trail");
    editor.tap("Delete the buffer trail");
    assert!(editor.effect().buffers.is_empty() && !editor.shows("Draws into"));
    assert_eq!(editor.undo_all(), 4);
}

#[test]
fn a_new_reader_names_a_buffer() {
    let mut editor = open(&with(BufferPreset::Trail), Pane::Passes);
    let id = editor.add(editor.rect("Canvas").left_bottom() + vec2(40.0, -60.0), "sample buffer");
    assert_eq!(editor.effect().graph.nodes[&id].buffer(), Some("trail"));
    editor.key(Key::Escape);
    assert_eq!(editor.document().compiled().diagnostics, []);
}

#[test]
fn dragging_in_the_preview_paints_and_changes_nothing_in_the_graph() {
    let mut editor = open_drawn(&with(BufferPreset::Trail), Pane::Passes);
    editor.wait_until("the hint", |editor| editor.shows("Drag to paint"));
    let picture = editor.rect("Preview picture");
    let [from, to] = [-30.0, 30.0].map(|x| picture.center() + vec2(x, 30.0));
    let red = |editor: &mut Editor| editor.screenshot().get_pixel(to.x as u32, to.y as u32)[0];
    editor.wait_until("black", |editor| red(editor) == 0);
    editor.drag(from, to);
    editor.wait_until("the stroke", |editor| red(editor) > 50);
    let strokes = editor.labels().into_iter().find(|label| label.contains("Strokes")).unwrap();
    editor.click(&strokes);
    editor.wait_until("black again", |editor| red(editor) == 0);
    assert_eq!(editor.undo_all(), 0);
}

/// A buffer that gains a quarter at each step, whose reader is alone in the subgraph "Subgraph".
fn with_folded_reader() -> OpenDocument {
    let text = r#"Effect(
        version: 2,
        buffers: {"sum": (size: (4, 4), rate: 1.0)},
        nodes: {
            "read": (kind: "sample_buffer", settings: {"buffer": Text("sum")}),
            "more": (kind: "add", inputs: {"a": Link("read.r"), "b": Float(0.25)}),
        },
        passes: [(name: "sum", target: "sum", inputs: {"color": Link("more")}), (name: "main")],
    )"#;
    let mut document = OpenDocument::new(document::read(text).unwrap(), None);
    document.select(Selection::of_nodes(["read"]));
    document.run(GraphCommand::MakeSubgraph, Pos2::ZERO);
    document
}

#[test]
fn a_node_shown_from_inside_a_subgraph_sees_what_the_buffer_holds() {
    let mut document = with_folded_reader();
    document.enter("Subgraph");
    document.show(Some("read.r".into()));
    let program = document.preview().program();
    let shot = Shot::new(&program, &document.effect().scene, document.folder(), [2, 2], 2.0);
    let picture = Renderer::new(&Gpu::headless().unwrap()).render(&shot).unwrap();
    assert_eq!(picture.pixels[0], [0.5, 0.5, 0.5, 1.0]);
}

#[test]
fn a_subgraphs_file_has_the_buffer_that_it_reads() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("reader.ron");
    with_folded_reader().save_subgraph("Subgraph", &file, |_| Ok::<_, std::io::Error>(()));
    let saved = document::load(&file).unwrap();
    assert_eq!(compile(&saved, Library::builtin(), Mode::Export).diagnostics, []);
}
