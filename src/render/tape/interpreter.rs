//! The pipelines of one interpreting shader, and materials and sheets that draw with them.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::assemble::{Assembler, Resources};
use super::encode::{self, VARYINGS};
use super::vocabulary::Vocabulary;
use super::{Use, shader};
use crate::compile::{Program, StepId};
use crate::render::material::{Material, MaterialPass};
use crate::render::thumbnails::Sheet;
use crate::render::{Gpu, RenderError};

/// Beyond these, an interpreter forgets what the open graph no longer uses.
const MOST_FUNCTIONS: usize = 400;
const MOST_USES: usize = 6;

/// What an interpreter is built for.
#[derive(Clone)]
pub struct Wish {
    vocabulary: Vocabulary,
    uses: Vec<Use>,
    /// How many texture slots it can read. Each is code in every function that reads a texture.
    textures: usize,
}

impl Wish {
    pub(super) fn common() -> Self {
        Self {
            vocabulary: Vocabulary::common().clone(),
            uses: Vec::new(),
            textures: shader::TEXTURES,
        }
    }

    pub(super) fn exactly(program: &Program, steps: &[StepId], uses: &[Use]) -> Self {
        let mut vocabulary = Vocabulary::default();
        vocabulary.learn_steps(program, steps.iter().copied());
        let textures = Resources::new(program, steps).map_or(0, |found| found.slots.textures.len());
        Self { vocabulary, uses: uses.to_vec(), textures }
    }

    pub(super) fn with(mut self, program: &Program, uses: &[Use]) -> Self {
        if self.vocabulary.functions.len() > MOST_FUNCTIONS || self.uses.len() > MOST_USES {
            self = Self::common();
        }
        self.vocabulary.learn(program);
        self.uses.retain(|known| !uses.contains(known));
        self.uses.extend(uses);
        self
    }

    pub(super) fn serves(&self, program: &Program, steps: &[StepId], uses: &[Use]) -> bool {
        uses.iter().all(|wanted| self.uses.contains(wanted))
            && self.vocabulary.covers(program, steps)
    }
}

pub struct Interpreter {
    vocabulary: Vocabulary,
    passes: FxHashMap<Use, MaterialPass>,
    tiles: Option<wgpu::RenderPipeline>,
    varyings: usize,
}

impl Interpreter {
    /// Slow: the driver compiles the shaders.
    pub(super) fn build(gpu: &Gpu, wish: &Wish) -> Result<Self, RenderError> {
        // The mesh's inputs and the pixel's own take the first fourteen.
        let varyings = (gpu.device.limits().max_inter_stage_shader_variables as usize)
            .saturating_sub(15)
            .min(VARYINGS);
        let functions = &wish.vocabulary.functions;
        gpu.guarded(|| {
            let (mut passes, mut tiles, mut module) = (FxHashMap::default(), None, None);
            for &wanted in &wish.uses {
                match wanted {
                    Use::Tiles => {
                        tiles =
                            Some(Sheet::pipeline(gpu, &shader::for_tiles(functions, wish.textures)))
                    }
                    Use::Pass(..) if passes.contains_key(&wanted) => {}
                    Use::Pass(state, samples) => {
                        let module = match &module {
                            Some(module) => module,
                            None => module.insert(gpu.module(&shader::for_passes(
                                gpu,
                                functions,
                                wish.textures,
                                varyings,
                            )?)),
                        };
                        passes.insert(wanted, MaterialPass::build(gpu, module, &state, samples));
                    }
                }
            }
            Ok(Self { vocabulary: wish.vocabulary.clone(), passes, tiles, varyings })
        })
    }

    /// `None` if the program does not fit on a tape.
    pub fn material(&self, program: &Program, samples: u32) -> Option<Material> {
        let mut resources = Resources::new(program, &program.reached())?;
        let mut passes = Vec::new();
        for pass in &program.passes {
            passes.push(self.passes.get(&Use::Pass(pass.state, samples))?.clone());
            let (pixel, mut corner) = (pass.fragment_roots().collect::<Vec<_>>(), Vec::new());
            let fragment = Assembler::new(program, &self.vocabulary, &resources, Some(&mut corner))
                .assemble(&pixel, false)?;
            if corner.len() > self.varyings {
                return None;
            }
            corner.extend(pass.position);
            let vertex = Assembler::new(program, &self.vocabulary, &resources, None)
                .assemble(&corner, pass.position.is_none())?;
            let tape = encode::pass(&resources, &vertex, &fragment)?;
            resources.slots.tapes.push(tape);
        }
        Some(Material { passes, samples, reads_time: resources.reads_time, slots: resources.slots })
    }

    /// `None` if they do not fit on a tape.
    pub fn sheet(&self, program: &Program, steps: Vec<StepId>) -> Option<Sheet> {
        let mut resources =
            Resources::new(program, &program.schedule(steps.iter().copied(), |_| true))?;
        let code =
            Assembler::new(program, &self.vocabulary, &resources, None).assemble(&steps, false)?;
        let widths: Vec<u8> = steps.iter().map(|&step| program.step(step).ty.width()).collect();
        let tape = encode::tiles(&resources, &code, &widths)?;
        resources.slots.tapes.push(tape);
        Some(Sheet { steps, slots: resources.slots, pipeline: self.tiles.clone()? })
    }
}

/// What was last made from a tape, so that a frame that changes nothing writes none.
pub struct Taped<T>(Option<Made<T>>);

struct Made<T> {
    program: Arc<Program>,
    interpreter: Arc<Interpreter>,
    /// `None` if the program does not fit on a tape.
    result: Option<Arc<T>>,
}

impl<T> Default for Taped<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T> Taped<T> {
    pub fn get(
        &mut self,
        program: &Arc<Program>,
        interpreter: Arc<Interpreter>,
        still_suits: impl Fn(&T) -> bool,
        make: impl FnOnce(&Interpreter) -> Option<T>,
    ) -> Option<Arc<T>> {
        self.0.take_if(|made| {
            !(Arc::ptr_eq(&made.program, program)
                && Arc::ptr_eq(&made.interpreter, &interpreter)
                && made.result.as_deref().is_none_or(&still_suits))
        });
        let made = self.0.get_or_insert_with(|| {
            let result = make(&interpreter).map(Arc::new);
            Made { program: Arc::clone(program), interpreter, result }
        });
        made.result.clone()
    }
}
