//! An effect as the artist made it.

mod model;
mod scene;

pub use model::*;
pub use scene::*;
