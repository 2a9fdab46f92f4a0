//! What an effect's own file tells the runtime, and the plugin's work that all domains share.

use bevy::asset::AssetPath;
use bevy::image::{ImageAddressMode, ImageFilterMode};
use bevy::prelude::*;
use bevy::render::render_resource::*;

use super::bindings::{Bound, GpuImages};
use super::images::{Embedded, Strip};
use super::{EffectMaterial, bounds, buffers, images, objects, passes, table};

pub trait Exported {
    const NAME: &str;
    /// Those on the object's own mesh, and then each layer's.
    const PASSES: &[Pass];
    const LAYERS: &[Layer] = &[];
    /// How many `textures` gives.
    const TEXTURES: u32 = 0;
    /// Those of its textures, unless all are 2D.
    const DIMENSIONS: &[TextureViewDimension] = &[];
    const IMAGES: &[Embedded] = &[];
    const STRIPS: &[Strip] = &[];
    const BUFFERS: &[BufferSettings] = &[];
    const BUFFER_PASSES: &[BufferPass] = &[];
    /// `None` if nothing in it depends on time.
    const TIMING: Option<Timing> = None;
    /// How many values `own_values` gives.
    const OWN_VALUES: u32 = 0;
    /// Its maths is on sRGB numbers, not on linear light.
    const IS_GAMMA: bool = false;
    /// It draws outside its mesh's bounds. This and the next leave layers out.
    const LEAVES_BOUNDS: bool = false;
    const READS_SCENE_COLOR: bool = false;
    const READS_SCENE_DEPTH: bool = false;
    /// It reads the main light where Bevy has none.
    const FEEDS_LIGHT: bool = false;
    const EXTENDS_STANDARD: bool = false;
    const READS_MODEL: bool = false;

    /// The component with one object's own values.
    type Instance: Component + Default;

    fn shader() -> bevy::shader::ShaderRef;

    /// The shader of its buffers' passes, and of a sky's cubemap.
    fn offscreen_shader() -> AssetPath<'static> {
        AssetPath::default()
    }

    fn set_buffers(&mut self, _images: Vec<Handle<Image>>) {}

    /// The members of the shader's `params`.
    fn uniforms(&self, images: &GpuImages) -> Vec<Vec4>;

    fn textures(&self) -> Vec<Bound<'_>> {
        Vec::new()
    }

    fn own_values(_instance: &Self::Instance) -> Vec<Option<Vec4>> {
        Vec::new()
    }

    /// Where Project To Ground takes its height from.
    fn ground_height(_instance: &mut Self::Instance) -> Option<&mut Option<f32>> {
        None
    }

    /// Whether progress follows time on an object that the game has not played.
    fn autoplays(&self) -> bool {
        true
    }
}

pub type Instance = <EffectMaterial as Exported>::Instance;

/// The `Instance` of an effect without per-instance parameters.
#[derive(Component, Default)]
pub struct NoValues;

#[derive(Clone, Copy)]
pub struct Timing {
    /// In seconds.
    pub duration: f64,
    pub plays_once: bool,
    pub real_time: bool,
}

pub struct BufferSettings {
    pub name: &'static str,
    pub size: UVec2,
    /// Steps a second.
    pub rate: f64,
    pub wrap: ImageAddressMode,
    pub filter: ImageFilterMode,
    /// It holds 32-bit floats, not 16-bit ones.
    pub is_full: bool,
}

/// A pass that covers a buffer once a step.
pub struct BufferPass {
    pub entry_point: &'static str,
    pub buffer: usize,
}

/// A pass that draws a mesh of its own.
pub struct Layer {
    /// Little-endian positions, normals, UVs, any tangents, any colours, and then indices.
    pub shape: &'static [u8],
    pub vertices: usize,
    pub has_tangents: bool,
    pub has_colors: bool,
    /// One for each particle.
    pub copies: usize,
    pub leaves_bounds: bool,
    pub reads_scene_color: bool,
}

pub struct Pass {
    pub entry_points: (&'static str, &'static str),
    /// The source and destination factors, for colour and for alpha.
    pub blend: Option<[(BlendFactor, BlendFactor); 2]>,
    pub channels: ColorWrites,
    pub cull: Option<Face>,
    pub depth_test: CompareFunction,
    pub writes_depth: bool,
    pub depth_bias: DepthBiasState,
}

impl Pass {
    pub fn configure(&self, descriptor: &mut RenderPipelineDescriptor) {
        descriptor.primitive.cull_mode = self.cull;
        descriptor.vertex.entry_point = Some(self.entry_points.0.into());
        if let Some(depth) = &mut descriptor.depth_stencil {
            depth.depth_compare = Some(self.depth_test);
            depth.depth_write_enabled = Some(self.writes_depth);
            depth.bias = self.depth_bias;
        }
        let Some(fragment) = &mut descriptor.fragment else { return };
        fragment.entry_point = Some(self.entry_points.1.into());
        let add = |(src_factor, dst_factor)| BlendComponent { src_factor, dst_factor, ..default() };
        for target in fragment.targets.iter_mut().flatten() {
            target.blend = self
                .blend
                .map(|[color, alpha]| BlendState { color: add(color), alpha: add(alpha) });
            target.write_mask = self.channels;
        }
    }
}

/// The steps of a frame, in order. Bevy draws what they change in that same frame.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    PutOn,
    Allocate,
    Assign,
    Passes,
    Adopt,
    Advance,
    Write,
    Inherit,
}

/// How many passes draw on the object's own mesh.
pub const OWN_PASSES: usize = EffectMaterial::PASSES.len() - EffectMaterial::LAYERS.len();
pub const HAS_ROWS: bool = EffectMaterial::TIMING.is_some() || EffectMaterial::OWN_VALUES != 0;
pub const READS_TABLE: bool = HAS_ROWS || EffectMaterial::FEEDS_LIGHT;

pub fn plugin(app: &mut App) {
    use Step::*;
    let steps = (PutOn, Allocate, Assign, Passes, Adopt, Advance, Write, Inherit).chain();
    app.configure_sets(
        PostUpdate,
        steps.before(TransformSystems::Propagate).before(bevy::asset::AssetEventSystems),
    );
    images::plugin(app);
    if READS_TABLE {
        table::plugin(app);
    }
    if HAS_ROWS {
        objects::plugin(app);
    }
    if const { OWN_PASSES > 1 || !EffectMaterial::LAYERS.is_empty() } {
        passes::plugin(app);
    }
    if const { !EffectMaterial::BUFFERS.is_empty() } {
        buffers::plugin(app);
    }
    if EffectMaterial::LEAVES_BOUNDS {
        bounds::plugin(app);
    }
}
