//! Copying and pasting, within an effect and between effects.

use std::path::Path;

use fxloom::document::{
    Buffer, Effect, Fragment, Frame, Graph, Input, Node, Pass, Scope, SelectedIds, read, write,
};
use fxloom::types::Value;

use crate::{ANNOTATED, DISC, disc};

const HERE: &str = "effects";

/// By way of text, as the clipboard takes it.
fn copy(effect: &Effect, nodes: &[&str]) -> Fragment {
    let picked = SelectedIds {
        nodes: nodes.iter().map(|&id| id.into()).collect(),
        frames: effect.graph.frames.keys().cloned().collect(),
        ..SelectedIds::default()
    };
    let fragment = Fragment::copy(effect, &Scope::Root, &picked, Path::new(HERE));
    Fragment::read(&fragment.to_text()).unwrap()
}

fn paste(fragment: &Fragment, effect: &mut Effect) -> SelectedIds {
    fragment.paste(effect, &Scope::Root, Path::new(HERE), [10, 500]).unwrap()
}

fn of_kind<'a>(effect: &'a Effect, picked: &'a SelectedIds, kind: &str) -> (&'a str, &'a Node) {
    let id = picked.nodes.iter().find(|id| effect.graph.nodes[*id].kind == kind).unwrap();
    (id, &effect.graph.nodes[id])
}

#[test]
fn copies_are_wired_to_each_other_and_lie_in_their_own_frame() {
    let mut effect = disc();
    let frame = Frame { at: (180, -40), size: (500, 200), ..Frame::default() };
    effect.graph.frames.insert("shape".into(), frame);
    let fragment = copy(&effect, &["dist", "edge"]);
    assert_eq!(fragment.top_left(), [180, -40]);
    let pasted = paste(&fragment, &mut effect);

    let (distance_id, distance) = of_kind(&effect, &pasted, "distance");
    let (_, edge) = of_kind(&effect, &pasted, "smoothstep");
    assert_eq!(edge.inputs["x"], Input::link(distance_id));
    assert_eq!(distance.inputs["a"], Input::link("uv"));
    assert_eq!((effect.graph.nodes.len(), &effect.graph.params), (6, &disc().graph.params));
    assert_eq!(effect.graph.layout[distance_id], [210, 500]);
    assert_eq!(effect.graph.frames[pasted.frames.first().unwrap()].at, (190, 460));
}

#[test]
fn another_effect_gets_the_parameters_and_no_dangling_wire() {
    let mut target = Effect::default().with_param("radius", Value::Bool(true));
    let pasted = paste(&copy(&disc(), &["edge"]), &mut target);
    let expected = Node::new("smoothstep").with("low", Input::param("radius 2")).with("high", 0.4);
    assert_eq!(of_kind(&target, &pasted, "smoothstep").1, &expected);
    assert_eq!(target.graph.params.len(), 2);
    assert_eq!(target.graph.params["radius 2"].range, Some((0.0, 1.0)));
}

#[test]
fn textures_stay_linked_in_another_folder() {
    let source = disc().with_node("t", Node::new("texture").with("value", Input::param("grain")));
    for (folder, path) in [(HERE, "textures/noise.png"), ("other", "../effects/textures/noise.png")]
    {
        let mut target = Effect::default();
        copy(&source, &["t"]).paste(&mut target, &Scope::Root, Path::new(folder), [0, 0]).unwrap();
        let Value::Texture(texture) = &target.graph.params["grain"].value else { panic!() };
        assert_eq!(texture.path, path);
    }
}

#[test]
fn subgraphs_are_shared_when_equal_and_renamed_when_not() {
    let with_inner = |value: f32| {
        Effect::default()
            .with_subgraph("inner", Graph::default().with_output("out", value))
            .with_subgraph("outer", Graph::default().with_node("n", Node::of_subgraph("inner")))
            .with_node("user", Node::of_subgraph("outer"))
    };
    let fragment = copy(&with_inner(1.0), &["user"]);
    let (mut same, mut different) = (with_inner(1.0), with_inner(2.0));
    paste(&fragment, &mut same);
    assert_eq!(same.subgraphs, with_inner(1.0).subgraphs);

    let pasted = paste(&fragment, &mut different);
    assert_eq!(of_kind(&different, &pasted, "subgraph").1.subgraph(), Some("outer 2"));
    assert_eq!(different.subgraphs["outer 2"].nodes["n"].subgraph(), Some("inner 2"));

    let (before, inner) = (same.clone(), Scope::Subgraph("inner".into()));
    let error = fragment.paste(&mut same, &inner, Path::new(HERE), [0, 0]).unwrap_err();
    assert!(error.to_string().ends_with("inner → outer → inner"), "{error}");
    assert_eq!(same, before);
}

