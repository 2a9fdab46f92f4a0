//! Expressions, statements and functions. Functions are pure, so any expression can be moved,
//! repeated or dropped.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use super::math::lanewise;
use super::{BinaryOp, Constant, External, Math, Ty, Work};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Expr {
    pub op: Operator,
    pub args: Vec<Expr>,
    pub ty: Ty,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    Constant(Constant),
    /// An index into the function's locals, which start with its arguments.
    Local(usize),
    /// A vector from one number or from pieces; anything else from its parts.
    Compose,
    /// As many of these components as the type is wide.
    Swizzle([u8; 4]),
    Member(usize),
    Index,
    Negate,
    Not,
    BitNot,
    Binary(BinaryOp),
    /// Condition, value if true, value if false.
    Select,
    Math(Math),
    /// To another kind of scalar, at the same width.
    Cast,
    /// Between floats and integers of the same bits.
    Bitcast,
    Call(Arc<Function>),
    /// Texture and UV, then nothing, a level, or two gradients.
    Sample,
    TextureSize,
    /// Branch and UV.
    Evaluate,
    /// Only in a lowered shader.
    External(External),
}

impl Expr {
    pub fn new(op: Operator, args: Vec<Self>, ty: Ty) -> Self {
        Self { op, args, ty }
    }

    pub fn constant(value: Constant) -> Self {
        Self { ty: value.ty(), op: Operator::Constant(value), args: Vec::new() }
    }

    pub fn local(index: usize, ty: Ty) -> Self {
        Self::new(Operator::Local(index), Vec::new(), ty)
    }

    /// A number, or a vector that it fills.
    pub fn filled(ty: &Ty, number: f64) -> Self {
        Self::constant(lanewise(ty, |_| number))
    }

    pub fn binary(op: BinaryOp, left: Self, right: Self, ty: Ty) -> Self {
        Self::new(Operator::Binary(op), vec![left, right], ty)
    }

    /// A vector's component, or a column, an element or a field.
    pub fn part(self, index: usize) -> Self {
        let (op, ty) = match &self.ty {
            Ty::Vector(_, 1) => return self,
            Ty::Vector(scalar, _) => (Operator::Swizzle([index as u8; 4]), Ty::Vector(*scalar, 1)),
            Ty::Struct(layout) => (Operator::Member(index), layout.fields[index].1.clone()),
            whole => {
                let ty = whole.parts().swap_remove(index);
                let index = Self::filled(&Ty::INT, index as f64);
                return Self::new(Operator::Index, vec![self, index], ty);
            }
        };
        Self::new(op, vec![self], ty)
    }

    /// The local that this names, or names a part of.
    pub fn root(&self) -> Option<usize> {
        match self.op {
            Operator::Local(local) => Some(local),
            Operator::Swizzle(_) | Operator::Member(_) | Operator::Index => self.args[0].root(),
            _ => None,
        }
    }

    pub fn as_constant(&self) -> Option<&Constant> {
        match &self.op {
            Operator::Constant(value) => Some(value),
            _ => None,
        }
    }

    /// The one number that fills this vector, if it was made that way.
    pub fn splatted(&self) -> Option<&Self> {
        match (&self.op, self.args.as_slice()) {
            (Operator::Compose, [only]) if only.ty.width() == 1 && self.ty.width() > 1 => {
                Some(only)
            }
            _ => None,
        }
    }

    /// The elements of an array that is written out.
    pub fn array_elements(&self) -> Option<Vec<Self>> {
        match (&self.ty, &self.op) {
            (Ty::Array(..), Operator::Compose) => Some(self.args.clone()),
            (Ty::Array(..), Operator::Constant(Constant::Composite(_, parts))) => {
                Some(parts.iter().cloned().map(Self::constant).collect())
            }
            _ => None,
        }
    }

    pub fn visit(&self, visitor: &mut impl FnMut(&Self)) {
        visitor(self);
        for argument in &self.args {
            argument.visit(visitor);
        }
    }

    /// Whether it only names or rearranges values, so that repeating it repeats no work.
    pub fn is_free(&self) -> bool {
        match self.op {
            Operator::Constant(_) | Operator::Local(_) => true,
            Operator::External(External::Code(_)) => false,
            Operator::External(_) => self.args.is_empty(),
            Operator::Swizzle(_) | Operator::Member(_) | Operator::Compose => {
                self.args.len() == 1 && self.args[0].is_free()
            }
            _ => false,
        }
    }

    pub fn size(&self) -> usize {
        1 + self.args.iter().map(Self::size).sum::<usize>()
    }

