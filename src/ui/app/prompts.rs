//! Confirmation dialogs, shown before anything could be lost.

use std::time::SystemTime;

use egui::{Context, Frame, Key, Label, RichText, ScrollArea, Ui};

use super::exports::ExportRequest;
use super::{AfterSave, App};
use crate::ui::chrome::help;
use crate::ui::controls::{dialog, dialog_buttons, primary_button, secondary_button};
use crate::ui::session::recovery::Orphan;
use crate::ui::session::tab::DiskState;
use crate::ui::theme;

pub enum Prompt {
    Close(u64),
    StopBake(u64),
    /// The tab's file has changed under it.
    Overwrite(u64, AfterSave),
    Recover(Vec<Orphan>),
    ExportFolders(Box<ExportRequest>),
    ExportImages(Box<ExportRequest>),
    ExportConflicts(Box<ExportRequest>),
    Shortcuts,
    About,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Answer {
    /// The main button.
    Yes,
    /// The button that gives something up.
    Other,
    Cancel,
}

struct Question {
    title: &'static str,
    text: String,
    list: Vec<String>,
    yes: &'static str,
    /// Whether Enter may answer yes. It never does where that would destroy something.
    yes_is_safe: bool,
    other: Option<&'static str>,
    cancel: &'static str,
}

impl Question {
    fn new(title: &'static str, text: String, yes: &'static str) -> Self {
        Self {
            title,
            text,
            list: Vec::new(),
            yes,
            yes_is_safe: false,
            other: None,
            cancel: "Cancel",
        }
    }

    fn ask(&self, ctx: &Context) -> Option<Answer> {
        let width = if self.list.is_empty() { 400.0 } else { 520.0 };
        let shown = dialog(ctx, self.title, width, |ui| {
            ui.label(&self.text);
            self.show_list(ui);
            dialog_buttons(ui, |ui| {
                let clicks = [
                    (Answer::Yes, primary_button(ui, self.yes).clicked()),
                    (Answer::Cancel, secondary_button(ui, self.cancel).clicked()),
                    (
                        Answer::Other,
                        self.other.is_some_and(|other| secondary_button(ui, other).clicked()),
                    ),
                ];
                clicks.into_iter().find_map(|(answer, clicked)| clicked.then_some(answer))
            })
        });
        let pressed = |key| shown.is_top_modal && ctx.input(|input| input.key_pressed(key));
        let entered = (self.yes_is_safe && pressed(Key::Enter)).then_some(Answer::Yes);
        shown.inner.or(entered).or(pressed(Key::Escape).then_some(Answer::Cancel))
    }

    fn show_list(&self, ui: &mut Ui) {
        if self.list.is_empty() {
            return;
        }
        ui.add_space(4.0);
        let well = Frame::NONE.fill(theme::tokens(ui).field).corner_radius(6).inner_margin(10);
        let area = ScrollArea::vertical().max_height(220.0).auto_shrink([false, true]);
        let lines = |ui: &mut Ui| {
            for line in &self.list {
                ui.add(Label::new(RichText::new(line).strong()).wrap());
            }
        };
        well.show(ui, |ui| area.show(ui, lines));
    }
}

fn describe(orphan: &Orphan) -> String {
    let minutes =
        SystemTime::now().duration_since(orphan.written).unwrap_or_default().as_secs() / 60;
    let age = match minutes {
        0..2 => "a moment".to_owned(),
        2..120 => format!("{minutes} minutes"),
        120..2880 => format!("{} hours", minutes / 60),
        _ => format!("{} days", minutes / 1440),
    };
    match &orphan.identity.path {
        Some(path) => format!("{}, edited {age} ago", path.display()),
        None => format!("{} (never saved), edited {age} ago", orphan.identity.name),
    }
}

impl App {
    pub(super) fn show_prompt(&mut self) {
        let Some(prompt) = self.prompts.front() else { return };
        let ctx = self.window.ctx.clone();
        let answer = match prompt {
            Prompt::Shortcuts => (!help::shortcuts(&ctx)).then_some(Answer::Yes),
            Prompt::About => {
                let adapter = self.window.render_state().map(|state| state.adapter.get_info());
                (!help::about(&ctx, adapter)).then_some(Answer::Yes)
            }
            _ => match self.question(prompt) {
                Some(question) => question.ask(&ctx),
                None => {
                    self.prompts.pop_front();
                    return ctx.request_repaint();
                }
            },
        };
        if let Some(answer) = answer
            && let Some(prompt) = self.prompts.pop_front()
        {
            // The key that answered must not answer the next dialog as well.
            ctx.input_mut(|input| {
                input.events.retain(|event| !matches!(event, egui::Event::Key { .. }))
            });
            self.act(prompt, answer);
            ctx.request_repaint();
        }
    }

