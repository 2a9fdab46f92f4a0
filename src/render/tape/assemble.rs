//! From steps to instructions, over as many temporaries as they like.
//!
//! Every value is one or more cells of four floats. A number fills its cell and a vector is padded
//! as on a wire, so widening takes no instruction. A matrix has a cell for each column.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::encode::{FIRST_SEEN, FIRST_VARYING, MOST_INSTRUCTIONS, REGISTERS, scene_register};
use super::shader::{Builtin, SCENE_COLOR, SCENE_DEPTH, SPRITE, TEXTURES};
use super::vocabulary::Vocabulary;
use crate::compile::{Op, Program, StepId, TextureSource};
use crate::ir::{Constant, Function, Scalar, Ty};
use crate::render::material::Slots;
use crate::types::SceneInput;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cell {
    /// Defined by one instruction; it gets a register later.
    Temporary(usize),
    Register(usize),
    /// An index into the slots' uniforms.
    Value(usize),
    Constant([f32; 4]),
}

pub struct Instruction {
    pub operation: usize,
    pub operands: Vec<Cell>,
    pub results: Vec<Cell>,
}

/// The values and textures that some steps read.
pub struct Resources {
    pub slots: Slots,
    pub reads_time: bool,
    values: FxHashMap<usize, usize>,
}

impl Resources {
    pub fn new(program: &Program, steps: &[StepId]) -> Option<Self> {
        let mut found =
            Self { slots: Slots::default(), reads_time: false, values: FxHashMap::default() };
        let slots = &mut found.slots;
        for &step in steps {
            match program.step(step).op {
                Op::Scene(SceneInput::Time) => found.reads_time = true,
                Op::Uniform(slot) => {
                    found.values.insert(slot, slots.uniforms.len());
                    slots.uniforms.push(slot);
                }
                Op::Texture(index) => match program.textures[index].source {
                    TextureSource::SceneColor | TextureSource::SceneDepth => {
                        slots.reads_scene = true
                    }
                    // The interpreter looks for the sprite in the first slot.
                    _ if program.textures[index].is_sprite => slots.textures.insert(0, index),
                    _ => slots.textures.push(index),
                },
                _ => {}
            }
        }
        (slots.textures.len() <= TEXTURES).then_some(found)
    }
}

pub struct Assembler<'a> {
    program: &'a Program,
    vocabulary: &'a Vocabulary,
    resources: &'a Resources,
    /// The Per Vertex steps read so far. With `None` they are computed in place.
    pub varyings: Option<Vec<StepId>>,
    pub code: Vec<Instruction>,
    temporaries: usize,
    /// The next free register for what a branch gave.
    next_seen: usize,
}

type Cells = FxHashMap<StepId, Vec<Cell>>;

impl<'a> Assembler<'a> {
    pub fn new(
        program: &'a Program,
        vocabulary: &'a Vocabulary,
        resources: &'a Resources,
        varyings: Option<Vec<StepId>>,
    ) -> Self {
        Self {
            program,
            vocabulary,
            resources,
            varyings,
            code: Vec::new(),
            temporaries: 0,
            next_seen: FIRST_SEEN,
        }
    }

    /// The first cell of each root.
    pub fn results(&mut self, roots: &[StepId]) -> Option<Vec<Cell>> {
        self.run(roots, Cell::Register(scene_register(SceneInput::Uv)))
    }

    fn run(&mut self, roots: &[StepId], uv: Cell) -> Option<Vec<Cell>> {
        let interpolates = self.varyings.is_some();
        let enters = |op: &Op| {
            !(matches!(op, Op::Branch(_)) || interpolates && matches!(op, Op::PerVertex(_)))
        };
        let mut cells = Cells::default();
        for step in self.program.schedule(roots.iter().copied(), enters) {
            let value = self.step(step, uv, &cells)?;
            cells.insert(step, value);
        }
        roots.iter().map(|root| cells[root].first().copied()).collect()
    }

    fn step(&mut self, id: StepId, uv: Cell, cells: &Cells) -> Option<Vec<Cell>> {
        let step = self.program.step(id);
        Some(match &step.op {
            Op::Constant(value) => constant_cells(value),
            Op::Uniform(slot) => vec![Cell::Value(self.resources.values[slot])],
            Op::Scene(SceneInput::Uv) => vec![uv],
            Op::Scene(input) => (0..cell_count(&step.ty))
                .map(|column| Cell::Register(scene_register(*input) + column))
                .collect(),
            Op::Texture(index) => vec![Cell::Constant([self.handle(*index)? as f32; 4])],
            Op::Branch(_) => vec![Cell::Constant([0.0; 4])],
            Op::PerVertex(source) => match &mut self.varyings {
                None => cells[source].clone(),
                Some(varyings) => {
                    let known =
                        varyings.iter().position(|&known| known == id).unwrap_or(varyings.len());
                    varyings.extend((known == varyings.len()).then_some(id));
                    // Interpolation leaves a number's copies alike, and its padding near enough.
                    vec![Cell::Register(FIRST_VARYING + known)]
                }
            },
            Op::Convert(source) => {
                self.convert(cells[source][0], self.program.step(*source).ty.width(), &step.ty)?
            }
            Op::Swizzle(source, pattern) => {
                self.swizzle(cells[source][0], *pattern, step.ty.width())?
            }
            Op::Field(source, field) => {
                let before =
                    self.program.step(*source).ty.parts()[..*field].iter().map(cell_count).sum();
                cells[source][before..][..cell_count(&step.ty)].to_vec()
            }
            Op::Call(function, args) => self.call(function, args, cells)?,
        })
    }

