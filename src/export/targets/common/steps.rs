//! What several targets' passes that draw into buffers have alike.

use crate::compile::{BufferPass, Program};
use crate::export::names::{distinct, file_stem};
use crate::ir::BinaryOp;
use crate::lower::build::{binary, code, floats};
use crate::lower::{self, Backend, EntryPoint, StepInputs};
use crate::types::Type;

/// Each such pass, with a name that is fit for files and for parts of identifiers.
pub fn named(program: &Program) -> impl Iterator<Item = (&BufferPass, String)> {
    let passes = &program.buffer_passes;
    passes.iter().zip(distinct(passes.iter().map(|pass| file_stem(&pass.name))))
}

/// `pixel` and `time` are hand-written code. Pixels must start at the same corner as UVs.
pub fn lowered(
    backend: &dyn Backend,
    pass: &BufferPass,
    [pixel, time]: [&'static str; 2],
) -> EntryPoint {
    let (width, height) = backend.program().buffers[pass.buffer].settings.size;
    let size = floats(&[width as f32, height as f32]);
    let uv = binary(BinaryOp::Divide, code(pixel, Type::Vec2), size);
    lower::buffer_pass(backend, pass, StepInputs { uv, time: code(time, Type::Float) })
}
