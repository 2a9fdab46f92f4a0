//! The runtime of a fullscreen effect.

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
pub mod scene;
pub mod shared;
pub mod steps;
pub mod table;
pub mod tags;

use bevy::mesh::MeshVertexBufferLayoutRef;
use bevy::pbr::{MaterialPipeline, MaterialPipelineKey};
use bevy::prelude::*;
use bevy::render::render_resource::*;
use bevy::shader::ShaderRef;

use super::MaterialType as EffectMaterial;
use effect::{Exported, Step};
use playback::Playback;

type MeshComponent = Mesh3d;
type MeshMaterial = MeshMaterial3d<EffectMaterial>;

pub fn plugin(app: &mut App) {
    app.add_plugins((MaterialPlugin::<EffectMaterial>::default(), effect::plugin, scene::plugin));
    if const { EffectMaterial::TIMING.is_some() } {
        app.add_systems(PostUpdate, put_on.in_set(Step::PutOn));
    }
}

fn put_on(
    bare: Query<Entity, (With<Playback>, Without<Mesh3d>)>,
    (mut meshes, mut materials): (ResMut<Assets<Mesh>>, ResMut<Assets<EffectMaterial>>),
    mut drawn: Local<Option<(Mesh3d, MeshMaterial)>>,
    mut commands: Commands,
) {
    for screen in &bare {
        let drawn = drawn.get_or_insert_with(|| {
            (
                Mesh3d(meshes.add(Rectangle::default())),
                MeshMaterial3d(materials.add(<EffectMaterial as Default>::default())),
            )
        });
        commands.entity(screen).try_insert_if_new(drawn.clone());
    }
}

impl Material for EffectMaterial {
    fn vertex_shader() -> ShaderRef {
        <Self as Exported>::shader()
    }

    fn fragment_shader() -> ShaderRef {
        <Self as Exported>::shader()
    }

    /// This only chooses when a pass is drawn; its `Pass` says how it blends. Only what Bevy takes
    /// for opaque is drawn after its copy of the scene.
    fn alpha_mode(&self) -> AlphaMode {
        if Self::READS_SCENE_COLOR { AlphaMode::Opaque } else { AlphaMode::Blend }
    }

    /// Sorts it after the scene, and each pass after the one before it.
    fn depth_bias(&self) -> f32 {
        100_000.0 + self.fx_pass as f32
    }

    fn reads_view_transmission_texture(&self) -> bool {
        Self::READS_SCENE_COLOR
    }

    fn enable_prepass() -> bool {
        false
    }

    fn enable_shadows() -> bool {
        false
    }

    fn specialize(
        _pipeline: &MaterialPipeline,
        descriptor: &mut RenderPipelineDescriptor,
        _layout: &MeshVertexBufferLayoutRef,
        key: MaterialPipelineKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        Self::PASSES[key.bind_group_data].configure(descriptor);
        Ok(())
    }
}
