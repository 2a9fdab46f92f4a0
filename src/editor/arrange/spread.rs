//! Keeps a layout that was made for another tool's smaller nodes, and moves cards apart only as
//! far as they need: to the right of what was on their left, and otherwise down.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use egui::emath::{Pos2, Rect, Vec2, vec2};
use rustc_hash::FxHashSet;

use super::flow::{self, COLUMN_GAP};
use super::{Block, GAP, Level, Member};
use crate::compile::Compiled;
use crate::document::{Effect, Graph};
use crate::editor::membership::{Item, Membership};
use crate::editor::{GraphView, frame_rect, note_rect};
use crate::library::Library;

/// No tool's node is smaller.
const LEAST_NODE: Vec2 = vec2(60.0, 24.0);
/// Moving blocks apart takes the square of their number, so more than this are laid out afresh.
const MAX_BLOCKS: usize = 4000;

/// A block, and the room that its parts took in the source.
type Placed<'a> = (Block<'a>, Rect);

/// Cards at one position are laid out by their wires, and each frame is fitted round its members.
pub fn spread(effect: &mut Effect, library: &Library) {
    super::place_missing(effect, library);
    for scope in effect.scopes() {
        let graph_view = GraphView::new(effect, &scope, library, &Compiled::default());
        let Ok(graph) = effect.scope_mut(&scope) else { continue };
        let source = graph.clone();
        let (block, room) = whole(&source, &graph_view);
        block.place(room.min, &graph_view, graph);
        // Everything now lies in its own frame alone.
        graph.parents.clear();
        for id in source.frames.keys() {
            graph.frames.get_mut(id).into_iter().for_each(|frame| frame.parent = None);
        }
        for id in source.notes.keys() {
            graph.notes.get_mut(id).into_iter().for_each(|note| note.parent = None);
        }
    }
}

fn whole<'a>(graph: &'a Graph, graph_view: &'a GraphView) -> Placed<'a> {
    let membership = Membership::of(graph_view, graph);
    let home = |item| membership.ancestors(item).next().map(str::to_owned);
    let mut stacks = BTreeMap::<_, Level>::new();
    for (index, card) in graph_view.cards.iter().enumerate() {
        let corner = graph.layout.get(card.key.as_str()).copied().unwrap_or_default();
        let stack = stacks.entry((home(Item::Card(&card.key)), corner)).or_default();
        stack.wired.push(Block::single(Member::Card(index), card.rect.size()));
    }
    let mut levels = BTreeMap::<Option<String>, Vec<Placed>>::new();
    for ((frame, [x, y]), mut stack) in stacks {
        let block = match stack.wired.len() {
            1 => stack.wired.remove(0),
            _ => Block::joined(stack, graph_view),
        };
        let room = Rect::from_min_size(Pos2::new(x as f32, y as f32), LEAST_NODE);
        levels.entry(frame).or_default().push((block, room));
    }
    for (id, note) in &graph.notes {
        let rect = note_rect(note);
        let block = Block::single(Member::Note(id), rect.size());
        levels.entry(home(Item::Note(id))).or_default().push((block, rect));
    }
    let mut frames = Vec::from_iter(&graph.frames);
    // Inner frames first.
    frames.sort_by_cached_key(|(id, _)| Reverse(membership.ancestors(Item::Frame(id)).count()));
    for (id, frame) in frames {
        let rect = frame_rect(frame);
        let (block, room) = match levels.remove(&Some(id.clone())) {
            Some(members) => apart(members, graph_view),
            None => (Block::default(), rect),
        };
        levels.entry(home(Item::Frame(id))).or_default().push((block.framed(id, rect), room));
    }
    apart(levels.remove(&None).unwrap_or_default(), graph_view)
}

fn apart<'a>(mut placed: Vec<Placed<'a>>, graph_view: &GraphView) -> Placed<'a> {
    placed.sort_by(|a, b| a.1.left().total_cmp(&b.1.left()));
    let (blocks, rooms): (Vec<Block>, Vec<Rect>) = placed.into_iter().unzip();
    let room = rooms.iter().copied().reduce(Rect::union).unwrap_or(Rect::ZERO);
    if blocks.len() > MAX_BLOCKS {
        return (Block::joined(Level { wired: blocks, ..Level::default() }, graph_view), room);
    }
    let edges = flow::edges(&blocks, graph_view);
    let wires: FxHashSet<_> = edges.iter().map(|edge| (edge.from.0, edge.to.0)).collect();
    let sized = |(block, room): (&Block, &Rect)| Rect::from_min_size(room.min, block.size);
    let mut rects: Vec<Rect> = blocks.iter().zip(&rooms).map(sized).collect();

    // What lay further right never moves less, so columns stay columns.
    let mut shift: f32 = 0.0;
    for this in 0..rects.len() {
        let is_before = |&other: &usize| {
            rooms[other].right() <= rooms[this].left()
                && (wires.contains(&(other, this))
                    || rooms[other].y_range().intersects(rooms[this].y_range()))
        };
        let least = (0..this).filter(is_before).map(|other| rects[other].right() + COLUMN_GAP);
        shift = least.map(|left| left - rooms[this].left()).fold(shift, f32::max);
        rects[this] = rects[this].translate(vec2(shift, 0.0));
    }
    let mut downward = Vec::from_iter(0..rects.len());
    downward.sort_by(|&a, &b| rooms[a].top().total_cmp(&rooms[b].top()));
    for (done, &this) in downward.iter().enumerate() {
        let span = rects[this].expand(GAP / 2.0).x_range();
        let above =
            downward[..done].iter().filter(|&&other| rects[other].x_range().intersects(span));
        let top = above.map(|&other| rects[other].bottom() + GAP).fold(rects[this].top(), f32::max);
        rects[this] = rects[this].translate(vec2(0.0, top - rects[this].top()));
    }

    let mut whole = Block::default();
    for (block, rect) in blocks.into_iter().zip(rects) {
        whole.take(block, (rect.min - room.min).round());
    }
    (whole, room)
}
