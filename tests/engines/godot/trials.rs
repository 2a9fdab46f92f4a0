//! What Godot is asked to draw, in each of its renderers.

use fxloom::document::Domain;
use fxloom::types::{ColorSpace, Value};

use super::Godot;
use crate::case::Case;
use crate::cases::{self, half_white, probe};
use crate::judge::{supported, try_cases};

const FORWARD_PLUS: Godot = Godot { renderer: "forward_plus" };

#[test]
fn godot_draws_what_the_preview_draws() {
    try_cases("godot", &FORWARD_PLUS, &[cases::standard(), helpers(), blending()].concat());
}

#[test]
#[ignore = "takes minutes"]
fn godot_draws_the_gallery() {
    try_cases("godot-gallery", &FORWARD_PLUS, &supported(&FORWARD_PLUS, cases::gallery()));
}

#[test]
#[ignore = "takes minutes"]
fn godots_mobile_renderer_draws_the_same() {
    try_cases("godot-mobile", &Godot { renderer: "mobile" }, &cases::standard());
}

/// This renderer blends 3D in gamma and only approximates sRGB there, which no shader can undo.
#[test]
fn godots_compatibility_renderer_draws_2d_the_same_and_3d_nearly() {
    let nearly = ["lit_texture-light-1", "refraction"];
    let mut cases = cases::standard();
    cases
        .retain(|case| case.graph.effect.domain == Domain::Sprite || nearly.contains(&&*case.name));
    for case in cases.iter_mut().filter(|case| nearly.contains(&&*case.name)) {
        case.differs_by = Some(4..=12);
    }
    let blended = half_white(Domain::Surface, ColorSpace::Linear);
    cases.push(Case { differs_by: Some(59..=61), ..blended });
    try_cases("godot-compatibility", &Godot { renderer: "gl_compatibility" }, &cases);
}

/// What only Godot's own nodes can supply. The engine is told a wrong value, or none.
fn helpers() -> Vec<Case> {
    let misled = |case: Case, name: &str, value| Case {
        false_values: vec![(name.to_owned(), value)],
        ..case
    };
    vec![
        misled(cases::shadow().and("ray"), "ground_y", Value::Float(-3.0)).with("follows_ground"),
        misled(Case::of(probe("particle")), "from_emitter", Value::Bool(true)).with("emitter"),
        cases::shadow().and("sky").with("sky"),
    ]
}

/// The export's notices quote these differences.
fn blending() -> Vec<Case> {
    let linear_sprite = half_white(Domain::Sprite, ColorSpace::Linear);
    let apart = |case: Case| Case { differs_by: Some(59..=61), ..case };
    vec![
        linear_sprite.and("hdr").with("hdr_2d"),
        apart(linear_sprite),
        apart(half_white(Domain::Surface, ColorSpace::Gamma)),
        Case::of(cases::example("minimap_zones")).and("hdr").with("hdr_2d"),
    ]
}
