//! A small skinned, animated and textured glTF model for the engines to load.
//!
//! It is a capsule that stands on the origin, 1.6 high and 0.8 wide. The lower half is the material
//! `armour`, with all five maps. The upper half is `cloth`, with a colour map and factors.
#![allow(dead_code, reason = "each engine's tests use a part of it")]

#[path = "../assets/gltf_file.rs"]
mod gltf_file;

use std::f32::consts::{PI, TAU};
use std::path::{Path, PathBuf};

use fxloom::assets::Image;
use glam::{Mat4, Quat, Vec3, vec3};
use image::{Rgba, RgbaImage};
use serde_json::{Value, json};

use self::gltf_file::GltfFile;

pub const HEIGHT: f32 = 1.6;
/// The one clip. It starts upright, is bent most to -X after 1 s, and is upright again after 2 s.
pub const CLIP: &str = "bend";

const RADIUS: f32 = 0.4;
const COLUMNS: u16 = 24;
/// In each half.
const ROWS: u16 = 12;
const TEXELS: u32 = 64;

/// Writes `model.glb` in `folder`, and returns its path.
pub fn write(folder: &Path) -> PathBuf {
    let path = folder.join("model.glb");
    std::fs::write(&path, glb([0, 1])).unwrap();
    path
}

/// The same as `armour.glb`, in which both halves have the material with every map.
pub fn write_armoured(folder: &Path) -> PathBuf {
    let path = folder.join("armour.glb");
    std::fs::write(&path, glb([0, 0])).unwrap();
    path
}

/// `materials` are those of the lower and the upper half.
fn glb(materials: [u16; 2]) -> Vec<u8> {
    let mut file = GltfFile::empty();
    let primitives = [0, 1].map(|which| half(&mut file, which, materials[usize::from(which)]));
    file.json["meshes"] = json!([{"name": "capsule", "primitives": primitives}]);
    file.json["scene"] = json!(0);
    file.json["scenes"] = json!([{"nodes": [0]}]);
    file.json["nodes"] = json!([
        {"name": "model", "children": [1, 2]},
        {"name": "capsule", "mesh": 0, "skin": 0},
        {"name": "foot", "children": [3]},
        {"name": "waist", "translation": [0, HEIGHT / 2.0, 0]},
    ]);
    let unbind = [0.0, -HEIGHT / 2.0].map(|y| Mat4::from_translation(Vec3::Y * y).to_cols_array());
    file.json["skins"] = json!([{"joints": [2, 3], "inverseBindMatrices": file.floats(&unbind)}]);
    let input = bounded(&mut file, &[[0.0], [1.0], [2.0]]);
    let output = file.floats(&[0.0, 0.8, 0.0].map(|turn| Quat::from_rotation_z(turn).to_array()));
    file.json["animations"] = json!([{
        "name": CLIP,
        "samplers": [{"input": input, "output": output}],
        "channels": [{"sampler": 0, "target": {"node": 3, "path": "rotation"}}],
    }]);
    add_materials(&mut file);
    file.glb()
}

/// Positions and times must state their range.
fn bounded<const N: usize>(file: &mut GltfFile, rows: &[[f32; N]]) -> usize {
    let accessor = file.floats(rows);
    for (key, pick) in [("min", f32::min as fn(f32, f32) -> f32), ("max", f32::max)] {
        let extreme = |axis| rows.iter().map(|row| row[axis]).reduce(pick);
        file.json["accessors"][accessor][key] = (0..N).map(extreme).collect();
    }
    accessor
}

