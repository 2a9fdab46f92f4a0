//! The main screens in both themes. `UPDATE_SNAPSHOTS=1` takes new pictures.
//!
//! They are compared at half size, which evens out how drivers round the edges of text.

use egui::{Key, ThemePreference};
use egui_kittest::{SnapshotOptions, SnapshotResults, try_image_snapshot_options};
use fxloom::editor::Selection;
use fxloom::ui::commands::Command;
use image::imageops::{FilterType, crop_imm, resize};

use crate::ui_support::{CTRL, Editor, Graphics};
use crate::{DISC, wait_for_preview};

/// The start page's width up to its gallery, which changes with every new example.
const WELCOME_WIDTH: u32 = 320;

fn compare(results: &mut SnapshotResults, editor: &mut Editor, name: String, width: u32) {
    // Lets dialogs finish fading in, and toasts leave.
    editor.pass_time(10.0);
    let window = editor.screenshot();
    let part = crop_imm(&window, 0, 0, width, window.height()).to_image();
    let small = resize(&part, width / 2, window.height() / 2, FilterType::Triangle);
    let options = SnapshotOptions::new()
        .output_path(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/shell/snapshots"))
        .threshold(40.0)
        .max_failed_pixels(small.pixels().len() / 100);
    results.add(try_image_snapshot_options(&small, name, &options));
}

#[test]
fn the_main_screens_look_as_they_did() {
    let params = r#"params: {"radius": (value: Float(0.3), range: (0.0, 1.0))},"#;
    let layout =
        r#"layout: {"uv": (0, 0), "dist": (220, 0), "edge": (480, 0), ".main": (740, 0)},"#;
    let graph = DISC
        .replace("Float(0.3)", "Param(\"radius\")")
        .replace("nodes:", &format!("{params} {layout} nodes:"));
    let mut editor = Editor::on_text(Graphics::Gpu, &graph);
    editor.run(Command::ClearRecent);
    editor.document_mut().select(Selection::of_nodes(["dist"]));
    editor.click("Code");
    wait_for_preview(&mut editor);
    editor.wait_until("the thumbnails are drawn", |editor| {
        let card = editor.card("uv");
        let inside = card.lerp_inside([0.6, 0.6]);
        editor.screenshot().get_pixel(inside.x as u32, inside.y as u32)[0] > 100
    });

    let mut results = SnapshotResults::new();
    for (name, theme) in [("dark", ThemePreference::Dark), ("light", ThemePreference::Light)] {
        editor.run(Command::Theme(theme));
        compare(&mut results, &mut editor, format!("workspace_{name}"), 1280);
        editor.chord(CTRL, Key::P);
        editor.type_text("panel");
        compare(&mut results, &mut editor, format!("palette_{name}"), 1280);
        editor.key(Key::Escape);
        editor.harness.state_mut().queue(Command::StartPage);
        editor.harness.run_steps(2);
        compare(&mut results, &mut editor, format!("start_{name}"), WELCOME_WIDTH);
        editor.click("graph tab");
    }
    results.unwrap();
}
