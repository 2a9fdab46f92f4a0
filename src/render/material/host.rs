//! How printed code reaches the renderer's bindings.

use std::cell::{Cell, RefCell};

use rustc_hash::FxHashMap;

use super::bindings::{Slots, TEXTURE_SLOTS};
use crate::compile::{Program, TextureSource};
use crate::print::{Dialect, Host, Level, TextureRead};
use crate::render::{Gpu, RenderError};
use crate::types::{Fault, Type};

/// Gives each value and texture a slot when the printer first asks for it.
pub struct PreviewHost<'a> {
    program: &'a Program,
    uniforms: Numbering,
    textures: Numbering,
    reads_scene: Cell<bool>,
}

#[derive(Default)]
struct Numbering(RefCell<FxHashMap<usize, usize>>);

impl Numbering {
    fn slot_of(&self, index: usize) -> usize {
        let mut slots = self.0.borrow_mut();
        let next = slots.len();
        *slots.entry(index).or_insert(next)
    }

    fn in_order(self) -> Vec<usize> {
        let mut pairs: Vec<_> = self.0.into_inner().into_iter().collect();
        pairs.sort_unstable_by_key(|&(_, slot)| slot);
        pairs.into_iter().map(|(index, _)| index).collect()
    }
}

impl<'a> PreviewHost<'a> {
    pub fn new(program: &'a Program) -> Self {
        let (uniforms, textures) = Default::default();
        Self { program, uniforms, textures, reads_scene: Cell::new(false) }
    }

    /// What the code printed so far reads, unless the device cannot bind that much.
    pub fn into_slots(self, gpu: &Gpu) -> Result<Slots, RenderError> {
        let (uniforms, textures) = (self.uniforms.in_order(), self.textures.in_order());
        if let Some(&extra) = textures.get(TEXTURE_SLOTS) {
            let message = format!(
                "the effect reads {} textures, and at most {TEXTURE_SLOTS} can be drawn",
                textures.len()
            );
            let place = self.program.place_of_texture(&self.program.textures[extra]);
            return Err(RenderError::Faults(vec![Fault::new(place, message)]));
        }
        let limit = gpu.device.limits().max_uniform_buffer_binding_size / 16;
        if uniforms.len() as u64 > limit {
            return Err(RenderError::of_effect(format!(
                "the effect reads {} values, and this graphics adapter takes {limit}",
                uniforms.len()
            )));
        }
        Ok(Slots { uniforms, textures, reads_scene: self.reads_scene.get(), tapes: Vec::new() })
    }

    /// The start of the names of the functions in reads.wgsl that suit this texture.
    fn family(&self, texture: usize) -> &'static str {
        if self.program.textures[texture].is_sprite { "fx_sprite" } else { "fx" }
    }

    fn scene_reader(&self, texture: usize) -> Option<&'static str> {
        match self.program.textures[texture].source {
            TextureSource::SceneColor => Some("fx_scene_color"),
            TextureSource::SceneDepth => Some("fx_scene_depth"),
            TextureSource::File | TextureSource::Builtin(_) => None,
        }
    }
}

impl Host for PreviewHost<'_> {
    fn dialect(&self) -> Dialect {
        Dialect::Wgsl
    }

    fn uniform(&self, slot: usize, ty: Type) -> String {
        let value = format!("fx_values[{}]", self.uniforms.slot_of(slot));
        match ty {
            Type::Float => format!("{value}.x"),
            Type::Vec2 => format!("{value}.xy"),
            Type::Vec3 => format!("{value}.xyz"),
            Type::Bool => format!("({value}.x != 0.0)"),
            Type::Int => format!("i32({value}.x)"),
            _ => value,
        }
    }

    fn sample(&self, read: &TextureRead<'_>) -> String {
        if let Some(reader) = self.scene_reader(read.texture) {
            self.reads_scene.set(true);
            return format!("{reader}({})", read.uv);
        }
        let (family, slot) = (self.family(read.texture), self.textures.slot_of(read.texture));
        let at = format!("fx_image_{slot}, fx_sampler_{slot}, {}", read.uv);
        match read.level {
            Level::Auto => format!("{family}_sample({at})"),
            Level::Exact(level) => format!("{family}_sample_level({at}, {level})"),
            Level::Gradient(x, y) => format!("{family}_sample_gradient({at}, {x}, {y})"),
        }
    }

    fn texture_size(&self, texture: usize, _passed: &[String]) -> String {
        if self.scene_reader(texture).is_some() {
            return "fx_screen_size()".to_owned();
        }
        format!("{}_size(fx_image_{})", self.family(texture), self.textures.slot_of(texture))
    }

    fn ddy(&self, native: String) -> String {
        format!("(-{native})")
    }
}
