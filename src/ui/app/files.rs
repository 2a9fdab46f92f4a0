//! Opening graphs, and following their files on disk.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use egui::Id;

use super::App;
use crate::assets::Example;
use crate::disk::{located, resolve};
use crate::document::{Effect, FileError, folder_of, load};
use crate::editor::Template;
use crate::import::Format;
use crate::library::graph_folder;
use crate::ui::file_dialog::{self, Request};
use crate::ui::job::Job;
use crate::ui::session::examples;
use crate::ui::session::recovery::Orphan;
use crate::ui::session::tab::{Tab, stem};
use crate::ui::toast;

/// About 2,000 nodes. A larger file is read and compiled on another thread.
const LARGE_FILE_BYTES: u64 = 400_000;

/// Files are read one at a time, so that tabs open in their order.
#[derive(Default)]
pub struct Opening {
    waiting: VecDeque<PathBuf>,
    running: Option<Job<Result<Tab, FileError>>>,
}

impl Opening {
    pub fn is_working(&self) -> bool {
        self.running.is_some() || !self.waiting.is_empty()
    }
}

fn open_dialog() -> Id {
    Id::new("open graph")
}

/// A symbolic link stands for its target, unless the graph's files lie beside the link.
fn file_to_open(path: &Path) -> PathBuf {
    let path = located(path);
    let is_elsewhere = |effect: Effect| graph_folder(&path, &effect) != folder_of(&path);
    if path.is_symlink() && load(&path).is_ok_and(is_elsewhere) { resolve(&path) } else { path }
}

impl App {
    fn add(&mut self, mut tab: Tab) {
        let agreed =
            tab.document.path().and_then(|path| self.settings.export_folders.get(&resolve(path)));
        tab.export_folders = agreed.cloned().unwrap_or_default();
        tab.wake(&self.window.ctx);
        self.active = Some(tab.id);
        self.tabs.push(tab);
        self.window.ctx.request_repaint();
    }

    pub(super) fn add_untitled(&mut self, name: &str, effect: Effect) {
        let numbered = (2..).map(|number| format!("{name}_{number}"));
        let mut names = std::iter::once(name.to_owned()).chain(numbered);
        let name = names.find(|name| self.tabs.iter().all(|tab| tab.name() != name));
        self.add(Tab::untitled(name.unwrap_or_default(), effect, self.examples_folder.clone()));
    }

    pub(super) fn open_new(&mut self) {
        let (engine, projects) = (self.settings.engine, self.settings.projects);
        self.add_untitled(
            "untitled",
            Template { engine, projects, ..Template::default() }.effect(),
        );
        self.tabs.last_mut().into_iter().for_each(|tab| tab.is_new = true);
    }

    pub(super) fn open_example(&mut self, example: Example) {
        match examples::unpack(example, &self.examples_folder) {
            Ok(effect) => self.add_untitled(example.name, effect),
            Err(error) => toast::error(&self.window.ctx, error.to_string()),
        }
    }

    /// A graph that is open already comes to the front. Another tool's file is imported.
    pub(super) fn open(&mut self, path: &Path) {
        if Format::of(path).is_some() {
            return self.import(&located(path), None);
        }
        let path = &file_to_open(path);
        if self.bring_to_front(path) {
            return;
        }
        let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        let is_large = path.metadata().is_ok_and(|file| file.len() > LARGE_FILE_BYTES);
        // Before its first frame, the window has nothing else to do.
        let is_running = self.window.ctx.cumulative_frame_nr() > 0;
        if is_large && is_running || self.opening.is_working() {
            toast::info(&self.window.ctx, format!("Opening “{}”…", stem(&path)));
            self.opening.waiting.push_back(path);
            self.window.ctx.request_repaint();
        } else {
            self.add_opened(Tab::open(path));
        }
    }

