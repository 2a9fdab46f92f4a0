//! Unity 2021.3 and later: one shader and material for both URP and the built-in pipeline.

mod assets;
mod host;
mod limits;
mod program;
mod properties;
mod shaderlab;
mod state;

use super::exporter::{Exporter, Job};
use super::ground::Ground;
use super::identity::Script;
use super::usage::Usage;
use super::{Feature, File, Lack, Review};
use crate::compile::Program;
use crate::document::Domain;
use crate::print::Dialect;
use crate::types::{SceneInput, Type};

pub struct Unity;

impl Exporter for Unity {
    fn lacks(&self, domain: Domain) -> Vec<Lack> {
        limits::lacks(domain)
    }

    fn review(&self, program: &Program, usage: &Usage, review: &mut Review) {
        limits::review(program, usage, review);
    }

    fn files(&self, job: &Job<'_>) -> Vec<File> {
        let usage = Usage::of(job.program);
        let mut files = vec![shaderlab::file(job, &usage), program::file(job, &usage)];
        files.push(assets::material(job));
        files.extend(scripts(job, &usage));
        let metas: Vec<File> = files.iter().map(|file| assets::meta(&file.path)).collect();
        files.extend(job.image_files().chain(metas).chain(assets::texture_metas(job)));
        files
    }
}

const SPRITE: Script = Script { purpose: "Sprite", template: include_str!("scripts/sprite.cs.in") };
const GROUND: Script = Script { purpose: "Ground", template: include_str!("scripts/ground.cs.in") };
const CAMERA: Script = Script { purpose: "Camera", template: include_str!("scripts/camera.cs.in") };
const LIGHT: Script = Script { purpose: "Light", template: include_str!("scripts/light.cs.in") };
const DEPTH: Script = Script { purpose: "Depth", template: include_str!("scripts/depth.cs.in") };

const LIGHT_INPUTS: [SceneInput; 3] =
    [SceneInput::LightDirection, SceneInput::LightColor, SceneInput::Ambient];
const PARTICLE_INPUTS: [SceneInput; 2] = [SceneInput::ParticleAge, SceneInput::ParticleData];

fn reads_any(usage: &Usage, inputs: &[SceneInput]) -> bool {
    inputs.iter().any(|&input| usage.place_of(Feature::Input(input)).is_some())
}

fn scripts(job: &Job<'_>, usage: &Usage) -> Vec<File> {
    let program = job.program;
    let ground = Ground::of(program).filter(|_| program.domain == Domain::Surface);
    let height = ground.as_ref().and_then(|ground| ground.height);
    let height = height.map(|slot| properties::name(&program.params[slot].identifier));
    let padding = Dialect::Hlsl.literal(Type::Float, [program.sprite_padding; 4]);
    let values = [("height", height.as_deref().unwrap_or_default()), ("padding", &padding)];
    let scripts = [
        (program.domain == Domain::Sprite, SPRITE),
        (program.domain == Domain::Fullscreen, CAMERA),
        (ground.is_some(), GROUND),
        (program.domain != Domain::Surface && reads_any(usage, &LIGHT_INPUTS), LIGHT),
        (usage.place_of(Feature::SceneDepth).is_some(), DEPTH),
    ];
    // Unity finds a component only in a file of its class's name, hence the folder.
    let file = |script: Script| {
        File::text(
            job.path(&format!("scripts/{}.cs", script.class(job))),
            script.text(job, &values),
        )
    };
    scripts
        .into_iter()
        .filter(|(is_needed, _)| *is_needed)
        .map(|(_, script)| file(script))
        .collect()
}
