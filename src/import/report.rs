//! What an import gives beside the graph: warnings, and the images that it had to draw.

use std::collections::BTreeMap;
use std::fmt::Display;

use image::{Rgba, RgbaImage};

use super::builder::stem;
use crate::assets::Image;
use crate::disk::fingerprint;
use crate::document::{Graph, Note, unused_name};

const MAX_WARNINGS: usize = 200;

#[derive(Debug, Default)]
pub struct Report {
    warnings: Vec<String>,
    pub(super) images: BTreeMap<String, Vec<u8>>,
}

impl Report {
    /// A sentence without its capital and full stop, such as `texture "Rock": its file is missing`.
    /// A repeat counts once.
    pub fn warn(&mut self, warning: impl Display) {
        let warning = warning.to_string();
        if self.warnings.len() < MAX_WARNINGS && !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        } else if self.warnings.len() == MAX_WARNINGS {
            self.warnings.push("there are more warnings than can be listed".into());
        }
    }

    /// For a texture that the source holds only as settings. Gives its path from the graph, which
    /// differs whenever its bytes do.
    pub fn image(&mut self, name: &str, png: Vec<u8>) -> String {
        let path = format!("textures/{}_{}.png", stem(name), &fingerprint(&png)[..8]);
        self.images.insert(path.clone(), png);
        path
    }

    /// As [`Self::image`], for an image of one colour.
    pub fn plain_image(&mut self, name: &str, color: [u8; 4]) -> String {
        let png = Image::Rgba8(RgbaImage::from_pixel(4, 4, Rgba(color))).encode();
        png.map(|png| self.image(name, png)).unwrap_or_default()
    }

    /// Puts the warnings in a note over the graph, where they outlast the import.
    pub(super) fn finish(self, graph: &mut Graph) -> Vec<String> {
        const WIDTH: i32 = 520;
        const LETTERS_IN_A_LINE: usize = 70;
        const LINE_HEIGHT: i32 = 18;
        if self.warnings.is_empty() {
            return Vec::new();
        }
        let items = self.warnings.iter().map(|warning| format!("\n• {warning}"));
        let text = format!("Import warnings{}", String::from_iter(items));
        let lines: usize = text.lines().map(|line| line.len().div_ceil(LETTERS_IN_A_LINE)).sum();
        let height = LINE_HEIGHT * lines as i32 + 36;
        let notes = graph.notes.values().map(|note| <[i32; 2]>::from(note.at));
        let corners = graph.layout.values().copied().chain(notes);
        let [left, top] =
            corners.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1])]).unwrap_or_default();
        let (at, size) = ((left, top - height - 120), (WIDTH, height));
        let note = Note { text, at, size, parent: Some(String::new()), ..Note::default() };
        graph.notes.insert(unused_name("warnings", |id| graph.notes.contains_key(id)), note);
        self.warnings
    }
}
