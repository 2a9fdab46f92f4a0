//! The buttons, rows and dialog frame that give every panel the same look.

use egui::text::{CCursor, CCursorRange};
use egui::{
    Align, Align2, Button, Color32, Context, FontId, Frame, Id, Layout, Modal, ModalResponse,
    Response, RichText, Sense, TextEdit, TextStyle, TextWrapMode, Ui, WidgetInfo, WidgetText,
    WidgetType, vec2,
};

use super::theme;

pub const ROW_HEIGHT: f32 = 26.0;

/// A frameless square button. `label` is its tooltip and its name for screen readers.
pub fn icon_button(ui: &mut Ui, icon: &str, label: &str) -> Response {
    icon_toggle(ui, icon, label, false)
}

/// An [`icon_button`] that is lit while `on`.
pub fn icon_toggle(ui: &mut Ui, icon: &str, label: &str, on: bool) -> Response {
    let tokens = theme::tokens(ui.ctx());
    let (rect, response) = ui.allocate_exact_size(vec2(22.0, 22.0), Sense::click());
    response.widget_info(|| WidgetInfo::selected(WidgetType::Button, ui.is_enabled(), on, label));
    let (fill, color) = match (on, response.hovered() || response.has_focus()) {
        (true, _) => (tokens.selection, tokens.text_strong),
        (false, true) => (tokens.control_hovered, tokens.text_strong),
        (false, false) => (Color32::TRANSPARENT, tokens.text),
    };
    ui.painter().rect_filled(rect, theme::RADIUS, fill);
    ui.painter().text(
        rect.center(),
        Align2::CENTER_CENTER,
        icon,
        FontId::proportional(13.0),
        color,
    );
    response.on_hover_text(label)
}

/// The button that a dialog or panel is there for.
pub fn primary_button(ui: &mut Ui, label: &str) -> Response {
    let tokens = theme::tokens(ui.ctx());
    let text = theme::title(label).color(tokens.on_accent);
    ui.add(Button::new(text).fill(tokens.accent).min_size(vec2(76.0, ROW_HEIGHT)))
}

/// A button to stand beside a [`primary_button`].
pub fn secondary_button(ui: &mut Ui, label: &str) -> Response {
    ui.add(Button::new(label).min_size(vec2(76.0, ROW_HEIGHT)))
}

/// One line of a list, as wide as the list: an icon, a label and a faint detail on the right.
pub fn list_row(
    ui: &mut Ui,
    (icon, icon_color): (&str, Color32),
    label: &str,
    detail: &str,
    selected: bool,
) -> Response {
    let tokens = theme::tokens(ui.ctx());
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::click());
    response
        .widget_info(|| WidgetInfo::selected(WidgetType::Button, ui.is_enabled(), selected, label));
    if selected || response.hovered() {
        let fill = if selected { tokens.selection } else { tokens.control };
        ui.painter().rect_filled(rect, theme::RADIUS, fill);
    }
    let inner = rect.shrink2(vec2(8.0, 0.0));
    ui.painter().text(
        inner.left_center(),
        Align2::LEFT_CENTER,
        icon,
        FontId::proportional(13.0),
        icon_color,
    );
    let fitted = |text: &str, width: f32| {
        WidgetText::from(text).into_galley(ui, Some(TextWrapMode::Truncate), width, TextStyle::Body)
    };
    let label = fitted(label, inner.width() - 24.0);
    let room = inner.width() - 40.0 - label.size().x;
    ui.painter().galley(
        inner.left_center() + vec2(24.0, -label.size().y / 2.0),
        label,
        tokens.text_strong,
    );
    if room > 24.0 {
        let detail = fitted(detail, room);
        let corner = Align2::RIGHT_CENTER.align_size_within_rect(detail.size(), inner).min;
        ui.painter().galley(corner, detail, tokens.text_weak);
    }
    response
}

/// What an empty panel shows: a large faint icon over a line of help.
pub fn empty_state(ui: &mut Ui, icon: &str, text: &str) {
    ui.vertical_centered(|ui| {
        ui.add_space(((ui.available_height() - 70.0) / 2.0).max(4.0));
        ui.label(RichText::new(icon).size(24.0).weak());
        ui.weak(text);
    });
}

/// A titled dialog in the middle of the window, which blocks the rest.
pub fn dialog<R>(
    ctx: &Context,
    title: &str,
    width: f32,
    contents: impl FnOnce(&mut Ui) -> R,
) -> ModalResponse<R> {
    let frame = Frame::window(&ctx.global_style()).inner_margin(18);
    Modal::new(Id::new(("dialog", title))).frame(frame).show(ctx, |ui| {
        ui.set_width(width);
        ui.label(RichText::new(title).heading().strong());
        ui.add_space(6.0);
        contents(ui)
    })
}

/// The row at the foot of a dialog. Its buttons are added from the right.
pub fn dialog_buttons<R>(ui: &mut Ui, buttons: impl FnOnce(&mut Ui) -> R) -> R {
    ui.add_space(10.0);
    let size = vec2(ui.available_width(), ROW_HEIGHT);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), buttons).inner
}

/// Gives the keyboard to a text box, with its text selected or else the cursor at its end.
pub fn focus_text(ui: &Ui, id: Id, text: &str, selects_all: bool) {
    let end = CCursor::new(text.chars().count());
    let start = if selects_all { CCursor::new(0) } else { end };
    let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(start, end)));
    state.clear_undoer();
    state.store(ui.ctx(), id);
    ui.memory_mut(|memory| memory.request_focus(id));
}

/// As in "1 fault" and "2 faults".
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
