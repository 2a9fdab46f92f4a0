//! Reads node functions written in WGSL. This is the only module that knows naga.

mod assemble;
mod expression;
mod lift;
mod scan;
mod statement;
mod tidy;

use std::fmt;

pub use assemble::{Instance, instantiate};
pub use scan::{Argument, Item, ItemKind, LARGEST_SOURCE, Source};

/// A fault in WGSL source, on the author's own line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceError {
    pub line: usize,
    pub message: String,
}

impl SourceError {
    pub fn new(line: usize, message: impl Into<String>) -> Self {
        Self { line, message: message.into() }
    }
}

impl fmt::Display for SourceError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "line {}: {}", self.line, self.message)
    }
}

impl std::error::Error for SourceError {}
