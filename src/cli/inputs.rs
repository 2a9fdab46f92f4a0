//! The graphs that a command is given, as files or folders.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::Failure;
use super::output::{Held, complain};
use crate::disk::{Listing, files_under, has_extension, located, resolve};
use crate::document::is_foreign_file;
use crate::parallel::{cores, in_order};

/// The files, with each folder replaced by the graphs in it.
pub fn graph_files(paths: &[PathBuf]) -> Result<Vec<PathBuf>, Failure> {
    let mut files = Vec::new();
    for path in paths {
        let Listing { files: mut found, linked_folders, .. } = candidates(path)?;
        let is_named = |real: &Path| paths.iter().any(|path| real.starts_with(resolve(path)));
        for link in linked_folders.iter().filter(|link| !is_named(&resolve(link))) {
            let advice = "a symbolic link to a folder is searched only if you name it";
            complain(format_args!("{}: note: {advice}", link.display()));
        }
        if located(path).is_dir() {
            found.retain(|file| !is_foreign_file(file));
        }
        if found.is_empty() {
            let cause = "this folder has no .ron files that are graphs";
            return Err(format!("{}: {cause}", path.display()).into());
        }
        files.extend(found);
    }
    // A graph may be named both by itself and through its folder.
    let mut seen = FxHashSet::default();
    files.retain(|file| seen.insert(std::path::absolute(file).unwrap_or_else(|_| file.clone())));
    Ok(files)
}

/// Runs `job` on several graphs at once, and then `finish` on each in turn, with what the job gave
/// and what it has to print. Only an error from `finish` holds up the other graphs.
pub fn for_each_graph<T: Send>(
    paths: &[PathBuf],
    job: impl Fn(&Path) -> T + Sync,
    mut finish: impl FnMut(T, Held) -> Result<(), Failure> + Send,
) -> Result<(), Failure> {
    let work = |file| Held::during(|| job(file));
    let files = graph_files(paths)?;
    in_order(files.iter().map(PathBuf::as_path), 2 * cores(), work, |(done, held)| {
        finish(done, held)
    })
}

/// A file itself, or the `.ron` files at any depth in a folder.
pub fn candidates(path: &Path) -> Result<Listing, Failure> {
    listing(path, |file| has_extension(file, "ron"))
}

/// A file itself, or the wanted files at any depth in a folder.
pub fn listing(path: &Path, is_wanted: impl Fn(&Path) -> bool) -> Result<Listing, Failure> {
    let path = located(path);
    if !path.is_dir() {
        return Ok(Listing { files: vec![path], ..Listing::default() });
    }
    let found = files_under(&path, |_| true, is_wanted);
    match found.unreadable.first() {
        Some((folder, error)) => {
            Err(format!("{}: cannot read it: {error}", folder.display()).into())
        }
        None => Ok(found),
    }
}
