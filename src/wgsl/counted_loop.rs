//! Restores the `for` that naga lowers to a `loop`, and refuses one whose turns cannot be counted.

use naga::{Block, Span, Statement as Lowered};

use super::lift::{Lifted, Lifter, Located};
use crate::ir::{BinaryOp, Bounds, Counter, Expr, Operator, Statement, Ty};

pub(super) fn uncounted(span: Span) -> Located {
    let form = "a loop must count to a known limit, as in `for (var i = 0; i < 8; i++)` or \
                `i < min(count, 8)`, and leave its counter alone; `break` ends it early";
    Located::new(span, form)
}

impl Lifter<'_> {
    /// naga gives `loop { if condition {} else { break; } .. continuing { count += step; } }`,
    /// after the counter's declaration, which this takes out of `before`.
    pub(super) fn counted_loop(
        &mut self,
        turn: &Block,
        continuing: &Block,
        span: Span,
        before: &mut Vec<Statement>,
    ) -> Lifted<Statement> {
        let refusal = || uncounted(span);
        let count = self.own_counter(continuing, span)?;
        let Operator::Local(local) = count.op else { return Err(refusal()) };
        let start = self.take_start(local, before).ok_or_else(refusal)?;
        let step = match self.block(continuing)?.as_slice() {
            [Statement::Assign(_, next)] => step_of(next, &count).ok_or_else(refusal)?,
            _ => return Err(refusal()),
        };
        let mut statements = self.block(turn)?.into_iter();
        let condition = statements.next().and_then(condition_to_stay).ok_or_else(refusal)?;
        let body: Vec<Statement> = statements.collect();
        if condition.args.first() != Some(&count) || assigns(&body, &count) {
            return Err(refusal());
        }
        let most_turns = self.most_turns(start, step, &condition).ok_or_else(refusal)?;
        Ok(Statement::For(Counter { local, start, step, condition, most_turns }, body))
    }

    /// The variable that `continuing` changes, which the loop must declare itself.
    fn own_counter(&mut self, continuing: &Block, span: Span) -> Lifted<Expr> {
        let start_of = |span: Span| span.to_range().map(|range| range.start);
        if let Some(Lowered::Store { pointer, .. }) = continuing.last()
            && let Some(variable) = self.variable_at(*pointer)
            && start_of(self.source.local_variables.get_span(variable)) > start_of(span)
        {
            return self.expression(*pointer);
        }
        Err(uncounted(span))
    }

    fn take_start(&mut self, counter: usize, before: &mut Vec<Statement>) -> Option<i32> {
        let declares =
            |last: &mut Statement| matches!(last, Statement::Declare(it, _) if *it == counter);
        match before.pop_if(declares) {
            Some(Statement::Declare(_, start)) => whole_number(&start),
            _ => whole_number(&self.unplaced.pop_if(|(local, _)| *local == counter)?.1),
        }
    }

    fn most_turns(&self, start: i32, step: i32, condition: &Expr) -> Option<u64> {
        use BinaryOp::{Greater, GreaterEqual, Less, LessEqual};
        let (least, most) = Bounds::of(condition.args.get(1)?, &self.bounds).0[0];
        let reach = match condition.op {
            Operator::Binary(Less) if step > 0 => most - start as f32,
            Operator::Binary(LessEqual) if step > 0 => most - start as f32 + 1.0,
            Operator::Binary(Greater) if step < 0 => start as f32 - least,
            Operator::Binary(GreaterEqual) if step < 0 => start as f32 - least + 1.0,
            _ => return None,
        };
        (reach != f32::INFINITY).then(|| (reach / step.abs() as f32).ceil() as u64)
    }
}

fn condition_to_stay(first: Statement) -> Option<Expr> {
    match first {
        Statement::If(condition, stay, leave) if stay.is_empty() && leave == [Statement::Break] => {
            Some(condition)
        }
        _ => None,
    }
}

fn assigns(body: &[Statement], variable: &Expr) -> bool {
    let mut found = false;
    for statement in body {
        statement.visit(&mut |inner| {
            found |= matches!(inner, Statement::Assign(target, _) if target == variable);
        });
    }
    found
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
