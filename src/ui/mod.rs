//! The editor's window.

mod app;
pub mod canvas;
pub mod controls;
pub mod file_dialog;
pub mod highlight;
pub mod panels;
pub mod theme;
pub mod toast;
pub mod widgets;

pub use app::run;
