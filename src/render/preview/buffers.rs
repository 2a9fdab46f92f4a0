//! Keeps the preview's buffers in step with its time, and paints into them.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::{Preview, Status};
use crate::compile::Program;
use crate::render::buffers::{BufferImages, Simulation, StepShaders, Strokes};
use crate::render::builder::{Builder, Job, Wake};
use crate::render::shot::ProgramHash;
use crate::render::tape::{Fallback, Wanted};
use crate::render::{Gpu, Shot};

/// How long a frame may step for: as long as the rest of the last one took, within these bounds.
const CATCH_UP: [Duration; 2] = [Duration::from_millis(8), Duration::from_millis(100)];

pub(super) struct Stepper {
    builder: Builder<u64, StepShaders>,
    pub fallback: Fallback<StepShaders>,
    pub has_interpreter: bool,
    /// One for each shot.
    runs: Vec<Run>,
    strokes: Strokes,
    /// Where the pointer is pressed, in UV.
    brush: Option<[f32; 2]>,
    /// When the last frame stopped stepping, if that left it behind.
    stopped: Option<Instant>,
}

#[derive(Default)]
struct Run {
    key: ProgramHash,
    /// The newest program that has shaders. It goes on until the next has its own.
    good: Option<(Arc<Program>, Arc<StepShaders>)>,
    simulation: Simulation,
}

impl Stepper {
    pub fn new(gpu: &Gpu, wake: Wake) -> Self {
        let (fallback, builder) =
            (Fallback::new(gpu, Arc::clone(&wake)), Builder::of_shaders(gpu, wake));
        Self {
            builder,
            fallback,
            has_interpreter: false,
            runs: Vec::new(),
            strokes: Strokes::default(),
            brush: None,
            stopped: None,
        }
    }

    /// Brings each shot's buffers toward its time. With `prepares`, it orders an interpreter too.
    pub fn advance(&mut self, gpu: &Gpu, shots: &[Shot<'_>], prepares: bool) -> Status {
        self.has_interpreter = true;
        self.runs.resize_with(shots.len(), Run::default);
        let mut time = shots.first().map_or(0.0, |shot| shot.time);
        for run in self.runs.iter_mut().filter(|_| self.brush.is_some()) {
            time = run.simulation.open_for_stroke(time);
        }
        self.strokes.record(time, self.brush);
        let rest = self.stopped.take().map_or(Duration::ZERO, |stopped| stopped.elapsed());
        let (deadline, mut status) =
            (Instant::now() + rest.clamp(CATCH_UP[0], CATCH_UP[1]), Status::Ready);
        for (run, shot) in self.runs.iter_mut().zip(shots) {
            if shot.program.buffers.is_empty() {
                *run = Run::default();
                continue;
            }
            let key = run.key.of(shot.program, StepShaders::key);
            let order = || {
                let (gpu, program) = (gpu.clone(), Arc::clone(shot.program));
                (key, Box::new(move || StepShaders::build(&gpu, &program)) as Job<_>)
            };
            let compiled = match self.builder.obtain(|built| *built == key, order).transpose() {
                Ok(compiled) => compiled,
                Err(error) => return Status::Failed(error),
            };
            let wanted = Wanted { program: shot.program, code: key, request: &() };
            self.has_interpreter &=
                prepares && compiled.is_some() && self.fallback.prepare(&wanted, None);
            if compiled.is_some() || !run.simulation.is_of(shot) {
                // Taking all the steps again on a tape would be slower than the driver.
                let goes_on = || run.simulation.goes_on_to(shot);
                match compiled.or_else(|| goes_on().then(|| self.fallback.interpreted(&wanted))?) {
                    Some(shaders) => run.good = Some((Arc::clone(shot.program), shaders)),
                    None => status = Status::Building,
                }
            }
            let Some((program, shaders)) = &run.good else { continue };
            let (shot, with) = (Shot { program, ..*shot }, (&**shaders, &self.strokes));
            match run.simulation.advance(gpu, &shot, with, Some(deadline)) {
                Ok(true) => {}
                Ok(false) => {
                    (status, self.stopped) = (Status::Building, Some(Instant::now()));
                    (self.builder.wake)();
                }
                Err(error) => return Status::Failed(error),
            }
        }
        status
    }

    pub fn images(&self, shot: usize) -> Option<&BufferImages> {
        self.runs.get(shot).map(|run| run.simulation.images())
    }
}

impl Preview {
    /// What the buffers hold in the shot that was drawn last.
    pub fn buffers(&self) -> BufferImages {
        self.stepper.images(self.held).cloned().unwrap_or_default()
    }

    /// Presses the brush on the mesh at this share of the picture, from its bottom-left, or lifts
    /// it. While it is pressed this waits for the GPU.
    pub fn paint(&mut self, shot: &Shot<'_>, at: Option<[f32; 2]>) {
        self.stepper.brush = at.and_then(|at| self.renderer.uv_at(&self.gpu, shot, at).ok()?);
    }

    /// Whether the buffers have yet to reach the time that was asked for.
    pub fn is_catching_up(&self) -> bool {
        self.stepper.stopped.is_some()
    }

    pub fn has_strokes(&self) -> bool {
        !self.stepper.strokes.is_empty()
    }

    pub fn clear_strokes(&mut self) {
        self.stepper.strokes = Strokes::default();
        self.stepper.runs.iter_mut().for_each(|run| run.simulation = Simulation::default());
    }
}
