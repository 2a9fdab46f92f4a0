//! `fxloom fmt`.

use std::path::{Path, PathBuf};

use super::Failure;
use super::inputs::for_each_graph;
use crate::document::{ReadError, load_with_text, save_text, write};
use crate::types::{DiagnosticKind, SourceText, TextOrigin};

#[derive(clap::Args)]
pub struct Args {
    /// Change nothing, and exit with 1 if a file would change
    #[arg(long)]
    check: bool,
    /// Graph files, or folders of them
    #[arg(required = true, value_name = "GRAPH")]
    graphs: Vec<PathBuf>,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let mut failed = false;
    let job = |path: &Path| format(path, args.check).map_err(Failure::report).is_err();
    for_each_graph(&args.graphs, job, |fails, held| {
        held.print();
        failed |= fails;
        Ok(())
    })?;
    if failed { Err(Failure::Reported) } else { Ok(()) }
}

fn format(path: &Path, only_check: bool) -> Result<(), Failure> {
    let (effect, text) = load_with_text(path).map_err(Failure::of_file)?;
    let canonical = write(&effect);
    if canonical == text {
        Ok(())
    } else if only_check {
        let pairs = text.split('\n').zip(canonical.split('\n'));
        let line = 1 + pairs.take_while(|(old, new)| old == new).count();
        let span = SourceText::new(TextOrigin::GraphFile(path.into()), &text).line(line);
        let kind = match text.contains("\r\n") {
            true => DiagnosticKind::CrLf,
            false => DiagnosticKind::NotCanonical,
        };
        Err(Failure::Content(ReadError { kind: Box::new(kind), span }))
    } else {
        Ok(save_text(&canonical, path)?)
    }
}