    fn handle(&self, index: usize) -> Option<usize> {
        let texture = &self.program.textures[index];
        match texture.source {
            TextureSource::SceneColor => Some(SCENE_COLOR),
            TextureSource::SceneDepth => Some(SCENE_DEPTH),
            _ if texture.is_sprite => Some(SPRITE),
            _ => self.resources.slots.textures.iter().position(|&known| known == index),
        }
    }

    fn convert(&mut self, source: Cell, from: u8, to: &Ty) -> Option<Vec<Cell>> {
        match *to {
            Ty::Vector(Scalar::Bool, _) => self.emit(Builtin::ToBool as usize, vec![source], 1),
            Ty::Vector(Scalar::Int, _) => self.emit(Builtin::ToInt as usize, vec![source], 1),
            // A number that fills a short vector still needs the vector's padding.
            Ty::Vector(_, width @ (2 | 3)) if from == 1 => self.swizzle(source, [0; 4], width),
            _ => Some(vec![source]),
        }
    }

    /// Components 4 and 5 stand for 0 and 1.
    fn swizzle(&mut self, source: Cell, pattern: [u8; 4], width: u8) -> Option<Vec<Cell>> {
        let lanes = widened(pattern.map(f32::from), width, [4.0, 5.0]);
        self.emit(Builtin::Swizzle as usize, vec![source, Cell::Constant(lanes)], 1)
    }

    fn call(
        &mut self,
        function: &Arc<Function>,
        args: &[StepId],
        cells: &Cells,
    ) -> Option<Vec<Cell>> {
        let operation = Builtin::ALL.len() + self.vocabulary.number(function)?;
        let result_count = cell_count(&function.result);
        let operands = |handle: f32| -> Vec<Cell> {
            let program = self.program;
            let of = |arg: &StepId| match program.step(*arg).op {
                Op::Branch(_) => vec![Cell::Constant([handle; 4])],
                _ => cells[arg].clone(),
            };
            args.iter().flat_map(of).collect()
        };
        let branch = args.iter().find_map(|&arg| match self.program.step(arg).op {
            Op::Branch(root) => Some(root),
            _ => None,
        });
        let Some(root) = branch else { return self.emit(operation, operands(0.0), result_count) };

        // WGSL cannot recurse, so a function cannot run a branch's instructions. Instead it runs
        // once for each evaluation, to say where that is, given what the earlier ones gave.
        let (first, count) = (self.next_seen, function.work.evaluations as usize);
        self.next_seen = Some(first + count).filter(|&end| end <= REGISTERS)?;
        let runs: Vec<Vec<Cell>> =
            (0..=count).map(|wanted| operands((first * REGISTERS + wanted) as f32)).collect();
        let mut results = Vec::new();
        for (wanted, operands) in runs.into_iter().enumerate() {
            results = self.emit(operation, operands, result_count)?;
            if wanted < count {
                let uv = self.emit(Builtin::AskedUv as usize, Vec::new(), 1)?[0];
                let operands = self.run(&[root], uv)?;
                self.code.push(Instruction {
                    operation: Builtin::Copy as usize,
                    operands,
                    results: vec![Cell::Register(first + wanted)],
                });
            }
        }
        self.next_seen = first;
        Some(results)
    }

    fn emit(
        &mut self,
        operation: usize,
        operands: Vec<Cell>,
        result_count: usize,
    ) -> Option<Vec<Cell>> {
        let results: Vec<Cell> =
            (self.temporaries..self.temporaries + result_count).map(Cell::Temporary).collect();
        self.temporaries += result_count;
        self.code.push(Instruction { operation, operands, results: results.clone() });
        (self.code.len() <= MOST_INSTRUCTIONS).then_some(results)
    }
}

pub fn cell_count(ty: &Ty) -> usize {
    ty.parts().iter().map(cell_count).sum::<usize>().max(1)
}

fn widened([x, y, z, w]: [f32; 4], width: u8, [zero, one]: [f32; 2]) -> [f32; 4] {
    match width {
        1 => [x; 4],
        2 => [x, y, zero, one],
        3 => [x, y, z, one],
        _ => [x, y, z, w],
    }
}

fn constant_cells(value: &Constant) -> Vec<Cell> {
    match value.parts() {
        [] => vec![Cell::Constant(widened(value.numbers(), value.ty().width(), [0.0, 1.0]))],
        parts => parts.iter().flat_map(constant_cells).collect(),
    }
}
