//! Draws a program at once, while the driver is still compiling it.
//!
//! One shader, built ahead of time from the nodes' own functions, loops over a list of
//! instructions: the tape. A rewire then costs only writing a new tape into a uniform buffer.

mod assemble;
mod code;
mod encode;
mod foresight;
mod interpreter;
mod playable;
mod readers;
mod resources;
mod shader;
mod standby;
mod taps;
mod vocabulary;

pub(super) use playable::Playable;
pub(super) use standby::Standby;
pub(super) use taps::{Tap, draw_tapped};
