//! Lifts naga's form of a module into our tree, refusing what some target could not express.

use std::error::Error;
use std::sync::Arc;

use naga::valid::{Capabilities, FunctionInfo, ValidationFlags, Validator};
use naga::{Handle, Span, TypeInner};
use rustc_hash::FxHashMap;

use super::tidy;
use crate::ir::{Bounds, Expr, Function, Local, Scalar, Shortcut, Statement, Struct, Ty};

const LONGEST_ARRAY: u32 = 256;
const MOST_NUMBERS_IN_A_TYPE: u32 = 4096;
const DEEPEST_CALLS: u32 = 24;
/// Well above any real node, and well below what would hang a GPU.
const MOST_INSTRUCTIONS: u64 = 250_000;
const MOST_TEXTURE_READS: u64 = 4096;
/// A longer body reads better as a named function.
const LARGEST_INLINE: usize = 9;

/// A fault at a byte offset of the assembled text.
pub(super) struct Located {
    pub at: usize,
    pub message: String,
}

impl Located {
    pub fn new(span: Span, message: impl Into<String>) -> Self {
        Self { at: span.to_range().map_or(0, |range| range.start), message: message.into() }
    }
}

pub(super) type Lifted<T> = Result<T, Located>;

pub(super) enum Callee {
    Function(Arc<Function>),
    Sample,
    TextureSize,
    Evaluate,
    Proven,
}

/// `from_library` gives the library's own name for a function that came from it.
pub(super) fn lift<'a>(
    text: &str,
    entry: &str,
    from_library: &dyn Fn(&str) -> Option<&'a str>,
) -> Lifted<Arc<Function>> {
    let module = naga::front::wgsl::parse_str(text).map_err(|error| {
        Located::new(
            error.labels().next().map_or(Span::UNDEFINED, |(span, _)| span),
            error.message(),
        )
    })?;
    let flags = ValidationFlags::all() - ValidationFlags::CONTROL_FLOW_UNIFORMITY;
    let info = Validator::new(flags, Capabilities::empty()).validate(&module).map_err(|error| {
        let causes =
            std::iter::successors(Some(error.as_inner() as &dyn Error), |&cause| cause.source());
        let span = error.spans().last().map_or(Span::UNDEFINED, |(span, _)| *span);
        Located::new(span, causes.last().map(ToString::to_string).unwrap_or_default())
    })?;
    // naga orders functions so that each comes after those that it calls.
    let mut callees = Vec::new();
    for (handle, function) in module.functions.iter() {
        let name = function.name.as_deref().unwrap_or_default();
        let callee = match from_library(name) {
            Some("sample" | "sample_level" | "sample_gradient") => Callee::Sample,
            Some("texture_size") => Callee::TextureSize,
            Some("evaluate") => Callee::Evaluate,
            Some("proven") => Callee::Proven,
            origin => {
                let lifter = Lifter::new(&module, function, &info[handle], &callees);
                Callee::Function(Arc::new(
                    lifter.function(module.functions.get_span(handle), origin.is_some())?,
                ))
            }
        };
        match callee {
            Callee::Function(function) if name == entry => return Ok(function),
            callee => callees.push(callee),
        }
    }
    Err(Located::new(Span::UNDEFINED, format!("`{entry}` is not a function")))
}

pub(super) struct Lifter<'a> {
    pub module: &'a naga::Module,
    pub source: &'a naga::Function,
    pub info: &'a FunctionInfo,
    pub callees: &'a [Callee],
    pub locals: Vec<Local>,
    pub bounds: Vec<Bounds>,
    /// What stands for an expression that has a name, or is the result of a call.
    pub values: FxHashMap<Handle<naga::Expression>, Expr>,
    /// What stands for a variable: its local, or the `&&` or `||` that naga made it for.
    pub variables: FxHashMap<Handle<naga::LocalVariable>, Expr>,
    /// Declarations that naga keeps no place for.
    pub unplaced: Vec<(usize, Expr)>,
    /// Each `if proven(condition) { return value; }`.
    pub shortcuts: Vec<(Expr, Expr)>,
    /// How many blocks are open, counting the function's own.
    pub depth: usize,
}

impl<'a> Lifter<'a> {
    fn new(
        module: &'a naga::Module,
        source: &'a naga::Function,
        info: &'a FunctionInfo,
        callees: &'a [Callee],
    ) -> Self {
        Self {
            module,
            source,
            info,
            callees,
            locals: Vec::new(),
            bounds: Vec::new(),
            values: FxHashMap::default(),
            variables: FxHashMap::default(),
            unplaced: Vec::new(),
            shortcuts: Vec::new(),
            depth: 0,
        }
    }

