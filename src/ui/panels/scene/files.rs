//! A model or an image joins the scene only once it has been read, so a bad file changes nothing.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{Context, Id, Ui};

use super::lighting::show_sky;
use super::set_mesh;
use crate::assets::{AssetError, Image, Model};
use crate::document::{Background, Edit, SceneMesh, Sky, link_path};
use crate::editor::OpenDocument;
use crate::render::{PanoramaSun, shared_model};
use crate::ui::job::Job;
use crate::ui::widgets::{self, Field, FileKind};
use crate::ui::{file_dialog, toast};

/// What a file is to be in the scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SceneFile {
    Model,
    Background,
    Panorama,
}

impl SceneFile {
    fn kind(self) -> FileKind {
        if self == Self::Model { FileKind::Model } else { FileKind::Image }
    }
}

/// The file that is being read off the UI thread. The scene takes it only if it can be read.
#[derive(Default)]
pub struct PendingFile {
    job: Option<Job<Result<ReadFile, AssetError>>>,
    /// The last one that was read, kept so that the preview need not read it again.
    model: Option<Arc<Model>>,
}

struct ReadFile {
    kind: SceneFile,
    file: PathBuf,
    sun: Option<PanoramaSun>,
    model: Option<Arc<Model>>,
}

fn dialog_id(kind: SceneFile) -> Id {
    Id::new(("scene file", kind))
}

impl PendingFile {
    /// Opens the file dialog; [`Self::update`] takes it from there.
    pub fn ask(ui: &Ui, kind: SceneFile, document: &OpenDocument) {
        kind.kind().ask(ui, dialog_id(kind), document.folder());
    }

    pub fn path_field(
        &mut self,
        ui: &mut Ui,
        field: &Field,
        document: &OpenDocument,
        kind: SceneFile,
        path: &str,
    ) {
        let mut path = path.to_owned();
        if widgets::file_path(ui, &field.folder(document.folder()), kind.kind(), &mut path).changed
        {
            self.start(ui.ctx(), kind, &document.folder().join(path));
        }
    }

    pub fn start(&mut self, ctx: &Context, kind: SceneFile, file: &Path) {
        let file = file.to_owned();
        self.job = Some(Job::start(ctx, move || {
            let (mut sun, mut model) = (None, None);
            match kind {
                SceneFile::Model => model = Some(shared_model(&file)?),
                SceneFile::Background => drop(Image::load(&file)?),
                SceneFile::Panorama => sun = PanoramaSun::find(&Image::load(&file)?),
            }
            Ok(ReadFile { kind, file, sun, model })
        }));
    }

    pub fn is_reading(&self) -> bool {
        self.job.is_some()
    }

    pub fn update(&mut self, ctx: &Context, document: &mut OpenDocument) {
        for kind in [SceneFile::Model, SceneFile::Background, SceneFile::Panorama] {
            if let Some(file) = file_dialog::answer(ctx, dialog_id(kind)) {
                self.start(ctx, kind, &file);
            }
        }
        match Job::finish(&mut self.job) {
            None => {}
            Some(Err(error)) => toast::error(ctx, error.to_string()),
            Some(Ok(ReadFile { kind, file, sun, model })) => {
                self.model = model;
                let mut scene = document.effect().scene.clone();
                let path = link_path(&file, document.folder());
                match kind {
                    SceneFile::Background => scene.background = Background::Image(path),
                    SceneFile::Panorama => show_sky(&mut scene, Sky::File(path)),
                    SceneFile::Model => {
                        set_mesh(document, &mut scene, SceneMesh::File(path), self.model.as_deref())
                    }
                }
                if let Some(sun) = sun {
                    sun.light(&mut scene);
                }
                document.edit(Edit::SetScene(Box::new(scene)));
            }
        }
    }
}
