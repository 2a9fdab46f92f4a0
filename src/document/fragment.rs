//! Part of a graph on the clipboard. Its text is an effect, so the text of a whole file pastes too.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use imbl::OrdMap;

use super::{
    Edit, EditError, Effect, Frame, Graph, Input, Node, NodeLibrary, Note, Param, Pass, ReadError,
    Role, Scope, fresh_id, read, unused_name, write,
};

/// The ids of some things on a canvas.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SelectedIds {
    pub nodes: BTreeSet<String>,
    pub frames: BTreeSet<String>,
    pub notes: BTreeSet<String>,
}

/// Nodes, frames and notes, with the parameters, subgraphs and buffers that they need, and the
/// passes and nodes that draw those buffers.
#[derive(Clone, Debug, PartialEq)]
pub struct Fragment(Effect);

/// In [`Graph::parents`], marks a node that was not picked and is there only to draw a buffer.
const FOR_BUFFER: &str = ".buffer";

impl Fragment {
    /// `folder` is the effect's. Ids that name nothing are ignored.
    pub fn copy(effect: &Effect, scope: &Scope, picked: &SelectedIds, folder: &Path) -> Self {
        let source = effect.scope(scope).cloned().unwrap_or_default();
        let mut copy = gather(effect, &source, picked.clone(), |_| *scope == Scope::Root);
        let Graph { nodes, layout, parents, .. } = &mut copy.graph;
        for id in nodes.keys().filter(|id| !picked.nodes.contains(*id)) {
            // A parent is written with its node's position.
            layout.entry(id.clone()).or_default();
            parents.insert(id.clone(), FOR_BUFFER.to_owned());
        }
        copy.make_paths_absolute(folder);
        Self(copy)
    }

    pub fn read(text: &str) -> Result<Self, ReadError> {
        read(text).map(Self)
    }

    /// Its paths are absolute.
    pub fn effect_mut(&mut self) -> &mut Effect {
        &mut self.0
    }

    pub fn to_text(&self) -> String {
        write(&self.0)
    }

    pub fn is_empty(&self) -> bool {
        let graph = &self.0.graph;
        graph.nodes.is_empty() && graph.frames.is_empty() && graph.notes.is_empty()
    }

    fn picked_nodes(&self) -> impl Iterator<Item = &String> {
        let Graph { nodes, parents, .. } = &self.0.graph;
        nodes.keys().filter(|id| parents.get(*id).is_none_or(|parent| parent != FOR_BUFFER))
    }

    /// The top-left corner of all that was picked, where it was copied.
    pub fn top_left(&self) -> [i32; 2] {
        let graph = &self.0.graph;
        let nodes = self.picked_nodes().filter_map(|id| graph.layout.get(id).copied());
        let boxes =
            graph.frames.values().map(|it| it.at).chain(graph.notes.values().map(|it| it.at));
        let corners = nodes.chain(boxes.map(Into::into));
        corners.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1])]).unwrap_or_default()
    }

    /// Adds a copy with fresh ids, `offset` from where it was, to an effect in `folder`.
    ///
    /// A parameter of the same name and type is shared, as are an equal subgraph and a buffer of
    /// the same name; other clashes get new names. Wires from outside the fragment stay if this
    /// graph has their source. The passes that draw a buffer are added if the effect has none.
    pub fn paste(
        &self,
        effect: &mut Effect,
        scope: &Scope,
        folder: &Path,
        offset: [i32; 2],
    ) -> Result<SelectedIds, EditError> {
        let all = SelectedIds {
            nodes: self.picked_nodes().cloned().collect(),
            frames: self.0.graph.frames.keys().cloned().collect(),
            notes: self.0.graph.notes.keys().cloned().collect(),
        };
        let mut copy = gather(&self.0, &self.0.graph, all, |buffer| {
            *scope == Scope::Root && !effect.passes.iter().any(|pass| pass.draws_into(buffer))
        });
        copy.make_paths_relative(folder);
        let mut pasted = effect.clone();
        add_buffers(&copy, &mut pasted)?;
        add_subgraphs(&mut copy, &mut pasted)?;
        add_params(&mut copy, &mut pasted, scope)?;
        let shift = |[x, y]: [i32; 2]| [x.saturating_add(offset[0]), y.saturating_add(offset[1])];
        let nodes = add_nodes(&copy, &mut pasted, scope, shift)?;
        let mut frames: BTreeMap<&String, String> = BTreeMap::new();
        for old in copy.graph.frames.keys() {
            let id = fresh_id("frame", |id| {
                has(&pasted, scope, |it| it.frames.contains_key(id))
                    || frames.values().any(|taken| taken == id)
            });
            frames.insert(old, id);
        }
        let parent = |old: Option<&String>| match old? {
            none if none.is_empty() && !frames.is_empty() => Some(String::new()),
            old => frames.get(old).cloned(),
        };
        let mut picked = SelectedIds::default();
        for (old, id) in nodes {
            let named = parent(copy.graph.parents.get(&old)).map(|parent| (id.clone(), parent));
            pasted.scope_mut(scope)?.parents.extend(named);
            picked.nodes.insert(id);
        }
        for (frame, id) in copy.graph.frames.values().zip(frames.values()) {
            let (at, parent) = (shift(frame.at.into()).into(), parent(frame.parent.as_ref()));
            let frame = Some(Frame { at, parent, ..frame.clone() });
            pasted.apply(scope, Edit::SetFrame { id: id.clone(), frame })?;
            picked.frames.insert(id.clone());
        }
        for note in copy.graph.notes.values() {
            let id = fresh_id("note", |id| has(&pasted, scope, |it| it.notes.contains_key(id)));
            let (at, parent) = (shift(note.at.into()).into(), parent(note.parent.as_ref()));
            let note = Some(Note { at, parent, ..note.clone() });
            pasted.apply(scope, Edit::SetNote { id: id.clone(), note })?;
            picked.notes.insert(id);
        }
        *effect = pasted;
        Ok(picked)
    }
}

