//! What the interpreter can draw in place of a compiled shader: a material, thumbnail tiles, or
//! the passes of buffers.

use std::sync::Arc;

use super::assemble::{Assembler, Root};
use super::code::{ARITHMETIC_IN_AN_INSTRUCTION, Code};
use super::encode;
use super::interpreter::{Interpreter, InterpreterSpec, PipelineKey};
use super::resources::Resources;
use super::results::{fragment_roots, shadow_roots, vertex_roots};
use crate::compile::{BufferPass, Program, ProgramPass, StepId};
use crate::render::buffers::{StepShader, StepShaders};
use crate::render::material::{Material, MaterialOptions, PassKey, Slots};
use crate::render::thumbnails::TileShader;
use crate::render::{Gpu, RenderError};

/// How many instructions a pixel of the preview may run. It can be drawn small, unlike a thumbnail.
const MAX_RUNS_IN_PREVIEW: u64 = 1 << 16;

pub trait Interpretable: Sized {
    /// Its settings other than the program.
    type Request: Clone + PartialEq;

    /// How long its tapes take for each pixel, counted in plain instructions.
    fn cost(&self) -> f32;

    fn pipelines(program: &Program, request: &Self::Request) -> Vec<PipelineKey>;

    /// `None` if it does not fit on a tape.
    fn record(
        interpreter: &Interpreter,
        program: &Program,
        request: &Self::Request,
    ) -> Option<Self>;

    /// On the tape of `interpreter`, or else of one made for it alone, which the driver compiles.
    fn on_tape(
        gpu: &Gpu,
        interpreter: Option<&Interpreter>,
        program: &Program,
        request: &Self::Request,
    ) -> Result<Self, RenderError> {
        let interpreter = match interpreter {
            Some(given) => given,
            None => {
                let spec = InterpreterSpec::of(program, Self::pipelines(program, request));
                &Interpreter::build(gpu, Arc::new(spec))?
            }
        };
        Self::record(interpreter, program, request).ok_or_else(|| {
            let cause = "the effect needs more instructions, registers or textures than a tape has";
            RenderError::of_effect(cause.to_owned())
        })
    }
}

impl Interpretable for Material {
    type Request = MaterialOptions;

    fn cost(&self) -> f32 {
        self.slots.tape_cost
    }

    fn pipelines(program: &Program, &options: &MaterialOptions) -> Vec<PipelineKey> {
        program.passes.iter().map(|pass| PipelineKey::Pass(PassKey::of(pass, options))).collect()
    }

    fn record(
        interpreter: &Interpreter,
        program: &Program,
        &options: &MaterialOptions,
    ) -> Option<Self> {
        let resources = Resources::new(program, &program.reached_in_scene())?;
        let record = |pass: &ProgramPass, roots: &[Root]| {
            let (functions, mut varyings) = (&interpreter.spec.function_table, Vec::new());
            let fragment = Assembler::new(program, functions, &resources, Some(&mut varyings))
                .with_max_runs(MAX_RUNS_IN_PREVIEW)
                .assemble(roots)?;
            if varyings.len() > interpreter.varyings {
                return None;
            }
            let roots = vertex_roots(pass, varyings);
            let vertex = Assembler::new(program, functions, &resources, None).assemble(&roots)?;
            Some((encode::pass(&resources, &vertex, &fragment)?, fragment.cost()))
        };
        let (mut passes, mut slots) = (Vec::new(), resources.slots.clone());
        slots.layout = interpreter.spec.readers.pass_layout();
        for pass in &program.passes {
            let key = PassKey::of(pass, options);
            passes.push(interpreter.passes.get(&PipelineKey::Pass(key))?.clone());
            let (tape, cost) = record(pass, &fragment_roots(pass))?;
            slots.tapes.push(tape);
            slots.tape_cost += cost;
            if key.casts_shadow {
                slots.shadow_tapes.push(record(pass, &shadow_roots(pass))?.0);
            }
        }
        Some(Self { passes, options, reads_time: resources.reads_time, slots })
    }
}

impl Interpretable for TileShader {
    /// The steps that it shows.
    type Request = Vec<StepId>;

    fn cost(&self) -> f32 {
        self.slots.tape_cost
    }

    fn pipelines(_: &Program, _: &Vec<StepId>) -> Vec<PipelineKey> {
        vec![PipelineKey::Tiles]
    }

    fn record(interpreter: &Interpreter, program: &Program, shown: &Vec<StepId>) -> Option<Self> {
        let mut resources = Resources::new(program, &program.schedule(shown.iter().copied()))?;
        let code = Assembler::new(program, &interpreter.spec.function_table, &resources, None)
            .assemble(&Vec::from_iter(shown.iter().copied().map(Root::Step)))?;
        let widths: Vec<u8> = shown.iter().map(|&step| program.step(step).ty.width()).collect();
        let (tape, taps) = encode::tiles(&resources, &code, &widths)?;
        resources.slots.tapes.push(tape);
        resources.slots.tape_cost = code.cost();
        resources.slots.layout = interpreter.spec.readers.tile_layout();
        Some(Self {
            steps: shown.clone(),
            slots: resources.slots,
            pipeline: interpreter.tiles.clone()?,
            taps,
        })
    }
}

impl Interpretable for StepShaders {
    type Request = ();

    fn cost(&self) -> f32 {
        self.passes.iter().map(|pass| pass.slots.tape_cost).sum()
    }

    fn pipelines(program: &Program, (): &()) -> Vec<PipelineKey> {
        program.buffers.iter().map(|it| PipelineKey::Step(it.settings.precision)).collect()
    }

    fn record(interpreter: &Interpreter, program: &Program, (): &()) -> Option<Self> {
        let record = |pass: &BufferPass| {
            let (spec, buffer) = (&interpreter.spec, &program.buffers[pass.buffer].settings);
            let resources = Resources::new(program, &program.schedule([pass.value]))?;
            let code = Assembler::new(program, &spec.function_table, &resources, None)
                .assemble(&[Root::Step(pass.value)])?;
            let slots = Slots {
                tapes: vec![encode::pass(&resources, &Code::default(), &code)?],
                tape_cost: code.cost(),
                layout: spec.readers.in_buffer().pass_layout(),
                ..resources.slots
            };
            let work = buffer.texels() * (code.cost() * ARITHMETIC_IN_AN_INSTRUCTION) as u64;
            Some(StepShader {
                pipeline: interpreter.steps.get(&buffer.precision)?.clone(),
                slots,
                work,
            })
        };
        Some(Self { passes: program.buffer_passes.iter().map(record).collect::<Option<_>>()? })
    }
}
