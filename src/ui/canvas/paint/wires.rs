//! Wires, and the one that is being dragged.

use egui::{
    Align, Color32, FontId, Pos2, Rect, Sense, Shape, Stroke, StrokeKind, Ui, Vec2, WidgetInfo,
    WidgetType, vec2,
};
use egui_graph::bezier::Cubic;

use super::{PaintContext, ViewPainter};
use crate::document::Port;
use crate::editor::route::{direct_curve, span_within};
use crate::editor::{GraphView, LooseEnd, Wire};
use crate::types::Type;
use crate::ui::canvas::curve::Curves;
use crate::ui::canvas::hit::Target;
use crate::ui::canvas::input::Drag;
use crate::ui::canvas::view::Detail;

/// How far short of a card a wire stops if it has no way round, so that it meets none of its pins.
const UNDERPASS: Vec2 = vec2(18.0, 5.0);
/// With more wires than this in view, they simply run behind the cards.
const CROWD: usize = 1000;
/// No wire is drawn wider on the screen.
const MAX_WIDTH: f32 = 14.0;

/// Returns what goes over the cards: a faint line wherever a wire runs behind one.
pub(super) fn paint(pen: &ViewPainter, scene: &PaintContext) -> Vec<Shape> {
    let (graph_view, tokens, visible) =
        (scene.graph_view, pen.tokens, pen.view.visible().expand(4.0));
    let wires = |ports: &mut dyn Iterator<Item = &Port>| -> rustc_hash::FxHashSet<usize> {
        ports.filter_map(|port| graph_view.input_row(port)?.1.wire).collect()
    };
    let selected = wires(&mut scene.document.selection().wires.iter());
    let (touched, touch) = match &scene.canvas.pointer.drag {
        Some(Drag::Wire(drag)) => (wires(&mut drag.picked_up.iter()), None),
        Some(Drag::Move(drag)) => (wires(&mut drag.splice.iter()), Some(tokens.text_strong)),
        Some(Drag::Stroke(drag)) => {
            let color = if drag.cuts { tokens.error } else { tokens.accent };
            (wires(&mut drag.crossed.keys()), Some(color))
        }
        _ => Default::default(),
    };
    let mut behind = Vec::new();
    let in_view = Vec::from_iter(Curves::new(graph_view, pen.detail).touching(visible));
    let has_underpasses = pen.detail > Detail::Plain && in_view.len() <= CROWD;
    if graph_view.resume_routing() {
        pen.painter.ctx().request_repaint();
    }
    for (index, curves) in in_view {
        let wire = &graph_view.wires[index];
        let color = pen.type_color(wire.ty);
        let mut cards = Vec::new();
        if has_underpasses && !wire.hidden && !touched.contains(&index) {
            cards = graph_view.cards_over(wire, &curves, visible);
        }
        let [open, covered] = split(trimmed(pen, flatten(pen, &curves)), &cards);
        behind.extend(covered.iter().map(|run| line(pen, run, 1.0, color.gamma_multiply(0.4))));
        let stroke =
            |width, color| pen.painter.extend(open.iter().map(|run| line(pen, run, width, color)));
        let is_near = || {
            let mut ends = [wire.from.card, wire.to.card].into_iter();
            ends.any(|it| {
                scene.hovered.card() == Some(it) || scene.is_selected(&graph_view.cards[it])
            })
        };
        if touched.contains(&index) {
            touch.into_iter().for_each(|color| stroke(3.5, color));
        } else if wire.hidden {
            if is_near() {
                stroke(1.0, color.gamma_multiply(0.35));
            }
        } else if selected.contains(&index) {
            stroke(7.0, tokens.accent.gamma_multiply(0.55));
            stroke(2.5, color);
        } else if *scene.hovered == Target::Wire(index) {
            stroke(3.5, color);
        } else if pen.detail > Detail::Plain && is_near() {
            stroke(2.5, color);
        } else {
            stroke(2.0, tokens.canvas.lerp_to_gamma(color, 0.72));
        }
        if let Some(last) = curves.last().filter(|_| pen.detail == Detail::Full)
            && !touched.contains(&index)
        {
            paint_cut(pen, graph_view, wire, last);
        }
    }
    behind
}

/// Points of the graph, as many as the curves need at this zoom.
fn flatten(pen: &ViewPainter, curves: &[Cubic]) -> Vec<Pos2> {
    let fineness = if pen.detail == Detail::Plain { 0.7 } else { 1.8 };
    let mut points = Vec::from_iter(curves.first().map(|curve| curve.from));
    for curve in curves {
        let length = curve.from.distance(curve.to) * pen.zoom;
        let pieces = (length.sqrt() * fineness).clamp(2.0, 64.0).floor();
        points.extend((1..=pieces as u8).map(|piece| curve.sample(f32::from(piece) / pieces)));
    }
    points
}

/// A line without the pieces at its ends that are out of view. Of a long wire, those are most.
fn trimmed(pen: &ViewPainter, mut points: Vec<Pos2>) -> Vec<Pos2> {
    let area = pen.view.visible().expand(MAX_WIDTH / pen.zoom);
    let is_seen = |ends: &[Pos2]| area.intersects(Rect::from_two_pos(ends[0], ends[1]));
    points.truncate(points.windows(2).rposition(is_seen).map_or(0, |last| last + 2));
    let first = points.windows(2).position(is_seen).unwrap_or(0);
    points.drain(..first);
    points
}

