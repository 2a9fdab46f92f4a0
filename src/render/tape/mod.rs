//! A bytecode interpreter on the GPU, which draws a program while the driver still compiles it.
//!
//! One shader, built ahead of time from the nodes' own functions, loops over a list of
//! instructions: the tape. A rewire then costs only writing a new tape into a uniform buffer.

mod assemble;
mod code;
mod dependent_reads;
mod emitter;
mod encode;
mod expand;
mod fallback;
mod function_table;
mod interpretable;
mod interpreter;
mod jumps;
mod operands;
mod operators;
mod primitives;
mod readers;
mod resources;
mod results;
mod shader;
mod taps;

pub(super) use fallback::{Fallback, Wanted};
pub(super) use interpretable::Interpretable;
pub(super) use interpreter::{Interpreter, PipelineKey};
pub(super) use taps::{Tap, draw_tapped};
