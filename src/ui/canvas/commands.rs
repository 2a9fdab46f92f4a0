//! The commands that need the view, the clipboard or a dialog, and files dropped on the canvas.

use std::path::Path;

use egui::{Context, Id, Pos2, ViewportCommand, vec2};

use super::popups::{Popup, Rename};
use super::view::ZOOM_STEP;
use super::{Canvas, everything};
use crate::document::{Edit, Input, Node, Param, is_subgraph_file, link_path};
use crate::editor::{Card, GraphCommand, OpenDocument};
use crate::types::{TextureValue, Type, Value};
use crate::ui::file_dialog::{self, Request};

impl Canvas {
    pub fn run(&mut self, command: GraphCommand, document: &mut OpenDocument, ctx: &Context) {
        if !command.is_enabled(document) {
            return;
        }
        ctx.request_repaint();
        self.view.touched = true;
        let (place, middle) = (self.place(), self.view.screen.center());
        let subgraph = document.only_card().and_then(Card::subgraph).map(str::to_owned);
        match command {
            GraphCommand::Copy => ctx.copy_text(document.copied()),
            GraphCommand::Cut => {
                ctx.copy_text(document.copied());
                document.change(command.title(), |draft| draft.cut());
            }
            GraphCommand::Paste => ctx.send_viewport_cmd(ViewportCommand::RequestPaste),
            GraphCommand::AddNode => self.open_search(place, None, document),
            GraphCommand::Find => self.open_find(document),
            GraphCommand::AddFrame | GraphCommand::AddNote => {
                document.run(command, self.view.to_graph(place));
                self.run(GraphCommand::Rename, document, ctx);
            }
            GraphCommand::Rename => self.popup = Rename::of_selection(document).map(Popup::Rename),
            GraphCommand::EnterSubgraph => match subgraph {
                Some(file) if is_subgraph_file(&file) => {
                    self.output.open = Some(document.folder().join(file));
                }
                name => name.into_iter().for_each(|name| document.enter(&name)),
            },
            GraphCommand::SaveSubgraph => self.ask_for_file(subgraph, document, ctx),
            GraphCommand::FitSelection => {
                let selected = document.selection().bounds(document.sheet(), document.graph());
                self.view.fit(selected.or_else(|| everything(document)));
            }
            GraphCommand::FitAll => self.view.fit(everything(document)),
            GraphCommand::ZoomIn => self.view.zoom_by(ZOOM_STEP.powi(2), middle),
            GraphCommand::ZoomOut => self.view.zoom_by(ZOOM_STEP.powi(-2), middle),
            GraphCommand::ActualSize => self.view.zoom_by(self.view.zoom().recip(), middle),
            GraphCommand::ToggleMinimap => self.hides_minimap = !self.hides_minimap,
            GraphCommand::ToggleCost => self.shows_cost = !self.shows_cost,
            GraphCommand::Duplicate => {
                document.run(command, Pos2::ZERO);
                self.view.approach(document.selection().bounds(document.sheet(), document.graph()));
            }
            GraphCommand::Arrange if document.selection().boxes() < 2 => {
                document.run(command, Pos2::ZERO);
                self.view.fit(everything(document));
            }
            _ => document.run(command, self.view.to_graph(place)),
        }
    }

    /// For a command that switches something on and off, which it is.
    pub fn is_on(&self, command: GraphCommand) -> Option<bool> {
        match command {
            GraphCommand::ToggleMinimap => Some(!self.hides_minimap),
            GraphCommand::ToggleCost => Some(self.shows_cost),
            _ => None,
        }
    }

    /// Where on the screen new things go: under the pointer, or else in the middle.
    fn place(&self) -> Pos2 {
        self.pointer.over.unwrap_or(self.view.screen.center() - vec2(70.0, 100.0))
    }

    /// Pastes copied nodes under the pointer.
    pub fn paste(&mut self, text: &str, document: &mut OpenDocument) {
        let at = self.view.to_graph(self.place());
        document.change("Paste", |draft| draft.paste(text, at));
    }

    /// An image goes into the texture input under `at`, on the screen, or else into a new node.
    pub fn drop_image(&mut self, document: &mut OpenDocument, file: &Path, at: Option<Pos2>) {
        let at = self.drop_place(at);
        let path = link_path(file, document.folder());
        let with_path = |old: Option<&Value>| match old {
            Some(Value::Texture(old)) => Value::Texture(TextureValue { path, ..old.clone() }),
            _ => Value::Texture(TextureValue { path, ..TextureValue::default() }),
        };
        let sheet = document.sheet().clone();
        let slot = self.input_at(document, at).and_then(|port| sheet.input(&port));
        let slot = slot.map(|pin| sheet.input_at(pin)).filter(|it| it.1.ty == Some(Type::Texture));
        document.change("Add Texture", |draft| {
            let Some((card, row)) = slot else {
                let node = Node::new("sample_texture").with("texture", with_path(None));
                return draft.add_selected(node, at).map(drop);
            };
            if let Some(Input::Param(name)) = &row.input
                && let Some(param) = draft.graph().params.get(name)
            {
                let param = Param { value: with_path(Some(&param.value)), ..param.clone() };
                return draft.apply(Edit::ChangeParam { name: name.clone(), param });
            }
            let old = super::paint::shown_value(card, row, draft.effect.color_space);
            draft.set_input(card.port(row), Some(with_path(old.as_ref()).into()))
        });
    }

    /// Adds a node for a subgraph's file at `at`, on the screen.
    pub fn drop_subgraph(&mut self, document: &mut OpenDocument, file: &Path, at: Option<Pos2>) {
        let node = Node::of_subgraph(link_path(file, document.folder()));
        let at = self.drop_place(at);
        document.change("Add Node", |draft| draft.add_selected(node, at));
    }

    fn drop_place(&self, at: Option<Pos2>) -> Pos2 {
        self.view.to_graph(at.filter(|at| self.view.screen.contains(*at)).unwrap_or(self.place()))
    }

    fn ask_for_file(&mut self, subgraph: Option<String>, document: &OpenDocument, ctx: &Context) {
        let Some(name) = &subgraph else { return };
        let request = Request::save("Save Subgraph", format!("{name}.ron"));
        let request = request.in_folder(document.folder()).filter("Graph", &["ron"]);
        file_dialog::ask(ctx, Id::new(("save subgraph", name)), request);
        self.saving = subgraph;
    }

    pub(super) fn finish_saving(&mut self, ctx: &Context, document: &mut OpenDocument) {
        if let Some(name) = &self.saving
            && let Some(file) = file_dialog::answer(ctx, Id::new(("save subgraph", name)))
        {
            document.save_subgraph(name, &file);
            self.saving = None;
        }
    }
}
