//! Lifts statements, restoring the `for`, `&&`, `||` and declarations that naga lowers away.

use naga::{Block, Expression, Handle, Span, Statement as Lowered};

use super::expression::unportable;
use super::lift::{Callee, Lifted, Lifter, Located};
use crate::ir::{
    BinaryOp, Bounds, Constant, Counter, Expr, Operator, Scalar, Statement, Ty, simplified_call,
};

const LOOP_FORM: &str = "a loop must count to a known limit, as in `for (var i = 0; i < 8; i++)` or \
                         `i < min(count, 8)`, and leave its counter alone; `break` ends it early";

impl Lifter<'_> {
    pub(super) fn block(&mut self, block: &Block) -> Lifted<Vec<Statement>> {
        let mut body = Vec::new();
        for (statement, &span) in block.span_iter() {
            self.statement(statement, span, &mut body)?;
            if matches!(
                body.last(),
                Some(Statement::Return(_) | Statement::Break | Statement::Continue)
            ) {
                break;
            }
        }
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
                body.push(counted.ok_or_else(|| Located::new(span, LOOP_FORM))?);
            }
            Lowered::Loop { .. } => return Err(Located::new(span, LOOP_FORM)),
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

    fn variable_at(&self, pointer: Handle<Expression>) -> Option<Handle<naga::LocalVariable>> {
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
            let (op, left) =
                match self.expression(*otherwise)?.as_constant().is_some_and(Constant::is_true) {
                    true => (BinaryOp::Or, negated(condition)),
                    false => (BinaryOp::And, condition),
                };
            let right = self.expression(*right)?;
            // A choice is a constant, and what it rules out should not be printed.
            let joined = match left.as_constant().map(Constant::is_true) {
                Some(known) if known == (op == BinaryOp::Or) => left,
                Some(_) => right,
                None => Expr::new(Operator::Binary(op), vec![left, right], Ty::BOOL),
            };
            self.variables.insert(variable, joined);
            return Ok(());
        }
        match (condition.as_constant().map(Constant::is_true), condition.args.is_empty()) {
            (Some(_), false) => match self.block(accept)?.as_slice() {
                [Statement::Return(value)] if reject.is_empty() => {
                    self.shortcuts.push((condition.args.remove(0), value.clone()))
                }
                _ => {
                    return Err(Located::new(
                        span,
                        "`if proven(..)` must hold one `return` and nothing else",
                    ));
                }
            },
            (Some(known), true) => body.extend(self.block(if known { accept } else { reject })?),
            (None, _) => {
                body.push(Statement::If(condition, self.block(accept)?, self.block(reject)?))
            }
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

    /// `None` for a loop whose turns cannot be counted.
    fn counted_loop(
        &mut self,
        turn: &Block,
        continuing: &Block,
        span: Span,
        before: &mut Vec<Statement>,
    ) -> Lifted<Option<Statement>> {
        let Some(Lowered::Store { pointer, .. }) = continuing.last() else { return Ok(None) };
        let start_of = |span: Span| span.to_range().map(|range| range.start);
        let own = |variable: &_| {
            start_of(self.source.local_variables.get_span(*variable)) > start_of(span)
        };
        if self.variable_at(*pointer).filter(own).is_none() {
            return Ok(None);
        }
        let count = self.expression(*pointer)?;
        let Operator::Local(local) = count.op else { return Ok(None) };
        let start = match before
            .pop_if(|last| matches!(last, Statement::Declare(declared, _) if *declared == local))
        {
            Some(Statement::Declare(_, start)) => Some(start),
            _ => self.unplaced.pop_if(|(declared, _)| *declared == local).map(|(_, start)| start),
        };
        let start = start.and_then(|start| whole_number(&start));
        let step = match self.block(continuing)?.as_slice() {
            [Statement::Assign(_, next)] => step_of(next, &count),
            _ => None,
        };
        let mut body = self.block(turn)?;
        let (Some(start), Some(step), Some(Statement::If(condition, stay, leave))) =
            (start, step, body.first())
        else {
            return Ok(None);
        };
        let mut changes_counter = false;
        for statement in &body {
            statement.visit(&mut |inner| {
                changes_counter |= matches!(inner, Statement::Assign(target, _) if *target == count)
            });
        }
        if changes_counter
            || !stay.is_empty()
            || *leave != [Statement::Break]
            || condition.args.first() != Some(&count)
        {
            return Ok(None);
        }
        let Some((least, most)) =
            condition.args.get(1).map(|end| Bounds::of(end, &self.bounds).0[0])
        else {
            return Ok(None);
        };
        let (reach, includes_end) = match condition.op {
            Operator::Binary(op @ (BinaryOp::Less | BinaryOp::LessEqual)) if step > 0 => {
                (most - start as f32, op == BinaryOp::LessEqual)
            }
            Operator::Binary(op @ (BinaryOp::Greater | BinaryOp::GreaterEqual)) if step < 0 => {
                (start as f32 - least, op == BinaryOp::GreaterEqual)
            }
            _ => return Ok(None),
        };
        if reach == f32::INFINITY {
            return Ok(None);
        }
        let most_turns = ((reach + f32::from(includes_end)) / step.abs() as f32).ceil() as u64;
        let counter = Counter { local, start, step, condition: condition.clone(), most_turns };
        body.remove(0);
        Ok(Some(Statement::For(counter, body)))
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

/// Small enough that counting from or by it cannot wrap round.
fn whole_number(expr: &Expr) -> Option<i32> {
    let value = expr.as_constant().filter(|_| expr.ty == Ty::INT)?.lanes()[0];
    (value.abs() <= 4096.0).then_some(value as i32)
}

fn step_of(next: &Expr, count: &Expr) -> Option<i32> {
    match (&next.op, next.args.as_slice()) {
        (Operator::Binary(BinaryOp::Add), [from, step]) if from == count => whole_number(step),
        (Operator::Binary(BinaryOp::Subtract), [from, step]) if from == count => {
            whole_number(step).map(|step| -step)
        }
        _ => None,
    }
}

fn breaks_out(statement: &Statement) -> bool {
    match statement {
        Statement::Break => true,
        Statement::If(_, accept, reject) => accept.iter().chain(reject).any(breaks_out),
        _ => false,
    }
}
