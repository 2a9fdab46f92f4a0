//! The files of one export, in memory.

use std::path::PathBuf;

use crate::disk::fingerprint;
use crate::export::Target;
use crate::export::write::bytes::Bytes;
use crate::export::write::shared::{SHARED_FOLDER, is_shared};
use crate::print::{Dialect, Variable};
use crate::types::Diagnostic;

/// The files of one export, in memory. [`Plan`](crate::export::Plan) writes them.
#[derive(Clone, Debug)]
pub struct Bundle {
    #[doc(hidden)]
    pub target: Target,
    /// The path of each file that it does not share starts with this and a dot.
    #[doc(hidden)]
    pub stem: String,
    /// The graph file that it came from, to tell apart two graphs of one name.
    #[doc(hidden)]
    pub graph: PathBuf,
    /// The main file comes first.
    #[doc(hidden)]
    pub files: Vec<File>,
    /// The image files that went into it.
    #[doc(hidden)]
    pub images: Vec<PathBuf>,
    /// Every file that the graph names or is made from, none of which the export may touch.
    #[doc(hidden)]
    pub sources: Vec<PathBuf>,
    /// The scene's mesh, whose buffers and images the export may not touch either.
    #[doc(hidden)]
    pub mesh: Option<PathBuf>,
    /// What the artist should know, such as a difference from the preview that the engine forces.
    pub notices: Vec<Diagnostic>,
}

#[derive(Clone, Debug)]
pub struct File {
    /// Relative to the export's folder, with forward slashes.
    pub path: String,
    pub contents: Contents,
    /// Set for a file that holds shader code.
    pub code: Option<Code>,
    /// The engine's editor saves over this file in ordinary use, as it does with a material or
    /// import settings. Its version stays until fxloom has something different to write.
    pub engine_rewrites: bool,
    /// Brings the engine's version up to date instead, keeping what was tuned there.
    pub merge: Option<Merger>,
    /// Its text with slots for the ids and names that depend on where it is written.
    pub(super) template: Option<String>,
}

/// The three versions of a file that both fxloom and the engine's editor write.
#[derive(Clone, Copy, Debug)]
pub struct Merge<'a> {
    /// fxloom's at the last export. An older release kept none.
    pub earlier: Option<&'a str>,
    /// As it is on the disk.
    pub found: &'a str,
    pub wanted: &'a str,
    /// The paths, and the asset ids, of the last export's files that this one no longer has.
    pub obsolete: &'a [String],
}

/// Gives the text to write. With `None`, `found` is damaged or not the effect's, and is a conflict.
pub type Merger = fn(Merge<'_>) -> Option<String>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Contents {
    Text(String),
    Bytes(Bytes),
}

#[derive(Clone, Debug)]
pub struct Code {
    pub dialect: Dialect,
    /// The variable that holds each node's result in this file.
    pub variables: Vec<Variable>,
}

impl File {
    pub fn text(path: impl Into<String>, text: impl Into<String>) -> Self {
        Self::new(path.into(), Contents::Text(text.into()))
    }

    pub fn bytes(path: impl Into<String>, bytes: impl Into<Bytes>) -> Self {
        Self::new(path.into(), Contents::Bytes(bytes.into()))
    }

    /// A file that is the same for every effect, and lies once in an export's folder.
    pub fn shared(name: &str, text: impl Into<String>) -> Self {
        Self::text(format!("{SHARED_FOLDER}{name}"), text)
    }

    pub fn shader(
        path: impl Into<String>,
        text: String,
        dialect: Dialect,
        variables: Vec<Variable>,
    ) -> Self {
        Self { code: Some(Code { dialect, variables }), ..Self::text(path, text) }
    }

    pub fn rewritten_by_engine(self) -> Self {
        Self { engine_rewrites: true, ..self }
    }

    pub fn merged_by(self, merge: Merger) -> Self {
        Self { merge: Some(merge), ..self.rewritten_by_engine() }
    }

    /// Whether only fxloom can have made these bytes. An image may be a copy of the artist's.
    pub(super) fn is_generated(&self) -> bool {
        self.engine_rewrites || self.as_text().is_some() || is_shared(&self.path)
    }

    pub fn as_text(&self) -> Option<&str> {
        match &self.contents {
            Contents::Text(text) => Some(text),
            Contents::Bytes(_) => None,
        }
    }

    pub fn as_bytes(&self) -> &[u8] {
        match &self.contents {
            Contents::Text(text) => text.as_bytes(),
            Contents::Bytes(bytes) => bytes,
        }
    }

    pub(super) fn fingerprint(&self) -> String {
        match &self.contents {
            Contents::Text(text) => fingerprint(text.as_bytes()),
            Contents::Bytes(bytes) => bytes.fingerprint().to_owned(),
        }
    }

    pub(super) fn shared_bytes(&self) -> Bytes {
        match &self.contents {
            Contents::Text(text) => text.clone().into_bytes().into(),
            Contents::Bytes(bytes) => bytes.clone(),
        }
    }

    fn new(path: String, contents: Contents) -> Self {
        Self { path, contents, code: None, engine_rewrites: false, merge: None, template: None }
    }
}
