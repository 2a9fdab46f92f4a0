//! From steps to instructions, over as many temporaries as they like.
//!
//! Every value is one or more cells of four floats. A number fills its cell, and a short vector
//! leaves anything in the rest. A matrix has a cell for each column.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::encode::{FIRST_SEEN, FIRST_VALUE, MOST_INSTRUCTIONS};
use super::foresight::knows_uvs_ahead;
use super::shader::{
    Builtin, SCENE_COLOR, SCENE_DEPTH, SPRITE, TEXTURES, scene_cell, varying_cell,
};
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

/// What one stage runs.
#[derive(Default)]
pub struct Code {
    /// These come first. Their operation is the number of a cell of the scene or of a varying.
    pub loads: Vec<Instruction>,
    pub instructions: Vec<Instruction>,
    pub roots: Vec<Root>,
}

#[derive(Clone, Copy)]
pub struct Root {
    pub cell: Cell,
    /// It needs no instruction before this one.
    pub start: usize,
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
    varyings: Option<&'a mut Vec<StepId>>,
    code: Code,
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
        varyings: Option<&'a mut Vec<StepId>>,
    ) -> Self {
        Self {
            program,
            vocabulary,
            resources,
            varyings,
            code: Code::default(),
            temporaries: 0,
            next_seen: FIRST_SEEN,
        }
    }

    /// With `gives_position`, the vertex's own position follows the roots.
    pub fn assemble(mut self, roots: &[StepId], gives_position: bool) -> Option<Code> {
        self.code.roots = self.run(roots, None)?;
        if gives_position {
            let cell = self.load(scene_cell(SceneInput::Position));
            self.code.roots.push(Root { cell, start: 0 });
        }
        Some(self.code)
    }

    /// `uv` stands in for the mesh's.
    fn run(&mut self, roots: &[StepId], uv: Option<Cell>) -> Option<Vec<Root>> {
        let (mut cells, mut starts) = (Cells::default(), FxHashMap::default());
        for step in self.program.body_steps(roots.iter().copied(), self.varyings.is_some()) {
            let next = self.code.instructions.len();
            let value = self.step(step, uv, &cells)?;
            cells.insert(step, value);
            let own = (self.code.instructions.len() > next).then_some(next);
            let operands = self.program.step(step).op.operands().iter();
            let start =
                operands.filter_map(|operand| starts.get(operand).copied()).chain(own).min();
            starts.extend(start.map(|start| (step, start)));
        }
        let root =
            |root| Root { cell: cells[root][0], start: starts.get(root).copied().unwrap_or(0) };
        Some(roots.iter().map(root).collect())
    }

    fn step(&mut self, id: StepId, uv: Option<Cell>, cells: &Cells) -> Option<Vec<Cell>> {
        let step = self.program.step(id);
        Some(match &step.op {
            Op::Constant(value) => constant_cells(value),
            Op::Uniform(slot) => vec![Cell::Value(self.resources.values[slot])],
            Op::Scene(SceneInput::Uv) if uv.is_some() => vec![uv?],
            Op::Scene(input) => {
                let columns = 0..cell_count(&step.ty);
                columns.map(|column| self.load(scene_cell(*input) + column)).collect()
            }
            Op::Texture(index) => vec![Cell::Constant([self.handle(*index)? as f32; 4])],
            Op::Branch(_) => vec![Cell::Constant([0.0; 4])],
            Op::PerVertex(source) => match &mut self.varyings {
                None => cells[source].clone(),
                Some(varyings) => {
                    let known =
                        varyings.iter().position(|&known| known == id).unwrap_or(varyings.len());
                    varyings.extend((known == varyings.len()).then_some(id));
                    vec![self.load(varying_cell(known))]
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
            Ty::Vector(_, width) if from > 1 && from < width => {
                let lanes = if from == 2 { [0.0, 1.0, 4.0, 5.0] } else { [0.0, 1.0, 2.0, 5.0] };
                self.emit(Builtin::Swizzle as usize, vec![source, Cell::Constant(lanes)], 1)
            }
            _ => Some(vec![source]),
        }
    }

    fn swizzle(&mut self, source: Cell, pattern: [u8; 4], width: u8) -> Option<Vec<Cell>> {
        if width > 1 && pattern.into_iter().take(width.into()).eq(0..width) {
            return Some(vec![source]);
        }
        let lanes = filled(pattern.map(f32::from), width);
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
        let program = self.program;
        let operands = |handle: usize| -> Vec<Cell> {
            let of = |arg: &StepId| match program.step(*arg).op {
                Op::Branch(_) => vec![Cell::Constant([handle as f32; 4])],
                _ => cells[arg].clone(),
            };
            args.iter().flat_map(of).collect()
        };
        let branch = args.iter().find_map(|&arg| match self.program.step(arg).op {
            Op::Branch(root) => Some(root),
            _ => None,
        });
        let Some(root) = branch else { return self.emit(operation, operands(0), result_count) };

        // WGSL cannot recurse, so a function cannot run a branch's instructions. Instead it runs
        // first only to say where it evaluates, and again when the results are there.
        let (first, count) = (self.next_seen, function.work.evaluations as usize);
        self.next_seen = Some(first + count).filter(|&end| end <= FIRST_VALUE)?;
        let asks_once = knows_uvs_ahead(function);
        for known in 0..count {
            if known == 0 || !asks_once {
                self.emit(operation, operands(first * FIRST_VALUE + known), result_count)?;
            }
            let register = Cell::Register(first + known);
            let operands = vec![self.run(&[root], Some(register))?[0].cell];
            let (operation, results) = (Builtin::Copy as usize, vec![register]);
            self.code.instructions.push(Instruction { operation, operands, results });
        }
        self.next_seen = first;
        self.emit(operation, operands(first * FIRST_VALUE + count), result_count)
    }

    fn load(&mut self, operation: usize) -> Cell {
        if let Some(known) = self.code.loads.iter().find(|load| load.operation == operation) {
            return known.results[0];
        }
        let cell = self.temporary();
        self.code.loads.push(Instruction { operation, operands: Vec::new(), results: vec![cell] });
        cell
    }

    fn emit(
        &mut self,
        operation: usize,
        operands: Vec<Cell>,
        result_count: usize,
    ) -> Option<Vec<Cell>> {
        let results: Vec<Cell> = (0..result_count).map(|_| self.temporary()).collect();
        self.code.instructions.push(Instruction { operation, operands, results: results.clone() });
        (self.code.instructions.len() <= MOST_INSTRUCTIONS).then_some(results)
    }

    fn temporary(&mut self) -> Cell {
        self.temporaries += 1;
        Cell::Temporary(self.temporaries - 1)
    }
}

pub fn cell_count(ty: &Ty) -> usize {
    ty.parts().iter().map(cell_count).sum::<usize>().max(1)
}

fn filled(lanes: [f32; 4], width: u8) -> [f32; 4] {
    if width == 1 { [lanes[0]; 4] } else { lanes }
}

fn constant_cells(value: &Constant) -> Vec<Cell> {
    match value.parts() {
        [] => vec![Cell::Constant(filled(value.numbers(), value.ty().width()))],
        parts => parts.iter().flat_map(constant_cells).collect(),
    }
}
