//! The runtime of a surface effect.

pub mod applied;
pub mod base;
pub mod bindings;
pub mod bounds;
pub mod buffers;
pub mod effect;
pub mod ground;
pub mod images;
pub mod layers;
pub mod model;
pub mod objects;
pub mod offscreen;
pub mod passes;
pub mod playback;
pub mod prepass;
pub mod ramp;
pub mod scene;
pub mod shape;
pub mod shared;
pub mod spawn;
pub mod steps;
pub mod table;
pub mod tags;

use bevy::mesh::MeshVertexBufferLayoutRef;
use bevy::pbr::{MaterialPipeline, MaterialPipelineKey, MeshPipelineKey};
use bevy::prelude::*;
use bevy::render::render_resource::*;
use bevy::shader::{ShaderDefVal, ShaderRef};

use super::{MaterialType as EffectMaterial, ROLES};
use base::Key;
use effect::{Exported, OWN_PASSES, Step};
use passes::{LaterPasses, inherit};

type MeshComponent = Mesh3d;
type MeshMaterial = MeshMaterial3d<EffectMaterial>;

/// What a pass is to Bevy.
pub struct Role {
    /// This only chooses when the pass is drawn; its `Pass` says how it blends.
    pub alpha_mode: AlphaMode,
    pub casts_shadow: bool,
    /// It draws both sides of a part whose own material does.
    pub keeps_sides: bool,
}

pub fn plugin(app: &mut App) {
    app.add_plugins((
        MaterialPlugin::<EffectMaterial>::default(),
        effect::plugin,
        model::plugin,
        scene::plugin,
    ));
    if const { !EffectMaterial::LAYERS.is_empty() } {
        app.add_plugins((layers::plugin, spawn::plugin));
    }
    if const { OWN_PASSES > 1 } {
        let inherited = (
            inherit::<bevy::camera::primitives::Aabb, LaterPasses>,
            inherit::<bevy::camera::visibility::VisibilityRange, LaterPasses>,
            inherit::<bevy::mesh::skinning::SkinnedMesh, LaterPasses>,
            inherit::<bevy::mesh::morph::MeshMorphWeights, LaterPasses>,
            inherit::<bevy::light::NotShadowCaster, LaterPasses>,
            inherit::<bevy::light::NotShadowReceiver, LaterPasses>,
            inherit::<bevy::pbr::Lightmap, LaterPasses>,
        );
        app.add_systems(PostUpdate, inherited.in_set(Step::Inherit));
    }
}

impl Material for EffectMaterial {
    fn vertex_shader() -> ShaderRef {
        <Self as Exported>::shader()
    }

    fn fragment_shader() -> ShaderRef {
        <Self as Exported>::shader()
    }

    fn prepass_vertex_shader() -> ShaderRef {
        <Self as Exported>::shader()
    }

    fn prepass_fragment_shader() -> ShaderRef {
        <Self as Exported>::shader()
    }

    fn alpha_mode(&self) -> AlphaMode {
        ROLES[self.fx_pass % ROLES.len()].alpha_mode
    }

    /// Sorts each pass after the one before it.
    fn depth_bias(&self) -> f32 {
        0.001 * self.fx_pass as f32
    }

    fn reads_view_transmission_texture(&self) -> bool {
        let layer = self.fx_pass.checked_sub(OWN_PASSES).and_then(|layer| Self::LAYERS.get(layer));
        layer.map_or(Self::READS_SCENE_COLOR, |layer| layer.reads_scene_color)
            || (Self::EXTENDS_STANDARD && self.fx_base.reads_view_transmission_texture())
    }

    fn enable_prepass() -> bool {
        <Self as Material>::enable_shadows()
    }

    fn enable_shadows() -> bool {
        ROLES.iter().any(|role| role.casts_shadow)
    }

    fn specialize(
        pipeline: &MaterialPipeline,
        descriptor: &mut RenderPipelineDescriptor,
        layout: &MeshVertexBufferLayoutRef,
        key: MaterialPipelineKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        base::specialize(pipeline, descriptor, layout, &key)?;
        let Key { mut pass, cull, .. } = key.bind_group_data;
        if descriptor.vertex.shader_defs.contains(&"PREPASS_PIPELINE".into()) {
            pass = prepass::configure(pass, descriptor, layout)?;
        } else {
            Self::PASSES[pass].configure(descriptor);
        }
        if key.mesh_key.contains(MeshPipelineKey::UNCLIPPED_DEPTH_ORTHO) {
            descriptor.vertex.shader_defs.push("FX_UNCLIPPED".into());
        }
        let is_inverted = key.mesh_key.contains(MeshPipelineKey::INVERT_CULLING);
        if (cull == Some(Face::Front)) != is_inverted {
            descriptor.primitive.front_face = FrontFace::Cw;
        }
        descriptor.primitive.cull_mode =
            Self::PASSES[pass].cull.filter(|_| cull.is_some() || !ROLES[pass].keeps_sides);
        descriptor.vertex.shader_defs.push(ShaderDefVal::UInt("FX_PASS".into(), pass as u32));
        if let Some(fragment) = &mut descriptor.fragment {
            fragment.shader_defs.clone_from(&descriptor.vertex.shader_defs);
        }
        Ok(())
    }
}
