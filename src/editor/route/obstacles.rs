//! The card rectangles that wire routing avoids.

use egui::emath::{Pos2, Rect, Vec2, vec2};
use egui_graph::bezier::Cubic;

use crate::editor::{GraphView, Wire};

/// Round a card. Its sides need more, for the pins.
pub(super) const CLEARANCE: Vec2 = vec2(9.0, 4.0);
/// Round the other pins of a wire's own two cards.
const PIN_CLEARANCE: f32 = 6.0;
/// The straight pieces that stand for a curve.
const SEGMENTS: usize = 16;

#[derive(Clone, Copy, Debug)]
pub(super) struct Obstacle {
    pub card: usize,
    pub rect: Rect,
}

/// A view's cards from left to right.
#[derive(Debug)]
pub(super) struct Obstacles {
    cards: Vec<Obstacle>,
    widest: f32,
}

impl Obstacles {
    pub fn of(graph_view: &GraphView) -> Self {
        let rects = graph_view.cards.iter().map(|card| card.rect.expand2(CLEARANCE));
        let mut cards: Vec<_> =
            rects.zip(0..).map(|(rect, card)| Obstacle { card, rect }).collect();
        cards.sort_by(|a, b| a.rect.left().total_cmp(&b.rect.left()));
        Self { widest: cards.iter().map(|it| it.rect.width()).fold(0.0, f32::max), cards }
    }

    /// Those that may lie between the sides of `area`, at any height.
    pub fn across(&self, area: Rect) -> &[Obstacle] {
        let first = self.cards.partition_point(|it| it.rect.left() < area.left() - self.widest);
        let rest = &self.cards[first..];
        &rest[..rest.partition_point(|it| it.rect.left() <= area.right())]
    }

    /// Those that touch `area`. A wire may reach its own cards, but not their other pins.
    pub fn for_wire(&self, graph_view: &GraphView, wire: &Wire, area: Rect) -> Vec<Obstacle> {
        let across = self.across(area).iter();
        let ends = [graph_view.output_pos(wire.from), graph_view.input_pos(wire.to)];
        let mut near = Vec::new();
        for &Obstacle { card: index, rect } in across.filter(|it| it.rect.intersects(area)) {
            if index != wire.from.card && index != wire.to.card {
                near.push(Obstacle { card: index, rect });
                continue;
            }
            let card = &graph_view.cards[index];
            let inputs = card.inputs.iter().filter(|row| card.shows_pin(row));
            let pins = inputs.map(|row| card.input_pin(row));
            let pins = pins.chain(card.outputs.iter().map(|row| card.output_pin(row)));
            let others = pins.filter(|pin| !ends.contains(pin));
            let rects = others.map(|pin| Rect::from_pos(pin).expand(PIN_CLEARANCE));
            let rects = rects.chain([card.rect.shrink2(vec2(1.0, 0.0))]);
            near.extend(rects.map(|rect| Obstacle { card: index, rect }));
        }
        near
    }
}

/// A curve as straight pieces.
pub(super) struct Polyline {
    points: [Pos2; SEGMENTS + 1],
    bounds: Rect,
}

impl Polyline {
    pub fn of(curve: &Cubic) -> Self {
        let points = std::array::from_fn(|index| curve.sample(index as f32 / SEGMENTS as f32));
        Self { points, bounds: Rect::from_points(&points) }
    }

    pub fn hits(&self, rect: Rect) -> bool {
        rect.intersects(self.bounds)
            && self.points.array_windows().any(|&ends| span_within(ends, rect).is_some())
    }

    /// Of the obstacles that it hits, the nearest to its start. It adds its box tests to `work`.
    pub fn first_hit(&self, obstacles: &[Obstacle], work: &mut usize) -> Option<Obstacle> {
        *work += obstacles.len() + 4 * SEGMENTS;
        let (mut first, mut least) = (None, f32::INFINITY);
        for obstacle in obstacles.iter().filter(|it| it.rect.intersects(self.bounds)) {
            let distance = obstacle.rect.distance_sq_to_pos(self.points[0]);
            *work += if distance < least { SEGMENTS } else { 2 };
            if distance < least && self.hits(obstacle.rect) {
                (first, least) = (Some(*obstacle), distance);
            }
        }
        first
    }
}

/// The part of a line that lies in a box, as shares of its length.
pub fn span_within([from, to]: [Pos2; 2], rect: Rect) -> Option<[f32; 2]> {
    if !rect.intersects(Rect::from_two_pos(from, to)) {
        return None;
    }
    let (mut enter, mut leave) = (0.0_f32, 1.0_f32);
    for (from, to, min, max) in
        [(from.x, to.x, rect.min.x, rect.max.x), (from.y, to.y, rect.min.y, rect.max.y)]
    {
        if from != to {
            let (a, b) = ((min - from) / (to - from), (max - from) / (to - from));
            (enter, leave) = (enter.max(a.min(b)), leave.min(a.max(b)));
        }
    }
    (enter < leave).then_some([enter, leave])
}
