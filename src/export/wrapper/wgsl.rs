//! The parts of a WGSL module that do not depend on who draws it.

use crate::compile::{Program, ProgramParam, ProgramTexture};
use crate::print::{Dialect, PassCode};
use crate::types::{SceneInput, Type};

pub const FUNCTIONS: &str = include_str!("functions.wgsl");

/// A uniform buffer holds only floats, so that one array of them fills it.
pub fn stored_type(param: &ProgramParam) -> Type {
    Type::of_width(param.ty.width().unwrap_or(1))
}

/// The expression for each parameter, from the uniform `params`.
pub fn params(program: &Program) -> Vec<String> {
    let read = |param: &ProgramParam| match param.ty {
        Type::Bool => format!("(params.{} != 0.0)", param.identifier),
        Type::Int => format!("i32(params.{})", param.identifier),
        _ => format!("params.{}", param.identifier),
    };
    program.params.iter().map(read).collect()
}

pub fn field(name: &str, ty: Type) -> String {
    format!("{name}: {}", Dialect::Wgsl.type_name(ty))
}

pub fn structure(name: &str, fields: impl IntoIterator<Item = String>) -> String {
    let fields: String = fields.into_iter().map(|field| format!("    {field},\n")).collect();
    format!("struct {name} {{\n{fields}}}")
}

/// The name of the struct that goes between the stages of the pass at `order`.
pub fn varyings_name(program: &Program, order: usize) -> String {
    match program.passes.len() {
        1 => "FxVaryings".to_owned(),
        _ => format!("FxVaryings{}", order + 1),
    }
}

/// The fields of that struct. Its position is `fx_clip`.
pub fn varyings(program: &Program, varyings: &[(String, Type)]) -> Vec<String> {
    // Later passes must land on the very depths that earlier ones wrote.
    let invariant = if program.passes.len() > 1 { "@invariant " } else { "" };
    let located = (varyings.iter().enumerate())
        .map(|(location, (name, ty))| format!("@location({location}) {}", field(name, *ty)));
    [format!("@builtin(position) {invariant}fx_clip: vec4f")].into_iter().chain(located).collect()
}

/// What a fragment entry point takes after its varyings.
pub fn facing_argument(code: &PassCode) -> &'static str {
    match code.fragment.inputs.contains(&SceneInput::FrontFace) {
        true => ", @builtin(front_facing) fx_is_front: bool",
        false => "",
    }
}

pub fn sampler_name(texture: &ProgramTexture) -> String {
    format!("fx_sampler_{}", texture.identifier)
}

/// The directive that a browser needs for these passes, if any.
pub fn directive<'a>(passes: impl IntoIterator<Item = &'a PassCode>) -> &'static str {
    match passes.into_iter().any(|code| code.fragment.derives_in_control_flow) {
        true => "diagnostic(off, derivative_uniformity);",
        false => "",
    }
}
