//! Effects, and the graph files that hold them.

mod bakes;
mod buffer;
mod build;
mod edit;
mod exports;
mod file;
mod format;
mod fragment;
mod history;
mod layer;
mod loops;
mod model;
mod names;
mod paths;
mod project;
mod scene;
mod variant;

pub use crate::disk::folder_of;
pub use file::{FileError, load};
pub use model::Effect;

internal_use!(bakes::SavedBake);
internal_use!(buffer::{Buffer, Precision});
internal_use!(edit::{Edit, EditError, Port, Scope, Sink});
internal_use!(exports::*);
internal_use!(file::{is_foreign_file, load_with_text, read_text, save, save_text});
internal_use!(format::{Extras, ReadError, SourceMap, Unknown, VERSION, read, write, write_value});
internal_use!(fragment::{Fragment, SelectedIds});
internal_use!(history::History);
internal_use!(layer::{Layer, LayerShape});
internal_use!(model::*);
internal_use!(names::{fresh_id, is_fresh_id, unused_name});
internal_use!(paths::link_path);
internal_use!(project::Project);
internal_use!(scene::*);
internal_use!(variant::Variant);
