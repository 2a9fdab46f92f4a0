//! The menus of nodes, wires, frames and pins.

use egui::containers::menu::menu_style;
use egui::{Align, Button, Layout, PopupKind, Pos2, Ui, WidgetInfo, WidgetType};

use super::{Popup, Rename};
use crate::document::{Edit, Frame, Input, Link, Port, Sink};
use crate::editor::{Card, GraphCommand, InputRow, Named, OpenDocument, blank_value};
use crate::library::PortType;
use crate::types::{RenderState, Type, Value};
use crate::ui::canvas::Canvas;
use crate::ui::canvas::paint::{FRAME_COLORS, convert, shown_value};
use crate::ui::commands::graph_shortcut;
use crate::ui::panels::blends;

pub struct Menu {
    /// On the screen.
    pub at: Pos2,
    pub subject: Subject,
}

pub enum Subject {
    Selection,
    Input(Port),
    Output(Link),
}

impl Menu {
    /// Returns whether it stays open.
    pub fn show(&self, ui: &Ui, canvas: &mut Canvas, document: &mut OpenDocument) -> bool {
        let (mut open, sheet) = (true, document.sheet().clone());
        let id = ui.id().with(("menu", self.at.x.to_bits(), self.at.y.to_bits()));
        egui::Popup::new(id, ui.ctx().clone(), self.at, ui.layer_id())
            .kind(PopupKind::Menu)
            .layout(Layout::top_down_justified(Align::Min))
            .style(menu_style)
            .open_bool(&mut open)
            .show(|ui| {
                ui.set_min_width(180.0);
                match &self.subject {
                    Subject::Selection => selection_menu(ui, canvas, document),
                    Subject::Output(link) => output_menu(ui, link, document),
                    Subject::Input(port) => {
                        match sheet.input(port).map(|pin| sheet.input_at(pin)) {
                            Some((card, row)) => input_menu(ui, card, row, canvas, document),
                            None => ui.close(),
                        }
                    }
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
    chosen.into_iter().for_each(|command| canvas.run(command, document, ui.ctx()));
}

fn command_buttons(ui: &mut Ui, commands: &[GraphCommand]) -> Option<GraphCommand> {
    let clicked = commands.iter().filter(|command| {
        let shortcut = graph_shortcut(ui.ctx(), **command);
        let button = ui.add(Button::new(command.title()).shortcut_text(shortcut));
        button.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, command.title()));
        button.clicked()
    });
    clicked.copied().reduce(|first, _| first)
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
            document.change("Colour Frame", |draft| {
                draft.selection.frames.clone().into_iter().try_for_each(|id| {
                    let frame =
                        draft.graph().frames.get(&id).map(|it| Frame { color, ..it.clone() });
                    draft.apply(Edit::SetFrame { id, frame })
                })
            });
        }
    }
}

fn output_menu(ui: &mut Ui, link: &Link, document: &mut OpenDocument) {
    let Some(pin) = document.sheet().output(link) else { return ui.close() };
    let row = document.sheet().output_at(pin).1;
    let (is_picture, is_wired) = (row.ty.and_then(Type::width).is_some(), row.wired);
    let is_shown = document.shown() == Some(link);
    if ui.add_enabled(is_picture, Button::selectable(is_shown, "Show in Preview")).clicked() {
        document.show((!is_shown).then(|| link.clone()));
    }
    if ui.add_enabled(is_wired, Button::new("Disconnect")).clicked() {
        document.change("Disconnect", |draft| draft.cut_wires(|wire| wire.from == pin));
    }
}

