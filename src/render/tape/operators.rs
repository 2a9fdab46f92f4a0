//! Each operator of an expanded function, as primitives.

use super::code::{Cell, cell_count, constant_cells};
use super::expand::Expansion;
use super::function_table::texture_read;
use super::primitives::Primitive;
use crate::ir::{BinaryOp, Constant, Expr, Math, Operator, Scalar, Ty, constant_value};

/// What a swizzle's pattern names for a zero.
const ZERO_LANE: u8 = 4;

impl Expansion<'_, '_> {
    /// `args` has the cells of each of the expression's own.
    pub(super) fn apply(&mut self, expr: &Expr, args: Vec<Vec<Cell>>) -> Option<Vec<Cell>> {
        // A float cannot hold all of their bits.
        if expr.ty.scalar() == Some(Scalar::Uint) {
            return None;
        }
        if let Some(known) = folded(expr, &args) {
            return Some(constant_cells(&known));
        }
        let of_first = expr.args.first().map_or(&expr.ty, |first| &first.ty);
        let cell = match &expr.op {
            Operator::Constant(value) => return Some(constant_cells(value)),
            Operator::Compose if expr.ty.width() == 0 => return Some(args.concat()),
            Operator::Compose => {
                let widths = expr.args.iter().map(|piece| piece.ty.width());
                self.compose(args.concat().into_iter().zip(widths))
            }
            Operator::Swizzle(_) if of_first.width() == 1 => Some(args[0][0]),
            Operator::Swizzle(lanes) => self.emitter().swizzle(args[0][0], *lanes, expr.ty.width()),
            Operator::Member(field) => {
                return self.part(of_first, &args[0], Cell::number(*field as f32));
            }
            Operator::Index => return self.part(of_first, &args[0], args[1][0]),
            Operator::Negate => {
                let negated = |&cell| self.binary(BinaryOp::Multiply, cell, Cell::number(-1.0));
                return args[0].iter().map(negated).collect();
            }
            Operator::Not => self.equal(args[0][0], Cell::number(0.0)),
            Operator::Binary(op) if expr.args.iter().any(|it| it.ty.width() == 0) => {
                return self.with_matrix(*op, expr, &args[0], &args[1]);
            }
            Operator::Binary(BinaryOp::Divide) if expr.ty.scalar() == Some(Scalar::Int) => {
                self.emitter().primitive(Primitive::DivideIntegers, &args.concat())
            }
            Operator::Binary(op) => self.binary(*op, args[0][0], args[1][0]),
            Operator::Select => return self.select(args[0][0], &args[1], &args[2]),
            Operator::Math(Math::Transpose) => return self.transpose(&args[0]),
            Operator::Math(Math::Determinant) => self.determinant(&args[0]),
            Operator::Math(math) => self.math(*math, args.concat(), of_first.width()),
            Operator::Cast => match (of_first.scalar()?, expr.ty.scalar()?) {
                (_, Scalar::Bool) => self.binary(BinaryOp::NotEqual, args[0][0], Cell::number(0.0)),
                (Scalar::Float, Scalar::Int) => self.math(Math::Trunc, args.concat(), 4),
                _ => Some(args[0][0]),
            },
            Operator::Call(function) => return self.assembler.call_within(function, args),
            // Only a function's own case reads in three dimensions.
            Operator::Sample if expr.args[1].ty.width() == 3 => None,
            Operator::Sample | Operator::TextureSize => {
                return self.assembler.call_case(texture_read(args.len()), &args);
            }
            Operator::Evaluate => return self.assembler.evaluate(args[0][0], args[1][0]),
            Operator::BitNot | Operator::Bitcast | Operator::Local(_) | Operator::External(_) => {
                None
            }
        };
        Some(vec![cell?])
    }

    fn binary(&mut self, op: BinaryOp, a: Cell, b: Cell) -> Option<Cell> {
        let (primitive, operands) = match op {
            BinaryOp::Greater => (Primitive::Binary(BinaryOp::Less), [b, a]),
            BinaryOp::GreaterEqual => (Primitive::Binary(BinaryOp::LessEqual), [b, a]),
            BinaryOp::And => (Primitive::Math(Math::Min), [a, b]),
            BinaryOp::Or => (Primitive::Math(Math::Max), [a, b]),
            _ => (Primitive::Binary(op), [a, b]),
        };
        self.emitter().primitive(primitive, &operands)
    }

    /// `width` is that of the first argument.
    fn math(&mut self, math: Math, mut args: Vec<Cell>, width: u8) -> Option<Cell> {
        use Math::*;
        let a = args[0];
        // What joins a vector's components must not see the rest of its cell.
        let (vectors, spare) = match math {
            Degrees => return self.binary(BinaryOp::Multiply, a, Cell::number(1_f32.to_degrees())),
            Radians => return self.binary(BinaryOp::Multiply, a, Cell::number(1_f32.to_radians())),
            Atan => return self.math(Atan2, vec![a, Cell::number(1.0)], width),
            Distance => {
                let between = self.binary(BinaryOp::Subtract, a, args[1])?;
                return self.math(Length, vec![between], width);
            }
            All | Any => (1, 0),
            Length | Normalize => (1, ZERO_LANE),
            Dot | Reflect | Refract => (2, ZERO_LANE),
            _ => (0, 0),
        };
        let pattern = [0, 1, 2, 3].map(|lane| if lane < width { lane } else { spare });
        for vector in &mut args[..vectors] {
            *vector = self.emitter().swizzle(*vector, pattern, 4)?;
        }
        self.emitter().primitive(Primitive::Math(math), &args)
    }

