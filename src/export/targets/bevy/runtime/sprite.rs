//! The runtime of a sprite effect.

pub mod applied;
pub mod bindings;
pub mod bounds;
pub mod buffers;
pub mod effect;
pub mod images;
pub mod key;
pub mod objects;
pub mod offscreen;
pub mod passes;
pub mod playback;
pub mod ramp;
pub mod shared;
pub mod steps;
pub mod table;
pub mod tags;

use bevy::mesh::MeshVertexBufferLayoutRef;
use bevy::prelude::*;
use bevy::render::render_resource::*;
use bevy::render::texture::GpuImage;
use bevy::shader::ShaderRef;
use bevy::sprite_render::{AlphaMode2d, Material2d, Material2dKey, Material2dPlugin};

use super::MaterialType as EffectMaterial;
use effect::Exported;

type MeshComponent = Mesh2d;
type MeshMaterial = MeshMaterial2d<EffectMaterial>;

pub fn plugin(app: &mut App) {
    app.add_plugins((Material2dPlugin::<EffectMaterial>::default(), effect::plugin));
}

/// The sprite's top-left corner and size, where its atlas spans 0 to 1.
pub fn sprite_rect(pixels: Option<URect>, atlas: Option<&GpuImage>) -> Vec4 {
    let (Some(pixels), Some(atlas)) = (pixels, atlas) else { return Vec4::new(0.0, 0.0, 1.0, 1.0) };
    let whole = atlas.size_2d().as_vec2();
    let (corner, size) = (pixels.min.as_vec2() / whole, pixels.size().as_vec2() / whole);
    Vec4::new(corner.x, corner.y, size.x, size.y)
}

impl Material2d for EffectMaterial {
    fn vertex_shader() -> ShaderRef {
        <Self as Exported>::shader()
    }

    fn fragment_shader() -> ShaderRef {
        <Self as Exported>::shader()
    }

    /// Sorts it among the sprites; its `Pass` says how it blends.
    fn alpha_mode(&self) -> AlphaMode2d {
        AlphaMode2d::Blend
    }

    /// Sorts each pass after the one before it.
    fn depth_bias(&self) -> f32 {
        0.001 * self.fx_pass as f32
    }

    fn specialize(
        descriptor: &mut RenderPipelineDescriptor,
        _layout: &MeshVertexBufferLayoutRef,
        key: Material2dKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        Self::PASSES[key.bind_group_data].configure(descriptor);
        Ok(())
    }
}