fn input_menu(
    ui: &mut Ui,
    card: &Card,
    row: &InputRow,
    canvas: &mut Canvas,
    document: &mut OpenDocument,
) {
    let port = card.port(row);
    if port == Port::output("") {
        if ui.button("Add Output").clicked() {
            document.change("Add Output", |draft| draft.add_output("out"));
        }
        return;
    }
    let param = match &row.input {
        Some(Input::Param(name)) => document.graph().params.get_key_value(name),
        _ => None,
    };
    let param = param.map(|(name, param)| (name.clone(), param.value.clone()));
    let value =
        shown_value(card, row, document.effect().color_space).or(row.ty.and_then(blank_value));
    let rect = row.rect.translate(card.rect.min.to_vec2());
    let mut rename =
        |named, name: &str| canvas.popup = Some(Popup::Rename(Rename::new(named, rect, name)));
    match (param, &value) {
        (Some((name, value)), _) => {
            if ui.button("Rename Parameter").clicked() {
                rename(Named::Param(name.clone()), &name);
            }
            if ui.button("Convert to Value").clicked() {
                document.edit(Edit::SetInput { port: port.clone(), input: Some(value.into()) });
            }
        }
        (None, Some(value)) if row.link().is_none() => {
            if ui.button("Convert to Parameter").clicked()
                && let Some(name) =
                    document.change("Add Parameter", |it| it.promote(&port, value.clone()))
            {
                rename(Named::Param(name.clone()), &name);
            }
        }
        _ => {}
    }
    param_choices(ui, row, &port, document);
    if let Some(value) = &value {
        kind_choices(ui, row, &port, value, document);
    }
    ui.separator();
    let clear = if row.link().is_some() { "Disconnect" } else { "Reset to Default" };
    if ui.add_enabled(row.input.is_some(), Button::new(clear)).clicked() {
        document.change(clear, |draft| draft.set_input(port.clone(), None));
    }
    if port.sink == Sink::Outputs {
        if ui.button("Rename Output").clicked() {
            rename(Named::Output(port.name.clone()), &port.name);
        }
        if ui.button("Delete Output").clicked() {
            document.edit(Edit::RemoveOutput(port.name));
        }
    }
}

fn param_choices(ui: &mut Ui, row: &InputRow, port: &Port, document: &mut OpenDocument) {
    let params = document.graph().ordered_params().into_iter();
    let fitting = params.filter(|(_, param)| row.accepts(param.value.ty()));
    let names: Vec<String> = fitting.map(|(name, _)| name.clone()).collect();
    ui.add_enabled_ui(!names.is_empty(), |ui| {
        ui.menu_button("Use Parameter", |ui| {
            egui::ScrollArea::vertical().max_height(400.0).show(ui, |ui| {
                for name in &names {
                    if ui.selectable_label(row.input == Some(Input::param(name)), name).clicked() {
                        document.change("Use Parameter", |draft| draft.bind(port, name));
                    }
                }
            });
        });
    });
}

/// The kinds of value that can be typed on this input.
fn kind_choices(
    ui: &mut Ui,
    row: &InputRow,
    port: &Port,
    value: &Value,
    document: &mut OpenDocument,
) {
    let kinds = [
        ("Number", Value::Float(0.0)),
        ("Vector 2", Value::Vec2([0.0; 2])),
        ("Vector 3", Value::Vec3([0.0; 3])),
        ("Vector 4", Value::Vec4([0.0; 4])),
        ("Colour", Value::Color([0.0; 4])),
    ];
    let fixed = match row.port().map(|port| &port.ty) {
        Some(PortType::Fixed(ty)) => Some(*ty),
        _ => None,
    };
    let suits = |like: &Value| match (fixed, like) {
        (None, _) => true,
        (Some(ty), Value::Color(_)) => matches!(ty, Type::Vec3 | Type::Vec4),
        (Some(ty), Value::Float(_)) => matches!(ty, Type::Vec2 | Type::Vec3 | Type::Vec4),
        (ty, _) => ty == like.ty(),
    };
    let space = document.effect().color_space;
    for (index, (name, like)) in kinds.iter().filter(|(_, like)| suits(like)).enumerate() {
        if index == 0 {
            ui.separator();
        }
        let is_typed = matches!(row.input, None | Some(Input::Value(_)));
        if ui.selectable_label(is_typed && like.kind_name() == value.kind_name(), *name).clicked() {
            let mut converted = convert(value, like, space);
            // A number that becomes a colour should be one that can be seen.
            if let (Value::Color([.., alpha]), None) =
                (&mut converted, row.value().filter(|it| it.ty() == Some(Type::Vec4)))
            {
                *alpha = 1.0;
            }
            document.edit(Edit::SetInput { port: port.clone(), input: Some(converted.into()) });
        }
    }
}
