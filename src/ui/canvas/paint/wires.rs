//! Wires, and the one that is being dragged.

use egui::{
    Align, Color32, FontId, Pos2, Rect, Sense, Shape, Stroke, StrokeKind, Ui, Vec2, WidgetInfo,
    WidgetType, vec2,
};
use egui_graph::bezier::Cubic;

use super::{Pen, Scene};
use crate::document::Port;
use crate::editor::{LooseEnd, Sheet, Wire};
use crate::types::Type;
use crate::ui::canvas::curve;
use crate::ui::canvas::hit::Target;
use crate::ui::canvas::input::Drag;
use crate::ui::canvas::view::Detail;

pub(super) fn paint(pen: &Pen, scene: &Scene) {
    let (sheet, tokens, visible) = (scene.sheet, pen.tokens, pen.view.visible().expand(4.0));
    let wires = |ports: &mut dyn Iterator<Item = &Port>| -> rustc_hash::FxHashSet<usize> {
        ports.filter_map(|port| sheet.input_at(sheet.input(port)?).1.wire).collect()
    };
    let selected = wires(&mut scene.document.selection().wires.iter());
    let (touched, touch) = match &scene.canvas.pointer.drag {
        Some(Drag::Wire(drag)) => (wires(&mut drag.lifted.iter()), None),
        Some(Drag::Move(drag)) => (wires(&mut drag.splice.iter()), Some(tokens.text_strong)),
        Some(Drag::Stroke(drag)) => {
            let color = if drag.cuts { tokens.error } else { tokens.accent };
            (wires(&mut drag.crossed.keys()), Some(color))
        }
        _ => Default::default(),
    };
    for (index, wire) in sheet.wires.iter().enumerate() {
        let curve = curve::of(sheet, wire);
        if !visible.intersects(curve::bounds(&curve)) {
            continue;
        }
        let color = pen.type_color(wire.ty);
        let is_near = || {
            let mut ends = [wire.from.card, wire.to.card].into_iter();
            ends.any(|it| scene.hovered.card() == Some(it) || scene.is_selected(&sheet.cards[it]))
        };
        if touched.contains(&index) {
            touch.into_iter().for_each(|color| stroke(pen, &curve, 3.5, color));
        } else if wire.hidden {
            if is_near() {
                stroke(pen, &curve, 1.0, color.gamma_multiply(0.35));
            }
        } else if selected.contains(&index) {
            stroke(pen, &curve, 7.0, tokens.accent.gamma_multiply(0.55));
            stroke(pen, &curve, 2.5, color);
        } else if *scene.hovered == Target::Wire(index) {
            stroke(pen, &curve, 3.5, color);
        } else if pen.detail > Detail::Plain && is_near() {
            stroke(pen, &curve, 2.5, color);
        } else {
            stroke(pen, &curve, 2.0, tokens.canvas.lerp_to_gamma(color, 0.72));
        }
        if pen.detail == Detail::Full && !touched.contains(&index) {
            paint_cut(pen, sheet, wire, &curve);
        }
    }
}

fn stroke(pen: &Pen, curve: &Cubic, width: f32, color: Color32) {
    let length = curve.from.distance(curve.to) * pen.zoom;
    let pieces =
        (length.sqrt() * if pen.detail == Detail::Plain { 0.7 } else { 1.8 }).clamp(2.0, 64.0);
    let point = |piece: u8| pen.view.to_screen(curve.sample(f32::from(piece) / pieces.floor()));
    let points: Vec<Pos2> = (0..=pieces as u8).map(point).collect();
    pen.painter.add(Shape::line(points, Stroke::new((width * pen.zoom.sqrt()).max(1.0), color)));
}

/// A wire that loses components names those that get through.
fn paint_cut(pen: &Pen, sheet: &Sheet, wire: &Wire, curve: &Cubic) {
    let input = sheet.input_at(wire.to).1;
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
pub(super) fn paint_dragged(ui: &Ui, pen: &Pen, scene: &Scene) {
    let sheet = scene.sheet;
    if let Some((end, at)) = scene.canvas.popup.as_ref().and_then(|popup| popup.loose_wire()) {
        paint_loose(pen, sheet, end, at, None);
    }
    let Some(Drag::Wire(drag)) = &scene.canvas.pointer.drag else { return };
    let snapped = drag.over.as_ref().and_then(|end| pin_of(sheet, end));
    let (at, refused) = (snapped.map_or(drag.at, |(at, _)| at), drag.refusal.is_some());
    for anchor in &drag.anchors {
        paint_loose(pen, sheet, anchor, at, refused.then_some(pen.tokens.error));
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

fn paint_loose(pen: &Pen, sheet: &Sheet, anchor: &LooseEnd, at: Pos2, color: Option<Color32>) {
    let Some((pin, ty)) = pin_of(sheet, anchor) else { return };
    let curve = match anchor {
        LooseEnd::From(_) => curve::between(pin, at),
        LooseEnd::To(_) => curve::between(at, pin),
    };
    let color = color.unwrap_or(pen.type_color(ty));
    stroke(pen, &curve, 2.5, color);
    for end in [pin, at] {
        pen.painter.circle_filled(pen.view.to_screen(end), 4.5 * pen.zoom, color);
    }
}

fn pin_of(sheet: &Sheet, end: &LooseEnd) -> Option<(Pos2, Option<Type>)> {
    match end {
        LooseEnd::From(link) => {
            sheet.output(link).map(|pin| (sheet.output_pos(pin), sheet.output_at(pin).1.ty))
        }
        LooseEnd::To(port) => {
            sheet.input(port).map(|pin| (sheet.input_pos(pin), sheet.input_at(pin).1.ty))
        }
    }
}
