//! A small picture of each node's output, all drawn at once into an atlas.

mod analysis;
mod tile_shader;

use std::sync::Arc;

use rustc_hash::FxHashMap;
use wgpu::TextureView;

use self::analysis::StepAnalysis;
pub(super) use self::tile_shader::{Shape, TILE_BUFFERS, Tile, TileShader};
use super::builder::{Builder, Job};
use super::display::{Display, SCREEN};
use super::dynamic_resolution::ASSUMED_SPEED;
use super::gpu::dimensions;
use super::preview::seen_through;
use super::readback::{Probe, Readback};
use super::scene::{Loader, SceneRenderer, TileBindings};
use super::shot::ShotKey;
use super::tape::{Fallback, Wanted};
use super::{Gpu, RenderError, Shot, Status};
use crate::compile::StepId;
use crate::document::{Scene, SceneMesh};

const COLUMNS: u32 = 16;
const MAX_TILES: usize = 256;
/// Tiles whose tape may take more milliseconds than this hold still until they are compiled.
const MAX_PLAYING_TIME: f32 = 4.0;

/// A program's [`StepAnalysis::code`] and the sorted steps that were asked of it.
type ShaderKey = (u64, Vec<StepId>);

pub struct Thumbnails {
    gpu: Gpu,
    renderer: SceneRenderer,
    loader: Loader,
    builder: Builder<ShaderKey, TileShader>,
    fallback: Fallback<TileShader>,
    has_interpreter: bool,
    analysis: Option<Arc<StepAnalysis>>,
    /// What was last asked for, and the steps among it that get a picture.
    affordable: (ShaderKey, Vec<StepId>),
    /// The newest shader, with the code that it was built for.
    shader: Option<(u64, Arc<TileShader>)>,
    status: Status,
    shown: Option<Shown>,
    numbers: Option<TextureView>,
    atlas: Option<TextureView>,
    atlases_drawn: u64,
    /// The step asked about since the last draw, which the next shader must include.
    probed: Option<StepId>,
    probe: Probe<(StepId, [f32; 2], f64, u64)>,
}

struct Shown {
    key: ShotKey,
    time: f64,
    /// The step in each cell of the atlas, row by row.
    steps: Vec<StepId>,
    cells: FxHashMap<String, u32>,
    is_flat_scene: bool,
    bindings: TileBindings,
    shader: Arc<TileShader>,
    analysis: Arc<StepAnalysis>,
}

impl Drop for Thumbnails {
    fn drop(&mut self) {
        self.gpu.wait_until_idle();
    }
}

impl Thumbnails {
    /// `wake` is called, from any thread, when another frame would show something new.
    pub fn new(gpu: &Gpu, wake: impl Fn() + Send + Sync + 'static) -> Self {
        let builder = Builder::of_shaders(gpu, Arc::new(wake));
        Self {
            gpu: gpu.clone(),
            renderer: SceneRenderer::default(),
            loader: Loader::new(Arc::clone(&builder.wake)),
            fallback: Fallback::new(gpu, Arc::clone(&builder.wake)),
            has_interpreter: false,
            builder,
            analysis: None,
            affordable: Default::default(),
            shader: None,
            status: Status::Ready,
            shown: None,
            numbers: None,
            atlas: None,
            atlases_drawn: 0,
            probed: None,
            probe: Probe::default(),
        }
    }

