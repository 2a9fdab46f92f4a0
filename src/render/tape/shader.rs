//! Writes the interpreter's WGSL: a case for each function, round the printer's own text of it.

use std::sync::Arc;

use super::code::cell_count;
use super::encode::{FIRST_SEEN, FIRST_VALUE, OPERATIONS, WORDS, word_count};
use super::readers::{Readers, TEXTURES};
use crate::compile::Program;
use crate::ir::{Function, Scalar, Ty};
use crate::print::{self, Callable, Dialect, PassCode, StageCode, Varying};
use crate::render::material::{PreviewHost, Slots, pass_shader, tile_shader};
use crate::render::{Gpu, RenderError};
use crate::types::{SceneInput, Stage, Type};

/// The operations that come before the functions.
#[derive(Clone, Copy)]
pub enum Builtin {
    Copy,
    Swizzle,
    ToBool,
    ToInt,
}

impl Builtin {
    pub const ALL: [Self; 4] = [Self::Copy, Self::Swizzle, Self::ToBool, Self::ToInt];

    fn result(self) -> &'static str {
        match self {
            Self::Copy => "a",
            Self::Swizzle => "fx_swizzle(a, b)",
            Self::ToBool => "vec4f(f32(a.x != 0.0))",
            Self::ToInt => "vec4f(floor(a.x))",
        }
    }
}

/// What a load names to get the first cell of a scene input.
pub fn scene_cell(input: SceneInput) -> usize {
    let before = SceneInput::ALL.iter().take_while(|&&other| other != input);
    before.map(|other| cell_count(&other.ty().into())).sum()
}

pub fn varying_cell(index: usize) -> usize {
    SceneInput::ALL.iter().map(|input| cell_count(&input.ty().into())).sum::<usize>() + index
}

pub fn for_passes(
    gpu: &Gpu,
    functions: &[Arc<Function>],
    readers: Readers,
    varyings: usize,
) -> Result<String, RenderError> {
    let result = |index: usize| {
        format!("fx_cell(fx_directory({}).{})", 2 + index / 4, &"xyzw"[index % 4..][..1])
    };
    let varying = |index: usize| Varying {
        name: format!("fx_varying_{index}"),
        ty: Type::Vec4,
        value: result(4 + index),
    };
    let running = |which: Stage, entry: usize, varyings: usize| {
        let mut code = stage(functions, readers, which, entry, varyings);
        code.body += &format!("    fx_run_{which:?}(fx_spans.zw);\n");
        code
    };
    let code = PassCode {
        vertex: running(Stage::Vertex, 0, 0),
        position: Some(result(3) + ".xyz"),
        varyings: (0..varyings).map(varying).collect(),
        fragment: running(Stage::Fragment, 1, varyings),
        color: result(0) + ".xyz",
        alpha: result(1) + ".x",
        clip: Some(result(2) + ".x"),
    };
    pass_shader(gpu, &code, &all_slots())
}

pub fn for_tiles(functions: &[Arc<Function>], readers: Readers) -> String {
    let mut code = stage(functions, readers, Stage::Fragment, 0, 0);
    code.declarations.push(stage_source!("taps").into());
    tile_shader(&code, "    fx_run_taps(fx_spans.z, vec2i(fx_in.pixel.xy));\n", &all_slots())
}

fn all_slots() -> Slots {
    Slots { uniforms: vec![0; WORDS], textures: vec![0; TEXTURES], ..Slots::default() }
}

/// The functions, and statements that read the directory's `entry` as `fx_spans` and run its loads.
fn stage(
    functions: &[Arc<Function>],
    readers: Readers,
    stage: Stage,
    entry: usize,
    varyings: usize,
) -> StageCode {
    let (mut code, callables) =
        print::functions(functions, stage, &PreviewHost::new(&Program::default()));
    let builtins =
        Builtin::ALL.iter().map(|builtin| Some(format!("fx_latest = {};", builtin.result())));
    let calls = functions
        .iter()
        .zip(callables)
        .map(|(function, callable)| Some(case(function, &callable?)));
    let cases = builtins.chain(calls).enumerate().filter_map(|(operation, body)| {
        Some(format!("            case {operation}: {{ {} }}\n", body?))
    });
    let run = format!(
        "fn fx_run_{stage:?}(span: vec2i) {{
    var b = vec4f();
    var c = vec4f();
    for (var at = span.x; at < span.y; at++) {{
        let word = fx_word(at);
        let a = fx_cell(word.y);
        if word.z != 0 {{
            b = fx_cell(word.z);
            if word.w != 0 {{ c = fx_cell(word.w); }}
        }}
        switch word.x & {} {{
{}            default: {{}}
        }}
        fx_keep(word.x >> {});
    }}
}}
",
        OPERATIONS - 1,
        cases.collect::<String>(),
        OPERATIONS.ilog2(),
    );
    let has_branches = functions.iter().any(|function| function.work.evaluations > 0);
    let registers = if has_branches { FIRST_VALUE } else { FIRST_SEEN };
    let sizes =
        [("register_count", registers), ("first_value", FIRST_VALUE), ("word_count", WORDS)];
    let sizes = sizes.map(|(name, size)| format!("const fx_{name} = {size};\n")).concat();
    let support = [sizes, stage_source!("tape").to_owned(), readers.functions(), run];
    code.declarations.extend(support.map(Arc::from));
    code.inputs = SceneInput::ALL
        .into_iter()
        .filter(|input| stage == Stage::Fragment || !input.is_per_pixel())
        .collect();
    code.body += &format!("    let fx_spans = fx_directory({entry});\n");
    code.body += &loads(&code.inputs, varyings);
    code
}

/// A loop of their own lets the GPU forget the scene before the long one starts.
fn loads(inputs: &[SceneInput], varyings: usize) -> String {
    let scene = inputs.iter().flat_map(|&input| {
        (scene_cell(input)..).zip(packed(input.name(), &input.ty().into(), &[]))
    });
    let varyings = (0..varyings).map(|index| (varying_cell(index), format!("fx_varying_{index}")));
    let case = |(cell, value)| format!("            case {cell}: {{ fx_latest = {value}; }}\n");
    format!(
        "    for (var fx_at = fx_spans.x; fx_at < fx_spans.y; fx_at++) {{
        let fx_load = fx_word(fx_at).x;
        switch fx_load & {} {{
{}            default: {{}}
        }}
        fx_keep(fx_load >> {});
    }}
",
        OPERATIONS - 1,
        scene.chain(varyings).map(case).collect::<String>(),
        OPERATIONS.ilog2(),
    )
}

fn case(function: &Function, callable: &Callable) -> String {
    // The numbers of an instruction, counted from its operation.
    let number = |index: usize| format!("fx_word(at + {})[{}]", index / 4, index % 4);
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
        "let made = {}({}); fx_latest = {};",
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
