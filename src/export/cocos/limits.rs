//! What Cocos Creator cannot do, and where its picture differs from the preview's.

use super::webgl1::Webgl1;
use crate::compile::{Op, Program, TextureSource};
use crate::document::Domain;
use crate::export::usage::{Usage, pass_place};
use crate::export::wrapper::{depth_features, domain_lacks};
use crate::export::{Feature, Lack, Review};
use crate::types::{Blend, ColorSpace, Cull, SceneInput};

pub fn lacks(domain: Domain) -> Vec<Lack> {
    let particles = [SceneInput::ParticleAge, SceneInput::ParticleData].map(Feature::Input);
    let mut lacks = domain_lacks(domain);
    lacks.extend(Lack::all(particles, "its particles take only its own particle effects"));
    lacks.extend(Lack::all([Feature::SceneDepth], "it gives a material no depth texture"));
    if domain != Domain::Fullscreen {
        lacks.extend(Lack::all([Feature::SceneColor], "it gives a material no copy of the screen"));
    }
    if domain != Domain::Surface {
        lacks.extend(canvas_lacks());
    }
    if domain == Domain::Sprite {
        lacks.extend(sprite_lacks());
    }
    lacks
}

fn canvas_lacks() -> Vec<Lack> {
    let camera = [SceneInput::CameraPosition, SceneInput::WorldFromView, SceneInput::CameraSlope];
    [
        Lack::all(camera.map(Feature::Input), "it is drawn by the canvas's camera"),
        Lack::all([Feature::Stencil], "UI masks set it for themselves"),
    ]
    .concat()
}

fn sprite_lacks() -> Vec<Lack> {
    [
        Lack::all(depth_features(), "it is drawn without a depth buffer"),
        Lack::all([Feature::Cull(Cull::Front)], "a flipped sprite must show too"),
        Lack::all([Feature::Input(SceneInput::Uv2)], "it has one set of UVs"),
        Lack::all(
            [Feature::Input(SceneInput::WorldFromObject)],
            "sprites are batched without their transforms",
        ),
        Lack::all(
            [Feature::VertexInput(SceneInput::SpriteRect)],
            "only its fragment stage can read the sprite",
        ),
    ]
    .concat()
}

pub fn review(program: &Program, usage: &Usage, review: &mut Review) {
    if program.color_space == ColorSpace::Linear {
        review_linear(program, review);
    }
    if program.domain == Domain::Surface
        && let Some(place) = usage.place_of(Feature::Input(SceneInput::VertexColor))
    {
        let notice = "in Cocos Creator, untick USE_VERTEX_COLOR on the material of a mesh that has \
                      no colours, or they read as black";
        review.note(place.clone(), notice);
    }
    if let Some(step) = Webgl1::of(program).obstacle {
        let notice = "this needs GLSL ES 3.00, so in Cocos Creator the effect draws nothing where \
                      only WebGL 1 or OpenGL ES 2 is to be had";
        review.note(program.place_of(step), notice);
    }
}

fn review_linear(program: &Program, review: &mut Review) {
    if program.domain != Domain::Fullscreen
        && let Some(pass) = program.passes.iter().find(|pass| pass.state.blend != Blend::Opaque)
    {
        let notice = "Cocos Creator blends in gamma, so half-transparent white over black is \
                      60/255 darker than in the preview; the Gamma colour space matches";
        review.note(pass_place(pass), notice);
    }
    let is_decoded = |index: usize| {
        let texture = &program.textures[index];
        texture.source == TextureSource::File && texture.settings.color
    };
    let mut steps = program.reached().into_iter();
    if let Some(step) =
        steps.find(|&it| matches!(program.step(it).op, Op::Texture(i) if is_decoded(i)))
    {
        let notice = "Cocos Creator filters a texture before it is decoded, so half-way between a \
                      black and a white texel it is 60/255 darker than in the preview";
        review.note(program.place_of(step), notice);
    }
}
