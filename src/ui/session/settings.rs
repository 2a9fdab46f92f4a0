//! What the editor remembers for one user. Several windows may share the file.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::disk::write_atomically;
use crate::document::{Engine, ProjectSettings, folder_of};
use crate::editor::Template;
use crate::ui::dock::Dock;

const MAX_RECENT: usize = 10;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub theme: egui::ThemePreference,
    pub zoom: f32,
    /// The newest first.
    pub recent: Vec<PathBuf>,
    /// For each graph file, the folders that this user has chosen or agreed to export it to.
    pub export_folders: BTreeMap<PathBuf, BTreeSet<PathBuf>>,
    /// For each graph file, the images outside its project that its exports may copy.
    pub export_images: BTreeMap<PathBuf, BTreeSet<PathBuf>>,
    /// What a new graph starts with: those of the graph that was last set up or exported.
    pub engine: Option<Engine>,
    pub projects: ProjectSettings,
    pub dock: Dock,
    /// The colours that the picker keeps for every graph.
    pub swatches: Vec<[f32; 4]>,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            theme: egui::ThemePreference::Dark,
            zoom: 1.0,
            recent: Vec::new(),
            export_folders: BTreeMap::new(),
            export_images: BTreeMap::new(),
            engine: None,
            projects: ProjectSettings::default(),
            dock: Dock::default(),
            swatches: Vec::new(),
        }
    }
}

pub struct Settings {
    file: PathBuf,
    current: Preferences,
}

impl Settings {
    pub fn load(home: &Path) -> Self {
        let file = home.join("settings.ron");
        Self { current: read(&file).unwrap_or_default(), file }
    }

    /// Starts from the file, so as to keep what other windows have changed.
    pub fn change(&mut self, change: impl FnOnce(&mut Preferences)) {
        if let Some(stored) = read(&self.file) {
            self.current = stored;
        }
        let before = self.current.clone();
        change(&mut self.current);
        if self.current != before
            && let Ok(text) = ron::to_string(&self.current)
        {
            // They still hold for this window, and autosave reports a folder that is not writable.
            let folder = std::fs::create_dir_all(folder_of(&self.file));
            folder.and_then(|()| write_atomically(&self.file, text.as_bytes())).ok();
        }
    }

    pub fn remember_engine(&mut self, Template { engine, projects, .. }: Template) {
        self.change(|it| (it.engine, it.projects) = (engine, projects));
    }

    pub fn set_swatch(&mut self, color: [f32; 4], is_kept: bool) {
        self.change(|preferences| {
            preferences.swatches.retain(|other| *other != color);
            preferences.swatches.extend(is_kept.then_some(color));
        });
    }

    pub fn add_recent(&mut self, path: &Path) {
        self.change(|preferences| {
            preferences.recent.retain(|other| other != path);
            preferences.recent.insert(0, path.to_owned());
            preferences.recent.truncate(MAX_RECENT);
        });
    }
}

impl std::ops::Deref for Settings {
    type Target = Preferences;

    fn deref(&self) -> &Preferences {
        &self.current
    }
}

fn read(file: &Path) -> Option<Preferences> {
    ron::from_str(&std::fs::read_to_string(file).ok()?).ok()
}
