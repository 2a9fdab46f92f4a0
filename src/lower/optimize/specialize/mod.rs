//! Partial evaluation of one function. Constants are folded, what the vertex stage could compute
//! becomes steps, and the rest becomes a new function that takes those steps as arguments.

mod expressions;

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::calls::is_work;
use super::rate::{Rate, Value, step_of};
use super::rewriter::Rewriter;
use crate::compile::StepId;
use crate::ir::{self, Constant, Counter, Expr, Function, Local, Operator, Statement, Ty, Work};

const MAX_ITERATIONS: u64 = 8;
/// Of a loop once it is written out.
const MAX_UNROLLED_INSTRUCTIONS: u64 = 2500;
const MAX_STEP_ARGUMENTS: usize = 24;

#[derive(Clone)]
pub enum Specialized {
    Value(Value),
    /// It takes the old arguments at the indices `kept`, and then `steps`.
    Function {
        function: Arc<Function>,
        kept: Vec<usize>,
        steps: Vec<Expr>,
    },
}

/// `known` has each argument that is a constant, or is to be read as a step. No value that changes
/// faster than `fastest` becomes a step.
pub fn specialize(
    rewriter: &mut Rewriter,
    function: &Function,
    known: &[Option<Value>],
    fastest: Rate,
) -> Option<Specialized> {
    let mut frame = Frame {
        rewriter,
        function,
        fastest,
        locals: function.arguments().to_vec(),
        values: vec![None; function.locals.len()],
        is_variable: vec![false; function.locals.len()],
        tables: FxHashMap::default(),
        names: FxHashMap::default(),
        returns: Vec::new(),
    };
    for (index, (given, local)) in known.iter().zip(function.arguments()).enumerate() {
        let own = || Value::per_pixel(Expr::local(index, local.ty.clone()));
        frame.bind(index, given.clone().filter(|it| it.rate <= fastest).unwrap_or_else(own));
    }
    let mut body = Vec::new();
    frame.block(&function.body, &mut body)?;
    match (frame.returns.as_slice(), body.last()) {
        ([only], Some(Statement::Return(_))) if only.rate.is_for_vertex() => {
            Some(Specialized::Value(only.clone()))
        }
        _ => frame.finish(body),
    }
}

struct Frame<'a> {
    rewriter: &'a mut Rewriter,
    function: &'a Function,
    fastest: Rate,
    /// Those of the new function.
    locals: Vec<Local>,
    /// What each old local holds now.
    values: Vec<Option<Value>>,
    /// Whether that is a variable of the new function. Until an assignment is in doubt, or is to a
    /// part, it only changes `values`.
    is_variable: Vec<bool>,
    /// The new locals that hold a constant array.
    tables: FxHashMap<usize, Constant>,
    /// What the function called each step.
    names: FxHashMap<StepId, String>,
    returns: Vec<Value>,
}

