//! Lit passes in a renderer of one's own, which follows `docs/targets/shaders.md`.

use std::path::Path;

use fxloom::assets::{Material, MaterialMap, Model};
use fxloom::document::{PointLight, SceneMesh};
use fxloom::types::{ColorSpace, Value};
use serde_json::{Value as Json, json};

use super::trials::{WEBGL, WEBGPU};
use crate::case::{Case, Graph};
use crate::cases::example;
use crate::judge::{fresh_folder, try_cases};
use crate::model;

const OWN_MATERIAL: &str = "own_material";

#[test]
fn webgpu_lights_it_by_default_and_with_its_own_lamp() {
    try_cases("wgsl-lit", &WEBGPU, &cases("wgsl-lit"));
}

#[test]
fn webgl_lights_it_by_default_and_with_its_own_lamp() {
    try_cases("glsl-lit", &WEBGL, &cases("glsl-lit"));
}

fn cases(trial: &str) -> Vec<Case> {
    let file = model::write_armoured(&fresh_folder(trial, "model"));
    let on_model = |graph: Graph| {
        let mesh = SceneMesh::File(file.to_str().unwrap().to_owned());
        let case = Case::of(graph).sized(768, 768).with(OWN_MATERIAL);
        case.staged(|scene| (scene.mesh, scene.clip, scene.camera) = (mesh, None, None))
    };

    let every_input = Graph::load("tests/export/golden/lit.ron");
    let gamma = every_input.variant("gamma", |effect| effect.color_space = ColorSpace::Gamma);
    // A renderer filters a Gamma effect's maps in gamma, and the preview in linear light.
    let gamma = Case::of(gamma).sized(768, 768).staged(|scene| scene.mesh = SceneMesh::Sphere);
    let every_input = on_model(every_input).set("emission", Value::Color([0.0, 0.2, 0.4, 1.0]));
    let lamp = PointLight { position: (-0.9, 0.9, 1.0), ..PointLight::default() };
    let with_lamp = |case: &Case| case.and("lamp").staged(|scene| scene.point_light = Some(lamp));
    let dissolve = on_model(example("dissolve"));
    vec![with_lamp(&every_input), with_lamp(&dissolve), every_input, dissolve, gamma]
}

/// The first material of the case's model, by glTF's names. Its images are written to `project`.
pub fn material(case: &Case, project: &Path) -> Option<Json> {
    case.extras.contains(&OWN_MATERIAL).then_some(())?;
    let model = Model::of_scene(&case.scene.mesh, project).unwrap();
    let it: &Material = &model.materials[0];
    let file = |name: &str, map: &Option<MaterialMap>| {
        let file = format!("{name}.png");
        map.as_ref().unwrap().image.decode().unwrap().save(&project.join(&file)).unwrap();
        file
    };
    Some(json!({
        "files": {
            "baseColorTexture": file("color", &it.color_map),
            "normalTexture": file("normal", &it.normal_map),
            "metallicRoughnessTexture": file("finish", &it.roughness_map),
            "emissiveTexture": file("emission", &it.emission_map),
            "occlusionTexture": file("occlusion", &it.occlusion_map),
        },
        "factors": {
            "baseColorFactor": it.color,
            "normalTexture.scale": [it.normal_scale],
            "metallicFactor": [it.metallic],
            "roughnessFactor": [it.roughness],
            "emissiveFactor": it.emission,
            "occlusionTexture.strength": [it.occlusion_strength],
        },
    }))
}
