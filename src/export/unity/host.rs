//! How the graph's code reads Unity's properties, textures and built-ins.

use super::properties::{HALF_TURN, is_hdr, is_heading, is_mirrored, name};
use crate::compile::{Program, TextureSource};
use crate::document::Domain;
use crate::export::exporter::Job;
use crate::export::feature::PARTICLE_INPUTS;
use crate::export::params::is_color;
use crate::export::sprite::is_padded;
use crate::export::wrapper::Wiring;
use crate::print::{Dialect, Host, Level, TextureRead};
use crate::types::{ColorSpace, SceneInput, Stage, Type};

pub struct UnityHost<'a> {
    pub job: &'a Job<'a>,
}

impl UnityHost<'_> {
    fn program(&self) -> &Program {
        self.job.program
    }

    /// A colour in the project's space, as four floats in the effect's.
    pub fn in_effect_space(&self, color: &str) -> String {
        match self.program().color_space {
            ColorSpace::Linear => format!("fx_linear({color})"),
            ColorSpace::Gamma => format!("fx_gamma({color})"),
        }
    }

    pub fn in_project_space(&self, color: &str) -> String {
        match self.program().color_space {
            ColorSpace::Linear => format!("fx_from_linear({color})"),
            ColorSpace::Gamma => format!("fx_from_gamma({color})"),
        }
    }

    pub fn scene_color(&self, uv: &str) -> String {
        let reader = match self.program().domain {
            Domain::Fullscreen => "fx_picture_at",
            _ => "fx_color_at",
        };
        self.in_effect_space(&format!("float4({reader}(saturate({uv})), 1.0)"))
    }

    /// Three floats of light that is linear whatever the project's space.
    fn linear_light(&self, light: &str) -> String {
        match self.program().color_space {
            ColorSpace::Linear => light.to_owned(),
            ColorSpace::Gamma => format!("fx_encode({light})"),
        }
    }

    fn read_sprite(&self, read: &TextureRead<'_>) -> String {
        let uv = format!("fx_in_sprite({})", read.uv);
        let texel = lookup("_MainTex", &uv, read.level, " * fx_rect.zw");
        // A Linear project decodes the sprite whatever it holds.
        let color = match self.program().textures[read.texture].settings.color {
            true => self.in_effect_space(&texel),
            false => format!("fx_gamma({texel})"),
        };
        match is_padded(self.program()) {
            true => format!("fx_trim({color}, {})", read.uv),
            false => color,
        }
    }

    fn sprite_input(&self, input: SceneInput) -> Option<String> {
        let value = match input {
            SceneInput::Uv => "fx_own_uv + fx_growth",
            SceneInput::Position => "fx_grown(fx_in.position, fx_growth)",
            SceneInput::Normal => "normalize(fx_transform()[2].xyz)",
            SceneInput::Tangent => "float4(normalize(fx_transform()[0].xyz), 1.0)",
            SceneInput::VertexColor => return Some(self.in_effect_space("fx_tint(fx_in.color)")),
            SceneInput::SpriteRect => "fx_rect",
            SceneInput::FrontFace => "true",
            _ => return None,
        };
        Some(value.to_owned())
    }
}

