//! Steps an effect's buffers to any time. Going back takes the same steps again, from a checkpoint.

mod fingerprint;
mod shaders;
mod state;
mod strokes;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use wgpu::TextureView;

use self::fingerprint::fingerprint;
pub use self::shaders::{StepShader, StepShaders, step_pipeline};
use self::state::{Checkpoints, State};
pub use self::strokes::Strokes;
use super::material::{LightingImages, SceneBindings};
use super::pipeline::paint_over;
use super::scene::clock;
use super::{Gpu, RenderError, Shot};
use crate::compile::Program;
use crate::document::{Buffer, Role};
use crate::types::{Diagnostic, Limit, Location};

/// An hour at the highest rate.
const MAX_STEPS: u64 = 3_600_000;
/// One batch is a few milliseconds of work, so that no driver takes it for a hang.
const BATCH_RUNS: usize = 64;
const BATCH_INSTRUCTIONS: u64 = 1 << 28;
/// How many times slower a software adapter is taken to be.
const SOFTWARE_SLOWNESS: u64 = 8;

/// What each buffer holds.
#[derive(Clone, Default)]
pub struct BufferImages {
    pub(super) views: Vec<TextureView>,
    /// No two contents have the same.
    pub(super) version: u64,
}

#[derive(Default)]
pub struct Simulation {
    form: Form,
    fingerprint: Option<u64>,
    state: State,
    /// For each buffer, the image that its next pass draws into.
    spare: Vec<TextureView>,
    checkpoints: Checkpoints,
    /// Its earlier steps had other inputs, so taking them again would not lead here.
    was_edited: bool,
    last_time: f64,
    images: BufferImages,
}

/// The buffers, and the target of each pass.
type Form = (Vec<Buffer>, Vec<usize>);

fn form(program: &Program) -> Form {
    let buffers = program.buffers.iter().map(|it| it.settings.clone()).collect();
    (buffers, program.buffer_passes.iter().map(|pass| pass.buffer).collect())
}

impl Simulation {
    pub fn images(&self) -> &BufferImages {
        &self.images
    }

    /// Whether the shot's passes draw what those that it last ran do.
    pub fn is_of(&self, shot: &Shot<'_>) -> bool {
        self.form == form(shot.program) && self.fingerprint == Some(fingerprint(shot))
    }

    /// Whether an edit would take effect from the present on, with no step taken again.
    pub fn goes_on_to(&self, shot: &Shot<'_>) -> bool {
        self.is_before(shot.time) && self.form == form(shot.program)
    }

    fn is_before(&self, time: f64) -> bool {
        self.last_time < time
    }

    /// The time from which a stroke can still be painted, once the state has been brought to `time`.
    /// Checkpoints after it are forgotten, as they lack the stroke.
    pub fn open_for_stroke(&mut self, time: f64) -> f64 {
        let from = if time < self.last_time { time } else { time.max(self.state.time.next_up()) };
        self.checkpoints.forget_after(from.next_down());
        from
    }

    /// Takes the steps up to the shot's time, and says whether it got there.
    ///
    /// With a `deadline` it stops soon after that, and an edit that is made while time runs takes
    /// effect from then on, as a game's change of a parameter does.
    pub fn advance(
        &mut self,
        gpu: &Gpu,
        shot: &Shot<'_>,
        (shaders, strokes): (&StepShaders, &Strokes),
        deadline: Option<Instant>,
    ) -> Result<bool, RenderError> {
        let program = shot.program;
        let rates = program.buffer_passes.iter().map(|it| &program.buffers[it.buffer].settings);
        let due = Vec::from_iter(rates.map(|buffer| buffer.steps_at(shot.time)));
        if due.iter().any(|&steps| steps > MAX_STEPS) {
            let fault = Diagnostic::new(Location::Effect, Limit::BufferSteps(MAX_STEPS).into());
            return Err(RenderError::Diagnostics(vec![fault]));
        }
        let advanced = gpu.guarded(|| {
            self.follow_edits(gpu, shot, deadline.is_some() && self.is_before(shot.time));
            self.jump_toward(gpu, &due);
            self.last_time = shot.time;
            while self.state.runs != due {
                self.run_batch(gpu, shot, (shaders, strokes), &due)?;
                if !self.was_edited {
                    self.checkpoints.offer(gpu, &self.form.0, &self.state);
                }
                if self.state.runs != due {
                    gpu.wait_until_idle();
                }
                if deadline.is_some_and(|deadline| Instant::now() > deadline) {
                    break;
                }
            }
            Ok(self.state.runs == due)
        });
        advanced.inspect_err(|_| *self = Self::default())
    }

