//! Dragging nodes, frames and notes: snapping to others, and dropping a node on a wire.

use egui::{Modifiers, Pos2, Rect, Vec2};
use egui_graph::{Snap, snap_pos};

use super::GESTURE;
use crate::document::{Graph, Port};
use crate::editor::{Card, OpenDocument, Selection};
use crate::ui::canvas::curve::Curves;
use crate::ui::canvas::hit::{self, Target};
use crate::ui::canvas::paint::GRID;
use crate::ui::canvas::view::View;

/// How near, on the screen, an edge must come to another to snap to it.
const SNAP_REACH: f32 = 5.0;

pub struct Moving {
    moved: Selection,
    origin: Graph,
    from: Pos2,
    /// Where the thing that was taken hold of began. It is the one that snaps.
    held: Rect,
    by: Vec2,
    /// It was pulled out of its wires, and should not fall straight back in.
    detached: bool,
    /// Lines along the edges that snapped.
    pub guides: Vec<[Pos2; 2]>,
    /// The wire that the node would be spliced into if it were dropped now.
    pub splice: Option<Port>,
}

impl Moving {
    pub(super) fn begin(
        target: &Target,
        from: Pos2,
        keys: Modifiers,
        document: &mut OpenDocument,
    ) -> Self {
        let held = target.selection(document);
        if !document.selection().includes(&held) {
            let kept = if keys.shift { document.selection().clone() } else { Selection::default() };
            document.select(kept.union(&held));
        }
        if keys.alt {
            document.change_during(GESTURE, "Detach", |transaction| transaction.detach());
        }
        let (graph_view, origin) = (document.graph_view(), document.graph().clone());
        Self {
            moved: document.selection().with_contents(graph_view, &origin),
            held: held.bounds(graph_view, &origin).unwrap_or(Rect::from_pos(from)),
            origin,
            from,
            by: Vec2::ZERO,
            detached: keys.alt,
            guides: Vec::new(),
            splice: None,
        }
    }

    pub(super) fn update(
        &mut self,
        to: Pos2,
        keys: Modifiers,
        view: &View,
        document: &mut OpenDocument,
    ) {
        let free = self.held.translate(to - self.from);
        self.guides.clear();
        let corner = if keys.command {
            snap_pos(Snap::Round, GRID, free.min)
        } else {
            self.snap_to_others(free, view, document)
        };
        let by = (corner - self.held.min).round();
        if std::mem::replace(&mut self.by, by) == by {
            return;
        }
        document.change_during(GESTURE, "Move", |transaction| {
            transaction.shift(&self.moved, &self.origin, by)
        });

        let card = self.only_card(document).filter(|_| !(self.detached && keys.alt)).cloned();
        document.exempt_from_routing(
            card.as_ref().filter(|card| !card.is_wired()).map(|card| card.key.as_str()),
        );
        let splice = card.as_ref().and_then(|card| wire_under(card, to, view, document));
        if splice != self.splice {
            document.end_trial();
            self.splice = card.zip(splice).and_then(|(card, wire)| {
                document
                    .try_out(|transaction| transaction.insert(&card, &wire).map(|()| None))
                    .ok()?;
                Some(wire)
            });
        }
    }

    fn only_card<'a>(&self, document: &'a OpenDocument) -> Option<&'a Card> {
        document.graph_view().card(self.moved.nodes.first().filter(|_| self.moved.boxes() == 1)?)
    }

    /// The corner of `free` once its left and top edges have snapped to those of cards in view.
    fn snap_to_others(&mut self, free: Rect, view: &View, document: &OpenDocument) -> Pos2 {
        let cards =
            hit::stacked(document, view).into_iter().map(|it| &document.graph_view().cards[it]);
        let others = cards.filter(|card| !self.moved.nodes.contains(&card.key));
        let others: Vec<Pos2> = others.map(|card| card.rect.min).collect();
        let mut corner = free.min;
        let matches = [0, 1].map(|axis| {
            let near = others.iter().copied();
            let near =
                near.filter(|it| (it[axis] - free.min[axis]).abs() * view.zoom() < SNAP_REACH);
            let nearest =
                near.min_by(|a, b| a.distance(free.min).total_cmp(&b.distance(free.min)))?;
            corner[axis] = nearest[axis];
            Some(nearest)
        });
        self.guides.extend(matches.into_iter().flatten().map(|other| [other, corner]));
        corner
    }

    pub(super) fn finish(self, document: &mut OpenDocument) {
        let card = self.only_card(document).cloned();
        document.change_during(GESTURE, "Move", |transaction| {
            // A frame grows round what was dropped on its edge.
            if self.moved.frames.is_empty() {
                transaction.grow_frames(&self.moved, &transaction.graph().clone())?;
            }
            card.zip(self.splice).map_or(Ok(()), |(card, wire)| transaction.insert(&card, &wire))
        });
    }
}

/// The wire nearest the pointer among those that run under an unwired card and would take it.
fn wire_under(card: &Card, pointer: Pos2, view: &View, document: &OpenDocument) -> Option<Port> {
    let (graph_view, curves) = (document.graph_view(), Curves::in_view(document, view));
    let reach = card.rect.width().min(card.rect.height()) / 2.0;
    let places = [pointer, card.rect.center()].into_iter();
    let mut near: Vec<_> = places.flat_map(|at| curves.near(at, reach.min(50.0))).collect();
    near.sort_by(|a, b| a.1.total_cmp(&b.1));
    let mut ports = near.into_iter().map(|(wire, _)| graph_view.port(graph_view.wires[wire].to));
    ports.find(|port| graph_view.splice(card, port).is_some())
}