/// The primitive of the lower half, 0, or of the upper one, 1.
fn half(file: &mut GltfFile, which: u16, material: u16) -> Value {
    let (mut positions, mut normals, mut tangents) = (Vec::new(), Vec::new(), Vec::new());
    let (mut uvs, mut weights, mut indices) = (Vec::new(), Vec::new(), Vec::<u16>::new());
    for (row, column) in (0..=ROWS).flat_map(|row| (0..=COLUMNS).map(move |it| (row, it))) {
        let (u, v) = (f32::from(column) / f32::from(COLUMNS), f32::from(row) / f32::from(ROWS));
        // From -1 at the foot to 1 at the top. The outer halves of that are the caps.
        let along = v + f32::from(which) - 1.0;
        let straight = along.clamp(-0.5, 0.5);
        let (rise, girth) = ((along - straight) * PI).sin_cos();
        let (sin, cos) = (u.fract() * TAU).sin_cos();
        let normal = vec3(-sin * girth, rise, -cos * girth);
        let axis = Vec3::Y * (HEIGHT / 2.0 + straight * (HEIGHT - 2.0 * RADIUS));
        let upper = (along / 0.8 + 0.5).clamp(0.0, 1.0);
        positions.push((axis + normal * RADIUS).to_array());
        normals.push(normal.to_array());
        tangents.push([-cos, 0.0, sin, 1.0]);
        uvs.push([u, 1.0 - v]);
        weights.push([1.0 - upper, upper, 0.0, 0.0]);
        if row > 0 && column > 0 {
            let here = row * (COLUMNS + 1) + column;
            let below = here - COLUMNS - 1;
            indices.extend([below - 1, below, here, below - 1, here, here - 1]);
        }
    }
    let view = file.view(bytemuck::cast_slice(&indices));
    json!({
        "material": material,
        "indices": file.accessor(view, 5123, 1, indices.len()),
        "attributes": {
            "POSITION": bounded(file, &positions),
            "NORMAL": file.floats(&normals),
            "TANGENT": file.floats(&tangents),
            "TEXCOORD_0": file.floats(&uvs),
            "JOINTS_0": file.bytes(&vec![[0, 1, 0, 0]; weights.len()]),
            "WEIGHTS_0": file.floats(&weights),
        },
    })
}

fn add_materials(file: &mut GltfFile) {
    let wave = |x: f32, count: f32| (x * count * TAU).sin();
    let share = |x: f32, count: f32| (0.5 + 2.0 * wave(x, count)).clamp(0.0, 1.0);
    // None is the same upside down or mirrored, so a flipped UV shows.
    let plates = texture(file, |u, v| {
        vec3(0.85, 0.6, 0.25).lerp(vec3(0.35, 0.45, 0.7), share(u, 4.0)) * (1.0 - 0.35 * v)
    });
    let ridges = texture(file, |u, v| {
        vec3(0.4 * wave(u, 6.0), 0.4 * wave(v, 3.0), 1.0).normalize() * 0.5 + 0.5
    });
    let finish = texture(file, |u, v| vec3(0.0, 0.35 + 0.55 * v, share(u, 2.0)));
    let lamp = texture(file, |u, v| {
        vec3(0.2, 0.9, 0.6) * (1.5 - 14.0 * (u - 0.55).hypot((v - 0.25) / 2.0)).clamp(0.0, 1.0)
    });
    let grime = texture(file, |_, v| Vec3::splat(1.0 - 0.7 * v));
    let stripes = texture(file, |u, v| {
        vec3(0.8, 0.2, 0.2).lerp(vec3(0.95, 0.9, 0.8), share(v + 0.5 * u, 4.0))
    });
    file.json["samplers"] = json!([{"magFilter": 9729, "minFilter": 9987}]);
    file.json["materials"] = json!([
        {
            "name": "armour",
            "pbrMetallicRoughness": {
                "baseColorTexture": plates,
                "metallicRoughnessTexture": finish,
                "metallicFactor": 0.8,
                "roughnessFactor": 0.9,
            },
            "normalTexture": ridges,
            "emissiveTexture": lamp,
            "emissiveFactor": [1, 1, 1],
            "occlusionTexture": grime,
        },
        {
            "name": "cloth",
            "pbrMetallicRoughness": {
                "baseColorTexture": stripes,
                "baseColorFactor": [0.7, 0.9, 1.0, 1.0],
                "metallicFactor": 0,
                "roughnessFactor": 0.7,
            },
        },
    ]);
}

/// `color` takes glTF's UV, in which v runs down.
fn texture(file: &mut GltfFile, color: impl Fn(f32, f32) -> Vec3) -> Value {
    let image = RgbaImage::from_fn(TEXELS, TEXELS, |x, y| {
        let [u, v] = [x, y].map(|at| (at as f32 + 0.5) / TEXELS as f32);
        Rgba(color(u, v).extend(1.0).to_array().map(|level| (level * 255.0).round() as u8))
    });
    let index = file.texture(&Image::Rgba8(image).encode().unwrap());
    file.json["textures"][index]["sampler"] = json!(0);
    json!({"index": index})
}
