//! Files dropped on the window: graphs, shaders, images and meshes.

use std::path::{Path, PathBuf};

use egui::{Align2, Context, Id, LayerId, Order, Stroke, StrokeKind, Ui, vec2};

use super::App;
use crate::assets::{IMAGE_EXTENSIONS, MESH_EXTENSIONS};
use crate::disk::has_extension;
use crate::document::Effect;
use crate::import::Format;
use crate::ui::dock::Pane;
use crate::ui::session::tab::Tab;
use crate::ui::{file_dialog, theme, toast, widgets};

/// A window is not told where the pointer is while files are dragged over it, only just after.
const SECONDS_TO_FIND_POINTER: f64 = 0.4;

/// Images that wait to learn where they were dropped.
#[derive(Default)]
pub struct DroppedImages {
    files: Vec<PathBuf>,
    time: f64,
}

impl DroppedImages {
    fn take_placed(&mut self, ctx: &Context) -> Vec<PathBuf> {
        let left = self.time + SECONDS_TO_FIND_POINTER - ctx.time();
        if self.files.is_empty() || ctx.pointer_hover_pos().is_some() || left <= 0.0 {
            return std::mem::take(&mut self.files);
        }
        ctx.request_repaint_after_secs(left as f32);
        Vec::new()
    }
}

fn is_among(path: &Path, extensions: &[&str]) -> bool {
    extensions.iter().any(|extension| has_extension(path, extension))
}

impl App {
    /// Shows the window, in which a texture slot may take an image, and then uses the other files.
    pub(super) fn show_taking_drops(&mut self, ui: &mut Ui) {
        let mut dropped = ui.input(|input| input.raw.dropped_files.clone());
        // A drop could replace the tab, panel or node that waits for the dialog's answer.
        if !dropped.is_empty() && file_dialog::is_open(ui) {
            toast::info(ui, "Close the file dialog before you drop a file.");
            dropped.clear();
        }
        let (images, others): (Vec<_>, Vec<_>) = dropped
            .iter()
            .map(|file| file.path().to_owned())
            .partition(|path| is_among(path, &IMAGE_EXTENSIONS));
        if !dropped.is_empty() {
            self.commit_typing();
            self.dropped.files.extend(images);
            self.dropped.time = ui.time();
            ui.request_repaint();
        }
        let images = self.dropped.take_placed(ui);
        let ctx = ui.ctx().clone();
        let images = widgets::offering(&ctx, images, || self.show(ui));
        if !images.is_empty()
            && let Some(Tab { document, views, .. }) = self.tab_for_drop(Pane::Graph)
        {
            views.canvas.drop_images(document, &images, ctx.pointer_hover_pos());
            ctx.request_repaint();
        }
        others.iter().for_each(|path| self.take_dropped(&ctx, path));
        if ui.input(|input| !input.raw.hovered_files.is_empty()) {
            paint_hint(ui);
        }
    }

    fn tab_for_drop(&mut self, pane: Pane) -> Option<&mut Tab> {
        if self.active.is_none() {
            self.open_new();
        }
        self.dock.reveal(pane);
        self.front_mut()
    }

    fn take_dropped(&mut self, ctx: &Context, path: &Path) {
        if has_extension(path, "ron") {
            let is_subgraph = |effect: Effect| !effect.graph.outputs.is_empty();
            match self.front_mut().filter(|tab| !tab.is_file(path)) {
                Some(Tab { document, views, .. })
                    if crate::document::load(path).is_ok_and(is_subgraph) =>
                {
                    views.canvas.drop_subgraph(document, path, ctx.pointer_hover_pos());
                }
                _ => self.open(path),
            }
        } else if Format::of(path).is_some() {
            self.open(path);
        } else if !is_among(path, &MESH_EXTENSIONS) {
            let file = path.display();
            toast::error(
                ctx,
                format!(
                    "{file}: this is not a graph (.ron), a shader to import, an image or a mesh"
                ),
            );
        } else if let Some(tab) = self.tab_for_drop(Pane::Preview) {
            tab.views.panels.use_model(ctx, path);
        }
    }
}

/// It covers next to nothing, as the artist may be aiming at a texture slot.
fn paint_hint(ui: &Ui) {
    let tokens = theme::tokens(ui);
    let painter = ui.layer_painter(LayerId::new(Order::Foreground, Id::new("drop hint")));
    let window = ui.content_rect();
    painter.rect_stroke(window, 0.0, Stroke::new(3.0, tokens.accent), StrokeKind::Inside);
    let hint = "Drop a graph or shader to open it, an image on a texture slot or the canvas, or a mesh to preview on";
    let text = painter.layout_no_wrap(hint.to_owned(), theme::title_font(13.0), tokens.on_accent);
    let plate =
        Align2::CENTER_BOTTOM.align_size_within_rect(text.size() + vec2(28.0, 14.0), window);
    painter.rect_filled(plate, theme::RADIUS, tokens.accent);
    painter.galley(plate.center() - text.size() / 2.0, text, tokens.on_accent);
}
