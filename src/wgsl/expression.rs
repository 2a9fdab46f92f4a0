//! Lifts expressions.

use naga::proc::TypeResolution;
use naga::{BinaryOperator, Expression, Handle, Literal, MathFunction, Span, TypeInner};

use super::lift::{Lifted, Lifter, Located};
use crate::ir::{BinaryOp, Constant, Expr, Math, Operator, Scalar, Ty, constant_value};

impl Lifter<'_> {
    /// A pointer is lifted as the value that it points to.
    pub(super) fn expression(&mut self, handle: Handle<Expression>) -> Lifted<Expr> {
        if let Some(value) = self.values.get(&handle) {
            return Ok(value.clone());
        }
        let span = self.source.expressions.get_span(handle);
        let ty = self.type_of(handle, span)?;
        let (op, operands) = match self.source.expressions[handle] {
            Expression::Literal(literal) => {
                return literal_value(literal, span).map(Expr::constant);
            }
            Expression::ZeroValue(_) if !ty.is_handle() => {
                return Ok(Expr::constant(Constant::zero(&ty)));
            }
            Expression::Constant(constant) => {
                return self.global(self.module.constants[constant].init, span).map(Expr::constant);
            }
            Expression::FunctionArgument(index) => return Ok(Expr::local(index as usize, ty)),
            Expression::LocalVariable(variable) => return self.variable(variable),
            Expression::Load { pointer } => return self.expression(pointer),
            Expression::Compose { ref components, .. } if !ty.is_handle() => {
                (Operator::Compose, components.clone())
            }
            Expression::Splat { value, .. } => (Operator::Compose, vec![value]),
            Expression::Swizzle { vector, pattern, .. } => {
                (Operator::Swizzle(pattern.map(|lane| lane as u8)), vec![vector])
            }
            Expression::Access { base, index } => {
                let index = self.expression(index)?;
                return self.access(base, index, ty, span);
            }
            Expression::AccessIndex { base, index } => {
                let index =
                    Expr::constant(Constant::from_lanes(Scalar::Int, 1, |_| f64::from(index)));
                return self.access(base, index, ty, span);
            }
            Expression::Unary { op: naga::UnaryOperator::Negate, expr } => {
                (Operator::Negate, vec![expr])
            }
            Expression::Unary { op: naga::UnaryOperator::LogicalNot, expr } => {
                (Operator::Not, vec![expr])
            }
            Expression::Binary { op, left, right } => {
                return binary(op, self.expression(left)?, self.expression(right)?, ty, span)
                    .map(folded);
            }
            Expression::Select { condition, accept, reject } => {
                (Operator::Select, vec![condition, accept, reject])
            }
            Expression::Derivative { axis, expr, .. } => {
                (Operator::Math(derivative(axis)), vec![expr])
            }
            Expression::Relational { fun: naga::RelationalFunction::All, argument } => {
                (Operator::Math(Math::All), vec![argument])
            }
            Expression::Relational { fun: naga::RelationalFunction::Any, argument } => {
                (Operator::Math(Math::Any), vec![argument])
            }
            Expression::Math { fun, arg, arg1, arg2, .. } => {
                let math = math(fun).ok_or_else(|| {
                    unportable(span, &format!("`{}`", format!("{fun:?}").to_lowercase()))
                })?;
                (Operator::Math(math), [Some(arg), arg1, arg2].into_iter().flatten().collect())
            }
            Expression::As { expr, convert: Some(_), .. } => (Operator::Cast, vec![expr]),
            Expression::ImageSample { .. }
            | Expression::ImageLoad { .. }
            | Expression::ImageQuery { .. } => {
                return Err(Located::new(
                    span,
                    "read a texture with `sample(image, uv)` or `texture_size(image)`",
                ));
            }
            _ => return Err(unportable(span, "this operation")),
        };
        let args = operands
            .into_iter()
            .map(|operand| self.expression(operand))
            .collect::<Lifted<Vec<_>>>()?;
        if op == Operator::Select
            && args[0].ty.width() > 1
            && !matches!(ty, Ty::Vector(Scalar::Float, _))
        {
            return Err(unportable(span, "a per-component `select` of anything but floats"));
        }
        if op == Operator::Math(Math::Dot) && ty == Ty::INT {
            return whole_dot(args, span);
        }
        Ok(folded(without_scalar_forms(Expr::new(op, args, ty))))
    }

    pub(super) fn type_of(&self, handle: Handle<Expression>, span: Span) -> Lifted<Ty> {
        let resolution = &self.info[handle].ty;
        match (resolution, resolution.inner_with(&self.module.types)) {
            (_, &TypeInner::Pointer { base, .. }) | (&TypeResolution::Handle(base), _) => {
                self.ty(base, span)
            }
            (_, &TypeInner::ValuePointer { size, scalar, .. }) => self.plain_ty(
                &size.map_or(TypeInner::Scalar(scalar), |size| TypeInner::Vector { size, scalar }),
                span,
            ),
            (_, inner) => self.plain_ty(inner, span),
        }
    }

    fn variable(&mut self, handle: Handle<naga::LocalVariable>) -> Lifted<Expr> {
        if let Some(value) = self.variables.get(&handle) {
            return Ok(value.clone());
        }
        let local = self.declare_variable(handle)?;
        let ty = self.locals[local].ty.clone();
        let start = match self.source.local_variables[handle].init {
            Some(init) => self.expression(init)?,
            None => Expr::constant(Constant::zero(&ty)),
        };
        self.unplaced.push((local, start));
        Ok(Expr::local(local, ty))
    }

    pub(super) fn declare_variable(
        &mut self,
        handle: Handle<naga::LocalVariable>,
    ) -> Lifted<usize> {
        let (variable, span) =
            (&self.source.local_variables[handle], self.source.local_variables.get_span(handle));
        let ty = self.ty(variable.ty, span)?;
        if ty.is_handle() {
            return Err(Located::new(span, "a branch can only be an argument"));
        }
        let local = self.add_local(variable.name.as_deref().unwrap_or("value"), ty.clone(), true);
        self.variables.insert(handle, Expr::local(local, ty));
        Ok(local)
    }

    fn access(
        &mut self,
        base: Handle<Expression>,
        index: Expr,
        ty: Ty,
        span: Span,
    ) -> Lifted<Expr> {
        let mut base = self.expression(base)?;
        let fixed = index.as_constant().map(|index| index.lanes()[0] as u8);
        Ok(folded(match (&base.ty, fixed) {
            (Ty::Branch, _) => {
                return Err(Located::new(span, "a branch can only be given to `evaluate`"));
            }
            (Ty::Struct(_), Some(field)) => {
                Expr::new(Operator::Member(field.into()), vec![base], ty)
            }
            (Ty::Vector(..), Some(component)) => {
                Expr::new(Operator::Swizzle([component.min(3); 4]), vec![base], ty)
            }
            (Ty::Array(..), _) if !matches!(base.op, Operator::Local(_)) => {
                // Only a declaration can spell out an array in HLSL.
                if base.as_constant().is_none() {
                    return Err(Located::new(
                        span,
                        "give this array a name with `let` before indexing it",
                    ));
                }
                let known = self
                    .unplaced
                    .iter()
                    .find(|(local, value)| *value == base && !self.locals[*local].mutable);
                let local = known.map(|(local, _)| *local).unwrap_or_else(|| {
                    let local = self.add_local("table", base.ty.clone(), false);
                    self.unplaced.push((local, base.clone()));
                    local
                });
                base = Expr::local(local, base.ty);
                Expr::new(Operator::Index, vec![base, index], ty)
            }
            _ => Expr::new(Operator::Index, vec![base, index], ty),
        }))
    }

    fn global(&self, handle: Handle<Expression>, span: Span) -> Lifted<Constant> {
        let (ty, parts) = match &self.module.global_expressions[handle] {
            Expression::Literal(literal) => return literal_value(*literal, span),
            Expression::Constant(constant) => {
                return self.global(self.module.constants[*constant].init, span);
            }
            Expression::ZeroValue(ty) => return Ok(Constant::zero(&self.ty(*ty, span)?)),
            Expression::Compose { ty, components } => (self.ty(*ty, span)?, components.as_slice()),
            Expression::Splat { size, value } => {
                let Constant::Vector(scalar, _, lanes) = self.global(*value, span)? else {
                    return Err(unportable(span, "this constant"));
                };
                return Ok(Constant::from_lanes(scalar, (*size).into(), |lane| lanes[lane]));
            }
            _ => return Err(unportable(span, "this constant")),
        };
        let parts = parts
            .iter()
            .map(|&part| self.global(part, span).map(Expr::constant))
            .collect::<Lifted<_>>()?;
        constant_value(&Expr::new(Operator::Compose, parts, ty))
            .ok_or_else(|| unportable(span, "this constant"))
    }
}

