//! The application: what is open, and one frame of the window.

use std::path::PathBuf;

use super::{file_dialog, theme, toast};

/// Opens the editor on these graphs, and returns when its window closes.
pub fn run(paths: Vec<PathBuf>) -> Result<(), String> {
    let mut started = false;
    eframe::run_ui_native("fxloom", eframe::NativeOptions::default(), move |ui, _| {
        if !std::mem::replace(&mut started, true) {
            theme::install(ui);
            theme::add_system_fallback(ui);
            file_dialog::use_system(ui, true);
        }
        for path in &paths {
            ui.label(path.display().to_string());
        }
        file_dialog::show(ui);
        toast::show(ui);
    })
    .map_err(|error| format!("the editor cannot open its window: {error}"))
}