    /// `None` once its tab has closed, or its bake has ended.
    fn question(&self, prompt: &Prompt) -> Option<Question> {
        Some(match prompt {
            Prompt::Close(id) => {
                let text = format!("“{}” has edits that are not saved.", self.tab(*id)?.name());
                Question {
                    yes_is_safe: true,
                    other: Some("Don’t Save"),
                    ..Question::new("Save before closing?", text, "Save")
                }
            }
            Prompt::StopBake(id) => {
                let tab = self.tab(*id)?;
                let (done, total) = tab.views.panels.baking()?.progress();
                let text = format!("“{}” is being baked: {done} of {total} frames.", tab.name());
                Question {
                    cancel: "Keep Baking",
                    ..Question::new("Stop the bake?", text, "Stop and Quit")
                }
            }
            Prompt::Overwrite(id, _) => {
                let tab = self.tab(*id)?;
                let text = format!(
                    "Something else has changed “{}” on disk. Overwriting it loses that change.",
                    tab.name()
                );
                let list = if let DiskState::Unreadable(cause) = &tab.disk {
                    vec![cause.clone()]
                } else {
                    Vec::new()
                };
                Question {
                    list,
                    yes_is_safe: true,
                    other: Some("Overwrite"),
                    ..Question::new("The file has changed", text, "Save As…")
                }
            }
            Prompt::Recover(orphans) => {
                let text = "fxloom stopped before these edits were saved.".to_owned();
                let list = orphans.iter().map(describe).collect();
                Question {
                    list,
                    yes_is_safe: true,
                    other: Some("Discard"),
                    cancel: "Not Now",
                    ..Question::new("Recover unsaved work?", text, "Recover")
                }
            }
            Prompt::ExportFolders(request) => {
                let text = "This graph came with folders to export to. fxloom asks once before it writes there.".to_owned();
                let list = request
                    .destinations
                    .iter()
                    .map(|(target, folder)| format!("{}: {}", target.title(), folder.display()));
                Question {
                    list: list.collect(),
                    ..Question::new("Export to these folders?", text, "Export Here")
                }
            }
            Prompt::ExportImages(request) => {
                let text = "The export would carry these images from outside the graph’s project. fxloom asks once for each.".to_owned();
                Question {
                    list: request.images.iter().map(|image| image.display().to_string()).collect(),
                    ..Question::new("Copy these images?", text, "Copy Images")
                }
            }
            Prompt::ExportConflicts(request) => {
                let text = "Overwriting these files loses what is in them.".to_owned();
                Question {
                    list: request.consent.iter().map(ToString::to_string).collect(),
                    ..Question::new("Files are in the way", text, "Overwrite")
                }
            }
            Prompt::Shortcuts | Prompt::About => return None,
        })
    }

    fn act(&mut self, prompt: Prompt, answer: Answer) {
        match (prompt, answer) {
            (_, Answer::Cancel) => self.is_quitting = false,
            (Prompt::Close(id), Answer::Yes) => self.save(id, AfterSave::Close),
            (Prompt::Close(id), Answer::Other) => self.discard(id),
            (Prompt::StopBake(id), _) => {
                if let Some(baking) = self.tab(id).and_then(|tab| tab.views.panels.baking()) {
                    baking.cancel();
                }
            }
            (Prompt::Overwrite(id, then), Answer::Yes) => self.ask_to_save(id, then),
            (Prompt::Overwrite(id, then), Answer::Other) => {
                if let Some(path) = self.tab(id).and_then(|tab| tab.document.path()) {
                    self.write(id, path.to_owned(), then);
                }
            }
            (Prompt::Recover(orphans), Answer::Yes) => {
                orphans.into_iter().for_each(|it| self.recover(it))
            }
            (Prompt::Recover(orphans), Answer::Other) => {
                orphans.into_iter().for_each(Orphan::discard)
            }
            (Prompt::ExportFolders(request), _) => self.agree_to_folders(*request),
            (Prompt::ExportImages(request), _) => self.agree_to_images(*request),
            (Prompt::ExportConflicts(request), _) => self.start_export(*request),
            (Prompt::Shortcuts | Prompt::About, _) => {}
        }
    }
}
