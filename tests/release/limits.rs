//! A small file cannot ask for unbounded time or memory. Each is checked under a 1 GiB cap.

use std::process::Command;

#[track_caller]
fn assert_refused(fields: &str, cause: &str) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("graph.ron");
    std::fs::write(&path, format!("Effect(version: 1, passes: [], {fields})")).unwrap();
    let capped = r#"ulimit -v 1048576 && exec "$0" check "$1""#;
    let run = Command::new("sh")
        .args(["-c", capped, env!("CARGO_BIN_EXE_fxloom")])
        .arg(&path)
        .output()
        .unwrap();
    let said = String::from_utf8_lossy(&[run.stdout, run.stderr].concat()).into_owned();
    let ending = said.lines().last().unwrap_or_default().chars().take(300).collect::<String>();
    assert!(run.status.code() == Some(1) && said.contains(cause), "{:?}: {ending}", run.status);
}

/// `node` 40,000 times, through two levels of subgraphs.
fn multiplied(node: &str) -> String {
    let uses = |name: &str| -> String {
        (0..200)
            .map(|index| {
                format!(r#""{index}": (kind: "subgraph", settings: {{"graph": Text("{name}")}}),"#)
            })
            .collect()
    };
    let output = r#"outputs: [(name: "out", input: Link("0"))]"#;
    format!(
        r#"nodes: {{{}}}, subgraphs: {{"many": (nodes: {{{}}}, {output}), "one": (nodes: {{"0": {node}}}, {output})}}"#,
        uses("many"),
        uses("one")
    )
}

#[test]
fn long_text_in_a_much_used_subgraph() {
    let long = "x".repeat(1 << 20);
    assert_refused(&multiplied(&format!(r#"(kind: "uv", label: "{long}")"#)), "too large");
    assert_refused(&multiplied(&format!(r#"(kind: "{long}")"#)), "too large");
}

#[test]
fn heavy_code_in_a_much_used_subgraph() {
    let code = "fn f(uv: vec2f) -> f32 { var s = uv.x; for (var i = 0; i < 4000; i++) { s = sin(s) + uv.y; } return s; }";
    assert_refused(
        &multiplied(&format!(r#"(kind: "code", settings: {{"code": Text("{code}")}})"#)),
        "too large",
    );
    let sum = "uv + ".repeat(900);
    assert_refused(
        &multiplied(&format!(
            r#"(kind: "expression", settings: {{"expression": Text("{sum}1")}})"#
        )),
        "too large",
    );
}

#[test]
fn endless_faults() {
    assert_refused(
        &multiplied(r#"(kind: "sin", inputs: {"x": Link("gone")})"#),
        "more than 10000 faults",
    );
}

#[test]
fn too_many_textures() {
    let params: String =
        (0..300).map(|index| format!(r#""t{index}": (value: Texture(path: "")),"#)).collect();
    assert_refused(&format!("nodes: {{}}, params: {{{params}}}"), "at most 256 textures");
}

#[test]
fn deep_nesting() {
    assert_refused(&format!("nodes: {{}}, future: {}", "[".repeat(100_000)), "nest over 64");
}

#[test]
fn a_file_with_no_end() {
    let read = r#"(kind: "sample_texture", inputs: {"texture": Texture(path: "/dev/zero")})"#;
    assert_refused(&format!(r#"nodes: {{"read": {read}}}"#), "/dev/zero");
}
