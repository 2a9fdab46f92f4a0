//! The things that an effect may need and a target may lack.

use std::fmt;

use crate::document::Domain;
use crate::types::{Compare, Cull, Dimension, SceneInput, Wrap};

pub const LIGHT_INPUTS: [SceneInput; 3] =
    [SceneInput::LightDirection, SceneInput::LightColor, SceneInput::Ambient];
pub const CAMERA_INPUTS: [SceneInput; 3] =
    [SceneInput::CameraPosition, SceneInput::WorldFromView, SceneInput::ClipFromView];
pub const PARTICLE_INPUTS: [SceneInput; 2] = [SceneInput::ParticleAge, SceneInput::ParticleData];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Feature {
    /// A scene input, in either stage.
    Input(SceneInput),
    /// A scene input that feeds `position` or a Per Vertex node.
    VertexInput(SceneInput),
    /// A Lit pass.
    Lit,
    /// A Lit pass's `light` input.
    CustomLight,
    ModelMaterial,
    SceneColor,
    SceneDepth,
    /// A read of the engine's sky or reflection probe.
    Environment,
    /// Any but the default, `D2`.
    Dimension(Dimension),
    VertexMovement,
    /// A pass's `pixel_position`.
    DepthOutput,
    PerVertex,
    SeveralPasses,
    /// A pass with geometry of its own.
    Layers,
    Buffers,
    CustomBlend,
    /// Any but the default, `Back`.
    Cull(Cull),
    /// Any but the default, `LessEqual`.
    DepthTest(Compare),
    BlendedDepthWrite,
    DepthBias,
    Stencil,
    ColorMask,
    Wrap(Wrap),
}

impl Feature {
    /// Every depth test that an effect has to ask for.
    pub const DEPTH_TESTS: [Self; 7] = [
        Self::DepthTest(Compare::Never),
        Self::DepthTest(Compare::Less),
        Self::DepthTest(Compare::Equal),
        Self::DepthTest(Compare::Greater),
        Self::DepthTest(Compare::NotEqual),
        Self::DepthTest(Compare::GreaterEqual),
        Self::DepthTest(Compare::Always),
    ];
}

impl fmt::Display for Feature {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Input(input) => write!(formatter, "the {}", input.title()),
            Self::VertexInput(input) => {
                write!(formatter, "the {} in the vertex stage", input.title())
            }
            Self::Lit => write!(formatter, "Lit passes"),
            Self::CustomLight => write!(formatter, "shading each light"),
            Self::ModelMaterial => write!(formatter, "the model's material"),
            Self::SceneColor => write!(formatter, "scene colour"),
            Self::SceneDepth => write!(formatter, "scene depth"),
            Self::Environment => write!(formatter, "reflections of the environment"),
            Self::Dimension(Dimension::D2) => write!(formatter, "textures"),
            Self::Dimension(Dimension::Cube) => write!(formatter, "cubemaps"),
            Self::Dimension(Dimension::D3) => write!(formatter, "3D textures"),
            Self::VertexMovement => write!(formatter, "moving vertices"),
            Self::DepthOutput => write!(formatter, "a depth output"),
            Self::PerVertex => write!(formatter, "Per Vertex nodes"),
            Self::SeveralPasses => write!(formatter, "several passes"),
            Self::Layers => write!(formatter, "layers"),
            Self::Buffers => write!(formatter, "buffers"),
            Self::CustomBlend => write!(formatter, "custom blend factors"),
            Self::Cull(Cull::Off) => write!(formatter, "drawing both faces"),
            Self::Cull(cull) => write!(formatter, "culling {cull:?} faces"),
            Self::DepthTest(test) => write!(formatter, "the {test:?} depth test"),
            Self::BlendedDepthWrite => write!(formatter, "writing depth from a blended pass"),
            Self::DepthBias => write!(formatter, "depth bias"),
            Self::Stencil => write!(formatter, "the stencil"),
            Self::ColorMask => write!(formatter, "a colour mask"),
            Self::Wrap(wrap) => write!(formatter, "the {wrap:?} wrap"),
        }
    }
}

/// Something that a target cannot do. An effect that needs it is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limitation {
    pub feature: Feature,
    /// A clause for the artist, such as "2D has no depth buffer".
    pub reason: &'static str,
}

impl Limitation {
    /// Several features that are missing for one reason.
    pub fn all(features: impl IntoIterator<Item = Feature>, reason: &'static str) -> Vec<Self> {
        features.into_iter().map(|feature| Self { feature, reason }).collect()
    }
}

/// What no target has in this domain.
pub fn domain_limitations(domain: Domain) -> Vec<Limitation> {
    use SceneInput::{LightShadow, Normal, Position, RestPosition, Tangent, WorldFromObject};
    match domain {
        Domain::Surface => return Vec::new(),
        Domain::Sprite => {
            let features = [
                Feature::ModelMaterial,
                Feature::Environment,
                Feature::Input(LightShadow),
                Feature::DepthOutput,
            ];
            return Limitation::all(features, "only a surface is part of the 3D scene");
        }
        Domain::Sky => return sky_limitations(),
        Domain::Fullscreen => {}
    }
    let mesh = [Position, RestPosition, Normal, Tangent, WorldFromObject, LightShadow]
        .into_iter()
        .chain(PARTICLE_INPUTS);
    let shape = [
        Feature::ModelMaterial,
        Feature::Environment,
        Feature::VertexMovement,
        Feature::DepthOutput,
        Feature::PerVertex,
        Feature::Cull(Cull::Front),
    ];
    let features = mesh.map(Feature::Input).chain(shape).chain(depth_features());
    Limitation::all(features, "it covers the screen, not a mesh")
}

fn sky_limitations() -> Vec<Limitation> {
    use SceneInput::{
        CameraPosition, IsPlayed, LightColor, LightDirection, Position, Progress, Time,
    };
    let known = [Position, Time, Progress, IsPlayed, LightDirection, LightColor, CameraPosition];
    let inputs = SceneInput::ALL.into_iter().filter(|input| !known.contains(input));
    let scene = [
        Feature::SceneColor,
        Feature::SceneDepth,
        Feature::Environment,
        Feature::DepthOutput,
        Feature::ModelMaterial,
        Feature::VertexMovement,
        Feature::PerVertex,
    ];
    let reason = "a sky has no mesh or screen, and comes before the scene that it lights";
    Limitation::all(inputs.map(Feature::Input).chain(scene), reason)
}

/// What needs a depth buffer.
pub fn depth_features() -> impl Iterator<Item = Feature> {
    let tests = Feature::DEPTH_TESTS.into_iter();
    let tests = tests.filter(|&test| test != Feature::DepthTest(Compare::Always));
    tests.chain([Feature::BlendedDepthWrite, Feature::DepthBias])
}
