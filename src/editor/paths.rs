//! Telling when two paths name one file.

use std::path::{Component, Path, PathBuf};

/// Where a path really leads, through links and `..`, though its last parts may not exist.
pub fn resolve(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    path.components().fold(PathBuf::new(), |mut real, part| {
        match part {
            Component::ParentDir => drop(real.pop()),
            _ => real.push(part),
        }
        real.canonicalize().unwrap_or(real)
    })
}
