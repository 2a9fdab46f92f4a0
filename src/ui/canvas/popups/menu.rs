//! The menus of nodes, wires, frames and pins.

use egui::containers::menu::menu_style;
use egui::{Align, Button, Layout, PopupKind, Pos2, Ui, WidgetInfo, WidgetType};

use super::{Popup, Rename};
use crate::document::{Edit, Frame, Input, Link, Port, Sink};
use crate::editor::{Card, GraphCommand, InputRow, OpenDocument, RenameTarget};
use crate::types::{RenderState, Type};
use crate::ui::canvas::Canvas;
use crate::ui::canvas::paint::FRAME_COLORS;
use crate::ui::commands::Command;
use crate::ui::input_menu;
use crate::ui::panels::blends;

pub struct Menu {
    /// On the screen.
    pub at: Pos2,
    pub menu_target: MenuTarget,
}

pub enum MenuTarget {
    Selection,
    Input(Port),
    Output(Link),
}

impl Menu {
    /// Returns whether it stays open.
    pub fn show(&self, ui: &Ui, canvas: &mut Canvas, document: &mut OpenDocument) -> bool {
        let (mut open, graph_view) = (true, document.graph_view().clone());
        let id = ui.id().with(("menu", self.at.x.to_bits(), self.at.y.to_bits()));
        egui::Popup::new(id, ui.ctx().clone(), self.at, ui.layer_id())
            .kind(PopupKind::Menu)
            .layout(Layout::top_down_justified(Align::Min))
            .style(menu_style)
            .open_bool(&mut open)
            .show(|ui| {
                ui.set_min_width(180.0);
                ui.spacing_mut().button_padding.x = 6.0;
                match &self.menu_target {
                    MenuTarget::Selection => selection_menu(ui, canvas, document),
                    MenuTarget::Output(link) => output_menu(ui, link, document),
                    MenuTarget::Input(port) => match graph_view.input_row(port) {
                        Some((card, row)) => row_menu(ui, card, row, canvas, document),
                        None => ui.close(),
                    },
                }
            });
        open
    }
}

/// The commands that apply to the selection; the others are left out.
fn selection_menu(ui: &mut Ui, canvas: &mut Canvas, document: &mut OpenDocument) {
    use GraphCommand::*;
    let groups: [&[GraphCommand]; 4] = [
        &[ShowInPreview, Rename, Bypass, Collapse, MakeParameter, AddReroute, HideWire],
        &[EnterSubgraph, ExpandSubgraph, SaveSubgraph, MakeSubgraph, AddFrame],
        &[Cut, Copy, Duplicate],
        &[Detach, Dissolve, Delete],
    ];
    let has_nodes = !document.selection().nodes.is_empty();
    let applies = |command: &GraphCommand| {
        command.is_enabled(document) && (has_nodes || !matches!(command, ShowInPreview | AddFrame))
    };
    let groups = groups.map(|group| group.iter().copied().filter(applies).collect::<Vec<_>>());
    let mut chosen = None;
    for (index, group) in groups.iter().filter(|group| !group.is_empty()).enumerate() {
        if index > 0 {
            ui.separator();
        }
        chosen = chosen.or(command_buttons(ui, group));
    }
    if document.selection().nodes.len() > 1 {
        ui.separator();
        ui.menu_button("Arrange", |ui| {
            let all = GraphCommand::ALL.into_iter().filter(|it| matches!(it, Arrange | Align(_)));
            let enabled: Vec<_> = all.filter(|it| it.is_enabled(document)).collect();
            chosen = chosen.or(command_buttons(ui, &enabled));
        });
    }
    if let Some(&Sink::Pass(index)) = document.only_card().map(|card| &card.sink) {
        ui.separator();
        pass_menu(ui, index, document);
    }
    if !document.selection().frames.is_empty() {
        ui.separator();
        ui.menu_button("Frame Colour", |ui| frame_colors(ui, document));
    }
    if let Some(command) = chosen {
        canvas.run(command, document, ui.ctx());
    }
}

