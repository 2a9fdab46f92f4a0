//! Lowers the resolution of a compiled effect while it moves, if it would hold up the window.

use std::time::Instant;

use super::timer::Timer;
use super::{MIN_PIXELS, REST, Redraw, TOO_SLOW, divisor_for};
use crate::render::{Gpu, RenderError};

#[derive(Default)]
pub struct CompiledResolution {
    /// Labelled with the pixels that were drawn.
    timer: Timer<f32>,
    /// The milliseconds that a pixel last took. They stay 0 on a software adapter.
    per_pixel: f32,
    moved_at: Option<Instant>,
}

impl CompiledResolution {
    pub fn is_too_slow(&self, pixels: f32) -> bool {
        self.per_pixel * pixels > TOO_SLOW
    }

    /// What to divide the sides by.
    pub fn divisor(&mut self, pixels: f32, redraw: Redraw, now: Instant) -> f32 {
        let last = match redraw {
            // A pause within a drag is too short to be worth a slow picture.
            Redraw::Still(last) if self.moved_at.is_some_and(|at| now - at < REST) => return last,
            Redraw::Still(_) => return 1.0,
            Redraw::Edited => 1.0,
            Redraw::Moving(last) => last,
        };
        self.moved_at = Some(now);
        // The margin keeps it from flickering between two resolutions.
        let margin = if last == 1.0 { 1.0 } else { 1.25 };
        if !self.is_too_slow(margin * pixels) {
            return 1.0;
        }
        let within = |milliseconds: f32| divisor_for(pixels, milliseconds / self.per_pixel);
        last.clamp(within(50.0), within(25.0))
    }

    /// Takes in the last picture's time, if that has come.
    pub fn collect(&mut self, gpu: &Gpu) {
        if let Some((pixels, milliseconds)) = self.timer.collect(gpu) {
            // A tiny picture's time is nearly all overhead.
            self.per_pixel = milliseconds / pixels.max(MIN_PIXELS);
        }
    }

    /// Runs `draw`, which times its pass with the queries.
    pub fn time<T>(
        &mut self,
        gpu: &Gpu,
        pixels: f32,
        draw: impl FnOnce(Option<&wgpu::QuerySet>) -> Result<T, RenderError>,
    ) -> Result<T, RenderError> {
        if gpu.is_software() { draw(None) } else { self.timer.time(gpu, pixels, draw) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PIXELS: f32 = 1e6;

    #[test]
    fn only_a_slow_effect_is_reduced_and_only_until_it_rests() {
        let start = Instant::now();
        let mut resolution =
            CompiledResolution { per_pixel: 90.0 / PIXELS, ..CompiledResolution::default() };
        assert_eq!(resolution.divisor(PIXELS, Redraw::Moving(1.0), start), 1.0);
        resolution.per_pixel = 400.0 / PIXELS;
        assert_eq!(resolution.divisor(PIXELS, Redraw::Moving(1.0), start), 3.0);
        assert_eq!(resolution.divisor(PIXELS, Redraw::Still(3.0), start + REST / 2), 3.0);
        assert_eq!(resolution.divisor(PIXELS, Redraw::Still(3.0), start + REST), 1.0);
        resolution.per_pixel = 90.0 / PIXELS;
        assert_eq!(resolution.divisor(PIXELS, Redraw::Moving(2.0), start + REST), 2.0);
        resolution.per_pixel = 60.0 / PIXELS;
        assert_eq!(resolution.divisor(PIXELS, Redraw::Moving(3.0), start + REST), 1.0);
    }
}
