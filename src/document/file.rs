//! Effects on disk.

use std::io;
use std::path::{Path, PathBuf};

use super::format::{is_foreign, newer_version, read_file_text};
use super::{Effect, ReadError, write};
use crate::disk::{decode, read_at_most, write_atomically};
use crate::types::{DiagnosticKind, Limit, SourceText, TextOrigin};

const MAX_MIB: u64 = 64;

/// Why a graph file could not be read or written. Its message names the file and the cause.
#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error("{}: cannot read it: {source}", path.display())]
    #[doc(hidden)]
    Open { path: PathBuf, source: io::Error },
    #[error(transparent)]
    #[doc(hidden)]
    Content(#[from] ReadError),
    #[error("{}: cannot write it: {source}", path.display())]
    #[doc(hidden)]
    Write { path: PathBuf, source: io::Error },
}

/// Reads a graph file. Errors within the graph, such as an unknown node, are found on export.
pub fn load(path: &Path) -> Result<Effect, FileError> {
    load_with_text(path).map(|(effect, _)| effect)
}

/// The effect, and the file's text just as it is.
pub fn load_with_text(path: &Path) -> Result<(Effect, String), FileError> {
    let text = read_text(path)?;
    Ok((read_file_text(path, &text)?, text))
}

pub fn read_text(path: &Path) -> Result<String, FileError> {
    let (bytes, has_more) = read_at_most(path, MAX_MIB)
        .map_err(|source| FileError::Open { path: path.into(), source })?;
    let refuse = |line, kind: DiagnosticKind| {
        let text =
            SourceText::new(TextOrigin::GraphFile(path.into()), &String::from_utf8_lossy(&bytes));
        FileError::Content(ReadError { kind: Box::new(kind), span: text.line(line) })
    };
    if has_more {
        return Err(refuse(1, Limit::FileSize(MAX_MIB).into()));
    }
    decode(&bytes).map_err(|error| refuse(error.line, error.into()))
}

/// Whether the file is another program's RON, such as a Bevy scene. A damaged graph is not.
pub fn is_foreign_file(path: &Path) -> bool {
    read_text(path).is_ok_and(|text| is_foreign(&text))
}

/// Writes the canonical text. Paths stay as they are: see [`Effect::relink`] for a new folder.
pub fn save(effect: &Effect, path: &Path) -> Result<(), FileError> {
    save_text(&write(effect), path)
}

/// The same for the text that [`write`] gave.
pub fn save_text(text: &str, path: &Path) -> Result<(), FileError> {
    let old = path.is_file().then(|| read_text(path).ok()).flatten();
    match old.as_deref().and_then(newer_version) {
        None if text.len() as u64 > MAX_MIB << 20 => Err(io::Error::other(format!(
            "it would be over the limit of {MAX_MIB} MiB, and could not be opened again"
        ))),
        Some(version) => Err(io::Error::other(format!(
            "it is version {version} of the format, from a newer fxloom"
        ))),
        None => write_atomically(path, text.as_bytes()),
    }
    .map_err(|source| FileError::Write { path: path.into(), source })
}
