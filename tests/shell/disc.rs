//! The whole job, by pointer and keyboard alone: wire a disc, save it and open it again.

use egui::{Key, vec2};

use crate::ui_support::{CTRL, Desk, Graphics};
use crate::{preview_picture, wait_for_preview};

/// The grey of the disc, as the screen shows it.
fn formula(u: f32, v: f32) -> f32 {
    let t = (((u - 0.4).hypot(v - 0.625) - 0.2) / (1.0 / 3.0 - 0.2)).clamp(0.0, 1.0);
    let linear = 0.9 + (0.1 - 0.9) * t * t * (3.0 - 2.0 * t);
    255.0 * (1.055 * linear.powf(1.0 / 2.4) - 0.055)
}

#[test]
fn a_disc_built_by_hand_matches_its_formula_and_reopens_the_same() {
    let desk = Desk::new();
    let mut editor = desk.launch(Graphics::Gpu, &[]);
    editor.chord(CTRL, Key::N);
    let corner = editor.rect("Canvas").left_top();
    let [uv, distance, smoothstep, mix] = [
        ("uv", 30.0, 70.0),
        ("distance", 30.0, 340.0),
        ("smoothstep", 260.0, 360.0),
        ("mix", 500.0, 360.0),
    ]
    .map(|(name, x, y)| editor.add(corner + vec2(x, y), name));
    editor.connect(&uv, &distance, "a");
    editor.connect(&distance, &smoothstep, "x");
    editor.connect(&smoothstep, &mix, "t");
    editor.connect(&mix, ".main", "color");
    for (field, text) in [
        ("Distance B x", "0.4"),
        ("Distance B y", "0,625"),
        ("Smoothstep Low", "0.2"),
        ("Smoothstep High", "1/3"),
        ("Mix A", "0.9"),
        ("Mix B", "0.1"),
    ] {
        editor.click(field);
        editor.enter(text);
    }
    editor.click_at(corner + vec2(700.0, 30.0));
    wait_for_preview(&mut editor);
    let built = preview_picture(&mut editor);

    let (width, height) = built.dimensions();
    assert!(width.min(height) > 200);
    for (x, y, pixel) in built.enumerate_pixels() {
        let wanted =
            formula((x as f32 + 0.5) / width as f32, 1.0 - (y as f32 + 0.5) / height as f32);
        let is_right =
            pixel.0[..3].iter().all(|&channel| (f32::from(channel) - wanted).abs() <= 2.0);
        assert!(is_right, "({x}, {y}) of {width}×{height} is {pixel:?}, not {wanted}");
    }

    editor.chord(CTRL, Key::S);
    editor.enter_path("disc");
    drop(editor);
    let mut editor = desk.launch(Graphics::Gpu, &["disc.ron"]);
    wait_for_preview(&mut editor);
    assert!(preview_picture(&mut editor) == built);
}
