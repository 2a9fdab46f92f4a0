//! Reads of the material that a mesh had before the effect, which `runtime/webgpu/model.js` binds.

use super::backend::{given, read};
use crate::ir::{BinaryOp, Expr, Operator, Ty};
use crate::lower::Level;
use crate::lower::build::{self, binary, code_with, compose, convention, floats, name, swizzle};
use crate::types::{ModelMap, SceneInput, Type};

/// White where the material has no such texture.
fn texel(map: &str, uv: &Expr, level: &Level) -> Expr {
    // From the first set of UVs to the map's, so that a graph's own UV moves every map alike.
    let shift = name(format!("fx_shift_model_{map}"), Type::Vec2);
    read(&format!("model_{map}"), binary(BinaryOp::Add, uv.clone(), shift), level.clone())
}

pub fn value(map: ModelMap, uv: &Expr, level: &Level) -> Expr {
    let lanes = |map, lanes: &[u8]| swizzle(texel(map, uv, level), lanes);
    let scaled = |key, value| binary(BinaryOp::Multiply, given(key, map.ty()), value);
    match map {
        ModelMap::Color => {
            let mask = compose(vec![floats(&[1.0; 3]), lanes("alpha", &[1])]);
            let color = scaled("model_color", texel("color", uv, level));
            let cutoff = given("model_cutoff", Type::Float);
            convention("fx_cut_alpha", vec![binary(BinaryOp::Multiply, color, mask), cutoff])
        }
        ModelMap::Normal => {
            let axes = vec![
                given("model_tangent", Type::Vec3),
                given("model_bitangent", Type::Vec3),
                convention("fx_unit", vec![build::input(SceneInput::Normal)]),
            ];
            let frame = Expr::new(Operator::Compose, axes, Ty::Matrix(3));
            code_with("fx_unit($0 * $1)", vec![frame, lanes("normal", &[0, 1, 2])], Type::Vec3)
        }
        ModelMap::Metallic => scaled("model_metallic", lanes("metallic", &[2])),
        ModelMap::Roughness => scaled("model_roughness", lanes("roughness", &[1])),
        ModelMap::Emission => scaled("model_emission", lanes("emission", &[0, 1, 2])),
        ModelMap::Occlusion => {
            let args = vec![lanes("occlusion", &[0]), given("model_occlusion", Type::Float)];
            code_with("mix(1.0, $0, $1)", args, Type::Float)
        }
    }
}