    pub fn uses_of(&self, local: usize) -> usize {
        usize::from(self.op == Operator::Local(local))
            + self.args.iter().map(|argument| argument.uses_of(local)).sum::<usize>()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Statement {
    /// Declares a local; [`Local::mutable`] says whether it is assigned later.
    Declare(usize, Expr),
    Assign(Expr, Expr),
    If(Expr, Vec<Statement>, Vec<Statement>),
    For(Counter, Vec<Statement>),
    Break,
    Continue,
    Return(Expr),
}

/// A whole-number local that only its loop changes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Counter {
    pub local: usize,
    pub start: i32,
    pub step: i32,
    pub condition: Expr,
    pub max_iterations: u64,
}

impl Counter {
    /// One that takes exactly `iterations` iterations.
    pub fn fixed(local: usize, start: i32, step: i32, iterations: u64) -> Self {
        let end = Expr::filled(&Ty::INT, f64::from(start) + f64::from(step) * iterations as f64);
        let test = if step > 0 { BinaryOp::Less } else { BinaryOp::Greater };
        let condition = Expr::binary(test, Expr::local(local, Ty::INT), end, Ty::BOOL);
        Self { local, start, step, condition, max_iterations: iterations }
    }

    /// Whether neither side of its condition is a constant.
    pub fn has_open_end(&self) -> bool {
        self.condition.args.iter().all(|side| side.as_constant().is_none())
    }

    /// Its value during an iteration, the first of which is 0.
    pub fn value(&self, iteration: u64) -> Constant {
        lanewise(&Ty::INT, |_| f64::from(self.start) + f64::from(self.step) * iteration as f64)
    }
}

impl Statement {
    pub fn break_unless(condition: Expr) -> Self {
        let is_over = Expr::new(Operator::Not, vec![condition], Ty::BOOL);
        Self::If(is_over, vec![Self::Break], Vec::new())
    }

    /// The locals that a block assigns and does not declare, once for each assignment.
    pub fn outer_assigned(block: &[Self]) -> Vec<usize> {
        let (mut declared, mut assigned) = (Vec::new(), Vec::new());
        for statement in block {
            statement.visit(&mut |part| match part {
                Self::Declare(local, _) => declared.push(*local),
                Self::Assign(target, _) => assigned.extend(target.root()),
                _ => {}
            });
        }
        assigned.retain(|local| !declared.contains(local));
        assigned
    }

    /// Visits this statement and those inside it.
    pub fn visit<'a>(&'a self, visitor: &mut impl FnMut(&'a Self)) {
        visitor(self);
        let (first, second): (&[Self], &[Self]) = match self {
            Self::If(_, accept, reject) => (accept, reject),
            Self::For(_, body) => (body, &[]),
            _ => return,
        };
        for statement in first.iter().chain(second) {
            statement.visit(visitor);
        }
    }

    /// The expressions of this statement alone.
    pub fn expressions(&self) -> impl Iterator<Item = &Expr> {
        let (first, second) = match self {
            Self::Declare(_, value) | Self::If(value, ..) | Self::Return(value) => {
                (Some(value), None)
            }
            Self::Assign(target, value) => (Some(target), Some(value)),
            Self::For(counter, _) => (Some(&counter.condition), None),
            Self::Break | Self::Continue => (None, None),
        };
        first.into_iter().chain(second)
    }

    /// Visits every part of every expression in and under this statement.
    pub fn visit_expressions(&self, visitor: &mut impl FnMut(&Expr)) {
        self.visit(&mut |statement| statement.expressions().for_each(|root| root.visit(visitor)));
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Local {
    pub name: String,
    pub ty: Ty,
    pub mutable: bool,
}

#[derive(Debug)]
pub struct Function {
    pub name: String,
    pub arity: usize,
    pub locals: Vec<Local>,
    pub result: Ty,
    pub body: Vec<Statement>,
    pub shortcuts: Vec<Shortcut>,
    pub work: Work,
    inline: bool,
    fingerprint: u64,
}

/// A cheaper function that gives the same result wherever `condition` holds of the arguments.
#[derive(Debug, Hash)]
pub struct Shortcut {
    pub condition: Expr,
    pub function: Arc<Function>,
}

impl Function {
    /// With `inline`, a body that only returns is printed in place of each call.
    pub fn new(
        name: String,
        arity: usize,
        locals: Vec<Local>,
        result: Ty,
        body: Vec<Statement>,
        shortcuts: Vec<Shortcut>,
        inline: bool,
    ) -> Self {
        let mut hasher = DefaultHasher::new();
        (&name, arity, &locals, &result, &body, &shortcuts, inline).hash(&mut hasher);
        let (work, fingerprint) = (Work::of(&body), hasher.finish());
        Self { name, arity, locals, result, body, shortcuts, work, inline, fingerprint }
    }

    pub fn arguments(&self) -> &[Local] {
        &self.locals[..self.arity]
    }

    pub fn inline_body(&self) -> Option<&Expr> {
        match self.body.as_slice() {
            [Statement::Return(value)] if self.inline => Some(value),
            _ => None,
        }
    }

    /// Visits every part of every expression in the body.
    pub fn visit_expressions(&self, visitor: &mut impl FnMut(&Expr)) {
        self.body.iter().for_each(|statement| statement.visit_expressions(visitor));
    }
}

/// By content, so that a helper lifted along with two different nodes is printed once.
impl PartialEq for Function {
    fn eq(&self, other: &Self) -> bool {
        self.fingerprint == other.fingerprint
    }
}

impl Eq for Function {}

impl Hash for Function {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.fingerprint.hash(state);
    }
}
