//! An effect as the artist made it: its parts, the edits to them, undo, and the file format.

mod build;
mod edit;
mod file;
mod format;
mod fragment;
mod history;
mod loops;
mod model;
mod names;
mod paths;
mod project;
mod scene;

pub use edit::{Edit, EditError, Port, Scope, Sink};
pub use file::{
    FileError, folder_of, has_extension, load, load_with_text, open_atomically, save,
    write_atomically,
};
pub use format::{Extras, ReadError, SourceMap, Unknown, VERSION, read, write, write_value};
pub use fragment::{Fragment, Picked};
pub use history::History;
pub use model::*;
pub use names::{fresh_id, is_fresh_id, unused_name};
pub use paths::{link_path, resolve};
pub use project::Project;
pub use scene::*;
