//! Colours, textures, gradients, curves and choices.

use egui::Key;
use fxloom::document::{Effect, Input, Node, Pass};
use fxloom::types::{Filter, TextureValue, Value, Wrap, linear_from_srgb};
use fxloom::ui::Pane;

use crate::ui_support::{CTRL, Editor};
use crate::{assert_near, disc, open};

fn inspecting(kind: &str) -> Editor {
    let effect = Effect::default().with_node("it", Node::new(kind)).with_pass(Pass::new("main"));
    let mut editor = open(&effect, Pane::Inspector);
    editor.select("it");
    editor
}

#[test]
fn opening_the_picker_changes_nothing() {
    let color = Value::Color([2.345_678_9, -0.1, 0.123_456_7, 0.3]);
    let mut editor = open(&disc().with_param("tint", color.clone()), Pane::Parameters);
    editor.choose(&["tint", "tint hex"]);
    editor.key(Key::Enter);
    editor.key(Key::Escape);
    assert_eq!((editor.param("tint"), editor.undo_all()), (color, 0));
}

#[test]
fn hex_is_srgb_and_alpha_is_straight() {
    let mut editor = open(&disc(), Pane::Parameters);
    editor.click("tint");
    editor.fill("tint hex", "#ff8020");
    let [r, g, b] = [1.0, 128.0 / 255.0, 32.0 / 255.0];
    assert_eq!(editor.tint(), [r, g, b, 1.0]);
    editor.click_at(editor.within("tint alpha", [0.25, 0.5]));
    assert_eq!(editor.tint(), [r, g, b, 0.25]);
    editor.fill("tint hex", "orange");
    assert!(editor.shows("is not a colour"));
    assert_eq!(editor.undo_all(), 2);
}

#[test]
fn intensity_doubles_the_light_for_each_stop() {
    let mut editor = open(&disc(), Pane::Parameters);
    editor.click("tint");
    editor.fill("tint intensity", "2");
    for (bright, plain) in editor.tint().into_iter().zip([1.0, 0.4, 0.2]) {
        assert_near(linear_from_srgb(bright), 4.0 * linear_from_srgb(plain), 0.002);
    }
    editor.fill("tint intensity", "0");
    assert_eq!(editor.tint(), [1.0, 0.4, 0.2, 1.0]);
    editor.fill("tint intensity", "1e30");
    assert!(editor.tint().iter().all(|channel| channel.is_finite()));
}

#[test]
fn the_hue_survives_a_trip_through_black() {
    let mut editor = open(&disc(), Pane::Parameters);
    editor.click("tint");
    editor.click_at(editor.within("tint hue", [0.5, 0.5]));
    editor.drag(editor.within("tint shade", [0.5, 0.5]), editor.within("tint shade", [-0.1, 1.1]));
    assert_eq!(editor.tint(), [0.0, 0.0, 0.0, 1.0]);
    editor
        .drag(editor.within("tint shade", [0.5, 0.5]), editor.within("tint shade", [1.02, -0.02]));
    assert_eq!(editor.tint(), [0.0, 1.0, 1.0, 1.0]);
    assert_eq!(editor.undo_all(), 3);
}

#[test]
fn a_texture_slot_takes_a_file_and_its_sampler() {
    let mut editor =
        open(&disc().with_param("map", Value::Texture(TextureValue::default())), Pane::Parameters);
    std::fs::create_dir(editor.desk.path("贴图")).unwrap();
    image::RgbaImage::new(6, 4).save(editor.desk.path("贴图/a b.png")).unwrap();
    editor.choose(&["map", "map path browse"]);
    editor.enter_path("贴图/a b.png");
    editor.wait_until("the path is taken", |editor| editor.document().is_dirty());
    if !editor.shows("map Clamp") {
        editor.click("map");
    }
    editor.wait_until("the picture is read", |editor| editor.shows("6 × 4"));
    editor.choose(&["map Clamp", "map Nearest", "map Data", "map mipmaps"]);
    let path = "贴图/a b.png".to_owned();
    let texture = TextureValue {
        path,
        color: false,
        wrap: Wrap::Clamp,
        filter: Filter::Nearest,
        mipmaps: false,
        ..TextureValue::default()
    };
    assert_eq!(editor.param("map"), Value::Texture(texture));

    editor.fill("map path", "\"gone\\noise.png\"");
    assert!(
        matches!(editor.param("map"), Value::Texture(texture) if texture.path == "gone/noise.png")
    );
    editor.wait_until("the slot says why", |editor| editor.shows("noise.png:"));
}

