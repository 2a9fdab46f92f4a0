//! The text of a pass's two GLSL stages.

use super::{Entries, Snippets};
use crate::compile::Program;
use crate::export::text::paragraphs;
use crate::print::{self, Dialect, PassCode, StageCode};
use crate::types::Type;

pub const FUNCTIONS: &str = include_str!("functions.glsl");

pub fn uniform(ty: Type, name: &str) -> String {
    format!("uniform {} {name};", Dialect::Glsl.type_name(ty))
}

/// The expression for each parameter: its identifier after `prefix`.
pub fn params(program: &Program, prefix: &str) -> Vec<String> {
    program.params.iter().map(|param| format!("{prefix}{}", param.identifier)).collect()
}

/// What a target puts into one stage.
pub struct Parts<'a> {
    /// Declarations that the stage always has.
    pub head: &'a str,
    /// Statements before the effect's own, and after them.
    pub opening: &'a str,
    pub closing: &'a str,
}

pub struct Shaders {
    pub code: PassCode,
    pub vertex: String,
    pub fragment: String,
}

impl Shaders {
    /// `snippets` gives what a stage may need declared.
    pub fn new(
        program: &Program,
        code: PassCode,
        entries: &Entries,
        [vertex, fragment]: [Parts<'_>; 2],
        snippets: impl Fn(&StageCode) -> Snippets,
    ) -> Self {
        let stage = |parts: Parts<'_>, direction: &str, code: &StageCode, body: &str| {
            let functions = print::declarations([code]);
            let main = format!("void main() {{\n{}{body}{}}}", parts.opening, parts.closing);
            let needed = snippets(code).needed_by(&[&functions, &main]);
            let varyings = varyings(direction, &entries.varyings);
            paragraphs([parts.head, &varyings, &needed, &functions, &main])
        };
        // Later passes must land on the very depths that earlier ones wrote.
        let invariant = if program.passes.len() > 1 { "invariant gl_Position;" } else { "" };
        let head = &paragraphs([vertex.head, invariant]);
        let vertex = stage(Parts { head, ..vertex }, "out", &code.vertex, &entries.vertex);
        let fragment = stage(fragment, "in", &code.fragment, &entries.fragment);
        Self { code, vertex, fragment }
    }
}

/// `direction` is `in` or `out`.
pub fn varyings(direction: &str, varyings: &[(String, Type)]) -> String {
    let line = |(name, ty): &(String, Type)| {
        let flat = if *ty == Type::Mat4 { "flat " } else { "" };
        format!("{flat}{direction} {} {name};\n", Dialect::Glsl.type_name(*ty))
    };
    varyings.iter().map(line).collect()
}
