//! Routes wires round cards, as a wire behind a card would seem to end at one of its pins.

mod obstacles;
mod search;

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use egui::emath::{Pos2, Rect, vec2};
use egui_graph::bezier::Cubic;

pub use self::obstacles::span_within;
use self::obstacles::{Obstacles, Polyline};
use self::search::{Lanes, detour};
use super::{GraphView, OpenDocument, Wire};

/// How far a route may leave the box round its direct curve.
const MAX_DETOUR: f32 = 500.0;
/// Longer wires are not routed, which bounds the work for the wires that cross one view.
const MAX_SPAN: f32 = 6000.0;

/// A wire with more obstacles than this round it lies in a pile, and is not routed.
const MAX_OBSTACLES: usize = 400;
/// What one wire may take, and what ends a frame's routing: about 5 ms, counted in tests of one box
/// against another.
const MAX_WORK: usize = 2_000_000;
/// How far a direct curve's control points can lie to the side of its two cards.
const MAX_REACH: f32 = 180.0;

/// From an output to an input, leaving and arriving level.
pub fn direct_curve(from: Pos2, to: Pos2) -> Cubic {
    let span = (to - from).abs();
    let reach = if to.x >= from.x {
        (span.x * 0.5).max((span.y * 0.3).min(span.x.clamp(24.0, 60.0)))
    } else {
        (span.x * 0.4 + span.y * 0.3).min(MAX_REACH)
    };
    Cubic { from, ctrl1: from + vec2(reach, 0.0), ctrl2: to - vec2(reach, 0.0), to }
}

pub fn curve_bounds(curve: &Cubic) -> Rect {
    Rect::from_points(&[curve.from, curve.ctrl1, curve.ctrl2, curve.to])
}

/// A graph view's routes, each found when it is first asked for.
#[derive(Debug, Default)]
pub(super) struct Routes {
    /// A card that wires do not avoid, as it is being dragged to one.
    pub exempt: Option<usize>,
    found: OnceLock<Found>,
}

#[derive(Debug)]
struct Found {
    obstacles: Obstacles,
    curves: Vec<OnceLock<Vec<Cubic>>>,
    lanes: Mutex<Lanes>,
    /// That of this frame.
    work: AtomicUsize,
}

impl Clone for Routes {
    fn clone(&self) -> Self {
        Self::exempting(self.exempt)
    }
}

impl Routes {
    pub fn exempting(exempt: Option<usize>) -> Self {
        Self { exempt, found: OnceLock::new() }
    }
}

impl OpenDocument {
    /// Lets wires run under a dragged card until the pointer is released, so it can be dropped on one.
    pub fn exempt_from_routing(&mut self, key: Option<&str>) {
        let card = key.and_then(|key| self.graph_view.index_of(key));
        if card != self.graph_view.routes.exempt {
            Arc::make_mut(&mut self.graph_view).routes = Routes::exempting(card);
        }
    }
}

impl GraphView {
    fn found(&self) -> &Found {
        self.routes.found.get_or_init(|| Found {
            obstacles: Obstacles::of(self),
            curves: vec![OnceLock::new(); self.wires.len()],
            lanes: Mutex::default(),
            work: AtomicUsize::new(0),
        })
    }

    pub fn direct_curve(&self, wire: &Wire) -> Cubic {
        direct_curve(self.output_pos(wire.from), self.input_pos(wire.to))
    }

    /// A box that holds a wire's route, without finding it.
    fn route_bounds(&self, wire: &Wire) -> Rect {
        curve_bounds(&self.direct_curve(wire)).expand(MAX_DETOUR)
    }

    /// Whether a wire's route may touch `area`. Most are told apart by their cards alone.
    pub fn may_touch(&self, wire: &Wire, area: Rect) -> bool {
        let cards = self.cards[wire.from.card].rect.union(self.cards[wire.to.card].rect);
        cards.expand(MAX_REACH + MAX_DETOUR).intersects(area)
            && self.route_bounds(wire).intersects(area)
    }

    /// [`Self::route`], unless it is still to be found and this frame has had its share of that.
    pub fn route_in_time(&self, index: usize) -> Option<&[Cubic]> {
        let found = self.found();
        let has_time = found.work.load(Ordering::Relaxed) < MAX_WORK;
        (has_time || found.curves[index].get().is_some()).then(|| self.route(index))
    }

    /// Starts a new frame for [`Self::route_in_time`], and says whether the last ran out of time.
    pub fn resume_routing(&self) -> bool {
        let found = self.routes.found.get();
        found.is_some_and(|found| found.work.swap(0, Ordering::Relaxed) >= MAX_WORK)
    }

    /// The curves of the wire with this index, end to end. With no way round, it is the direct one.
    pub fn route(&self, index: usize) -> &[Cubic] {
        let (found, wire) = (self.found(), &self.wires[index]);
        found.curves[index].get_or_init(|| {
            let direct = self.direct_curve(wire);
            if direct.from.distance(direct.to) > MAX_SPAN {
                return vec![direct];
            }
            let area = self.route_bounds(wire);
            let mut near = found.obstacles.for_wire(self, wire, area);
            // There is no way round a card that lies on one of the wire's own pins.
            near.retain(|it| {
                let covers = it.rect.contains(direct.from) || it.rect.contains(direct.to);
                !covers && Some(it.card) != self.routes.exempt
            });
            found
                .work
                .fetch_add(found.obstacles.across(area).len() + near.len(), Ordering::Relaxed);
            if near.len() > MAX_OBSTACLES {
                return vec![direct];
            }
            let mut lanes = found.lanes.lock().unwrap_or_else(PoisonError::into_inner);
            let mut work = 0;
            let curves =
                detour(self, wire, &near, &lanes, &mut work).unwrap_or_else(|| vec![direct]);
            found.work.fetch_add(work, Ordering::Relaxed);
            if !wire.hidden {
                lanes.take(wire.from, &curves);
            }
            curves
        })
    }

    /// The boxes of the cards within `area` that a wire still runs behind, if it takes `curves`.
    pub fn cards_over(&self, wire: &Wire, curves: &[Cubic], area: Rect) -> Vec<Rect> {
        let bounds = curves.iter().map(curve_bounds).fold(Rect::NOTHING, Rect::union);
        let near = self.found().obstacles.for_wire(self, wire, bounds.intersect(area));
        let mut cards: Vec<usize> = Vec::new();
        for line in curves.iter().map(Polyline::of) {
            cards.extend(near.iter().filter(|it| line.hits(it.rect)).map(|it| it.card));
        }
        cards.sort_unstable();
        cards.dedup();
        cards.into_iter().map(|card| self.cards[card].rect).collect()
    }

    /// Halfway along the wire with this index.
    pub fn route_middle(&self, index: usize) -> Pos2 {
        let curves = self.route(index);
        let length = |curve: &Cubic| curve.from.distance(curve.to);
        let mut left = curves.iter().map(length).sum::<f32>() / 2.0;
        for curve in curves {
            if left < length(curve) {
                return curve.sample(left / length(curve));
            }
            left -= length(curve);
        }
        self.input_pos(self.wires[index].to)
    }
}
