//! The size of a card and the places of its parts, in canvas units: points at a zoom of 1.
//!
//! No font takes part, so a layout made without a window fits the one that is drawn.

use egui::emath::{Pos2, Rect, Vec2, pos2, vec2};

use super::{Card, CardKind, InputRow, port_title};
use crate::document::Input;
use crate::library::{PortDefault, PortType};
use crate::types::{Matrix, Value};

pub const HEADER: f32 = 28.0;
const ROW: f32 = 23.0;
const OUTPUT_ROW: f32 = 20.0;
/// From a card's edge to its labels and fields.
pub const MARGIN: f32 = 11.0;
pub const CODE_LINE: f32 = 14.0;
/// The lines of a code node that its card shows.
pub const CODE_LINES: usize = 10;
const EXPRESSION_LINE: f32 = 15.0;
/// The lines of an expression that its card shows.
const EXPRESSION_LINES: usize = 16;
pub const THUMBNAIL: f32 = 128.0;
/// The room above the first row and below the last.
const PADDING: f32 = 4.0;
const MIN_WIDTH: f32 = 140.0;
const MAX_WIDTH: f32 = 280.0;
const PILL_HEIGHT: f32 = 26.0;
const REROUTE: Vec2 = vec2(36.0, 16.0);

/// About how wide a label is.
pub fn text_width(text: &str) -> f32 {
    text.chars().take(80).map(letter_width).sum()
}

fn letter_width(letter: char) -> f32 {
    match letter {
        'i' | 'j' | 'l' | 'I' | ' ' | '.' => 3.4,
        'f' | 'r' | 't' => 4.6,
        'm' | 'w' | 'M' | 'W' => 10.8,
        'A'..='Z' => 8.4,
        _ if letter < '\u{2e80}' => 7.2,
        _ => 12.0,
    }
}

/// Gives the card its size, at the origin, and places its rows.
pub(super) fn measure(card: &mut Card) {
    let size = match card.form {
        CardKind::Box => return measure_box(card),
        CardKind::Reroute => REROUTE,
        CardKind::Parameter | CardKind::NamedReroute => {
            vec2(rounded_up(text_width(&card.title) + 48.0).min(MAX_WIDTH), PILL_HEIGHT)
        }
    };
    card.rect = Rect::from_min_size(Pos2::ZERO, size);
    card.inputs.iter_mut().for_each(|row| row.rect = card.rect);
    card.outputs.iter_mut().for_each(|row| row.y = size.y / 2.0);
}

fn measure_box(card: &mut Card) {
    let (width, collapsed) = (box_width(card), card.is_collapsed());
    let mut bottom = HEADER + PADDING;
    let mut take = |height: f32| {
        bottom += height;
        Rect::from_min_max(pos2(0.0, bottom - height), pos2(width, bottom))
    };
    let (in_header, beside) = (card.outputs.len() == 1, has_outputs_beside(card));
    for (index, row) in card.outputs.iter_mut().enumerate().filter(|_| !beside) {
        let folded = in_header || (collapsed && index > 0 && !row.wired);
        row.y = if folded { HEADER / 2.0 } else { take(OUTPUT_ROW).center().y };
    }
    let text = card.text.as_ref().filter(|_| !collapsed);
    card.text_rect = text.map(|(name, text)| match *name {
        "code" => take(text.lines().take(CODE_LINES).count().max(1) as f32 * CODE_LINE + 14.0),
        _ => {
            let lines = lines_of(shown_text(name, text), width);
            take(ROW + 4.0 + (lines - 1) as f32 * EXPRESSION_LINE)
        }
    });
    let heights = Vec::from_iter(card.inputs.iter().map(|row| row_height(card, row)));
    for (row, height) in card.inputs.iter_mut().zip(heights) {
        row.rect = take(if collapsed && row.link().is_none() { 0.0 } else { height });
    }
    if !collapsed && has_picture(card) {
        let outputs = if beside { card.outputs.len() as f32 * OUTPUT_ROW } else { 0.0 };
        let well = take(THUMBNAIL.max(outputs) + 6.0).shrink2(vec2(6.0, 0.0));
        let left = if beside { well.left() } else { well.center().x - THUMBNAIL / 2.0 };
        card.thumbnail =
            Some(Rect::from_min_size(pos2(left, well.top() + 4.0), Vec2::splat(THUMBNAIL)));
        for (index, row) in card.outputs.iter_mut().enumerate().filter(|_| beside) {
            row.y = well.top() + 4.0 + (index as f32 + 0.5) * OUTPUT_ROW;
        }
    }
    let height = if bottom == HEADER + PADDING { HEADER } else { bottom + PADDING };
    card.rect = Rect::from_min_size(Pos2::ZERO, vec2(width, height));
}

/// A placeholder's reason is its first line. The rest holds its pins and the author's code.
pub fn shown_text<'a>(setting: &str, text: &'a str) -> &'a str {
    if setting == "reason" { text.lines().next().unwrap_or_default() } else { text }
}

/// About how many lines an expression wraps to, on a card of this width.
fn lines_of(expression: &str, width: f32) -> usize {
    let room = width - 2.0 * MARGIN - 6.0;
    let (mut lines, mut used) = (1, 0.0);
    for word in expression.split_inclusive(' ') {
        let length: f32 = word.chars().map(letter_width).sum();
        if used > 0.0 && used + length > room {
            (lines, used) = (lines + 1, 0.0);
        }
        used += length;
        lines += (used / room) as usize;
        used %= room;
    }
    lines.min(EXPRESSION_LINES)
}

