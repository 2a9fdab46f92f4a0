//! `fxloom export --watch`: exports again whenever a file that goes into an export changes.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::Duration;

use notify::{Event, RecursiveMode, Watcher};

use super::{Args, export_all};
use crate::cli::inputs::graph_files;
use crate::cli::{Failure, say};
use crate::document;
use crate::export::Source;
use crate::library::Library;

/// Programs save a file in several steps; a pause this long means that they are done.
const SETTLED: Duration = Duration::from_millis(150);

pub fn run(args: &Args) -> Result<(), Failure> {
    let cannot_watch = |error: notify::Error| format!("cannot watch for changes: {error}");
    let (sender, events) = mpsc::channel();
    let mut watcher = notify::recommended_watcher(sender).map_err(cannot_watch)?;
    let mut trees = Vec::new();
    for path in &args.graphs {
        let path = path.canonicalize().map_err(|error| format!("{}: {error}", path.display()))?;
        if path.is_dir() {
            watcher.watch(&path, RecursiveMode::Recursive).map_err(cannot_watch)?;
            trees.push(path);
        }
    }
    let mut watched = BTreeSet::new();
    loop {
        // Folders are watched, not files, because saving replaces a file.
        let inputs = inputs(args);
        for folder in inputs.iter().filter_map(|file| file.parent()) {
            let is_covered = trees.iter().any(|tree| folder.starts_with(tree));
            if !is_covered && watched.insert(folder.to_owned()) {
                watcher.watch(folder, RecursiveMode::NonRecursive).map_err(cannot_watch)?;
            }
        }
        match export_all(args) {
            Err(usage @ Failure::Usage(_)) => return Err(usage),
            Err(failure) => _ = failure.report(),
            Ok(()) => {}
        }
        say("watching for changes");
        if !events.iter().flatten().any(|event| concerns(&event, &inputs)) {
            return Err("changes can no longer be watched".into());
        }
        while events.recv_timeout(SETTLED).is_ok() {}
    }
}

/// The files that the exports are made from, as the watcher will name them.
fn inputs(args: &Args) -> BTreeSet<PathBuf> {
    let mut files = graph_files(&args.graphs).unwrap_or_default();
    for path in files.clone() {
        let Ok(effect) = document::load(&path) else { continue };
        let folder = document::folder_of(&path);
        let library = &Library::for_folder(folder);
        files.extend(Source { effect: &effect, library, name: "", folder }.linked_files());
    }
    let real = |file: &PathBuf| {
        Some(document::folder_of(file).canonicalize().ok()?.join(file.file_name()?))
    };
    files.iter().filter_map(real).collect()
}

/// A new graph or node file is no input yet, but may become one.
fn concerns(event: &Event, inputs: &BTreeSet<PathBuf>) -> bool {
    let is_source = |path: &Path| match path.extension() {
        Some(extension) if extension == "wgsl" => {
            path.parent().is_some_and(|folder| folder.ends_with("nodes"))
        }
        extension => extension.is_some_and(|extension| extension == "ron"),
    };
    !event.kind.is_access()
        && event.paths.iter().any(|path| inputs.contains(path) || is_source(path))
}
