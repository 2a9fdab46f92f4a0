//! Examples open as untitled copies, and read their textures from a folder of the editor's own.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::assets::{AssetError, Example};
use crate::disk::{canonicalize, write_atomically};
use crate::document::{self, Effect, ReadError, link_path};

#[derive(Debug, thiserror::Error)]
pub enum ExampleError {
    #[error(transparent)]
    Unpack(#[from] AssetError),
    #[error("{name}: {}", source.kind)]
    Read { name: &'static str, source: ReadError },
    #[error("{}: cannot copy the example's textures: {source}", folder.display())]
    Copy { folder: PathBuf, source: io::Error },
}

/// The folder that an untitled tab's paths start from. It must exist for `..` to lead out of it.
pub fn make_folder(home: &Path) -> PathBuf {
    let folder = home.join("examples").join(env!("CARGO_PKG_VERSION"));
    // Autosave reports a home that is not writable.
    fs::create_dir_all(&folder).ok();
    folder
}

/// Reads the example, and puts the files that it needs into `folder`.
pub fn unpack(example: Example, folder: &Path) -> Result<Effect, ExampleError> {
    example.unpack(folder)?;
    document::read(example.text).map_err(|source| ExampleError::Read { name: example.name, source })
}

/// Copies the examples' files that an effect in `from` uses into `to`, and gives each link's copy.
pub fn bring_along(
    effect: &Effect,
    examples: &Path,
    from: &Path,
    to: &Path,
) -> Result<BTreeMap<String, PathBuf>, ExampleError> {
    let Ok(examples) = canonicalize(examples) else { return Ok(BTreeMap::new()) };
    let mut copies = BTreeMap::new();
    for link in effect.paths() {
        if let Ok(file) = canonicalize(from.join(&link))
            && let Ok(relative) = file.strip_prefix(&examples)
            && file.is_file()
        {
            let copy = fs::read(&file).and_then(|bytes| copy_beside(&bytes, &to.join(relative)));
            let failure = |source| ExampleError::Copy { folder: to.to_owned(), source };
            copies.insert(link, copy.map_err(failure)?);
        }
    }
    Ok(copies)
}

/// Makes an effect in `folder` use the copies that [`bring_along`] made.
pub fn link_copies(effect: &mut Effect, copies: &BTreeMap<String, PathBuf>, folder: &Path) {
    effect.change_paths(&|link| Some(link_path(copies.get(link)?, folder)));
}

/// Writes to `wanted`, or to a numbered name if another file is there. An equal file is shared.
fn copy_beside(bytes: &[u8], wanted: &Path) -> io::Result<PathBuf> {
    let stem = wanted.file_stem().unwrap_or_default().to_string_lossy();
    let extension = wanted.extension().unwrap_or_default().to_string_lossy();
    let mut path = wanted.to_owned();
    for number in 2.. {
        if path.symlink_metadata().is_err() {
            fs::create_dir_all(document::folder_of(&path))?;
            write_atomically(&path, bytes)?;
            break;
        }
        if path.is_file() && fs::read(&path).is_ok_and(|found| found == bytes) {
            break;
        }
        path.set_file_name(format!("{stem}_{number}.{extension}"));
    }
    Ok(path)
}
