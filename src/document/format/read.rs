//! Syntax tree to model.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::collector::{ExtrasCollector, required};
use super::read_value::{entries, float, floats, list, text, whole};
use super::syntax::{Bracket, Item, Syntax, parse};
use super::{Problem, ReadError, VERSION};
use crate::document::{
    Buffer, Effect, Frame, Graph, GraphOutput, Input, Node, Note, Param, Pass, Variant, unused_name,
};
use crate::types::text::{find_conflict, unify_line_ends};
use crate::types::{DiagnosticKind, NoiseHash, SourceText, TextOrigin, Timing};

const EFFECT_FIELDS: [&str; 16] = [
    "version",
    "color_space",
    "domain",
    "sprite_padding",
    "passes",
    "subgraphs",
    "scene",
    "exports",
    "duration",
    "playback",
    "real_time",
    "autoplay",
    "variants",
    "bakes",
    "noise_hash",
    "buffers",
];
const GRAPH_FIELDS: [&str; 6] = ["params", "nodes", "outputs", "layout", "frames", "notes"];
const PASS_FIELDS: [&str; 5] = ["name", "enabled", "target", "layer", "inputs"];

/// Reads any effect that parses. Its faults, such as loops and dangling links, are the compiler's
/// to find.
pub fn read(text: &str) -> Result<Effect, ReadError> {
    read_file_text(Path::new(""), text)
}

/// As [`read`], with errors that name the file.
pub fn read_file_text(path: &Path, text: &str) -> Result<Effect, ReadError> {
    let text = SourceText::new(TextOrigin::GraphFile(path.into()), text);
    let mut effect = read_unified(text.text()).map_err(|problem| problem.locate(&text))?;
    effect.unify_separators();
    number_duplicates(&mut effect.passes, |pass| &mut pass.name);
    Ok(effect)
}

/// The version of an effect that is too new to read.
pub fn newer_version(text: &str) -> Option<i64> {
    // This spares parsing the file that each save replaces.
    if text.starts_with(&format!("Effect(\n    version: {VERSION},")) {
        return None;
    }
    let text = unify_line_ends(text);
    let root = parse(&text).ok()?;
    whole(root.value.get("version")?).ok().filter(|&version| version > VERSION)
}

/// Whether the text is sound RON with at most one of an effect's four marks: its name and its three
/// required fields. Other formats have a `version` or `nodes` too.
pub fn is_foreign(text: &str) -> bool {
    // This spares parsing each saved graph twice.
    if text.starts_with("Effect(\n    version:") {
        return false;
    }
    let text = unify_line_ends(text);
    let Ok(Item { value: root, .. }) = parse(&text) else { return false };
    let field = |name| root.get(name).map(|field| &field.value);
    let marks = [
        root.name() == "Effect",
        field("version").is_some(),
        field("nodes").is_some_and(|nodes| nodes.items_in(Bracket::Curly, true).is_some()),
        field("passes").is_some(),
    ];
    // A graph that is cut off before its first bracket still parses, as a bare name.
    let is_cut_off = matches!(root, Syntax::Atom(_));
    !is_cut_off && marks.iter().filter(|&&mark| mark).count() < 2
}

fn read_unified(text: &str) -> Result<Effect, Problem> {
    if text.starts_with("version https://git-lfs") {
        return Err(Problem { at: 0, kind: DiagnosticKind::GitLfsPointer });
    }
    if let Some(at) = find_conflict(text) {
        return Err(Problem { at, kind: DiagnosticKind::MergeConflict });
    }
    let root = parse(text)?;
    if root.value.items().is_empty() {
        return Err(
            root.expected(&format!("`Effect(version: {VERSION}, nodes: {{..}}, passes: [..])`"))
        );
    }
    check_version(required(&root, "version")?)?;
    ExtrasCollector::new(text).effect(&root)
}

fn check_version(field: &Item) -> Result<(), Problem> {
    match whole(field)? {
        1..=VERSION => Ok(()),
        ..1 => Err(field.expected("1 or more")),
        found => Err(Problem {
            at: field.at,
            kind: DiagnosticKind::NewerVersion { found, supported: VERSION },
        }),
    }
}

