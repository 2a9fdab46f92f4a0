//! The paths in an effect, which are relative to its file and use forward slashes.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path};

use super::{
    Background, Effect, Exports, Graph, Input, LayerShape, Node, NodeLibrary, SceneMesh, Sky,
    is_subgraph_file,
};
use crate::disk::{absolute, real};
use crate::types::Value;

/// How a graph in `folder` names `file`.
pub fn link_path(file: &Path, folder: &Path) -> String {
    let (file, folder) = (absolute(file), absolute(folder));
    let inside = file.strip_prefix(&folder).ok().map(Path::to_owned);
    let inside = inside.filter(|rest| !rest.components().any(|part| part == Component::ParentDir));
    // `..` climbs out of the real folder, not out of a link to it.
    let outside = || {
        let (file, folder) = (real(&file), real(&folder));
        let same_drive = file.components().next() == folder.components().next();
        pathdiff::diff_paths(file, folder).filter(|_| same_drive)
    };
    match inside.or_else(outside).unwrap_or(file) {
        path if path.as_os_str().is_empty() => ".".to_owned(),
        path => forward_slashes(&path.to_string_lossy()),
    }
}

/// A Windows path typed with single backslashes has had some taken for escapes, as in
/// `textures\noise.png`. No real path holds those characters, so they are put back.
fn forward_slashes(path: &str) -> String {
    [('\\', "/"), ('\n', "/n"), ('\r', "/r"), ('\t', "/t"), ('\0', "/0")]
        .iter()
        .fold(path.to_owned(), |path, (from, to)| path.replace(*from, to))
}

/// On any system, as a graph may come from another.
fn is_absolute(path: &str) -> bool {
    path.starts_with('/') || path.get(1..3) == Some(":/")
}

#[doc(hidden)]
impl Effect {
    /// The paths of the textures, meshes, subgraph files and node libraries that it names, as it spells them.
    pub fn paths(&self) -> BTreeSet<String> {
        let found = RefCell::new(BTreeSet::new());
        Self { exports: Exports::default(), bakes: BTreeMap::new(), ..self.clone() }.change_paths(
            &|path| {
                found.borrow_mut().insert(path.to_owned());
                None
            },
        );
        found.into_inner()
    }

    /// Keeps every relative path pointing at the same file when the effect moves between folders.
    pub fn relink(&mut self, from: &Path, to: &Path) {
        if real(from) != real(to) {
            self.change_paths(&|path| {
                (!is_absolute(path)).then(|| link_path(&from.join(path), to))
            });
        }
    }

    /// For text that leaves its folder, as on the clipboard.
    pub(super) fn make_paths_absolute(&mut self, folder: &Path) {
        let folder = absolute(folder);
        let join = |path: &str| forward_slashes(&folder.join(path).to_string_lossy());
        self.change_paths(&|path| (!is_absolute(path)).then(|| join(path)));
    }

    pub fn make_paths_relative(&mut self, folder: &Path) {
        let link = |path: &Path| path.is_absolute().then(|| link_path(path, folder));
        self.change_paths(&|path| link(Path::new(path)));
    }

    pub(super) fn unify_separators(&mut self) {
        self.change_paths(&|path| Some(forward_slashes(path)));
    }

    /// Visits each texture, subgraph file, node library, mesh, background, panorama, export folder and bake that has a path.
    /// `new_path` gives `None` for one that stays.
    pub fn change_paths(&mut self, new_path: &dyn Fn(&str) -> Option<String>) {
        let change = |path: &mut String| {
            if let Some(new) = (!path.is_empty()).then(|| new_path(path)).flatten() {
                *path = new;
            }
        };
        self.graph.change_paths(&change);
        for name in self.subgraphs.clone().keys() {
            self.subgraphs.get_mut(name).into_iter().for_each(|it| it.change_paths(&change));
        }
        self.change_variants(|it| it.values.values_mut().filter_map(value_path).for_each(change));
        let inputs = self.passes.iter_mut().flat_map(|pass| pass.inputs.values_mut());
        inputs.filter_map(input_path).for_each(change);
        for layer in self.passes.iter_mut().filter_map(|pass| pass.layer.as_mut()) {
            if let LayerShape::File(path) = &mut layer.shape {
                change(path);
            }
        }
        if let SceneMesh::File(path) = &mut self.scene.mesh {
            change(path);
        }
        if let Background::Image(path) = &mut self.scene.background {
            change(path);
        }
        if let Some(Sky::File(path)) = self.scene.environment.as_mut().map(|it| &mut it.sky) {
            change(path);
        }
        self.exports.folders.values_mut().for_each(change);
        for (old, bake) in std::mem::take(&mut self.bakes) {
            let mut file = old.clone();
            change(&mut file);
            if file != old {
                self.graph.extras.rename(&["bakes"], &old, &file);
            }
            self.bakes.insert(file, bake);
        }
    }
}

impl Graph {
    fn change_paths(&mut self, change: &dyn Fn(&mut String)) {
        for name in self.params.clone().keys() {
            let param = self.params.get_mut(name);
            param.and_then(|param| value_path(&mut param.value)).into_iter().for_each(change);
        }
        let outputs = self.outputs.iter_mut().filter_map(|output| output.input.as_mut());
        outputs.filter_map(input_path).for_each(change);
        self.change_nodes(has_path, |node| {
            node.inputs.values_mut().filter_map(input_path).for_each(change);
            if let NodeLibrary::Folder(folder) = &mut node.library {
                change(folder);
            }
            if let Some(mut file) = subgraph_file(node).map(str::to_owned) {
                change(&mut file);
                node.set_subgraph(&file);
            }
        });
    }
}

fn has_path(node: &Node) -> bool {
    subgraph_file(node).is_some()
        || matches!(node.library, NodeLibrary::Folder(_))
        || node.inputs.values().any(|input| matches!(input, Input::Value(Value::Texture(_))))
}

fn subgraph_file(node: &Node) -> Option<&str> {
    node.subgraph().filter(|name| is_subgraph_file(name))
}

fn input_path(input: &mut Input) -> Option<&mut String> {
    match input {
        Input::Value(value) => value_path(value),
        _ => None,
    }
}

fn value_path(value: &mut Value) -> Option<&mut String> {
    match value {
        Value::Texture(texture) => Some(&mut texture.path),
        _ => None,
    }
}
