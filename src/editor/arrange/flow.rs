//! Puts blocks in columns by their wires, through egui_graph's layered layout.

use egui::emath::{Pos2, Rect, Vec2};
use egui_graph::{LayoutNode, LayoutParams, NodeId};
use rustc_hash::FxHashMap;

use super::untangle::untangle;
use super::{Block, GAP, Member};
use crate::editor::Sheet;

const COLUMN_GAP: f32 = 50.0;
/// The layout keeps a lane in each column that a wire crosses, which for one node read all along
/// a chain is the square of its length. Past this many lanes, long wires are left out.
const MOST_LANES: usize = 5000;
const LONG_WIRE: usize = 4;

/// A wire between two blocks, with the height at which it meets each.
pub(super) struct Edge {
    pub from: (usize, f32),
    pub to: (usize, f32),
}

/// The top-left corner of each block, the least being (0, 0).
pub(super) fn corners(blocks: &[Block], sheet: &Sheet) -> Vec<Vec2> {
    let mut edges = edges(blocks, sheet);
    let depths = depths(blocks.len(), &edges);
    let span = |edge: &Edge| depths[edge.from.0].abs_diff(depths[edge.to.0]);
    if edges.iter().map(span).sum::<usize>() > MOST_LANES {
        edges.retain(|edge| span(edge) <= LONG_WIRE);
    }

    // Laid out backward from the passes, each node lands beside what reads it.
    let id = |block: usize| NodeId::from_u64(block as u64);
    let (mut outputs, mut inputs) = (Sockets::new(blocks.len()), Sockets::new(blocks.len()));
    let backward: Vec<_> = edges
        .iter()
        .map(|edge| {
            ((id(edge.to.0), inputs.index(edge.to)), (id(edge.from.0), outputs.index(edge.from)))
        })
        .collect();
    let sockets = outputs.heights.into_iter().zip(inputs.heights);
    let nodes =
        blocks.iter().zip(sockets).enumerate().map(|(index, (block, (outputs, inputs)))| {
            (id(index), LayoutNode::new(block.size).input_offsets(outputs).output_offsets(inputs))
        });
    let params = LayoutParams::new(egui::Direction::RightToLeft)
        .layer_gap(COLUMN_GAP)
        .node_gap(GAP)
        .straighten_edges(true);
    let placed = egui_graph::layout(nodes, backward, params);

    let corner = |index| placed.get(&id(index)).copied().unwrap_or_default();
    let rects =
        blocks.iter().zip(0..).map(|(block, it)| Rect::from_min_size(corner(it), block.size));
    let mut rects: Vec<Rect> = rects.collect();
    untangle(&mut rects, &edges);
    let least = rects.iter().map(|rect| rect.min).reduce(Pos2::min).unwrap_or_default();
    rects.iter().map(|rect| (rect.min - least).round()).collect()
}

fn edges(blocks: &[Block], sheet: &Sheet) -> Vec<Edge> {
    let mut cards = Vec::new();
    for (index, block) in blocks.iter().enumerate() {
        for (member, rect) in &block.members {
            if let Member::Card(card) = member {
                cards.push((*card, (index, rect.top())));
            }
        }
    }
    let homes: FxHashMap<usize, (usize, f32)> = cards.iter().copied().collect();
    let mut edges = Vec::new();
    for (card, (block, top)) in cards {
        for row in &sheet.cards[card].inputs {
            let Some(wire) = row.wire.map(|wire| sheet.wires[wire]) else { continue };
            let source = homes.get(&wire.from.card).filter(|it| it.0 != block && !wire.hidden);
            edges.extend(source.map(|&(source, source_top)| Edge {
                from: (source, source_top + sheet.output_at(wire.from).1.y),
                to: (block, top + row.rect.center().y),
            }));
        }
    }
    edges
}

/// For each block, the most wires between it and one that nothing reads. Loops are broken anywhere.
fn depths(count: usize, edges: &[Edge]) -> Vec<usize> {
    let mut readers = vec![Vec::new(); count];
    edges.iter().for_each(|edge| readers[edge.from.0].push(edge.to.0));
    let (mut depths, mut seen) = (vec![0; count], vec![false; count]);
    let mut waiting: Vec<(usize, bool)> = (0..count).map(|block| (block, false)).collect();
    while let Some((block, readers_done)) = waiting.pop() {
        if readers_done {
            depths[block] = readers[block].iter().map(|&it| depths[it] + 1).max().unwrap_or(0);
        } else if !std::mem::replace(&mut seen[block], true) {
            waiting.push((block, true));
            waiting.extend(readers[block].iter().map(|&reader| (reader, false)));
        }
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

    fn index(&mut self, (block, height): (usize, f32)) -> usize {
        *self.known.entry((block, height.to_bits())).or_insert_with(|| {
            self.heights[block].push(height);
            self.heights[block].len() - 1
        })
    }
}
