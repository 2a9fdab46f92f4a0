//! Making, moving and removing wires.

use egui::emath::{Pos2, Rect, vec2};
use rustc_hash::FxHashMap;

use super::{Card, GraphView, InputRow, Pin, Refusal, Selection, Transaction, Wire};
use crate::document::{Edit, EditError, Input, Link, Node, Port, unused_name};
use crate::library::PortType;
use crate::types::Type;

/// The length of wire that is left on each side of an inserted node.
const CLEARANCE: f32 = 40.0;

impl Card {
    /// The inputs that take this type, the likeliest first: a free one, of its own type, and the
    /// subject of the node (`x`) before its settings (`low` and `high`).
    pub fn fitting_inputs(&self, ty: Option<Type>) -> Vec<usize> {
        let rank = |row: &InputRow| {
            let port = row.port().map(|port| &port.ty);
            let is_exact =
                matches!((port, ty), (Some(PortType::Fixed(port)), Some(ty)) if *port == ty);
            let is_open = port.is_none_or(|port| !matches!(port, PortType::Fixed(_)));
            let is_subject = ["x", "value"].contains(&row.name.as_str())
                || (row.name == "t" && ty == Some(Type::Float));
            let is_color = row.name == "color" && ty != Some(Type::Vec2);
            let has_param = matches!(row.input, Some(Input::Param(_)));
            (row.link().is_some(), has_param, !(is_exact || is_open || is_color), !is_subject)
        };
        ranked(&self.inputs, |row| (self.shows_pin(row) && row.accepts(ty)).then(|| rank(row)))
    }

    /// The outputs that can feed `input`, those of its own type first, and of those one of its name.
    pub fn fitting_outputs(&self, input: &InputRow) -> Vec<usize> {
        let wanted = match input.port().map(|port| &port.ty) {
            Some(PortType::Fixed(ty)) => Some(*ty),
            _ => None,
        };
        // An output that follows the node's width is a number or vector, never a texture.
        let is_generic = self.definition.as_ref().is_some_and(|it| it.is_generic());
        let unknown = is_generic.then_some(Type::Float);
        let is_other = |ty| wanted.is_some() && ty != wanted;
        // A single letter means nothing: the `a` of Multiply is no alpha.
        let name = Some(&input.name).filter(|name| name.len() > 1);
        ranked(&self.outputs, |row| {
            let is_namesake = name.is_some() && row.name.as_ref() == name;
            input.accepts(row.ty.or(unknown)).then(|| (is_other(row.ty), !is_namesake))
        })
    }
}

/// The indices of the rows that have a rank, by rank.
fn ranked<Row, Rank: Ord>(rows: &[Row], rank: impl Fn(&Row) -> Option<Rank>) -> Vec<usize> {
    let mut ranks: Vec<_> =
        rows.iter().zip(0..).filter_map(|(it, i)| Some((rank(it)?, i))).collect();
    ranks.sort();
    ranks.into_iter().map(|(_, index)| index).collect()
}

impl GraphView {
    /// The input and output through which an unwired card could be spliced into a wire.
    pub fn splice(&self, card: &Card, wire: &Port) -> Option<(usize, usize)> {
        let wire = self.wire_into(wire)?;
        let input = *card.fitting_inputs(wire.ty).first().filter(|_| !card.is_wired())?;
        Some((input, *card.fitting_outputs(self.input_at(wire.to).1).first()?))
    }
}

