//! Puts blocks in columns by their wires, through egui_graph's layered layout.

use egui::emath::{Rect, Vec2, vec2};
use egui_graph::{LayoutNode, LayoutParams, NodeId};
use rustc_hash::FxHashMap;

use super::untangle::untangle;
use super::{Block, GAP, Level, Member};
use crate::editor::GraphView;

pub(super) const COLUMN_GAP: f32 = 44.0;
/// The layout keeps a lane in each column that a wire crosses, which for one node read all along
/// a chain is the square of its length. Past this many lanes, long wires are left out.
const MAX_LANES: usize = 5000;
const LONG_WIRE: usize = 4;
/// The layout also takes the square of its number of blocks, so more than this many are laid out
/// in sections, side by side.
const SECTION: usize = 500;

/// A wire between two blocks, with the place of its pin in each.
pub(super) struct Edge {
    pub from: (usize, Vec2),
    pub to: (usize, Vec2),
}

/// The top-left corner of each wired block, the least being (0, 0).
pub(super) fn corners(level: &Level, graph_view: &GraphView) -> Vec<Vec2> {
    let blocks = &level.wired;
    let edges = edges(blocks, graph_view);
    let mut order = sources_first(blocks.len(), &edges);
    // For each block, its section and its number there.
    let mut homes = vec![(0, 0); blocks.len()];
    for (section, members) in order.chunks_mut(SECTION).enumerate() {
        members.sort_unstable();
        members.iter().enumerate().for_each(|(number, &block)| homes[block] = (section, number));
    }
    let mut inner_edges: Vec<Vec<Edge>> = order.chunks(SECTION).map(|_| Vec::new()).collect();
    for Edge { from, to } in edges {
        let ((section, source), (readers_section, reader)) = (homes[from.0], homes[to.0]);
        if section == readers_section {
            inner_edges[section].push(Edge { from: (source, from.1), to: (reader, to.1) });
        }
    }

    let (mut corners, mut left) = (vec![Vec2::ZERO; blocks.len()], 0.0);
    for (members, mut edges) in order.chunks(SECTION).zip(inner_edges) {
        let sizes: Vec<Vec2> = members.iter().map(|&block| blocks[block].size).collect();
        let mut rects = layered(&sizes, &mut edges);
        if !level.skips_untangling {
            untangle(&mut rects, &edges);
        }
        let bounds = rects.iter().copied().fold(Rect::NOTHING, Rect::union);
        for (&block, rect) in members.iter().zip(rects) {
            corners[block] = (rect.min - bounds.min + vec2(left, 0.0)).round();
        }
        left += bounds.width() + COLUMN_GAP;
    }
    corners
}

/// It drops the `edges` that it leaves out.
fn layered(sizes: &[Vec2], edges: &mut Vec<Edge>) -> Vec<Rect> {
    let depths = depths(sizes.len(), edges);
    let span = |edge: &Edge| depths[edge.from.0].abs_diff(depths[edge.to.0]);
    if edges.iter().map(span).sum::<usize>() > MAX_LANES {
        edges.retain(|edge| span(edge) <= LONG_WIRE);
    }

    // Laid out backward from the passes, each node lands beside what reads it.
    let id = |block: usize| NodeId::from_u64(block as u64);
    let (mut outputs, mut inputs) = (Sockets::new(sizes.len()), Sockets::new(sizes.len()));
    let backward: Vec<_> = edges
        .iter()
        .map(|edge| {
            ((id(edge.to.0), inputs.index(edge.to)), (id(edge.from.0), outputs.index(edge.from)))
        })
        .collect();
    let sockets = outputs.heights.into_iter().zip(inputs.heights);
    let nodes = sizes.iter().zip(sockets).enumerate().map(|(index, (&size, (outputs, inputs)))| {
        (id(index), LayoutNode::new(size).input_offsets(outputs).output_offsets(inputs))
    });
    let params = LayoutParams::new(egui::Direction::RightToLeft)
        .layer_gap(COLUMN_GAP)
        .node_gap(GAP)
        .straighten_edges(true);
    let placed = egui_graph::layout(nodes, backward, params);

    let corner = |index| placed.get(&id(index)).copied().unwrap_or_default();
    let rects = sizes.iter().zip(0..).map(|(&size, it)| Rect::from_min_size(corner(it), size));
    rects.collect()
}

pub(super) fn edges(blocks: &[Block], graph_view: &GraphView) -> Vec<Edge> {
    let mut cards = Vec::new();
    for (index, block) in blocks.iter().enumerate() {
        for (member, rect) in &block.members {
            if let Member::Card(card) = member {
                cards.push((*card, (index, rect.min.to_vec2())));
            }
        }
    }
    let homes: FxHashMap<usize, (usize, Vec2)> = cards.iter().copied().collect();
    let mut edges = Vec::new();
    for (card, (block, corner)) in cards {
        for row in &graph_view.cards[card].inputs {
            let Some(wire) = row.wire.map(|wire| graph_view.wires[wire]) else { continue };
            let source = homes.get(&wire.from.card).filter(|it| it.0 != block && !wire.hidden);
            let (card, output) = graph_view.output_at(wire.from);
            edges.extend(source.map(|&(source, source_corner)| Edge {
                from: (source, source_corner + vec2(card.rect.width(), output.y)),
                to: (block, corner + vec2(0.0, row.rect.center().y)),
            }));
        }
    }
    edges
}

/// Each block soon after those that it reads. Loops are broken anywhere.
pub(super) fn sources_first(count: usize, edges: &[Edge]) -> Vec<usize> {
    let (mut sources, mut is_read) = (vec![Vec::new(); count], vec![false; count]);
    for edge in edges {
        sources[edge.to.0].push(edge.from.0);
        is_read[edge.from.0] = true;
    }
    let ends = (0..count).filter(|&block| !is_read[block]);
    let mut waiting: Vec<_> = ends.chain(0..count).rev().map(|block| (block, false)).collect();
    let (mut order, mut seen) = (Vec::new(), vec![false; count]);
    while let Some((block, sources_done)) = waiting.pop() {
        if sources_done {
            order.push(block);
        } else if !std::mem::replace(&mut seen[block], true) {
            waiting.push((block, true));
            waiting.extend(sources[block].iter().rev().map(|&source| (source, false)));
        }
    }
    order
}

/// For each block, the most wires between it and one that nothing reads.
fn depths(count: usize, edges: &[Edge]) -> Vec<usize> {
    let mut readers = vec![Vec::new(); count];
    edges.iter().for_each(|edge| readers[edge.from.0].push(edge.to.0));
    let mut depths = vec![0; count];
    for block in sources_first(count, edges).into_iter().rev() {
        depths[block] = readers[block].iter().map(|&it| depths[it] + 1).max().unwrap_or(0);
    }
    depths
}

/// The heights at which wires meet one side of each block.
struct Sockets {
    heights: Vec<Vec<f32>>,
    known: FxHashMap<(usize, u32), usize>,
}

impl Sockets {
    fn new(blocks: usize) -> Self {
        Self { heights: vec![Vec::new(); blocks], known: FxHashMap::default() }
    }

    fn index(&mut self, (block, pin): (usize, Vec2)) -> usize {
        let height = pin.y;
        *self.known.entry((block, height.to_bits())).or_insert_with(|| {
            self.heights[block].push(height);
            self.heights[block].len() - 1
        })
    }
}
