//! Puts the effect on the parts of a model, and takes it off.

use std::collections::HashMap;

use bevy::ecs::entity::EntityHashSet;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

pub use super::applied::Effect;
use super::applied::keep_newest;
use super::base::Base;
use super::effect::{Exported, OWN_PASSES, Step};
use super::objects::{Follows, Part, take_off};
use super::passes::{is_in_use, update_copy};
use super::playback::Playback;
use super::{EffectMaterial, MeshMaterial};

type Standard = MeshMaterial3d<StandardMaterial>;

/// This model has its `Effect` from that spawn, and follows it.
#[derive(Component)]
pub struct AppliedBy(pub Entity);

/// The material that a part came with.
#[derive(Component)]
pub struct Original(Handle<StandardMaterial>);

/// The effect for all parts of all models that came with one material, and the `fx_base` that it
/// was copied with.
#[derive(Resource, Default)]
struct Copies(
    HashMap<(AssetId<EffectMaterial>, AssetId<StandardMaterial>), (Handle<EffectMaterial>, Base)>,
);

pub fn plugin(app: &mut App) {
    app.add_observer(|model: On<Remove, Effect>, mut commands: Commands| {
        take_off(model.entity, &mut commands)
    });
    if const { EffectMaterial::TIMING.is_some() } {
        app.add_systems(PostUpdate, put_on.in_set(Step::PutOn));
    }
    if const { OWN_PASSES == 0 } {
        return;
    }
    app.init_resource::<Copies>().add_plugins(keep_newest).add_observer(leave_spawn);
    // Before any effect's `assign_parts`, so that another can go on in the same frame.
    app.add_systems(SpawnScene, restore_parts);
    app.add_systems(PostUpdate, (assign_parts, update_copies).chain().in_set(Step::Assign));
}

fn leave_spawn(
    model: On<Discard, Effect>,
    applied: Query<(), With<AppliedBy>>,
    mut commands: Commands,
) {
    if applied.contains(model.entity) {
        commands.entity(model.entity).try_remove::<(AppliedBy, Follows)>();
    }
}

fn put_on(
    bare: Query<(Entity, &Playback), (Without<Effect>, Or<(Without<MeshMaterial>, With<Part>)>)>,
    (mut materials, mut material): (
        ResMut<Assets<EffectMaterial>>,
        Local<Option<Handle<EffectMaterial>>>,
    ),
    mut commands: Commands,
) {
    for (model, playback) in &bare {
        if !playback.is_played {
            // It is left over from an effect that came off late in the last frame.
            take_off(model, &mut commands);
            continue;
        }
        let material =
            material.get_or_insert_with(|| materials.add(<EffectMaterial as Default>::default()));
        commands.entity(model).try_insert(Effect(material.clone()));
    }
}

#[derive(SystemParam)]
pub struct Models<'w, 's> {
    effects: Query<'w, 's, (Entity, &'static Effect)>,
    parents: Query<'w, 's, &'static ChildOf>,
    children: Query<'w, 's, &'static Children>,
    changed: Query<'w, 's, Entity, Or<(Changed<Effect>, Changed<ChildOf>, Changed<Standard>)>>,
    taken_off: RemovedComponents<'w, 's, Effect>,
    detached: RemovedComponents<'w, 's, ChildOf>,
}

impl Models<'_, '_> {
    /// The entities whose model or own material may have changed.
    fn affected(&mut self) -> EntityHashSet {
        let mut pending = Vec::from_iter(
            self.changed.iter().chain(self.taken_off.read()).chain(self.detached.read()),
        );
        let mut affected = EntityHashSet::default();
        while let Some(entity) = pending.pop() {
            if affected.insert(entity) {
                pending.extend(self.children.get(entity).into_iter().flatten());
            }
        }
        affected
    }

    fn nearest(&self, part: Entity) -> Option<(Entity, &Effect)> {
        self.effects.iter_many([part].into_iter().chain(self.parents.iter_ancestors(part))).next()
    }
}

fn assign_parts(
    mut models: Models,
    parts: Query<(Entity, AnyOf<(&Standard, &Original)>, Has<AppliedBy>)>,
    (materials, mut copies): (Res<Assets<EffectMaterial>>, ResMut<Copies>),
    mut commands: Commands,
) {
    if models.effects.is_empty() {
        return;
    }
    for (part, (own, kept), follows_spawn) in parts.iter_many(models.affected()) {
        let Some((model, effect)) = models.nearest(part) else { continue };
        let Some(original) = own.map(|it| &it.0).or(kept.map(|it| &it.0)) else { continue };
        let key = (effect.0.id(), original.id());
        let (copy, _) =
            copies.0.entry(key).or_insert_with(|| (materials.reserve_handle(), default()));
        let mut entity = commands.entity(part);
        entity.try_remove::<Standard>().try_insert((
            Part,
            Original(original.clone()),
            MeshMaterial3d(copy.clone()),
        ));
        match part == model {
            true if follows_spawn => continue,
            true => entity.try_remove::<Follows>(),
            false => entity.try_insert(Follows(model)),
        };
    }
}

pub fn restore_parts(
    mut models: Models,
    parts: Query<(Entity, &Original)>,
    mut commands: Commands,
) {
    if parts.is_empty() {
        return;
    }
    for (part, Original(original)) in parts.iter_many(models.affected()) {
        if models.nearest(part).is_none() {
            let mut part = commands.entity(part);
            part.try_remove::<(Part, Original, Follows, MeshMaterial)>()
                .try_insert_if_new(MeshMaterial3d(original.clone()));
        }
    }
}

fn update_copies(
    (originals, mut edits): (
        Res<Assets<StandardMaterial>>,
        MessageReader<AssetEvent<StandardMaterial>>,
    ),
    (mut materials, mut copies): (ResMut<Assets<EffectMaterial>>, ResMut<Copies>),
) {
    let edits = Vec::from_iter(edits.read());
    copies.0.retain(|_, (copy, _)| is_in_use(copy));
    for (&(effect, original), (copy, source)) in &mut copies.0 {
        let (Some(mut wanted), Some(standard)) =
            (materials.get(effect).cloned(), originals.get(original))
        else {
            continue;
        };
        let is_current =
            *source == wanted.fx_base && !edits.iter().any(|edit| edit.is_modified(original));
        *source = wanted.fx_base;
        wanted.fx_base = match materials.get(&*copy) {
            Some(copied) if is_current => copied.fx_base.clone(),
            _ => base_for(standard, source).into(),
        };
        update_copy(&mut materials, copy, wanted);
    }
}

/// An effect that does not read the model's material takes only what fits it to the mesh.
fn base_for(part: &StandardMaterial, own: &StandardMaterial) -> StandardMaterial {
    match EffectMaterial::READS_MODEL {
        true => part.clone(),
        false => StandardMaterial {
            cull_mode: part.cull_mode,
            lightmap_exposure: part.lightmap_exposure,
            ..own.clone()
        },
    }
}
