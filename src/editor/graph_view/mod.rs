//! The view model of a graph: its cards, with their sizes and pins, and the wires between them.

mod draft;

use std::cmp::Ordering;
use std::collections::hash_map::Entry;
use std::iter::Peekable;

use egui::emath::{Pos2, Rect};
use imbl::ordmap::DiffItem;
use rustc_hash::FxHashMap;
use smol_str::SmolStr;

use super::measure::measure;
use super::route::Routes;
use super::transaction::point;
use super::{Card, CardDiagnostic, CardKind, InputRow, OutputRow};
use crate::compile::Compiled;
use crate::document::{Effect, Graph, Input, Link, Port, Scope, Sink};
use crate::library::Library;
use crate::types::{Diagnostic, Location, Type, Value};

#[derive(Clone, Debug, Default)]
pub struct GraphView {
    /// The nodes in the order of their ids, and then the outputs and the passes.
    pub cards: Vec<Card>,
    pub wires: Vec<Wire>,
    by_key: FxHashMap<SmolStr, usize>,
    pub(super) routes: Routes,
}

/// One of a view's cards and one of its input or output rows, by index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pin {
    pub card: usize,
    pub row: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct Wire {
    pub from: Pin,
    pub to: Pin,
    pub ty: Option<Type>,
    /// The narrower type that its input cuts it to.
    pub cut_to: Option<Type>,
    /// It leads into a named reroute.
    pub hidden: bool,
}

impl GraphView {
    /// Sizes do not depend on `compiled`, which gives the types, costs and faults.
    pub fn new(effect: &Effect, scope: &Scope, library: &Library, compiled: &Compiled) -> Self {
        Self::default().renewed(effect, scope, library, Some(compiled))
    }

    /// [`Self::new`], but sooner, as it keeps this view's cards of the nodes that have not changed.
    /// With nothing `compiled`, those keep their types and steps too.
    pub(super) fn renewed(
        self,
        effect: &Effect,
        scope: &Scope,
        library: &Library,
        compiled: Option<&Compiled>,
    ) -> Self {
        let mut graph_view = Self::default();
        let Some(graph) = effect.scope(scope) else { return graph_view };
        let is_root = *scope == Scope::Root;
        let most_cards = graph.nodes.len() + effect.passes.len() + 1;
        graph_view.cards.reserve(most_cards);
        graph_view.by_key.reserve(most_cards);
        let mut former = self.cards.into_iter().peekable();
        let mut infos = compiled.into_iter().flat_map(|it| it.nodes.iter()).peekable();
        for (id, node) in &graph.nodes {
            let info = seek(&mut infos, id, |(id, _)| id).map(|(_, info)| info);
            let former = seek(&mut former, id, |card| &card.key);
            let reused = former.and_then(|card| match compiled {
                Some(_) => card.reused(node, info?),
                None => card.unwired(node),
            });
            let mut card = reused.unwrap_or_else(|| Card::of_node(id, node, info, effect, library));
            info.into_iter().for_each(|info| card.take_results(info));
            graph_view.push(card);
        }
        if !is_root || !graph.outputs.is_empty() {
            graph_view.push(Card::of_outputs(graph));
        }
        for (index, pass) in effect.passes.iter().enumerate().filter(|_| is_root) {
            graph_view.push(Card::of_pass(index, pass, effect));
        }
        for card in 0..graph_view.cards.len() {
            for row in 0..graph_view.cards[card].inputs.len() {
                graph_view.join(Pin { card, row }, graph);
            }
        }
        compiled
            .iter()
            .flat_map(|it| &it.diagnostics)
            .for_each(|diagnostic| graph_view.mark(diagnostic));
        graph_view.cards.iter_mut().filter(|card| !card.rect.is_positive()).for_each(measure);
        graph_view.place_cards(graph);
        graph_view
    }

    fn push(&mut self, card: Card) {
        // Of two passes with one name, the first has the place.
        if let Entry::Vacant(entry) = self.by_key.entry(card.key.as_str().into()) {
            entry.insert(self.cards.len());
            self.cards.push(card);
        }
    }

