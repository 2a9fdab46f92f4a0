//! Subgraphs, in the file and in files of their own.

use fxloom::compile::{Mode, compile, evaluate};
use fxloom::document::{Effect, Graph, Input, Node, Param, load, read, save, write};
use fxloom::export::{Source, Target, export};
use fxloom::library::Library;
use fxloom::types::{TextureValue, Value};

use crate::support::*;

fn scaled() -> Graph {
    let product =
        Node::new("multiply").with("a", Input::param("x")).with("b", Input::param("gain"));
    let graph = Graph::default()
        .with_param("x", Value::Vec2([0.0; 2]))
        .with_param("gain", Value::Float(3.0));
    graph
        .with_node("product", product)
        .with_output("scaled", Input::link("product"))
        .with_output("gain", Input::param("gain"))
}

#[test]
fn each_use_has_its_own_inputs() {
    let effect = only(
        Node::of_subgraph("scale")
            .with("x", Input::link("first"))
            .with("gain", Input::link("first.gain")),
    )
    .with_node("uv", Node::new("uv"))
    .with_node("first", Node::of_subgraph("scale").with("x", Input::link("uv")))
    .with_subgraph("scale", scaled());
    assert_eq!(value(&effect, [1.0, 2.0]), [9.0, 18.0]);
}

