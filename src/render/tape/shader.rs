//! Writes the interpreter's WGSL: a case for each function, round the printer's own text of it.

use std::sync::Arc;

use super::code::cell_count;
use super::encode::{FIRST_VALUE, OPERATIONS, WORDS, word_count};
use super::function_table::FunctionTable;
use super::operands::operand_mask;
use super::primitives::{FIRST_FUNCTION, Primitive};
use super::readers::{TEXTURES, TextureReaders};
use super::results::PassResult;
use crate::ir::{Expr, Function, Interpolation, Scalar, Ty};
use crate::lower::{Backend, Interpreter, Output, build};
use crate::print::{Dialect, Printer, field_names};
use crate::render::material::{
    Layout, PreviewBackend, Slots, pass_shader, step_shader, tile_shader,
};
use crate::render::{Gpu, RenderError};
use crate::types::{ModelMap, SceneInput, Stage, Type};

/// The reads of the model's maps come last, so that a `switch` without them has no gap.
pub fn model_operation(functions: &[Arc<Function>], map: ModelMap, has_gradients: bool) -> usize {
    FIRST_FUNCTION + functions.len() + 2 * map as usize + usize::from(has_gradients)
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
    table: &FunctionTable,
    readers: TextureReaders,
    varyings: usize,
    has_fog: bool,
    sets_depth: bool,
) -> Result<String, RenderError> {
    let (program, slots) = (readers.program(), all_slots(readers.pass_layout()));
    let (backend, layout) = (PreviewBackend::for_interpreter(&program, &slots), &slots.layout);
    let (mut printer, mut text) = (Printer::new(Dialect::Wgsl, &program), support(table));
    let fog = (has_fog && readers.scene).then(|| build::name("fx_covering_fog", Type::Vec4));
    let removes_fog = fog.is_some();
    text += &run_loop(gpu, &mut printer, &backend, &table.functions, readers, Stage::Vertex, None);
    text += &run_loop(gpu, &mut printer, &backend, &table.functions, readers, Stage::Fragment, fog);

    let inputs = scene_inputs(readers, layout, Stage::Vertex);
    let run = "fx_run_Vertex(fx_spans.zw)";
    let vertex = vec![
        (
            Output::Value(0),
            start(&mut text, Stage::Vertex, 0, inputs, Vec::new(), ("", Vec::new()), run),
        ),
        (Output::Position, result(PassResult::Position, 3)),
        (Output::Normal, result(PassResult::VertexNormal, 3)),
    ];

    let varying = |index: usize| {
        let value = result_at(PassResult::FirstVarying as usize + index);
        build::varying(format!("value_{index}"), Interpolation::Smooth, value)
    };
    let (inputs, varyings) =
        (scene_inputs(readers, layout, Stage::Fragment), (0..varyings).map(varying).collect());
    let (position, run) = if removes_fog {
        let run = "if fx_fog_function == 1u { fx_covering_fog = fx_fog(position); }
    fx_run_Fragment(fx_spans.zw)";
        ((", position: vec3f", vec![backend.moved_position()]), run)
    } else {
        (("", Vec::new()), "fx_run_Fragment(fx_spans.zw)")
    };
    let color = build::compose(vec![result(PassResult::Color, 3), result(PassResult::Alpha, 1)]);
    let mut fragment = vec![
        (Output::Value(0), start(&mut text, Stage::Fragment, 1, inputs, varyings, position, run)),
        (Output::Color, color),
        (Output::Clip, result(PassResult::Clip, 1)),
    ];
    fragment
        .extend(sets_depth.then(|| (Output::PixelPosition, result(PassResult::PixelPosition, 3))));
    if layout.is_lit {
        fragment.extend(backend.lighting_outputs());
        fragment.extend([
            (Output::Normal, result(PassResult::Normal, 3)),
            (Output::Metallic, result(PassResult::Metallic, 1)),
            (Output::Roughness, result(PassResult::Roughness, 1)),
            (Output::Emission, result(PassResult::Emission, 3)),
            (Output::Occlusion, result(PassResult::Occlusion, 1)),
        ]);
        text += &direct_light();
    } else if has_fog {
        fragment.push((Output::Position, backend.moved_position()));
    }
    let shader = Interpreter::shader(&backend, [vertex, fragment]);
    Ok(pass_shader(gpu, printer, &shader, &slots)? + &text)
}

