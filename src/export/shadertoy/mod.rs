//! The `shadertoy` target: one `mainImage` that draws every pass over a background.

mod shader;

use super::exporter::{Exporter, Job};
use super::usage::Usage;
use super::wrapper::{depth_features, used_textures};
use super::{Feature, File, Lack, Review};
use crate::compile::{Program, TextureSource};
use crate::document::Domain;
use crate::types::{ColorSpace, Cull, Place, SceneInput, Wrap};

const CHANNELS: usize = 4;

pub struct Shadertoy;

impl Exporter for Shadertoy {
    fn lacks(&self, _domain: Domain) -> Vec<Lack> {
        let inputs = SceneInput::ALL.into_iter().filter(|input| shader::value(*input).is_none());
        let vertices = [Feature::VertexMovement, Feature::PerVertex, Feature::Cull(Cull::Front)];
        let buffers = depth_features().chain([Feature::Stencil, Feature::SceneDepth]);
        [
            Lack::all(inputs.map(Feature::Input), "it has no mesh, camera or light"),
            Lack::all(vertices, "it has no vertex stage"),
            Lack::all(buffers, "it has no depth or stencil buffer"),
            Lack::all([Feature::Wrap(Wrap::Mirror)], "its channels only clamp or repeat"),
        ]
        .concat()
    }

    fn review(&self, program: &Program, _usage: &Usage, review: &mut Review) {
        for (channel, (_, texture)) in used_textures(program).into_iter().enumerate() {
            let origin = texture.origin.and_then(|origin| program.origins.get(origin as usize));
            let place = match (&texture.param, origin) {
                (Some((name, _)), _) => Place::Param(name.clone()),
                (None, Some(origin)) => Place::Node { path: origin.path.clone(), port: None },
                (None, None) => Place::Effect,
            };
            if channel >= CHANNELS {
                review
                    .refuse(place, format!("Shadertoy has only {CHANNELS} channels for textures"));
                continue;
            }
            let is_decoded = program.color_space == ColorSpace::Linear
                && texture.source == TextureSource::File
                && texture.settings.color;
            let filtering = match is_decoded {
                true => {
                    "; Shadertoy makes its mipmaps in gamma, so fine detail darkens where it is minified"
                }
                false => "",
            };
            let notice = format!(
                "pasted code carries no image: choose one for iChannel{channel}{filtering}"
            );
            review.note(place, notice);
        }
    }

    fn files(&self, job: &Job<'_>) -> Vec<File> {
        [shader::file(job)].into_iter().chain(job.image_files()).collect()
    }
}
