//! Automatic layout: wires flow from left to right, and what lies in a frame stays in it.

mod flow;
mod pack;
mod spread;
mod untangle;

use std::cmp::Reverse;

use egui::emath::{Pos2, Rect, Vec2, pos2, vec2};

pub use spread::spread;

use super::frames::{around, frame_at, note_at};
use super::membership::{Item, Membership};
use super::transaction::stored;
use super::{GraphView, Refusal, Selection, Transaction, frame_rect, note_rect};
use crate::compile::Compiled;
use crate::document::{Effect, Graph, Scope};
use crate::library::Library;

const GAP: f32 = 28.0;
/// Untangling takes most of the time, so more cards than this at once go without.
const MAX_UNTANGLED: usize = 2000;

/// Lays out the effect's graph and all its subgraphs. Each frame is fitted round what belongs to it.
#[cfg(feature = "internals")]
pub fn arrange(effect: &mut Effect, library: &Library) {
    for scope in effect.scopes() {
        let graph_view = GraphView::new(effect, &scope, library, &Compiled::default());
        if let Ok(graph) = effect.scope_mut(&scope) {
            let everything = Selection::everything(&graph_view, graph);
            Block::of(&everything, &graph_view, graph).place(Pos2::ZERO, &graph_view, graph);
        }
    }
}

/// Lays out the nodes that have no position, below the rest.
pub(super) fn place_missing(effect: &mut Effect, library: &Library) {
    for scope in effect.scopes() {
        if is_placed(effect, &scope) {
            continue;
        }
        let graph_view = GraphView::new(effect, &scope, library, &Compiled::default());
        let Ok(graph) = effect.scope_mut(&scope) else { continue };
        let keys = graph_view.cards.iter().map(|card| &card.key);
        let missing = Selection::of_nodes(keys.filter(|key| !graph.layout.contains_key(*key)));
        let rest = Selection::everything(&graph_view, graph).without(&missing);
        let block = Block::of(&missing, &graph_view, graph);
        let corner = rest.bounds(&graph_view, graph).map_or(Pos2::ZERO, |taken| {
            let passes = Selection::of_nodes(rest.nodes.iter().filter(|key| key.starts_with('.')));
            let is_ending = missing.nodes.iter().any(|key| key.starts_with('.'));
            let is_free = |corner: Pos2| {
                let (room, cards) = (Rect::from_min_size(corner, block.size), &graph_view.cards);
                !cards.iter().any(|it| rest.nodes.contains(&it.key) && it.rect.intersects(room))
            };
            match passes.bounds(&graph_view, graph).map(|it| it.left_bottom() + vec2(0.0, GAP)) {
                Some(under) if is_ending && missing.boxes() == 1 && is_free(under) => under,
                None if is_ending && missing.boxes() == 1 => taken.right_top() + vec2(60.0, 0.0),
                _ if is_ending => taken.max + vec2(-block.size.x, 2.0 * GAP),
                _ => taken.left_bottom() + vec2(0.0, 2.0 * GAP),
            }
        });
        block.place(corner, &graph_view, graph);
    }
}

fn is_placed(effect: &Effect, scope: &Scope) -> bool {
    let Some(graph) = effect.scope(scope) else { return true };
    let is_root = *scope == Scope::Root;
    let placed = |key: &str| graph.layout.contains_key(key);
    // Both are sorted.
    let mut keys = graph.layout.keys();
    graph.nodes.keys().all(|id| keys.any(|key| key == id))
        && (!is_root || effect.passes.iter().all(|pass| placed(&pass.layout_key())))
        && ((is_root && graph.outputs.is_empty()) || placed(Graph::OUTPUTS_KEY))
}

impl Transaction<'_> {
    /// Lays out the selection where it lies or, with less than two things selected, everything.
    pub fn arrange(&mut self) -> Result<(), Refusal> {
        let Ok(graph) = self.effect.scope_mut(self.scope) else { return Ok(()) };
        let origin = graph.clone();
        let mut chosen = self.selection.with_contents(self.graph_view, graph);
        if chosen.boxes() < 2 {
            chosen = Selection::everything(self.graph_view, graph);
        }
        if let Some(bounds) = chosen.bounds(self.graph_view, graph) {
            Block::of(&chosen, self.graph_view, graph).place(bounds.min, self.graph_view, graph);
        }
        self.grow_frames(&chosen, &origin)
    }
}

#[derive(Clone, Copy)]
enum Member<'a> {
    Card(usize),
    Frame(&'a str),
    Note(&'a str),
}

/// Things that are laid out among themselves, and move as one from then on.
#[derive(Default)]
struct Block<'a> {
    size: Vec2,
    members: Vec<(Member<'a>, Rect)>,
}

/// What lies directly in one frame, or in none.
#[derive(Default)]
struct Level<'a> {
    wired: Vec<Block<'a>>,
    notes: Vec<Block<'a>>,
    has_frames: bool,
    skips_untangling: bool,
}

