//! Matches key presses to the shortcuts in the table, which are written like `Ctrl+Shift+S`.

use egui::{Context, Event, FocusDirection, Key, Modifiers, Popup};

use super::{Command, entries};
use crate::editor::GraphCommand;

pub fn text(ctx: &Context, keys: &str) -> String {
    if ctx.os().is_mac() {
        keys.replace("Ctrl", "Cmd").replace("Alt", "Option")
    } else {
        keys.to_owned()
    }
}

fn is_match(keys: &str, key: Key, held: Modifiers) -> bool {
    let mut name = keys;
    let [ctrl, alt, shift] = ["Ctrl+", "Alt+", "Shift+"]
        .map(|modifier| name.strip_prefix(modifier).map(|rest| name = rest).is_some());
    // Which symbols and digits need Shift depends on the keyboard.
    let is_symbol = name.len() == 1 && !name.starts_with(char::is_alphabetic);
    Key::from_name(name) == Some(key)
        && ctrl == (held.command || held.ctrl)
        && alt == held.alt
        && (shift == held.shift || is_symbol)
}

/// The commands whose keys were pressed this frame. Those presses reach no widget.
pub fn take_pressed(
    ctx: &Context,
    is_typing: bool,
    is_enabled: impl Fn(&Command) -> bool,
) -> Vec<Command> {
    let has_focus = ctx.memory(|memory| memory.focused().is_some());
    let has_popup = Popup::is_any_open(ctx);
    let applies =
        |command: &Command| (!is_typing || command.works_while_typing()) && is_enabled(command);
    let mut pressed = Vec::new();
    let mut events = ctx.input_mut(|input| std::mem::take(&mut input.events));
    events.retain(|event| {
        let &Event::Key { key, modifiers, repeat, pressed: true, .. } = event else {
            let clipboard = match event {
                Event::Copy => Some(Command::Graph(GraphCommand::Copy)),
                Event::Cut => Some(Command::Graph(GraphCommand::Cut)),
                _ => None,
            };
            pressed.extend(clipboard.filter(applies));
            return true;
        };
        let is_for_a_widget = has_popup || (has_focus && key == Key::Tab);
        if is_for_a_widget && !modifiers.ctrl && !modifiers.command {
            return true;
        }
        let entry =
            entries().find(|entry| entry.keys.iter().any(|keys| is_match(keys, key, modifiers)));
        let Some(command) = entry.map(|entry| &entry.command).filter(|command| applies(command))
        else {
            return true;
        };
        if !repeat || command.repeats() {
            pressed.push(command.clone());
        }
        ctx.memory_mut(|memory| memory.move_focus(FocusDirection::None));
        false
    });
    ctx.input_mut(|input| input.events = events);
    pressed
}
