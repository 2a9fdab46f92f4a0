//! Which frame each node, note and frame belongs to.
//!
//! It is the smallest frame that the item lies in, unless the graph names another as its parent.
//! The graph does so only where frames overlap things that are not theirs.

use egui::emath::Rect;
use imbl::ordmap::DiffItem;
use rustc_hash::FxHashMap;

use super::transaction::point;
use super::{Card, GraphView, Selection, frame_rect, note_rect};
use crate::document::Graph;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Item<'a> {
    /// By its key in the layout.
    Card(&'a str),
    Frame(&'a str),
    Note(&'a str),
}

impl Item<'_> {
    fn lies_in(self, own: Rect, frame: Rect) -> bool {
        match self {
            Self::Frame(_) => frame.contains_rect(own),
            _ => frame.contains(own.center()),
        }
    }

    /// Looser than [`Self::lies_in`], as a node's centre moves when it is collapsed or expanded.
    fn can_stay_in(self, own: Rect, frame: Rect) -> bool {
        match self {
            Self::Frame(_) => frame.contains_rect(own),
            _ => frame.intersects(own),
        }
    }

    /// The parent that the graph names for it. An empty one is no frame.
    fn named_parent(self, graph: &Graph) -> Option<&str> {
        match self {
            Self::Card(key) => graph.parents.get(key).map(String::as_str),
            Self::Frame(id) => graph.frames.get(id)?.parent.as_deref(),
            Self::Note(id) => graph.notes.get(id)?.parent.as_deref(),
        }
    }

    fn name_parent(self, graph: &mut Graph, parent: Option<String>) {
        match (self, parent) {
            (Self::Card(key), Some(parent)) => drop(graph.parents.insert(key.to_owned(), parent)),
            (Self::Card(key), None) => drop(graph.parents.remove(key)),
            (Self::Frame(id), parent) => {
                if let Some(frame) = graph.frames.get_mut(id) {
                    frame.parent = parent;
                }
            }
            (Self::Note(id), parent) => {
                if let Some(note) = graph.notes.get_mut(id) {
                    note.parent = parent;
                }
            }
        }
    }

    pub fn is_in(self, selection: &Selection) -> bool {
        match self {
            Self::Card(key) => selection.nodes.contains(key),
            Self::Frame(id) => selection.frames.contains(id),
            Self::Note(id) => selection.notes.contains(id),
        }
    }
}

#[derive(Clone, Copy)]
struct Placed<'a> {
    item: Item<'a>,
    rect: Rect,
    /// The index of an earlier item, which is a frame.
    parent: Option<usize>,
    /// That of the smallest frame that it lies in.
    smallest: Option<usize>,
}

pub struct Membership<'a> {
    /// The frames from the largest down, and then the cards and notes.
    items: Vec<Placed<'a>>,
    indices: FxHashMap<Item<'a>, usize>,
}

impl<'a> Membership<'a> {
    /// Cards have their sizes from `graph_view` and their places from `graph`.
    pub fn of(graph_view: &GraphView, graph: &'a Graph) -> Self {
        Self::among(&graph_view.cards, graph)
    }

