//! The clock and its bar.

use std::time::Duration;

use fxloom::document::{Effect, Input, Node, Pass};
use fxloom::types::ColorSpace;
use fxloom::ui::Pane;
use fxloom::ui::commands::Command;
use fxloom::ui::panels::PanelCommand;

use crate::ui_support::Editor;
use crate::{assert_near, disc, open, open_drawn};

/// As bright as the seconds that have passed.
fn dawn() -> Effect {
    let effect = Effect { color_space: ColorSpace::Gamma, ..Effect::default() };
    effect
        .with_node("time", Node::new("time"))
        .with_pass(Pass::new("main").with("color", Input::link("time")))
}

fn time(editor: &Editor) -> f32 {
    editor.app().panels().unwrap().time() as f32
}

/// How far the clock moves in 30 frames, which is half a second.
fn advance(editor: &mut Editor) -> f32 {
    let before = time(editor);
    editor.harness.run_steps(30);
    time(editor) - before
}

#[test]
fn it_plays_at_its_speed_and_pauses() {
    let mut editor = open(&dawn(), Pane::Preview);
    assert_near(advance(&mut editor), 0.5, 0.001);
    editor.fill("Speed", "1/4");
    assert_near(advance(&mut editor), 0.125, 0.001);
    editor.click("Pause");
    assert_eq!(advance(&mut editor), 0.0);
    assert!(!editor.document().is_dirty());
}

#[test]
fn stepping_scrubbing_and_typing_pause_at_that_moment() {
    let mut editor = open(&dawn(), Pane::Preview);
    editor.fill("Time", "2");
    editor.choose(&["Next frame", "Next frame", "Previous frame"]);
    assert_near(time(&editor), 2.0 + 1.0 / 60.0, 1e-5);
    editor.click("Play");
    editor.drag(editor.within("Timeline", [0.2, 0.5]), editor.within("Timeline", [0.5, 0.5]));
    assert_near(time(&editor), 5.0, 0.01);
    editor.choose(&["Rewind", "Previous frame"]);
    assert_eq!(time(&editor), 0.0);
}

#[test]
fn a_loop_keeps_time_within_its_range() {
    let mut editor = open(&dawn(), Pane::Preview);
    editor.click("Loop");
    editor.fill("Loop from", "1,6");
    editor.fill("Time", "1.7");
    editor.click("Play");
    let start = time(&editor);
    advance(&mut editor);
    assert_near(time(&editor), 1.6 + (start - 1.6 + 0.5) % 0.4, 0.001);
}

#[test]
fn the_picture_follows_the_clock_and_repaints_only_while_it_moves() {
    let is_idle = |editor: &mut Editor| editor.repaint_delay() == Duration::MAX;
    let mut editor = open_drawn(&dawn(), Pane::Preview);
    editor.harness.run_steps(10);
    assert_eq!(editor.repaint_delay(), Duration::ZERO);
    editor.fill("Time", "0.4");
    assert_eq!(editor.color_at(editor.at_uv([0.5, 0.5])), [102; 3]);
    editor.wait_until("a paused editor is idle", is_idle);

    let mut still = open_drawn(&disc(), Pane::Preview);
    assert!(still.shows("Pause"));
    still.wait_until("an effect without time is idle", is_idle);
}

#[test]
fn commands_drive_the_clock() {
    let mut editor = open(&dawn(), Pane::Preview);
    for command in [PanelCommand::PlayPause, PanelCommand::Rewind, PanelCommand::StepForward] {
        editor.run(Command::Panel(command));
    }
    assert_eq!(time(&editor), 1.0 / 60.0);
    editor.run(Command::Panel(PanelCommand::StepBack));
    editor.run(Command::Panel(PanelCommand::Loop));
    assert!(time(&editor) == 0.0 && editor.shows("Loop from"));
}

#[test]
fn the_bar_fits_the_narrowest_window() {
    let mut editor = open(&disc(), Pane::Preview);
    editor.harness.set_size(egui::vec2(800.0, 500.0));
    editor.settle();
    let across = editor.rect("Preview picture").x_range();
    for control in ["Rewind", "Timeline", "Loop"] {
        assert!(across.contains(editor.rect(control).right()), "{control} is cut off");
    }
    assert!(editor.rect("Timeline").width() > 30.0);
}
