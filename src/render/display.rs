//! Turns floats into what a screen shows.

use wgpu::{BindingResource, CommandEncoder, TextureFormat, TextureView};

use super::pipeline::{Recipe, paint_over};
use super::thumbnails::{TILE_BUFFERS, Tile};
use super::{Gpu, Shot, Window};
use crate::types::ColorSpace;

const SOURCE: &str = stage_source!("color", "cover", "tile", "display");
/// egui takes its textures gamma-encoded, in a format that does not decode them.
pub const SCREEN: TextureFormat = TextureFormat::Rgba8Unorm;

/// The layout of `Display` in display.wgsl.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Display {
    window: [[f32; 2]; 2],
    is_gamma: u32,
    highlights: u32,
}

impl Display {
    /// With `highlights`, NaN shows magenta and infinity cyan.
    pub fn new(shot: &Shot<'_>, highlights: bool) -> Self {
        let Window { origin, size } = shot.window;
        let is_gamma = shot.program.color_space == ColorSpace::Gamma;
        Self { window: [origin, size], is_gamma: is_gamma.into(), highlights: highlights.into() }
    }

    /// Shows the whole of `numbers`, or only some tiles of it, at the same place in `screen`.
    pub fn show(
        self,
        gpu: &Gpu,
        encoder: &mut CommandEncoder,
        numbers: &TextureView,
        screen: &TextureView,
        tiles: Option<&[Tile]>,
    ) {
        let uniforms = gpu.uniform(self);
        let bindings =
            [(0, uniforms.as_entire_binding()), (1, BindingResource::TextureView(numbers))];
        let Some(tiles) = tiles else {
            let recipe = Recipe::covering("show_picture", SCREEN);
            return gpu.cover(encoder, screen, SOURCE, &recipe, &bindings);
        };
        let covering = Recipe::covering("show_tile", SCREEN);
        let recipe = Recipe { vertex: "fx_tile_vertex", buffers: TILE_BUFFERS, ..covering };
        let mut pass = paint_over(encoder, screen);
        gpu.use_shader(&mut pass, SOURCE, &recipe, &bindings);
        Tile::draw_all(gpu, &mut pass, tiles);
    }
}
