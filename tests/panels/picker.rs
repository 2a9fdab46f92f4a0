//! The colour picker: HSV numbers, swatches and the eyedropper.

use egui::{Key, PointerButton};
use fxloom::document::{self, Effect};
use fxloom::types::Value;
use fxloom::ui::Pane;

use crate::ui_support::{Editor, Graphics};
use crate::{assert_near, disc, open, open_drawn};

fn picking(effect: &Effect) -> Editor {
    let mut editor = open(effect, Pane::Parameters);
    editor.click("tint");
    editor
}

#[test]
fn hsv_numbers_set_the_colour_and_the_hue_wraps() {
    let mut editor = picking(&disc());
    editor.fill("tint hue angle", "120");
    assert_eq!(editor.tint(), [0.2, 1.0, 0.2, 1.0]);
    editor.fill("tint saturation", "0.5");
    editor.fill("tint value", "0.8");
    assert_eq!(editor.tint(), [0.4, 0.8, 0.4, 1.0]);
    editor.fill("tint hue angle", "-120");
    assert_eq!(editor.tint(), [0.4, 0.4, 0.8, 1.0]);
    editor.fill("tint value", "1e38");
    assert_eq!(editor.tint(), [0.5, 0.5, 1.0, 1.0]);
    assert_eq!(editor.undo_all(), 5);
}

#[test]
fn the_hue_stays_when_other_fields_make_the_colour_grey_or_black() {
    let mut editor = picking(&disc().with_param("tint", Value::Color([0.5, 1.0, 1.0, 1.0])));
    editor.fill("tint red", "1");
    editor.fill("tint saturation", "0.25");
    assert_eq!(editor.tint(), [0.75, 1.0, 1.0, 1.0]);
    editor.fill("tint hex", "#000");
    editor.fill("tint value", "1");
    assert_eq!(editor.tint(), [0.75, 1.0, 1.0, 1.0]);
}

#[test]
fn a_new_hue_keeps_an_hdr_colour_as_bright() {
    let mut editor = picking(&disc().with_param("tint", Value::Color([3.0, 0.0, 0.0, 0.5])));
    editor.fill("tint hue angle", "240");
    assert_eq!(editor.tint(), [0.0, 0.0, 3.0, 0.5]);
}

#[test]
fn the_graphs_colours_are_swatches_and_one_leads_back() {
    let glow = [0.0, 2.0, 0.0, 1.0];
    let mut editor = picking(&disc().with_param("glow", Value::Color(glow)));
    editor.click("tint Graph #00ff00, intensity 2.3");
    assert_eq!(editor.tint(), glow);
    editor.click("tint Graph #ff6633");
    assert_eq!((editor.tint(), editor.undo_all()), ([1.0, 0.4, 0.2, 1.0], 2));
}

#[test]
fn a_kept_colour_is_there_in_the_next_run_until_it_is_removed() {
    let mut editor = picking(&disc());
    editor.fill("tint hex", "#336699");
    editor.choose(&["tint keep", "tint keep"]);
    let next_run = |editor: Editor| {
        let desk = editor.desk.clone();
        desk.write("other.ron", document::write(&disc()));
        editor.desk.launch(Graphics::None, &["other.ron"])
    };
    editor.document_mut().undo();
    let mut editor = next_run(editor);
    editor.choose(&["tint", "tint Kept #336699"]);
    assert_eq!(editor.tint(), [0.2, 0.4, 0.6, 1.0]);
    editor.click_with(PointerButton::Secondary, editor.rect("tint Kept #336699").center());
    assert!(!editor.shows("tint Kept") && editor.shows("tint keep"));
    editor.document_mut().undo();
    let mut editor = next_run(editor);
    editor.click("tint");
    assert!(!editor.shows("tint Kept"));
}

/// `tint` on the left, and on the right `other` in the place of a colour worth picking.
fn halves(fields: &str, other: &str) -> Effect {
    let text = format!(
        r#"Effect(
            version: 1, {fields}
            params: {{"tint": (value: Color(0.1, 0.1, 0.1, 1.0))}},
            nodes: {{
                "pick": (kind: "expression", settings: {{"expression": Text("mix(a, b, step(0.5, uv.x))")}},
                    inputs: {{"a": Param("tint"), "b": {other}}}),
            }},
            passes: [(name: "main", blend: Alpha, inputs: {{"color": Link("pick"), "alpha": Link("pick")}})],
        )"#
    );
    document::read(&text).unwrap()
}

#[test]
fn a_picked_colour_gives_the_same_pixel_back_in_one_step() {
    let cases = [
        ("", "Vec4(0.2, 0.5, 0.05, 1.0)"),
        ("color_space: Gamma,", "Vec4(0.2, 0.5, 0.05, 1.0)"),
        ("exports: (engine: Three),", "Vec4(0.2, 0.5, 0.05, 1.0)"),
        ("scene: (tone_mapping: true, bloom: 0.5),", "Vec4(3.0, 0.9, 0.2, 1.0)"),
    ];
    for (fields, other) in cases {
        let mut editor = open_drawn(&halves(fields, other), Pane::Parameters);
        assert_eq!(editor.document().compiled().diagnostics, []);
        let (left, right) = (editor.at_uv([0.25, 0.5]), editor.at_uv([0.75, 0.5]));
        editor.choose(&["tint", "tint eyedropper"]);
        editor.click_at(right);
        assert!(editor.shows("tint hex") && !editor.shows("Click a pixel"), "{fields}");
        editor.key(Key::Escape);
        for (got, wanted) in editor.color_at(left).into_iter().zip(editor.color_at(right)) {
            assert_near(got.into(), wanted.into(), 1.0);
        }
        assert_eq!(editor.tint()[0] > 1.0, fields.contains("bloom"));
        assert_eq!(editor.undo_all(), 1, "{fields}");
    }
}

#[test]
fn escape_or_an_empty_pixel_picks_nothing() {
    let mut editor = open_drawn(
        &halves("scene: (background: Transparent),", "Vec4(1.0, 0.0, 0.0, 0.0)"),
        Pane::Parameters,
    );
    editor.choose(&["tint", "tint eyedropper"]);
    editor.click_at(editor.at_uv([0.75, 0.5]));
    assert!(editor.shows("Nothing is drawn") && editor.shows("Click a pixel"));
    editor.key(Key::Escape);
    assert!(editor.shows("tint hex") && !editor.shows("Click a pixel"));
    editor.click_at(editor.at_uv([0.25, 0.5]));
    assert!(!editor.shows("tint hex") && !editor.document().is_dirty());
}
