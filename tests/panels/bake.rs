//! The Bake dialog.

use egui::{Key, Modifiers, ViewportCommand};
use fxloom::document::{Background, Effect, Input, Node, SavedBake};
use fxloom::ui::Pane;

use crate::ui_support::Editor;
use crate::{disc, open_drawn};

fn baking(effect: &Effect) -> Editor {
    let mut editor = open_drawn(effect, Pane::Preview);
    editor.choose(&["Pause", "Rewind", "Bake"]);
    editor.fill("Frame size width", "16");
    editor.fill("Frame size height", "8");
    editor
}

fn finish(editor: &mut Editor) {
    editor.wait_until("the bake is over", |editor| editor.shows("Start Baking"));
}

#[test]
fn a_nodes_output_bakes_to_a_flipbook_with_a_warning_that_it_does_not_loop() {
    let mut editor = baking(&disc().with_node("clock", Node::new("time")));
    let flipbook = editor.rect("Kind Flipbook");
    editor.choose(&["Kind Still", "Kind GIF"]);
    assert_eq!(editor.rect("Kind Flipbook"), flipbook);
    editor.click("Kind Flipbook");
    editor.pick("Bake from", "Time (clock)");
    for (field, text) in [("Frames", "6"), ("Frame rate", "10"), ("Columns", "2")] {
        editor.fill(field, text);
    }
    editor.tap("Holds Data");
    assert!(editor.shows("2 × 3 frames on a sheet of 32 × 24 pixels"));
    editor.click("Start Baking");
    finish(&mut editor);
    let sheet = image::open(editor.desk.path("graph_baked.png")).unwrap().into_rgba8();
    assert_eq!(sheet.dimensions(), (32, 24));
    assert_eq!([(0, 0), (0, 8), (0, 16)].map(|(x, y)| sheet.get_pixel(x, y)[0]), [0, 51, 102]);
    assert!(editor.shows("last frame"), "{:?}", editor.labels());
    let saved = &editor.document().effect().bakes["graph_baked.png"];
    assert_eq!(
        (saved.frames, saved.duration, saved.node.as_deref()),
        (6, Some(0.6), Some("clock"))
    );
}

#[test]
fn a_one_shot_plays_first_keeps_its_duration_and_opens_as_it_was_baked() {
    let mut effect = disc().with_node("played", Node::new("progress"));
    effect.timing.duration = Some(0.8);
    let mut editor = baking(&effect);
    editor.wait_until("the frames play", |editor| editor.shows(", at 0."));
    assert!(!editor.desk.path("graph_baked.png").exists());
    editor.click("Frames usual 32");
    assert!(editor.shows("8 × 4 frames on a sheet of 128 × 32 pixels, lasting 0.8 s."));
    editor.click("Start Baking");
    editor.wait_until("it is saved", |editor| !editor.document().effect().bakes.is_empty());

    let mut editor = baking(editor.document().effect());
    assert!(editor.shows("8 × 4 frames"));
    editor.click("Saved bake forget");
    assert!(editor.document().effect().bakes.is_empty());
}

#[test]
fn it_asks_before_overwriting_any_frame_of_a_sequence() {
    let mut editor = baking(&disc());
    editor.choose(&["Kind Sequence", "Format PNG 16-bit", "Only some frames"]);
    editor.fill("Frame range first", "2");
    editor.fill("Frame range last", "3");
    editor.fill("Save as", "disc_##.png");
    editor.desk.write("disc_03.png", "precious");
    editor.choose(&["Start Baking", "Keep and Go Back"]);
    assert_eq!(editor.desk.read("disc_03.png"), "precious");
    assert!(!editor.desk.path("disc_02.png").exists());

    editor.choose(&["Start Baking", "Overwrite"]);
    finish(&mut editor);
    let frame = image::open(editor.desk.path("disc_03.png")).unwrap();
    assert_eq!(frame.color(), image::ColorType::Rgba16);
    assert!(editor.desk.path("disc_02.png").exists() && !editor.desk.path("disc_04.png").exists());
}

