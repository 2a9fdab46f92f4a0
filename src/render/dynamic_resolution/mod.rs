//! Dynamic resolution: how much smaller the preview is drawn, by the GPU's measured speed.

mod compiled;
mod taped;
mod timer;

use std::time::Duration;

pub use compiled::CompiledResolution;
pub use taped::{ASSUMED_SPEED, TapedResolution};

/// What a picture's sides may be divided by. They are few, so that targets are seldom made again.
const DIVISORS: [f32; 14] =
    [1.0, 1.25, 1.5, 2.0, 2.5, 3.0, 4.0, 5.0, 6.0, 8.0, 12.0, 16.0, 24.0, 32.0];
/// A picture of so few is not reduced further, as it would show too little.
const MIN_PIXELS: f32 = 48.0 * 48.0;
/// After this long without a tape to draw, a GPU may have slowed its clock.
const REST: Duration = Duration::from_millis(250);
/// A picture that takes more milliseconds than this would hold up the window if it played.
const TOO_SLOW: f32 = 100.0;

/// Why a picture is drawn.
#[derive(Clone, Copy)]
pub enum Redraw {
    /// An edit gave it a new material.
    Edited,
    /// Its time or its view changed. This and the next have the last picture's divisor.
    Moving(f32),
    /// Nothing changed, so it can only become finer.
    Still(f32),
}

/// The least that brings `pixels` down to `allowed`.
fn divisor_for(pixels: f32, allowed: f32) -> f32 {
    let fits = |divisor: &f32| pixels / divisor.powi(2) <= allowed.max(MIN_PIXELS);
    DIVISORS.into_iter().find(fits).unwrap_or(DIVISORS[DIVISORS.len() - 1])
}
