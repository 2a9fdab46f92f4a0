//! The text of a pass's two GLSL stages.

use super::{Entries, Snippets, paragraphs};
use crate::compile::Program;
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

pub struct Stages<'a> {
    pub program: &'a Program,
    pub code: &'a PassCode,
    pub entries: &'a Entries,
    pub snippets: &'a dyn Fn(&StageCode) -> Snippets,
}

impl Stages<'_> {
    pub fn vertex(&self, parts: &Parts<'_>) -> String {
        // Later passes must land on the very depths that earlier ones wrote.
        let invariant = if self.program.passes.len() > 1 { "invariant gl_Position;" } else { "" };
        let head = &paragraphs([parts.head, invariant]);
        self.stage(&Parts { head, ..*parts }, "out", &self.code.vertex, &self.entries.vertex)
    }

    pub fn fragment(&self, parts: &Parts<'_>) -> String {
        self.stage(parts, "in", &self.code.fragment, &self.entries.fragment)
    }

    fn stage(&self, parts: &Parts<'_>, direction: &str, code: &StageCode, body: &str) -> String {
        let varying = |(name, ty): &(String, Type)| {
            let flat = if *ty == Type::Mat4 { "flat " } else { "" };
            format!("{flat}{direction} {} {name};\n", Dialect::Glsl.type_name(*ty))
        };
        let varyings: String = self.entries.varyings.iter().map(varying).collect();
        let functions = print::declarations([code]);
        let main = format!("void main() {{\n{}{body}{}}}", parts.opening, parts.closing);
        let needed = (self.snippets)(code).needed_by(&[&functions, &main]);
        paragraphs([parts.head, &varyings, &needed, &functions, &main])
    }
}
