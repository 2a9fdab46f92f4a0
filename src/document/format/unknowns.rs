//! Reports the fields and choices that were kept without being understood.

use super::Extras;
use crate::document::{Effect, Graph};
use crate::types::{Context, Diagnostic, Location};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unknown {
    /// A warning for a field that resembles none of ours, such as another tool's data. A misspelt
    /// field or an unknown choice leaves a default in its place, and so is an error.
    pub diagnostic: Diagnostic,
    /// The keys that lead to it in the file.
    pub(super) path: Vec<String>,
}

#[doc(hidden)]
impl Effect {
    /// The unknowns that are errors.
    pub fn misreadings(&self) -> impl Iterator<Item = Diagnostic> + use<> {
        self.unknowns().into_iter().map(|unknown| unknown.diagnostic).filter(Diagnostic::is_error)
    }

    pub fn unknowns(&self) -> Vec<Unknown> {
        let mut found = Vec::new();
        collect_graph(&self.graph, None, &mut found);
        for (index, pass) in self.passes.iter().enumerate() {
            let locate = || (Location::Pass { index, port: None }, Vec::new());
            collect(&pass.extras, &["passes", &index.to_string()], locate, &mut found);
        }
        let variants = self.variants.iter().map(|(name, it)| ("variants", name, &it.extras));
        let buffers = self.buffers.iter().map(|(name, it)| ("buffers", name, &it.extras));
        for (section, name, extras) in variants.chain(buffers) {
            let locate = || (Location::Effect, vec![entry(section, name)]);
            collect(extras, &[section, name], locate, &mut found);
        }
        for (name, graph) in &self.subgraphs {
            collect_graph(graph, Some(name), &mut found);
        }
        found
    }
}

fn collect_graph(graph: &Graph, subgraph: Option<&str>, found: &mut Vec<Unknown>) {
    let start = subgraph.map_or_else(Vec::new, |name| vec!["subgraphs", name]);
    let context = Vec::from_iter(subgraph.map(|name| Context::Subgraph(name.into())));
    collect(&graph.extras, &start, || (Location::Effect, context.clone()), found);
    let mut part = |extras: &Extras, section: &'static str, key: &str| {
        let locate = || match section {
            "nodes" if subgraph.is_none() => (Location::node(key), Vec::new()),
            "params" if subgraph.is_none() => (Location::Param(key.to_owned()), Vec::new()),
            _ => (Location::Effect, context.iter().cloned().chain([entry(section, key)]).collect()),
        };
        if *extras != Extras::default() {
            collect(extras, &[&start[..], &[section, key]].concat(), locate, found);
        }
    };
    graph.params.iter().for_each(|(name, param)| part(&param.extras, "params", name));
    graph.nodes.iter().for_each(|(id, node)| part(&node.extras, "nodes", id));
    graph.frames.iter().for_each(|(id, frame)| part(&frame.extras, "frames", id));
    graph.notes.iter().for_each(|(id, note)| part(&note.extras, "notes", id));
    for (index, output) in graph.outputs.iter().enumerate() {
        part(&output.extras, "outputs", &index.to_string());
    }
}

fn entry(section: &'static str, key: &str) -> Context {
    Context::Entry { section: section.trim_end_matches('s'), key: key.into() }
}

fn collect(
    extras: &Extras,
    start: &[&str],
    locate: impl Fn() -> (Location, Vec<Context>),
    found: &mut Vec<Unknown>,
) {
    for (rest, unread) in extras.unread() {
        let (location, context) = locate();
        let diagnostic =
            Diagnostic::new(location, unread.kind.clone()).with_severity(unread.severity);
        found.push(Unknown {
            diagnostic: Diagnostic { context, ..diagnostic },
            path: start.iter().map(|&key| key.to_owned()).chain(rest).collect(),
        });
    }
}
