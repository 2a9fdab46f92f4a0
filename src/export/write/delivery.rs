//! One bundle on its way to one folder.

use std::fs;
use std::path::PathBuf;

use rayon::prelude::*;

use crate::disk::{Conflict, Inputs, WriteScope, fingerprint, folder_of};
use crate::export::write::bytes::Bytes;
use crate::export::write::manifest::Manifest;
use crate::export::write::record::{Folder, Record, conflict, read};
use crate::export::write::shared::{SharedFiles, is_shared};
use crate::export::{Bundle, File, Merge, WriteError};

pub struct Delivery<'a> {
    pub bundle: &'a Bundle,
    pub folder: Folder<'a>,
    pub sources: Inputs,
    pub own: Record,
    /// Of the other targets.
    pub others: Vec<Record>,
    /// See [`Merge::obsolete`].
    pub obsolete: Vec<String>,
}

/// A file to write, with the bytes that it gets.
pub type Change<'a> = (&'a File, Bytes);

/// How a file on the disk compares with what the export needs.
pub enum State {
    Right,
    Stale(Bytes),
    Conflicting(Bytes, Conflict),
}

/// What one bundle has to write.
#[derive(Debug)]
pub struct Batch {
    /// The manifest with the files as pending. It goes first, so that a kill orphans none of them.
    pub journal: (PathBuf, Bytes),
    pub files: Vec<(PathBuf, Bytes)>,
}

impl Delivery<'_> {
    pub fn records(&self) -> impl Iterator<Item = &Record> {
        [&self.own].into_iter().chain(&self.others)
    }

    /// The records that can show that `file` is fxloom's to replace.
    fn witnesses(&self, file: &File) -> Vec<&Record> {
        // Targets never share an engine's own files, such as a `.meta`.
        self.records().take(if file.engine_rewrites { 1 } else { usize::MAX }).collect()
    }

    /// `wanted` is the fingerprint of the file's own contents.
    pub fn state(
        &self,
        file: &File,
        wanted: &String,
        shared: &SharedFiles,
    ) -> Result<State, WriteError> {
        let (name, path) = (&file.path, self.folder.file(&file.path)?);
        let Some(bytes) = read(&path)? else { return Ok(State::Stale(file.shared_bytes())) };
        let found = if bytes == file.as_bytes() { wanted.clone() } else { fingerprint(&bytes) };
        if found == *wanted {
            return Ok(State::Right);
        }
        let of_target = file.engine_rewrites.then_some(self.bundle.target);
        let (written, conflict) = if is_shared(name) {
            let written = shared.written(name, of_target);
            let cause = if written.is_empty() { Conflict::NotOurs } else { Conflict::Edited };
            let conflict = (!written.contains(&&found)).then(|| cause(path));
            (written, conflict)
        } else {
            let conflict = conflict(&path, name, &found, &self.witnesses(file));
            (Vec::from_iter(self.own.written(name)), conflict)
        };
        let Some(conflict) = conflict else { return Ok(State::Stale(file.shared_bytes())) };
        let is_tuned = matches!(conflict, Conflict::Edited(_)) && self.own.other_graph.is_none();
        Ok(match self.merged(file, &bytes, wanted) {
            Some(merged) if is_tuned && fingerprint(merged.as_bytes()) == found => State::Right,
            Some(merged) if is_tuned => State::Stale(merged.into_bytes().into()),
            _ if file.engine_rewrites && written.contains(&wanted) => State::Right,
            Some(merged) => State::Conflicting(merged.into_bytes().into(), conflict),
            None => State::Conflicting(file.shared_bytes(), conflict),
        })
    }

    fn merged(&self, file: &File, found: &[u8], wanted: &String) -> Option<String> {
        let (text, found) = (file.as_text()?, str::from_utf8(found).ok()?);
        let kept = self.own.manifest.originals.get(&file.path).map(|lines| lines.join("\n"));
        let unchanged = (self.own.written(&file.path) == Some(wanted)).then_some(text);
        let (earlier, obsolete) = (kept.as_deref().or(unchanged), &self.obsolete);
        file.merge?(Merge { earlier, found, wanted: text, obsolete })
    }

    pub fn batch(&self, changed: &[Change<'_>], manifest: &Manifest) -> Batch {
        let earlier = &self.own.manifest;
        let pending =
            changed.iter().map(|(it, _)| (it.path.clone(), manifest.files[&it.path].clone()));
        let journal = Manifest {
            version: if earlier.files.is_empty() { manifest.version } else { earlier.version },
            files: earlier.files.clone(),
            originals: earlier.originals.clone(),
            pending: pending.collect(),
            ..manifest.clone()
        };
        let placed =
            |(file, bytes): &Change<'_>| (self.folder.path.join(&file.path), bytes.clone());
        Batch {
            journal: (self.own.path.clone(), journal.to_bytes().into()),
            files: changed.iter().map(placed).collect(),
        }
    }
}

/// Writes each group in turn. None of its files is replaced until all are on the disk, so a full
/// one leaves the old files whole.
pub fn write_groups(
    scope: &WriteScope,
    groups: &[Vec<&(PathBuf, Bytes)>],
) -> Result<(), WriteError> {
    /// The files that wait for the disk together. Each is open meanwhile.
    const AT_ONCE: usize = 64;
    let stage = |(path, bytes): &&(PathBuf, Bytes)| {
        fs::create_dir_all(folder_of(path))
            .and_then(|()| Ok((path.clone(), scope.stage(path, &bytes[..])?)))
            .map_err(WriteError::at(path))
    };
    let mut open = 0;
    let fits = |last: &Vec<_>, next: &Vec<_>| {
        open += last.len();
        open = if open + next.len() <= AT_ONCE { open } else { 0 };
        open > 0
    };
    for some in groups.chunk_by(fits) {
        let stage_all = |group: &Vec<_>| group.iter().map(stage).collect();
        let staged: Vec<Result<Vec<_>, _>> = match some {
            [only] => vec![stage_all(only)],
            _ => some.par_iter().map(stage_all).collect(),
        };
        for group in staged {
            for (path, file) in group? {
                file.commit().map_err(WriteError::at(&path))?;
            }
        }
    }
    Ok(())
}
