//! The files round a source: its subgraphs, includes and textures.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::{ImportError, ImportResult};
use crate::disk::{
    decode, files_under, folder_of, has_extension, locate, read_at_most, real, resolve,
};
use crate::document::Engine;
use crate::export::GameProject;
use crate::types::text::unify_line_ends;

const MAX_MIB: u64 = 32;

/// A source is someone else's file, so it can bring in nothing from outside `root`.
#[derive(Debug)]
pub struct Project {
    root: PathBuf,
    by_guid: OnceLock<FxHashMap<String, PathBuf>>,
}

impl Project {
    pub fn new(root: &Path) -> Self {
        Self { root: resolve(root), by_guid: OnceLock::new() }
    }

    /// The root of the Godot or Unity project round a source. A Unity package or asset pack has
    /// no project settings, so there it is the outermost `Assets`, with any `Packages` beside it, or
    /// the package's folder.
    pub fn root_around(source: &Path) -> Option<PathBuf> {
        let folder = real(folder_of(source));
        let projects = [Engine::Godot, Engine::Unity].map(|it| GameProject::around(it, &folder));
        let nearest = projects.into_iter().flatten().map(|it| it.root).max();
        let assets = || {
            let assets = folder.ancestors().filter(|it| it.ends_with("Assets")).last()?;
            assets.parent().filter(|it| it.join("Packages").is_dir()).or(Some(assets))
        };
        let package = || folder.ancestors().find(|it| it.join("package.json.meta").is_file());
        nearest.or_else(|| assets().or_else(package).map(Path::to_owned))
    }

    #[cfg(feature = "internals")]
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The file that `from` names by a `res://` path, or by one from its own folder or the root.
    pub fn find(&self, path: &str, from: &Path) -> ImportResult<PathBuf> {
        let path = path.replace('\\', "/");
        let found = match path.strip_prefix("res://") {
            Some(rest) => locate(&self.root.join(rest)),
            None => {
                locate(&folder_of(from).join(&path)).or_else(|_| locate(&self.root.join(&path)))
            }
        };
        let found = resolve(&found?);
        if found.starts_with(&self.root) { Ok(found) } else { Err(ImportError::OutsideProject) }
    }

    /// The asset whose Unity `.meta` file has this GUID. The asset itself may be missing.
    pub fn by_guid(&self, guid: &str) -> Option<&Path> {
        self.by_guid.get_or_init(|| guids(&self.root)).get(guid).map(PathBuf::as_path)
    }
}

/// How the effect names an image until it is given a folder.
pub fn image_path(file: &Path) -> String {
    file.to_string_lossy().replace('\\', "/")
}

/// Of two assets with one GUID, the first by name is kept.
fn guids(root: &Path) -> FxHashMap<String, PathBuf> {
    // Unity's own caches hold no assets but the packages'.
    let is_cache = |folder: &Path| {
        folder.parent() == Some(&root.join("Library")) && !folder.ends_with("PackageCache")
    };
    let found = files_under(root, |folder| !is_cache(folder), |file| has_extension(file, "meta"));
    let guid_of = |meta: PathBuf| {
        let mut start = Vec::new();
        plain_file(&meta).and_then(File::open).ok()?.take(256).read_to_end(&mut start).ok()?;
        let start = String::from_utf8_lossy(&start);
        let guid = start.lines().find_map(|line| line.strip_prefix("guid:"))?;
        let asset = meta.with_extension("");
        resolve(&asset).starts_with(root).then(|| (guid.trim().to_owned(), asset))
    };
    let pairs: Vec<_> = found.files.into_par_iter().filter_map(guid_of).collect();
    pairs.into_iter().rev().collect()
}

/// A source or a file that it names, with no byte-order mark, and `\n` for each line end.
pub fn read_text(path: &Path) -> ImportResult<String> {
    let (bytes, has_more) = read_at_most(&plain_file(path)?, MAX_MIB)?;
    if has_more {
        return Err(ImportError::TooLarge(MAX_MIB));
    }
    if bytes.starts_with(b"version https://git-lfs") {
        return Err(ImportError::GitLfsPointer);
    }
    Ok(unify_line_ends(&decode(&bytes)?).into_owned())
}

fn plain_file(path: &Path) -> io::Result<PathBuf> {
    let path = locate(path)?;
    // Opening a pipe would wait for ever.
    if path.is_file() { Ok(path) } else { Err(io::Error::other("it is not a plain file")) }
}
