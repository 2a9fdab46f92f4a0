//! What an effect's shader reads, and the bind groups that give it that.

use std::collections::BTreeSet;

use wgpu::{BindingResource, TextureView};

use super::layout::{
    FRAME, Layout, LightingImages, MODEL_GROUP, SCENE_COLOR, SCENE_DEPTH, SCENE_SAMPLER, Sampled,
    VALUES, bind_sampled, image_binding, model_binding,
};
use crate::compile::{MAX_TEXTURES_READ, Op, Program, ProgramTexture, StepId, TextureSource};
use crate::library::BuiltinImage;
use crate::print::Dialect;
use crate::render::gpu::dimensions;
use crate::render::pipeline::HDR;
use crate::render::textures::{ATLAS_CELLS, Origin, TextureOptions};
use crate::render::{Gpu, RenderError, Shot};
use crate::types::{Diagnostic, DiagnosticKind, SceneInput, Type, Wrap};

/// What a shader reads of its program. Only that is bound, so that a large graph with a small
/// live part stays within the device's limits.
#[derive(Clone, Debug, Default)]
pub struct Slots {
    /// For each element of `fx_values`, an index into `Program::uniforms`.
    pub uniforms: Vec<usize>,
    /// For each `fx_image_N`, an index into `Program::textures`.
    pub textures: Vec<usize>,
    pub reads_scene: bool,
    /// For an interpreter, what follows the values in each pass's `fx_values`.
    pub tapes: Vec<Vec<[f32; 4]>>,
    /// How long those take for each pixel, counted in plain instructions.
    pub tape_cost: f32,
    /// A tape for each pass that casts a shadow, with only what that takes.
    pub shadow_tapes: Vec<Vec<[f32; 4]>>,
    /// An interpreter's has more than one tape reads.
    pub layout: Layout,
}

/// What a shader reads of its scene.
#[derive(Clone, Copy)]
pub struct SceneBindings<'a> {
    pub frame: &'a wgpu::Buffer,
    pub lighting: &'a LightingImages,
    pub behind: Option<&'a SceneImages>,
}

/// The scene's colour and depth behind the effect.
pub struct SceneImages {
    pub color: TextureView,
    pub depth: TextureView,
}

impl Slots {
    /// What these steps read, in order, unless the device cannot bind that much.
    pub fn new(
        gpu: &Gpu,
        program: &Program,
        steps: &[StepId],
        is_lit: bool,
    ) -> Result<Self, RenderError> {
        let (mut model_maps, mut reads_shadow) = (BTreeSet::new(), is_lit);
        let (mut uniforms, mut textures) = (BTreeSet::new(), BTreeSet::new());
        for &step in steps {
            match program.step(step).op {
                Op::Uniform(slot) => _ = uniforms.insert(slot),
                Op::Texture(index) => _ = textures.insert(index),
                Op::ModelMap(map, _) => _ = model_maps.insert(map),
                Op::Scene(SceneInput::LightShadow | SceneInput::EachLightShadow) => {
                    reads_shadow = true
                }
                _ => {}
            }
        }
        let (scene, textures): (Vec<usize>, Vec<usize>) =
            textures.iter().partition(|&&index| program.textures[index].source.is_scene());
        // The compiler counts what the passes read, but a thumbnail or a bake can show any node.
        if let Some(&extra) = textures.get(MAX_TEXTURES_READ) {
            let message = format!(
                "the effect reads {} textures, and at most {MAX_TEXTURES_READ} can be drawn",
                textures.len()
            );
            let location = program.location_of_texture(&program.textures[extra]);
            return Err(RenderError::Diagnostics(vec![Diagnostic::new(
                location,
                DiagnosticKind::Renderer(message),
            )]));
        }
        let limits = gpu.device.limits();
        let limit = limits.max_uniform_buffer_binding_size / 16;
        let stores_values = uniforms.len() as u64 > limit;
        if stores_values && limits.max_storage_buffers_per_shader_stage == 0 {
            return Err(RenderError::of_effect(format!(
                "the effect reads {} values, and this graphics adapter takes {limit}",
                uniforms.len()
            )));
        }
        let is_environment =
            |&index: &usize| program.textures[index].source == TextureSource::Environment;
        let (uniforms, reads_scene) = (Vec::from_iter(uniforms), !scene.iter().all(is_environment));
        let reads_environment = is_lit || scene.iter().any(is_environment);
        let images = textures.iter().map(|&it| program.textures[it].settings.dimension).collect();
        let model_maps = Vec::from_iter(model_maps);
        let layout =
            Layout { images, stores_values, reads_shadow, is_lit, reads_environment, model_maps };
        layout.check(gpu)?;
        Ok(Self { uniforms, textures, reads_scene, layout, ..Self::default() })
    }

    /// The WGSL that declares them.
    pub fn declarations(&self) -> String {
        let count = self.uniforms.len().max(1);
        let space = if self.layout.stores_values { "storage" } else { "uniform" };
        let mut text = format!(
            "@group(0) @binding({VALUES}) var<{space}> fx_values: array<vec4f, {count}>;\n"
        );
        let own = self.layout.images.iter().enumerate();
        let own = own.map(|(slot, it)| (0, image_binding(slot), slot.to_string(), it.ty()));
        let maps = self.layout.model_maps.iter();
        let maps = maps
            .map(|&map| (MODEL_GROUP, model_binding(map), map.name().to_owned(), Type::Texture));
        for (group, image, name, ty) in own.chain(maps) {
            let ty = Dialect::Wgsl.type_name(ty);
            let (group, sampler) = (format!("@group({group})"), image + 1);
            text += &format!("{group} @binding({image}) var fx_image_{name}: {ty};\n");
            text += &format!("{group} @binding({sampler}) var fx_sampler_{name}: sampler;\n");
        }
        text
    }

