use egui::{Key, Modifiers, PointerButton, Pos2};
use fxloom::assets::Example;
use fxloom::compile::{Environment, Mode, compile, evaluate};
use fxloom::document::{self, Effect, Frame, Graph, Input, Node, Param, Pass, Scope};
use fxloom::editor::{GraphCommand, OpenDocument, Selection};
use fxloom::library::scene_defaults;
use fxloom::types::{Location, SceneInput, Value};
use fxloom::ui::Pane;

use crate::hands::{Pixel, chain, chain_effect, color, open};
use crate::ui_support::{CTRL, Editor, Graphics};

/// The chain with `dist` and `edge` folded into a subgraph, and the id of its node.
fn folded() -> (Editor, String) {
    let edge =
        Node::new("smoothstep").with("x", Input::link("dist")).with("high", Input::param("reach"));
    let mut editor =
        open(&chain_effect().with_param("reach", Value::Float(0.8)).with_node("edge", edge));
    let before = color(&editor);
    editor.select(&["dist", "edge"]);
    editor.one_step(|editor| editor.chord(CTRL, Key::G));
    assert_eq!(color(&editor), before);
    assert!(before[0] > 0.1 && before[0] < 0.9);
    let id = editor.selected()[0].to_owned();
    (editor, id)
}

fn save_as(editor: &mut Editor, name: &str) {
    editor.command(GraphCommand::SaveSubgraph);
    editor.enter_path(name);
}

#[test]
fn a_selection_folds_into_a_subgraph_and_expands_again() {
    let (mut editor, id) = folded();
    let before = color(&editor);
    assert_eq!(editor.source(&id, "uv").unwrap(), "uv");
    assert_eq!(editor.given(&id, "reach"), Some(Input::param("reach")));
    editor.click_with(PointerButton::Secondary, editor.title(&id));
    editor.one_step(|editor| editor.click("Expand Subgraph"));
    assert_eq!(color(&editor), before);
    assert_eq!(editor.source("dist", "a").unwrap(), "uv");
    assert!(editor.effect().subgraphs.is_empty());
}

#[test]
fn each_frame_of_each_example_folds_and_expands_without_changing_the_effect() {
    let outputs = |document: &OpenDocument| {
        let compiled = compile(document.effect(), document.library(), Mode::Export);
        let program = &compiled.program;
        let roots = program.passes.iter().flat_map(|pass| pass.roots());
        let numbers: Vec<_> = roots.map(|root| evaluate(program, root, &Pixel)).collect();
        format!("{:?} {numbers:?} {}", compiled.diagnostics, program.cost().texture_reads)
    };
    for example in Example::all() {
        let mut document = OpenDocument::new(document::read(example.text).unwrap(), None);
        let (before, frames) = (outputs(&document), document.graph().frames.clone());
        for frame in frames.keys() {
            document.select(Selection::of_frame(frame));
            for command in [GraphCommand::MakeSubgraph, GraphCommand::ExpandSubgraph] {
                document.run(command, Pos2::ZERO);
                let case = format!("{}: {command:?} {frame}", example.name);
                assert_eq!(document.history().undo_label(), Some(command.title()), "{case}");
                assert_eq!(outputs(&document), before, "{case}");
            }
            document.undo();
            document.undo();
        }
    }
}

#[test]
fn expanded_nodes_cover_no_others() {
    for example in Example::all().iter().take(6) {
        let mut document = OpenDocument::new(document::read(example.text).unwrap(), None);
        for frame in document.graph().frames.clone().keys() {
            document.select(Selection::of_frame(frame));
            document.run(GraphCommand::MakeSubgraph, Pos2::ZERO);
            let folded = document.selection().clone();
            // This closes the gap that the nodes left.
            document.select(Selection::default());
            document.run(GraphCommand::Arrange, Pos2::ZERO);
            document.select(folded);
            document.run(GraphCommand::ExpandSubgraph, Pos2::ZERO);
            assert_eq!(document.history().undo_label(), Some(GraphCommand::ExpandSubgraph.title()));
            let cards = &document.graph_view().cards;
            for (index, a) in cards.iter().enumerate() {
                let covered = cards[..index].iter().find(|b| a.rect.shrink(1.0).intersects(b.rect));
                assert_eq!(covered.map(|b| &b.key), None, "{}: {}", example.name, a.key);
            }
        }
    }
}

#[test]
fn expanding_keeps_what_a_port_converted() {
    let inner = Graph::default()
        .with_param("x", Value::Float(0.0))
        .with_node("size", Node::new("length").with("x", Input::param("x")))
        .with_output("out", Input::link("size"));
    let user = Node::of_subgraph("first").with("x", Input::link("uv"));
    let mut editor = open(&chain_effect().with_subgraph("first", inner).with_node("edge", user));
    let before = color(&editor);
    editor.select(&["edge"]);
    editor.command(GraphCommand::ExpandSubgraph);
    assert_eq!((color(&editor), before[0]), (before, 0.3));
}