    /// Whether the file has a tab.
    fn bring_to_front(&mut self, path: &Path) -> bool {
        let found = self.tabs.iter().find(|tab| tab.is_file(path)).map(|tab| tab.id);
        self.active = found.or(self.active);
        found.is_some()
    }

    pub(super) fn follow_opening(&mut self) {
        if let Some(opened) = Job::finish(&mut self.opening.running) {
            self.add_opened(opened);
        }
        if self.opening.running.is_none() {
            let start = |path| Job::start(&self.window.ctx, move || Tab::open(path));
            self.opening.running = self.opening.waiting.pop_front().map(start);
        }
    }

    fn add_opened(&mut self, opened: Result<Tab, FileError>) {
        let tab = match opened {
            Ok(tab) => tab,
            Err(error) => return toast::error(&self.window.ctx, error.to_string()),
        };
        let Some(path) = tab.document.path().map(Path::to_owned) else { return };
        // While it was read, the file may have been opened, recovered or saved over.
        if self.bring_to_front(&path) {
            return self.closed_tabs.add(tab);
        }
        self.add(tab);
        self.settings.add_recent(&path);
        self.check_exports(&path);
    }

    /// A recovery file takes the place of a tab that shows its file unedited.
    pub(super) fn recover(&mut self, orphan: Orphan) {
        if let Some(path) = &orphan.identity.path
            && let Some(tab) = self.tabs.iter().find(|tab| !tab.is_unsaved() && tab.is_file(path))
        {
            self.discard(tab.id);
        }
        let tab = Tab::recovered(orphan.identity.clone(), orphan.effect.clone());
        self.autosave.adopt(tab.id, orphan);
        self.add(tab);
    }

    pub(super) fn near(&self, request: Request, tab: Option<&Tab>) -> Request {
        let path = tab.and_then(|tab| tab.document.path());
        let near = path.or(self.settings.recent.first().map(PathBuf::as_path));
        request.in_folder(near.and_then(Path::parent))
    }

    pub(super) fn ask_to_open(&self) {
        let request = Request::open("Open a Graph").filter("fxloom graphs", &["ron"]);
        file_dialog::ask(&self.window.ctx, open_dialog(), self.near(request, self.front()));
    }

    pub(super) fn ask_to_import(&self) {
        let request = Request::open("Import from Unity, Godot or Shadertoy")
            .filter("Shader graphs and shaders", &Format::EXTENSIONS);
        file_dialog::ask(&self.window.ctx, open_dialog(), self.near(request, self.front()));
    }

    pub(super) fn open_chosen_file(&mut self) {
        if let Some(path) = file_dialog::answer(&self.window.ctx, open_dialog()) {
            self.open(&path);
        }
    }

    pub(super) fn reload(&mut self, id: u64) {
        match self.tab_mut(id).map(Tab::reload) {
            Some(Err(error)) => toast::error(&self.window.ctx, error.to_string()),
            _ => toast::info(
                &self.window.ctx,
                "Reloaded from the file. Undo brings your edits back.",
            ),
        }
    }

    pub(super) fn watch_files(&mut self) {
        self.window.watcher.follow(self.tabs.iter().flat_map(Tab::files).collect());
    }

    pub(super) fn follow_disk(&mut self) {
        let mut reloaded = Vec::new();
        for tab in &mut self.tabs {
            if tab.follow_file() {
                reloaded.extend(tab.document.path().map(Path::to_owned));
                toast::info(
                    &self.window.ctx,
                    format!("Reloaded {}, which changed on disk.", tab.name()),
                );
            }
        }
        self.follow_changes(reloaded.clone());
        reloaded.iter().for_each(|graph| self.check_exports(graph));
    }

    /// Brings all that uses these files, or any other linked file that has changed, up to date.
    pub(super) fn follow_changes(&mut self, mut changed: Vec<PathBuf>) {
        changed.extend(self.tabs.iter_mut().flat_map(Tab::follow_linked));
        self.export_users_of(&changed);
        self.watch_files();
    }
}
