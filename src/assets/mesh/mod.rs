//! Meshes: built in, or read from OBJ and glTF files.

mod character;
mod clip;
mod geometry;
mod gltf;
mod obj;
mod rig;
mod shapes;

use std::path::Path;
use std::sync::OnceLock;

use glam::Vec3;

use self::clip::Clip;
use self::geometry::Geometry;
pub use self::geometry::{Bounds, Vertex};
use self::rig::Rig;
use super::file::{AssetError, Cause, read_file};
use crate::document::{SceneMesh, has_extension};
use crate::types::suggestion;

pub const MESH_EXTENSIONS: [&str; 3] = ["obj", "gltf", "glb"];

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// All the triangles of a file as one mesh, at the file's own position and scale.
#[derive(Debug)]
pub struct Model {
    /// At rest.
    pub vertices: Vec<Vertex>,
    /// Three to a triangle, counter-clockwise from the front. They hold for every pose.
    pub indices: Vec<u32>,
    /// Whether the file gave vertex colours. Without them the vertices are white.
    pub has_colors: bool,
    /// What the artist should know, such as parts that were left out.
    pub notices: Vec<String>,
    rest_bounds: Bounds,
    rig: Rig,
    /// Each with its bounds, once they have been asked for.
    clips: Vec<(Clip, OnceLock<Bounds>)>,
}

impl Model {
    /// The mesh of a scene whose graph file lies in `folder`.
    pub fn of_scene(mesh: &SceneMesh, folder: &Path) -> Result<Self, AssetError> {
        Ok(Self::still(match mesh {
            SceneMesh::File(path) => return Self::load(&folder.join(path)),
            SceneMesh::Character => return Ok(character::character()),
            SceneMesh::Flat => shapes::quad(1),
            SceneMesh::Quad => shapes::quad(24),
            SceneMesh::Sphere => shapes::sphere(),
            SceneMesh::Cube => shapes::cube(),
            SceneMesh::Plane => shapes::plane(),
            SceneMesh::Cylinder => shapes::cylinder(),
            SceneMesh::Terrain => shapes::terrain(),
        }))
    }

    pub fn load(path: &Path) -> Result<Self, AssetError> {
        Self::read(path).map_err(|cause| cause.at(path))
    }

    fn read(path: &Path) -> Result<Self, Cause> {
        let bytes = read_file(path)?;
        let bytes = bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&bytes);
        let model = if bytes.starts_with(b"glTF") || bytes.trim_ascii_start().starts_with(b"{") {
            gltf::read(bytes, path.parent().unwrap_or(path))?
        } else if has_extension(path, "obj") {
            obj::read(&String::from_utf8_lossy(bytes))?
        } else {
            return Err(Cause::NotAMesh);
        };
        if model.indices.is_empty() {
            return Err(Cause::NoTriangles);
        }
        if !model.vertices.iter().all(|vertex| Vec3::from(vertex.position).is_finite()) {
            return Err(Cause::damaged("a position is not a finite number"));
        }
        Ok(model)
    }

    fn still(Geometry { vertices, indices }: Geometry) -> Self {
        Self {
            rest_bounds: Bounds::of(&vertices),
            vertices,
            indices,
            has_colors: false,
            notices: Vec::new(),
            rig: Rig::default(),
            clips: Vec::new(),
        }
    }

    fn rigged(rig: Rig, clips: Vec<Clip>) -> Self {
        let still = Self::still(rig.at_rest());
        if clips.is_empty() {
            return still;
        }
        Self {
            rig,
            clips: clips.into_iter().map(|clip| (clip, OnceLock::new())).collect(),
            ..still
        }
    }

    /// No two are the same.
    pub fn clip_names(&self) -> impl Iterator<Item = &str> {
        self.clips.iter().map(|(clip, _)| clip.name.as_str())
    }

    /// The index of the clip with this name; no name means the first.
    pub fn clip(&self, name: Option<&str>) -> Option<usize> {
        self.clip_names().position(|found| name.is_none_or(|name| name == found))
    }

    /// The fault in asking for this clip. A mesh with no clips ignores the name.
    pub fn missing_clip(&self, name: &str) -> Option<String> {
        (!self.clips.is_empty() && self.clip(Some(name)).is_none()).then(|| {
            let near = suggestion(name, self.clip_names());
            format!("the scene's mesh has no animation named {name:?}{near}")
        })
    }

    /// The vertices `time` seconds into a clip, which loops.
    pub fn pose(&self, clip: usize, time: f32) -> Vec<Vertex> {
        match self.clips.get(clip) {
            Some((clip, _)) => self.rig.vertices(&clip.poses(self.rig.rest_poses(), time)),
            None => self.vertices.clone(),
        }
    }

    /// The box round the model at rest or, so that a camera can stay still, round a whole clip.
    pub fn bounds(&self, clip: Option<usize>) -> Bounds {
        const SAMPLES: u8 = 8;
        let Some((index, (clip, bounds))) = clip.and_then(|at| Some((at, self.clips.get(at)?)))
        else {
            return self.rest_bounds;
        };
        *bounds.get_or_init(|| {
            let times = (0..SAMPLES).map(|at| clip.duration() * f32::from(at) / f32::from(SAMPLES));
            let boxes = times.map(|time| Bounds::of(&self.pose(index, time)));
            boxes.reduce(Bounds::union).unwrap_or(self.rest_bounds)
        })
    }
}

/// What a loader noticed on its way through a file.
#[derive(Clone, Copy, Default)]
struct Findings {
    has_colors: bool,
    has_lines: bool,
    lacks_uvs: bool,
}

impl Findings {
    fn attach(self, mut model: Model) -> Model {
        model.has_colors = self.has_colors;
        if self.has_lines {
            model.notices.push("points and lines were skipped; only triangles are drawn".into());
        }
        if self.lacks_uvs {
            model.notices.push("there are faces without UVs, which read (0, 0)".into());
        }
        model
    }
}
