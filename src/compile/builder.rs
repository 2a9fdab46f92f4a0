//! Adds steps to a program, with common subexpression elimination and constant folding.

use std::hash::BuildHasher;
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::call::NodeCall;
use super::derivative::{Axis, Neighbor};
use super::facts::Facts;
use super::graph::MAX_SPENT;
use super::typed::Reading;
use super::{MAX_UNIFORMS, Mode, Op, Program, ProgramParam, Step, StepId};
use crate::document::{Domain, Effect, Param, Pass};
use crate::ir::{self, Bounds, Constant, Cost, Expr, Function, Operator, Scalar, Ty};
use crate::library::{Content, helper};
use crate::types::{Blend, DiagnosticResult, Limit, SceneInput, Type};

/// About what real graphs take, with their values and conversions.
const STEPS_PER_NODE: usize = 3;

pub(super) struct Builder {
    pub program: Program,
    pub mode: Mode,
    /// The node that new steps belong to.
    pub origin: Option<u32>,
    pub facts: Vec<Facts>,
    pub readings: Vec<Reading>,
    /// What the effect has asked for so far, in instructions or in work that takes about as long to compile.
    pub spent: u64,
    /// The steps that Per Vertex nodes read.
    pub varyings: FxHashSet<StepId>,
    /// The steps already searched for what keeps them out of the vertex stage.
    pub searched: FxHashSet<StepId>,
    /// The steps that nodes with rules gave.
    pub calls: FxHashMap<StepId, Rc<NodeCall>>,
    pub neighbors: FxHashMap<(StepId, Axis), Neighbor>,
    /// The plain average for each that is weighted by alpha.
    pub unweighted: FxHashMap<StepId, StepId>,
    /// The nodes that give an Alpha pass both its colour and its alpha.
    pub blended: FxHashSet<String>,
    /// By pass, the step whose colour it multiplies by that step's own alpha.
    pub weighed_by_pass: FxHashMap<usize, StepId>,
    /// A texture that is set to colour is read as data.
    pub reads_data: bool,
    /// Of the parameters that an export gains when it first reads Progress.
    pub progress_names: Option<[String; 2]>,
    pub shown_progress: Option<StepId>,
    /// What nodes have read as their layer's time, if any has.
    pub whole_span: Option<StepId>,
    /// The function of each Repeat Start.
    pub repeat_starts: FxHashSet<Arc<Function>>,
    /// The steps that some node evaluates at positions of its own.
    pub along_rays: FxHashSet<StepId>,
    /// The first step with each hash of an operation and its type.
    known: FxHashMap<u64, StepId>,
}

impl Builder {
    pub fn new(effect: &Effect, mode: Mode) -> Self {
        let sprite_padding =
            if effect.domain == Domain::Sprite { effect.sprite_padding.max(0.0) } else { 0.0 };
        let nodes = effect.graph.nodes.len();
        let program = Program {
            color_space: effect.color_space,
            domain: effect.domain,
            engine: effect.exports.engine,
            projects: effect.exports.projects,
            sprite_padding,
            timing: effect.timing,
            steps: Vec::with_capacity(STEPS_PER_NODE * nodes).into(),
            origins: Vec::with_capacity(nodes).into(),
            ..Program::default()
        };
        let known = FxHashMap::with_capacity_and_hasher(2 * nodes, FxBuildHasher);
        Self {
            program,
            mode,
            origin: None,
            facts: Vec::with_capacity(STEPS_PER_NODE * nodes),
            readings: Vec::new(),
            spent: 0,
            varyings: FxHashSet::default(),
            searched: FxHashSet::default(),
            calls: FxHashMap::default(),
            neighbors: FxHashMap::default(),
            unweighted: FxHashMap::default(),
            blended: effect.passes.iter().filter_map(blended_node).collect(),
            weighed_by_pass: FxHashMap::default(),
            reads_data: false,
            progress_names: (mode == Mode::Export).then(|| super::progress::names(effect)),
            shown_progress: None,
            whole_span: None,
            repeat_starts: FxHashSet::default(),
            along_rays: FxHashSet::default(),
            known,
        }
    }

    pub fn step(&self, step: StepId) -> &Step {
        &self.program.steps[step.index()]
    }

    /// Steps that nodes give are always of a wire's type.
    pub fn wire(&self, step: StepId) -> Type {
        match self.step(step) {
            Step { op: Op::Texture(slot), .. } => self.program.textures[*slot].ty(),
            Step { ty, .. } => ty.wire().unwrap_or(Type::Float),
        }
    }

    pub fn push(&mut self, op: Op, ty: Ty, bounds: Bounds) -> StepId {
        self.push_holding(op, ty, bounds, None)
    }

