//! Puts a lifted body's declarations where a person would, and drops those that nothing reads.

use crate::ir::{Expr, Local, Operator, Statement};

/// Each of `unplaced` goes before the first outermost statement that mentions it.
pub(super) fn finish(
    body: Vec<Statement>,
    mut unplaced: Vec<(usize, Expr)>,
    locals: &[Local],
) -> Vec<Statement> {
    let mut placed = Vec::new();
    for statement in body {
        statement.visit_expressions(&mut |expr| {
            let mentioned =
                unplaced.extract_if(.., |(local, _)| expr.op == Operator::Local(*local));
            placed.extend(mentioned.map(|(local, value)| Statement::Declare(local, value)));
        });
        placed.push(statement);
    }
    drop_unread(&mut placed, &mut vec![false; locals.len()]);
    placed
}

/// Works backward, so that a declaration read only by a dropped one goes too.
fn drop_unread(body: &mut Vec<Statement>, is_read: &mut [bool]) {
    body.reverse();
    body.retain_mut(|statement| {
        match statement {
            Statement::Declare(local, _) if !is_read[*local] => return false,
            Statement::If(_, accept, reject) => {
                drop_unread(accept, is_read);
                drop_unread(reject, is_read);
            }
            Statement::For(_, inner) => drop_unread(inner, is_read),
            _ => {}
        }
        for root in statement.expressions() {
            root.visit(&mut |expr| {
                if let Operator::Local(local) = expr.op {
                    is_read[local] = true;
                }
            });
        }
        true
    });
    body.reverse();
}
