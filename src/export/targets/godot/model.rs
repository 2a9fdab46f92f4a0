//! Reads of the material that a model came with, as `BaseMaterial3D` reads it. The script
//! `parts.gd` fills the uniforms.

use crate::ir::{Expr, Interpolation};
use crate::lower::build::{self, code, code_with, input, varying};
use crate::lower::{Level, Shader};
use crate::types::{ModelMap, SceneInput, Type};

pub fn preamble(shader: &Shader) -> &'static str {
    if shader.entry_points().iter().all(|entry| entry.resources.model_maps.is_empty()) {
        return "";
    }
    "// The material's script defines this for a part that is filtered in another way.
#ifndef FX_MODEL_SAMPLER
#define FX_MODEL_SAMPLER filter_linear_mipmap, repeat_enable
#endif
"
}

pub fn map(map: ModelMap, uv: Expr, level: Level) -> Expr {
    let of_vertex = |name, text, ty| varying(name, Interpolation::Smooth, code(text, ty));
    let uv2 = || of_vertex("model_uv2", "UV2", Type::Vec2);
    let (place, args) = match map {
        ModelMap::Emission => ("fx_either_uv($0, $1, fx_emission_on_uv2)", vec![uv, uv2()]),
        ModelMap::Occlusion => ("fx_either_uv($0, $1, fx_occlusion_on_uv2)", vec![uv, uv2()]),
        _ => ("fx_model_uv($0)", vec![uv]),
    };
    let (texture, finish) = match map {
        ModelMap::Color => ("fx_color_map", "fx_model_color($0, $1)"),
        ModelMap::Normal => ("fx_normal_map", "fx_model_normal($0, $1, $2, $3, $4)"),
        ModelMap::Metallic => ("fx_metallic_map", "dot($0, fx_metallic_weights)"),
        ModelMap::Roughness => ("fx_roughness_map", "dot($0, fx_roughness_weights)"),
        ModelMap::Emission => ("fx_emission_map", "fx_model_emission($0)"),
        ModelMap::Occlusion => ("fx_occlusion_map", "dot($0, fx_occlusion_weights)"),
    };
    let others = match map {
        ModelMap::Color => vec![of_vertex("paint", "fx_model_paint(COLOR)", Type::Vec4)],
        ModelMap::Normal => vec![
            of_vertex("tangent", "fx_unit(MODEL_NORMAL_MATRIX * TANGENT)", Type::Vec3),
            of_vertex("binormal", "fx_unit(MODEL_NORMAL_MATRIX * BINORMAL)", Type::Vec3),
            input(SceneInput::Normal),
            input(SceneInput::FrontFace),
        ],
        _ => Vec::new(),
    };
    let scaled = |step| code_with("$0 * fx_uv_transform.xy", vec![step], Type::Vec2);
    let level = level.map_gradients(scaled);
    let read =
        build::sample(code(texture, Type::Texture), code_with(place, args, Type::Vec2), level);
    code_with(finish, [read].into_iter().chain(others).collect(), map.ty())
}
