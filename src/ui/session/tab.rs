//! A tab: an open document, its panels' state and the state of its file on disk.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};

use super::examples::{self, ExampleError};
use super::fingerprint;
use super::recovery::{Autosave, TabInfo};
use super::watch::Stamp;
use crate::disk::{resolve, stem_of};
use crate::document::{self, Effect, FileError, folder_of};
use crate::editor::{OpenDocument, Refusal};
use crate::export::GameProject;
use crate::library::CopyError;
use crate::ui::canvas::Canvas;
use crate::ui::output::{CodeView, Findings, Snapshot, Version, export::ExportPanel};
use crate::ui::panels::Panels;

/// What has become of a tab's file since the tab read or wrote it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum DiskState {
    #[default]
    Unchanged,
    Missing,
    /// Someone else saved it, while the tab has edits of its own.
    Changed {
        fingerprint: String,
    },
    Unreadable(String),
}

#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error(transparent)]
    Example(#[from] ExampleError),
    #[error(transparent)]
    OwnNodes(#[from] CopyError),
    #[error(transparent)]
    File(#[from] FileError),
}

/// The state of a tab's panels. It holds GPU resources, and nothing that could be lost.
#[derive(Default)]
pub struct Views {
    pub canvas: Canvas,
    pub panels: Panels,
    pub code: CodeView,
    pub findings: Findings,
}

pub struct Tab {
    pub id: u64,
    pub document: OpenDocument,
    pub views: Views,
    pub disk: DiskState,
    /// Whether it still offers the other templates, as a new graph does until its first edit.
    pub is_new: bool,
    /// The folders that this user has chosen or agreed to export the graph to.
    pub export_folders: BTreeSet<PathBuf>,
    name: String,
    /// The fingerprint of the file that the edits started from.
    base: Option<String>,
    /// The file's stamp when it was last looked at.
    stamp: Option<Stamp>,
    /// The graph's textures, mesh, subgraph files and nodes.
    linked: BTreeMap<PathBuf, Stamp>,
    /// Counts changes to the linked files and to the name.
    files_revision: u64,
    linked_at: Option<u64>,
    autosaved_at: Option<u64>,
}

impl Tab {
    pub fn untitled(name: String, effect: Effect, folder: PathBuf) -> Self {
        Self::new(name, OpenDocument::untitled(effect, folder), None)
    }

    pub fn open(path: PathBuf) -> Result<Self, FileError> {
        let (effect, text) = document::load_with_text(&path)?;
        Ok(Self::new(
            stem_of(&path),
            OpenDocument::new(effect, Some(path)),
            Some(fingerprint(&text)),
        ))
    }

    pub fn recovered(TabInfo { name, path, folder, base }: TabInfo, effect: Effect) -> Self {
        let mut document = match path {
            Some(_) => OpenDocument::new(effect, path),
            None => OpenDocument::untitled(effect, folder),
        };
        document.mark_unsaved();
        let mut tab = Self::new(name, document, base);
        tab.autosaved_at = Some(tab.document.revision());
        tab.look_at_file();
        tab
    }

    fn new(name: String, document: OpenDocument, base: Option<String>) -> Self {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        Self {
            id: COUNT.fetch_add(1, Ordering::Relaxed),
            document,
            views: Views::default(),
            disk: DiskState::Unchanged,
            is_new: false,
            export_folders: BTreeSet::new(),
            name,
            base,
            stamp: None,
            linked: BTreeMap::new(),
            files_revision: 0,
            linked_at: None,
            autosaved_at: None,
        }
    }

    /// The file's name without its extension.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether closing the tab would lose anything.
    pub fn is_unsaved(&self) -> bool {
        self.document.is_dirty() || self.disk == DiskState::Missing
    }

    /// Whether the file holds another graph than the one that the edits started from.
    pub fn is_in_conflict(&self) -> bool {
        matches!(self.disk, DiskState::Changed { .. })
    }

    pub fn is_file(&self, path: &Path) -> bool {
        self.document.path().is_some_and(|own| resolve(own) == resolve(path))
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot::of(&self.document, &self.name)
    }

    /// Makes this the window that its graph wakes once it is compiled.
    pub fn wake(&mut self, ctx: &egui::Context) {
        let ctx = ctx.clone();
        self.document.compile_in_background(move || ctx.request_repaint());
    }

    /// Checks the graph again if it has changed.
    pub fn check(&mut self, ctx: &egui::Context) {
        let version = Version::of(&self.document, self.files_revision);
        self.views.findings.follow(ctx, &self.document, &self.name, version);
    }

    pub fn show_code(&mut self, ui: &mut egui::Ui) {
        let version = Version::of(&self.document, self.files_revision);
        self.views.code.show(ui, &mut self.document, &self.name, version);
    }

    pub fn export_panel(&mut self) -> ExportPanel<'_> {
        let Self { id, document, views, export_folders, .. } = self;
        ExportPanel { tab_id: *id, document, findings: &views.findings, export_folders }
    }

    /// On an error the tab and the file are as they were.
    pub fn save(&mut self, path: PathBuf, examples: &Path) -> Result<(), SaveError> {
        self.document.check_saving_as(&path)?;
        let (from, to) = (self.document.folder().to_owned(), folder_of(&path));
        let mut effect = self.document.effect().clone();
        let copies = examples::bring_along(&effect, examples, &from, to)?;
        let is_moving = resolve(&from) != resolve(to);
        let relocation = is_moving.then(|| self.document.library().copying_to(&effect, &path));
        let relocation = relocation.transpose()?;
        let repoint = |effect: &mut Effect| {
            relocation.iter().for_each(|relocation| relocation.apply(effect));
            examples::link_copies(effect, &copies, &from);
        };
        repoint(&mut effect);
        effect.relink(&from, to);
        let text = document::write(&effect);
        document::save_text(&text, &path)?;
        if is_moving || !copies.is_empty() {
            self.document.rewrite(repoint);
        }
        self.base = Some(fingerprint(&text));
        self.disk = DiskState::Unchanged;
        self.name = stem_of(&path);
        self.files_revision += 1;
        self.document.mark_saved(path);
        Ok(())
    }

    /// Takes what the file holds now. Undo brings the edits back.
    pub fn reload(&mut self) -> Result<(), FileError> {
        let Some(path) = self.document.path() else { return Ok(()) };
        let (effect, text) = document::load_with_text(path)?;
        self.document.replace(effect);
        (self.base, self.disk) = (Some(fingerprint(&text)), DiskState::Unchanged);
        Ok(())
    }

    /// The artist has seen that the file changed, and the next save may replace it.
    pub fn keep_edits(&mut self) {
        if let DiskState::Changed { fingerprint } = std::mem::take(&mut self.disk) {
            self.base = Some(fingerprint);
            self.document.mark_unsaved();
        }
    }

    /// Brings [`Self::disk`] up to date.
    pub fn look_at_file(&mut self) {
        let Some(path) = self.document.path() else { return };
        // The text that the edits started from needs no parsing.
        if document::read_text(path).is_ok_and(|text| Some(fingerprint(&text)) == self.base) {
            return self.disk = DiskState::Unchanged;
        }
        self.disk = match document::load_with_text(path).map(|(_, text)| fingerprint(&text)) {
            Ok(found) if Some(&found) == self.base.as_ref() => DiskState::Unchanged,
            Ok(fingerprint) => DiskState::Changed { fingerprint },
            Err(_) if !path.exists() => DiskState::Missing,
            Err(error) => DiskState::Unreadable(error.to_string()),
        };
    }

    /// Takes up changes to the files that the graph links, and returns those that changed.
    pub fn follow_linked(&mut self) -> Vec<PathBuf> {
        let before = std::mem::take(&mut self.linked);
        self.list_linked();
        self.document.follow_projects();
        if self.linked != before {
            self.files_revision += 1;
            self.document.reload_library();
        }
        let changed = before
            .into_iter()
            .filter(|(file, stamp)| self.linked.get(file).is_some_and(|now| now != stamp));
        changed.map(|(file, _)| file).collect()
    }

    /// Takes up a change to the graph's own file, but never over unsaved edits. Returns whether
    /// the graph was reloaded.
    pub fn follow_file(&mut self) -> bool {
        // While the artist is choosing between two versions, edits that are undone still count.
        let may_redo = self.is_in_conflict() && self.document.history().redo_label().is_some();
        let stamp = self.document.path().map(Stamp::of);
        if std::mem::replace(&mut self.stamp, stamp) != stamp {
            self.look_at_file();
        }
        self.is_in_conflict() && !self.document.is_dirty() && !may_redo && self.reload().is_ok()
    }

    /// Returns whether there may be other files to watch.
    pub fn follow_edits(&mut self) -> bool {
        let revision = Some(self.document.links_revision());
        let is_stale = std::mem::replace(&mut self.linked_at, revision) != revision;
        if is_stale {
            self.list_linked();
        }
        is_stale
    }

    /// Files already listed keep their stamps, so that a change to one is not missed.
    fn list_linked(&mut self) {
        let folder = self.document.folder();
        let textures =
            self.document.compiled().program.textures.iter().map(|it| it.settings.path.clone());
        let links = self.document.effect().paths().into_iter().chain(textures);
        let files = links.filter(|link| !link.is_empty()).map(|link| folder.join(link));
        let stamp = |file: PathBuf| {
            let stamp = self.linked.get(&file).copied().unwrap_or_else(|| Stamp::of(&file));
            (file, stamp)
        };
        let library = self.document.library();
        let own_nodes = library.files().into_iter().chain(library.node_folders());
        self.linked = files.chain(own_nodes).map(stamp).collect();
    }

    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        let settings = self.document.game_projects().iter().flat_map(GameProject::files);
        self.linked.keys().cloned().chain(settings).chain(self.document.path().map(Path::to_owned))
    }

    /// Keeps a recovery file of the graph for as long as it is unsaved.
    pub fn autosave(&mut self, autosave: &Autosave) {
        let wanted = self.is_unsaved().then(|| self.document.revision());
        if std::mem::replace(&mut self.autosaved_at, wanted) == wanted {
            return;
        }
        if wanted.is_none() {
            return autosave.forget(self.id);
        }
        let identity = TabInfo {
            name: self.name.clone(),
            path: self.document.path().map(Path::to_owned),
            folder: self.document.folder().to_owned(),
            base: self.base.clone(),
        };
        autosave.keep(self.id, identity, self.document.effect().clone());
    }
}

pub fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
