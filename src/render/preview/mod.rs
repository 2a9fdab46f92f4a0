//! The editor's live picture. It never waits for a shader: meanwhile it draws the new program
//! from a tape or, failing that, the last good one.

mod buffers;
mod view;

use std::sync::Arc;

use wgpu::TextureView;

use self::buffers::Stepper;
use self::view::{FullPicture, Shown, View};
use super::builder::{Builder, Job};
use super::dynamic_resolution::{CompiledResolution, TapedResolution};
use super::gpu::dimensions;
use super::material::{Material, MaterialOptions, PassKey};
use super::picture::straighten;
use super::pipeline::HDR;
use super::readback::{Probe, Readback};
use super::scene::{Loader, SceneRenderer};
use super::tape::{Fallback, PipelineKey, Wanted};
use super::upscale::Upscaler;
use super::{Gpu, RenderError, SceneInfo, Shot};
use crate::compile::Program;
use crate::document::{Background, Scene};
use crate::types::{Blend, ColorSpace, Diagnostic};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Status {
    /// The picture shows the newest program.
    Ready,
    /// The picture shows an earlier program, if there was one, until the newest is built and its
    /// files are read.
    Building,
    Failed(RenderError),
}

pub struct Preview {
    gpu: Gpu,
    renderer: SceneRenderer,
    loader: Loader,
    stepper: Stepper,
    /// Materials by the hash of their code and their options.
    builder: Builder<(u64, MaterialOptions), Material>,
    fallback: Fallback<Material>,
    /// Whether the programs are only being tried out, and so not worth an interpreter of their own.
    pub is_trying: bool,
    has_interpreters: bool,
    taped_resolution: TapedResolution,
    compiled_resolution: CompiledResolution,
    upscaler: Upscaler,
    full_picture: Option<FullPicture>,
    status: Status,
    /// One for each shot.
    views: Vec<View>,
    /// The view that was drawn last, whose numbers the renderer still holds.
    held: usize,
    pictures_drawn: u64,
    probe: Probe<(u64, [u32; 2])>,
}

impl Drop for Preview {
    fn drop(&mut self) {
        self.gpu.wait_until_idle();
    }
}

impl Preview {
    /// `wake` is called, from any thread, when another frame would show something new.
    pub fn new(gpu: &Gpu, wake: impl Fn() + Send + Sync + 'static) -> Self {
        let builder = Builder::of_shaders(gpu, Arc::new(wake));
        Self {
            gpu: gpu.clone(),
            renderer: SceneRenderer::default(),
            loader: Loader::new(Arc::clone(&builder.wake)),
            stepper: Stepper::new(gpu, Arc::clone(&builder.wake)),
            fallback: Fallback::new(gpu, Arc::clone(&builder.wake)),
            is_trying: false,
            has_interpreters: false,
            taped_resolution: TapedResolution::default(),
            compiled_resolution: CompiledResolution::default(),
            upscaler: Upscaler::default(),
            full_picture: None,
            builder,
            status: Status::Building,
            views: Vec::new(),
            held: 0,
            pictures_drawn: 0,
            probe: Probe::default(),
        }
    }

    /// [`Self::draw_all`] for one shot.
    #[cfg(feature = "internals")]
    pub fn draw(&mut self, shot: &Shot<'_>, highlights: bool) -> Option<&TextureView> {
        self.draw_all(&[*shot], 0, highlights).next()?
    }

