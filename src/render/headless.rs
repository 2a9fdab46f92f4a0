//! Pictures without a window. Each call waits for its result.

use std::path::Path;

use super::buffers::{Simulation, StepShaders, Strokes};
use super::material::Material;
use super::pipeline::HDR;
use super::scene::SceneRenderer;
use super::shot::ProgramHash;
use super::tape::{Interpretable, Interpreter};
use super::thumbnails::{Tile, TileShader};
use super::{BufferImages, Gpu, Picture, RenderError, SceneInfo, Shot, Window};
use crate::compile::{Mode, Program, StepId, compile};
use crate::document::Effect;
use crate::library::Library;

/// One picture of an effect in its saved scene. `folder` is that of its graph file.
pub fn render_effect(
    effect: &Effect,
    library: &Library,
    folder: &Path,
    size: [u32; 2],
    time: f64,
) -> Result<Picture, RenderError> {
    let compiled = compile(effect, library, Mode::Export);
    RenderError::unless_empty(compiled.diagnostics)?;
    let shot = Shot::new(&compiled.program, &effect.scene, folder, size, time);
    Renderer::new(&Gpu::headless()?).render(&shot)
}

/// Draws frame after frame, and builds pipelines only when the program's code changes.
pub struct Renderer {
    gpu: Gpu,
    renderer: SceneRenderer,
    code: ProgramHash,
    material: Option<(u64, Material)>,
    tile_shader: Option<(u64, TileShader)>,
    step_shaders: Option<(u64, StepShaders)>,
    simulation: Simulation,
    scene_info: Option<SceneInfo>,
    on_tape: bool,
    /// For tiles on a tape. Without one, each program gets its own.
    interpreter: Option<Interpreter>,
    is_precise: bool,
}

impl Drop for Renderer {
    fn drop(&mut self) {
        self.gpu.wait_until_idle();
    }
}

impl Renderer {
    pub fn new(gpu: &Gpu) -> Self {
        let (renderer, code) = Default::default();
        Self {
            gpu: gpu.clone(),
            renderer,
            code,
            material: None,
            tile_shader: None,
            step_shaders: None,
            simulation: Simulation::default(),
            scene_info: None,
            on_tape: false,
            interpreter: None,
            is_precise: false,
        }
    }

    /// A renderer that draws as the editor does just after a rewire, to compare the two ways.
    #[cfg(feature = "internals")]
    pub fn on_tape(gpu: &Gpu) -> Self {
        let mut renderer = Self::new(gpu);
        renderer.on_tape = true;
        renderer
    }

    /// The same, whose [`Self::values`] draws each node as one of a kind that is new to the graph.
    #[cfg(feature = "internals")]
    pub fn expanding(gpu: &Gpu) -> Result<Self, RenderError> {
        let mut renderer = Self::on_tape(gpu);
        renderer.interpreter = Some(Interpreter::expanding(gpu)?);
        Ok(renderer)
    }

    /// Whether to draw in whole floats instead of halves, for a file that can hold them.
    pub fn precise(mut self, is_precise: bool) -> Self {
        (self.is_precise, self.material) = (is_precise, None);
        self
    }

    /// A texture, mesh or background that cannot be read is an error.
    pub fn render(&mut self, shot: &Shot<'_>) -> Result<Picture, RenderError> {
        let buffers = self.buffers(shot)?;
        let shot = &Shot { buffers: buffers.as_ref(), ..*shot };
        let (code, options) =
            (self.code.of(shot.program, Program::code_hash), shot.material_options());
        // No device is bound to multisample whole floats.
        let format =
            if self.is_precise && options.samples == 1 { self.gpu.deepest_format() } else { HDR };
        let material = match self.material.take() {
            Some((known, material)) if (known, material.options) == (code, options) => material,
            _ if self.on_tape => Material::on_tape(&self.gpu, None, shot.program, &options)?,
            _ => Material::build(&self.gpu, shot.program, options, format)?,
        };
        let (_, material) = self.material.insert((code, material));
        let drawn = self.renderer.draw(&self.gpu, shot, material, None)?;
        RenderError::unless_empty(drawn.problems)?;
        self.scene_info = Some(drawn.scene_info);
        let pixels = self.gpu.read(&drawn.picture)?;
        Ok(Picture { size: shot.size, color_space: shot.framebuffer().space, pixels })
    }

    /// Steps the program's buffers, if it has any, to the shot's time.
    fn buffers(&mut self, shot: &Shot<'_>) -> Result<Option<BufferImages>, RenderError> {
        if shot.program.buffers.is_empty() {
            return Ok(None);
        }
        let key = StepShaders::key(shot.program);
        let shaders = match self.step_shaders.take() {
            Some((known, shaders)) if known == key => shaders,
            _ if self.on_tape => StepShaders::on_tape(&self.gpu, None, shot.program, &())?,
            _ => StepShaders::build(&self.gpu, shot.program)?,
        };
        let (_, shaders) = self.step_shaders.insert((key, shaders));
        self.simulation.advance(&self.gpu, shot, (shaders, &Strokes::default()), None)?;
        Ok(Some(self.simulation.images().clone()))
    }

    /// What the last picture showed.
    pub fn scene_info(&self) -> Option<&SceneInfo> {
        self.scene_info.as_ref()
    }

    /// For each step, its own numbers over the flat mesh, top row first, at full precision and
    /// neither blended nor converted. All of them come from one shader.
    pub fn values(
        &mut self,
        shot: &Shot<'_>,
        steps: &[StepId],
    ) -> Result<Vec<Vec<[f32; 4]>>, RenderError> {
        let buffers = self.buffers(shot)?;
        let (gpu, shot) = (&self.gpu, &Shot { buffers: buffers.as_ref(), ..*shot });
        let code = shot.program.hash_of(steps.iter().copied());
        let tile_shader = match self.tile_shader.take() {
            Some((known, tile_shader)) if known == code => tile_shader,
            _ if self.on_tape => {
                TileShader::on_tape(gpu, self.interpreter.as_ref(), shot.program, &steps.to_vec())?
            }
            _ => TileShader::build(gpu, shot.program, steps.to_vec())?,
        };
        let (_, tile_shader) = self.tile_shader.insert((code, tile_shader));
        let mut problems = Vec::new();
        let bindings =
            self.renderer.bind_tiles(gpu, shot, &tile_shader.slots, &mut problems)?.groups;
        RenderError::unless_empty(problems)?;
        let [width, height] = shot.size;
        let Window { origin: [x, y], size: [across, up] } = shot.window;
        let part = [-x / across, -y / up, across.recip(), up.recip()];
        let cases: Vec<u32> = (0..steps.len() as u32).collect();
        let mut values = Vec::new();
        for column in cases.chunks((gpu.max_side() / height) as usize) {
            let rows = column.len() as u32;
            let tile = |(row, &case)| Tile { part, ..Tile::in_grid([0, row], [1, rows], case) };
            let tiles: Vec<_> = (0..).zip(column).map(tile).collect();
            let texels = gpu.guarded(|| {
                let target = TileShader::target(gpu, [width, height * rows]);
                gpu.submit(|encoder| tile_shader.draw(gpu, encoder, &target, &bindings, &tiles));
                gpu.read::<[f32; 4]>(&target)
            })?;
            values.extend(texels.chunks((width * height) as usize).map(<[_]>::to_vec));
        }
        Ok(values)
    }
}
