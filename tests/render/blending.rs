//! Blend modes, colour masks and the alpha of the finished picture.

use crate::support::*;

const SOURCE: [f32; 4] = [0.8, 0.4, 0.1, 0.6];
const BEHIND: [f32; 3] = [0.2, 0.5, 0.7];

fn over(background: &str, passes: &str) -> fxloom::document::Effect {
    effect(&format!(
        "color_space: Gamma, nodes: {{}}, passes: [{passes}], scene: (background: {background})"
    ))
}

#[test]
fn each_blend_mode_follows_its_formula() {
    type Formula<'a> = &'a dyn Fn(f32, f32) -> f32;
    let a = SOURCE[3];
    let modes: [(&str, Formula<'_>); 7] = [
        ("Opaque", &|s, _| s),
        ("Alpha", &|s, d| s * a + d * (1.0 - a)),
        ("Premultiplied", &|s, d| s + d * (1.0 - a)),
        ("Additive", &|s, d| s * a + d),
        ("Multiply", &|s, d| d * (1.0 + (s - 1.0) * a)),
        ("Custom(source: OneMinusDstColor, destination: One)", &|s, d| s * (1.0 - d) + d),
        ("Custom(source: DstColor, destination: SrcColor)", &|s, d| 2.0 * s * d),
    ];
    for (mode, formula) in modes {
        let found =
            color_of(&over("Color(0.2, 0.5, 0.7, 1)", &pass(&format!("blend: {mode}"), SOURCE)));
        let [r, g, b] = [0, 1, 2].map(|at| formula(SOURCE[at], BEHIND[at]));
        assert!(is_near(found, [r, g, b, 1.0], CLOSE), "{mode}: {found:?}");
    }
}

#[test]
fn a_colour_mask_keeps_the_other_channels() {
    let masked = pass("color_mask: (false, true, false, true)", SOURCE);
    assert_near(color_of(&over("Color(0.2, 0.5, 0.7, 1)", &masked)), [0.2, 0.4, 0.7, 1.0]);
}

#[test]
fn a_pass_that_writes_no_alpha_still_shows_on_a_transparent_background() {
    let masked = pass("color_mask: (true, true, true, false)", SOURCE);
    assert_near(color_of(&over("Transparent", &masked)), [1.0, 0.5, 0.125, 0.8]);
}

#[test]
fn half_transparent_white_stays_white() {
    for space in ["Linear", "Gamma"] {
        let passes = pass("blend: Alpha", [1.0, 1.0, 1.0, 0.502]);
        let picture = draw(
            &effect(&format!("color_space: {space}, nodes: {{}}, passes: [{passes}]")),
            [2, 2],
        );
        assert_eq!(picture.to_srgb8()[(0, 0)].0, [255, 255, 255, 128], "{space}");
    }
}

#[test]
fn a_smoothed_edge_has_no_dark_fringe() {
    let passes = pass("", [1.0, 0.5, 0.25, 1.0]);
    let ball =
        draw(&effect(&format!("nodes: {{}}, passes: [{passes}], scene: (mesh: Sphere)")), [48, 48]);
    let edge: Vec<_> =
        pixels(&ball).map(|pixel| pixel.1).filter(|it| it[3] > 0.0 && it[3] < 1.0).collect();
    assert!(edge.len() > 60, "only {} pixels are smoothed", edge.len());
    edge.iter().for_each(|&pixel| assert_near(pixel, [1.0, 0.5, 0.25, pixel[3]]));
}

#[test]
fn added_light_on_a_transparent_background_looks_right_over_black() {
    let [r, g, b, a] = color_of(&over("Transparent", &pass("blend: Additive", SOURCE)));
    assert_near([r * a, g * a, b * a, a], [0.48, 0.24, 0.06, 0.48]);
}

#[test]
fn multiplying_a_transparent_background_looks_right_over_white() {
    let [r, g, b, a] =
        color_of(&over("Transparent", &pass("blend: Multiply", [0.8, 0.4, 0.3, 1.0])));
    let [r, g, b] = [r, g, b].map(|channel| channel * a + 1.0 - a);
    assert_near([r, g, b, a], [0.8, 0.4, 0.3, 0.7]);
}

#[test]
fn multiplying_by_white_changes_nothing_beneath() {
    let passes = pass("blend: Alpha", SOURCE) + &pass("blend: Multiply", [1.0; 4]);
    let found = color_of(&over("Transparent", &passes));
    assert!(is_near(found, SOURCE, 2.0 * CLOSE), "{found:?}");
}

#[test]
fn a_half_transparent_background_shows_through() {
    let found = color_of(&over("Color(1, 0, 0, 0.5)", &pass("blend: Alpha", [0.0, 0.0, 1.0, 0.5])));
    assert_near(found, [1.0 / 3.0, 0.0, 2.0 / 3.0, 0.75]);
}

#[test]
fn clip_discards_below_zero() {
    let clipped = effect(
        r#"nodes: {"uv": (kind: "uv"), "cut": (kind: "subtract", inputs: {"a": Link("uv"), "b": Float(0.25)})},
        passes: [(name: "main", inputs: {"color": Vec3(1, 1, 1), "clip": Link("cut")})]"#,
    );
    assert_formula(&draw(&clipped, [8, 2]), CLOSE, |[u, _]| [f32::from(u > 0.25); 4]);
}