fn command_buttons(ui: &mut Ui, commands: &[GraphCommand]) -> Option<GraphCommand> {
    let mut clicked = None;
    for &command in commands {
        let shortcut = Command::Graph(command).keys_text(ui.ctx());
        let button = ui.add(Button::new(command.title()).shortcut_text(shortcut));
        button.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, command.title()));
        clicked = clicked.or(button.clicked().then_some(command));
    }
    clicked
}

fn pass_menu(ui: &mut Ui, index: usize, document: &mut OpenDocument) {
    let Some(pass) = document.effect().passes.get(index) else { return };
    let (state, mut enabled, mut solo) = (pass.state, pass.enabled, document.solo() == Some(index));
    for (blend, name) in blends(state.blend) {
        if ui.selectable_label(state.blend == blend, format!("{name} Blend")).clicked() {
            document.edit(Edit::SetPassState { index, state: RenderState { blend, ..state } });
        }
    }
    ui.separator();
    if ui.checkbox(&mut enabled, "Enabled").clicked() {
        document.edit(Edit::SetPassEnabled { index, enabled });
    }
    if ui.checkbox(&mut solo, "Solo").clicked() {
        document.set_solo(solo.then_some(index));
    }
}

fn frame_colors(ui: &mut Ui, document: &mut OpenDocument) {
    let colors = FRAME_COLORS.map(|(name, color)| (name, Some(color)));
    for (name, color) in [("Grey", None)].into_iter().chain(colors) {
        if ui.button(name).clicked() {
            document.change("Colour Frame", |transaction| {
                transaction.selection.frames.clone().into_iter().try_for_each(|id| {
                    let frame =
                        transaction.graph().frames.get(&id).map(|it| Frame { color, ..it.clone() });
                    transaction.apply(Edit::SetFrame { id, frame })
                })
            });
        }
    }
}

fn output_menu(ui: &mut Ui, link: &Link, document: &mut OpenDocument) {
    let Some(pin) = document.graph_view().output(link) else { return ui.close() };
    let row = document.graph_view().output_at(pin).1;
    let (is_picture, is_wired) = (row.ty.and_then(Type::width).is_some(), row.wired);
    let is_shown = document.preview().shown() == Some(link);
    if ui.add_enabled(is_picture, Button::selectable(is_shown, "Show in Preview")).clicked() {
        document.show((!is_shown).then(|| link.clone()));
    }
    if ui.add_enabled(is_wired, Button::new("Disconnect")).clicked() {
        document.change("Disconnect", |transaction| transaction.cut_wires(|wire| wire.from == pin));
    }
}

fn row_menu(
    ui: &mut Ui,
    card: &Card,
    row: &InputRow,
    canvas: &mut Canvas,
    document: &mut OpenDocument,
) {
    let port = card.port(row);
    if port == Port::output("") {
        if ui.button("Add Output").clicked() {
            document.change("Add Output", |transaction| transaction.add_output("out"));
        }
        return;
    }
    let rect = row.rect.translate(card.rect.min.to_vec2());
    let mut rename =
        |named, name: &str| canvas.popup = Some(Popup::Rename(Rename::new(named, rect, name)));
    if let Some(Input::Param(name)) = &row.input
        && document.graph().params.contains_key(name)
        && ui.button("Rename Parameter").clicked()
    {
        rename(RenameTarget::Param(name.clone()), name);
    }
    if let Some(name) = input_menu::show(ui, card, row, document) {
        rename(RenameTarget::Param(name.clone()), &name);
    }
    if port.sink == Sink::Outputs {
        if ui.button("Rename Output").clicked() {
            rename(RenameTarget::Output(port.name.clone()), &port.name);
        }
        if ui.button("Delete Output").clicked() {
            document.edit(Edit::RemoveOutput(port.name));
        }
    }
}
