//! The record that an export leaves beside its files, to tell them from other people's.

use std::collections::BTreeMap;
use std::fmt::Write;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{Bundle, Target};

/// Engines skip folders whose names start with a dot.
const FOLDER: &str = ".fxloom";

/// There is one for each graph and target, so that exports neither race nor conflict in git.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Manifest {
    /// The graph file, relative to the export's folder.
    pub graph: String,
    /// The fingerprint of each file as it was written, by path.
    pub files: BTreeMap<String, String>,
}

impl Manifest {
    pub fn path(stem: &str, target: Target) -> String {
        format!("{FOLDER}/{stem}.{target}.json")
    }

    /// Anyone may have written these bytes, so only paths that `bundle`'s graph could have exported
    /// are kept. A damaged manifest vouches for nothing.
    pub fn parse(bytes: &[u8], bundle: &Bundle) -> Self {
        let mut manifest: Self = serde_json::from_slice(bytes).unwrap_or_default();
        manifest.files.retain(|path, _| belongs_to(path, &bundle.stem));
        manifest
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        format!("{:#}\n", serde_json::json!(self)).into_bytes()
    }
}

/// Whether `path` stays inside the export's folder, among the files named after `stem`.
pub fn belongs_to(path: &str, stem: &str) -> bool {
    let is_plain = |part: &str| !part.is_empty() && !part.ends_with(['.', ' ']);
    path.strip_prefix(stem).is_some_and(|rest| rest.starts_with('.'))
        && !path.contains(['\\', ':', '\0'])
        && path.split('/').all(is_plain)
}

/// Git may turn the line ends of text into CRLF, which is no edit.
pub fn fingerprint(contents: &[u8]) -> String {
    let digest = match std::str::from_utf8(contents) {
        Ok(text) => Sha256::digest(text.replace("\r\n", "\n")),
        Err(_) => Sha256::digest(contents),
    };
    digest.iter().fold(String::new(), |mut hex, byte| {
        _ = write!(hex, "{byte:02x}");
        hex
    })
}
