//! On a slow frame, a whole run of clicks and keys arrives at once.

use egui::{Event, Key, Modifiers, PointerButton, Pos2};
use fxloom::editor::Selection;
use fxloom::types::Value;
use fxloom::ui::Pane;

use crate::ui_support::{CTRL, Editor, Graphics};
use crate::{DISC, tabs};

fn click(pos: Pos2) -> Vec<Event> {
    let (button, modifiers) = (PointerButton::Primary, Modifiers::NONE);
    let button = |pressed| Event::PointerButton { pos, button, pressed, modifiers };
    vec![Event::PointerMoved(pos), button(true), button(false)]
}

fn stroke(modifiers: Modifiers, key: Key, text: Option<char>) -> Vec<Event> {
    let key = |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
    [Some(key(true)), text.map(|text| Event::Text(text.into())), Some(key(false))]
        .into_iter()
        .flatten()
        .collect()
}

/// Each letter as a keyboard sends it, and then Enter.
fn entered(text: &str) -> Vec<Event> {
    let key = |letter: char| Key::from_name(&letter.to_string()).unwrap();
    let letters =
        text.chars().flat_map(|letter| stroke(Modifiers::NONE, key(letter), Some(letter)));
    letters.chain(stroke(Modifiers::NONE, Key::Enter, None)).collect()
}

fn all_at_once(editor: &mut Editor, events: &[Vec<Event>]) {
    editor.harness.input_mut().events.extend(events.concat());
    editor.harness.run_steps(20);
    editor.settle();
}

/// With a node selected, so that X would delete it and M bypass it.
fn with_selection() -> Editor {
    let text = DISC.replace("nodes: {", r#"params: {"glow": (value: Float(1.0))}, nodes: {"#);
    let mut editor = Editor::on_text(Graphics::None, &text);
    editor.document_mut().select(Selection::of_nodes(["edge"]));
    editor
}

#[test]
fn letters_after_a_click_reach_the_clicked_field() {
    let mut editor = with_selection();
    let field = editor.rect("glow").center();
    all_at_once(&mut editor, &[click(field), entered("0.125")]);
    assert_eq!(editor.effect().graph.params["glow"].value, Value::Float(0.125));

    editor.reveal(Pane::Passes);
    let field = editor.rect("Pass name").center();
    all_at_once(&mut editor, &[click(field), stroke(CTRL, Key::A, None), entered("xray mask")]);
    assert_eq!(editor.effect().passes[0].name, "xray mask");
    assert!(!editor.effect().graph.nodes["edge"].bypassed);
}

#[test]
fn letters_after_a_shortcut_reach_what_it_opens() {
    let mut editor = with_selection();
    let space = stroke(Modifiers::NONE, Key::Space, Some(' '));
    let rename = stroke(Modifiers::NONE, Key::F2, None);
    all_at_once(&mut editor, &[space, entered("mix"), rename, entered("max")]);
    let nodes = &editor.effect().graph.nodes;
    assert!(!nodes["edge"].bypassed);
    assert!(
        nodes.values().any(|node| node.kind == "mix" && node.label.as_deref() == Some("max")),
        "{nodes:?}"
    );

    all_at_once(&mut editor, &[stroke(CTRL, Key::P, None), entered("lit texture")]);
    assert_eq!(tabs(&editor), ["graph*", "lit_texture"]);
}
