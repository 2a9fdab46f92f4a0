//! The model's own material, which `runtime/model-material.ts` copies into hidden properties and macros.

use std::collections::BTreeSet;

use super::backend::read;
use crate::compile::{Op, Program};
use crate::ir::{Expr, Interpolation};
use crate::lower::Level;
use crate::lower::build::{code, code_with, convention, input, name, varying};
use crate::types::{ModelMap, SceneInput, Type};

/// With the values of a mesh that has no material. Colours are sRGB, as the maps are.
pub const FACTORS: [(&str, &[f32]); 6] = [
    ("fx_model_tiling", &[1.0, 1.0, 0.0, 0.0]),
    ("fx_model_color", &[1.0; 4]),
    ("fx_model_emission", &[0.0; 4]),
    // The strength of the occlusion map, roughness, metallic and specular intensity.
    ("fx_model_pbr", &[1.0, 0.5, 0.0, 0.5]),
    ("fx_model_cutoff", &[0.0]),
    ("fx_model_normal_scale", &[1.0]),
];

/// The rows of the transform from a mesh's own space to its object's.
pub const REST_ROWS: [(&str, &[f32]); 3] = [
    ("fx_rest_x", &[1.0, 0.0, 0.0, 0.0]),
    ("fx_rest_y", &[0.0, 1.0, 0.0, 0.0]),
    ("fx_rest_z", &[0.0, 0.0, 1.0, 0.0]),
];

/// The maps that any pass reads.
pub fn maps(program: &Program) -> BTreeSet<ModelMap> {
    let map = |step| match program.step(step).op {
        Op::ModelMap(map, _) => Some(map),
        _ => None,
    };
    program.reached().into_iter().filter_map(map).collect()
}

/// The texture that holds a map, and the macro that is on where the part has one.
fn texture(map: ModelMap) -> (&'static str, &'static str) {
    match map {
        ModelMap::Color => ("fx_model_color_map", "MODEL_COLOR_MAP"),
        ModelMap::Normal => ("fx_model_normal_map", "MODEL_NORMAL_MAP"),
        ModelMap::Metallic | ModelMap::Roughness => ("fx_model_pbr_map", "MODEL_PBR_MAP"),
        ModelMap::Emission => ("fx_model_emission_map", "MODEL_EMISSION_MAP"),
        ModelMap::Occlusion => ("fx_model_occlusion_map", "MODEL_OCCLUSION_MAP"),
    }
}

pub fn textures(maps: &BTreeSet<ModelMap>) -> BTreeSet<(&'static str, &'static str)> {
    maps.iter().map(|&map| texture(map)).collect()
}

pub fn declarations(maps: &BTreeSet<ModelMap>) -> String {
    let lines =
        |(sampler, switch)| format!("#pragma define-meta {switch}\nuniform sampler2D {sampler};\n");
    textures(maps).into_iter().map(lines).collect()
}

pub fn value(map: ModelMap, uv: Expr, level: Level) -> Expr {
    let with = |text, value| code_with(text, vec![value], Type::Vec2);
    let level = level.map_gradients(|it| with("($0 * fx_model_tiling.xy)", it));
    let (sampler, switch) = texture(map);
    let uv = with("($0 * fx_model_tiling.xy + fx_model_tiling.zw)", uv);
    let texel = read(name(sampler, Type::Texture), uv, level);
    // The condition is a constant, so a part without the map reads nothing.
    let if_mapped = |mapped, plain, ty| {
        code_with("($0 == 1 ? $1 : $2)", vec![name(switch, Type::Int), mapped, plain], ty)
    };
    let or_white = |texel| if_mapped(texel, code("vec4(1.0)", Type::Vec4), Type::Vec4);
    let scaled = |text, texel| code_with(text, vec![or_white(texel)], map.ty());
    match map {
        ModelMap::Color => {
            let paint = code("fx_model_paint()", Type::Vec4);
            let args = vec![or_white(texel), varying("model_paint", Interpolation::Smooth, paint)];
            code_with("fx_cut_alpha($0 * $1 * fx_model_color, fx_model_cutoff)", args, Type::Vec4)
        }
        ModelMap::Normal => {
            let text = "fx_bend_normal(fx_unpack_normal($0.xyz, fx_model_normal_scale), $1, $2)";
            let args = vec![texel, input(SceneInput::Tangent), input(SceneInput::Normal)];
            let plain = convention("fx_unit", vec![input(SceneInput::Normal)]);
            if_mapped(code_with(text, args, Type::Vec3), plain, Type::Vec3)
        }
        ModelMap::Metallic => scaled("($0.b * fx_model_pbr.z)", texel),
        ModelMap::Roughness => scaled("($0.g * fx_model_pbr.y)", texel),
        ModelMap::Emission => scaled("($0.rgb * fx_model_emission.rgb)", texel),
        ModelMap::Occlusion => scaled("mix(1.0, $0.r, fx_model_pbr.x)", texel),
    }
}
