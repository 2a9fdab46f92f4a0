//! The Bake dialog.

mod baking;
mod footer;
mod options;
mod player;

use std::path::{Path, PathBuf};

use eframe::egui_wgpu::RenderState;
use egui::{Context, Id, Ui};

use super::clock::Clock;
use super::form;
use crate::bake::Settings;
use crate::disk::resolve;
use crate::document::{Edit, SavedBake, link_path};
use crate::editor::OpenDocument;
use crate::ui::controls::dialog;
use crate::ui::file_dialog::{self, Request};
use crate::ui::job::Job;
use crate::ui::theme::icon;
use crate::ui::widgets::{self, gpu_of};
pub use baking::Baking;
use baking::Outcome;
use options::Options;
use player::Player;

const FORM_WIDTH: f32 = 440.0;

#[derive(Default)]
enum DialogState {
    #[default]
    Closed,
    /// With how the last bake went.
    Choosing(Option<Outcome>),
    /// With the files that are in the way.
    Confirming(Settings, Vec<PathBuf>),
    Baking(Baking),
}

#[derive(Default)]
pub struct BakeDialog {
    state: DialogState,
    options: Options,
    /// As typed, which may be relative to the graph file.
    file: String,
    player: Player,
}

fn file_dialog_id() -> Id {
    Id::new("bake file")
}

impl BakeDialog {
    pub fn open(&mut self, document: &OpenDocument, clock: &Clock, moves: bool) {
        if !matches!(self.state, DialogState::Closed) {
            return;
        }
        let bakes = &document.effect().bakes;
        let last = self.link(document).and_then(|link| bakes.get_key_value(&link));
        match last.or(bakes.first_key_value()) {
            Some((file, saved)) => self.load(document, file, saved),
            None => self.options.follow(document, clock, moves),
        }
        self.options.list_sources(document);
        if let Some(stem) =
            document.path().and_then(|path| path.file_stem()).filter(|_| self.file.is_empty())
        {
            self.file = format!("{}_baked.{}", stem.display(), self.options.extension());
        }
        self.state = DialogState::Choosing(None);
    }

    fn load(&mut self, document: &OpenDocument, file: &str, saved: &SavedBake) {
        self.file = match document.path() {
            Some(_) => file.to_owned(),
            None => resolve(&document.folder().join(file)).to_string_lossy().into_owned(),
        };
        self.options.load(file, saved);
    }

    pub fn under_way(&self) -> Option<&Baking> {
        match &self.state {
            DialogState::Baking(baking) => Some(baking),
            _ => None,
        }
    }

