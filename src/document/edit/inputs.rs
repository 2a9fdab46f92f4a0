//! Reading, setting and rewriting the inputs of nodes, passes and outputs.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{EditError, Port, Scope, Sink};
use crate::document::{Effect, Graph, Input, Node};

#[doc(hidden)]
impl Effect {
    /// What a port is given, unless it takes its default.
    pub fn input(&self, scope: &Scope, port: &Port) -> Option<&Input> {
        let graph = self.scope(scope)?;
        match &port.sink {
            Sink::Node(id) => graph.nodes.get(id)?.inputs.get(&port.name),
            Sink::Pass(index) => self.passes.get(*index)?.inputs.get(&port.name),
            Sink::Outputs => graph.outputs.iter().find(|it| it.name == port.name)?.input.as_ref(),
        }
    }

    pub(super) fn set_input(
        &mut self,
        scope: &Scope,
        port: Port,
        input: Option<Input>,
    ) -> Result<(), EditError> {
        let scope = if matches!(port.sink, Sink::Pass(_)) { &Scope::Root } else { scope };
        let graph = self.scope_mut(scope)?;
        if let Some(input) = &input {
            check_source(graph, &port.sink, input)?;
        }
        match port.sink {
            Sink::Node(id) => {
                let node = self.node_mut(scope, &id)?;
                set(&mut node.inputs, port.name, input);
                node.forget_replaced();
            }
            Sink::Pass(index) => {
                let pass = self.pass_mut(index)?;
                set(&mut pass.inputs, port.name, input);
                pass.forget_replaced();
            }
            Sink::Outputs => {
                let output = graph.output_mut(&port.name)?;
                output.input = input;
                output.forget_replaced();
            }
        }
        Ok(())
    }

    /// Replaces each input in `scope` that `matches`; `None` clears it.
    pub(in crate::document) fn rewrite_inputs(
        &mut self,
        scope: &Scope,
        matches: impl Fn(&Input) -> bool,
        replace: impl Fn(Input) -> Option<Input>,
    ) {
        let rewrite = |input| if matches(&input) { replace(input) } else { Some(input) };
        let rewrite_all = |inputs: &mut BTreeMap<String, Input>| {
            let old = std::mem::take(inputs).into_iter();
            inputs.extend(old.filter_map(|(name, input)| Some((name, rewrite(input)?))));
        };
        let Ok(graph) = self.scope_mut(scope) else { return };
        graph.change_nodes(
            |node| node.inputs.values().any(&matches),
            |node| rewrite_all(&mut node.inputs),
        );
        for output in &mut graph.outputs {
            output.input = output.input.take().and_then(rewrite);
        }
        if *scope == Scope::Root {
            self.passes.iter_mut().for_each(|pass| rewrite_all(&mut pass.inputs));
        }
    }

    /// The effect's own graph and every subgraph.
    pub(crate) fn scopes(&self) -> Vec<Scope> {
        let subgraphs = self.subgraphs.keys().cloned().map(Scope::Subgraph);
        std::iter::once(Scope::Root).chain(subgraphs).collect()
    }
}

impl Graph {
    /// The nodes that do not match stay shared with older snapshots.
    pub(in crate::document) fn change_nodes(
        &mut self,
        matches: impl Fn(&Node) -> bool,
        mut change: impl FnMut(&mut Node),
    ) {
        for (id, _) in self.nodes.clone().iter().filter(|(_, node)| matches(node)) {
            if let Some(node) = self.nodes.get_mut(id) {
                change(Arc::make_mut(node));
            }
        }
    }
}

fn check_source(graph: &Graph, sink: &Sink, input: &Input) -> Result<(), EditError> {
    match (input, sink) {
        (Input::Param(name), _) if !graph.params.contains_key(name) => {
            Err(EditError::missing("parameter", name))
        }
        (Input::Link(link), _) if !graph.nodes.contains_key(&link.node) => {
            Err(EditError::missing("node", &link.node))
        }
        (Input::Link(link), Sink::Node(id)) => {
            graph.wire_loop(&link.node, id).map(EditError::WireLoop).map_or(Ok(()), Err)
        }
        _ => Ok(()),
    }
}

pub(super) fn set<T>(map: &mut BTreeMap<String, T>, name: String, value: Option<T>) {
    match value {
        Some(value) => map.insert(name, value),
        None => map.remove(&name),
    };
}
