//! Buffers: the 2D shaders that draw their steps, and how any shader reads one.

use super::backend::PassBackend;
use super::shader::{self, LIBRARIES};
use super::{Asset, uniforms};
use crate::compile::{BufferPass, Program, TextureSource};
use crate::document::{Buffer, Precision};
use crate::export::File;
use crate::export::targets::common::steps;
use crate::export::text::{inline_json, paragraphs};
use crate::export::write::shared::SHARED_BANNER;
use crate::ir::Expr;
use crate::lower::build::{self, code, code_with, constant, entry_value, floats};
use crate::lower::{self, StepInputs};
use crate::print::{Dialect, Printer, Symbols};
use crate::types::{Filter, Type, Wrap};

const HEAD: &str = "shader_type canvas_item;\nrender_mode unshaded, blend_disabled;\n";
const COPYING: &str =
    "uniform sampler2D fx_source : hint_default_transparent, filter_nearest, repeat_disable;
uniform vec2 fx_full_size = vec2(0.0);

void fragment() {
    COLOR = fx_full_size.x > 0.0 ? fx_full_nearest(fx_source, UV, fx_full_size, false) : texture(fx_source, UV);
}";

pub fn uniform_name(buffer: usize) -> String {
    format!("fx_buffer_{buffer}")
}

pub fn size(buffer: &Buffer) -> Expr {
    floats(&[buffer.size.0 as f32, buffer.size.1 as f32])
}

pub fn sample(buffer: &Buffer, object: Expr, uv: Expr) -> Expr {
    let read = match (buffer.precision, buffer.filter) {
        (Precision::Half, _) => return build::sample_sharpest(object, uv),
        (Precision::Full, Filter::Nearest) => "fx_full_nearest($0, $1, $2, $3)",
        (Precision::Full, Filter::Linear) => "fx_full_linear($0, $1, $2, $3)",
    };
    let repeats = constant(Type::Bool, [f32::from(buffer.wrap == Wrap::Repeat); 4]);
    code_with(read, vec![object, uv, size(buffer), repeats], Type::Vec4)
}

/// The uniform of one of the program's textures, if that is a buffer.
pub fn declaration(program: &Program, texture: usize) -> Option<String> {
    let texture = &program.textures[texture];
    let TextureSource::Buffer(index) = texture.source else { return None };
    let sampler = match program.buffers[index].settings.precision {
        Precision::Half => uniforms::sampler_hints(&texture.settings),
        Precision::Full => "filter_nearest, repeat_disable".to_owned(),
    };
    let name = uniform_name(index);
    Some(format!("uniform highp sampler2D {name} : hint_default_transparent, {sampler};\n"))
}

/// Each pass's shader, and the one that copies a buffer for the game.
pub fn files(asset: &Asset<'_>) -> Vec<File> {
    let passes = asset.program.buffer_passes.iter().zip(step_paths(asset));
    let steps = passes.map(|(pass, path)| step_file(asset, pass, path));
    steps.chain(has_any(asset).then(copy_file)).collect()
}

/// Those of [`files`].
pub fn paths(asset: &Asset<'_>) -> Vec<String> {
    step_paths(asset).into_iter().chain(has_any(asset).then(|| copy_file().path)).collect()
}

pub fn has_any(asset: &Asset<'_>) -> bool {
    !asset.program.buffers.is_empty()
}

/// The entries of `settings.buffers`.
pub fn settings(program: &Program) -> Vec<String> {
    let entries = program.buffers.iter().enumerate().map(|(index, buffer)| {
        let Buffer { size: (width, height), rate, precision, .. } = buffer.settings;
        format!(
            "{}: {{\"uniform\": &\"{}\", \"size\": Vector2i({width}, {height}), \"rate\": {:?}, \"is_full\": {}}}",
            inline_json(&buffer.name),
            uniform_name(index),
            f64::from(rate),
            precision == Precision::Full,
        )
    });
    entries.collect()
}

/// The entries of `settings.buffer_passes`.
pub fn pass_settings(asset: &Asset<'_>) -> Vec<String> {
    let passes = asset.program.buffer_passes.iter().zip(step_paths(asset));
    let name = |pass: &BufferPass| inline_json(&asset.program.buffers[pass.buffer].name);
    passes.map(|(pass, path)| format!("[{}, preload(\"{path}\")]", name(pass))).collect()
}

/// No other pass's key has a hyphen.
fn step_paths(asset: &Asset<'_>) -> Vec<String> {
    let named = steps::named(&asset.program);
    named.map(|(_, key)| asset.job.path(&format!("{key}-step.gdshader"))).collect()
}

fn step_file(asset: &Asset<'_>, pass: &BufferPass, path: String) -> File {
    let buffer = &asset.program.buffers[pass.buffer].settings;
    // The exact centre of a texel. Godot draws two where a side has only one.
    let (center, store) = match buffer.precision {
        Precision::Half => ("(floor(UV * $0) + 0.5) / $0", "    COLOR = fx_out_color;\n"),
        Precision::Full => (
            "(floor(fract(2.0 * UV) * $0) + 0.5) / $0",
            "    COLOR = fx_full_bytes(fx_out_color, UV);\n",
        ),
    };
    let inputs = StepInputs {
        uv: entry_value("center", code_with(center, vec![size(buffer)], Type::Vec2)),
        time: code("fx_step_time", Type::Float),
    };
    let fragment = lower::buffer_pass(&PassBackend::for_buffers(asset), pass, inputs);
    let mut printer = Printer::new(Dialect::Godot, &asset.program);
    let body = printer.entry_point(&fragment) + printer.link(store);
    let mut module = printer.finish(&LIBRARIES);
    let text = paragraphs([
        format!("// {}\n{HEAD}", asset.job.banner()),
        uniforms::of_step(asset, &fragment.resources, &mut module.symbols),
        module.declarations(),
        shader::function("fragment", body),
    ]);
    File::shader(path, text, Dialect::Godot, module.variables)
}

fn copy_file() -> File {
    let mut symbols = Symbols::default();
    symbols.add(COPYING);
    let head = format!("// {SHARED_BANNER}\n{HEAD}");
    File::shared("copy.gdshader", paragraphs([&head, &symbols.link(&LIBRARIES), COPYING]))
}
