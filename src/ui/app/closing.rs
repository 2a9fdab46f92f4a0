//! Closing tabs and quitting, neither of which may lose an edit.

use egui::ViewportCommand;

use super::{App, Prompt};
use crate::ui::session::tab::Tab;
use crate::ui::{file_dialog, toast};

impl App {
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
        self.closed_tabs.add(self.tabs.remove(index));
        self.autosave.forget(id);
        if self.active == Some(id) {
            self.active = self.tabs.get(index).or(self.tabs.last()).map(|tab| tab.id);
        }
        self.watch_files();
        self.window.ctx.request_repaint();
    }

    pub(super) fn on_close_request(&mut self) {
        let ctx = &self.window.ctx;
        let is_choosing = file_dialog::is_open(ctx);
        // A search box takes the focus straight back, so typing delays the close only once.
        let is_typing = ctx.text_edit_focused() && !self.is_quitting && !is_choosing;
        let has_work = |tab: &Tab| tab.is_unsaved() || tab.views.panels.baking().is_some();
        if self.tabs.iter().any(has_work) || self.exports.is_working() || is_typing {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            ctx.send_viewport_cmd(ViewportCommand::Minimized(false));
            if is_choosing {
                toast::info(ctx, "Close the file dialog to quit.");
            } else {
                self.commit_typing();
            }
            self.palette = None;
            self.is_quitting = true;
        }
    }

    /// Asks about each bake and unsaved tab in turn, and lets exports finish.
    pub(super) fn continue_quitting(&mut self) {
        if !self.is_quitting || !self.prompts.is_empty() || self.exports.is_working() {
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
}
