//! Writes bundles to a folder without losing anyone's work.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{fmt, fs};

use atomic_write_file::AtomicWriteFile;

use super::manifest::{Manifest, belongs_to, fingerprint};
use super::{Bundle, Target};
use crate::document::resolve;

/// What writing would do. Making a plan changes nothing, and everything is checked by then.
#[derive(Debug, Default)]
pub struct Plan {
    batches: Vec<Batch>,
    removals: BTreeMap<FileKey, PathBuf>,
    conflicts: Vec<Conflict>,
    claims: BTreeMap<FileKey, Claim>,
    /// Those that the batches so far change, as they leave them.
    manifests: BTreeMap<FileKey, Manifest>,
}

/// A file's real path, in lower case because many file systems ignore that.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct FileKey(String);

impl FileKey {
    fn of(file: &Path) -> Self {
        Self(file.to_string_lossy().to_lowercase())
    }
}

/// The graph that writes a file, and the fingerprint of what it writes there.
#[derive(Debug, PartialEq, Eq)]
struct Claim {
    graph: PathBuf,
    contents: String,
}

/// What one bundle has to write.
#[derive(Debug, Default)]
struct Batch {
    files: Vec<(PathBuf, Vec<u8>)>,
    manifests: Vec<(PathBuf, Vec<u8>)>,
}

/// What one target's last export to the folder wrote, under the name of the graph at hand.
struct Record {
    path: PathBuf,
    key: FileKey,
    manifest: Manifest,
    /// The graph that it came from, if that is another one that still exists.
    other_graph: Option<PathBuf>,
}

impl Record {
    fn written(&self, file: &str) -> Option<&String> {
        self.manifest.files.get(file)
    }
}

/// A file that is in the way, and is overwritten only with consent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Conflict {
    NotOurs(PathBuf),
    Edited(PathBuf),
    OtherGraph { file: PathBuf, graph: PathBuf },
}

impl Conflict {
    /// What speaks against replacing the file `name`, which has the fingerprint `found`.
    fn over(file: &Path, name: &str, found: &String, records: &[&Record]) -> Option<Self> {
        let file = file.to_owned();
        let owners: Vec<_> = records.iter().filter(|it| it.written(name) == Some(found)).collect();
        if records.iter().all(|record| record.written(name).is_none()) {
            Some(Self::NotOurs(file))
        } else if owners.is_empty() {
            Some(Self::Edited(file))
        } else {
            let graph = owners.iter().find_map(|owner| owner.other_graph.clone())?;
            Some(Self::OtherGraph { file, graph })
        }
    }
}

impl fmt::Display for Conflict {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotOurs(file) => write!(formatter, "{}: fxloom did not write it", file.display()),
            Self::Edited(file) => {
                write!(formatter, "{}: it was edited since it was exported", file.display())
            }
            Self::OtherGraph { file, graph } => {
                let (file, graph) = (file.display(), graph.display());
                write!(formatter, "{file}: it was exported from another graph, {graph}")
            }
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum WriteError {
    #[error("{}", .0.iter().map(Conflict::to_string).collect::<Vec<_>>().join("\n"))]
    Conflicts(Vec<Conflict>),
    #[error("{} and {} would both write {}; rename one or export them to separate folders",
        first.display(), second.display(), file.display())]
    Collision { first: PathBuf, second: PathBuf, file: PathBuf },
    #[error("{}: two of its targets would each write their own {}; export them to separate folders",
        graph.display(), file.display())]
    TargetsCollide { graph: PathBuf, file: PathBuf },
    #[error("{}: it leads out of the export's folder; exports never follow a link", .0.display())]
    Outside(PathBuf),
    #[error("{}: {source}", path.display())]
    Io { path: PathBuf, source: io::Error },
}

impl Plan {
    pub fn new(bundle: &Bundle, folder: &Path) -> Result<Self, WriteError> {
        let mut plan = Self::default();
        plan.add(bundle, folder)?;
        Ok(plan)
    }

