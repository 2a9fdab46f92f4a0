//! The rows for the scene's sun, environment, point light and fog.

use egui::Ui;
use glam::Vec3;

use super::{PendingFile, SceneContext, SceneFile};
use crate::document::{Background, Domain, Fog, Light, PointLight, Rgba, Scene, Sky};
use crate::editor::OpenDocument;
use crate::library::Hint;
use crate::render::SceneInfo;
use crate::render::camera::world_from_view;
use crate::ui::panels::form;
use crate::ui::widgets::{self, Change};

pub fn show(
    ui: &mut Ui,
    document: &OpenDocument,
    context: &mut SceneContext,
    scene: &mut Scene,
) -> Change {
    if document.effect().domain == Domain::Sky {
        return form::section(ui, "Light", |ui| sun(ui, &mut scene.light));
    }
    let mut change = form::section(ui, "Light", |ui| {
        let help = "Auto casts them when the effect has a Lit pass or reads the shadow.";
        let options = [(None, "Auto"), (Some(true), "On"), (Some(false), "Off")];
        environment(ui, document, context.pending_file, scene)
            | sun(ui, &mut scene.light)
            | form::segments(ui, "Shadows", help, &mut scene.shadows, &options)
            | point_light(ui, &mut scene.point_light, context.scene_info)
    });
    change |= form::section(ui, "Air", |ui| fog(ui, scene, context.scene_info));
    change
}

fn sun(ui: &mut Ui, light: &mut Light) -> Change {
    let toward = Vec3::from(light.direction).normalize_or(Vec3::Y);
    let tidy = |radians: f32| (radians.to_degrees() * 1000.0).round() / 1000.0;
    let (mut heading, mut height) = (tidy(toward.x.atan2(toward.z)), tidy(toward.y.asin()));
    let help = "Hold Ctrl and drag in the preview to move the sun.";
    let turned = angle(ui, "Heading", help, 180.0, &mut heading)
        | angle(ui, "Elevation", help, 90.0, &mut height);
    if turned.changed {
        let ((x, z), (y, level)) = (heading.to_radians().sin_cos(), height.to_radians().sin_cos());
        // Straight above, a trace of the heading is kept for the way back down.
        let level = level.abs().max(1e-5);
        light.direction = (x * level, y, z * level);
    }
    turned | form::color(ui, "Sun colour", "", &mut light.color)
}

fn angle(ui: &mut Ui, title: &str, help: &str, limit: f32, degrees: &mut f32) -> Change {
    let field = form::row(ui, title, help).range(Some((-limit, limit)));
    widgets::number(ui, &field.hint(Some(Hint::Degrees)), degrees)
}

/// A number that typing cannot make negative.
fn amount(ui: &mut Ui, title: &str, help: &str, high: f32, value: &mut f32) -> Change {
    let change = form::number(ui, title, help, (0.0, high), value);
    if change.changed {
        *value = value.max(0.0);
    }
    change
}

#[derive(Clone, PartialEq)]
enum SkyChoice {
    None,
    Sky(Sky),
    Browse,
}

/// The first sky also takes the place of a plain background. A bake may need a transparent one.
/// Fog changes colour with the sky, unless the artist has chosen one.
pub(super) fn show_sky(scene: &mut Scene, sky: Sky) {
    let matching_fog = scene.fog.filter(|fog| fog.color == fog_color(scene));
    let is_plain = matches!(scene.background, Background::Color(..) | Background::Checker);
    if scene.environment.is_none() && is_plain {
        scene.background = Background::Environment;
    }
    scene.set_sky(sky);
    if let Some(fog) = matching_fog {
        scene.fog = Some(Fog { color: fog_color(scene), ..fog });
    }
}

fn sky_menu(ui: &mut Ui, document: &OpenDocument, scene: &mut Scene) -> Change {
    let mut options = vec![(SkyChoice::None, "None")];
    options.extend(Sky::GENERATED.map(|(sky, title)| (SkyChoice::Sky(sky), title)));
    if let Some(path) = scene.panorama() {
        let name = path.rsplit('/').next().unwrap_or(path);
        options.push((SkyChoice::Sky(Sky::File(path.clone())), name));
    }
    options.push((SkyChoice::Browse, "Panorama File…"));
    let current = scene.environment.as_ref().map(|environment| environment.sky.clone());
    let mut chosen = current.map_or(SkyChoice::None, SkyChoice::Sky);
    let help = "A sky that lights every side and shows in reflections. Each comes with its sun.";
    let change = form::dropdown(ui, "Environment", help, &mut chosen, &options);
    match chosen {
        _ if !change.changed => {}
        SkyChoice::None => scene.environment = None,
        SkyChoice::Sky(sky) => show_sky(scene, sky),
        SkyChoice::Browse => {
            PendingFile::ask(ui, SceneFile::Panorama, document);
            return Change::NONE;
        }
    }
    change
}

