//! A glTF file's animations as clips.

use gltf::json::animation::{self, Animation, Interpolation, Property};
use gltf::json::validation::Checked::Valid;
use rustc_hash::FxHashSet;

use super::data::Data;
use super::{Tree, follow};
use crate::assets::Cause;
use crate::assets::mesh::clip::{Channel, Clip};

pub fn clips(tree: &Tree, data: &Data) -> Result<Vec<Clip>, Cause> {
    let mut names = FxHashSet::default();
    let clip = |(animation, number): (&Animation, usize)| {
        // A scene picks its clip by name, so each needs one of its own.
        let given = animation.name.clone().filter(|name| !name.is_empty());
        let mut name = given.unwrap_or_else(|| format!("Clip {number}"));
        while !names.insert(name.clone()) {
            name = format!("{name} ({number})");
        }
        let channels = animation.channels.iter().map(|each| channel(animation, each, tree, data));
        Ok(Clip {
            name,
            channels: channels.filter_map(Result::transpose).collect::<Result<_, _>>()?,
        })
    };
    data.root.animations.iter().zip(1..).map(clip).collect()
}

/// `None` for a property that an extension added.
fn channel(
    animation: &Animation,
    channel: &animation::Channel,
    tree: &Tree,
    data: &Data,
) -> Result<Option<Channel>, Cause> {
    let Valid(property) = channel.target.path else { return Ok(None) };
    let sampler = follow(&animation.samplers, channel.sampler, "animation sampler")?;
    let Valid(interpolation) = sampler.interpolation else {
        return Err(Cause::damaged("an animation has an unknown interpolation"));
    };
    let times = data.rows::<1>(sampler.input)?.into_flattened();
    if times.is_empty() || !times.is_sorted() {
        return Err(Cause::damaged("an animation's times are missing or out of order"));
    }
    let (values, _) = data.numbers(sampler.output)?;
    let entries = times.len() * if interpolation == Interpolation::CubicSpline { 3 } else { 1 };
    let width = match property {
        Property::Translation | Property::Scale => 3,
        Property::Rotation => 4,
        Property::MorphTargetWeights => values.len() / entries,
    };
    if values.len() != entries * width {
        return Err(Cause::damaged("an animation's values do not match its times"));
    }
    let node = tree.place(channel.target.node)?;
    Ok(Some(Channel { node, property, interpolation, times, width, values }))
}