    fn follow_edits(&mut self, gpu: &Gpu, shot: &Shot<'_>, goes_on: bool) {
        let (form, fingerprint) = (form(shot.program), Some(fingerprint(shot)));
        let has_same_form = self.fingerprint.is_some() && form == self.form;
        if has_same_form && fingerprint == self.fingerprint {
            return;
        }
        if !has_same_form {
            self.spare = form.0.iter().map(|buffer| state::image(gpu, buffer)).collect();
        }
        (self.form, self.fingerprint, self.checkpoints) =
            (form, fingerprint, Checkpoints::default());
        self.was_edited = has_same_form && goes_on;
        if !self.was_edited {
            self.set_state(State::start(gpu, &self.form.0, self.form.1.len()));
        }
    }

    /// Takes up a checkpoint if the state is past `due`, or if one lies on the way there.
    fn jump_toward(&mut self, gpu: &Gpu, due: &[u64]) {
        let (buffers, is_past) = (&self.form.0, self.state.is_past(due));
        let state = match self.checkpoints.before(due) {
            Some(kept) if is_past || kept.is_past(&self.state.runs) => kept.copy(gpu, buffers),
            None if is_past => State::start(gpu, buffers, due.len()),
            _ => return,
        };
        self.was_edited = false;
        self.set_state(state);
    }

    fn set_state(&mut self, state: State) {
        self.state = state;
        self.publish();
    }

    fn publish(&mut self) {
        static VERSIONS: AtomicU64 = AtomicU64::new(1);
        self.images.views.clone_from(&self.state.images);
        self.images.version = VERSIONS.fetch_add(1, Ordering::Relaxed);
    }

    /// The pass that runs next, and when: the earliest, and of those the first.
    fn next_run(&self, due: &[u64]) -> Option<(usize, f64)> {
        let (buffers, targets) = &self.form;
        let waiting = self.state.runs.iter().enumerate().filter(|&(pass, &runs)| runs < due[pass]);
        let times = waiting.map(|(pass, runs)| (pass, buffers[targets[pass]].time_of(runs + 1)));
        times.min_by(|a, b| a.1.total_cmp(&b.1))
    }

    fn run_batch(
        &mut self,
        gpu: &Gpu,
        shot: &Shot<'_>,
        (shaders, strokes): (&StepShaders, &Strokes),
        due: &[u64],
    ) -> Result<(), RenderError> {
        let lighting = &LightingImages::none(gpu);
        let mut left = BATCH_INSTRUCTIONS / if gpu.is_software() { SOFTWARE_SLOWNESS } else { 1 };
        gpu.submit(|encoder| {
            for _ in 0..BATCH_RUNS {
                let Some((index, time)) = self.next_run(due).filter(|_| left > 0) else { break };
                let (shader, target) = (&shaders.passes[index], self.form.1[index]);
                let buffer = &self.form.0[target];
                let brush = strokes.during(buffer.time_of(self.state.runs[index]), time);
                let painting = brush.map(|at| with_brush(shot.program, at));
                let program = painting.as_ref().unwrap_or(shot.program);
                let shot = Shot { program, buffers: Some(&self.images), ..*shot };
                let (width, height) = buffer.size;
                let frame = &gpu.uniform([width as f32, height as f32, clock(time), 1.0]);
                let (seen, mut problems) =
                    (SceneBindings { frame, lighting, behind: None }, Vec::new());
                let bindings =
                    shader.slots.bind(gpu, &shot, seen, &shader.slots.tapes, &mut problems)?;
                RenderError::unless_empty(problems)?;

                let mut pass = paint_over(encoder, &self.spare[target]);
                pass.set_pipeline(&shader.pipeline);
                pass.set_bind_group(0, bindings.first(), &[]);
                pass.draw(0..3, 0..1);
                std::mem::swap(&mut self.spare[target], &mut self.state.images[target]);
                self.state.runs[index] += 1;
                self.state.time = time;
                self.publish();
                left = left.saturating_sub(shader.work);
            }
            Ok(())
        })
    }
}

/// The program with its brushes pressed at a place in UV.
fn with_brush(program: &Program, [u, v]: [f32; 2]) -> Arc<Program> {
    let mut program = program.clone();
    let params = program.params.iter().zip(&mut program.uniforms);
    for (_, value) in params.filter(|(it, _)| it.param.role == Role::Brush) {
        *value = [u, v, 1.0, 1.0];
    }
    Arc::new(program)
}
