//! The record that an export leaves beside its files, to tell them from other people's.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::export::Target;
use crate::export::write::identity::Identity;
use crate::export::write::shared::is_shared;

/// Engines skip folders whose names start with a dot.
pub const FOLDER: &str = ".fxloom";
/// No file of an older manifest is deleted. It may be the artist's original, or an image or script
/// of the effect's own that copies of its material still refer to.
pub const VERSION: u32 = 2;

/// There is one for each graph and target, so that exports neither race nor conflict in git.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Manifest {
    #[serde(default)]
    pub version: u32,
    /// The graph file, relative to the export's folder.
    pub graph: String,
    /// The fingerprint of each file as it was written, by path.
    pub files: BTreeMap<String, String>,
    /// The same for files that are about to be written, in case the export is killed.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub pending: BTreeMap<String, String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub identity: Option<Identity>,
    /// That of the shared files, which all the target's exports in the folder have alike.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub runtime: Option<Identity>,
    /// fxloom's own text of each material, line by line, to tell what the engine has changed in it.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub originals: BTreeMap<String, Vec<String>>,
}

impl Manifest {
    pub fn path(stem: &str, target: Target) -> String {
        format!("{FOLDER}/{stem}.{target}.json")
    }

    /// Anyone may have written these bytes, so only paths that the graph `stem` could have exported
    /// are kept. A damaged manifest vouches for nothing.
    pub fn parse(bytes: &[u8], stem: &str) -> Self {
        let mut manifest: Self = serde_json::from_slice(bytes).unwrap_or_default();
        for files in [&mut manifest.files, &mut manifest.pending] {
            *files = respelt(std::mem::take(files), stem);
            files.retain(|path, _| belongs_to(path, stem));
        }
        manifest.originals = respelt(manifest.originals, stem);
        manifest
    }

    /// The manifest in this file, with the stem and the target that its name gives.
    pub fn load(file: &Path) -> Option<(String, Target, Self)> {
        let (stem, target) = file.file_name()?.to_str()?.strip_suffix(".json")?.split_once('.')?;
        let bytes = file.is_file().then(|| fs::read(file).ok())??;
        Some((stem.to_owned(), target.parse().ok()?, Self::parse(&bytes, stem)))
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        format!("{:#}\n", serde_json::json!(self)).into_bytes()
    }
}

/// Where letter case is ignored, a graph that is renamed in it finds its old manifest and files.
fn respelt<T>(files: BTreeMap<String, T>, stem: &str) -> BTreeMap<String, T> {
    let respell = |path: String| match path.split_once('.') {
        Some((old, rest)) if old.to_lowercase() == stem.to_lowercase() => format!("{stem}.{rest}"),
        _ => path,
    };
    files.into_iter().map(|(path, value)| (respell(path), value)).collect()
}

/// Whether `path` stays inside the export's folder, among the shared files or those named after `stem`.
pub fn belongs_to(path: &str, stem: &str) -> bool {
    let is_plain = |part: &str| !part.is_empty() && !part.ends_with(['.', ' ']);
    (is_shared(path) || path.strip_prefix(stem).is_some_and(|rest| rest.starts_with('.')))
        && !path.contains(['\\', ':', '\0'])
        && path.split('/').all(is_plain)
}
