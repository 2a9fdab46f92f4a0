//! Effects on disk.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use super::format::newer_version;
use super::{Effect, ReadError, read, write};
use crate::types::text::line_at;

const LARGEST_MIB: u64 = 64;

#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error("{}: cannot read it: {source}", path.display())]
    Open { path: PathBuf, source: io::Error },
    #[error("{}:{}: {}", path.display(), error.line, error.message)]
    Content { path: PathBuf, error: ReadError },
    #[error("{}: cannot write it: {source}", path.display())]
    Write { path: PathBuf, source: io::Error },
}

/// The folder that the paths in a graph file are relative to.
pub fn folder_of(graph_file: &Path) -> &Path {
    graph_file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// In any case of letters.
pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

pub fn load(path: &Path) -> Result<Effect, FileError> {
    load_with_text(path).map(|(effect, _)| effect)
}

/// The effect, and the file's text just as it is.
pub fn load_with_text(path: &Path) -> Result<(Effect, String), FileError> {
    let text = read_text(path)?;
    let effect = read(&text).map_err(|error| FileError::Content { path: path.into(), error })?;
    Ok((effect, text))
}

fn read_text(path: &Path) -> Result<String, FileError> {
    let largest = LARGEST_MIB << 20;
    let mut bytes = Vec::new();
    let refuse = |line, message: String| FileError::Content {
        path: path.into(),
        error: ReadError { line, message },
    };
    File::open(path)
        .and_then(|file| file.take(largest + 1).read_to_end(&mut bytes))
        .map_err(|source| FileError::Open { path: path.into(), source })?;
    if bytes.len() as u64 > largest {
        return Err(refuse(1, format!("the file is over the limit of {LARGEST_MIB} MiB")));
    }
    String::from_utf8(bytes).map_err(|error| {
        let line = line_at(error.as_bytes(), error.utf8_error().valid_up_to());
        refuse(line, "this is not UTF-8 text; save the file as UTF-8".to_owned())
    })
}

/// Writes the canonical text. Paths stay as they are: see [`Effect::relink`] for a new folder.
pub fn save(effect: &Effect, path: &Path) -> Result<(), FileError> {
    let old = path.is_file().then(|| read_text(path).ok()).flatten();
    match old.as_deref().and_then(newer_version) {
        Some(version) => Err(io::Error::other(format!(
            "it is version {version} of the format, from a newer fxloom"
        ))),
        None => write_atomically(path, write(effect).as_bytes()),
    }
    .map_err(|source| FileError::Write { path: path.into(), source })
}

/// Replaces the file whole or not at all, through symbolic links and keeping its permissions.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = open_atomically(path)?;
    file.write_all(bytes)?;
    file.commit()
}

/// [`write_atomically`] for a file that is written piece by piece, and then committed.
pub fn open_atomically(path: &Path) -> io::Result<AtomicWriteFile> {
    const MOST_LINKS: usize = 40;
    // Not `canonicalize`, as the file that a link points to need not exist yet.
    let follow = |link: &PathBuf| Some(folder_of(link).join(fs::read_link(link).ok()?));
    let target = std::iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS).last();
    match fs::metadata(path) {
        Ok(old) if !old.is_file() => return Err(io::Error::other("it is not a plain file")),
        // Renaming over it would succeed, and undo a lock that version control put there.
        Ok(old) if old.permissions().readonly() => return Err(io::Error::other("it is read-only")),
        Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
        _ => {}
    }
    AtomicWriteFile::open(target.as_deref().unwrap_or(path))
}