fn environment(
    ui: &mut Ui,
    document: &OpenDocument,
    pending_file: &mut PendingFile,
    scene: &mut Scene,
) -> Change {
    let change = sky_menu(ui, document, scene);
    let Some(environment) = &mut scene.environment else {
        let help = "The light that reaches every side.";
        return change | form::color(ui, "Ambient", help, &mut scene.light.ambient);
    };
    if let Sky::File(path) = &environment.sky {
        let field = form::row(ui, "Panorama file", "An equirectangular image, best HDR or EXR.");
        pending_file.path_field(ui, &field, document, SceneFile::Panorama, path);
    }
    change
        | amount(ui, "Sky intensity", "", 4.0, &mut environment.intensity)
        | angle(ui, "Sky rotation", "About the upright axis.", 180.0, &mut environment.rotation)
}

/// The middle of the mesh, and the radius of the sphere round it.
fn sphere(scene_info: &SceneInfo) -> (Vec3, f32) {
    let [min, max] = scene_info.bounds;
    (min.midpoint(max), ((max - min).max_element() / 2.0).max(1e-3))
}

/// Two significant digits.
fn rounded(number: f32) -> f32 {
    format!("{number:.1e}").parse().unwrap_or(number)
}

/// In view, on the mesh's right, and about as bright there as the sun.
fn light_beside(scene_info: &SceneInfo) -> PointLight {
    let (center, radius) = sphere(scene_info);
    let offset = world_from_view(scene_info.camera).transform_vector3(Vec3::new(0.85, 0.5, 1.3));
    let step = 10_f64.powf(f64::from(radius).log10().floor() - 1.0);
    let tidy = |along: f32| ((f64::from(along) / step).round() * step) as f32;
    PointLight {
        position: (center + offset * radius).map(tidy).into(),
        intensity: rounded(0.6 * radius * radius),
        ..PointLight::default()
    }
}

fn point_light(
    ui: &mut Ui,
    light: &mut Option<PointLight>,
    scene_info: Option<&SceneInfo>,
) -> Change {
    let first = scene_info.map(light_beside).unwrap_or_default();
    let help = "A lamp, which you can drag in the preview. It lights Lit passes and the stage.";
    let mut change = form::optional(ui, "Point light", help, light, first);
    let Some(light) = light else { return change };
    let field = form::row(ui, "Lamp position", "");
    let mut position: [f32; 3] = light.position.into();
    change |= widgets::vector(ui, &field, &mut position);
    light.position = position.into();
    let help = "At 1, it is as bright one unit away as a sun of the same colour.";
    change
        | form::color(ui, "Lamp colour", "", &mut light.color)
        | amount(ui, "Lamp intensity", help, 10.0 * first.intensity, &mut light.intensity)
}

/// That of a plain background or of the sky's horizon, for the ground to fade into.
fn fog_color(scene: &Scene) -> Rgba {
    match (&scene.background, scene.environment.as_ref().map(|environment| &environment.sky)) {
        (&Background::Color(r, g, b, _), _) => (r, g, b, 1.0),
        (_, Some(Sky::Sunset)) => (0.52, 0.42, 0.48, 1.0),
        (_, Some(Sky::Night)) => (0.13, 0.18, 0.26, 1.0),
        (_, Some(Sky::Studio)) => (0.38, 0.38, 0.38, 1.0),
        _ => Fog::default().color,
    }
}

fn fog(ui: &mut Ui, scene: &mut Scene, scene_info: Option<&SceneInfo>) -> Change {
    let to_mesh = |scene_info: &SceneInfo| {
        let (center, radius) = sphere(scene_info);
        center.distance(scene_info.camera.eye.into()).max(radius)
    };
    let distance = scene_info.map_or(4.0, to_mesh);
    // It tints the mesh, and hides what lies far behind.
    let (density, start) = (rounded(0.6 / distance), rounded(0.75 * distance));
    let (first, fog) = (Fog { color: fog_color(scene), density, start }, &mut scene.fog);
    let help = "Fades the ground, the props and each pass that takes fog with distance.";
    let change = form::optional(ui, "Fog", help, fog, first);
    let Some(fog) = fog else { return change };
    let help = "Roughly the share that each unit of distance hides.";
    change
        | form::color(ui, "Fog colour", "", &mut fog.color)
        | amount(ui, "Fog density", help, rounded(3.0 / distance), &mut fog.density)
        | amount(ui, "Fog start", "From the camera.", rounded(3.0 * distance), &mut fog.start)
}
