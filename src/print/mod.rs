//! One printer for every shader language. A [`Dialect`] holds the syntax, and a [`Host`] the
//! bindings and conventions of one target.

mod body;
mod dialect;
mod expression;
mod function;
mod host;
mod printer;

use std::sync::Arc;

use rustc_hash::FxHashSet;

pub use dialect::Dialect;
pub use host::*;

use crate::compile::{Program, ProgramPass, StepId};
use crate::ir::{Function, Ty};
use crate::types::{Stage, Type};
use printer::{Names, Printer};

pub fn pass(program: &Program, pass: &ProgramPass, host: &dyn Host) -> PassCode {
    let names = Names::new(program, host.dialect());
    let fragment_roots: Vec<_> = pass.fragment_roots().map(|root| (root, None)).collect();
    let mut printer = Printer::new(program, host, &names, Stage::Fragment, true);
    let mut results = printer.entry(&fragment_roots).into_iter();
    let (color, alpha, clip) =
        (results.next().unwrap_or_default(), results.next().unwrap_or_default(), results.next());
    let (fragment, varying_steps) = printer.finish();

    let vertex_roots: Vec<_> =
        varying_steps.iter().copied().chain(pass.position).map(|root| (root, None)).collect();
    let mut printer = Printer::new(program, host, &names, Stage::Vertex, false);
    let mut results = printer.entry(&vertex_roots).into_iter();
    let varyings = varying_steps.iter().zip(results.by_ref()).map(|(&step, value)| Varying {
        name: names.varying(step).to_owned(),
        ty: program.step(step).ty.wire().unwrap_or(Type::Float),
        value,
    });
    let varyings = varyings.collect();
    PassCode {
        vertex: printer.finish().0,
        position: results.next(),
        varyings,
        fragment,
        color,
        alpha,
        clip,
    }
}

/// Any steps as expressions of four floats, in a fragment stage that has no varyings of its own:
/// Per Vertex nodes are computed for each pixel. A matrix or a texture gives 0.
pub fn steps(program: &Program, steps: &[StepId], host: &dyn Host) -> (StageCode, Vec<String>) {
    let names = Names::new(program, host.dialect());
    let roots: Vec<_> = steps.iter().map(|&step| (step, Some(Ty::floats(4)))).collect();
    let mut printer = Printer::new(program, host, &names, Stage::Fragment, false);
    let results = printer.entry(&roots);
    (printer.finish().0, results)
}

/// Functions for an interpreter.
///
/// A texture or branch argument is a whole number, which they give to `fx_read`, `fx_read_sharpest`,
/// `fx_read_level`, `fx_read_gradient`, `fx_read_size` and `fx_evaluate`. The caller defines those.
/// The vertex stage has no function that takes a derivative.
pub fn functions(
    functions: &[Arc<Function>],
    stage: Stage,
    host: &dyn Host,
) -> (StageCode, Vec<Option<Callable>>) {
    let program = Program::default();
    let mut names = Names::new(&program, host.dialect());
    functions.iter().for_each(|function| names.add_function(function));
    let mut printer = Printer::new(&program, host, &names, stage, false);
    printer.passes_handles = true;
    let callables = functions.iter().map(|function| {
        let fields = match &function.result {
            Ty::Struct(layout) => function::field_names(layout),
            _ => Vec::new(),
        };
        (stage == Stage::Fragment || !function.work.derives)
            .then(|| Callable { name: printer.function(function, &[]).0, fields })
    });
    let callables = callables.collect();
    (printer.finish().0, callables)
}

/// The structs and functions of several stages of one program, each once and followed by a blank line.
pub fn declarations<'a>(stages: impl IntoIterator<Item = &'a StageCode>) -> String {
    let mut seen = FxHashSet::default();
    let all = stages.into_iter().flat_map(|stage| &stage.declarations);
    all.filter(|&text| seen.insert(text)).flat_map(|text| [&**text, "\n"]).collect()
}

/// A user's text for a `//` comment. It cannot end the comment, continue it onto the next line,
/// or be read as a directive by an engine's preprocessor or template language.
pub fn comment_text(text: &str) -> String {
    let is_plain = |letter: char| letter.is_alphanumeric() || " .,:;()+-=_'!&".contains(letter);
    text.chars()
        .map(|letter| if is_plain(letter) { letter } else { ' ' })
        .collect::<String>()
        .trim()
        .to_owned()
}
