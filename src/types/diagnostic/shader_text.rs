//! What can be wrong in GLSL, HLSL or Godot's language.

// Each variant's message documents it and its fields.
#![allow(missing_docs)]

use super::Suggestion;

/// Types are spelt as the author's language spells them.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ShaderTextError {
    // The preprocessor.
    #[error("this `{open}` has no closing `{close}`")]
    Unclosed { open: String, close: &'static str },
    #[error("this `#{0}` has no `#if`")]
    StrayDirective(String),
    #[error("unknown directive `#{0}`")]
    UnknownDirective(String),
    #[error("expected a macro's name, and then any arguments in brackets")]
    MacroName,
    #[error("the macro `{name}` takes {expected} arguments, but is given {found}")]
    MacroArguments { name: String, expected: usize, found: usize },
    #[error("an `#if` takes whole numbers, macros and operators")]
    Condition,
    #[error("#error {0}")]
    Raised(String),
    #[error("the code is too long once its macros and includes are expanded")]
    TooLong,

    // Syntax.
    #[error("did not expect `{0}` here")]
    Unexpected(String),
    #[error("expected `;` after this")]
    MissingSemicolon,
    #[error("`{0}` is not a number")]
    InvalidNumber(String),
    #[error("this is too long or too deeply nested; split it up")]
    TooDeep,

    // Names.
    #[error("there is no variable `{name}`{near}")]
    UnknownVariable { name: String, near: Suggestion },
    #[error("there is no function `{name}`{near}")]
    UnknownFunction { name: String, near: Suggestion },
    #[error("`{0}` is no type that a node can use")]
    UnknownType(String),
    #[error("a `{ty}` has no `{name}`")]
    UnknownField { ty: String, name: String },
    #[error("`{0}` uses itself, which no GPU allows")]
    Recursion(String),

    // Types.
    #[error("expected a `{expected}`, found a `{found}`")]
    Mismatch { expected: String, found: String },
    #[error("no `{name}` takes ({found})")]
    Arguments { name: String, found: String },
    #[error("this operator does not take ({0})")]
    Operands(String),
    #[error("a `{0}` cannot be indexed")]
    NotIndexed(String),
    #[error("the index {index} lies outside a `{ty}`")]
    OutOfRange { index: i64, ty: String },
    #[error("this cannot be assigned to")]
    NotAssignable,
    #[error("this must be a whole number that is known when compiling")]
    NotConstant,
    #[error("an array or struct holds from 1 to {0} numbers")]
    Size(usize),
    #[error("a `{0}` can only be an argument or a uniform")]
    Opaque(String),

    // The node.
    #[error("write a function, such as `float twice(float x) {{ return x * 2.0; }}`")]
    NoFunction,
    #[error("`{0}` must return a value or have an `out` argument")]
    NoOutput(String),
    #[error(
        "`{name}` is a `{ty}`, which no wire carries; use a number, a vector, a square matrix, a \
         bool or a 2D texture"
    )]
    NoWire { name: String, ty: String },
    #[error("a node cannot discard; wire the pass's `clip` input instead")]
    Discard,
    #[error("a node can read only 2D textures, not cubemaps or 3D textures")]
    NotFlat,

    // Warnings.
    #[error("`{name}` {how}")]
    StandIn { name: String, how: String },
    #[error("this loop has no known bound, so it stops after {0} iterations at most")]
    CappedLoop(u64),
}
