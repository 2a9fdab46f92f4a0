//! How an interpreter reads the texture that a handle names.

use std::ops::Range;

use crate::compile::Program;
use crate::document::Domain;

/// A texture's handle is its slot, or one of these.
pub const TEXTURES: usize = 6;
pub const SPRITE: usize = TEXTURES;
pub const SCENE_COLOR: usize = TEXTURES + 1;
pub const SCENE_DEPTH: usize = TEXTURES + 2;

/// The textures that an interpreter can read. It has the sprite and the scene only for effects
/// that may want them, as their code slows every instruction of the tape.
#[derive(Clone, Copy, PartialEq)]
pub struct Readers {
    pub slots: usize,
    sprite: bool,
    scene: bool,
}

impl Readers {
    pub const PLAIN: Self = Self { slots: TEXTURES, sprite: false, scene: false };

    /// These, and what `program` needs.
    pub fn with(self, program: &Program) -> Self {
        Self {
            slots: self.slots,
            sprite: self.sprite || program.domain == Domain::Sprite,
            scene: self.scene || program.textures.iter().any(|texture| texture.source.is_scene()),
        }
    }

    /// The functions that [`crate::print::functions`] leaves to its caller.
    pub fn functions(self) -> String {
        [
            self.sampling("", "", ""),
            self.sampling("_level", ", level: f32", ", level"),
            self.sampling("_gradient", ", x: vec2f, y: vec2f", ", x, y"),
            self.function(
                "fx_read_size(image: i32) -> vec2f",
                ["fx_screen_size()"; 2],
                |family, slot| format!("{family}_size(fx_image_{slot})"),
            ),
        ]
        .concat()
    }

    fn sampling(self, manner: &str, parameters: &str, arguments: &str) -> String {
        let signature = format!("fx_read{manner}(image: i32, uv: vec2f{parameters}) -> vec4f");
        self.function(&signature, ["fx_scene_color(uv)", "fx_scene_depth(uv)"], |family, slot| {
            format!("{family}_sample{manner}(fx_image_{slot}, fx_sampler_{slot}, uv{arguments})")
        })
    }

    /// `read` spells the call for a slot, from a family of the functions in reads.wgsl.
    fn function(
        self,
        signature: &str,
        [color, depth]: [&str; 2],
        read: impl Fn(&str, usize) -> String,
    ) -> String {
        let mut text = format!("fn {signature} {{\n");
        if self.scene {
            text += &format!("    if image == {SCENE_COLOR} {{ return {color}; }}\n");
            text += &format!("    if image == {SCENE_DEPTH} {{ return {depth}; }}\n");
        }
        if self.sprite {
            text += &format!("    if image == {SPRITE} {{ return {}; }}\n", read("fx_sprite", 0));
        }
        let slots = halving(0..self.slots.max(1), &|slot| read("fx", slot));
        format!("{text}    {slots}\n}}\n")
    }
}

/// Choices between two, which drivers merge into one read. From a `switch` they make one for each.
fn halving(slots: Range<usize>, read: &impl Fn(usize) -> String) -> String {
    if slots.len() == 1 {
        return format!("return {};", read(slots.start));
    }
    let middle = slots.start.midpoint(slots.end);
    let [low, high] = [slots.start..middle, middle..slots.end].map(|half| halving(half, read));
    format!("if image < {middle} {{ {low} }} else {{ {high} }}")
}
