//! Each object gets a child for each layer, which draws its own mesh with a copy of the material.

use bevy::camera::visibility::{NoFrustumCulling, RenderLayers};
use bevy::light::NotShadowCaster;
use bevy::prelude::*;

use super::applied::{self, Applied, Effect, HasEffect};
use super::effect::{Exported, OWN_PASSES, Step};
use super::objects::Follows;
use super::passes::{Copies, IsLayer, inherit, update_copies};
use super::{EffectMaterial, MeshMaterial, ROLES, shape};

#[derive(Component)]
#[relationship(relationship_target = Layers)]
#[require(IsLayer)]
struct LayerOf(Entity);

#[derive(Component)]
#[relationship_target(relationship = LayerOf)]
struct Layers(Vec<Entity>);

/// The mesh of each layer, which all objects share.
#[derive(Resource)]
struct Shapes(Vec<Handle<Mesh>>);

pub fn plugin(app: &mut App) {
    let meshes = EffectMaterial::LAYERS.iter().map(|it| app.world_mut().add_asset(shape::mesh(it)));
    let shapes = Shapes(meshes.collect());
    app.insert_resource(shapes);
    let steps = (despawn_layers, spawn_layers).chain().before(update_copies);
    app.add_systems(PostUpdate, steps.in_set(Step::Passes));
    app.add_systems(PostUpdate, inherit::<RenderLayers, Layers>.in_set(Step::Inherit));
    if const { OWN_PASSES == 0 } {
        app.add_systems(PostUpdate, keep_off_meshes.in_set(Step::PutOn));
    }
}

/// With no pass for it, a mesh that is given the material shows only the layers.
fn keep_off_meshes(
    meshes: Query<(Entity, &MeshMaterial), Without<IsLayer>>,
    mut commands: Commands,
) {
    for (mesh, material) in &meshes {
        commands.entity(mesh).try_insert(Effect(material.0.clone())).try_remove::<MeshMaterial>();
    }
}

type IsChanged = Or<(Changed<Effect>, Changed<MeshMaterial>, Without<Layers>)>;

fn despawn_layers(
    (owners, objects): (Query<Entity, With<Layers>>, Query<(), HasEffect>),
    mut commands: Commands,
) {
    for owner in owners.iter().filter(|owner| !objects.contains(*owner)) {
        commands.entity(owner).despawn_related::<Layers>();
    }
}

fn spawn_layers(
    objects: Query<(Entity, Applied), (HasEffect, IsChanged)>,
    (materials, mut copies): (Res<Assets<EffectMaterial>>, ResMut<Copies>),
    shapes: Res<Shapes>,
    mut commands: Commands,
) {
    for (object, applied) in &objects {
        let material = applied::material(applied);
        let place = (Transform::IDENTITY, Visibility::Inherited);
        commands.entity(object).try_insert_if_new(place).despawn_related::<Layers>();
        for (pass, (layer, mesh)) in
            (OWN_PASSES..).zip(EffectMaterial::LAYERS.iter().zip(&shapes.0))
        {
            let drawn =
                (Mesh3d(mesh.clone()), MeshMaterial3d(copies.of(material, pass, &materials)));
            let mut child =
                commands.spawn((ChildOf(object), LayerOf(object), Follows(object), drawn));
            child.insert_if(NoFrustumCulling, || layer.leaves_bounds);
            child.insert_if(NotShadowCaster, || !ROLES[pass].casts_shadow);
        }
    }
}