impl ExtrasCollector {
    fn effect(&self, root: &Item) -> Result<Effect, Problem> {
        let [_, color_space, domain, sprite_padding, _, subgraphs, scene, exports, later @ ..] =
            self.fields(root, EFFECT_FIELDS, &GRAPH_FIELDS)?;
        let [duration, playback, real_time, autoplay, variants, bakes, noise_hash, buffers] = later;
        let is_version_1 = whole(required(root, "version")?)? == 1;
        required(root, "nodes")?;
        let passes = list(Some(required(root, "passes")?))?.iter().enumerate();
        Ok(Effect {
            color_space: self.field(color_space)?,
            domain: self.field(domain)?,
            sprite_padding: self.field(sprite_padding)?,
            noise_hash: match noise_hash {
                None if is_version_1 => NoiseHash::Float,
                field => self.field(field)?,
            },
            timing: Timing {
                duration: self.field(duration)?,
                playback: self.field(playback)?,
                real_time: self.field(real_time)?,
                autoplay: self.field::<Option<bool>>(autoplay)?.unwrap_or(true),
            },
            variants: map(variants, "variant", |variant| self.variant(variant))?,
            buffers: map(buffers, "buffer", |item| {
                self.typed(item, &[]).map(|buffer| Buffer { extras: self.extras(item), ..buffer })
            })?,
            passes: passes.map(|(index, pass)| self.pass(index, pass)).collect::<Result<_, _>>()?,
            subgraphs: map(subgraphs, "subgraph", |graph| self.graph(graph, &[]))?,
            scene: self.field(scene)?,
            exports: self.field(exports)?,
            bakes: map(bakes, "bake", |bake| self.typed(bake, &[]))?,
            // Last, as its extras take all that the other parts have left.
            graph: self.graph(root, &EFFECT_FIELDS)?,
        })
    }

    fn graph(&self, record: &Item, others: &[&str]) -> Result<Graph, Problem> {
        let [params, nodes, outputs, layout, frames, notes] =
            self.fields(record, GRAPH_FIELDS, others)?;
        let frame = |item: &Item| {
            self.typed(item, &[]).map(|frame| Frame { extras: self.extras(item), ..frame })
        };
        let note = |item: &Item| {
            self.typed(item, &[]).map(|note| Note { extras: self.extras(item), ..note })
        };
        let mut graph = Graph {
            params: map(params, "parameter", |param| self.param(param))?,
            nodes: map(nodes, "node", |node| self.node(node).map(Arc::new))?,
            outputs: list(outputs)?.iter().map(|it| self.output(it)).collect::<Result<_, _>>()?,
            layout: map(layout, "position of", position)?,
            parents: entries(layout)?.iter().filter_map(parent).collect(),
            frames: map(frames, "frame", frame)?,
            notes: map(notes, "note", note)?,
            extras: self.extras(record),
        };
        number_duplicates(&mut graph.outputs, |output| &mut output.name);
        Ok(graph)
    }

    fn param(&self, record: &Item) -> Result<Param, Problem> {
        let names =
            ["value", "scene_input", "range", "role", "per_instance", "group", "order", "help"];
        let [_, scene_input, range, role, per_instance, group, order, help] =
            self.fields(record, names, &[])?;
        Ok(Param {
            value: self.value(required(record, "value")?)?,
            scene_input: self.field(scene_input)?,
            range: self.field(range)?,
            role: self.field(role)?,
            per_instance: self.field(per_instance)?,
            group: self.field(group)?,
            order: self.field(order)?,
            help: self.field(help)?,
            extras: self.extras(record),
        })
    }

    fn variant(&self, entries: &Item) -> Result<Variant, Problem> {
        let values = map(Some(entries), "", |value| self.value(value))?;
        Ok(Variant { values, extras: self.extras(entries) })
    }

