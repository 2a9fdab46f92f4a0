//! Dragging a wire. Nothing changes until it is dropped; meanwhile the preview tries it out.

use egui::{Modifiers, Pos2};

use crate::document::{Link, Port};
use crate::editor::{Card, GraphView, LooseEnd, OpenDocument, Pin, Refusal, Transaction};
use crate::ui::canvas::hit::{self, Part, Target};
use crate::ui::canvas::view::View;

pub struct WireDrag {
    /// The ends that stay where they are: one output, or any number of inputs.
    pub anchors: Vec<LooseEnd>,
    /// The inputs whose wires have been picked up.
    pub picked_up: Vec<Port>,
    /// The pointer, in the graph.
    pub at: Pos2,
    /// The pin that the wire would join.
    pub over: Option<LooseEnd>,
    pub refusal: Option<Refusal>,
    over_card: bool,
}

impl WireDrag {
    pub(super) fn begin(
        target: &Target,
        at: Pos2,
        keys: Modifiers,
        graph_view: &GraphView,
    ) -> Option<Self> {
        let by_input_end = |wire: usize| {
            let wire = graph_view.wires[wire];
            (vec![LooseEnd::From(graph_view.link(wire.from))], vec![graph_view.port(wire.to)])
        };
        let by_output_end =
            |ports: Vec<Port>| (ports.iter().cloned().map(LooseEnd::To).collect(), ports);
        let (anchors, picked_up) = match *target {
            Target::Output(pin) if keys.command && graph_view.output_at(pin).1.wired => {
                let wires = graph_view.wires.iter().filter(|wire| wire.from == pin);
                by_output_end(wires.map(|wire| graph_view.port(wire.to)).collect())
            }
            Target::Output(pin) => (vec![LooseEnd::From(graph_view.link(pin))], Vec::new()),
            Target::Input(pin) => match graph_view.input_at(pin).1.wire {
                Some(wire) => by_input_end(wire),
                None => (vec![LooseEnd::To(graph_view.port(pin))], Vec::new()),
            },
            Target::Wire(index) => {
                let wire = graph_view.wires[index];
                if at.distance(graph_view.output_pos(wire.from))
                    < at.distance(graph_view.input_pos(wire.to))
                {
                    by_output_end(vec![graph_view.port(wire.to)])
                } else {
                    by_input_end(index)
                }
            }
            _ => return None,
        };
        Some(Self { anchors, picked_up, at, over: None, refusal: None, over_card: false })
    }

    pub(super) fn update(&mut self, at: Pos2, view: &View, document: &mut OpenDocument) {
        self.at = at;
        let target = hit::target(document, view, at);
        self.over_card = target.card().is_some();
        let over = self.counterpart(&target, document.graph_view());
        if over != self.over {
            self.over = over;
            document.end_trial();
            let tried =
                self.over.is_some().then(|| document.try_out(|it| self.join(it).map(|()| None)));
            self.refusal = tried.and_then(Result::err);
        }
    }

    /// The pin under the pointer or, anywhere else on a card, its likeliest one.
    fn counterpart(&self, target: &Target, graph_view: &GraphView) -> Option<LooseEnd> {
        let index = target.card()?;
        let (card, pin) = (&graph_view.cards[index], |row| Pin { card: index, row });
        match (self.anchors.first()?, target) {
            (LooseEnd::From(_), &Target::Input(pin)) => Some(LooseEnd::To(graph_view.port(pin))),
            (LooseEnd::To(_), &Target::Output(pin)) => Some(LooseEnd::From(graph_view.link(pin))),
            (LooseEnd::From(link), _) => {
                let source = graph_view.output(link).filter(|source| source.card != index)?;
                let pointed = match *target {
                    Target::Card(_, Part::Row(row)) if card.inputs[row].has_pin() => Some(row),
                    _ => None,
                };
                let fitting =
                    card.fitting_inputs(graph_view.output_at(source).1.ty).first().copied();
                let row = pointed.or(fitting).or_else(|| first_pin(card))?;
                Some(LooseEnd::To(graph_view.port(pin(row))))
            }
            (LooseEnd::To(port), _) => {
                let reader = graph_view.input(port).filter(|reader| reader.card != index)?;
                let fitting = card.fitting_outputs(graph_view.input_at(reader).1).first().copied();
                let row = fitting.or((!card.outputs.is_empty()).then_some(0))?;
                Some(LooseEnd::From(graph_view.link(pin(row))))
            }
        }
    }

    fn wires(&self) -> impl Iterator<Item = (&Link, &Port)> {
        self.anchors.iter().filter_map(|anchor| match (anchor, self.over.as_ref()?) {
            (LooseEnd::From(link), LooseEnd::To(port))
            | (LooseEnd::To(port), LooseEnd::From(link)) => Some((link, port)),
            _ => None,
        })
    }

    fn join(&self, transaction: &mut Transaction) -> Result<(), Refusal> {
        // A wire that is put back keeps its spelling in the file, and is no change.
        let graph_view = transaction.graph_view;
        let is_there = |(link, port): &(&Link, &Port)| {
            graph_view
                .wire_into(port)
                .is_some_and(|wire| graph_view.output(link) == Some(wire.from))
        };
        let is_rewired = |port: &&Port| self.wires().any(|(_, it)| it == *port);
        transaction.disconnect(self.picked_up.iter().filter(|port| !is_rewired(port)).cloned())?;
        let mut new = self.wires().filter(|wire| !is_there(wire));
        new.try_for_each(|(link, port)| transaction.connect(link.clone(), port.clone()))
    }

    /// On the empty canvas, a wire that was picked up is removed and a new one is left loose.
    pub(super) fn finish(mut self, document: &mut OpenDocument) -> Option<LooseEnd> {
        if self.over.is_some() {
            document.change("Connect", |transaction| self.join(transaction));
        } else if !self.over_card {
            if self.picked_up.is_empty() {
                return self.anchors.pop();
            }
            document.change("Disconnect", |transaction| transaction.disconnect(self.picked_up));
        }
        None
    }
}

/// Where nothing fits, the wire is offered to this pin, so that the refusal says why.
fn first_pin(card: &Card) -> Option<usize> {
    card.inputs.iter().position(|row| card.shows_pin(row))
}
