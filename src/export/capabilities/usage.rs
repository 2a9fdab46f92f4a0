//! What an effect's passes need, and which node or setting needs it.

use rustc_hash::FxHashSet;

use crate::compile::{Op, Program, ProgramPass, StepId, TextureSource};
use crate::document::Domain;
use crate::export::Feature;
use crate::export::sprite::is_padded;
use crate::export::text::applicable;
use crate::types::{
    Blend, ColorMask, Dimension, Location, RenderState, SceneInput, Shading, TextureValue,
};

pub struct Usage {
    /// Each need once for each place that has it.
    pub needs: Vec<(Feature, Location)>,
}

impl Usage {
    pub fn of(program: &Program) -> Self {
        let mut needs = Vec::new();
        for (order, pass) in program.passes.iter().enumerate() {
            let location = pass_location(pass);
            needs.extend((order > 0).then(|| (Feature::SeveralPasses, location.clone())));
            needs.extend(pass.layer.is_some().then(|| (Feature::Layers, location.clone())));
            needs.extend(state_needs(&pass.state).map(|feature| (feature, location.clone())));
            let wired = [
                (pass.position.is_some(), (Feature::VertexMovement, "position")),
                (pass.pixel_position.is_some(), (Feature::DepthOutput, "pixel_position")),
                (pass.light().is_some(), (Feature::CustomLight, "light")),
            ];
            needs.extend(applicable(wired).map(|(feature, port)| {
                (feature, Location::Pass { index: pass.index, port: Some(port.to_owned()) })
            }));
        }
        for (step, stages) in stages(program) {
            let features = step_needs(program, step, stages);
            needs.extend(features.into_iter().map(|feature| (feature, program.location_of(step))));
        }
        if program.domain == Domain::Sky {
            needs = needs.into_iter().filter_map(|(it, at)| Some((need_of_sky(it)?, at))).collect();
        }
        let mut seen = FxHashSet::default();
        needs.retain(|need| seen.insert(need.clone()));
        Self { needs }
    }

    /// The first node or setting that needs a feature, if any does.
    pub fn location_of(&self, feature: Feature) -> Option<&Location> {
        self.needs.iter().find(|(needed, _)| *needed == feature).map(|(_, location)| location)
    }

    pub fn has(&self, feature: Feature) -> bool {
        self.location_of(feature).is_some()
    }

    pub fn reads_any(&self, inputs: &[SceneInput]) -> bool {
        inputs.iter().any(|&input| self.has(Feature::Input(input)))
    }

    pub fn reads_scene(&self) -> bool {
        self.has(Feature::SceneColor) || self.has(Feature::SceneDepth)
    }
}

/// Whether the effect may draw outside its mesh's bounds, so that those must not cull it.
pub fn leaves_bounds(program: &Program) -> bool {
    program.passes.iter().any(|pass| pass.position.is_some())
        || program.domain == Domain::Fullscreen
        || is_padded(program)
}

pub fn pass_location(pass: &ProgramPass) -> Location {
    Location::Pass { index: pass.index, port: None }
}

/// The stages that evaluate a step.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Stages {
    pub vertex: bool,
    pub fragment: bool,
}

/// The steps that the passes reach, in order.
pub fn stages(program: &Program) -> Vec<(StepId, Stages)> {
    let mut stages = vec![Stages::default(); program.steps.len()];
    for pass in &program.passes {
        for step in pass.fragment_roots() {
            stages[step.index()].fragment = true;
        }
        for step in pass.vertex_roots() {
            stages[step.index()].vertex = true;
        }
    }
    program.buffer_roots().for_each(|step| stages[step.index()].fragment = true);
    for (index, step) in program.steps.iter().enumerate().rev() {
        let mut here = stages[index];
        if matches!(step.op, Op::PerVertex(_)) {
            here = Stages { vertex: here.vertex || here.fragment, fragment: false };
        }
        for operand in step.op.operands() {
            let there = &mut stages[operand.index()];
            there.vertex |= here.vertex;
            there.fragment |= here.fragment;
        }
    }
    (0..).map(StepId).zip(stages).filter(|(_, stages)| *stages != Stages::default()).collect()
}

/// Lowering blends a sky's passes, and derives its UV from the direction.
fn need_of_sky(feature: Feature) -> Option<Feature> {
    match feature {
        Feature::SeveralPasses | Feature::CustomBlend | Feature::ColorMask => None,
        Feature::Input(SceneInput::Uv) => Some(Feature::Input(SceneInput::Position)),
        feature => Some(feature),
    }
}

fn state_needs(state: &RenderState) -> impl Iterator<Item = Feature> {
    let default = RenderState::default();
    applicable([
        (state.shading == Shading::Lit, Feature::Lit),
        (matches!(state.blend, Blend::Custom { .. }), Feature::CustomBlend),
        (state.cull != default.cull, Feature::Cull(state.cull)),
        (state.depth_test != default.depth_test, Feature::DepthTest(state.depth_test)),
        (state.blend != Blend::Opaque && state.writes_depth(), Feature::BlendedDepthWrite),
        (state.depth_bias != 0, Feature::DepthBias),
        (state.stencil.is_some(), Feature::Stencil),
        (state.color_mask != ColorMask::default(), Feature::ColorMask),
    ])
}

fn step_needs(program: &Program, step: StepId, stages: Stages) -> Vec<Feature> {
    let (anywhere, in_vertex_stage) = match program.step(step).op {
        // `Feature::CustomLight` stands for these.
        Op::Scene(input) if input.is_per_light() => return Vec::new(),
        Op::ModelMap(..) => (Feature::ModelMaterial, None),
        Op::Scene(input) => (Feature::Input(input), Some(Feature::VertexInput(input))),
        Op::PerVertex(_) if stages.fragment => (Feature::PerVertex, None),
        Op::Texture(index) => {
            let texture = &program.textures[index];
            match texture.source {
                TextureSource::SceneColor => (Feature::SceneColor, None),
                TextureSource::SceneDepth => (Feature::SceneDepth, None),
                TextureSource::Buffer(_) => {
                    return vec![Feature::Buffers, Feature::Wrap(texture.settings.wrap)];
                }
                TextureSource::Environment => (Feature::Environment, None),
                _ if texture.settings.dimension != Dimension::D2 => {
                    let TextureValue { dimension, wrap, .. } = texture.settings;
                    return vec![Feature::Dimension(dimension), Feature::Wrap(wrap)];
                }
                _ if texture.is_sprite => (
                    Feature::Input(SceneInput::SpriteRect),
                    Some(Feature::VertexInput(SceneInput::SpriteRect)),
                ),
                _ => (Feature::Wrap(texture.settings.wrap), None),
            }
        }
        _ => return Vec::new(),
    };
    [anywhere].into_iter().chain(in_vertex_stage.filter(|_| stages.vertex)).collect()
}
