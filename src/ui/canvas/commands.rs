//! The commands that need the view, the clipboard or a dialog, and files dropped on the canvas.

use std::path::{Path, PathBuf};

use egui::{Context, Id, Pos2, Vec2, ViewportCommand, vec2};

use super::popups::{Popup, Rename};
use super::view::ZOOM_STEP;
use super::{Canvas, everything, hit};
use crate::document::{Edit, Input, Node, Param, is_subgraph_file, link_path};
use crate::editor::{Card, Draft, GraphCommand, OpenDocument, Pin, Refusal};
use crate::types::{TextureValue, Type, Value};
use crate::ui::file_dialog::{self, Request};

/// From the node of one dropped image to that of the next.
const IMAGE_PITCH: Vec2 = vec2(220.0, 0.0);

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
                    self.entered_file = Some(document.folder().join(file));
                }
                Some(name) => document.enter(&name),
                None => {}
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
                self.approach_selection(document);
            }
            GraphCommand::Arrange if document.selection().boxes() < 2 => {
                document.run(command, Pos2::ZERO);
                self.view.fit(everything(document));
            }
            _ => document.run(command, self.view.to_graph(place)),
        }
    }

    /// Pans just enough that what was added can be seen whole.
    pub(super) fn approach_selection(&mut self, document: &OpenDocument) {
        self.view.approach(document.selection().bounds(document.sheet(), document.graph()));
    }

    /// Whether a command that switches something has it on.
    pub fn is_on(&self, command: GraphCommand) -> bool {
        match command {
            GraphCommand::ToggleMinimap => !self.hides_minimap,
            GraphCommand::ToggleCost => self.shows_cost,
            _ => false,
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

    /// An image goes into a texture input of the node under `at`, on the screen. Elsewhere, and if
    /// there are several, each becomes a node.
    pub fn drop_images(
        &mut self,
        document: &mut OpenDocument,
        files: &[PathBuf],
        at: Option<Pos2>,
    ) {
        let at = self.drop_place(at);
        let mut paths: Vec<_> = files.iter().map(|it| link_path(it, document.folder())).collect();
        let slot = self.texture_input_at(document, at).filter(|_| paths.len() == 1);
        document.change("Add Texture", |draft| {
            if let Some(slot) = slot {
                return set_image(draft, slot, paths.remove(0));
            }
            (0u16..).zip(paths).try_for_each(|(index, path)| {
                let node = Node::new("sample_texture").with("texture", image(path, None));
                draft.add_selected(node, at + IMAGE_PITCH * f32::from(index)).map(drop)
            })
        });
    }

    /// The one at a point of the graph, or else the first of the card there.
    fn texture_input_at(&self, document: &OpenDocument, at: Pos2) -> Option<Pin> {
        let (sheet, card) = (document.sheet(), hit::target(document, &self.view, at).card()?);
        let pointed = self.input_at(document, at).and_then(|port| sheet.input(&port));
        let all = (0..sheet.cards[card].inputs.len()).map(|row| Pin { card, row });
        pointed.into_iter().chain(all).find(|&pin| sheet.input_at(pin).1.ty == Some(Type::Texture))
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
        let request = request.in_folder(document.folder()).filter("fxloom graphs", &["ron"]);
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

/// The file at `path`, read as the `old` one was.
fn image(path: String, old: Option<&Value>) -> Value {
    match old {
        Some(Value::Texture(old)) => Value::Texture(TextureValue { path, ..old.clone() }),
        _ => Value::Texture(TextureValue { path, ..TextureValue::default() }),
    }
}

/// An input that reads a parameter keeps it, and the parameter gets the image.
fn set_image(draft: &mut Draft, slot: Pin, path: String) -> Result<(), Refusal> {
    let (card, row) = draft.sheet.input_at(slot);
    if let Some(Input::Param(name)) = &row.input
        && let Some(param) = draft.graph().params.get(name)
    {
        let param = Param { value: image(path, Some(&param.value)), ..param.clone() };
        return draft.apply(Edit::ChangeParam { name: name.clone(), param });
    }
    let default = || card.default_value(row.port()?, draft.effect.color_space);
    let old = row.value().cloned().or_else(default);
    draft.set_input(card.port(row), Some(image(path, old.as_ref()).into()))
}
