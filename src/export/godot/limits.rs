//! What Godot cannot do, and where its picture differs from the preview's.

use super::state::{draws_nothing, stencil_mode};
use super::{CAMERA_INPUTS, Carrier, LIGHT_INPUTS};
use crate::compile::{Program, ProgramPass};
use crate::document::Domain;
use crate::export::usage::{Usage, pass_place};
use crate::export::{Feature, Lack, Review};
use crate::types::{Blend, ColorMask, ColorSpace, Compare, Cull, SceneInput};

pub fn lacks(domain: Domain) -> Vec<Lack> {
    let everywhere = [
        Lack::all([Feature::CustomBlend], "it has only the named blend modes"),
        Lack::all([Feature::VertexSceneTexture], "only its fragment stage can read the screen"),
    ];
    let in_domain = match domain {
        Domain::Surface => Lack::all(
            [
                Compare::Never,
                Compare::Less,
                Compare::Equal,
                Compare::NotEqual,
                Compare::GreaterEqual,
            ]
            .map(Feature::DepthTest),
            "its depth tests are LessEqual, Greater and Always",
        ),
        Domain::Sprite => [flat_lacks(), sprite_lacks()].concat(),
        Domain::Fullscreen => [flat_lacks(), fullscreen_lacks()].concat(),
    };
    [everywhere.concat(), in_domain].concat()
}

fn flat_lacks() -> Vec<Lack> {
    let tests = Feature::DEPTH_TESTS
        .into_iter()
        .filter(|&test| test != Feature::DepthTest(Compare::Always));
    let buffers = [Feature::DepthWrite(true), Feature::DepthBias, Feature::Stencil];
    [
        Lack::all(tests.chain(buffers), "it is drawn without a depth or stencil buffer"),
        Lack::all([Feature::Cull(Cull::Front)], "it always faces the viewer"),
        Lack::all([Feature::Input(SceneInput::Uv2)], "it has one set of UVs"),
    ]
    .concat()
}

fn sprite_lacks() -> Vec<Lack> {
    let scene = CAMERA_INPUTS.into_iter().chain(LIGHT_INPUTS).map(Feature::Input);
    [
        Lack::all(scene.chain([Feature::SceneDepth]), "a 2D shader cannot see the 3D scene"),
        Lack::all([Feature::SeveralPasses], "2D nodes draw only a material's first pass"),
        Lack::all(
            [Feature::VertexInput(SceneInput::SpriteRect)],
            "only its fragment stage can read the sprite",
        ),
    ]
    .concat()
}

fn fullscreen_lacks() -> Vec<Lack> {
    use SceneInput::{Normal, ParticleAge, ParticleData, Position, Tangent, WorldFromObject};
    let mesh = [Position, Normal, Tangent, WorldFromObject, ParticleAge, ParticleData];
    let vertices = [Feature::VertexMovement, Feature::PerVertex];
    Lack::all(
        mesh.map(Feature::Input).into_iter().chain(vertices),
        "it covers the screen, not a mesh",
    )
}

pub fn review(program: &Program, usage: &Usage, review: &mut Review) {
    let carrier = Carrier::of(program, usage);
    for pass in &program.passes {
        for refusal in state_refusals(pass, carrier) {
            review.refuse(pass_place(pass), refusal);
        }
    }
    let mut blended = program.passes.iter().filter(|pass| pass.state.blend != Blend::Opaque);
    if let Some(pass) = blended.find(|pass| !draws_nothing(&pass.state))
        && let Some(notice) = blending_notice(carrier, program.color_space)
    {
        review.note(pass_place(pass), notice);
    }
    if let Some(place) = usage.place_of(Feature::Input(SceneInput::ParticleData)) {
        let notice = "Godot's particles fill this with rotation, phase, animation frame and \
                      lifetime, unless their process shader sets CUSTOM";
        review.note(place.clone(), notice);
    }
    if carrier == Carrier::Sprite
        && let Some(place) = usage.place_of(Feature::VertexInput(SceneInput::Uv))
    {
        let notice = "in Godot's vertex stage, UV is right on a sprite or a rectangle, but not on \
                      a polygon or a mesh";
        review.note(place.clone(), notice);
    }
}

fn state_refusals(pass: &ProgramPass, carrier: Carrier) -> Vec<String> {
    let state = &pass.state;
    let mut refusals = Vec::new();
    if state.color_mask != ColorMask::default() && !draws_nothing(state) {
        refusals.push("Godot's colour mask writes either every channel or none".to_owned());
    }
    if carrier != Carrier::Mesh {
        return refusals;
    }
    if state.depth_test == Compare::Always && state.writes_depth() {
        let refusal =
            "Godot cannot write depth under the Always depth test; turn depth writing off";
        refusals.push(refusal.to_owned());
    }
    if let Some(Err(reason)) = state.stencil.map(stencil_mode) {
        refusals.push(format!("Godot's stencil {reason}"));
    }
    refusals
}

fn blending_notice(carrier: Carrier, space: ColorSpace) -> Option<&'static str> {
    match (carrier, space) {
        (Carrier::Sprite, ColorSpace::Linear) => Some(
            "Godot blends 2D in gamma unless the project turns on HDR 2D, so half-transparent \
             white over black is 60/255 darker than in the preview; use the Gamma colour space \
             or HDR 2D",
        ),
        (Carrier::Mesh | Carrier::CameraQuad, ColorSpace::Gamma) => Some(
            "Godot's Forward+ and Mobile renderers blend 3D in linear light, so half-transparent \
             white over black is 60/255 lighter than in the preview; use the Linear colour space",
        ),
        _ => None,
    }
}
