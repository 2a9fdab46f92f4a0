//! Follows an edit with no compiler. An edit of a few nodes hardly takes longer among many others.

use egui::emath::{Pos2, Rect};
use imbl::ordmap::DiffItem;

use super::{GraphView, Pin};
use crate::document::{Effect, Scope, Sink};
use crate::editor::Card;
use crate::editor::measure::measure;
use crate::editor::route::Routes;
use crate::editor::transaction::point;
use crate::library::Library;

/// Each moves all later cards, so more are slower than a new view.
const MAX_CHANGES: usize = 64;

impl GraphView {
    /// Gives the view of a graph of `before` the cards and wires of that graph in `effect`. Types,
    /// steps and faults are as they were, or unknown.
    pub(in crate::editor) fn draft(
        &mut self,
        before: &Effect,
        effect: &Effect,
        scope: &Scope,
        library: &Library,
    ) {
        if self.draft_in_place(before, effect, scope, library).is_none() {
            *self = std::mem::take(self).renewed(effect, scope, library, None);
        }
    }

    /// `None`, with no change, if too many nodes differ, or if a card that is no node comes or goes.
    fn draft_in_place(
        &mut self,
        before: &Effect,
        effect: &Effect,
        scope: &Scope,
        library: &Library,
    ) -> Option<()> {
        let (former, graph) = (before.scope(scope)?, effect.scope(scope)?);
        let has_same_sinks =
            before.passes.iter().map(|it| &it.name).eq(effect.passes.iter().map(|it| &it.name))
                && before.domain == effect.domain
                && former.outputs.is_empty() == graph.outputs.is_empty();
        has_same_sinks.then_some(())?;
        let (mut gone, mut cards) = (Vec::new(), Vec::new());
        for (count, difference) in former.nodes.diff(&graph.nodes).enumerate() {
            match difference {
                _ if count == MAX_CHANGES => return None,
                DiffItem::Remove(id, _) => gone.push(id.clone()),
                DiffItem::Add(id, node) | DiffItem::Update { new: (id, node), .. } => {
                    cards.push(Card::of_node(id, node, None, effect, library));
                }
            }
        }
        for (index, pass) in effect.passes.iter().enumerate() {
            if before.passes.get(index) != Some(pass)
                && self.sink_index(&Sink::Pass(index)).is_some()
            {
                cards.push(Card::of_pass(index, pass, effect));
            }
        }
        if former.outputs != graph.outputs {
            cards.push(Card::of_outputs(graph));
        }
        let keys = gone.iter().chain(cards.iter().map(|card| &card.key));
        let changed = Vec::from_iter(keys.filter_map(|key| self.index_of(key)));
        let mut loose = self.cut_wires_of(&changed);
        gone.iter().for_each(|id| self.remove(id));
        for card in cards {
            loose.extend((0..card.inputs.len()).map(|row| (card.key.clone(), row)));
            self.put(card);
        }
        for (key, row) in loose {
            self.index_of(&key).into_iter().for_each(|card| self.join(Pin { card, row }, graph));
        }
        for card in self.cards.iter_mut().filter(|card| !card.rect.is_positive()) {
            measure(card);
            let corner = graph.layout.get(&card.key).map_or(Pos2::ZERO, |&at| point(at));
            card.rect = Rect::from_min_size(corner, card.rect.size());
        }
        self.routes = Routes::default();
        self.follow_moves(former, graph);
        Some(())
    }

    /// Gives the key and the row of each input of another card that loses its wire.
    fn cut_wires_of(&mut self, cards: &[usize]) -> Vec<(String, usize)> {
        let mut loose = Vec::new();
        for index in (0..self.wires.len()).rev() {
            let (from, to) = (self.wires[index].from, self.wires[index].to);
            if !cards.contains(&to.card) {
                if !cards.contains(&from.card) {
                    continue;
                }
                loose.push((self.cards[to.card].key.clone(), to.row));
            }
            self.cards[to.card].inputs[to.row].wire = None;
            self.wires.swap_remove(index);
            if let Some(moved) = self.wires.get(index) {
                self.cards[moved.to.card].inputs[moved.to.row].wire = Some(index);
            }
        }
        loose
    }

    fn remove(&mut self, key: &str) {
        if let Some(index) = self.by_key.remove(key) {
            self.cards.remove(index);
            self.renumber(|card| card - usize::from(card > index));
        }
    }

    /// In place of the card with its key, whose results it takes, or else as a new node.
    fn put(&mut self, mut card: Card) {
        let Some(index) = self.index_of(&card.key) else {
            let index = self.cards.partition_point(|it| it.node.is_some() && it.key < card.key);
            self.renumber(|card| card + usize::from(card >= index));
            self.by_key.insert(card.key.as_str().into(), index);
            return self.cards.insert(index, card);
        };
        let former = &self.cards[index];
        (card.width, card.cost) = (former.width, former.cost);
        for row in &mut card.outputs {
            if let Some(known) = former.outputs.iter().find(|known| known.name == row.name) {
                (row.ty, row.step) = (known.ty, known.step);
            }
        }
        self.cards[index] = card;
    }

    fn renumber(&mut self, new_index: impl Fn(usize) -> usize) {
        let ends = self.wires.iter_mut().flat_map(|wire| [&mut wire.from.card, &mut wire.to.card]);
        ends.chain(self.by_key.values_mut()).for_each(|card| *card = new_index(*card));
    }
}
