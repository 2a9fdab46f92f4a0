//! The extensions of glTF that change geometry, other than compression.

use std::f32::consts::{FRAC_1_SQRT_2, FRAC_PI_2};

use fxloom::assets::{Cause, Material, MaterialMap, Model};
use glam::Vec3;
use serde_json::{Value, json};

use crate::gltf_file::GltfFile;
use crate::{areas, assert_near, png};

#[test]
fn a_required_extension_is_harmless_or_refused_by_name() {
    let mut file = GltfFile::triangle();
    file.json["extensionsUsed"] = json!(["ACME_subdivision"]);
    file.json["extensionsRequired"] = json!(["KHR_materials_unlit", "KHR_texture_basisu"]);
    assert_eq!(file.load().unwrap().indices.len(), 3);
    file.push("extensionsRequired", json!("ACME_subdivision"));
    // An extension can change what else is valid.
    file.json["accessors"][0]["type"] = json!(7);
    let wanted = Cause::Unsupported("the file requires ACME_subdivision".to_owned());
    assert_eq!(file.load().unwrap_err().cause, wanted);
}

fn texture(transform: Value) -> Value {
    json!({"index": 0, "extensions": {"KHR_texture_transform": transform}})
}

fn base_color(transform: Value) -> Value {
    json!({"pbrMetallicRoughness": {"baseColorTexture": texture(transform)}})
}

#[test]
fn a_texture_transform_gives_quantised_uvs_their_range() {
    let mut file = GltfFile::triangle();
    let uvs = file.bytes(&[[0, 0], [15, 0], [0, 15]]);
    file.json["accessors"][uvs]["normalized"] = json!(true);
    file.primitive()["attributes"]["TEXCOORD_0"] = json!(uvs);
    let transform = json!({"scale": [17, 8.5], "offset": [2, 0.25]});
    let coat = json!({"KHR_materials_clearcoat": {"clearcoatTexture": texture(transform.clone())}});
    let mut with_detail = base_color(transform.clone());
    with_detail["normalTexture"] = texture(json!({"scale": [99, 99]}));
    for material in
        [with_detail, json!({"normalTexture": texture(transform)}), json!({"extensions": coat})]
    {
        let vertices = file.clone().with_material(material).load().unwrap().vertices;
        assert_near(vertices[1].uv, [3.0, 0.75]);
        assert_near(vertices[2].uv2, [2.0, 0.25]);
    }
}

#[test]
fn a_texture_transform_moves_its_own_map_and_not_the_uvs() {
    let mut file = GltfFile::triangle();
    file.texture(&png(&[[255; 4]]));
    file.attribute("TEXCOORD_0", &[[0.0, 1.0], [1.0, 1.0], [0.0, 0.0]]);
    // This takes the lower left quarter of the image.
    let turned = json!({"offset": [0, 1], "rotation": FRAC_PI_2, "scale": [0.5, 0.5]});
    let mut material = base_color(turned);
    material["normalTexture"] = texture(json!({"scale": [3, 3], "texCoord": 1}));
    let model = file.clone().with_material(material.clone()).load().unwrap();
    assert_eq!(model.vertices[1].uv, [1.0, 0.0]);
    let places = |model: &Model| {
        let Material { color_map, normal_map, .. } = &model.materials[0];
        let [color, normal] = [color_map, normal_map].map(|map| map.as_ref().unwrap());
        let place = |map: &MaterialMap| map.transform.transform_point2(model.vertices[1].uv.into());
        assert_near(place(color).into(), [0.5, 0.5]);
        assert_near(place(normal).into(), [3.0, -2.0]);
        [color.uv_set, normal.uv_set]
    };
    assert_eq!(places(&model), [0, 1]);

    // Quantised UVs have taken the colour's transform, and the maps still read the same places.
    let uvs = file.bytes(&[[0, 1], [1, 1], [0, 0]]);
    file.primitive()["attributes"]["TEXCOORD_0"] = json!(uvs);
    material["normalTexture"] = texture(json!({"scale": [3, 3]}));
    let model = file.with_material(material).load().unwrap();
    assert_near(model.vertices[1].uv, [0.5, 0.5]);
    assert_eq!(places(&model), [0, 0]);
}

