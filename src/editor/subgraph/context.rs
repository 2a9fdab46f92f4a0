//! Builds an effect from an open subgraph and its calling node's inputs, so that its thumbnails
//! show real values rather than the defaults.

use std::sync::Arc;

use imbl::OrdMap;

use super::constant_kind;
use super::scene_inputs::scene_node;
use crate::compile::{Place, ValueChange, isolate};
use crate::document::{Effect, Graph, Input, Link, Node, Port, Scope, Sink};
use crate::library::{Library, scene_default};

/// `entered` is each subgraph from the outermost in, with the id of the node that stands for it.
/// The innermost one's nodes keep their ids. The others get ids with a dot, which no node has.
pub fn in_context(effect: &Effect, entered: &[(&str, Option<&str>)], library: &Library) -> Effect {
    let Some((innermost, _)) = entered.last() else { return effect.clone() };
    let mut graph = effect.graph.clone();
    // Without these, a node that is shown in the preview would find its buffers empty.
    let mut buffer_passes = effect.passes.clone();
    buffer_passes.retain(|pass| pass.target.is_some());
    for (name, user) in entered {
        let user = user.and_then(|id| graph.nodes.get(id)).cloned().unwrap_or_default();
        let inputs = buffer_passes.iter().flat_map(|pass| pass.inputs.values());
        let outer = Graph { nodes: upstream(user.inputs.values().chain(inputs), &graph), ..graph };
        graph =
            fed(effect.subgraphs.get(*name).cloned().unwrap_or_default(), &user, outer, library);
        for input in buffer_passes.iter_mut().flat_map(|pass| pass.inputs.values_mut()) {
            *input = outside(input);
        }
    }
    let mut alone = isolate(&effect.clone().with_subgraph(*innermost, graph), innermost);
    alone.passes.extend(buffer_passes);
    Effect { subgraphs: effect.subgraphs.clone(), ..alone }
}

/// The same changes to what [`in_context`] gives. `None` for one to a node that was entered, to a
/// buffer's pass, or to the defaults of any entered subgraph but the innermost.
pub fn changes_in_context<'a>(
    effect: &Effect,
    entered: &[(String, Option<String>)],
    library: &Library,
    changes: &[ValueChange<'a>],
) -> Option<Vec<ValueChange<'a>>> {
    let Some((_, innermost_user)) = entered.last() else { return Some(changes.to_vec()) };
    let inner = entered.iter().map(|(name, _)| Scope::Subgraph(name.clone()));
    let scopes = Vec::from_iter(std::iter::once(Scope::Root).chain(inner));
    let mut found = Vec::new();
    for change in changes {
        let (Place::Input(scope, _) | Place::Param(scope, _)) = &change.place;
        // The effect keeps its parameters and its subgraphs.
        if !matches!(change.place, Place::Input(Scope::Root, _)) {
            found.push(change.clone());
        }
        let Some(depth) = scopes.iter().position(|it| it == scope) else { continue };
        let ports = match &change.place {
            Place::Input(_, Port { sink: Sink::Node(id), name }) => {
                if entered.get(depth).is_some_and(|(_, user)| user.as_ref() == Some(id)) {
                    return None;
                }
                let id = (depth..entered.len()).fold(id.clone(), |id, _| outer_id(&id));
                vec![Port::node(id, name)]
            }
            Place::Input(_, Port { sink: Sink::Pass(index), .. })
                if effect.passes.get(*index)?.target.is_some() =>
            {
                return None;
            }
            Place::Input(..) | Place::Param(Scope::Root, _) => continue,
            Place::Param(_, name) if depth == entered.len() => {
                let outer = effect.scope(&scopes[depth - 1])?;
                let user = innermost_user.as_ref().and_then(|id| outer.nodes.get(id));
                if user.is_some_and(|user| user.inputs.contains_key(name)) {
                    continue;
                }
                ports_given_default(effect.scope(scope)?, name, library)?
            }
            Place::Param(..) => return None,
        };
        let moved = |port| ValueChange { place: Place::Input(Scope::Root, port), ..*change };
        found.extend(ports.into_iter().map(moved));
    }
    Some(found)
}

/// Where [`fed`] puts a parameter's default. `None` if an output gets it.
fn ports_given_default(inner: &Graph, name: &str, library: &Library) -> Option<Vec<Port>> {
    let (param, reading) = (inner.params.get(name)?, Input::param(name));
    if scene_default(param).ok().flatten().and_then(|it| scene_node(&it, library)).is_some() {
        return Some(Vec::new());
    } else if param.value.ty().and_then(constant_kind).is_some() {
        return Some(vec![Port::node(input_id(name), "value")]);
    } else if inner.outputs.iter().any(|output| output.input.as_ref() == Some(&reading)) {
        return None;
    }
    let inputs = inner.nodes.iter().flat_map(|(id, it)| it.inputs.iter().map(move |it| (id, it)));
    let readers = inputs.filter(|(_, (_, input))| **input == reading);
    Some(readers.map(|(id, (port, _))| Port::node(id, port)).collect())
}

/// `inner` among the nodes of `outer`, with what `user` gives in place of its parameters.
fn fed(inner: Graph, user: &Node, outer: Graph, library: &Library) -> Graph {
    let mut nodes = outer.nodes;
    let mut given = OrdMap::<&String, Input>::new();
    for (name, param) in &inner.params {
        let scene = scene_default(param).ok().flatten().and_then(|it| scene_node(&it, library));
        let input = match (user.inputs.get(name), scene) {
            (Some(input), _) => outside(input),
            (None, Some((node, _))) => {
                let id = format!("scene.{name}");
                nodes.insert(id.clone(), Arc::new(node));
                Input::Link(Link { node: id, output: None })
            }
            (None, None) => param.value.clone().into(),
        };
        let Some(kind) = param.value.ty().and_then(constant_kind) else {
            given.insert(name, input);
            continue;
        };
        let id = input_id(name);
        nodes.insert(id.clone(), Arc::new(Node::new(kind).with("value", input)));
        given.insert(name, Input::Link(Link { node: id, output: None }));
    }
    let inside = |input: &Input| match input {
        Input::Param(name) => given.get(name).unwrap_or(input).clone(),
        _ => input.clone(),
    };
    nodes.extend(inner.nodes.iter().map(|(id, node)| (id.clone(), rewired(node, inside))));
    let mut outputs = inner.outputs.clone();
    outputs.iter_mut().for_each(|output| output.input = output.input.as_ref().map(inside));
    Graph { params: outer.params, nodes, outputs, ..Graph::default() }
}

/// The nodes that `inputs` read, under their outer ids.
fn upstream<'a>(
    inputs: impl Iterator<Item = &'a Input>,
    outer: &'a Graph,
) -> OrdMap<String, Arc<Node>> {
    outer.upstream(inputs).map(|(id, node)| (outer_id(id), rewired(node, outside))).collect()
}

fn input_id(name: &str) -> String {
    format!("input.{name}")
}

fn outer_id(id: &str) -> String {
    format!("outer.{id}")
}

fn outside(input: &Input) -> Input {
    match input {
        Input::Link(link) => Input::Link(Link { node: outer_id(&link.node), ..link.clone() }),
        _ => input.clone(),
    }
}

fn rewired(node: &Node, rewire: impl Fn(&Input) -> Input) -> Arc<Node> {
    let inputs = node.inputs.iter().map(|(name, input)| (name.clone(), rewire(input))).collect();
    Arc::new(Node { inputs, ..node.clone() })
}
