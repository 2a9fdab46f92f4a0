//! Appends instructions to a stage's code.

use super::code::{Cell, Code, Instruction, filled};
use super::encode::MAX_INSTRUCTIONS;
use super::primitives::Primitive;

/// Each method gives `None` once the code is too long for a tape.
pub struct Emitter {
    pub code: Code,
    /// How often a pixel may run what is emitted now.
    pub runs: u64,
    labels: usize,
}

impl Emitter {
    pub fn new(registers: usize) -> Self {
        Self { code: Code { registers, ..Code::default() }, runs: 1, labels: 0 }
    }

    pub fn swizzle(&mut self, source: Cell, pattern: [u8; 4], width: u8) -> Option<Cell> {
        if width > 1 && pattern.into_iter().take(width.into()).eq(0..width) {
            return Some(source);
        }
        let lanes = filled(pattern.map(f32::from), width);
        self.primitive(Primitive::Swizzle, &[source, Cell::Constant(lanes)])
    }

    pub fn primitive(&mut self, primitive: Primitive, operands: &[Cell]) -> Option<Cell> {
        self.emit(primitive.operation()?, operands.to_vec(), 1, true)?.pop()
    }

    /// Copies a value into a cell that exists already.
    pub fn store(&mut self, value: Cell, into: Cell) -> Option<()> {
        self.push(Primitive::Copy.operation()?, vec![value], vec![into], true)
    }

    pub fn label(&mut self) -> Cell {
        self.labels += 1;
        Cell::Label(self.labels)
    }

    pub fn place(&mut self, label: Cell) -> Option<()> {
        self.store(Cell::number(0.0), label)
    }

    pub fn jump_unless(&mut self, test: Cell, label: Cell) -> Option<()> {
        self.emit(Primitive::Jump.operation()?, vec![test, label], 1, false).map(drop)
    }

    pub fn load(&mut self, operation: usize) -> Cell {
        if let Some(known) = self.code.loads.iter().find(|load| load.operation == operation) {
            return known.results[0];
        }
        let cell = self.temporary();
        let (operands, results) = (Vec::new(), vec![cell]);
        self.code.loads.push(Instruction { operation, operands, results, is_pure: true, runs: 1 });
        cell
    }

    pub fn emit(
        &mut self,
        operation: usize,
        operands: Vec<Cell>,
        result_count: usize,
        is_pure: bool,
    ) -> Option<Vec<Cell>> {
        let results: Vec<Cell> = (0..result_count).map(|_| self.temporary()).collect();
        self.push(operation, operands, results.clone(), is_pure)?;
        Some(results)
    }

    fn push(
        &mut self,
        operation: usize,
        operands: Vec<Cell>,
        results: Vec<Cell>,
        is_pure: bool,
    ) -> Option<()> {
        let runs = self.runs;
        self.code.instructions.push(Instruction { operation, operands, results, is_pure, runs });
        (self.code.instructions.len() <= MAX_INSTRUCTIONS).then_some(())
    }

    fn temporary(&mut self) -> Cell {
        self.code.temporaries += 1;
        Cell::Temporary(self.code.temporaries - 1)
    }
}