    /// One group for each of `tapes`, or else one for all passes. An image that cannot be read gets
    /// a placeholder, and an entry in `problems`.
    pub fn bind(
        &self,
        gpu: &Gpu,
        shot: &Shot<'_>,
        SceneBindings { frame, lighting, behind }: SceneBindings<'_>,
        tapes: &[Vec<[f32; 4]>],
        problems: &mut Vec<Diagnostic>,
    ) -> Result<Vec<wgpu::BindGroup>, RenderError> {
        let program = shot.program;
        let values: Vec<_> = self.uniforms.iter().map(|&slot| program.uniforms[slot]).collect();
        let spare = white(gpu)?;
        let textures = self.textures.iter().map(|&index| &program.textures[index]);
        let textures = textures.map(|texture| load_texture(gpu, shot, texture, problems));
        let textures = textures.collect::<Result<Vec<_>, _>>()?;

        let no_depth = &gpu.shared.defaults.scene_depth;
        let mut bindings = vec![
            (FRAME, frame.as_entire_binding()),
            (SCENE_COLOR, BindingResource::TextureView(behind.map_or(&spare.0, |it| &it.color))),
            (SCENE_DEPTH, BindingResource::TextureView(behind.map_or(no_depth, |it| &it.depth))),
            (SCENE_SAMPLER, BindingResource::Sampler(&spare.1)),
        ];
        if self.layout.reads_shadow {
            bindings.extend(lighting.bind_shadow_map());
        }
        if self.layout.reads_environment {
            bindings.extend(lighting.bind_environment());
        }
        for slot in 0..self.layout.images.len() {
            bindings
                .extend(bind_sampled(image_binding(slot), textures.get(slot).unwrap_or(&spare)));
        }
        let layout = self.layout.group(gpu);
        let usage = match self.layout.stores_values {
            true => wgpu::BufferUsages::STORAGE,
            false => wgpu::BufferUsages::UNIFORM,
        };
        let group = |index: usize| {
            let tape = tapes.get(index).map_or(&[][..], Vec::as_slice);
            let values = gpu.buffer(usage, &[&values, tape].concat());
            gpu.bind_group(
                &layout,
                &[&bindings[..], &[(VALUES, values.as_entire_binding())]].concat(),
            )
        };
        Ok((0..tapes.len().max(1)).map(group).collect())
    }
}

pub fn white(gpu: &Gpu) -> Result<Sampled, RenderError> {
    let image = gpu.own_image(Origin::Builtin(BuiltinImage::White), TextureOptions::default())?;
    Ok((image, gpu.clamping_sampler()))
}

/// In texels, if the sprite is among these of the program's textures.
pub fn sprite_size(
    gpu: &Gpu,
    shot: &Shot<'_>,
    textures: impl IntoIterator<Item = usize>,
) -> Option<[u32; 2]> {
    let mut textures = textures.into_iter().map(|index| &shot.program.textures[index]);
    let sprite = textures.find(|it| it.is_sprite && it.source == TextureSource::File)?;
    let (image, _) = load_texture(gpu, shot, sprite, &mut Vec::new()).ok()?;
    let cells = if shot.packs_sprite() { ATLAS_CELLS } else { 1 };
    Some(dimensions(&image).map(|side| side / cells))
}

pub fn load_texture(
    gpu: &Gpu,
    shot: &Shot<'_>,
    texture: &ProgramTexture,
    problems: &mut Vec<Diagnostic>,
) -> Result<Sampled, RenderError> {
    let settings = &texture.settings;
    let origin = match texture.source {
        TextureSource::Builtin(image) => Origin::Builtin(image),
        TextureSource::Buffer(index) => {
            let image = shot.buffers.and_then(|buffers| buffers.views.get(index).cloned());
            let image = image.unwrap_or_else(|| gpu.target([1, 1], HDR));
            return Ok((image, gpu.sampler([settings.wrap; 2], settings.filter, false)));
        }
        _ => Origin::file(shot.folder, &settings.path),
    };
    let options = TextureOptions {
        unpremultiplies: texture.unpremultiplies(),
        decodes: shot.program.decodes(texture),
        encodes: false,
        in_atlas: texture.is_sprite && shot.packs_sprite(),
        bleeds: texture.bleeds,
        dimension: settings.dimension,
        slices: settings.slices,
    };
    let image = gpu.image(origin, options).or_else(|error| {
        problems.push(Diagnostic::new(
            shot.program.location_of_texture(texture),
            DiagnosticKind::Image(error.to_string()),
        ));
        gpu.own_image(Origin::Placeholder, options)
    })?;
    let wrap = if texture.is_sprite { Wrap::Clamp } else { settings.wrap };
    Ok((image, gpu.sampler([wrap; 2], settings.filter, settings.mipmaps)))
}
