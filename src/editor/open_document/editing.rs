//! Edits to an open document, grouped into undo steps.

use std::sync::Arc;

use super::OpenDocument;
use super::changes::value_changes;
use super::navigation::Renamed;
use crate::document::{Camera, Edit, Effect, History};
use crate::editor::arrange::place_missing;
use crate::editor::membership::LayoutChange;
use crate::editor::{Refusal, Selection, Transaction};

/// The drag or run of typing whose edits join one undo step.
#[derive(Default)]
pub(super) struct GestureState {
    current: Option<u64>,
    /// A gesture that undo cut short. The rest of it is ignored.
    interrupted: Option<u64>,
}

impl GestureState {
    pub fn interrupt(&mut self) {
        self.interrupted = self.current.take().or(self.interrupted);
    }

    fn ignores(&self, gesture: Option<u64>) -> bool {
        gesture.is_some() && gesture == self.interrupted
    }
}

impl OpenDocument {
    pub fn history(&self) -> &History {
        &self.history
    }

    /// The camera is saved with the effect, but is neither a change nor a step to undo.
    pub fn set_camera(&mut self, camera: Option<Camera>) {
        let mesh = self.effect().scene.mesh.clone();
        self.history.rewrite(|effect| {
            if effect.scene.mesh == mesh {
                effect.scene.camera = camera;
            }
        });
    }

    /// Changes the effect and all of its history alike, with no step of its own.
    pub fn rewrite(&mut self, rewrite: impl FnMut(&mut Effect)) {
        let before = self.effect().clone();
        self.history.rewrite(rewrite);
        self.refresh(&before);
    }

    /// One undo step. Returns whether it was made; if not, [`Self::take_notice`] says why.
    pub fn edit(&mut self, edit: Edit) -> bool {
        self.edit_as(None, edit)
    }

    /// All the edits of one `gesture` make one undo step, up to [`Self::end_gesture`].
    pub fn edit_during(&mut self, gesture: u64, edit: Edit) -> bool {
        self.edit_as(Some(gesture), edit)
    }

    fn edit_as(&mut self, gesture: Option<u64>, edit: Edit) -> bool {
        let renamed = self.renaming(&edit);
        self.commit(gesture, edit.label(), renamed, |transaction| transaction.apply(edit)).is_some()
    }

    /// Several edits as one undo step. If any is refused, none is made.
    pub fn change<T>(
        &mut self,
        label: &str,
        change: impl FnOnce(&mut Transaction) -> Result<T, Refusal>,
    ) -> Option<T> {
        self.commit(None, label, None, change)
    }

    /// [`Self::change`] as a part of `gesture`.
    pub fn change_during<T>(
        &mut self,
        gesture: u64,
        label: &str,
        change: impl FnOnce(&mut Transaction) -> Result<T, Refusal>,
    ) -> Option<T> {
        self.commit(Some(gesture), label, None, change)
    }

    fn commit<T>(
        &mut self,
        gesture: Option<u64>,
        label: &str,
        renamed: Option<Renamed>,
        change: impl FnOnce(&mut Transaction) -> Result<T, Refusal>,
    ) -> Option<T> {
        if self.gesture.ignores(gesture) {
            return None;
        }
        let before = self.effect().clone();
        let (result, mut effect, selection) =
            self.apply_to_copy(change).map_err(|refusal| self.notice = Some(refusal)).ok()?;
        // Looking for nodes with no place reads them all, and no drag adds one.
        if value_changes(&before, &effect).is_none() {
            place_missing(&mut effect, &self.library);
        }
        let (former, scope) = (self.graph().clone(), &self.breadcrumbs.scope);
        let mut is_drafted = false;
        if let Some(graph) = effect.scope(scope).cloned()
            && let Some(change) = LayoutChange::of(&former, &graph, &self.graph_view)
        {
            is_drafted = !change.has_same_cards;
            if is_drafted {
                Arc::make_mut(&mut self.graph_view).draft(&before, &effect, scope, &self.library);
            }
            if let Ok(target) = effect.scope_mut(scope) {
                change.keep_members(target, &self.graph_view, &self.selection);
            }
        }
        self.history.change(gesture, label, |old| Ok::<_, ()>(std::mem::replace(old, effect))).ok();
        self.gesture.current = gesture;
        self.set_selection(selection);
        renamed.into_iter().for_each(|renamed| self.follow_rename(renamed));
        self.refresh_drafted(&before, is_drafted);
        Some(result)
    }

    pub(super) fn apply_to_copy<T>(
        &self,
        change: impl FnOnce(&mut Transaction) -> Result<T, Refusal>,
    ) -> Result<(T, Effect, Selection), Refusal> {
        let mut effect = self.effect().clone();
        let mut transaction = Transaction {
            effect: &mut effect,
            scope: self.scope(),
            library: &self.library,
            folder: &self.folder,
            path: self.path(),
            graph_view: &self.graph_view,
            selection: self.selection.clone(),
        };
        let result = change(&mut transaction)?;
        let selection = transaction.selection;
        Ok((result, effect, selection))
    }

    pub fn end_gesture(&mut self) {
        self.history.end_gesture();
        self.gesture = GestureState::default();
    }

    /// Takes back the gesture under way, leaving nothing to redo.
    pub fn cancel_gesture(&mut self) {
        let before = self.effect().clone();
        self.history.cancel_gesture();
        self.gesture = GestureState::default();
        self.refresh(&before);
    }

    /// No button is held, so a gesture that undo cut short is over, even if its widget has gone.
    pub fn release(&mut self) {
        self.gesture.interrupted = None;
        self.exempt_from_routing(None);
    }

    /// During a gesture, this undoes the gesture so far and ignores the rest of it.
    pub fn undo(&mut self) {
        self.step_history(History::undo);
    }

    pub fn redo(&mut self) {
        if self.history.redo_label().is_some() {
            self.step_history(History::redo);
        }
    }

    fn step_history(&mut self, step: fn(&mut History) -> bool) {
        let before = self.effect().clone();
        self.gesture.interrupt();
        step(&mut self.history);
        self.refresh(&before);
    }

    /// Why the last refused change was refused, once.
    pub fn take_notice(&mut self) -> Option<String> {
        self.notice.take().map(|refusal| refusal.to_string())
    }
}
