//! Writes the interpreter's WGSL: a case for each function, round the printer's own text of it.

use std::sync::Arc;

use super::assemble::cell_count;
use super::encode::{FIRST_VARYING, OPERATIONS, REGISTERS, WORDS, scene_register, word_count};
use crate::compile::Program;
use crate::ir::{Function, Scalar, Ty};
use crate::print::{self, Callable, Dialect, PassCode, StageCode, Varying};
use crate::render::material::{PreviewHost, Slots, pass_shader, tile_shader};
use crate::render::{Gpu, RenderError};
use crate::types::{SceneInput, Stage, Type};

/// A texture's handle is its slot, or one of these.
pub const TEXTURES: usize = 6;
pub const SPRITE: usize = TEXTURES;
pub const SCENE_COLOR: usize = TEXTURES + 1;
pub const SCENE_DEPTH: usize = TEXTURES + 2;

/// The operations that come before the functions.
#[derive(Clone, Copy)]
pub enum Builtin {
    Copy,
    Swizzle,
    ToBool,
    ToInt,
    AskedUv,
}

impl Builtin {
    pub const ALL: [Self; 5] =
        [Self::Copy, Self::Swizzle, Self::ToBool, Self::ToInt, Self::AskedUv];

    fn result(self) -> &'static str {
        match self {
            Self::Copy => "a",
            Self::Swizzle => "fx_swizzle(a, b)",
            Self::ToBool => "vec4f(f32(a.x != 0.0))",
            Self::ToInt => "vec4f(floor(a.x))",
            Self::AskedUv => "vec4f(fx_asked_uv, 0.0, 1.0)",
        }
    }
}

pub fn for_passes(
    gpu: &Gpu,
    functions: &[Arc<Function>],
    varyings: usize,
) -> Result<String, RenderError> {
    let result = |index: usize| {
        format!("fx_cell(fx_directory({}).{})", 1 + index / 4, &"xyzw"[index % 4..][..1])
    };
    let varying = |index: usize| Varying {
        name: format!("fx_varying_{index}"),
        ty: Type::Vec4,
        value: result(4 + index),
    };
    let (mut vertex, mut fragment) =
        (stage(functions, Stage::Vertex), stage(functions, Stage::Fragment));
    vertex.body += "    fx_run_Vertex(fx_directory(0).xy);\n";
    fragment.body.extend((0..varyings).map(|index| {
        format!("    fx_registers[{}] = fx_varying_{index};\n", FIRST_VARYING + index)
    }));
    fragment.body += "    fx_run_Fragment(fx_directory(0).zw);\n";
    let code = PassCode {
        vertex,
        position: Some(result(3) + ".xyz"),
        varyings: (0..varyings).map(varying).collect(),
        fragment,
        color: result(0) + ".xyz",
        alpha: result(1) + ".x",
        clip: Some(result(2) + ".x"),
    };
    pass_shader(gpu, &code, &all_slots())
}

pub fn for_tiles(functions: &[Arc<Function>]) -> String {
    let mut code = stage(functions, Stage::Fragment);
    code.body += "    let fx_entry = fx_directory(i32(fx_in.subject.x));\n    fx_run_Fragment(fx_entry.xy);\n";
    tile_shader(&code, "    fx_result = fx_cell(fx_entry.z);\n", &all_slots())
}

fn all_slots() -> Slots {
    Slots { uniforms: vec![0; WORDS], textures: vec![0; TEXTURES], ..Slots::default() }
}

/// The functions, the loop that calls them, and statements that put the scene in the registers.
fn stage(functions: &[Arc<Function>], stage: Stage) -> StageCode {
    let (mut code, callables) =
        print::functions(functions, stage, &PreviewHost::new(&Program::default()));
    let builtins =
        Builtin::ALL.iter().map(|builtin| Some(format!("result = {};", builtin.result())));
    let calls = functions
        .iter()
        .zip(callables)
        .map(|(function, callable)| Some(case(function, &callable?)));
    let cases = builtins.chain(calls).enumerate().filter_map(|(operation, body)| {
        Some(format!("            case {operation}: {{ {} }}\n", body?))
    });
    let run = format!(
        "fn fx_run_{stage:?}(span: vec2i) {{
    for (var at = span.x; at < span.y; at++) {{
        let word = vec4i(fx_values[at]);
        let a = fx_cell(word.y);
        let b = fx_cell(word.z);
        let c = fx_cell(word.w);
        var result = a;
        switch word.x % {OPERATIONS} {{
{}            default: {{}}
        }}
        fx_registers[word.x / {OPERATIONS}] = result;
    }}
}}
",
        cases.collect::<String>()
    );
    code.declarations.extend([support().into(), run.into()]);
    code.inputs = SceneInput::ALL
        .into_iter()
        .filter(|input| stage == Stage::Fragment || !input.is_per_pixel())
        .collect();
    for &input in &code.inputs {
        for (column, cell) in packed(input.name(), &input.ty().into(), &[]).iter().enumerate() {
            code.body +=
                &format!("    fx_registers[{}] = {cell};\n", scene_register(input) + column);
        }
    }
    code
}

