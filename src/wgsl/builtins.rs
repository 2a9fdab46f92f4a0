//! Lifts calls of WGSL's built-in functions. Those that some target lacks are written in WGSL, in
//! `shaders/builtins.wgsl`.

use naga::{MathFunction, Span};

use super::expression::unportable;
use super::lift::{Lifted, Located};
use super::operators::through_function;
use super::types::is_box;
use super::{Instance, Source, instantiate, matrix};
use crate::ir::{BinaryOp, Expr, Math, Operator, Scalar, Ty, simplified_call};
use crate::types::{SourceText, TextOrigin};

const POLYFILLS: &str = include_str!("../../shaders/builtins.wgsl");

pub(super) fn call(function: MathFunction, args: Vec<Expr>, ty: Ty, span: Span) -> Lifted<Expr> {
    if let Some(math) = math(function) {
        return Ok(native(math, args, ty));
    }
    let name = format!("{function:?}");
    let width = args[0].ty.width();
    let spelt =
        |scalar: &str| if width > 1 { format!("vec{width}<{scalar}>") } else { scalar.into() };
    let own = if args[0].ty.scalar() == Some(Scalar::Int) { "i32" } else { "u32" };
    let aliases = [("F", "f32"), ("I", "i32"), ("U", "u32"), ("N", own)]
        .map(|(alias, scalar)| format!("alias {alias} = {};", spelt(scalar)));
    let origin = TextOrigin::NodeFile("builtins.wgsl".into());
    let polyfill = Source::scan(&SourceText::new(origin, &(aliases.concat() + POLYFILLS)))
        .and_then(|library| {
            let found = library.functions().find(|it| it.name.eq_ignore_ascii_case(&name));
            let instance = |function| Instance {
                replacements: None,
                user: None,
                library: &library,
                function,
                width: 1,
                choices: &[],
            };
            found.map(|item| instantiate(&instance(&item.name))).transpose()
        });
    match polyfill.map_err(|error| Located::new(span, error.kind.to_string()))? {
        Some(polyfill) => Ok(simplified_call(&polyfill, args, &[])),
        None => Err(unportable(span, &format!("`{}`", name.to_lowercase()))),
    }
}

/// A function that every language has, though GLSL and Godot not for every type.
pub(super) fn native(math: Math, mut args: Vec<Expr>, ty: Ty) -> Expr {
    let is_number = args[0].ty.width() == 1;
    match math {
        Math::All | Math::Any if is_number => args.remove(0),
        Math::Abs if ty.scalar() == Some(Scalar::Uint) => args.remove(0),
        Math::Length if is_number => native(Math::Abs, args, ty),
        Math::Distance if is_number => {
            let difference = Expr::new(Operator::Binary(BinaryOp::Subtract), args, Ty::FLOAT);
            native(Math::Abs, vec![difference], ty)
        }
        Math::Dot if ty != Ty::FLOAT => {
            let sides = args[0].ty.clone();
            let products = Expr::new(Operator::Binary(BinaryOp::Multiply), args, sides);
            through_function("sum", [products], |[products]| {
                let lane = |lane: u8| products.clone().part(lane.into());
                let add = |sum, next| Expr::binary(BinaryOp::Add, sum, next, ty.clone());
                (1..products.ty.width()).map(lane).fold(lane(0), add)
            })
        }
        Math::Transpose if is_box(&ty) => matrix::transposed(args.remove(0), ty),
        _ => Expr::new(Operator::Math(math), args, ty),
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
