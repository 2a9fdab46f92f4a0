//! Saving graphs and subgraphs, which never overwrites another's change unasked.

use std::path::{Path, PathBuf};

use egui::Id;

use super::{App, Prompt};
use crate::document::folder_of;
use crate::ui::file_dialog::{self, Request};
use crate::ui::session::examples;
use crate::ui::session::tab::{DiskState, Tab};
use crate::ui::toast;

/// What a save was for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AfterSave {
    Stay,
    Close,
    Export,
}

fn save_dialog() -> Id {
    Id::new("save graph")
}

impl App {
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

    pub(super) fn save_to_chosen_file(&mut self) {
        let ctx = self.window.ctx.clone();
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

    pub(super) fn save_chosen_subgraph(&mut self) {
        let (ctx, examples) = (self.window.ctx.clone(), self.examples_folder.clone());
        if let Some(Tab { document, views, .. }) = self.front_mut()
            && let Some((name, file)) = views.canvas.subgraph_to_save(&ctx)
        {
            let from = document.folder().to_owned();
            document.save_subgraph(&name, &file, |shared| {
                let copies = examples::bring_along(shared, &examples, &from, folder_of(&file))?;
                examples::link_copies(shared, &copies, &from);
                Ok::<_, examples::ExampleError>(())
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
            return self.fail_to_save(id, error.to_string());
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
        let name = self.tab(id).map(Tab::name).unwrap_or_default();
        toast::fail(
            &self.window.ctx,
            toast::Failure::Save { tab: id },
            format!(
                "“{name}” is not saved.\n{error}.\nYour edits are still here; Save As can put them elsewhere."
            ),
        );
    }
}
