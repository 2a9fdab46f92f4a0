//! The toolbar and the subgraph breadcrumbs over the canvas.

use egui::{Align, Button, Frame, Layout, RichText, Stroke, Ui, UiBuilder, vec2};

use super::{Canvas, POINTER_ONLY};
use crate::editor::{GraphCommand, OpenDocument};
use crate::ui::controls::icon_toggle;
use crate::ui::theme::{self, icon};

const TOOLS: [(GraphCommand, &str); 6] = [
    (GraphCommand::AddNode, icon::PLUS),
    (GraphCommand::Find, icon::MAGNIFYING_GLASS),
    (GraphCommand::Arrange, icon::TREE_STRUCTURE),
    (GraphCommand::FitAll, icon::CORNERS_OUT),
    (GraphCommand::ToggleCost, icon::GAUGE),
    (GraphCommand::ToggleMinimap, icon::MAP_TRIFOLD),
];

impl Canvas {
    pub(super) fn show_bar(&mut self, ui: &mut Ui, document: &mut OpenDocument) {
        let room = self.view.screen.shrink(8.0);
        let row = UiBuilder::new().max_rect(room).layout(Layout::left_to_right(Align::Min));
        let ui = &mut ui.new_child(row.id_salt("bar"));
        if let Some(command) = floating_panel(ui, "tools", |ui| self.tools(ui)) {
            // New nodes belong in the middle, not under the button.
            self.pointer.over = None;
            self.run(command, document, ui.ctx());
        }
        if !document.breadcrumbs().is_empty()
            && let Some(depth) = floating_panel(ui, "trail", |ui| breadcrumbs(ui, document))
        {
            document.leave_to(depth);
            ui.ctx().request_repaint();
        }
    }

    fn tools(&self, ui: &mut Ui) -> Option<GraphCommand> {
        let mut chosen = None;
        for (command, icon) in TOOLS {
            let on = self.is_on(command);
            if icon_toggle(ui, icon, command.title().trim_end_matches('…'), on).clicked() {
                chosen = Some(command);
            }
        }
        let zoom = RichText::new(format!("{:.0}%", self.view.zoom() * 100.0)).weak();
        let zoom = Button::new(zoom).frame_when_inactive(false).min_size(vec2(48.0, 22.0));
        let zoom = ui.add(zoom).on_hover_text(GraphCommand::ActualSize.title());
        chosen.or(zoom.clicked().then_some(GraphCommand::ActualSize))
    }
}

/// Returns the depth to go back to.
fn breadcrumbs(ui: &mut Ui, document: &OpenDocument) -> Option<usize> {
    let (last, outer) = document.breadcrumbs().split_last()?;
    let mut chosen = None;
    for (depth, name) in
        ["Whole effect"].into_iter().chain(outer.iter().map(String::as_str)).enumerate()
    {
        if ui.add(Button::new(name).frame_when_inactive(false)).clicked() {
            chosen = Some(depth);
        }
        ui.weak(icon::CARET_RIGHT);
    }
    ui.add_space(4.0);
    ui.label(theme::title(last));
    ui.add_space(6.0);
    chosen
}

fn floating_panel<R>(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let tokens = theme::tokens(ui.ctx());
    let frame = Frame::new().fill(tokens.panel).stroke(Stroke::new(1.0, tokens.border));
    let panel = ui.scope_builder(UiBuilder::new().id_salt(name).sense(POINTER_ONLY), |ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        frame.corner_radius(7).inner_margin(3).show(ui, |ui| ui.horizontal(contents).inner).inner
    });
    panel.inner
}
