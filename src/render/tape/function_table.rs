//! The functions that an interpreter has a case for, each with its opcode.

use std::sync::{Arc, LazyLock};

use rustc_hash::{FxHashMap, FxHashSet};

use super::encode::{FIRST_BRANCH_RESULT, FIRST_VALUE};
use super::primitives::{FIRST_FUNCTION, is_primitive};
use crate::compile::{Op, Program};
use crate::ir::{Expr, Function, Local, Operator, Statement, Ty};
use crate::library::helper;

/// Each adds to the time that an interpreter takes to compile. The rest are expanded.
const MAX_FUNCTIONS: usize = 400;
/// More than any noise takes.
const MARCH_INSTRUCTIONS: u64 = 5000;
/// What cannot be expanded: a hash works on bits, and an edge is smoothed over the pixels drawn.
const BASIC_HELPERS: &[&str] = &["hash", "signed_hash", "coverage"];
/// What the noises and parallax repeat, and would fill a tape with, and the rarer hash.
const LONG_HELPERS: &[&str] = &["gradient_at", "solid_lattice", "ray_crossing", "tchou_hash"];

#[derive(Clone, Default)]
pub struct FunctionTable {
    pub functions: Vec<Arc<Function>>,
    numbers: FxHashMap<Arc<Function>, usize>,
}

impl FunctionTable {
    /// What the program calls, whether a pass reaches it or not.
    pub fn of(program: &Program) -> Self {
        let calls = program.steps.iter().filter_map(|step| match &step.op {
            Op::Call(function, _) if !is_primitive(function) => Some(function),
            _ => None,
        });
        let mut table = Self::default();
        for function in calls {
            if table.functions.len() < MAX_FUNCTIONS {
                table.add(function);
            }
        }
        table
    }

    /// With what expanded functions call: the most common of it, or all.
    pub fn with_helpers(mut self, all: bool) -> Self {
        let names = BASIC_HELPERS.iter().chain(LONG_HELPERS.iter().filter(|_| all));
        names.flat_map(|name| helper(name, 1)).for_each(|function| self.add(&function));
        (1..=4).filter(|&arity| all || arity == 2).for_each(|arity| self.add(texture_read(arity)));
        self
    }

    pub fn operation(&self, function: &Arc<Function>) -> Option<usize> {
        self.numbers.get(function).map(|number| FIRST_FUNCTION + number)
    }

    /// How many registers an interpreter of these functions has. They slow every pixel, so it has
    /// many only for a filter's results, or for a march that an edit would have it expand.
    pub fn registers(&self) -> usize {
        let needs_many = |it: &Arc<Function>| {
            it.work.evaluations > 0 || it.work.cost.instructions > MARCH_INSTRUCTIONS
        };
        if self.functions.iter().any(needs_many) { FIRST_VALUE } else { FIRST_BRANCH_RESULT }
    }

    /// How many of the other's functions it lacks.
    pub fn lacks(&self, other: &Self) -> usize {
        other.functions.iter().filter(|function| !self.numbers.contains_key(*function)).count()
    }

    /// Whether it has a case for any function that `narrow` would expand to run `wanted`.
    pub fn expands_less(&self, narrow: &Self, wanted: &Self) -> bool {
        let (mut waiting, mut seen) = (wanted.functions.clone(), FxHashSet::default());
        while let Some(function) = waiting.pop() {
            if narrow.numbers.contains_key(&function) || !seen.insert(Arc::clone(&function)) {
                continue;
            }
            if self.numbers.contains_key(&function) {
                return true;
            }
            for statement in &function.body {
                statement.visit_expressions(&mut |expr| match &expr.op {
                    Operator::Call(callee) => waiting.push(Arc::clone(callee)),
                    Operator::Sample | Operator::TextureSize => {
                        waiting.push(Arc::clone(texture_read(expr.args.len())))
                    }
                    _ => {}
                });
            }
        }
        false
    }

    fn add(&mut self, function: &Arc<Function>) {
        if !self.numbers.contains_key(function) {
            self.numbers.insert(Arc::clone(function), self.functions.len());
            self.functions.push(Arc::clone(function));
        }
    }
}

/// The function that reads a texture with this many arguments. With one it gives the size.
pub fn texture_read(arity: usize) -> &'static Arc<Function> {
    static READS: LazyLock<[Arc<Function>; 4]> = LazyLock::new(|| {
        [&[][..], &[2], &[2, 1], &[2, 2, 2]].map(|widths: &[u8]| {
            let types = [Ty::Texture].into_iter().chain(widths.iter().map(|&it| Ty::floats(it)));
            let args = Vec::from_iter(types.enumerate().map(|(index, ty)| Expr::local(index, ty)));
            let local = |(index, arg): (usize, &Expr)| Local {
                name: format!("given_{index}"),
                ty: arg.ty.clone(),
                mutable: false,
            };
            let locals = Vec::from_iter(args.iter().enumerate().map(local));
            let (op, ty) = match widths {
                [] => (Operator::TextureSize, Ty::floats(2)),
                _ => (Operator::Sample, Ty::floats(4)),
            };
            let body = vec![Statement::Return(Expr::new(op, args, ty.clone()))];
            let name = "texture_read".to_owned();
            Arc::new(Function::new(name, locals.len(), locals, ty, body, Vec::new(), false))
        })
    });
    &READS[arity - 1]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_helper_is_in_the_library() {
        for name in BASIC_HELPERS.iter().chain(LONG_HELPERS) {
            assert!(helper(name, 1).is_ok(), "{name}");
        }
    }
}
