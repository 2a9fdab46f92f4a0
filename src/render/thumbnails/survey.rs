//! What thumbnails need to know of a program's steps.

use std::sync::Arc;

use crate::compile::{Op, Program, StepId};
use crate::render::material::TEXTURE_SLOTS;
use crate::types::SceneInput;

/// How many steps one shader offers, so that panning seldom asks for one that it lacks.
const STEPS_PER_SHEET: usize = 192;

#[derive(Clone, Copy, Default)]
pub struct Traits {
    /// It depends on the shape of the surface, so a flat square would say little about it.
    pub needs_ball: bool,
    pub reads_time: bool,
}

pub struct Survey {
    pub program: Arc<Program>,
    /// Equal where every step has the same code, whether a pass reaches it or not.
    pub code: u64,
    traits: Vec<Traits>,
}

impl Survey {
    pub fn of(program: &Arc<Program>) -> Self {
        let mut traits: Vec<Traits> = Vec::with_capacity(program.steps.len());
        for step in &program.steps {
            let own = Traits {
                needs_ball: matches!(
                    step.op,
                    Op::Scene(SceneInput::Position | SceneInput::Normal | SceneInput::Tangent)
                ),
                reads_time: step.op == Op::Scene(SceneInput::Time),
            };
            let inherited = step.op.operands().iter().map(|read| traits[read.index()]);
            traits.push(inherited.fold(own, |a, b| Traits {
                needs_ball: a.needs_ball || b.needs_ball,
                reads_time: a.reads_time || b.reads_time,
            }));
        }
        let code = program.hash_of(program.step_ids());
        Self { program: Arc::clone(program), code, traits }
    }

    pub fn traits(&self, step: StepId) -> Traits {
        self.traits.get(step.index()).copied().unwrap_or_default()
    }

    /// The number of components of a step that has a picture: a number or vector.
    pub fn width(&self, step: StepId) -> Option<u8> {
        let ty = &self.program.steps.get(step.index())?.ty;
        Some(ty.width()).filter(|&width| width > 0)
    }

    /// `wanted`, which is sorted, and the steps nearest to them, in order. The compiler lists
    /// steps by following wires, so those near in its list tend to be near on the canvas.
    pub fn offer(&self, wanted: &[StepId]) -> Vec<StepId> {
        // Steps that nobody asked for must not be what exceeds the limit.
        if self.program.textures.len() > TEXTURE_SLOTS {
            return wanted.to_vec();
        }
        let gap = |step: &StepId| {
            let next = wanted.partition_point(|other| other < step);
            let beside = wanted.iter().skip(next.saturating_sub(1)).take(2);
            beside.map(|other| other.0.abs_diff(step.0)).min()
        };
        let all = self.program.step_ids();
        let mut steps: Vec<_> = all.filter(|&step| self.width(step).is_some()).collect();
        steps.sort_by_cached_key(gap);
        steps.truncate(STEPS_PER_SHEET.max(2 * wanted.len()));
        steps.sort_unstable();
        steps
    }
}