#[test]
fn it_never_offers_to_overwrite_an_image_that_the_graph_reads() {
    let mut effect = disc();
    effect.scene.background = Background::Image("sky.png".into());
    let mut editor = baking(&effect);
    image::RgbaImage::new(1, 1).save(editor.desk.path("sky.png")).unwrap();
    editor.fill("Save as", "sky.png");
    editor.click("Start Baking");
    assert!(editor.shows("input of this job") && !editor.shows("Overwrite"));
    assert_eq!(image::open(editor.desk.path("sky.png")).unwrap().width(), 1);
}

#[test]
fn the_name_and_the_format_follow_each_other_and_bad_settings_say_why() {
    let mut editor = baking(&disc());
    editor.choose(&["Kind Still", "Format EXR", "Start Baking"]);
    finish(&mut editor);
    assert_eq!(image::open(editor.desk.path("graph_baked.exr")).unwrap().width(), 16);

    editor.fill("Save as", "fast.gif");
    editor.fill("Frame rate", "60");
    assert!(editor.shows("a GIF plays at most"));
    editor.click("Start Baking");
    assert!(!editor.shows("Cancel") && !editor.desk.path("fast.gif").exists());
}

#[test]
fn an_unsaved_graph_asks_for_a_folder_and_bakes_to_the_same_file_again() {
    let mut editor = open_drawn(&disc(), Pane::Preview);
    editor.chord(Modifiers::COMMAND, Key::N);
    editor.choose(&["Bake", "Kind Still"]);
    editor.fill("Save as", "spark");
    editor.click("Start Baking");
    assert!(editor.shows("Bake To"), "{:?}", editor.labels());
    editor.enter_path("spark.png");
    editor.click("Start Baking");
    editor.wait_until("it is saved", |editor| !editor.document().effect().bakes.is_empty());

    editor.choose(&["Close", "Bake", "Start Baking"]);
    assert!(editor.shows("spark.png already exists"), "{:?}", editor.labels());
}

#[test]
fn a_saved_bake_of_no_frames_opens() {
    let mut effect = disc();
    effect.bakes.insert("none.png".into(), SavedBake { frames: 0, ..SavedBake::default() });
    assert!(baking(&effect).shows("This cannot be baked"));
}

fn in_a_long_bake() -> Editor {
    let mut effect = disc().with_node("clock", Node::new("time"));
    effect.passes[0].inputs.insert("color".into(), Input::link("clock"));
    let mut editor = baking(&effect);
    editor.fill("Frames", "200000");
    editor.click("Start Baking");
    let is_under_way = |text: &String| text.ends_with(" of 200000") && !text.starts_with("0 ");
    editor.wait_until("frames are done", |editor| editor.labels().iter().any(is_under_way));
    editor
}

#[test]
fn a_long_bake_shows_its_progress_and_can_be_cancelled() {
    let mut editor = in_a_long_bake();
    editor.click("Cancel");
    finish(&mut editor);
    assert!(editor.shows("cancelled") && !editor.desk.path("graph_baked.png").exists());
}

#[test]
fn closing_the_window_asks_before_it_stops_a_bake() {
    let mut editor = in_a_long_bake();
    assert!(!editor.request_close());
    editor.click("Keep Baking");
    assert!(editor.shows(" of 200000") && !editor.shows("Stop the bake?"));

    assert!(!editor.request_close());
    editor.click("Stop and Quit");
    editor.wait_until("the window closes", |editor| editor.sent(&ViewportCommand::Close));
    assert!(editor.shows("cancelled") && !editor.desk.path("graph_baked.png").exists());
}

#[test]
fn quitting_goes_on_if_the_bake_ends_before_the_answer() {
    let mut editor = in_a_long_bake();
    assert!(!editor.request_close() && editor.shows("Stop the bake?"));
    editor.app().panels().unwrap().baking().unwrap().cancel();
    editor.wait_until("the question goes", |editor| !editor.shows("Stop the bake?"));
    assert!(editor.sent(&ViewportCommand::Close));
}