    /// Call it every frame, with shots of one scene: it draws only the pictures that would differ
    /// from the last. Programs with the same code share one shader. Pixels and the scene's info are
    /// then those of shot `focus`.
    ///
    /// Each texture is gamma-encoded `Rgba8Unorm`, over a checker, and clear outside the shot's
    /// window. It stays the same one until the size changes. With `highlights`, NaN shows magenta
    /// and infinity cyan.
    pub fn draw_all(
        &mut self,
        shots: &[Shot<'_>],
        focus: usize,
        highlights: bool,
    ) -> impl Iterator<Item = Option<&TextureView>> + use<'_> {
        self.views.resize_with(shots.len(), View::default);
        self.status = self.follow(shots);
        if self.loader.drop_changed(&mut self.renderer) {
            self.views.iter_mut().for_each(|view| view.shown = None);
            self.full_picture = None;
        }
        if self.loader.prepare(&self.gpu, shots, &mut self.renderer) {
            let stepped = self.stepper.advance(&self.gpu, shots, self.has_interpreters);
            if self.status == Status::Ready {
                self.status = stepped;
            }
            let is_measuring = self.taped_resolution.is_measuring(&self.gpu);
            self.compiled_resolution.collect(&self.gpu);
            let drawn_before = self.pictures_drawn;
            let mut order = Vec::from_iter(0..shots.len());
            order.sort_by_key(|&index| index == focus);
            for index in order {
                let buffers = self.stepper.images(index).cloned();
                let shot = Shot { buffers: buffers.as_ref(), ..shots[index] };
                if let Err(error) = self.refresh(index, &shot, index == focus, highlights) {
                    let view = &mut self.views[index];
                    (self.status, view.shown, view.screen) = (Status::Failed(error), None, None);
                }
            }
            // The GPU's speed, once it is known, may allow a finer picture.
            let is_reduced = |view: &View| view.shown.as_ref().is_some_and(|it| it.divisor > 1.0);
            if (is_measuring || self.pictures_drawn > drawn_before || self.is_slow())
                && self.views.iter().any(is_reduced)
            {
                (self.builder.wake)();
            }
        } else {
            self.status = Status::Building;
        }
        if let Some(reason) = self.gpu.loss() {
            self.status = Status::Failed(RenderError::DeviceLost(reason));
            self.views.iter_mut().for_each(|view| view.screen = None);
        }
        self.held = self.held.min(shots.len().saturating_sub(1));
        self.views.iter().map(|view| view.screen.as_ref())
    }

