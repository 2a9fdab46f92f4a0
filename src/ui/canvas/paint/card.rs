//! One card: its body, title, pins, picture and faults.

use egui::epaint::RectShape;
use egui::{
    Align, Color32, CornerRadius, FontId, Pos2, Rect, Sense, Stroke, StrokeKind, Ui, Vec2,
    WidgetInfo, WidgetType, pos2, vec2,
};

use super::rows::CardEdit;
use super::{PaintContext, ViewPainter, hue};
use crate::document::Sink;
use crate::editor::measure::{HEADER, MARGIN, text_width};
use crate::editor::{Card, CardKind, LooseEnd, Pin};
use crate::types::{DiagnosticKind, Location, Type};
use crate::ui::canvas::card_id;
use crate::ui::canvas::hit::{Part, Target};
use crate::ui::canvas::input::Drag;
use crate::ui::canvas::tooltip::cost_text;
use crate::ui::canvas::view::Detail;
use crate::ui::panels::{blend_title, layer_title};
use crate::ui::theme::{self, icon};

const RADIUS: f32 = 7.0;
const PIN_RADIUS: f32 = 4.5;
/// Further out, a title would break in the middle of its words.
const MIN_TITLED_ZOOM: f32 = 0.2;
const MUTED_OPACITY: f32 = 0.45;

/// Paints one card.
pub(super) struct CardPainter<'a> {
    pub pen: ViewPainter,
    pub scene: &'a PaintContext<'a>,
    pub index: usize,
    pub card: &'a Card,
    /// On the screen.
    rect: Rect,
}

pub(super) fn describe(card: &Card, scene: &PaintContext) -> WidgetInfo {
    let label = format!("{} node", card.title);
    let messages: Vec<&str> = card.diagnostics.iter().map(|it| it.message.as_str()).collect();
    let current_text_value = (!messages.is_empty()).then(|| messages.join("\n"));
    let selected = scene.is_selected(card);
    WidgetInfo {
        current_text_value,
        ..WidgetInfo::selected(WidgetType::Other, true, selected, label)
    }
}

impl<'a> CardPainter<'a> {
    pub fn new(pen: &ViewPainter, scene: &'a PaintContext<'a>, index: usize) -> Self {
        let card = &scene.graph_view.cards[index];
        Self { pen: pen.clone(), scene, index, card, rect: pen.rect(card.rect) }
    }

    /// A box that is measured from the card's corner, on the screen.
    pub fn place(&self, rect: Rect) -> Rect {
        self.pen.rect(rect.translate(self.card.rect.min.to_vec2()))
    }

    /// Returns what the artist did to its values.
    pub fn paint(mut self, ui: &mut Ui) -> Vec<CardEdit> {
        self.paint_body();
        let (solid, opacity) = (self.pen.clone(), ui.opacity());
        if self.card.muted {
            self.pen.painter.multiply_opacity(MUTED_OPACITY);
            ui.multiply_opacity(MUTED_OPACITY);
        }
        match self.card.form {
            CardKind::Box => self.paint_header(),
            CardKind::Parameter | CardKind::NamedReroute => self.paint_pill_title(),
            CardKind::Reroute => {}
        }
        self.paint_thumbnail(ui);
        let has_rows = self.card.form == CardKind::Box && self.pen.detail == Detail::Full;
        let edits = if has_rows { self.show_rows(ui) } else { Vec::new() };
        self.pen = solid;
        ui.set_opacity(opacity);
        self.paint_outline();
        self.paint_bypass();
        self.paint_pins(ui);
        if self.pen.detail == Detail::Full {
            self.paint_cost();
            self.paint_diagnostics();
        }
        edits
    }

    fn radius(&self) -> f32 {
        if self.card.form == CardKind::Box {
            RADIUS * self.pen.zoom
        } else {
            self.rect.height() / 2.0
        }
    }

    fn own_type(&self) -> Option<Type> {
        self.card.outputs.first()?.ty
    }

