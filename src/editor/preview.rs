//! What the preview draws: the effect, one pass or node of it, or a change that is being tried.

use std::sync::Arc;

use super::programs::{Focus, Programs};
use super::{Draft, OpenDocument, Refusal};
use crate::compile::Program;
use crate::document::Link;

impl OpenDocument {
    /// The output that the preview shows in place of the effect.
    pub fn shown(&self) -> Option<&Link> {
        self.focus.shown.as_ref()
    }

    pub fn show(&mut self, output: Option<Link>) {
        self.focus.shown = output;
        self.refocus();
    }

    /// The index of the only pass that the preview draws.
    pub fn solo(&self) -> Option<usize> {
        let name = self.focus.solo.as_ref()?;
        self.effect().passes.iter().position(|pass| pass.name == *name)
    }

    pub fn set_solo(&mut self, pass: Option<usize>) {
        let pass = pass.and_then(|index| self.effect().passes.get(index));
        self.focus.solo = pass.map(|pass| pass.name.clone());
        self.refocus();
    }

    /// What the preview should draw now: a trial, the shown node, the soloed pass or the effect.
    pub fn preview_program(&self) -> Arc<Program> {
        self.trial.as_ref().unwrap_or(&self.preview).clone()
    }

    /// Previews a change without making it, until the trial is ended or the effect changes.
    /// The change may name an output to look at in place of what the preview shows.
    pub fn try_out(
        &mut self,
        change: impl FnOnce(&mut Draft) -> Result<Option<Link>, Refusal>,
    ) -> Result<(), Refusal> {
        self.trial = None;
        let (shown, effect, _) = self.draft(change)?;
        let shown = shown.or_else(|| self.focus.shown.clone());
        let focus = Focus { shown, ..self.focus.clone() };
        let programs = Programs::compile(&effect, &self.trail, &self.library);
        self.trial = Some(programs.preview(&effect, &self.library, &focus));
        Ok(())
    }

    pub fn end_trial(&mut self) {
        self.trial = None;
    }

    pub fn is_trying(&self) -> bool {
        self.trial.is_some()
    }

    pub(super) fn refocus(&mut self) {
        self.focus.shown.take_if(|link| self.sheet.output(link).is_none());
        if self.solo().is_none() {
            self.focus.solo = None;
        }
        self.trial = None;
        self.preview = self.programs.preview(self.effect(), &self.library, &self.focus);
    }
}
