//! The inputs of one render: program, scene, size and time.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use super::material::MaterialOptions;
use super::{BufferImages, Gpu, RenderError};
use crate::compile::{Op, Program, TextureSource};
use crate::disk::located;
use crate::document::{Background, Domain, Emitter, NineSlice, Scene, SceneMesh};
use crate::export::Framebuffer;
use crate::types::SceneInput;

/// A picture this large takes 4 GiB while it is drawn.
const MAX_PICTURE_SIDE: u32 = 8192;
pub(super) const SAMPLES: u32 = 4;

#[derive(Clone, Copy)]
pub struct Shot<'a> {
    pub program: &'a Arc<Program>,
    pub scene: &'a Scene,
    /// The graph file's folder, from which paths start.
    pub folder: &'a Path,
    /// In pixels.
    pub size: [u32; 2],
    /// For a preview's picture, which may be drawn smaller: the size that it is stretched to. The
    /// effect measures in those pixels.
    pub shown_size: Option<[u32; 2]>,
    /// Seconds, not yet wrapped.
    pub time: f64,
    pub window: Window,
    /// For a picture of numbers, which an engine's framebuffer would convert and clamp.
    pub ignores_engine: bool,
    /// For thumbnails, which show each node on the scene's mesh.
    pub ignores_layers: bool,
    /// The renderer and the preview step their own. Without any, buffers read as 0.
    pub buffers: Option<&'a BufferImages>,
}

/// Where the picture lies in the target, as shares of the target from its bottom-left corner.
/// Changing it pans and zooms a flat picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Window {
    pub origin: [f32; 2],
    pub size: [f32; 2],
}

impl Default for Window {
    fn default() -> Self {
        Self { origin: [0.0; 2], size: [1.0; 2] }
    }
}

impl<'a> Shot<'a> {
    pub fn new(
        program: &'a Arc<Program>,
        scene: &'a Scene,
        folder: &'a Path,
        size: [u32; 2],
        time: f64,
    ) -> Self {
        Self {
            program,
            scene,
            folder,
            size,
            shown_size: None,
            time,
            window: Window::default(),
            ignores_engine: false,
            ignores_layers: false,
            buffers: None,
        }
    }

    /// With its sides divided by `divisor`, to be stretched again.
    pub(super) fn reduced(self, divisor: f32) -> Self {
        let size = self.size.map(|side| (side as f32 / divisor).ceil() as u32);
        Self { size, shown_size: Some(self.size), ..self }
    }

    pub(super) fn full_size(&self) -> [u32; 2] {
        self.shown_size.unwrap_or(self.size)
    }

    /// What the passes blend into.
    pub(super) fn framebuffer(&self) -> Framebuffer {
        if self.ignores_engine {
            return Framebuffer::floats(self.program.color_space);
        }
        let framebuffer = Framebuffer::of(self.program);
        // A game with bloom or tone mapping keeps colours above 1.
        let is_hdr = self.scene.bloom > 0.0 || self.scene.tone_mapping;
        Framebuffer { max: framebuffer.max.filter(|_| !is_hdr), ..framebuffer }
    }

    /// Whether the scene is a picture, with no camera to move and no ground or props.
    pub fn is_flat(&self) -> bool {
        is_flat(self.scene, self.program.domain) && !self.has_layers()
    }

    pub(super) fn has_layers(&self) -> bool {
        !self.ignores_layers && self.program.has_layers()
    }

    /// Whether the passes cover the picture, and not the mesh.
    pub(super) fn is_fullscreen(&self) -> bool {
        matches!(self.program.domain, Domain::Fullscreen | Domain::Sky)
    }

    pub(super) fn is_sky(&self) -> bool {
        self.program.domain == Domain::Sky
    }

