//! Follows wires and uses of subgraphs: to what an input reads, and to the cycle that a new one would close.

use std::collections::VecDeque;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Effect, Graph, Input, Node};

impl Graph {
    /// The nodes that these inputs read, directly or through others, each once.
    pub(crate) fn upstream<'a, 'i>(
        &'a self,
        inputs: impl Iterator<Item = &'i Input>,
    ) -> impl Iterator<Item = (&'a String, &'a Arc<Node>)> {
        let source = |input: &Input| self.nodes.get_key_value(&input.as_link()?.node);
        let (mut waiting, mut seen) =
            (Vec::from_iter(inputs.filter_map(source)), FxHashSet::default());
        std::iter::from_fn(move || {
            let (id, node) =
                std::iter::from_fn(|| waiting.pop()).find(|(id, _)| seen.insert(*id))?;
            waiting.extend(node.inputs.values().filter_map(source));
            Some((id, node))
        })
    }

    /// The loop that a wire from `source` into `target` would close, in the direction of flow,
    /// starting and ending at `target`.
    pub fn wire_loop(&self, source: &str, target: &str) -> Option<Vec<String>> {
        let feeders = |id| {
            let links = self.nodes.get(id).into_iter().flat_map(|node| node.links());
            links.map(|link| link.node.as_str())
        };
        let mut chain = shortest_chain(source, target, feeders)?;
        chain.push(target.to_owned());
        Some(chain)
    }
}

#[doc(hidden)]
impl Effect {
    /// The loop that putting the subgraph `inner` inside `outer` would close: each one named holds
    /// the next, starting and ending at `outer`.
    pub fn subgraph_loop(&self, outer: &str, inner: &str) -> Option<Vec<String>> {
        let used = |name| {
            let nodes = self.subgraphs.get(name).into_iter().flat_map(|graph| graph.nodes.values());
            nodes.filter_map(|node| node.subgraph())
        };
        let mut chain = shortest_chain(inner, outer, used)?;
        chain.push(outer.to_owned());
        chain.reverse();
        Some(chain)
    }
}

/// The names from `goal` back to `start`, if `next` leads from one to the other.
fn shortest_chain<'a, Next: Iterator<Item = &'a str>>(
    start: &'a str,
    goal: &str,
    next: impl Fn(&'a str) -> Next,
) -> Option<Vec<String>> {
    let mut came_from = FxHashMap::from_iter([(start, None)]);
    let mut queue = VecDeque::from([start]);
    while let Some(name) = queue.pop_front() {
        if name == goal {
            let chain = std::iter::successors(Some(name), |name| *came_from.get(name)?);
            return Some(chain.map(str::to_owned).collect());
        }
        for neighbor in next(name) {
            came_from.entry(neighbor).or_insert_with(|| {
                queue.push_back(neighbor);
                Some(name)
            });
        }
    }
    None
}
