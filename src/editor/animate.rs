//! Puts an input under a curve or gradient of progress, and takes it out again.

use egui::emath::{Pos2, Rect, vec2};

use super::free_place::{Occupancy, WIRE};
use super::{Card, InputRow, Ramp, Refusal, Transaction};
use crate::document::{Edit, Graph, Input, Link, Node, Port, Sink};
use crate::types::{ColorSpace, Curve, Gradient, GradientStop, Type, Value};

const PROGRESS: &str = "progress";
const AXES: [&str; 4] = ["x", "y", "z", "w"];

/// What Animate does to an input. Either way the picture stays as it is.
#[derive(Clone, Debug, PartialEq)]
pub enum Animation {
    /// The typed value becomes keys.
    Keyed(Value),
    /// The parameter or wire stays, multiplied by keys of this value.
    Scaled(Input, Value),
}

impl Animation {
    /// `None` unless the input is a number, vector or colour that is not animated yet.
    pub fn of(card: &Card, row: &InputRow, graph: &Graph, space: ColorSpace) -> Option<Self> {
        let is_numeric = |ty: Option<Type>| ty.is_some_and(|ty| ty.width().is_some());
        if !row.has_pin() || row.name.is_empty() || row.given == Some(Type::Bool) {
            return None;
        }
        match &row.input {
            Some(given @ Input::Param(name)) if is_numeric(row.given) => {
                let is_color = matches!(graph.params.get(name)?.value, Value::Color(_));
                let one = if is_color { Value::Color([1.0; 4]) } else { Value::Float(1.0) };
                Some(Self::Scaled(given.clone(), one))
            }
            Some(given @ Input::Link(link)) if is_numeric(row.given) => {
                let is_driven = is_progress(graph, given) || is_animated(graph, link);
                (!is_driven).then(|| Self::Scaled(given.clone(), Value::Float(1.0)))
            }
            _ => {
                let value = card.shown_value(row, space)?;
                (is_numeric(value.ty()) && !matches!(value, Value::Bool(_)))
                    .then_some(Self::Keyed(value))
            }
        }
    }
}

/// Whether a wire comes from nodes as Animate makes them.
pub fn is_animated(graph: &Graph, link: &Link) -> bool {
    frozen(graph, link, 0.0, ColorSpace::default()).is_some()
}

fn is_progress(graph: &Graph, input: &Input) -> bool {
    input.as_link().and_then(|it| graph.nodes.get(&it.node)).is_some_and(|it| it.kind == PROGRESS)
}

/// The value at this progress of a Curve or Gradient node that is wired straight to Progress.
fn ramp_value(graph: &Graph, input: &Input, progress: f32, space: ColorSpace) -> Option<Value> {
    let node = graph.nodes.get(&input.as_link()?.node)?;
    if !is_progress(graph, node.inputs.get("t")?) {
        return None;
    }
    let ramp = match (node.kind.as_str(), node.inputs.get(&node.kind)) {
        ("curve" | "gradient", Some(Input::Value(ramp))) => ramp.clone(),
        ("curve" | "gradient", Some(Input::Param(name))) => graph.params.get(name)?.value.clone(),
        ("curve", None) => Value::Curve(Curve::default()),
        ("gradient", None) => Value::Gradient(Gradient::default()),
        _ => return None,
    };
    Some(Ramp::of(&ramp)?.value_at(progress, space))
}

/// What an animated input is left with when its animation is removed at this progress.
fn frozen(graph: &Graph, link: &Link, progress: f32, space: ColorSpace) -> Option<Input> {
    let node = graph.nodes.get(&link.node)?;
    let keyed = |port: &str| ramp_value(graph, node.inputs.get(port)?, progress, space);
    match node.kind.as_str() {
        "multiply" => keyed("b").and(node.inputs.get("a").cloned()),
        "combine" => {
            let width = match link.output.as_deref() {
                Some("vec2") => 2,
                Some("vec3") => 3,
                _ => 4,
            };
            let number = |axis: &&str| Some(keyed(axis)?.numbers(space)?[0]);
            let numbers = AXES[..width].iter().map(number).collect::<Option<Vec<f32>>>()?;
            Value::from_components(&numbers).map(Input::Value)
        }
        _ => ramp_value(graph, &Input::Link(link.clone()), progress, space).map(Input::Value),
    }
}

