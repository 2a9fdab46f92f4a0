//! Bounds the iterations of loops, by abstract interpretation: a function is run on ranges
//! in place of numbers, one iteration at a time, until no path stays in the loop.

mod alone;

use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

pub use alone::count_alone;

use super::value_range::ValueRange;
use super::{BinaryOp, Constant, Counter, Expr, Function, Math, Operator, Statement};

const MAX_ITERATIONS: u64 = 65_536;
/// Expressions evaluated in all. It is enough for a node that is within the limit on instructions.
const MAX_STEPS: usize = 1_500_000;
/// Of those, for a second try that keeps paths apart. It is enough to search 1,024 values by halves.
const MAX_PATH_STEPS: usize = 300_000;
/// A longer function is not run just to learn the range of its result.
const MAX_FOLLOWED_INSTRUCTIONS: u64 = 100;

/// The maximum iterations that each of `loops` takes, whatever `entry` is given; or the index of one that
/// has no bound. A loop is given as its function's name and its counter.
pub fn count_iterations(entry: &Function, loops: &[(&str, usize)]) -> Result<Vec<u64>, usize> {
    let attempt = |keeps_paths: bool, steps: usize| {
        Run { keeps_paths, steps, ..Run::new(loops) }.count(entry)
    };
    attempt(false, 0).or_else(|index| attempt(true, MAX_STEPS - MAX_PATH_STEPS).or(Err(index)))
}

/// The range of each local, or `None` at a place that no path reaches.
type State = Option<Vec<ValueRange>>;
type Counted<T> = Result<T, usize>;

#[derive(Default)]
struct Exits {
    broken: State,
    continued: State,
    returned: Option<ValueRange>,
}

#[derive(Default)]
struct Run<'a> {
    loops: &'a [(&'a str, usize)],
    /// The only one of them that is run one iteration at a time.
    alone: Option<usize>,
    limit: u64,
    iterations: Vec<u64>,
    /// Those of `loops` that are being run.
    open: Vec<usize>,
    leads_to_loop: FxHashMap<Arc<Function>, bool>,
    /// The ranges of large constants, by address.
    tables: FxHashMap<*const Constant, ValueRange>,
    /// The arms of an `if` in a loop are followed apart. Joined, the two ends of a binary search
    /// would never be seen to meet.
    keeps_paths: bool,
    steps: usize,
    next_id: u64,
}

