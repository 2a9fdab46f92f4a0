//! Keeps interpreters compiled, and draws with them until a program's own shader is ready.

use std::collections::VecDeque;
use std::sync::Arc;

use super::interpretable::Interpretable;
use super::interpreter::{Interpreter, InterpreterSpec, PipelineKey};
use crate::compile::Program;
use crate::render::Gpu;
use crate::render::builder::{Builder, Job, Wake};

/// Enough for variants that are shown side by side.
const REMEMBERED_TAPES: usize = 16;

pub struct Fallback<T: Interpretable> {
    gpu: Gpu,
    builder: Builder<Arc<InterpreterSpec>, Interpreter>,
    /// The code and request for which the interpreters were last found complete.
    prepared: Option<(u64, T::Request)>,
    tapes: VecDeque<Recorded<T>>,
    /// A software adapter runs a tape more slowly than it compiles, OpenGL cannot draw one while it
    /// compiles, and FXC would hold a core for minutes.
    pub is_enabled: bool,
}

struct Recorded<T: Interpretable> {
    code: u64,
    request: T::Request,
    /// `None` if it fitted none of the interpreters, of which so many had been built.
    taped: Option<Arc<T>>,
    interpreters: usize,
}

/// What is to be drawn. `code` is equal for programs that one shader can draw.
pub struct Wanted<'a, T: Interpretable> {
    pub program: &'a Program,
    pub code: u64,
    pub request: &'a T::Request,
}

impl<T: Interpretable> Wanted<'_, T> {
    fn spec(&self) -> InterpreterSpec {
        InterpreterSpec::of(self.program, T::pipelines(self.program, self.request))
    }
}

impl<T: Interpretable> Fallback<T> {
    pub fn new(gpu: &Gpu, wake: Wake) -> Self {
        Self {
            gpu: gpu.clone(),
            builder: Builder::of_shaders(gpu, wake),
            prepared: None,
            tapes: VecDeque::new(),
            is_enabled: !gpu.is_software()
                && !gpu.locks_while_compiling()
                && !gpu.compiles_slowly(),
        }
    }

    /// The program on a tape, if an interpreter can run it.
    pub fn interpreted(&mut self, wanted: &Wanted<'_, T>) -> Option<Arc<T>> {
        let interpreters = self.builder.finished();
        self.tapes.retain(|it| it.taped.is_some() || it.interpreters == interpreters);
        let is_it = |it: &&Recorded<T>| (it.code, &it.request) == (wanted.code, wanted.request);
        if let Some(known) = self.tapes.iter().find(is_it) {
            return known.taped.clone();
        }
        let taped = (interpreters > 0).then(|| self.record(wanted)).flatten().map(Arc::new);
        let (code, request) = (wanted.code, wanted.request.clone());
        self.tapes.push_front(Recorded { code, request, taped: taped.clone(), interpreters });
        self.tapes.truncate(REMEMBERED_TAPES);
        taped
    }

    /// The cheaper of its tapes for the best narrow interpreter and for the best wide one.
    fn record(&self, wanted: &Wanted<'_, T>) -> Option<T> {
        let (spec, built) = (wanted.spec(), self.builder.built());
        let [narrow, wide] = [false, true].map(|is_wide| {
            let usable =
                built.iter().filter(|it| it.spec.is_wide == is_wide && it.spec.runs(&spec));
            usable.min_by_key(|it| it.spec.lacks(&spec))
        });
        let gains = |wide: &&Arc<Interpreter>| {
            narrow.is_none_or(|narrow| {
                wide.spec
                    .function_table
                    .expands_less(&narrow.spec.function_table, &spec.function_table)
            })
        };
        let record = |it: &Arc<Interpreter>| T::record(it, wanted.program, wanted.request);
        let tapes = narrow.into_iter().chain(wide.filter(gains)).filter_map(record);
        tapes.min_by(|a, b| a.cost().total_cmp(&b.cost()))
    }

    /// Orders the next interpreter that the program's edits may need, and says whether all are
    /// built. Call it only once the program's own shader is, so that it never delays that.
    ///
    /// A narrow interpreter has only what the program uses, and runs it fastest. With `spare`
    /// pipelines a wide one follows, for whatever may be added.
    pub fn prepare(
        &mut self,
        wanted: &Wanted<'_, T>,
        spare: Option<&dyn Fn() -> Vec<PipelineKey>>,
    ) -> bool {
        let is_it = |(code, request): &(u64, _)| (*code, request) == (wanted.code, wanted.request);
        if !self.is_enabled || self.prepared.as_ref().is_some_and(is_it) {
            return true;
        }
        let spec = wanted.spec();
        let has_all = |it: &InterpreterSpec| it.runs(&spec) && it.lacks(&spec) == 0;
        let is_complete = self.obtain(|it| !it.is_wide && has_all(it), || spec.clone().narrow())
            && spare.is_none_or(|spare| {
                self.obtain(|it| it.is_wide && has_all(it), || spec.clone().wide(spare()))
            });
        self.prepared = is_complete.then(|| (wanted.code, wanted.request.clone()));
        is_complete
    }

    fn obtain(
        &mut self,
        suits: impl Fn(&InterpreterSpec) -> bool,
        spec: impl FnOnce() -> InterpreterSpec,
    ) -> bool {
        let order = || {
            let (gpu, spec) = (self.gpu.clone(), Arc::new(spec()));
            (Arc::clone(&spec), Box::new(move || Interpreter::build(&gpu, spec)) as Job<_>)
        };
        self.builder.obtain(|built| suits(built), order).is_some()
    }
}