    /// Constants that hold different things stay apart, as they do while they are uniforms.
    fn push_holding(&mut self, op: Op, ty: Ty, bounds: Bounds, content: Option<Content>) -> StepId {
        let id = StepId(self.program.steps.len() as u32);
        // These stay apart, so that a fault about the stage lands on the very node that causes it.
        // No two uniforms are equal.
        if !self.needs_pixel(&op) && !matches!(op, Op::Uniform(_)) {
            let hash = FxBuildHasher.hash_one((&op, &ty, content));
            let known = *self.known.entry(hash).or_insert(id);
            if known != id && (&self.step(known).op, &self.step(known).ty) == (&op, &ty) {
                return known;
            }
        }
        let mut facts = self.infer(&op, &ty, bounds);
        facts.content = content.unwrap_or(facts.content);
        let cost = match &op {
            Op::Call(function, args) if !facts.folds => self.cost_of_call(function, args),
            Op::ModelMap(..) => Cost { texture_reads: 1, ..Cost::default() },
            _ => Cost::default(),
        };
        self.facts.push(facts);
        self.program.steps.push(Step { op, ty, origin: self.origin, cost, label: None });
        id
    }

    /// Says what the channels of a four-wide step hold.
    pub fn with_content(&mut self, id: StepId, content: Content) -> StepId {
        let step = self.step(id);
        if step.ty != Ty::floats(4) || self.facts(id).content == content {
            id
        } else if matches!(step.op, Op::Constant(_)) {
            let (op, ty) = (step.op.clone(), step.ty.clone());
            self.push_holding(op, ty, self.facts(id).bounds, Some(content))
        } else {
            self.facts[id.index()].content = content;
            id
        }
    }

    /// For work that one node can make long, which the check between nodes would come too late for.
    pub fn spend(&mut self, instructions: u64) -> DiagnosticResult<()> {
        self.spent += instructions;
        if self.spent > MAX_SPENT { Err(Limit::NodeInstructions.into()) } else { Ok(()) }
    }

    /// Whether this step itself is impossible in the vertex stage.
    pub fn needs_pixel(&self, op: &Op) -> bool {
        match op {
            Op::Scene(input) => input.is_per_pixel(),
            Op::Texture(slot) => self.program.textures[*slot].source.is_scene(),
            Op::Call(function, _) => function.work.derives,
            Op::ModelMap(..) => true,
            _ => false,
        }
    }

    pub fn constant(&mut self, value: Constant) -> StepId {
        let (ty, bounds) = (value.ty(), Bounds::of_constant(&value));
        self.push(Op::Constant(value), ty, bounds)
    }

    pub fn uniform(&mut self, numbers: [f32; 4], ty: Type) -> StepId {
        self.program.uniforms.push(numbers);
        self.push(Op::Uniform(self.program.uniforms.len() - 1), ty.into(), Bounds::UNKNOWN)
    }

    /// Every uniform so far must be a parameter too.
    pub fn add_param(&mut self, name: &str, param: Param, ty: Type) -> DiagnosticResult<StepId> {
        if self.program.params.len() >= MAX_UNIFORMS {
            return Err(Limit::Params(MAX_UNIFORMS).into());
        }
        let numbers = param.value.numbers(self.program.color_space).unwrap_or_default();
        let (name, identifier) = (name.to_owned(), ir::stable_identifier(name));
        self.program.params.push(ProgramParam { name, identifier, ty, param });
        Ok(self.uniform(numbers, ty))
    }

    pub fn scene(&mut self, input: SceneInput) -> DiagnosticResult<StepId> {
        if self.program.domain == Domain::Sky && input == SceneInput::Normal {
            return self.scene(SceneInput::Position);
        }
        // So that a warp moves what a fullscreen effect reads of the screen.
        let covers_screen = self.program.domain == Domain::Fullscreen;
        let input =
            if covers_screen && input == SceneInput::ScreenUv { SceneInput::Uv } else { input };
        let step = self.push(Op::Scene(input), input.ty().into(), Bounds::UNKNOWN);
        match input {
            SceneInput::Normal => self.labelled("unit_normal", "unit_direction", 1, vec![step]),
            SceneInput::Progress => self.exported_progress(step),
            _ => Ok(step),
        }
    }

    pub fn convert(&mut self, step: StepId, to: Type) -> StepId {
        let (from, to) = (&self.step(step).ty, Ty::from(to));
        if *from == to {
            return step;
        }
        if matches!((from, &to), (Ty::Vector(Scalar::Float, from), Ty::Vector(Scalar::Float, to)) if from > to)
        {
            return self.swizzle(step, [0, 1, 2, 3], to.width());
        }
        let converted = ir::convert(self.as_expression(step), &to);
        match ir::constant_value(&converted) {
            Some(value) => self.constant(value),
            None => {
                let bounds = Bounds::of(&converted, &[self.facts[step.index()].bounds]);
                self.push(Op::Convert(step), to, bounds)
            }
        }
    }

