//! Gives each material its buffers, and works out the time that they should have reached.

use std::collections::HashMap;

use bevy::asset::AssetHandleProvider;
use bevy::image::{ImageSampler, ImageSamplerDescriptor};
use bevy::prelude::*;
use bevy::render::render_resource::*;
use bevy::render::renderer::RenderDevice;

use super::applied::{self, Applied, HasEffect};
use super::bindings::Bound;
use super::effect::{BufferSettings, Exported, Step};
use super::playback::Playback;
use super::{EffectMaterial, steps};

/// The buffers of each of the effect's materials.
#[derive(Resource)]
pub struct Buffers {
    pub(super) states: HashMap<AssetId<EffectMaterial>, State>,
    handles: AssetHandleProvider,
}

#[derive(Default)]
pub(super) struct State {
    pub images: Vec<Handle<Image>>,
    is_allocated: bool,
    /// In seconds. `None` until an object has the material.
    pub time: Option<f64>,
    /// An object has the material in this frame.
    pub is_used: bool,
    /// How often the game has cleared them.
    pub clears: u32,
    /// The object whose time they follow.
    leader: Option<Entity>,
}

impl Buffers {
    /// A material's buffer by its name in the graph. The handle serves for as long as the material.
    pub fn image(
        &mut self,
        material: impl Into<AssetId<EffectMaterial>>,
        name: &str,
    ) -> Option<Handle<Image>> {
        let index = EffectMaterial::BUFFERS.iter().position(|buffer| buffer.name == name)?;
        Some(self.state(material.into()).images[index].clone())
    }

    /// Sets a material's buffers to 0. They go on from there.
    pub fn clear(&mut self, material: impl Into<AssetId<EffectMaterial>>) {
        if let Some(state) = self.states.get_mut(&material.into()) {
            state.clears = state.clears.wrapping_add(1);
        }
    }

    fn state(&mut self, material: AssetId<EffectMaterial>) -> &mut State {
        self.states.entry(material).or_insert_with(|| {
            let images =
                EffectMaterial::BUFFERS.iter().map(|_| self.handles.reserve_handle().typed());
            State { images: images.collect(), ..default() }
        })
    }
}

pub fn plugin(app: &mut App) {
    let handles = app.world().resource::<Assets<Image>>().get_handle_provider();
    app.insert_resource(Buffers { states: default(), handles });
    app.add_systems(PostUpdate, (allocate.in_set(Step::Allocate), follow.in_set(Step::Write)));
    steps::plugin(app);
}

impl BufferSettings {
    pub(super) fn format(&self, device: &RenderDevice) -> TextureFormat {
        if self.is_full && device.features().contains(WgpuFeatures::FLOAT32_FILTERABLE) {
            return TextureFormat::Rgba32Float;
        } else if self.is_full {
            let name = EffectMaterial::NAME;
            bevy::log::warn_once!(
                "This device cannot filter 32-bit floats, so {name}'s buffers have 16"
            );
        }
        TextureFormat::Rgba16Float
    }

    fn image(&self, device: &RenderDevice) -> Image {
        let size = Extent3d { width: self.size.x, height: self.size.y, ..default() };
        let mut image =
            Image::new_uninit(size, TextureDimension::D2, self.format(device), default());
        image.texture_descriptor.usage |= TextureUsages::RENDER_ATTACHMENT;
        let mut sampler = ImageSamplerDescriptor::default();
        sampler.set_address_mode(self.wrap).set_filter(self.filter);
        Image { sampler: ImageSampler::Descriptor(sampler), ..image }
    }
}

fn allocate(
    objects: Query<Applied, HasEffect>,
    (mut materials, mut images): (ResMut<Assets<EffectMaterial>>, ResMut<Assets<Image>>),
    (mut buffers, device): (ResMut<Buffers>, If<Res<RenderDevice>>),
) {
    for object in &objects {
        buffers.state(applied::material(object));
    }
    buffers.states.retain(|material, _| materials.contains(*material));
    for (id, state) in &mut buffers.states {
        if !std::mem::replace(&mut state.is_allocated, true) {
            for (handle, buffer) in state.images.iter().zip(EffectMaterial::BUFFERS) {
                images.insert(handle, buffer.image(&device)).expect("the handle is held");
            }
        }
        // The game may have made this material from another, or have written over all of it.
        let is_stale =
            |it: &Bound| matches!(it, Bound::Buffer(at, image) if **image != state.images[*at]);
        if materials.get(*id).is_some_and(|material| material.textures().iter().any(is_stale))
            && let Some(mut material) = materials.get_mut(*id)
        {
            material.set_buffers(state.images.clone());
        }
    }
}

fn follow(objects: Query<(Entity, Applied, &Playback), HasEffect>, mut buffers: ResMut<Buffers>) {
    // The object that was just played or sought comes first, then the last that was, and then any
    // that the game has paused. The rest follow the clock, and a new one has not yet moved.
    let mut leaders = HashMap::<_, (_, Entity, &Playback)>::new();
    for (object, applied, playback) in &objects {
        let material = applied::material(applied);
        let Some(state) = buffers.states.get(&material) else { continue };
        let is_own = !playback.follows_clock();
        let rank = [playback.was_set, state.leader == Some(object), true].map(|it| it && is_own);
        let rank = (rank, !playback.was_set);
        if leaders.get(&material).is_none_or(|(best, ..)| rank > *best) {
            leaders.insert(material, (rank, object, playback));
        }
    }
    for (material, state) in &mut buffers.states {
        state.is_used = leaders.contains_key(material);
        let Some(&(_, object, playback)) = leaders.get(material) else { continue };
        state.leader = Some(object);
        state.time = Some(match state.time {
            None if playback.follows_clock() => 0.0,
            Some(time) if playback.follows_clock() || !playback.was_set => time + playback.moved,
            _ => playback.time,
        });
    }
}
