//! Holds back keys that were typed ahead of the window.
//!
//! A slow frame brings a click and the typing after it all at once. The clicked field has no focus
//! yet, so its letters would run as shortcuts, and X deletes nodes.

use egui::{Context, Event, Key, RawInput};

/// A click or a command has its effect at the end of its frame. What it opens is measured in the
/// next, and takes the focus in the one after.
const FRAMES_TO_TAKE_FOCUS: u8 = 2;

#[derive(Default)]
pub struct Pacing {
    /// The first key that had to wait, and all that came after it.
    held: Vec<Event>,
    frames_left: u8,
}

impl egui::Plugin for Pacing {
    fn debug_name(&self) -> &'static str {
        "key pacing"
    }

    fn input_hook(&mut self, ctx: &Context, input: &mut RawInput) {
        self.held.append(&mut input.events);
        let is_typing = ctx.text_edit_focused();
        let mut must_wait = self.frames_left > 0;
        self.frames_left = self.frames_left.saturating_sub(1);
        let mut follows_its_key = false;
        let ready = self.held.iter().take_while(|event| {
            let is_key = matches!(event, Event::Key { pressed: true, .. });
            let needs_focus = match event {
                Event::Text(_) => !follows_its_key,
                Event::Paste(_) | Event::Copy | Event::Cut | Event::Ime(_) => true,
                _ => is_key,
            };
            if must_wait && needs_focus {
                return false;
            }
            follows_its_key = is_key;
            if may_move_focus(event, is_typing) {
                (must_wait, self.frames_left) = (true, FRAMES_TO_TAKE_FOCUS);
            }
            true
        });
        let count = ready.count();
        input.events = self.held.drain(..count).collect();
    }

    fn on_end_pass(&mut self, ui: &mut egui::Ui) {
        if !self.held.is_empty() {
            ui.request_repaint();
        }
    }
}

fn may_move_focus(event: &Event, is_typing: bool) -> bool {
    match event {
        Event::PointerButton { pressed, .. } => !pressed,
        Event::Key { key, pressed: true, repeat: false, modifiers, .. } => {
            !is_typing || modifiers.command || matches!(key, Key::Enter | Key::Tab | Key::Escape)
        }
        _ => false,
    }
}
