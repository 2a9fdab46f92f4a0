//! Rendered pixels, held against formulas. These tests need a graphics adapter.

mod blending;
mod camera;
mod color;
mod command;
mod depth;
mod founding;
mod preview;
mod scene;
mod sprites;
mod support;
mod tape;
mod textures;
mod thumbnails;
mod time;
