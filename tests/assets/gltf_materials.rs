//! A glTF file's materials, and the rest positions of its vertices.

use std::fs;

use base64::prelude::{BASE64_STANDARD, Engine};
use fxloom::assets::{AlphaMode, Cause, Material, Model};
use fxloom::types::{Filter, Wrap};
use serde_json::{Value, json};

use crate::gltf_file::GltfFile;
use crate::{assert_near, parts, png, texels};

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];

fn material(file: &GltfFile, json: Value) -> Material {
    file.clone().with_material(json).load().unwrap().materials.remove(0)
}

fn colored(texture: usize) -> Value {
    json!({"pbrMetallicRoughness": {"baseColorTexture": {"index": texture}}})
}

#[test]
fn every_factor_and_map_is_read() {
    let mut file = GltfFile::triangle();
    let [color, packed, normal, glow] =
        [1, 2, 3, 4].map(|level| file.texture(&png(&[[level, 0, 0, 255]])));
    file.json["textures"][color]["sampler"] = json!(0);
    file.json["samplers"] =
        json!([{"wrapS": 33071, "wrapT": 33648, "magFilter": 9728, "minFilter": 9729}]);
    let json = json!({
        "pbrMetallicRoughness": {
            "baseColorFactor": [0.1, 0.2, 0.3, 0.4], "baseColorTexture": {"index": color},
            "metallicFactor": 0.6, "roughnessFactor": 0.7,
            "metallicRoughnessTexture": {"index": packed},
        },
        "normalTexture": {"index": normal, "scale": 2},
        "occlusionTexture": {"index": packed, "strength": 0.25, "texCoord": 1},
        "emissiveTexture": {"index": glow}, "emissiveFactor": [1, 0.5, 0],
        "alphaMode": "MASK", "alphaCutoff": 0.3,
        "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 4}},
    });
    let it = material(&file, json);
    assert_eq!((it.color, it.emission), ([0.1, 0.2, 0.3, 0.4], [4.0, 2.0, 0.0]));
    let factors = [it.metallic, it.roughness, it.normal_scale, it.occlusion_strength];
    assert_eq!((factors, it.alpha_mode), ([0.6, 0.7, 2.0, 0.25], AlphaMode::Mask(0.3)));
    let maps = [&it.color_map, &it.metallic_map, &it.normal_map, &it.emission_map];
    assert_eq!(maps.map(|map| texels(map)[0][0]), [1, 2, 3, 4]);
    let [color, metallic, roughness, occlusion] =
        [it.color_map, it.metallic_map, it.roughness_map, it.occlusion_map].map(Option::unwrap);
    let sampling = (color.wrap, color.filter, color.mipmaps);
    assert_eq!(sampling, ([Wrap::Clamp, Wrap::Mirror], Filter::Nearest, false));
    assert_eq!([&metallic, &roughness, &occlusion].map(|map| map.channel), [2, 1, 0]);
    assert_eq!((occlusion.uv_set, occlusion.wrap, occlusion.mipmaps), (1, [Wrap::Repeat; 2], true));
    assert!(metallic.image == occlusion.image && metallic.image != color.image);
}

#[test]
fn each_primitive_is_a_part_through_every_pose() {
    let mut file = GltfFile::triangle();
    let attributes = file.primitive()["attributes"].clone();
    let primitives = [Some(1), Some(1), None, Some(0)]
        .map(|material| json!({"attributes": attributes, "material": material}));
    file.json["meshes"][0]["primitives"] = json!(primitives);
    file.json["materials"] = json!([{"name": "skin"}, {"name": "steel"}]);
    file.animate(0, "translation", "LINEAR", &[[0.0; 3], [8.0, 0.0, 0.0]]);
    let model = file.load().unwrap();
    assert_eq!(parts(&model), [(2, "steel"), (1, ""), (1, "skin")]);
    assert_eq!(model.posed(0, 1.0).parts, model.parts);
    let finishes = model.materials.iter().map(|it| [it.metallic, it.roughness]);
    assert!(finishes.eq([[1.0, 1.0], [0.0, 0.5], [1.0, 1.0]]));
}

