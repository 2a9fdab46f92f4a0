//! Putting a subgraph's nodes back in the graph that uses it.

use egui::emath::{Pos2, vec2};
use rustc_hash::{FxHashMap, FxHashSet};

use super::constant_kind;
use super::scene_inputs::scene_node;
use crate::document::{Edit, Frame, Graph, Input, Link, Node, Note, fresh_id, is_subgraph_file};
use crate::editor::frames::{frame_at, note_at};
use crate::editor::transaction::{point, stored};
use crate::editor::{Card, Refusal, Selection, Transaction, frame_rect, note_rect};

impl Transaction<'_> {
    /// Puts the contents of the selected subgraph node in its place, wired as it was.
    pub(in crate::editor) fn expand_subgraph(&mut self) -> Result<(), Refusal> {
        let graph_view = self.graph_view;
        let card = self.selection.nodes.first().and_then(|key| graph_view.card(key));
        let found = card.and_then(|card| Some((card, card.node.as_ref()?, card.subgraph()?)));
        let Some((card, user, name)) = found else {
            return Ok(());
        };
        if card.muted {
            return Err(Refusal::new("a bypassed subgraph cannot be expanded"));
        }
        let inner = match self.effect.subgraphs.get(name) {
            Some(inner) => inner.clone(),
            None if is_subgraph_file(name) => self.import_subgraph_file(user)?,
            None => return Err(Refusal::new(format!("there is no subgraph {name:?}"))),
        };
        self.apply(Edit::RemoveNodes(vec![card.key.clone()]))?;
        let earlier = self.graph().clone();
        let given = self.given(card)?;
        let expansion = SubgraphExpansion::new(&inner, given, self.graph());
        let leaving =
            graph_view.wires.iter().filter(|it| graph_view.cards[it.from.card].key == card.key);
        self.add_contents(&expansion, card.rect.min)?;
        for wire in leaving {
            let output = inner.outputs.get(wire.from.row).and_then(|it| it.input.as_ref());
            self.set_input(
                graph_view.port(wire.to),
                output.and_then(|input| expansion.outside(input)),
            )?;
        }
        // Refused while another node uses it, and then it should stay.
        self.effect.apply(self.scope, Edit::RemoveSubgraph(name.to_owned())).ok();
        self.fit_expanded(&earlier, card.rect)
    }

    /// What the node was given, by port. Where the port converted it or read the scene, a node now does.
    fn given(&mut self, user: &Card) -> Result<FxHashMap<String, Input>, Refusal> {
        let mut given = FxHashMap::default();
        for (place, row) in (0u16..).zip(&user.inputs) {
            let at = user.rect.min + vec2(-220.0, 70.0 * f32::from(place));
            let scene = row.port().and_then(|port| scene_node(&port.default, self.library));
            let (mut input, ty) = match (&row.input, scene) {
                (Some(input), _) => (input.clone(), row.given),
                (None, Some((node, ty))) => {
                    (Input::link(&self.add_node(node, at - vec2(220.0, 0.0))?), Some(ty))
                }
                (None, None) => continue,
            };
            let converted_to = row.ty.filter(|wanted| ty.is_some_and(|given| given != *wanted));
            if let Some(kind) = converted_to.and_then(constant_kind) {
                input = Input::link(&self.add_node(Node::new(kind).with("value", input), at)?);
            }
            given.insert(row.name.clone(), input);
        }
        Ok(given)
    }

    fn add_contents(&mut self, expansion: &SubgraphExpansion, corner: Pos2) -> Result<(), Refusal> {
        let inner = expansion.inner;
        let place = |id: &str| inner.layout.get(id).copied().map(point);
        let frames = inner.frames.values().map(|frame| frame_rect(frame).min);
        let least = expansion.ids.keys().filter_map(|id| place(id)).chain(frames).reduce(Pos2::min);
        let offset = corner - least.unwrap_or(corner);
        self.selection = Selection::of_nodes(expansion.ids.values());
        for (old, node) in &inner.nodes {
            let Some(id) = expansion.ids.get(old.as_str()).cloned() else { continue };
            let inputs = node.inputs.iter();
            let inputs =
                inputs.filter_map(|(name, it)| Some((name.clone(), expansion.outside(it)?)));
            let node = Node { inputs: inputs.collect(), ..Node::clone(node) };
            let parent = expansion.parent(inner.parents.get(old)).map(|it| (id.clone(), it));
            self.effect.scope_mut(self.scope)?.parents.extend(parent);
            self.apply(Edit::AddNode { id, node, at: place(old).map(|at| stored(at + offset)) })?;
        }
        for (old, frame) in &inner.frames {
            let id = expansion.frame_ids[old.as_str()].clone();
            self.selection.frames.insert(id.clone());
            let parent = expansion.parent(frame.parent.as_ref());
            let frame =
                Some(Frame { parent, ..frame_at(frame, frame_rect(frame).translate(offset)) });
            self.apply(Edit::SetFrame { id, frame })?;
        }
        for note in inner.notes.values() {
            let id = fresh_id("note", |id| self.graph().notes.contains_key(id));
            self.selection.notes.insert(id.clone());
            let parent = expansion.parent(note.parent.as_ref());
            let note = Some(Note { parent, ..note_at(note, note_rect(note).translate(offset)) });
            self.apply(Edit::SetNote { id, note })?;
        }
        Ok(())
    }
}

