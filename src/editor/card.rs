//! A card is a box on the canvas: a node, a pass or a subgraph's outputs, with its rows of ports.

use std::collections::BTreeMap;
use std::sync::Arc;

use egui::emath::{Pos2, Rect, pos2};

use super::measure::heading_height;
use super::row::{InputRow, OutputRow, Spec};
use crate::compile::{NodeInfo, StepId};
use crate::document::{Domain, Effect, Graph, Input, LayerShape, Link, Node, Pass, Port, Sink};
use crate::ir::Cost;
use crate::library::{Definition, Library, PassInput, PortType};
use crate::types::{Shading, Span, Type, Value};

#[derive(Clone, Debug)]
pub struct Card {
    /// Its key in the graph's layout.
    pub key: String,
    pub sink: Sink,
    pub title: String,
    pub form: CardKind,
    pub node: Option<Arc<Node>>,
    /// A node without one is a placeholder, whose ports are those that the file mentions.
    pub definition: Option<Arc<Definition>>,
    /// The name and text of the setting that is edited on the card: an expression or code.
    pub text: Option<(&'static str, String)>,
    pub inputs: Vec<InputRow>,
    pub outputs: Vec<OutputRow>,
    pub rect: Rect,
    /// This and the next are measured from the card's corner.
    pub text_rect: Option<Rect>,
    pub thumbnail: Option<Rect>,
    /// What its thumbnail shows, if not its first output.
    pub pictured: Option<StepId>,
    /// The width that its generic ports took.
    pub width: u8,
    pub cost: Cost,
    /// Bypassed, or a disabled pass.
    pub muted: bool,
    pub diagnostics: Vec<CardDiagnostic>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CardKind {
    Box,
    /// This and the next are drawn as pills.
    Parameter,
    /// Its wire is hidden.
    NamedReroute,
    Reroute,
}

/// A diagnostic as a card shows it.
#[derive(Clone, Debug)]
pub struct CardDiagnostic {
    pub message: String,
    /// In the text of the card's own Code or Expression node.
    pub span: Option<Span>,
}

impl Card {
    fn new(key: String, sink: Sink, title: String) -> Self {
        Self {
            key,
            sink,
            title,
            form: CardKind::Box,
            node: None,
            definition: None,
            text: None,
            inputs: Vec::new(),
            outputs: Vec::new(),
            rect: Rect::ZERO,
            text_rect: None,
            thumbnail: None,
            pictured: None,
            width: 1,
            cost: Cost::default(),
            muted: false,
            diagnostics: Vec::new(),
        }
    }

    pub(super) fn of_node(
        id: &str,
        node: &Arc<Node>,
        info: Option<&NodeInfo>,
        effect: &Effect,
        library: &Library,
    ) -> Self {
        let definition = info.map(|info| info.definition.clone());
        let definition = definition.or_else(|| library.definition_of(effect, node).ok());
        let listed = library.get(&node.kind);
        let title = node_title(node, definition.as_ref().or(listed).map(Arc::as_ref));
        let mut card = Self::new(id.to_owned(), Sink::Node(id.to_owned()), title);
        card.form = form_of(node);
        card.muted = node.bypassed;
        card.node = Some(node.clone());
        let setting = listed.and_then(|listed| listed.setting);
        card.text = setting.filter(|_| node.kind != Node::SUBGRAPH_KIND).map(|setting| match node
            .settings
            .get(setting.name)
        {
            Some(Value::Text(text)) => (setting.name, text.clone()),
            _ => (setting.name, setting.default.to_owned()),
        });
        match definition {
            // Ports that the artist named are shown as typed.
            Some(definition) if setting.is_some_and(|it| it.name != Node::BUFFER_SETTING) => {
                card.list(definition, node, str::to_owned)
            }
            Some(definition) => card.list(definition, node, port_title),
            None => card.outputs.push(OutputRow::new(None, "Out".to_owned(), None)),
        }
        card.add_strays(&node.inputs);
        card
    }

    /// This card without its wires and faults, if [`Self::of_node`] would give the same again.
    pub(super) fn reused(self, node: &Arc<Node>, info: &NodeInfo) -> Option<Self> {
        Arc::ptr_eq(self.definition.as_ref()?, &info.definition).then_some(())?;
        let mut card = self.unwired(node)?;
        for (row, port) in card.outputs.iter_mut().zip(&info.definition.outputs) {
            (row.ty, row.step) = (port.ty, None);
        }
        Some(card)
    }

    /// The same before the node is compiled, so with the definition and the results that it had.
    pub(super) fn unwired(mut self, node: &Arc<Node>) -> Option<Self> {
        // Wires decide a named reroute's title, the rows of a collapsed card, and any unlisted output.
        let follows_wires = self.form == CardKind::NamedReroute
            || node.collapsed
            || self.outputs.len() != self.definition.as_ref()?.outputs.len();
        if !Arc::ptr_eq(self.node.as_ref()?, node) || follows_wires {
            return None;
        }
        self.diagnostics.clear();
        self.inputs.iter_mut().for_each(|row| (row.wire, row.faulty) = (None, false));
        self.outputs.iter_mut().for_each(|row| row.wired = false);
        Some(self)
    }

    /// `node` has the value already. `None`, with no change, if the card would take another form or
    /// could lose the row.
    pub(super) fn set_value(
        &mut self,
        row: usize,
        node: Option<&Arc<Node>>,
        value: Option<&Value>,
    ) -> Option<()> {
        let row = &mut self.inputs[row];
        if row.port().is_none() || node.is_some_and(|node| form_of(node) != self.form) {
            return None;
        }
        row.input = value.cloned().map(Input::Value);
        self.node = node.cloned();
        Some(())
    }

    pub(super) fn take_results(&mut self, info: &NodeInfo) {
        (self.width, self.cost, self.pictured) = (info.width, info.cost, info.thumbnail);
        for (row, output) in self.outputs.iter_mut().zip(&info.outputs) {
            (row.ty, row.step) = (Some(output.ty), Some(output.step));
        }
    }

    fn list(&mut self, definition: Arc<Definition>, node: &Node, title: fn(&str) -> String) {
        for (index, port) in definition.inputs.iter().enumerate().filter(|(_, port)| !port.hidden) {
            let (spec, input) =
                (Spec::Listed(definition.clone(), index), node.inputs.get(&port.name));
            self.inputs.push(InputRow::new(&port.name, title(&port.name), spec, input));
        }
        for port in &definition.outputs {
            self.outputs.push(OutputRow::new(Some(&port.name), title(&port.name), port.ty));
        }
        self.definition = Some(definition);
    }

    /// Inputs that no port takes keep a row, so that their wires can be seen and moved.
    fn add_strays(&mut self, inputs: &BTreeMap<String, Input>) {
        let listed = self.inputs.len();
        for (name, input) in inputs {
            if self.inputs[..listed].iter().all(|row| row.name != *name) {
                self.inputs.push(InputRow::new(name, name.clone(), Spec::Open, Some(input)));
            }
        }
    }

    pub(super) fn of_pass(index: usize, pass: &Pass, effect: &Effect) -> Self {
        let mut card = Self::new(pass.layout_key(), Sink::Pass(index), pass.name.clone());
        card.muted = !pass.enabled;
        let domain = effect.domain;
        let has_data = pass.target.is_some() && pass.inputs.contains_key("data");
        let is_lit = pass.state.shading == Shading::Lit && domain == Domain::Surface;
        for (kind, port) in PassInput::ALL.into_iter().zip(PassInput::ports()) {
            let (mut title, input) = (port_title(&port.name), pass.inputs.get(&port.name));
            let is_for_buffers =
                matches!(kind, PassInput::Color | PassInput::Alpha | PassInput::Clip);
            match (kind, is_lit) {
                (PassInput::Position, _) if domain == Domain::Sky && input.is_none() => continue,
                (PassInput::Color | PassInput::Alpha, _) if has_data && input.is_none() => continue,
                (PassInput::Color | PassInput::Alpha, _) if has_data => title += " (unused)",
                (PassInput::Data, _) if pass.target.is_some() => {}
                (PassInput::Data, _) if input.is_none() => continue,
                (PassInput::Data, _) => title += " (buffers only)",
                _ if pass.target.is_some() && !is_for_buffers && input.is_none() => continue,
                _ if pass.target.is_some() && !is_for_buffers => title += " (scene only)",
                (PassInput::Color, true) => title = "Albedo".to_owned(),
                (PassInput::PixelPosition, _) if input.is_none() && !may_raymarch(pass, effect) => {
                    continue;
                }
                (_, false) if kind.needs_lighting() && input.is_none() => continue,
                (_, false) if kind.needs_lighting() => title += " (Lit only)",
                _ => {}
            }
            card.inputs.push(InputRow::new(&port.name, title, Spec::Pass(port), input));
        }
        card.add_strays(&pass.inputs);
        card
    }

    pub(super) fn of_outputs(graph: &Graph) -> Self {
        let mut card = Self::new(Graph::OUTPUTS_KEY.to_owned(), Sink::Outputs, "Outputs".into());
        for output in &graph.outputs {
            let (name, input) = (&output.name, output.input.as_ref());
            card.inputs.push(InputRow::new(name, name.clone(), Spec::Open, input));
        }
        card.inputs.push(InputRow::new("", "New output".to_owned(), Spec::Open, None));
        card
    }

    /// The type that a row's port converts to, unless it takes what it is given.
    pub(super) fn port_type(&self, row: &InputRow) -> Option<Type> {
        match row.port()?.ty {
            PortType::Fixed(ty) => Some(ty),
            PortType::Generic | PortType::Branch => Some(Type::of_width(self.width)),
            _ => None,
        }
    }

    pub fn category(&self) -> &str {
        self.definition.as_ref().map_or("Graph", |definition| &definition.category)
    }

    pub fn is_collapsed(&self) -> bool {
        self.node.as_ref().is_some_and(|node| node.collapsed)
    }

    pub fn is_wired(&self) -> bool {
        self.inputs.iter().any(|row| row.wire.is_some()) || self.outputs.iter().any(|row| row.wired)
    }

    /// Whether it only holds a value, in its input `value`.
    pub fn is_constant(&self) -> bool {
        const KINDS: [&str; 6] = ["float", "vec2", "vec3", "vec4", "color", "texture"];
        self.node.as_ref().is_some_and(|node| KINDS.contains(&node.kind.as_str()))
    }

    pub fn subgraph(&self) -> Option<&str> {
        self.node.as_ref()?.subgraph()
    }

    pub fn port(&self, row: &InputRow) -> Port {
        Port { sink: self.sink.clone(), name: row.name.clone() }
    }

    /// What a wire from this output is saved as.
    pub fn link(&self, output: usize) -> Link {
        let row = self.outputs.get(output).filter(|_| output > 0);
        Link { node: self.key.clone(), output: row.and_then(|row| row.name.clone()) }
    }

    pub fn output_index(&self, name: Option<&str>) -> Option<usize> {
        self.outputs.iter().position(|row| name.is_none() || row.name.as_deref() == name)
    }

    pub fn input_pin(&self, row: &InputRow) -> Pos2 {
        let heading = heading_height(self, row).min(row.rect.height());
        let line = if heading > 0.0 { heading } else { row.rect.height() };
        pos2(self.rect.left(), self.rect.top() + row.rect.top() + line / 2.0)
    }

    pub fn output_pin(&self, row: &OutputRow) -> Pos2 {
        pos2(self.rect.right(), self.rect.top() + row.y)
    }

    /// Whether a wire can be taken to this row.
    pub fn shows_pin(&self, row: &InputRow) -> bool {
        row.has_pin() && !row.is_folded() && self.form != CardKind::Parameter
    }
}

fn form_of(node: &Node) -> CardKind {
    match (node.kind.as_str(), node.inputs.get("value")) {
        ("reroute", None | Some(Input::Link(_))) => CardKind::Reroute,
        ("named_reroute", None | Some(Input::Link(_))) => CardKind::NamedReroute,
        ("parameter", Some(Input::Param(_))) => CardKind::Parameter,
        _ => CardKind::Box,
    }
}

pub(super) fn node_title(node: &Node, definition: Option<&Definition>) -> String {
    let param = match node.inputs.get("value") {
        Some(Input::Param(name)) if form_of(node) == CardKind::Parameter => Some(name.as_str()),
        _ => None,
    };
    let named = param.or(node.label.as_deref()).or(node.subgraph().map(subgraph_title));
    named.or(definition.map(|it| it.title.as_str())).unwrap_or(&node.kind).to_owned()
}

/// A subgraph's name, or its file's without folder and extension.
pub(super) fn subgraph_title(name: &str) -> &str {
    name.strip_suffix(".ron").and_then(|path| path.rsplit('/').next()).unwrap_or(name)
}

/// A port's name as artists read it: `base_color` is "Base Colour".
pub fn port_title(name: &str) -> String {
    let mut title = String::with_capacity(name.len() + 1);
    for (index, word) in name.split('_').enumerate() {
        title.extend((index > 0).then_some(' '));
        match word {
            "uv" | "uv2" | "uvw" | "rg" | "rgb" | "rgba" | "hsv" | "xy" | "xyz" | "id" | "lod"
            | "ior" | "fps" | "pbr" => title.extend(word.chars().map(|it| it.to_ascii_uppercase())),
            "color" => title += "Colour",
            "center" => title += "Centre",
            _ => {
                let mut letters = word.chars();
                title.extend(letters.next().into_iter().flat_map(char::to_uppercase));
                title += letters.as_str();
            }
        }
    }
    title
}

/// Whether to offer a depth output, which few passes want.
fn may_raymarch(pass: &Pass, effect: &Effect) -> bool {
    pass.layer
        .as_ref()
        .is_some_and(|layer| layer.shape == LayerShape::Box && pass.state.writes_depth())
        || effect.graph.nodes.values().any(|node| node.kind == "raymarch")
}
