//! The rows of a card: labels, and the editors of its values.

use egui::{Align, Color32, FontId, Id, Key, Rect, Ui, vec2};

use super::card::CardPainter;
use crate::document::{Input, Node, Port, Sink};
use crate::editor::measure::{
    CODE_LINE, CODE_LINES, HEADER, MARGIN, field_width, heading_height, label_width, shown_text,
    text_width,
};
use crate::editor::{InputRow, OpenDocument, port_title};
use crate::library::PortDefault;
use crate::types::{Blend, Value};
use crate::ui::canvas::card_id;
use crate::ui::highlight;
use crate::ui::widgets::{self, Change, Field};

/// Something that the artist did to a card, to be applied once the canvas has been painted.
pub(super) enum CardEdit {
    Value { gesture: Id, port: Port, value: Value, change: Change },
    Text { node: String, setting: &'static str, text: String },
}

impl CardEdit {
    pub fn apply(self, ui: &Ui, document: &mut OpenDocument) {
        ui.ctx().request_repaint();
        match self {
            Self::Text { node, setting, text } => {
                document.change("Change Node", |transaction| {
                    transaction.set_text(&node, setting, text)
                });
            }
            Self::Value { .. } if ui.input(|input| input.key_pressed(Key::Escape)) => {
                document.cancel_gesture();
            }
            Self::Value { gesture, port, value, change } => {
                if change.changed {
                    document.edit_during(gesture.value(), document.input_edit(port, value));
                }
                if change.finished {
                    document.end_gesture();
                }
            }
        }
    }
}

impl CardPainter<'_> {
    pub(super) fn show_rows(&self, ui: &mut Ui) -> Vec<CardEdit> {
        let (card, pen) = (self.card, &self.pen);
        for output in card.outputs.iter().filter(|output| output.y > HEADER) {
            let line = Rect::from_x_y_ranges(0.0..=card.rect.width(), output.y..=output.y);
            let line = self.place(line.shrink2(vec2(MARGIN, 0.0)));
            pen.line(&output.title, pen.font(12.0), line, Align::Max, pen.tokens.text);
        }
        widgets::group_fields(ui, card_id(ui, &card.key));
        let mut edits = Vec::from_iter(self.show_text(ui));
        let rows = card.inputs.iter().filter(|row| !row.is_folded());
        edits.extend(rows.filter_map(|row| self.show_row(ui, row)));
        edits
    }

    fn show_row(&self, ui: &mut Ui, row: &InputRow) -> Option<CardEdit> {
        let (pen, tokens) = (&self.pen, self.pen.tokens);
        let value = self.card.shown_value(row, self.scene.document.effect().color_space);
        let inner = row.rect.shrink2(vec2(MARGIN, 1.5));
        if heading_height(self.card, row) > 0.0 {
            return self.show_tall_row(ui, row, value, inner);
        }
        let is_wide = matches!(value, Some(Value::Vec2(_) | Value::Vec3(_) | Value::Vec4(_)));
        let wanted =
            if is_wide { f32::INFINITY } else { field_width(row).max(inner.width() * 0.58) };
        let left = (inner.left() + label_width(row)).max(inner.right() - wanted);
        let field = self.place(inner.with_min_x(left).with_max_x(inner.right() + 3.0));
        if label_width(row) > 0.0 {
            let color = match row.name.as_str() {
                _ if row.faulty => tokens.error,
                "" => tokens.text_weak,
                _ => tokens.text,
            };
            pen.line(&row.title, pen.font(12.0), self.place(inner), Align::Min, color);
        }
        match (&row.input, value) {
            (_, Some(value)) => return self.show_value(ui, row, value, field),
            (Some(Input::Param(name)), _) => self.paint_param(name, field),
            (Some(Input::Link(link)), _) if row.wire.is_none() => {
                self.paint_chip(&link.node, field, tokens.error);
            }
            (Some(Input::Link(_)), _) if self.is_ignored(row) => {
                pen.line("Not blended", pen.font(11.0), field, Align::Max, tokens.warning);
            }
            (None, _) => {
                let label = row.port().map(|port| &port.default).and_then(PortDefault::label);
                let label = port_title(label.unwrap_or_default());
                pen.line(&label, pen.font(11.0), field, Align::Max, tokens.text_weak);
            }
            _ => {}
        }
        None
    }

    /// A matrix, or a gradient or curve with a name, under a heading. A parameter's is edited here too.
    fn show_tall_row(
        &self,
        ui: &mut Ui,
        row: &InputRow,
        typed: Option<Value>,
        inner: Rect,
    ) -> Option<CardEdit> {
        let (pen, document) = (&self.pen, self.scene.document);
        let wide = inner.with_max_x(inner.right() + 3.0);
        let editor = wide.with_min_y(inner.top() + heading_height(self.card, row));
        let mut heading = wide.with_max_y(editor.top() - 3.0);
        if !row.is_ramp() || self.card.subgraph().is_some() {
            let color = if row.faulty { pen.tokens.error } else { pen.tokens.text };
            pen.line(&row.title, pen.font(12.0), self.place(heading), Align::Min, color);
            heading.min.x += text_width(&row.title).min(inner.width() / 2.0) + 7.0;
        }
        row.param().into_iter().for_each(|name| self.paint_param(name, self.place(heading)));
        let bound = || document.param_value(row.param()?).filter(|it| row.takes(it)).cloned();
        self.show_value(ui, row, typed.or_else(bound)?, self.place(editor))
    }

