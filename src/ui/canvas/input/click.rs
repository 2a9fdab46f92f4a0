//! What clicks do.

use egui::{Context, PointerButton, Pos2};

use super::{Press, SLIP};
use crate::document::Edit;
use crate::editor::{CardKind, GraphCommand, OpenDocument, Pin, Selection};
use crate::ui::canvas::Canvas;
use crate::ui::canvas::hit::{self, Part, Target};
use crate::ui::canvas::popups::{Menu, MenuTarget, Popup};

impl Canvas {
    pub(super) fn click(&mut self, ctx: &Context, press: Press, document: &mut OpenDocument) {
        let target = hit::target(document, &self.view, self.view.to_graph(press.at));
        let now = ctx.time();
        let delay = ctx.options(|options| options.input_options.max_double_click_delay);
        let last = self.pointer.last_click.take();
        let is_double =
            last.is_some_and(|(time, at)| now - time < delay && at.distance(press.at) < 2.0 * SLIP);
        match press.button {
            PointerButton::Secondary => self.open_menu(&target, press.at, document),
            PointerButton::Primary if is_double && press.modifiers.is_none() => {
                self.double_click(ctx, &target, press.at, document);
            }
            PointerButton::Primary => {
                self.pointer.last_click = Some((now, press.at));
                self.single_click(&target, press, document);
            }
            _ => {}
        }
    }

    fn single_click(&mut self, target: &Target, press: Press, document: &mut OpenDocument) {
        let (graph_view, keys) = (document.graph_view().clone(), press.modifiers);
        let (clicked, selected) = (target.selection(document), document.selection());
        match *target {
            Target::Input(pin) if keys.alt => cut(document, |_, to| to == pin),
            Target::Output(pin) if keys.alt => cut(document, |from, _| from == pin),
            Target::Wire(wire) if keys.alt => {
                cut(document, |_, to| to == graph_view.wires[wire].to)
            }
            Target::Input(_) => self.open_menu(target, press.at, document),
            Target::Card(card, _) if keys.command && keys.shift => {
                // Each click shows the next output, and the last gives the preview back.
                let shown = document.preview().shown().and_then(|link| graph_view.output(link));
                let row = shown.filter(|pin| pin.card == card).map_or(0, |pin| pin.row + 1);
                let is_output = row < graph_view.cards[card].outputs.len();
                document.show(is_output.then(|| graph_view.link(Pin { card, row })));
            }
            Target::Card(card, Part::Icon) if keys.is_none() => {
                let (id, collapsed) =
                    (&graph_view.cards[card].key, !graph_view.cards[card].is_collapsed());
                document.edit(Edit::SetCollapsed { id: id.clone(), collapsed });
                self.pointer.last_click = None;
            }
            _ if !keys.shift && !keys.command => document.select(clicked),
            _ if selected.includes(&clicked) => document.select(selected.without(&clicked)),
            _ => document.select(selected.union(&clicked)),
        }
    }

    fn double_click(
        &mut self,
        ctx: &Context,
        target: &Target,
        at: Pos2,
        document: &mut OpenDocument,
    ) {
        let graph_view = document.graph_view().clone();
        let command = match *target {
            Target::Nothing => return self.open_search(at, None, document),
            Target::Wire(wire) => {
                let place = (graph_view.port(graph_view.wires[wire].to), self.view.to_graph(at));
                document.change("Add Reroute", |transaction| transaction.reroute(&[place]));
                return;
            }
            Target::Card(card, _) if graph_view.cards[card].subgraph().is_some() => {
                GraphCommand::EnterSubgraph
            }
            Target::Card(card, _) if graph_view.cards[card].form == CardKind::NamedReroute => {
                let source = graph_view.cards[card].inputs.iter().filter_map(|row| row.link());
                return document.reveal_selection(Selection::of_nodes(source.map(|it| &it.node)));
            }
            Target::Card(_, Part::Thumbnail) => GraphCommand::ShowInPreview,
            Target::Card(_, Part::Title) | Target::Frame(..) | Target::Note(..) => {
                GraphCommand::Rename
            }
            _ => return,
        };
        self.run(command, document, ctx);
    }

    fn open_menu(&mut self, target: &Target, at: Pos2, document: &mut OpenDocument) {
        let graph_view = document.graph_view().clone();
        let menu_target = match *target {
            Target::Nothing => return self.open_search(at, None, document),
            Target::Input(pin) => MenuTarget::Input(graph_view.port(pin)),
            Target::Card(card, Part::Row(row)) => {
                MenuTarget::Input(graph_view.port(Pin { card, row }))
            }
            Target::Output(pin) => MenuTarget::Output(graph_view.link(pin)),
            _ => MenuTarget::Selection,
        };
        let clicked = target.selection(document);
        if !document.selection().includes(&clicked) {
            document.select(clicked);
        }
        self.popup = Some(Popup::Menu(Menu { at, menu_target }));
    }
}

fn cut(document: &mut OpenDocument, is_cut: impl Fn(Pin, Pin) -> bool) {
    document.change("Disconnect", |transaction| {
        transaction.cut_wires(|wire| is_cut(wire.from, wire.to))
    });
}