/// A list of channels fits beside the picture, which spares the card its height.
fn has_outputs_beside(card: &Card) -> bool {
    let are_short = card.outputs.iter().all(|row| text_width(&row.title) < 45.0);
    card.outputs.len() > 2 && are_short && has_picture(card) && !card.is_collapsed()
}

fn row_height(card: &Card, row: &InputRow) -> f32 {
    let editor = match (row.port().map(|port| &port.ty), shown_matrix(row)) {
        (Some(PortType::Gradient), _) => 2.0 * ROW,
        (Some(PortType::Curve), _) => 4.0 * ROW,
        (_, Some(matrix)) => matrix.size() as f32 * OUTPUT_ROW,
        _ => ROW,
    };
    heading_height(card, row) + editor
}

/// A tall editor has a line above it for its title or its parameter, if there is one to tell.
pub fn heading_height(card: &Card, row: &InputRow) -> f32 {
    let is_named = row.is_ramp() && (row.param().is_some() || card.subgraph().is_some());
    let is_tall = is_named || shown_matrix(row).is_some();
    if is_tall && card.form == CardKind::Box { ROW } else { 0.0 }
}

fn shown_matrix(row: &InputRow) -> Option<&Matrix> {
    match (&row.input, row.port().map(|port| &port.default)) {
        (Some(Input::Value(Value::Matrix(matrix))), _)
        | (None, Some(PortDefault::Value(Value::Matrix(matrix)))) => Some(matrix),
        _ => None,
    }
}

/// Constants show their value instead. A texture or a matrix is no picture, and nor is what differs
/// only from particle to particle.
fn has_picture(card: &Card) -> bool {
    let Some(definition) = card.definition.as_ref().filter(|_| !card.is_constant()) else {
        return false;
    };
    const UNPICTURED: [&str; 10] = [
        "time",
        "placeholder",
        "particle_burst",
        "particle_stream",
        "random_between",
        "emitter_shape",
        "particle_motion",
        "particle_turbulence",
        "trail_time",
        "place_particle",
    ];
    let first =
        definition.outputs.first().filter(|_| !UNPICTURED.contains(&definition.kind.as_str()));
    first.is_some_and(|port| port.ty.is_none_or(|ty| ty.width().is_some()))
}

fn box_width(card: &Card) -> f32 {
    let title = text_width(&card.title) * 1.06 + 40.0;
    let text = card.text.iter().map(|(name, text)| match *name {
        "code" => MAX_WIDTH,
        _ => shown_text(name, text).chars().take(80).count() as f32 * 7.0 + 16.0,
    });
    let inputs = card.inputs.iter().map(|row| label_width(row) + field_width(row));
    let picture = if has_outputs_beside(card) { THUMBNAIL } else { 0.0 };
    let outputs = card.outputs.iter().map(|row| picture + text_width(&row.title));
    let widest = inputs.chain(outputs).chain(text).fold(title, f32::max);
    rounded_up(widest + 2.0 * MARGIN).clamp(MIN_WIDTH, MAX_WIDTH)
}

/// The room that a row keeps for its label, up to its field.
pub fn label_width(row: &InputRow) -> f32 {
    match row.port().map(|port| &port.ty) {
        Some(PortType::Gradient | PortType::Curve) => 0.0,
        _ if shown_matrix(row).is_some() => 0.0,
        _ => text_width(&row.title).min(MAX_WIDTH / 2.0) + 7.0,
    }
}

/// The room that a row's value would like.
pub fn field_width(row: &InputRow) -> f32 {
    let default = row.port().map(|port| &port.default);
    match (&row.input, default) {
        (Some(Input::Link(_)), _) | (None, None) => 0.0,
        _ if row.is_ramp() => 156.0,
        (Some(Input::Param(name)), _) => text_width(name) + 16.0,
        (Some(Input::Value(value)), _) | (None, Some(PortDefault::Value(value))) => {
            value_width(value, row)
        }
        (None, Some(PortDefault::Image(_))) => 96.0,
        (None, Some(other)) => text_width(&port_title(other.label().unwrap_or_default())),
    }
}

fn value_width(value: &Value, row: &InputRow) -> f32 {
    match (value, row.port().map(|port| &port.ty)) {
        (_, Some(PortType::Choice(choices))) => {
            choices.iter().map(|choice| text_width(choice) + 28.0).fold(0.0, f32::max)
        }
        (Value::Gradient(_) | Value::Curve(_) | Value::Matrix(_), _) => 156.0,
        (Value::Texture(_), _) => 96.0,
        (Value::Bool(_), _) => 20.0,
        (Value::Float(number), _) => numbers_width(&[*number]).max(54.0),
        (Value::Vec2(numbers), _) => numbers_width(numbers).max(84.0),
        (Value::Vec3(numbers), _) => numbers_width(numbers).max(114.0),
        (Value::Vec4(numbers), _) => numbers_width(numbers).max(144.0),
        _ => 54.0,
    }
}

/// Equal fields that each hold all the digits of the longest number. Text a little smaller will
/// do, so that a card keeps its width while a number of ordinary length is dragged.
fn numbers_width(numbers: &[f32]) -> f32 {
    let widths = numbers.iter().map(|number| 0.9 * text_width(&format!("{number:?}")) + 4.0);
    widths.fold(0.0, f32::max) * numbers.len() as f32
}

fn rounded_up(width: f32) -> f32 {
    (width / 10.0).ceil() * 10.0
}
