//! The sprite domain: atlases, padding and tint.

use fxloom::render::Picture;

use crate::support::*;

/// A 6×4 sprite, read at `uv * scale + offset`. Red grows to the right and green upward.
fn sprite(scale: f32, offset: f32, padding: f32, scene: &str) -> Picture {
    let folder = tempfile::tempdir().unwrap();
    write_png(&folder.path().join("sprite.png"), [6, 4], |x, y| {
        [x as u8 * 51, (3 - y) as u8 * 85, 51, 255]
    });
    let effect = effect(&format!(
        r#"color_space: Gamma, domain: Sprite, sprite_padding: {padding},
        params: {{"sprite": (value: Texture(path: "sprite.png"), role: Sprite)}},
        nodes: {{
            "uv": (kind: "uv"),
            "scaled": (kind: "multiply", inputs: {{"a": Link("uv"), "b": Float({scale})}}),
            "moved": (kind: "add", inputs: {{"a": Link("scaled"), "b": Float({offset})}}),
            "read": (kind: "sample_texture", inputs: {{"texture": Param("sprite"), "uv": Link("moved")}}),
        }},
        passes: [(name: "main", blend: Alpha, inputs: {{"color": Link("read"), "alpha": Link("read")}})],
        scene: ({scene})"#
    ));
    draw_in(&effect, folder.path(), [32, 32], 0.0)
}

fn texel([u, v]: [f32; 2]) -> [f32; 4] {
    [((u * 6.0 - 0.5) / 5.0).clamp(0.0, 1.0), ((v * 4.0 - 0.5) / 3.0).clamp(0.0, 1.0), 0.2, 1.0]
}

#[test]
fn reads_stay_inside_the_sprite_alone_and_in_an_atlas() {
    for scene in ["", "atlas: true"] {
        assert_formula(&sprite(2.0, -0.5, 0.0, scene), 0.005, |uv| {
            texel(uv.map(|t| 2.0 * t - 0.5))
        });
    }
}

#[test]
fn a_sprite_drawn_small_takes_nothing_from_its_neighbours() {
    // Blue is the same all over the sprite, and differs in each neighbour.
    for scale in [8.0, 24.0, 100.0] {
        for (at, [_, _, blue, _]) in pixels(&sprite(scale, 0.5 - scale / 2.0, 0.0, "atlas: true")) {
            assert!((blue - 0.2).abs() < CLOSE, "{blue} at {at:?}, {scale} times smaller");
        }
    }
}

#[test]
fn padding_shows_the_whole_quad_and_is_transparent() {
    for scene in ["", "atlas: true"] {
        assert_formula(&sprite(1.0, 0.0, 0.5, scene), 0.005, |at| {
            let uv = at.map(|t| 2.0 * t - 0.5);
            if uv.iter().all(|t| (0.0..1.0).contains(t)) { texel(uv) } else { [0.0; 4] }
        });
    }
}

#[test]
fn padding_grows_a_quad_and_leaves_the_sprite_its_size() {
    let scene = "mesh: Quad, camera: (eye: (0, 0, 4), fov: 53.130102)";
    assert_alike(&sprite(1.0, 0.0, 0.25, scene), &sprite(1.0, 0.0, 0.0, scene), 0.005);
}

#[test]
fn the_tint_multiplies_the_output() {
    assert_formula(&sprite(1.0, 0.0, 0.0, "tint: (0.5, 1, 0.25, 0.5)"), 0.005, |uv| {
        let [r, g, b, _] = texel(uv);
        [r * 0.5, g, b * 0.25, 0.5]
    });
}
