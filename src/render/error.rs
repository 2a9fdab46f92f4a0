//! Rendering errors.

use std::path::PathBuf;

use crate::assets::AssetError;
use crate::types::{Diagnostic, DiagnosticKind, Location};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RenderError {
    #[error(
        "no graphics adapter was found; install a driver for Vulkan, Metal or Direct3D 12 \
         (a software one serves, such as Debian's mesa-vulkan-drivers): {0}"
    )]
    NoAdapter(String),
    #[error("the graphics device was lost: {0}")]
    DeviceLost(String),
    #[error("the graphics driver refused the work: {0}")]
    Driver(String),
    #[error(
        "a picture of {}×{} pixels cannot be drawn; each side must be from 1 to {limit}",
        size[0], size[1]
    )]
    Size { size: [u32; 2], limit: u32 },
    /// In the graph, or in a file that it names.
    #[error("{}", .0.iter().map(Diagnostic::to_string).collect::<Vec<_>>().join("\n"))]
    Diagnostics(Vec<Diagnostic>),
}

/// Why an image is not on the device.
#[derive(Clone, Debug, thiserror::Error)]
pub enum ImageError {
    #[error(transparent)]
    File(#[from] AssetError),
    #[error("{}: {}", .0.display(), .1)]
    Upload(PathBuf, RenderError),
    #[error(transparent)]
    Device(#[from] RenderError),
}

impl RenderError {
    pub(super) fn of_effect(message: String) -> Self {
        Self::Diagnostics(vec![Diagnostic::new(
            Location::Effect,
            DiagnosticKind::Renderer(message),
        )])
    }

    pub(super) fn unless_empty(diagnostics: Vec<Diagnostic>) -> Result<(), Self> {
        if diagnostics.is_empty() { Ok(()) } else { Err(Self::Diagnostics(diagnostics)) }
    }
}
