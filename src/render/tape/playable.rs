//! The two things that an interpreter can stand in for: a material and a sheet of tiles.

use super::assemble::Assembler;
use super::encode;
use super::interpreter::{Interpreter, Use, Wish};
use super::resources::Resources;
use crate::compile::{Program, StepId};
use crate::render::material::Material;
use crate::render::thumbnails::Sheet;
use crate::render::{Gpu, RenderError};

pub trait Playable: Sized {
    /// What decides it beyond the program.
    type Request: Clone + PartialEq;

    /// The steps that it runs.
    fn steps(program: &Program, request: &Self::Request) -> Vec<StepId>;

    fn uses(program: &Program, request: &Self::Request) -> Vec<Use>;

    /// `None` if it does not fit on a tape.
    fn record(player: &Interpreter, program: &Program, request: &Self::Request) -> Option<Self>;

    /// On the tape of an interpreter made for it alone. Slow: the driver compiles that.
    fn on_tape(gpu: &Gpu, program: &Program, request: &Self::Request) -> Result<Self, RenderError> {
        let wish =
            Wish::exactly(program, &Self::steps(program, request), Self::uses(program, request));
        Self::record(&Interpreter::build(gpu, &wish)?, program, request).ok_or_else(|| {
            let cause = "the effect needs more instructions, registers or textures than a tape has";
            RenderError::of_effect(cause.to_owned())
        })
    }
}

impl Playable for Material {
    /// The number of samples.
    type Request = u32;

    fn steps(program: &Program, _: &u32) -> Vec<StepId> {
        program.reached()
    }

    fn uses(program: &Program, &samples: &u32) -> Vec<Use> {
        program.passes.iter().map(|pass| Use::Pass(pass.state, samples)).collect()
    }

    fn record(player: &Interpreter, program: &Program, &samples: &u32) -> Option<Self> {
        let mut resources = Resources::new(program, &program.reached())?;
        let mut passes = Vec::new();
        for pass in &program.passes {
            passes.push(player.passes.get(&Use::Pass(pass.state, samples))?.clone());
            let (pixel, mut corner) = (pass.fragment_roots().collect::<Vec<_>>(), Vec::new());
            let fragment =
                Assembler::new(program, &player.vocabulary, &resources, Some(&mut corner))
                    .assemble(&pixel, false)?;
            if corner.len() > player.varyings {
                return None;
            }
            corner.extend(pass.position);
            let vertex = Assembler::new(program, &player.vocabulary, &resources, None)
                .assemble(&corner, pass.position.is_none())?;
            let tape = encode::pass(&resources, &vertex, &fragment)?;
            resources.slots.tapes.push(tape);
        }
        Some(Self { passes, samples, reads_time: resources.reads_time, slots: resources.slots })
    }
}

impl Playable for Sheet {
    /// The steps that it shows.
    type Request = Vec<StepId>;

    fn steps(program: &Program, shown: &Vec<StepId>) -> Vec<StepId> {
        program.schedule(shown.iter().copied())
    }

    fn uses(_: &Program, _: &Vec<StepId>) -> Vec<Use> {
        vec![Use::Tiles]
    }

    fn record(player: &Interpreter, program: &Program, shown: &Vec<StepId>) -> Option<Self> {
        let mut resources = Resources::new(program, &Self::steps(program, shown))?;
        let code =
            Assembler::new(program, &player.vocabulary, &resources, None).assemble(shown, false)?;
        let widths: Vec<u8> = shown.iter().map(|&step| program.step(step).ty.width()).collect();
        let (tape, taps) = encode::tiles(&resources, &code, &widths)?;
        resources.slots.tapes.push(tape);
        Some(Self {
            steps: shown.clone(),
            slots: resources.slots,
            pipeline: player.tiles.clone()?,
            taps,
        })
    }
}
