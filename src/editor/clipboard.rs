//! Copying, pasting and duplicating.

use egui::emath::{Pos2, Rect, Vec2};

use super::transaction::{point, stored};
use super::{OpenDocument, Refusal, Selection, Transaction, frame_rect, note_rect};
use crate::document::{Fragment, Node, SelectedIds};
use crate::shader_text::{Pasted, pasted};
use crate::types::text::unify_line_ends;

const DUPLICATE_OFFSET: Vec2 = Vec2::splat(40.0);

/// What text on the clipboard is, if it is shader code. Copied nodes may hold code too.
pub fn pasted_code(text: &str) -> Option<Pasted> {
    // Reading copied nodes as code would take longer than pasting them.
    if text.starts_with("Effect(") {
        return None;
    }
    pasted(&unify_line_ends(text)).filter(|_| Fragment::read(text).is_err())
}

impl OpenDocument {
    /// The selection, with what its frames hold, as text for the clipboard.
    pub fn copied(&self) -> String {
        let picked = self.selection().with_contents(self.graph_view(), self.graph()).picked();
        let mut effect = self.effect().clone();
        self.library().leaving().apply(&mut effect);
        Fragment::copy(&effect, self.scope(), &picked, self.folder()).to_text()
    }
}

impl Transaction<'_> {
    /// Removes all that [`OpenDocument::copied`] holds.
    pub fn cut(&mut self) -> Result<(), Refusal> {
        self.selection = self.selection.with_contents(self.graph_view, self.graph());
        self.delete()
    }

    /// Pastes copied nodes, or functions as a Code node, with the top-left corner at `at`, and
    /// selects them.
    pub fn paste(&mut self, text: &str, at: Pos2) -> Result<(), Refusal> {
        let mut fragment = match Fragment::read(text) {
            Ok(fragment) => fragment,
            Err(_) if pasted(&unify_line_ends(text)).is_some() => {
                let node = Node::new("code").with_setting("code", unify_line_ends(text));
                self.selection = Selection::of_nodes([&self.add_node(node, at)?]);
                return Ok(());
            }
            Err(error) => {
                return Err(Refusal::new(format!("the clipboard holds no nodes: {error}")));
            }
        };
        if fragment.is_empty() {
            return Err(Refusal::new("the clipboard holds no nodes"));
        }
        self.library.arriving(None).apply(fragment.effect_mut());
        let corner = point(fragment.top_left());
        self.paste_fragment(&fragment, at - corner)
    }

    /// The copies read the same nodes outside the selection as their originals do.
    pub(super) fn duplicate(&mut self) -> Result<(), Refusal> {
        let picked = self.selection.with_contents(self.graph_view, self.graph()).picked();
        let fragment = Fragment::copy(self.effect, self.scope, &picked, self.folder);
        // Several nodes would tangle with their originals, and a frame own whatever it landed on.
        let is_group = self.selection.boxes() > 1 || !self.selection.frames.is_empty();
        let group = self.selection.bounds(self.graph_view, self.graph()).filter(|_| is_group);
        self.paste_fragment(&fragment, group.map_or(DUPLICATE_OFFSET, |it| self.free_below(it)))
    }

    /// How far down a box must go to touch nothing.
    fn free_below(&self, rect: Rect) -> Vec2 {
        let (cards, graph) = (self.graph_view.cards.iter().map(|card| card.rect), self.graph());
        let boxes =
            graph.frames.values().map(frame_rect).chain(graph.notes.values().map(note_rect));
        let mut taken: Vec<Rect> = cards.chain(boxes).collect();
        taken.sort_by(|a, b| a.top().total_cmp(&b.top()));
        taken.into_iter().fold(Vec2::ZERO, |by, other| match rect.translate(by).intersects(other) {
            true => Vec2::new(0.0, other.bottom() + DUPLICATE_OFFSET.y - rect.top()),
            false => by,
        })
    }

    fn paste_fragment(&mut self, fragment: &Fragment, offset: Vec2) -> Result<(), Refusal> {
        let pasted =
            fragment.paste(self.effect, self.scope, self.folder, stored(offset.to_pos2()))?;
        let SelectedIds { nodes, frames, notes } = pasted;
        self.selection = Selection { nodes, frames, notes, ..Selection::default() };
        Ok(())
    }
}

impl Selection {
    pub(super) fn picked(&self) -> SelectedIds {
        SelectedIds {
            nodes: self.node_ids().cloned().collect(),
            frames: self.frames.clone(),
            notes: self.notes.clone(),
        }
    }
}
