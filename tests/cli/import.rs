//! `fxloom import`: what it writes, and how it ends.

use crate::Folder;

const IMAGE: &str = "void mainImage(out vec4 color, in vec2 at) {\n    color = vec4(at / iResolution.xy, 0.0, 1.0);\n}\n";

#[test]
fn a_folder_gives_a_graph_for_each_shader_and_numbers_equal_names() {
    let folder = Folder::with(&[
        ("in/a/waves.glsl", IMAGE),
        ("in/b/Waves.GLSL", &format!("\u{feff}{}", IMAGE.replace('\n', "\r\n"))),
        ("in/helpers.glsl", "float half_of(float x) { return x / 2.0; }"),
        ("in/.cache/hidden.glsl", IMAGE),
    ]);
    let outcome = folder.run("import in -o out/fx").exits(0);
    assert!(
        outcome.out.ends_with("2 whole, 0 with parts missing, 0 not imported\n"),
        "{outcome:?}"
    );
    assert_eq!(folder.read("out/fx/waves.ron"), folder.read("out/fx/Waves 2.ron"));
    folder.run("check out").exits(0);
    folder.run("fmt --check out").exits(0);
    folder
        .run("import in/helpers.glsl -o out")
        .exits(1)
        .complains("in/helpers.glsl: ", &["mainImage"]);
}

#[test]
fn no_file_is_overwritten() {
    let folder =
        Folder::with(&[("waves.glsl", IMAGE), ("taken.glsl", IMAGE), ("taken.ron", "mine")]);
    folder.run("import waves.glsl -o .").exits(0);
    folder.run("import waves.glsl -o .").exits(0);
    let checked_out = folder.read("waves.ron").replace('\n', "\r\n");
    std::fs::write(folder.0.path().join("waves.ron"), &checked_out).unwrap();
    folder.run("import waves.glsl -o .").exits(0);
    assert_eq!(folder.read("waves.ron"), checked_out);
    let outcome = folder.run("import taken.glsl -o .").exits(1);
    outcome.complains("taken.glsl: ", &["taken.ron exists"]);
    assert_eq!(folder.read("taken.ron"), "mine");
}

#[test]
fn what_cannot_be_translated_is_named_and_the_graph_is_still_written() {
    let source = IMAGE.replace("0.0, 1.0", "unheard_of(at), 1.0");
    let folder = Folder::with(&[("odd.glsl", &source), ("waves.glsl", IMAGE)]);
    let outcome = folder.run("import odd.glsl waves.glsl -o out").exits(1);
    assert!(outcome.out.contains("1 whole, 1 with parts missing"), "{outcome:?}");
    outcome.complains("odd.glsl: ", &["unheard_of"]);
    assert!(folder.read("out/odd.ron").contains("unheard_of(at)"));
    folder.run("export out/odd.ron -t godot -o game").exits(1);
}

#[test]
fn a_source_reads_nothing_outside_its_project() {
    let source = format!("#include \"../secret.txt\"\n{IMAGE}");
    let secret = "const float private_number = 7.0;\n";
    let folder = Folder::with(&[("theirs/waves.glsl", &source), ("secret.txt", secret)]);
    folder.run("import theirs/waves.glsl -o shut").exits(0);
    assert!(!folder.read("shut/waves.ron").contains("private_number"));
    folder.run("import theirs/waves.glsl -o open --project .").exits(0);
    assert!(folder.read("open/waves.ron").contains("private_number"));
}

#[test]
fn a_damaged_or_unknown_source_is_refused_with_its_cause() {
    let folder = Folder::with(&[
        ("merged.glsl", &format!("{IMAGE}<<<<<<< ours\n")),
        ("pointer.shadergraph", "version https://git-lfs.github.com/spec/v1\n"),
        ("huge.gdshader", &" ".repeat(33 << 20)),
        ("notes.txt", ""),
    ]);
    let outcome =
        folder.run("import merged.glsl pointer.shadergraph huge.gdshader notes.txt no.tres -o out");
    outcome
        .exits(1)
        .complains("merged.glsl:4: ", &["merge conflict"])
        .complains("pointer.shadergraph: ", &["LFS"])
        .complains("huge.gdshader: ", &["32 MiB"])
        .complains("notes.txt: ", &[".shadergraph"])
        .complains("no.tres: ", &["cannot read"]);
    assert!(!folder.0.path().join("out").exists());
    folder.run("import merged.glsl").exits(2);
    folder.run("import merged.glsl -o out --project nowhere").exits(1);
}
