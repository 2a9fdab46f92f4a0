//! Folding a selection into a subgraph.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::scene_inputs::scene_input_for;
use crate::document::{
    Edit, Graph, GraphOutput, Input, Link, Node, Param, Role, fresh_id, unused_name,
};
use crate::editor::{Card, Pin, Refusal, Selection, Transaction, blank_value, pill};
use crate::types::Value;

/// A subgraph being made, with the node that will call it.
struct SubgraphBuilder {
    inner: Graph,
    user: Node,
    /// The parameter node inside for each output outside.
    pills: FxHashMap<Pin, String>,
}

impl Transaction<'_> {
    /// Wires that crossed the selection's edge become the subgraph's ports.
    pub(in crate::editor) fn make_subgraph(&mut self) -> Result<(), Refusal> {
        let graph_view = self.graph_view;
        let mut chosen = self.selection.with_contents(graph_view, self.graph());
        chosen.nodes.retain(|key| !key.starts_with('.'));
        chosen.wires.clear();
        let cards: Vec<usize> =
            chosen.nodes.iter().filter_map(|id| graph_view.index_of(id)).collect();
        let bounds = chosen.bounds(graph_view, self.graph()).filter(|_| !cards.is_empty());
        let bounds = bounds.ok_or_else(|| Refusal::new("select the nodes to put in it first"))?;
        self.check_unbroken(&cards, &chosen)?;

        let title = chosen.frames.first().and_then(|id| self.graph().frames.get(id));
        let title = title.map(|frame| frame.title.trim().replace(".ron", ""));
        let title = title.filter(|title| !title.is_empty()).unwrap_or("Subgraph".to_owned());
        let name = unused_name(&title, |name| self.effect.subgraphs.contains_key(name));
        let (inner, user) = (self.graph().part(&chosen.picked()), Node::of_subgraph(&name));
        let mut builder = SubgraphBuilder { inner, user, pills: FxHashMap::default() };
        cards.iter().for_each(|&card| self.pass_params(&graph_view.cards[card], &mut builder));
        cards
            .iter()
            .for_each(|&card| self.pass_wires(&graph_view.cards[card], &chosen, &mut builder));
        let readers = self.gather_outputs(&cards, &chosen, &mut builder);

        self.apply(Edit::AddSubgraph { name: name.clone(), graph: builder.inner })?;
        self.place_ports(&name, bounds)?;
        self.selection = chosen;
        self.delete()?;
        let id = self.add_node(builder.user, bounds.center())?;
        for (reader, output) in readers {
            self.set_input(
                graph_view.port(reader),
                Some(Input::Link(Link { node: id.clone(), output })),
            )?;
        }
        self.place_clear(&id, bounds.center())?;
        self.selection = Selection::of_nodes([id]);
        Ok(())
    }

    /// A wire that left the selection and came back would be a loop through the new node.
    fn check_unbroken(&self, cards: &[usize], chosen: &Selection) -> Result<(), Refusal> {
        let after = self.graph_view.downstream(cards.iter().copied());
        let before = self.graph_view.upstream(cards.iter().copied());
        let between = self.graph_view.cards.iter().zip(after.into_iter().zip(before));
        let skipped: Vec<&str> = between
            .filter(|(card, sides)| *sides == (true, true) && !chosen.nodes.contains(&card.key))
            .map(|(card, _)| card.title.as_str())
            .take(6)
            .collect();
        if skipped.is_empty() {
            return Ok(());
        }
        Err(Refusal::new(format!(
            "this would make a loop: the subgraph → {} → the subgraph; select what lies between too",
            skipped.join(", ")
        )))
    }

    /// A parameter that is read inside becomes an input of the same name.
    fn pass_params(&self, card: &Card, builder: &mut SubgraphBuilder) {
        for row in &card.inputs {
            if let Some(Input::Param(name)) = &row.input
                && let Some(param) = self.graph().params.get(name)
            {
                let role = if param.role == Role::Point { Role::Point } else { Role::Plain };
                builder
                    .inner
                    .params
                    .insert(name.clone(), Param { role, per_instance: false, ..param.clone() });
                builder.user.inputs.insert(name.clone(), Input::param(name));
            }
        }
    }

    /// Each output outside that is read inside becomes an input, with a pill.
    fn pass_wires(&self, card: &Card, chosen: &Selection, builder: &mut SubgraphBuilder) {
        for row in &card.inputs {
            let Some(from) = row.wire.map(|wire| self.graph_view.wires[wire].from) else {
                continue;
            };
            let (source, output) = self.graph_view.output_at(from);
            if chosen.nodes.contains(&source.key) {
                continue;
            }
            let SubgraphBuilder { inner, user, pills } = builder;
            let id = pills.entry(from).or_insert_with(|| {
                let wanted = if row.name.chars().count() > 1 { &row.name } else { &source.title };
                let name = unused_name(&wanted.to_lowercase(), |it| inner.params.contains_key(it));
                let value = output.ty.and_then(blank_value).unwrap_or(Value::Float(0.0));
                let order = i32::try_from(inner.params.len()).unwrap_or(0);
                let scene_input = scene_input_for(self.graph_view, self.graph(), row);
                inner
                    .params
                    .insert(name.clone(), Param { order, scene_input, ..Param::new(value) });
                user.inputs.insert(name.clone(), Input::Link(self.graph_view.link(from)));
                let id = fresh_id("parameter", |id| inner.nodes.contains_key(id));
                inner.nodes.insert(id.clone(), Arc::new(pill(&name)));
                id
            });
            if let Some(node) = inner.nodes.get_mut(&card.key) {
                Arc::make_mut(node).inputs.insert(row.name.clone(), Input::link(id));
            }
        }
    }

    /// Gives the subgraph its outputs, and returns the inputs outside with the one that each reads.
    fn gather_outputs(
        &self,
        cards: &[usize],
        chosen: &Selection,
        builder: &mut SubgraphBuilder,
    ) -> Vec<(Pin, Option<String>)> {
        let (graph_view, outputs) = (self.graph_view, &mut builder.inner.outputs);
        let mut names: FxHashMap<Pin, Option<String>> = FxHashMap::default();
        let mut output_for = |from: Pin| {
            let name = names.entry(from).or_insert_with(|| {
                let label =
                    graph_view.cards[from.card].node.as_ref().and_then(|it| it.label.as_deref());
                let wanted = label.filter(|label| !label.trim().is_empty()).unwrap_or("out");
                let name = unused_name(wanted, |name| outputs.iter().any(|it| it.name == name));
                let input = Some(Input::Link(graph_view.link(from)));
                outputs.push(GraphOutput { name: name.clone(), input, ..GraphOutput::default() });
                (outputs.len() > 1).then_some(name)
            });
            name.clone()
        };
        let is_inside = |pin: Pin| chosen.nodes.contains(&graph_view.cards[pin.card].key);
        let leaving =
            graph_view.wires.iter().filter(|wire| is_inside(wire.from) && !is_inside(wire.to));
        let readers: Vec<_> = leaving.map(|wire| (wire.to, output_for(wire.from))).collect();
        for &card in cards.iter().filter(|_| readers.is_empty()) {
            let rows = &graph_view.cards[card].outputs;
            if !rows.is_empty() && rows.iter().all(|row| !row.wired) {
                output_for(Pin { card, row: 0 });
            }
        }
        readers
    }
}