fn result(result: PassResult, width: usize) -> Expr {
    build::swizzle(result_at(result as usize), &[0, 1, 2][..width])
}

fn result_at(index: usize) -> Expr {
    build::call("fx_result", vec![build::int(index)], Type::Vec4)
}

fn direct_light() -> String {
    format!(
        "fn fx_direct_light(point: fx_LitPoint, light: fx_Light, index: u32) -> vec3f {{
    if fx_result({}).x == 0.0 {{
        return fx_standard_light(point, light);
    }}
    return fx_to_linear(select(fx_result({}), fx_result({}), index > 0u).rgb);
}}
",
        PassResult::HasLight as usize,
        PassResult::FromSun as usize,
        PassResult::FromPointLight as usize,
    )
}

pub fn for_tiles(gpu: &Gpu, table: &FunctionTable, readers: TextureReaders) -> String {
    let (program, slots) = (readers.program(), all_slots(readers.tile_layout()));
    let backend = PreviewBackend::for_tile(&program, &slots);
    let mut printer = Printer::new(Dialect::Wgsl, &program);
    let mut text = support(table) + render_source!("taps");
    text +=
        &run_loop(gpu, &mut printer, &backend, &table.functions, readers, Stage::Fragment, None);
    let pixel = (", pixel: vec2f", vec![build::code("fx_in.pixel.xy", Type::Vec2)]);
    let run = "fx_run_taps(fx_spans.z, vec2i(pixel))";
    let inputs = scene_inputs(readers, &slots.layout, Stage::Fragment);
    let start = start(&mut text, Stage::Fragment, 0, inputs, Vec::new(), pixel, run);
    tile_shader(printer, &Interpreter::fragment(&backend, start), &slots) + &text
}

pub fn for_steps(gpu: &Gpu, table: &FunctionTable, readers: TextureReaders) -> String {
    let (program, slots) = (readers.program(), all_slots(readers.pass_layout()));
    let backend = PreviewBackend::for_tile(&program, &slots);
    let (mut printer, mut text) = (Printer::new(Dialect::Wgsl, &program), support(table));
    text +=
        &run_loop(gpu, &mut printer, &backend, &table.functions, readers, Stage::Fragment, None);
    let inputs = vec![SceneInput::Uv, SceneInput::Time];
    let run = "fx_run_Fragment(fx_spans.zw);\n    fx_latest = fx_result(0)";
    let start = start(&mut text, Stage::Fragment, 1, inputs, Vec::new(), ("", Vec::new()), run);
    step_shader(printer, &Interpreter::fragment(&backend, start), &slots) + &text
}

fn all_slots(layout: Layout) -> Slots {
    Slots {
        uniforms: vec![0; WORDS],
        textures: (0..TEXTURES).collect(),
        layout,
        ..Slots::default()
    }
}

/// Those that a stage can load.
fn scene_inputs(readers: TextureReaders, layout: &Layout, stage: Stage) -> Vec<SceneInput> {
    let can_load = |input: &SceneInput| match input {
        _ if stage == Stage::Vertex && input.is_per_pixel() => false,
        SceneInput::RestPosition => readers.rest_position,
        SceneInput::Uv3 | SceneInput::Uv4 => readers.more_uvs,
        SceneInput::RectUv | SceneInput::RectSize => readers.rect,
        SceneInput::LightShadow => layout.reads_shadow,
        _ => layout.is_lit || !input.is_per_light(),
    };
    SceneInput::ALL.into_iter().filter(can_load).collect()
}

/// The registers, and how a tape is read.
fn support(table: &FunctionTable) -> String {
    let sizes = [
        ("register_count", table.registers()),
        ("first_value", FIRST_VALUE),
        ("word_count", WORDS),
    ];
    sizes.map(|(name, size)| format!("const fx_{name} = {size};\n")).concat()
        + render_source!("tape")
}

