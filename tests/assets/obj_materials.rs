//! OBJ files with their MTL libraries.

use std::fs;

use fxloom::assets::{AlphaMode, Cause, Model};
use fxloom::types::Wrap;
use glam::Vec2;
use tempfile::TempDir;

use crate::{assert_near, parts, png, texels};

const CORNERS: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";
const GREY: [u8; 4] = [55, 55, 55, 255];

fn load(obj: &str, files: &[(&str, &[u8])]) -> (Model, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    let path = folder.path().join("thing.obj");
    fs::write(&path, format!("{CORNERS}{obj}")).unwrap();
    let model = Model::load(&path).unwrap();
    assert_eq!(Model::side_files(&path), model.files);
    (model, folder)
}

/// The material is the model's second, after the default.
fn with_lines(lines: &str, images: &[(&str, &[u8])]) -> (Model, TempDir) {
    let mtl = format!("newmtl it\n{lines}");
    load("mtllib a.mtl\nusemtl it\nf 1 2 3", &[&[("a.mtl", mtl.as_bytes())], images].concat())
}

#[test]
fn usemtl_makes_parts_from_libraries_whose_names_have_spaces() {
    let obj = "mtllib red one.mtl sub\\two.mtl\nf 1 2 3\nusemtl old paint\nf 1 2 3\nf 1 2 3\n\
        usemtl glass\nf 1 2 3\nusemtl None\nf 1 2 3\nusemtl old paint\nf 1 2 3";
    let paint = b"newmtl old paint\nKd 1 0.5 0\nNs 250\nKe 0.5\n";
    let glass = b"newmtl glass\r\nTr 0.75\r\nNs 1000\r\nPr 0.125\r\nPm 0.25\r\n";
    let (model, _folder) = load(obj, &[("red one.mtl", paint), ("sub/two.mtl", glass)]);
    let wanted = [(1, ""), (2, "old paint"), (1, "glass"), (1, "None"), (1, "old paint")];
    assert_eq!(parts(&model), wanted);
    let [_, paint, glass, none] = &model.materials[..] else { panic!() };
    assert_near(paint.color, [1.0, 0.21404, 0.0, 1.0]);
    assert_near(paint.emission, [0.21404; 3]);
    assert_eq!((paint.roughness, paint.alpha_mode), (0.5, AlphaMode::Opaque));
    assert_eq!([glass.color[3], glass.roughness, glass.metallic], [0.25, 0.125, 0.25]);
    assert_eq!((glass.alpha_mode, &none.fault), (AlphaMode::Blend, &None));
}

#[test]
fn very_many_parts_are_merged_by_material() {
    let (model, _folder) = load(&"usemtl a\nf 1 2 3\nusemtl b\nf 1 2 3\n".repeat(3000), &[]);
    assert_eq!(parts(&model), [(3000, "a"), (3000, "b")]);
}

#[test]
fn a_map_takes_options_and_is_found_beside_its_library() {
    let lines = "map_Kd -s 2 3 1 -o 0.5 -clamp on -mm 0 1 my skin.png\n\
        map_Pm -imfchan b C:\\Users\\me\\packed.png\nmap_Ke packed.png\ndisp gone.png";
    let image = png(&[GREY]);
    let (model, folder) =
        with_lines(lines, &[("my skin.png", &image), ("textures/packed.png", &image)]);
    let it = &model.materials[1];
    let [color, metallic] = [&it.color_map, &it.metallic_map].map(|map| map.as_ref().unwrap());
    assert_eq!(color.transform.transform_point2(Vec2::ONE), Vec2::new(2.5, 3.0));
    assert_eq!((color.wrap, metallic.channel), ([Wrap::Clamp; 2], 2));
    assert_eq!((it.metallic, it.emission), (1.0, [1.0; 3]));
    assert_eq!([&it.color_map, &it.metallic_map].map(texels), [[GREY]; 2]);
    let files = ["a.mtl", "gone.png", "my skin.png", "textures/packed.png"];
    assert_eq!(model.files, files.map(|name| folder.path().join(name)));
}

#[test]
fn opacity_shininess_and_bump_maps_are_converted() {
    let (color, grey) = (png(&[[9, 8, 7, 255]; 2]), png(&[GREY]));
    let ramp: Vec<_> = (0..64).map(|x| [4 * x, 4 * x, 4 * x, 255]).collect();
    let lines = "map_Kd color.png\nmap_d grey.png\nmap_Ns grey.png\nmap_Bump -bm 3 bump.png";
    let with_bump = |bump: &[[u8; 4]]| {
        with_lines(lines, &[("color.png", &color), ("grey.png", &grey), ("bump.png", &png(bump))])
    };
    let (model, _folder) = with_bump(&ramp);
    let it = &model.materials[1];
    assert_eq!((texels(&it.color_map), it.alpha_mode), (vec![[9, 8, 7, 55]; 2], AlphaMode::Blend));
    assert_eq!((texels(&it.roughness_map)[0][0], it.roughness), (200, 1.0));
    // The ground rises to the right, so the normal leans to the left.
    assert_eq!((texels(&it.normal_map)[30], it.normal_scale), ([126, 128, 255, 255], 3.0));
    let (model, _folder) = with_bump(&[[100, 128, 250, 255]]);
    assert_eq!(texels(&model.materials[1].normal_map), [[100, 128, 250, 255]]);
}

#[test]
fn a_missing_or_damaged_library_is_a_fault_of_its_materials_alone() {
    let (model, folder) = load("mtllib /gone.mtl\nusemtl it\nf 1 2 3", &[]);
    let missing = Cause::Missing.at(&folder.path().join("gone.mtl"));
    assert_eq!((&model.materials[1].fault, model.notices.len()), (&Some(missing), 1));
    let (model, _folder) = with_lines("Ns 5\nKd 1 red 0", &[]);
    let fault = model.materials[1].fault.as_ref().unwrap().to_string();
    assert!(fault.contains("a.mtl") && fault.contains("line 3"), "{fault}");
}
