//! How the graph's code reads parameters and textures in Godot.

use super::Asset;
use super::functions::{Function, Functions};
use super::uniforms::{GROUND, SCREEN};
use crate::compile::TextureSource;
use crate::document::Role;
use crate::export::params::is_color;
use crate::print::{Dialect, Host, Level, Passed, TextureRead};
use crate::types::{ColorSpace, Type, Wrap};

/// Godot's 2D world counts pixels with y down. This many make one of the graph's units.
pub const PIXELS_PER_UNIT: f32 = 100.0;

pub struct GodotHost<'a> {
    pub asset: &'a Asset<'a>,
    pub functions: Functions,
}

impl GodotHost<'_> {
    /// A colour of Godot's, as four floats in the effect's space.
    pub fn engine_color(&self, color: &str) -> String {
        self.functions.call(Function::from_engine(self.asset.program.color_space), color)
    }

    pub fn flip(&self, uv: &str) -> String {
        self.functions.call(Function::Flip, uv)
    }

    fn read_sprite(&self, read: &TextureRead<'_>, sprite: &str, rect: &str) -> String {
        let texels = format!("vec2(textureSize({sprite}, 0))");
        let uv = format!("{}, {rect}, {texels}", self.flip(read.uv));
        let uv = self.functions.call(Function::InSprite, &uv);
        let texel = lookup(sprite, &uv, read.level, &format!(" * {rect}.zw"));
        // Godot decodes a sprite or not by the project's settings, whatever the image holds.
        let color = if self.asset.program.textures[read.texture].settings.color {
            self.engine_color(&texel)
        } else {
            self.functions.call(Function::EngineToGamma, &texel)
        };
        if self.asset.has_padding() {
            format!("({color} * {})", self.functions.call(Function::Inside, read.uv))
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
        } else if let Some(scale) = engine_scale(self.asset, slot) {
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
        let mut uv = self.flip(read.uv);
        if texture.settings.wrap == Wrap::Mirror {
            uv = self.functions.call(Function::Mirror, &uv);
        }
        let texel = lookup(self.sampler(read.texture), &uv, read.level, "");
        let is_decoded = self.asset.job.image(read.texture).is_some_and(|image| image.decoded);
        if let [unproject] = read.passed {
            self.functions.call(Function::ViewDepth, &format!("{texel}.r, {unproject}"))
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

/// What turns a parameter's value into Godot's own coordinates, where they differ.
pub fn engine_scale(asset: &Asset<'_>, slot: usize) -> Option<[f32; 4]> {
    let param = &asset.program.params[slot];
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
