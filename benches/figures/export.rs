//! Shader text from a graph in memory, and the whole command from a file.

use std::path::Path;
use std::process::Command;

use fxloom::document::Effect;
use fxloom::export::{Bundle, Source, Target, export};
use fxloom::library::Library;

use crate::graphs::{chain, gallery_folder, ladder, saved};
use crate::measure::{heading, median, median_time, output, output_and_memory, time};

const RUNS: usize = 15;

pub fn exported(effect: &Effect, target: Target) -> Bundle {
    let (library, folder) = (Library::builtin(), &gallery_folder());
    export(Source { effect, library, name: "effect", folder }, target).unwrap()
}

pub fn run() {
    heading(&["Graph", "Nodes", "GLSL text, ms", "`fxloom export`, ms", "Its memory, MB"]);
    for nodes in [1_000, 10_000] {
        row("Ladder", nodes, &ladder(nodes));
    }
    for nodes in [500, 5_000, 50_000] {
        row("Chain", nodes, &chain(nodes));
    }
}

fn row(name: &str, nodes: usize, effect: &Effect) {
    let bundle = exported(effect, Target::Glsl);
    let texts = bundle.files.iter().filter_map(|file| file.as_text());
    assert_eq!(texts.map(|text| text.matches("sin(").count()).sum::<usize>(), nodes / 4);
    let text = median_time(RUNS, || exported(effect, Target::Glsl));

    let folder = tempfile::tempdir().unwrap();
    let graph = saved(effect, folder.path());
    // Each run has an empty folder, as files that are up to date would not be written.
    let command = |run: usize| command(&graph, &folder.path().join(run.to_string()));
    let whole = median((0..RUNS).map(|run| time(|| output(&mut command(run)))));
    let (_, memory) = output_and_memory(&command(RUNS));
    println!("| {name} | {nodes} | {text:.2} | {whole:.1} | {memory:.0} |");
}

fn command(graph: &Path, folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_fxloom"));
    command.arg("export").arg(graph).args(["--target", "wgsl", "-o"]).arg(folder);
    command
}
