//! Model to syntax tree.
//!
//! Git merges two changes only if an unchanged line lies between them. So every node, parameter
//! and position has an opening and a closing line that no edit to it changes.

use std::collections::BTreeMap;

use super::serialized::{field, fields};
use super::syntax::{Bracket, Item, Shape, Syntax, print_file, print_value};
use super::{VERSION, value_syntax};
use crate::document::{Buffer, Effect, Graph, GraphOutput, Input, Node, Param, Pass, Variant};
use crate::types::Value;

/// The canonical text: the same effect always gives the same bytes.
pub fn write(effect: &Effect) -> String {
    print_file(&effect.graph.extras.restore(effect.syntax()))
}

/// A value as a file spells it.
pub fn write_value(value: &Value) -> String {
    print_value(&value_syntax::value(value))
}

impl Effect {
    fn syntax(&self) -> Syntax<'_> {
        let [params, nodes, outputs, frames, notes, layout] = self.graph.fields();
        let passes = self.passes.iter().map(|pass| pass.extras.restore(pass.syntax()));
        let fields = [
            Item::field("version", Syntax::atom(VERSION.to_string())),
            field("color_space", &self.color_space),
            field("domain", &self.domain),
            field("sprite_padding", &self.sprite_padding),
            field("noise_hash", &self.noise_hash),
            field("duration", &self.timing.duration),
            field("playback", &self.timing.playback),
            flag("real_time", self.timing.real_time, false),
            flag("autoplay", self.timing.autoplay, true),
            params,
            map("variants", &self.variants, |variant| variant.extras.restore(variant.syntax())),
            map("buffers", &self.buffers, |buffer| buffer.extras.restore(buffer.syntax())),
            nodes.default_if(false),
            outputs,
            section("passes", Bracket::Square, passes).default_if(false),
            map("subgraphs", &self.subgraphs, Graph::restored),
            section("scene", Bracket::Round, fields(&self.scene)),
            section("exports", Bracket::Round, fields(&self.exports)),
            map("bakes", &self.bakes, |bake| Item::new(record(fields(bake)))),
            frames,
            notes,
            layout,
        ];
        Syntax::group("Effect", Bracket::Round, Shape::Block, fields)
    }

    pub(in crate::document) fn forget_replaced(&mut self) {
        self.graph.extras = self.graph.extras.still_in(|| self.syntax());
    }
}

impl Graph {
    fn restored(&self) -> Item<'_> {
        self.extras.restore(record(self.fields()))
    }

    fn fields(&self) -> [Item<'_>; 6] {
        let outputs = self.outputs.iter().map(|output| output.extras.restore(output.syntax()));
        let layout = self.layout.iter();
        let layout =
            layout.map(|(key, at)| position(at, self.parents.get(key)).with_key(key, true));
        [
            map("params", &self.params, |param| param.extras.restore(param.syntax())),
            map("nodes", &self.nodes, |node| node.extras.restore(node.syntax())),
            section("outputs", Bracket::Square, outputs),
            map("frames", &self.frames, |frame| frame.extras.restore(record(fields(frame)))),
            map("notes", &self.notes, |note| note.extras.restore(record(fields(note)))),
            section("layout", Bracket::Curly, layout),
        ]
    }
}

impl Param {
    fn syntax(&self) -> Syntax<'_> {
        record([
            Item::field("value", value_syntax::value(&self.value)),
            optional_text("scene_input", &self.scene_input),
            field("range", &self.range),
            field("role", &self.role),
            flag("per_instance", self.per_instance, false),
            optional_text("group", &self.group),
            field("order", &self.order),
            optional_text("help", &self.help),
        ])
    }
}

impl Variant {
    fn syntax(&self) -> Syntax<'_> {
        let values = self.values.iter();
        let items =
            values.map(|(name, it)| Item::new(value_syntax::value(it)).with_key(name, true));
        Syntax::group("", Bracket::Curly, Shape::Block, items)
    }
}

