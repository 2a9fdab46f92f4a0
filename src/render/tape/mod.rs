//! Draws a program at once, while the driver is still compiling it.
//!
//! One shader, built ahead of time from the nodes' own functions, loops over a list of
//! instructions: the tape. A rewire then costs only writing a new tape into a uniform buffer.

mod assemble;
mod encode;
mod foresight;
mod interpreter;
mod shader;
mod vocabulary;

use std::sync::Arc;

pub(super) use self::interpreter::Taped;
use self::interpreter::{Interpreter, Wish};
use super::builder::{Builder, Job};
use super::material::Material;
use super::thumbnails::Sheet;
use super::{Gpu, RenderError};
use crate::compile::{Program, StepId};
use crate::types::RenderState;

/// What an interpreter is to draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Use {
    Pass(RenderState, u32),
    Tiles,
}

/// Keeps an interpreter ready for the programs that it has seen and for the common nodes.
pub(super) struct Standby {
    builder: Builder<Arc<Wish>, Interpreter>,
    /// The last interpreter that was ordered.
    wish: Option<Arc<Wish>>,
    /// A software adapter runs a tape more slowly than it compiles.
    pub is_enabled: bool,
}

impl Standby {
    pub fn new(gpu: &Gpu, wake: Arc<dyn Fn() + Send + Sync>) -> Self {
        Self { builder: Builder::new(move || wake()), wish: None, is_enabled: !gpu.is_software() }
    }

    /// An interpreter for the program's passes. If none has all their functions, one is ordered.
    pub fn for_passes(
        &mut self,
        gpu: &Gpu,
        program: &Program,
        samples: u32,
    ) -> Option<Arc<Interpreter>> {
        self.obtain(gpu, program, &program.reached(), &pass_uses(program, samples))
    }

    pub fn for_tiles(
        &mut self,
        gpu: &Gpu,
        program: &Program,
        steps: &[StepId],
    ) -> Option<Arc<Interpreter>> {
        self.obtain(gpu, program, &program.schedule(steps.iter().copied(), |_| true), &[Use::Tiles])
    }

    fn obtain(
        &mut self,
        gpu: &Gpu,
        program: &Program,
        steps: &[StepId],
        uses: &[Use],
    ) -> Option<Arc<Interpreter>> {
        if !self.is_enabled {
            return None;
        }
        let order = || {
            let wish = Arc::new(
                self.wish.as_deref().cloned().unwrap_or_else(Wish::common).with(program, uses),
            );
            self.wish = Some(Arc::clone(&wish));
            let gpu = gpu.clone();
            (Arc::clone(&wish), Box::new(move || Interpreter::build(&gpu, &wish)) as Job<_>)
        };
        self.builder.obtain(|wish| wish.serves(program, steps, uses), order)?.ok()
    }
}

fn pass_uses(program: &Program, samples: u32) -> Vec<Use> {
    program.passes.iter().map(|pass| Use::Pass(pass.state, samples)).collect()
}

/// The program on the tape of an interpreter made for it alone. Slow: the driver compiles that.
pub(super) fn material_now(
    gpu: &Gpu,
    program: &Program,
    samples: u32,
) -> Result<Material, RenderError> {
    let interpreter = Interpreter::build(
        gpu,
        &Wish::exactly(program, &program.reached(), &pass_uses(program, samples)),
    )?;
    interpreter.material(program, samples).ok_or_else(does_not_fit)
}

/// The same for tiles.
pub(super) fn sheet_now(
    gpu: &Gpu,
    program: &Program,
    steps: Vec<StepId>,
) -> Result<Sheet, RenderError> {
    let needed = program.schedule(steps.iter().copied(), |_| true);
    Interpreter::build(gpu, &Wish::exactly(program, &needed, &[Use::Tiles]))?
        .sheet(program, steps)
        .ok_or_else(does_not_fit)
}

fn does_not_fit() -> RenderError {
    RenderError::of_effect(
        "the effect needs more instructions, registers or textures than a tape has".to_owned(),
    )
}