    /// Gives an input row its wire and its type.
    fn join(&mut self, to: Pin, graph: &Graph) {
        let (card, row) = self.input_at(to);
        let (wanted, hidden) = (card.port_type(row), card.form == CardKind::NamedReroute);
        let takes_w = matches!(card.sink, Sink::Pass(_)) && row.name == "alpha";
        let given = match &row.input {
            None => None,
            Some(Input::Value(value)) => value.ty(),
            Some(Input::Param(name)) => graph.params.get(name).and_then(|param| param.value.ty()),
            Some(Input::Link(link)) => {
                self.output(link).or_else(|| self.add_output(to)).and_then(|from| {
                    let ty = self.output_at(from).1.ty;
                    let is_cut = |ty: Type, to| ty.is_cut_by(to) && !(takes_w && ty == Type::Vec4);
                    let cut_to = wanted.filter(|&to| ty.is_some_and(|ty| is_cut(ty, to)));
                    self.cards[from.card].outputs[from.row].wired = true;
                    self.cards[to.card].inputs[to.row].wire = Some(self.wires.len());
                    self.wires.push(Wire { from, to, ty, cut_to, hidden });
                    if hidden {
                        self.cards[to.card].title = self.named_reroute_title(from, graph);
                    }
                    ty
                })
            }
        };
        let row = &mut self.cards[to.card].inputs[to.row];
        (row.ty, row.given) = (wanted.or(given), given);
    }

    /// Gives a row to the output that an input's link names and that its node does not have.
    fn add_output(&mut self, to: Pin) -> Option<Pin> {
        let link = self.input_at(to).1.link()?;
        let (card, name) = (self.index_of(&link.node)?, link.output.as_deref());
        let row = OutputRow::new(name, name.unwrap_or("Out").to_owned(), None);
        let source = &mut self.cards[card];
        source.outputs.push(row);
        // To be measured again.
        source.rect = Rect::ZERO;
        Some(Pin { card, row: source.outputs.len() - 1 })
    }

    fn named_reroute_title(&self, from: Pin, graph: &Graph) -> String {
        let (card, row) = self.output_at(from);
        let label = graph.nodes.get(&card.key).and_then(|node| node.label.as_ref());
        let title = label.unwrap_or(&card.title);
        if from.row == 0 { title.clone() } else { format!("{title} {}", row.title) }
    }

    fn mark(&mut self, diagnostic: &Diagnostic) {
        let (card, port, inner) = match &diagnostic.location {
            Location::Node { path, port } => {
                let card = path.first().and_then(|id| self.index_of(id));
                (card, port, path.get(1..).unwrap_or_default())
            }
            Location::Pass { index, port } => (self.sink_index(&Sink::Pass(*index)), port, &[][..]),
            Location::Effect | Location::Param(_) | Location::Variant { .. } => return,
        };
        let Some(card) = card.and_then(|index| self.cards.get_mut(index)) else { return };
        if inner.is_empty() {
            let span = diagnostic.span.clone().filter(|span| span.file().is_none());
            card.diagnostics.push(CardDiagnostic { message: diagnostic.message(), span });
            let row = card.inputs.iter_mut().find(|row| Some(&row.name) == port.as_ref());
            row.into_iter().for_each(|row| row.faulty = true);
        } else {
            let message = format!("inside, at {}: {}", inner.join(" > "), diagnostic.message());
            card.diagnostics.push(CardDiagnostic { message, span: None });
        }
    }

    /// Gives a row with no wire another value. `None` if its card would take another form.
    pub(super) fn follow_value(
        &mut self,
        graph: &Graph,
        port: &Port,
        value: Option<&Value>,
    ) -> Option<()> {
        let pin = self.input(port)?;
        let card = &mut self.cards[pin.card];
        let former = card.rect;
        card.set_value(pin.row, graph.nodes.get(&card.key), value)?;
        measure(card);
        card.rect = Rect::from_min_size(former.min, card.rect.size());
        if card.rect != former {
            self.routes = Routes::exempting(self.routes.exempt);
        }
        self.join(pin, graph);
        Some(())
    }

    /// Moves the cards whose places differ between the two graphs.
    pub(super) fn follow_moves(&mut self, former: &Graph, graph: &Graph) {
        for difference in former.layout.diff(&graph.layout) {
            let (key, corner) = match difference {
                DiffItem::Add(key, &at) | DiffItem::Update { new: (key, &at), .. } => {
                    (key, point(at))
                }
                DiffItem::Remove(key, _) => (key, Pos2::ZERO),
            };
            let Some(card) = self.index_of(key).map(|it| &mut self.cards[it]) else { continue };
            card.rect = Rect::from_min_size(corner, card.rect.size());
            self.routes = Routes::exempting(self.routes.exempt);
        }
    }

