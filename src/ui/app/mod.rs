//! The application: what is open, and one frame of the window.

mod actions;
mod closing;
mod drops;
mod exports;
mod files;
mod imports;
mod menu_bar;
mod prompts;
mod refresh;
mod saving;
mod status_bar;
mod tab_bar;
mod window;
mod workspace;

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use eframe::CreationContext;
use egui::{CentralPanel, Context, Frame, Margin, Ui, ViewportCommand};

use super::canvas::Canvas;
use super::chrome::palette::Palette;
use super::commands::Command;
use super::disposal::Disposal;
use super::dock::{Dock, GAP, Pane};
use super::panels::Panels;
use super::session::examples;
use super::session::recovery::{Autosave, Orphan};
use super::session::settings::Settings;
use super::session::tab::{Tab, Views};
use super::{file_dialog, theme, toast};
use crate::assets::Example;
use crate::editor::OpenDocument;
use drops::DroppedImages;
use exports::Exports;
use prompts::Prompt;
use saving::AfterSave;
use window::Window;

/// What the editor opens on when it is given no graph.
const FIRST_EXAMPLE: &str = "flame_outline";

pub struct App {
    tabs: Vec<Tab>,
    /// The id of the tab in front. Without one, the start page shows.
    active: Option<u64>,
    settings: Settings,
    dock: Dock,
    /// The dock as this window last stored it; another window may have stored its own since.
    stored_dock: Dock,
    /// Whether the graph in front read Progress, when the timeline last followed that.
    used_progress: Option<bool>,
    examples_folder: PathBuf,
    autosave: Autosave,
    exports: Exports,
    imports: imports::Imports,
    opening: files::Opening,
    closed_tabs: Disposal,
    /// They are asked one at a time.
    prompts: VecDeque<Prompt>,
    palette: Option<Palette>,
    /// These run at the end of the frame, when fields have committed what was typed in them.
    queued: Vec<Command>,
    /// The tab that the Save As dialog is open for.
    saving: Option<(u64, AfterSave)>,
    dropped: DroppedImages,
    is_quitting: bool,
    window: Window,
}

impl App {
    /// `home` is the folder for settings, recovery files and the examples' textures.
    pub fn new(creation: &CreationContext<'_>, home: &Path, paths: &[PathBuf]) -> Self {
        let settings = Settings::load(home);
        let examples_folder = examples::make_folder(home);
        let mut app = Self {
            tabs: Vec::new(),
            active: None,
            dock: settings.dock.clone().or_default(),
            stored_dock: settings.dock.clone(),
            used_progress: None,
            window: Window::new(creation, &settings, &examples_folder),
            settings,
            examples_folder,
            autosave: Autosave::start(home),
            exports: Exports::default(),
            imports: imports::Imports::default(),
            opening: files::Opening::default(),
            closed_tabs: Disposal::default(),
            prompts: VecDeque::new(),
            palette: None,
            queued: Vec::new(),
            saving: None,
            dropped: DroppedImages::default(),
            is_quitting: false,
        };
        paths.iter().for_each(|path| app.open(path));
        let orphans = Orphan::find(home);
        if !orphans.is_empty() {
            app.prompts.push_back(Prompt::Recover(orphans));
        } else if let (Some(example), []) = (Example::named(FIRST_EXAMPLE), paths) {
            app.open_example(example);
        }
        app
    }

    /// Why the graphics device stopped working, if it has.
    pub fn device_loss(&self) -> Option<String> {
        self.window.graphics.as_ref()?.1.loss()
    }

    /// Carries on with every tab and its undo history, after the last window's device was lost.
    pub fn move_to_new_window(&mut self, creation: &CreationContext<'_>) {
        self.window = Window::new(creation, &self.settings, &self.examples_folder);
        for tab in &mut self.tabs {
            tab.views = Views::default();
            tab.wake(&self.window.ctx);
        }
        // The effect in front may be what brought the device down, so it waits to be asked for.
        self.active = None;
        self.watch_files();
        toast::error(
            &self.window.ctx,
            "The graphics device was lost and has been started again. Your tabs are as you left them.",
        );
    }

    /// The graph in front.
    pub fn document(&self) -> Option<&OpenDocument> {
        self.front().map(|tab| &tab.document)
    }

    #[cfg(feature = "internals")]
    pub fn document_mut(&mut self) -> Option<&mut OpenDocument> {
        self.front_mut().map(|tab| &mut tab.document)
    }

    /// The canvas of the graph in front.
    pub fn canvas(&self) -> Option<&Canvas> {
        self.front().map(|tab| &tab.views.canvas)
    }