    pub(super) fn emitter(&self) -> Option<&'a Emitter> {
        self.scene.particles.as_ref().filter(|_| !self.is_fullscreen())
    }

    pub(super) fn packs_sprite(&self) -> bool {
        self.scene.atlas && self.program.textures.iter().any(|texture| texture.is_sprite)
    }

    pub(super) fn aspect(&self) -> f32 {
        let [width, height] =
            [0, 1].map(|axis| self.full_size()[axis] as f32 * self.window.size[axis]);
        width / height
    }

    pub(super) fn nine_slice(&self) -> Option<NineSlice> {
        self.scene.nine_slice.filter(|_| self.is_flat() && self.program.domain == Domain::Sprite)
    }

    /// `is_read` says that something other than the passes shows the shadow.
    pub(super) fn has_shadows(&self, is_read: bool) -> bool {
        let program = self.program;
        let is_shadow = |op: &Op| *op == Op::Scene(SceneInput::LightShadow);
        let receives = || {
            program.has_lit_surface()
                // Most programs have no such step, and need no search.
                || program.steps.reads(SceneInput::LightShadow)
                    && program.reached().into_iter().any(|step| is_shadow(&program.step(step).op))
        };
        !self.is_flat() && self.scene.shadows.unwrap_or_else(|| is_read || receives())
    }

    pub(super) fn casts_shadows(&self, is_read: bool) -> bool {
        self.has_shadows(is_read) && !self.is_fullscreen()
    }

    pub(super) fn material_options(&self) -> MaterialOptions {
        MaterialOptions {
            samples: self.samples(),
            has_fog: self.scene.fog.is_some(),
            casts_shadows: self.casts_shadows(false),
        }
    }

    /// A quad that fills the picture has no edges to smooth, unless a pass moves it.
    fn samples(&self) -> u32 {
        let fills = self.is_flat() || self.is_fullscreen();
        let moves = self.program.passes.iter().any(|pass| pass.position.is_some());
        if fills && !moves { 1 } else { SAMPLES }
    }

    pub(super) fn check_size(&self, gpu: &Gpu) -> Result<(), RenderError> {
        let limit = gpu.max_side().min(MAX_PICTURE_SIDE);
        let fits = self.size.iter().all(|side| (1..=limit).contains(side));
        if fits { Ok(()) } else { Err(RenderError::Size { size: self.size, limit }) }
    }

    pub(super) fn files(&self) -> Vec<FileState> {
        let textures = self.program.textures.iter();
        let mut paths: Vec<&String> = textures
            .filter(|texture| texture.source == TextureSource::File)
            .map(|texture| &texture.settings.path)
            .collect();
        if let SceneMesh::File(path) = &self.scene.mesh {
            paths.push(path);
        }
        if let Background::Image(path) = &self.scene.background {
            paths.push(path);
        }
        paths.extend(self.scene.panorama());
        paths.extend(self.program.passes.iter().filter_map(|pass| pass.layer.as_ref()?.file()));
        paths.into_iter().map(|path| FileState::of(self.folder.join(path))).collect()
    }
}

/// A flat sky is a panorama.
pub fn is_flat(scene: &Scene, domain: Domain) -> bool {
    scene.mesh == SceneMesh::Flat
        && match domain {
            Domain::Surface | Domain::Sprite => scene.particles.is_none(),
            Domain::Fullscreen => true,
            Domain::Sky => scene.camera.is_none(),
        }
}

/// Differs from an earlier one if the file has changed, come or gone.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct FileState {
    pub path: PathBuf,
    stamp: Option<(Option<SystemTime>, u64)>,
}

impl FileState {
    pub fn of(path: PathBuf) -> Self {
        let stamp =
            located(&path).metadata().ok().map(|found| (found.modified().ok(), found.len()));
        Self { path, stamp }
    }

    pub fn is_current(&self) -> bool {
        *self == Self::of(self.path.clone())
    }

    pub fn bytes(&self) -> u64 {
        self.stamp.map_or(0, |(_, bytes)| bytes)
    }
}

/// All of a shot but its time, kept to tell whether the next would look any different.
pub(super) struct ShotKey {
    program: Arc<Program>,
    scene: Scene,
    pub size: [u32; 2],
    window: Window,
    files: Vec<FileState>,
    buffers: u64,
}

impl ShotKey {
    pub fn of(shot: &Shot<'_>) -> Self {
        Self {
            program: Arc::clone(shot.program),
            scene: shot.scene.clone(),
            size: shot.size,
            window: shot.window,
            files: shot.files(),
            buffers: shot.buffers.map_or(0, |buffers| buffers.version),
        }
    }
}

impl PartialEq for ShotKey {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.program, &other.program)
            && self.buffers == other.buffers
            && (&self.scene, self.size, self.window, &self.files)
                == (&other.scene, other.size, other.window, &other.files)
    }
}

/// A hash of the newest program, worked out once for all that share its code.
#[derive(Default)]
pub(super) struct ProgramHash(Option<(Arc<Program>, u64)>);

impl ProgramHash {
    pub fn of(&mut self, program: &Arc<Program>, hash: impl FnOnce(&Program) -> u64) -> u64 {
        self.0.take_if(|(known, _)| !known.shares_code_with(program));
        self.0.get_or_insert_with(|| (Arc::clone(program), hash(program))).1
    }
}
