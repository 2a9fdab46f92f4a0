//! Meshes: built in, or read from OBJ, glTF and FBX files.

mod budget;
mod character;
mod clip;
mod facing;
mod fbx;
mod gltf;
mod material;
mod morph;
mod normals;
mod obj;
mod primitive;
mod rig;
mod tangents;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use encoding_rs::Encoding;
use glam::{Mat4, Vec3};

use self::clip::Clip;
pub use self::facing::Facing;
pub use self::material::{AlphaMode, Material, MaterialMap, ModelImage};
use self::rig::Rig;
use super::file::{AssetError, Cause, read_file};
use super::geometry::{Bounds, Geometry, MeshPart, Vertex};
use super::shapes;
use crate::disk::has_extension;
use crate::document::SceneMesh;
use crate::types::suggestion;

pub const MESH_EXTENSIONS: [&str; 4] = ["obj", "gltf", "glb", "fbx"];

/// All the triangles of a file as one mesh, at the file's own position and scale.
#[derive(Debug)]
pub struct Model {
    /// At rest.
    pub vertices: Vec<Vertex>,
    /// At rest: three to a triangle, counter-clockwise from the front.
    pub indices: Vec<u32>,
    /// At rest.
    pub parts: Vec<MeshPart>,
    /// Those that the parts name.
    pub materials: Vec<Material>,
    /// What [`Self::side_files`] gives. A change to one calls for loading the model again.
    pub files: Vec<PathBuf>,
    /// Whether the file gave vertex colours. Without them the vertices are white.
    pub has_colors: bool,
    /// Takes the rest positions of its largest part to where that part stands in the file.
    pub world_from_rest: Mat4,
    /// What the artist should know, such as parts that were left out.
    pub notices: Vec<String>,
    rest_extent: Extent,
    rig: Rig,
    /// Each with its extent, once that has been asked for.
    clips: Vec<(Clip, OnceLock<Extent>)>,
}

/// What a camera needs to know to frame a model.
#[derive(Clone, Copy, Debug)]
struct Extent {
    bounds: Bounds,
    facing: Facing,
}

impl Extent {
    fn of(geometry: &Geometry) -> Self {
        Self { bounds: Bounds::of(&geometry.vertices), facing: Facing::of(geometry) }
    }

    fn union(self, other: Self) -> Self {
        Self { bounds: self.bounds.union(other.bounds), facing: self.facing.union(other.facing) }
    }
}

impl Model {
    /// The mesh of a scene whose graph file lies in `folder`.
    pub fn of_scene(mesh: &SceneMesh, folder: &Path) -> Result<Self, AssetError> {
        Ok(Self::still(match mesh {
            SceneMesh::File(path) => return Self::load(&folder.join(path)),
            SceneMesh::Character => return Ok(character::character()),
            SceneMesh::Flat => shapes::quad(1),
            SceneMesh::Quad => shapes::quad(24),
            SceneMesh::Sphere => shapes::sphere([64, 32]),
            SceneMesh::Cube => shapes::cube(),
            SceneMesh::Plane => shapes::plane(),
            SceneMesh::Cylinder => shapes::cylinder(),
            SceneMesh::Terrain => shapes::terrain(),
        }))
    }

    pub fn load(path: &Path) -> Result<Self, AssetError> {
        Self::read(path).map_err(|cause| cause.at(path))
    }

    /// The other files that make up the model at `path`: buffers, material libraries and images.
    pub fn side_files(path: &Path) -> Vec<PathBuf> {
        let bytes = &read_bytes(path).unwrap_or_default();
        match Format::of(bytes, path) {
            Ok(Format::Gltf) => gltf::side_files(bytes, path),
            Ok(Format::Fbx) => fbx::side_files(bytes, path),
            Ok(Format::Obj) => obj::side_files(&String::from_utf8_lossy(bytes), path),
            Err(_) => Vec::new(),
        }
    }

    fn read(path: &Path) -> Result<Self, Cause> {
        let bytes = &read_bytes(path)?;
        let model = match Format::of(bytes, path)? {
            Format::Gltf => gltf::read(bytes, path)?,
            Format::Fbx => fbx::read(bytes, path)?,
            Format::Obj => obj::read(&String::from_utf8_lossy(bytes), path)?,
        };
        if model.indices.is_empty() && model.rig.parts.is_empty() {
            return Err(Cause::NoTriangles);
        }
        if !model.vertices.iter().all(|vertex| Vec3::from(vertex.position).is_finite()) {
            return Err(Cause::damaged("a position is not a finite number"));
        }
        Ok(model)
    }