    fn paint_body(&self) {
        let (ViewPainter { painter, tokens, zoom, .. }, radius) = (&self.pen, self.radius());
        if self.pen.detail == Detail::Full {
            let shadow = self.rect.translate(vec2(0.0, 3.0 * zoom));
            painter
                .add(RectShape::filled(shadow, radius, tokens.shadow).with_blur_width(12.0 * zoom));
        }
        let fill = match (self.card.form, self.scene.heat(self.card, tokens)) {
            (CardKind::Box, Some(heat)) => tokens.node.lerp_to_gamma(heat, 0.2),
            (CardKind::Box, None) => tokens.node,
            (form, _) => {
                let strength = if form == CardKind::Reroute { 0.5 } else { 0.2 };
                tokens.node.lerp_to_gamma(self.pen.type_color(self.own_type()), strength)
            }
        };
        painter.rect_filled(self.rect, radius, fill);
    }

    fn paint_outline(&self) {
        let tokens = self.pen.tokens;
        let stroke = match self.scene.outline(self.card, tokens) {
            Some(color) => Stroke::new((1.8 * self.pen.zoom).max(1.4), color),
            None if self.scene.hovered.card() == Some(self.index) => {
                Stroke::new(1.0, tokens.text_weak)
            }
            None => Stroke::new(1.0, tokens.node_border),
        };
        self.pen.painter.rect_stroke(self.rect, self.radius(), stroke, StrokeKind::Outside);
    }

    fn paint_header(&self) {
        let (pen, card, tokens) = (&self.pen, self.card, self.pen.tokens);
        let header = self.rect.with_max_y(self.rect.top() + HEADER * pen.zoom);
        let mut corners = CornerRadius::from(self.radius());
        if card.rect.height() > HEADER {
            (corners.sw, corners.se) = (0, 0);
        }
        let hue = self.scene.heat(card, tokens).unwrap_or(hue(card, tokens));
        pen.painter.rect_filled(header, corners, tokens.title_fill(hue));
        if pen.detail < Detail::Full {
            // The rows are blank, so a title that stays readable may take their room.
            if pen.zoom >= MIN_TITLED_ZOOM {
                let rows = if card.inputs.len() > 1 && card.title.contains(' ') { 2 } else { 1 };
                let font = theme::title_font(pen.size(12.5).max(7.0));
                let title = pen.layout(&card.title, font, header.width() - 2.0, rows);
                pen.painter.galley(header.min + vec2(1.5, 0.0), title, tokens.text_strong);
            }
            return;
        }
        let mut room = header.shrink2(vec2((MARGIN - 2.0) * pen.zoom, 0.0));
        let color = hue.lerp_to_gamma(tokens.text_strong, 0.35);
        pen.line(self.icon(), pen.font(14.0), room, Align::Min, color);
        room.min.x += 19.0 * pen.zoom;
        if let Some(remark) = self.remark() {
            let after_title = room.left() + (text_width(&card.title) * 1.06 + 4.0) * pen.zoom;
            let half = room.with_min_x(after_title.min(room.center().x - 6.0 * pen.zoom));
            room.max.x = pen.line(&remark, pen.font(10.5), half, Align::Max, color).left();
        }
        pen.line(
            &card.title,
            theme::title_font(pen.size(12.5)),
            room,
            Align::Min,
            tokens.text_strong,
        );
    }

