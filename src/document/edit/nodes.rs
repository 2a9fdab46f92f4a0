//! Edits to nodes.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::error::check_name;
use super::{EditError, Scope, inputs};
use crate::document::{Effect, Graph, Input, Link, Node};
use crate::types::Value;

impl Effect {
    pub(super) fn node_mut(&mut self, scope: &Scope, id: &str) -> Result<&mut Node, EditError> {
        let node = self.scope_mut(scope)?.nodes.get_mut(id);
        node.map(Arc::make_mut).ok_or_else(|| EditError::missing("node", id))
    }

    pub(super) fn add_node(
        &mut self,
        scope: &Scope,
        id: String,
        node: Node,
        at: Option<[i32; 2]>,
    ) -> Result<(), EditError> {
        self.check_nesting(scope, &node)?;
        let graph = self.scope_mut(scope)?;
        check_id(graph, &id)?;
        graph.layout.extend(at.map(|at| (id.clone(), at)));
        graph.nodes.insert(id, Arc::new(node));
        Ok(())
    }

    pub(super) fn remove_nodes(&mut self, scope: &Scope, ids: &[String]) -> Result<(), EditError> {
        let graph = self.scope_mut(scope)?;
        if let Some(id) = ids.iter().find(|id| !graph.nodes.contains_key(*id)) {
            return Err(EditError::missing("node", id));
        }
        for id in ids {
            graph.nodes.remove(id);
            graph.layout.remove(id);
            graph.parents.remove(id);
        }
        let gone: FxHashSet<&String> = ids.iter().collect();
        let dangles = |input: &Input| input.as_link().is_some_and(|link| gone.contains(&link.node));
        self.rewrite_inputs(scope, dangles, |_| None);
        Ok(())
    }

    pub(super) fn rename_node(
        &mut self,
        scope: &Scope,
        from: &str,
        to: &str,
    ) -> Result<(), EditError> {
        let graph = self.scope_mut(scope)?;
        if from != to {
            check_id(graph, to)?;
        }
        let node = graph.nodes.remove(from).ok_or_else(|| EditError::missing("node", from))?;
        graph.nodes.insert(to.to_owned(), node);
        graph.rename_position(from, to);
        self.rewrite_inputs(
            scope,
            |input| input.as_link().is_some_and(|link| link.node == from),
            |input| {
                let output = input.as_link()?.output.clone();
                Some(Input::Link(Link { node: to.to_owned(), output }))
            },
        );
        Ok(())
    }

    pub(super) fn place(
        &mut self,
        scope: &Scope,
        key: String,
        to: [i32; 2],
    ) -> Result<(), EditError> {
        let is_pass = *scope == Scope::Root && self.passes.iter().any(|it| it.layout_key() == key);
        let graph = self.scope_mut(scope)?;
        if !(is_pass || key == Graph::OUTPUTS_KEY || graph.nodes.contains_key(&key)) {
            return Err(EditError::missing("node", &key));
        }
        graph.layout.insert(key, to);
        Ok(())
    }

    pub(super) fn set_setting(
        &mut self,
        scope: &Scope,
        id: &str,
        name: String,
        value: Option<Value>,
    ) -> Result<(), EditError> {
        let mut node = self.node_mut(scope, id)?.clone();
        inputs::set(&mut node.settings, name, value);
        node.forget_replaced();
        self.check_nesting(scope, &node)?;
        *self.node_mut(scope, id)? = node;
        Ok(())
    }

    fn check_nesting(&self, scope: &Scope, node: &Node) -> Result<(), EditError> {
        let (Scope::Subgraph(outer), Some(inner)) = (scope, node.subgraph()) else { return Ok(()) };
        self.subgraph_loop(outer, inner).map(EditError::SubgraphLoop).map_or(Ok(()), Err)
    }
}

impl Graph {
    pub(super) fn rename_position(&mut self, from: &str, to: &str) {
        if let Some(at) = self.layout.remove(from) {
            self.layout.insert(to.to_owned(), at);
            self.extras.rename(&["layout"], from, to);
        }
        if let Some(parent) = self.parents.remove(from) {
            self.parents.insert(to.to_owned(), parent);
        }
    }
}

fn check_id(graph: &Graph, id: &str) -> Result<(), EditError> {
    if id.contains('.') {
        return Err(EditError::BadName("a node's id cannot contain a dot"));
    }
    check_name("node", id, graph.nodes.contains_key(id))
}