/// A Curve or Gradient node that gives `value` from start to end.
fn level_ramp(value: &Value, label: String) -> Node {
    let (kind, ramp) = match *value {
        Value::Color(color) => {
            let stops = [0.0, 1.0].map(|at| GradientStop { at, color }).into();
            ("gradient", Value::Gradient(Gradient { stops }))
        }
        _ => {
            let [height, ..] = value.numbers(ColorSpace::default()).unwrap_or_default();
            ("curve", Value::Curve(Curve::through([[0.0, height], [1.0, height]])))
        }
    };
    // The wire's row counts toward a collapsed card's size. Its real source comes later.
    Node { label: Some(label), ..Node::new(kind).with(kind, ramp).with("t", Input::link("")) }
}

/// What an animation of this input is called.
pub(super) fn animation_title(card_title: &str, port_title: &str, is_pass: bool) -> String {
    match port_title {
        "Value" => card_title.to_owned(),
        _ if is_pass => port_title.to_owned(),
        _ => format!("{card_title} {port_title}"),
    }
}

/// Adds nodes from a reader leftward, each in a free place.
struct Chain<'a, 'b> {
    transaction: &'a mut Transaction<'b>,
    occupancy: Occupancy,
    /// The `t` inputs that wait for Progress, with their pins.
    ramps: Vec<(Port, Pos2)>,
}

impl Chain<'_, '_> {
    /// Returns the node's card.
    fn feed(
        &mut self,
        to: (Port, Pos2),
        node: Node,
        output: Option<&str>,
    ) -> Result<Card, Refusal> {
        let mut card = self.transaction.card_for(&node);
        let sources = node.links().filter_map(|link| self.transaction.graph_view.card(&link.node));
        let least_left = sources.map(|source| source.rect.right() + WIRE).fold(f32::MIN, f32::max);
        card.rect = self.occupancy.take(card.rect.size(), to.1, least_left);
        card.key = self.transaction.add_node(node, card.rect.min)?;
        let link = Link { node: card.key.clone(), output: output.map(str::to_owned) };
        self.transaction.set_input(to.0, Some(Input::Link(link)))?;
        Ok(card)
    }

    fn feed_ramp(&mut self, to: (Port, Pos2), ramp: Node) -> Result<(), Refusal> {
        let card = self.feed(to, ramp, None)?;
        self.ramps.push(input_of(&card, "t"));
        Ok(())
    }

    /// Wires the graph's Progress node, which is added or moved so that it lies before the ramps.
    fn finish(mut self) -> Result<(), Refusal> {
        let leftmost = self.ramps.iter().min_by(|a, b| a.1.x.total_cmp(&b.1.x));
        let Some((port, pin)) = leftmost.cloned() else { return Ok(()) };
        let cards = self.transaction.graph_view.cards.iter();
        let shared = cards.filter(|card| {
            card.node.as_ref().is_some_and(|node| node.kind == PROGRESS && !node.bypassed)
        });
        let distance = |rect: Rect| rect.distance_to_pos(pin);
        let id = match shared.min_by(|a, b| distance(a.rect).total_cmp(&distance(b.rect))) {
            Some(card) if card.rect.right() < pin.x => card.key.clone(),
            Some(card) => {
                let place = self.occupancy.take(card.rect.size(), pin, f32::MIN);
                self.transaction.move_card(&card.key, place.min)?;
                card.key.clone()
            }
            None => self.feed((port, pin), Node::new(PROGRESS), None)?.key,
        };
        let mut ports = self.ramps.into_iter().map(|(port, _)| port);
        ports.try_for_each(|port| self.transaction.set_input(port, Some(Input::link(&id))))
    }
}

fn input_of(card: &Card, name: &str) -> (Port, Pos2) {
    let row = card.inputs.iter().find(|row| row.name == name);
    (Port::node(&card.key, name), row.map_or(card.rect.left_center(), |row| card.input_pin(row)))
}

