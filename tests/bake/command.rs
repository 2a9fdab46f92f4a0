use std::fs;
use std::path::Path;
use std::process::Command;

use fxloom::assets::Image;

use crate::{CLOCK, assert_near, names_in};

/// The exit status and what was printed about problems.
fn bake(folder: &Path, graph: &str, arguments: &str) -> (Option<i32>, String) {
    fs::write(folder.join("graph.ron"), graph).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_fxloom"));
    command.current_dir(folder).args(["bake", "graph.ron"]).args(arguments.split(' '));
    let output = command.output().unwrap();
    (output.status.code(), String::from_utf8_lossy(&output.stderr).into_owned())
}

#[test]
fn the_command_bakes_a_flipbook_and_warns_of_a_jump() {
    let folder = tempfile::tempdir().unwrap();
    let arguments = "-o out/a.png --frames=3 --fps 5 --columns 1 --size 6x2 --time 0.1";
    let (status, problems) = bake(folder.path(), CLOCK, arguments);
    assert_eq!(status, Some(0), "{problems}");
    assert!(problems.contains("graph.ron: warning: the last frame does not lead into the first"));
    let sheet = Image::load(&folder.path().join("out/a.png")).unwrap();
    assert_eq!(sheet.size(), [6, 6]);
    assert_near(sheet.texel(5, 4), [0.5, 0.75, 0.0, 1.0]);
}

#[test]
fn marks_in_the_name_make_a_sequence() {
    let folder = tempfile::tempdir().unwrap();
    bake(folder.path(), CLOCK, "-o f.###.exr --frames 20 --range 9..10 --size 2x2");
    assert_eq!(names_in(folder.path()), ["f.009.exr", "f.010.exr", "graph.ron"]);
}

#[test]
fn a_wrong_call_exits_2_and_a_faulty_graph_1_with_nothing_written() {
    let folder = tempfile::tempdir().unwrap();
    for arguments in ["-o a.png --frames 0", "-o a.png --range 1-2", "-o a.bmp"] {
        assert_eq!(bake(folder.path(), CLOCK, arguments).0, Some(2), "{arguments}");
    }
    let (status, problems) = bake(folder.path(), &CLOCK.replace("fract", "fracts"), "-o a.png");
    assert_eq!(status, Some(1));
    assert!(problems.contains("graph.ron:4: node \"beat\""), "{problems}");
    assert_eq!(names_in(folder.path()), ["graph.ron"]);
}
