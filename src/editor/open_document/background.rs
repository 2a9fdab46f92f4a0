//! Compiles a large graph on another thread. Meanwhile the canvas has a draft of the edit, and the
//! preview a program of only the nodes that it draws.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, TryRecvError};

use super::OpenDocument;
use super::programs::Programs;
use crate::document::Effect;
use crate::editor::GraphView;

/// More nodes than this, with those of each use of a subgraph, take much of a frame to compile.
pub(super) const LARGE: usize = 2000;

#[derive(Default)]
pub(super) struct Background {
    /// Without it, every edit waits for the compiler.
    wake: Option<Arc<dyn Fn() + Send + Sync>>,
    /// While there is one, the programs are those of an earlier effect.
    pub job: Option<(Effect, Receiver<(Programs, GraphView)>)>,
}

impl OpenDocument {
    /// Lets edits return before a large graph is compiled. `wake` is then called, from any thread,
    /// when it is time for [`Self::catch_up`].
    pub fn compile_in_background(&mut self, wake: impl Fn() + Send + Sync + 'static) {
        self.background.wake = Some(Arc::new(wake));
    }

    /// Whether types, faults and thumbnails are still to follow the last edit.
    pub fn is_compiling(&self) -> bool {
        self.background.job.is_some()
    }

    /// Takes up what has been compiled in the background, if that is done.
    pub fn catch_up(&mut self) {
        let Some((effect, results)) = &self.background.job else { return };
        let (effect, (programs, graph_view)) = match results.try_recv() {
            Ok(done) => (effect.clone(), done),
            Err(TryRecvError::Empty) => return,
            Err(TryRecvError::Disconnected) => return self.recompile(),
        };
        self.background.job = None;
        let spent = (
            std::mem::replace(&mut self.programs, programs),
            std::mem::replace(&mut self.graph_view, Arc::new(graph_view)),
        );
        let trial = self.preview.trial.take();
        self.links_revision += 1;
        self.preview.focused = self.programs.preview(&effect, &self.library, &self.preview.focus);
        self.show_variant();
        if effect != *self.effect() {
            self.follow(&effect, false);
        }
        self.preview.trial = trial;
        self.vary_preview();
        // Freeing them takes as long as a frame.
        _ = std::thread::Builder::new().spawn(move || drop(spent));
    }

    /// Whether only what is drawn should be compiled at once.
    pub(super) fn is_large(&self) -> bool {
        let compiled =
            [&self.programs.whole, &self.programs.scoped].map(|it| it.program.origins.len());
        let own = [&self.effect().graph, self.graph()].map(|it| it.nodes.len());
        self.background.wake.is_some() && compiled.into_iter().chain(own).any(|it| it > LARGE)
    }

    /// Shows a draft of the change since `before`, and leaves the rest to the background. `None` if
    /// the effect is small, or the subgraph on the canvas has gone.
    pub(super) fn defer(&mut self, before: &Effect, is_drafted: bool) -> Option<()> {
        let effect = self.effect().clone();
        let stays = self.breadcrumbs().iter().all(|name| effect.subgraphs.contains_key(name));
        (self.is_large() && stays).then_some(())?;
        let scope = &self.breadcrumbs.scope;
        if !is_drafted {
            Arc::make_mut(&mut self.graph_view).draft(before, &effect, scope, &self.library);
        }
        self.selection.forget_missing(&self.graph_view, effect.scope(scope)?);
        self.compile_later()
    }

    /// The same when the canvas has gone to another graph.
    pub(super) fn defer_scope(&mut self) -> Option<()> {
        (self.is_large() && self.effect().scope(self.scope()).is_some()).then_some(())?;
        let view = GraphView::default().renewed(self.effect(), self.scope(), &self.library, None);
        self.graph_view = Arc::new(view);
        self.background.job = None;
        self.compile_later()
    }

    pub(super) fn compile_later(&mut self) -> Option<()> {
        self.former = None;
        if self.background.job.is_none() {
            self.start_job()?;
        }
        self.refocus();
        self.show_variant();
        Some(())
    }

    /// For a change that needs every card's types.
    pub(in crate::editor) fn finish_compiling(&mut self) {
        if self.is_compiling() {
            self.recompile();
        }
    }

    fn start_job(&mut self) -> Option<()> {
        let (effect, library) = (self.effect().clone(), self.library.clone());
        let (wake, (sender, results)) = (self.background.wake.clone()?, mpsc::channel());
        self.background.job = Some((effect.clone(), results));
        let breadcrumbs = self.breadcrumbs.clone();
        let work = move || {
            let programs = Programs::compile(&effect, &breadcrumbs, &library);
            let graph_view =
                GraphView::new(&effect, &breadcrumbs.scope, &library, &programs.scoped);
            _ = sender.send((programs, graph_view));
            wake();
        };
        std::thread::Builder::new().name("compiler".to_owned()).spawn(work).ok().map(drop)
    }
}