    fn function(mut self, span: Span, may_inline: bool) -> Lifted<Function> {
        let name = self.source.name.clone().unwrap_or_default();
        let result = self.source.result.as_ref();
        let result =
            result.ok_or_else(|| Located::new(span, format!("`{name}` must return a value")))?;
        let result = self.passable(result.ty, span)?;
        if result.is_handle() {
            return Err(Located::new(span, "a function cannot return a texture or a branch"));
        }
        for argument in &self.source.arguments {
            let ty = self.passable(argument.ty, span)?;
            self.add_local(argument.name.as_deref().unwrap_or_default(), ty, false);
        }
        let arity = self.locals.len();
        let body = self.block(&self.source.body)?;
        let shortcuts = self.shortcuts.iter().map(|(condition, value)| {
            let reads_local = |local: usize| condition.uses_of(local) + value.uses_of(local) > 0;
            if (arity..self.locals.len()).any(reads_local) {
                return Err(Located::new(span, "a `proven` shortcut can read only arguments"));
            }
            let (name, locals) = (format!("{name}_unguarded"), self.locals[..arity].to_vec());
            let body = vec![Statement::Return(value.clone())];
            let function = Function::new(name, arity, locals, result.clone(), body, vec![], true);
            Ok(Shortcut { condition: condition.clone(), function: Arc::new(function) })
        });
        let shortcuts = shortcuts.collect::<Lifted<_>>()?;
        let body = tidy::finish(body, self.unplaced, &self.locals);
        let inline = may_inline
            && matches!(body.as_slice(), [Statement::Return(value)] if value.size() <= LARGEST_INLINE);
        let function = Function::new(name, arity, self.locals, result, body, shortcuts, inline);
        check_work(&function).map_err(|message| Located::new(span, message))?;
        Ok(function)
    }

    pub fn add_local(&mut self, name: &str, ty: Ty, mutable: bool) -> usize {
        self.locals.push(Local { name: name.to_owned(), ty, mutable });
        self.bounds.push(Bounds::UNKNOWN);
        self.locals.len() - 1
    }

    /// A type that may be an argument, a result, a field or an element: HLSL and Godot cannot
    /// treat arrays as values.
    fn passable(&self, ty: Handle<naga::Type>, span: Span) -> Lifted<Ty> {
        match self.ty(ty, span)? {
            Ty::Array(..) => {
                Err(Located::new(span, "an array can only be a local variable or a constant"))
            }
            ty => Ok(ty),
        }
    }

    pub fn ty(&self, handle: Handle<naga::Type>, span: Span) -> Lifted<Ty> {
        let ty = &self.module.types[handle];
        match &ty.inner {
            TypeInner::Struct { .. } if ty.name.as_deref() == Some("Branch") => Ok(Ty::Branch),
            TypeInner::Struct { span: bytes, .. } if *bytes > 4 * MOST_NUMBERS_IN_A_TYPE => {
                Err(Located::new(span, "this struct is too large"))
            }
            TypeInner::Struct { members, .. } => {
                let fields = members.iter().map(|member| match self.passable(member.ty, span)? {
                    Ty::Branch => Err(Located::new(span, "a branch can only be an argument")),
                    ty => Ok((member.name.clone().unwrap_or_default(), ty)),
                });
                let (name, fields) =
                    (ty.name.clone().unwrap_or_default(), fields.collect::<Lifted<_>>()?);
                Ok(Ty::Struct(Arc::new(Struct { name, fields })))
            }
            inner => self.plain_ty(inner, span),
        }
    }

    pub fn plain_ty(&self, inner: &TypeInner, span: Span) -> Lifted<Ty> {
        let scalar = |scalar: naga::Scalar| match scalar {
            naga::Scalar::F32 => Ok(Scalar::Float),
            naga::Scalar::I32 => Ok(Scalar::Int),
            naga::Scalar::BOOL => Ok(Scalar::Bool),
            _ => Err(Located::new(span, "not every engine has this type; use f32, i32 or bool")),
        };
        match *inner {
            TypeInner::Scalar(kind) => Ok(Ty::Vector(scalar(kind)?, 1)),
            TypeInner::Vector { size, scalar: kind } => Ok(Ty::Vector(scalar(kind)?, size.into())),
            TypeInner::Matrix { columns, rows, scalar: naga::Scalar::F32 } if columns == rows => {
                Ok(Ty::Matrix(rows.into()))
            }
            TypeInner::Matrix { .. } => {
                Err(Located::new(span, "not every engine has this matrix; use a square one"))
            }
            TypeInner::Array { base, size: naga::ArraySize::Constant(length), .. }
                if length.get() <= LONGEST_ARRAY =>
            {
                match self.passable(base, span)? {
                    Ty::Branch => Err(Located::new(span, "a branch can only be an argument")),
                    element => Ok(Ty::Array(Arc::new(element), length.get())),
                }
            }
            TypeInner::Array { .. } => {
                Err(Located::new(span, format!("an array holds at most {LONGEST_ARRAY} values")))
            }
            TypeInner::Image { dim: naga::ImageDimension::D2, arrayed: false, .. } => {
                Ok(Ty::Texture)
            }
            TypeInner::Sampler { .. } => {
                Err(Located::new(span, "take a `Texture` and read it with `sample(image, uv)`"))
            }
            _ => Err(Located::new(span, "not every engine has this type")),
        }
    }
}

fn check_work(Function { name, work, .. }: &Function) -> Result<(), String> {
    if work.cost.instructions > MOST_INSTRUCTIONS || work.cost.texture_reads > MOST_TEXTURE_READS {
        Err(format!(
            "`{name}` could take over {MOST_INSTRUCTIONS} instructions or {MOST_TEXTURE_READS} \
             texture reads a pixel; shorten its loops"
        ))
    } else if work.depth > DEEPEST_CALLS {
        Err(format!("calls can be at most {DEEPEST_CALLS} deep"))
    } else {
        Ok(())
    }
}
