//! A graph as a kind of node.

use std::path::Path;

use super::structural::subgraph_node;
use super::{
    Body, BuiltinImage, Definition, InputPort, Library, OutputPort, PortDefault, PortType,
};
use crate::document::{self, Effect, Graph, Param};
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
    let subgraph = find(library, effect, file, reference)?;
    let Graph { params, outputs, .. } = &subgraph.graph;
    if outputs.is_empty() {
        return Err(format!("the subgraph {reference:?} has no outputs"));
    }
    if params.len().max(outputs.len()) > MOST_PORTS {
        return Err(format!("a subgraph can have at most {MOST_PORTS} inputs and as many outputs"));
    }
    let params = subgraph.graph.ordered_params().into_iter();
    let stem = reference.rsplit(['/', '\\']).next().unwrap_or(reference);
    Ok(Definition {
        title: stem.trim_end_matches(".ron").to_owned(),
        inputs: params.filter_map(|(name, param)| input(&subgraph, name, param)).collect(),
        outputs: outputs.iter().map(|port| OutputPort::new(&port.name, "", None)).collect(),
        ..subgraph_node(Body::Subgraph(Some(Box::new(subgraph))))
    })
}

fn find(
    library: &Library,
    effect: &Effect,
    file: &str,
    reference: &str,
) -> Result<Subgraph, String> {
    if let Some(graph) = effect.subgraphs.get(reference) {
        let key =
            if file.is_empty() { reference.to_owned() } else { format!("{file}:{reference}") };
        Ok(Subgraph { graph: graph.clone(), owner: effect.clone(), file: file.to_owned(), key })
    } else if document::is_subgraph_file(reference) {
        let file = beside(file, &reference.replace('\\', "/"));
        let owner = read(library, &file)?;
        Ok(Subgraph { graph: owner.graph.clone(), owner, key: file.clone(), file })
    } else if reference.is_empty() {
        Err("no subgraph is chosen".into())
    } else {
        let near = suggestion(reference, effect.subgraphs.keys().map(String::as_str));
        Err(format!("there is no subgraph {reference:?}{near}"))
    }
}

/// `None` for a parameter that no wire can carry.
fn input(subgraph: &Subgraph, name: &str, param: &Param) -> Option<InputPort> {
    let help = param.help.as_deref().unwrap_or_default();
    let mut port =
        InputPort::new(name, help, PortType::Fixed(param.value.ty()?), param.value.clone());
    port.range = param.range;
    if let PortDefault::Value(Value::Texture(image)) = &mut port.default {
        image.path = subgraph.outer_path(&image.path);
        if image.path.is_empty() {
            port.default = PortDefault::Image(BuiltinImage::White);
        }
    }
    Some(port)
}

fn load(path: &Path) -> Result<Effect, String> {
    let effect = document::load(path).map_err(|error| error.to_string())?;
    match effect.misreadings().next() {
        Some(fault) => Err(format!("{}: {fault}", path.display())),
        None => Ok(effect),
    }
}

fn read(library: &Library, file: &str) -> Result<Effect, String> {
    let path = library.folder.join(file);
    let mut memo = library.memo();
    let read = memo.subgraph_files.entry(file.to_owned());
    let effect = read.or_insert_with(|| load(&path)).clone();
    memo.files.insert(path);
    effect
}
