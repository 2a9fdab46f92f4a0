//! One open effect and everything that can be done to its graph, apart from any drawing.

mod align;
mod arrange;
mod card;
mod catalog;
mod clipboard;
mod command;
mod draft;
mod frames;
mod inputs;
pub mod measure;
mod naming;
mod navigation;
mod open_document;
mod presets;
mod preview;
mod programs;
mod selection;
mod sheet;
mod subgraph;
mod values;
mod wiring;

pub use align::Align;
pub use arrange::arrange;
pub use card::{Card, Form, InputRow, OutputRow, port_title};
pub use catalog::{Addition, Catalog, Entry, LooseEnd};
pub use command::GraphCommand;
pub use draft::{Draft, Refusal};
pub use frames::{SMALLEST_BOX, frame_rect, note_rect};
pub use inputs::pill;
pub use naming::Named;
pub use open_document::OpenDocument;
pub use presets::Preset;
pub use selection::Selection;
pub use sheet::{Pin, Sheet, Wire};
pub use values::{blank_value, convert};