/// The runs of a line that are clear of `cards`, and those that are not.
fn split(points: Vec<Pos2>, cards: &[Rect]) -> [Vec<Vec<Pos2>>; 2] {
    if points.is_empty() {
        return Default::default();
    } else if cards.is_empty() {
        return [vec![points], Vec::new()];
    }
    let zones: Vec<Rect> = cards.iter().map(|card| card.expand2(UNDERPASS)).collect();
    let mut runs: [Vec<Vec<Pos2>>; 2] = Default::default();
    for &[from, to] in points.array_windows() {
        let spans = zones.iter().filter_map(|zone| span_within([from, to], *zone));
        let mut cuts: Vec<f32> = spans.flatten().chain([0.0, 1.0]).collect();
        cuts.sort_by(f32::total_cmp);
        cuts.dedup();
        for [start, end] in cuts.array_windows().map(|cuts| cuts.map(|it| from.lerp(to, it))) {
            let is_covered = zones.iter().any(|zone| zone.contains(start.lerp(end, 0.5)));
            let runs = &mut runs[usize::from(is_covered)];
            match runs.last_mut().filter(|run| run.last() == Some(&start)) {
                Some(run) => run.push(end),
                None => runs.push(vec![start, end]),
            }
        }
    }
    runs
}

fn line(pen: &ViewPainter, points: &[Pos2], width: f32, color: Color32) -> Shape {
    let points = points.iter().map(|at| pen.view.to_screen(*at)).collect();
    Shape::line(points, Stroke::new((width * pen.zoom.sqrt()).max(1.0), color))
}

/// A wire that loses components names those that get through.
fn paint_cut(pen: &ViewPainter, graph_view: &GraphView, wire: &Wire, curve: &Cubic) {
    let input = graph_view.input_at(wire.to).1;
    let names = if input.name.ends_with("color") { "rgba" } else { "xyzw" };
    let kept = wire.cut_to.and_then(Type::width).and_then(|width| names.get(..width.into()));
    let Some(kept) = kept else { return };
    let size = vec2(10.0 + 6.0 * kept.len() as f32, 14.0);
    let along = (1.0 - 16.0 / (curve.to.x - curve.from.x).abs()).clamp(0.5, 0.97);
    let rect = pen.rect(Rect::from_center_size(curve.sample(along), size));
    let color = pen.type_color(input.ty);
    let outline = Stroke::new(1.0, color.gamma_multiply(0.7));
    pen.painter.rect(rect, rect.height() / 2.0, pen.tokens.canvas, outline, StrokeKind::Inside);
    pen.line(kept, pen.font(9.5), rect.translate(vec2(0.0, -0.5 * pen.zoom)), Align::Center, color);
}

/// The wire under the pointer or waiting on the search, and why it is refused if it is.
pub(super) fn paint_dragged(ui: &Ui, pen: &ViewPainter, scene: &PaintContext) {
    let graph_view = scene.graph_view;
    if let Some((end, at)) = scene.canvas.popup.as_ref().and_then(|popup| popup.loose_wire()) {
        paint_loose(pen, graph_view, end, at, None);
    }
    let Some(Drag::Wire(drag)) = &scene.canvas.pointer.drag else { return };
    let snapped = drag.over.as_ref().and_then(|end| pin_of(graph_view, end));
    let (at, refused) = (snapped.map_or(drag.at, |(at, _)| at), drag.refusal.is_some());
    for anchor in &drag.anchors {
        paint_loose(pen, graph_view, anchor, at, refused.then_some(pen.tokens.error));
    }
    if let Some(refusal) = &drag.refusal {
        let text = pen.layout(&refusal.to_string(), FontId::proportional(12.0), 260.0, 5);
        let padding = vec2(8.0, 6.0);
        let corner = pen.view.to_screen(drag.at) + Vec2::splat(16.0);
        let corner = corner.min(pen.view.screen.max - text.size() - 3.0 * padding);
        let rect = Rect::from_min_size(corner, text.size() + 2.0 * padding);
        let outline = Stroke::new(1.0, pen.tokens.error);
        pen.painter.rect(rect, 5, pen.tokens.raised, outline, StrokeKind::Inside);
        pen.painter.galley(corner + padding, text, pen.tokens.text_strong);
        let bubble = ui.interact(rect, ui.id().with("refusal"), Sense::hover());
        bubble.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, refusal));
    }
}

fn paint_loose(
    pen: &ViewPainter,
    graph_view: &GraphView,
    anchor: &LooseEnd,
    at: Pos2,
    color: Option<Color32>,
) {
    let Some((pin, ty)) = pin_of(graph_view, anchor) else { return };
    let curve = match anchor {
        LooseEnd::From(_) => direct_curve(pin, at),
        LooseEnd::To(_) => direct_curve(at, pin),
    };
    let color = color.unwrap_or(pen.type_color(ty));
    pen.painter.add(line(pen, &flatten(pen, &[curve]), 2.5, color));
    for end in [pin, at] {
        pen.painter.circle_filled(pen.view.to_screen(end), 4.5 * pen.zoom, color);
    }
}

fn pin_of(graph_view: &GraphView, end: &LooseEnd) -> Option<(Pos2, Option<Type>)> {
    match end {
        LooseEnd::From(link) => graph_view
            .output(link)
            .map(|pin| (graph_view.output_pos(pin), graph_view.output_at(pin).1.ty)),
        LooseEnd::To(port) => graph_view
            .input(port)
            .map(|pin| (graph_view.input_pos(pin), graph_view.input_at(pin).1.ty)),
    }
}
