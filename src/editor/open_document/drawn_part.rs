//! The part of a large effect that the preview draws, which may be quick to compile.

use super::background::LARGE;
use crate::document::{Effect, Graph, Input, Link};
use crate::library::{Definition, Library};

/// The effect with only the nodes that its passes and `shown` read, unless those are many too.
/// `shown` lies in the last of the `entered` subgraphs.
pub(super) fn drawn_part(
    effect: &Effect,
    entered: &[(&str, Option<&str>)],
    shown: Option<&Link>,
    library: &Library,
) -> Option<Effect> {
    let scopes = std::iter::once(None).chain(entered.iter().map(|(name, _)| Some(*name)));
    let ids = entered.iter().map(|(_, user)| *user).chain([shown.map(|link| &*link.node)]);
    let way_to_shown = Vec::from_iter(scopes.zip(ids));
    let kept =
        |scope: Option<&str>| way_to_shown.iter().find(|it| it.0 == scope).and_then(|it| it.1);

    let inputs = effect.passes.iter().flat_map(|pass| pass.inputs.values());
    let mut part = Effect { graph: read_by(&effect.graph, inputs, kept(None)), ..effect.clone() };
    // A smaller one stays whole, which gives the shader that the whole effect will have.
    for (name, graph) in effect.subgraphs.iter().filter(|(_, it)| it.nodes.len() > LARGE) {
        let inputs = graph.outputs.iter().filter_map(|output| output.input.as_ref());
        let inner = read_by(graph, inputs, kept(Some(name)));
        part.subgraphs.insert(name.clone(), Graph { outputs: graph.outputs.clone(), ..inner });
    }
    is_small(&part, library).then_some(part)
}

/// The parameters, and the nodes that lead to `inputs` or to `kept`. It stops once they are many.
fn read_by<'a>(
    graph: &'a Graph,
    inputs: impl Iterator<Item = &'a Input>,
    kept: Option<&'a str>,
) -> Graph {
    let kept = kept.map(|id| Input::Link(Link { node: id.to_owned(), output: None }));
    let nodes = graph.upstream(kept.iter().chain(Vec::from_iter(inputs))).take(LARGE + 1);
    let nodes = nodes.map(|(id, node)| (id.clone(), node.clone())).collect();
    Graph { nodes, params: graph.params.clone(), ..Graph::default() }
}

/// Counts the nodes of each use of a subgraph, in any file.
fn is_small(effect: &Effect, library: &Library) -> bool {
    let (mut waiting, mut count) = (vec![None], 0);
    while let Some(user) = waiting.pop() {
        let within = match user.as_deref().map(Definition::subgraph) {
            Some(None) => continue,
            subgraph => subgraph.flatten(),
        };
        let (owner, graph) = within.map_or((effect, &effect.graph), |it| (&it.owner, &it.graph));
        count += graph.nodes.len();
        if count > LARGE {
            return false;
        }
        let nodes = graph.nodes.values();
        waiting.extend(nodes.flat_map(|it| library.definition_within(owner, within, it)).map(Some));
    }
    true
}
