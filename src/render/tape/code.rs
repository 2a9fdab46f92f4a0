//! A shader stage's instructions, before register allocation.
//!
//! Every value is one or more cells of four floats. A number fills its cell, and a short vector
//! leaves anything in the rest. A matrix has a cell for each column.

use crate::ir::{Constant, Ty};

/// How much a GPU computes in the time that it takes to fetch and decode one.
pub const ARITHMETIC_IN_AN_INSTRUCTION: f32 = 60.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cell {
    /// It gets a register later. Only those that hold a value across a jump are written again.
    Temporary(usize),
    Register(usize),
    /// An index into the slots' uniforms.
    Value(usize),
    Constant([f32; 4]),
    /// The result of the instruction after which a jump lands.
    Label(usize),
}

impl Cell {
    pub const fn number(number: f32) -> Self {
        Self::Constant([number; 4])
    }

    pub fn temporary(&self) -> Option<usize> {
        if let Self::Temporary(index) = *self { Some(index) } else { None }
    }
}

pub struct Instruction {
    pub operation: usize,
    pub operands: Vec<Cell>,
    pub results: Vec<Cell>,
    /// Whether it does nothing but give its results.
    pub is_pure: bool,
    /// How often a pixel runs it.
    pub runs: u64,
}

/// What one stage runs.
#[derive(Default)]
pub struct Code {
    /// These come first. Their operation is the number of a cell of the scene or of a varying.
    pub loads: Vec<Instruction>,
    pub instructions: Vec<Instruction>,
    pub roots: Vec<Cell>,
    pub temporaries: usize,
    /// The interpreter's registers.
    pub registers: usize,
    /// The arithmetic within the functions that it calls.
    pub arithmetic: u64,
}

impl Code {
    /// Such as a matrix's other columns, or an expanded function's other outputs.
    pub fn drop_unread(&mut self) {
        let mut is_read = vec![false; self.temporaries];
        self.roots.iter().filter_map(Cell::temporary).for_each(|index| is_read[index] = true);
        let is_needed = |it: &Instruction, is_read: &[bool]| {
            let mut results = it.results.iter();
            !it.is_pure || results.any(|cell| cell.temporary().is_none_or(|index| is_read[index]))
        };
        // A loop reads what it writes later, so one pass may not find all.
        let mut has_found = true;
        while std::mem::take(&mut has_found) {
            for instruction in self.instructions.iter().rev() {
                if is_needed(instruction, &is_read) {
                    for index in instruction.operands.iter().filter_map(Cell::temporary) {
                        has_found |= !std::mem::replace(&mut is_read[index], true);
                    }
                }
            }
        }
        self.instructions.retain(|it| is_needed(it, &is_read));
        self.loads.retain(|it| is_needed(it, &is_read));
    }

    pub fn length(&self) -> usize {
        self.loads.len() + self.instructions.len()
    }

    /// How many instructions a pixel runs.
    pub fn runs(&self) -> u64 {
        self.loads.iter().chain(&self.instructions).map(|instruction| instruction.runs).sum()
    }

    /// How long it takes, counted in plain instructions.
    pub fn cost(&self) -> f32 {
        self.runs() as f32 + self.arithmetic as f32 / ARITHMETIC_IN_AN_INSTRUCTION
    }
}

pub fn filled(lanes: [f32; 4], width: u8) -> [f32; 4] {
    if width == 1 { [lanes[0]; 4] } else { lanes }
}

pub fn constant_cells(value: &Constant) -> Vec<Cell> {
    match value.parts() {
        [] => vec![Cell::Constant(filled(value.numbers(), value.ty().width()))],
        parts => parts.iter().flat_map(constant_cells).collect(),
    }
}

pub fn cell_count(ty: &Ty) -> usize {
    ty.parts().iter().map(cell_count).sum::<usize>().max(1)
}
