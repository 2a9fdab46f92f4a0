//! Chooses the resolution of a tape's pictures, from its cost and the GPU's measured speed.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::timer::Timer;
use super::{Gpu, RenderError};

/// What a picture's sides may be divided by. They are few, so that targets are seldom made again.
const DIVISORS: [f32; 14] =
    [1.0, 1.25, 1.5, 2.0, 2.5, 3.0, 4.0, 5.0, 6.0, 8.0, 12.0, 16.0, 24.0, 32.0];
/// A picture of so few is not reduced further, as it would show too little.
const MIN_PIXELS: f32 = 48.0 * 48.0;
/// Instructions times pixels in a millisecond, until that is measured: about an integrated GPU's.
pub const ASSUMED_SPEED: f32 = 1.2e6;
/// What upscaling costs in instructions, for each pixel that is drawn and for each that is shown.
const FITTING_COST: f32 = 40.0;
const SHOWING_COST: f32 = 4.0;
/// After this long without a tape to draw, a GPU may have slowed its clock.
pub const REST: Duration = Duration::from_millis(250);
const REMEMBERED_SPEEDS: usize = 4;
/// A picture that takes more milliseconds than this would hold up the window if it played.
pub const TOO_SLOW: f32 = 100.0;

/// Which of a material's pictures is drawn.
#[derive(Clone, Copy)]
pub enum Turn {
    /// The one that answers an edit.
    First,
    /// With the divisor of the last, as is the next.
    Moving(f32),
    /// The same as the last, which can only become finer.
    Still(f32),
}

/// The least that brings `pixels` down to `allowed`.
pub fn divisor_for(pixels: f32, allowed: f32) -> f32 {
    let fits = |divisor: &f32| pixels / divisor.powi(2) <= allowed.max(MIN_PIXELS);
    DIVISORS.into_iter().find(fits).unwrap_or(DIVISORS[DIVISORS.len() - 1])
}

#[derive(Default)]
pub struct Pace {
    timer: Timer<Timed>,
    /// The speeds of the latest pictures that came after a rest.
    rested: VecDeque<f32>,
    /// That of the latest picture since then.
    running: Option<f32>,
    drawn_at: Option<Instant>,
    pub is_too_slow: bool,
}

struct Timed {
    work: f32,
    is_after_rest: bool,
}

impl Pace {
    /// Takes in the last picture's time, and says whether that is still to come.
    pub fn is_measuring(&mut self, gpu: &Gpu) -> bool {
        if let Some((Timed { work, is_after_rest }, milliseconds)) = self.timer.collect(gpu) {
            self.running = Some(work / milliseconds);
            self.is_too_slow = milliseconds > TOO_SLOW;
            if is_after_rest {
                self.rested.push_front(work / milliseconds);
                self.rested.truncate(REMEMBERED_SPEEDS);
            }
        }
        self.timer.is_running()
    }

    /// What to divide the sides by, where each of `pixels` runs `cost` instructions.
    pub fn divisor(&self, cost: f32, pixels: f32, turn: Turn) -> f32 {
        // The slowest, as the clock may not have come down yet in a short rest.
        let rested = self.rested.iter().copied().reduce(f32::min).unwrap_or(ASSUMED_SPEED);
        let speed = self.running.filter(|_| !self.has_rested()).unwrap_or(rested);
        let within = |milliseconds: f32| {
            let work = speed * milliseconds;
            if cost * pixels <= work {
                return 1.0;
            }
            // Even where showing it takes most of the time, the picture keeps a share.
            let left = (work - SHOWING_COST * pixels).max(work / 3.0);
            divisor_for(pixels, left / (cost + FITTING_COST))
        };
        match turn {
            Turn::First => within(6.0),
            // The range keeps it from flickering between two resolutions.
            Turn::Moving(last) => last.clamp(within(16.0), within(10.0)),
            Turn::Still(last) => last.min(within(30.0)),
        }
    }

    /// Runs `draw`, which times its pass with the queries. `work` is instructions times pixels.
    pub fn time<T>(
        &mut self,
        gpu: &Gpu,
        work: f32,
        draw: impl FnOnce(Option<&wgpu::QuerySet>) -> Result<T, RenderError>,
    ) -> Result<T, RenderError> {
        let is_after_rest = self.has_rested();
        self.running.take_if(|_| is_after_rest);
        self.drawn_at = Some(Instant::now());
        self.timer.time(gpu, Timed { work, is_after_rest }, draw)
    }

    fn has_rested(&self) -> bool {
        self.drawn_at.is_none_or(|at| at.elapsed() > REST)
    }
}
