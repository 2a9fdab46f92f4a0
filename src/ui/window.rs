//! Opens the editor's window, and opens it again if the graphics device is lost.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use eframe::egui_wgpu::{WgpuError, WgpuSetup, WgpuSetupCreateNew};

use super::chrome::logo;
use super::{App, file_dialog};
use crate::render::Gpu;

/// The editor gives up after more than this many windows in a row that did not last [`SHORT_LIFE`]. After a
/// panic the first one never opens, as the event loop has yet to finish its last run.
const MAX_SHORT_LIVES: u32 = 3;
const SHORT_LIFE: Duration = Duration::from_secs(5);

#[derive(Debug, thiserror::Error)]
pub enum WindowError {
    #[error("there is no home folder for the editor's settings")]
    NoHome,
    #[error("the graphics device keeps failing ({0}); the next start offers any unsaved work")]
    DeviceLost(String),
    #[error(
        "the editor needs a graphics adapter (Vulkan, Metal, DirectX 12 or OpenGL; a software one \
         serves), and found none\n{0}"
    )]
    NoAdapter(WgpuError),
    #[error(
        "the editor needs a display, and none answers; `fxloom render` and the other commands work \
         without one"
    )]
    NoDisplay,
    #[error("the editor cannot open its window: {0}")]
    Other(eframe::Error),
}

impl From<eframe::Error> for WindowError {
    fn from(error: eframe::Error) -> Self {
        match error {
            eframe::Error::Wgpu(error) => Self::NoAdapter(error),
            eframe::Error::WinitEventLoop(_) => Self::NoDisplay,
            error => Self::Other(error),
        }
    }
}

/// Opens the editor on these graphs, or on an example, and returns when its window is closed.
pub fn run(paths: Vec<PathBuf>) -> Result<(), WindowError> {
    let home = eframe::storage_dir("fxloom").ok_or(WindowError::NoHome)?;
    let mut app: Option<App> = None;
    let mut short_lives = 0;
    loop {
        let opened = Instant::now();
        // egui's painter panics on a lost device. The graphs are kept out here, beyond its reach.
        let ended = catch_unwind(AssertUnwindSafe(|| open_window(&mut app, &home, &paths)));
        short_lives = if opened.elapsed() < SHORT_LIFE { short_lives + 1 } else { 0 };
        match (app.as_ref().and_then(App::device_loss), ended) {
            (Some(cause), _) if short_lives > MAX_SHORT_LIVES => {
                return Err(WindowError::DeviceLost(cause));
            }
            (Some(_), _) => {}
            (None, Ok(result)) => return Ok(result?),
            (None, Err(panic)) => resume_unwind(panic),
        }
    }
}

fn open_window(app: &mut Option<App>, home: &Path, paths: &[PathBuf]) -> eframe::Result {
    let create: eframe::AppCreator<'_> = Box::new(move |creation| {
        file_dialog::use_system(&creation.egui_ctx, true);
        if let Some(app) = app.as_mut() {
            app.move_to_new_window(creation);
        }
        let app = app.get_or_insert_with(|| App::new(creation, home, paths));
        Ok(Box::new(Borrowed(app)))
    });
    eframe::run_native("fxloom", options(home), create)
}

fn options(home: &Path) -> eframe::NativeOptions {
    let viewport = egui::ViewportBuilder::default()
        .with_app_id("fxloom")
        .with_icon(logo::window_icon())
        .with_inner_size([1500.0, 900.0])
        .with_min_inner_size([800.0, 500.0])
        .with_drag_and_drop(true);
    let mut options = eframe::NativeOptions {
        viewport,
        persistence_path: Some(home.join("window.ron")),
        // The preview shows the export's pixels, with no noise added.
        dithering: false,
        ..Default::default()
    };
    options.wgpu_options.wgpu_setup = WgpuSetup::CreateNew(WgpuSetupCreateNew {
        device_descriptor: Arc::new(Gpu::wishes),
        ..WgpuSetupCreateNew::without_display_handle()
    });
    options
}

struct Borrowed<'a>(&'a mut App);

impl eframe::App for Borrowed<'_> {
    fn logic(&mut self, ctx: &egui::Context, frame: &mut eframe::Frame) {
        self.0.logic(ctx, frame);
    }

    fn ui(&mut self, ui: &mut egui::Ui, frame: &mut eframe::Frame) {
        self.0.ui(ui, frame);
        file_dialog::open_system(ui, frame);
    }

    fn persist_egui_memory(&self) -> bool {
        false
    }
}
