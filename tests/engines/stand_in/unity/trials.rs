//! Light, fog, motion and each of URP's renderers.

use std::sync::Arc;

use fxloom::document::{Domain, PointLight, SceneMesh};
use fxloom::types::{Blend, ColorSpace, Playback, Shading, Value};
use glam::Vec3;

use super::lighting::{CAMERA_STEP, FOG_COLOR, LIGHTS_2D, OBJECT_STEP, SKIN_STEP};
use crate::case::{Case, Graph};
use crate::cases::{self, example, probe};
use crate::judge::{fresh_folder, try_cases};
use crate::model;
use crate::stand_in::trials::UNITY;

const BLACK: (f32, f32, f32, f32) = (0.0, 0.0, 0.0, 1.0);

fn in_both_pipelines(cases: impl IntoIterator<Item = Case>) -> Vec<Case> {
    cases.into_iter().flat_map(|case| [case.also(&["built_in"]), case]).collect()
}

#[test]
fn lit_passes_take_every_light_and_the_models_own_maps() {
    let file = model::write_armoured(&fresh_folder("unity-lit", "model"));
    let lamp = PointLight { position: (-0.9, 0.9, 1.0), ..PointLight::default() };
    let on_model = |graph: Graph| {
        Case::of(graph).sized(512, 512).with("own_material").staged(|scene| {
            scene.mesh = SceneMesh::File(file.to_str().unwrap().to_owned());
            (scene.clip, scene.camera) = (Some(model::CLIP.to_owned()), None);
            scene.point_light = Some(lamp);
        })
    };
    let every_input = on_model(Graph::load("tests/export/golden/lit.ron"))
        .set("emission", Value::Color([0.0, 0.0, 0.0, 1.0]));
    let dissolve = on_model(example("dissolve")).with("root_bone");
    let unseen = PointLight { intensity: 0.0, ..lamp };
    let mut all = in_both_pipelines([
        every_input.also(&["shade"]).staged(|scene| scene.light.color = BLACK),
        every_input.also(&["lamp_shade"]).staged(|scene| scene.point_light = Some(unseen)),
        every_input.clone(),
        dissolve.clone(),
    ]);
    all.extend([every_input.also(&["forward_plus"]), dissolve.also(&["deferred"])]);
    all.extend(["ShadowCaster", "DepthOnly", "DepthNormalsOnly"].map(|it| dissolve.also(&[it])));
    try_cases("unity-lit", &UNITY, &all);
}

#[test]
fn an_unlit_pass_reads_the_suns_shadow() {
    let case = Case::of(probe("sun_shadow")).misled("from_engine", Value::Bool(true));
    let shaded = case.also(&["shade"]).set("expected", Value::Float(0.0));
    try_cases("unity-shadow", &UNITY, &in_both_pipelines([case, shaded]));
}

/// The preview has no fog here, and is given the colour that half of it should leave.
#[test]
fn fog_fades_each_blend_mode() {
    let (own, fog, alpha) = (Vec3::new(0.8, 0.3, 0.1), Vec3::from(FOG_COLOR), 0.75);
    let case = |blend: Blend, shading: Shading, has_fog: bool, faded: Vec3| {
        let graph = probe("plain").variant(&format!("{blend:?}-{shading:?}-{has_fog}"), |effect| {
            let pass = &mut effect.passes[0];
            (pass.state.blend, pass.state.shading, pass.state.fog) = (blend, shading, has_fog);
            if shading == Shading::Lit {
                let color = pass.inputs.insert("color".into(), Value::Float(0.0).into());
                pass.inputs.insert("emission".into(), color.unwrap());
            }
        });
        let dark = Case::of(graph).staged(|it| (it.light.color, it.light.ambient) = (BLACK, BLACK));
        // The built-in pipeline's pass for it must add no fog.
        let lamp = PointLight { intensity: 0.0, ..PointLight::default() };
        (dark.staged(|scene| scene.point_light = Some(lamp)).with("fog"))
            .set("color", Value::Vec3(faded.into()))
            .misled("color", Value::Vec3(own.into()))
    };
    let mut all = vec![case(Blend::Multiply, Shading::Unlit, true, own.midpoint(Vec3::ONE))];
    for shading in [Shading::Unlit, Shading::Lit] {
        all.extend([
            case(Blend::Opaque, shading, true, own.midpoint(fog)),
            case(Blend::Opaque, shading, false, own),
            case(Blend::Alpha, shading, true, own.midpoint(fog)),
            case(Blend::Premultiplied, shading, true, own.midpoint(fog * alpha)),
            case(Blend::Additive, shading, true, own / 2.0),
        ]);
    }
    try_cases("unity-fog", &UNITY, &in_both_pipelines(all));
}

