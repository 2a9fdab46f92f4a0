//! What `render` and `bake` share: a sound graph under the scene options, and a GPU to draw it.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::graph::Loaded;
use super::output::complain;
use super::{Failure, Overrides};
use crate::assets::source_files;
use crate::compile::{Mode, Program};
use crate::render::{Gpu, RenderError};

pub struct RenderJob {
    pub graph: Loaded,
    pub program: Arc<Program>,
    /// The files that the job is made from, and those of the graph that an option stands in for.
    pub inputs: Vec<PathBuf>,
    pub gpu: Gpu,
}

impl RenderJob {
    pub fn open(path: &Path, overrides: &Overrides) -> Result<Self, Failure> {
        let mut graph = Loaded::open(path)?;
        let saved = graph.effect.clone();
        graph.effect.exports.projects = saved.exports.current_settings(&graph.folder);
        overrides.apply(&mut graph.effect, &graph.folder).map_err(|cause| about(path, cause))?;
        if let Some(warning) = overrides.unused_warning(&graph.effect) {
            complain(about(path, warning));
        }
        let program = graph.compile(Mode::Export)?.program;
        let sources = |effect| source_files(effect, &graph.library, &graph.folder);
        let inputs = [sources(&saved), sources(&graph.effect), vec![graph.path.clone()]].concat();
        let gpu = Gpu::headless().map_err(|error| about(path, error))?;
        Ok(Self { graph, program, inputs, gpu })
    }

    pub fn warn(&self, warning: &str) {
        complain(about(&self.graph.path, format_args!("warning: {warning}")));
    }

    pub fn failure(&self, cause: impl Display) -> Failure {
        about(&self.graph.path, cause).into()
    }

    /// Diagnostics are printed with their lines.
    pub fn render_failure(&self, error: RenderError) -> Failure {
        let RenderError::Diagnostics(diagnostics) = error else { return self.failure(error) };
        self.graph.report(&diagnostics);
        Failure::Reported
    }
}

fn about(graph: &Path, message: impl Display) -> String {
    format!("{}: {message}", graph.display())
}