#[test]
fn a_fault_inside_carries_its_path() {
    let effect = only(Node::of_subgraph("scale"))
        .with_subgraph("scale", scaled().with_node("odd", Node::new("nonsense")));
    assert_one_fault(&effect, &[r#"node "out > odd""#]);
}

fn using(name: &str, count: usize) -> Graph {
    let graph = (0..count).fold(Graph::default(), |graph, index| {
        graph.with_node(index.to_string(), Node::of_subgraph(name))
    });
    graph.with_output("out", Input::link("0"))
}

#[test]
fn a_cycle_of_subgraphs_is_named() {
    let effect = only(Node::of_subgraph("a"))
        .with_subgraph("a", using("b", 1))
        .with_subgraph("b", using("a", 1));
    assert_one_fault(&effect, &[r#"cycle: "a" → "b" → "a""#]);
}

#[test]
fn subgraphs_that_multiply_stop_at_the_limit() {
    let levels = (0..12).fold(only(Node::of_subgraph("0")), |effect, level| {
        effect.with_subgraph(level.to_string(), using(&(level + 1).to_string(), 30))
    });
    assert_one_fault(&levels.with_subgraph("12", scaled()), &["100000 nodes"]);
}

#[test]
fn a_file_names_its_own_files_from_where_it_lies() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("shared")).unwrap();
    let image =
        Value::Texture(TextureValue { path: "../art/a.png".into(), ..TextureValue::default() });
    let outer = Graph::default()
        .with_node("inner", Node::of_subgraph("inner.ron").with("x", 2.0))
        .with_node("read", Node::new("sample_texture").with("texture", image))
        .with_output("out", Input::link("inner"));
    for (name, graph) in [("shared/inner.ron", scaled()), ("shared/outer.ron", outer)] {
        save(&Effect { graph, ..Effect::default() }, &folder.path().join(name)).unwrap();
    }
    let (effect, library) =
        (only(Node::of_subgraph("shared/outer.ron")), Library::for_folder(folder.path()));
    let compiled = compile(&effect, &library, Mode::Export);
    assert_eq!(compiled.diagnostics, []);
    assert_eq!(
        evaluate(&compiled.program, compiled.nodes["out"].outputs[0].step, &At([0.0; 2]))[..2],
        [6.0, 6.0]
    );
    assert_eq!(compiled.program.textures[0].settings.path, "art/a.png");
    assert_eq!(library.files().len(), 2);

    std::fs::remove_file(folder.path().join("shared/outer.ron")).unwrap();
    let faults = compile(&effect, &Library::for_folder(folder.path()), Mode::Export).diagnostics;
    assert!(faults.len() == 1 && faults[0].message().contains("outer.ron"), "{faults:?}");
}

fn folder_with(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    folder
}

/// A subgraph file whose output is this node.
fn file_of(node: Node) -> String {
    let graph = Graph::default().with_node("out", node).with_output("out", Input::link("out"));
    write(&Effect { graph, ..Effect::default() })
}

fn giving(kind: &str, number: f32) -> String {
    format!("/// Mine\nfn {kind}() -> f32 {{ return {number:?}; }}\n")
}

#[track_caller]
fn number_in(folder: &std::path::Path, effect: &Effect) -> f32 {
    let compiled = compile(effect, &Library::for_folder(folder), Mode::Export);
    assert_eq!(compiled.diagnostics, []);
    evaluate(&compiled.program, compiled.nodes["out"].outputs[0].step, &At([0.0; 2]))[0]
}

#[test]
fn a_file_draws_the_same_wherever_it_is_used() {
    let outer = ["tint", "cos", "lerp"].map(|kind| giving(kind, 9.0)).concat();
    for (node, expected) in [
        (Node::new("tint"), 2.0),
        (expression("tint()"), 2.0),
        (Node::new("cos"), 1.0),
        (expression("lerp(0, 8, 0.5)"), 4.0),
        (Node::of_subgraph("deeper/part.ron"), 3.0),
    ] {
        let folder = folder_with(&[
            ("nodes/mine.wgsl", &outer),
            ("lib/nodes/tint.wgsl", &giving("tint", 2.0)),
            ("lib/part.ron", &file_of(node)),
            ("lib/deeper/nodes/tint.wgsl", &giving("tint", 3.0)),
            ("lib/deeper/part.ron", &file_of(Node::new("tint"))),
        ]);
        let (folder, lib) = (folder.path(), folder.path().join("lib"));
        assert_eq!(number_in(&lib, &load(&lib.join("part.ron")).unwrap()), expected);
        // The same text, parsed first in the outer graph, means the outer node there.
        let user = only(Node::of_subgraph("lib/part.ron"));
        let sum = Node::new("add").with("a", Input::link("mine")).with("b", Input::link("part"));
        let both = (only(sum).with_node("mine", expression("tint()")))
            .with_node("part", Node::of_subgraph("lib/part.ron"));
        assert_eq!([&user, &both].map(|it| number_in(folder, it)), [expected, expected + 9.0]);
    }
}

#[cfg(unix)]
#[test]
fn a_file_behind_a_symbolic_link_keeps_its_own_nodes() {
    let folder = folder_with(&[
        ("game/nodes/tint.wgsl", &giving("tint", 9.0)),
        ("lib/nodes/tint.wgsl", &giving("tint", 2.0)),
        ("lib/part.ron", &file_of(Node::new("tint"))),
    ]);
    let game = folder.path().join("game");
    std::os::unix::fs::symlink("../lib/part.ron", game.join("part.ron")).unwrap();
    assert_eq!(number_in(&game, &only(Node::of_subgraph("part.ron"))), 2.0);
}

#[test]
fn two_nodes_of_one_name_are_both_exported() {
    let tint = |by: f32| {
        format!(
            "fn tint(uv: vec2f) -> f32 {{ var x = uv.x; if x > {by:?} {{ x = 0.0; }} return x; }}"
        )
    };
    let folder = folder_with(&[
        ("nodes/tint.wgsl", &tint(0.125)),
        ("lib/nodes/tint.wgsl", &tint(0.375)),
        ("lib/part.ron", &file_of(Node::new("tint"))),
    ]);
    let sum = Node::new("add").with("a", Input::link("mine")).with("b", Input::link("part"));
    let effect = only(sum).with_node("mine", Node::new("tint"));
    let effect = &effect.with_node("part", Node::of_subgraph("lib/part.ron"));
    let (folder, library) = (folder.path(), &Library::for_folder(folder.path()));
    assert_eq!(validate(&compile(effect, library, Mode::Export)), Ok(()));
    let source = Source { effect, library, name: "both", folder };
    assert!(source.linked_files().contains(&folder.join("lib/nodes/tint.wgsl")));
    let bundle = export(source, Target::Wgsl).unwrap();
    let shader = bundle.files.iter().find(|file| file.path.ends_with(".wgsl")).unwrap();
    assert!(["0.125", "0.375"].iter().all(|it| shader.as_text().unwrap().contains(it)));
}

#[test]
fn a_file_that_was_written_for_its_users_nodes_still_gets_them() {
    let hiding = "/// Mine\nfn cos(level: f32) -> f32 { return level; }\n\
                  /// Mine\nfn tint(level: f32) -> f32 { return level; }\n";
    for node in [
        Node::new("mine"),
        expression("mine()"),
        Node::new("cos").with("level", 5.0),
        expression("tint(5)"),
        expression("mine() + cos(0)"),
    ] {
        let folder = folder_with(&[
            ("nodes/mine.wgsl", &(giving("mine", 5.0) + hiding)),
            ("lib/middle.ron", &file_of(Node::of_subgraph("deeper/part.ron"))),
            ("lib/deeper/part.ron", &file_of(node)),
        ]);
        assert_eq!(number_in(folder.path(), &only(Node::of_subgraph("lib/middle.ron"))), 5.0);
    }
}

#[test]
fn nothing_stands_in_for_a_faulty_node_beside_a_file() {
    let folder = folder_with(&[
        ("nodes/swirl.wgsl", &giving("swirl", 5.0)),
        ("lib/nodes/swirl.wgsl", "fn swirl() -> f32 {"),
        ("lib/part.ron", &file_of(Node::new("swirl"))),
    ]);
    let user = only(Node::of_subgraph("lib/part.ron"));
    let faults = compile(&user, &Library::for_folder(folder.path()), Mode::Export).diagnostics;
    assert!(faults.len() == 1 && faults[0].message().contains("swirl.wgsl: line 1"), "{faults:?}");
}

#[test]
fn a_node_can_name_its_library() {
    let folder = folder_with(&[
        ("nodes/cos.wgsl", &giving("cos", 5.0)),
        ("other/cos.wgsl", &giving("cos", 6.0)),
    ]);
    let with = |library: &str| showing_out(&format!(r#""out": (kind: "cos", library: {library})"#));
    for (library, expected) in [("Local", 5.0), ("Builtin", 1.0), (r#"Folder("other")"#, 6.0)] {
        assert_eq!(number_in(folder.path(), &read(&write(&with(library))).unwrap()), expected);
    }
    assert_one_fault(&with(r#"Folder("gone")"#), &["\"gone\" is missing"]);
}

/// A subgraph that gives its input `at`, which defaults to this scene input.
fn reading(input: &str, value: Value) -> Graph {
    let mut graph =
        Graph::default().with_node("out", Node::new("reroute").with("value", Input::param("at")));
    graph
        .params
        .insert("at".into(), Param { scene_input: Some(input.into()), ..Param::new(value) });
    graph.with_output("out", Input::link("out"))
}

#[test]
fn an_input_can_default_to_the_uv_and_then_follows_warps() {
    let place = reading("uv", Value::Vec2([0.0; 2]));
    let with =
        |effect: Effect| read(&write(&effect.with_subgraph("place", place.clone()))).unwrap();
    let user = Node::of_subgraph("place");
    assert_eq!(value(&with(only(user.clone())), [0.25, 0.5]), [0.25, 0.5]);
    assert_eq!(value(&with(only(user.clone().with("at", 2.0))), [0.25, 0.5]), [2.0, 2.0]);
    let warp = Node::new("warp").with("source", Input::link("user")).with("offset", 0.25);
    assert_eq!(value(&with(only(warp).with_node("user", user)), [0.25, 0.5]), [0.5, 0.75]);

    let alone = Effect { graph: place.clone(), ..Effect::default() };
    assert_eq!(value(&alone, [0.25, 0.5]), [0.25, 0.5]);
}

#[test]
fn a_default_that_is_no_scene_input_is_a_fault() {
    let using = |graph| only(Node::of_subgraph("place")).with_subgraph("place", graph);
    assert_one_fault(&using(reading("tiem", Value::Float(0.0))), &["did you mean \"time\""]);
    let image = Value::Texture(TextureValue::default());
    assert_one_fault(&using(reading("uv", image)), &["Texture cannot default"]);
}
