//! Colour spaces, range, bloom and tone mapping.

use crate::support::*;

#[test]
fn one_grey_is_the_same_as_a_constant_a_parameter_and_a_texture() {
    let folder = tempfile::tempdir().unwrap();
    write_png(&folder.path().join("grey.png"), [2, 2], |_, _| [102, 102, 102, 255]);
    for (space, expected) in [("Linear", linear(0.4)), ("Gamma", 0.4)] {
        for source in ["Color(0.4, 0.4, 0.4, 1)", r#"Param("grey")"#, r#"Link("read")"#] {
            let effect = effect(&format!(
                r#"color_space: {space}, params: {{"grey": (value: Color(0.4, 0.4, 0.4, 1))}},
                nodes: {{"read": (kind: "sample_texture", inputs: {{"texture": Texture(path: "grey.png")}})}},
                passes: [(name: "main", inputs: {{"color": {source}}})]"#
            ));
            let picture = draw_in(&effect, folder.path(), [2, 2], 0.0);
            assert_near(picture.straight(0, 0), grey(expected));
            assert_eq!(picture.to_srgb8()[(0, 0)].0, [102, 102, 102, 255], "{space} {source}");
            assert_near(picture.to_linear()[(0, 0)].0, grey(linear(0.4)));
        }
    }
}

#[test]
fn blending_happens_in_the_effects_own_space() {
    let passes = pass("blend: Alpha", [1.0, 1.0, 1.0, 0.502]);
    for (space, byte) in [("Linear", 188), ("Gamma", 128)] {
        let fields = format!(
            "color_space: {space}, nodes: {{}}, passes: [{passes}], scene: (background: Color(0, 0, 0, 1))"
        );
        assert_eq!(draw(&effect(&fields), [2, 2]).to_srgb8()[(0, 0)].0, [byte, byte, byte, 255]);
    }
}

#[test]
fn values_are_not_clamped_and_large_ones_stay_finite() {
    let passes = pass("", [-3.5, 700.0, 1e9, 1.0]);
    let found = color_of(&effect(&format!("nodes: {{}}, passes: [{passes}]")));
    assert_near(found, [-3.5, 700.0, 65504.0, 1.0]);
}

fn ball(level: f32, look: &str) -> fxloom::render::Picture {
    let passes = pass("", [level, level / 2.0, level / 4.0, 1.0]);
    let scene = format!("(mesh: Sphere, camera: (eye: (0, 0, 12)), {look})");
    draw(&effect(&format!("nodes: {{}}, passes: [{passes}], scene: {scene}")), [64, 64])
}

#[test]
fn only_colours_above_one_bloom() {
    assert_alike(&ball(1.0, "bloom: 1"), &ball(1.0, ""), CLOSE);
    let (plain, glowing) = (ball(5.0, ""), ball(5.0, "bloom: 1"));
    let halo = [42, 48, 56].map(|x| glowing.pixels[32 * 64 + x]);
    assert_eq!(plain.straight(42, 32), [0.0; 4]);
    assert!(halo[0][0] > halo[1][0] && halo[1][0] > halo[2][0] && halo[2][0] > 0.0, "{halo:?}");
    assert_near(glowing.straight(48, 32), [1.0, 0.5, 0.25, halo[1][0]]);
}

#[test]
fn tone_mapping_keeps_dim_colours_and_the_order_of_bright_ones() {
    let middle = |level| ball(level, "tone_mapping: true").straight(32, 32);
    assert_near(middle(0.6), [0.6, 0.3, 0.15, 1.0]);
    let [bright, brighter, blinding] = [1.0, 4.0, 200.0].map(middle);
    assert!(bright[0] < brighter[0] && brighter[0] < blinding[0] && blinding[0] <= 1.0);
    assert!(blinding[2] > 0.9, "{blinding:?} has not burnt to white");
}
