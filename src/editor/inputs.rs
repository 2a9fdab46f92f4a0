//! Edits to inputs other than wiring: parameters, and the text of Expression and Code nodes.

use super::{OpenDocument, Refusal, Selection, Transaction, retyped};
use crate::document::{Edit, Input, Node, Param, Port, Role, Scope, unused_name};
use crate::library::{Hint, PortDefault};
use crate::types::{TextureValue, Value};

/// The node that stands for a parameter on the canvas.
pub fn pill(param: &str) -> Node {
    Node::new("parameter").with("value", Input::param(param))
}

/// The node that reads a parameter with this value. No wire carries a gradient or a curve.
pub fn reader(param: &str, value: &Value) -> Node {
    match value {
        Value::Gradient(_) => Node::new("gradient").with("gradient", Input::param(param)),
        Value::Curve(_) => Node::new("curve").with("curve", Input::param(param)),
        _ => pill(param),
    }
}

/// A parameter's ramp is read from 0 to 1, so keys beyond that would stop counting.
fn check_span(value: &Value) -> Result<(), Refusal> {
    let is_beyond = |at: f32| !(0.0..=1.0).contains(&at);
    let has_key_beyond = match value {
        Value::Gradient(gradient) => gradient.stops.iter().any(|stop| is_beyond(stop.at)),
        Value::Curve(curve) => curve.points.iter().any(|point| is_beyond(point.at[0])),
        _ => false,
    };
    if has_key_beyond {
        return Err(Refusal::new("a parameter's keys lie from 0 to 1; move these there first"));
    }
    Ok(())
}

impl OpenDocument {
    /// The edit that changes what an input shows: its parameter's value, if it reads one.
    pub fn input_edit(&self, port: Port, value: Value) -> Edit {
        match self.effect().input(self.scope(), &port) {
            Some(Input::Param(name)) => self.param_edit(name, value),
            _ => Edit::SetInput { port, input: Some(value.into()) },
        }
    }
}

impl Transaction<'_> {
    /// Changes a parameter to another type, and its values in the variants with it.
    pub fn retype(&mut self, name: &str, param: Param) -> Result<(), Refusal> {
        let variants = self.effect.variants.iter().filter(|_| *self.scope == Scope::Root);
        let edits: Vec<Edit> = variants
            .filter_map(|(variant, it)| {
                let value = retyped(it.values.get(name)?, &param.value);
                Some(Edit::SetVariantValue { variant: variant.clone(), param: name.into(), value })
            })
            .collect();
        self.apply(Edit::ChangeParam { name: name.to_owned(), param })?;
        edits.into_iter().try_for_each(|edit| self.apply(edit))
    }

    /// Makes a parameter that holds `value`, and gives it to `port`. Returns its name.
    pub fn promote(&mut self, port: &Port, value: Value) -> Result<String, Refusal> {
        let Some((card, row)) = self.graph_view.input_row(port) else {
            return Err(Refusal::new(format!("there is no input {:?}", port.name)));
        };
        check_span(&value)?;
        let spec = row.port();
        let is_point = spec.is_some_and(|spec| spec.hint == Some(Hint::Point));
        let param = Param {
            range: spec.and_then(|spec| spec.range),
            role: if is_point && matches!(value, Value::Vec2(_)) {
                Role::Point
            } else {
                Role::Plain
            },
            order: self.graph().next_param_order(),
            ..Param::new(value)
        };
        // A name such as "a" says nothing in the engine's inspector without its node's.
        let owner = card.title.to_lowercase().replace(' ', "_");
        let wanted = match row.name.as_str() {
            "value" => owner,
            _ if row.is_ramp() && card.subgraph().is_none() => owner,
            name if name.chars().count() == 1 => format!("{owner}_{name}"),
            name => name.to_owned(),
        };
        let name = unused_name(&wanted, |name| self.graph().params.contains_key(name));
        self.apply(Edit::AddParam { name: name.clone(), param })?;
        self.set_input(port.clone(), Some(Input::param(&name)))?;
        Ok(name)
    }

    /// Turns the selected constant into a parameter's pill, wired as it was. A constant that
    /// converts its value or gives a part of it, or a gradient or curve, stays and reads the parameter.
    pub(super) fn promote_constant(&mut self) -> Result<(), Refusal> {
        let card = self.selection.nodes.first().and_then(|key| self.graph_view.card(key));
        let Some((card, row)) = card.and_then(|card| Some((card, card.inputs.first()?))) else {
            return Ok(());
        };
        let value = match (&row.input, row.port().map(|port| &port.default)) {
            (Some(Input::Value(value)), _) | (None, Some(PortDefault::Value(value))) => {
                value.clone()
            }
            (None, _) => Value::Texture(TextureValue::default()),
            _ => return Err(Refusal::new(format!("{} holds no value of its own", card.title))),
        };
        let converts = value.ty() != row.ty || row.is_ramp();
        let name = self.promote(&card.port(row), value)?;
        if converts || card.outputs.iter().skip(1).any(|output| output.wired) {
            return Ok(());
        }
        let extras = card.node.as_ref().map(|node| node.extras.clone()).unwrap_or_default();
        let pill = self.add_node(Node { extras, ..pill(&name) }, card.rect.min)?;
        let readers = self
            .graph_view
            .wires
            .iter()
            .filter(|it| self.graph_view.link(it.from).node == card.key);
        for wire in readers {
            self.set_input(self.graph_view.port(wire.to), Some(Input::link(&pill)))?;
        }
        self.selection = Selection::of_nodes([pill]);
        self.apply(Edit::RemoveNodes(vec![card.key.clone()]))
    }

    /// Gives a parameter to `port`, if its type fits.
    pub fn bind(&mut self, port: &Port, param: &str) -> Result<(), Refusal> {
        let value = self.graph().params.get(param).map(|param| &param.value);
        let row = self.graph_view.input_row(port).map(|(_, row)| row);
        if let Some((row, value)) = row.zip(value).filter(|(row, value)| !row.takes(value)) {
            if let Some(ty) = value.ty().filter(|_| row.has_pin()) {
                self.check_fit(ty, port)?;
            }
            let kind = value.kind_name();
            return Err(Refusal::new(format!("{} cannot take a {kind} parameter", row.title)));
        }
        let mut port = port.clone();
        if port == Port::output("") {
            port.name = self.add_output(param)?;
        }
        self.set_input(port, Some(Input::param(param)))
    }

    /// Sets a node's expression or code. Inputs that the new text has no port for are dropped,
    /// unless the text has a fault, which leaves them all in place.
    pub fn set_text(&mut self, id: &str, setting: &str, text: String) -> Result<(), Refusal> {
        let (name, value) = (setting.to_owned(), Some(Value::Text(text)));
        self.apply(Edit::SetSetting { id: id.to_owned(), name, value })?;
        let Some(node) = self.graph().nodes.get(id).cloned() else { return Ok(()) };
        let Ok(definition) = self.library.definition_of(self.effect, &node) else { return Ok(()) };
        let stale = node.inputs.keys().filter(|name| definition.input(name).is_none());
        self.disconnect(stale.map(|name| Port::node(id, name)))
    }
}
