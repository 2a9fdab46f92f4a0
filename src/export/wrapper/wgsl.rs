//! The parts of a WGSL module that do not depend on who draws it.

use super::{Entries, Snippets};
use crate::compile::{Program, ProgramParam, ProgramTexture};
use crate::export::text::paragraphs;
use crate::print::{Dialect, PassCode};
use crate::types::{SceneInput, Type};

/// The helpers of every WGSL target. `atlas_rect` is the sprite's top-left corner and size.
pub fn snippets(atlas_rect: &str) -> Snippets {
    let mut snippets = Snippets::default();
    snippets.add_file(&format!("fn fx_atlas_rect() -> vec4f {{\n    return {atlas_rect};\n}}"));
    snippets.add_file(include_str!("functions.wgsl"));
    snippets
}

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

pub fn entry_names(pass_name: &str) -> [String; 2] {
    ["vertex", "fragment"].map(|stage| format!("fx_{stage}_{pass_name}"))
}

/// What a target puts into a pass's entry points.
pub struct Parts<'a> {
    /// The vertex stage's argument, its statements before the effect's own, and its result.
    pub argument: &'a str,
    pub opening: &'a str,
    pub clip: String,
    /// A last varying of the target's own, with any attributes but its location.
    pub varying: Option<&'a str>,
    /// The fragment stage's result type, and its last statements.
    pub result: &'a str,
    pub closing: String,
}

/// The entry points of the pass at `order`, after the struct that goes between them.
pub fn entry_points(
    program: &Program,
    (order, name): (usize, &str),
    code: &PassCode,
    Entries { varyings, vertex, fragment, .. }: &Entries,
    Parts { argument, opening, clip, varying, result, closing }: Parts<'_>,
) -> String {
    // Later passes must land on the very depths that earlier ones wrote.
    let (between, invariant) = match program.passes.len() {
        1 => ("FxVaryings".to_owned(), ""),
        _ => (format!("FxVaryings{}", order + 1), "@invariant "),
    };
    let fields = varyings.iter().map(|(name, ty)| field(name, *ty)).chain(varying.map(Into::into));
    let located = fields.enumerate().map(|(at, field)| format!("@location({at}) {field}"));
    let position = format!("@builtin(position) {invariant}fx_clip: vec4f");
    let facing = match code.fragment.inputs.contains(&SceneInput::FrontFace) {
        true => ", @builtin(front_facing) fx_is_front: bool",
        false => "",
    };
    let [vertex_name, fragment_name] = entry_names(name);
    paragraphs([
        structure(&between, [position].into_iter().chain(located)),
        format!(
            "@vertex\nfn {vertex_name}({argument}) -> {between} {{\n    var out: {between};\n\
             {opening}{vertex}    out.fx_clip = {clip};\n    return out;\n}}"
        ),
        format!(
            "@fragment\nfn {fragment_name}(in: {between}{facing}) -> {result} {{\n\
             {fragment}{closing}}}"
        ),
    ])
}

pub fn sampler_name(texture: &ProgramTexture) -> String {
    format!("fx_sampler_{}", texture.identifier)
}

/// The directive that a browser needs for these passes, if any.
pub fn directive(codes: &[PassCode]) -> &'static str {
    match codes.iter().any(|code| code.fragment.derives_in_control_flow) {
        true => "diagnostic(off, derivative_uniformity);",
        false => "",
    }
}
