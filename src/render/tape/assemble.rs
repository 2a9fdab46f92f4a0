//! Turns steps into instructions over unlimited temporaries, before register allocation.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::code::{Cell, Code, cell_count, constant_cells};
use super::dependent_reads::knows_uvs_ahead;
use super::emitter::Emitter;
use super::encode::{FIRST_BRANCH_RESULT, FIRST_VALUE, MAX_INSTRUCTIONS};
use super::expand::Expansion;
use super::function_table::FunctionTable;
use super::operands::operand_mask;
use super::primitives::Primitive;
use super::readers::{ENVIRONMENT, SCENE_COLOR, SCENE_DEPTH, SPRITE};
use super::resources::Resources;
use super::shader::{model_operation, scene_cell, varying_cell};
use crate::compile::{Op, Program, StepId, TextureSource};
use crate::ir::{Function, Scalar, Ty};
use crate::lower::Interpreter;
use crate::types::SceneInput;

/// How many expressions a stage may expand, which bounds the time that a frame spends here.
const FUEL: usize = 40_000;

/// One of a stage's results.
#[derive(Clone, Copy)]
pub enum Root {
    /// Each light is the sun in it.
    Step(StepId),
    ForPointLight(StepId),
    Input(SceneInput),
    Number(f32),
}

pub struct Assembler<'a> {
    program: &'a Program,
    function_table: &'a FunctionTable,
    resources: &'a Resources,
    /// The Per Vertex steps read so far. With `None` they are computed, at the mesh's own UV.
    varyings: Option<&'a mut Vec<StepId>>,
    pub(super) emitter: Emitter,
    /// The next free register for a branch's result.
    next_seen: usize,
    /// The steps that no UV changes. Each is computed once, however often a filter evaluates it.
    settled: FxHashMap<StepId, Vec<Cell>>,
    /// The other steps, at `uv`.
    moving: FxHashMap<StepId, Vec<Cell>>,
    /// What stands in for the mesh's UV.
    uv: Option<Cell>,
    is_for_point_light: bool,
    /// The most instructions that a pixel or a vertex may run.
    max_runs: u64,
    pub(super) fuel: usize,
}

/// What the assembler had before code that a jump repeats or skips.
pub(super) struct Outside {
    runs: u64,
    settled: FxHashMap<StepId, Vec<Cell>>,
}

impl<'a> Assembler<'a> {
    pub fn new(
        program: &'a Program,
        function_table: &'a FunctionTable,
        resources: &'a Resources,
        varyings: Option<&'a mut Vec<StepId>>,
    ) -> Self {
        Self {
            program,
            function_table,
            resources,
            varyings,
            emitter: Emitter::new(function_table.registers()),
            next_seen: FIRST_BRANCH_RESULT,
            settled: FxHashMap::default(),
            moving: FxHashMap::default(),
            uv: None,
            is_for_point_light: false,
            max_runs: MAX_INSTRUCTIONS as u64,
            fuel: FUEL,
        }
    }

    pub fn with_max_runs(self, max_runs: u64) -> Self {
        Self { max_runs, ..self }
    }

    /// A root for the point light must come after every [`Root::Step`].
    pub fn assemble(mut self, roots: &[Root]) -> Option<Code> {
        let step = |root: &Root| if let Root::Step(step) = *root { Some(step) } else { None };
        self.body(&Vec::from_iter(roots.iter().filter_map(step)))?;
        for &root in roots {
            let cell = match root {
                Root::Step(step) => self.value(step)[0],
                Root::ForPointLight(step) => self.for_point_light(step)?,
                Root::Input(input) => self.emitter.load(scene_cell(input)),
                Root::Number(number) => Cell::number(number),
            };
            self.emitter.code.roots.push(cell);
        }
        self.emitter.code.drop_unread();
        (self.emitter.code.runs() <= self.max_runs).then_some(self.emitter.code)
    }

    /// A loop over lights would make the driver compile the interpreter's own loop twice, so the
    /// steps that differ are written out again.
    fn for_point_light(&mut self, root: StepId) -> Option<Cell> {
        for step in self.program.light_steps(root) {
            self.settled.remove(&step);
            self.moving.remove(&step);
        }
        self.is_for_point_light = true;
        self.body(&[root])?;
        Some(self.value(root)[0])
    }

