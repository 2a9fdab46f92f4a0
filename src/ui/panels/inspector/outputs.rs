//! The name and outputs of the subgraph on the canvas.

use egui::{Ui, vec2};

use super::header;
use crate::document::{Edit, Scope, unused_name};
use crate::editor::OpenDocument;
use crate::ui::panels::{form, list};
use crate::ui::theme::{self, icon};
use crate::ui::widgets::{self, Field, ROW_HEIGHT};

struct DraggedOutput(usize);

pub fn show(ui: &mut Ui, document: &mut OpenDocument) {
    header(ui, icon::GRAPH, "Graph", "Subgraph");
    form::note(ui, "Its parameters are its node's inputs. Edits reach every node that uses it.");
    if let Scope::Subgraph(name) = document.scope().clone() {
        rename_subgraph(ui, document, &name);
    }
    if !form::heading(ui, "Outputs").1 {
        return;
    }
    let names: Vec<String> = document.graph().outputs.iter().map(|it| it.name.clone()).collect();
    for (index, name) in names.iter().enumerate() {
        ui.push_id(index, |ui| row(ui, document, index, name));
    }
    if form::add_button(ui, "Add Output").clicked() {
        document
            .edit(Edit::AddOutput(unused_name("out", |name| names.iter().any(|it| it == name))));
    }
}

pub fn rename_subgraph(ui: &mut Ui, document: &mut OpenDocument, name: &str) {
    let field = form::row(ui, "Subgraph name", "Every node that uses it follows a new name.");
    if let Some(to) = form::entered(ui, &field, name) {
        document.edit(Edit::RenameSubgraph { from: name.to_owned(), to });
    }
}

fn row(ui: &mut Ui, document: &mut OpenDocument, index: usize, name: &str) {
    let line = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT)).1;
    let (grip, rest) = line.split_left_right_at_x(line.left() + 18.0);
    list::grip(ui, grip, ("Output", name), || DraggedOutput(index));
    form::paint_line(ui, icon::DOTS_SIX_VERTICAL, grip, theme::tokens(ui.ctx()).text_weak);
    let field = Field::new(ui.id(), rest, name);
    let (text, square) = field.split_square();
    if let Some(to) = form::entered(ui, &field.part("name").within(text), name) {
        document.edit(Edit::RenameOutput { from: name.to_owned(), to });
    }
    if widgets::button(ui, &field.part("delete").within(square), icon::TRASH, false).clicked() {
        document.edit(Edit::RemoveOutput(name.to_owned()));
    }
    if let Some((dragged, below)) = list::dropped_on::<DraggedOutput>(ui, line) {
        let to = list::destination(dragged.0, index, below);
        document.edit(Edit::MoveOutput { from: dragged.0, to });
    }
}
