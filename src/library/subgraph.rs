//! A graph as a kind of node.

use std::path::Path;

use super::structural::subgraph_node;
use super::{
    Body, BuiltinImage, Definition, InputPort, Library, OutputPort, PortDefault, PortType,
};
use crate::document::{self, Effect, Graph};
use crate::types::{Value, suggestion};

const MOST_PORTS: usize = 256;

#[derive(Debug)]
pub struct Subgraph {
    pub graph: Graph,
    /// The effect that holds it, and the subgraphs that it uses by name.
    pub owner: Effect,
    /// The owner's file, from the outermost effect's folder; empty for that effect itself.
    pub file: String,
    /// Tells it from every other subgraph, for finding loops.
    pub key: String,
}

impl Subgraph {
    /// A path that this subgraph names, as the outermost effect would name it.
    pub fn outer_path(&self, path: &str) -> String {
        beside(&self.file, path)
    }
}

/// `path`, which is relative to `file`, made relative to what `file` is.
fn beside(file: &str, path: &str) -> String {
    let folder = file.rsplit_once('/').map(|(folder, _)| folder);
    let Some(folder) = folder.filter(|_| !path.is_empty() && Path::new(path).is_relative()) else {
        return path.to_owned();
    };
    let mut parts: Vec<&str> = Vec::new();
    for part in folder.split('/').chain(path.split('/')).filter(|&part| part != ".") {
        if part != ".." || parts.pop_if(|last| !matches!(*last, ".." | "")).is_none() {
            parts.push(part);
        }
    }
    parts.join("/")
}

/// The subgraph that `reference` names in `effect`, which was read from `file`.
pub(super) fn definition(
    library: &Library,
    effect: &Effect,
    file: &str,
    reference: &str,
) -> Result<Definition, String> {
    let subgraph = if let Some(graph) = effect.subgraphs.get(reference) {
        let key =
            if file.is_empty() { reference.to_owned() } else { format!("{file}:{reference}") };
        Subgraph { graph: graph.clone(), owner: effect.clone(), file: file.to_owned(), key }
    } else if document::is_subgraph_file(reference) {
        let file = beside(file, &reference.replace('\\', "/"));
        let owner = read(library, &file)?;
        Subgraph { graph: owner.graph.clone(), owner, key: file.clone(), file }
    } else if reference.is_empty() {
        return Err("no subgraph is chosen".into());
    } else {
        let near = suggestion(reference, effect.subgraphs.keys().map(String::as_str));
        return Err(format!("there is no subgraph {reference:?}{near}"));
    };
    if subgraph.graph.outputs.is_empty() {
        return Err(format!("the subgraph {reference:?} has no outputs"));
    }
    if subgraph.graph.params.len().max(subgraph.graph.outputs.len()) > MOST_PORTS {
        return Err(format!("a subgraph can have at most {MOST_PORTS} inputs and as many outputs"));
    }
    let inputs = subgraph.graph.ordered_params().into_iter().filter_map(|(name, param)| {
        let help = param.help.as_deref().unwrap_or_default();
        let mut port =
            InputPort::new(name, help, PortType::Fixed(param.value.ty()?), param.value.clone());
        match &mut port.default {
            PortDefault::Value(Value::Texture(image)) if image.path.is_empty() => {
                port.default = PortDefault::Image(BuiltinImage::White)
            }
            PortDefault::Value(Value::Texture(image)) => {
                image.path = subgraph.outer_path(&image.path)
            }
            _ => {}
        }
        Some(InputPort { range: param.range, ..port })
    });
    let stem = reference.rsplit(['/', '\\']).next().unwrap_or(reference);
    Ok(Definition {
        title: stem.trim_end_matches(".ron").to_owned(),
        inputs: inputs.collect(),
        outputs: subgraph
            .graph
            .outputs
            .iter()
            .map(|port| OutputPort::new(&port.name, "", None))
            .collect(),
        ..subgraph_node(Body::Subgraph(Some(Box::new(subgraph))))
    })
}

fn load(path: &Path) -> Result<Effect, String> {
    let effect = document::load(path).map_err(|error| error.to_string())?;
    effect
        .misreadings()
        .next()
        .map_or(Ok(effect), |fault| Err(format!("{}: {fault}", path.display())))
}

fn read(library: &Library, file: &str) -> Result<Effect, String> {
    let path = library.folder.join(file);
    let mut memo = library.memo();
    let read = memo.subgraph_files.entry(file.to_owned());
    let effect = read.or_insert_with(|| load(&path)).clone();
    memo.files.insert(path);
    effect
}