    /// Call it every frame with the visible nodes and the step that each shows; the shot's size
    /// is one tile's. It draws only what would differ. The frame of a rewire is left to the preview.
    /// Then, while a shader is being built, it draws from a tape or, failing that, each node keeps
    /// its last picture.
    ///
    /// The atlas is gamma-encoded, premultiplied `Rgba8Unorm`. NaN shows magenta, infinity cyan.
    pub fn draw(&mut self, shot: &Shot<'_>, nodes: &[(&str, StepId)]) -> Option<&TextureView> {
        if self.loader.drop_changed(&mut self.renderer) {
            self.shown = None;
        }
        let code = self.analysis.as_ref().map(|analysis| analysis.code);
        self.analysis.take_if(|analysis| !analysis.program.shares_code_with(shot.program));
        let analysis =
            Arc::clone(self.analysis.get_or_insert_with(|| StepAnalysis::of(shot.program).into()));
        if self.fallback.is_enabled && code.is_some_and(|code| code != analysis.code) {
            (self.status, self.has_interpreter) = (Status::Building, false);
            (self.builder.wake)();
            return self.atlas.as_ref();
        }
        let has_picture = |&step: &StepId| analysis.width(step).is_some();
        let nodes: Vec<_> =
            nodes.iter().copied().filter(|node| has_picture(&node.1)).take(MAX_TILES).collect();
        let probed = self.probed.take().filter(has_picture);
        self.status =
            self.follow(&analysis, nodes.iter().map(|node| node.1).chain(probed).collect());
        if let Some((_, shader)) = self.shader.clone().filter(|(code, _)| *code == analysis.code)
            && let Err(error) = self.refresh(shot, &nodes, shader, analysis)
        {
            self.status = Status::Failed(error);
            (self.shown, self.numbers, self.atlas) = (None, None, None);
        }
        self.atlas.as_ref()
    }

    fn follow(&mut self, analysis: &StepAnalysis, mut wanted: Vec<StepId>) -> Status {
        wanted.sort_unstable();
        wanted.dedup();
        let asked = (analysis.code, wanted);
        if self.affordable.0 != asked {
            self.affordable = (asked.clone(), analysis.affordable(asked.1));
        }
        let wanted = self.affordable.1.clone();
        if wanted.is_empty() {
            return Status::Ready;
        }
        let offers = |steps: &[StepId]| wanted.iter().all(|step| steps.binary_search(step).is_ok());
        let order = || {
            let steps = analysis.steps_to_compile(&wanted);
            let (gpu, program) = (self.gpu.clone(), Arc::clone(&analysis.program));
            let steps_to_compile = (analysis.code, steps.clone());
            (steps_to_compile, Box::new(move || TileShader::build(&gpu, &program, steps)) as Job<_>)
        };
        let suits = |(code, steps): &ShaderKey| *code == analysis.code && offers(steps);
        let compiled = self.builder.obtain(suits, order);
        let Self { fallback, has_interpreter, .. } = self;
        let of = |request| Wanted { program: &analysis.program, code: analysis.code, request };
        // One interpreter serves any steps.
        let no_steps = Vec::new();
        *has_interpreter =
            matches!(compiled, Some(Ok(_))) && fallback.prepare(&of(&no_steps), None);
        let shader = match compiled {
            Some(built) => built.map_err(Status::Failed),
            None => fallback.interpreted(&of(&wanted)).ok_or(Status::Building),
        };
        match shader {
            Ok(shader) => {
                self.shader = Some((analysis.code, shader));
                Status::Ready
            }
            Err(status) => status,
        }
    }

    /// Uses the tape on a software adapter too, where it gains nothing.
    #[cfg(feature = "internals")]
    pub fn force_tape(&mut self) {
        self.fallback.is_enabled = true;
    }

    /// Whether the last program's shader is built, and the interpreter for its edits too.
    #[cfg(feature = "internals")]
    pub fn is_tape_ready(&self) -> bool {
        self.has_interpreter
    }

    /// Whether the pictures come from a tape, as their own shader is not built yet.
    #[cfg(feature = "internals")]
    pub fn is_on_tape(&self) -> bool {
        self.shown.as_ref().is_some_and(|shown| !shown.shader.slots.tapes.is_empty())
    }

