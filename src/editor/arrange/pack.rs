//! Packs frames, and the nodes and notes between them, into a box of about a screen's shape.
//!
//! In columns, a frame would have to wait for the whole width of any frame that it reads. Here only
//! each wire must go forward, so frames may lie above one another and overlap in width.

use egui::emath::{Pos2, Rect, Vec2, pos2, vec2};

use super::GAP;
use super::flow::{COLUMN_GAP, Edge, sources_first};

/// More blocks than this are put in columns, as the search takes their fourth power.
pub(super) const MAX_BLOCKS: usize = 24;
/// The width of the canvas over its height.
const ASPECT: f32 = 1.5;
/// What a unit of the wires' mean length costs, against one of the whole's side.
const WIRE_WEIGHT: f32 = 1.7;
/// Wires between frames often rise far, which takes more width than within one.
const WIRE_GAP: f32 = COLUMN_GAP + 24.0;
const BACKWARD_WIRE: f32 = 4000.0;

/// Some of the blocks, placed.
struct Packing {
    rects: Vec<Option<Rect>>,
    score: Score,
}

#[derive(Clone, Copy)]
struct Score {
    bounds: Rect,
    /// The least right edge of a block that ends the flow.
    first_end: f32,
    penalty: f32,
}

impl Score {
    fn cost(&self) -> f32 {
        let (width, height) = (self.bounds.width(), self.bounds.height() * ASPECT);
        let beyond_end = (self.bounds.right() - self.first_end).max(0.0);
        (width * height).sqrt() + 0.7 * width.max(height) + 0.6 * beyond_end + self.penalty
    }
}

/// A beam search that places each block after those that read it. `ends` says which hold a pass or
/// the outputs, and so belong on the right.
pub(super) fn pack(sizes: &[Vec2], ends: &[bool], edges: &[Edge]) -> Vec<Rect> {
    let mut order = sources_first(sizes.len(), edges);
    order.reverse();
    // What has no wires goes last, to fill the gaps.
    let is_wired = |block: usize| edges.iter().any(|it| it.from.0 == block || it.to.0 == block);
    let is_read = |block: usize| edges.iter().any(|it| it.from.0 == block);
    order.sort_by_key(|&block| (!ends[block] || is_read(block), !is_wired(block)));
    let width = (8000 / sizes.len().max(1).pow(2)).clamp(4, 200);
    let score = Score { bounds: Rect::NOTHING, first_end: f32::INFINITY, penalty: 0.0 };
    let mut beam = vec![Packing { rects: vec![None; sizes.len()], score }];
    for block in order {
        let mut options = Vec::new();
        for packing in &beam {
            let connections = connections(packing, block, edges);
            for rect in places(packing, sizes[block], &connections) {
                let mut score = packing.score;
                score.bounds = score.bounds.union(rect);
                if ends[block] {
                    score.first_end = score.first_end.min(rect.right());
                }
                let wires: f32 =
                    connections.iter().map(|connection| connection.cost(rect.min)).sum();
                score.penalty += WIRE_WEIGHT * wires / edges.len().max(1) as f32;
                if !is_wired(block) {
                    // Of equal places, the top-left one: a note is read first.
                    score.penalty += 0.05 * rect.min.distance(score.bounds.min);
                }
                options.push((score.cost(), score, packing, rect));
            }
        }
        options.sort_by(|a, b| a.0.total_cmp(&b.0));
        let best = options.into_iter().take(width).map(|(_, score, packing, rect)| {
            let mut rects = packing.rects.clone();
            rects[block] = Some(rect);
            Packing { rects, score }
        });
        beam = best.collect();
    }
    beam.into_iter().take(1).flat_map(|best| best.rects).flatten().collect()
}

/// A wire between the block being placed and one that has its place.
struct Connection {
    /// The corner at which the wire would be level and as short as it may be.
    ideal: Pos2,
    /// Whether the block being placed is the one that is read.
    is_source: bool,
}

impl Connection {
    fn cost(&self, corner: Pos2) -> f32 {
        let off = corner - self.ideal;
        let slack = if self.is_source { -off.x } else { off.x };
        off.y.abs() + 0.5 * slack.abs() + if slack < 0.0 { BACKWARD_WIRE } else { 0.0 }
    }
}

fn connections(packing: &Packing, block: usize, edges: &[Edge]) -> Vec<Connection> {
    let connection = |own: (usize, Vec2), other: (usize, Vec2), is_source: bool| {
        let pin = packing.rects[other.0].filter(|_| own.0 == block)?.min + other.1;
        let gap = vec2(if is_source { -WIRE_GAP } else { WIRE_GAP }, 0.0);
        Some(Connection { ideal: pin + gap - own.1, is_source })
    };
    edges
        .iter()
        .filter_map(|it| connection(it.from, it.to, true).or(connection(it.to, it.from, false)))
        .collect()
}

/// Free places that level a wire, or lie beside or in line with a block that has its place.
fn places(packing: &Packing, size: Vec2, connections: &[Connection]) -> Vec<Rect> {
    let placed: Vec<Rect> = packing.rects.iter().flatten().copied().collect();
    if placed.is_empty() {
        return vec![Rect::from_min_size(Pos2::ZERO, size)];
    }
    let latest = connections.iter().filter(|it| it.is_source).map(|it| it.ideal.x).reduce(f32::min);
    let beside = |it: &Rect| {
        [it.left() - COLUMN_GAP - size.x, it.left(), it.right() - size.x, it.right() + COLUMN_GAP]
    };
    let mut xs: Vec<f32> = placed.iter().flat_map(beside).chain(latest).collect();
    xs.retain(|&x| latest.is_none_or(|latest| x <= latest));
    xs.sort_by(|a, b| b.total_cmp(a));
    xs.dedup();
    xs.truncate(if latest.is_some() { 8 } else { usize::MAX });

    let mut rects = Vec::new();
    for x in xs {
        let column = Rect::from_min_size(pos2(x, 0.0), size).x_range().expand(COLUMN_GAP - 1.0);
        let others: Vec<_> = placed.iter().filter(|it| it.x_range().intersects(column)).collect();
        let stacked = others.iter().flat_map(|it| [it.top() - GAP - size.y, it.bottom() + GAP]);
        let flush = [packing.score.bounds.top(), packing.score.bounds.bottom() - size.y];
        let mut ys: Vec<f32> =
            stacked.chain(flush).chain(connections.iter().map(|it| it.ideal.y)).collect();
        ys.sort_by(f32::total_cmp);
        ys.dedup();
        let is_free = |rect: &Rect| {
            !others.iter().any(|it| it.y_range().intersects(rect.y_range().expand(GAP - 1.0)))
        };
        rects.extend(ys.into_iter().map(|y| Rect::from_min_size(pos2(x, y), size)).filter(is_free));
    }
    rects
}