impl Graph {
    /// A graph of just the picked things, where they lie.
    pub fn part(&self, picked: &SelectedIds) -> Self {
        let nodes = subset(&self.nodes, &picked.nodes);
        Self {
            layout: subset(&self.layout, nodes.keys()),
            parents: subset(&self.parents, nodes.keys()),
            frames: subset(&self.frames, &picked.frames),
            notes: subset(&self.notes, &picked.notes),
            nodes,
            ..Self::default()
        }
    }
}

#[doc(hidden)]
impl Effect {
    /// Gives every node, in subgraphs too, the library that `choose` gives for it.
    pub fn set_libraries(&mut self, choose: impl Fn(&Node) -> NodeLibrary) {
        for scope in self.scopes() {
            if let Ok(graph) = self.scope_mut(&scope) {
                graph.change_nodes(|it| choose(it) != it.library, |it| it.library = choose(it));
            }
        }
    }

    /// An effect of only `graph`, with the subgraphs and buffers that it uses.
    pub fn extract(&self, graph: Graph) -> Self {
        let subgraphs = self.subgraphs_for(&graph);
        let nodes = subgraphs.values().chain([&graph]).flat_map(|it| it.nodes.values());
        let read = nodes.filter_map(|node| self.buffers.get_key_value(node.buffer()?));
        let buffers = read.map(|(name, buffer)| (name.clone(), buffer.clone())).collect();
        Self { graph, subgraphs, buffers, ..Self::default() }
    }

    /// The subgraphs that `graph` uses, directly or through others.
    pub fn subgraphs_for(&self, graph: &Graph) -> OrdMap<String, Graph> {
        let (mut needed, mut waiting) = (OrdMap::new(), vec![graph]);
        while let Some(graph) = waiting.pop() {
            let names = graph.nodes.values().filter_map(|node| node.subgraph());
            for (name, used) in names.filter_map(|name| self.subgraphs.get_key_value(name)) {
                if needed.insert(name.clone(), used.clone()).is_none() {
                    waiting.push(used);
                }
            }
        }
        needed
    }
}

/// An effect of the picked part of `source` and all that it needs. For each `wanted` buffer that
/// it reads, that includes the passes that draw into it and their nodes.
fn gather(
    effect: &Effect,
    source: &Graph,
    mut picked: SelectedIds,
    wanted: impl Fn(&str) -> bool,
) -> Effect {
    let mut part = loop {
        let mut part = effect.extract(source.part(&picked));
        let is_needed = |name: &String| part.buffers.contains_key(name) && wanted(name);
        let passes = effect.passes.iter().filter(|it| it.target.as_ref().is_some_and(is_needed));
        part.passes = passes.cloned().collect();
        let count = picked.nodes.len();
        picked
            .nodes
            .extend(part.passes.iter().flat_map(|it| it.upstream(source).into_keys().cloned()));
        // The nodes just added may read more buffers.
        if picked.nodes.len() == count {
            break part;
        }
    };
    let keys: Vec<_> = part.passes.iter().map(Pass::layout_key).collect();
    part.graph.layout.extend(subset(&source.layout, &keys));
    let of_nodes = part.graph.nodes.values().flat_map(|node| node.inputs.values());
    let inputs = of_nodes.chain(part.passes.iter().flat_map(|pass| pass.inputs.values()));
    let params = inputs.filter_map(|input| match input {
        Input::Param(name) => Some(name),
        _ => None,
    });
    part.graph.params = subset(&source.params, params);
    part
}

