//! Draws a camera's sky into a cubemap in each frame, which Bevy filters and lights the scene with.

use bevy::camera::Exposure;
use bevy::ecs::entity::EntityHashMap;
use bevy::light::GeneratedEnvironmentMapLight;
use bevy::prelude::*;
use bevy::render::render_resource::*;
use bevy::render::{Extract, Render, RenderApp, RenderSystems};

use super::applied::Effect;
use super::effect::Step;
use super::offscreen::{Draw, Extracted, Inputs, Offscreen};
use super::playback::Playback;
use super::{EffectMaterial, steps};

const FORMAT: TextureFormat = TextureFormat::Rgba16Float;

/// Makes the camera's sky light the scene and show in reflections, in place of its `EnvironmentMapLight`.
#[derive(Component, Clone, Copy, Debug)]
pub struct Environment {
    /// At 1 a mirror shows the sky as bright as the camera does.
    pub intensity: f32,
    /// The texels along a side of the cubemap: a power of two from 64 to 2,048.
    pub size: u32,
}

impl Default for Environment {
    fn default() -> Self {
        Self { intensity: 1.0, size: 256 }
    }
}

#[derive(Component)]
struct Cubemap {
    image: Handle<Image>,
    size: u32,
}

#[derive(Resource, Default)]
struct Skies(EntityHashMap<(Extracted, AssetId<Image>, Inputs)>);

pub fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, light.in_set(Step::Assign)).add_observer(put_out);
    if let Some(renderer) = app.get_sub_app_mut(RenderApp) {
        renderer.init_resource::<Skies>().add_systems(ExtractSchedule, extract);
        renderer
            .add_systems(Render, draw.after(steps::step).in_set(RenderSystems::PrepareBindGroups));
    }
}

fn exposure(camera: Option<&Exposure>) -> f32 {
    camera.copied().unwrap_or_default().exposure()
}

type Light = (Option<&'static Cubemap>, Option<&'static mut EnvironmentMapLight>);

fn light(
    mut cameras: Query<(Entity, &Environment, Option<&Exposure>, Light), With<Effect>>,
    mut images: ResMut<Assets<Image>>,
    mut commands: Commands,
) {
    for (camera, environment, own_exposure, (cubemap, filtered)) in &mut cameras {
        let size = environment.size.clamp(64, 2048).next_power_of_two();
        let intensity = environment.intensity / exposure(own_exposure);
        if cubemap.is_some_and(|cubemap| cubemap.size == size) {
            filtered.map(|it| it.map_unchanged(|it| &mut it.intensity).set_if_neq(intensity));
            continue;
        }
        let faces = Extent3d { width: size, height: size, depth_or_array_layers: 6 };
        let mut image = Image::new_uninit(faces, TextureDimension::D2, FORMAT, default());
        image.texture_descriptor.usage |= TextureUsages::RENDER_ATTACHMENT;
        let dimension = Some(TextureViewDimension::Cube);
        image.texture_view_descriptor = Some(TextureViewDescriptor { dimension, ..default() });
        let image = images.add(image);
        let source =
            GeneratedEnvironmentMapLight { environment_map: image.clone(), intensity, ..default() };
        // Bevy then makes a new one, of this size.
        commands
            .entity(camera)
            .try_remove::<EnvironmentMapLight>()
            .try_insert((Cubemap { image, size }, source));
    }
}

fn put_out(
    camera: On<Remove, (Effect, Environment)>,
    lit: Query<(), With<Cubemap>>,
    mut commands: Commands,
) {
    if lit.contains(camera.entity) {
        commands
            .entity(camera.entity)
            .try_remove::<(Cubemap, GeneratedEnvironmentMapLight, EnvironmentMapLight)>();
    }
}

type View = (&'static GlobalTransform, Option<&'static Exposure>, Option<&'static Playback>);

fn extract(
    cameras: Extract<Query<(Entity, &Effect, &Cubemap, View)>>,
    materials: Extract<Res<Assets<EffectMaterial>>>,
    mut skies: ResMut<Skies>,
) {
    skies.0.retain(|camera, _| cameras.contains(*camera));
    for (camera, effect, cubemap, (transform, own_exposure, playback)) in &cameras {
        let (material, image, inputs) = skies.0.entry(camera).or_default();
        material.set(materials.get(&effect.0));
        *image = cubemap.image.id();
        *inputs = Inputs {
            camera: transform.translation(),
            exposure: exposure(own_exposure),
            size: Vec2::splat(cubemap.size as f32),
            time: playback.map_or(0.0, Playback::time),
            is_played: playback.is_some_and(|it| it.is_played).into(),
            face: 0,
        };
    }
}

fn draw(mut skies: ResMut<Skies>, mut offscreen: Offscreen) {
    for (material, image, inputs) in skies.0.values_mut() {
        let Some(pipeline) = offscreen.pipeline("fx_fragment_sky", FORMAT) else { return };
        let Some((image, group)) =
            offscreen.images().get(*image).zip(offscreen.bind(material, &[]))
        else {
            continue;
        };
        let faces = [0, 1, 2, 3, 4, 5].map(|face| Draw {
            target: image.texture.create_view(&TextureViewDescriptor {
                dimension: Some(TextureViewDimension::D2),
                base_array_layer: face,
                array_layer_count: Some(1),
                ..default()
            }),
            shading: Some((pipeline.clone(), group.clone(), Inputs { face, ..inputs.clone() })),
        });
        offscreen.submit(&faces, &[]);
    }
}