impl Buffer {
    /// Its size and its rate are always written, so that an empty record never stands for it.
    fn syntax(&self) -> Syntax<'_> {
        record(fields(self).into_iter().map(|field| {
            let is_default = field.is_default && !matches!(field.name(), "size" | "rate");
            Item { is_default, ..field }
        }))
    }
}

impl Node {
    fn syntax(&self) -> Syntax<'_> {
        record([
            Item::field("kind", Syntax::text(&self.kind)),
            field("library", &self.library),
            optional_text("label", &self.label),
            flag("bypassed", self.bypassed, false),
            flag("collapsed", self.collapsed, false),
            map("settings", &self.settings, |value| Item::new(value_syntax::value(value))),
            inputs(&self.inputs),
        ])
    }
}

impl GraphOutput {
    fn syntax(&self) -> Syntax<'_> {
        let input = self.input.as_ref().map_or(Syntax::atom("None"), value_syntax::input);
        record([
            Item::field("name", Syntax::text(&self.name)),
            Item::field("input", input).default_if(self.input.is_none()),
        ])
    }
}

impl Pass {
    fn syntax(&self) -> Syntax<'_> {
        let name = Item::field("name", Syntax::text(&self.name));
        let head =
            [name, flag("enabled", self.enabled, true), optional_text("target", &self.target)];
        let layer = self.layer.as_ref().map_or(Syntax::atom("None"), |it| record(fields(it)));
        let tail =
            [Item::field("layer", layer).default_if(self.layer.is_none()), inputs(&self.inputs)];
        record(head.into_iter().chain(fields(&self.state)).chain(tail))
    }
}

macro_rules! forget_replaced {
    ($($part:ty),*) => {$(
        impl $part {
            /// Drops the unknown fields and choices that an edit has just replaced.
            pub(in crate::document) fn forget_replaced(&mut self) {
                self.extras = self.extras.still_in(|| self.syntax());
            }
        }
    )*};
}
forget_replaced!(Buffer, Param, Node, GraphOutput, Pass, Variant);

fn record<'a>(fields: impl IntoIterator<Item = Item<'a>>) -> Syntax<'a> {
    Syntax::group("", Bracket::Round, Shape::Block, fields)
}

/// A field with a line for each item, which is left out while it has none.
fn section<'a>(
    name: &'a str,
    bracket: Bracket,
    items: impl IntoIterator<Item = Item<'a>>,
) -> Item<'a> {
    let group = Syntax::group("", bracket, Shape::Block, items);
    let is_empty = group.items().iter().all(|item| item.is_default);
    Item::field(name, group).default_if(is_empty)
}

fn map<'a, T: 'a>(
    name: &'a str,
    entries: impl IntoIterator<Item = (&'a String, &'a T)>,
    item: impl Fn(&'a T) -> Item<'a>,
) -> Item<'a> {
    let items = entries.into_iter().map(|(key, value)| item(value).with_key(key, true));
    section(name, Bracket::Curly, items)
}

fn inputs(inputs: &BTreeMap<String, Input>) -> Item<'_> {
    map("inputs", inputs, |input| Item::new(value_syntax::input(input)))
}

fn position<'a>(at: &[i32; 2], parent: Option<&'a String>) -> Item<'a> {
    let coordinates = at.map(|coordinate| Item::new(Syntax::atom(coordinate.to_string())));
    let items = coordinates.into_iter().chain(parent.map(|id| Item::new(Syntax::text(id))));
    Item::new(Syntax::group("", Bracket::Round, Shape::Row, items))
}

fn flag(name: &str, on: bool, default: bool) -> Item<'_> {
    Item::field(name, Syntax::atom(if on { "true" } else { "false" })).default_if(on == default)
}

fn optional_text<'a>(name: &'a str, text: &'a Option<String>) -> Item<'a> {
    let value = text.as_ref().map_or(Syntax::atom("None"), Syntax::text);
    Item::field(name, value).default_if(text.is_none())
}
