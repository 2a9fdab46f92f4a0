//! The editor starts on its first example, in a process of its own.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Stdio;
use std::time::Instant;

use fxloom::render::Status;
use fxloom::ui::App;

use crate::NO_DRIVER_CACHE;
use crate::measure::{heading, median, milliseconds_since, this_program};
use crate::window::Window;

pub fn run() {
    let home = tempfile::tempdir().unwrap();
    heading(&["Driver cache", "Graphics device open, ms", "First picture, ms"]);
    for (name, runs, is_cached) in [("Off", 1, false), ("Being filled", 1, true), ("Warm", 5, true)]
    {
        let runs: Vec<[f64; 2]> = (0..runs).map(|_| launch(home.path(), is_cached)).collect();
        let [device, picture] = [0, 1].map(|which| median(runs.iter().map(|run| run[which])));
        println!("| {name} | {device:.0} | {picture:.0} |");
    }
}

/// When the child printed each of its two lines.
fn launch(home: &Path, is_cached: bool) -> [f64; 2] {
    let mut command = this_program();
    for (variable, _) in NO_DRIVER_CACHE.iter().filter(|_| is_cached) {
        command.env_remove(variable);
    }
    let start = Instant::now();
    let mut child = command.arg("--child").arg(home).stdout(Stdio::piped()).spawn().unwrap();
    let lines = BufReader::new(child.stdout.take().unwrap()).lines();
    let times: Vec<f64> = lines.map(|_| milliseconds_since(start)).collect();
    assert!(child.wait().unwrap().success());
    times.try_into().unwrap()
}

pub fn child(home: &Path) {
    let mut window = Window::open();
    println!("device");
    let mut app = window.start_editor(home, &[]);
    while !has_picture(&app) {
        window.editor_frame(&mut app);
    }
    println!("picture");
}

pub fn has_picture(app: &App) -> bool {
    let preview = app.panels().and_then(|panels| panels.renderer());
    preview.is_some_and(|preview| *preview.status() == Status::Ready && !preview.is_on_tape())
}
