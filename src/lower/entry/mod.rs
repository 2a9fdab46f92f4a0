//! Builds an entry point from steps, and joins it to the vertex stage and a light function.

mod inputs;

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use smol_str::{SmolStr, format_smolstr};

use self::inputs::{global, reference};
use super::body::{Body, Scope};
use super::branches::Branches;
use super::build::{input, swizzle};
use super::functions::Lowerer;
use super::optimize::Plan;
use super::{Backend, EntryPoint, LightFunction, NodeVariable, Output, Shader, Varying, view};
use crate::compile::{ProgramPass, StepId};
use crate::document::Domain;
use crate::ir::{Expr, External, Interpolation, Namer, Operator, Statement};
use crate::types::{SceneInput, Stage};

pub(super) struct Entry<'a> {
    lowerer: Lowerer<'a>,
    scope: Scope,
    body: Body,
    outputs: Vec<(Output, usize)>,
    /// Defines the scene inputs. It comes first, before a node's variable can hide a built-in.
    prologue: Vec<Statement>,
    /// What stands for each scene input, entry value and varying that is defined so far.
    defined: FxHashMap<External, Expr>,
    inputs: Vec<(SceneInput, usize)>,
    /// Each varying that is read, with its value in the vertex stage.
    varyings: Vec<(Varying, Expr)>,
    varying_prefix: SmolStr,
    varying_names: Namer,
    /// What the vertex stage gives in place of the mesh's normal.
    moved_normal: Option<StepId>,
    light: Option<LightFunction>,
    /// Its position is a direction, and its UV that of a panorama.
    pub is_sky: bool,
}

impl<'a> Entry<'a> {
    pub fn new(backend: &'a dyn Backend, stage: Stage) -> Self {
        let scope = if stage == Stage::Fragment { Scope::Interpolating } else { Scope::Entry };
        let (body, outputs, prologue, defined, inputs, varyings, varying_names) =
            Default::default();
        let lowerer = Lowerer::new(backend, stage);
        let (moved_normal, light) = (None, None);
        Self {
            lowerer,
            scope,
            body,
            outputs,
            prologue,
            defined,
            inputs,
            varyings,
            varying_prefix: SmolStr::new_static("fx_v"),
            varying_names,
            moved_normal,
            light,
            is_sky: stage == Stage::Fragment && backend.program().domain == Domain::Sky,
        }
    }

    /// A fragment stage of the plan's steps.
    pub fn planned(backend: &'a dyn Backend, plan: &'a Plan<'a>) -> Self {
        let mut entry = Self::new(backend, Stage::Fragment);
        (entry.lowerer.program, entry.lowerer.packed) = (&plan.program, &plan.packed);
        entry
    }

    /// Another entry point, of the same steps.
    fn beside(&self, stage: Stage) -> Self {
        let mut entry = Self::new(self.lowerer.backend, stage);
        entry.lowerer.program = self.lowerer.program;
        if stage == Stage::Fragment {
            entry.lowerer.packed = self.lowerer.packed;
        }
        entry
    }

    /// The fragment stage of one pass. `covering_fog` is the fog that its result will be mixed with.
    pub fn for_pass(
        backend: &'a dyn Backend,
        plan: &'a Plan<'a>,
        pass: &ProgramPass,
        covering_fog: Option<Expr>,
    ) -> Self {
        let mut entry = Self { moved_normal: pass.vertex_normal(), ..Self::planned(backend, plan) };
        entry.lowerer.covering_fog = covering_fog;
        entry
    }

    pub fn without_varyings(backend: &'a dyn Backend) -> Self {
        Self { scope: Scope::Entry, ..Self::new(backend, Stage::Fragment) }
    }

    /// Computes these steps. Call it once, before [`Self::step`].
    pub fn add_steps(&mut self, roots: impl Iterator<Item = StepId>) {
        let (program, mut roots) = (self.lowerer.program, Vec::from_iter(roots));
        self.lowerer.branches = Branches::new(program, &roots, self.scope);
        roots.extend(self.lowerer.branches.shared());
        if self.scope == Scope::Entry {
            roots.extend(program.per_vertex_steps(roots.iter().copied()));
        }
        let steps = program.body_steps(roots, self.scope == Scope::Interpolating);
        if self.scope == Scope::Interpolating {
            self.lowerer.interpolated_view =
                view::only_reader_of_position(self.lowerer.backend, program, &steps);
        }
        self.body.reserve(steps.len());
        for step in steps {
            self.lowerer.add_step(&mut self.body, self.scope, step);
        }
    }

