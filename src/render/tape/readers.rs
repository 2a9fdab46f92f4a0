//! What an interpreter can read, and which texture a handle names.

use crate::compile::{Op, Program, ProgramTexture, TextureSource};
use crate::document::Domain;
use crate::render::material::Layout;
use crate::types::{Dimension, ModelMap, SceneInput, TextureValue, Type};

/// A texture's handle is its slot, or one of these.
pub const TEXTURES: usize = 6;
pub const SPRITE: usize = TEXTURES;
pub const SCENE_COLOR: usize = TEXTURES + 1;
pub const SCENE_DEPTH: usize = TEXTURES + 2;
pub const ENVIRONMENT: usize = TEXTURES + 3;

/// What an interpreter can read. It has more than plain textures and the usual scene inputs only for
/// effects that may want them, as their code and registers slow every instruction of the tape.
#[derive(Clone, Copy, Default)]
pub struct TextureReaders {
    sprite: bool,
    sky: bool,
    pub scene: bool,
    pub model: bool,
    pub rest_position: bool,
    /// The third and fourth sets.
    pub more_uvs: bool,
    pub rect: bool,
    shadow: bool,
    lit: bool,
    environment: bool,
    /// Of each slot. A program's cubemaps and 3D textures come first, whether it reads them or not.
    dimensions: [Dimension; TEXTURES],
}

/// The cubemaps and 3D textures among a program's images, by their indices.
pub fn layered_textures(program: &Program) -> impl Iterator<Item = usize> {
    let is_layered = |it: &ProgramTexture| it.source.is_image() && it.ty() != Type::Texture;
    (0..program.textures.len()).filter(move |&index| is_layered(&program.textures[index]))
}

impl TextureReaders {
    pub fn of(program: &Program) -> Self {
        use SceneInput::*;
        let has = |is_it: fn(&Op) -> bool| program.steps.iter().any(|step| is_it(&step.op));
        let lit = program.has_lit_surface();
        let mut layered =
            layered_textures(program).map(|it| program.textures[it].settings.dimension);
        let sources = || program.textures.iter().map(|texture| texture.source);
        Self {
            model: has(|op| matches!(op, Op::ModelMap(..))),
            rest_position: has(|op| matches!(op, Op::Scene(RestPosition))),
            more_uvs: has(|op| matches!(op, Op::Scene(Uv3 | Uv4))),
            rect: has(|op| matches!(op, Op::Scene(RectUv | RectSize))),
            shadow: lit || has(|op| matches!(op, Op::Scene(LightShadow | EachLightShadow))),
            lit,
            sprite: program.domain == Domain::Sprite,
            sky: program.domain == Domain::Sky,
            scene: sources().any(|it| it.is_scene() && it != TextureSource::Environment),
            environment: sources().any(|it| it == TextureSource::Environment),
            dimensions: std::array::from_fn(|_| layered.next().unwrap_or_default()),
        }
    }

    /// With all that a new node may read.
    pub fn widened(self) -> Self {
        Self {
            scene: true,
            model: true,
            rest_position: true,
            more_uvs: true,
            rect: true,
            shadow: true,
            ..self
        }
    }

    /// With only what a buffer's pass may read.
    pub fn in_buffer(self) -> Self {
        Self { dimensions: self.dimensions, ..Self::default() }
    }

    pub fn includes(self, other: Self) -> bool {
        let flags = |it: Self| {
            [
                it.scene,
                it.model,
                it.rest_position,
                it.more_uvs,
                it.rect,
                it.shadow,
                it.lit,
                it.environment,
            ]
        };
        (self.sprite, self.sky, self.dimensions) == (other.sprite, other.sky, other.dimensions)
            && flags(self).into_iter().zip(flags(other)).all(|(own, wanted)| own || !wanted)
    }

    pub fn pass_layout(self) -> Layout {
        let model_maps = if self.model { ModelMap::ALL.into() } else { Vec::new() };
        let (reads_shadow, is_lit) = (self.shadow, self.lit);
        let (images, reads_environment) = (self.dimensions.into(), is_lit || self.environment);
        Layout { images, reads_shadow, is_lit, reads_environment, model_maps, stores_values: false }
    }

    pub fn tile_layout(self) -> Layout {
        Layout { is_lit: false, reads_environment: self.environment, ..self.pass_layout() }
    }

    /// The handles that can be read, in order.
    pub fn handles(self) -> Vec<usize> {
        let scene = [SCENE_COLOR, SCENE_DEPTH].into_iter().filter(|_| self.scene);
        let scene = scene.chain(self.environment.then_some(ENVIRONMENT));
        (0..TEXTURES).chain(self.sprite.then_some(SPRITE)).chain(scene).collect()
    }

    /// A program with no steps, in which each handle is the index of such a texture.
    pub fn program(self) -> Program {
        let texture = |handle: usize| ProgramTexture {
            param: None,
            identifier: format!("fx_image_{handle}"),
            source: match handle {
                SCENE_COLOR => TextureSource::SceneColor,
                SCENE_DEPTH => TextureSource::SceneDepth,
                ENVIRONMENT => TextureSource::Environment,
                _ => TextureSource::File,
            },
            settings: TextureValue {
                dimension: match handle {
                    ENVIRONMENT => Dimension::Cube,
                    slot => self.dimensions.get(slot).copied().unwrap_or_default(),
                },
                ..TextureValue::default()
            },
            is_sprite: handle == SPRITE,
            bleeds: false,
            stays_premultiplied: false,
            origin: None,
        };
        let domain = match (self.sprite, self.sky) {
            (true, _) => Domain::Sprite,
            (_, true) => Domain::Sky,
            _ => Domain::Surface,
        };
        Program { domain, textures: (0..=ENVIRONMENT).map(texture).collect(), ..Program::default() }
    }
}
