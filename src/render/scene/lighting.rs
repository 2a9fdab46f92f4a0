//! The scene's shadow map, point light, environment and fog, as shaders read them.

use glam::{Mat4, Vec2, Vec3, Vec4};

use super::shadow_map::ShadowMap;
use crate::document::{Environment, Rgba};
use crate::render::environment::EnvironmentMap;
use crate::render::material::LightingImages;
use crate::render::{Gpu, Shot};
use crate::types::{ColorSpace, Diagnostic, DiagnosticKind, Location, srgb_from_linear};

/// The layout of `fx_Lighting` in frame.wgsl.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
pub struct LightingUniforms {
    shadow_clip_from_world: Mat4,
    point_position: Vec3,
    light_count: u32,
    point_color: Vec3,
    pub shadow_texel: f32,
    fog_color: Vec3,
    fog_density: f32,
    fog_start: f32,
    environment_intensity: f32,
    environment_turn: Vec2,
}

pub struct Lighting {
    pub uniforms: LightingUniforms,
    pub images: LightingImages,
    pub shadow_map: Option<ShadowMap>,
    pub environment: Option<EnvironmentMap>,
    /// In the effect's colour space: the environment's mean, or else the scene's own.
    pub ambient: Vec3,
}

impl Lighting {
    /// A panorama that cannot be read is left out, and gets an entry in `problems`.
    pub fn new(
        gpu: &Gpu,
        shot: &Shot<'_>,
        shadow_map: Option<ShadowMap>,
        problems: &mut Vec<Diagnostic>,
    ) -> Self {
        let (scene, space) = (shot.scene, shot.program.color_space);
        let mut images = LightingImages::none(gpu);
        let mut ambient = decoded(space, scene.light.ambient);
        let mut uniforms = LightingUniforms {
            light_count: 1,
            environment_intensity: -1.0,
            ..bytemuck::Zeroable::zeroed()
        };
        if let Some(map) = &shadow_map {
            (uniforms.shadow_clip_from_world, uniforms.shadow_texel) =
                (map.clip_from_world, map.texel);
            images.shadow_map.0 = map.depths.clone();
        }
        if let Some(light) = scene.point_light.filter(|light| light.intensity > 0.0) {
            (uniforms.point_position, uniforms.light_count) = (light.position.into(), 2);
            uniforms.point_color = decoded(ColorSpace::Linear, light.color) * light.intensity;
        }
        if let Some(fog) = scene.fog {
            uniforms.fog_color = decoded(space, fog.color);
            (uniforms.fog_density, uniforms.fog_start) = (fog.density.max(0.0), fog.start);
        }
        let mut environment = None;
        if let Some(settings) = &scene.environment {
            match gpu.environment(&settings.sky, shot.folder) {
                Ok(map) => {
                    uniforms.environment_intensity = settings.intensity.max(0.0);
                    uniforms.environment_turn = rotation(shot, settings, &map).sin_cos().into();
                    images.environment.0 = map.prefiltered.clone();
                    ambient = map.mean * uniforms.environment_intensity;
                    if space == ColorSpace::Gamma {
                        ambient = ambient.map(srgb_from_linear);
                    }
                    environment = Some(map);
                }
                Err(error) => {
                    problems.push(Diagnostic::new(
                        Location::Effect,
                        DiagnosticKind::SceneEnvironment(error.to_string()),
                    ));
                }
            }
        }
        Self { uniforms, images, shadow_map, environment, ambient }
    }
}

pub fn decoded(space: ColorSpace, color: Rgba) -> Vec3 {
    Vec4::from(space.decode(color.into())).truncate()
}

/// In radians. A sky that has a sun keeps it toward the scene's.
fn rotation(shot: &Shot<'_>, environment: &Environment, map: &EnvironmentMap) -> f32 {
    let (x, _, z) = shot.scene.light.direction;
    let heading = map.sun_heading.map_or(0.0, |own| x.atan2(z) - own);
    heading + environment.rotation.to_radians()
}
