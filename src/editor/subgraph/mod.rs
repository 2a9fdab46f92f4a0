//! Making subgraphs, expanding them, and sharing them as files.

mod expand;
mod file;
mod make;
