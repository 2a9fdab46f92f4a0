//! Our own file dialog: a folder's contents over a field that takes a name or a whole path.

use std::path::{Component, Path, PathBuf};

use egui::{Context, Frame, Key, Label, Margin, RichText, ScrollArea, TextEdit, Ui, vec2};

use super::{Mode, Request};
use crate::ui::controls::{
    ROW_HEIGHT, dialog, dialog_buttons, empty_state, focus_text, icon_button, list_row,
    primary_button, secondary_button,
};
use crate::ui::theme::{self, icon};

pub enum Outcome {
    Waiting,
    Cancelled,
    Chosen(PathBuf),
}

#[derive(Clone)]
struct Entry {
    name: String,
    path: PathBuf,
    is_folder: bool,
}

pub struct Browser {
    request: Request,
    folder: PathBuf,
    entries: Vec<Entry>,
    selected: Option<PathBuf>,
    typed: String,
    problem: Option<String>,
    /// The existing file that the artist is being asked about.
    replacing: Option<PathBuf>,
    wants_focus: bool,
}

impl Browser {
    pub fn new(request: Request, folder: PathBuf) -> Self {
        let mut browser = Self {
            typed: request.name.clone(),
            request,
            folder: folder.clone(),
            entries: Vec::new(),
            selected: None,
            problem: None,
            replacing: None,
            wants_focus: true,
        };
        browser.enter(folder);
        browser
    }

    /// The system's dialog has asked about replacing `path`, but not `path` with an extension added.
    pub fn take_from_system(&mut self, path: PathBuf) -> Outcome {
        if self.request.mode != Mode::Save || self.request.admits(&path) {
            return Outcome::Chosen(path);
        }
        self.typed = path.display().to_string();
        self.choose(path)
    }

    pub fn show(&mut self, ctx: &Context) -> Outcome {
        let title = self.request.title.clone();
        let shown = dialog(ctx, &title, 580.0, |ui| {
            self.location_bar(ui);
            let picked = self.listing(ui);
            let entered = self.name_field(ui);
            let pressed = self.buttons(ui);
            match picked {
                Some(path) => self.choose(path),
                None if entered && self.replacing.is_none() => self.choose(self.typed_path()),
                None => pressed,
            }
        });
        if shown.is_top_modal && ctx.input(|input| input.key_pressed(Key::Escape)) {
            return Outcome::Cancelled;
        }
        shown.inner
    }

    fn enter(&mut self, folder: PathBuf) {
        let listing = match std::fs::read_dir(&folder) {
            Ok(listing) => listing,
            Err(error) => return self.problem = Some(format!("{}: {error}", folder.display())),
        };
        let is_listed = |entry: &Entry| {
            let fits = self.request.mode != Mode::Folder && self.request.admits(&entry.path);
            !entry.name.starts_with('.') && (entry.is_folder || fits)
        };
        self.entries = listing
            .flatten()
            .map(|entry| Entry {
                name: entry.file_name().to_string_lossy().into_owned(),
                is_folder: entry.path().is_dir(),
                path: entry.path(),
            })
            .filter(is_listed)
            .collect();
        self.entries.sort_by_cached_key(|entry| (!entry.is_folder, entry.name.to_lowercase()));
        self.folder = folder;
        self.problem = None;
        self.replacing = None;
        self.wants_focus = true;
    }

    /// A pasted path often comes in quotes.
    fn typed_path(&self) -> PathBuf {
        let typed = Path::new(self.typed.trim().trim_matches('"'));
        let path = match (typed.strip_prefix("~"), std::env::home_dir()) {
            (Ok(rest), Some(home)) => home.join(rest),
            _ => self.folder.join(typed),
        };
        path.components().fold(PathBuf::new(), |mut tidy, part| {
            if part == Component::ParentDir {
                _ = tidy.pop()
            } else {
                tidy.push(part)
            }
            tidy
        })
    }

    fn choose(&mut self, mut path: PathBuf) -> Outcome {
        self.wants_focus = true;
        let mode = self.request.mode;
        if mode != Mode::Folder && path.is_dir() {
            self.typed.clone_from(&self.request.name);
            self.enter(path);
            return Outcome::Waiting;
        }
        if let (Mode::Save, false, Some(extension)) =
            (mode, self.request.admits(&path), self.request.extensions.first())
        {
            path.add_extension(extension);
        }
        let parent = path.parent().unwrap_or(&path);
        self.problem = match mode {
            Mode::Open if !path.exists() => Some(format!("There is no file {}.", path.display())),
            Mode::Folder if path.is_file() => Some(format!("{} is a file.", path.display())),
            Mode::Save if !parent.is_dir() => {
                Some(format!("There is no folder {}.", parent.display()))
            }
            Mode::Save if path.exists() => {
                self.replacing = Some(path);
                None
            }
            _ => return Outcome::Chosen(path),
        };
        Outcome::Waiting
    }

