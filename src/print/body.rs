//! Prints steps as a flat list of declarations, for an entry point or a branch's function.

use rustc_hash::FxHashMap;

use super::printer::{Printer, Scope};
use super::{Passed, Variable};
use crate::compile::{Op, Step, StepId};
use crate::ir::{self, Constant, Expr, Namer, Operator, Ty};
use crate::types::{SceneInput, Type};

/// Conversions and swizzles stay inside the expression that reads them, up to this size.
const LARGEST_OPERAND: usize = 6;

struct Body {
    scope: Scope,
    namer: Namer,
    /// What stands for each printed step.
    operands: FxHashMap<StepId, Expr>,
    text: String,
}

impl Body {
    fn local(&mut self, text: String, ty: &Ty) -> Expr {
        self.scope.locals.push(text);
        Expr::local(self.scope.locals.len() - 1, ty.clone())
    }
}

impl Printer<'_> {
    /// Prints the stage's statements, and gives each root as an expression, converted if it has a type.
    pub(super) fn entry(&mut self, roots: &[(StepId, Option<Ty>)]) -> Vec<String> {
        let (program, root_steps) = (self.program, roots.iter().map(|(root, _)| *root));
        // A warp must not move a Per Vertex value, so no branch computes one for itself.
        let handed_down = if self.interpolates {
            Vec::new()
        } else {
            program.per_vertex_steps(root_steps.clone())
        };
        let steps = program.body_steps(root_steps.chain(handed_down), self.interpolates);
        let mut body = self.body(steps, true);
        let results = roots.iter().map(|(root, ty)| {
            let value = match (body.operands[root].clone(), ty) {
                (value, None) => value,
                (value, Some(ty)) if value.ty.width() > 0 => ir::convert(value, ty),
                (_, Some(ty)) => Expr::constant(Constant::zero(ty)),
            };
            self.operand_text(&value, &mut body.scope)
        });
        let results = results.collect();
        self.code.body = body.text;
        results
    }

    /// Prints a step as a function of UV, once, and gives the function's further arguments.
    pub(super) fn branch(&mut self, root: StepId) -> Vec<Passed> {
        if let Some(passed) = self.branches.get(&root) {
            return passed.clone();
        }
        let mut body = self.body(self.program.body_steps([root], true), false);
        let result = self.text(&body.operands[&root], &mut body.scope);
        let uv = self.argument(SceneInput::Uv.name(), &Ty::floats(2));
        let arguments: Vec<String> = [uv]
            .into_iter()
            .chain(body.scope.needs.iter().map(|need| need.declaration.clone()))
            .collect();
        let signature =
            self.signature(&self.branch_name(root), &arguments, &self.program.step(root).ty);
        self.code
            .declarations
            .push(format!("{signature} {{\n{}    return {result};\n}}\n", body.text).into());
        self.branches.insert(root, body.scope.needs.clone());
        body.scope.needs
    }

    pub(super) fn branch_name(&self, root: StepId) -> String {
        format!("{}{}", self.names.branch(root), self.stage_suffix())
    }

    fn body(&mut self, steps: Vec<StepId>, is_entry: bool) -> Body {
        let mut body = Body {
            scope: Scope { is_entry, ..Scope::default() },
            namer: self.names.in_bodies.clone(),
            operands: FxHashMap::with_capacity_and_hasher(steps.len(), Default::default()),
            text: String::new(),
        };
        for id in steps {
            let step = self.program.step(id);
            let mut value = self.value(id, step, &mut body);
            let is_node = matches!(step.op, Op::Call(..)) && !value.args.is_empty();
            if is_node || value.size() > LARGEST_OPERAND {
                value = self.named(id, &value, &mut body);
            }
            body.operands.insert(id, value);
        }
        body
    }

    fn value(&mut self, id: StepId, step: &Step, body: &mut Body) -> Expr {
        let operand = |operand: &StepId| body.operands[operand].clone();
        let handle = |index: usize| {
            Expr::new(Operator::Constant(Constant::Handle(index)), Vec::new(), step.ty.clone())
        };
        let name = match &step.op {
            Op::Constant(value) => return Expr::constant(value.clone()),
            Op::Texture(slot) => return handle(*slot),
            Op::Branch(root) => return handle(root.index()),
            Op::PerVertex(source) if body.scope.is_entry && !self.interpolates => {
                let value = operand(source);
                let text = self.text(&value, &mut body.scope);
                self.per_vertex_values.insert(id, text);
                return value;
            }
            Op::Convert(source) => return ir::convert(operand(source), &step.ty),
            Op::Field(source, field) => {
                return Expr::new(Operator::Member(*field), vec![operand(source)], step.ty.clone());
            }
            Op::Swizzle(source, pattern) => {
                return Expr::new(
                    Operator::Swizzle(*pattern),
                    vec![operand(source)],
                    step.ty.clone(),
                );
            }
            Op::Call(function, args) => {
                return ir::simplified_call(function, args.iter().map(operand).collect(), &[]);
            }
            Op::Uniform(slot) => {
                self.uniforms.insert(*slot);
                let ty = step.ty.wire().unwrap_or(Type::Vec4);
                return body.local(self.host.uniform(*slot, ty), &step.ty);
            }
            Op::Scene(SceneInput::Uv) if !body.scope.is_entry => {
                return body.local(SceneInput::Uv.name().into(), &step.ty);
            }
            Op::Scene(input) => {
                self.inputs.insert(*input);
                input.name()
            }
            Op::PerVertex(_) => {
                self.varyings.insert(id);
                self.names.varying(id)
            }
        };
        let passed = Passed {
            declaration: self.argument(name, &step.ty),
            name: name.into(),
            value: self.per_vertex_values.get(&id).map_or(name, String::as_str).into(),
        };
        let text = body.scope.receive(&passed);
        body.local(text, &step.ty)
    }

    /// Declares a variable named after the step's node.
    fn named(&mut self, id: StepId, value: &Expr, body: &mut Body) -> Expr {
        let (step, origin) = (self.program.step(id), self.program.origin_of(id));
        let name =
            body.namer.name(step.label.or(origin.map(|origin| &*origin.name)).unwrap_or("result"));
        body.text.push_str("    ");
        self.declaration(&mut body.text, &name, false, value, &mut body.scope);
        body.text.push('\n');
        let variable =
            origin.map(|node| Variable { name: name.as_str().into(), node: node.clone() });
        self.code.variables.extend(variable);
        body.local(name, &step.ty)
    }
}
