//! Any sequence of edits keeps the document sound, survives saving, and undoes to the same bytes.

use fxloom::document::{Effect, Graph, History, Input, read, write};

use crate::{ANNOTATED, DISC, random, record};

fn assert_sound(effect: &Effect) {
    let pass_inputs = effect.passes.iter().flat_map(|pass| pass.inputs.values());
    pass_inputs.for_each(|input| assert_has_source(&effect.graph, input));
    for graph in effect.subgraphs.values().chain([&effect.graph]) {
        let outputs = graph.outputs.iter().filter_map(|output| output.input.as_ref());
        let inputs = graph.nodes.values().flat_map(|node| node.inputs.values());
        inputs.chain(outputs).for_each(|input| assert_has_source(graph, input));
        assert!(
            graph.layout.keys().all(|key| key.starts_with('.') || graph.nodes.contains_key(key))
        );
        for (id, node) in &graph.nodes {
            node.links().for_each(|link| assert_eq!(graph.wire_loop(&link.node, id), None));
        }
    }
    for (outer, graph) in &effect.subgraphs {
        let used = graph.nodes.values().filter_map(|node| node.subgraph());
        used.for_each(|inner| assert_eq!(effect.subgraph_loop(outer, inner), None));
    }
}

fn assert_has_source(graph: &Graph, input: &Input) {
    match input {
        Input::Link(link) => assert!(graph.nodes.contains_key(&link.node), "{link}"),
        Input::Param(name) => assert!(graph.params.contains_key(name), "{name}"),
        Input::Value(_) => {}
    }
}

fn run(start: &str, seed: u64) {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut history = History::new(read(start).unwrap());
    let mut states = vec![write(history.effect())];
    for _ in 0..150 {
        let before = history.effect().clone();
        let (scope, edit) = (random::scope(&mut random), random::edit(&mut random));
        let mut direct = before.clone();
        if direct.apply(&scope, edit.clone()).is_err() {
            assert_eq!(direct, before, "seed {seed}: {edit:?} was refused half-way");
            continue;
        }
        record(&mut history, None, &scope, edit);
        assert_sound(history.effect());
        if *history.effect() != before {
            states.push(write(history.effect()));
        }
    }
    assert!(states.len() > 15, "seed {seed}: too few edits were accepted");
    for state in states.iter().rev() {
        let reread = read(state).unwrap_or_else(|error| panic!("seed {seed}: {error}\n{state}"));
        assert_eq!(&write(&reread), state, "seed {seed}");
        assert_eq!(reread.unknowns().len(), history.effect().unknowns().len(), "seed {seed}");
        // A comment whose line was removed is read back where it moved to.
        assert!(start == ANNOTATED || reread == *history.effect(), "seed {seed}\n{state}");
        assert_eq!(&write(history.effect()), state, "seed {seed}");
        history.undo();
    }
    assert!(history.is_saved());
    while history.redo() {}
    assert_eq!(Some(&write(history.effect())), states.last(), "seed {seed}");
}

#[test]
fn on_a_plain_file() {
    (0..25).for_each(|seed| run(DISC, seed));
}

#[test]
fn on_a_file_full_of_comments_and_unknown_things() {
    (100..115).for_each(|seed| run(ANNOTATED, seed));
}
