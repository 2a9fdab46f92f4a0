//! What a target implements, and what it is given.

use std::path::Path;

use super::capabilities::usage::Usage;
use super::conversion::Packer;
use super::images::{Image, ProjectImage};
use super::layers::LayeredJob;
use super::names::{pass_names, snake_case};
use super::targets::common::Row;
use super::{File, Limitation, Review};
use crate::compile::{ParamForms, Program, ProgramTexture};
use crate::document::{Domain, Effect};
use crate::ir::camel_case;
use crate::types::SceneInput;

pub trait Exporter {
    /// The engine's table of scene inputs, which its backend gives the lowering too.
    fn input(&self, program: &Program, usage: &Usage, input: SceneInput) -> Row;

    /// Why it cannot export the Sky domain.
    fn lacks_sky(&self) -> Option<&'static str> {
        None
    }

    /// What else it cannot do. All the rest must reach the engine with its meaning intact.
    fn limitations(&self, _domain: Domain) -> Vec<Limitation> {
        Vec::new()
    }

    /// Adds the refusals that no single [`Feature`](crate::export::Feature) expresses, and any notices.
    fn review(&self, _program: &Program, _usage: &Usage, _review: &mut Review) {}

    /// Whether the engine reads OpenEXR, so that images of floats can keep their range.
    fn takes_exr(&self) -> bool {
        false
    }

    /// What the engine stores with an image file. Effects that differ in it get a copy each.
    fn import_settings(&self, _texture: &ProgramTexture, _decoded: bool) -> String {
        String::new()
    }

    /// What makes the engine's own texture file, for an 8-bit image that needs one.
    fn packer(&self, _texture: &ProgramTexture, _decoded: bool) -> Option<Packer> {
        None
    }

    /// The root of the game that `folder` lies in, for an engine whose project has no settings file.
    fn game_root<'a>(&self, _folder: &'a Path) -> Option<&'a Path> {
        None
    }

    /// How the export names an image that the game's project has already. `None` copies it, as
    /// when the engine would not read it as the effect needs.
    fn refer_to(&self, _image: &ProjectImage<'_>) -> Option<String> {
        None
    }

    /// Which parameters the engine holds whole. The rest are split into numbers and colours.
    fn param_forms(&self) -> ParamForms {
        ParamForms::default()
    }

    /// Called only for a program without faults or refusals. The main file comes first.
    /// Of files with one path, the first is kept.
    fn files(&self, job: &Job<'_>) -> Vec<File>;

    /// Whether one material draws all the layers, so that [`LayeredJob::whole`] needs images and variants.
    fn layers_share_material(&self) -> bool {
        false
    }

    /// All the files of an effect that has layers: what [`Self::files`] gives for each of its
    /// materials, their meshes, and first the scene or object that the game spawns.
    fn layered_files(&self, _job: &LayeredJob<'_>) -> Vec<File> {
        Vec::new()
    }
}

pub struct Job<'a> {
    pub program: &'a Program,
    pub usage: &'a Usage,
    /// For its preview scene.
    pub effect: &'a Effect,
    /// The graph's name, holding only letters, digits, spaces, `-` and `_`; for a layer, that, a dot and more. Each own file's path is
    /// this, a dot and more, so that the files of two graphs never meet.
    pub stem: &'a str,
    /// One for each of `program.textures`, but for scene textures and those that no pass reads.
    pub images: Vec<Option<Image>>,
    pub variants: Vec<Variant<'a>>,
}

pub struct Variant<'a> {
    /// As the artist typed it.
    pub name: &'a str,
    /// Lower-case words joined by `_`, which no other variant has. It may be a keyword.
    pub key: String,
    /// The same steps and stem, with this variant's values and images.
    pub job: Job<'a>,
}

impl Variant<'_> {
    /// The path of one of its own files: `stem.key.ending`.
    pub fn path(&self, ending: &str) -> String {
        self.job.variant_path(Some(&self.key), ending)
    }
}

impl<'a> Job<'a> {
    /// This job, and then each variant's.
    pub fn with_variants(&self) -> impl Iterator<Item = &Self> {
        [self].into_iter().chain(self.variants.iter().map(|variant| &variant.job))
    }

    /// The path of one of the effect's files: `stem.ending`.
    pub fn path(&self, ending: &str) -> String {
        format!("{}.{ending}", self.stem)
    }

    /// The same for the variant with this key, if there is one: `stem.key.ending`.
    pub fn variant_path(&self, key: Option<&str>, ending: &str) -> String {
        key.map_or_else(|| self.path(ending), |key| self.path(&format!("{key}.{ending}")))
    }

    /// What starts the path of each pass's own files. The first keeps its name as passes are added.
    pub fn pass_stems(&self) -> impl Iterator<Item = String> {
        let later = pass_names(self.program).into_iter().skip(1).map(|name| self.path(&name));
        [self.stem.to_owned()].into_iter().chain(later)
    }

    /// A name for one of the effect's types in a script, such as `FireMaterial`.
    pub fn type_name(&self, ending: &str) -> String {
        camel_case(&snake_case(self.stem)) + ending
    }

    pub fn image(&self, texture: usize) -> Option<&Image> {
        self.images.get(texture)?.as_ref()
    }

    /// Each texture that has an image, with its index.
    pub fn exported_images(&self) -> impl Iterator<Item = (usize, &'a ProgramTexture, &Image)> {
        let textures = self.program.textures.iter().enumerate();
        textures.filter_map(|(index, texture)| Some((index, texture, self.image(index)?)))
    }

    /// The same, less the sprite, which the engine binds by itself.
    pub fn material_textures(&self) -> impl Iterator<Item = (usize, &'a ProgramTexture, &Image)> {
        self.exported_images().filter(|(_, texture, _)| !texture.is_sprite)
    }

    /// The copies that it and its variants need.
    pub fn image_files(&self) -> impl Iterator<Item = File> {
        self.with_variants().flat_map(|job| job.images.iter().flatten()).filter_map(Image::file)
    }

    /// The stem, less what a layer adds to it.
    pub fn graph_name(&self) -> &'a str {
        self.stem.split('.').next().unwrap_or_default()
    }

    /// The sentence that opens each generated file, safe inside any comment.
    pub fn banner(&self) -> String {
        format!(
            "Exported by fxloom from \"{}\". Change the graph, not this file.",
            self.graph_name()
        )
    }
}