/// The graph's colour is the motion that is expected, and the engine draws only the motion pass.
#[test]
fn motion_vectors_follow_the_camera_the_object_its_skin_and_the_pass() {
    let rigid = OBJECT_STEP - CAMERA_STEP + Vec3::new(0.0, 0.1, 0.0);
    let of_uv = probe("motion").variant("uv", |effect| {
        let uv = effect.graph.nodes["disc"].inputs["a"].clone();
        Arc::make_mut(effect.graph.nodes.get_mut("risen").unwrap()).inputs.insert("p".into(), uv);
    });
    let moved = |graph: Graph, extras, step: Vec3| {
        let case = Case::of(graph).also(extras);
        let background = case.graph.effect.scene.background.clone();
        (case.staged(|scene| scene.background = background))
            .set("motion", Value::Vec3((step / 2.0).into()))
            .misled("motion", Value::Vec3([1.0; 3]))
    };
    let all = in_both_pipelines([
        moved(probe("motion"), &["MotionVectors"], rigid),
        moved(probe("motion"), &["MotionVectors", "opengl"], rigid),
        moved(probe("motion"), &["MotionVectors", "played", "instanced"], rigid),
        moved(probe("motion"), &["MotionVectors", "skinned"], rigid + SKIN_STEP),
        // A pass that never reads the mesh's position does not move with the object.
        moved(of_uv, &["MotionVectors"], rigid - OBJECT_STEP),
    ]);
    try_cases("unity-motion", &UNITY, &all);
}

#[test]
fn every_renderer_draws_the_passes_in_order() {
    let opaque = probe("coats");
    let blended = opaque.variant("blended", |effect| effect.passes[1].state.blend = Blend::Alpha);
    let cases = [opaque, blended].map(Case::of).into_iter();
    let all = cases.flat_map(|it| [it.also(&["deferred"]), it.also(&["2d"]), it]);
    try_cases("unity-order", &UNITY, &Vec::from_iter(all));
}

#[test]
fn sprites_take_2d_lights_and_know_their_whole_rectangle() {
    let own = Vec3::new(0.8, 0.3, 0.1);
    let under_lights = |shading: Shading, lit: Vec3| {
        let graph = probe("plain").variant(&format!("{shading:?}"), |effect| {
            (effect.domain, effect.color_space) = (Domain::Sprite, ColorSpace::Linear);
            effect.passes[0].state.shading = shading;
        });
        (Case::of(graph).with("2d"))
            .set("color", Value::Vec3(lit.into()))
            .misled("color", Value::Vec3(own.into()))
    };
    let sliced = Case::of(probe("whole_rectangle"));
    let all = [
        under_lights(Shading::Lit, own * LIGHTS_2D[0] + LIGHTS_2D[1]),
        under_lights(Shading::Unlit, own),
        sliced.also(&["sliced"]),
        sliced.also(&["sliced", "canvas"]),
        sliced.also(&["canvas"]),
        sliced,
    ];
    try_cases("unity-sprites", &UNITY, &all);
}