    fn refresh(
        &mut self,
        shot: &Shot<'_>,
        nodes: &[(&str, StepId)],
        shader: Arc<TileShader>,
        analysis: Arc<StepAnalysis>,
    ) -> Result<(), RenderError> {
        let offered = nodes.iter().filter(|node| shader.steps.binary_search(&node.1).is_ok());
        let steps: Vec<_> = offered.clone().map(|node| node.1).collect();
        let cells = offered.map(|node| node.0.to_owned()).zip(0..).collect();
        let mut scene = seen_through(shot.scene, shader.slots.reads_scene);
        let shot = &Shot { ignores_layers: true, ..*shot };
        let is_flat_scene = shot.is_flat();
        let sees_mesh =
            shader.steps.iter().any(|&step| analysis.shape(step, is_flat_scene) == Shape::Mesh);
        // Orbiting the preview need not draw flat tiles again.
        scene.camera.take_if(|_| !sees_mesh);
        let shot = &Shot { scene: &scene, ignores_engine: true, ..*shot };
        if !self.read_files(shot, sees_mesh) {
            self.status = Status::Building;
            return Ok(());
        }
        let key = ShotKey::of(shot);
        let same = self.shown.as_mut().filter(|shown| {
            shown.key == key && shown.steps == steps && Arc::ptr_eq(&shown.shader, &shader)
        });
        let only_time_differs = same.is_some();
        if let Some(shown) = same.filter(|shown| shown.time == shot.time || !shown.is_animated()) {
            shown.cells = cells;
            return Ok(());
        }
        let (time, bindings) =
            (shot.time, bind(&mut self.renderer, &self.gpu, shot, &shader, sees_mesh)?);
        let shown = Shown { key, time, steps, cells, is_flat_scene, bindings, shader, analysis };
        self.paint(shot, &shown, only_time_differs)?;
        self.shown = Some(shown);
        self.atlases_drawn += 1;
        Ok(())
    }

    /// Whether they are ready. Tiles need the scene's model only if they show it.
    fn read_files(&mut self, shot: &Shot<'_>, sees_mesh: bool) -> bool {
        let mesh = if sees_mesh { shot.scene.mesh.clone() } else { SceneMesh::Flat };
        let scene = &Scene { mesh, ..shot.scene.clone() };
        self.loader.prepare(&self.gpu, &[Shot { scene, ..*shot }], &mut self.renderer)
    }

    fn paint(
        &mut self,
        shot: &Shot<'_>,
        shown: &Shown,
        only_animated: bool,
    ) -> Result<(), RenderError> {
        let (gpu, grid) = (&self.gpu, shown.grid());
        let tiles: Vec<_> = (0..)
            .zip(&shown.steps)
            .filter(|&(_, &step)| !only_animated || shown.animates(step))
            .filter_map(|(cell, &step)| shown.tile([cell % COLUMNS, cell / COLUMNS], grid, step))
            .collect();
        let TileBindings { groups, scene, .. } = &shown.bindings;
        let display = Display::new(shot, true);
        gpu.guarded(|| {
            let size = [0, 1].map(|axis| shot.size[axis] * grid[axis]);
            self.numbers.take_if(|numbers| dimensions(numbers) != size);
            let numbers = self.numbers.get_or_insert_with(|| TileShader::target(gpu, size));
            let atlas = gpu.fit_target(&mut self.atlas, size, SCREEN);
            gpu.submit(|encoder| {
                shown.shader.draw(gpu, encoder, numbers, groups, &tiles);
                display.show_tiles(gpu, encoder, numbers, atlas, &tiles, scene.as_ref());
            });
            Ok(())
        })
    }

    /// Where a node's picture lies in the atlas: left, top, right and bottom, as shares of it.
    /// The edges are half a texel in, so that filtering stays off the neighbours.
    pub fn tile(&self, node: &str) -> Option<[f32; 4]> {
        let shown = self.shown.as_ref()?;
        let cell = *shown.cells.get(node)?;
        let (at, grid) = ([cell % COLUMNS, cell / COLUMNS], shown.grid());
        let edge = |axis: usize, is_far: bool| {
            let inset = 0.5 / shown.key.size[axis] as f32;
            (at[axis] as f32 + if is_far { 1.0 - inset } else { inset }) / grid[axis] as f32
        };
        Some([edge(0, false), edge(1, false), edge(0, true), edge(1, true)])
    }

