//! Images, meshes, Godot's resources and the embedded examples.

mod examples;
mod file;
mod geometry;
mod image;
mod layer;
#[cfg(feature = "render")]
mod mesh;
mod shapes;
mod sources;
pub mod tres;

pub use self::image::{
    IMAGE_EXTENSIONS, Image, ImageFile, LayeredImage, MAX_IMAGE_BYTES, MAX_IMAGE_SIDE, bleed,
    builtin_image, builtin_layers, map_pixels,
};
pub use examples::Example;
pub use file::{AssetError, Cause, write_atomically, write_bytes};
pub use geometry::{Bounds, Geometry, MeshPart, Vertex};
pub use layer::{layer_mesh, layer_shape};
#[cfg(feature = "render")]
pub use mesh::{AlphaMode, Facing, MESH_EXTENSIONS, Material, MaterialMap, Model, ModelImage};
pub use sources::source_files;
pub(crate) use sources::{layer_files, mesh_file, named_files, side_files};
