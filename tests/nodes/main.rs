//! The built-in library: every node has help, known values and finite corners.

mod catalogue;
mod corners;
mod reference;
mod table;
