//! An entity that is one playing of the effect.

use bevy::prelude::*;

use super::EffectMaterial;
use super::effect::{Exported, OWN_PASSES};
use super::model::{AppliedBy, Effect, restore_parts};
use super::objects::Follows;
use super::playback::Playback;

/// Plays the effect at this entity's `Transform`. A one-shot despawns the entity at its end.
#[derive(Component, Clone)]
#[require(Transform, Visibility, Playback = Playback::playing())]
pub struct Spawn {
    look: Look,
    object: Option<Entity>,
}

/// A material or its handle.
#[derive(Clone)]
pub enum Look {
    Values(Box<EffectMaterial>),
    Asset(Handle<EffectMaterial>),
}

impl From<EffectMaterial> for Look {
    fn from(material: EffectMaterial) -> Self {
        Self::Values(material.into())
    }
}

impl From<Handle<EffectMaterial>> for Look {
    fn from(material: Handle<EffectMaterial>) -> Self {
        Self::Asset(material)
    }
}

impl Default for Spawn {
    fn default() -> Self {
        Self::new(<EffectMaterial as Default>::default())
    }
}

impl Spawn {
    /// Takes a material, such as a variant, or the handle of one that the game will change.
    pub fn new(material: impl Into<Look>) -> Self {
        Self { look: material.into(), object: None }
    }

    /// Makes it a child of `object`, whose meshes get the passes that are not layers.
    pub fn on(self, object: Entity) -> Self {
        Self { object: Some(object), ..self }
    }
}

pub fn plugin(app: &mut App) {
    app.add_observer(begin).add_observer(end);
    // After the game's own systems have seen the end, and before the object is next drawn.
    app.add_systems(SpawnScene, despawn_ended.before(restore_parts));
}

fn begin(
    added: On<Insert, Spawn>,
    spawns: Query<&Spawn>,
    (mut materials, mut made): (
        ResMut<Assets<EffectMaterial>>,
        Local<Vec<AssetId<EffectMaterial>>>,
    ),
    mut commands: Commands,
) {
    let spawn = added.entity;
    let Ok(Spawn { look, object }) = spawns.get(spawn) else { return };
    let effect = Effect(match look {
        Look::Asset(handle) => handle.clone(),
        // Each then has its own buffers.
        Look::Values(values) if !EffectMaterial::BUFFERS.is_empty() => {
            materials.add(EffectMaterial::clone(values))
        }
        // Spawns with equal values share a material, and so are instanced.
        Look::Values(values) => {
            made.retain(|id| materials.contains(*id));
            let equal = made.iter().find(|id| materials.get(**id) == Some(values));
            equal.and_then(|id| materials.get_strong_handle(*id)).unwrap_or_else(|| {
                let handle = materials.add(EffectMaterial::clone(values));
                made.push(handle.id());
                handle
            })
        }
    });
    commands.entity(spawn).try_insert(effect.clone());
    let Some(object) = object.filter(|object| *object != spawn) else { return };
    commands.queue(move |world: &mut World| {
        if world.get_entity([object, spawn]).is_err() {
            _ = world.try_despawn(spawn);
            return;
        }
        world.entity_mut(spawn).insert(ChildOf(object));
        if const { OWN_PASSES > 0 } {
            world.entity_mut(object).insert(effect);
            // That has let go of any earlier spawn.
            world.flush();
            world.entity_mut(object).insert((AppliedBy(spawn), Follows(spawn)));
        }
    });
}

/// Takes the passes off the object, unless a later effect has taken their place.
fn end(
    gone: On<Discard, Spawn>,
    (spawns, objects): (Query<&Spawn>, Query<&AppliedBy>),
    mut commands: Commands,
) {
    let object = spawns.get(gone.entity).ok().and_then(|spawn| spawn.object);
    if let Some(object) = object.filter(|it| objects.get(*it).is_ok_and(|it| it.0 == gone.entity)) {
        commands.entity(object).try_remove::<Effect>();
    }
}

fn despawn_ended(spawns: Query<(Entity, &Playback), With<Spawn>>, mut commands: Commands) {
    for (spawn, _) in spawns.iter().filter(|(_, playback)| playback.has_ended) {
        commands.entity(spawn).try_despawn();
    }
}
