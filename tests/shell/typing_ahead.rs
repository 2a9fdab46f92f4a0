//! On a slow frame, a whole run of clicks and keys arrives at once.

use egui::{Event, Key, Modifiers, PointerButton, Pos2, vec2};
use fxloom::editor::Selection;
use fxloom::types::Value;
use fxloom::ui::Pane;

use crate::ui_support::{CTRL, Editor, Graphics};
use crate::{DISC, assert_shows, on_disc, radius, saved, tabs};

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

/// Each letter as a keyboard sends it.
fn typed(text: &str) -> Vec<Event> {
    let key = |letter: char| Key::from_name(&letter.to_string()).unwrap();
    text.chars().flat_map(|letter| stroke(Modifiers::NONE, key(letter), Some(letter))).collect()
}

fn entered(text: &str) -> Vec<Event> {
    [typed(text), stroke(Modifiers::NONE, Key::Enter, None)].concat()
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

    let space = stroke(Modifiers::NONE, Key::Space, Some(' '));
    all_at_once(&mut editor, &[space, entered("expr"), entered("xm")]);
    assert!(fxloom::document::write(editor.effect()).contains(r#"Text("xm")"#));

    all_at_once(&mut editor, &[stroke(CTRL, Key::P, None), entered("lit texture")]);
    assert_eq!(tabs(&editor), ["graph*", "lit_texture"]);
}

#[test]
fn tab_goes_round_a_nodes_fields_so_that_no_letter_runs_as_a_shortcut() {
    let mut editor = with_selection();
    let (high, tab) =
        (editor.rect("Smoothstep High").center(), stroke(Modifiers::NONE, Key::Tab, None));
    all_at_once(&mut editor, &[click(high), typed("0.5"), tab.clone(), entered("0.125")]);
    let inputs = &editor.effect().graph.nodes["edge"].inputs;
    assert_eq!([&inputs["low"], &inputs["high"]], [&0.125.into(), &0.5.into()]);

    let before = editor.effect().clone();
    let only_field = editor.rect("glow").center();
    all_at_once(&mut editor, &[click(only_field), tab, typed("mx")]);
    editor.key(Key::Escape);
    assert_eq!(editor.effect(), &before);
}

/// With the radius half typed.
fn typing() -> Editor {
    let mut editor = on_disc();
    editor.click("Smoothstep Low");
    editor.type_text("0.1");
    editor
}

#[test]
fn the_last_letters_before_a_save_are_saved() {
    let mut editor = typing();
    all_at_once(&mut editor, &[typed("25"), stroke(CTRL, Key::S, None)]);
    assert_eq!(radius(&saved(&editor, "graph.ron")), 0.125);
}

#[test]
fn a_tap_on_the_tabs_cross_enters_the_field_and_asks() {
    let mut editor = typing();
    let cross = editor.rect("Close graph").center();
    all_at_once(&mut editor, &[typed("25"), click(cross)]);
    assert_shows(&editor, "Save before closing?");
    assert_eq!(radius(editor.effect()), 0.125);
}

#[test]
fn a_tap_that_folds_the_node_enters_its_field() {
    let mut editor = typing();
    let card = editor.card("edge");
    let arrow = card.min + vec2(17.0, 14.0) * editor.canvas().zoom();
    all_at_once(&mut editor, &[click(arrow)]);
    assert!(editor.effect().graph.nodes["edge"].collapsed);
    assert_eq!(radius(editor.effect()), 0.1);
}

#[test]
fn zooming_away_or_dropping_a_graph_enters_the_field() {
    let mut editor = typing();
    editor.send(Event::Zoom(0.1));
    editor.settle();
    assert_eq!(radius(editor.effect()), 0.1);

    let mut editor = typing();
    editor.drop_file(&editor.desk.write("other.ron", DISC));
    assert_eq!(tabs(&editor), ["graph*", "other"]);
}

#[test]
fn a_burst_of_chinese_arrives_whole() {
    let (mut editor, name) = (with_selection(), "火焰描边的外层颜色");
    let letters = name.chars().map(|letter| Event::Text(letter.into())).collect();
    all_at_once(&mut editor, &[stroke(Modifiers::NONE, Key::F2, None), letters, entered("")]);
    assert_eq!(editor.effect().graph.nodes["edge"].label.as_deref(), Some(name));
}

#[test]
fn a_click_on_a_menu_waits_for_the_menu() {
    let mut editor = on_disc();
    let pin = editor.input_pin("edge", "low");
    let convert = pin + vec2(60.0, 18.0);
    all_at_once(&mut editor, &[click(pin), click(convert), entered("max")]);
    assert_eq!(editor.effect().graph.params["max"].value, Value::Float(0.3));
}
