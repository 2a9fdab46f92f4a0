//! The graphs that a command is given, as files or folders.

use std::path::{Path, PathBuf};
use std::{fs, io};

use rustc_hash::FxHashSet;

use super::Failure;
use crate::document::has_extension;

/// The files, with each folder replaced by the `.ron` files at any depth in it, in order of name.
pub fn graph_files(paths: &[PathBuf]) -> Result<Vec<PathBuf>, Failure> {
    let mut files = Vec::new();
    for path in paths {
        let found = if path.is_dir() { graphs_in(path)? } else { vec![path.clone()] };
        if found.is_empty() {
            return Err(format!("{}: this folder has no .ron files", path.display()).into());
        }
        files.extend(found);
    }
    // A graph may be named both by itself and through its folder.
    let mut seen = FxHashSet::default();
    files.retain(|file| seen.insert(std::path::absolute(file).unwrap_or_else(|_| file.clone())));
    Ok(files)
}

/// Runs `job` on every graph, so that one bad file does not hide the rest.
pub fn for_each_graph(
    paths: &[PathBuf],
    mut job: impl FnMut(&Path) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let files = graph_files(paths)?;
    let failures = files.iter().filter_map(|file| job(file).map_err(Failure::report).err());
    if failures.count() == 0 { Ok(()) } else { Err(Failure::Reported) }
}

/// Hidden entries are skipped, and so are links to folders, which can loop.
fn graphs_in(folder: &Path) -> Result<Vec<PathBuf>, String> {
    let (mut files, mut folders) = (Vec::new(), vec![folder.to_owned()]);
    while let Some(folder) = folders.pop() {
        let unreadable =
            |error: io::Error| format!("{}: cannot read it: {error}", folder.display());
        for entry in fs::read_dir(&folder).map_err(unreadable)? {
            let entry = entry.map_err(unreadable)?;
            let path = entry.path();
            if entry.file_name().to_string_lossy().starts_with('.') {
                continue;
            } else if entry.file_type().map_err(unreadable)?.is_dir() {
                folders.push(path);
            } else if has_extension(&path, "ron") {
                files.push(path);
            }
        }
    }
    files.sort();
    Ok(files)
}
