//! The techniques that scripts draw with: steps of buffers, and a sky as a cubemap.
//! `runtime/drawing.ts` gives their vertices.

use super::backend::{CocosBackend, Role};
use super::programs::FRAG;
use super::source::Programs;
use super::state;
use crate::compile::Program;
use crate::document::Domain;
use crate::export::targets::common::steps;
use crate::export::text::applicable;
use crate::lower::{self, EntryPoint};

const COVER: &str = "precision highp float;
in vec3 a_position;
in vec2 a_texCoord;
// The size of a texel, and the time.
out vec3 fx_run;

vec4 vert() {
    fx_run = vec3(a_texCoord, a_position.z);
    return vec4(a_position.xy, 0.0, 1.0);
}
";
const COPY: &str = "precision highp float;
in vec3 fx_run;
uniform sampler2D fx_copied;

vec4 frag() {
    return texture(fx_copied, gl_FragCoord.xy * fx_run.xy);
}
";

pub struct Technique {
    pub name: &'static str,
    /// As YAML, like the first pass's properties.
    pub passes: Vec<String>,
    pub properties: &'static str,
}

pub fn techniques(program: &Program) -> Vec<Technique> {
    let pass = |name: &str| {
        format!("vert: fx-cover-vs:vert\nfrag: {name}-fs:frag\n{}", state::fullscreen())
    };
    let technique = |name, passes| Technique { name, passes, properties: "*properties\n" };
    let steps = (0..program.buffer_passes.len()).map(|index| pass(&step_name(index))).collect();
    let copy = Technique {
        properties: "{\"fx_copied\":{\"value\":\"empty\"}}\n",
        ..technique("buffer-copy", vec![pass("fx-copy")])
    };
    let has_steps = !program.buffer_passes.is_empty();
    let environment = technique("environment", vec![pass("fx-environment")]);
    let is_sky = program.domain == Domain::Sky;
    let all =
        [(has_steps, technique("buffer-steps", steps)), (has_steps, copy), (is_sky, environment)];
    applicable(all).collect()
}

fn step_name(index: usize) -> String {
    format!("fx-step-{index}")
}

/// The programs of [`techniques`].
pub fn add(programs: &mut Programs<'_>) {
    let (job, program) = (programs.job, programs.job.program);
    if !techniques(program).is_empty() {
        programs.declare("fx-cover-vs", COVER);
    }
    if !program.buffer_passes.is_empty() {
        programs.declare("fx-copy-fs", COPY);
    }
    for (index, pass) in program.buffer_passes.iter().enumerate() {
        let backend = CocosBackend::new(job, Role::Canvas);
        // Under every graphics API, a pixel's place is that of its texel.
        let entry = steps::lowered(&backend, pass, ["gl_FragCoord.xy", "fx_run.z"]);
        add_fragment(programs, &entry, &step_name(index), "    return fx_out_color;\n");
    }
    if program.domain == Domain::Sky {
        let entry = lower::sky(&CocosBackend::new(job, Role::Environment)).fragment;
        let closing = "    return fx_as_environment(fx_out_color);\n";
        add_fragment(programs, &entry, "fx-environment", closing);
    }
}

fn add_fragment(
    programs: &mut Programs<'_>,
    entry: &EntryPoint,
    name: &str,
    closing: &'static str,
) {
    let mut fragment = programs.begin_offscreen(entry);
    fragment.link(closing);
    fragment.add_stage(FRAG, closing, "vec4(0.0)");
    fragment.finish(name, "");
}
