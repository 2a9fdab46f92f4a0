//! What Chromium is asked to draw.

use fxloom::document::{Background, Camera, Domain, Environment, Node, Scene, SceneMesh, Sky};
use fxloom::export::Target;
use fxloom::types::{ColorMask, ColorSpace, Value};

use super::{Chromium, three};
use crate::case::{Case, Graph};
use crate::cases::{self, example, half_white, probe};
use crate::compare::LIT_TOLERANCE;
use crate::game;
use crate::judge::{Judge, supported, try_cases};

pub const THREE: Chromium =
    Chromium { target: Target::Three, scripts: &["browser/run.js", "engines/web/three.js"] };
pub const WEBGPU: Chromium =
    Chromium { target: Target::Wgsl, scripts: &["browser/run.js", "engines/web/webgpu.js"] };
pub const WEBGL: Chromium =
    Chromium { target: Target::Glsl, scripts: &["browser/run.js", "engines/web/glsl.js"] };
const SHADERTOY: Chromium = Chromium {
    target: Target::Shadertoy,
    scripts: &["browser/run.js", "engines/web/shadertoy.js"],
};
const PAGE: Chromium = Chromium { target: Target::Wgsl, scripts: &["engines/web/page.js"] };

#[test]
fn three_draws_what_the_preview_draws() {
    try_cases(
        "three",
        &THREE,
        &with_finer_edges([standard(), game::shadows(), threes_own(), depth_buffers()].concat()),
    );
}

#[test]
fn three_lights_nearly_as_the_preview_does_under_one_sun() {
    let cases = cases::finishes(three::graph("plain")).into_iter().map(|case| {
        // Three gives rough metal back the light that scatters more than once.
        let tolerance = if case.name.starts_with("plain-metal-1") { 48 } else { case.tolerance };
        Case { tolerance, ..case }
    });
    try_cases("three-sun", &THREE, &Vec::from_iter(cases));
}

#[test]
fn webgpu_draws_it_from_the_description_alone() {
    try_cases("wgsl", &WEBGPU, &[standard(), driven(), vec![masked()]].concat());
}

#[test]
fn webgl_draws_it_from_the_description_alone() {
    try_cases("glsl", &WEBGL, &with_finer_edges([standard(), driven(), vec![masked()]].concat()));
}

#[test]
fn shadertoy_draws_the_flat_effects() {
    let linear = half_white(Domain::Sprite, ColorSpace::Linear);
    let one_shot = &driven()[0];
    let own = vec![linear, masked(), one_shot.also(&["replayed"]), one_shot.also(&["scrubbed"])];
    let cases = pasteable([cases::standard(), driven(), own].concat());
    for name in ["points_and_lines", "minimap_zones", "flame_outline"] {
        assert!(cases.iter().any(|case| case.name == name), "{name} is refused");
    }
    try_cases("shadertoy", &SHADERTOY, &cases);
}

#[test]
fn shadertoy_steps_buffers_in_its_tabs() {
    let flat = probe("buffers_chained").variant("flat", |effect| {
        effect.passes.last_mut().unwrap().inputs.remove("position");
    });
    let once = probe("buffers").variant("once", |effect| {
        (effect.timing.duration, effect.timing.playback) =
            (Some(0.8), fxloom::types::Playback::Once);
    });
    let [flat, once] =
        [flat, once].map(|graph| Case { time: 0.51, ..Case::of(graph).sized(128, 128) });
    let mut cases = cases::buffers();
    cases.retain(|case| case.graph.name != "buffers_chained" && case.time < 1.0);
    let dragged = cases[0].also(&["dragged"]).set("brush", Value::Vec3([0.75, 0.25, 1.0]));
    cases.extend([dragged.misled("brush", Value::Vec3([0.0; 3])), flat, once.also(&["replayed"])]);
    try_cases("shadertoy-buffers", &SHADERTOY, &pasteable(cases));
}