    fn location_bar(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            let places = [
                (icon::ARROW_UP, "Parent Folder", self.folder.parent().map(PathBuf::from)),
                (icon::HOUSE, "Home Folder", std::env::home_dir()),
            ];
            for (icon, label, place) in places {
                if let (true, Some(place)) = (icon_button(ui, icon, label).clicked(), place) {
                    self.enter(place);
                }
            }
            if self.request.mode != Mode::Open
                && icon_button(ui, icon::FOLDER_PLUS, "New Folder").clicked()
            {
                self.make_folder();
            }
            ui.add(Label::new(RichText::new(self.folder.display().to_string()).weak()).truncate());
        });
    }

    fn make_folder(&mut self) {
        if self.typed.trim().is_empty() || self.typed == self.request.name {
            return self.problem =
                Some("Type the new folder's name, then press New Folder.".into());
        }
        let folder = self.typed_path();
        match std::fs::create_dir_all(&folder) {
            Ok(()) => {
                self.typed.clone_from(&self.request.name);
                self.enter(folder);
            }
            Err(error) => self.problem = Some(format!("{}: {error}", folder.display())),
        }
    }

    /// Returns the entry that was clicked, and whether twice.
    fn rows(&self, ui: &mut Ui, height: f32) -> Option<(Entry, bool)> {
        let tokens = theme::tokens(ui.ctx());
        let mut clicked = None;
        let area = ScrollArea::vertical().id_salt(&self.folder).auto_shrink(false);
        let area = area.max_height(height).min_scrolled_height(height);
        area.show_rows(ui, ROW_HEIGHT, self.entries.len(), |ui, rows| {
            for entry in self.entries.get(rows).unwrap_or_default() {
                let sign = match entry.is_folder {
                    true => (icon::FOLDER, tokens.accent),
                    false => (icon::FILE, tokens.text_weak),
                };
                let is_selected = self.selected.as_ref() == Some(&entry.path);
                let row = list_row(ui, sign, &entry.name, "", is_selected);
                if row.clicked() {
                    clicked = Some((entry.clone(), row.double_clicked()));
                }
            }
        });
        clicked
    }

    fn no_rows(&self, ui: &mut Ui, height: f32) {
        let kind = match self.request.mode {
            Mode::Folder => "folders".to_owned(),
            Mode::Open | Mode::Save => format!(".{} files", self.request.extensions.join(", .")),
        };
        ui.allocate_ui(vec2(ui.available_width(), height), |ui| {
            ui.set_min_height(height);
            empty_state(ui, icon::FOLDER_DASHED, &format!("No {kind} here."));
        });
    }

    /// Returns the file that was double-clicked.
    fn listing(&mut self, ui: &mut Ui) -> Option<PathBuf> {
        let height = (ui.ctx().content_rect().height() - 260.0).clamp(80.0, 290.0);
        let well = Frame::new().fill(theme::tokens(ui).field).corner_radius(6).inner_margin(4);
        let shown = well.show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            if self.entries.is_empty() {
                self.no_rows(ui, height);
                return None;
            }
            self.rows(ui, height)
        });
        let (entry, twice) = shown.inner?;
        self.replacing = None;
        self.wants_focus = true;
        // A third quick click lands on whatever the folder just entered has in that row.
        let opens = twice && self.selected.as_ref() == Some(&entry.path);
        self.selected = Some(entry.path.clone());
        if !entry.is_folder || self.request.mode != Mode::Save {
            self.typed = entry.name;
        }
        if opens && entry.is_folder {
            if self.request.mode != Mode::Save {
                self.typed.clear();
            }
            self.enter(entry.path);
            return None;
        }
        opens.then_some(entry.path)
    }

    /// Returns whether Enter was pressed.
    fn name_field(&mut self, ui: &mut Ui) -> bool {
        ui.add_space(4.0);
        let is_folder = self.request.mode == Mode::Folder;
        let hint =
            if is_folder { "This folder, or type a path" } else { "A name, or a whole path" };
        let edit =
            TextEdit::singleline(&mut self.typed).hint_text(hint).margin(Margin::symmetric(8, 5));
        let line = ui.horizontal(|ui| {
            let label = ui.label(if is_folder { "Folder" } else { "File" });
            ui.add(edit.desired_width(f32::INFINITY)).labelled_by(label.id)
        });
        let response = line.inner;
        if response.changed() {
            (self.problem, self.replacing, self.selected) = (None, None, None);
        }
        let entered = response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if !ui.is_sizing_pass() && std::mem::take(&mut self.wants_focus) {
            focus_text(ui, response.id, &self.typed, true);
        }
        entered
    }

    fn buttons(&mut self, ui: &mut Ui) -> Outcome {
        let tokens = theme::tokens(ui.ctx());
        if let Some(problem) = &self.problem {
            ui.colored_label(tokens.error, problem);
        }
        if let Some(path) = &self.replacing {
            ui.colored_label(
                tokens.warning,
                format!("{} already exists. Replace it?", path.display()),
            );
        }
        let verb = match self.request.mode {
            _ if self.replacing.is_some() => "Replace",
            Mode::Open => "Open",
            Mode::Save => "Save",
            Mode::Folder => "Choose",
        };
        dialog_buttons(ui, |ui| {
            let (confirmed, cancelled) =
                (primary_button(ui, verb).clicked(), secondary_button(ui, "Cancel").clicked());
            match self.replacing.clone() {
                _ if cancelled => Outcome::Cancelled,
                Some(path) if confirmed => Outcome::Chosen(path),
                None if confirmed => self.choose(self.typed_path()),
                _ => Outcome::Waiting,
            }
        })
    }
}