    /// Computes `roots` and what they read.
    fn body(&mut self, roots: &[StepId]) -> Option<()> {
        for step in self.program.body_steps(roots.iter().copied(), true) {
            if self.settled.contains_key(&step) || self.moving.contains_key(&step) {
                continue;
            }
            let op = &self.program.step(step).op;
            let moves = *op == Op::Scene(SceneInput::Uv)
                || op
                    .operands_in_body(true)
                    .iter()
                    .any(|operand| self.moving.contains_key(operand));
            let cells = self.compute(step)?;
            if moves { &mut self.moving } else { &mut self.settled }.insert(step, cells);
        }
        Some(())
    }

    fn value(&self, step: StepId) -> &[Cell] {
        self.moving.get(&step).unwrap_or_else(|| &self.settled[&step])
    }

    fn value_at(&mut self, uv: Option<Cell>, root: StepId) -> Option<Vec<Cell>> {
        let outside = (std::mem::replace(&mut self.uv, uv), std::mem::take(&mut self.moving));
        let value = self.body(&[root]).map(|()| self.value(root).to_vec());
        (self.uv, self.moving) = outside;
        value
    }

    fn compute(&mut self, id: StepId) -> Option<Vec<Cell>> {
        let step = self.program.step(id);
        Some(match &step.op {
            Op::Constant(value) => constant_cells(value),
            Op::Uniform(slot) => vec![Cell::Value(self.resources.values[slot])],
            Op::Scene(SceneInput::Uv) if let Some(cell) = self.uv => vec![cell],
            &Op::Scene(mut input) => {
                if input.is_per_light() && !self.is_for_point_light {
                    let is_of_sun = |main: &SceneInput| main.for_each_light() == Some(input);
                    input = SceneInput::ALL.into_iter().find(is_of_sun)?;
                }
                let columns = 0..cell_count(&step.ty);
                columns.map(|column| self.emitter.load(scene_cell(input) + column)).collect()
            }
            Op::EntryUv => vec![self.emitter.load(scene_cell(SceneInput::Uv))],
            Op::Texture(index) => vec![Cell::number(self.handle(*index)? as f32)],
            // What an expanded function evaluates.
            Op::Branch(_) => vec![Cell::number(id.0 as f32)],
            Op::PerVertex(source) => {
                let Some(varyings) = &mut self.varyings else {
                    return self.value_at(None, *source);
                };
                varyings.push(id);
                let cell = varying_cell(varyings.len() - 1);
                vec![self.emitter.load(cell)]
            }
            Op::Convert(source) => {
                let width = self.program.step(*source).ty.width();
                vec![self.convert(self.value(*source)[0], width, &step.ty)?]
            }
            Op::Swizzle(source, pattern) => {
                vec![self.emitter.swizzle(self.value(*source)[0], *pattern, step.ty.width())?]
            }
            Op::Field(source, field) => {
                let before =
                    self.program.step(*source).ty.parts()[..*field].iter().map(cell_count).sum();
                self.value(*source)[before..][..cell_count(&step.ty)].to_vec()
            }
            Op::Call(function, args) => self.call(function, args)?,
            Op::ModelMap(map, args) => {
                let mut operands = self.cells(args, None).concat();
                operands.extend(
                    Interpreter::MODEL_INPUTS.map(|input| self.emitter.load(scene_cell(input))),
                );
                let functions = &self.function_table.functions;
                self.emitter.emit(
                    model_operation(functions, *map, args.len() > 1),
                    operands,
                    1,
                    true,
                )?
            }
        })
    }

    fn handle(&self, index: usize) -> Option<usize> {
        let texture = &self.program.textures[index];
        match texture.source {
            TextureSource::SceneColor => Some(SCENE_COLOR),
            TextureSource::SceneDepth => Some(SCENE_DEPTH),
            TextureSource::Environment => Some(ENVIRONMENT),
            _ if texture.is_sprite => Some(SPRITE),
            _ => self.resources.slots.textures.iter().position(|&known| known == index),
        }
    }

