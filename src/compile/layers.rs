//! Gives each layer its own span of the effect's time.

use super::builder::Builder;
use super::call::Visit;
use super::operand::ResolvedInput;
use super::typed::MAX_VALUES;
use super::{Compiler, Mode, Op, Program, StepId};
use crate::document::{Domain, Effect, Graph, Layer, Node, Pass};
use crate::ir::{Bounds, Constant};
use crate::types::{
    Diagnostic, DiagnosticKind, DiagnosticResult, Limit, Location, Playback, SceneInput, Severity,
    Stage, Type,
};

impl Builder {
    /// The progress through a span, the seconds since its start, its length, and 1 if it never ends.
    pub fn layer_time(&mut self, start: f32, end: Option<f32>) -> DiagnosticResult<StepId> {
        let timing = self.program.timing;
        let is_endless = timing.playback == Playback::Loop && start <= 0.0 && end.is_none();
        let span = [timing.seconds(), start, end.unwrap_or(timing.seconds()), is_endless.into()];
        // In the preview, dragging a start or an end then builds no shader.
        let span = match self.mode {
            Mode::Preview if self.program.uniforms.len() < MAX_VALUES => {
                self.uniform(span, Type::Vec4)
            }
            _ => self.constant(Constant::from_numbers(&Type::Vec4.into(), span)),
        };
        let progress = self.scene(SceneInput::Progress)?;
        self.labelled("layer_time", "time_in_span", 1, vec![progress, span])
    }

    /// What nodes read until a layer gives them its own.
    pub fn effect_as_layer(&mut self) -> DiagnosticResult<StepId> {
        let step = self.whole_span.map_or_else(|| self.layer_time(0.0, None), Ok)?;
        self.whole_span = Some(step);
        Ok(step)
    }

    fn replacing(
        &mut self,
        root: StepId,
        [from, to]: [StepId; 2],
        stage: Stage,
    ) -> DiagnosticResult<StepId> {
        self.rebuild(root, stage, |builder, step| {
            Ok(match builder.step(step).op {
                _ if step == from => Visit::Replace(to),
                // A step reads only earlier ones.
                _ if step < from => Visit::Replace(step),
                Op::PerVertex(source) => {
                    let source = builder.replacing(source, [from, to], Stage::Vertex)?;
                    let ty = builder.step(step).ty.clone();
                    Visit::Replace(builder.push(Op::PerVertex(source), ty, Bounds::UNKNOWN))
                }
                _ => Visit::Descend,
            })
        })
    }
}

impl Compiler<'_> {
    /// Makes what a layer's inputs read follow its own start and end.
    pub(super) fn retime(
        &mut self,
        pass: &Pass,
        graph: &Graph,
        givens: &mut [ResolvedInput<'_>],
    ) -> DiagnosticResult<()> {
        let Some((whole, layer)) = self.builder.whole_span.zip(pass.layer.as_ref()) else {
            return Ok(());
        };
        let times = [whole, self.builder.layer_time(layer.start, layer.end)?];
        for given in givens {
            if let ResolvedInput::Step(step) = given {
                *step = self.builder.replacing(*step, times, Stage::Fragment)?;
            }
        }
        // The timeline shows a curve where the first layer that reads it plays it.
        let read = pass.upstream(graph);
        let ramps = self.ramp_reads.iter_mut();
        for ramp in ramps.filter(|it| it.node.first().is_some_and(|id| read.contains_key(id))) {
            ramp.t = self.builder.replacing(ramp.t, times, Stage::Fragment)?;
        }
        Ok(())
    }

    /// Outside its span, a layer's vertices all lie on one point and draw nothing.
    pub(super) fn hidden_outside_span(
        &mut self,
        layer: &Layer,
        position: Option<StepId>,
    ) -> DiagnosticResult<Option<StepId>> {
        if layer.start <= 0.0 && layer.end.is_none() {
            return Ok(position);
        }
        let builder = &mut self.builder;
        let args = vec![
            position.map_or_else(|| builder.scene(SceneInput::Position), Ok)?,
            builder.layer_time(layer.start, layer.end)?,
            builder.constant(Constant::float(f64::from(u8::from(layer.end.is_some())))),
        ];
        builder.labelled("shown_position", "collapsed_outside_span", 1, args).map(Some)
    }

    /// A Burst or a Stream takes any pass without particles for a single one.
    fn check_emitters(&mut self, effect: &Effect) {
        if self.builder.whole_span.is_none() {
            return;
        }
        for (index, pass) in effect.passes.iter().enumerate() {
            let has_particles = pass.layer.as_ref().is_some_and(|it| it.particles.is_some());
            let reads_emitter = || pass.upstream(&effect.graph).into_values().any(is_emitter);
            if pass.enabled && !has_particles && reads_emitter() {
                let location = Location::Pass { index, port: None };
                let warning = Diagnostic::new(location, DiagnosticKind::EmitterWithoutParticles);
                self.warnings.push(warning.with_severity(Severity::Warning));
            }
        }
    }

    pub(super) fn check_layers(&mut self, effect: &Effect) {
        self.check_emitters(effect);
        let mut particles: u32 = 0;
        for (index, Pass { layer, enabled, .. }) in effect.passes.iter().enumerate() {
            let Some(layer) = layer else { continue };
            let location = Location::Pass { index, port: None };
            let before = particles;
            particles = particles.saturating_add(layer.particles.filter(|_| *enabled).unwrap_or(0));
            if effect.domain != Domain::Surface {
                self.report(location, DiagnosticKind::LayerOutsideSurface);
            } else if layer.start >= layer.end.unwrap_or(effect.timing.seconds()) {
                self.report(location, DiagnosticKind::EmptyLayerSpan);
            } else if layer.particles == Some(0) {
                self.report(location, DiagnosticKind::NoParticles);
            } else if before <= Layer::MAX_PARTICLES && particles > Layer::MAX_PARTICLES {
                self.report(location, Limit::LayerParticles(Layer::MAX_PARTICLES));
            }
        }
    }
}

fn is_emitter(node: &Node) -> bool {
    matches!(node.kind.as_str(), "particle_burst" | "particle_stream") && !node.bypassed
}

impl Program {
    pub fn has_layers(&self) -> bool {
        self.passes.iter().any(|pass| pass.layer.is_some())
    }

    /// What an engine draws with one material: the passes on the object's mesh together, if there
    /// are any or no layers, and then each layer.
    pub fn by_material(&self) -> Vec<Self> {
        let (layers, own): (Vec<_>, Vec<_>) =
            self.passes.iter().cloned().partition(|pass| pass.layer.is_some());
        let own = (!own.is_empty() || layers.is_empty()).then_some(own);
        let groups = own.into_iter().chain(layers.into_iter().map(|pass| vec![pass]));
        let parts = groups.map(|passes| {
            let mut part = Self { passes, ..self.clone() };
            part.keep_read_buffers();
            part
        });
        parts.collect()
    }
}