pub(super) fn unportable(span: Span, what: &str) -> Located {
    Located::new(span, format!("{what} cannot be exported to every engine"))
}

fn literal_value(literal: Literal, span: Span) -> Lifted<Constant> {
    let (scalar, value) = match literal {
        Literal::F32(value) => (Scalar::Float, f64::from(value)),
        Literal::I32(value) => (Scalar::Int, f64::from(value)),
        Literal::Bool(value) => (Scalar::Bool, f64::from(value)),
        _ => {
            return Err(Located::new(span, "not every engine has this type; use f32, i32 or bool"));
        }
    };
    Some(Constant::from_lanes(scalar, 1, |_| value))
        .filter(Constant::is_finite)
        .ok_or_else(|| Located::new(span, "this number is not finite"))
}

fn folded(expr: Expr) -> Expr {
    let is_known =
        !expr.args.is_empty() && expr.args.iter().all(|argument| argument.as_constant().is_some());
    is_known
        .then(|| constant_value(&expr))
        .flatten()
        .filter(Constant::is_finite)
        .map_or(expr, Expr::constant)
}

/// GLSL and Godot have these functions only for vectors.
fn without_scalar_forms(mut expr: Expr) -> Expr {
    if expr.args.first().is_none_or(|first| first.ty.width() != 1) {
        return expr;
    }
    match expr.op {
        Operator::Math(Math::All | Math::Any) => expr.args.remove(0),
        Operator::Cast if expr.args[0].ty == expr.ty => expr.args.remove(0),
        Operator::Math(Math::Length) => Expr { op: Operator::Math(Math::Abs), ..expr },
        Operator::Math(Math::Distance) => {
            let difference = Expr { op: Operator::Binary(BinaryOp::Subtract), ..expr };
            Expr::new(Operator::Math(Math::Abs), vec![difference], Ty::FLOAT)
        }
        _ => expr,
    }
}

