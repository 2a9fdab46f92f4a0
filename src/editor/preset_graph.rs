//! Adds the graph of a preset to an effect.

use std::collections::BTreeMap;

use egui::emath::{Pos2, vec2};

use super::arrange::place_missing;
use super::frames::{around, frame_at};
use super::transaction::{point, stored};
use super::{GraphView, Refusal, Selection};
use crate::compile::Compiled;
use crate::document::{
    Edit, Effect, Frame, Input, Node, Param, Pass, Scope, fresh_id, unused_name,
};
use crate::library::Library;

/// Between a preset's frame and what lies above it.
const GAP: f32 = 30.0;

/// Adds the parameters and nodes of `source` under unused names, and gives its passes, wired to them.
pub(super) fn add_graph(source: &mut Effect, effect: &mut Effect) -> Result<Vec<Pass>, Refusal> {
    for (from, param) in source.graph.clone().ordered_params() {
        let name = unused_name(from, |name| effect.graph.params.contains_key(name));
        source.apply(&Scope::Root, Edit::RenameParam { from: from.clone(), to: name.clone() })?;
        let param = Param { order: effect.graph.next_param_order(), ..param.clone() };
        effect.apply(&Scope::Root, Edit::AddParam { name, param })?;
    }
    let mut ids: BTreeMap<&String, String> = BTreeMap::new();
    for (old, node) in &source.graph.nodes {
        let is_taken =
            |id: &str| effect.graph.nodes.contains_key(id) || ids.values().any(|it| it == id);
        ids.insert(old, fresh_id(&node.kind, is_taken));
    }
    let rewire = |inputs: &mut BTreeMap<String, Input>| {
        for input in inputs.values_mut() {
            if let Input::Link(link) = input
                && let Some(id) = ids.get(&link.node)
            {
                link.node.clone_from(id);
            }
        }
    };
    for (node, id) in source.graph.nodes.values().zip(ids.values()) {
        let mut node = Node::clone(node);
        rewire(&mut node.inputs);
        effect.apply(&Scope::Root, Edit::AddNode { id: id.clone(), node, at: None })?;
    }
    let mut passes = std::mem::take(&mut source.passes);
    passes.iter_mut().for_each(|pass| rewire(&mut pass.inputs));
    Ok(passes)
}

/// Lays out the cards that have no place, in a new frame under all the others.
pub(super) fn frame_unplaced(
    effect: &mut Effect,
    library: &Library,
    title: &str,
) -> Result<(), Refusal> {
    let placed = effect.graph.layout.clone();
    place_missing(effect, library);
    let graph_view = GraphView::new(effect, &Scope::Root, library, &Compiled::default());
    let graph = &mut effect.graph;
    let keys = graph_view.cards.iter().map(|card| &card.key);
    let new = Selection::of_nodes(keys.filter(|key| !placed.contains_key(*key)));
    let Some(rect) = new.bounds(&graph_view, graph).map(around) else { return Ok(()) };
    let rest = Selection::everything(&graph_view, graph).without(&new).bounds(&graph_view, graph);
    let shift = rest.map_or(Pos2::ZERO, |rest| rest.left_bottom() + vec2(0.0, GAP)) - rect.min;
    for key in &new.nodes {
        if let Some(at) = graph.layout.get_mut(key) {
            *at = stored(point(*at) + shift);
        }
    }
    let id = fresh_id("frame", |id| graph.frames.contains_key(id));
    let frame = Frame { title: title.to_owned(), ..Frame::default() };
    let frame = Some(frame_at(&frame, rect.translate(shift)));
    Ok(effect.apply(&Scope::Root, Edit::SetFrame { id, frame })?)
}

/// Adds a pass under its own name, or a numbered one if that is taken.
pub(super) fn add_pass(effect: &mut Effect, index: usize, mut pass: Pass) -> Result<(), Refusal> {
    pass.name = unused_name(&pass.name, |name| effect.passes.iter().any(|it| it.name == name));
    Ok(effect.apply(&Scope::Root, Edit::AddPass { index, pass })?)
}