    /// Adds another bundle, so that a conflict in any of them stops them all.
    pub fn add(&mut self, bundle: &Bundle, folder: &Path) -> Result<(), WriteError> {
        let (real_folder, graph) = (resolve(folder), resolve(&bundle.graph));
        let record = |target| self.record(bundle, target, folder, &real_folder, &graph);
        let own = record(bundle.target)?;
        let others = Target::ALL.into_iter().filter(|target| *target != bundle.target);
        let others: Vec<Record> = others.map(record).collect::<Result<_, _>>()?;

        let relative = pathdiff::diff_paths(&graph, &real_folder).unwrap_or(graph);
        let graph = relative.to_string_lossy().replace('\\', "/");
        let mut manifest = Manifest { graph, files: BTreeMap::new() };
        let (mut batch, mut replaced) = (Batch::default(), BTreeMap::new());
        for file in &bundle.files {
            if !belongs_to(&file.path, &bundle.stem) {
                return Err(WriteError::Outside(folder.join(&file.path)));
            }
            let wanted = fingerprint(file.as_bytes());
            manifest.files.insert(file.path.clone(), wanted.clone());
            let claim = Claim { graph: bundle.graph.clone(), contents: wanted.clone() };
            if !self.claim(real_folder.join(&file.path), claim)? {
                continue;
            }
            let path = inside(folder, &file.path)?;
            let found = read(&path)?.as_deref().map(fingerprint);
            let is_right = found.as_ref().is_some_and(|found| {
                *found == wanted
                    || (file.engine_rewrites && own.written(&file.path) == Some(&wanted))
            });
            if is_right {
                continue;
            }
            // Targets share their images, but never an engine's own files, such as a `.meta`.
            let mut records = vec![&own];
            if !file.engine_rewrites {
                records.extend(&others);
                replaced.insert(&file.path, wanted);
            }
            let conflict = |found| Conflict::over(&path, &file.path, found, &records);
            self.conflicts.extend(found.as_ref().and_then(conflict));
            batch.files.push((path, file.as_bytes().to_vec()));
        }
        self.remove_unneeded(&own, &others, folder, &real_folder)?;
        batch.manifests.extend(self.revise(own, manifest));
        for other in others {
            let mut manifest = other.manifest.clone();
            for (name, written) in &mut manifest.files {
                if let Some(wanted) = replaced.get(name) {
                    written.clone_from(wanted);
                }
            }
            batch.manifests.extend(self.revise(other, manifest));
        }
        self.batches.push(batch);
        Ok(())
    }

    /// The files that would be created or replaced. The rest are already right, and stay untouched.
    pub fn written(&self) -> impl Iterator<Item = &Path> {
        self.batches.iter().flat_map(|batch| &batch.files).map(|(path, _)| path.as_path())
    }

    /// The files of an earlier export that are no longer needed.
    pub fn removed(&self) -> impl Iterator<Item = &Path> {
        self.removals.values().map(PathBuf::as_path)
    }

    pub fn conflicts(&self) -> &[Conflict] {
        &self.conflicts
    }

    /// Writes everything, unless there are conflicts: then it writes nothing.
    pub fn write(&self) -> Result<(), WriteError> {
        if !self.conflicts.is_empty() {
            return Err(WriteError::Conflicts(self.conflicts.clone()));
        }
        self.overwrite()
    }

    /// Writes everything, over the conflicts too.
    pub fn overwrite(&self) -> Result<(), WriteError> {
        for batch in &self.batches {
            // Nothing is replaced until all is on the disk, so a full one leaves the old export whole.
            let staged = (batch.files.iter().chain(&batch.manifests))
                .map(|(path, bytes)| Ok((path, stage(path, bytes).map_err(failure(path))?)))
                .collect::<Result<Vec<_>, WriteError>>()?;
            for (path, file) in staged {
                file.commit().map_err(failure(path))?;
            }
        }
        self.removed().try_for_each(|path| fs::remove_file(path).map_err(failure(path)))
    }

