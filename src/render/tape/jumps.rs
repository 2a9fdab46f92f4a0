//! The jumps of an expanded function: back in a long loop, and over long code that no pixel reaches.
//!
//! The pixels of a subgroup jump together or not at all. They then stay at one instruction, which
//! keeps the GPU fast and derivatives right.

use std::collections::BTreeSet;

use super::code::{Cell, cell_count, constant_cells};
use super::expand::{Expansion, FALSE};
use super::primitives::Primitive;
use crate::ir::{BinaryOp, Counter, Statement, Work};

/// The arithmetic of a block that is worth a jump.
const LONG_BLOCK: u64 = 300;
/// That of a whole loop. An unrolled one runs faster, as what depends only on its counter is folded.
const LONG_LOOP: u64 = 1000;

pub fn is_long(block: &[Statement]) -> bool {
    Work::of(block).cost.instructions > LONG_BLOCK
}

pub fn is_long_loop(counter: &Counter, body: &[Statement]) -> bool {
    let each = Work::of(body).cost.instructions;
    each > LONG_BLOCK || each * counter.max_iterations > LONG_LOOP
}

impl Expansion<'_, '_> {
    /// Emits the body once, with a jump back to it.
    pub(super) fn roll(&mut self, counter: &Counter, body: &[Statement]) -> Option<()> {
        self.locals[counter.local].0 = constant_cells(&counter.value(0));
        let mut assigned = self.assigned_in(body);
        assigned.insert(counter.local);
        let carried = self.copy_state(&assigned)?;
        self.set_state(&assigned, carried.clone());
        let [start, end] = [(); 2].map(|()| self.emitter().label());
        self.emitter().place(start)?;
        let outside = self.assembler.enter(counter.max_iterations)?;

        // The limit is tested too, so that no rounding can hang the GPU.
        let limit =
            Counter::fixed(counter.local, counter.start, counter.step, counter.max_iterations);
        self.break_unless(&limit.condition)?;
        if counter.condition != limit.condition {
            self.break_unless(&counter.condition)?;
        }
        self.jump_unless_reached(end)?;
        self.iterate(body)?;
        let operands = [self.locals[counter.local].0[0], Cell::number(counter.step as f32)];
        self.locals[counter.local].0 =
            vec![self.emitter().primitive(Primitive::Binary(BinaryOp::Add), &operands)?];

        let mut next = self.state(&assigned);
        // One may take what another held, as in a swap.
        for (cell, own) in next.iter_mut().zip(&carried) {
            if cell != own && carried.contains(cell) {
                *cell = self.emitter().primitive(Primitive::Copy, &[*cell])?;
            }
        }
        for (&value, &cell) in next.iter().zip(&carried).filter(|(value, cell)| value != cell) {
            self.emitter().store(value, cell)?;
        }
        self.emitter().jump_unless(FALSE, start)?;
        self.assembler.leave(outside);
        self.emitter().place(end)?;
        self.set_state(&assigned, carried);
        // A thumbnail takes a result where it is first written.
        let copies = self.copy_state(&assigned)?;
        self.set_state(&assigned, copies);
        Some(())
    }

    /// Runs the rest of a block, with a jump over it.
    pub(super) fn run_if_reached(&mut self, block: &[Statement]) -> Option<()> {
        let assigned = self.assigned_in(block);
        let (before, merged) = (self.state(&assigned), self.copy_state(&assigned)?);
        let (end, outside) = (self.emitter().label(), self.assembler.enter(1)?);
        let tested = self.tested;
        self.jump_unless_reached(end)?;
        self.run(block)?;
        self.tested = tested;
        let (mut after, has_left) = (self.state(&assigned), self.reached == FALSE);
        let changed = Vec::from_iter((0..after.len()).filter(|&it| after[it] != before[it]));
        for &index in &changed {
            self.emitter().store(after[index], merged[index])?;
        }
        self.assembler.leave(outside);
        self.emitter().place(end)?;
        for index in changed {
            after[index] = self.emitter().primitive(Primitive::Copy, &[merged[index]])?;
        }
        self.set_state(&assigned, after);
        if has_left {
            self.reached = FALSE;
        }
        Some(())
    }

    fn jump_unless_reached(&mut self, label: Cell) -> Option<()> {
        self.tested = self.reached;
        self.assembler.emitter.jump_unless(self.reached, label)
    }

    /// The locals from outside that a block assigns. If it returns, the result is given cells too.
    fn assigned_in(&mut self, block: &[Statement]) -> BTreeSet<usize> {
        let mut returns = false;
        for statement in block {
            statement.visit(&mut |part| returns |= matches!(part, Statement::Return(_)));
        }
        if returns {
            self.result.get_or_insert_with(|| vec![FALSE; cell_count(&self.function.result)]);
        }
        Statement::outer_assigned(block).into_iter().collect()
    }

    /// All that a block can change.
    fn state_mut(&mut self, assigned: &BTreeSet<usize>) -> impl Iterator<Item = &mut Cell> {
        let locals = self.locals.iter_mut().enumerate().filter(|(it, _)| assigned.contains(it));
        let values = locals.map(|(_, (cells, _))| cells).chain(&mut self.result).flatten();
        values.chain([&mut self.reached, &mut self.broke, &mut self.continued])
    }

    fn state(&mut self, assigned: &BTreeSet<usize>) -> Vec<Cell> {
        self.state_mut(assigned).map(|cell| *cell).collect()
    }

    fn set_state(&mut self, assigned: &BTreeSet<usize>, cells: Vec<Cell>) {
        self.state_mut(assigned).zip(cells).for_each(|(old, new)| *old = new);
    }

    fn copy_state(&mut self, assigned: &BTreeSet<usize>) -> Option<Vec<Cell>> {
        let cells = self.state(assigned).into_iter();
        cells.map(|cell| self.emitter().primitive(Primitive::Copy, &[cell])).collect()
    }
}
