//! What a target implements, and what it is given.

use image::ImageFormat;

use super::images::Image;
use super::usage::Usage;
use super::{File, Lack, Review};
use crate::compile::Program;
use crate::document::{Domain, Effect};

pub trait Exporter {
    /// Whatever is not listed here must reach the engine with its meaning intact.
    fn lacks(&self, domain: Domain) -> Vec<Lack>;

    /// Adds the refusals that no single [`Feature`](super::Feature) expresses, and any notices.
    fn review(&self, _program: &Program, _usage: &Usage, _review: &mut Review) {}

    /// The image files, beside PNG, that the engine decodes to the same pixels as the preview.
    /// With `OpenExr` among them, images of floats keep their range.
    fn image_formats(&self) -> &'static [ImageFormat] {
        &[]
    }

    /// Called only for a program without faults or refusals. The main file comes first.
    fn files(&self, job: &Job<'_>) -> Vec<File>;
}

pub struct Job<'a> {
    pub program: &'a Program,
    /// For its preview scene.
    pub effect: &'a Effect,
    /// The graph's name, holding only letters, digits, spaces, `-` and `_`. Every file's path is
    /// this, a dot and more, so that the files of two graphs never meet.
    pub stem: &'a str,
    /// One for each of `program.textures`, but for scene textures and those that no pass reads.
    pub images: Vec<Option<Image>>,
}

impl Job<'_> {
    /// The path of one of the effect's files: `stem.ending`.
    pub fn path(&self, ending: &str) -> String {
        format!("{}.{ending}", self.stem)
    }

    pub fn image(&self, texture: usize) -> Option<&Image> {
        self.images.get(texture)?.as_ref()
    }

    pub fn image_files(&self) -> impl Iterator<Item = File> {
        self.images.iter().flatten().map(|image| File::bytes(&image.path, image.bytes.clone()))
    }

    /// The sentence that opens each generated file, safe inside any comment.
    pub fn banner(&self) -> String {
        format!("Exported by fxloom from \"{}\". Change the graph, not this file.", self.stem)
    }
}
