//! What goes round the printed code in every target: bindings, entry points and helper functions.

mod bindings;
pub mod description;
mod entries;
pub mod glsl;
mod snippets;
pub mod wgsl;

pub use bindings::{Bindings, Bound};
pub use entries::{Entries, Wiring};
pub use snippets::{Snippets, Words};

use crate::compile::Program;
use crate::print::{self, Dialect, Host, PassCode, StageCode};
use crate::types::{SceneInput, Type};

pub fn print_passes(program: &Program, host: &dyn Host) -> Vec<PassCode> {
    program.passes.iter().map(|pass| print::pass(program, pass, host)).collect()
}

pub fn both_stages(codes: &[PassCode]) -> impl Iterator<Item = &StageCode> {
    codes.iter().flat_map(|code| [&code.vertex, &code.fragment])
}

/// A mesh input of the triangle that a fullscreen effect covers. `fx_corner` is the vertex's UV.
pub fn fullscreen_input(input: SceneInput, dialect: Dialect) -> String {
    match input {
        SceneInput::VertexColor => dialect.literal(Type::Vec4, [1.0; 4]),
        _ => "fx_corner".to_owned(),
    }
}
