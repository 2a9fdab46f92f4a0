//! Which of the files in a folder an earlier export wrote.

use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::disk::{Conflict, FileKey, canonicalize, fingerprint, resolve};
use crate::export::WriteError;
use crate::export::write::manifest::Manifest;

/// The folder that an export goes to.
pub struct Folder<'a> {
    pub path: &'a Path,
    pub real: PathBuf,
}

impl<'a> Folder<'a> {
    pub fn new(path: &'a Path) -> Self {
        Self { path, real: resolve(path) }
    }

    pub fn key(&self, name: &str) -> FileKey {
        FileKey::of(&self.real.join(name))
    }

    /// The path of one of its files, unless a link would lead elsewhere.
    pub fn file(&self, name: &str) -> Result<PathBuf, WriteError> {
        name.split('/').try_fold(self.path.to_owned(), |parent, part| {
            let path = parent.join(part);
            if path.is_symlink() { Err(WriteError::Outside(path)) } else { Ok(path) }
        })
    }

    /// Whether the file is there, and has that fingerprint.
    pub fn holds(&self, name: &str, contents: &str) -> bool {
        self.file(name).is_ok_and(|file| has_fingerprint(&file, contents))
    }
}

/// What one target's last export to the folder wrote, under the name of the graph at hand.
pub struct Record {
    pub path: PathBuf,
    pub key: FileKey,
    /// As it is in its file.
    pub stored: Manifest,
    /// With what a killed export did write among its files, and nothing pending.
    pub manifest: Manifest,
    /// The graph that it came from, if that is another one that still exists.
    pub other_graph: Option<PathBuf>,
}

impl Record {
    pub fn new(path: PathBuf, key: FileKey, stored: Manifest, to: &Folder, graph: &Path) -> Self {
        let mut manifest = stored.clone();
        let pending = std::mem::take(&mut manifest.pending).into_iter();
        manifest.files.extend(pending.filter(|(name, contents)| to.holds(name, contents)));
        let other_graph = (!manifest.graph.is_empty())
            .then(|| canonicalize(to.real.join(&manifest.graph)).ok())
            .flatten()
            .filter(|earlier| earlier.is_file() && earlier != graph);
        Self { path, key, stored, manifest, other_graph }
    }

    pub fn written(&self, name: &str) -> Option<&String> {
        self.manifest.files.get(name)
    }
}

/// What speaks against replacing the file `name`, which has the fingerprint `found`.
pub fn conflict(file: &Path, name: &str, found: &String, records: &[&Record]) -> Option<Conflict> {
    let file = file.to_owned();
    let owners: Vec<_> = records.iter().filter(|it| it.written(name) == Some(found)).collect();
    if records.iter().all(|record| record.written(name).is_none()) {
        Some(Conflict::NotOurs(file))
    } else if owners.is_empty() {
        Some(Conflict::Edited(file))
    } else {
        let graph = owners.iter().find_map(|owner| owner.other_graph.clone())?;
        Some(Conflict::OtherGraph { file, graph })
    }
}

fn has_fingerprint(file: &Path, contents: &str) -> bool {
    file.is_file() && fs::read(file).is_ok_and(|found| fingerprint(&found) == contents)
}

/// `None` for a file that is not there.
pub fn read(path: &Path) -> Result<Option<Vec<u8>>, WriteError> {
    match fs::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        result => result.map(Some).map_err(WriteError::at(path)),
    }
}