    /// A vector from pieces of these widths.
    fn compose(&mut self, pieces: impl IntoIterator<Item = (Cell, u8)>) -> Option<Cell> {
        let mut pieces = pieces.into_iter();
        let (mut whole, mut filled) = pieces.next()?;
        for (piece, width) in pieces {
            let pattern = [0.0, 1.0, 2.0, 3.0].map(|lane| lane - f32::from(filled));
            let operands = [whole, piece, Cell::Constant(pattern)];
            whole = self.emitter().primitive(Primitive::Insert, &operands)?;
            filled += width;
        }
        Some(whole)
    }

    /// A component, a column, an element or a field. Beyond either end it is the last.
    fn part(&mut self, ty: &Ty, whole: &[Cell], index: Cell) -> Option<Vec<Cell>> {
        let mut parts = parts(ty, whole);
        let Some(last) = parts.pop() else {
            return Some(vec![self.emitter().primitive(Primitive::Swizzle, &[whole[0], index])?]);
        };
        if let Cell::Constant([index, ..]) = index {
            return Some(parts.get(index as usize).unwrap_or(&last).to_vec());
        }
        parts.into_iter().enumerate().try_fold(last.to_vec(), |other, (place, part)| {
            let is_it = self.equal(index, Cell::number(place as f32))?;
            self.select(is_it, part, &other)
        })
    }

    /// `whole`, with `value` in place of its [`Self::part`].
    pub(super) fn with_part(
        &mut self,
        ty: &Ty,
        whole: &[Cell],
        index: Cell,
        value: &[Cell],
    ) -> Option<Vec<Cell>> {
        if ty.width() > 0 {
            let is_it = self.equal(index, Cell::Constant([0.0, 1.0, 2.0, 3.0]))?;
            return self.select(is_it, value, whole);
        }
        let mut changed = Vec::new();
        for (place, part) in parts(ty, whole).into_iter().enumerate() {
            match self.equal(index, Cell::number(place as f32))? {
                // Another field may have another size.
                Cell::Constant([0.0, ..]) => changed.extend(part),
                is_it => changed.extend(self.select(is_it, value, part)?),
            }
        }
        Some(changed)
    }

    fn with_matrix(
        &mut self,
        op: BinaryOp,
        expr: &Expr,
        a: &[Cell],
        b: &[Cell],
    ) -> Option<Vec<Cell>> {
        let width = a.len().max(b.len());
        match [0, 1].map(|side| expr.args[side].ty.width()) {
            [0, 0 | 2..=4] if op == BinaryOp::Multiply => {
                b.iter().map(|&column| self.transform(a, column)).collect()
            }
            [2..=4, 0] => {
                let dot =
                    |&column| Some((self.math(Math::Dot, vec![a[0], column], width as u8)?, 1));
                let components: Vec<_> = b.iter().map(dot).collect::<Option<_>>()?;
                Some(vec![self.compose(components)?])
            }
            _ => (0..width).map(|it| self.binary(op, a[it % a.len()], b[it % b.len()])).collect(),
        }
    }

    fn transform(&mut self, columns: &[Cell], vector: Cell) -> Option<Cell> {
        (0..).zip(columns).try_fold(Cell::number(0.0), |sum, (lane, &column)| {
            let weight = self.emitter().swizzle(vector, [lane; 4], 1)?;
            self.emitter().primitive(Primitive::MultiplyAdd, &[column, weight, sum])
        })
    }

    fn transpose(&mut self, columns: &[Cell]) -> Option<Vec<Cell>> {
        let row = |row: u8| {
            let entry = |&column| Some((self.emitter().swizzle(column, [row; 4], 1)?, 1));
            let entries: Vec<_> = columns.iter().map(entry).collect::<Option<_>>()?;
            self.compose(entries)
        };
        (0..columns.len() as u8).map(row).collect()
    }

    /// By the minors of the first column.
    fn determinant(&mut self, columns: &[Cell]) -> Option<Cell> {
        let (&first, rest) = columns.split_first()?;
        let mut sum = Cell::number(0.0);
        for row in (0..columns.len() as u8).rev() {
            let mut term = self.emitter().swizzle(first, [row; 4], 1)?;
            if !rest.is_empty() {
                let others = [0, 1, 2, 3].map(|lane| lane + u8::from(lane >= row));
                let without = |&column| self.emitter().swizzle(column, others, rest.len() as u8);
                let minor: Vec<_> = rest.iter().map(without).collect::<Option<_>>()?;
                let minor = self.determinant(&minor)?;
                term = self.binary(BinaryOp::Multiply, term, minor)?;
            }
            sum = self.binary(BinaryOp::Subtract, term, sum)?;
        }
        Some(sum)
    }
}

/// The cells of each of a value's [`Ty::parts`].
fn parts<'a>(ty: &Ty, mut cells: &'a [Cell]) -> Vec<&'a [Cell]> {
    ty.parts().iter().filter_map(|part| cells.split_off(..cell_count(part))).collect()
}

/// The expression's value, if its arguments are constant numbers or vectors.
fn folded(expr: &Expr, args: &[Vec<Cell>]) -> Option<Constant> {
    let known = |(arg, cells): (&Expr, &Vec<Cell>)| match cells[..] {
        [Cell::Constant(numbers)] if arg.ty.width() > 0 => {
            Some(Expr::constant(Constant::from_numbers(&arg.ty, numbers)))
        }
        _ => None,
    };
    let args = expr.args.iter().zip(args).map(known).collect::<Option<_>>()?;
    constant_value(&Expr::new(expr.op.clone(), args, expr.ty.clone()))
}