/// A subgraph whose nodes are being inlined into its parent graph.
struct SubgraphExpansion<'a> {
    inner: &'a Graph,
    given: FxHashMap<String, Input>,
    /// The id that each node gets outside. Pills get none: their readers take what they stood for.
    ids: FxHashMap<&'a str, String>,
    frame_ids: FxHashMap<&'a str, String>,
}

impl<'a> SubgraphExpansion<'a> {
    fn new(inner: &'a Graph, given: FxHashMap<String, Input>, outer: &Graph) -> Self {
        let kept = inner.nodes.iter().filter(|(_, node)| param_of(node).is_none());
        let ids = free_ids(kept.map(|(id, node)| (id, &*node.kind)).collect(), |id| {
            outer.nodes.contains_key(id)
        });
        let frames = inner.frames.keys().map(|id| (id, "frame")).collect();
        Self { inner, given, ids, frame_ids: free_ids(frames, |id| outer.frames.contains_key(id)) }
    }

    /// What a parent that is named inside is called outside. An empty one is no frame.
    fn parent(&self, inside: Option<&String>) -> Option<String> {
        match inside?.as_str() {
            "" => Some(String::new()),
            id => self.frame_ids.get(id).cloned(),
        }
    }

    /// What an input inside becomes outside.
    fn outside(&self, input: &Input) -> Option<Input> {
        let param = match input {
            Input::Value(_) => return Some(input.clone()),
            Input::Param(name) => name,
            Input::Link(link) => match self.ids.get(link.node.as_str()) {
                Some(id) => return Some(Input::Link(Link { node: id.clone(), ..link.clone() })),
                None => param_of(self.inner.nodes.get(&link.node)?)?,
            },
        };
        let given = self.given.get(param).cloned();
        given.or_else(|| Some(Input::Value(self.inner.params.get(param)?.value.clone())))
    }
}

/// Each id as it is or, if that is taken, a new one from its stem.
fn free_ids<'a>(
    wanted: Vec<(&'a String, &'a str)>,
    is_taken: impl Fn(&str) -> bool,
) -> FxHashMap<&'a str, String> {
    let mut used: FxHashSet<String> = wanted.iter().map(|(id, _)| id.to_string()).collect();
    let ids = wanted.into_iter().map(|(id, stem)| {
        if !is_taken(id) {
            return (id.as_str(), id.clone());
        }
        let new = fresh_id(stem, |id| is_taken(id) || used.contains(id));
        used.insert(new.clone());
        (id.as_str(), new)
    });
    ids.collect()
}

/// The parameter that a pill stands for.
fn param_of(node: &Node) -> Option<&String> {
    match node.inputs.get("value") {
        Some(Input::Param(name)) if node.kind == "parameter" => Some(name),
        _ => None,
    }
}