    fn record(
        &self,
        bundle: &Bundle,
        target: Target,
        folder: &Path,
        real_folder: &Path,
        real_graph: &Path,
    ) -> Result<Record, WriteError> {
        let name = Manifest::path(&bundle.stem, target);
        let (path, key) = (inside(folder, &name)?, FileKey::of(&real_folder.join(&name)));
        let manifest = match self.manifests.get(&key) {
            Some(planned) => planned.clone(),
            None => Manifest::parse(&read(&path)?.unwrap_or_default(), bundle),
        };
        let other_graph = fs::canonicalize(real_folder.join(&manifest.graph))
            .ok()
            .filter(|earlier| earlier.is_file() && earlier != real_graph);
        Ok(Record { path, key, manifest, other_graph })
    }

    /// The file to write, if `manifest` is not what the record holds already.
    fn revise(&mut self, record: Record, manifest: Manifest) -> Option<(PathBuf, Vec<u8>)> {
        let bytes = (manifest != record.manifest).then(|| manifest.to_bytes())?;
        self.manifests.insert(record.key, manifest);
        Some((record.path, bytes))
    }

    fn remove_unneeded(
        &mut self,
        own: &Record,
        others: &[Record],
        folder: &Path,
        real_folder: &Path,
    ) -> Result<(), WriteError> {
        for (name, written) in &own.manifest.files {
            let key = FileKey::of(&real_folder.join(name));
            let is_needed = self.claims.contains_key(&key)
                || others.iter().any(|other| other.written(name).is_some());
            if !is_needed && own.other_graph.is_none() {
                self.removals.extend(untouched(folder, name, written)?.map(|path| (key, path)));
            }
        }
        Ok(())
    }

    /// Whether the file is yet to be planned. One graph's targets may share a file, such as an image.
    fn claim(&mut self, file: PathBuf, claim: Claim) -> Result<bool, WriteError> {
        let key = FileKey::of(&file);
        self.removals.remove(&key);
        match self.claims.entry(key) {
            Entry::Vacant(free) => {
                free.insert(claim);
                Ok(true)
            }
            Entry::Occupied(first) if *first.get() == claim => Ok(false),
            Entry::Occupied(first) if first.get().graph == claim.graph => {
                Err(WriteError::TargetsCollide { graph: claim.graph, file })
            }
            Entry::Occupied(first) => {
                let first = first.get().graph.clone();
                Err(WriteError::Collision { first, second: claim.graph, file })
            }
        }
    }
}

/// A file of an earlier export, unless someone has edited it since: then it is theirs, and stays.
fn untouched(folder: &Path, path: &str, written: &str) -> Result<Option<PathBuf>, WriteError> {
    let Some(path) = inside(folder, path).ok().filter(|path| path.is_file()) else {
        return Ok(None);
    };
    Ok(read(&path)?.is_some_and(|found| fingerprint(&found) == written).then_some(path))
}

/// Joins the two, unless a link below `folder` would lead elsewhere.
fn inside(folder: &Path, relative: &str) -> Result<PathBuf, WriteError> {
    relative.split('/').try_fold(folder.to_owned(), |parent, part| {
        let path = parent.join(part);
        if path.is_symlink() { Err(WriteError::Outside(path)) } else { Ok(path) }
    })
}

fn read(path: &Path) -> Result<Option<Vec<u8>>, WriteError> {
    match fs::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        result => result.map(Some).map_err(failure(path)),
    }
}

fn stage(path: &Path, bytes: &[u8]) -> io::Result<AtomicWriteFile> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(bytes)?;
    Ok(file)
}

fn failure(path: &Path) -> impl FnOnce(io::Error) -> WriteError {
    |source| WriteError::Io { path: path.to_owned(), source }
}