fn subset<'a, T: Clone>(
    map: &OrdMap<String, T>,
    keys: impl IntoIterator<Item = &'a String>,
) -> OrdMap<String, T> {
    keys.into_iter().filter_map(|key| Some((key.clone(), map.get(key)?.clone()))).collect()
}

fn has(effect: &Effect, scope: &Scope, test: impl FnOnce(&Graph) -> bool) -> bool {
    effect.scope(scope).is_some_and(test)
}

fn add_buffers(copy: &Effect, target: &mut Effect) -> Result<(), EditError> {
    for (name, buffer) in copy.buffers.clone() {
        if !target.buffers.contains_key(&name) {
            target.apply(&Scope::Root, Edit::SetBuffer { name, buffer })?;
        }
    }
    Ok(())
}

fn add_subgraphs(copy: &mut Effect, target: &mut Effect) -> Result<(), EditError> {
    let clashes = |(name, graph): &(&String, &Graph)| {
        target.subgraphs.get(*name).is_some_and(|existing| existing != *graph)
    };
    // Renaming one changes those that use it, which may then clash in turn.
    while let Some(from) = copy.subgraphs.iter().find(clashes).map(|(name, _)| name.clone()) {
        let taken =
            |name: &str| [&*copy, &*target].iter().any(|it| it.subgraphs.contains_key(name));
        let to = unused_name(&from, taken);
        copy.apply(&Scope::Root, Edit::RenameSubgraph { from, to })?;
    }
    for (name, graph) in copy.subgraphs.clone() {
        if !target.subgraphs.contains_key(&name) {
            target.apply(&Scope::Root, Edit::AddSubgraph { name, graph })?;
        }
    }
    Ok(())
}

fn add_params(copy: &mut Effect, target: &mut Effect, scope: &Scope) -> Result<(), EditError> {
    for (from, param) in copy.graph.clone().ordered_params() {
        let graph = target.scope(scope).cloned().unwrap_or_default();
        let existing = &graph.params;
        if existing.get(from).is_some_and(|it| it.value.kind_name() == param.value.kind_name()) {
            continue;
        }
        let name = unused_name(from, |name| {
            existing.contains_key(name) || (name != from && copy.graph.params.contains_key(name))
        });
        copy.apply(&Scope::Root, Edit::RenameParam { from: from.clone(), to: name.clone() })?;
        let mut param = Param { order: graph.next_param_order(), ..param.clone() };
        // An effect has only one sprite.
        if param.role == Role::Sprite && existing.values().any(|it| it.role == Role::Sprite) {
            param.role = Role::Plain;
        }
        target.apply(scope, Edit::AddParam { name, param })?;
    }
    Ok(())
}

/// Adds the nodes and the passes. Returns the old and the new layout key of each.
fn add_nodes(
    copy: &Effect,
    target: &mut Effect,
    scope: &Scope,
    shift: impl Fn([i32; 2]) -> [i32; 2],
) -> Result<BTreeMap<String, String>, EditError> {
    let existing = target.scope(scope).map(|graph| graph.nodes.clone()).unwrap_or_default();
    let (mut fresh, mut new_ids) = (BTreeSet::new(), BTreeMap::new());
    for (old, node) in &copy.graph.nodes {
        let id = fresh_id(&node.kind, |id| existing.contains_key(id) || fresh.contains(id));
        fresh.insert(id.clone());
        new_ids.insert(old.clone(), id);
    }
    let rewire = |input: &mut Input| {
        let Input::Link(link) = input else { return true };
        let renamed = new_ids.get(&link.node).map(|new| link.node.clone_from(new));
        renamed.is_some() || existing.contains_key(&link.node)
    };
    let position = |old: &String| copy.graph.layout.get(old).copied().map(&shift);
    for ((old, node), id) in copy.graph.nodes.iter().zip(new_ids.values()) {
        let mut node = Node::clone(node);
        node.inputs.retain(|_, input| rewire(input));
        target.apply(scope, Edit::AddNode { id: id.clone(), node, at: position(old) })?;
    }
    let first = target.passes.iter().take_while(|pass| pass.target.is_some()).count();
    let mut pass_keys = Vec::new();
    for (index, mut pass) in (first..).zip(copy.passes.clone()) {
        let old = pass.layout_key();
        pass.name = unused_name(&pass.name, |name| target.passes.iter().any(|it| it.name == name));
        pass.inputs.retain(|_, input| rewire(input));
        let key = pass.layout_key();
        target.apply(scope, Edit::AddPass { index, pass })?;
        target.graph.layout.extend(position(&old).map(|at| (key.clone(), at)));
        pass_keys.push((old, key));
    }
    new_ids.extend(pass_keys);
    Ok(new_ids)
}
