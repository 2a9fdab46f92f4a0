//! Expands a function that the interpreter lacks into operations that it has.
//!
//! Short loops are unrolled, both sides of an `if` run, and an assignment selects between the old
//! value and the new by whether the pixel would have reached it.

use super::assemble::Assembler;
use super::code::{Cell, constant_cells};
use super::emitter::Emitter;
use super::jumps::{is_long, is_long_loop};
use super::primitives::Primitive;
use crate::ir::{BinaryOp, Counter, Expr, Function, Operator, Statement};

const TRUE: Cell = Cell::number(1.0);
pub(super) const FALSE: Cell = Cell::number(0.0);

/// One call of a function.
pub struct Expansion<'a, 'b> {
    pub(super) assembler: &'a mut Assembler<'b>,
    pub(super) function: &'a Function,
    /// The cells of each, and what `reached` was where it was declared.
    pub(super) locals: Vec<(Vec<Cell>, Cell)>,
    /// Whether the pixel would have come to this statement.
    pub(super) reached: Cell,
    /// What `reached` was at the last jump that tested it.
    pub(super) tested: Cell,
    /// Whether it has left the innermost loop, or the iteration.
    pub(super) broke: Cell,
    pub(super) continued: Cell,
    returns: usize,
    pub(super) result: Option<Vec<Cell>>,
}

impl<'a, 'b> Expansion<'a, 'b> {
    /// The cells of the result. `None` if the tape is full, or if the function works on bits.
    pub fn call(
        assembler: &'a mut Assembler<'b>,
        function: &'a Function,
        arguments: Vec<Vec<Cell>>,
    ) -> Option<Vec<Cell>> {
        let mut locals = Vec::from_iter(arguments.into_iter().map(|cells| (cells, TRUE)));
        locals.resize(function.locals.len(), (Vec::new(), TRUE));
        let (reached, broke, continued) = (TRUE, FALSE, FALSE);
        let mut call = Self {
            assembler,
            function,
            locals,
            reached,
            tested: TRUE,
            broke,
            continued,
            returns: 0,
            result: None,
        };
        call.run(&function.body)?;
        call.result
    }

    pub(super) fn emitter(&mut self) -> &mut Emitter {
        &mut self.assembler.emitter
    }

    pub(super) fn run(&mut self, body: &[Statement]) -> Option<()> {
        for (index, statement) in body.iter().enumerate() {
            if self.reached == FALSE {
                break;
            }
            if self.reached != self.tested && is_long(&body[index..]) {
                return self.run_if_reached(&body[index..]);
            }
            match statement {
                Statement::Declare(local, value) => {
                    self.locals[*local] = (self.value(value)?, self.reached);
                }
                Statement::Assign(target, value) => {
                    let value = self.value(value)?;
                    self.assign(target, value)?;
                }
                Statement::If(condition, accept, reject) => {
                    self.branch(condition, accept, reject)?
                }
                Statement::For(counter, body) => self.repeat(counter, body)?,
                Statement::Break => {
                    (self.broke, self.reached) = (self.or(self.broke, self.reached)?, FALSE);
                }
                Statement::Continue => {
                    (self.continued, self.reached) =
                        (self.or(self.continued, self.reached)?, FALSE);
                }
                Statement::Return(value) => {
                    let value = self.value(value)?;
                    self.result = Some(match self.result.take() {
                        Some(earlier) => self.select(self.reached, &value, &earlier)?,
                        None => value,
                    });
                    (self.reached, self.returns) = (FALSE, self.returns + 1);
                }
            }
        }
        Some(())
    }

    fn branch(&mut self, test: &Expr, accept: &[Statement], reject: &[Statement]) -> Option<()> {
        let (before, test) = (self.reached, self.value(test)?[0]);
        let entered = self.split(test)?;
        let mut left = entered;
        for (side, body) in left.iter_mut().zip([accept, reject]) {
            self.reached = *side;
            self.run(body)?;
            *side = self.reached;
        }
        self.reached = if left == entered { before } else { self.or(left[0], left[1])? };
        Some(())
    }

