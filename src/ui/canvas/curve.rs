//! The curve of a wire.

use egui::{Pos2, Rect, vec2};
use egui_graph::bezier::Cubic;

use crate::editor::{Sheet, Wire};

/// From an output to an input, leaving and arriving level.
pub(super) fn between(from: Pos2, to: Pos2) -> Cubic {
    let span = (to - from).abs();
    let reach = if to.x >= from.x {
        (span.x * 0.5).max((span.y * 0.3).min(60.0))
    } else {
        (span.x * 0.4 + span.y * 0.3).min(180.0)
    };
    Cubic { from, ctrl1: from + vec2(reach, 0.0), ctrl2: to - vec2(reach, 0.0), to }
}

pub(super) fn of(sheet: &Sheet, wire: &Wire) -> Cubic {
    between(sheet.output_pos(wire.from), sheet.input_pos(wire.to))
}

pub(super) fn bounds(curve: &Cubic) -> Rect {
    Rect::from_points(&[curve.from, curve.ctrl1, curve.ctrl2, curve.to])
}

/// The spacing of the points that stand for a curve: fine, but bounded in number.
fn spacing(curve: &Cubic) -> f32 {
    (curve.from.distance(curve.to) / 500.0).max(3.0)
}

/// The visible wires that pass within `reach` of `at`, by index, each with its distance.
pub(super) fn near(sheet: &Sheet, at: Pos2, reach: f32) -> impl Iterator<Item = (usize, f32)> {
    drawn(sheet).filter_map(move |(index, curve)| {
        let curve = Some(curve).filter(|curve| bounds(curve).expand(reach).contains(at))?;
        let distance = curve.closest_point(spacing(&curve), at).distance(at);
        (distance <= reach).then_some((index, distance))
    })
}

/// The visible wires that a line crosses, by index, each with the place.
pub(super) fn crossed(sheet: &Sheet, [from, to]: [Pos2; 2]) -> impl Iterator<Item = (usize, Pos2)> {
    let side = |a: Pos2, b: Pos2, at: Pos2| (b - a).rot90().dot(at - a) > 0.0;
    let near = move |curve: &Cubic| bounds(curve).intersects(Rect::from_two_pos(from, to));
    drawn(sheet).filter(move |(_, curve)| near(curve)).filter_map(move |(index, curve)| {
        let points: Vec<Pos2> = curve.flatten(spacing(&curve)).collect();
        let piece = points.array_windows().find(|&&[a, b]| {
            side(from, to, a) != side(from, to, b) && side(a, b, from) != side(a, b, to)
        })?;
        Some((index, piece[0]))
    })
}

fn drawn(sheet: &Sheet) -> impl Iterator<Item = (usize, Cubic)> {
    let wires = sheet.wires.iter().enumerate().filter(|(_, wire)| !wire.hidden);
    wires.map(|(index, wire)| (index, of(sheet, wire)))
}