#[test]
fn the_page_plays_from_a_file_and_its_controls_work() {
    let orange = || Value::Color([1.0, 0.4, 0.2, 1.0]);
    let lit = shared(example("lit_texture"), |scene| {
        (scene.mesh, scene.camera) = (SceneMesh::Sphere, Some(Camera::default()));
    });
    // The stage moves an orthographic eye back, which would change the fog.
    let clear = probe("camera").variant("ortho", |effect| {
        effect.graph.nodes.insert("fog".to_owned(), Node::new("float").into());
    });
    let cases = [
        shared(example("flame_outline"), |_| ())
            .set("outer_scale", Value::Float(0.85))
            .set("outer_sway", Value::Vec2([0.02, 0.06]))
            .with("moves"),
        shared(clear, |scene| {
            (scene.camera, scene.orthographic) = (Some(Camera::default()), true);
        })
        .staged(|scene| scene.orthographic = true),
        lit.set("color", orange()).with("orbits"),
        shared(probe("names"), |_| ()).set("火焰", Value::Int(3)).set("a b", Value::Bool(false)),
        Case { time: 0.3, ..shared(probe("burst"), |_| ()).with("one_shot") },
        shared(probe("ramps"), |_| ()).with("ramps"),
        shared(probe("sky"), |_| ()).with("orbits"),
        Case { tolerance: 12, ..shared(probe("reflection"), in_a_studio).staged(in_a_studio) },
        Case { time: 0.51, ..shared(painted(), |_| ()).with("paints").with("hidden") },
        shared(probe("ramps"), |_| ()).also(&["variant"]),
        Case { time: 0.56, ..shared(probe("layered"), |_| ()).also(&["variant"]) }
            .set("heat", Value::Float(0.25)),
    ];
    try_cases("page", &PAGE, &cases);
}

#[test]
#[ignore = "takes minutes"]
fn three_draws_the_gallery() {
    try_cases("three-gallery", &THREE, &with_finer_edges(gallery(&THREE)));
}

#[test]
#[ignore = "takes minutes"]
fn webgpu_draws_the_gallery() {
    try_cases("wgsl-gallery", &WEBGPU, &with_coarse_derivatives(gallery(&WEBGPU)));
}

#[test]
#[ignore = "takes minutes"]
fn webgl_draws_the_gallery() {
    try_cases("glsl-gallery", &WEBGL, &with_finer_edges(with_coarse_derivatives(gallery(&WEBGL))));
}

#[test]
#[ignore = "takes minutes"]
fn shadertoy_draws_the_gallery() {
    try_cases("shadertoy-gallery", &SHADERTOY, &pasteable(cases::gallery()));
}

/// These effects show where Chromium and the preview take screen derivatives differently.
pub fn with_coarse_derivatives(mut cases: Vec<Case>) -> Vec<Case> {
    let names = ["snow_cover", "stylised_water", "wet_ground"];
    for case in cases.iter_mut().filter(|case| names.contains(&case.graph.name.as_str())) {
        case.tolerance = LIT_TOLERANCE;
    }
    cases
}

pub fn gallery(judge: &dyn Judge) -> Vec<Case> {
    supported(judge, cases::gallery())
}

pub fn standard() -> Vec<Case> {
    [cases::standard(), vec![cases::particle()]].concat()
}

/// A one-shot, and gradient, curve and matrix parameters, each with its variant.
pub fn driven() -> Vec<Case> {
    let (burst, ramps) = (Case { time: 0.3, ..Case::of(probe("burst")) }, Case::of(probe("ramps")));
    let ended = Case { time: 1.37, ..burst.and("ended") };
    vec![burst.clone(), ended, burst.also(&["variant"]), ramps.also(&["variant"]), ramps]
}

/// With lamps that are bright enough to glow.
fn in_a_studio(scene: &mut Scene) {
    scene.environment = Some(Environment { sky: Sky::Studio, intensity: 1.3, rotation: 20.0 });
    (scene.bloom, scene.tone_mapping, scene.camera) = (0.6, true, Some(Camera::default()));
}

/// With a scrub bar, and a brush that is lifted.
fn painted() -> Graph {
    probe("buffers").variant("lifted", |effect| {
        effect.timing.duration = Some(100.0);
        effect.graph.params["brush"].value = Value::Vec3([0.0; 3]);
    })
}

