//! Real git merges two branches that edit different things, however close in the file.

use std::fs;
use std::path::Path;
use std::process::Command;

use fxloom::document::{Edit, Effect, Node, Param, Port, load, save, write};
use fxloom::types::Value;

use crate::{edited, set_input};

const NAMES: [&str; 3] = ["a", "b", "c"];

fn git(folder: &Path, arguments: &str) -> bool {
    let mut git = Command::new("git");
    // Run from a hook, git would otherwise work on the repository that the tests are in.
    git.env_clear().envs(std::env::var_os("PATH").map(|path| ("PATH", path)));
    git.args(["-c", "user.name=Test", "-c", "user.email=test@example.com"]);
    git.args(arguments.split(' ')).current_dir(folder).output().unwrap().status.success()
}

/// Nodes and parameters that are all alike, which gives a diff the least to hold on to.
fn base() -> Effect {
    NAMES.iter().fold(Effect::default(), |effect, &name| {
        let node = Node::new("add").with("a", 1.0).with("b", 1.0);
        let add = Edit::AddNode { id: name.into(), node, at: Some([0, 0]) };
        edited(&effect.with_param(name, Value::Float(1.0)), [add])
    })
}

/// Each changes or moves the node and the parameter with this name.
fn changes(name: &str) -> Vec<Vec<Edit>> {
    let param = |param| Edit::ChangeParam { name: name.into(), param };
    let clear = |port| Edit::SetInput { port: Port::node(name, port), input: None };
    let one = Param::new(Value::Float(1.0));
    vec![
        vec![
            set_input(name, "a", 2.0),
            set_input(name, "b", 2.0),
            param(Param::new(Value::Int(2))),
        ],
        vec![Edit::Move { key: name.into(), to: [5, 5] }],
        vec![
            Edit::SetLabel { id: name.into(), label: Some("Sum".into()) },
            param(Param { range: Some((0.0, 1.0)), ..one }),
        ],
        vec![clear("a"), clear("b")],
    ]
}

fn removal(name: &str) -> Vec<Edit> {
    vec![Edit::RemoveNodes(vec![name.into()]), Edit::RemoveParam(name.into())]
}

fn addition(name: &str) -> Vec<Edit> {
    let node = Node::new("add").with("a", 1.0).with("b", 1.0);
    vec![
        Edit::AddNode { id: name.into(), node, at: Some([0, 0]) },
        Edit::AddParam { name: name.into(), param: Param::new(Value::Float(1.0)) },
    ]
}

/// Merges in a repository of its own, and leaves the result in `graph.ron`.
fn merge(folder: &Path, ours: &[Edit], theirs: &[Edit]) -> bool {
    let commit = |edits: &[Edit]| {
        save(&edited(&base(), edits.to_vec()), &folder.join("graph.ron")).unwrap();
        assert!(git(folder, "add graph.ron") && git(folder, "commit -m edit"));
    };
    assert!(git(folder, "init --template= -b theirs"));
    commit(&[]);
    commit(theirs);
    assert!(git(folder, "checkout -b ours HEAD~"));
    commit(ours);
    git(folder, "merge --no-edit theirs")
}

#[track_caller]
fn assert_merges(ours: &[Edit], theirs: &[Edit]) {
    let folder = tempfile::tempdir().unwrap();
    merge(folder.path(), ours, theirs);
    let merged = fs::read_to_string(folder.path().join("graph.ron")).unwrap();
    let both = edited(&base(), [ours, theirs].concat());
    assert!(merged == write(&both), "{ours:?}\n{theirs:?}\n{merged}");
}

#[test]
fn changes_and_moves_of_neighbours_merge() {
    for ours in changes("a") {
        changes("b").iter().for_each(|theirs| assert_merges(&ours, theirs));
    }
}

#[test]
fn a_removal_merges_with_a_change_to_its_neighbour() {
    for (removed, changed) in [("a", "b"), ("b", "a"), ("b", "c"), ("c", "b")] {
        changes(changed).iter().for_each(|theirs| assert_merges(&removal(removed), theirs));
    }
    assert_merges(&removal("a"), &removal("c"));
}

#[test]
fn an_addition_merges_with_a_change_to_its_neighbour() {
    for (added, changed) in [("0", "a"), ("a2", "a"), ("a2", "b"), ("d", "c")] {
        changes(changed).iter().for_each(|theirs| assert_merges(&addition(added), theirs));
    }
    assert_merges(&addition("a2"), &addition("b2"));
}

/// No layout can avoid this: once both are gone, no line is left between the two changes.
#[test]
fn removing_or_adding_at_the_same_spot_is_a_conflict_and_never_a_wrong_merge() {
    for (ours, theirs) in [
        (removal("a"), removal("b")),
        (removal("a"), addition("a2")),
        (addition("a1"), addition("a2")),
    ] {
        let folder = tempfile::tempdir().unwrap();
        assert!(!merge(folder.path(), &ours, &theirs), "{ours:?} {theirs:?}");
        let error = load(&folder.path().join("graph.ron")).unwrap_err().to_string();
        assert!(error.contains("merge conflict"), "{error}");
    }
}

#[test]
fn a_true_conflict_is_called_one() {
    let folder = tempfile::tempdir().unwrap();
    assert!(!merge(folder.path(), &[set_input("b", "a", 2.0)], &[set_input("b", "a", 3.0)]));
    let error = load(&folder.path().join("graph.ron")).unwrap_err().to_string();
    assert!(error.contains("graph.ron:25: merge conflict"), "{error}");
}