fn binary(op: BinaryOperator, left: Expr, right: Expr, ty: Ty, span: Span) -> Lifted<Expr> {
    let op = match op {
        BinaryOperator::Add => BinaryOp::Add,
        BinaryOperator::Subtract => BinaryOp::Subtract,
        BinaryOperator::Multiply => BinaryOp::Multiply,
        BinaryOperator::Divide => BinaryOp::Divide,
        BinaryOperator::Equal => BinaryOp::Equal,
        BinaryOperator::NotEqual => BinaryOp::NotEqual,
        BinaryOperator::Less => BinaryOp::Less,
        BinaryOperator::LessEqual => BinaryOp::LessEqual,
        BinaryOperator::Greater => BinaryOp::Greater,
        BinaryOperator::GreaterEqual => BinaryOp::GreaterEqual,
        BinaryOperator::LogicalAnd | BinaryOperator::And if ty == Ty::BOOL => BinaryOp::And,
        BinaryOperator::LogicalOr | BinaryOperator::InclusiveOr if ty == Ty::BOOL => BinaryOp::Or,
        BinaryOperator::Modulo => {
            check_repeatable(left.size() + right.size(), span)?;
            return Ok(remainder(left, right, &ty));
        }
        _ => return Err(unportable(span, "an operation on bits")),
    };
    Ok(Expr::new(Operator::Binary(op), vec![left, right], ty))
}

/// Spelling an operation out repeats its operands, so nesting it would grow without bound.
fn check_repeatable(size: usize, span: Span) -> Lifted<()> {
    if size > 200 {
        return Err(Located::new(span, "this is too long; split it up with `let`"));
    }
    Ok(())
}

/// `dot` of whole numbers, spelt out, as GLSL and Godot have it only for floats.
fn whole_dot(sides: Vec<Expr>, span: Span) -> Lifted<Expr> {
    let ty = sides[0].ty.clone();
    let products = Expr::new(Operator::Binary(BinaryOp::Multiply), sides, ty);
    check_repeatable(products.size(), span)?;
    let lane = |lane: u8| Expr::new(Operator::Swizzle([lane; 4]), vec![products.clone()], Ty::INT);
    let add = |sum, next| Expr::new(Operator::Binary(BinaryOp::Add), vec![sum, next], Ty::INT);
    Ok((1..products.ty.width()).map(lane).fold(lane(0), add))
}

/// WGSL's `%`, spelt out, as the languages disagree on negative numbers.
fn remainder(left: Expr, right: Expr, ty: &Ty) -> Expr {
    let apply =
        |op: BinaryOp, a: Expr, b: Expr| Expr::new(Operator::Binary(op), vec![a, b], ty.clone());
    let mut quotient = apply(BinaryOp::Divide, left.clone(), right.clone());
    if matches!(ty, Ty::Vector(Scalar::Float, _)) {
        quotient = Expr::new(Operator::Math(Math::Trunc), vec![quotient], ty.clone());
    }
    apply(BinaryOp::Subtract, left, apply(BinaryOp::Multiply, right, quotient))
}

fn derivative(axis: naga::DerivativeAxis) -> Math {
    match axis {
        naga::DerivativeAxis::X => Math::Ddx,
        naga::DerivativeAxis::Y => Math::Ddy,
        naga::DerivativeAxis::Width => Math::Fwidth,
    }
}

fn math(function: MathFunction) -> Option<Math> {
    macro_rules! same_names {
        ($($name:ident)*) => {
            match function {
                $(MathFunction::$name => Some(Math::$name),)*
                MathFunction::SmoothStep => Some(Math::Smoothstep),
                _ => None,
            }
        };
    }
    same_names!(
        Abs Acos Asin Atan Atan2 Ceil Clamp Cos Cosh Cross Degrees Determinant Distance Dot Exp Exp2 Floor Fract
        InverseSqrt Length Log Log2 Max Min Mix Normalize Pow Radians Reflect Refract Round Saturate Sign Sin Sinh
        Sqrt Step Tan Tanh Transpose Trunc
    )
}
