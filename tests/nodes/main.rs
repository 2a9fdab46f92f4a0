//! The library: every built-in node has help, known values and finite corners, and users add their own.

mod catalogue;
mod corners;
mod reference;
mod table;
mod users;