impl Host for UnityHost<'_> {
    fn dialect(&self) -> Dialect {
        Dialect::Hlsl
    }

    fn uniform(&self, slot: usize, ty: Type) -> String {
        let param = &self.program().params[slot];
        let name = name(&param.identifier);
        match ty {
            Type::Bool => format!("({name} != 0.0)"),
            Type::Int => format!("int({name})"),
            Type::Vec2 => format!("{name}.xy"),
            Type::Vec3 if is_mirrored(param) => format!("fx_mirror({name}.xyz)"),
            Type::Vec3 => format!("{name}.xyz"),
            _ if is_mirrored(param) => format!("float4(fx_mirror({name}.xyz), {name}.w)"),
            _ if is_heading(param) => format!("({name} - {HALF_TURN:?})"),
            _ if is_color(param) && !is_hdr(param) => self.in_effect_space(&name),
            _ => name,
        }
    }

    fn sample(&self, read: &TextureRead<'_>) -> String {
        let texture = &self.program().textures[read.texture];
        match texture.source {
            TextureSource::SceneColor => self.scene_color(read.uv),
            TextureSource::SceneDepth => format!("fx_depth_at(saturate({}))", read.uv),
            _ if texture.is_sprite => self.read_sprite(read),
            _ => {
                let texel = lookup(&name(&texture.identifier), read.uv, read.level, "");
                match self.job.image(read.texture).is_some_and(|image| image.decoded) {
                    true => self.in_effect_space(&texel),
                    false => texel,
                }
            }
        }
    }

    fn texture_size(&self, texture: usize, _passed: &[String]) -> String {
        let texture = &self.program().textures[texture];
        match texture.source {
            TextureSource::SceneColor | TextureSource::SceneDepth => "_ScreenParams.xy".to_owned(),
            _ if texture.is_sprite => "round(_MainTex_TexelSize.zw * fx_rect.zw)".to_owned(),
            _ => format!("{}_TexelSize.zw", name(&texture.identifier)),
        }
    }

    fn ddy(&self, native: String) -> String {
        format!("({native} * fx_upward)")
    }
}

impl Wiring for UnityHost<'_> {
    fn input(&self, input: SceneInput, _stage: Stage) -> String {
        let domain = self.program().domain;
        if let Some(value) = self.sprite_input(input).filter(|_| domain == Domain::Sprite) {
            return value;
        }
        // Unity lights only meshes. Anything else has the light from the exported script.
        let is_fed = domain != Domain::Surface;
        let value = match input {
            SceneInput::Uv => "fx_in.uv.xy",
            // A particle system packs both sets of UVs into the first, and its own data after them.
            SceneInput::Uv2 if self.job.usage.reads_any(&PARTICLE_INPUTS) => "fx_in.uv.zw",
            SceneInput::Uv2 => "fx_in.second.xy",
            SceneInput::Position => "fx_place(fx_in.position)",
            SceneInput::Normal => "fx_mirror(fx_unity_normal(fx_in.normal))",
            SceneInput::Tangent => "fx_tangent(fx_in.tangent)",
            SceneInput::VertexColor => return self.in_effect_space("fx_in.color"),
            SceneInput::ParticleAge => "fx_in.third.x",
            SceneInput::ParticleData => "fx_in.second",
            SceneInput::Time => "fmod(_Time.y, 3600.0)",
            SceneInput::ScreenUv => "fx_screen_at",
            SceneInput::ScreenSize => "_ScreenParams.xy",
            SceneInput::FrontFace => "fx_is_front",
            SceneInput::CameraPosition => "fx_mirror(_WorldSpaceCameraPos)",
            SceneInput::WorldFromView => "fx_camera()",
            SceneInput::CameraSlope => {
                "1.0 / abs(float2(unity_CameraProjection[0][0], unity_CameraProjection[1][1]))"
            }
            SceneInput::WorldFromObject => "fx_transform()",
            SceneInput::LightDirection if is_fed => "fx_mirror(_FxLightDirection.xyz)",
            SceneInput::LightDirection => "fx_mirror(fx_sun_direction())",
            SceneInput::LightColor if is_fed => return self.linear_light("_FxLightColor.rgb"),
            SceneInput::LightColor => return self.in_effect_space("fx_sun_color()") + ".rgb",
            SceneInput::Ambient if is_fed => return self.linear_light("_FxAmbient.rgb"),
            SceneInput::Ambient => return self.linear_light("fx_ambient()"),
            SceneInput::SpriteRect => "float4(0.0, 0.0, 1.0, 1.0)",
        };
        value.to_owned()
    }
}

fn lookup(texture: &str, uv: &str, level: Level<'_>, scaling: &str) -> String {
    let at = format!("sampler{texture}, {uv}");
    match level {
        Level::Auto => format!("{texture}.Sample({at})"),
        Level::Exact(level) => format!("{texture}.SampleLevel({at}, {level})"),
        Level::Gradient(x, y) => {
            format!("{texture}.SampleGrad({at}, ({x}){scaling}, ({y}){scaling})")
        }
    }
}
