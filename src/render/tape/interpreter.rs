//! The pipelines of one interpreting shader, and what they are built for.

use std::cell::LazyCell;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::function_table::FunctionTable;
use super::readers::TextureReaders;
use super::{shader, taps};
use crate::compile::{MAX_VARYINGS, Program};
use crate::document::Precision;
use crate::render::buffers::step_pipeline;
use crate::render::material::{MaterialPass, PassKey};
use crate::render::pipeline::HDR;
use crate::render::upscale::Upscaler;
use crate::render::{Gpu, RenderError};

/// One of an interpreter's pipelines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PipelineKey {
    Pass(PassKey),
    Tiles,
    /// For the passes that draw into buffers of this precision.
    Step(Precision),
}

/// The functions, pipelines and textures that an interpreter is compiled with.
#[derive(Clone)]
pub struct InterpreterSpec {
    pub(super) function_table: FunctionTable,
    pipelines: Vec<PipelineKey>,
    pub(super) readers: TextureReaders,
    /// Whether it has what any new node may need, which slows all of its instructions.
    pub(super) is_wide: bool,
}

impl InterpreterSpec {
    /// Only what the program needs to run with no function expanded.
    pub(super) fn of(program: &Program, pipelines: Vec<PipelineKey>) -> Self {
        let (function_table, readers) = (FunctionTable::of(program), TextureReaders::of(program));
        Self { function_table, pipelines, readers, is_wide: false }
    }

    pub(super) fn narrow(self) -> Self {
        Self { function_table: self.function_table.with_helpers(false), ..self }
    }

    pub(super) fn wide(self, spare: Vec<PipelineKey>) -> Self {
        Self {
            function_table: self.function_table.with_helpers(true),
            pipelines: [self.pipelines, spare].concat(),
            readers: self.readers.widened(),
            is_wide: true,
        }
    }

    /// Whether it has all of the other's but functions, which can be expanded.
    pub(super) fn runs(&self, other: &Self) -> bool {
        other.pipelines.iter().all(|wanted| self.pipelines.contains(wanted))
            && self.readers.includes(other.readers)
    }

    pub(super) fn lacks(&self, other: &Self) -> usize {
        self.function_table.lacks(&other.function_table)
    }
}

pub struct Interpreter {
    pub(super) spec: Arc<InterpreterSpec>,
    pub(super) passes: FxHashMap<PipelineKey, MaterialPass>,
    pub(super) tiles: Option<wgpu::RenderPipeline>,
    pub(super) steps: FxHashMap<Precision, wgpu::RenderPipeline>,
    pub(super) varyings: usize,
}

impl Interpreter {
    /// One for tiles that has no node's function, and so expands them all.
    #[cfg(feature = "internals")]
    pub fn expanding(gpu: &Gpu) -> Result<Self, RenderError> {
        let spec = InterpreterSpec::of(&Program::default(), vec![PipelineKey::Tiles]);
        Self::build(gpu, Arc::new(spec.wide(Vec::new())))
    }

    /// Slow: the driver compiles the shaders.
    pub(super) fn build(gpu: &Gpu, spec: Arc<InterpreterSpec>) -> Result<Self, RenderError> {
        // The mesh's inputs and the pixel's own take the first eighteen.
        let varyings = (gpu.device.limits().max_inter_stage_shader_variables as usize)
            .saturating_sub(19)
            .min(MAX_VARYINGS);
        let functions = &spec.function_table;
        gpu.guarded(|| {
            let readers = spec.readers;
            let for_tiles = || {
                taps::pipeline(
                    gpu,
                    &shader::for_tiles(gpu, functions, readers),
                    &readers.tile_layout(),
                )
            };
            let tiles = spec.pipelines.contains(&PipelineKey::Tiles).then(for_tiles);
            let (mut passes, steps) = (FxHashMap::default(), step_pipelines(gpu, &spec));
            let keys = spec.pipelines.iter().filter_map(|wanted| match wanted {
                PipelineKey::Pass(key) => Some(*key),
                PipelineKey::Tiles | PipelineKey::Step(_) => None,
            });
            let has_fog = keys.clone().any(|key| key.is_fogged);
            // A shader that writes depth has no early depth test or bias, so it is a module apart.
            for sets_depth in [false, true] {
                let mut keys = keys.clone().filter(|key| key.sets_depth == sets_depth).peekable();
                if keys.peek().is_none() {
                    continue;
                }
                Upscaler::prepare(gpu);
                let source =
                    shader::for_passes(gpu, functions, readers, varyings, has_fog, sets_depth)?;
                let module = gpu.module(&source);
                let layout = readers.pass_layout().pipeline(gpu, None);
                for key in keys {
                    let build = || MaterialPass::build(gpu, &module, &layout, key, true, HDR);
                    passes.entry(PipelineKey::Pass(key)).or_insert_with(build);
                }
            }
            Ok(Self { spec: Arc::clone(&spec), passes, tiles, steps, varyings })
        })
    }
}

/// One for each precision that the spec names, all from one shader.
fn step_pipelines(gpu: &Gpu, spec: &InterpreterSpec) -> FxHashMap<Precision, wgpu::RenderPipeline> {
    let (readers, mut pipelines) = (spec.readers.in_buffer(), FxHashMap::default());
    let source = LazyCell::new(|| shader::for_steps(gpu, &spec.function_table, readers));
    for wanted in &spec.pipelines {
        if let PipelineKey::Step(precision) = *wanted {
            let build = || step_pipeline(gpu, &source, &readers.pass_layout(), precision);
            pipelines.entry(precision).or_insert_with(build);
        }
    }
    pipelines
}