fn case(function: &Function, callable: &Callable) -> String {
    // The numbers of an instruction, counted from its operation.
    let number = |index: usize| format!("i32(fx_values[at + {}][{}])", index / 4, index % 4);
    let mut cells = (1..).map(|index| {
        ["a", "b", "c"]
            .get(index - 1)
            .map_or_else(|| format!("fx_cell({})", number(index)), |&name| name.into())
    });
    let arguments: Vec<String> =
        function.arguments().iter().map(|argument| unpacked(&argument.ty, &mut cells)).collect();
    let operands =
        function.arguments().iter().map(|argument| cell_count(&argument.ty)).sum::<usize>();
    let results = packed("made", &function.result, &callable.fields);

    let mut body = if function.work.evaluations > 0 {
        "fx_evaluations = 0; ".to_owned()
    } else {
        String::new()
    };
    body += &format!(
        "let made = {}({}); result = {};",
        callable.name,
        arguments.join(", "),
        results[0]
    );
    for (index, result) in results.iter().enumerate().skip(1) {
        body += &format!(" fx_registers[{}] = {result};", number(operands.max(3) + index));
    }
    match word_count(operands, results.len()) - 1 {
        0 => body,
        more => format!("{body} at += {more};"),
    }
}

fn unpacked(ty: &Ty, cells: &mut impl Iterator<Item = String>) -> String {
    if let Some(wire) = ty.wire().filter(|_| matches!(ty, Ty::Matrix(_))) {
        let columns: Vec<String> =
            ty.parts().iter().map(|column| unpacked(column, cells)).collect();
        return format!("{}({})", Dialect::Wgsl.type_name(wire), columns.join(", "));
    }
    let cell = cells.next().unwrap_or_default();
    match *ty {
        Ty::Vector(Scalar::Float, width) => format!("{cell}.{}", &"xyzw"[..usize::from(width)]),
        Ty::Vector(Scalar::Bool, _) => format!("{cell}.x != 0.0"),
        _ => format!("i32({cell}.x)"),
    }
}

fn packed(value: &str, ty: &Ty, fields: &[String]) -> Vec<String> {
    let parts = ty.parts().into_iter().enumerate();
    match ty {
        Ty::Struct(_) => parts
            .flat_map(|(index, part)| packed(&format!("{value}.{}", fields[index]), &part, &[]))
            .collect(),
        Ty::Matrix(_) => parts
            .flat_map(|(index, part)| packed(&format!("{value}[{index}]"), &part, &[]))
            .collect(),
        Ty::Vector(_, 2) => vec![format!("vec4f({value}, 0.0, 1.0)")],
        Ty::Vector(_, 3) => vec![format!("vec4f({value}, 1.0)")],
        Ty::Vector(_, 4) => vec![value.to_owned()],
        _ => vec![format!("vec4f(f32({value}))")],
    }
}

/// tape.wgsl, and a function for each way of reading the texture that a handle names.
fn support() -> String {
    let reader = |name: &str, parameters: &str, read: &str, arguments: &str, result: &str| {
        let case = |handle: usize, family: &str, slot: usize| {
            let sampler =
                if arguments.is_empty() { String::new() } else { format!(", fx_sampler_{slot}, ") };
            format!(
                "        case {handle}: {{ return {family}_{read}(fx_image_{slot}{sampler}{arguments}); }}\n"
            )
        };
        let cases: String = (0..TEXTURES)
            .map(|slot| case(slot, "fx", slot))
            .chain([case(SPRITE, "fx_sprite", 0)])
            .collect();
        let scene = match result {
            "vec4f" => format!(
                "case {SCENE_COLOR}: {{ return fx_scene_color(uv); }}\n        default: {{ return fx_scene_depth(uv); }}"
            ),
            _ => "default: { return fx_screen_size(); }".to_owned(),
        };
        format!(
            "fn {name}(image: i32{parameters}) -> {result} {{\n    switch image {{\n{cases}        {scene}\n    }}\n}}\n"
        )
    };
    [
        format!("const fx_register_count = {REGISTERS};\nconst fx_word_count = {WORDS};\n"),
        stage_source!("tape").to_owned(),
        reader("fx_read", ", uv: vec2f", "sample", "uv", "vec4f"),
        reader("fx_read_level", ", uv: vec2f, level: f32", "sample_level", "uv, level", "vec4f"),
        reader(
            "fx_read_gradient",
            ", uv: vec2f, x: vec2f, y: vec2f",
            "sample_gradient",
            "uv, x, y",
            "vec4f",
        ),
        reader("fx_read_size", "", "size", "", "vec2f"),
    ]
    .concat()
}