impl<'a> Run<'a> {
    fn new(loops: &'a [(&'a str, usize)]) -> Self {
        Self { loops, limit: MAX_ITERATIONS, iterations: vec![0; loops.len()], ..Self::default() }
    }

    fn count(mut self, entry: &Function) -> Counted<Vec<u64>> {
        let arguments = entry.arguments().iter().map(|it| ValueRange::unknown(&it.ty)).collect();
        self.call(entry, arguments).map(|_| self.iterations)
    }

    fn call(&mut self, function: &Function, arguments: Vec<ValueRange>) -> Counted<ValueRange> {
        let mut locals: Vec<_> =
            arguments.into_iter().map(|it| it.identified(&mut self.next_id)).collect();
        locals.resize(function.locals.len(), ValueRange::Parts(Rc::default()));
        self.steps += locals.len() / 4;
        let mut exits = Exits::default();
        self.block(&function.name, &function.body, Some(locals), &mut exits)?;
        Ok(exits.returned.unwrap_or_else(|| ValueRange::unknown(&function.result)))
    }

    fn block(
        &mut self,
        function: &str,
        body: &[Statement],
        mut state: State,
        exits: &mut Exits,
    ) -> Counted<State> {
        for statement in body {
            let Some(locals) = &mut state else { break };
            match statement {
                Statement::Declare(local, value) => {
                    locals[*local] = self.value(value, locals)?.identified(&mut self.next_id);
                }
                Statement::Assign(target, value) => {
                    let value = self.value(value, locals)?.identified(&mut self.next_id);
                    self.assign(target, value, locals)?;
                }
                Statement::If(condition, accept, reject) => {
                    let [yes, no] = self.split(condition, state)?;
                    let yes = self.block(function, accept, yes, exits)?;
                    state = union(yes, self.block(function, reject, no, exits)?);
                }
                Statement::For(counter, body) => {
                    state = self.repeat(function, counter, body, state, exits)?;
                }
                Statement::Break => exits.broken = union(exits.broken.take(), state.take()),
                Statement::Continue => {
                    exits.continued = union(exits.continued.take(), state.take())
                }
                Statement::Return(value) => {
                    let value = self.value(value, locals)?;
                    exits.returned = Some(exits.returned.as_ref().unwrap_or(&value).union(&value));
                    state = None;
                }
            }
        }
        Ok(state)
    }

    fn repeat(
        &mut self,
        function: &str,
        counter: &Counter,
        body: &[Statement],
        state: State,
        outer: &mut Exits,
    ) -> Counted<State> {
        let asked = self.loops.iter().position(|it| *it == (function, counter.local));
        if self.alone.is_some() && self.alone != asked {
            let most = if asked.is_some() { MAX_ITERATIONS } else { counter.max_iterations };
            return self.summarize(function, (counter, most), body, state, outer);
        }
        self.open.extend(asked);
        let mut exits = Exits { returned: outer.returned.take(), ..Exits::default() };
        let mut paths = Vec::from_iter(state);
        for iteration in 0..if asked.is_some() { u64::MAX } else { counter.max_iterations } {
            if paths.is_empty() {
                break;
            }
            for mut locals in std::mem::take(&mut paths) {
                locals[counter.local] = ValueRange::of_constant(&counter.value(iteration));
                let [stays, leaves] = self.split(&counter.condition, Some(locals))?;
                exits.broken = union(exits.broken, leaves);
                match asked.filter(|_| stays.is_some()) {
                    Some(index) if iteration == self.limit => return Err(index),
                    Some(index) => {
                        self.iterations[index] = self.iterations[index].max(iteration + 1)
                    }
                    None => {}
                }
                if self.keeps_paths && asked.is_some() {
                    paths.extend(self.paths(function, body, stays, &mut exits)?);
                    paths.extend(exits.continued.take());
                } else {
                    let finished = self.block(function, body, stays, &mut exits)?;
                    paths.extend(union(finished, exits.continued.take()));
                }
            }
        }
        self.open.pop_if(|_| asked.is_some());
        outer.returned = exits.returned;
        Ok(paths.into_iter().map(Some).fold(exits.broken, union))
    }

    /// As [`Self::block`], with a state for each way through.
    fn paths(
        &mut self,
        function: &str,
        body: &[Statement],
        state: State,
        exits: &mut Exits,
    ) -> Counted<Vec<Vec<ValueRange>>> {
        let mut paths = Vec::from_iter(state);
        for statement in body {
            for locals in std::mem::take(&mut paths) {
                if let Statement::If(condition, accept, reject) = statement {
                    let [yes, no] = self.split(condition, Some(locals))?;
                    paths.extend(self.paths(function, accept, yes, exits)?);
                    paths.extend(self.paths(function, reject, no, exits)?);
                } else {
                    let body = std::slice::from_ref(statement);
                    paths.extend(self.block(function, body, Some(locals), exits)?);
                }
            }
        }
        Ok(paths)
    }

    /// The state where a condition holds, and the state where it does not.
    fn split(&mut self, condition: &Expr, state: State) -> Counted<[State; 2]> {
        let Some(locals) = state else { return Ok([None, None]) };
        Ok(match (&condition.op, condition.args.as_slice()) {
            (Operator::Not, [inner]) => {
                let [yes, no] = self.split(inner, Some(locals))?;
                [no, yes]
            }
            (Operator::Binary(BinaryOp::And), [left, right]) => {
                let [first, no] = self.split(left, Some(locals))?;
                let [both, only_first] = self.split(right, first)?;
                [both, union(no, only_first)]
            }
            (Operator::Binary(BinaryOp::Or), [left, right]) => {
                let [first, no] = self.split(left, Some(locals))?;
                let [second, neither] = self.split(right, no)?;
                [union(first, second), neither]
            }
            _ => match self.value(condition, &locals)?.lane(0).as_number() {
                Some(0.0) => [None, Some(locals)],
                Some(_) => [Some(locals), None],
                None => {
                    self.steps += locals.len() / 4;
                    let yes = self.narrowed(condition, true, locals.clone())?;
                    [yes, self.narrowed(condition, false, locals)?]
                }
            },
        })
    }

    /// Takes from the variables in a comparison the values for which it has another result.
    fn narrowed(
        &mut self,
        condition: &Expr,
        result: bool,
        mut locals: Vec<ValueRange>,
    ) -> Counted<State> {
        use BinaryOp::*;
        // Each with its opposite, and with what it becomes when the sides change places.
        const TESTS: [[BinaryOp; 4]; 6] = [
            [Less, Greater, GreaterEqual, LessEqual],
            [LessEqual, GreaterEqual, Greater, Less],
            [Greater, Less, LessEqual, GreaterEqual],
            [GreaterEqual, LessEqual, Less, Greater],
            [Equal, Equal, NotEqual, NotEqual],
            [NotEqual, NotEqual, Equal, Equal],
        ];
        let Some(tests) = TESTS.iter().find(|it| condition.op == Operator::Binary(it[0])) else {
            return Ok(Some(locals));
        };
        for (side, variable) in condition.args.iter().enumerate() {
            let (Some(_), Some(scalar)) = (variable.root(), variable.ty.scalar()) else { continue };
            let test = tests[side + if result { 0 } else { 2 }];
            let other = self.value(&condition.args[1 - side], &locals)?.lane(0);
            let Some(left) = self.value(variable, &locals)?.lane(0).given(test, other, scalar)
            else {
                return Ok(None);
            };
            self.assign(variable, ValueRange::Components([left].into()), &mut locals)?;
        }
        Ok(Some(locals))
    }

    fn assign(
        &mut self,
        target: &Expr,
        value: ValueRange,
        locals: &mut [ValueRange],
    ) -> Counted<()> {
        if let Operator::Local(local) = target.op {
            locals[local] = value;
            return Ok(());
        }
        let mut whole = self.value(&target.args[0], locals)?;
        let picked = match target.op {
            Operator::Swizzle([lane, ..]) => usize::from(lane)..usize::from(lane) + 1,
            Operator::Member(field) => field..field + 1,
            _ => whole.picked_by(self.value(&target.args[1], locals)?.lane(0)),
        };
        self.steps += picked.len();
        for index in picked.clone() {
            let is_certain = picked.len() == 1;
            let part = if is_certain { value.clone() } else { whole.part(index).union(&value) };
            whole.set_part(index, part);
        }
        self.assign(&target.args[0], whole, locals)
    }

    fn value(&mut self, expr: &Expr, locals: &[ValueRange]) -> Counted<ValueRange> {
        self.steps += 1;
        if self.steps > MAX_STEPS {
            return Err(self
                .open
                .iter()
                .copied()
                .max_by_key(|&it| self.iterations[it])
                .unwrap_or(0));
        }
        let args =
            expr.args.iter().map(|it| self.value(it, locals)).collect::<Counted<Vec<_>>>()?;
        match &expr.op {
            Operator::Local(local) => Ok(locals[*local].clone()),
            Operator::Constant(table @ Constant::Composite(_, parts)) => {
                let known = self.tables.entry(parts.as_ptr());
                Ok(known.or_insert_with(|| ValueRange::of_constant(table)).clone())
            }
            Operator::Call(callee) if self.is_followed(callee) => self.call(callee, args),
            Operator::Call(_) => Ok(ValueRange::unknown(&expr.ty)),
            _ => {
                let range = ValueRange::of(expr, &args);
                match as_remainder(expr).filter(|_| !range.is_known()) {
                    Some(remainder) => self.value(&remainder, locals),
                    None => Ok(range),
                }
            }
        }
    }

    fn is_followed(&mut self, function: &Arc<Function>) -> bool {
        function.work.cost.instructions <= MAX_FOLLOWED_INSTRUCTIONS || self.leads_to_loop(function)
    }

    fn leads_to_loop(&mut self, function: &Arc<Function>) -> bool {
        if let Some(&known) = self.leads_to_loop.get(function) {
            return known;
        }
        let mut found = self.loops.iter().any(|(name, _)| *name == function.name);
        function.visit_expressions(&mut |expr| {
            found |= matches!(&expr.op, Operator::Call(callee) if self.leads_to_loop(callee));
        });
        self.leads_to_loop.insert(function.clone(), found);
        found
    }
}

/// `%` as it is spelt out, `a - b * trunc(a / b)`, whose parts' ranges would not tell its own.
fn as_remainder(expr: &Expr) -> Option<Expr> {
    fn sides(expr: &Expr, op: BinaryOp) -> Option<&[Expr; 2]> {
        expr.args.as_array().filter(|_| expr.op == Operator::Binary(op))
    }
    let [a, product] = sides(expr, BinaryOp::Subtract)?;
    let [b, quotient] = sides(product, BinaryOp::Multiply)?;
    let quotient = match quotient.op {
        Operator::Math(Math::Trunc) => &quotient.args[0],
        _ => expr.ty.scalar()?.is_integer().then_some(quotient)?,
    };
    let [over, under] = sides(quotient, BinaryOp::Divide)?;
    ((a, b) == (over, under))
        .then(|| Expr::binary(BinaryOp::Remainder, a.clone(), b.clone(), expr.ty.clone()))
}

fn union(a: State, b: State) -> State {
    match (a, b) {
        (Some(a), Some(b)) => Some(a.iter().zip(&b).map(|(a, b)| a.union(b)).collect()),
        (a, b) => a.or(b),
    }
}
