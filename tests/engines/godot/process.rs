//! Runs Godot, and stops it if it hangs.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Command;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{fs, io, thread};

use super::write_project_files;
use crate::setup::installed;

/// Longer than any frame takes, even one that compiles shaders on busy cores.
const LONGEST_SILENCE: Duration = Duration::from_secs(150);
const HANG: &str = "Godot has hung, and was stopped. Its Mobile renderer can deadlock in 4.6 \
    when it meets a new shader while pipelines wait to be compiled; see `project.godot`.";

/// Gives what Godot printed. Its exit status says nothing of errors in shaders or scripts.
pub fn run(project: &Path, arguments: &[&str]) -> String {
    write_project_files(project);
    // A script that fails before it can quit would leave Godot running.
    const SECONDS: &str = "1500";
    let mut command = Command::new("xvfb-run");
    command.args(["--auto-servernum", "sh", "-c", r#"echo $$; exec timeout "$@""#, "sh", SECONDS]);
    // It then prints a line each second, for as long as it runs frames.
    command.arg(installed("godot", "godot")).arg("--print-fps");
    command
        .args(["--audio-driver", "Dummy", "--fixed-fps", "60", "--path"])
        .arg(project)
        .args(arguments);
    // The user's own Godot settings neither count nor change, and no run inherits Godot's shaders.
    let home = tempfile::tempdir().unwrap();
    command.envs(
        ["XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"].map(|name| (name, home.path())),
    );
    // The driver's cache holds only what compiled, and saves over half of a run.
    command.env("MESA_SHADER_CACHE_DIR", env!("CARGO_TARGET_TMPDIR"));
    // Mesa's software drivers otherwise filter 8-bit textures in 8 bits, as no graphics card does.
    command.env("GALLIVM_PERF", "no_aos_sampling");
    let (reader, writer) = io::pipe().unwrap();
    command.stdout(writer.try_clone().unwrap()).stderr(writer);
    let mut child = command.spawn().expect("xvfb-run is needed; scripts/test installs it");
    // It holds the pipe open.
    drop(command);
    let (log, has_hung) = listen(reader, LONGEST_SILENCE);
    let status = child.wait().unwrap();
    fs::write(project.with_file_name("godot.log"), &log).unwrap();
    assert!(!has_hung, "{HANG}\n{log}");
    assert!(status.success(), "Godot failed with {status}:\n{log}");
    log
}

/// Gives what a process printed after its id, and whether it was stopped for falling silent.
fn listen(output: io::PipeReader, patience: Duration) -> (String, bool) {
    let (sender, lines) = mpsc::channel();
    thread::spawn(move || {
        let mut lines = BufReader::new(output).split(b'\n').map_while(Result::ok);
        lines.try_for_each(|line| sender.send(String::from_utf8_lossy(&line).into_owned()))
    });
    let (mut id, mut log) = (None, String::new());
    loop {
        match lines.recv_timeout(patience) {
            Ok(line) if id.is_none() && line.parse::<u32>().is_ok() => id = Some(line),
            Ok(line) if line.contains(" FPS: ") => {}
            Ok(line) => log += &(line + "\n"),
            Err(RecvTimeoutError::Disconnected) => return (log, false),
            Err(RecvTimeoutError::Timeout) => {
                let id = id.expect("the display has not started");
                Command::new("sh").args(["-c", "kill $0", &id]).status().unwrap();
                return (log, true);
            }
        }
    }
}

#[test]
fn a_process_that_falls_silent_is_stopped() {
    let (reader, writer) = io::pipe().unwrap();
    let script = "echo $$; echo banner; echo 'Project FPS: 1'; exec sleep 600";
    let mut child = Command::new("sh").args(["-c", script]).stdout(writer).spawn().unwrap();
    assert_eq!(listen(reader, Duration::from_secs(3)), ("banner\n".to_owned(), true));
    assert!(!child.wait().unwrap().success());
}
