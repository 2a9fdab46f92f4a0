//! The window and its graphics device, which are made anew when the device is lost.

use std::path::Path;

use eframe::CreationContext;
use eframe::egui_wgpu::RenderState;
use egui::{Context, ViewportCommand};

use super::actions::ZOOMS;
use crate::render::Gpu;
use crate::ui::chrome::start_page::StartPage;
use crate::ui::commands::Pacing;
use crate::ui::session::settings::Settings;
use crate::ui::session::watch::Watcher;
use crate::ui::widgets::gpu_of;
use crate::ui::{file_dialog, theme};

/// What lasts only as long as one window and its graphics device.
pub struct Window {
    pub ctx: Context,
    pub graphics: Option<(RenderState, Gpu)>,
    pub watcher: Watcher,
    pub start_page: StartPage,
    title: String,
    has_text_field: bool,
}

impl Window {
    pub fn new(creation: &CreationContext<'_>, settings: &Settings, examples: &Path) -> Self {
        let ctx = creation.egui_ctx.clone();
        ctx.add_plugin(Pacing::default());
        theme::install(&ctx);
        theme::add_system_fallback(&ctx);
        file_dialog::never_start_in(&ctx, examples);
        ctx.set_theme(settings.theme);
        ctx.set_zoom_factor(settings.zoom.clamp(ZOOMS.0, ZOOMS.1));
        ctx.options_mut(|options| {
            options.zoom_with_keyboard = false;
            options.quit_shortcuts.clear();
        });
        let graphics = creation.wgpu_render_state.clone().map(|state| {
            let gpu = gpu_of(&state);
            (state, gpu)
        });
        let start_page = StartPage::new(examples.to_owned(), graphics.is_some());
        Self {
            watcher: Watcher::new(&ctx),
            ctx,
            graphics,
            start_page,
            title: String::new(),
            has_text_field: false,
        }
    }

    pub fn render_state(&self) -> Option<&RenderState> {
        self.graphics.as_ref().map(|(state, _)| state)
    }

    pub fn set_title(&mut self, title: String) {
        // On X11, winit switches the input method only after the next event, so the first key would
        // miss it. Setting the title again makes one.
        let has_text_field = self.ctx.output(|output| output.ime.is_some());
        let had_text_field = std::mem::replace(&mut self.has_text_field, has_text_field);
        if title != self.title || has_text_field != had_text_field {
            self.title.clone_from(&title);
            self.ctx.send_viewport_cmd(ViewportCommand::Title(title));
        }
    }
}