impl<'a> Block<'a> {
    fn single(member: Member<'a>, size: Vec2) -> Self {
        Self { size, members: vec![(member, Rect::from_min_size(Pos2::ZERO, size))] }
    }

    fn of(chosen: &'a Selection, graph_view: &GraphView, graph: &Graph) -> Self {
        let rect_of = |id: &'a String| Some((id.as_str(), frame_rect(graph.frames.get(id)?)));
        let mut frames: Vec<(&str, Rect)> = chosen.frames.iter().filter_map(rect_of).collect();
        let membership = Membership::of(graph_view, graph);
        // Inner frames first.
        frames.sort_by_cached_key(|it| Reverse(membership.ancestors(Item::Frame(it.0)).count()));
        let home = |item| {
            let mut outer = membership.ancestors(item);
            outer.find_map(|id| frames.iter().position(|it| it.0 == id)).unwrap_or(frames.len())
        };
        let skips_untangling = chosen.nodes.len() > MAX_UNTANGLED;
        let level = |_| Level { skips_untangling, ..Level::default() };
        let mut levels: Vec<Level> = (0..=frames.len()).map(level).collect();
        for index in chosen.nodes.iter().filter_map(|key| graph_view.index_of(key)) {
            let card = &graph_view.cards[index];
            let level = &mut levels[home(Item::Card(&card.key))];
            level.wired.push(Self::single(Member::Card(index), card.rect.size()));
        }
        for id in &chosen.notes {
            if let Some(rect) = graph.notes.get(id).map(note_rect) {
                levels[home(Item::Note(id))]
                    .notes
                    .push(Self::single(Member::Note(id), rect.size()));
            }
        }
        for (index, &(id, rect)) in frames.iter().enumerate() {
            let framed =
                Self::joined(std::mem::take(&mut levels[index]), graph_view).framed(id, rect);
            let outer = &mut levels[home(Item::Frame(id))];
            outer.wired.push(framed);
            outer.has_frames = true;
        }
        Self::joined(levels.pop().unwrap_or_default(), graph_view)
    }

    /// A few frames are packed with what lies between them. Anything else goes in columns, under
    /// a row of the notes.
    fn joined(mut level: Level<'a>, graph_view: &GraphView) -> Self {
        let mut whole = Self::default();
        if level.has_frames && level.wired.len() + level.notes.len() <= pack::MAX_BLOCKS {
            level.wired.append(&mut level.notes);
            let sizes: Vec<Vec2> = level.wired.iter().map(|block| block.size).collect();
            let is_end = |it: &(Member, Rect)| matches!(it.0, Member::Card(card) if graph_view.cards[card].node.is_none());
            let ends: Vec<bool> =
                level.wired.iter().map(|it| it.members.iter().any(is_end)).collect();
            let rects = pack::pack(&sizes, &ends, &flow::edges(&level.wired, graph_view));
            let corner = rects.iter().fold(Rect::NOTHING, |all, it| all.union(*it)).min;
            for (block, rect) in level.wired.into_iter().zip(rects) {
                whole.take(block, (rect.min - corner).round());
            }
            return whole;
        }
        let corners = flow::corners(&level, graph_view);
        for note in level.notes {
            let left = if whole.members.is_empty() { 0.0 } else { whole.size.x + GAP };
            whole.take(note, vec2(left, 0.0));
        }
        let top = if whole.members.is_empty() { 0.0 } else { whole.size.y + GAP };
        for (block, corner) in level.wired.into_iter().zip(corners) {
            whole.take(block, corner + vec2(0.0, top));
        }
        whole
    }

    fn framed(self, id: &'a str, former: Rect) -> Self {
        if self.members.is_empty() {
            return Self::single(Member::Frame(id), former.size());
        }
        let rect = around(Rect::from_min_size(Pos2::ZERO, self.size));
        let mut frame = Self::single(Member::Frame(id), rect.size());
        frame.take(self, -rect.min.to_vec2());
        frame
    }

    fn take(&mut self, other: Self, at: Vec2) {
        self.size = self.size.max(at + other.size);
        self.members.extend(other.members.into_iter().map(|(it, rect)| (it, rect.translate(at))));
    }

    fn place(self, corner: Pos2, graph_view: &GraphView, graph: &mut Graph) {
        for (member, rect) in self.members {
            let rect = rect.translate(pos2(corner.x.round(), corner.y.round()).to_vec2());
            match member {
                Member::Card(index) => {
                    graph.layout.insert(graph_view.cards[index].key.clone(), stored(rect.min));
                }
                Member::Frame(id) => {
                    graph.frames.get_mut(id).into_iter().for_each(|it| *it = frame_at(it, rect));
                }
                Member::Note(id) => {
                    graph.notes.get_mut(id).into_iter().for_each(|it| *it = note_at(it, rect));
                }
            }
        }
    }
}
