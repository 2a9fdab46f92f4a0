//! The command line. Exit status: 0 done, 1 faulty input or a failed job, 2 a wrong call.

mod bake;
mod check;
mod export;
mod fmt;
mod graph;
mod import;
mod inputs;
mod nodes;
mod output;
mod overrides;
mod render;
mod render_job;
mod report;

use std::path::PathBuf;
use std::process::ExitCode;
use std::thread;

use clap::{CommandFactory, Parser, Subcommand};

pub use overrides::Overrides;

use crate::disk::exit_after_writes;
use crate::library::Library;
use crate::types::suggestion;
use output::{Failure, say};

/// What a shell reports for a program that Ctrl-C has ended.
const INTERRUPTED: i32 = 130;

/// A node editor for real-time effects that exports shaders to game engines.
///
/// With no command, it opens the editor.
#[derive(Parser)]
#[command(name = "fxloom", version, args_conflicts_with_subcommands = true)]
struct Cli {
    /// Graphs to open in the editor
    #[arg(value_name = "GRAPH")]
    graphs: Vec<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Report every fault in graphs, with its file and line
    Check(check::Args),
    /// Rewrite graphs in canonical form, keeping comments and anything unknown
    Fmt(fmt::Args),
    /// List the kinds of node
    Nodes(nodes::Args),
    /// Write a graph's shaders and materials for an engine
    Export(Box<export::Args>),
    /// Make graphs from Unity Shader Graph, Godot and Shadertoy files
    Import(import::Args),
    /// Draw one picture of a graph, as PNG or EXR
    Render(Box<render::Args>),
    /// Draw many frames of a graph, as a flipbook, a sequence or a GIF
    Bake(Box<bake::Args>),
    /// Print a script that completes fxloom's commands in a shell
    Completions { shell: clap_complete::Shell },
}

/// The `fxloom` program.
pub fn run() -> ExitCode {
    // No shell on Windows expands `*.ron`.
    let Cli { graphs, command } = Cli::parse_from(wild::args_os());
    if !matches!(command, Some(Command::Fmt(_) | Command::Completions { .. })) {
        // The nodes are scanned while the graph is read. If no thread starts, their first use
        // scans them.
        _ = thread::Builder::new().spawn(Library::builtin);
    }
    if command.is_some() {
        // This fails where a signal is ignored, as under `nohup`, and so leaves it ignored.
        _ = ctrlc::try_set_handler(|| exit_after_writes(INTERRUPTED));
    }
    let outcome = match command {
        None => open_editor(graphs),
        Some(Command::Check(args)) => check::run(args),
        Some(Command::Fmt(args)) => fmt::run(args),
        Some(Command::Nodes(args)) => nodes::run(args),
        Some(Command::Export(args)) => export::run(*args),
        Some(Command::Import(args)) => import::run(args),
        Some(Command::Render(args)) => render::run(*args),
        Some(Command::Bake(args)) => bake::run(*args),
        Some(Command::Completions { shell }) => completions(shell),
    };
    outcome.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

fn open_editor(graphs: Vec<PathBuf>) -> Result<(), Failure> {
    if let Some(word) = graphs.first().filter(|path| path.extension().is_none() && !path.exists()) {
        let (word, cli) = (word.to_string_lossy(), Cli::command());
        let near = suggestion(&word, cli.get_subcommands().map(clap::Command::get_name));
        return Err(Failure::Usage(format!("{word:?} is neither a command nor a file{near}")));
    }
    #[cfg(feature = "editor")]
    return Err(run_editor(graphs).into());
    #[cfg(not(feature = "editor"))]
    Err(Failure::Usage("this fxloom was built without its editor; see `fxloom --help`".into()))
}

/// Ends the process when the window is closed. It returns only if it fails, with the cause.
#[cfg(feature = "editor")]
pub fn run_editor(graphs: Vec<PathBuf>) -> String {
    crate::render::never_wait_for_compilers();
    if let Err(cause) = crate::ui::run(graphs) {
        return cause.to_string();
    }
    let _no_more_writes = crate::disk::stop_writes();
    signal_hook::low_level::exit(0)
}

fn completions(shell: clap_complete::Shell) -> Result<(), Failure> {
    // The generator panics if it cannot write, so it is not given the pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "fxloom", &mut script);
    say(String::from_utf8_lossy(&script).trim_end());
    Ok(())
}