    fn repeat(&mut self, counter: &Counter, body: &[Statement]) -> Option<()> {
        let outer = (self.broke, self.continued, self.tested);
        let (before, returns) = (self.reached, self.returns);
        (self.broke, self.continued) = (FALSE, FALSE);
        if is_long_loop(counter, body) {
            self.roll(counter, body)?;
        } else {
            self.unroll(counter, body)?;
        }
        let has_returned = self.returns > returns;
        self.reached = if has_returned { self.or(self.reached, self.broke)? } else { before };
        (self.broke, self.continued, self.tested) = outer;
        Some(())
    }

    fn unroll(&mut self, counter: &Counter, body: &[Statement]) -> Option<()> {
        for iteration in 0..counter.max_iterations {
            self.locals[counter.local].0 = constant_cells(&counter.value(iteration));
            self.break_unless(&counter.condition)?;
            self.iterate(body)?;
            if self.reached == FALSE {
                break;
            }
        }
        Some(())
    }

    pub(super) fn break_unless(&mut self, condition: &Expr) -> Option<()> {
        let test = self.value(condition)?[0];
        let [goes_on, stops] = self.split(test)?;
        (self.reached, self.broke) = (goes_on, self.or(self.broke, stops)?);
        Some(())
    }

    pub(super) fn iterate(&mut self, body: &[Statement]) -> Option<()> {
        self.continued = FALSE;
        self.run(body)?;
        (self.reached, self.continued) = (self.or(self.reached, self.continued)?, FALSE);
        Some(())
    }

    fn assign(&mut self, target: &Expr, value: Vec<Cell>) -> Option<()> {
        if let Operator::Local(local) = target.op {
            let (old, declared) = self.locals[local].clone();
            let is_certain = declared == self.reached;
            self.locals[local].0 =
                if is_certain { value } else { self.select(self.reached, &value, &old)? };
            return Some(());
        }
        let base = target.args.first()?;
        let whole = self.value(base)?;
        let index = match target.op {
            Operator::Swizzle([component, ..]) => Cell::number(component.into()),
            Operator::Member(field) => Cell::number(field as f32),
            _ => self.value(target.args.get(1)?)?[0],
        };
        let changed = self.with_part(&base.ty, &whole, index, &value)?;
        self.assign(base, changed)
    }

    fn value(&mut self, expr: &Expr) -> Option<Vec<Cell>> {
        self.assembler.fuel = self.assembler.fuel.checked_sub(1)?;
        if let Operator::Local(local) = expr.op {
            return Some(self.locals[local].0.clone());
        }
        let args = expr.args.iter().map(|arg| self.value(arg)).collect::<Option<Vec<_>>>()?;
        self.apply(expr, args)
    }

    /// Whether the pixel is here with `test` true, and with it false.
    fn split(&mut self, test: Cell) -> Option<[Cell; 2]> {
        let passes = match self.reached {
            TRUE => test,
            reached => self.select(test, &[reached], &[FALSE])?[0],
        };
        Some([passes, self.select(test, &[FALSE], &[self.reached])?[0]])
    }

    fn or(&mut self, a: Cell, b: Cell) -> Option<Cell> {
        if b == FALSE { Some(a) } else { Some(self.select(a, &[TRUE], &[b])?[0]) }
    }

    pub(super) fn select(&mut self, test: Cell, yes: &[Cell], no: &[Cell]) -> Option<Vec<Cell>> {
        let one = |(&yes, &no)| match test {
            _ if test == TRUE || yes == no => Some(yes),
            _ if test == FALSE => Some(no),
            _ => self.emitter().primitive(Primitive::Select, &[test, yes, no]),
        };
        yes.iter().zip(no).map(one).collect()
    }

    pub(super) fn equal(&mut self, a: Cell, b: Cell) -> Option<Cell> {
        if let (Cell::Constant(a), Cell::Constant(b)) = (a, b) {
            return Some(Cell::Constant(std::array::from_fn(|lane| f32::from(a[lane] == b[lane]))));
        }
        self.emitter().primitive(Primitive::Binary(BinaryOp::Equal), &[a, b])
    }
}
