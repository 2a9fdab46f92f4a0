//! Copying, pasting and duplicating.

use egui::emath::{Pos2, Vec2};

use super::draft::{point, stored};
use super::{Draft, OpenDocument, Refusal, Selection};
use crate::document::{Fragment, Picked};

const DUPLICATE_OFFSET: Vec2 = Vec2::splat(40.0);

impl OpenDocument {
    /// The selection, with what its frames hold, as text for the clipboard.
    pub fn copied(&self) -> String {
        let picked = picked(&self.selection.with_contents(self.sheet(), self.graph()));
        Fragment::copy(self.effect(), self.scope(), &picked, self.folder()).to_text()
    }
}

impl Draft<'_> {
    /// Removes all that [`OpenDocument::copied`] holds.
    pub fn cut(&mut self) -> Result<(), Refusal> {
        self.selection = self.selection.with_contents(self.sheet, self.graph());
        self.delete()
    }

    /// Pastes copied text with its top-left corner at `at`, and selects it.
    pub fn paste(&mut self, text: &str, at: Pos2) -> Result<(), Refusal> {
        let fragment = Fragment::read(text)
            .map_err(|error| Refusal::new(format!("the clipboard holds no nodes: {error}")))?;
        if fragment.is_empty() {
            return Err(Refusal::new("the clipboard holds no nodes"));
        }
        let corner = point(fragment.top_left());
        self.paste_fragment(&fragment, at - corner)
    }

    /// The copies read the same nodes outside the selection as their originals do.
    pub(super) fn duplicate(&mut self) -> Result<(), Refusal> {
        let picked = picked(&self.selection.with_contents(self.sheet, self.graph()));
        let fragment = Fragment::copy(self.effect, self.scope, &picked, self.folder);
        let frames = Selection { frames: self.selection.frames.clone(), ..Selection::default() };
        // A frame that overlapped its original would own the nodes of both.
        let offset = match frames.bounds(self.sheet, self.graph()) {
            Some(bounds) => Vec2::new(0.0, bounds.height() + DUPLICATE_OFFSET.y),
            None => DUPLICATE_OFFSET,
        };
        self.paste_fragment(&fragment, offset)
    }

    fn paste_fragment(&mut self, fragment: &Fragment, offset: Vec2) -> Result<(), Refusal> {
        let pasted =
            fragment.paste(self.effect, self.scope, self.folder, stored(offset.to_pos2()))?;
        let Picked { nodes, frames, notes } = pasted;
        self.selection = Selection { nodes, frames, notes, ..Selection::default() };
        Ok(())
    }
}

fn picked(selection: &Selection) -> Picked {
    Picked {
        nodes: selection.node_ids().cloned().collect(),
        frames: selection.frames.clone(),
        notes: selection.notes.clone(),
    }
}