    fn icon(&self) -> &'static str {
        let card = self.card;
        let is_on = |part| *self.scene.hovered == Target::Card(self.index, part);
        let is_pointed = is_on(Part::Icon) || is_on(Part::Title);
        match &card.sink {
            Sink::Pass(index) => match self.scene.document.effect().passes.get(*index) {
                Some(pass) if pass.layer.is_some() => icon::STACK_SIMPLE,
                Some(pass) if pass.target.is_some() => theme::category_icon("Buffer"),
                _ => icon::MONITOR,
            },
            Sink::Outputs => icon::SIGN_OUT,
            Sink::Node(_) if card.is_collapsed() => icon::CARET_RIGHT,
            Sink::Node(_) if is_pointed => icon::CARET_DOWN,
            Sink::Node(_) if card.definition.is_none() => icon::WARNING,
            Sink::Node(_) if card.subgraph().is_some() => icon::STACK,
            Sink::Node(_) => theme::category_icon(card.category()),
        }
    }

    /// What the right end of the header says: how a pass blends, what a layer draws, or that the
    /// preview shows this.
    fn remark(&self) -> Option<String> {
        let document = self.scene.document;
        let Sink::Pass(index) = self.card.sink else {
            return document
                .preview()
                .shown()
                .filter(|link| link.node == self.card.key)
                .map(|_| icon::EYE.to_owned());
        };
        if document.solo() == Some(index) {
            return Some("Solo".to_owned());
        }
        let pass = document.effect().passes.get(index)?;
        let here = Location::Pass { index, port: None };
        let lacks_particles = document.compiled().warnings.iter().any(|warning| {
            warning.location == here && warning.kind == DiagnosticKind::EmitterWithoutParticles
        });
        Some(match &pass.layer {
            _ if !pass.enabled => "Off".to_owned(),
            _ if lacks_particles => "No particles".to_owned(),
            Some(layer) => {
                layer.particles.map_or_else(|| layer_title(layer), |count| format!("× {count}"))
            }
            None if pass.target.is_some() => "Buffer".to_owned(),
            None => blend_title(pass.state.blend).to_owned(),
        })
    }

    fn paint_pill_title(&self) {
        let pen = &self.pen;
        let mut room = self.rect.shrink2(vec2(MARGIN * pen.zoom, 0.0));
        if pen.detail == Detail::Full {
            let icon = if self.card.form == CardKind::Parameter {
                icon::SLIDERS_HORIZONTAL
            } else {
                icon::LINK
            };
            pen.line(icon, pen.font(13.0), room, Align::Min, pen.type_color(self.own_type()));
            room.min.x += 18.0 * pen.zoom;
        }
        let font = FontId::proportional(pen.size(12.0).max(5.0));
        pen.line(&self.card.title, font, room, Align::Min, pen.tokens.text_strong);
    }

    fn paint_thumbnail(&self, ui: &Ui) {
        let Some(rect) = self.card.thumbnail.map(|rect| self.place(rect)) else { return };
        let (pen, radius) = (&self.pen, 4.0 * self.pen.zoom);
        pen.painter.add(match self.scene.canvas.pictures.tile(self.card) {
            Some((atlas, uv)) => {
                RectShape::filled(rect, radius, Color32::WHITE).with_texture(atlas, uv)
            }
            None => RectShape::filled(rect, radius, pen.tokens.field),
        });
        if let Some(plot) = self.scene.canvas.pictures.plots.of(self.card) {
            self.paint_plot(ui, rect, plot);
        }
        if self.scene.document.preview().shown().is_some_and(|link| link.node == self.card.key) {
            pen.painter.rect_stroke(rect, radius, (2.0, pen.tokens.accent), StrokeKind::Inside);
        } else if !pen.tokens.is_dark {
            // A white picture would vanish into the card.
            pen.painter.rect_stroke(rect, radius, (1.0, pen.tokens.border), StrokeKind::Outside);
        }
    }

    /// A line through a bypassed node, along the way that the value takes.
    fn paint_bypass(&self) {
        let (card, pen) = (self.card, &self.pen);
        let through = card.inputs.iter().find(|row| card.muted && row.wire.is_some());
        if let Some((input, output)) = through.zip(card.outputs.first()) {
            let ends = [card.input_pin(input), card.output_pin(output)];
            let stroke = Stroke::new(2.0 * pen.zoom, pen.type_color(output.ty));
            pen.painter.line_segment(ends.map(|end| pen.view.to_screen(end)), stroke);
        }
    }

    fn paint_pins(&self, ui: &Ui) {
        let (card, graph_view, hovered) = (self.card, self.scene.graph_view, self.scene.hovered);
        // While a wire is dragged, the pins that would not take it fade.
        let anchor = match &self.scene.canvas.pointer.drag {
            Some(Drag::Wire(drag)) => drag.anchors.first(),
            _ => None,
        };
        for (row, input) in card.inputs.iter().enumerate().filter(|(_, row)| card.shows_pin(row)) {
            let fits = anchor.is_none_or(|anchor| match anchor {
                LooseEnd::From(link) => input
                    .accepts(graph_view.output(link).and_then(|it| graph_view.output_at(it).1.ty)),
                LooseEnd::To(_) => false,
            });
            let color =
                if input.faulty { self.pen.tokens.error } else { self.pen.type_color(input.ty) };
            let is_lit = *hovered == Target::Input(Pin { card: self.index, row });
            let at =
                self.paint_pin(card.input_pin(input), color, [input.wire.is_some(), fits, is_lit]);
            self.label_pin(ui, at, &input.title, ("input", row));
        }
        for (row, output) in card.outputs.iter().enumerate().rev() {
            let fits = anchor.is_none_or(|anchor| match anchor {
                LooseEnd::To(port) => graph_view
                    .input(port)
                    .is_some_and(|it| graph_view.input_at(it).1.accepts(output.ty)),
                LooseEnd::From(_) => false,
            });
            let is_lit = *hovered == Target::Output(Pin { card: self.index, row });
            let color = self.pen.type_color(output.ty);
            let at = self.paint_pin(card.output_pin(output), color, [output.wired, fits, is_lit]);
            self.label_pin(ui, at, &output.title, ("output", row));
        }
    }

    /// Returns where it is on the screen.
    fn paint_pin(&self, at: Pos2, color: Color32, [is_wired, fits, is_lit]: [bool; 3]) -> Pos2 {
        let (ViewPainter { painter, tokens, zoom, .. }, at) =
            (&self.pen, self.pen.view.to_screen(at));
        let color = if fits { color } else { tokens.node.lerp_to_gamma(color, 0.3) };
        let radius = (PIN_RADIUS * zoom).max(1.2);
        if is_lit {
            painter.circle_filled(at, radius * 2.2, color.gamma_multiply(0.3));
        }
        painter.circle_filled(at, radius, color);
        if !is_wired && self.pen.detail == Detail::Full {
            painter.circle_filled(at, radius - (1.6 * zoom).max(0.9), tokens.canvas);
        }
        at
    }

    fn label_pin(&self, ui: &Ui, at: Pos2, title: &str, (side, row): (&str, usize)) {
        if self.pen.detail == Detail::Full {
            let rect = Rect::from_center_size(at, Vec2::splat(2.0 * MARGIN * self.pen.zoom));
            let id = card_id(ui, &self.card.key).with((side, row));
            ui.interact(rect, id, Sense::hover()).widget_info(|| {
                let label = format!("{} {title} {side}", self.card.title);
                WidgetInfo::labeled(WidgetType::Other, true, label)
            });
        }
    }

    fn paint_cost(&self) {
        let pen = &self.pen;
        if let Some((heat, text)) = self.scene.heat(self.card, pen.tokens).zip(cost_text(self.card))
        {
            let above =
                Rect::from_min_size(pos2(-40.0, -19.0), vec2(self.card.rect.width() + 80.0, 16.0));
            pen.line(&text, pen.font(11.0), self.place(above), Align::Center, heat);
        }
    }

    fn paint_diagnostics(&self) {
        let Some(first) = self.card.diagnostics.first().map(|it| &it.message) else { return };
        let (pen, tokens) = (&self.pen, self.pen.tokens);
        let text = match self.card.diagnostics.len() - 1 {
            0 => first.clone(),
            more => format!("{first} (and {more} more)"),
        };
        let (padding, width) = (vec2(7.0, 5.0) * pen.zoom, self.rect.width().max(170.0 * pen.zoom));
        let text = pen.layout(&text, pen.font(11.0), width - 2.0 * padding.x, 4);
        let corner = self.rect.left_bottom() + vec2(0.0, 6.0 * pen.zoom);
        let rect = Rect::from_min_size(corner, text.size() + 2.0 * padding);
        pen.painter.rect_filled(rect, 5.0 * pen.zoom, tokens.node.lerp_to_gamma(tokens.error, 0.3));
        pen.painter.galley(corner + padding, text, tokens.text_strong);
    }
}
