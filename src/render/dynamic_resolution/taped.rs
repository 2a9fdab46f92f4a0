//! Chooses the resolution of a tape's pictures, from its cost and the GPU's measured speed.

use std::collections::VecDeque;
use std::time::Instant;

use super::timer::Timer;
use super::{REST, Redraw, TOO_SLOW, divisor_for};
use crate::render::{Gpu, RenderError};

/// Instructions times pixels in a millisecond, until that is measured: about an integrated GPU's.
pub const ASSUMED_SPEED: f32 = 1.2e6;
/// What upscaling costs in instructions, for each pixel that is drawn and for each that is shown.
const FITTING_COST: f32 = 40.0;
const SHOWING_COST: f32 = 4.0;
const REMEMBERED_SPEEDS: usize = 4;

#[derive(Default)]
pub struct TapedResolution {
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

impl TapedResolution {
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
    pub fn divisor(&self, cost: f32, pixels: f32, redraw: Redraw) -> f32 {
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
        match redraw {
            Redraw::Edited => within(6.0),
            // The range keeps it from flickering between two resolutions.
            Redraw::Moving(last) => last.clamp(within(16.0), within(10.0)),
            Redraw::Still(last) => last.min(within(30.0)),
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