    /// Components of a float vector that has them all.
    pub fn swizzle(&mut self, step: StepId, mut pattern: [u8; 4], width: u8) -> StepId {
        pattern[usize::from(width)..].fill(0);
        let (picked, ty) = (&pattern[..usize::from(width)], Ty::floats(width));
        let source = self.step(step);
        if source.ty == ty && picked.iter().copied().eq(0..width) {
            return step;
        }
        match source.op {
            Op::Constant(ref value) => {
                let lanes = value.lanes();
                self.constant(Constant::from_lanes(Scalar::Float, width, |lane| {
                    lanes[usize::from(pattern[lane])]
                }))
            }
            Op::Swizzle(inner, first) if source.ty.width() > 1 => {
                self.swizzle(inner, pattern.map(|lane| first[usize::from(lane)]), width)
            }
            _ if source.ty.width() == 1 => self.convert(step, Type::of_width(width)),
            Op::Convert(inner) if self.step(inner).ty.width() == 1 => {
                self.convert(inner, Type::of_width(width))
            }
            Op::Convert(inner) if picked.iter().all(|&lane| lane < self.step(inner).ty.width()) => {
                self.swizzle(inner, pattern, width)
            }
            _ => self.push(
                Op::Swizzle(step, pattern),
                ty,
                self.facts[step.index()].bounds.swizzled(pattern, width),
            ),
        }
    }

    pub fn field(&mut self, step: StepId, index: usize) -> StepId {
        let source = self.step(step);
        match &source.op {
            Op::Constant(value) => self.constant(value.parts()[index].clone()),
            _ => {
                let ty = source.ty.parts().swap_remove(index);
                let field = self.push(Op::Field(step, index), ty, Bounds::UNKNOWN);
                self.note_jump(field);
                field
            }
        }
    }

    pub fn call(&mut self, function: &Arc<Function>, args: Vec<StepId>) -> StepId {
        // Counted before sharing and folding, which take the compiler's own time.
        self.spent += function.work.cost.instructions.max(10);
        let bounds: Vec<Bounds> =
            args.iter().map(|argument| self.facts[argument.index()].bounds).collect();
        if let Some(value) = self.folded(function, &args) {
            let content = args.iter().map(|&argument| self.facts(argument).content).max();
            let step = self.constant(value);
            return self.with_content(step, content.unwrap_or_default());
        }
        let function = function.proven_shortcut(&bounds).unwrap_or(function);
        let body = function.inline_body();
        match body.map(|body| &body.op) {
            Some(Operator::Local(argument)) => args[*argument],
            Some(Operator::Constant(value)) => self.constant(value.clone()),
            _ => {
                let bounds = body.map_or(Bounds::UNKNOWN, |body| Bounds::of(body, &bounds));
                self.push(Op::Call(function.clone(), args), function.result.clone(), bounds)
            }
        }
    }

    /// A call that stays one, even of constants, so that it can be replaced later.
    pub fn call_unfolded(
        &mut self,
        function: &Arc<Function>,
        args: Vec<StepId>,
    ) -> DiagnosticResult<StepId> {
        if self.program.branch_among(&args).is_some() {
            return self.call_evaluating(function, args);
        }
        Ok(self.push(Op::Call(function.clone(), args), function.result.clone(), Bounds::UNKNOWN))
    }

    /// Calls a function under `shaders/` by name.
    pub fn helper(&mut self, name: &str, width: u8, args: Vec<StepId>) -> DiagnosticResult<StepId> {
        Ok(self.call(&helper(name, width)?, args))
    }

    /// As [`Self::helper`], for a step that is not the node's own result.
    pub fn labelled(
        &mut self,
        label: &'static str,
        name: &str,
        width: u8,
        args: Vec<StepId>,
    ) -> DiagnosticResult<StepId> {
        let first_new = self.program.steps.len();
        let step = self.helper(name, width, args)?;
        if step.index() >= first_new {
            self.program.steps[step.index()].label = Some(label);
        }
        Ok(step)
    }

    fn folded(&self, function: &Function, args: &[StepId]) -> Option<Constant> {
        // An export must find the same faults about stages as the preview, which folds no typed value.
        if function.work.derives {
            return None;
        }
        let values = args.iter().map(|&argument| match &self.step(argument).op {
            Op::Constant(value) => Some(value.clone()),
            _ => None,
        });
        ir::call(function, values.collect::<Option<_>>()?, None).filter(Constant::is_finite)
    }

    /// Its constant, or else local 0.
    fn as_expression(&self, step: StepId) -> Expr {
        match self.step(step) {
            Step { op: Op::Constant(value), .. } => Expr::constant(value.clone()),
            Step { ty, .. } => Expr::local(0, ty.clone()),
        }
    }
}

fn blended_node(pass: &Pass) -> Option<String> {
    let [color, alpha] = ["color", "alpha"].map(|port| pass.inputs.get(port)?.as_link());
    (pass.state.blend == Blend::Alpha && color == alpha).then(|| Some(color?.node.clone()))?
}
