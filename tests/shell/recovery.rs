//! Work that outlives the process, or its graphics device.

use std::path::PathBuf;

use egui::Key;

use crate::ui_support::{CTRL, Desk, Editor, Graphics};
use crate::{DISC, assert_shows, on_disc, on_example, radius, saved, set_radius, tabs};

const OFFER: &str = "Recover unsaved work?";

fn drafts(desk: &Desk) -> Vec<PathBuf> {
    let files = std::fs::read_dir(desk.home().join("recovery")).into_iter().flatten();
    let files = files.map(|entry| entry.unwrap().path());
    files.filter(|file| file.extension().is_some_and(|it| it == "draft")).collect()
}

/// Leaves the disk as a kill at this moment would: whatever the editor does while it closes is undone.
fn kill(editor: Editor) -> Desk {
    let desk = editor.desk.clone();
    let files: Vec<_> =
        drafts(&desk).into_iter().map(|file| (std::fs::read(&file).unwrap(), file)).collect();
    drop(editor);
    drafts(&desk).into_iter().for_each(|file| std::fs::remove_file(file).unwrap());
    files.into_iter().for_each(|(bytes, file)| std::fs::write(file, bytes).unwrap());
    desk
}

/// No frame runs meanwhile, as none does in a window left alone.
fn wait_for_draft(editor: &Editor, text: &str) {
    let has_text = |file: &PathBuf| std::fs::read_to_string(file).is_ok_and(|it| it.contains(text));
    let is_written = (0..3000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(20));
        drafts(&editor.desk).iter().any(has_text)
    });
    assert!(is_written, "no draft holds {text:?}");
}

/// Dropping the editor writes at once the draft that a kill would find a second later.
fn left_with_an_edit() -> Desk {
    let mut editor = on_disc();
    set_radius(&mut editor, 0.4375);
    editor.desk.clone()
}

#[test]
fn edits_and_untitled_tabs_come_back_after_a_kill() {
    let mut editor = on_example();
    editor.chord(CTRL, Key::A);
    editor.key(Key::H);
    let untitled = editor.effect().clone();
    editor.drop_file(&editor.desk.write("graph.ron", DISC));
    set_radius(&mut editor, 0.4375);
    wait_for_draft(&editor, "collapsed");
    wait_for_draft(&editor, "0.4375");

    let mut editor = kill(editor).launch(Graphics::None, &["graph.ron"]);
    editor.click("Recover");
    assert_eq!(tabs(&editor), ["flame_outline*", "graph*"]);
    assert_eq!(radius(editor.effect()), 0.4375);
    editor.chord(CTRL, Key::S);
    assert_eq!(radius(&saved(&editor, "graph.ron")), 0.4375);
    editor.click("flame_outline* tab");
    assert_eq!(editor.effect(), &untitled);
    assert_shows(&editor, "No faults");
}

#[test]
fn recovered_work_survives_a_second_kill_at_once() {
    let mut editor = left_with_an_edit().launch(Graphics::None, &[]);
    editor.click("Recover");
    let mut editor = kill(editor).launch(Graphics::None, &[]);
    editor.click("Recover");
    assert_eq!((tabs(&editor), radius(editor.effect())), (vec!["graph*".into()], 0.4375));
}

#[test]
fn not_now_keeps_the_draft_and_discard_removes_it() {
    let desk = left_with_an_edit();
    desk.launch(Graphics::None, &[]).click("Not Now");
    desk.launch(Graphics::None, &[]).click("Discard");
    assert!(!desk.launch(Graphics::None, &[]).shows(OFFER));
    assert_eq!(desk.read("graph.ron"), DISC);
}

#[test]
fn recovered_work_does_not_silently_replace_a_later_save() {
    let desk = left_with_an_edit();
    desk.write("graph.ron", DISC.replace("0.25", "0.2"));
    let mut editor = desk.launch(Graphics::None, &[]);
    editor.click("Recover");
    editor.chord(CTRL, Key::S);
    assert_shows(&editor, "The file has changed");
}

#[test]
fn a_running_windows_draft_is_not_offered_to_another() {
    let mut first = on_disc();
    set_radius(&mut first, 0.4375);
    wait_for_draft(&first, "0.4375");
    assert!(!first.desk.launch(Graphics::None, &[]).shows(OFFER));
    let desk = kill(first);
    let second = desk.launch(Graphics::None, &[]);
    assert_shows(&second, OFFER);
    assert!(!desk.launch(Graphics::None, &[]).shows(OFFER));
}

#[test]
fn saving_or_discarding_leaves_no_draft() {
    for ending in ["Save", "Don’t Save"] {
        let mut editor = on_disc();
        set_radius(&mut editor, 0.4375);
        wait_for_draft(&editor, "0.4375");
        editor.chord(CTRL, Key::W);
        editor.click(ending);
        let desk = editor.desk.clone();
        drop(editor);
        assert_eq!(drafts(&desk), [] as [PathBuf; 0]);
    }
}

#[test]
fn an_autosave_that_cannot_write_says_so() {
    let mut editor = on_disc();
    std::fs::write(editor.desk.home().join("recovery"), "in the way").unwrap();
    set_radius(&mut editor, 0.4);
    editor.wait_until("the failure shows", |editor| editor.shows("Autosave cannot write"));
}

#[test]
fn a_lost_device_hands_the_tabs_and_their_history_to_a_new_window() {
    let mut editor = Editor::on_text(Graphics::Gpu, DISC);
    set_radius(&mut editor, 0.4);
    editor.lose_device();
    editor.wait_until("the loss is noticed", |editor| editor.app().device_loss().is_some());

    let mut editor = editor.reopen();
    assert_eq!(editor.app().device_loss(), None);
    assert_shows(&editor, "graphics device was lost");
    editor.click("graph* tab");
    editor.wait_until("the preview draws again", |editor| {
        let shown = crate::preview_picture(editor);
        shown.get_pixel(shown.width() / 2, shown.height() / 2).0 == [255; 4]
    });
    editor.chord(CTRL, Key::Z);
    assert_eq!(radius(editor.effect()), 0.3);
}
