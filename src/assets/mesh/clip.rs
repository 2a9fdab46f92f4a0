//! Keyframed animation of a rig's nodes.

use glam::{Quat, Vec3, Vec4};
use gltf::json::animation::{Interpolation, Property};

use super::rig::Pose;

#[derive(Debug)]
pub struct Clip {
    pub name: String,
    pub channels: Vec<Channel>,
}

#[derive(Debug)]
pub struct Channel {
    pub node: usize,
    pub property: Property,
    pub interpolation: Interpolation,
    /// At least one, in order.
    pub times: Vec<f32>,
    /// The numbers in one value of the property.
    pub width: usize,
    /// A value for each time; for a spline, the slope in, the value and the slope out.
    pub values: Vec<f32>,
}

impl Clip {
    pub fn duration(&self) -> f32 {
        self.channels.iter().filter_map(|channel| channel.times.last().copied()).fold(0.0, f32::max)
    }

    pub fn poses(&self, mut poses: Vec<Pose>, time: f32) -> Vec<Pose> {
        let duration = self.duration();
        let time = if duration > 0.0 { time.rem_euclid(duration) } else { 0.0 };
        for channel in &self.channels {
            let (pose, value) = (&mut poses[channel.node], channel.sample(time));
            match channel.property {
                Property::Translation => pose.translation = Vec3::from_slice(&value),
                Property::Rotation => pose.rotation = rotation(&value),
                Property::Scale => pose.scale = Vec3::from_slice(&value),
                Property::MorphTargetWeights => pose.morph_weights = value,
            }
        }
        poses
    }
}

impl Channel {
    fn sample(&self, time: f32) -> Vec<f32> {
        let next = self.times.partition_point(|&key| key <= time);
        let key = next.saturating_sub(1);
        if next == 0 || next == self.times.len() {
            return self.value(key).to_vec();
        }
        let span = self.times[next] - self.times[key];
        let t = (time - self.times[key]) / span;
        let (from, to) = (self.value(key), self.value(next));
        match self.interpolation {
            Interpolation::Step => from.to_vec(),
            Interpolation::Linear if self.property == Property::Rotation => {
                rotation(from).slerp(rotation(to), t).to_array().to_vec()
            }
            Interpolation::Linear => from.iter().zip(to).map(|(a, b)| a + (b - a) * t).collect(),
            Interpolation::CubicSpline => {
                let (leaving, arriving) = (self.entry(3 * key + 2), self.entry(3 * next));
                let hermite = |at: usize| {
                    let bend = span * t * (1.0 - t) * (leaving[at] * (1.0 - t) - arriving[at] * t);
                    from[at] + (to[at] - from[at]) * t * t * (3.0 - 2.0 * t) + bend
                };
                (0..self.width).map(hermite).collect()
            }
        }
    }

    fn value(&self, key: usize) -> &[f32] {
        let is_spline = self.interpolation == Interpolation::CubicSpline;
        self.entry(if is_spline { 3 * key + 1 } else { key })
    }

    fn entry(&self, index: usize) -> &[f32] {
        &self.values[index * self.width..][..self.width]
    }
}

/// Files round their quaternions, and splines leave the unit sphere.
pub fn rotation(xyzw: &[f32]) -> Quat {
    Quat::from_vec4(Vec4::from_slice(xyzw).normalize_or(Vec4::W))
}