#[test]
fn comments_and_unknown_nodes_are_copied_and_a_whole_file_pastes() {
    let mut target = Effect::default();
    paste(&copy(&read(ANNOTATED).unwrap(), &["odd"]), &mut target);
    let saved = write(&target);
    assert!(saved.contains("c18") && saved.contains("span: 1..=3"), "{saved}");
    assert_eq!(paste(&Fragment::read(DISC).unwrap(), &mut target).nodes.len(), 4);
}

#[test]
fn the_buffers_that_are_read_come_along_unless_the_effect_has_them() {
    let reader = |name: &str| Node::new("sample_buffer").with_setting("buffer", name);
    let small = Buffer { size: (8, 4), ..Buffer::default() };
    let mut source = Effect::default()
        .with_node("read", reader("trail"))
        .with_node("user", Node::of_subgraph("inner"))
        .with_subgraph("inner", Graph::default().with_node("read", reader("waves")));
    source.buffers.extend(["trail", "waves", "unread"].map(|it| (it.to_owned(), small.clone())));

    let whole_file = Fragment::read(&write(&source)).unwrap();
    for fragment in [copy(&source, &["read", "user"]), whole_file] {
        let mut target = Effect::default();
        target.buffers.insert("trail".into(), Buffer::default());
        paste(&fragment, &mut target);
        let sizes = Vec::from_iter(target.buffers.iter().map(|(name, it)| (&**name, it.size)));
        assert_eq!(sizes, [("trail", (256, 256)), ("waves", (8, 4))]);
    }
}

/// `show` reads `blur`, whose pass reads `trail`, whose pass reads itself and a parameter.
fn with_two_buffers() -> Effect {
    let reader = |name: &str| Node::new("sample_buffer").with_setting("buffer", name);
    let mut effect = Effect::default()
        .with_param("cover", Value::Float(0.5))
        .with_node("show", reader("blur"))
        .with_node("before", reader("trail"))
        .with_node("fade", Node::new("multiply").with("a", Input::link("before")))
        .with_node("unrelated", Node::new("time"));
    effect.passes.clear();
    for (buffer, source) in [("trail", "fade"), ("blur", "before"), ("unread", "unrelated")] {
        let inputs = [("color", Input::link(source)), ("alpha", Input::param("cover"))];
        let inputs = inputs.map(|(port, input)| (port.to_owned(), input)).into();
        effect.passes.push(Pass { target: Some(buffer.into()), inputs, ..Pass::new(buffer) });
        effect.buffers.insert(buffer.into(), Buffer::default());
    }
    let layout = [("show", [300, 200]), ("before", [0, 0]), (".trail", [200, 0])];
    effect.graph.layout.extend(layout.map(|(key, at)| (key.to_owned(), at)));
    effect
}

#[test]
fn a_buffer_comes_with_the_passes_that_draw_it() {
    let fragment = copy(&with_two_buffers(), &["show"]);
    assert_eq!(fragment.top_left(), [300, 200]);
    let mut target = Effect::default().with_param("cover", Value::Bool(true));
    target.passes = vec![Pass::new("trail")];
    let pasted = paste(&fragment, &mut target);

    let passes = Vec::from_iter(target.passes.iter().map(|it| (&*it.name, it.target.as_deref())));
    assert_eq!(passes, [("trail 2", Some("trail")), ("blur", Some("blur")), ("trail", None)]);
    let (trail, graph) = (&target.passes[0], &target.graph);
    assert_eq!(graph.nodes[&trail.inputs["color"].as_link().unwrap().node].kind, "multiply");
    assert_eq!(trail.inputs["alpha"], Input::param("cover 2"));
    assert_eq!((graph.nodes.len(), pasted.nodes.len(), target.buffers.len()), (3, 5, 2));
    assert_eq!((graph.layout[".trail 2"], graph.parents.len()), ([210, 500], 0));
}

#[test]
fn a_buffer_that_the_effect_draws_already_is_only_read() {
    let mut effect = with_two_buffers();
    let pasted = paste(&copy(&effect, &["show", "fade"]), &mut effect);
    assert_eq!((pasted.nodes.len(), effect.graph.nodes.len()), (2, 6));
    assert_eq!(of_kind(&effect, &pasted, "multiply").1.inputs["a"], Input::link("before"));
    assert_eq!(effect.passes, with_two_buffers().passes);
}
