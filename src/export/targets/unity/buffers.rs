//! The shader that steps an effect's buffers, and what tells the scripts of them.
//!
//! Its passes are not in the effect's own shader, as a canvas draws every pass that it finds there.

use super::backend::{UnityBackend, conventions};
use super::passes::Pass;
use super::{metas, program, properties, shaderlab, state};
use crate::compile::{BufferPass, Program, ProgramBuffer};
use crate::document::Precision;
use crate::export::File;
use crate::export::exporter::Job;
use crate::export::targets::common::steps;
use crate::export::text::{fill, paragraphs};
use crate::print::{Dialect, Printer};
use crate::types::Filter;

const FRAGMENT: &str = "float4 fx_fragment_{{name}}(float4 fx_pixel : SV_POSITION) : SV_Target {
{{body}}    return fx_out_color;
}";

const VERTEX: &str = "float4 fx_vertex_step(float3 fx_corner : POSITION) : SV_POSITION {
    return UnityObjectToClipPos(fx_corner);
}";

pub fn property(index: usize) -> String {
    format!("_FxBuffer{index}")
}

/// Lines of the `Properties` block.
pub fn properties(program: &Program) -> String {
    let line = |it| {
        format!("[HideInInspector] [NoScaleOffset] {} (\"\", 2D) = \"black\" {{}}\n", property(it))
    };
    (0..program.buffers.len()).map(line).collect()
}

/// Lines of HLSL.
pub fn declarations(program: &Program) -> String {
    let names = (0..program.buffers.len()).map(property);
    names.map(|name| format!("Texture2D {name};\nSamplerState sampler{name};\n")).collect()
}

/// The values of two tags: each buffer's settings as Unity's numbers, and the buffer of each pass.
pub fn tags(program: &Program) -> [String; 2] {
    let buffers = program.buffers.iter().map(|ProgramBuffer { name, settings }| {
        let ((width, height), rate, wrap) =
            (settings.size, f64::from(settings.rate), metas::wrap_mode(settings.wrap));
        let [filter, is_full] =
            [settings.filter == Filter::Linear, settings.precision == Precision::Full]
                .map(u8::from);
        format!("{},{width},{height},{rate},{wrap},{filter},{is_full}", escaped(name))
    });
    let targets = program.buffer_passes.iter().map(|pass| pass.buffer.to_string());
    [Vec::from_iter(buffers).join(" "), Vec::from_iter(targets).join(" ")]
}

/// As in a URL. Capitals are escaped too, as Unity does not keep the case of a tag's value.
fn escaped(name: &str) -> String {
    let escape = |byte: u8| match byte {
        b'a'..=b'z' | b'0'..=b'9' | b'_' => char::from(byte).to_string(),
        _ => format!("%{byte:02x}"),
    };
    name.bytes().map(escape).collect()
}

/// No material refers to the shader, so only a `Resources` folder brings it into a build.
pub fn files(job: &Job<'_>) -> Vec<File> {
    let names = (1..=job.program.buffer_passes.len()).map(|order| format!("step_{order}"));
    let passes = Vec::from_iter(names.zip(&job.program.buffer_passes));
    if passes.is_empty() {
        return Vec::new();
    }
    let blocks = passes.iter().map(|(name, _)| {
        let pass = Pass {
            name: name.clone(),
            commands: state::FULLSCREEN.to_owned(),
            vertex: "fx_vertex_step".to_owned(),
            fragment: format!("fx_fragment_{name}"),
            directives: String::new(),
        };
        shaderlab::pass_block(pass, "../steps.hlsl")
    });
    let body = paragraphs([
        shaderlab::block("Properties", &properties::block(job)),
        shaderlab::block("SubShader", &paragraphs(blocks)),
    ]);
    let path = job.path(&format!("buffers/Resources/{} steps.shader", job.stem));
    vec![shaderlab::named_file(job, path, "Hidden/", &body), steps_file(job, &passes)]
}

fn steps_file(job: &Job<'_>, passes: &[(String, &BufferPass)]) -> File {
    let program = job.program;
    let mut printer = Printer::new(Dialect::Hlsl, program);
    let backend = UnityBackend { job, conventions: &conventions(program), pass: None };
    let fragments = Vec::from_iter(passes.iter().map(|(name, pass)| {
        // On every graphics API, a texture's v grows with the row that was drawn.
        let entry = steps::lowered(&backend, pass, ["fx_pixel.xy", "_FxStepTime"]);
        let body = printer.entry_point(&entry);
        fill(FRAGMENT, &[("name", name), ("body", &body)])
    }));
    let module = printer.finish(&[include_str!("hlsl/scene.hlsl")]);
    let (numbers, textures) = program::uniforms(job, &[]);
    let text = paragraphs([
        program::head(job).as_str(),
        program::BUILT_IN_INCLUDES,
        &numbers,
        &textures,
        &module.support,
        &module.functions,
        VERTEX,
        &paragraphs(fragments),
    ]);
    File::shader(job.path("buffers/steps.hlsl"), text, Dialect::Hlsl, module.variables)
}