impl Transaction<'_> {
    /// Refuses a type that does not fit, and a loop. The spare row of a subgraph's outputs makes
    /// a new output.
    pub fn connect(&mut self, from: Link, mut to: Port) -> Result<(), Refusal> {
        let source = self.graph_view.output(&from).map(|pin| self.graph_view.output_at(pin));
        if let Some(ty) = source.and_then(|(_, row)| row.ty) {
            self.check_fit(ty, &to)?;
        }
        if to == Port::output("") {
            let named = source.filter(|(card, _)| card.outputs.len() > 1);
            to.name = self.add_output(named.map_or("out", |(_, row)| &row.title))?;
        }
        let edit = Edit::SetInput { port: to, input: Some(Input::Link(from)) };
        match self.effect.apply(self.scope, edit) {
            Err(EditError::WireLoop(ids)) => {
                let title =
                    |id: String| self.graph_view.card(&id).map_or(id, |card| card.title.clone());
                Err(EditError::WireLoop(ids.into_iter().map(title).collect()).into())
            }
            result => Ok(result?),
        }
    }

    pub(super) fn check_fit(&self, ty: Type, port: &Port) -> Result<(), Refusal> {
        let Some((_, row)) = self.graph_view.input_row(port) else {
            return Ok(());
        };
        if row.accepts(Some(ty)) {
            return Ok(());
        }
        let wanted = match row.ty.filter(|ty| ty.width().is_none()) {
            Some(wanted) => format!("a {wanted}"),
            None => "a number or vector".to_owned(),
        };
        let hint = match ty {
            _ if row.ty.is_some_and(Type::is_texture) => "",
            Type::Texture => "; read it with Sample Texture first",
            Type::Cubemap => "; read it with Sample Cubemap first",
            Type::Texture3d => "; read it with Sample 3D Texture first",
            _ => "",
        };
        Err(Refusal::new(format!("{} takes {wanted}, not a {ty}{hint}", row.title)))
    }

    /// Returns the name that it got.
    pub fn add_output(&mut self, wanted: &str) -> Result<String, Refusal> {
        let taken = |name: &str| self.graph().outputs.iter().any(|output| output.name == name);
        let name = unused_name(wanted, taken);
        self.apply(Edit::AddOutput(name.clone()))?;
        Ok(name)
    }

    pub fn disconnect(&mut self, ports: impl IntoIterator<Item = Port>) -> Result<(), Refusal> {
        ports.into_iter().try_for_each(|port| self.set_input(port, None))
    }

    pub fn cut_wires(&mut self, is_cut: impl Fn(&Wire) -> bool) -> Result<(), Refusal> {
        let graph_view = self.graph_view;
        self.disconnect(
            graph_view.wires.iter().filter(|it| is_cut(it)).map(|wire| graph_view.port(wire.to)),
        )
    }

    /// Splices `card` into the wire that feeds `wire`, clear of its source, and moves what follows
    /// out of its way.
    pub fn insert(&mut self, card: &Card, wire: &Port) -> Result<(), Refusal> {
        let graph_view = self.graph_view;
        let (Some((input, output)), Some(old)) =
            (graph_view.splice(card, wire), graph_view.wire_into(wire))
        else {
            return Err(Refusal::new(format!("{} does not fit this wire", card.title)));
        };
        self.connect(graph_view.link(old.from), card.port(&card.inputs[input]))?;
        self.connect(card.link(output), wire.clone())?;
        let (source, mut place) = (graph_view.cards[old.from.card].rect, card.rect);
        if place.intersects(source) {
            place = place.translate(vec2(source.right() + CLEARANCE - place.left(), 0.0));
            self.move_card(&card.key, place.min)?;
        }
        self.make_room(place, old.to)
    }

    /// Moves `reader` and all that follows it to the right of a card that is put before it.
    pub(super) fn make_room(&mut self, inserted: Rect, reader: Pin) -> Result<(), Refusal> {
        let push = inserted.right() + CLEARANCE - self.graph_view.input_pos(reader).x;
        if push <= 0.0 {
            return Ok(());
        }
        let (origin, mut moved) = (self.graph().clone(), Selection::default());
        for (card, follows) in
            self.graph_view.cards.iter().zip(self.graph_view.downstream([reader.card]))
        {
            if follows {
                self.move_card(&card.key, card.rect.min + vec2(push, 0.0))?;
                moved.nodes.insert(card.key.clone());
            }
        }
        self.grow_frames(&moved, &origin)
    }

    /// Leads wires through a reroute centred on `at`: one for each output among them.
    pub fn reroute(&mut self, wires: &[(Port, Pos2)]) -> Result<(), Refusal> {
        let mut reroutes: FxHashMap<Pin, String> = FxHashMap::default();
        for (port, at) in wires {
            let Some(wire) = self.graph_view.wire_into(port) else { continue };
            let reroute = match reroutes.get(&wire.from) {
                Some(reroute) => reroute.clone(),
                None => {
                    let source = Input::Link(self.graph_view.link(wire.from));
                    let reroute = Node::new("reroute").with("value", source);
                    self.add_node(reroute, *at - vec2(18.0, 8.0))?
                }
            };
            self.set_input(port.clone(), Some(Input::link(&reroute)))?;
            reroutes.insert(wire.from, reroute);
        }
        self.selection = Selection::of_nodes(reroutes.into_values());
        Ok(())
    }

    /// Puts a reroute in the middle of each selected wire.
    pub(super) fn reroute_selected(&mut self) -> Result<(), Refusal> {
        let middle = |port: &Port| {
            let wire = self.graph_view.input_row(port)?.1.wire?;
            Some((port.clone(), self.graph_view.route_middle(wire)))
        };
        self.reroute(&self.selection.wires.iter().filter_map(middle).collect::<Vec<_>>())
    }

    /// Replaces a wire with a named reroute beside the input that it feeds.
    pub fn hide_wire(&mut self, port: &Port) -> Result<(), Refusal> {
        let Some(wire) = self.graph_view.wire_into(port) else { return Ok(()) };
        let node =
            Node::new("named_reroute").with("value", Input::Link(self.graph_view.link(wire.from)));
        let width =
            super::measure::text_width(&self.graph_view.output_at(wire.from).0.title) + 80.0;
        let id = self.add_node(node, self.graph_view.input_pos(wire.to) - vec2(width, 13.0))?;
        self.selection = Selection::of_nodes([&id]);
        self.set_input(port.clone(), Some(Input::link(&id)))
    }

    /// Unwires the selected nodes, joining what fed each to what it fed.
    pub fn detach(&mut self) -> Result<(), Refusal> {
        let graph_view = self.graph_view;
        let is_detached = |card: usize| self.selection.nodes.contains(&graph_view.cards[card].key);
        let mut origins = FxHashMap::default();
        let mut edits = Vec::new();
        for wire in &graph_view.wires {
            let (from, to) = (is_detached(wire.from.card), is_detached(wire.to.card));
            if from && !to {
                let origin = origin_of(wire.from.card, graph_view, is_detached, &mut origins);
                let fits = |pin: &Pin| {
                    graph_view.input_at(wire.to).1.accepts(graph_view.output_at(*pin).1.ty)
                };
                edits.push((wire.to, origin.filter(fits)));
            } else if to && !from {
                edits.push((wire.to, None));
            }
        }
        // Cutting first keeps the new wires from meeting the old ones in a loop.
        self.disconnect(edits.iter().map(|(to, _)| graph_view.port(*to)))?;
        let mut joins = edits.into_iter().filter_map(|(to, from)| Some((to, from?)));
        joins.try_for_each(|(to, from)| self.connect(graph_view.link(from), graph_view.port(to)))
    }

    /// Removes what is selected. A frame goes without its contents, and passes stay.
    pub fn delete(&mut self) -> Result<(), Refusal> {
        let ids = self.selection.node_ids().cloned().collect();
        let Selection { frames, notes, wires, .. } = std::mem::take(&mut self.selection);
        self.disconnect(wires)?;
        self.apply(Edit::RemoveNodes(ids))?;
        frames.into_iter().try_for_each(|id| self.apply(Edit::SetFrame { id, frame: None }))?;
        notes.into_iter().try_for_each(|id| self.apply(Edit::SetNote { id, note: None }))
    }
}

/// The output outside the detached cards that flows through them to `card`, by their first wires.
fn origin_of(
    mut card: usize,
    graph_view: &GraphView,
    is_detached: impl Fn(usize) -> bool,
    known: &mut FxHashMap<usize, Option<Pin>>,
) -> Option<Pin> {
    let mut walked = Vec::new();
    let origin = loop {
        if let Some(origin) = known.get(&card) {
            break *origin;
        }
        // Known to lead nowhere for now, which ends the walk round a loop.
        known.insert(card, None);
        walked.push(card);
        let wire = graph_view.cards[card].inputs.iter().find_map(|row| row.wire);
        match wire.map(|wire| graph_view.wires[wire].from) {
            Some(from) if is_detached(from.card) => card = from.card,
            outside => break outside,
        }
    };
    known.extend(walked.into_iter().map(|card| (card, origin)));
    origin
}
