//! The live picture, with its tools and what is drawn over it.

mod flat;
mod handles;
mod lamp;
mod navigation;
mod overlays;
mod pixel;
mod tiles;
mod toolbar;

use std::path::Path;

use eframe::egui_wgpu::RenderState;
use egui::emath::GuiRounding;
use egui::{Color32, CursorIcon, Rect, Response, Shape, Ui, UiBuilder, Vec2, pos2};

use super::clock::Clock;
use super::scene::{PendingFile, SceneFile, is_flat};
use crate::disk::has_extension;
use crate::editor::OpenDocument;
use crate::render::{BufferImages, Preview, SceneInfo, Shot, Window};
use crate::ui::controls::empty_state;
use crate::ui::theme::{self, icon};
use crate::ui::widgets::{GpuImage, dropped_on, eyedropper, gpu_of};
use flat::FlatView;
use tiles::Tile;

#[derive(Default)]
pub struct PreviewPanel {
    renderer: Option<Preview>,
    /// One for each tile.
    images: Vec<GpuImage>,
    flat: FlatView,
    /// Whether a plain drag moves the light instead of the camera.
    drags_light: bool,
    /// Whether a plain drag moves the view even in an effect that has a brush.
    brush_is_off: bool,
    /// The number of the pass of egui in which it was last drawn.
    last_drawn: u64,
    pub highlights: bool,
    overlays: overlays::Overlays,
}

impl PreviewPanel {
    #[cfg(feature = "internals")]
    pub fn renderer(&self) -> Option<&Preview> {
        self.renderer.as_ref()
    }

    pub fn scene_info(&self) -> Option<&SceneInfo> {
        self.renderer.as_ref()?.scene_info()
    }

    pub fn buffers(&self) -> BufferImages {
        self.renderer.as_ref().map(Preview::buffers).unwrap_or_default()
    }

    /// Whether it is in view, with buffers that have yet to reach its time.
    pub fn is_catching_up(&self, ctx: &egui::Context) -> bool {
        self.last_drawn + 1 >= ctx.cumulative_pass_nr()
            && self.renderer.as_ref().is_some_and(Preview::is_catching_up)
    }

    /// Whether a plain drag paints.
    fn has_brush(&self, document: &OpenDocument) -> bool {
        !self.brush_is_off && !self.drags_light && document.preview().program().brush().is_some()
    }

    /// Where the brush is pressed, as shares of `view` from its bottom-left.
    fn brush_on(&self, ui: &Ui, view: &Response, document: &OpenDocument) -> Option<[f32; 2]> {
        let is_plain = ui.input(|input| input.pointer.primary_down() && input.modifiers.is_none());
        let is_pressed = is_plain && view.is_pointer_button_down_on() || view.clicked();
        let at = view.interact_pointer_pos().filter(|_| is_pressed && self.has_brush(document))?;
        let share = (at - view.rect.min) / view.rect.size();
        Some([share.x, 1.0 - share.y])
    }

    pub fn reset_view(&mut self, document: &mut OpenDocument) {
        self.flat = FlatView::default();
        document.set_camera(None);
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        document: &mut OpenDocument,
        gpu: Option<&RenderState>,
        (clock, pending_file): (&mut Clock, &mut PendingFile),
    ) {
        let rect = rect.round_to_pixels(ui.pixels_per_point());
        let ui = &mut ui.new_child(UiBuilder::new().id_salt("picture").max_rect(rect));
        ui.shrink_clip_rect(rect);
        ui.painter().rect_filled(rect, 0.0, theme::tokens(ui.ctx()).canvas);
        // The pictures go under the handles, but are drawn after them so that they never lag.
        let under_handles = ui.painter().add(Shape::Noop);
        let is_picking = self.renderer.is_some() && eyedropper::offer(ui, rect);
        let tiles = tiles::divide(ui, document);
        for tile in &tiles {
            self.follow_pointer(ui, tile, document, pending_file, is_picking);
        }
        let chosen = tiles.iter().position(|tile| tile.variant.as_deref() == document.variant());
        if let Some(tile) = chosen.map(|index| &tiles[index]).filter(|_| !is_picking) {
            self.show_handles(ui, tile.view.rect, document);
        }

        let focus = tiles.iter().position(|tile| tile.view.hovered()).or(chosen).unwrap_or(0);
        let brush = self.brush_on(ui, &tiles[focus].view, document).filter(|_| !is_picking);
        // A stroke is drawn by the steps that it lasts for.
        clock.playing |= brush.is_some();
        match gpu {
            Some(gpu) => {
                let pictures = self.draw(ui, gpu, document, (&tiles, focus), (clock.time(), brush));
                ui.painter().set(under_handles, pictures);
            }
            None => empty_state(ui, icon::MONITOR, "There is no graphics adapter."),
        }
        if clock.is_running() && self.scene_info().is_some_and(|scene_info| scene_info.animates) {
            ui.ctx().request_repaint();
        }
        (0..).zip(&tiles).for_each(|(index, tile)| tile.paint_caption(ui, chosen == Some(index)));
        let view = &tiles[focus].view;
        let picture = self.flat_picture(ui, view.rect, document);
        if let Some(renderer) = &mut self.renderer {
            let screen_from_uv = picture.map(|it| flat::screen_from_uv(it, document.effect()));
            pixel::show(ui, view, renderer, screen_from_uv, is_picking);
        }
        let below_captions = rect.with_min_y(tiles[0].view.rect.top().min(rect.bottom()));
        let ui = &mut ui.new_child(UiBuilder::new().max_rect(below_captions));
        let has_brush = self.has_brush(document);
        let (renderer, is_reading) = (self.renderer.as_mut(), pending_file.is_reading());
        self.overlays.show(ui, document, renderer, is_reading, (is_picking, has_brush));
    }