#[test]
fn a_selection_with_a_gap_is_refused() {
    let mut editor = chain();
    editor.select(&["uv", "edge"]);
    editor.chord(CTRL, Key::G);
    assert!(
        editor.shows("the subgraph → Distance → the subgraph") && !editor.document().is_dirty()
    );
}

#[test]
fn a_matrix_that_enters_a_selection_becomes_an_input() {
    let reader = Node::new("matrix_columns").with("matrix", Input::link("clock"));
    let effect = chain_effect().with_node("clock", Node::new("matrix_from_columns"));
    let mut editor = open(&effect.with_node("spare", reader));
    editor.select(&["spare"]);
    editor.chord(CTRL, Key::G);
    assert_eq!(editor.source(editor.selected()[0], "matrix").unwrap(), "clock");
    assert_eq!(editor.document().compiled().diagnostics, []);
}

#[test]
fn entering_and_leaving_changes_no_byte() {
    let (mut editor, id) = folded();
    editor.chord(CTRL, Key::S);
    let (text, place) = (editor.desk.read("graph.ron"), editor.card(&id));
    editor.double_click_at(editor.title(&id));
    assert_eq!(*editor.document().scope(), Scope::Subgraph("Subgraph".into()));
    assert!(editor.rect("Canvas").contains_rect(editor.card("dist").union(editor.card("."))));
    editor.chord(Modifiers::SHIFT, Key::Tab);
    assert_eq!((editor.selected(), editor.card(&id)), (vec![id.as_str()], place));
    editor.key(Key::Tab);
    editor.click("Whole effect");
    assert_eq!(*editor.document().scope(), Scope::Root);
    assert!(editor.text() == text && !editor.document().is_dirty());
}

#[test]
fn edits_inside_reach_every_user_and_ports_are_named_there() {
    let (mut editor, id) = folded();
    let before = color(&editor);
    editor.key(Key::Tab);
    editor.click("Smoothstep Low");
    editor.enter("0.2");
    assert_ne!(color(&editor), before);
    editor.one_step(|editor| editor.connect("dist", ".", ""));
    editor.click_at(editor.input_pin(".", "out 2"));
    editor.click("Rename Output");
    editor.enter("distance");
    editor.double_click_at(editor.rect("uv node").center());
    editor.enter("place");
    editor.command(GraphCommand::LeaveSubgraph);
    assert!(editor.shows("Subgraph distance output"), "{:?}", editor.labels());
    assert_eq!(editor.source(&id, "place").unwrap(), "uv");
}

#[test]
fn undoing_the_subgraph_from_inside_it_comes_back_out() {
    let (mut editor, _) = folded();
    editor.key(Key::Tab);
    editor.undo();
    assert_eq!(*editor.document().scope(), Scope::Root);
    assert!(editor.shows("Distance node"));
}

#[test]
fn a_subgraph_cannot_be_put_inside_itself() {
    let (mut editor, _) = folded();
    editor.key(Key::Tab);
    let before = editor.text();
    editor.hover(editor.rect("Canvas").center());
    editor.key(Key::Space);
    editor.enter("Subgraph");
    assert!(editor.shows("cannot contain itself: Subgraph → Subgraph"), "{:?}", editor.labels());
    assert_eq!(editor.text(), before);
}

#[test]
fn a_subgraph_is_shared_as_a_file_found_in_search_and_expanded_from_there() {
    let (mut editor, id) = folded();
    let before = color(&editor);
    save_as(&mut editor, "soft disc.ron");
    assert_eq!(editor.effect().graph.nodes[&id].subgraph(), Some("soft disc.ron"));
    assert!(editor.effect().subgraphs.is_empty());
    assert_eq!(color(&editor), before);

    let second = editor.add(editor.at(620.0, 330.0), "soft disc");
    assert_eq!(editor.effect().graph.nodes[&second].subgraph(), Some("soft disc.ron"));
    editor.select(&[&id]);
    editor.command(GraphCommand::ExpandSubgraph);
    assert_eq!((color(&editor), editor.kind("edge")), (before, "smoothstep"));

    editor.select(&[&second]);
    editor.key(Key::Tab);
    assert_eq!(editor.document().path(), Some(editor.desk.path("soft disc.ron").as_path()));
}