/// The function that runs a span of the tape.
fn run_loop(
    gpu: &Gpu,
    printer: &mut Printer,
    backend: &dyn Backend,
    functions: &[Arc<Function>],
    readers: TextureReaders,
    stage: Stage,
    covering_fog: Option<Expr>,
) -> String {
    let handles = readers.handles();
    let mut interpreter = Interpreter::new(backend, stage, &handles).under_fog(covering_fog);
    let primitive = |(operation, result)| (operation, format!("fx_latest = {result};"));
    let mut cases = Vec::from_iter(Primitive::cases(stage).map(primitive));
    // Without subgroups each pixel jumps alone, which is slower.
    let any = if stage == Stage::Fragment && gpu.has_subgroups() { "subgroupAny" } else { "any" };
    let jump = format!("at = select(word.z - fx_first_value, at, {any}(a.x != 0.0));");
    cases.extend(Primitive::Jump.operation().map(|operation| (operation, jump)));
    for map in ModelMap::ALL.into_iter().filter(|_| readers.model) {
        for has_gradients in [false, true] {
            let read = interpreter.model_map(map, has_gradients);
            cases.push((
                model_operation(functions, map, has_gradients),
                case(&read, &printer.function(&read)),
            ));
        }
    }
    for (operation, function) in (FIRST_FUNCTION..).zip(functions) {
        let name = interpreter.function(function).map(|lowered| printer.function(&lowered));
        cases.extend(name.map(|name| (operation, case(function, &name))));
    }
    let cases = cases
        .iter()
        .map(|(operation, body)| format!("            case {operation}: {{ {body} }}\n"));
    format!(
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
    )
}

/// Declares the function that loads the directory's `entry` and then does `run`, and gives its
/// call. `extra` has the declarations and values of any last arguments.
fn start(
    text: &mut String,
    stage: Stage,
    entry: usize,
    inputs: Vec<SceneInput>,
    varyings: Vec<Expr>,
    (extra, extra_values): (&str, Vec<Expr>),
    run: &str,
) -> Expr {
    let scene =
        inputs.iter().map(|it| format!("{}: {}", it.name(), Dialect::Wgsl.type_name(it.ty())));
    let interpolated = (0..varyings.len()).map(|index| format!("fx_varying_{index}: vec4f"));
    *text += &format!(
        "fn fx_start_{stage:?}({}{extra}) -> vec4f {{
    let fx_spans = fx_directory({entry});
{}    {run};
    return fx_latest;
}}
",
        Vec::from_iter(scene.chain(interpolated)).join(", "),
        loads(&inputs, varyings.len()),
    );
    let args = inputs.into_iter().map(build::input).chain(varyings).chain(extra_values);
    build::call(format!("fx_start_{stage:?}"), args.collect(), Type::Vec4)
}

/// A loop of their own lets the GPU forget the scene before the long one starts.
fn loads(inputs: &[SceneInput], varyings: usize) -> String {
    let scene = inputs
        .iter()
        .flat_map(|&input| (scene_cell(input)..).zip(packed(input.name(), &input.ty().into())));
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

fn case(function: &Function, name: &str) -> String {
    // The numbers of an instruction, counted from its operation.
    let number = |index: usize| format!("fx_word(at + {})[{}]", index / 4, index % 4);
    let mut operands = 0;
    let mut cells = operand_mask(function).map(|is_operand| {
        operands += usize::from(is_operand);
        match operands {
            _ if !is_operand => "vec4f()".to_owned(),
            1..=3 => ["a", "b", "c"][operands - 1].to_owned(),
            _ => format!("fx_cell({})", number(operands)),
        }
    });
    let arguments: Vec<String> =
        function.arguments().iter().map(|argument| unpacked(&argument.ty, &mut cells)).collect();
    drop(cells);
    let results = packed("made", &function.result);

    let mut body = if function.work.evaluations > 0 {
        "fx_evaluations = 0; ".to_owned()
    } else {
        String::new()
    };
    body += &format!("let made = {}({}); fx_latest = {};", name, arguments.join(", "), results[0]);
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

fn packed(value: &str, ty: &Ty) -> Vec<String> {
    let parts = ty.parts().into_iter().enumerate();
    match ty {
        Ty::Struct(layout) => parts
            .zip(field_names(layout))
            .flat_map(|((_, part), field)| packed(&format!("{value}.{field}"), &part))
            .collect(),
        Ty::Matrix(_) => {
            parts.flat_map(|(index, part)| packed(&format!("{value}[{index}]"), &part)).collect()
        }
        Ty::Vector(_, 2) => vec![format!("vec4f({value}, 0.0, 1.0)")],
        Ty::Vector(_, 3) => vec![format!("vec4f({value}, 1.0)")],
        Ty::Vector(_, 4) => vec![value.to_owned()],
        _ => vec![format!("vec4f(f32({value}))")],
    }
}
