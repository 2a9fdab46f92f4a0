//! The state of printing one stage, and the names that all stages of a program agree on.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Dialect, Host, Passed, StageCode};
use crate::compile::{Op, Program, StepId};
use crate::ir::{Constant, Expr, Function, Namer, Operator, Struct, Ty, camel_case};
use crate::types::{SceneInput, Stage};

/// Decided from the whole program, so that passes printed apart can share one file.
pub(super) struct Names {
    functions: FxHashMap<Arc<Function>, String>,
    structs: FxHashMap<Arc<Struct>, String>,
    /// Of varyings, and of branches by their roots.
    varyings: FxHashMap<StepId, String>,
    branches: FxHashMap<StepId, String>,
    top_level: Namer,
    /// What a variable in a node's function cannot be called.
    pub in_functions: Namer,
    /// What the variable of a node cannot be called.
    pub in_bodies: Namer,
}

impl Names {
    pub fn new(program: &Program, dialect: Dialect) -> Self {
        let (mut in_functions, mut in_bodies) = (Namer::for_function(), Namer::default());
        for texture in &program.textures {
            in_functions.reserve(&texture.identifier);
            in_bodies.reserve(&texture.identifier);
        }
        for param in &program.params {
            in_bodies.reserve(&param.identifier);
            // Godot lets nothing shadow a uniform.
            if dialect == Dialect::Godot {
                in_functions.reserve(&param.identifier);
            }
        }
        SceneInput::ALL.iter().for_each(|input| in_bodies.reserve(input.name()));
        let (functions, structs, varyings, branches) = Default::default();
        let mut names = Self {
            functions,
            structs,
            varyings,
            branches,
            top_level: Namer::default(),
            in_functions,
            in_bodies,
        };
        let origin = |step: StepId| program.origin_of(step).map_or("value", |origin| &origin.name);
        for (id, step) in program.step_ids().zip(&program.steps) {
            names.add_type(&step.ty);
            match &step.op {
                Op::Call(function, _) => names.add_function(function),
                Op::PerVertex(_) => {
                    let name = names.in_bodies.name(origin(id));
                    names.in_functions.reserve(&name);
                    names.varyings.insert(id, name);
                }
                Op::Branch(root) => {
                    let words: String = camel_case(origin(*root)).chars().take(40).collect();
                    let name = names.top_level.unique(format!("fxEvaluate{words}"), "V");
                    names.branches.insert(*root, name);
                }
                _ => {}
            }
        }
        names
    }

    pub fn add_function(&mut self, function: &Arc<Function>) {
        if self.functions.contains_key(function) {
            return;
        }
        let words = camel_case(&function.name);
        let stem = if words.starts_with(|first: char| first.is_ascii_uppercase()) {
            format!("fx{words}")
        } else {
            format!("fxCode{words}")
        };
        self.functions.insert(function.clone(), self.top_level.unique(stem, "V"));
        function.locals.iter().for_each(|local| self.add_type(&local.ty));
        function.shortcuts.iter().for_each(|shortcut| self.add_function(&shortcut.function));
        function.visit_expressions(&mut |expr| {
            self.add_type(&expr.ty);
            if let Operator::Call(callee) = &expr.op {
                self.add_function(callee);
            }
        });
    }

    fn add_type(&mut self, ty: &Ty) {
        match ty {
            Ty::Array(element, _) => self.add_type(element),
            Ty::Struct(layout) if !self.structs.contains_key(layout) => {
                let name =
                    self.top_level.unique(format!("Fx{}Parts", camel_case(&layout.name)), "V");
                self.structs.insert(layout.clone(), name);
                layout.fields.iter().for_each(|(_, field)| self.add_type(field));
            }
            _ => {}
        }
    }

    pub fn function(&self, function: &Arc<Function>) -> &str {
        &self.functions[function]
    }

    pub fn structure(&self, layout: &Arc<Struct>) -> &str {
        &self.structs[layout]
    }

    pub fn varying(&self, step: StepId) -> &str {
        &self.varyings[&step]
    }

    pub fn branch(&self, root: StepId) -> &str {
        &self.branches[&root]
    }
}

pub(super) struct Printer<'a> {
    pub program: &'a Program,
    pub host: &'a dyn Host,
    pub dialect: Dialect,
    pub names: &'a Names,
    pub stage: Stage,
    /// Per Vertex nodes are read as varyings rather than computed.
    pub interpolates: bool,
    /// Otherwise, the entry point's text for each, to hand down to branches.
    pub per_vertex_values: FxHashMap<StepId, String>,
    /// Textures and branches are whole numbers that are chosen at run time.
    pub passes_handles: bool,
    pub code: StageCode,
    pub inputs: BTreeSet<SceneInput>,
    pub uniforms: BTreeSet<usize>,
    pub textures: BTreeSet<usize>,
    pub varyings: BTreeSet<StepId>,
    /// The names of the structs and functions in `code`.
    pub declared: FxHashSet<String>,
    /// What each printed branch takes after its UV.
    pub branches: FxHashMap<StepId, Vec<Passed>>,
}

/// The function or entry point that expressions are printed in.
#[derive(Default)]
pub(super) struct Scope {
    /// The text of each local.
    pub locals: Vec<String>,
    /// The texture slot or branch that an argument stands for.
    pub handles: FxHashMap<usize, usize>,
    pub is_entry: bool,
    /// What it has used that an entry point must hand down.
    pub needs: Vec<Passed>,
}

impl Scope {
    /// The texture slot or branch that an expression of a handle's type names.
    pub fn handle(&self, expr: &Expr) -> usize {
        match &expr.op {
            Operator::Constant(Constant::Handle(handle)) => *handle,
            Operator::Local(local) => self.handles.get(local).copied().unwrap_or_default(),
            _ => 0,
        }
    }

    /// The text of a handed-down value here.
    pub fn receive(&mut self, passed: &Passed) -> String {
        if !self.needs.contains(passed) {
            self.needs.push(passed.clone());
        }
        if self.is_entry { passed.value.clone() } else { passed.name.clone() }
    }
}

impl<'a> Printer<'a> {
    pub fn new(
        program: &'a Program,
        host: &'a dyn Host,
        names: &'a Names,
        stage: Stage,
        interpolates: bool,
    ) -> Self {
        let (code, inputs, uniforms, textures, varyings, declared, branches) = Default::default();
        let dialect = host.dialect();
        Self {
            program,
            host,
            dialect,
            names,
            stage,
            interpolates,
            per_vertex_values: FxHashMap::default(),
            passes_handles: false,
            code,
            inputs,
            uniforms,
            textures,
            varyings,
            declared,
            branches,
        }
    }

    /// Whether a value of this type is known when printing, and so is no argument or variable.
    pub fn is_fixed(&self, ty: &Ty) -> bool {
        ty.is_handle() && !self.passes_handles
    }

    /// The stage's code, and the Per Vertex steps that it reads.
    pub fn finish(self) -> (StageCode, Vec<StepId>) {
        let code = StageCode {
            inputs: self.inputs.into_iter().collect(),
            uniforms: self.uniforms.into_iter().collect(),
            textures: self.textures.into_iter().collect(),
            ..self.code
        };
        (code, self.varyings.into_iter().collect())
    }
}