fn masked() -> Case {
    game::custom_blend(ColorMask(true, true, false, true))
}

/// GL's multisampling pattern is the preview's upside down, so the fringe of every silhouette
/// differs. The character is so small in its picture that its fringe would pass 1% of it.
pub fn with_finer_edges(cases: Vec<Case>) -> Vec<Case> {
    let enlarge = |case: Case| match (&case.scene.mesh, case.size) {
        (SceneMesh::Character, [width, height]) => case.sized(2 * width, 2 * height),
        _ => case,
    };
    cases.into_iter().map(enlarge).collect()
}

/// Three's ways of storing meshes and depth, and the differences that the notices quote.
pub fn threes_own() -> Vec<Case> {
    let inputs = || Case::of(probe("surface_inputs"));
    vec![
        game::custom_blend(ColorMask::default()),
        cases::shadow().also(&["instanced"]),
        Case::of(three::graph("ramps")),
        Case::of(three::graph("gauge")),
        Case::of(three::graph("gauge")).also(&["instanced"]),
        inputs().also(&["gltf"]),
        inputs().staged(|scene| scene.tint = None).also(&["bare"]).with("gltf"),
        inputs().staged(|scene| scene.mesh = SceneMesh::Cube).also(&["no_normals"]),
        Case::of(probe("depth_fade")).also(&["logarithmic_depth"]),
        Case::of(probe("depth_fade")).also(&["reversed_depth"]),
        Case::of(example("lit_texture")).also(&["other_blending"]),
        half_white(Domain::Surface, ColorSpace::Linear).also(&["other_blending"]).apart(),
        half_white(Domain::Sprite, ColorSpace::Gamma).also(&["other_blending"]).apart(),
    ]
}

/// The planar shadow, whose depth bias must hold from near and far, and the scene's depth.
pub fn depth_buffers() -> Vec<Case> {
    let from = |distance: f32| {
        let eye = (0.35 * distance, 0.6 + 0.4 * distance, 0.85 * distance);
        let fov = 2.0 * (1.2 / distance).atan().to_degrees();
        let camera = Camera { eye, look_at: (0.0, 0.6, 0.0), fov, height: None };
        cases::shadow().and(&format!("{distance}m")).staged(|scene| scene.camera = Some(camera))
    };
    let orthographic = [cases::shadow(), Case::of(probe("scan"))].map(|it| it.orthographic());
    let views = [from(3.0), from(8.0), from(100.0)].into_iter().chain(orthographic);
    views
        .flat_map(|it| ["logarithmic_depth", "reversed_depth"].map(|how| it.also(&[how])))
        .collect()
}

/// The cases that Shadertoy takes, as it shows them: flat, untinted and over the graph's own
/// background, or else over the picture that the effect reads.
fn pasteable(cases: Vec<Case>) -> Vec<Case> {
    let flatten = |case: Case| {
        let reads_scene = case.graph.effect.domain == Domain::Fullscreen && {
            let bundle = case.graph.export(Target::Shadertoy).unwrap();
            bundle.files[0].as_text().unwrap().contains("the picture behind")
        };
        let background = match case.graph.effect.scene.background {
            _ if reads_scene => Background::Transparent,
            Background::Color(r, g, b, _) => Background::Color(r, g, b, 1.0),
            _ => Background::Color(0.0, 0.0, 0.0, 1.0),
        };
        case.staged(|scene| *scene = Scene { background, ..Scene::default() })
    };
    let unpacked = cases.into_iter().filter(|case| !case.scene.atlas).collect();
    supported(&SHADERTOY, unpacked).into_iter().map(flatten).collect()
}

/// A page shows the scene that is saved in its graph, and starts at time 0.
fn shared(graph: Graph, change: impl FnOnce(&mut Scene)) -> Case {
    let background = Background::Color(0.1, 0.2, 0.3, 1.0);
    let graph = graph.variant("page", |effect| {
        effect.scene.background = background.clone();
        (effect.scene.bloom, effect.scene.tone_mapping) = (0.0, false);
        change(&mut effect.scene);
    });
    Case { time: 0.0, ..Case::of(graph).staged(|scene| scene.background = background) }
}
