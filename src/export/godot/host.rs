//! How the graph's code reads parameters and textures in Godot.

use super::Asset;
use super::uniforms::{GROUND, SCREEN};
use crate::compile::{ProgramParam, TextureSource};
use crate::document::Role;
use crate::export::params::is_color;
use crate::export::sprite::{PIXELS_PER_UNIT, is_padded};
use crate::print::{Dialect, Host, Level, Passed, TextureRead};
use crate::types::{ColorSpace, Type, Wrap};

pub struct GodotHost<'a> {
    pub asset: &'a Asset<'a>,
}

impl GodotHost<'_> {
    /// A colour of Godot's, as four floats in the effect's space.
    pub fn engine_color(&self, color: &str) -> String {
        match self.asset.program.color_space {
            ColorSpace::Linear => format!("fx_linear({color})"),
            ColorSpace::Gamma => format!("fx_gamma({color})"),
        }
    }

    fn read_sprite(&self, read: &TextureRead<'_>, sprite: &str, rect: &str) -> String {
        let texels = format!("vec2(textureSize({sprite}, 0))");
        let uv = format!("fx_in_sprite(fx_flip({}), {rect}, {texels})", read.uv);
        let texel = lookup(sprite, &uv, read.level, &format!(" * {rect}.zw"));
        // Godot decodes a sprite or not by the project's settings, whatever the image holds.
        let color = if self.asset.program.textures[read.texture].settings.color {
            self.engine_color(&texel)
        } else {
            format!("fx_gamma({texel})")
        };
        if is_padded(self.asset.program) {
            format!("({color} * fx_inside({}))", read.uv)
        } else {
            color
        }
    }

    fn sampler(&self, texture: usize) -> &str {
        let texture = &self.asset.program.textures[texture];
        match texture.source {
            TextureSource::SceneColor => SCREEN,
            _ => &texture.identifier,
        }
    }
}

impl Host for GodotHost<'_> {
    fn dialect(&self) -> Dialect {
        Dialect::Godot
    }

    fn uniform(&self, slot: usize, _ty: Type) -> String {
        let program = self.asset.program;
        let param = &program.params[slot];
        let name = &param.identifier;
        if is_color(param) && program.color_space == ColorSpace::Linear {
            self.engine_color(name)
        } else if self.asset.ground.as_ref().is_some_and(|ground| ground.height == Some(slot)) {
            format!("mix({name}, {GROUND}.x, {GROUND}.y)")
        } else if let Some(scale) = engine_scale(self.asset, param) {
            format!("({name} / {})", Dialect::Godot.literal(param.ty, scale))
        } else {
            name.clone()
        }
    }

    fn sample(&self, read: &TextureRead<'_>) -> String {
        let texture = &self.asset.program.textures[read.texture];
        if let [sprite, rect] = read.passed {
            return self.read_sprite(read, sprite, rect);
        }
        let mut uv = format!("fx_flip({})", read.uv);
        if texture.settings.wrap == Wrap::Mirror {
            uv = format!("fx_mirror({uv})");
        }
        let texel = lookup(self.sampler(read.texture), &uv, read.level, "");
        let is_decoded = self.asset.job.image(read.texture).is_some_and(|image| image.decoded);
        if let [unproject] = read.passed {
            format!("fx_view_depth({texel}.r, {unproject})")
        } else if is_decoded || texture.source == TextureSource::SceneColor {
            self.engine_color(&texel)
        } else {
            texel
        }
    }

    fn texture_size(&self, texture: usize, passed: &[String]) -> String {
        match passed {
            [sprite, rect] => format!("(vec2(textureSize({sprite}, 0)) * {rect}.zw)"),
            _ => format!("vec2(textureSize({}, 0))", self.sampler(texture)),
        }
    }

    fn passed_with_texture(&self, texture: usize) -> Vec<Passed> {
        let passed = |ty: &str, name: &str, value: &str| Passed {
            declaration: format!("{ty} {name}"),
            name: name.to_owned(),
            value: value.to_owned(),
        };
        let texture = &self.asset.program.textures[texture];
        if texture.is_sprite {
            vec![passed("sampler2D", "fx_sprite", "TEXTURE"), passed("vec4", "fx_rect", "fx_rect")]
        } else if texture.source == TextureSource::SceneDepth {
            vec![passed("mat4", "fx_unproject", "INV_PROJECTION_MATRIX")]
        } else {
            Vec::new()
        }
    }

    fn ddy(&self, native: String) -> String {
        format!("(-{native})")
    }
}

/// What turns a parameter's value into Godot's own coordinates, where they differ: in 2D, which
/// counts pixels with y down.
pub fn engine_scale(asset: &Asset<'_>, param: &ProgramParam) -> Option<[f32; 4]> {
    let is_2d = !asset.carrier.is_spatial();
    match param.param.role {
        Role::WorldPoint if is_2d => {
            Some([PIXELS_PER_UNIT, -PIXELS_PER_UNIT, PIXELS_PER_UNIT, 1.0])
        }
        Role::WorldDirection if is_2d => Some([1.0, -1.0, 1.0, 1.0]),
        _ => None,
    }
}

/// A gradient's sign does not change the level, so it needs no flipping; only `scaling`.
fn lookup(sampler: &str, uv: &str, level: Level<'_>, scaling: &str) -> String {
    match level {
        Level::Auto => format!("texture({sampler}, {uv})"),
        Level::Exact(level) => format!("textureLod({sampler}, {uv}, {level})"),
        Level::Gradient(x, y) => {
            format!("textureGrad({sampler}, {uv}, ({x}){scaling}, ({y}){scaling})")
        }
    }
}