    /// One that the chosen variant changes has the accent's colour, as in its panel.
    fn paint_param(&self, name: &str, room: Rect) {
        let (pen, document) = (&self.pen, self.scene.document);
        let color = match document.param_value(name) {
            None => pen.tokens.error,
            Some(_) if document.is_overridden(name) => pen.tokens.accent,
            Some(value) => pen.type_color(value.ty()),
        };
        self.paint_chip(name, room, color);
    }

    /// An opaque pass takes no notice of its alpha, which puzzles whoever has just wired it.
    fn is_ignored(&self, row: &InputRow) -> bool {
        let Sink::Pass(index) = self.card.sink else { return false };
        let pass = self.scene.document.effect().passes.get(index);
        row.name == "alpha" && pass.is_some_and(|pass| pass.state.blend == Blend::Opaque)
    }

    fn show_value(
        &self,
        ui: &mut Ui,
        row: &InputRow,
        mut value: Value,
        rect: Rect,
    ) -> Option<CardEdit> {
        let document = self.scene.document;
        let id = card_id(ui, &self.card.key).with(("value", &row.name));
        let label = format!("{} {}", self.card.title, row.title);
        let field = Field::new(id, rect, &label)
            .scale(self.pen.zoom)
            .folder(document.folder())
            .color_space(document.effect().color_space);
        let change = widgets::input(ui, &field, row.port(), &mut value);
        let port = (change != Change::NONE).then(|| self.card.port(row))?;
        Some(CardEdit::Value { gesture: id, port, value, change })
    }

    /// The name of what an input reads, at the right of `room`.
    fn paint_chip(&self, name: &str, room: Rect, color: Color32) {
        let (pen, padding) = (&self.pen, 7.0 * self.pen.zoom);
        let text = pen.layout(name, pen.font(11.5), (room.width() - 2.0 * padding).max(1.0), 1);
        let chip = room.with_min_x(room.right() - text.size().x - 2.0 * padding);
        let chip = chip.shrink2(vec2(0.0, pen.zoom));
        pen.painter.rect_filled(
            chip,
            chip.height() / 2.0,
            pen.tokens.node.lerp_to_gamma(color, 0.2),
        );
        let color = color.lerp_to_gamma(pen.tokens.text_strong, 0.4);
        pen.painter.galley(chip.center() - text.size() / 2.0, text, color);
    }

    /// An expression is edited in place. Code needs more room, so the card only shows its start.
    fn show_text(&self, ui: &mut Ui) -> Option<CardEdit> {
        let ((setting, text), rect) = (self.card.text.as_ref()?, self.card.text_rect?);
        let rect = self.place(rect.shrink2(vec2(MARGIN - 3.0, 3.0)));
        if *setting == "code" {
            self.paint_code(ui, text, rect);
            return None;
        }
        if *setting == "reason" {
            let (pen, reason) = (&self.pen, shown_text(setting, text));
            let font = FontId::proportional(pen.size(11.5));
            let galley = pen.painter.layout(reason.into(), font, pen.tokens.warning, rect.width());
            pen.painter.with_clip_rect(rect).galley(rect.min, galley, pen.tokens.warning);
            return None;
        }
        let (id, mut text) = (card_id(ui, &self.card.key).with(setting), text.clone());
        let label = format!("{} text", self.card.title);
        let field = Field::new(id, rect, &label).scale(self.pen.zoom);
        let edit = |text| CardEdit::Text { node: self.card.key.clone(), setting, text };
        if *setting == Node::BUFFER_SETTING {
            let names = self.scene.document.effect().buffers.keys();
            let options = Vec::from_iter(names.map(|name| (name.clone(), name.as_str())));
            return widgets::dropdown(ui, &field, &mut text, &options).changed.then(|| edit(text));
        }
        // The formula is typed next, and its letters must not run as shortcuts.
        if self.scene.canvas.just_added.as_ref() == Some(&self.card.key) {
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        widgets::text(ui, &field, &mut text).changed.then(|| edit(text))
    }

    fn paint_code(&self, ui: &Ui, code: &str, rect: Rect) {
        let pen = &self.pen;
        pen.painter.rect_filled(rect, 4.0 * pen.zoom, pen.tokens.field);
        let start = code.lines().take(CODE_LINES).collect::<Vec<_>>().join("\n");
        let mut job = highlight::layout(ui.ctx(), &start);
        for section in &mut job.sections {
            section.format.font_id = FontId::monospace(pen.size(10.0));
            section.format.line_height = Some(CODE_LINE * pen.zoom);
        }
        let inner = rect.shrink(5.0 * pen.zoom);
        let painter = pen.painter.with_clip_rect(inner);
        painter.galley(inner.min, painter.layout_job(job), pen.tokens.text);
    }
}