#[test]
fn images_come_from_files_data_uris_and_extensions() {
    let mut file = GltfFile::triangle().with_material(colored(0));
    let mut webp = std::io::Cursor::new(Vec::new());
    let green = image::RgbaImage::from_pixel(1, 1, image::Rgba(GREEN));
    green.write_to(&mut webp, image::ImageFormat::WebP).unwrap();
    let uri = format!("data:image/webp;base64,{}", BASE64_STANDARD.encode(webp.get_ref()));
    file.json["images"] = json!([{"uri": "maps/red%20one.png"}, {"uri": uri}]);
    let folder = tempfile::tempdir().unwrap();
    let [path, image] = ["thing.glb", "maps/red one.png"].map(|name| folder.path().join(name));
    let mut load = |texture: Value| {
        file.json["textures"] = json!([texture]);
        fs::write(&path, file.glb()).unwrap();
        Model::load(&path).unwrap()
    };
    let webp = load(json!({"source": 0, "extensions": {"EXT_texture_webp": {"source": 1}}}));
    assert_eq!(texels(&webp.materials[0].color_map), [GREEN]);
    // The file is not read until its image is asked for.
    let model = load(json!({"extensions": {"KHR_texture_basisu": {"source": 0}}}));
    let map = &model.materials[0].color_map;
    assert_eq!(map.as_ref().unwrap().image.decode().unwrap_err(), Cause::Missing.at(&image));
    fs::create_dir(image.parent().unwrap()).unwrap();
    fs::write(&image, png(&[RED])).unwrap();
    assert_eq!((texels(map), &model.files), (vec![RED], &vec![image]));
}

#[test]
fn a_fault_in_a_material_or_image_is_kept_by_name() {
    let mut file = GltfFile::triangle();
    file.texture(b"not an image");
    file.json["images"][0]["name"] = json!("skin");
    file.push("images", json!({"bufferView": 99}));
    file.push("images", json!({"uri": "https://example.com/a.png"}));
    for source in 1..4 {
        file.push("textures", json!({"source": source}));
    }
    for (texture, words) in [
        "thing.glb#skin: not an image",
        "thing.glb#image 1: the file is damaged: there is no buffer view 99",
        "put it beside the model",
        "thing.glb#image 3: the file is damaged",
    ]
    .into_iter()
    .enumerate()
    {
        let map = material(&file, colored(texture)).color_map.unwrap();
        let fault = map.image.decode().unwrap_err().to_string();
        assert!(fault.contains(words), "{fault}");
    }
    for json in [colored(9), json!({"emissiveFactor": "bright"})] {
        let fault = material(&file, json).fault.unwrap().to_string();
        assert!(fault.contains("thing.glb#material 0"), "{fault}");
    }
}

#[test]
fn specular_glossiness_and_unlit_become_metallic_roughness() {
    let mut file = GltfFile::triangle();
    let glossy = |it: Value| json!({"extensions": {"KHR_materials_pbrSpecularGlossiness": it}});
    let gold = json!({
        "diffuseFactor": [0, 0, 0, 1], "specularFactor": [1, 0.7, 0.3], "glossinessFactor": 0.8,
    });
    let gold = material(&file, glossy(gold));
    assert_near(gold.color, [1.0, 0.7, 0.3, 1.0]);
    assert_near([gold.metallic, gold.roughness], [1.0, 0.2]);

    // Rough red paint beside polished green metal.
    let diffuse = file.texture(&png(&[RED, [0, 0, 0, 255]]));
    let specular = file.texture(&png(&[[56, 56, 56, 55], GREEN]));
    let maps = json!({
        "diffuseTexture": {"index": diffuse}, "specularGlossinessTexture": {"index": specular},
    });
    let mixed = material(&file, glossy(maps));
    assert_eq!(texels(&mixed.color_map), [RED, GREEN]);
    assert_eq!(texels(&mixed.metallic_map), [[0, 200, 0, 255], [255, 0, 0, 255]]);
    assert_eq!(mixed.roughness_map.unwrap().channel, 1);

    let mut unlit = colored(diffuse);
    unlit["extensions"] = json!({"KHR_materials_unlit": {}});
    let unlit = material(&file, unlit);
    assert_eq!((unlit.metallic, texels(&unlit.color_map)[0]), (0.0, RED));
}

#[test]
fn a_rest_position_ignores_nodes_morphs_and_skins() {
    let mut file = GltfFile::triangle();
    file.primitive()["targets"] = json!([{"POSITION": file.floats(&[[0.0, 0.0, 1.0]; 3])}]);
    file.attribute("JOINTS_0", &[[0.0; 4]; 3]);
    file.attribute("WEIGHTS_0", &[[1.0, 0.0, 0.0, 0.0]; 3]);
    file.json["nodes"] = json!([{"mesh": 0, "skin": 0, "weights": [1]}, {"scale": [2, 2, 2]}]);
    file.json["skins"] = json!([{"joints": [1]}]);
    file.animate(1, "translation", "LINEAR", &[[0.0; 3], [8.0, 0.0, 0.0]]);
    let vertex = file.load().unwrap().pose(0, 1.0)[1];
    assert_eq!((vertex.position, vertex.rest_position), ([6.0, 0.0, 2.0], [1.0, 0.0, 0.0]));
}
