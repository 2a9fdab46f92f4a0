//! All about what is selected on the canvas.

mod code;
mod outputs;
mod ports;

use std::sync::Arc;

use egui::{Label, RichText, Ui};

use super::{buffer, form, passes};
use crate::document::{Edit, Frame, Node, NodeLibrary, Scope, Sink, is_subgraph_file};
use crate::editor::{Card, CardKind, OpenDocument, Selection};
use crate::types::Value;
use crate::ui::controls::empty_state;
use crate::ui::theme::{self, icon};
use crate::ui::widgets;
use code::CodeEditor;

#[derive(Default)]
pub struct Inspector {
    /// A frame behind the canvas, so that a click there first enters what was being typed here.
    selection: Selection,
    code: CodeEditor,
}

impl Inspector {
    pub fn show(&mut self, ui: &mut Ui, document: &mut OpenDocument) {
        let selection = std::mem::take(&mut self.selection);
        ui.push_id(document.scope().clone(), |ui| self.contents(ui, document, &selection));
        self.selection = document.selection().clone();
        if self.selection != selection {
            ui.ctx().request_repaint();
        }
    }

    /// Enters code that is still waiting, whether or not the panel is in view.
    pub fn update(&mut self, ctx: &egui::Context, document: &mut OpenDocument) {
        self.code.update(ctx, document);
    }

    fn contents(&mut self, ui: &mut Ui, document: &mut OpenDocument, selection: &Selection) {
        let card = selection.nodes.first().and_then(|key| document.graph_view().card(key)).cloned();
        let frame =
            selection.frames.first().and_then(|id| document.graph().frames.get_key_value(id));
        match (selection.boxes(), card, frame) {
            (1, Some(card), _) => drop(ui.push_id(&card.key, |ui| self.card(ui, document, &card))),
            (1, None, Some((id, frame))) => {
                let (id, frame) = (id.clone(), frame.clone());
                ui.push_id(&id, |ui| edit_frame(ui, document, &id, frame));
            }
            (0, ..) if *document.scope() != Scope::Root => outputs::show(ui, document),
            (0 | 1, ..) => {
                empty_state(ui, icon::CURSOR_CLICK, "Select a node to see its ports and help.")
            }
            (count, ..) => {
                empty_state(ui, icon::SELECTION, &format!("{count} things are selected."))
            }
        }
    }

    fn card(&mut self, ui: &mut Ui, document: &mut OpenDocument, card: &Card) {
        match (&card.sink, &card.node) {
            (Sink::Pass(index), _) => {
                header(ui, icon::STACK, "Graph", "Pass");
                passes::settings(ui, document, *index);
            }
            (Sink::Node(_), Some(node)) => self.node(ui, document, card, node),
            _ => return outputs::show(ui, document),
        }
        ports::show(ui, document, card);
    }

    fn node(&mut self, ui: &mut Ui, document: &mut OpenDocument, card: &Card, node: &Node) {
        let definition = card.definition.as_ref().or(document.library().get(&node.kind)).cloned();
        let category = definition.as_ref().map_or("Graph", |definition| &definition.category);
        let title = definition.as_ref().map_or(&node.kind, |definition| &definition.title);
        header(ui, theme::category_icon(category), category, title);
        form::note(ui, definition.as_ref().map_or("", |definition| &definition.help));
        ui.add_space(2.0);
        if card.form != CardKind::Parameter {
            let field = form::row(ui, "Label", "Its name on the canvas and in generated code.");
            let mut label = node.label.clone();
            let change = form::optional_text(ui, &field.caption(title), &mut label);
            form::commit(ui, document, change, || Edit::SetLabel { id: card.key.clone(), label });
        }
        show_library(ui, document, &card.key, &node.library);
        if let Some(subgraph) = node.subgraph() {
            edit_subgraph(ui, document, &card.key, subgraph);
        }
        if let Some(name) = node.buffer() {
            buffer::settings(ui, document, name);
        }
        match card.text.as_ref().filter(|(setting, _)| *setting != Node::BUFFER_SETTING) {
            Some((setting, text)) => self.code.show(ui, document, card, setting, text),
            None => card.diagnostics.iter().for_each(|it| form::error(ui, &it.message)),
        }
    }
}

fn header(ui: &mut Ui, sign: &str, category: &str, title: &str) {
    let color = theme::tokens(ui.ctx()).category_color(category);
    ui.horizontal(|ui| {
        ui.label(RichText::new(sign).size(15.0).color(color));
        ui.add(Label::new(theme::title(title).size(13.5)).truncate());
    });
}

/// A node that came from another folder may keep its code apart from this folder's nodes.
fn show_library(ui: &mut Ui, document: &mut OpenDocument, id: &str, library: &NodeLibrary) {
    let origin = match library {
        NodeLibrary::Local => return,
        NodeLibrary::Builtin => "Uses only built-in nodes.".to_owned(),
        NodeLibrary::Folder(folder) => format!("Uses the node files in {folder}."),
    };
    form::note(ui, &origin);
    let label = "Use This Folder’s Nodes";
    let field = form::row(ui, "", "").part(label);
    if widgets::button(ui, &field, label, false).clicked() {
        document.change(label, |transaction| {
            if let Some(node) = transaction.effect.scope_mut(transaction.scope)?.nodes.get_mut(id) {
                Arc::make_mut(node).library = NodeLibrary::Local;
            }
            Ok(())
        });
    }
}

fn edit_subgraph(ui: &mut Ui, document: &mut OpenDocument, id: &str, subgraph: &str) {
    if is_subgraph_file(subgraph) || !document.effect().subgraphs.contains_key(subgraph) {
        let field = form::row(ui, "Subgraph file", "Relative to this graph's file.");
        if let Some(path) = form::entered(ui, &field, subgraph) {
            let (name, value) = (Node::SUBGRAPH_SETTING.to_owned(), Some(Value::Text(path)));
            document.edit(Edit::SetSetting { id: id.to_owned(), name, value });
        }
        return;
    }
    outputs::rename_subgraph(ui, document, subgraph);
    let field = form::row(ui, "", "").part("Open Subgraph");
    if widgets::button(ui, &field, "Open", false).clicked() {
        document.enter(subgraph);
    }
}

fn edit_frame(ui: &mut Ui, document: &mut OpenDocument, id: &str, mut frame: Frame) {
    header(ui, icon::FRAME_CORNERS, "Graph", "Frame");
    let field = form::row(ui, "Title", "");
    let mut change = widgets::text(ui, &field, &mut frame.title);
    change |= form::optional(ui, "Tinted", "", &mut frame.color, (0.42, 0.62, 1.0));
    if let Some((r, g, b)) = &mut frame.color {
        let mut color = (*r, *g, *b, 1.0);
        change |= form::color(ui, "Frame colour", "", &mut color);
        (*r, *g, *b, _) = color;
    }
    form::commit(ui, document, change, || Edit::SetFrame { id: id.to_owned(), frame: Some(frame) });
}
