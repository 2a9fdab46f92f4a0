//! A rough instruction count for one pixel, with every loop at its maximum iterations.

use std::ops::Add;

use super::{BinaryOp, Bounds, Counter, Expr, Function, Local, Math, Operator, Scalar, Statement};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cost {
    /// Operations on single numbers.
    pub instructions: u64,
    pub texture_reads: u64,
}

impl Cost {
    pub fn of(expr: &Expr) -> Self {
        Work::of_value(expr).cost
    }

    /// That of a call whose arguments lie within these bounds, which can shorten its loops.
    pub fn of_call(function: &Function, arguments: Vec<Bounds>) -> Self {
        let bounds = bounds_of_locals(&function.body, &function.locals, arguments);
        Work::within(&function.body, Some(&bounds)).cost
    }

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
    /// Its divisions and roundings, which a GPU does at a fraction of its usual rate.
    slow_instructions: u64,
    /// How often it evaluates a branch.
    pub evaluations: u64,
    /// It takes a derivative, which only the fragment stage can.
    pub derives: bool,
    /// It is discontinuous: it compares or rounds, so the least change of an argument can change its result by much.
    pub jumps: bool,
    /// It leaves a mip level to the hardware, itself or perhaps through a branch.
    pub picks_mips: bool,
    /// It has a loop whose end is not a constant.
    pub has_open_loop: bool,
    /// How many calls deep it goes.
    pub depth: u32,
}

impl Work {
    pub fn of(body: &[Statement]) -> Self {
        Self::within(body, None)
    }

    pub fn of_value(expr: &Expr) -> Self {
        Self::of_expression(expr, None)
    }

    /// Its instructions, with the slow ones counted three times.
    pub fn weight(&self) -> u64 {
        self.cost.instructions.saturating_add(self.slow_instructions.saturating_mul(2))
    }

    fn within(body: &[Statement], locals: Option<&[Bounds]>) -> Self {
        body.iter().fold(Self::default(), |work, statement| {
            let own = statement.expressions().map(|expr| Self::of_expression(expr, locals));
            let own = own.fold(Self::default(), Self::and);
            work.and(match statement {
                Statement::If(_, accept, reject) => {
                    own.and(Self::within(accept, locals)).and(Self::within(reject, locals))
                }
                Statement::For(counter, body) => {
                    let has_open_loop = counter.has_open_end();
                    let iterations =
                        locals.map_or(counter.max_iterations, |locals| iterations(counter, locals));
                    Self { has_open_loop, ..own }.and(Self::within(body, locals)).times(iterations)
                }
                _ => own,
            })
        })
    }

    /// Whether it compares neighbouring pixels, which is undefined where they took other paths.
    pub fn needs_neighbours(&self) -> bool {
        self.derives || self.picks_mips
    }

    fn of_expression(expr: &Expr, locals: Option<&[Bounds]>) -> Self {
        let width =
            u64::from(expr.args.first().map_or(1, |first| first.ty.width().max(expr.ty.width())));
        let mut own = Self::default();
        let is_slow = match &expr.op {
            Operator::Binary(BinaryOp::Divide) => expr.args[1].as_constant().is_none(),
            op => {
                matches!(op, Operator::Math(Math::Ceil | Math::Floor | Math::Fract | Math::Round))
            }
        };
        own.slow_instructions = if is_slow { width } else { 0 };
        match &expr.op {
            Operator::Binary(_) if expr.args.iter().any(|operand| operand.ty.width() == 0) => {
                own.cost.instructions = 16;
            }
            Operator::Binary(_) | Operator::BitNot | Operator::Select | Operator::Cast => {
                own.cost.instructions = width;
                own.jumps = expr.ty.scalar() != Some(Scalar::Float);
            }
            Operator::Math(math) => {
                own.cost.instructions = width * math.weight();
                own.derives = matches!(math, Math::Ddx | Math::Ddy | Math::Fwidth);
                own.jumps = math.jumps();
            }
            Operator::Call(callee) => {
                own = Self { depth: callee.work.depth + 1, ..callee.work };
                if let Some(locals) = locals.filter(|_| own.has_open_loop) {
                    let bounds = expr.args.iter().map(|argument| Bounds::of(argument, locals));
                    own.cost = Cost::of_call(callee, bounds.collect());
                }
            }
            Operator::Sample => {
                own.cost.texture_reads = 1;
                own.picks_mips = expr.args.len() == 2;
            }
            Operator::Bitcast => own.jumps = true,
            Operator::Evaluate => (own.evaluations, own.picks_mips) = (1, true),
            _ => {}
        }
        expr.args.iter().map(|operand| Self::of_expression(operand, locals)).fold(own, Self::and)
    }

    fn and(self, other: Self) -> Self {
        Self {
            cost: self.cost + other.cost,
            slow_instructions: self.slow_instructions.saturating_add(other.slow_instructions),
            evaluations: self.evaluations.saturating_add(other.evaluations),
            derives: self.derives || other.derives,
            jumps: self.jumps || other.jumps,
            picks_mips: self.picks_mips || other.picks_mips,
            has_open_loop: self.has_open_loop || other.has_open_loop,
            depth: self.depth.max(other.depth),
        }
    }

    fn times(self, count: u64) -> Self {
        Self {
            cost: self.cost.times(count),
            slow_instructions: self.slow_instructions.saturating_mul(count),
            evaluations: self.evaluations.saturating_mul(count),
            ..self
        }
    }
}

fn bounds_of_locals(body: &[Statement], locals: &[Local], mut bounds: Vec<Bounds>) -> Vec<Bounds> {
    bounds.resize(locals.len(), Bounds::UNKNOWN);
    for statement in body {
        statement.visit(&mut |inner| {
            if let Statement::Declare(local, value) = inner
                && !locals[*local].mutable
            {
                bounds[*local] = Bounds::of(value, &bounds);
            }
        });
    }
    bounds
}

/// Lowers each loop's maximum to what arguments within these bounds allow. It stays at least 1, as
/// a driver compiles even a loop that never runs.
pub fn shorten_loops(body: &mut [Statement], locals: &[Local], arguments: Vec<Bounds>) {
    let bounds = bounds_of_locals(body, locals, arguments);
    for statement in body {
        statement.edit_all(&mut |inner| {
            if let Statement::For(counter, _) = inner {
                counter.max_iterations = iterations(counter, &bounds).max(1);
            }
        });
    }
}

/// How many iterations come before the first whose condition is surely false.
fn iterations(counter: &Counter, locals: &[Bounds]) -> u64 {
    let mut locals = locals.to_vec();
    let is_over = |iteration: &u64| {
        let count = (f64::from(counter.start) + f64::from(counter.step) * *iteration as f64) as f32;
        locals[counter.local] = Bounds([(count, count); 4]);
        Bounds::of(&counter.condition, &locals).0[0].1 <= 0.0
    };
    (0..counter.max_iterations).find(is_over).unwrap_or(counter.max_iterations)
}
