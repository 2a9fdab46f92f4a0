//! `fxloom fmt`.

use crate::{Folder, GRAPH, graph_with};

#[test]
fn a_faulty_graph_is_formatted_and_loses_nothing() {
    let text = graph_with("(kind: \"uv\"),", "(kind: \"later\", tag: 7), // mine")
        .replace("Link(\"reach", "Link(\"gone");
    let folder = Folder::with(&[("a.ron", &text)]);
    folder.run("fmt --check a.ron").exits(1).complains("a.ron:2: ", &["canonical"]);
    assert_eq!(folder.read("a.ron"), text);
    folder.run("fmt a.ron").exits(0);
    folder.run("fmt --check a.ron").exits(0);
    let formatted = folder.read("a.ron");
    assert!(["\"later\"", "tag: 7", "// mine", "\"gone\""].iter().all(|it| formatted.contains(it)));
}

#[test]
fn a_file_that_does_not_read_is_left_alone_and_the_rest_are_done() {
    let newer = graph_with("version: 1", "version: 3");
    let files =
        [("a.ron", &*newer), ("b.ron", &GRAPH[..90]), ("in/c.ron", GRAPH), (".old/d.ron", GRAPH)];
    let folder = Folder::with(&files);
    let outcome = folder.run("fmt .").exits(1);
    outcome.complains("./a.ron:2: ", &["version 3"]).complains("./b.ron:5: ", &["cut off"]);
    assert_eq!(files.map(|(name, text)| folder.read(name) == text), [true, true, false, true]);
}

#[test]
fn a_windows_copy_formats_to_the_same_bytes() {
    let windows = format!("\u{feff}{}", GRAPH.replace('\n', "\r\n"));
    let folder = Folder::with(&[("a.ron", GRAPH), ("圆.ron", &windows)]);
    folder.run("fmt a.ron 圆.ron").exits(0);
    assert_eq!(folder.read("a.ron"), folder.read("圆.ron"));
}

#[test]
fn a_checkout_with_crlf_is_told_the_cause() {
    let canonical = fxloom::document::write(&fxloom::document::read(GRAPH).unwrap());
    let folder = Folder::with(&[("a.ron", &canonical.replace('\n', "\r\n"))]);
    folder.run("fmt --check a.ron").exits(1).complains("a.ron:1: ", &["CRLF", ".gitattributes"]);
    folder.run("fmt a.ron").exits(0);
    assert_eq!(folder.read("a.ron"), canonical);
}

/// A limit on the size of files stands in for a full disk. Unless its signal is ignored, it kills
/// the program in the middle of writing.
#[cfg(unix)]
#[test]
fn a_save_that_fails_or_is_killed_leaves_the_old_file_whole() {
    let text = format!("// {}\n{GRAPH}", "padding ".repeat(1000));
    for (signal, status) in [("trap '' XFSZ", Some(1)), ("ulimit -c 0", None)] {
        let folder = Folder::with(&[("a.ron", &text)]);
        let script = format!("{signal}; ulimit -f 2; exec \"$0\" fmt a.ron");
        let mut shell = folder.command("sh");
        let outcome = crate::Outcome::of(shell.args(["-c", &script, env!("CARGO_BIN_EXE_fxloom")]));
        assert_eq!((outcome.status, folder.read("a.ron")), (status, text.clone()));
        if status.is_some() {
            outcome.complains("a.ron: cannot write it", &[]);
            assert_eq!(folder.0.path().read_dir().unwrap().count(), 1);
        }
    }
}