    /// A step's own numbers at a point of its tile, 0..1 from the bottom-left. Call it every
    /// frame, after [`Self::draw`] with the same shot: it never waits, so the answer can be a
    /// frame or two old, or missing while a shader is built.
    pub fn probe(&mut self, shot: &Shot<'_>, step: StepId, at: [f32; 2]) -> Option<[f32; 4]> {
        let analysis = self.analysis.as_ref().filter(|analysis| analysis.width(step).is_some())?;
        self.probed = Some(step);
        let shown = self.shown.as_ref().filter(|shown| Arc::ptr_eq(&shown.analysis, analysis));
        let Some((shown, mut tile)) =
            shown.and_then(|it| Some((it, it.tile([0, 0], [1, 1], step)?)))
        else {
            let (asked, affordable) = (&self.affordable.0.1, &self.affordable.1);
            if self.status == Status::Ready
                && (affordable.contains(&step) || !asked.contains(&step))
            {
                (self.builder.wake)();
            }
            return None;
        };
        let [width, height] = shot.size.map(|side| (side as f32).recip());
        tile.part = [at[0] - width / 2.0, at[1] - height / 2.0, width, height];
        let (gpu, mut bindings) = (&self.gpu, shown.bindings.groups.clone());
        let mut time = shown.time;
        if shot.time != time && !self.loader.is_reading() && shown.animates(step) {
            let sees_mesh = shown.bindings.scene.is_some();
            bindings = bind(&mut self.renderer, gpu, shot, &shown.shader, sees_mesh).ok()?.groups;
            time = shot.time;
        }
        let start = || {
            let target = TileShader::target(gpu, [1, 1]);
            gpu.submit(|encoder| shown.shader.draw(gpu, encoder, &target, &bindings, &[tile]));
            Readback::start(gpu, &target, [0, 0], [1, 1])
        };
        let question = (step, at, time, self.atlases_drawn);
        let (asked, value) = self.probe.ask(gpu, question, &*self.builder.wake, start)?;
        (asked.0 == step).then_some(*value)
    }

    /// Whether any of the pictures changes with time.
    pub fn is_animated(&self) -> bool {
        self.shown.as_ref().is_some_and(Shown::is_animated)
    }

    #[cfg(feature = "internals")]
    pub fn status(&self) -> &Status {
        &self.status
    }

    /// How many shaders have been handed to the driver.
    #[cfg(feature = "internals")]
    pub fn pipelines_built(&self) -> usize {
        self.builder.count()
    }

    #[cfg(feature = "internals")]
    pub fn atlases_drawn(&self) -> u64 {
        self.atlases_drawn
    }
}

fn bind(
    renderer: &mut SceneRenderer,
    gpu: &Gpu,
    shot: &Shot<'_>,
    shader: &TileShader,
    sees_mesh: bool,
) -> Result<TileBindings, RenderError> {
    let bind = if sees_mesh { SceneRenderer::bind_mesh_tiles } else { SceneRenderer::bind_tiles };
    // The preview reports unreadable files; here their placeholder says enough.
    bind(renderer, gpu, shot, &shader.slots, &mut Vec::new())
}

impl Shown {
    fn shape(&self, step: StepId) -> Shape {
        self.analysis.shape(step, self.is_flat_scene)
    }

    fn animates(&self, step: StepId) -> bool {
        self.analysis.dependencies(step).reads_time
            || (self.bindings.animates && self.shape(step) == Shape::Mesh)
    }

    fn is_animated(&self) -> bool {
        let work = self.shader.slots.tape_cost * (self.key.size[0] * self.key.size[1]) as f32;
        work <= MAX_PLAYING_TIME * ASSUMED_SPEED
            && self.steps.iter().any(|&step| self.animates(step))
    }

    /// Rows come in powers of two, so that panning seldom changes the atlas's size.
    fn grid(&self) -> [u32; 2] {
        [COLUMNS, (self.steps.len() as u32).div_ceil(COLUMNS).next_power_of_two()]
    }

    fn tile(&self, cell: [u32; 2], grid: [u32; 2], step: StepId) -> Option<Tile> {
        let case = self.shader.steps.binary_search(&step).ok()?;
        Some(Tile {
            shape: self.shape(step) as u32,
            width: self.analysis.width(step)?.into(),
            ..Tile::in_grid(cell, grid, case as u32)
        })
    }
}