    pub fn show(&mut self, ctx: &Context, document: &mut OpenDocument, gpu: Option<&RenderState>) {
        if matches!(self.state, DialogState::Closed) {
            return;
        }
        if let Some(file) = file_dialog::answer(ctx, file_dialog_id()) {
            self.file = file.to_string_lossy().into_owned();
            self.options.follow_extension(&file);
        }
        if let DialogState::Baking(baking) = &mut self.state {
            let outcome = Job::finish(&mut baking.job);
            if baking.job.is_none() {
                if let (Some(Ok(_)), Some(file)) = (&outcome, self.link(document)) {
                    document.edit(Edit::SetBake { file, bake: Some(self.options.saved()) });
                }
                self.state = DialogState::Choosing(outcome);
            }
        }
        let was_typing = ctx.egui_wants_keyboard_input();
        let shown = dialog(ctx, "Bake to Pictures", FORM_WIDTH + 16.0 + player::SIDE, |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            let is_choosing = matches!(self.state, DialogState::Choosing(_));
            let height = ctx.content_rect().height() - 220.0;
            let area = egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height);
            ui.horizontal_top(|ui| {
                ui.vertical(|ui| {
                    ui.set_width(FORM_WIDTH);
                    area.show(ui, |ui| {
                        ui.add_enabled_ui(is_choosing, |ui| self.settings(ui, document))
                    });
                });
                ui.add_space(8.0);
                ui.vertical(|ui| self.play(ui, document, gpu));
            });
            ui.add_space(6.0);
            self.footer(ui, document, gpu);
        });
        if shown.should_close() && !was_typing && matches!(self.state, DialogState::Choosing(_)) {
            self.state = DialogState::Closed;
        }
        if matches!(self.state, DialogState::Closed) {
            self.player = Player::default();
        }
    }

    fn play(&mut self, ui: &mut Ui, document: &OpenDocument, gpu: Option<&RenderState>) {
        let settings = self.settings_for(document);
        if let (Some(gpu), Ok(_), Ok(effect)) =
            (gpu, settings.check(), self.options.saved().effect(document.effect()))
        {
            self.player.follow(ui, gpu_of(gpu), document, (settings, effect));
        }
        self.player.show(ui, self.options.is_sheet());
    }

    fn settings_for(&self, document: &OpenDocument) -> Settings {
        self.options.settings(document.effect(), self.path_or_name(document))
    }

    /// How the graph names the chosen file.
    fn link(&self, document: &OpenDocument) -> Option<String> {
        Some(link_path(&self.path(document)?, document.folder()))
    }

    fn saved_bakes(&mut self, ui: &mut Ui, document: &mut OpenDocument) {
        let bakes = document.effect().bakes.clone();
        let mut chosen = self.link(document).filter(|link| bakes.contains_key(link));
        let files = bakes.keys().map(|file| (Some(file.clone()), file.as_str()));
        let new = chosen.is_none().then_some((None, "A new one"));
        let help = "Each bake is saved with the graph, and `fxloom bake GRAPH` repeats them all.";
        let field = form::row(ui, "Saved bake", help);
        let (line, square) = field.split_square();
        let line = if chosen.is_some() { line } else { field.rect };
        let files = Vec::from_iter(new.into_iter().chain(files));
        if widgets::dropdown(ui, &field.within(line), &mut chosen, &files).changed
            && let Some((file, saved)) = chosen.as_ref().and_then(|it| bakes.get_key_value(it))
        {
            self.load(document, file, saved);
        }
        let Some(file) = chosen else { return };
        let forget = widgets::button(ui, &field.part("forget").within(square), icon::TRASH, false);
        if forget.on_hover_text("Forget this bake. Its file stays.").clicked() {
            document.edit(Edit::SetBake { file, bake: None });
        }
    }

    fn settings(&mut self, ui: &mut Ui, document: &mut OpenDocument) {
        self.saved_bakes(ui, document);
        let extension = self.options.extension();
        self.options.show(ui, document.effect());
        if extension != self.options.extension() && !self.file.is_empty() {
            let file = PathBuf::from(&self.file).with_extension(self.options.extension());
            self.file = file.to_string_lossy().into_owned();
        }
        let field = form::row(ui, "Save as", "Beside the graph file, unless it is a whole path.");
        let (line, square) = field.split_square();
        if let Some(file) =
            form::entered(ui, &field.within(line).caption("Choose a file"), &self.file)
        {
            self.options.follow_extension(file.as_ref());
            self.file = file;
        }
        if widgets::button(ui, &field.part("browse").within(square), icon::FOLDER_OPEN, false)
            .clicked()
        {
            self.browse(ui.ctx(), document);
        }
    }

    fn browse(&self, ctx: &Context, document: &OpenDocument) {
        let extension = self.options.extension();
        let file = self.path_or_name(document);
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let request = Request::save("Bake To", name).filter("Pictures", &[extension]);
        file_dialog::ask(
            ctx,
            file_dialog_id(),
            request.in_folder(file.parent().filter(|it| it.is_absolute())),
        );
    }

    /// What was typed, or a stand-in, with an extension.
    fn name(&self) -> PathBuf {
        let name = Path::new(if self.file.is_empty() { "baked" } else { &self.file });
        match name.extension() {
            Some(_) => name.to_owned(),
            None => name.with_extension(self.options.extension()),
        }
    }

    /// An unsaved graph has no folder that the artist knows, so only a whole path will do.
    fn path(&self, document: &OpenDocument) -> Option<PathBuf> {
        let name = self.name();
        let is_chosen = !self.file.is_empty() && (document.path().is_some() || name.is_absolute());
        std::path::absolute(document.folder().join(name)).ok().filter(|_| is_chosen)
    }

    fn path_or_name(&self, document: &OpenDocument) -> PathBuf {
        self.path(document).unwrap_or_else(|| self.name())
    }
}
