//! How the graph's code reads Cocos's properties, textures and built-ins.

use super::assets::size;
use super::properties::uniform;
use crate::compile::{Program, TextureSource};
use crate::document::Domain;
use crate::export::exporter::Job;
use crate::export::params::is_color;
use crate::export::sprite::{PIXELS_PER_UNIT, is_padded, pixel_scale};
use crate::export::wrapper::Wiring;
use crate::print::{Dialect, Host, Level, TextureRead};
use crate::types::{ColorSpace, SceneInput, Stage, Type};

pub struct CocosHost<'a> {
    pub job: &'a Job<'a>,
}

impl CocosHost<'_> {
    fn program(&self) -> &Program {
        self.job.program
    }

    /// All of Cocos's colours and textures are sRGB numbers, and so is its picture.
    pub fn in_effect_space(&self, srgb: &str) -> String {
        match self.program().color_space {
            ColorSpace::Linear => format!("fx_decode({srgb})"),
            ColorSpace::Gamma => srgb.to_owned(),
        }
    }

    fn linear_in_effect_space(&self, light: &str) -> String {
        match self.program().color_space {
            ColorSpace::Linear => light.to_owned(),
            ColorSpace::Gamma => format!("fx_encode({light})"),
        }
    }

    fn read_sprite(&self, read: &TextureRead<'_>) -> String {
        let uv = match is_padded(self.program()) {
            true => read.uv.to_owned(),
            false => format!("clamp({}, 0.0, 1.0)", read.uv),
        };
        let texel = match read.level {
            Level::Gradient(x, y) => {
                let [x, y] = [x, y].map(|gradient| format!("fx_along_atlas({gradient})"));
                lookup("cc_spriteTexture", &format!("fx_in_sprite({uv})"), Level::Gradient(&x, &y))
            }
            level => lookup("cc_spriteTexture", &format!("fx_in_sprite({uv})"), level),
        };
        format!("fx_trimmed({texel}, {uv})")
    }

    fn sprite_input(&self, input: SceneInput) -> Option<String> {
        let value = match input {
            SceneInput::Uv => "fx_grown_uv(a_texCoord)",
            SceneInput::Position => {
                return Some(format!("fx_grown(a_position, a_texCoord) / {PIXELS_PER_UNIT:?}"));
            }
            SceneInput::Normal => "vec3(0.0, 0.0, 1.0)",
            SceneInput::Tangent => "fx_sprite_tangent()",
            SceneInput::VertexColor => return Some(self.in_effect_space("a_color")),
            SceneInput::SpriteRect => "fx_sprite_rect()",
            SceneInput::FrontFace => "true",
            _ => return None,
        };
        Some(value.to_owned())
    }
}

impl Host for CocosHost<'_> {
    fn dialect(&self) -> Dialect {
        Dialect::Glsl
    }

    fn uniform(&self, slot: usize, ty: Type) -> String {
        let param = &self.program().params[slot];
        let name = uniform(&param.identifier);
        let value = match ty {
            Type::Bool => format!("({name} != 0.0)"),
            Type::Int => format!("int({name})"),
            Type::Vec3 => format!("{name}.xyz"),
            _ if is_color(param) => self.in_effect_space(&name),
            _ => name,
        };
        match pixel_scale(self.program(), param) {
            Some(scale) => format!("({value} / {})", Dialect::Glsl.literal(ty, scale)),
            None => value,
        }
    }

    fn sample(&self, read: &TextureRead<'_>) -> String {
        let texture = &self.program().textures[read.texture];
        if texture.source == TextureSource::SceneColor {
            return self.in_effect_space(&format!("fx_picture_at({})", read.uv));
        }
        let texel = match texture.is_sprite {
            true => self.read_sprite(read),
            false => {
                lookup(&uniform(&texture.identifier), &format!("fx_flip({})", read.uv), read.level)
            }
        };
        let is_decoded = match self.job.image(read.texture) {
            _ if texture.is_sprite => texture.settings.color,
            image => image.is_some_and(|image| image.decoded),
        };
        if is_decoded { self.in_effect_space(&texel) } else { texel }
    }

    fn texture_size(&self, index: usize, _passed: &[String]) -> String {
        let texture = &self.program().textures[index];
        match self.job.image(index).map(size) {
            _ if texture.is_sprite => "fx_sprite_texels()".to_owned(),
            None => "cc_viewPort.zw".to_owned(),
            Some([width, height]) => {
                format!("fx_texels({}, vec2({width}.0, {height}.0))", uniform(&texture.identifier))
            }
        }
    }

    fn is_old_glsl(&self) -> bool {
        true
    }

    fn ddy(&self, native: String) -> String {
        format!("({native} * fx_upward)")
    }
}

impl Wiring for CocosHost<'_> {
    fn input(&self, input: SceneInput, _stage: Stage) -> String {
        let domain = self.program().domain;
        if let Some(value) = self.sprite_input(input).filter(|_| domain == Domain::Sprite) {
            return value;
        }
        let value = match input {
            SceneInput::Uv => "fx_flip(a_texCoord)",
            SceneInput::Uv2 => "fx_flip(a_texCoord1)",
            SceneInput::Position => "(fx_world * fx_mesh.position).xyz",
            SceneInput::Normal => "normalize((fx_upright * vec4(fx_mesh.normal, 0.0)).xyz)",
            SceneInput::Tangent => "fx_tangent(fx_world, fx_mesh.tangent)",
            SceneInput::VertexColor => return self.linear_in_effect_space("fx_paint()"),
            SceneInput::ParticleAge => "0.0",
            SceneInput::ParticleData => "vec4(0.0)",
            SceneInput::Time => "mod(cc_time.x, 3600.0)",
            SceneInput::ScreenUv => "fx_screen_at",
            SceneInput::ScreenSize => "cc_viewPort.zw",
            SceneInput::FrontFace => "gl_FrontFacing",
            SceneInput::CameraPosition => "cc_cameraPos.xyz",
            SceneInput::WorldFromView => "cc_matViewInv",
            SceneInput::CameraSlope => "1.0 / fx_zoom()",
            SceneInput::WorldFromObject => "fx_world",
            SceneInput::LightDirection => "-cc_mainLitDir.xyz",
            SceneInput::LightColor => return self.linear_in_effect_space("fx_sun()") + ".rgb",
            SceneInput::Ambient => return self.linear_in_effect_space("fx_ambient()") + ".rgb",
            SceneInput::SpriteRect => "vec4(0.0, 0.0, 1.0, 1.0)",
        };
        value.to_owned()
    }

    /// With instancing, only the vertex stage has the transform.
    fn is_varying(&self, input: SceneInput) -> bool {
        input.is_per_vertex() || input == SceneInput::WorldFromObject
    }
}

/// Mirroring v changes no mip level, so gradients need no flipping.
fn lookup(image: &str, uv: &str, level: Level<'_>) -> String {
    match level {
        Level::Auto => format!("texture({image}, {uv})"),
        Level::Exact(level) => format!("fx_read_level({image}, {uv}, {level})"),
        Level::Gradient(x, y) => format!("fx_read_gradient({image}, {uv}, {x}, {y})"),
    }
}
