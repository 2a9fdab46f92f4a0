//! The panels about what comes out of a graph: its code, its faults and its exports.

mod code;
pub mod export;
mod findings;

use std::path::PathBuf;

pub use code::CodeView;
pub use findings::{Findings, Severity};

use super::session::tab::Tab;
use crate::document::{Effect, resolve};
use crate::export::{Bundle, Source, Target};
use crate::library::Library;
use crate::types::Fault;

/// All that another thread needs to export a tab as it is now.
pub struct Snapshot {
    effect: Effect,
    library: Library,
    name: String,
    folder: PathBuf,
}

impl Snapshot {
    pub fn of(tab: &Tab) -> Self {
        Self {
            effect: tab.document.effect().clone(),
            library: tab.document.library().clone(),
            name: tab.name().to_owned(),
            folder: tab.document.folder().to_owned(),
        }
    }

    pub fn export(&self, target: Target) -> Result<Bundle, Vec<Fault>> {
        let Self { effect, library, name, folder } = self;
        crate::export::export(Source { effect, library, name, folder }, target)
    }
}

/// The targets that the graph exports to, each with its folder.
pub fn destinations(tab: &Tab) -> Vec<(Target, PathBuf)> {
    let folders = &tab.document.effect().exports.folders;
    let place = |target: Target| {
        let folder = tab.document.folder().join(folders.get(target.name())?);
        Some((target, resolve(&folder)))
    };
    Target::ALL.into_iter().filter_map(place).collect()
}
