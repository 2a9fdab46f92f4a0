//! Each edit leaves the document sound, or is refused with its reason.

use fxloom::document::{
    Edit, Effect, Graph, Input, Node, Pass, Port, Scope, fresh_id, unused_name,
};
use fxloom::types::Value;

use crate::{disc, edited, set_input};

#[track_caller]
fn assert_refused(effect: &Effect, scope: &Scope, edit: Edit, message: &str) {
    let mut after = effect.clone();
    assert_eq!(after.apply(scope, edit).unwrap_err().to_string(), message);
    assert_eq!(&after, effect);
}

fn input<'a>(effect: &'a Effect, id: &str, port: &str) -> Option<&'a Input> {
    effect.input(&Scope::Root, &Port::node(id, port))
}

fn ring() -> Scope {
    Scope::Subgraph("ring".into())
}

/// `ring` has an input and two outputs, and is used at the top and inside `halo`.
fn with_subgraphs() -> Effect {
    let ring = Graph::default()
        .with_param("width", Value::Float(0.1))
        .with_output("mask", Input::param("width"))
        .with_output("distance", 1.0);
    let users = Graph::default().with_node("user", Node::of_subgraph("ring").with("width", 0.2));
    let reader =
        Node::new("add").with("a", Input::link("user")).with("b", Input::link("user.distance"));
    let graph = users.with_node("reader", reader);
    let effect = Effect { graph: graph.clone(), ..Effect::default() };
    effect.with_subgraph("ring", ring).with_subgraph("halo", graph)
}

fn in_ring(edit: Edit) -> Effect {
    let mut effect = with_subgraphs();
    effect.apply(&ring(), edit).unwrap();
    assert_eq!(effect.subgraphs["halo"], effect.graph, "the edit reaches every user");
    effect
}

#[test]
fn a_wire_loop_is_refused_with_its_chain() {
    let refuse = |edit, chain| {
        assert_refused(
            &disc(),
            &Scope::Root,
            edit,
            &format!("this wire would make a loop: {chain}"),
        );
    };
    refuse(set_input("dist", "b", Input::link("paint")), "dist → edge → paint → dist");
    refuse(set_input("dist", "b", Input::link("dist")), "dist → dist");
}

#[test]
fn a_loop_that_a_file_brought_does_not_trap_the_search() {
    let looped = disc().with_node("uv", Node::new("sin").with("x", Input::link("edge")));
    assert_eq!(looped.graph.wire_loop("edge", "paint"), None);
}

#[test]
fn renaming_a_node_keeps_its_wires_and_place() {
    let effect = edited(&disc(), [Edit::RenameNode { from: "paint".into(), to: "颜色".into() }]);
    assert_eq!(effect.passes[0].inputs["color"], Input::link("颜色"));
    assert_eq!(effect.graph.layout["颜色"], [600, 0]);
    let rename = |to: &str| Edit::RenameNode { from: "uv".into(), to: to.into() };
    assert_refused(&effect, &Scope::Root, rename("a.b"), "a node's id cannot contain a dot");
    assert_refused(&effect, &Scope::Root, rename(" "), "a name cannot be empty");
    let taken = "the name \"edge\" belongs to another node";
    assert_refused(&effect, &Scope::Root, rename("edge"), taken);
}

#[test]
fn removing_nodes_clears_what_they_fed() {
    let effect = edited(&disc(), [Edit::RemoveNodes(vec!["paint".into(), "uv".into()])]);
    assert!(effect.passes[0].inputs.is_empty());
    assert_eq!(input(&effect, "dist", "a"), None);
    assert_eq!(effect.graph.layout.keys().collect::<Vec<_>>(), ["dist", "edge"]);
}

