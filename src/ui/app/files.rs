//! Opening, saving and closing graphs, none of which may lose an edit.

use std::path::{Path, PathBuf};

use egui::{Id, ViewportCommand};

use super::{App, Prompt};
use crate::assets::Example;
use crate::disk::{located, resolve};
use crate::document::{Effect, folder_of, load};
use crate::editor::Template;
use crate::import::Format;
use crate::library::graph_folder;
use crate::ui::file_dialog::{self, Request};
use crate::ui::session::examples;
use crate::ui::session::recovery::Orphan;
use crate::ui::session::tab::{DiskState, Tab};
use crate::ui::toast;

/// What a save was for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AfterSave {
    Stay,
    Close,
    Export,
}

fn open_dialog() -> Id {
    Id::new("open graph")
}

fn save_dialog() -> Id {
    Id::new("save graph")
}

/// A symbolic link stands for its target, unless the graph's files lie beside the link.
fn file_to_open(path: &Path) -> PathBuf {
    let path = located(path);
    let is_elsewhere = |effect: Effect| graph_folder(&path, &effect) != folder_of(&path);
    if path.is_symlink() && load(&path).is_ok_and(is_elsewhere) { resolve(&path) } else { path }
}

fn not_saved(tab: &Tab) -> String {
    format!("“{}” is not saved.", tab.name())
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
            Err(error) => toast::error(&self.window.ctx, error),
        }
    }

    /// A graph that is open already comes to the front. Another tool's file is imported.
    pub(super) fn open(&mut self, path: &Path) {
        if Format::of(path).is_some() {
            return self.import(&located(path), None);
        }
        let path = &file_to_open(path);
        if let Some(tab) = self.tabs.iter().find(|tab| tab.is_file(path)) {
            return self.active = Some(tab.id);
        }
        let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        match Tab::open(path.clone()) {
            Ok(tab) => {
                self.add(tab);
                self.settings.add_recent(&path);
                self.check_exports(&path);
            }
            Err(error) => toast::error(&self.window.ctx, error.to_string()),
        }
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

    fn near(&self, request: Request, tab: Option<&Tab>) -> Request {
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

    pub(super) fn ask_to_save(&mut self, id: u64, then: AfterSave) {
        let Some(tab) = self.tab(id) else { return };
        let title = match then {
            AfterSave::Export => "Save the Graph First: Exports Take Its Name",
            AfterSave::Stay | AfterSave::Close => "Save the Graph",
        };
        let request =
            Request::save(title, format!("{}.ron", tab.name())).filter("fxloom graphs", &["ron"]);
        let request = self.near(request, Some(tab));
        file_dialog::ask(&self.window.ctx, save_dialog(), request);
        self.saving = Some((id, then));
    }

    pub(super) fn take_chosen_files(&mut self) {
        let ctx = self.window.ctx.clone();
        if let Some(path) = file_dialog::answer(&ctx, open_dialog()) {
            self.open(&path);
        }
        self.save_chosen_subgraph();
        let Some((id, then)) = self.saving.take_if(|_| !file_dialog::is_open(&ctx)) else { return };
        match file_dialog::answer(&ctx, save_dialog()) {
            Some(path) if self.tabs.iter().any(|tab| tab.id != id && tab.is_file(&path)) => {
                self.fail_to_save(
                    id,
                    format!("{} is open in another tab; close that tab first", path.display()),
                );
            }
            Some(path) => self.write(id, path, then),
            None => self.is_quitting = false,
        }
    }

    fn save_chosen_subgraph(&mut self) {
        let (ctx, examples) = (self.window.ctx.clone(), self.examples_folder.clone());
        if let Some(Tab { document, views, .. }) = self.front_mut()
            && let Some((name, file)) = views.canvas.subgraph_to_save(&ctx)
        {
            let from = document.folder().to_owned();
            document.save_subgraph(&name, &file, |shared| {
                let copies = examples::bring_along(shared, &examples, &from, folder_of(&file))?;
                examples::link_copies(shared, &copies, &from);
                Ok(())
            });
            self.follow_changes(vec![file]);
            ctx.request_repaint();
        }
    }

    /// Asks first if the tab has no file, or if someone else has changed it.
    pub(super) fn save(&mut self, id: u64, then: AfterSave) {
        let Some(tab) = self.tab_mut(id) else { return };
        tab.look_at_file();
        match (tab.document.path().map(Path::to_owned), &tab.disk) {
            (None, _) => self.ask_to_save(id, then),
            (Some(path), DiskState::Unchanged | DiskState::Missing) => self.write(id, path, then),
            (Some(_), DiskState::Changed { .. } | DiskState::Unreadable(_)) => {
                self.prompts.push_back(Prompt::Overwrite(id, then))
            }
        }
    }

    pub(super) fn write(&mut self, id: u64, path: PathBuf, then: AfterSave) {
        let examples = self.examples_folder.clone();
        let Some(tab) = self.tab_mut(id) else { return };

        if let Err(error) = tab.save(path.clone(), &examples) {
            return self.fail_to_save(id, error);
        }
        let exports_now = tab.document.effect().exports.on_save || then == AfterSave::Export;
        toast::withdraw(&self.window.ctx, &toast::Failure::Save { tab: id });
        self.settings.add_recent(&path);
        self.remember_export_folders(id);
        self.follow_changes(vec![path]);
        if exports_now {
            self.export_saved(id);
        }
        if then == AfterSave::Close {
            self.discard(id);
        }
    }

    fn fail_to_save(&mut self, id: u64, error: String) {
        self.is_quitting = false;
        let start = self.tab(id).map(not_saved).unwrap_or_default();
        toast::fail(
            &self.window.ctx,
            toast::Failure::Save { tab: id },
            format!(
                "{start}\n{error}.\nYour edits are still here; Save As can put them elsewhere."
            ),
        );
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

    pub(super) fn close(&mut self, id: u64) {
        if self.tab(id).is_some_and(Tab::is_unsaved) {
            self.active = Some(id);
            self.prompts.push_back(Prompt::Close(id));
            self.window.ctx.request_repaint();
        } else {
            self.discard(id);
        }
    }

    /// Closes the tab without asking.
    pub(super) fn discard(&mut self, id: u64) {
        let Some(index) = self.tabs.iter().position(|tab| tab.id == id) else { return };
        self.closed_views.add(self.tabs.remove(index).views);
        self.autosave.forget(id);
        if self.active == Some(id) {
            self.active = self.tabs.get(index).or(self.tabs.last()).map(|tab| tab.id);
        }
        self.watch_files();
        self.window.ctx.request_repaint();
    }

    pub(super) fn on_close_request(&mut self) {
        let ctx = &self.window.ctx;
        // A search box takes the focus straight back, so typing delays the close only once.
        let is_typing = ctx.text_edit_focused() && !self.is_quitting;
        let has_work = |tab: &Tab| tab.is_unsaved() || tab.views.panels.baking().is_some();
        if self.tabs.iter().any(has_work) || self.exports.is_working() || is_typing {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            ctx.send_viewport_cmd(ViewportCommand::Minimized(false));
            self.commit_typing();
            self.palette = None;
            self.is_quitting = true;
        }
    }

    /// Asks about each bake and unsaved tab in turn, and lets exports finish.
    pub(super) fn continue_quitting(&mut self) {
        let is_asking = !self.prompts.is_empty() || self.saving.is_some();
        if !self.is_quitting || is_asking || self.exports.is_working() {
            return;
        }
        let bake = self.tabs.iter().find_map(|tab| Some((tab.id, tab.views.panels.baking()?)));
        if let Some((id, baking)) = bake {
            // Only the tab in front sees its bake end.
            self.active = Some(id);
            if !baking.is_cancelled() {
                self.prompts.push_back(Prompt::StopBake(id));
            }
            return self.window.ctx.request_repaint();
        }
        match self.tabs.iter().find(|tab| tab.is_unsaved()) {
            Some(tab) => self.close(tab.id),
            None => self.window.ctx.send_viewport_cmd(ViewportCommand::Close),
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
    fn follow_changes(&mut self, mut changed: Vec<PathBuf>) {
        changed.extend(self.tabs.iter_mut().flat_map(Tab::follow_linked));
        self.export_users_of(&changed);
        self.watch_files();
    }
}
