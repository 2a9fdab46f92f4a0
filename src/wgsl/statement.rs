//! Lifts statements, restoring the `&&`, `||` and declarations that naga lowers away.

use naga::{Block, Expression, Handle, Span, Statement as Lowered};

use super::counted_loop::uncounted;
use super::expression::unportable;
use super::lift::{Callee, Lifted, Lifter, Located};
use crate::ir::{
    BinaryOp, Bounds, Constant, Expr, Operator, Scalar, Statement, Ty, simplified_call,
};

impl Lifter<'_> {
    pub(super) fn block(&mut self, block: &Block) -> Lifted<Vec<Statement>> {
        let mut body = Vec::new();
        self.depth += 1;
        for (statement, &span) in block.span_iter() {
            self.statement(statement, span, &mut body)?;
            if matches!(
                body.last(),
                Some(Statement::Return(_) | Statement::Break | Statement::Continue)
            ) {
                break;
            }
        }
        self.depth -= 1;
        Ok(body)
    }

    fn statement(
        &mut self,
        statement: &Lowered,
        span: Span,
        body: &mut Vec<Statement>,
    ) -> Lifted<()> {
        match statement {
            Lowered::Emit(range) => {
                for handle in range
                    .clone()
                    .filter(|handle| self.source.named_expressions.contains_key(handle))
                {
                    let value = self.expression(handle)?;
                    self.bind(handle, value, span, body)?;
                }
            }
            Lowered::Block(inner) => body.extend(self.block(inner)?),
            Lowered::If { condition, accept, reject } => {
                self.branch(*condition, accept, reject, span, body)?
            }
            Lowered::Switch { selector, cases } => {
                let selector = self.expression(*selector)?;
                body.extend(self.switch(&selector, cases, span)?);
            }
            Lowered::Loop { body: turn, continuing, break_if: None } => {
                let counted = self.counted_loop(turn, continuing, span, body)?;
                body.push(counted);
            }
            Lowered::Loop { .. } => return Err(uncounted(span)),
            Lowered::Break => body.push(Statement::Break),
            Lowered::Continue => body.push(Statement::Continue),
            Lowered::Return { value: Some(value) } => {
                body.push(Statement::Return(self.expression(*value)?))
            }
            Lowered::Store { pointer, value } => body.push(self.store(*pointer, *value, span)?),
            Lowered::Call { function, arguments, result: Some(result) } => {
                let args = arguments
                    .iter()
                    .map(|&argument| self.expression(argument))
                    .collect::<Lifted<Vec<_>>>()?;
                let ty = self.type_of(*result, span)?;
                let value = match &self.callees[function.index()] {
                    Callee::Function(callee) => simplified_call(callee, args, &self.bounds),
                    Callee::Sample => Expr::new(Operator::Sample, args, ty),
                    Callee::TextureSize => Expr::new(Operator::TextureSize, args, ty),
                    Callee::Evaluate => Expr::new(Operator::Evaluate, args, ty),
                    // Read as anything but a shortcut's condition, nothing is proven.
                    Callee::Proven => Expr::new(Operator::Constant(Constant::zero(&ty)), args, ty),
                };
                self.bind(*result, value, span, body)?;
            }
            Lowered::Kill => {
                return Err(Located::new(
                    span,
                    "a node cannot discard; wire the pass's `clip` input instead",
                ));
            }
            _ => return Err(unportable(span, "this statement")),
        }
        Ok(())
    }

    /// Records a value, declaring it if the author named it.
    fn bind(
        &mut self,
        handle: Handle<Expression>,
        value: Expr,
        span: Span,
        body: &mut Vec<Statement>,
    ) -> Lifted<()> {
        let Some(name) = self.source.named_expressions.get(&handle) else {
            self.values.insert(handle, value);
            return Ok(());
        };
        if self.info[handle].ty.inner_with(&self.module.types).pointer_space().is_some() {
            return Err(unportable(span, "a pointer"));
        }
        let local = self.add_local(name, value.ty.clone(), false);
        self.bounds[local] = Bounds::of(&value, &self.bounds);
        self.values.insert(handle, Expr::local(local, value.ty.clone()));
        body.push(declaration(local, value, span)?);
        Ok(())
    }

    fn store(
        &mut self,
        pointer: Handle<Expression>,
        value: Handle<Expression>,
        span: Span,
    ) -> Lifted<Statement> {
        let value = self.expression(value)?;
        match self.variable_at(pointer) {
            Some(variable) if self.source.local_variables.get_span(variable) == span => {
                declaration(self.declare_variable(variable)?, value, span)
            }
            _ if matches!(value.ty, Ty::Array(..)) => {
                Err(unportable(span, "assigning a whole array"))
            }
            _ => Ok(Statement::Assign(self.expression(pointer)?, value)),
        }
    }

    pub(super) fn variable_at(
        &self,
        pointer: Handle<Expression>,
    ) -> Option<Handle<naga::LocalVariable>> {
        match self.source.expressions[pointer] {
            Expression::LocalVariable(variable) => Some(variable),
            _ => None,
        }
    }

    fn branch(
        &mut self,
        condition: Handle<Expression>,
        accept: &Block,
        reject: &Block,
        span: Span,
        body: &mut Vec<Statement>,
    ) -> Lifted<()> {
        let mut condition = self.expression(condition)?;
        if let (
            [.., Lowered::Store { pointer, value: right }],
            [Lowered::Store { value: otherwise, .. }],
        ) = (&accept[..], &reject[..])
            && let Some(variable) = self.variable_at(*pointer)
            && self.source.local_variables[variable].name.is_none()
        {
            for (statement, &span) in accept.span_iter().take(accept.len() - 1) {
                self.statement(statement, span, body)?;
            }
            let joined = self.short_circuit(condition, *right, *otherwise)?;
            self.variables.insert(variable, joined);
            return Ok(());
        }
        match condition.as_constant().map(Constant::is_true) {
            // Only `proven` makes a constant with an argument.
            Some(_) if !condition.args.is_empty() => {
                self.shortcut(condition.args.remove(0), accept, reject, span, body)?
            }
            Some(known) => body.extend(self.block(if known { accept } else { reject })?),
            None => body.push(Statement::If(condition, self.block(accept)?, self.block(reject)?)),
        }
        Ok(())
    }

    /// The `&&` or `||` that naga lowered to `if condition { it = right } else { it = otherwise }`.
    fn short_circuit(
        &mut self,
        condition: Expr,
        right: Handle<Expression>,
        otherwise: Handle<Expression>,
    ) -> Lifted<Expr> {
        let is_or = self.expression(otherwise)?.as_constant().is_some_and(Constant::is_true);
        let (op, left) =
            if is_or { (BinaryOp::Or, negated(condition)) } else { (BinaryOp::And, condition) };
        let right = self.expression(right)?;
        // A choice is a constant, and what it rules out should not be printed.
        Ok(match left.as_constant().map(Constant::is_true) {
            // Without any argument from `proven`, whose shortcut would ignore the other side.
            Some(known) if known == is_or => Expr { args: Vec::new(), ..left },
            Some(_) => right,
            None => Expr::new(Operator::Binary(op), vec![left, right], Ty::BOOL),
        })
    }

    /// `if proven(condition) { return value; }`, after the statements `before`.
    fn shortcut(
        &mut self,
        condition: Expr,
        accept: &Block,
        reject: &Block,
        span: Span,
        before: &[Statement],
    ) -> Lifted<()> {
        let value = match self.block(accept)?.as_slice() {
            [Statement::Return(value)] if reject.is_empty() => value.clone(),
            _ => return Err(Located::new(span, "`if proven(..)` must hold only a `return`")),
        };
        // A shortcut replaces the whole function, so one that might not be reached is not taken.
        if self.depth == 1 && before.iter().all(|it| matches!(it, Statement::Declare(..))) {
            self.shortcuts.push((condition, value));
        }
        Ok(())
    }

    /// A chain of `if`s, as Godot and GLSL ES restrict `switch` in their own ways.
    fn switch(
        &mut self,
        selector: &Expr,
        cases: &[naga::SwitchCase],
        span: Span,
    ) -> Lifted<Vec<Statement>> {
        let (mut arms, mut otherwise) = (Vec::new(), Vec::new());
        for group in cases.split_inclusive(|case| !case.fall_through) {
            let Some(last) = group.last() else { continue };
            let mut body = self.block(&last.body)?;
            body.pop_if(|last| *last == Statement::Break);
            if body.iter().any(breaks_out) {
                return Err(unportable(span, "a `break` in the middle of a `case`"));
            }
            let values = group.iter().map(|case| match case.value {
                naga::SwitchValue::I32(value) => {
                    Some(Constant::from_lanes(Scalar::Int, 1, |_| f64::from(value)))
                }
                _ => None,
            });
            match values.collect::<Option<Vec<Constant>>>() {
                Some(values) if values.len() > 64 => {
                    return Err(Located::new(span, "this `case` has too many values"));
                }
                Some(values)
                    if selector.as_constant().is_some_and(|known| values.contains(known)) =>
                {
                    return Ok(body);
                }
                Some(values) if selector.as_constant().is_none() => arms.push((values, body)),
                Some(_) => {}
                None => otherwise = body,
            }
        }
        let truth =
            |op: BinaryOp, a: Expr, b: Expr| Expr::new(Operator::Binary(op), vec![a, b], Ty::BOOL);
        Ok(arms.into_iter().rev().fold(otherwise, |rest, (values, body)| {
            let tests = values
                .into_iter()
                .map(|value| truth(BinaryOp::Equal, selector.clone(), Expr::constant(value)));
            match tests.reduce(|a, b| truth(BinaryOp::Or, a, b)) {
                Some(condition) => vec![Statement::If(condition, body, rest)],
                None => rest,
            }
        }))
    }
}

fn declaration(local: usize, value: Expr, span: Span) -> Lifted<Statement> {
    match (&value.ty, &value.op) {
        (Ty::Array(..), Operator::Local(_)) => Err(unportable(span, "copying a whole array")),
        _ => Ok(Statement::Declare(local, value)),
    }
}

fn negated(mut condition: Expr) -> Expr {
    match &condition.op {
        Operator::Not => condition.args.remove(0),
        Operator::Constant(known) => {
            Expr::constant(Constant::from_lanes(Scalar::Bool, 1, |_| f64::from(!known.is_true())))
        }
        _ => Expr::new(Operator::Not, vec![condition], Ty::BOOL),
    }
}

fn breaks_out(statement: &Statement) -> bool {
    match statement {
        Statement::Break => true,
        Statement::If(_, accept, reject) => accept.iter().chain(reject).any(breaks_out),
        _ => false,
    }
}
