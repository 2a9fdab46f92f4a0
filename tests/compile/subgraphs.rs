//! Subgraphs, in the file and in files of their own.

use fxloom::compile::{Mode, compile, evaluate};
use fxloom::document::{Effect, Graph, Input, Node, save};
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
    assert_eq!(compiled.faults, []);
    assert_eq!(
        evaluate(&compiled.program, compiled.nodes["out"].outputs[0].step, &At([0.0; 2]))[..2],
        [6.0, 6.0]
    );
    assert_eq!(compiled.program.textures[0].settings.path, "art/a.png");
    assert_eq!(library.files().len(), 2);

    std::fs::remove_file(folder.path().join("shared/outer.ron")).unwrap();
    let faults = compile(&effect, &Library::for_folder(folder.path()), Mode::Export).faults;
    assert!(faults.len() == 1 && faults[0].message.contains("outer.ron"), "{faults:?}");
}
