//! The document: its file format, edits, undo and clipboard.

mod canonical;
mod edits;
mod files;
mod fragments;
mod history;
mod lossless;
mod merging;
mod random;
mod random_edits;
mod reading;

use fxloom::document::{Edit, Effect, History, Input, Port, Scope, read};

const DISC: &str = include_str!("samples/disc.ron");
/// Has a comment, numbered from `c01`, and something unknown in every kind of place.
const ANNOTATED: &str = include_str!("samples/annotated.ron");

fn disc() -> Effect {
    read(DISC).unwrap()
}

fn edited(effect: &Effect, edits: impl IntoIterator<Item = Edit>) -> Effect {
    let mut effect = effect.clone();
    edits.into_iter().for_each(|edit| effect.apply(&Scope::Root, edit).unwrap());
    effect
}

fn record(history: &mut History, gesture: Option<u64>, scope: &Scope, edit: Edit) {
    history.change(gesture, edit.label(), |effect| effect.apply(scope, edit)).unwrap();
}

fn set_input(id: &str, port: &str, input: impl Into<Input>) -> Edit {
    Edit::SetInput { port: Port::node(id, port), input: Some(input.into()) }
}