#[test]
fn gradient_stops_are_added_moved_coloured_and_removed() {
    let mut editor = inspecting("gradient");
    let stops = |editor: &Editor| match editor.input("it", "gradient") {
        Some(Input::Value(Value::Gradient(gradient))) => gradient.sorted(),
        other => panic!("{other:?}"),
    };
    let bar = editor.seek("Gradient input").shrink2(egui::vec2(6.0, 0.0));
    let at = |share: f32| bar.lerp_inside(egui::vec2(share, 0.5));
    editor.click_at(at(0.5));
    // Half the light of white, so the picture stays as it was.
    assert_near(stops(&editor)[1].color[0], 0.7354, 0.002);
    editor.drag(at(0.5), at(0.8));
    assert_eq!((stops(&editor).len(), stops(&editor)[1].at), (3, 0.8));
    editor.tap("Gradient input colour");
    editor.fill("Gradient input colour hex", "f00");
    editor.key(Key::Escape);
    assert_eq!(stops(&editor)[1].color, [1.0, 0.0, 0.0, 1.0]);
    for _ in 0..3 {
        editor.tap("Gradient input remove stop");
    }
    assert_eq!(stops(&editor).len(), 1);
    assert_eq!(editor.undo_all(), 5);
}

#[test]
fn curve_points_are_added_moved_typed_and_removed() {
    let mut editor = inspecting("curve");
    let points = |editor: &Editor| match editor.input("it", "curve") {
        Some(Input::Value(Value::Curve(curve))) => {
            Vec::from_iter(curve.points.iter().map(|it| it.at))
        }
        other => panic!("{other:?}"),
    };
    let plot = editor.seek("Curve input").shrink(5.0);
    let at = |x: f32, y: f32| plot.lerp_inside(egui::vec2(x, 1.0 - y));
    editor.drag(at(0.5, 0.5), at(0.25, 0.75));
    assert_eq!(points(&editor), [[0.0, 0.0], [1.0, 1.0], [0.25, 0.75]]);
    editor.click_at(at(1.0, 1.0));
    editor.fill("Curve input point y", "2");
    assert_eq!(points(&editor)[1], [1.0, 2.0]);
    editor.tap("Curve input remove point");
    assert_eq!(points(&editor), [[0.0, 0.0], [0.25, 0.75]]);
    assert_eq!(editor.undo_all(), 3);
}

#[test]
fn a_curves_own_widget_has_the_easing_presets() {
    let mut editor = inspecting("curve");
    editor.pick("Curve input easing", "Ease In");
    assert_near(editor.curve("it").height(0.5), 0.25, 1e-4);
    assert_eq!(editor.undo_all(), 1);
}

#[test]
fn a_choice_is_picked_from_the_nodes_own_options() {
    let mut editor = inspecting("project_to_ground");
    editor.pick("Mode input", "Physical");
    assert_eq!(editor.input("it", "mode"), Some(Value::Choice("Physical".into()).into()));
}

#[test]
fn saving_in_the_middle_of_typing_in_a_popup_saves_what_was_typed() {
    let mut editor = open(&disc(), Pane::Parameters);
    editor.choose(&["tint", "tint hex"]);
    editor.type_text("#00f");
    editor.chord(CTRL, Key::S);
    let saved = fxloom::document::read(&editor.desk.read("graph.ron")).unwrap();
    assert_eq!(saved.graph.params["tint"].value, Value::Color([0.0, 0.0, 1.0, 1.0]));
}