    fn node(&self, record: &Item) -> Result<Node, Problem> {
        if record.name().contains('.') {
            let message = "an id cannot contain a dot, which in a link comes before the output";
            return Err(Problem::new(record.at, message));
        }
        let names = ["kind", "library", "label", "bypassed", "collapsed", "settings", "inputs"];
        let [_, library, label, bypassed, collapsed, settings, inputs] =
            self.fields(record, names, &[])?;
        Ok(Node {
            kind: text(required(record, "kind")?)?.to_owned(),
            library: self.field(library)?,
            label: self.field(label)?,
            bypassed: self.field(bypassed)?,
            collapsed: self.field(collapsed)?,
            settings: map(settings, "", |setting| self.value(setting))?,
            inputs: self.inputs(inputs)?,
            extras: self.extras(record),
        })
    }

    fn inputs(&self, inputs: Option<&Item>) -> Result<BTreeMap<String, Input>, Problem> {
        map(inputs, "", |input| self.input(input))
    }

    fn output(&self, record: &Item) -> Result<GraphOutput, Problem> {
        let [_, input] = self.fields(record, ["name", "input"], &[])?;
        let input = input.map(|it| it.value.some().unwrap_or(it));
        let input = input.filter(|input| input.value.name() != "None");
        Ok(GraphOutput {
            name: text(required(record, "name")?)?.to_owned(),
            input: input.map(|input| self.input(input)).transpose()?,
            extras: self.extras(record),
        })
    }

    fn pass(&self, index: usize, record: &Item) -> Result<Pass, Problem> {
        let [name, enabled, target, layer, inputs] = PASS_FIELDS.map(|name| record.value.get(name));
        let unnamed = if index == 0 { "main".to_owned() } else { format!("pass {}", index + 1) };
        Ok(Pass {
            state: self.typed(record, &PASS_FIELDS)?,
            name: self.field::<Option<String>>(name)?.unwrap_or(unnamed),
            enabled: self.field::<Option<bool>>(enabled)?.unwrap_or(true),
            layer: self.field(layer)?,
            target: self.field(target)?,
            inputs: self.inputs(inputs)?,
            extras: self.extras(record),
        })
    }
}

/// Reads each entry of a map that may be absent. A problem names its entry as a `what`, if given.
fn map<T, Map: FromIterator<(String, T)>>(
    map: Option<&Item>,
    what: &str,
    read: impl Fn(&Item) -> Result<T, Problem>,
) -> Result<Map, Problem> {
    let read_entry = |entry: &Item| match read(entry) {
        Ok(value) => Ok((entry.name().to_owned(), value)),
        Err(problem) if what.is_empty() => Err(problem),
        Err(problem) => Err(problem.within(what, entry.name())),
    };
    entries(map)?.iter().map(read_entry).collect()
}

/// Numbers each repeat of a name, as a merge can leave two passes or outputs with one. Links go
/// to the first, so the picture stays.
fn number_duplicates<T>(list: &mut [T], name_of: fn(&mut T) -> &mut String) {
    let written: FxHashSet<String> = list.iter_mut().map(|item| name_of(item).clone()).collect();
    let mut seen = FxHashSet::default();
    for (index, name) in list.iter_mut().map(name_of).enumerate() {
        if !seen.insert(name.clone()) {
            let is_taken = |name: &str| written.contains(name) || seen.contains(name);
            *name = unused_name(&format!("{name} {}", index + 1), is_taken);
            seen.insert(name.clone());
        }
    }
}

/// Scripts that lay graphs out give fractions, which a canvas has no use for.
fn position(tuple: &Item) -> Result<[i32; 2], Problem> {
    let corner = match tuple.value.items() {
        [x, y, _] if parent(tuple).is_some() => [float(x)?, float(y)?],
        _ => floats(tuple)?,
    };
    Ok(corner.map(|coordinate| coordinate.round() as i32))
}

/// The key of a position that ends with a frame's id, and that id.
fn parent(tuple: &Item) -> Option<(String, String)> {
    let [_, _, frame] = tuple.value.items_in(Bracket::Round, false)? else { return None };
    Some((tuple.name().to_owned(), text(frame).ok()?.to_owned()))
}
