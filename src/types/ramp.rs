//! Gradients and curves, which are edited on their node.

/// Stops may be stored in any order, so that dragging one past another keeps its index.
#[derive(Clone, Debug, PartialEq)]
pub struct Gradient {
    pub stops: Vec<GradientStop>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GradientStop {
    pub at: f32,
    /// sRGB with straight alpha. Neighbours mix in the effect's colour space.
    pub color: [f32; 4],
}

impl Gradient {
    pub fn sorted(&self) -> Vec<GradientStop> {
        let mut stops = self.stops.clone();
        stops.sort_by(|a, b| a.at.total_cmp(&b.at));
        stops
    }
}

impl Default for Gradient {
    fn default() -> Self {
        let grey = |at: f32| GradientStop { at, color: [at, at, at, 1.0] };
        Self { stops: vec![grey(0.0), grey(1.0)] }
    }
}

/// A smooth curve through (x, y) points that never overshoots them, level beyond its ends.
#[derive(Clone, Debug, PartialEq)]
pub struct Curve {
    pub points: Vec<[f32; 2]>,
}

impl Curve {
    /// The points from left to right as (x, y, slope), for cubic Hermite pieces.
    pub fn knots(&self) -> Vec<[f32; 3]> {
        let mut points = self.points.clone();
        points.sort_by(|a, b| a[0].total_cmp(&b[0]));
        let secants: Vec<f32> = points
            .windows(2)
            .map(|pair| (pair[1][1] - pair[0][1]) / (pair[1][0] - pair[0][0]))
            .map(|secant| if secant.is_finite() { secant } else { 0.0 })
            .collect();
        let slope =
            |index: usize| match (index.checked_sub(1).map(|i| secants[i]), secants.get(index)) {
                // The harmonic mean keeps each piece monotonic.
                (Some(left), Some(&right)) if left * right > 0.0 => {
                    2.0 / (1.0 / left + 1.0 / right)
                }
                (Some(only), None) | (None, Some(&only)) => only,
                _ => 0.0,
            };
        points.iter().enumerate().map(|(index, &[x, y])| [x, y, slope(index)]).collect()
    }

    /// The curve's height at `x`, for drawing it.
    pub fn height(&self, x: f32) -> f32 {
        let knots = self.knots();
        let next = knots.partition_point(|knot| knot[0] <= x);
        match (next.checked_sub(1).map(|index| knots[index]), knots.get(next)) {
            (Some([x0, y0, slope0]), Some(&[x1, y1, slope1])) => {
                let t = (x - x0) / (x1 - x0);
                let bend = (x1 - x0) * t * (1.0 - t) * (slope0 * (1.0 - t) - slope1 * t);
                y0 + (y1 - y0) * t * t * (3.0 - 2.0 * t) + bend
            }
            (Some(end), None) | (None, Some(&end)) => end[1],
            (None, None) => 0.0,
        }
    }
}

impl Default for Curve {
    fn default() -> Self {
        Self { points: vec![[0.0, 0.0], [1.0, 1.0]] }
    }
}
