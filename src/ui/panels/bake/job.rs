//! A bake on a thread of its own. It works on a copy of the effect.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, TryRecvError, channel};

use egui::Context;

use crate::bake::{BakeError, Progress, Report, Settings, bake};
use crate::editor::OpenDocument;
use crate::render::Gpu;

pub enum Outcome {
    Done(Report),
    Cancelled,
    Failed(String),
}

#[derive(Default)]
struct Shared {
    done: AtomicU32,
    total: AtomicU32,
    cancelled: AtomicBool,
}

pub struct Job {
    shared: Arc<Shared>,
    outcome: Receiver<Outcome>,
}

impl Job {
    pub fn start(ctx: &Context, gpu: Gpu, document: &OpenDocument, settings: Settings) -> Self {
        let (send, outcome) = channel();
        let shared = Arc::new(Shared { total: settings.count().into(), ..Shared::default() });
        let job = Self { shared: Arc::clone(&shared), outcome };
        let (effect, library) = (document.effect().clone(), document.library().clone());
        let (ctx, folder) = (ctx.clone(), document.folder().to_owned());
        std::thread::spawn(move || {
            let mut on_progress = |Progress { done, total }| {
                shared.done.store(done, Relaxed);
                shared.total.store(total, Relaxed);
                // Not at once, or a quick bake would spend its time on drawing the window.
                ctx.request_repaint_after_secs(0.1);
                if shared.cancelled.load(Relaxed) {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            };
            let outcome = match bake(&gpu, &effect, &library, &folder, &settings, &mut on_progress)
            {
                Ok(report) => Outcome::Done(report),
                Err(BakeError::Cancelled) => Outcome::Cancelled,
                Err(error) => Outcome::Failed(error.to_string()),
            };
            // Nobody listens once the document has been closed.
            send.send(outcome).ok();
            ctx.request_repaint();
        });
        job
    }

    /// The frames done, and how many there are.
    pub fn progress(&self) -> (u32, u32) {
        (self.shared.done.load(Relaxed), self.shared.total.load(Relaxed))
    }

    pub fn cancel(&self) {
        self.shared.cancelled.store(true, Relaxed);
    }

    pub fn outcome(&self) -> Option<Outcome> {
        match self.outcome.try_recv() {
            Err(TryRecvError::Disconnected) => Some(Outcome::Failed("The bake broke off.".into())),
            received => received.ok(),
        }
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.cancel();
    }
}
