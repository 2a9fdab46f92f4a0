//! How a shader reads its parameters and textures.

use crate::compile::{Program, TextureSource};
use crate::export::sprite::is_padded;
use crate::print::{Dialect, Host, Level, TextureRead};
use crate::types::Type;

/// A host for WGSL or GLSL. The target declares `fx_depth_at`, and the sprite's rectangle in its
/// texture's own UV: `fx_atlas_rect()` in WGSL, and `fx_sprite_rect` in GLSL.
pub struct Bindings<'a> {
    pub program: &'a Program,
    pub dialect: Dialect,
    /// The expression for each of the program's parameters.
    pub params: Vec<String>,
    /// One for each of the program's textures.
    pub textures: Vec<Bound>,
}

#[derive(Default)]
pub struct Bound {
    pub name: String,
    /// Empty in GLSL, where a texture is its own sampler.
    pub sampler: String,
    /// The function from the graph's UV to the texture's own, where they differ.
    pub locate: Option<&'static str>,
    /// The function from a texel to the effect's colour space, where they differ.
    pub convert: Option<String>,
    /// A function that stands for both `convert` and the read, where the mip level is automatic.
    pub reader: Option<&'static str>,
}

impl Bindings<'_> {
    fn is_wgsl(&self) -> bool {
        self.dialect == Dialect::Wgsl
    }

    fn sprite_rect(&self) -> &'static str {
        if self.is_wgsl() { "fx_atlas_rect()" } else { "fx_sprite_rect" }
    }

    fn whole_size(&self, texture: usize) -> String {
        let name = &self.textures[texture].name;
        match self.is_wgsl() {
            true => format!("vec2f(textureDimensions({name}))"),
            false => format!("vec2(textureSize({name}, 0))"),
        }
    }

    fn native_read(&self, read: &TextureRead<'_>, uv: &str) -> String {
        let Bound { name, sampler, .. } = &self.textures[read.texture];
        // Mirroring v changes no mip level, so gradients are only ever scaled.
        let scaled = |gradient: &str| match self.program.textures[read.texture].is_sprite {
            true => format!("({gradient}) * {}.zw", self.sprite_rect()),
            false => gradient.to_owned(),
        };
        let (wgsl, glsl, level) = match read.level {
            Level::Auto => ("textureSample", "texture", String::new()),
            Level::Exact(level) => ("textureSampleLevel", "textureLod", format!(", {level}")),
            Level::Gradient(x, y) => {
                ("textureSampleGrad", "textureGrad", format!(", {}, {}", scaled(x), scaled(y)))
            }
        };
        match self.is_wgsl() {
            true => format!("{wgsl}({name}, {sampler}, {uv}{level})"),
            false => format!("{glsl}({name}, {uv}{level})"),
        }
    }
}

fn through(function: Option<&str>, value: String) -> String {
    match function {
        Some(function) => format!("{function}({value})"),
        None => value,
    }
}

impl Host for Bindings<'_> {
    fn dialect(&self) -> Dialect {
        self.dialect
    }

    fn uniform(&self, slot: usize, _ty: Type) -> String {
        self.params[slot].clone()
    }

    fn sample(&self, read: &TextureRead<'_>) -> String {
        let (texture, bound) = (&self.program.textures[read.texture], &self.textures[read.texture]);
        if texture.source == TextureSource::SceneDepth {
            return format!("{}(fx_depth_at({}))", self.dialect.type_name(Type::Vec4), read.uv);
        }
        let mut uv = through(bound.locate, read.uv.to_owned());
        if texture.is_sprite {
            uv = format!("fx_in_sprite({uv}, {})", self.whole_size(read.texture));
        }
        let color = match (bound.reader, read.level) {
            (Some(reader), Level::Auto) => format!("{reader}({}, {uv})", bound.name),
            _ => through(bound.convert.as_deref(), self.native_read(read, &uv)),
        };
        if texture.source == TextureSource::SceneColor {
            format!("{}({color}.rgb, 1.0)", self.dialect.type_name(Type::Vec4))
        } else if texture.is_sprite && is_padded(self.program) {
            format!("fx_trim({color}, {})", read.uv)
        } else {
            color
        }
    }

    fn texture_size(&self, texture: usize, _passed: &[String]) -> String {
        match self.program.textures[texture].is_sprite {
            true => format!("({} * {}.zw)", self.whole_size(texture), self.sprite_rect()),
            false => self.whole_size(texture),
        }
    }

    fn ddy(&self, native: String) -> String {
        if self.is_wgsl() { format!("(-{native})") } else { native }
    }
}
