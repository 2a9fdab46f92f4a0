//! The export panel: which engines a graph goes to, into which folders, and what each says of it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use egui::{
    Align, Button, Frame, Id, Layout, Margin, RichText, ScrollArea, Ui, WidgetInfo, WidgetType,
    vec2,
};

use super::{Findings, destinations, findings};
use crate::disk::resolve;
use crate::document::{Edit, Engine, Exports, link_path};
use crate::editor::OpenDocument;
use crate::export::Target;
use crate::ui::commands::Command;
use crate::ui::controls::icon_button;
use crate::ui::file_dialog::{self, Request};
use crate::ui::panels::engine::project_settings;
use crate::ui::theme::{self, icon};
use crate::ui::widgets::{self, Field};

const SETTINGS_WIDTH: f32 = 340.0;

pub struct ExportPanel<'a> {
    pub tab_id: u64,
    pub document: &'a mut OpenDocument,
    pub findings: &'a Findings,
    /// The folders that this user has chosen or agreed to export the graph to.
    pub export_folders: &'a mut BTreeSet<PathBuf>,
}

fn dialog_id(panel: &ExportPanel, target: Target) -> Id {
    Id::new(("export folder", panel.tab_id, target))
}

fn change(panel: &mut ExportPanel, change: impl FnOnce(&mut Exports)) {
    let mut exports = panel.document.effect().exports.clone();
    change(&mut exports);
    panel.document.edit(Edit::SetExports(exports));
}

pub fn show(ui: &mut Ui, panel: &mut ExportPanel, commands: &mut Vec<Command>) {
    for target in Target::ALL {
        if let Some(folder) = file_dialog::answer(ui, dialog_id(panel, target)) {
            let link = link_path(&folder, panel.document.folder());
            panel.export_folders.insert(resolve(&folder));
            change(panel, |exports| {
                // The first engine that a graph goes to outweighs the one that it started with.
                if exports.engines().next().is_none() {
                    exports.engine = target.engine().or(exports.engine);
                }
                exports.folders.insert(target.name().to_owned(), link);
            });
            commands.push(Command::Export);
        }
    }
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        Frame::NONE.inner_margin(12).show(ui, |ui| {
            let chosen = destinations(panel.document);
            for (target, folder) in &chosen {
                card(ui, panel, *target, folder);
            }
            if chosen.is_empty() {
                ui.label(theme::title("Where does this effect go?"));
                ui.weak(
                    "Choose an engine, then a folder in its project. The graph remembers both.",
                );
            }
            ui.add_space(4.0);
            let is_chosen = |target: &Target| chosen.iter().any(|(other, _)| other == target);
            let others = Target::ALL.into_iter().filter(|target| !is_chosen(target));
            ui.horizontal_wrapped(|ui| others.for_each(|target| add_button(ui, panel, target)));
        });
    });
}

fn add_button(ui: &mut Ui, panel: &ExportPanel, target: Target) {
    let button = ui.add(Button::new((icon::PLUS, target.title())).min_size(vec2(0.0, 26.0)));
    let label = format!("Add {}", target.title());
    button.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &label));
    if button.clicked() {
        ask_for_folder(ui, panel, target, panel.document.folder());
    }
}

/// The switch for exporting on every save, at the right of the tab bar.
pub fn tools(ui: &mut Ui, panel: &mut ExportPanel) {
    let mut on_save = panel.document.effect().exports.on_save;
    let (label, rect) =
        ("Export on every save", ui.allocate_space(vec2(150.0, widgets::ROW_HEIGHT)).1);
    let field = Field::new(ui.id().with(label), rect, label).caption(label);
    if widgets::checkbox(ui, &field, &mut on_save).changed {
        change(panel, |exports| exports.on_save = on_save);
    }
}

fn ask_for_folder(ui: &Ui, panel: &ExportPanel, target: Target, start: &Path) {
    let request = Request::folder(format!("Export to {}", target.title())).in_folder(start);
    file_dialog::ask(ui, dialog_id(panel, target), request);
}

fn card(ui: &mut Ui, panel: &mut ExportPanel, target: Target, folder: &Path) {
    let tokens = theme::tokens(ui.ctx());
    let frame = Frame::NONE.fill(tokens.raised).stroke((1.0, tokens.border)).corner_radius(6);
    frame.inner_margin(Margin::symmetric(10, 6)).show(ui, |ui| {
        let worst = panel.findings.all().iter().find(|it| it.target.is_none_or(|it| it == target));
        let (sign, color) = worst.map_or((icon::CHECK_CIRCLE, tokens.success), |it| {
            findings::severity_sign(it.diagnostic.severity, tokens)
        });
        ui.horizontal(|ui| {
            ui.label(RichText::new(sign).color(color));
            ui.label(theme::title(target.title()));
            let layout = Layout::right_to_left(Align::Center);
            ui.with_layout(layout, |ui| card_buttons(ui, panel, target, folder));
        });
        if let Some(engine) = target.engine() {
            ui.push_id(target, |ui| engine_rows(ui, panel, engine));
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        for finding in panel.findings.all().iter().filter(|it| it.target == Some(target)) {
            findings::row(ui, finding, panel.document);
        }
    });
}

fn engine_rows(ui: &mut Ui, panel: &mut ExportPanel, engine: Engine) {
    ui.set_max_width(ui.available_width().min(SETTINGS_WIDTH));
    ui.spacing_mut().item_spacing.y = 3.0;
    project_settings(ui, panel.document, engine);
    let label = format!("Preview as {}", engine.title());
    if panel.document.effect().exports.engine != Some(engine) && ui.button(label).clicked() {
        change(panel, |exports| exports.engine = Some(engine));
    }
}

/// From the right: the way to stop exporting, and the folder.
fn card_buttons(ui: &mut Ui, panel: &mut ExportPanel, target: Target, folder: &Path) {
    if icon_button(ui, icon::TRASH, &format!("Stop Exporting to {}", target.title())).clicked() {
        change(panel, |exports| drop(exports.folders.remove(target.name())));
    }
    let whole = folder.display().to_string();
    // An untitled graph's links start from a folder that the artist does not know.
    let link =
        panel.document.path().and(panel.document.effect().exports.folders.get(target.name()));
    let button = Button::new((icon::FOLDER_OPEN, link.unwrap_or(&whole))).truncate();
    let button = ui.add(button.frame_when_inactive(false));
    if button.on_hover_text(format!("{whole}\nClick to choose another folder")).clicked() {
        ask_for_folder(ui, panel, target, folder);
    }
}
