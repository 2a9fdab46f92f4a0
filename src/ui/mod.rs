//! The editor's window.

mod app;
pub mod canvas;
mod chrome;
pub mod commands;
pub mod controls;
mod disposal;
mod dock;
pub mod file_dialog;
pub mod highlight;
mod input_menu;
mod job;
mod output;
pub mod panels;
mod session;
pub mod theme;
pub mod toast;
pub mod widgets;
mod window;

pub use app::App;
pub use dock::Pane;
pub use window::run;