#[test]
fn a_parameter_is_renamed_everywhere_and_leaves_its_value_when_removed() {
    let before = disc()
        .with_node("pill", Node::new("parameter").with("value", Input::param("tint")))
        .with_pass(Pass::new("glow").with("color", Input::param("tint")));
    let renamed = edited(&before, [Edit::RenameParam { from: "tint".into(), to: "a.b c".into() }]);
    assert_eq!(input(&renamed, "paint", "a"), Some(&Input::param("a.b c")));
    assert_eq!(renamed.passes[1].inputs["color"], Input::param("a.b c"));

    let removed = edited(&before, [Edit::RemoveParam("tint".into())]);
    let tint = Value::Color([0.2, 0.6, 1.0, 1.0]);
    assert_eq!(input(&removed, "paint", "a"), Some(&tint.clone().into()));
    assert_eq!(*removed.graph.nodes["pill"], Node::new("color").with("value", tint));
}

#[test]
fn a_pass_keeps_its_place_through_a_rename() {
    let edits = [
        Edit::AddPass { index: 0, pass: Pass::new("outline") },
        Edit::Move { key: ".main".into(), to: [8, 8] },
        Edit::RenamePass { index: 1, name: "body".into() },
        Edit::MovePass { from: 1, to: 0 },
    ];
    let effect = edited(&disc(), edits);
    assert_eq!(effect.graph.layout[&effect.passes[0].layout_key()], [8, 8]);
    assert_refused(&effect, &Scope::Root, Edit::RemovePass(2), "there is no pass 3");
}

#[test]
fn a_subgraphs_parameters_are_its_users_inputs() {
    let renamed = in_ring(Edit::RenameParam { from: "width".into(), to: "size".into() });
    assert_eq!(*renamed.graph.nodes["user"], Node::of_subgraph("ring").with("size", 0.2));
    assert_eq!(renamed.subgraphs["ring"].outputs[0].input, Some(Input::param("size")));
    assert!(in_ring(Edit::RemoveParam("width".into())).graph.nodes["user"].inputs.is_empty());
}

#[test]
fn wires_follow_a_subgraphs_outputs() {
    let wires = |edit| {
        let effect = in_ring(edit);
        ["a", "b"].map(|port| Some(input(&effect, "reader", port)?.as_link()?.to_string()))
    };
    let from = |link: &str| Some(link.to_owned());
    let rename = Edit::RenameOutput { from: "distance".into(), to: "far".into() };
    assert_eq!(wires(rename), [from("user"), from("user.far")]);
    assert_eq!(
        wires(Edit::MoveOutput { from: 1, to: 0 }),
        [from("user.mask"), from("user.distance")]
    );
    assert_eq!(wires(Edit::RemoveOutput("mask".into())), [None, from("user.distance")]);
    assert_eq!(wires(Edit::RemoveOutput("distance".into())), [from("user"), None]);
}

#[test]
fn a_subgraph_cannot_contain_itself_or_vanish_while_used() {
    let effect = with_subgraphs();
    let add = Edit::AddNode { id: "n".into(), node: Node::of_subgraph("halo"), at: None };
    assert_refused(&effect, &ring(), add, "a subgraph cannot contain itself: ring → halo → ring");
    let waiting = Graph::default().with_node("n", Node::of_subgraph("gone"));
    let rename = Edit::RenameSubgraph { from: "a".into(), to: "gone".into() };
    let chain = "a subgraph cannot contain itself: gone → a → gone";
    assert_refused(&Effect::default().with_subgraph("a", waiting), &Scope::Root, rename, chain);
    let in_use = "the subgraph \"ring\" is still used by the node \"user\"";
    assert_refused(&effect, &Scope::Root, Edit::RemoveSubgraph("ring".into()), in_use);
    let renamed = in_ring(Edit::RenameSubgraph { from: "ring".into(), to: "band".into() });
    assert_eq!(renamed.graph.nodes["user"].subgraph(), Some("band"));
}

#[test]
fn new_names_avoid_those_taken() {
    let id = fresh_id("my.node", |id| id.len() < 14);
    assert!(id.starts_with("my_node_") && id.len() == 14, "{id}");
    assert_eq!(unused_name("glow", |name| ["glow", "glow 2"].contains(&name)), "glow 3");
}