    fn convert(&mut self, source: Cell, from: u8, to: &Ty) -> Option<Cell> {
        match *to {
            Ty::Vector(Scalar::Bool, _) => self.emitter.primitive(Primitive::ToBool, &[source]),
            Ty::Vector(Scalar::Int, _) => self.emitter.primitive(Primitive::ToInt, &[source]),
            Ty::Vector(_, width) if from > 1 && from < width => {
                self.emitter.swizzle(source, [0, 1, if from == 2 { 4 } else { 2 }, 5], 4)
            }
            _ => Some(source),
        }
    }

    /// What is emitted until [`Self::leave`] runs up to `times` times.
    pub(super) fn enter(&mut self, times: u64) -> Option<Outside> {
        let runs = self.emitter.runs.checked_mul(times).filter(|&runs| runs <= self.max_runs)?;
        Some(Outside {
            runs: std::mem::replace(&mut self.emitter.runs, runs),
            settled: self.settled.clone(),
        })
    }

    /// Forgets the steps that were first computed since then, as a jump may have skipped them.
    pub(super) fn leave(&mut self, outside: Outside) {
        (self.emitter.runs, self.settled) = (outside.runs, outside.settled);
    }

    /// `None` if the interpreter has no case for the function.
    pub(super) fn call_case(
        &mut self,
        function: &Arc<Function>,
        args: &[Vec<Cell>],
    ) -> Option<Vec<Cell>> {
        let operation = self.function_table.operation(function)?;
        let cells = args.iter().flatten().zip(operand_mask(function));
        let operands = cells.filter_map(|(&cell, is_operand)| is_operand.then_some(cell));
        let arithmetic = function.work.cost.instructions.saturating_mul(self.emitter.runs);
        self.emitter.code.arithmetic = self.emitter.code.arithmetic.saturating_add(arithmetic);
        let is_pure = function.work.evaluations == 0;
        self.emitter.emit(operation, operands.collect(), cell_count(&function.result), is_pure)
    }

    /// Runs the function's case, unless it has none or evaluates a branch. Then it is expanded.
    pub(super) fn call_within(
        &mut self,
        function: &Arc<Function>,
        args: Vec<Vec<Cell>>,
    ) -> Option<Vec<Cell>> {
        match self.function_table.operation(function) {
            Some(_) if function.work.evaluations == 0 => self.call_case(function, &args),
            _ => Expansion::call(self, function, args),
        }
    }

    pub(super) fn evaluate(&mut self, branch: Cell, uv: Cell) -> Option<Vec<Cell>> {
        let Cell::Constant([step, ..]) = branch else { return None };
        self.value_at(Some(uv), self.program.branch_among(&[StepId(step as u32)])?)
    }

    fn call(&mut self, function: &Arc<Function>, args: &[StepId]) -> Option<Vec<Cell>> {
        let has_case = self.function_table.operation(function).is_some();
        let Some(root) = self.program.branch_among(args).filter(|_| has_case) else {
            return self.call_within(function, self.cells(args, None));
        };

        // WGSL cannot recurse, so a function cannot run a branch's instructions. Instead it runs
        // first only to say where it evaluates, and again when the results are there.
        let (first, count) = (self.next_seen, function.work.evaluations as usize);
        self.next_seen = Some(first + count).filter(|&end| end <= FIRST_VALUE)?;
        let asks_once = knows_uvs_ahead(function);
        for known in 0..count {
            if known == 0 || !asks_once {
                self.call_case(function, &self.cells(args, Some(first * FIRST_VALUE + known)))?;
            }
            let register = Cell::Register(first + known);
            let seen = self.value_at(Some(register), root)?;
            self.emitter.store(seen[0], register)?;
        }
        self.next_seen = first;
        self.call_case(function, &self.cells(args, Some(first * FIRST_VALUE + count)))
    }

    fn cells(&self, args: &[StepId], branch_handle: Option<usize>) -> Vec<Vec<Cell>> {
        let cells = |&arg: &StepId| match (&self.program.step(arg).op, branch_handle) {
            (Op::Branch(_), Some(handle)) => vec![Cell::number(handle as f32)],
            _ => self.value(arg).to_vec(),
        };
        args.iter().map(cells).collect()
    }
}