    /// In one plain material.
    pub fn still(mut geometry: Geometry) -> Self {
        if geometry.parts.is_empty() {
            geometry.end_part(0);
        }
        Self {
            rest_extent: Extent::of(&geometry),
            vertices: geometry.vertices,
            indices: geometry.indices,
            parts: geometry.parts,
            materials: vec![Material::default()],
            files: Vec::new(),
            has_colors: false,
            world_from_rest: Mat4::IDENTITY,
            notices: Vec::new(),
            rig: Rig::default(),
            clips: Vec::new(),
        }
    }

    fn rigged(mut rig: Rig, mut clips: Vec<Clip>) -> Self {
        let mut poses = rig.rest_poses();
        let still = Self::still(rig.posed(&poses));
        if clips.is_empty() {
            return still;
        }
        clips.iter().for_each(|clip| clip.motion.reveal(&mut poses));
        rig.remove_hidden_parts(&poses);
        clip::name_uniquely(&mut clips);
        Self {
            rig,
            clips: clips.into_iter().map(|clip| (clip, OnceLock::new())).collect(),
            ..still
        }
    }

    /// No pose has more vertices.
    pub fn max_vertex_count(&self) -> usize {
        let primitives = self.rig.parts.iter().map(|part| &self.rig.primitives[part.primitive]);
        self.vertices.len().max(primitives.map(|it| it.geometry.vertices.len()).sum())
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

    /// The model `time` seconds into a clip, which loops. A clip can hide parts and mirror them,
    /// so each pose has indices and parts of its own.
    pub fn posed(&self, clip: usize, time: f32) -> Geometry {
        match self.clips.get(clip) {
            Some((clip, _)) => self.rig.posed(&clip.poses(self.rig.rest_poses(), time)),
            None => Geometry {
                vertices: self.vertices.clone(),
                indices: self.indices.clone(),
                parts: self.parts.clone(),
            },
        }
    }

    /// The vertices of [`Self::posed`].
    pub fn pose(&self, clip: usize, time: f32) -> Vec<Vertex> {
        self.posed(clip, time).vertices
    }

    /// The box round the model at rest or, so that a camera can stay still, round a whole clip.
    pub fn bounds(&self, clip: Option<usize>) -> Bounds {
        self.extent(clip).bounds
    }

    /// Which ways the triangles face, at rest or through a whole clip.
    pub fn facing(&self, clip: Option<usize>) -> Facing {
        self.extent(clip).facing
    }

    fn extent(&self, clip: Option<usize>) -> &Extent {
        const SAMPLES: u8 = 8;
        let Some((clip, extent)) = clip.and_then(|index| self.clips.get(index)) else {
            return &self.rest_extent;
        };
        let sample = |at: u8| {
            let time = clip.duration * f32::from(at) / f32::from(SAMPLES);
            let mut poses = clip.poses(self.rig.rest_poses(), time);
            // A part may show only between two samples.
            clip.motion.reveal(&mut poses);
            Extent::of(&self.rig.posed(&poses))
        };
        extent.get_or_init(|| (1..SAMPLES).map(sample).fold(sample(0), Extent::union))
    }
}

enum Format {
    Gltf,
    Fbx,
    Obj,
}

impl Format {
    fn of(bytes: &[u8], path: &Path) -> Result<Self, Cause> {
        if gltf::is_gltf(bytes) {
            Ok(Self::Gltf)
        } else if fbx::is_fbx(bytes) || has_extension(path, "fbx") {
            Ok(Self::Fbx)
        } else if has_extension(path, "obj") {
            Ok(Self::Obj)
        } else {
            Err(Cause::NotAMesh)
        }
    }
}

/// A file with a byte-order mark is text, and comes as plain UTF-8.
fn read_bytes(path: &Path) -> Result<Vec<u8>, Cause> {
    let bytes = read_file(path)?;
    Ok(match Encoding::for_bom(&bytes) {
        Some((encoding, _)) => encoding.decode(&bytes).0.into_owned().into_bytes(),
        None => bytes,
    })
}

const SKIPPED_LINES: &str = "points and lines were skipped; only triangles are drawn";
const MISSING_UVS: &str = "there are faces without UVs, which read (0, 0)";

/// What a loader noticed on its way through a file.
#[derive(Default)]
struct LoadNotices {
    has_colors: bool,
    notices: BTreeSet<&'static str>,
}

impl LoadNotices {
    fn note_if(&mut self, applies: bool, notice: &'static str) {
        self.notices.extend(applies.then_some(notice));
    }

    fn attach(self, model: Model) -> Model {
        let notices = self.notices.into_iter().map(str::to_owned).collect();
        Model { has_colors: self.has_colors, notices, ..model }
    }
}
