//! The operations that every interpreter has. Any function can be expanded into them.

use crate::ir::{BinaryOp, Expr, Function, Math, Operator, Statement};
use crate::types::Stage;

/// Each works on whole cells, in which a truth value is 0 or 1 and an integer is a whole float.
#[derive(Clone, Copy, PartialEq)]
pub enum Primitive {
    Copy,
    Swizzle,
    /// The first operand, with a swizzle of the second where the pattern is not negative.
    Insert,
    ToBool,
    ToInt,
    Select,
    MultiplyAdd,
    DivideIntegers,
    /// To the second operand, a label, unless the first is true in any pixel of the subgroup.
    Jump,
    Binary(BinaryOp),
    Math(Math),
}

/// In the order of their opcodes, with the WGSL of each result. A jump has none.
const PRIMITIVES: &[(Primitive, &str)] = {
    use Primitive::{Binary as B, Math as M};
    &[
        (Primitive::Copy, "a"),
        (Primitive::Swizzle, "fx_swizzle(a, b)"),
        (Primitive::Insert, "select(a, fx_swizzle(b, c), c >= vec4f())"),
        (Primitive::ToBool, "vec4f(f32(a.x != 0.0))"),
        (Primitive::ToInt, "vec4f(floor(a.x))"),
        (Primitive::Select, "select(c, b, a != vec4f())"),
        (Primitive::MultiplyAdd, "a * b + c"),
        (Primitive::DivideIntegers, "vec4f(vec4i(a) / vec4i(b))"),
        (Primitive::Jump, ""),
        (B(BinaryOp::Add), "a + b"),
        (B(BinaryOp::Subtract), "a - b"),
        (B(BinaryOp::Multiply), "a * b"),
        (B(BinaryOp::Divide), "a / b"),
        (B(BinaryOp::Equal), "vec4f(a == b)"),
        (B(BinaryOp::NotEqual), "vec4f(a != b)"),
        (B(BinaryOp::Less), "vec4f(a < b)"),
        (B(BinaryOp::LessEqual), "vec4f(a <= b)"),
        (M(Math::Abs), "abs(a)"),
        (M(Math::Acos), "acos(a)"),
        (M(Math::All), "vec4f(f32(all(a != vec4f())))"),
        (M(Math::Any), "vec4f(f32(any(a != vec4f())))"),
        (M(Math::Asin), "asin(a)"),
        (M(Math::Atan2), "atan2(a, b)"),
        (M(Math::Ceil), "ceil(a)"),
        (M(Math::Clamp), "clamp(a, b, c)"),
        (M(Math::Cos), "cos(a)"),
        (M(Math::Cosh), "cosh(a)"),
        (M(Math::Cross), "vec4f(cross(a.xyz, b.xyz), 0.0)"),
        (M(Math::Dot), "vec4f(dot(a, b))"),
        (M(Math::Exp), "exp(a)"),
        (M(Math::Exp2), "exp2(a)"),
        (M(Math::Floor), "floor(a)"),
        (M(Math::Fract), "fract(a)"),
        (M(Math::InverseSqrt), "inverseSqrt(a)"),
        (M(Math::Length), "vec4f(length(a))"),
        (M(Math::Log), "log(a)"),
        (M(Math::Log2), "log2(a)"),
        (M(Math::Max), "max(a, b)"),
        (M(Math::Min), "min(a, b)"),
        (M(Math::Mix), "mix(a, b, c)"),
        (M(Math::Normalize), "normalize(a)"),
        (M(Math::Pow), "pow(a, b)"),
        (M(Math::Reflect), "reflect(a, b)"),
        (M(Math::Refract), "refract(a, b, c.x)"),
        (M(Math::Round), "round(a)"),
        (M(Math::Saturate), "saturate(a)"),
        (M(Math::Sign), "sign(a)"),
        (M(Math::Sin), "sin(a)"),
        (M(Math::Sinh), "sinh(a)"),
        (M(Math::Smoothstep), "smoothstep(a, b, c)"),
        (M(Math::Sqrt), "sqrt(a)"),
        (M(Math::Step), "step(a, b)"),
        (M(Math::Tan), "tan(a)"),
        (M(Math::Tanh), "tanh(a)"),
        (M(Math::Trunc), "trunc(a)"),
        (M(Math::Ddx), "dpdx(a) * fx_frame.resolution"),
        (M(Math::Ddy), "-dpdy(a) * fx_frame.resolution"),
        (M(Math::Fwidth), "fwidth(a) * fx_frame.resolution"),
    ]
};

/// The functions' opcodes follow those of the primitives.
pub const FIRST_FUNCTION: usize = PRIMITIVES.len();

impl Primitive {
    pub fn operation(self) -> Option<usize> {
        PRIMITIVES.iter().position(|&(known, _)| known == self)
    }

    /// The opcode and the WGSL of each result that a stage can compute.
    pub fn cases(stage: Stage) -> impl Iterator<Item = (usize, &'static str)> {
        let derives = |it| matches!(it, Self::Math(Math::Ddx | Math::Ddy | Math::Fwidth));
        (0..).zip(PRIMITIVES).filter_map(move |(operation, &(primitive, result))| {
            (primitive != Self::Jump && (stage == Stage::Fragment || !derives(primitive)))
                .then_some((operation, result))
        })
    }
}

/// Whether a call expands to at most one operation on its arguments, and so needs no case.
pub fn is_primitive(function: &Function) -> bool {
    use Math::*;
    let [Statement::Return(value)] = &function.body[..] else { return false };
    let is_named = |it: &Expr| {
        let named = it.splatted().unwrap_or(it);
        named.args.is_empty() && named.ty.width() > 0
    };
    let is_one_operation = match value.op {
        Operator::Binary(op) => op.is_arithmetic() || op.is_comparison(),
        Operator::Math(All | Any | Distance | Dot | Length | Normalize | Reflect | Refract) => {
            false
        }
        Operator::Math(_) | Operator::Negate | Operator::Select | Operator::Local(_) => true,
        _ => false,
    };
    is_one_operation && value.args.iter().all(is_named)
}
