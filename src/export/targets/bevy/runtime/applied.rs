//! Which material an object has. The meshes that draw it may have copies.

use bevy::ecs::component::ComponentId;
use bevy::prelude::*;

use super::objects::{Follows, Part};
use super::shared::Shared;
use super::{EffectMaterial, MeshMaterial};

/// Puts the effect on this entity, until the component is removed.
///
/// A surface goes on each mesh at or below it that has a `StandardMaterial`, whenever that spawns
/// or loads, and its layers go under it. They all follow this one material. A sky goes on a camera.
#[derive(Component, Clone)]
pub struct Effect(pub Handle<EffectMaterial>);

pub type Applied = AnyOf<(&'static Effect, &'static MeshMaterial)>;
pub type HasEffect = (Or<(With<Effect>, (With<MeshMaterial>, Without<Part>))>, Without<Follows>);

pub fn material(
    (effect, own): (Option<&Effect>, Option<&MeshMaterial>),
) -> AssetId<EffectMaterial> {
    effect.map(|it| it.0.id()).or(own.map(|it| it.id())).unwrap_or_default()
}

/// The `Effect` component of each of the game's effects.
#[derive(Resource, FromWorld)]
struct AllEffects(Shared<Vec<ComponentId>>);

/// A mesh has one material and a camera one sky, so each keeps only its newest effect.
pub fn keep_newest(app: &mut App) {
    app.init_resource::<AllEffects>().add_observer(replace_others);
    let own = app.world_mut().register_component::<Effect>();
    app.world().resource::<AllEffects>().0.lock().push(own);
}

fn replace_others(model: On<Add, Effect>, all: Res<AllEffects>, mut commands: Commands) {
    let mut others = all.0.lock().clone();
    commands.entity(model.entity).queue_silenced(move |mut model: EntityWorldMut| {
        others.retain(|other| Some(*other) != model.world().component_id::<Effect>());
        if model.contains::<Effect>() {
            model.remove_by_ids(&others);
        }
    });
}
