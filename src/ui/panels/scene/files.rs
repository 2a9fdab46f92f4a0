//! A model or background joins the scene only once it has been read, so a bad file changes nothing.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, TryRecvError, channel};

use egui::{Context, Id, Ui};

use super::set_mesh;
use crate::assets::{AssetError, Image, Model};
use crate::document::{Background, Edit, SceneMesh, link_path};
use crate::editor::OpenDocument;
use crate::ui::widgets::{self, Field, FileKind};
use crate::ui::{file_dialog, toast};

/// The file that is being read on trial, off the UI thread.
#[derive(Default)]
pub struct FileTrial(Option<Reading>);

struct Reading {
    kind: FileKind,
    file: PathBuf,
    outcome: Receiver<Result<(), AssetError>>,
}

fn dialog_id(kind: FileKind) -> Id {
    Id::new(("scene file", kind))
}

impl FileTrial {
    /// Opens the file dialog; [`Self::update`] takes it from there.
    pub fn ask(ui: &Ui, kind: FileKind, document: &OpenDocument) {
        kind.ask(ui, dialog_id(kind), document.folder());
    }

    pub fn path_field(
        &mut self,
        ui: &mut Ui,
        field: &Field,
        document: &OpenDocument,
        kind: FileKind,
        path: &str,
    ) {
        let mut path = path.to_owned();
        if widgets::file_path(ui, &field.folder(document.folder()), kind, &mut path).changed {
            self.start(ui.ctx(), kind, &document.folder().join(path));
        }
    }

    pub fn start(&mut self, ctx: &Context, kind: FileKind, file: &Path) {
        let (send, outcome) = channel();
        self.0 = Some(Reading { kind, file: file.to_owned(), outcome });
        let (ctx, file) = (ctx.clone(), file.to_owned());
        std::thread::spawn(move || {
            let outcome = match kind {
                FileKind::Image => Image::load(&file).map(drop),
                FileKind::Model => Model::load(&file).map(drop),
            };
            // Nobody listens once another file has been chosen.
            send.send(outcome).ok();
            ctx.request_repaint();
        });
    }

    pub fn is_reading(&self) -> bool {
        self.0.is_some()
    }

    pub fn update(&mut self, ctx: &Context, document: &mut OpenDocument) {
        for kind in [FileKind::Model, FileKind::Image] {
            if let Some(file) = file_dialog::answer(ctx, dialog_id(kind)) {
                self.start(ctx, kind, &file);
            }
        }
        let Some(Reading { kind, file, outcome }) = &self.0 else { return };
        match outcome.try_recv() {
            Err(TryRecvError::Empty) => return,
            Err(TryRecvError::Disconnected) => {
                toast::error(ctx, format!("{} could not be read.", file.display()));
            }
            Ok(Err(error)) => toast::error(ctx, error.to_string()),
            Ok(Ok(())) => {
                let mut scene = document.effect().scene.clone();
                let path = link_path(file, document.folder());
                match kind {
                    FileKind::Image => scene.background = Background::Image(path),
                    FileKind::Model => set_mesh(&mut scene, SceneMesh::File(path)),
                }
                document.edit(Edit::SetScene(Box::new(scene)));
            }
        }
        self.0 = None;
    }
}
