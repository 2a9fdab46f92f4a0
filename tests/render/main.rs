//! Rendered pixels, held against formulas. These tests need a graphics adapter.

#[path = "../languages/batches.rs"]
#[allow(dead_code)]
mod batches;
mod blending;
mod camera;
mod color;
mod command;
mod depth;
mod founding;
mod preview;
#[path = "../languages/random.rs"]
mod random;
mod scene;
mod sprites;
mod support;
mod tape;
mod textures;
mod thumbnails;
mod time;
