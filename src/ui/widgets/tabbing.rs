//! Tab goes round the typed fields of one node or panel.
//!
//! egui would pass the focus to any widget, such as a button, and the letters typed next would then
//! run as shortcuts.

use egui::{Context, FocusDirection, Id, Key, LayerId, Ui};

/// A popup has a layer of its own, which sets its fields apart from those of what opened it.
type Group = (Option<Id>, LayerId);

#[derive(Default)]
struct TabOrder {
    owner: Option<Id>,
    /// Those shown so far in this pass.
    fields: Vec<(Group, Id)>,
    asked: Option<Jump>,
    /// It is made a pass later, because what was entered may add or move fields.
    due: Option<Jump>,
}

#[derive(Clone, Copy)]
struct Jump {
    group: Group,
    from: Id,
    /// The field's place in its group, in case what was entered gives it another id.
    place: usize,
    step: isize,
}

impl TabOrder {
    fn members(&self, group: Group) -> Vec<Id> {
        self.fields.iter().filter(|(it, _)| *it == group).map(|(_, id)| *id).collect()
    }
}

impl egui::Plugin for TabOrder {
    fn debug_name(&self) -> &'static str {
        "tab order"
    }

    fn on_end_pass(&mut self, ui: &mut Ui) {
        if let Some(Jump { group, from, place, step }) = self.due {
            let fields = self.members(group);
            let place = fields.iter().position(|field| *field == from).unwrap_or(place);
            if let Some(index) = (place as isize + step).checked_rem_euclid(fields.len() as isize) {
                ui.memory_mut(|memory| memory.request_focus(fields[index as usize]));
                ui.request_repaint();
            }
        }
        *self = Self { due: self.asked, ..Self::default() };
    }
}

/// The fields shown from now on belong to this node or panel.
pub fn group_fields(ctx: &Context, owner: Id) {
    ctx.plugin_or_default::<TabOrder>().lock().owner = Some(owner);
}

/// Gives a field its place in the round. Returns whether Tab is leaving it.
pub(super) fn take_place(ui: &Ui, field: Id) -> bool {
    let is_left = ui.memory(|memory| memory.has_focus(field))
        && ui.input(|input| input.key_pressed(Key::Tab) && !input.modifiers.command);
    let order = ui.ctx().plugin_or_default::<TabOrder>();
    let mut order = order.lock();
    let group = (order.owner, ui.layer_id());
    if is_left {
        let step = if ui.input(|input| input.modifiers.shift) { -1 } else { 1 };
        order.asked = Some(Jump { group, from: field, place: order.members(group).len(), step });
        ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
    }
    if ui.is_enabled() {
        order.fields.push((group, field));
    }
    is_left
}