#[test]
fn saving_a_subgraph_over_a_file_that_it_uses_is_refused_with_the_chain_named() {
    let wrapping = |file: &str| {
        Graph::default()
            .with_node("inner", Node::of_subgraph(file))
            .with_output("out", Input::link("inner"))
    };
    let file =
        |graph| document::write(&Effect { graph, ..Effect::default() }.with_pass(Pass::new("p")));
    let outer = chain_effect().with_subgraph("top", wrapping("middle.ron"));
    let mut editor = open(&outer.with_node("spare", Node::of_subgraph("top")));
    let base = file(Graph::default().with_output("out", 0.5));
    let path = editor.desk.write("base.ron", &base);
    editor.desk.write("middle.ron", file(wrapping("base.ron")));
    editor.document_mut().save_subgraph("top", &path, |_| Ok::<_, std::io::Error>(()));
    editor.settle();
    assert!(editor.shows("base.ron → middle.ron → base.ron"), "{:?}", editor.labels());
    assert!(editor.desk.read("base.ron") == base && !editor.document().is_dirty());
}

#[test]
fn a_missing_file_leaves_a_placeholder_that_keeps_its_wires() {
    let (mut editor, id) = folded();
    save_as(&mut editor, "disc.ron");
    editor.chord(CTRL, Key::S);
    let text = editor.desk.read("graph.ron");
    std::fs::remove_file(editor.desk.path("disc.ron")).unwrap();
    let mut editor = editor.desk.launch(Graphics::None, &["graph.ron"]);
    let graph_view = editor.document().graph_view();
    assert!(graph_view.card(&id).unwrap().diagnostics[0].message.contains("disc.ron"));
    assert_eq!(graph_view.wires.len(), 2);
    editor.chord(CTRL, Key::S);
    assert_eq!(editor.desk.read("graph.ron"), text);
}

#[test]
fn a_place_inside_a_subgraph_is_revealed_there() {
    let (mut editor, id) = folded();
    editor.document_mut().reveal(&Location::Node { path: vec![id, "dist".into()], port: None });
    editor.settle();
    assert_eq!(
        (editor.document().breadcrumbs(), editor.selected()),
        (&["Subgraph".to_owned()][..], vec!["dist"])
    );
}

#[test]
fn inside_a_subgraph_nodes_show_what_the_entered_node_is_given() {
    let halve = Graph::default()
        .with_param("x", Value::Float(8.0))
        .with_node("half", Node::new("multiply").with("a", Input::param("x")).with("b", 0.5))
        .with_output("out", Input::link("half"));
    let wrap = Graph::default()
        .with_param("x", Value::Vec2([0.0; 2]))
        .with_node("half", Node::of_subgraph("halve").with("x", Input::param("x")))
        .with_output("out", Input::link("half"));
    let effect = chain_effect().with_subgraph("halve", halve).with_subgraph("wrap", wrap);
    let effect = effect.with_node("clock", Node::of_subgraph("halve"));
    let effect = effect.with_node("edge", Node::of_subgraph("halve").with("x", 3.0));
    let mut editor =
        open(&effect.with_node("spare", Node::of_subgraph("wrap").with("x", Input::link("uv"))));
    for (user, depth, expected) in [("clock", 1, 4.0), ("edge", 1, 1.5), ("spare", 2, 0.15)] {
        for id in [user, "half"].into_iter().take(depth) {
            editor.double_click_at(editor.title(id));
        }
        let compiled = editor.document().scope_compiled();
        assert_eq!(compiled.diagnostics, []);
        let step = compiled.nodes["half"].outputs[0].step;
        assert_eq!(evaluate(&compiled.program, step, &Pixel), [expected; 4]);
        editor.click("Whole effect");
        assert_eq!(editor.selected(), [user]);
    }
}

#[test]
fn a_subgraph_that_was_fed_by_the_uv_reads_it_wherever_it_is_used() {
    let (mut editor, id) = folded();
    let before = color(&editor);
    save_as(&mut editor, "disc.ron");
    let user = Node::of_subgraph("../disc.ron");
    let effect = chain_effect().with_node("edge", user);
    editor.desk.write("other/user.ron", document::write(&effect));
    assert_eq!(editor.source(&id, "uv").unwrap(), "uv");

    assert_eq!(color(&editor.desk.launch(Graphics::None, &["disc.ron"])), before);
    let mut other = editor.desk.launch(Graphics::None, &["other/user.ron"]);
    assert_eq!(color(&other), before);
    other.select(&["edge"]);
    other.command(GraphCommand::ExpandSubgraph);
    assert_eq!((color(&other), other.kind("edge")), (before, "smoothstep"));
}

