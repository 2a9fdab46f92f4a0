//! What a target tells the lowering: its engine's own values, in the engine's own conventions.

use super::{Conventions, Optimization, Output, Space, build};
use crate::compile::{Program, ProgramTexture};
use crate::ir::Expr;
use crate::types::{ModelMap, SceneInput};

/// Why an engine lacks something: a clause for the artist, such as "it has one set of UVs".
pub type Unsupported = &'static str;

/// Names that a backend declares for itself start with `fx_`. Only what [`Self::input`] gives may
/// use the entry point's variables; anything else that does goes through [`build::entry_value`].
pub trait Backend {
    fn program(&self) -> &Program;

    fn conventions(&self) -> &Conventions;

    fn optimization(&self) -> Optimization {
        Optimization::Off
    }

    /// The engine's table of scene inputs. Write it as a `match` with no wildcard.
    fn input(&self, input: SceneInput) -> Result<Builtin, Unsupported>;

    /// Where `Program::uniforms[slot]` is stored.
    fn uniform(&self, slot: usize) -> Uniform;

    /// One of `Program::textures` that is an image.
    fn texture(&self, index: usize) -> Texture;

    /// Reads a texture at the engine's UV, which is three wide for a cubemap or a 3D texture.
    fn sample(&self, _index: usize, object: Expr, uv: Expr, level: Level) -> Expr {
        build::sample(object, uv, level)
    }

    /// The model's own material at the engine's UV, in the engine's colour space and world.
    fn model_map(&self, map: ModelMap, _uv: Expr, _level: Level) -> Expr {
        match map.fallback() {
            Some(value) => build::constant(map.ty(), [value; 4]),
            None => {
                let normal = build::convention("fx_unit", vec![build::input(SceneInput::Normal)]);
                self.conventions().direction_for_engine(normal)
            }
        }
    }

    /// The fog's colour and amount at this pixel, in the terms of [`Self::finish_color`]'s result.
    /// `None` leaves fog to the engine.
    fn fog(&self) -> Option<Expr> {
        None
    }

    /// The same at a point of the engine's world, for a pass with a pixel position.
    fn fog_at(&self, _position: Expr) -> Option<Expr> {
        self.fog()
    }

    /// Three or four floats of what was drawn before, at the engine's screen UV.
    fn scene_color(&self, uv: Expr) -> Expr;

    /// The distance of that along the camera's forward axis.
    fn scene_depth(&self, uv: Expr) -> Expr;

    /// Three floats of the prefiltered environment, in the engine's colour space. `direction` is
    /// unit and in the engine's world, and `roughness` is perceptual.
    fn environment(&self, _direction: Expr, _roughness: Expr) -> Expr {
        build::floats(&[0.0; 3])
    }

    /// What the engine does to a colour of an Unlit pass, before fog and blending.
    fn finish_color(&self, color: Expr) -> Expr {
        color
    }

    /// The pixels that are drawn along one that is shown, where a picture may be stretched.
    fn resolution(&self) -> Option<Expr> {
        None
    }

    /// Whether the vertex stage must place even a vertex that the pass leaves where it is.
    fn needs_position(&self) -> bool;

    /// Whether a Lit pass must give even a normal that it does not bend.
    fn needs_normal(&self) -> bool {
        false
    }

    /// More outputs of a Lit pass's fragment stage, which the backend's own lighting reads.
    fn lighting_outputs(&self) -> Vec<(Output, Expr)> {
        Vec::new()
    }

    /// Whether a Lit pass must give each pixel's position and view direction.
    fn needs_view(&self) -> bool {
        false
    }
}

/// A row of an engine's table: how each stage gets a scene input.
#[derive(Clone)]
pub struct Builtin {
    pub vertex: Option<Expr>,
    /// `None` takes it from the vertex stage, as a varying.
    pub fragment: Option<Expr>,
    /// For a colour that is not in the engine's usual space.
    pub(super) space: Option<Space>,
    pub(super) is_converted: bool,
    pub(super) is_padded: bool,
}

impl Builtin {
    fn new(vertex: Option<Expr>, fragment: Option<Expr>) -> Self {
        Self { vertex, fragment, space: None, is_converted: false, is_padded: false }
    }

    pub fn vertex(value: Expr) -> Self {
        Self::new(Some(value), None)
    }

    pub fn fragment(value: Expr) -> Self {
        Self::new(None, Some(value))
    }

    pub fn both(value: Expr) -> Self {
        Self::new(Some(value.clone()), Some(value))
    }

    pub fn each(vertex: Expr, fragment: Expr) -> Self {
        Self::new(Some(vertex), Some(fragment))
    }

    /// The same in both stages, and in the graph's conventions.
    pub fn constant(input: SceneInput, numbers: [f32; 4]) -> Self {
        Self::both(build::constant(input.ty(), numbers)).converted()
    }

    /// [`SceneInput::RectUv`] where a sprite is never sliced.
    pub fn plain_rect_uv() -> Self {
        Self::both(build::input(SceneInput::Uv)).converted().padded()
    }

    /// [`SceneInput::RectSize`], measured on the screen.
    pub fn measured_rect_size() -> Self {
        Self::fragment(build::convention(
            "fx_size_in_pixels",
            vec![build::input(SceneInput::RectUv)],
        ))
    }

    pub fn in_space(self, space: Space) -> Self {
        Self { space: Some(space), ..self }
    }

    /// A sprite's UV that takes in its padding already.
    pub fn padded(self) -> Self {
        Self { is_padded: true, ..self }
    }

    /// It is in the graph's conventions already.
    pub fn converted(self) -> Self {
        Self { is_converted: true, ..self }
    }
}

/// A uniform as it is stored: any number or vector that is at least as wide as its value.
pub struct Uniform {
    pub value: Expr,
    /// The space of a colour that the shader must convert.
    pub space: Option<Space>,
    /// It is in the graph's world, even if its role is a point or a direction.
    pub is_converted: bool,
}

impl Uniform {
    /// For an engine whose own code converts it.
    pub fn converted(value: Expr) -> Self {
        Self { value, space: None, is_converted: true }
    }
}

pub struct Texture {
    pub object: Expr,
    /// Of the whole image, in texels.
    pub size: Expr,
    /// What a read gives, where that may not be what the effect wants.
    pub space: Option<Space>,
    pub addressing: Addressing,
}

impl Texture {
    pub fn new(texture: &ProgramTexture, object: Expr) -> Self {
        let addressing = if texture.is_sprite { Addressing::Atlas } else { Addressing::Sampler };
        Self { size: build::texture_size(object.clone()), object, space: None, addressing }
    }
}

/// How the graph's UV becomes the texture's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Addressing {
    /// The sampler wraps it.
    Sampler,
    /// The shader mirrors it.
    Mirror,
    /// It stays within [`SceneInput::SpriteRect`].
    Atlas,
    /// [`Backend::sample`] takes the graph's UV, and [`Texture::size`] is what the graph sees.
    /// A 3D texture's v is not flipped.
    Native,
}

#[derive(Clone)]
pub enum Level {
    /// Never in the vertex stage.
    Auto,
    Exact(Expr),
    /// The change of UV per pixel, along x and y.
    Gradient(Expr, Expr),
}

impl Level {
    /// For a read whose UV is transformed.
    pub fn map_gradients(self, change: impl Fn(Expr) -> Expr) -> Self {
        match self {
            Self::Gradient(per_x, per_y) => Self::Gradient(change(per_x), change(per_y)),
            level => level,
        }
    }
}
