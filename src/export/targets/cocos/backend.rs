//! Cocos's conventions, properties and textures. All its colours are sRGB, and so is its picture.

use super::assets::size;
use super::layout::{self, Layout};
use super::{inputs, model, slices};
use crate::compile::{Program, TextureSource};
use crate::document::Domain;
use crate::export::exporter::Job;
use crate::export::params::is_color;
use crate::export::sprite::{PIXELS_PER_UNIT, is_padded};
use crate::export::targets::common::Row;
use crate::ir::Expr;
use crate::lower::build::{self, code, code_with, convention, floats, name};
use crate::lower::{
    Addressing, Backend, Blending, Conventions, Level, Optimization, Origin, ScreenY, Space,
    Texture, Uniform, fog_function,
};
use crate::types::{Blend, Dimension, ModelMap, SceneInput, Type, Wrap};

/// The kind of shader that a pass is lowered for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// A sprite or a fullscreen effect.
    Canvas,
    Unlit {
        fogged_as: Option<Blend>,
        places_pixels: bool,
    },
    /// A surface shader.
    Lit {
        moves: bool,
    },
    /// A pass's shape, for its shadows.
    Caster {
        /// Its rays must then run from the light.
        places_pixels: bool,
    },
    Sky,
    /// A sky as the script draws it into a cubemap, with no camera.
    Environment,
}

pub struct CocosBackend<'a> {
    job: &'a Job<'a>,
    role: Role,
    conventions: Conventions,
    layout: Layout<'a>,
}

impl<'a> CocosBackend<'a> {
    pub fn new(job: &'a Job<'a>, role: Role) -> Self {
        Self { job, role, conventions: conventions(job.program), layout: Layout::of(job) }
    }
}

pub fn conventions(program: &Program) -> Conventions {
    let is_sprite = program.domain == Domain::Sprite;
    Conventions {
        uv_origin: Origin::TopLeft,
        screen_origin: Origin::BottomLeft,
        screen_y: ScreenY::Unknown,
        axes: [if is_sprite { PIXELS_PER_UNIT } else { 1.0 }; 3],
        color_space: Space::GAMMA,
        blending: Blending::Premultiplied,
        // Only the script can grow the quad, so it also says how far.
        padding: is_padded(program).then(|| code("fx_sprite_right.w", Type::Float)),
    }
}

impl Backend for CocosBackend<'_> {
    fn program(&self) -> &Program {
        self.job.program
    }

    fn conventions(&self) -> &Conventions {
        &self.conventions
    }

    fn optimization(&self) -> Optimization {
        Optimization::WithoutMoreVaryings
    }

    fn input(&self, input: SceneInput) -> Row {
        inputs::input(self.job.program, self.role, input)
    }

    fn uniform(&self, slot: usize) -> Uniform {
        let (param, value) = (&self.job.program.params[slot], self.layout.value(slot));
        Uniform { value, space: is_color(param).then_some(Space::GAMMA), is_converted: false }
    }

    /// A sprite may lie turned and trimmed in its atlas, which only the script knows.
    fn texture(&self, index: usize) -> Texture {
        let (texture, space) = (&self.job.program.textures[index], Some(Space::GAMMA));
        if texture.is_sprite {
            let (object, size) =
                (code("cc_spriteTexture", Type::Texture), code("fx_sprite_texels()", Type::Vec2));
            return Texture { object, size, space, addressing: Addressing::Native };
        }
        let object = name(layout::sampler(texture), texture.ty());
        let known = match texture.source {
            TextureSource::Buffer(index) => self.job.program.buffers[index].settings.size.into(),
            _ => self.job.image(index).map_or([1; 2], size),
        };
        let known = known.map(|side| side as f32);
        let size = code_with("fx_texels($0, $1)", vec![object.clone(), floats(&known)], Type::Vec2);
        let addressing = match (texture.settings.dimension, texture.settings.wrap) {
            (Dimension::D3, Wrap::Mirror) => Addressing::Mirror,
            _ => Addressing::Sampler,
        };
        Texture { object, size, space, addressing }
    }

    fn sample(&self, index: usize, object: Expr, mut uv: Expr, level: Level) -> Expr {
        let texture = &self.job.program.textures[index];
        match texture.settings.dimension {
            Dimension::D3 => return slices::read(texture, object, uv),
            Dimension::Cube => return read_cubemap(object, uv, level),
            Dimension::D2 if !texture.is_sprite => return read(object, uv, level),
            Dimension::D2 => {}
        }
        let apply = |text, value| code_with(text, vec![value], Type::Vec2);
        if !is_padded(self.job.program) {
            uv = apply("clamp($0, 0.0, 1.0)", uv);
        }
        let level = level.map_gradients(|it| apply("fx_along_atlas($0)", it));
        let texel = read(object, apply("fx_in_atlas($0)", uv.clone()), level);
        code_with("fx_trimmed($0, $1)", vec![texel, uv], Type::Vec4)
    }

    fn model_map(&self, map: ModelMap, uv: Expr, level: Level) -> Expr {
        model::value(map, uv, level)
    }

    fn environment(&self, direction: Expr, roughness: Expr) -> Expr {
        code_with("fx_reflected($0, $1)", vec![direction, roughness], Type::Vec3)
    }

    fn scene_color(&self, uv: Expr) -> Expr {
        code_with("fx_picture_at($0)", vec![uv], Type::Vec3)
    }

    fn scene_depth(&self, _uv: Expr) -> Expr {
        floats(&[0.0])
    }

    /// Fog is applied here, as it must come before a float target's numbers are squared.
    fn finish_color(&self, color: Expr) -> Expr {
        let Role::Unlit { fogged_as, places_pixels } = self.role else { return color };
        let fog = if places_pixels { "fx_fog_at(fx_out_pixel_position)" } else { "fx_fog()" };
        let args = |color| vec![color, code(fog, Type::Vec4)];
        let color = match fogged_as.map(fog_function) {
            None => color,
            Some(function) if function == fog_function(Blend::Opaque) => {
                code_with("fx_behind_fog($0, $1)", args(color), Type::Vec4)
            }
            Some(function) => convention(function, args(color)),
        };
        code_with("fx_for_target($0)", vec![color], Type::Vec4)
    }

    fn needs_position(&self) -> bool {
        true
    }

    fn needs_normal(&self) -> bool {
        true
    }
}

/// WebGL 1 has a level or gradients only through an extension.
pub fn read(object: Expr, uv: Expr, level: Level) -> Expr {
    let (text, args) = match level {
        Level::Auto => return build::sample(object, uv, level),
        Level::Exact(level) => ("fx_read_level($0, $1, $2)", vec![object, uv, level]),
        Level::Gradient(x, y) => ("fx_read_gradient($0, $1, $2, $3)", vec![object, uv, x, y]),
    };
    code_with(text, args, Type::Vec4)
}

/// A direction has no jump, so its own derivatives serve.
fn read_cubemap(object: Expr, direction: Expr, level: Level) -> Expr {
    match level {
        Level::Exact(level) => {
            code_with("fx_read_cube_level($0, $1, $2)", vec![object, direction, level], Type::Vec4)
        }
        Level::Auto | Level::Gradient(..) => {
            code_with("fx_read_cube($0, $1)", vec![object, direction], Type::Vec4)
        }
    }
}
