//! Undo and redo: a snapshot for each gesture. Snapshots share all that did not change.

use std::collections::VecDeque;

use super::Effect;

const MAX_STEPS: usize = 2000;

#[derive(Clone, Debug)]
pub struct History {
    effect: Effect,
    undo: VecDeque<Step>,
    redo: Vec<Step>,
    gesture: Option<Gesture>,
    /// What the file holds.
    saved: Option<Effect>,
}

#[derive(Clone, Debug)]
struct Step {
    label: String,
    /// What undoing or redoing the step returns to.
    effect: Effect,
}

/// A step that is still growing.
#[derive(Clone, Debug)]
struct Gesture {
    id: u64,
    step: Step,
}

impl History {
    /// Starts from an effect that counts as saved.
    pub fn new(effect: Effect) -> Self {
        let saved = Some(effect.clone());
        Self { effect, undo: VecDeque::new(), redo: Vec::new(), gesture: None, saved }
    }

    pub fn effect(&self) -> &Effect {
        &self.effect
    }

    /// Makes any number of edits as one step; on an error, none is made. Changes with the same
    /// `gesture` join one step, under the first one's label, until the gesture ends or anything
    /// else happens. What leaves the effect as it was is no step.
    pub fn change<T, E>(
        &mut self,
        gesture: Option<u64>,
        label: &str,
        change: impl FnOnce(&mut Effect) -> Result<T, E>,
    ) -> Result<T, E> {
        let mut changed = self.effect.clone();
        let result = change(&mut changed)?;
        if self.gesture.as_ref().map(|open| open.id) != gesture {
            self.end_gesture();
        }
        let before = std::mem::replace(&mut self.effect, changed);
        let step = Step { label: label.to_owned(), effect: before };
        match gesture {
            Some(id) => drop(self.gesture.get_or_insert(Gesture { id, step })),
            None => self.record(step),
        }
        Ok(result)
    }

    pub fn end_gesture(&mut self) {
        if let Some(gesture) = self.gesture.take() {
            self.record(gesture.step);
        }
    }

    /// Takes back the gesture under way, leaving nothing to redo.
    pub fn cancel_gesture(&mut self) {
        if let Some(gesture) = self.gesture.take() {
            self.effect = gesture.step.effect;
        }
    }

    fn record(&mut self, step: Step) {
        if step.effect != self.effect {
            self.redo.clear();
            if self.undo.len() == MAX_STEPS {
                self.undo.pop_front();
            }
            self.undo.push_back(step);
        }
    }

    /// Whether there was a step to undo. A gesture under way is that step.
    pub fn undo(&mut self) -> bool {
        self.end_gesture();
        let Some(mut step) = self.undo.pop_back() else { return false };
        std::mem::swap(&mut step.effect, &mut self.effect);
        self.redo.push(step);
        true
    }

    /// Whether there was a step to redo.
    pub fn redo(&mut self) -> bool {
        self.end_gesture();
        let Some(mut step) = self.redo.pop() else { return false };
        std::mem::swap(&mut step.effect, &mut self.effect);
        self.undo.push_back(step);
        true
    }

    pub fn undo_label(&self) -> Option<&str> {
        self.open_step().or(self.undo.back()).map(|step| step.label.as_str())
    }

    pub fn redo_label(&self) -> Option<&str> {
        self.redo.last().filter(|_| self.open_step().is_none()).map(|step| step.label.as_str())
    }

    fn open_step(&self) -> Option<&Step> {
        self.gesture.as_ref().map(|open| &open.step).filter(|step| step.effect != self.effect)
    }

    /// Whether the effect is as it was last saved, by whatever route it got there.
    pub fn is_saved(&self) -> bool {
        self.saved.as_ref() == Some(&self.effect)
    }

    pub fn mark_saved(&mut self) {
        self.saved = Some(self.effect.clone());
    }

    /// For recovered work, or a file that is gone: no state counts as saved.
    pub fn mark_unsaved(&mut self) {
        self.saved = None;
    }

    /// Changes every snapshot alike, with no step of its own. Saving to another folder relinks
    /// paths this way, so that undo does not bring back the old ones.
    pub fn rewrite(&mut self, mut rewrite: impl FnMut(&mut Effect)) {
        let open = self.gesture.iter_mut().map(|open| &mut open.step);
        let steps = self.undo.iter_mut().chain(&mut self.redo).chain(open);
        steps.map(|step| &mut step.effect).chain(&mut self.saved).for_each(&mut rewrite);
        rewrite(&mut self.effect);
    }
}