#[test]
fn a_new_input_defaults_to_the_scene_input_that_its_wire_carried() {
    let from = |kind: &str, port: &str| Node::new(kind).with(port, Input::link("source"));
    let pixels = Node::new("screen_position").with("mapping", Value::Choice("Pixels".into()));
    let alpha = Node::new("abs").with("x", Input::link("source.a"));
    for (source, reader, expected) in [
        (Node::new("time"), from("abs", "x"), Some("time")),
        (Node::new("normal"), from("abs", "x"), Some("world_normal")),
        (Node::new("screen_position"), from("circle", "uv"), Some("screen_uv")),
        (Node::new("reroute").with("value", Input::link("uv")), from("abs", "x"), Some("uv")),
        (Node::new("panner"), from("abs", "x"), Some("uv")),
        (Node::new("vec2"), from("circle", "uv"), Some("uv")),
        (Node::new("vec2"), from("abs", "x"), None),
        (pixels, from("abs", "x"), None),
        (Node::new("vertex_color"), alpha, None),
    ] {
        let effect = chain_effect().with_node("source", source.clone()).with_node("reader", reader);
        let mut document = OpenDocument::new(effect, None);
        document.select(Selection::of_nodes(["reader"]));
        document.run(GraphCommand::MakeSubgraph, Pos2::ZERO);
        let input = document.effect().subgraphs["Subgraph"].params.values().next().unwrap();
        assert_eq!(input.scene_input.as_deref(), expected, "{source:?}");
    }
}

/// Each scene input has numbers of its own.
struct Distinct;

impl Environment for Distinct {
    fn scene(&self, input: SceneInput, _: usize) -> [f32; 4] {
        [1.0, 2.0, 4.0, 8.0].map(|lane| lane + input as usize as f32)
    }
}

#[test]
fn each_scene_default_reads_the_same_inside_and_once_expanded() {
    for name in scene_defaults().filter_map(|default| default.label()) {
        let mut inner = Graph::default()
            .with_node("size", Node::new("abs").with("x", Input::param("x")))
            .with_output("out", Input::link("size"));
        let param = Param { scene_input: Some(name.into()), ..Param::new(Value::Vec4([0.0; 4])) };
        inner.params.insert("x".into(), param);
        let effect = chain_effect().with_subgraph("part", inner);
        let mut document =
            OpenDocument::new(effect.with_node("edge", Node::of_subgraph("part")), None);
        let numbers = |document: &OpenDocument, id: &str| {
            let compiled = document.scope_compiled();
            assert_eq!(compiled.diagnostics, []);
            evaluate(&compiled.program, compiled.nodes[id].outputs[0].step, &Distinct)
        };
        let outside = numbers(&document, "edge");
        assert_ne!(outside[0], 0.0, "{name}");
        document.select(Selection::of_nodes(["edge"]));
        document.enter("part");
        assert_eq!(numbers(&document, "size"), outside, "{name}");
        document.reveal(&Location::node("edge"));
        document.run(GraphCommand::ExpandSubgraph, Pos2::ZERO);
        assert_eq!(numbers(&document, "size"), outside, "{name}");
    }
}

#[test]
fn an_inputs_default_is_chosen_in_the_panel() {
    let (mut editor, _) = folded();
    editor.key(Key::Tab);
    editor.reveal(Pane::Parameters);
    let default = |editor: &Editor| editor.document().graph().params["reach"].scene_input.clone();
    editor.choose(&["Parameter reach", "Default", "Time"]);
    assert_eq!(default(&editor).as_deref(), Some("time"));
    editor.choose(&["Default", "Its value"]);
    assert_eq!(default(&editor), None);
}

fn expanded(effect: Effect, inner: Graph) -> OpenDocument {
    let effect = effect.with_subgraph("part", inner.with_output("out", Input::link("n0")));
    let mut document = OpenDocument::new(effect.with_node("it", Node::of_subgraph("part")), None);
    document.select(Selection::of_nodes(["it"]));
    document.run(GraphCommand::ExpandSubgraph, Pos2::ZERO);
    assert_eq!(document.take_notice(), None);
    document
}

#[test]
fn thousands_of_nodes_that_need_new_ids_get_different_ones() {
    // Among so many, about seventeen pairs draw the same random suffix.
    let mut graph = Graph::default();
    for index in 0..4300 {
        graph.layout.insert(format!("n{index}"), [0, 40 * index]);
        graph = graph.with_node(format!("n{index}"), Node::new("reroute"));
    }
    let document = expanded(Effect { graph: graph.clone(), ..Effect::default() }, graph);
    assert_eq!(document.graph().nodes.len(), 8600);
}

#[test]
fn a_node_that_only_lies_on_a_frame_is_not_taken_by_it_on_expanding() {
    let mut inner = Graph::default().with_node("n0", Node::new("uv"));
    inner.frames.insert("frame".into(), Frame { size: (600, 600), ..Frame::default() });
    inner.layout.insert("n0".into(), [100, 100]);
    inner.parents.insert("n0".into(), String::new());
    let document = expanded(Effect::default(), inner);
    let frame = Selection::of_frame(document.graph().frames.keys().next().unwrap());
    assert_eq!(frame.with_contents(document.graph_view(), document.graph()), frame);
}
