//! An effect with layers exports each as an effect of one pass, with a material of its own. A
//! target then adds what spawns and plays them together.

use std::collections::BTreeSet;

use glam::{Mat4, Vec3};

use super::capabilities::usage::leaves_bounds;
use super::exporter::Job;
use super::names::{distinct, file_stem};
use crate::assets::Geometry;
use crate::document::{Effect, Input, Layer};

/// An effect that has layers.
pub struct LayeredJob<'a> {
    /// The whole effect, with every parameter and pass. It has images and variants only for a
    /// target whose layers share a material.
    pub whole: Job<'a>,
    /// The passes that draw on the object's own mesh, which keep the effect's stem.
    pub own: Option<&'a Job<'a>>,
    /// In drawing order, after or between those passes as in `whole`.
    pub layers: Vec<LayerJob<'a>>,
}

impl<'a> LayeredJob<'a> {
    /// The job of each of its materials.
    pub fn materials(&self) -> impl Iterator<Item = &'a Job<'a>> {
        self.own.into_iter().chain(self.layers.iter().map(|layer| layer.job))
    }

    /// The name and the key of each variant, which all its materials have in this order.
    pub fn variants(&self) -> impl Iterator<Item = (&'a str, &'a str)> {
        let variants = self.materials().take(1).flat_map(|job| &job.variants);
        variants.map(|variant| (variant.name, variant.key.as_str()))
    }

    /// `None` for the effect itself, and then each variant's key.
    pub fn variant_keys(&self) -> impl Iterator<Item = Option<&'a str>> {
        [None].into_iter().chain(self.variants().map(|(_, key)| Some(key)))
    }

    /// The identifiers of the graph's parameters that no material has. A game may still set them.
    pub fn unread_parameters(&self) -> Vec<&'a str> {
        let read = BTreeSet::from_iter(self.materials().flat_map(parameters));
        parameters(&self.whole).filter(|it| !read.contains(it)).collect()
    }
}

fn parameters<'a>(job: &Job<'a>) -> impl Iterator<Item = &'a str> + use<'a> {
    let program = job.program;
    let textures = program.textures.iter().filter(|it| it.param.is_some()).map(|it| &it.identifier);
    let numbers = program.params.iter().map(|it| &it.identifier);
    let split = program.split_params.iter().map(|it| &it.identifier);
    numbers.chain(textures).chain(split).map(String::as_str)
}

pub struct LayerJob<'a> {
    /// The pass's, as the artist typed it.
    pub name: &'a str,
    /// Lower-case words joined by `_`, which no other layer has. It may be a keyword.
    pub key: &'a str,
    pub layer: &'a Layer,
    /// One copy of its shape, in the graph's conventions and under the layer's transform already.
    /// For each particle the game makes a copy whose second UV is its index and their count.
    pub shape: &'a Geometry,
    /// With only the parameters that the layer reads, and all the variants. Its stem is the
    /// effect's, a dot and more.
    pub job: &'a Job<'a>,
}

impl LayerJob<'_> {
    pub fn casts_shadow(&self) -> bool {
        self.job.program.passes.iter().any(|pass| pass.casts_shadow())
    }

    /// How far its vertices are taken to reach, if it moves them. Engines fit shadow maps and pick
    /// lights by a mesh's bounds, so those cannot be endless.
    pub fn cull_margin(&self) -> Option<f32> {
        leaves_bounds(self.job.program).then_some(100.0)
    }
}

/// The passes that one material draws, as an effect.
pub(super) struct Part {
    pub effect: Effect,
    pub stem: String,
    /// Of a layer: its key, and its index among the passes.
    pub layer: Option<(String, usize)>,
}

/// What a layer's exported mesh is moved by. All layers then stand at the effect's origin, so an
/// engine sorts them as one thing from every side. Shaders undo it, so no axis may be flat.
pub(super) fn baked_transform(layer: &Layer) -> Option<Mat4> {
    const MIN_SCALE: f32 = 1e-4;
    let scale = Vec3::from(layer.scale).map(|it| it.abs().max(MIN_SCALE).copysign(it));
    let matrix = Layer { scale: scale.into(), ..layer.clone() }.transform();
    (matrix != Mat4::IDENTITY).then_some(matrix)
}

/// The passes on the object's own mesh come first, if there are any.
pub(super) fn parts(effect: &Effect, stem: &str) -> Vec<Part> {
    let enabled = || effect.passes.iter().enumerate().filter(|(_, pass)| pass.enabled);
    let layers = Vec::from_iter(enabled().filter(|(_, pass)| pass.layer.is_some()));
    if layers.is_empty() {
        return vec![Part { effect: effect.clone(), stem: stem.to_owned(), layer: None }];
    }
    let own = effect.draws_own_mesh().then(|| {
        let effect = only(effect, |index| effect.passes[index].layer.is_none());
        Part { effect, stem: stem.to_owned(), layer: None }
    });
    let keys = distinct(layers.iter().map(|(_, pass)| file_stem(&pass.name)));
    let layers = layers.iter().zip(keys).map(|(&(index, _), key)| Part {
        effect: only(effect, |other| other == index || effect.passes[other].target.is_some()),
        // No variant's or pass's key has a hyphen, so their files never meet a layer's.
        stem: format!("{stem}.{key}-layer"),
        layer: Some((key, index)),
    });
    own.into_iter().chain(layers).collect()
}

/// The other passes stay, switched off, so that diagnostics keep their numbers.
fn only(effect: &Effect, is_kept: impl Fn(usize) -> bool) -> Effect {
    let mut part = effect.clone();
    part.graph.outputs.clear();
    for (_, pass) in part.passes.iter_mut().enumerate().filter(|(index, _)| !is_kept(*index)) {
        (pass.enabled, pass.layer) = (false, None);
        pass.inputs.clear();
    }
    let roots = part.passes.iter().flat_map(|pass| pass.inputs.values()).filter_map(Input::as_link);
    let mut kept = BTreeSet::from_iter(roots.map(|link| &link.node));
    let mut waiting = Vec::from_iter(kept.iter().copied());
    while let Some(node) = waiting.pop().map(|id| effect.graph.nodes.get(id)) {
        let links = node.into_iter().flat_map(|node| node.links());
        waiting.extend(links.map(|link| &link.node).filter(|id| kept.insert(id)));
    }
    part.graph.nodes = part.graph.nodes.into_iter().filter(|(id, _)| kept.contains(id)).collect();
    let inputs = part.graph.nodes.values().map(|node| &node.inputs);
    let inputs = inputs.chain(part.passes.iter().map(|pass| &pass.inputs));
    let read: BTreeSet<String> = inputs
        .flat_map(|inputs| inputs.values())
        .filter_map(|input| if let Input::Param(name) = input { Some(name.clone()) } else { None })
        .collect();
    part.graph.params = part.graph.params.into_iter().filter(|it| read.contains(&it.0)).collect();
    for name in effect.variants.keys() {
        let variant = part.variants.get_mut(name).into_iter();
        variant.for_each(|variant| variant.values.retain(|name, _| read.contains(name)));
    }
    part
}
