//! Layers that come with their nodes and parameters. Each is an effect of one pass, in `layer_presets/`.

use super::Refusal;
use super::preset_graph::{add_graph, add_pass, frame_unplaced};
use crate::document::{
    Background, Camera, Domain, Edit, Effect, Ground, Layer, LayerShape, Node, Pass, Port,
    SceneMesh, Scope, read,
};
use crate::library::Library;
use crate::types::{Blend, DiagnosticKind, Playback};

/// How far a flat shape starts above the ground, with which it would z-fight.
const CLEARANCE: f32 = 0.02;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LayerPreset {
    Glow,
    Shockwave,
    Flash,
    Sparks,
    Smoke,
    Embers,
    Cloud,
    Blobs,
    Decal,
}

impl LayerPreset {
    pub const ALL: [Self; 9] = [
        Self::Glow,
        Self::Shockwave,
        Self::Flash,
        Self::Sparks,
        Self::Smoke,
        Self::Embers,
        Self::Cloud,
        Self::Blobs,
        Self::Decal,
    ];

    pub fn title(self) -> &'static str {
        match self {
            Self::Glow => "Glow",
            Self::Shockwave => "Shockwave",
            Self::Flash => "Flash",
            Self::Sparks => "Sparks",
            Self::Smoke => "Smoke",
            Self::Embers => "Embers",
            Self::Cloud => "Cloud",
            Self::Blobs => "Blobs",
            Self::Decal => "Decal",
        }
    }

    pub fn help(self) -> &'static str {
        match self {
            Self::Glow => {
                "The plainest layer: light that fades. Give it any shape, to start one of your own."
            }
            Self::Shockwave => "A layer with a streaked ring that races out along the ground.",
            Self::Flash => "A layer with a brief star of light that faces the camera.",
            Self::Sparks => {
                "A layer with a burst of particles, drawn out along their falling paths."
            }
            Self::Smoke => "A layer with a burst of particles that billow out, rise and thin away.",
            Self::Embers => "A layer with a stream of glowing particles that wander upward.",
            Self::Cloud => {
                "A layer with a Volume: a 3D shape, roughened by noise and lit by the sun."
            }
            Self::Blobs => {
                "A layer with a Raymarch: two 3D shapes that melt together, and cast a shadow."
            }
            Self::Decal => "A layer that projects an image down onto whatever lies in its box.",
        }
    }

    fn text(self) -> &'static str {
        match self {
            Self::Glow => include_str!("layer_presets/glow.ron"),
            Self::Shockwave => include_str!("layer_presets/shockwave.ron"),
            Self::Flash => include_str!("layer_presets/flash.ron"),
            Self::Sparks => include_str!("layer_presets/sparks.ron"),
            Self::Smoke => include_str!("layer_presets/smoke.ron"),
            Self::Embers => include_str!("layer_presets/embers.ron"),
            Self::Cloud => include_str!("layer_presets/cloud.ron"),
            Self::Blobs => include_str!("layer_presets/blobs.ron"),
            Self::Decal => include_str!("layer_presets/decal.ron"),
        }
    }

    /// Adds the layer in a frame below the rest of the graph, and gives its index.
    pub fn add_to(self, effect: &mut Effect, library: &Library) -> Result<usize, Refusal> {
        if effect.domain != Domain::Surface {
            return Err(Refusal::new(DiagnosticKind::LayerOutsideSurface));
        }
        make_room(effect)?;
        let mut source = read(self.text()).map_err(Refusal::new)?;
        let mut pass = add_graph(&mut source, effect)?.pop().unwrap_or_else(|| Pass::new("layer"));
        let seconds = effect.timing.seconds();
        if let Some(layer) = &mut pass.layer {
            layer.end = layer.end.map(|end| end.min(seconds));
        }
        // Smoke would dim the light that is drawn before it.
        let is_light = |it: &Pass| it.layer.is_some() && it.state.blend == Blend::Additive;
        let first_light = effect.passes.iter().position(is_light).filter(|_| !is_light(&pass));
        let index = first_light.unwrap_or(effect.passes.len());
        add_pass(effect, index, pass)?;
        frame_unplaced(effect, library, self.title())?;
        Ok(index)
    }
}

/// Gives a pass this layer. The first layer sets up the scene, and new particles the nodes that place them.
pub fn set_layer(
    effect: &mut Effect,
    library: &Library,
    index: usize,
    mut layer: Option<Layer>,
) -> Result<(), Refusal> {
    use LayerShape::{Arc, Disc, Ribbon, Ring};
    let is_flat = |it: &&mut Layer| matches!(it.shape, Disc | Ring | Arc | Ribbon);
    if let Some(layer) = layer.as_mut().filter(is_flat).filter(|it| it.position.1 == 0.0) {
        layer.position.1 = CLEARANCE;
    }
    let has_particles =
        |layer: &Option<Layer>| layer.as_ref().is_some_and(|it| it.particles.is_some());
    let is_unplaced = |it: &Pass| !has_particles(&it.layer) && !it.inputs.contains_key("position");
    let needs_nodes = has_particles(&layer) && effect.passes.get(index).is_some_and(is_unplaced);
    let is_first = layer.is_some() && has_bare_scene(effect);
    effect.apply(&Scope::Root, Edit::SetPassLayer { index, layer })?;
    if is_first {
        set_up_scene(effect)?;
    }
    if !needs_nodes {
        return Ok(());
    }
    let mut source = read(include_str!("layer_presets/particles.ron")).map_err(Refusal::new)?;
    if effect.timing.playback == Playback::Loop {
        source = source.with_node("births", Node::new("particle_stream"));
    }
    if let Some(pass) = effect.passes.get(index).filter(|pass| pass.inputs.is_empty()) {
        // It is laid out again, after the nodes that now feed it.
        effect.graph.layout.remove(&pass.layout_key());
    }
    for (name, input) in add_graph(&mut source, effect)?.into_iter().flat_map(|pass| pass.inputs) {
        let (port, input) = (Port::pass(index, name), Some(input));
        effect.apply(&Scope::Root, Edit::SetInput { port, input })?;
    }
    frame_unplaced(effect, library, "Particles")
}

fn has_bare_scene(effect: &Effect) -> bool {
    effect.scene.mesh == SceneMesh::Flat && effect.passes.iter().all(|it| it.layer.is_none())
}

/// On the flat mesh, the first layer takes the place of a pass with nothing wired, which would
/// hide it.
fn make_room(effect: &mut Effect) -> Result<(), Refusal> {
    if !has_bare_scene(effect) {
        return Ok(());
    }
    if matches!(&effect.passes[..], [only] if only.inputs.is_empty()) {
        effect.apply(&Scope::Root, Edit::RemovePass(0))?;
    }
    set_up_scene(effect)
}

/// Sets up a preview scene on which light shows.
fn set_up_scene(effect: &mut Effect) -> Result<(), Refusal> {
    let mut scene = effect.scene.clone();
    if matches!(scene.background, Background::Transparent | Background::Checker) {
        scene.background = Background::Color(0.06, 0.07, 0.11, 1.0);
    }
    if !effect.draws_own_mesh() {
        let (eye, look_at) = ((0.0, 2.2, 4.6), (0.0, 0.5, 0.0));
        scene.camera = Some(Camera { eye, look_at, ..Camera::default() });
        scene.ground.get_or_insert(Ground { y: 0.0, color: Some((0.12, 0.13, 0.18, 1.0)) });
        (scene.bloom, scene.tone_mapping) = (scene.bloom.max(0.5), true);
    }
    Ok(effect.apply(&Scope::Root, Edit::SetScene(Box::new(scene)))?)
}
