//! What the targets that take ordinary WGSL or GLSL have in common.

mod bindings;
pub mod description;
mod entries;
pub mod glsl;
mod snippets;
pub mod wgsl;

pub use bindings::{Bindings, Bound};
pub use entries::{Entries, Wiring};
pub use snippets::{Snippets, Words};

use super::usage::stages;
use super::{Feature, Lack};
use crate::compile::{Op, Program, ProgramPass, ProgramTexture, TextureSource};
use crate::document::Domain;
use crate::print::Dialect;
use crate::types::{
    Blend, BlendFactor, BlendFactors, ColorMask, Compare, Cull, RenderState, SceneInput, Type,
};

/// The textures that some pass reads, with their indices.
pub fn used_textures(program: &Program) -> Vec<(usize, &ProgramTexture)> {
    let reached = stages(program, &program.passes).into_iter();
    let mut indices: Vec<usize> = reached
        .filter_map(|(step, _)| match program.steps[step.0 as usize].op {
            Op::Texture(index) => Some(index),
            _ => None,
        })
        .collect();
    indices.sort_unstable();
    indices.dedup();
    indices.into_iter().map(|index| (index, &program.textures[index])).collect()
}

/// A texture's name in a shader. Those of the scene have fixed names, for snippets to use.
pub fn texture_name(texture: &ProgramTexture) -> &str {
    match texture.source {
        TextureSource::SceneColor => "fx_scene_color",
        TextureSource::SceneDepth => "fx_scene_depth",
        TextureSource::File | TextureSource::Builtin(_) => &texture.identifier,
    }
}

/// The size of a padded sprite's quad, where the sprite's own is 1.
pub fn growth(program: &Program, dialect: Dialect) -> Option<String> {
    (program.domain == Domain::Sprite && program.sprite_padding > 0.0)
        .then(|| dialect.literal(Type::Float, [1.0 + 2.0 * program.sprite_padding; 4]))
}

/// The UV of a sprite, from one that spans its quad.
pub fn padded_uv(program: &Program, dialect: Dialect, uv: &str) -> String {
    match growth(program, dialect) {
        Some(growth) => format!("({uv} - 0.5) * {growth} + 0.5"),
        None => uv.to_owned(),
    }
}

/// A mesh input of the triangle that a fullscreen effect covers. `fx_corner` is the vertex's UV.
pub fn fullscreen_input(input: SceneInput, dialect: Dialect) -> String {
    match input {
        SceneInput::VertexColor => dialect.literal(Type::Vec4, [1.0; 4]),
        _ => "fx_corner".to_owned(),
    }
}

/// What a fullscreen effect cannot have, since it is drawn over everything.
pub fn domain_lacks(domain: Domain) -> Vec<Lack> {
    use SceneInput::{Normal, ParticleAge, ParticleData, Position, Tangent, WorldFromObject};
    if domain != Domain::Fullscreen {
        return Vec::new();
    }
    let mesh =
        [Position, Normal, Tangent, WorldFromObject, ParticleAge, ParticleData].map(Feature::Input);
    let shape = [Feature::VertexMovement, Feature::PerVertex, Feature::Cull(Cull::Front)];
    let features = mesh.into_iter().chain(shape).chain(depth_features());
    Lack::all(features, "it covers the screen, not a mesh")
}

/// What needs a depth buffer.
pub fn depth_features() -> impl Iterator<Item = Feature> {
    let tests = Feature::DEPTH_TESTS
        .into_iter()
        .filter(|&test| test != Feature::DepthTest(Compare::Always));
    tests.chain([Feature::DepthWrite(true), Feature::DepthBias])
}

/// A pass's state, with the depth buffer left alone under a fullscreen effect.
pub fn drawn_state(program: &Program, pass: &ProgramPass) -> RenderState {
    match program.domain {
        Domain::Fullscreen => {
            RenderState { depth_test: Compare::Always, depth_write: Some(false), ..pass.state }
        }
        Domain::Surface | Domain::Sprite => pass.state,
    }
}

/// The blend factors, and whether the shader must multiply its colour by alpha for them. An
/// 8-bit target clamps a colour before it blends, which would dim a faint HDR glow.
pub fn premultiplied_blend(blend: Blend) -> (Option<BlendFactors>, bool) {
    let premultiplies = matches!(blend, Blend::Alpha | Blend::Additive);
    let factors = blend.factors().map(|factors| match premultiplies {
        true => BlendFactors { color: (BlendFactor::One, factors.color.1), ..factors },
        false => factors,
    });
    (factors, premultiplies)
}

/// Those of the letters `rgba` that a mask lets through.
pub fn written_channels(ColorMask(red, green, blue, alpha): ColorMask) -> String {
    let channels = [(red, 'r'), (green, 'g'), (blue, 'b'), (alpha, 'a')];
    channels.into_iter().filter_map(|(is_on, letter)| is_on.then_some(letter)).collect()
}

/// The slope factor and the constant units of a depth bias, where less is nearer.
pub fn depth_offset(state: &RenderState) -> [i32; 2] {
    // As in the preview: one unit would not cover the rounding between two coplanar triangles.
    const UNITS_PER_STEP: i32 = 16;
    [-1, -UNITS_PER_STEP].map(|scale| state.depth_bias.saturating_mul(scale))
}

/// The parts that have any text, with one empty line between each and the next.
pub fn paragraphs<T: AsRef<str>>(parts: impl IntoIterator<Item = T>) -> String {
    let mut text = String::new();
    for part in parts {
        let part = part.as_ref().trim_matches('\n');
        if !part.is_empty() {
            text.extend([if text.is_empty() { "" } else { "\n" }, part, "\n"]);
        }
    }
    text
}

/// A template with each `{{key}}` replaced. Values are never searched for keys themselves.
pub fn fill(template: &str, values: &[(&str, &str)]) -> String {
    let mut pieces = template.split("{{");
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (key, rest) = piece.split_once("}}").unwrap_or_default();
        match values.iter().find(|(name, _)| *name == key) {
            Some((_, value)) => text.extend([*value, rest]),
            None => text.extend(["{{", piece]),
        }
    }
    text
}
