//! Edits to subgraphs and their outputs, which reach every node that uses them.

use rustc_hash::FxHashSet;

use super::error::check_name;
use super::{EditError, Scope, reorder};
use crate::document::{Effect, Graph, GraphOutput, Input, Link, Node, is_subgraph_file};
use crate::types::Value;

impl Effect {
    pub(super) fn add_subgraph(&mut self, name: String, graph: Graph) -> Result<(), EditError> {
        self.check_subgraph_name(&name)?;
        let mut used = graph.nodes.values().filter_map(|node| node.subgraph());
        if let Some(chain) = used.find_map(|inner| self.subgraph_loop(&name, inner)) {
            return Err(EditError::SubgraphLoop(chain));
        }
        self.subgraphs.insert(name, graph);
        Ok(())
    }

    pub(super) fn remove_subgraph(&mut self, name: &str) -> Result<(), EditError> {
        let others = self.subgraphs.iter().filter(|(other, _)| *other != name);
        let graphs = std::iter::once(&self.graph).chain(others.map(|(_, graph)| graph));
        if let Some(user) = graphs.flat_map(|graph| graph.users_of(name)).next() {
            return Err(EditError::InUse { name: name.to_owned(), user: user.clone() });
        }
        self.subgraphs.remove(name).map(drop).ok_or_else(|| EditError::missing("subgraph", name))
    }

    pub(super) fn rename_subgraph(&mut self, from: &str, to: &str) -> Result<(), EditError> {
        if from != to {
            self.check_subgraph_name(to)?;
            // A node inside it may be waiting for a missing subgraph of the new name.
            if let Some(chain) = self.subgraph_loop(to, from) {
                return Err(EditError::SubgraphLoop(chain));
            }
        }
        let graph = self.subgraphs.remove(from);
        let graph = graph.ok_or_else(|| EditError::missing("subgraph", from))?;
        self.subgraphs.insert(to.to_owned(), graph);
        self.change_users(&Scope::Subgraph(from.to_owned()), |user| user.set_subgraph(to));
        Ok(())
    }

    fn check_subgraph_name(&self, name: &str) -> Result<(), EditError> {
        if is_subgraph_file(name) {
            return Err(EditError::BadName("a name that ends in .ron would mean a file"));
        }
        check_name("subgraph", name, self.subgraphs.contains_key(name))
    }

    pub(super) fn add_output(&mut self, scope: &Scope, name: String) -> Result<(), EditError> {
        let graph = self.scope_mut(scope)?;
        check_name("output", &name, graph.output_mut(&name).is_ok())?;
        graph.outputs.push(GraphOutput { name, ..GraphOutput::default() });
        Ok(())
    }

    pub(super) fn remove_output(&mut self, scope: &Scope, name: &str) -> Result<(), EditError> {
        let graph = self.scope_mut(scope)?;
        graph.output_mut(name)?;
        let was_first = graph.first_output().as_deref() == Some(name);
        graph.outputs.retain(|output| output.name != name);
        self.rewire_users(scope, |output| output.map_or(was_first, |it| it == name), None);
        Ok(())
    }

    pub(super) fn rename_output(
        &mut self,
        scope: &Scope,
        from: &str,
        to: &str,
    ) -> Result<(), EditError> {
        let graph = self.scope_mut(scope)?;
        check_name("output", to, from != to && graph.output_mut(to).is_ok())?;
        graph.output_mut(from)?.name = to.to_owned();
        self.rewire_users(scope, |output| output == Some(from), Some(to));
        Ok(())
    }

    pub(super) fn move_output(
        &mut self,
        scope: &Scope,
        from: usize,
        to: usize,
    ) -> Result<(), EditError> {
        let graph = self.scope_mut(scope)?;
        let first = graph.first_output();
        reorder(&mut graph.outputs, "output", from, to)?;
        if graph.first_output() != first {
            // Wires that meant "the first output" must now say which one that was.
            self.rewire_users(scope, |output| output.is_none(), first.as_deref());
        }
        Ok(())
    }

    /// Changes every node that stands for the subgraph `used`.
    pub(super) fn change_users(&mut self, used: &Scope, change: impl Fn(&mut Node)) {
        let Scope::Subgraph(name) = used else { return };
        for scope in self.scopes() {
            if let Ok(graph) = self.scope_mut(&scope) {
                graph.change_nodes(|node| node.subgraph() == Some(name), &change);
            }
        }
    }

    /// Moves the wires that leave a matching output of `used` to the output `to`, or cuts them.
    fn rewire_users(
        &mut self,
        used: &Scope,
        matches: impl Fn(Option<&str>) -> bool,
        to: Option<&str>,
    ) {
        let Scope::Subgraph(name) = used else { return };
        for scope in self.scopes() {
            let users = self.scope(&scope).into_iter().flat_map(|graph| graph.users_of(name));
            let users: FxHashSet<String> = users.cloned().collect();
            let moves = |link: &Link| users.contains(&link.node) && matches(link.output.as_deref());
            self.rewrite_inputs(
                &scope,
                |input| input.as_link().is_some_and(moves),
                |input| {
                    let node = input.as_link()?.node.clone();
                    Some(Input::Link(Link { node, output: Some(to?.to_owned()) }))
                },
            );
        }
    }
}

impl Graph {
    /// The ids of the nodes that stand for this subgraph.
    pub fn users_of<'a>(&'a self, subgraph: &'a str) -> impl Iterator<Item = &'a String> {
        let users = self.nodes.iter().filter(move |(_, node)| node.subgraph() == Some(subgraph));
        users.map(|(id, _)| id)
    }

    pub(super) fn output_mut(&mut self, name: &str) -> Result<&mut GraphOutput, EditError> {
        let output = self.outputs.iter_mut().find(|output| output.name == name);
        output.ok_or_else(|| EditError::missing("output", name))
    }

    fn first_output(&self) -> Option<String> {
        self.outputs.first().map(|output| output.name.clone())
    }
}

impl Node {
    pub(in crate::document) fn set_subgraph(&mut self, name: &str) {
        self.settings.insert(Self::SUBGRAPH_SETTING.to_owned(), Value::Text(name.to_owned()));
    }
}
