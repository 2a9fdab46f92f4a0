//! Notices when the files behind the open graphs may have changed.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use egui::Context;
use egui::mutex::Mutex;
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher as _};

use crate::document::has_extension;

/// A program that saves a file touches it several times; this waits for it to finish.
const QUIET: Duration = Duration::from_millis(150);

/// Enough of a file's state to tell that it changed. A missing file has one too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp(Option<(SystemTime, u64)>);

impl Stamp {
    pub fn of(path: &Path) -> Self {
        Self(path.metadata().ok().and_then(|file| Some((file.modified().ok()?, file.len()))))
    }
}

#[derive(Default)]
struct Shared {
    /// Other files in the same folders come and go without waking the window.
    names: BTreeSet<OsString>,
    last_event: Option<Instant>,
}

pub struct Watcher {
    /// Without one, changes are still found whenever the window regains the focus.
    system: Option<RecommendedWatcher>,
    shared: Arc<Mutex<Shared>>,
    files: BTreeSet<PathBuf>,
    folders: BTreeSet<PathBuf>,
}

impl Watcher {
    pub fn new(ctx: &Context) -> Self {
        let shared = Arc::<Mutex<Shared>>::default();
        let (ctx, seen) = (ctx.clone(), Arc::clone(&shared));
        let on_event = move |event: notify::Result<Event>| {
            let Ok(event) = event else { return };
            let mut seen = seen.lock();
            let matters = |path: &PathBuf| {
                has_extension(path, "wgsl")
                    || path.file_name().is_some_and(|name| seen.names.contains(name))
            };
            if !event.kind.is_access() && event.paths.iter().any(matters) {
                seen.last_event = Some(Instant::now());
                drop(seen);
                ctx.request_repaint_after(QUIET);
            }
        };
        let system = notify::recommended_watcher(on_event).ok();
        Self { system, shared, files: BTreeSet::new(), folders: BTreeSet::new() }
    }

    /// Watches the folders round these files, since most programs save by replacing a file.
    pub fn follow(&mut self, files: BTreeSet<PathBuf>) {
        let (false, Some(system)) = (files == self.files, &mut self.system) else { return };
        let targets = files.iter().filter_map(|file| file.canonicalize().ok());
        let paths: Vec<PathBuf> = files.iter().cloned().chain(targets).collect();
        let parts = paths.iter().flat_map(|path| path.iter().map(OsString::from));
        self.shared.lock().names = parts.collect();
        let nearest_folder =
            |path: &PathBuf| path.ancestors().find(|above| above.is_dir())?.canonicalize().ok();
        // One that is missing, or is replaced while watched, is taken up after the next event.
        for folder in &self.folders {
            system.unwatch(folder).ok();
        }
        self.folders = paths.iter().filter_map(nearest_folder).collect();
        self.folders.retain(|folder| system.watch(folder, RecursiveMode::NonRecursive).is_ok());
        self.files = files;
    }

    /// Whether it is time to look at the files again.
    pub fn take_change(&mut self, ctx: &Context) -> bool {
        let waited = self.shared.lock().last_event.map(|event| event.elapsed());
        if let Some(left) = waited.and_then(|waited| QUIET.checked_sub(waited)) {
            ctx.request_repaint_after(left);
            return false;
        }
        let refocused = ctx.input(|input| input.events.contains(&egui::Event::WindowFocused(true)));
        if waited.is_some() || refocused {
            self.shared.lock().last_event = None;
            self.files.clear();
            return true;
        }
        false
    }
}
