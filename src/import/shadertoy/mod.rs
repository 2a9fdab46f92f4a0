//! Imports a Shadertoy shader. The code of each tab stays as it was written, in one Code node.

mod files;
mod graph;
mod json;
mod notes;
mod wrapping;

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::{ImportResult, Report, Source};
use crate::document::Effect;
use crate::types::TextureValue;

pub(super) use json::is_shader;

/// A shader, however it was saved.
struct Tabs {
    /// In the order in which they are drawn.
    buffers: Vec<Tab>,
    /// `None` shows the last buffer, as for a shader that reads its own last frame.
    image: Option<Tab>,
}

struct Tab {
    /// No other tab has it.
    name: String,
    /// With the Common tab's before it.
    code: String,
    /// By their numbers. One that is left out shows noise.
    channels: BTreeMap<usize, Channel>,
}

struct Channel {
    content: Content,
    /// Its wrap, filter and mipmaps, where the source gives them.
    sampler: Option<TextureValue>,
}

#[derive(Clone, PartialEq)]
enum Content {
    /// By the name of its tab.
    Buffer(String),
    Image(PathBuf),
    /// An image that was not found, by the source's name for it.
    Missing(String),
    /// Black. It has the name of an input that fxloom lacks, if the channel had any.
    Blank(Option<String>),
}

pub(super) fn import_code(source: &Source, report: &mut Report) -> ImportResult<Effect> {
    Ok(graph::effect(&files::read(source, report)?, report))
}

pub(super) fn import_json(source: &Source, report: &mut Report) -> ImportResult<Effect> {
    Ok(graph::effect(&json::read(source, report)?, report))
}

fn buffer_name(letter: char) -> String {
    format!("Buffer {}", letter.to_ascii_uppercase())
}

/// A to D.
fn buffer_letter(name: &str) -> Option<char> {
    let name = name.to_ascii_lowercase().replace([' ', '_', '-'], "");
    let letter = name.strip_prefix("buffer").or_else(|| name.strip_prefix("buf"))?;
    letter.parse().ok().filter(|letter| ('a'..='d').contains(letter))
}