    /// As [`Self::add_steps`], and also lowers a pass's `light`, and further `values`, to a
    /// function. What is the same for every light is computed here, once.
    pub fn add_steps_and_light(
        &mut self,
        roots: impl Iterator<Item = StepId>,
        root: Option<StepId>,
        values: &[StepId],
        pass: usize,
    ) {
        let (backend, program) = (self.lowerer.backend, self.lowerer.program);
        let results = Vec::from_iter(root.into_iter().chain(values.iter().copied()));
        let per_light = BTreeSet::from_iter(results.iter().flat_map(|&it| program.light_steps(it)));
        let mut own = program.body_steps(results.iter().copied(), true);
        own.retain(|step| per_light.contains(step));
        let operands = own.iter().flat_map(|&step| program.step(step).op.operands_in_body(true));
        let shared: BTreeSet<StepId> =
            operands.copied().filter(|step| own.binary_search(step).is_err()).collect();
        self.add_steps(roots.chain(shared.iter().copied()));

        let mut light = Self { scope: Scope::Light, ..self.beside(Stage::Fragment) };
        // Passes may share a module.
        light.varying_prefix = format_smolstr!("fx_l{pass}");
        light.lowerer.is_light = true;
        light.lowerer.covering_fog = self.lowerer.covering_fog.clone();
        light.lowerer.branches = Branches::new(program, &results, Scope::Light);
        for id in shared {
            let value = match self.step(id) {
                value if value.as_constant().is_some() => value,
                value => light.interpolate(program.value_name(id), Interpolation::Smooth, value),
            };
            light.body.operands.insert(id, value);
        }
        own.into_iter()
            .for_each(|step| light.lowerer.add_step(&mut light.body, Scope::Light, step));
        if let Some(root) = root {
            let added = backend.conventions().color_for_engine(light.step(root), program);
            light.output(Output::Light, added);
        }
        super::add_values(&mut light, values);

        let (body, captures) = light.finish();
        self.lowerer.resources.include(&body.resources);
        let assign = |(capture, value): (Varying, Expr)| {
            self.body.statements.push(Statement::Assign(global(&capture), value));
            capture
        };
        self.light =
            Some(LightFunction { body, captures: captures.into_iter().map(assign).collect() });
    }

    pub fn step(&self, step: StepId) -> Expr {
        self.body.operands[&step].clone()
    }

    pub fn declare(&mut self, name: &str, value: Expr) -> Expr {
        let local = self.body.declare(name, value);
        self.body.local(local)
    }

    pub fn output(&mut self, output: Output, value: Expr) {
        let local = self.body.declare("", value);
        self.outputs.push((output, local));
    }

    /// Three floats of what was drawn at this pixel before.
    pub fn behind(&mut self) -> Expr {
        let color = self.lowerer.scene_color(input(SceneInput::ScreenUv));
        self.declare("behind", swizzle(color, &[0, 1, 2]))
    }

    /// Joins this fragment stage to a vertex stage that gives it its varyings. That also computes
    /// `roots`, and `place` adds its outputs.
    pub fn into_shader(
        mut self,
        roots: impl IntoIterator<Item = StepId>,
        place: impl FnOnce(&mut Self),
    ) -> Shader {
        let (mut vertex, light) = (self.beside(Stage::Vertex), self.light.take());
        let (fragment, varyings) = self.finish();
        let mut roots = Vec::from_iter(roots);
        for (_, value) in &varyings {
            value.visit(&mut |part| {
                if let Operator::External(External::PerVertex(step)) = part.op {
                    roots.push(StepId(step));
                }
            });
        }
        vertex.add_steps(roots.into_iter());
        place(&mut vertex);
        let write = |(varying, value): (Varying, Expr)| {
            vertex.body.statements.push(Statement::Assign(reference(&varying), value));
            varying
        };
        let varyings = varyings.into_iter().map(write).collect();
        Shader { vertex: vertex.finish().0, fragment, varyings, light }
    }

    pub fn finish(mut self) -> (EntryPoint, Vec<(Varying, Expr)>) {
        let mut statements = std::mem::take(&mut self.body.statements);
        for statement in &mut statements {
            statement.edit_expressions(&mut |expr| self.resolve(expr));
        }
        let Lowerer { stage, resources, mut nodes, .. } = self.lowerer;
        let own = self.body.nodes.into_iter();
        nodes.extend(own.map(|(local, node)| NodeVariable { function: None, local, node }));
        statements.splice(..0, self.prologue);
        let (locals, inputs, outputs) = (self.body.locals, self.inputs, self.outputs);
        let entry =
            EntryPoint { stage, locals, body: statements, inputs, outputs, resources, nodes };
        (entry, self.varyings)
    }
}
