//! Defines the scene inputs that an entry point reads, and the varyings that bring them.

use smol_str::{SmolStr, format_smolstr};

use super::Entry;
use crate::compile::StepId;
use crate::ir::{self, Constant, Expr, External, Interpolation, Operator, Scalar, Statement, Ty};
use crate::lower::Varying;
use crate::lower::body::Scope;
use crate::lower::build::{self, input, int, per_vertex};
use crate::lower::closure::capture_name;
use crate::types::{SceneInput, Stage};

impl Entry<'_> {
    /// Replaces what stands for the entry point's own values with those values.
    pub(super) fn resolve(&mut self, expr: &mut Expr) {
        let external = match &expr.op {
            // With no value, a varying is the variable itself.
            Operator::External(External::Varying(..)) if expr.args.is_empty() => return,
            Operator::External(External::Code(_) | External::Name(_)) => None,
            Operator::External(external) => Some(external.clone()),
            _ => None,
        };
        let Some(external) = external else {
            return expr.args.iter_mut().for_each(|argument| self.resolve(argument));
        };
        if let Some(known) = self.defined.get(&external) {
            return *expr = known.clone();
        }
        *expr = match &external {
            External::Input(input @ (SceneInput::Position | SceneInput::Uv)) if self.is_sky => {
                self.define_sky_input(*input)
            }
            External::Input(input) if self.scope != Scope::Light || input.is_per_light() => {
                self.define_input(*input)
            }
            _ if self.scope == Scope::Light && !expr.ty.is_handle() => {
                self.interpolate(capture_name(expr), Interpolation::Smooth, expr.clone())
            }
            External::PerVertex(step) if self.scope == Scope::Entry => self.resolved_step(*step),
            External::Step(step) => self.resolved_step(*step),
            External::PerVertex(step) => {
                let name = self.lowerer.program.name_of(StepId(*step));
                self.interpolate(name, Interpolation::Smooth, expr.clone())
            }
            External::Varying(name, interpolation) if self.scope == Scope::Interpolating => {
                self.interpolate(name, *interpolation, expr.args.remove(0))
            }
            External::EntryValue(name) if !expr.ty.is_handle() => {
                let mut value = expr.args.remove(0);
                self.resolve(&mut value);
                if !matches!(value.op, Operator::Local(_)) {
                    let local = self.define(name, value);
                    value = self.body.local(local);
                }
                value
            }
            _ => {
                let mut value = expr.args.remove(0);
                self.resolve(&mut value);
                value
            }
        };
        self.defined.insert(external, expr.clone());
    }

    fn resolved_step(&mut self, step: u32) -> Expr {
        let mut value = self.step(StepId(step));
        self.resolve(&mut value);
        value
    }

    fn define(&mut self, name: &str, mut value: Expr) -> usize {
        self.resolve(&mut value);
        let local = self.body.add_local(name, &value.ty);
        self.prologue.push(Statement::Declare(local, value));
        local
    }

    fn define_sky_input(&mut self, of: SceneInput) -> Expr {
        let (name, function, source) = match of {
            SceneInput::Uv => ("sky_uv", "fx_uv_from_direction", input(SceneInput::Position)),
            _ => ("sky_direction", "fx_unit", self.define_input(SceneInput::Position)),
        };
        let local = self.define(name, build::convention(function, vec![source]));
        self.body.local(local)
    }

    /// An input that the target lacks is 0, but a review refuses the effect before that.
    fn define_input(&mut self, of: SceneInput) -> Expr {
        let (backend, stage) = (self.lowerer.backend, self.lowerer.stage);
        let value = backend.input(of).ok().and_then(|row| {
            if let Some(step) = self.moved_normal.filter(|_| of == SceneInput::Normal) {
                return Some(per_vertex(step, &of.ty().into()));
            }
            let own = match stage {
                Stage::Vertex => row.vertex.clone(),
                Stage::Fragment => row.fragment.clone(),
            };
            match own {
                Some(own) => Some(backend.conventions().input(backend.program(), of, &row, own)),
                None if stage == Stage::Vertex => None,
                None if !of.is_uniform() => {
                    Some(build::varying(of.name(), Interpolation::Smooth, input(of)))
                }
                None => Some(build::varying(of.name(), Interpolation::Flat, input(of))),
            }
        });
        let value = value.unwrap_or_else(|| Expr::constant(Constant::zero(&of.ty().into())));
        self.lowerer.resources.derivatives |=
            matches!(&value.op, Operator::Call(it) if it.work.derives);
        let local = self.define(of.name(), value);
        self.inputs.push((of, local));
        self.lowerer.resources.inputs.insert(of);
        self.body.local(local)
    }

    /// Reads a value of the vertex stage, or in a light function one of the fragment stage.
    pub(super) fn interpolate(
        &mut self,
        name: &str,
        interpolation: Interpolation,
        value: Expr,
    ) -> Expr {
        let ty = value.ty.clone();
        match ty {
            // Neither WGSL nor Cocos passes a matrix.
            Ty::Matrix(size) => {
                let column = |index: u8| {
                    let args = vec![value.clone(), int(index.into())];
                    let column = Expr::new(Operator::Index, args, Ty::floats(size));
                    self.interpolate(&format!("{name}_{index}"), interpolation, column)
                };
                Expr::new(Operator::Compose, (0..size).map(column).collect(), ty)
            }
            // Only floats interpolate, and no language passes a truth value.
            Ty::Vector(scalar, width)
                if scalar == Scalar::Bool
                    || scalar != Scalar::Float && interpolation != Interpolation::Flat =>
            {
                let floats = ir::convert(value, &Ty::floats(width));
                Expr::new(Operator::Cast, vec![self.interpolate(name, interpolation, floats)], ty)
            }
            _ => {
                let is_light = self.scope == Scope::Light;
                let name: SmolStr =
                    format_smolstr!("{}_{}", self.varying_prefix, self.varying_names.name(name));
                let varying = Varying { name, ty, interpolation };
                let read = if is_light { global(&varying) } else { reference(&varying) };
                self.varyings.push((varying, value));
                read
            }
        }
    }
}

pub(super) fn reference(Varying { name, ty, interpolation }: &Varying) -> Expr {
    let external = External::Varying(name.clone(), *interpolation);
    Expr::new(Operator::External(external), Vec::new(), ty.clone())
}

pub(super) fn global(capture: &Varying) -> Expr {
    Expr::new(
        Operator::External(External::Name(capture.name.clone())),
        Vec::new(),
        capture.ty.clone(),
    )
}
