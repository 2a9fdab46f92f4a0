//! Importing other tools' graphs and shaders. All the sources here are our own.

#[path = "../browser/mod.rs"]
mod browser;
mod folder;
mod godot;
#[path = "../compile/mutation.rs"]
mod mutation;
#[cfg(feature = "editor")]
mod placeholders;
#[path = "../engines/setup.rs"]
mod setup;
mod shadertoy;
mod unity;
mod unity_json;
mod unity_nodes;

use std::path::Path;

use fxloom::document::Effect;
use fxloom::import::{ImportResult, Imported, Project, Source, import};

/// Imports `text` as a file of this name, in a project with no other files.
fn import_text(name: &str, text: &str) -> ImportResult<Imported> {
    let folder = tempfile::tempdir().unwrap();
    let project = Project::new(folder.path());
    import(&Source { text, path: &project.root().join(Path::new(name)), project: &project })
}

fn kinds(effect: &Effect) -> Vec<&str> {
    let mut kinds = Vec::from_iter(effect.graph.nodes.values().map(|it| it.kind.as_str()));
    kinds.sort_unstable();
    kinds
}
