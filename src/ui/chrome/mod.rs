//! The parts of the window that belong to no graph.

pub mod help;
pub mod logo;
pub mod palette;
pub mod start_page;