    /// Every tile moves the one camera.
    fn follow_pointer(
        &mut self,
        ui: &Ui,
        tile: &Tile,
        document: &mut OpenDocument,
        pending_file: &mut PendingFile,
        is_picking: bool,
    ) {
        let view = &tile.view;
        let is_painting = self.brush_on(ui, view, document).is_some();
        if view.double_clicked() && !is_painting {
            self.reset_view(document);
        }
        if tile.is_clicked() && !is_picking {
            document.choose_variant(tile.variant.as_deref());
            ui.request_repaint();
        }
        let is_hdr = |file: &Path| has_extension(file, "hdr") || has_extension(file, "exr");
        if let Some(file) = dropped_on(view, is_hdr) {
            pending_file.start(ui.ctx(), SceneFile::Panorama, &file);
        }
        if is_painting {
            ui.ctx().set_cursor_icon(CursorIcon::Crosshair);
        } else if is_flat(document) {
            self.flat.navigate(ui, view);
        } else if let Some(scene_info) = self.scene_info() {
            navigation::navigate(ui, view, document, scene_info.camera, self.drags_light);
        }
    }

    fn show_handles(&self, ui: &mut Ui, view: Rect, document: &mut OpenDocument) {
        let ui = &mut ui.new_child(UiBuilder::new().id_salt("handles").max_rect(view));
        ui.shrink_clip_rect(view);
        let picture = self.flat_picture(ui, view, document);
        if let Some(picture) = picture {
            handles::show(ui, document, flat::screen_from_uv(picture, document.effect()));
        }
        if let Some(scene_info) = self.scene_info() {
            lamp::show(ui, document, scene_info, picture.unwrap_or(view));
        }
    }

    /// Where the picture lies in `view`, if it is a flat one.
    fn flat_picture(&self, ui: &Ui, view: Rect, document: &OpenDocument) -> Option<Rect> {
        let sprite_size = self.scene_info().and_then(|scene_info| scene_info.sprite_size);
        let picture = || self.flat.picture(view, document.effect().domain, sprite_size);
        is_flat(document).then(|| picture().round_to_pixels(ui.pixels_per_point()))
    }

    fn draw(
        &mut self,
        ui: &Ui,
        gpu: &RenderState,
        document: &OpenDocument,
        (tiles, focus): (&[Tile], usize),
        (time, brush): (f64, Option<[f32; 2]>),
    ) -> Vec<Shape> {
        let view = tiles[focus].view.rect;
        let size = pixels(ui, view.size()).map(|side| side.round().max(1.0) as u32);
        let picture = self.flat_picture(ui, view, document);
        let window = picture.map_or_else(Window::default, |picture| flat::window(view, picture));
        let (scene, folder) = (&document.effect().scene, document.folder());
        let programs = Vec::from_iter(tiles.iter().map(|tile| tile.program(document)));
        let shots = programs.iter().map(|program| Shot::new(program, scene, folder, size, time));
        let shots: Vec<Shot> = shots.map(|shot| Shot { window, ..shot }).collect();

        let renderer = self.renderer.get_or_insert_with(|| {
            let ctx = ui.ctx().clone();
            Preview::new(&gpu_of(gpu), move || ctx.request_repaint())
        });
        renderer.is_trying = document.preview().is_trying();
        self.last_drawn = ui.ctx().cumulative_pass_nr();
        renderer.paint(&shots[focus], brush);
        let before = renderer.scene_info().cloned();
        self.images.resize_with(tiles.len(), GpuImage::default);
        let drawn = renderer.draw_all(&shots, focus, self.highlights);
        let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
        let pictures =
            drawn.zip(&mut self.images).zip(tiles).filter_map(|((drawn, image), tile)| {
                Some(Shape::image(image.id(gpu, drawn?), tile.view.rect, whole, Color32::WHITE))
            });
        let pictures = pictures.collect();
        // The toolbar and the picture's shape were worked out from the last scene info.
        if renderer.scene_info() != before.as_ref() {
            ui.ctx().request_repaint();
        }
        pictures
    }
}

fn pixels(ui: &Ui, points: Vec2) -> [f32; 2] {
    (points * ui.pixels_per_point()).into()
}

/// What the wheel or the trackpad asks for over `view`: a slide in points, and a zoom.
fn wheel(ui: &Ui, view: &Response) -> (Vec2, f32) {
    if !view.contains_pointer() {
        return (Vec2::ZERO, 1.0);
    }
    ui.input(|input| {
        let scroll = input.smooth_scroll_delta;
        if input.modifiers.shift {
            (scroll, input.zoom_delta())
        } else {
            (Vec2::ZERO, input.zoom_delta() * (scroll.y / 300.0).exp())
        }
    })
}
