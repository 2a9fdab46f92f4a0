//! A* over the corners of cards. A card's corners join the search once a curve has run into it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use egui::emath::{Pos2, Rangef, Rect, pos2, vec2};
use egui_graph::bezier::Cubic;
use rustc_hash::FxHashSet;

use super::obstacles::{CLEARANCE, Obstacle, Polyline};
use super::{MAX_WORK, curve_bounds, direct_curve};
use crate::editor::{GraphView, Pin, Wire};

/// An attempt gives up after trying this many curves.
const MAX_CURVES: usize = 3000;
/// The box tests that take as long as weighing one curve between two waypoints.
const WORK_OF_OFFER: usize = 8;
/// How much length it is worth to save a bend, and to save a turn back.
const BEND: f32 = 12.0;
const TURN: f32 = 60.0;
/// Weighted A*: overestimating the heuristic skips most of the search.
const GREED: f32 = 1.15;
/// How far a turn back may swing out.
const MAX_TURN_REACH: f32 = 36.0;
/// From a card to the nearest wire that passes it, and from each wire to the next if there is room.
const FIRST_LANE: f32 = 8.0;
const LANE: f32 = 6.0;
const MAX_LANES: u8 = 24;

/// Where wires run level, by height, so that two never share a line unless they share an output.
#[derive(Debug, Default)]
pub(super) struct Lanes(BTreeMap<i32, Vec<(Rangef, Pin)>>);

impl Lanes {
    pub fn take(&mut self, source: Pin, curves: &[Cubic]) {
        for curve in curves {
            let across = curve_bounds(curve).x_range();
            // A curve stays near the height of each end for longer the flatter it is.
            let level = across.span() * (LANE / (curve.to.y - curve.from.y).abs()).sqrt().min(1.0);
            for end in [curve.from, curve.to] {
                let range = Rangef::point(end.x).expand(level).intersection(across);
                self.0.entry(end.y.round() as i32).or_default().push((range, source));
            }
        }
    }

    fn is_free(&self, y: f32, across: Rangef, source: Pin, spacing: f32) -> bool {
        let (y, reach) = (y.round() as i32, spacing as i32 - 1);
        let near = self.0.range(y.saturating_sub(reach)..=y.saturating_add(reach));
        near.flat_map(|it| it.1).all(|(range, by)| *by == source || !range.intersects(across))
    }

    /// The ends of the nearest free lanes above and below a card.
    fn corners(&self, card: Rect, source: Pin, spacing: f32) -> impl Iterator<Item = Pos2> {
        let across = card.x_range().expand(CLEARANCE.x + 1.0);
        let heights = [(card.top(), -1.0), (card.bottom(), 1.0)].map(|(edge, outward)| {
            let height = |lane: u8| edge + outward * (FIRST_LANE + spacing * f32::from(lane));
            (0..MAX_LANES).map(height).find(|&y| self.is_free(y, across, source, spacing))
        });
        heights.into_iter().flatten().flat_map(move |y| [pos2(across.min, y), pos2(across.max, y)])
    }
}

/// A point that a wire passes level.
#[derive(Clone, Copy)]
struct Waypoint {
    at: Pos2,
    is_rightward: bool,
    /// Once it is reached: from which waypoint, and at what cost.
    reached: Option<(usize, f32)>,
}

const START: usize = 0;
const GOAL: usize = 1;

struct Search {
    points: Vec<Waypoint>,
    /// Curves to try, by their estimated total: from one waypoint to another.
    queue: BinaryHeap<Reverse<(u32, usize, usize)>>,
}

