//! Bounds one loop where others have no bound.

use super::{Counted, Exits, Run, State};
use crate::ir::value_range::ValueRange;
use crate::ir::{Counter, Function, Statement};

/// The maximum iterations of one of `loops`, if it is at most `limit`. Every other loop is taken to leave anything
/// in what it assigns to, which is rougher but needs no bound for it.
pub fn count_alone(
    entry: &Function,
    loops: &[(&str, usize)],
    index: usize,
    limit: u64,
) -> Option<u64> {
    Some(Run { alone: Some(index), limit, ..Run::new(loops) }.count(entry).ok()?[index])
}

impl Run<'_> {
    /// Runs a loop's body once, from a state that stands for the start of every iteration.
    pub(super) fn summarize(
        &mut self,
        function: &str,
        (counter, iterations): (&Counter, u64),
        body: &[Statement],
        state: State,
        outer: &mut Exits,
    ) -> Counted<State> {
        let Some(mut locals) = state else { return Ok(None) };
        for statement in body {
            statement.visit(&mut |inner| {
                self.steps += 1;
                let Statement::Assign(target, _) = inner else { return };
                let whole = std::iter::successors(Some(target), |it| it.args.first()).last();
                if let Some((local, whole)) = target.root().zip(whole) {
                    locals[local] = ValueRange::unknown(&whole.ty);
                }
            });
        }
        let [first, last] =
            [0, iterations.saturating_sub(1)].map(|it| ValueRange::of_constant(&counter.value(it)));
        locals[counter.local] = first.union(&last);
        let mut exits = Exits { returned: outer.returned.take(), ..Exits::default() };
        let [stays, _] = self.split(&counter.condition, Some(locals.clone()))?;
        self.block(function, body, stays, &mut exits)?;
        outer.returned = exits.returned;
        Ok(Some(locals))
    }
}