#[test]
fn instances_stand_inside_their_node() {
    let mut file = GltfFile::triangle();
    let attributes = json!({
        "TRANSLATION": file.floats(&[[1.0, 0.0, 0.0], [0.0, 0.0, 3.0]]),
        "ROTATION": file.floats(&[[0.0, 0.0, FRAC_1_SQRT_2, FRAC_1_SQRT_2], [0.0, 0.0, 0.0, 1.0]]),
        "SCALE": file.floats(&[[2.0, 1.0, 1.0], [-1.0, 1.0, 1.0]]),
    });
    file.json["nodes"][0]["scale"] = json!([10, 10, 10]);
    file.json["nodes"][0]["extensions"] =
        json!({"EXT_mesh_gpu_instancing": {"attributes": attributes}});
    let model = file.load().unwrap();
    assert_near(model.vertices[1].position, [10.0, 20.0, 0.0]);
    assert_near(model.vertices[4].position, [-10.0, 0.0, 30.0]);
    assert_eq!(
        areas(&model).iter().map(|it| it.round()).collect::<Vec<_>>(),
        [Vec3::Z * 100.0, Vec3::Z * 50.0]
    );

    let endless = json!({"componentType": 5126, "type": "VEC3", "count": 4_000_000_000_u32});
    let attributes = json!({"attributes": {"SCALE": file.push("accessors", endless)}});
    file.json["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"] = attributes;
    assert!(matches!(file.load().unwrap_err().cause, Cause::TooLarge(_)));
}

fn animate_pointer<const N: usize>(file: &mut GltfFile, pointer: &str, values: &[[f32; N]]) {
    file.animate(0, "pointer", "LINEAR", values);
    file.json["animations"][0]["channels"][0]["target"] =
        json!({"path": "pointer", "extensions": {"KHR_animation_pointer": {"pointer": pointer}}});
}

#[test]
fn a_hidden_node_hides_its_children_until_a_clip_shows_it() {
    let mut file = GltfFile::triangle();
    file.json["nodes"] = json!([
        {"children": [1], "extensions": {"KHR_node_visibility": {"visible": false}}},
        {"mesh": 0, "translation": [5, 0, 0], "extensions": {"KHR_node_visibility": {}}},
    ]);
    assert_eq!(file.load().unwrap_err().cause, Cause::NoTriangles);
    animate_pointer(&mut file, "/nodes/0/extensions/KHR_node_visibility/visible", &[[0.0]; 2]);
    let (input, output) =
        (file.floats(&[[0.0], [0.1], [0.2], [2.0]]), file.bytes(&[[0], [1], [0], [0]]));
    file.json["animations"][0]["samplers"][0] =
        json!({"input": input, "output": output, "interpolation": "STEP"});
    let model = file.load().unwrap();
    assert_eq!([0.05, 0.15, 0.25].map(|time| model.posed(0, time).indices.len()), [0, 3, 0]);
    assert_eq!(model.bounds(Some(0)).max, Vec3::new(6.0, 1.0, 0.0));
}

#[test]
fn a_pointer_animates_a_node_or_one_of_its_weights() {
    let mut file = GltfFile::triangle();
    let targets =
        [[0.0, 0.0, 1.0], [0.0, 1.0, 0.0]].map(|by| json!({"POSITION": file.floats(&[by; 3])}));
    file.primitive()["targets"] = json!(targets);
    let first_vertex = |file: &GltfFile| file.load().unwrap().pose(0, 1.0)[0].position;
    animate_pointer(&mut file, "/nodes/0/translation", &[[0.0; 3], [8.0, 0.0, 0.0]]);
    assert_eq!(first_vertex(&file), [4.0, 0.0, 0.0]);
    animate_pointer(&mut file, "/nodes/0/weights/1", &[[0.0], [1.0]]);
    assert_eq!(first_vertex(&file), [0.0, 0.5, 0.0]);
    animate_pointer(&mut file, "/materials/0/emissiveFactor", &[[0.0; 3], [1.0; 3]]);
    assert_eq!(first_vertex(&file), [0.0; 3]);
}
