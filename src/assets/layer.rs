//! The meshes of layers.

use std::f32::consts::FRAC_PI_3;
use std::path::Path;

use glam::{Mat4, Vec2, Vec3, vec3};

use super::geometry::{Geometry, Vertex};
use super::shapes::{around, surface};
use super::{AssetError, Cause};
use crate::document::{Layer, LayerShape};

/// With all its particles.
const MAX_LAYER_VERTICES: usize = 1_000_000;

/// One copy of the layer's shape, for a graph file in `folder`. Its second UV is (0, 1).
pub fn layer_shape(layer: &Layer, folder: &Path) -> Result<Geometry, AssetError> {
    let segments = layer.segments.unwrap_or(layer.usual_segments()).clamp(1, Layer::MAX_SEGMENTS);
    let round = segments.max(3);
    let (rows, inner) = ((round / 6).max(1), layer.inner.clamp(0.0, 1.0));
    let ring = |inner: f32, share: f32| {
        let heading = |u: f32| -around(0.5 + (0.5 - u) * share);
        surface([round, rows], |uv| heading(uv.x) * (inner + (1.0 - inner) * uv.y))
    };
    let cone = |foot: f32| {
        surface([round, rows], |uv| around(uv.x) * (foot + (1.0 - foot) * uv.y) + Vec3::Y * uv.y)
    };
    let ribbon = || surface([segments, 1], |uv| vec3(1.0 - 2.0 * uv.y, 0.0, -uv.x));
    let mut geometry = match &layer.shape {
        LayerShape::Quad => super::shapes::quad(segments),
        LayerShape::Disc => ring(0.0, 1.0),
        LayerShape::Ring => ring(inner, 1.0),
        LayerShape::Arc => ring(inner, layer.sweep.clamp(1.0, 360.0) / 360.0),
        LayerShape::Cone => cone(inner),
        LayerShape::Cylinder => cone(1.0),
        LayerShape::Sphere => super::shapes::sphere([round, (round / 2).max(2)]),
        LayerShape::Box => super::shapes::box_of(1.0, segments),
        LayerShape::Ribbon => ribbon(),
        LayerShape::Beam => (0..3).fold(Geometry::default(), |mut beam, strip| {
            beam.append(ribbon().placed(Mat4::from_rotation_z(strip as f32 * FRAC_PI_3)));
            beam
        }),
        LayerShape::File(path) => from_file(&folder.join(path))?,
    };
    for vertex in &mut geometry.vertices {
        (vertex.uv2, vertex.rest_position) = (Vec2::Y.into(), vertex.position);
    }
    let count = geometry.vertices.len().saturating_mul(layer.particles.unwrap_or(1) as usize);
    if count > MAX_LAYER_VERTICES {
        let cause = format!("{count} vertices in a layer, which takes {MAX_LAYER_VERTICES}");
        return Err(Cause::TooLarge(cause).at(&folder.join(layer.file().map_or("", |it| it))));
    }
    Ok(geometry)
}

/// All that the layer draws: a copy of its shape for each particle.
pub fn layer_mesh(layer: &Layer, folder: &Path) -> Result<Geometry, AssetError> {
    let (shape, count) = (layer_shape(layer, folder)?, layer.particles.unwrap_or(1));
    let mut mesh = Geometry::default();
    for index in 0..count {
        let (first, uv2) = (mesh.vertices.len() as u32, [index as f32, count as f32]);
        mesh.vertices.extend(shape.vertices.iter().map(|vertex| Vertex { uv2, ..*vertex }));
        mesh.indices.extend(shape.indices.iter().map(|index| first + index));
    }
    Ok(mesh)
}

#[cfg(feature = "render")]
fn from_file(file: &Path) -> Result<Geometry, AssetError> {
    let super::Model { vertices, indices, .. } = super::Model::load(file)?;
    Ok(Geometry { vertices, indices, parts: Vec::new() })
}

#[cfg(not(feature = "render"))]
fn from_file(file: &Path) -> Result<Geometry, AssetError> {
    Err(Cause::Unsupported("a mesh file, without fxloom's `render` feature".into()).at(file))
}
