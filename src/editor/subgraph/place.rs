//! Places the cards that making or expanding a subgraph adds.

use egui::emath::{Pos2, Rect, Vec2, pos2, vec2};
use rustc_hash::FxHashSet;

use crate::compile::Compiled;
use crate::document::{Edit, Graph, Scope, SelectedIds};
use crate::editor::transaction::stored;
use crate::editor::{Card, GraphView, Refusal, Selection, Transaction, frame_rect, note_rect};

const COLUMN_GAP: f32 = 60.0;
const GAP: f32 = 20.0;

impl Transaction<'_> {
    /// Inside, each input lies left of `bounds` and level with a pin that reads it, and the outputs
    /// lie to the right.
    pub(super) fn place_ports(&mut self, name: &str, bounds: Rect) -> Result<(), Refusal> {
        let scope = Scope::Subgraph(name.to_owned());
        let Some(inner) = self.effect.scope(&scope) else { return Ok(()) };
        let layout = inner.layout.clone();
        let ends = self.effect.clone().with_subgraph(name, ports_and_neighbours(inner));
        let graph_view = GraphView::new(&ends, &scope, self.library, &Compiled::default());
        let is_new = |card: usize| !layout.contains_key(&graph_view.cards[card].key);
        let mut entering: Vec<_> =
            graph_view.wires.iter().filter(|it| is_new(it.from.card)).collect();
        entering
            .sort_by(|a, b| graph_view.input_pos(a.to).x.total_cmp(&graph_view.input_pos(b.to).x));
        entering.sort_by_key(|wire| wire.from.card);
        entering.dedup_by_key(|wire| wire.from.card);
        entering
            .sort_by(|a, b| graph_view.input_pos(a.to).y.total_cmp(&graph_view.input_pos(b.to).y));

        let (mut moves, mut free) = (Vec::new(), f32::NEG_INFINITY);
        for wire in entering {
            let (pill, row) = graph_view.output_at(wire.from);
            let top = (graph_view.input_pos(wire.to).y - row.y).max(free);
            free = top + pill.rect.height() + GAP;
            moves.push((
                pill.key.as_str(),
                pos2(bounds.left() - COLUMN_GAP - pill.rect.width(), top),
            ));
        }
        let leaving = graph_view.wires.iter().find(|wire| is_new(wire.to.card));
        let top = leaving.map_or(bounds.top(), |wire| {
            graph_view.output_pos(wire.from).y - graph_view.input_at(wire.to).1.rect.center().y
        });
        moves.push((Graph::OUTPUTS_KEY, pos2(bounds.right() + COLUMN_GAP, top)));
        for (key, to) in moves {
            self.effect.apply(&scope, Edit::Move { key: key.to_owned(), to: stored(to) })?;
        }
        Ok(())
    }

    /// Puts a node as near `center` as it can be without lying on another.
    pub(super) fn place_clear(&mut self, id: &str, center: Pos2) -> Result<(), Refusal> {
        let Some(card) = self.graph().nodes.get(id).map(|node| self.card_for(node)) else {
            return Ok(());
        };
        let stays = |other: &&Card| self.graph().layout.contains_key(&other.key);
        let others = self.graph_view.cards.iter().filter(stays).filter(|other| other.key != id);
        // Where its centre cannot be.
        let reach = card.rect.size() / 2.0 + vec2(COLUMN_GAP / 2.0, GAP);
        let taken: Vec<Rect> = others.map(|other| other.rect.expand2(reach)).collect();
        let beside = taken.iter().flat_map(|it| {
            let sides = [it.left(), it.right()].map(|x| pos2(x, center.y));
            sides.into_iter().chain([it.top(), it.bottom()].map(|y| pos2(center.x, y)))
        });
        let mut places: Vec<Pos2> = beside.chain([center]).collect();
        places.sort_by(|a, b| a.distance_sq(center).total_cmp(&b.distance_sq(center)));
        let is_free = |at: &Pos2| !taken.iter().any(|it| it.shrink(0.5).contains(*at));
        let at = places.into_iter().find(is_free).unwrap_or(center);
        self.move_card(id, at - card.rect.size() / 2.0)
    }

    /// Centres what the graph has gained since `earlier` on `hole`. If it does not fit there, all
    /// that lies right of the hole or below it moves aside, and the frames round it grow.
    pub(super) fn fit_expanded(&mut self, earlier: &Graph, hole: Rect) -> Result<(), Refusal> {
        let graph = self.graph().clone();
        let view = GraphView::new(self.effect, self.scope, self.library, &Compiled::default());
        let mut added = Selection::everything(&view, &graph);
        added.nodes.retain(|id| graph.nodes.contains_key(id) && !earlier.nodes.contains_key(id));
        added.frames.retain(|id| !earlier.frames.contains_key(id));
        added.notes.retain(|id| !earlier.notes.contains_key(id));
        let Some(block) = added.bounds(&view, &graph) else { return Ok(()) };

        let centered = Rect::from_center_size(hole.center(), block.size());
        let cards = view.cards.iter().filter(|card| !added.nodes.contains(&card.key));
        let mut others = cards.map(|card| card.rect).chain(earlier.notes.values().map(note_rect));
        let mut frames = earlier.frames.values().map(frame_rect);
        let fits = others.all(|other| !other.intersects(centered))
            && frames.all(|frame| frame.contains_rect(centered) || !frame.intersects(centered));
        let (corner, growth) = match fits {
            true => (centered.min, Vec2::ZERO),
            false => (hole.min, (block.size() - hole.size()).max(Vec2::ZERO).ceil()),
        };
        let aside = |at: Pos2| {
            let is_beyond = vec2(f32::from(at.x >= hole.right()), f32::from(at.y >= hole.bottom()));
            at + is_beyond * growth
        };
        let moved = |is_added: bool, rect: Rect| match is_added {
            true => rect.translate(corner - block.min),
            false => rect.translate(aside(rect.min) - rect.min),
        };
        for card in view.cards.iter().filter(|card| graph.layout.contains_key(&card.key)) {
            let to = moved(added.nodes.contains(&card.key), card.rect).min;
            if to != card.rect.min {
                self.move_card(&card.key, to)?;
            }
        }
        for (id, note) in &graph.notes {
            self.place_note(id, moved(added.notes.contains(id), note_rect(note)))?;
        }
        for (id, rect) in graph.frames.iter().map(|(id, frame)| (id, frame_rect(frame))) {
            let stretched = Rect::from_min_max(aside(rect.min), aside(rect.max));
            let is_added = added.frames.contains(id);
            self.place_frame(id, if is_added { moved(true, rect) } else { stretched })?;
        }
        Ok(())
    }
}

/// A new subgraph with only its unplaced parameter nodes, their readers, and what its outputs read.
fn ports_and_neighbours(inner: &Graph) -> Graph {
    let unplaced: FxHashSet<&String> =
        inner.nodes.keys().filter(|id| !inner.layout.contains_key(*id)).collect();
    let readers = inner.nodes.iter();
    let readers = readers.filter(|(_, node)| node.links().any(|it| unplaced.contains(&it.node)));
    let read = inner.outputs.iter().filter_map(|it| Some(&it.input.as_ref()?.as_link()?.node));
    let nodes = readers.map(|(id, _)| id).chain(read).chain(unplaced.iter().copied());
    let picked = SelectedIds { nodes: nodes.cloned().collect(), ..SelectedIds::default() };
    Graph { nodes: inner.part(&picked).nodes, ..inner.clone() }
}