    /// Of only these cards, with every frame and note.
    fn among<'c>(cards: impl IntoIterator<Item = &'c Card>, graph: &'a Graph) -> Self {
        let mut items: Vec<_> =
            graph.frames.iter().map(|(id, it)| (Item::Frame(id), frame_rect(it))).collect();
        items.sort_by(|a, b| b.1.area().total_cmp(&a.1.area()));
        let frames = items.len();
        items.extend(cards.into_iter().filter_map(|card| {
            let (key, &corner) = graph.layout.get_key_value(&card.key)?;
            Some((Item::Card(key), Rect::from_min_size(point(corner), card.rect.size())))
        }));
        items.extend(graph.notes.iter().map(|(id, it)| (Item::Note(id), note_rect(it))));
        let indices = items.iter().map(|it| it.0).zip(0..).collect();
        let items = items.into_iter().map(|(item, rect)| Placed {
            item,
            rect,
            parent: None,
            smallest: None,
        });
        let mut all = Self { items: items.collect(), indices };
        for index in 0..all.items.len() {
            let smallest = all.among_first(index.min(frames), index).next();
            all.items[index].smallest = smallest;
            all.items[index].parent = all.named(index, graph).unwrap_or(smallest);
        }
        all
    }

    /// The ids of the frames that an item belongs to, from the innermost out.
    pub fn ancestors(&self, item: Item<'_>) -> impl Iterator<Item = &'a str> {
        let parent = self.index_of(item).and_then(|index| self.items[index].parent);
        self.lineage(parent).map(|frame| self.id(frame))
    }

    pub fn rect(&self, item: Item<'_>) -> Option<Rect> {
        Some(self.items[self.index_of(item)?].rect)
    }

    /// All that belongs to any frame.
    pub fn members(&self) -> impl Iterator<Item = Item<'a>> {
        self.items.iter().filter(|it| it.parent.is_some()).map(|it| it.item)
    }

    fn index_of(&self, item: Item<'_>) -> Option<usize> {
        let indices: &FxHashMap<Item<'_>, usize> = &self.indices;
        indices.get(&item).copied()
    }

    fn id(&self, index: usize) -> &'a str {
        let (Item::Card(id) | Item::Frame(id) | Item::Note(id)) = self.items[index].item;
        id
    }

    fn lineage(&self, frame: Option<usize>) -> impl Iterator<Item = usize> {
        std::iter::successors(frame, |&frame| self.items[frame].parent)
    }

    /// The frames that an item lies in, from the smallest up.
    fn around(&self, index: usize) -> impl Iterator<Item = usize> {
        self.among_first(self.items[index].smallest.map_or(0, |frame| frame + 1), index)
    }

    /// The same, of only so many of the largest frames.
    fn among_first(&self, frames: usize, index: usize) -> impl Iterator<Item = usize> {
        let Placed { item, rect, .. } = self.items[index];
        (0..frames).rev().filter(move |&frame| item.lies_in(rect, self.items[frame].rect))
    }

    fn can_stay(&self, index: usize, frame: usize) -> bool {
        let Placed { item, rect, .. } = self.items[index];
        frame < index && item.can_stay_in(rect, self.items[frame].rect)
    }

    /// The parent that the graph names, unless that frame is gone or elsewhere.
    fn named(&self, index: usize, graph: &Graph) -> Option<Option<usize>> {
        match self.items[index].item.named_parent(graph)? {
            "" => Some(None),
            id => self.index_of(Item::Frame(id)).filter(|&it| self.can_stay(index, it)).map(Some),
        }
    }
}

/// A change to a graph with frames that may take something out of its frame.
pub(super) struct LayoutChange<'a> {
    graph: &'a Graph,
    before: Membership<'a>,
    /// While the frames stay, only the cards that have moved or changed can change their frames.
    changed: Option<Vec<&'a str>>,
    /// No card has come, gone or been collapsed.
    pub has_same_cards: bool,
    has_same_note_count: bool,
}

impl<'a> LayoutChange<'a> {
    /// `graph_view` is that of the `former` graph.
    pub fn of(former: &'a Graph, graph: &'a Graph, graph_view: &GraphView) -> Option<Self> {
        if graph.frames.is_empty() && former.frames.is_empty() {
            return None;
        }
        let has_same_cards = former
            .layout
            .diff(&graph.layout)
            .all(|it| matches!(it, DiffItem::Update { .. }))
            && former.nodes.diff(&graph.nodes).all(
                |it| matches!(it, DiffItem::Update { old, new } if old.1.collapsed == new.1.collapsed),
            );
        let is_still = (&graph.layout, &graph.frames, &graph.notes)
            == (&former.layout, &former.frames, &former.notes);
        if has_same_cards && is_still {
            return None;
        }
        let changed = (graph.frames == former.frames).then(|| changed_keys(former, graph));
        let before = membership_of(changed.as_deref(), graph_view, former);
        let has_same_note_count = graph.notes.len() == former.notes.len();
        Some(Self { graph, before, changed, has_same_cards, has_same_note_count })
    }