    fn place_cards(&mut self, graph: &Graph) {
        let mut places = graph.layout.iter().peekable();
        for card in &mut self.cards {
            let place = match card.sink {
                Sink::Node(_) => seek(&mut places, &card.key, |(key, _)| key).map(|(_, at)| at),
                _ => graph.layout.get(&card.key),
            };
            let corner = place.map_or(Pos2::ZERO, |&at| point(at));
            card.rect = Rect::from_min_size(corner, card.rect.size());
        }
    }

    pub fn index_of(&self, key: &str) -> Option<usize> {
        self.by_key.get(key).copied()
    }

    pub fn card(&self, key: &str) -> Option<&Card> {
        self.cards.get(self.index_of(key)?)
    }

    fn sink_index(&self, sink: &Sink) -> Option<usize> {
        match sink {
            Sink::Node(id) => self.index_of(id),
            _ => self.cards.iter().rposition(|card| card.sink == *sink),
        }
    }

    pub fn input(&self, port: &Port) -> Option<Pin> {
        let card = self.sink_index(&port.sink)?;
        let row = self.cards[card].inputs.iter().position(|row| row.name == port.name)?;
        Some(Pin { card, row })
    }

    pub fn input_row(&self, port: &Port) -> Option<(&Card, &InputRow)> {
        Some(self.input_at(self.input(port)?))
    }

    pub fn output(&self, link: &Link) -> Option<Pin> {
        let card = self.index_of(&link.node)?;
        Some(Pin { card, row: self.cards[card].output_index(link.output.as_deref())? })
    }

    /// This and the following take pins of this view only.
    pub fn input_at(&self, pin: Pin) -> (&Card, &InputRow) {
        (&self.cards[pin.card], &self.cards[pin.card].inputs[pin.row])
    }

    pub fn output_at(&self, pin: Pin) -> (&Card, &OutputRow) {
        (&self.cards[pin.card], &self.cards[pin.card].outputs[pin.row])
    }

    pub fn port(&self, pin: Pin) -> Port {
        let (card, row) = self.input_at(pin);
        card.port(row)
    }

    pub fn link(&self, pin: Pin) -> Link {
        self.cards[pin.card].link(pin.row)
    }

    pub fn input_pos(&self, pin: Pin) -> Pos2 {
        let (card, row) = self.input_at(pin);
        card.input_pin(row)
    }

    pub fn output_pos(&self, pin: Pin) -> Pos2 {
        let (card, row) = self.output_at(pin);
        card.output_pin(row)
    }

    pub fn wire_into(&self, port: &Port) -> Option<&Wire> {
        self.wires.get(self.input_row(port)?.1.wire?)
    }

    /// For each card, whether it is one of `starts` or wires lead to it from one.
    pub fn downstream(&self, starts: impl IntoIterator<Item = usize>) -> Vec<bool> {
        self.reach(starts, |wire| (wire.from.card, wire.to.card))
    }

    /// For each card, whether it is one of `starts` or wires lead from it to one.
    pub fn upstream(&self, starts: impl IntoIterator<Item = usize>) -> Vec<bool> {
        self.reach(starts, |wire| (wire.to.card, wire.from.card))
    }

    fn reach(
        &self,
        starts: impl IntoIterator<Item = usize>,
        ends: fn(&Wire) -> (usize, usize),
    ) -> Vec<bool> {
        let mut next = vec![Vec::new(); self.cards.len()];
        self.wires.iter().map(ends).for_each(|(from, to)| next[from].push(to));
        let mut reached = vec![false; self.cards.len()];
        let mut waiting: Vec<usize> = starts.into_iter().collect();
        while let Some(card) = waiting.pop() {
            if !std::mem::replace(&mut reached[card], true) {
                waiting.extend(&next[card]);
            }
        }
        reached
    }
}

/// The item with this key, passing over those before it. Both the items and the keys that are
/// asked for must rise, and then all the searches together read the items once.
fn seek<T>(
    items: &mut Peekable<impl Iterator<Item = T>>,
    key: &str,
    key_of: impl Fn(&T) -> &str,
) -> Option<T> {
    loop {
        match key_of(items.peek()?).cmp(key) {
            Ordering::Less => items.next(),
            Ordering::Equal => return items.next(),
            Ordering::Greater => return None,
        };
    }
}