/// The shortest way that meets none of `obstacles`, if one is found. It adds to `work`, and gives up
/// once that passes [`MAX_WORK`].
pub(super) fn detour(
    graph_view: &GraphView,
    wire: &Wire,
    obstacles: &[Obstacle],
    lanes: &Lanes,
    work: &mut usize,
) -> Option<Vec<Cubic>> {
    let direct = graph_view.direct_curve(wire);
    if Polyline::of(&direct).first_hit(obstacles, work).is_none() {
        return Some(vec![direct]);
    }
    let area = graph_view.route_bounds(wire).shrink(MAX_TURN_REACH);
    // A wire that goes forward seldom needs to turn back, and the search is far smaller without.
    let is_forward = direct.to.x - direct.from.x > 2.0 * CLEARANCE.x;
    let (ahead, any) = (&[true][..], &[true, false][..]);
    let attempts = [(ahead, LANE), (ahead, LANE / 2.0), (any, LANE), (any, LANE / 2.0)];
    attempts[if is_forward { 0..3 } else { 2..4 }].iter().find_map(|&(headings, spacing)| {
        let (mut search, mut met) = (Search::new(direct.from, direct.to), FxHashSet::default());
        // The cards whose corners are to join. A turn back needs those of the wire's own.
        let mut waiting =
            if headings == any { vec![wire.from.card, wire.to.card] } else { Vec::new() };
        for _ in 0..MAX_CURVES {
            while let Some(card) = waiting.pop() {
                if *work > MAX_WORK {
                    return None;
                } else if !met.insert(card) {
                    continue;
                }
                let corners = lanes.corners(graph_view.cards[card].rect, wire.from, spacing);
                for at in corners.filter(|at| area.contains(*at)) {
                    *work += obstacles.len() + WORK_OF_OFFER * headings.len() * search.points.len();
                    // A card that leaves no room to pass must be gone round as well.
                    match obstacles.iter().find(|it| it.rect.contains(at)) {
                        Some(neighbour) => waiting.push(neighbour.card),
                        None => headings.iter().for_each(|&it| search.add(at, it)),
                    }
                }
            }
            let (from, to) = search.next_curve().filter(|_| *work <= MAX_WORK)?;
            match Polyline::of(&search.curve(from, to)).first_hit(obstacles, work) {
                Some(hit) => waiting.push(hit.card),
                None if to == GOAL => return Some(search.curves_to_goal(from)),
                None => {
                    *work += WORK_OF_OFFER * search.points.len();
                    search.reach(from, to);
                }
            }
        }
        None
    })
}

impl Search {
    fn new(start: Pos2, goal: Pos2) -> Self {
        let start = Waypoint { at: start, is_rightward: true, reached: Some((START, 0.0)) };
        let mut search = Self { points: vec![start], queue: BinaryHeap::new() };
        search.add(goal, true);
        search
    }

    fn add(&mut self, at: Pos2, is_rightward: bool) {
        self.points.push(Waypoint { at, is_rightward, reached: None });
        let added = self.points.len() - 1;
        (0..added).for_each(|from| self.offer(from, added));
    }

    fn reach(&mut self, from: usize, to: usize) {
        self.points[to].reached = self.cost(from, to).map(|cost| (from, cost));
        (0..self.points.len()).for_each(|next| self.offer(to, next));
    }

    /// Of the whole way to `to`, if a curve can lead there from `from`.
    fn cost(&self, from: usize, to: usize) -> Option<f32> {
        let (a, b) = (&self.points[from], &self.points[to]);
        let (_, so_far) = a.reached.filter(|_| b.reached.is_none())?;
        let step = b.at - a.at;
        let extra = match (a.is_rightward, b.is_rightward) {
            (true, true) if step.x < 0.0 && (from, to) != (START, GOAL) => return None,
            (false, false) if step.x > 0.0 => return None,
            // A turn that is much wider than high would come to a point.
            (a, b) if a != b && step.y.abs() < (step.x.abs() / 2.0).max(2.0 * LANE) => return None,
            (a, b) if a != b => TURN,
            _ if step.y == 0.0 => 0.0,
            _ => BEND,
        };
        Some(so_far + step.length() + extra)
    }

    fn offer(&mut self, from: usize, to: usize) {
        if let Some(cost) = self.cost(from, to) {
            let estimate = cost + GREED * self.points[to].at.distance(self.points[GOAL].at);
            self.queue.push(Reverse((estimate as u32, from, to)));
        }
    }

    fn next_curve(&mut self) -> Option<(usize, usize)> {
        loop {
            let Reverse((_, from, to)) = self.queue.pop()?;
            if self.points[to].reached.is_none() {
                return Some((from, to));
            }
        }
    }

    fn curve(&self, from: usize, to: usize) -> Cubic {
        let (a, b) = (self.points[from], self.points[to]);
        let (from, to) = (a.at, b.at);
        match (a.is_rightward, b.is_rightward) {
            (true, true) => direct_curve(from, to),
            (false, false) => {
                let Cubic { ctrl1, ctrl2, .. } = direct_curve(to, from);
                Cubic { from, ctrl1: ctrl2, ctrl2: ctrl1, to }
            }
            (is_rightward, _) => {
                let reach = ((to.y - from.y).abs() * 0.4).clamp(16.0, MAX_TURN_REACH);
                let x = if is_rightward { from.x.max(to.x) } else { from.x.min(to.x) };
                let out = vec2(if is_rightward { reach } else { -reach }, 0.0);
                Cubic { from, ctrl1: pos2(x, from.y) + out, ctrl2: pos2(x, to.y) + out, to }
            }
        }
    }

    fn curves_to_goal(&self, mut last: usize) -> Vec<Cubic> {
        let mut curves = vec![self.curve(last, GOAL)];
        while let Some((from, _)) = self.points[last].reached.filter(|_| last != START) {
            curves.push(self.curve(from, last));
            last = from;
        }
        curves.reverse();
        curves
    }
}
