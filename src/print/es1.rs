//! Polyfills for the functions that GLSL ES 1.00 lacks, in a form that ES 3.00 compiles too.

use super::Dialect;
use crate::ir::{Math, Ty};

/// A function for this type of argument, unless GLSL ES 1.00 has it. That of an `int` has a name
/// of its own, as ES 3.00 lets nothing overload a built-in; so has `transpose`, as Cocos defines one.
/// Other integer types get none: code that uses them needs ES 3.00.
pub(super) fn polyfill(math: Math, ty: &Ty) -> Option<String> {
    definition(math, ty).map(|(name, text)| match name.starts_with("fx_") {
        true => format!("{text}\n"),
        false => format!("#if __VERSION__ < 300\n{text}\n#endif\n"),
    })
}

/// `mix` by a vector of conditions.
pub(super) fn select(ty: &Ty) -> String {
    let (ty, width) = (Dialect::Glsl.plain_type(ty), ty.width());
    let lanes = lanes(width, |lane| format!("t.{lane} ? b.{lane} : a.{lane}"));
    format!("{ty} fx_select({ty} a, {ty} b, bvec{width} t) {{ return {ty}({lanes}); }}\n")
}

fn lanes(count: u8, lane: impl Fn(char) -> String) -> String {
    "xyzw".chars().take(count.into()).map(lane).collect::<Vec<_>>().join(", ")
}

fn definition(math: Math, ty: &Ty) -> Option<(&'static str, String)> {
    if let Ty::Matrix(size) = ty {
        return of_matrix(math, *size);
    }
    let (name, arguments, result) = match (math, *ty == Ty::INT) {
        (Math::Round, _) => (
            "roundEven",
            "x",
            "floor(x + 0.5) - mod(floor(x + 0.5), 2.0) * step(0.5, floor(x + 0.5) - x)",
        ),
        (Math::Trunc, _) => ("trunc", "x", "sign(x) * floor(abs(x))"),
        (Math::Sinh, _) => ("sinh", "x", "0.5 * (exp(x) - exp(-x))"),
        (Math::Cosh, _) => ("cosh", "x", "0.5 * (exp(x) + exp(-x))"),
        (Math::Tanh, _) => ("tanh", "x", "sign(x) * (2.0 / (1.0 + exp(-2.0 * abs(x))) - 1.0)"),
        (Math::Abs, true) => ("fx_abs", "x", "x < 0 ? -x : x"),
        (Math::Sign, true) => ("fx_sign", "x", "int(x > 0) - int(x < 0)"),
        (Math::Min, true) => ("fx_min", "a b", "a < b ? a : b"),
        (Math::Max, true) => ("fx_max", "a b", "a > b ? a : b"),
        (Math::Clamp, true) => ("fx_clamp", "x low high", "x < low ? low : x > high ? high : x"),
        _ => return None,
    };
    let ty = Dialect::Glsl.plain_type(ty);
    let arguments: Vec<String> = arguments.split(' ').map(|it| format!("{ty} {it}")).collect();
    Some((name, format!("{ty} {name}({}) {{ return {result}; }}", arguments.join(", "))))
}

fn of_matrix(math: Math, size: u8) -> Option<(&'static str, String)> {
    let (name, ty, result) = match (math, size) {
        (Math::Transpose, _) => {
            let row = |lane| Vec::from_iter((0..size).map(|column| format!("m[{column}].{lane}")));
            let entries = lanes(size, |lane| row(lane).join(", "));
            ("fx_transpose", format!("mat{size}"), format!("mat{size}({entries})"))
        }
        (Math::Determinant, _) => ("determinant", "float".to_owned(), determinant(size).to_owned()),
        _ => return None,
    };
    Some((name, format!("{ty} {name}(mat{size} m) {{ return {result}; }}")))
}

fn determinant(size: u8) -> &'static str {
    match size {
        2 => "m[0].x * m[1].y - m[0].y * m[1].x",
        3 => "dot(cross(m[0], m[1]), m[2])",
        _ => {
            "dot(cross(m[0].xyz, m[1].xyz), m[2].xyz * m[3].w - m[3].xyz * m[2].w) \
             + dot(cross(m[2].xyz, m[3].xyz), m[0].xyz * m[1].w - m[1].xyz * m[0].w)"
        }
    }
}