    /// Gives each view the material of its shot, if there is one yet.
    fn follow(&mut self, shots: &[Shot<'_>]) -> Status {
        let (mut status, mut awaited) = (Status::Ready, None);
        for (index, (view, shot)) in self.views.iter_mut().zip(shots).enumerate() {
            let key = (view.code.of(shot.program, Program::code_hash), shot.material_options());
            let order = || {
                let (gpu, program) = (self.gpu.clone(), Arc::clone(shot.program));
                (key, Box::new(move || Material::build(&gpu, &program, key.1, HDR)) as Job<_>)
            };
            // The builder forgets a waiting order when it is asked for anything else.
            let compiled = match awaited {
                Some(awaited) if awaited != key => None,
                _ => self.builder.obtain(|built| *built == key, order),
            };
            awaited = awaited.or(compiled.is_none().then_some(key));
            let wanted = Wanted { program: shot.program, code: key.0, request: &key.1 };
            if index == 0 {
                self.has_interpreters = matches!(compiled, Some(Ok(_)))
                    && !self.is_trying
                    && self.fallback.prepare(&wanted, Some(&|| showing_pipelines(shot)));
            }
            let material = match compiled {
                Some(built) => built.map_err(Status::Failed),
                None => self.fallback.interpreted(&wanted).ok_or(Status::Building),
            };
            match material {
                Ok(material) => {
                    let is_compiled = !material.is_taped();
                    view.good = Some((Arc::clone(shot.program), material));
                    if is_compiled {
                        view.compiled.clone_from(&view.good);
                    }
                }
                Err(other) if status == Status::Ready => status = other,
                Err(_) => {}
            }
        }
        status
    }

    fn shown(&self) -> Option<&Shown> {
        self.views.get(self.held)?.shown.as_ref()
    }

    /// Uses the tape on a software adapter too, where it gains nothing.
    #[cfg(feature = "internals")]
    pub fn force_tape(&mut self) {
        self.fallback.is_enabled = true;
        self.stepper.fallback.is_enabled = true;
    }

    /// Whether the last program's shader is built, and the interpreters for its edits too.
    #[cfg(feature = "internals")]
    pub fn is_tape_ready(&self) -> bool {
        self.has_interpreters && self.stepper.has_interpreter
    }

    /// The size that the picture was drawn at.
    #[cfg(feature = "internals")]
    pub fn drawn_size(&self) -> Option<[u32; 2]> {
        self.shown().map(|shown| dimensions(&shown.drawn.picture))
    }

    /// The time that the picture shows.
    #[cfg(feature = "internals")]
    pub fn drawn_time(&self) -> Option<f64> {
        self.shown().map(|shown| shown.time)
    }

    /// Whether the picture comes from a tape, as its own shader is not built yet.
    #[cfg(feature = "internals")]
    pub fn is_on_tape(&self) -> bool {
        self.shown().is_some_and(|shown| shown.material.is_taped())
    }

    pub fn status(&self) -> &Status {
        &self.status
    }

    /// Whether the effect is drawn smaller for as long as it moves, as it would hold up the window.
    pub fn is_slow(&self) -> bool {
        let mut shown = self.views.iter().filter_map(|view| view.shown.as_ref());
        shown.any(|shown| shown.divisor > 1.0 && !shown.material.is_taped())
    }

    /// Whether the picture waits for a large image or model.
    pub fn is_reading(&self) -> bool {
        self.loader.is_reading()
    }

    /// Files that could not be read, for which the picture shows a placeholder.
    pub fn problems(&self) -> &[Diagnostic] {
        self.shown().map_or(&[], |shown| &shown.drawn.problems)
    }

    pub fn scene_info(&self) -> Option<&SceneInfo> {
        self.shown().map(|shown| &shown.drawn.scene_info)
    }

    /// How many programs have been handed to the driver.
    #[cfg(feature = "internals")]
    pub fn pipelines_built(&self) -> usize {
        self.builder.count()
    }

    #[cfg(feature = "internals")]
    pub fn pictures_drawn(&self) -> u64 {
        self.pictures_drawn
    }

    /// A pixel's numbers, counted from the top-left, with straight alpha in the effect's colour
    /// space. Call it every frame: it never waits, so the answer can be a frame or two old.
    pub fn pixel(&mut self, at: [u32; 2]) -> Option<[f32; 4]> {
        let shown = self.views.get(self.held)?.shown.as_ref()?;
        let (picture, at) = (&shown.drawn.picture, shown.texel(at)?);
        let start = || Readback::start(&self.gpu, picture, at, [1, 1]);
        let answer =
            self.probe.ask(&self.gpu, (self.pictures_drawn, at), &*self.builder.wake, start);
        answer.map(|&(_, texel)| straighten(texel))
    }

    /// The space of [`Self::pixel`]'s numbers.
    pub fn color_space(&self) -> ColorSpace {
        self.shown().map_or_else(ColorSpace::default, |shown| shown.space)
    }

    /// The numbers that an effect must give to draw this pixel: those before tone mapping, and
    /// without the bloom that they would add again. It waits for the GPU.
    pub fn pick(&self, at: [u32; 2]) -> Option<[f32; 4]> {
        let (drawn, [x, y]) = (&self.shown()?.drawn, self.shown()?.texel(at)?);
        let index = (y * dimensions(&drawn.picture)[0] + x) as usize;
        let read = |glows| {
            let picture = self.gpu.guarded(|| Ok(drawn.unmapped(&self.gpu, glows)));
            self.gpu.read::<[f32; 4]>(&picture.ok()?).ok()?.get(index).copied()
        };
        let plain = read(false)?;
        let blooms = plain[..3].iter().any(|&channel| channel > 1.0);
        Some(straighten(if blooms { plain } else { read(true)? }))
    }
}

/// Those that show one node's output in place of the effect, as the search list does.
fn showing_pipelines(shot: &Shot<'_>) -> Vec<PipelineKey> {
    let Some(step) = shot.program.step_ids().next() else { return Vec::new() };
    let shot = Shot { program: &Arc::new(shot.program.showing(step)), ..*shot };
    let key = |(blend, reads_shadow)| {
        let mut pass = shot.program.passes[0].clone();
        pass.state.blend = blend;
        let options = MaterialOptions {
            casts_shadows: shot.casts_shadows(reads_shadow),
            ..shot.material_options()
        };
        PipelineKey::Pass(PassKey::of(&pass, options))
    };
    [(Blend::Opaque, false), (Blend::Opaque, true), (Blend::Alpha, false)].map(key).into()
}

/// An effect that reads the scene should find the checker that the artist sees behind it.
pub(super) fn seen_through(scene: &Scene, reads_scene: bool) -> Scene {
    match scene.background {
        Background::Transparent if reads_scene => {
            Scene { background: Background::Checker, ..scene.clone() }
        }
        _ => scene.clone(),
    }
}