    /// Keeps everything in its frame, by naming parents in `target`, a copy of the new graph, where
    /// position alone would now say otherwise. `graph_view` has the new cards, and `selection` is
    /// from before.
    pub fn keep_members(self, target: &mut Graph, graph_view: &GraphView, selection: &Selection) {
        let Self { graph, before, changed, .. } = self;
        let after = membership_of(changed.as_deref(), graph_view, graph);
        let adds_only_frames = self.has_same_cards && self.has_same_note_count;
        let mut change = Change { before, after, selection, adds_only_frames };
        for index in 0..change.after.items.len() {
            let parent = change.parent(index, graph);
            let after = &mut change.after;
            after.items[index].parent = parent;
            let name = (parent != after.around(index).next())
                .then(|| parent.map_or("", |frame| after.id(frame)));
            let item = after.items[index].item;
            if name != item.named_parent(graph) {
                item.name_parent(target, name.map(str::to_owned));
            }
        }
    }
}

/// Of the cards with these keys, or else of all.
fn membership_of<'a>(keys: Option<&[&str]>, view: &GraphView, graph: &'a Graph) -> Membership<'a> {
    match keys {
        Some(keys) => Membership::among(keys.iter().filter_map(|key| view.card(key)), graph),
        None => Membership::of(view, graph),
    }
}

fn changed_keys<'a>(former: &'a Graph, graph: &'a Graph) -> Vec<&'a str> {
    fn key<'a, T>(item: DiffItem<'a, 'a, String, T>) -> &'a str {
        let (DiffItem::Add(key, _)
        | DiffItem::Remove(key, _)
        | DiffItem::Update { new: (key, _), .. }) = item;
        key
    }
    let nodes = former.nodes.diff(&graph.nodes).map(key);
    let mut keys = Vec::from_iter(former.layout.diff(&graph.layout).map(key).chain(nodes));
    keys.sort();
    keys.dedup();
    keys
}

struct Change<'a> {
    before: Membership<'a>,
    /// Its parents are settled in order.
    after: Membership<'a>,
    selection: &'a Selection,
    /// A new frame was drawn round what was there, instead of arriving with contents of its own.
    adds_only_frames: bool,
}

impl Change<'_> {
    fn former(&self, index: usize) -> Option<Placed<'_>> {
        Some(self.before.items[self.before.index_of(self.after.items[index].item)?])
    }

    fn parent(&self, index: usize, graph: &Graph) -> Option<usize> {
        let Self { before, after, .. } = self;
        let Placed { item, rect, .. } = after.items[index];
        let is_new = |&frame: &usize| self.former(frame).is_none();
        let drawn = self.adds_only_frames.then(|| after.around(index).find(is_new)).flatten();
        if drawn.is_some() && item.is_in(self.selection) {
            let mut outer = before.ancestors(item);
            if !outer.any(|id| self.selection.frames.contains(id)) {
                return drawn;
            }
        }
        let Some(Placed { rect: was, .. }) = self.former(index) else {
            let around = || after.around(index).find(is_new).or(after.around(index).next());
            return after.named(index, graph).unwrap_or_else(around);
        };
        let mut kept = before.ancestors(item).filter_map(|id| after.index_of(Item::Frame(id)));
        let home = kept.find(|&frame| {
            let (now, then) = (after.items[frame].rect, self.former(frame).map(|it| it.rect));
            let moved_with_frame =
                then.is_some_and(|then| then.translate(rect.min - was.min) == now);
            after.can_stay(index, frame) && (moved_with_frame || item.lies_in(rect, now))
        });
        // Only a frame within its home may take it, so no frame takes from one beside it.
        let is_within_home = |&frame: &usize| {
            home.is_none() || after.lineage(Some(frame)).any(|it| Some(it) == home)
        };
        let takes = |&frame: &usize| match self.former(frame).map(|it| it.rect) {
            None => self.adds_only_frames,
            Some(then) => {
                let now = after.items[frame].rect;
                let is_dragged_in = rect.min != was.min && rect.min - was.min != now.min - then.min;
                let is_enclosed = now.size() != then.size() && !item.lies_in(was, then);
                is_dragged_in || is_enclosed
            }
        };
        after.around(index).filter(is_within_home).find(takes).or(home)
    }
}
