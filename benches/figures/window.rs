//! Runs egui as eframe does, but paints into a texture, so that it needs no display.

use std::path::{Path, PathBuf};

use eframe::App as _;
use eframe::egui_wgpu::{RenderState, ScreenDescriptor, WgpuSetup, WgpuSetupCreateNew};
use egui::{Context, Event, Pos2, RawInput, Rect, Ui, vec2};
use fxloom::render::Gpu;
use fxloom::ui::App;

use crate::measure::time;
use crate::player::{begin_pass, target};

pub const SIZE: [u32; 2] = [1920, 1080];

pub struct Window {
    ctx: Context,
    graphics: RenderState,
    screen: wgpu::TextureView,
    /// For the next frame.
    pub events: Vec<Event>,
}

impl Window {
    pub fn open() -> Self {
        let mut setup = WgpuSetupCreateNew::without_display_handle();
        setup.device_descriptor = std::sync::Arc::new(Gpu::wishes);
        let graphics = egui_kittest::wgpu::create_render_state(
            WgpuSetup::CreateNew(setup),
            Default::default(),
        );
        let screen = target(&graphics.device, SIZE, graphics.target_format);
        Self { ctx: Context::default(), graphics, screen, events: Vec::new() }
    }

    /// `home` is the folder for its settings.
    pub fn start_editor(&self, home: &Path, graphs: &[PathBuf]) -> App {
        let mut creation = eframe::CreationContext::_new_kittest(self.ctx.clone());
        creation.wgpu_render_state = Some(self.graphics.clone());
        App::new(&creation, home, graphs)
    }

    pub fn editor_frame(&mut self, app: &mut App) -> f64 {
        let mut frame = eframe::Frame::_new_kittest();
        self.frame(|ui| {
            app.logic(ui, &mut frame);
            app.ui(ui, &mut frame);
        })
    }

    /// Milliseconds from input to submitted commands. It then waits for the GPU, which is not counted.
    pub fn frame(&mut self, show: impl FnMut(&mut Ui)) -> f64 {
        let input = RawInput {
            screen_rect: Some(Rect::from_min_size(
                Pos2::ZERO,
                vec2(SIZE[0] as f32, SIZE[1] as f32),
            )),
            events: std::mem::take(&mut self.events),
            ..RawInput::default()
        };
        let milliseconds = time(|| self.paint(self.ctx.run_ui(input, show)));
        self.graphics.device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        milliseconds
    }

    fn paint(&self, mut output: egui::FullOutput) {
        let RenderState { device, queue, renderer, .. } = &self.graphics;
        let mut renderer = renderer.write();
        for (id, images) in output.textures_delta.set.drain() {
            images.iter().for_each(|image| renderer.update_texture(device, queue, id, image));
        }
        let meshes = self.ctx.tessellate(output.shapes, 1.0);
        let screen = ScreenDescriptor { size_in_pixels: SIZE, pixels_per_point: 1.0 };
        let mut encoder = device.create_command_encoder(&Default::default());
        let uploads = renderer.update_buffers(device, queue, &mut encoder, &meshes, &screen);
        renderer.render(&mut begin_pass(&mut encoder, &self.screen, None), &meshes, &screen);
        queue.submit(uploads.into_iter().chain([encoder.finish()]));
        output.textures_delta.free.drain().for_each(|id| renderer.free_texture(&id));
    }
}
