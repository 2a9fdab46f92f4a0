//! One gesture is one undo step.

use std::sync::Arc;

use fxloom::document::{Edit, Effect, History, Node, Scope};

use crate::{disc, edited, record, set_input};

fn drag(history: &mut History, gesture: u64, values: &[f32]) {
    for &value in values {
        record(history, Some(gesture), &Scope::Root, set_input("edge", "high", value));
    }
}

fn disc_at(value: f32) -> Effect {
    edited(&disc(), [set_input("edge", "high", value)])
}

#[test]
fn a_drag_over_many_frames_is_one_step() {
    let mut history = History::new(disc());
    drag(&mut history, 1, &[0.5, 0.6, 0.7]);
    history.end_gesture();
    drag(&mut history, 1, &[0.8]);
    drag(&mut history, 2, &[0.9]);
    assert_eq!(history.undo_label(), Some("Change Value"));
    for value in [0.8, 0.7, 0.4] {
        assert!(history.undo());
        assert_eq!(history.effect(), &disc_at(value));
    }
    assert!(!history.undo() && history.redo());
    assert_eq!(history.effect(), &disc_at(0.7));
}

#[test]
fn a_drag_that_is_cancelled_or_ends_where_it_began_is_no_step() {
    let mut history = History::new(disc());
    drag(&mut history, 1, &[0.5]);
    history.undo();
    drag(&mut history, 2, &[0.9, 0.4]);
    drag(&mut history, 3, &[0.9]);
    assert_eq!(history.redo_label(), None);
    history.cancel_gesture();
    assert_eq!((history.undo_label(), history.effect()), (None, &disc()));
    assert!(history.redo());
    assert_eq!(history.effect(), &disc_at(0.5));
}

#[test]
fn a_step_with_a_refused_edit_changes_nothing() {
    let mut history = History::new(disc());
    let result = history.change(None, "Two", |effect| {
        effect.apply(&Scope::Root, set_input("edge", "high", 0.9))?;
        effect.apply(&Scope::Root, Edit::RemoveParam("absent".into()))
    });
    assert!(result.is_err());
    assert_eq!((history.undo_label(), history.effect()), (None, &disc()));
}

#[test]
fn the_saved_state_is_recognised_by_any_route() {
    let mut history = History::new(disc());
    drag(&mut history, 1, &[0.5]);
    assert!(!history.is_saved());
    history.mark_saved();
    history.undo();
    assert!(!history.is_saved());
    drag(&mut history, 2, &[0.5]);
    assert!(history.is_saved());
    history.mark_unsaved();
    assert!(!history.is_saved());
}

#[test]
fn one_change_among_thousands_of_shared_nodes_is_noticed() {
    let ids: Vec<String> = (0..3000).map(|index| format!("n{index}")).collect();
    let effect = ids.iter().fold(Effect::default(), |it, id| it.with_node(id, Node::new("sin")));
    let mut history = History::new(effect.clone());
    for id in &ids {
        record(&mut history, None, &Scope::Root, set_input(id, "x", 1.0));
        let other = if id == "n0" { "n1" } else { "n0" };
        assert!(Arc::ptr_eq(&history.effect().graph.nodes[other], &effect.graph.nodes[other]));
        assert!(!history.is_saved() && history.undo() && history.is_saved(), "{id}");
    }
}

#[test]
fn rewriting_reaches_undo_and_redo() {
    let mut history = History::new(disc());
    drag(&mut history, 1, &[0.5]);
    drag(&mut history, 2, &[0.6]);
    history.undo();
    history.rewrite(|effect| effect.sprite_padding = 0.25);
    assert!(history.undo() && history.is_saved() && history.effect().sprite_padding == 0.25);
    assert!(history.redo() && history.redo() && history.effect().sprite_padding == 0.25);
}
