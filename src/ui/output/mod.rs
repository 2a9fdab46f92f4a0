//! The panels about what comes out of a graph: its code, its faults and its exports.

mod code;
pub mod export;
mod findings;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use code::CodeView;
pub use findings::{Findings, severity_sign};

use crate::compile::Compiled;
use crate::disk::{resolve, stem_of};
use crate::document::{Effect, folder_of};
use crate::editor::OpenDocument;
use crate::export::{Bundle, Source, Target};
use crate::library::Library;
use crate::types::Diagnostic;

/// A cache key for all that an export depends on. Moving a node leaves it the same.
#[derive(Clone)]
pub struct Version {
    compiled: Arc<Compiled>,
    files: u64,
}

impl Version {
    /// `files` counts the changes to the graph's name and linked files.
    pub fn of(document: &OpenDocument, files: u64) -> Self {
        Self { compiled: document.compiled().clone(), files }
    }
}

impl PartialEq for Version {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.compiled, &other.compiled) && self.files == other.files
    }
}

/// All that another thread needs to export a tab as it is now.
pub struct Snapshot {
    effect: Effect,
    library: Library,
    name: String,
    folder: PathBuf,
}

impl Snapshot {
    pub fn of(document: &OpenDocument, name: &str) -> Self {
        Self {
            effect: document.effect().clone(),
            library: document.library().clone(),
            name: name.to_owned(),
            folder: document.folder().to_owned(),
        }
    }

    /// A graph that was read from `file`.
    pub fn of_file(effect: Effect, file: &Path) -> Self {
        let folder = folder_of(file).to_owned();
        let name = stem_of(file);
        Self { effect, library: Library::for_folder(&folder), name, folder }
    }

    pub fn export(&self, target: Target) -> Result<Bundle, Vec<Diagnostic>> {
        crate::export::export(self.source(), target)
    }

    pub fn export_into(&self, target: Target, folder: &Path) -> Result<Bundle, Vec<Diagnostic>> {
        crate::export::export_into(self.source(), target, folder)
    }

    /// Whether an export is made from any of these files or folders of node files, all resolved.
    pub fn reads_any(&self, paths: &BTreeSet<PathBuf>) -> bool {
        // Listing the files compiles the graph. Only then are its missing node folders known.
        let files = self.source().linked_files();
        files.iter().chain(&self.library.node_folders()).any(|it| paths.contains(&resolve(it)))
    }

    pub fn destinations(&self) -> Vec<(Target, PathBuf)> {
        destinations_of(&self.effect, &self.folder)
    }

    fn source(&self) -> Source<'_> {
        let Self { effect, library, name, folder } = self;
        Source { effect, library, name, folder }
    }
}

/// The targets that the graph exports to, each with its folder.
pub fn destinations(document: &OpenDocument) -> Vec<(Target, PathBuf)> {
    destinations_of(document.effect(), document.folder())
}

fn destinations_of(effect: &Effect, folder: &Path) -> Vec<(Target, PathBuf)> {
    let place = |target: Target| {
        Some((target, resolve(&folder.join(effect.exports.folders.get(target.name())?))))
    };
    Target::ALL.into_iter().filter_map(place).collect()
}
