//! The foot of the Bake dialog, which starts a bake, asks before overwriting and shows progress.

use std::path::{Path, PathBuf};

use eframe::egui_wgpu::RenderState;
use egui::{ProgressBar, Ui};

use super::baking::{Baking, Outcome};
use super::{BakeDialog, DialogState, options};
use crate::assets::{Cause, source_files};
use crate::bake::{BakeError, Settings};
use crate::disk::Inputs;
use crate::editor::OpenDocument;
use crate::ui::controls::{dialog_buttons, primary_button, secondary_button};
use crate::ui::panels::form;
use crate::ui::theme;
use crate::ui::widgets::gpu_of;

impl BakeDialog {
    pub(super) fn footer(
        &mut self,
        ui: &mut Ui,
        document: &OpenDocument,
        gpu: Option<&RenderState>,
    ) {
        let start = |ui: &Ui, settings: Settings| {
            let effect = self.options.saved().effect(document.effect()).ok()?;
            Some(DialogState::Baking(Baking::start(
                ui.ctx(),
                gpu_of(gpu?),
                document,
                effect,
                settings,
            )))
        };
        let next = match &self.state {
            DialogState::Closed => None,
            DialogState::Choosing(outcome) => {
                match self.choosing(ui, document, outcome, gpu.is_some()) {
                    Some(DialogState::Confirming(settings, taken)) if taken.is_empty() => {
                        start(ui, settings)
                    }
                    next => next,
                }
            }
            DialogState::Confirming(settings, taken) => match confirm(ui, taken) {
                Some(true) => start(ui, Settings { force: true, ..settings.clone() }),
                Some(false) => Some(DialogState::Choosing(None)),
                None => None,
            },
            DialogState::Baking(baking) => return progress(ui, baking),
        };
        if let Some(next) = next {
            self.state = next;
            ui.ctx().request_repaint();
        }
    }

    fn choosing(
        &self,
        ui: &mut Ui,
        document: &OpenDocument,
        outcome: &Option<Outcome>,
        has_gpu: bool,
    ) -> Option<DialogState> {
        let (path, settings) = (self.path(document), self.settings_for(document));
        let refusal = (settings.check().err().map(|error| error.to_string()))
            .or(self.options.saved().effect(document.effect()).err().map(|it| it.to_string()))
            .or((!has_gpu).then(|| "there is no graphics adapter".into()));
        match &refusal {
            Some(refusal) => form::error(ui, &format!("This cannot be baked: {refusal}.")),
            None => form::note(ui, &options::describe(&settings)),
        }
        if let Some(outcome) = outcome {
            report(ui, outcome);
        }
        let (bake, close) = dialog_buttons(ui, |ui| {
            let bake =
                ui.add_enabled_ui(refusal.is_none(), |ui| primary_button(ui, "Start Baking")).inner;
            (bake.clicked(), secondary_button(ui, "Close").clicked())
        });
        if bake && path.is_none() {
            self.browse(ui.ctx(), document);
        } else if bake {
            return Some(before_baking(settings, document));
        }
        close.then_some(DialogState::Closed)
    }
}

/// Nobody is asked about overwriting a file that the bake would then refuse to.
fn before_baking(mut settings: Settings, document: &OpenDocument) -> DialogState {
    settings.inputs.extend(document.path().map(Path::to_owned));
    let effect = document.effect();
    let sources = source_files(effect, document.library(), document.folder());
    let inputs: Inputs = sources.iter().chain(&settings.inputs).collect();
    let taken: Vec<_> = files_of(&settings).filter(|file| file.exists()).collect();
    let refusal =
        |file: &PathBuf| Some(Cause::unwritable(inputs.check_output(file).err()?).at(file));
    match taken.iter().find_map(refusal) {
        Some(refusal) => DialogState::Choosing(Some(Err(refusal.into()))),
        None => DialogState::Confirming(settings, taken),
    }
}

fn files_of(settings: &Settings) -> impl Iterator<Item = PathBuf> {
    let numbered =
        settings.sequence.then(|| settings.frame_range().map(|frame| settings.path_of(frame)));
    numbered.into_iter().flatten().chain((!settings.sequence).then(|| settings.path.clone()))
}

fn report(ui: &mut Ui, outcome: &Outcome) {
    let tokens = theme::tokens(ui.ctx());
    match outcome {
        Ok(report) => {
            form::problem(ui, tokens.success, &report.summary);
            report.warnings.iter().for_each(|warning| form::problem(ui, tokens.warning, warning));
        }
        Err(BakeError::Cancelled) => form::problem(ui, tokens.text, "The bake was cancelled."),
        Err(error) => form::error(ui, &error.to_string()),
    }
}

/// Whether to overwrite, once the artist has said.
fn confirm(ui: &mut Ui, taken: &[PathBuf]) -> Option<bool> {
    let first = taken.first()?.display();
    let text = match taken.len() {
        1 => format!("{first} already exists."),
        count => format!("{count} of the files already exist, from {first} on."),
    };
    form::problem(ui, theme::tokens(ui.ctx()).warning, &text);
    dialog_buttons(ui, |ui| {
        // Going back lies where Start Baking was, so that a double click overwrites nothing.
        let back = primary_button(ui, "Keep and Go Back").clicked().then_some(false);
        back.or(secondary_button(ui, "Overwrite").clicked().then_some(true))
    })
}

fn progress(ui: &mut Ui, baking: &Baking) {
    let (done, total) = baking.progress();
    let bar = ProgressBar::new(done as f32 / total.max(1) as f32).corner_radius(theme::RADIUS);
    ui.add(bar.text(format!("{done} of {total}")));
    if dialog_buttons(ui, |ui| secondary_button(ui, "Cancel").clicked()) {
        baking.cancel();
    }
}
