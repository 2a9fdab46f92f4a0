//! A bake on a thread of its own. It works on a copy of the effect.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

use egui::Context;

use crate::bake::{BakeError, Progress, Report, Settings, bake};
use crate::document::Effect;
use crate::editor::OpenDocument;
use crate::render::Gpu;
use crate::ui::job::Job;

pub type Outcome = Result<Report, BakeError>;

#[derive(Default)]
struct Shared {
    done: AtomicU32,
    total: AtomicU32,
    cancelled: AtomicBool,
}

pub struct Baking {
    shared: Arc<Shared>,
    pub job: Option<Job<Outcome>>,
}

impl Shared {
    fn advance(&self, Progress { done, total }: Progress) -> ControlFlow<()> {
        self.done.store(done, Relaxed);
        self.total.store(total, Relaxed);
        if self.cancelled.load(Relaxed) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }
}

impl Baking {
    pub fn start(
        ctx: &Context,
        gpu: Gpu,
        document: &OpenDocument,
        effect: Effect,
        settings: Settings,
    ) -> Self {
        let shared = Arc::new(Shared { total: settings.count().into(), ..Shared::default() });
        let library = document.library().clone();
        let (window, folder, seen) = (ctx.clone(), document.folder().to_owned(), shared.clone());
        let mut on_progress = move |progress| {
            // Not at once, or a quick bake would spend its time on drawing the window.
            window.request_repaint_after_secs(0.1);
            seen.advance(progress)
        };
        let work = move || bake(&gpu, &effect, &library, &folder, &settings, &mut on_progress);
        Self { shared, job: Some(Job::start(ctx, work)) }
    }

    /// The frames done, and how many there are.
    pub fn progress(&self) -> (u32, u32) {
        (self.shared.done.load(Relaxed), self.shared.total.load(Relaxed))
    }

    pub fn cancel(&self) {
        self.shared.cancelled.store(true, Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.shared.cancelled.load(Relaxed)
    }
}

impl Drop for Baking {
    fn drop(&mut self) {
        self.cancel();
    }
}
