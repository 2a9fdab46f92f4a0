//! The runtime of a sky.

pub mod applied;
pub mod bindings;
pub mod bounds;
pub mod buffers;
pub mod effect;
pub mod environment;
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

use bevy::camera::visibility::RenderLayers;
use bevy::mesh::MeshVertexBufferLayoutRef;
use bevy::pbr::{MaterialPipeline, MaterialPipelineKey};
use bevy::prelude::*;
use bevy::render::render_resource::*;
use bevy::shader::ShaderRef;

use super::MaterialType as EffectMaterial;
use applied::Effect;
use effect::{Exported, Step};
use objects::{Follows, take_off};

type MeshComponent = Mesh3d;
type MeshMaterial = MeshMaterial3d<EffectMaterial>;

/// This rectangle draws that camera's sky.
#[derive(Component)]
#[relationship(relationship_target = Backdrop)]
struct BackdropOf(Entity);

#[derive(Component)]
#[relationship_target(relationship = BackdropOf)]
struct Backdrop(Vec<Entity>);

pub fn plugin(app: &mut App) {
    app.add_plugins((MaterialPlugin::<EffectMaterial>::default(), effect::plugin, scene::plugin));
    app.add_plugins((applied::keep_newest, environment::plugin)).add_observer(hide);
    let inherit = passes::inherit::<RenderLayers, Backdrop>;
    app.add_systems(PostUpdate, (show.in_set(Step::Assign), inherit.in_set(Step::Inherit)));
}

fn show(
    cameras: Query<(Entity, &Effect), Changed<Effect>>,
    (mut meshes, mut rectangle): (ResMut<Assets<Mesh>>, Local<Option<Handle<Mesh>>>),
    mut commands: Commands,
) {
    for (camera, Effect(material)) in &cameras {
        let mesh = rectangle.get_or_insert_with(|| meshes.add(Rectangle::default()));
        let drawn = (Mesh3d(mesh.clone()), MeshMaterial3d(material.clone()));
        commands.entity(camera).despawn_related::<Backdrop>();
        commands.spawn((ChildOf(camera), BackdropOf(camera), Follows(camera), drawn));
    }
}

fn hide(camera: On<Remove, Effect>, backdrops: Query<&Backdrop>, mut commands: Commands) {
    for backdrop in backdrops.get(camera.entity).into_iter().flat_map(Backdrop::iter) {
        commands.entity(backdrop).try_despawn();
    }
    take_off(camera.entity, &mut commands);
}

impl Material for EffectMaterial {
    fn vertex_shader() -> ShaderRef {
        <Self as Exported>::shader()
    }

    fn fragment_shader() -> ShaderRef {
        <Self as Exported>::shader()
    }

    /// Draws it after what is opaque, so only where it shows, and before Bevy copies the scene.
    fn alpha_mode(&self) -> AlphaMode {
        AlphaMode::Mask(0.5)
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
        _key: MaterialPipelineKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        Self::PASSES[0].configure(descriptor);
        Ok(())
    }
}
