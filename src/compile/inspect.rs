//! Questions about a finished program.

use std::hash::{DefaultHasher, Hash, Hasher};

use rustc_hash::FxHashSet;

use super::{Op, Program, ProgramPass, Step, StepId};
use crate::ir::{Constant, Cost, Ty};
use crate::types::{Blend, Cull, Place, RenderState, Type};

impl Program {
    pub fn step(&self, step: StepId) -> &Step {
        &self.steps[step.index()]
    }

    /// `roots` and what they read, in order. The operands of a step that `enters` refuses are left out.
    pub fn schedule(
        &self,
        roots: impl IntoIterator<Item = StepId>,
        enters: impl Fn(&Op) -> bool,
    ) -> Vec<StepId> {
        let mut seen = FxHashSet::default();
        let mut steps: Vec<StepId> = roots.into_iter().filter(|&root| seen.insert(root)).collect();
        let mut next = 0;
        while let Some(&step) = steps.get(next) {
            let op = &self.step(step).op;
            if enters(op) {
                steps.extend(op.operands().iter().filter(|&&operand| seen.insert(operand)));
            }
            next += 1;
        }
        steps.sort_unstable();
        steps
    }

    /// The steps of one function or entry point. A branch is a function of its own, and with
    /// `interpolates` a Per Vertex step is a varying, so what those read is left out.
    pub fn body_steps(
        &self,
        roots: impl IntoIterator<Item = StepId>,
        interpolates: bool,
    ) -> Vec<StepId> {
        self.schedule(roots, |op| match op {
            Op::Branch(_) => false,
            Op::PerVertex(_) => !interpolates,
            _ => true,
        })
    }

    /// The steps that some pass needs, in either stage.
    pub fn reached(&self) -> Vec<StepId> {
        self.schedule(self.passes.iter().flat_map(ProgramPass::roots), |_| true)
    }

    /// The work for one pixel that every pass covers.
    pub fn cost(&self) -> Cost {
        let steps =
            self.passes.iter().flat_map(|pass| self.body_steps(pass.fragment_roots(), true));
        steps.fold(Cost::default(), |cost, step| cost + self.step(step).cost)
    }

    /// Programs with the same hash have the same shaders and pass states. Only their uniforms
    /// and their textures' files and settings can differ.
    pub fn code_hash(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        for pass in &self.passes {
            (pass.state, pass.color, pass.alpha, pass.clip, pass.position).hash(&mut hasher);
        }
        self.hash_of(self.passes.iter().flat_map(ProgramPass::roots)).hash(&mut hasher);
        hasher.finish()
    }

    /// The same for the code of any steps.
    pub fn hash_of(&self, roots: impl IntoIterator<Item = StepId>) -> u64 {
        let mut hasher = DefaultHasher::new();
        (self.color_space, self.domain, self.sprite_padding > 0.0).hash(&mut hasher);
        let roots: Vec<StepId> = roots.into_iter().collect();
        roots.hash(&mut hasher);
        for id in self.schedule(roots, |_| true) {
            let step = self.step(id);
            (id, &step.op, &step.ty).hash(&mut hasher);
            if let Op::Texture(slot) = step.op {
                (self.textures[slot].source, self.textures[slot].is_sprite).hash(&mut hasher);
            }
        }
        hasher.finish()
    }

    /// The node that a step came from.
    pub fn place_of(&self, step: StepId) -> Place {
        let origin = self.step(step).origin.map(|origin| &self.origins[origin as usize]);
        origin.map_or(Place::Effect, |origin| Place::Node { path: origin.path.clone(), port: None })
    }

    /// This program with one pass that draws `shown`: with its alpha if it is four wide, and in
    /// black if it is no number or vector.
    pub fn showing(&self, shown: StepId) -> Self {
        let mut program = self.clone();
        let mut push = |op: Op, ty: Type| {
            program.steps.push(Step {
                op,
                ty: Ty::from(ty),
                origin: None,
                cost: Cost::default(),
                label: None,
            });
            StepId(program.steps.len() as u32 - 1)
        };
        let ty = &self.step(shown).ty;
        let color = match ty.width() {
            0 => push(Op::Constant(Constant::zero(&Ty::floats(3))), Type::Vec3),
            3 => shown,
            4 => push(Op::Swizzle(shown, [0, 1, 2, 0]), Type::Vec3),
            _ => push(Op::Convert(shown), Type::Vec3),
        };
        let (blend, alpha) = match crate::library::helper("clamp_to_unit", 1) {
            Ok(clamp) if ty.width() == 4 => {
                let alpha = push(Op::Swizzle(shown, [3, 0, 0, 0]), Type::Float);
                (Blend::Alpha, push(Op::Call(clamp, vec![alpha]), Type::Float))
            }
            _ => (Blend::Opaque, push(Op::Constant(Constant::float(1.0)), Type::Float)),
        };
        let first = self.passes.first();
        let state = RenderState {
            blend,
            cull: first.map_or(Cull::Back, |pass| pass.state.cull),
            depth_write: Some(true),
            ..RenderState::default()
        };
        program.passes = vec![ProgramPass {
            name: "shown".into(),
            index: 0,
            state,
            color,
            alpha,
            clip: None,
            position: None,
        }];
        program
    }
}
