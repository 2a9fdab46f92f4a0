//! A rough count of what code does for one pixel, with every loop at its longest.

use std::ops::Add;

use super::{Expr, Math, Operator, Statement};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cost {
    /// Operations on single numbers.
    pub instructions: u64,
    pub texture_reads: u64,
}

impl Cost {
    pub fn times(self, count: u64) -> Self {
        Self {
            instructions: self.instructions.saturating_mul(count),
            texture_reads: self.texture_reads.saturating_mul(count),
        }
    }
}

impl Add for Cost {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            instructions: self.instructions.saturating_add(other.instructions),
            texture_reads: self.texture_reads.saturating_add(other.texture_reads),
        }
    }
}

/// What a function does, along with the functions that it calls.
#[derive(Clone, Copy, Debug, Default)]
pub struct Work {
    pub cost: Cost,
    /// How often it evaluates a branch.
    pub evaluations: u64,
    /// It takes a derivative, which only the fragment stage can.
    pub derives: bool,
    /// It leaves a mip level to the hardware, itself or perhaps through a branch.
    pub picks_mips: bool,
    /// How many calls deep it goes.
    pub depth: u32,
}

impl Work {
    pub fn of(body: &[Statement]) -> Self {
        body.iter().fold(Self::default(), |work, statement| {
            let own =
                statement.expressions().map(Self::of_expression).fold(Self::default(), Self::and);
            work.and(match statement {
                Statement::If(_, accept, reject) => own.and(Self::of(accept)).and(Self::of(reject)),
                Statement::For(counter, body) => own.and(Self::of(body)).times(counter.most_turns),
                _ => own,
            })
        })
    }

    /// Whether it compares neighbouring pixels, which is undefined where they took other paths.
    pub fn needs_neighbours(&self) -> bool {
        self.derives || self.picks_mips
    }

    fn of_expression(expr: &Expr) -> Self {
        let width =
            u64::from(expr.args.first().map_or(1, |first| first.ty.width().max(expr.ty.width())));
        let mut own = Self::default();
        match &expr.op {
            Operator::Binary(_) if expr.args.iter().any(|operand| operand.ty.width() == 0) => {
                own.cost.instructions = 16;
            }
            Operator::Binary(_) | Operator::Select | Operator::Cast => {
                own.cost.instructions = width
            }
            Operator::Math(math) => {
                own.cost.instructions = width * math.weight();
                own.derives = matches!(math, Math::Ddx | Math::Ddy | Math::Fwidth);
            }
            Operator::Call(callee) => own = Self { depth: callee.work.depth + 1, ..callee.work },
            Operator::Sample => {
                own.cost.texture_reads = 1;
                own.picks_mips = expr.args.len() == 2;
            }
            Operator::Evaluate => (own.evaluations, own.picks_mips) = (1, true),
            _ => {}
        }
        expr.args.iter().map(Self::of_expression).fold(own, Self::and)
    }

    fn and(self, other: Self) -> Self {
        Self {
            cost: self.cost + other.cost,
            evaluations: self.evaluations.saturating_add(other.evaluations),
            derives: self.derives || other.derives,
            picks_mips: self.picks_mips || other.picks_mips,
            depth: self.depth.max(other.depth),
        }
    }

    fn times(self, count: u64) -> Self {
        Self {
            cost: self.cost.times(count),
            evaluations: self.evaluations.saturating_mul(count),
            ..self
        }
    }
}