impl Transaction<'_> {
    pub fn animate(&mut self, port: &Port) -> Result<(), Refusal> {
        let graph_view = self.graph_view;
        let found = graph_view.input_row(port);
        let space = self.effect.color_space;
        let Some(((card, row), animation)) =
            found.and_then(|it| Some((it, Animation::of(it.0, it.1, self.graph(), space)?)))
        else {
            return Err(Refusal::new("only a number, a vector or a colour can be animated"));
        };
        let is_only_pass = matches!(card.sink, Sink::Pass(_)) && self.effect.passes.len() == 1;
        let title = animation_title(&card.title, &row.title, is_only_pass);
        if let Some(wire) = graph_view.wire_into(port) {
            let corner = graph_view.output_pos(wire.from) + vec2(WIRE, 0.0);
            let size = self.card_for(&Node::new("multiply")).rect.size() + vec2(WIRE / 2.0, 0.0);
            self.make_room(Rect::from_min_size(corner, size), wire.to)?;
        }
        let to = (port.clone(), card.input_pin(row) + (self.rect_of(card).min - card.rect.min));
        let occupancy = Occupancy::of(self);
        let mut chain = Chain { transaction: self, occupancy, ramps: Vec::new() };
        match animation {
            Animation::Scaled(given, one) => {
                let product = chain.feed(to, Node::new("multiply").with("a", given), None)?;
                chain.feed_ramp(input_of(&product, "b"), level_ramp(&one, title))?;
            }
            Animation::Keyed(vector @ (Value::Vec2(_) | Value::Vec3(_) | Value::Vec4(_))) => {
                let width = vector.ty().and_then(Type::width).unwrap_or(4);
                let output = (width < 4).then(|| format!("vec{width}"));
                let combine = chain.feed(to, Node::new("combine"), output.as_deref())?;
                let numbers = vector.numbers(space).unwrap_or_default();
                for (axis, number) in AXES.into_iter().zip(numbers).take(width.into()) {
                    let title = format!("{title} {}", axis.to_uppercase());
                    let curve =
                        Node { collapsed: true, ..level_ramp(&Value::Float(number), title) };
                    chain.feed_ramp(input_of(&combine, axis), curve)?;
                }
            }
            Animation::Keyed(value) => chain.feed_ramp(to, level_ramp(&value, title))?,
        }
        chain.finish()
    }

    /// Leaves the input with its value at this progress, or with the parameter or wire that was
    /// multiplied, and deletes the nodes that only it read.
    pub fn remove_animation(&mut self, port: &Port, progress: f32) -> Result<(), Refusal> {
        let space = self.effect.color_space;
        let link = self.effect.input(self.scope, port).and_then(Input::as_link).cloned();
        let Some((link, mut input)) =
            link.and_then(|it| Some((it.clone(), frozen(self.graph(), &it, progress, space)?)))
        else {
            return Err(Refusal::new("this input is not animated"));
        };
        let row = self.graph_view.input_row(port).map(|(_, row)| row);
        if let (Input::Value(Value::Float(number)), Some(Type::Int)) =
            (&input, row.and_then(|row| row.ty))
        {
            input = Value::Int(number.floor() as i32).into();
        }
        self.set_input(port.clone(), Some(input))?;
        self.remove_unread(link.node)
    }

    /// [`Self::remove_animation`] for each input that this Curve or Gradient node animates.
    pub fn remove_animations_by(&mut self, id: &str, progress: f32) -> Result<(), Refusal> {
        let graph_view = self.graph_view;
        let wires_from = |id: &str| {
            let wires = graph_view.wires.iter();
            wires.filter(|wire| graph_view.cards[wire.from.card].key == id).collect::<Vec<_>>()
        };
        if !is_animated(self.graph(), &id.into()) {
            return Err(Refusal::new(
                "its T is not wired straight to Progress; delete its node instead",
            ));
        }
        for wire in wires_from(id) {
            let (reader, row) = graph_view.input_at(wire.to);
            let is_factor = row.name == "b" && is_animated(self.graph(), &reader.link(0));
            let onward = if is_factor { wires_from(&reader.key) } else { Vec::new() };
            for wire in if onward.is_empty() { vec![wire] } else { onward } {
                self.remove_animation(&graph_view.port(wire.to), progress)?;
            }
        }
        self.remove_unread(id.to_owned())
    }

    /// Deletes a node of an animation and those that feed it, unless something else reads them.
    fn remove_unread(&mut self, id: String) -> Result<(), Refusal> {
        let mut waiting = vec![id];
        while let Some(id) = waiting.pop() {
            if let Some(node) = self.graph().nodes.get(&id).filter(|_| !self.is_read(&id)) {
                let is_ramp_part = |name: &str| ["t", "b"].contains(&name) || AXES.contains(&name);
                let parts = node.inputs.iter().filter(|(name, _)| is_ramp_part(name));
                waiting.extend(parts.filter_map(|(_, it)| Some(it.as_link()?.node.clone())));
                self.apply(Edit::RemoveNodes(vec![id]))?;
            }
        }
        Ok(())
    }

    fn is_read(&self, id: &str) -> bool {
        let graph = self.graph();
        let is_root = std::ptr::eq(graph, &self.effect.graph);
        let passes = self.effect.passes.iter().filter(|_| is_root).map(|pass| &pass.inputs);
        let inputs = graph.nodes.values().map(|node| &node.inputs).chain(passes);
        let outputs = graph.outputs.iter().filter_map(|output| output.input.as_ref());
        let mut inputs = inputs.flat_map(|inputs| inputs.values()).chain(outputs);
        inputs.any(|input| input.as_link().is_some_and(|link| link.node == id))
    }
}
