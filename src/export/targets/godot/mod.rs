//! Godot 4.5 and later: a shader for each pass, the material that chains them, and its helpers.

mod backend;
mod buffers;
mod canvas;
mod inline;
mod inputs;
mod instance;
mod layers;
mod limits;
mod merge;
mod mipmaps;
mod model;
mod resources;
mod scripts;
mod shader;
mod shadows;
mod sky;
mod spatial;
mod state;
mod textures;
mod uniforms;
mod values;
mod varyings;

use std::borrow::Cow;

use crate::compile::{ParamForms, Program, ProgramPass, ProgramTexture};
use crate::document::Domain;
use crate::export::capabilities::feature::{CAMERA_INPUTS, LIGHT_INPUTS};
use crate::export::capabilities::usage::Usage;
use crate::export::conversion::Packer;
use crate::export::exporter::{Exporter, Job};
use crate::export::ground::Ground;
use crate::export::images::ProjectImage;
use crate::export::layers::LayeredJob;
use crate::export::targets::common::Row;
use crate::export::{Feature, File, Limitation, Review};
use crate::lower::Conventions;
use crate::types::SceneInput;

pub struct Godot;

/// Whether the effect is drawn on a `CanvasLayer`, where it blends in its own shader.
pub fn is_overlay(program: &Program) -> bool {
    DrawKind::of(program, &Usage::of(program)) == DrawKind::Overlay
}

impl Exporter for Godot {
    fn input(&self, program: &Program, usage: &Usage, input: SceneInput) -> Row {
        inputs::input(program, DrawKind::of(program, usage), input)
    }

    fn limitations(&self, domain: Domain) -> Vec<Limitation> {
        limits::limitations(domain)
    }

    fn review(&self, program: &Program, usage: &Usage, review: &mut Review) {
        limits::review(program, usage, review);
        if review.refusals.is_empty() {
            varyings::review(program, usage, review);
        }
    }

    fn takes_exr(&self) -> bool {
        true
    }

    fn refer_to(&self, image: &ProjectImage<'_>) -> Option<String> {
        textures::refer_to(image)
    }

    fn packer(&self, texture: &ProgramTexture, decoded: bool) -> Option<Packer> {
        textures::packer(texture, decoded)
    }

    fn param_forms(&self) -> ParamForms {
        ParamForms { ramp_textures: true, matrices: true, ..ParamForms::default() }
    }

    fn files(&self, job: &Job<'_>) -> Vec<File> {
        let asset = Asset::new(job);
        let mut files: Vec<File> =
            (0..asset.passes.len()).map(|pass| shader::file(&asset, pass)).collect();
        files.extend(buffers::files(&asset));
        files.extend(resources::files(&asset));
        files.extend(scripts::files(&asset));
        files.extend(textures::files(job));
        files
    }

    fn layered_files(&self, job: &LayeredJob<'_>) -> Vec<File> {
        let materials = job.materials().flat_map(|job| self.files(job));
        layers::files(job).into_iter().chain(materials).collect()
    }
}

/// What the material is drawn on, which decides the type of its shaders.
#[derive(Clone, Copy, PartialEq, Eq)]
enum DrawKind {
    Mesh,
    Sprite,
    /// A `ColorRect` over the game's world, in 2D or 3D.
    Overlay,
    /// A quad held before the 3D camera, for fullscreen effects that need more than the picture.
    CameraQuad,
    Sky,
}

impl DrawKind {
    fn of(program: &Program, usage: &Usage) -> Self {
        let needs_3d = usage.reads_any(&[LIGHT_INPUTS, CAMERA_INPUTS].concat())
            || usage.has(Feature::SceneDepth)
            || usage.has(Feature::SeveralPasses);
        match program.domain {
            Domain::Surface => Self::Mesh,
            Domain::Sprite => Self::Sprite,
            Domain::Fullscreen if needs_3d => Self::CameraQuad,
            Domain::Fullscreen => Self::Overlay,
            Domain::Sky => Self::Sky,
        }
    }

    fn is_spatial(self) -> bool {
        matches!(self, Self::Mesh | Self::CameraQuad)
    }
}

/// What all the files of one export agree on.
struct Asset<'a> {
    job: &'a Job<'a>,
    /// The job's, with the steps that shadows add.
    program: Cow<'a, Program>,
    kind: DrawKind,
    conventions: Conventions,
    ground: Option<Ground>,
    /// The effect's own, and then any that only cast shadows.
    passes: Vec<MaterialPass>,
}

/// One shader in the material's chain.
struct MaterialPass {
    path: String,
    pass: ProgramPass,
    state: state::PassState,
    shadowed: shadows::Shadowed,
}

impl<'a> Asset<'a> {
    fn new(job: &'a Job<'a>) -> Self {
        let kind = DrawKind::of(job.program, job.usage);
        let ground = Ground::of(job.program).filter(|_| kind == DrawKind::Mesh);
        let mut program = Cow::Borrowed(job.program);
        let (mut passes, mut casters) = (Vec::new(), Vec::new());
        let states = state::of_passes(job.program, kind, ground.is_some());
        for ((pass, state), stem) in job.program.passes.iter().zip(states).zip(job.pass_stems()) {
            if kind == DrawKind::Mesh && state.is_transparent {
                casters.extend(shadows::caster(&mut program, pass).map(|pass| MaterialPass {
                    path: format!("{stem}.shadow-caster.gdshader"),
                    state: state::of_caster(job.program, &pass),
                    pass,
                    shadowed: shadows::Shadowed::default(),
                }));
            }
            let shadowed = shadows::Shadowed::of(&mut program, pass);
            passes.push(MaterialPass {
                path: stem + ".gdshader",
                pass: pass.clone(),
                state,
                shadowed,
            });
        }
        passes.append(&mut casters);
        if kind == DrawKind::Sky {
            // Its one shader blends them all.
            passes.truncate(1);
        }
        Self {
            job,
            kind,
            conventions: backend::conventions(&program, kind),
            ground,
            passes,
            program,
        }
    }
}