    /// The panels of the graph in front.
    pub fn panels(&self) -> Option<&Panels> {
        self.front().map(|tab| &tab.views.panels)
    }

    /// Brings a panel into view.
    #[cfg(feature = "internals")]
    pub fn reveal(&mut self, pane: Pane) {
        self.dock.reveal(pane);
    }

    /// Whether another thread is exporting, or working out something that the window will show.
    #[cfg(feature = "internals")]
    pub fn is_working(&self) -> bool {
        let views = self.front().map(|tab| &tab.views);
        let is_reading = self.imports.is_working() || self.opening.is_working();
        self.exports.is_working()
            || (is_reading && !file_dialog::is_open(&self.window.ctx))
            || match views {
                Some(views) => {
                    views.findings.is_working()
                        || self.document().is_some_and(OpenDocument::is_compiling)
                        || (views.code.is_working() && self.dock.is_showing(Pane::Code))
                }
                None => self.window.start_page.is_working(),
            }
    }

    fn tab(&self, id: u64) -> Option<&Tab> {
        self.tabs.iter().find(|tab| tab.id == id)
    }

    fn tab_mut(&mut self, id: u64) -> Option<&mut Tab> {
        self.tabs.iter_mut().find(|tab| tab.id == id)
    }

    fn front(&self) -> Option<&Tab> {
        self.tab(self.active?)
    }

    fn front_mut(&mut self) -> Option<&mut Tab> {
        self.tab_mut(self.active?)
    }

    fn show(&mut self, ui: &mut Ui) {
        self.top_bar(ui);
        self.status_bar(ui);
        let margin = Margin::symmetric(GAP as i8, 0);
        let frame = Frame::NONE.fill(theme::tokens(ui).chrome).inner_margin(margin);
        CentralPanel::no_frame().frame(frame).show(ui, |ui| match self.active {
            Some(_) => self.workspace(ui),
            None => self.window.start_page.show(ui, &self.settings.recent, &mut self.queued),
        });
        self.show_palette();
        self.show_prompt();
        file_dialog::show(ui);
    }

    /// Brings all that follows from the graphs up to date with this frame's edits.
    fn follow_edits(&mut self) {
        let ctx = self.window.ctx.clone();
        let is_dragging = ctx.input(|input| input.pointer.any_down());
        let mut links_changed = false;
        for tab in &mut self.tabs {
            tab.autosave(&self.autosave);
            links_changed |= !is_dragging && tab.follow_edits();
        }
        if links_changed {
            self.watch_files();
        }
        if let Some(failure) = self.autosave.take_failure() {
            toast::error(&ctx, failure);
        }
        if let Some(tab) = self.front_mut() {
            tab.check(&ctx);
            if let Some(notice) = tab.document.take_notice() {
                toast::info(&ctx, notice);
            }
        }
        let title = self.front().map_or_else(
            || "fxloom".to_owned(),
            |tab| format!("{}{} - fxloom", tab.name(), if tab.is_unsaved() { "*" } else { "" }),
        );
        self.window.set_title(title);
    }
}

impl eframe::App for App {
    /// Runs while the window is minimised too.
    fn logic(&mut self, ctx: &Context, _: &mut eframe::Frame) {
        if self.device_loss().is_some() {
            return ctx.send_viewport_cmd(ViewportCommand::Close);
        }
        if ctx.input(|input| input.viewport().close_requested()) {
            self.on_close_request();
        }
        if self.window.watcher.take_change(ctx) {
            self.follow_disk();
        }
        self.tabs.iter_mut().for_each(|tab| tab.document.catch_up());
        self.finish_exports();
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        if self.device_loss().is_some() {
            return;
        }
        // A dialog's answer is taken in the frame after it closes, by the tab that is then in front.
        let was_choosing = file_dialog::is_open(ui);
        self.read_keys();
        self.show_taking_drops(ui);
        self.open_chosen_file();
        self.save_chosen_subgraph();
        self.save_to_chosen_file();
        for command in std::mem::take(&mut self.queued) {
            self.run(command);
            ui.request_repaint();
        }
        if !was_choosing && !file_dialog::is_open(ui) {
            self.follow_opening();
            self.follow_imports();
            self.continue_quitting();
        }
        self.follow_edits();
        toast::show(ui);
        if self.device_loss().is_some() {
            // egui's painter panics on a lost device, unless it has nothing to paint.
            ui.graphics_mut(|shapes| *shapes = Default::default());
            ui.request_repaint();
        }
    }
}
