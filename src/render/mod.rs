//! Draws effects with wgpu. The editor's preview and the command line share all of it but the
//! last step: one shows the picture, the other reads it back.

/// The text of the named files of `shaders/render`, joined.
macro_rules! render_source {
    ($($name:literal),+) => {
        concat!($(include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/shaders/render/", $name, ".wgsl")), "\n"),+)
    };
}

/// The same after `shaders/conventions.wgsl`, for a module that the printer has no part in.
macro_rules! standalone_source {
    ($($name:literal),+) => {
        render_source!("../conventions", $($name),+)
    };
}

mod buffers;
mod builder;
pub mod camera;
mod display;
mod dynamic_resolution;
mod environment;
mod error;
mod gpu;
mod headless;
mod material;
mod models;
mod panorama_sun;
mod picture;
mod pipeline;
mod preview;
mod readback;
mod scene;
mod shot;
mod tape;
mod texture_layers;
mod textures;
mod thumbnails;
mod upscale;

pub use buffers::BufferImages;
#[cfg(feature = "editor")]
pub(crate) use builder::never_wait_for_compilers;
pub use error::RenderError;
pub use gpu::Gpu;
pub use headless::{Renderer, render_effect};
#[cfg(feature = "editor")]
pub(crate) use models::shared_model;
pub use panorama_sun::PanoramaSun;
pub use picture::{Picture, PictureFormat, straighten};
pub use preview::{Preview, Status};
pub use scene::SceneInfo;
pub use shot::{Shot, Window, is_flat};
pub use thumbnails::Thumbnails;