impl Frame<'_> {
    fn block(&mut self, body: &[Statement], out: &mut Vec<Statement>) -> Option<()> {
        for statement in body {
            if matches!(
                out.last(),
                Some(Statement::Return(_) | Statement::Break | Statement::Continue)
            ) {
                break;
            }
            self.statement(statement, out)?;
        }
        Some(())
    }

    fn statement(&mut self, statement: &Statement, out: &mut Vec<Statement>) -> Option<()> {
        match statement {
            Statement::Declare(local, value) => self.declare(*local, value, out)?,
            &Statement::Assign(Expr { op: Operator::Local(local), .. }, ref value)
                if !self.is_variable[local] =>
            {
                self.declare(local, value, out)?
            }
            Statement::Assign(target, value) => {
                self.make_variables(statement, out);
                out.push(Statement::Assign(self.residue(target)?, self.residue(value)?));
            }
            Statement::If(condition, accept, reject) => {
                let condition = self.residue(condition)?;
                if let Some(truth) = condition.as_constant() {
                    return self.block(if truth.is_true() { accept } else { reject }, out);
                }
                self.make_variables(statement, out);
                out.push(Statement::If(condition, self.nested(accept)?, self.nested(reject)?));
            }
            Statement::For(counter, body) => match self.iterations(counter, body) {
                Some(count) => {
                    for iteration in 0..count {
                        self.count(counter, iteration);
                        self.block(body, out)?;
                    }
                }
                None => {
                    self.make_variables(statement, out);
                    let local = self.add_local(counter.local, true);
                    let condition = self.residue(&counter.condition)?;
                    let counter = Counter { local, condition, ..*counter };
                    out.push(Statement::For(counter, self.nested(body)?));
                }
            },
            Statement::Break | Statement::Continue => out.push(statement.clone()),
            Statement::Return(value) => {
                let value = self.value(value)?;
                self.returns.push(value.clone());
                out.push(Statement::Return(value.expr));
            }
        }
        Some(())
    }

    fn nested(&mut self, body: &[Statement]) -> Option<Vec<Statement>> {
        let mut out = Vec::new();
        self.block(body, &mut out).map(|()| out)
    }

    fn bind(&mut self, old: usize, value: Value) {
        self.name(&value.expr, &self.function.locals[old].name);
        (self.values[old], self.is_variable[old]) = (Some(value), false);
    }

    /// Gives the index of a new local that stands for an old one from now on.
    fn add_local(&mut self, old: usize, mutable: bool) -> usize {
        let (index, local) = (self.locals.len(), &self.function.locals[old]);
        self.bind(old, Value::per_pixel(Expr::local(index, local.ty.clone())));
        self.is_variable[old] = mutable;
        self.locals.push(Local { mutable, ..local.clone() });
        index
    }

    fn declare(&mut self, old: usize, value: &Expr, out: &mut Vec<Statement>) -> Option<()> {
        let value = self.value(value)?;
        let is_alias = matches!(value.expr.op, Operator::Local(it) if !self.locals[it].mutable);
        if value.rate.is_for_vertex() || is_alias {
            let value = self.rewriter.lifted_if(value, is_work);
            self.bind(old, value);
        } else {
            let local = self.add_local(old, false);
            self.tables.extend(value.expr.as_constant().map(|table| (local, table.clone())));
            out.push(Statement::Declare(local, value.expr));
        }
        Some(())
    }

    /// Declares a variable for each local from outside `statement` that it assigns.
    fn make_variables(&mut self, statement: &Statement, out: &mut Vec<Statement>) {
        for old in Statement::outer_assigned(std::slice::from_ref(statement)) {
            if !self.is_variable[old]
                && let Some(value) = self.values[old].take()
            {
                // WebGL 1 cannot copy an array, but can fill one.
                let table = value.expr.root().and_then(|local| self.tables.get(&local));
                let value = table.cloned().map_or(value.expr, Expr::constant);
                out.push(Statement::Declare(self.add_local(old, true), value));
            }
        }
    }

    fn count(&mut self, counter: &Counter, iteration: u64) {
        self.bind(counter.local, Value::constant(Expr::constant(counter.value(iteration))));
    }

    /// Of a short loop that can be written out. A filter's is left until its branch is known.
    fn iterations(&mut self, counter: &Counter, body: &[Statement]) -> Option<u64> {
        let (work, mut is_fixed) = (Work::of(body), true);
        for statement in body {
            statement.visit(&mut |part| {
                is_fixed &= match part {
                    Statement::Break | Statement::Continue => false,
                    Statement::Assign(target, _) => {
                        target.root().is_none_or(|local| counter.condition.uses_of(local) == 0)
                    }
                    _ => true,
                }
            });
        }
        let most = MAX_ITERATIONS.min(MAX_UNROLLED_INSTRUCTIONS / work.cost.instructions.max(1));
        let most = if is_fixed && work.evaluations == 0 { most } else { 0 };
        for iteration in 0..=most {
            self.count(counter, iteration);
            if iteration == counter.max_iterations
                || !self.value(&counter.condition)?.expr.as_constant()?.is_true()
            {
                return Some(iteration);
            }
        }
        None
    }

    fn finish(mut self, mut body: Vec<Statement>) -> Option<Specialized> {
        let mut is_used = ir::remove_dead_code(&mut body, self.locals.len());
        let (old, first_step, mut steps) = (self.function, self.locals.len(), Vec::new());
        for statement in &mut body {
            statement.edit_expressions(&mut |expr| take_steps(expr, first_step, &mut steps));
        }
        // Each copy of a whole array would be an obstacle to WebGL 1.
        let mut copies_array = false;
        body.iter().for_each(|statement| {
            statement.visit(&mut |part| {
                copies_array |= matches!(part, Statement::Declare(_, value)
                    if matches!(value.ty, Ty::Array(..)) && value.array_elements().is_none());
            })
        });
        (steps.len() <= MAX_STEP_ARGUMENTS && !copies_array).then_some(())?;
        self.locals.extend(steps.iter().map(|expr: &Expr| {
            let name = step_of(expr)
                .and_then(|step| self.names.get(&step))
                .map_or("given", String::as_str);
            Local { name: name.to_owned(), ty: expr.ty.clone(), mutable: false }
        }));
        is_used.resize(self.locals.len(), true);
        let used = |range: std::ops::Range<usize>| range.filter(|&local| is_used[local]);
        let kept = Vec::from_iter(used(0..old.arity));
        let order = used(0..old.arity).chain(first_step..self.locals.len());
        let order = Vec::from_iter(order.chain(used(old.arity..first_step)));
        let locals = ir::reordered(&self.locals, &order, &mut body).0;
        let (name, arity, result) =
            (old.name.clone(), kept.len() + steps.len(), old.result.clone());
        let function = Function::new(name, arity, locals, result, body, Vec::new(), true);
        Some(Specialized::Function { function: Arc::new(function), kept, steps })
    }
}

/// Replaces each step with a local, numbered from `first`.
fn take_steps(expr: &mut Expr, first: usize, steps: &mut Vec<Expr>) {
    if step_of(expr).is_none() {
        return expr.args.iter_mut().for_each(|argument| take_steps(argument, first, steps));
    }
    let index = steps.iter().position(|known| known == expr).unwrap_or_else(|| {
        steps.push(expr.clone());
        steps.len() - 1
    });
    expr.op = Operator::Local(first + index);
}
