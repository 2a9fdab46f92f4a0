//! The pipelines of the passes that draw into buffers.

use std::hash::{DefaultHasher, Hash, Hasher};

use wgpu::TextureFormat;

use crate::compile::Program;
use crate::document::Precision;
use crate::lower::build::code;
use crate::lower::{self, StepInputs};
use crate::print::{Dialect, Printer};
use crate::render::material::{Layout, PreviewBackend, Slots, step_shader};
use crate::render::pipeline::{HDR, PRECISE, PipelineDesc};
use crate::render::{Gpu, RenderError};
use crate::types::Type;

pub struct StepShaders {
    /// One for each of the program's buffer passes.
    pub passes: Vec<StepShader>,
}

pub struct StepShader {
    pub pipeline: wgpu::RenderPipeline,
    pub slots: Slots,
    /// The instructions of one step, over all its texels.
    pub work: u64,
}

pub fn format(precision: Precision) -> TextureFormat {
    match precision {
        Precision::Half => HDR,
        Precision::Full => PRECISE,
    }
}

/// `source` is a [`step_shader`].
pub fn step_pipeline(
    gpu: &Gpu,
    source: &str,
    layout: &Layout,
    precision: Precision,
) -> wgpu::RenderPipeline {
    let fullscreen = PipelineDesc::fullscreen("fx_step_fragment", format(precision));
    let desc = PipelineDesc { vertex: "fx_step_vertex", ..fullscreen };
    desc.build(gpu, &gpu.module(source), Some(&layout.pipeline(gpu, None)))
}

impl StepShaders {
    /// Programs with the same key have the same shaders.
    pub fn key(program: &Program) -> u64 {
        let mut hasher = DefaultHasher::new();
        for pass in &program.buffer_passes {
            let buffer = &program.buffers[pass.buffer].settings;
            (pass.buffer, buffer.precision, buffer.size).hash(&mut hasher);
        }
        program.hash_of(program.buffer_roots()).hash(&mut hasher);
        hasher.finish()
    }

    /// Slow: the driver compiles the shaders.
    pub fn build(gpu: &Gpu, program: &Program) -> Result<Self, RenderError> {
        const TEXEL_OVERHEAD: u64 = 8;
        let is_full = program.buffers.iter().any(|it| it.settings.precision == Precision::Full);
        if is_full && !gpu.device.features().contains(wgpu::Features::FLOAT32_FILTERABLE) {
            let message = "this graphics adapter cannot filter a buffer of Full precision";
            return Err(RenderError::of_effect(message.to_owned()));
        }
        gpu.guarded(|| {
            let mut passes = Vec::new();
            for pass in &program.buffer_passes {
                let buffer = &program.buffers[pass.buffer].settings;
                let slots = Slots::new(gpu, program, &program.schedule([pass.value]), false)?;
                let inputs = StepInputs {
                    uv: code("fx_pixel.xy / fx_frame.size", Type::Vec2),
                    time: code("fx_frame.time", Type::Float),
                };
                let entry =
                    lower::buffer_pass(&PreviewBackend::for_tile(program, &slots), pass, inputs);
                let text = step_shader(Printer::new(Dialect::Wgsl, program), &entry, &slots);
                let pipeline = step_pipeline(gpu, &text, &slots.layout, buffer.precision);
                let steps = program.body_steps([pass.value], true).into_iter();
                let each: u64 = steps.map(|step| program.step(step).cost.instructions).sum();
                let work = buffer.texels().saturating_mul(each + TEXEL_OVERHEAD);
                passes.push(StepShader { pipeline, slots, work });
            }
            Ok(Self { passes })
        })
    }
}