#[test]
fn each_object_has_its_own_playback_and_values_in_every_pass() {
    let hit = probe("unity_hit");
    let at = |time, graph| Case { time, ..Case::of(graph) };
    let of_domain = |domain: Domain| {
        at(0.5, hit.variant(&format!("{domain:?}"), |effect| effect.domain = domain))
    };
    let own = |case: Case| {
        (case.set("flash", Value::Float(0.1)).set("tint", Value::Color([0.4, 0.9, 0.5, 1.0])))
            .set("glow", Value::Color([0.3, 0.1, 0.2, 1.0]))
    };
    let [surface, sprite, screen] =
        [Domain::Surface, Domain::Sprite, Domain::Fullscreen].map(of_domain);
    let sprite = sprite.staged(|scene| scene.tint = Some((0.8, 0.6, 0.9, 1.0)));
    let menu = hit.variant("menu", |effect| {
        (effect.timing.playback, effect.timing.real_time) = (Playback::Loop, true);
    });
    let mut all = in_both_pipelines([
        own(surface.also(&["played", "instanced"])),
        own(surface.also(&["played", "instanced", "ShadowCaster"])),
        screen.also(&["played"]),
    ]);
    all.extend(["unseen", "editor", "played"].map(|it| surface.also(&[it])));
    all.extend(
        ["DepthOnly", "DepthNormalsOnly"].map(|it| surface.also(&["played", "instanced", it])),
    );
    all.extend([
        Case { time: 2.5, ..surface.and("ended") },
        at(2.5, menu).with("played"),
        surface.also(&["variant"]),
        own(sprite.also(&["played", "instanced"])),
        sprite.also(&["played", "canvas"]),
        sprite.also(&["unseen", "canvas"]),
        screen.also(&["unseen"]),
    ]);
    try_cases("unity-playback", &UNITY, &all);
}

#[test]
fn a_prefab_draws_each_kind_of_layer() {
    let mut all = cases::layers();
    let turned = all.iter().find(|it| it.name == "layered-turned").unwrap().clone();
    all.extend([&["built_in"][..], &["played", "instanced"]].map(|extras| turned.also(extras)));
    try_cases("unity-layers", &UNITY, &all);
}

#[test]
fn buffers_are_stepped_by_a_shader_of_their_own() {
    let mut all = [cases::buffers(), cases::full_buffers(), cases::layered_buffers()].concat();
    // Larger, as rows of pixels lie on the edges of its Nearest texels.
    all.iter_mut().filter(|it| it.name.contains("chained")).for_each(|it| it.size = [288; 2]);
    let first = all[0].clone();
    all.extend(["built_in", "opengl", "other_space"].map(|it| first.also(&[it])));
    try_cases("unity-buffers", &UNITY, &all);
}

#[test]
fn a_sky_is_a_skybox_material() {
    let mut all = cases::skies();
    let first = all[0].clone();
    all.extend(["built_in", "other_space"].map(|it| first.also(&[it])));
    try_cases("unity-sky", &UNITY, &all);
}

#[test]
fn every_pass_writes_the_depth_that_the_graph_gives() {
    let mut all = cases::depth_output();
    let [ortho, _, lit, unlit] = <[Case; 4]>::try_from(all.clone()).ok().unwrap();
    let lamp = PointLight { position: (-0.9, 0.9, 1.0), ..PointLight::default() };
    let lit = lit.and("lamp").staged(|scene| scene.point_light = Some(lamp));
    all.extend([lit.also(&["built_in"]), lit, unlit.also(&["opengl"]), unlit.also(&["DepthOnly"])]);
    let caster = ["ShadowCaster", "from_light"];
    all.extend(in_both_pipelines([unlit.also(&caster), ortho.also(&caster)]));
    try_cases("unity-depth", &UNITY, &all);
}

#[test]
fn cubemaps_3d_textures_and_reflections_lie_as_in_the_preview() {
    let mut all = cases::layered_textures();
    all.push(all[1].also(&["variant"]));
    // The stand-in's probe has no blurred levels.
    let sharp = cases::reflections().into_iter().filter(|it| it.values.is_empty());
    all.extend(in_both_pipelines(sharp));
    try_cases("unity-textures", &UNITY, &all);
}
