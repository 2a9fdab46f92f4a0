//! The live picture.

use egui::{Event, Modifiers, MouseWheelUnit, PointerButton, Pos2, vec2};
use fxloom::document::{
    Camera, Domain, Edit, Effect, Input, Node, Pass, PointLight, Port, SceneMesh,
};
use fxloom::render::Status;
use fxloom::types::{ColorSpace, Value};
use fxloom::ui::Pane;
use glam::Vec3;

use crate::ui_support::{CTRL, Editor};
use crate::{assert_near, disc, open, open_drawn};

const TINT: [u8; 3] = [255, 102, 51];

fn wheel(editor: &mut Editor, at: Pos2, points: f32) {
    editor.hover(at);
    let (unit, phase, modifiers) = (MouseWheelUnit::Point, egui::TouchPhase::Move, Modifiers::NONE);
    editor.send(Event::MouseWheel { unit, delta: vec2(0.0, points), phase, modifiers });
    editor.harness.run_steps(30);
}

fn ball() -> Effect {
    let mut effect = disc();
    effect.scene.mesh = SceneMesh::Sphere;
    effect
}

fn camera(editor: &Editor) -> Camera {
    editor.renderer().scene_info().unwrap().camera
}

fn distance(camera: Camera) -> f32 {
    Vec3::from(camera.eye).distance(camera.look_at.into())
}

#[test]
fn dragging_values_changes_the_picture_and_builds_no_pipeline() {
    let mut effect = disc().with_node("soften", Node::new("add").with("a", Input::link("boost")));
    effect.passes[0].inputs.insert("color".into(), Input::link("soften"));
    let mut editor = open_drawn(&effect, Pane::Parameters);
    let (built, edge) = (editor.renderer().pipelines_built(), editor.at_uv([0.5, 0.1]));
    assert_eq!(editor.color_at(edge), [0; 3]);
    editor.drag_by("size", [50.0, 0.0]);
    assert_eq!(editor.color_at(edge), TINT);
    editor.drag_by("gain", [-100.0, 0.0]);
    assert_eq!(editor.color_at(edge), [0; 3]);
    editor.drag_by("middle handle", [20.0, 0.0]);

    // An input that has been on its default until now.
    editor.reveal(Pane::Inspector);
    editor.select("soften");
    editor.drag_by("B input x", [30.0, 0.0]);
    assert_eq!(editor.undo_all(), 4);
    editor.wait_for_picture();
    assert_eq!((built, editor.renderer().pipelines_built()), (1, 1));
}

#[test]
fn a_flat_picture_pans_zooms_about_the_pointer_and_resets() {
    let mut editor = open_drawn(&disc(), Pane::Preview);
    let (home, corner) = (editor.rect("middle handle").center(), editor.at_uv([0.25, 0.25]));
    assert_eq!(editor.color_at(corner), [0; 3]);
    editor.drag(editor.at_uv([0.9, 0.9]), editor.at_uv([0.65, 0.65]));
    assert!(editor.rect("middle handle").center().distance(corner) < 1.0);
    assert_eq!(editor.color_at(corner), TINT);
    wheel(&mut editor, home, 120.0);
    let zoomed = editor.rect("middle handle").center() - home;
    assert!(zoomed.length() > 1.3 * corner.distance(home));
    assert_near(zoomed.angle(), (corner - home).angle(), 0.02);
    editor.click("Reset the view");
    assert_eq!(editor.rect("middle handle").center(), home);
    assert!(!editor.document().is_dirty());
}

#[test]
fn points_and_radii_are_dragged_on_the_picture() {
    let mut editor = open(&disc().with_node("own", Node::new("circle")), Pane::Preview);
    editor.drag(editor.at_uv([0.5, 0.5]), editor.at_uv([0.25, 0.7]));
    let [x, y, ..] = editor.param("middle").numbers(ColorSpace::Gamma).unwrap();
    assert_near(x, 0.25, 0.005);
    assert_near(y, 0.7, 0.005);
    assert!(!editor.shows("size handle"));
    editor.select("disc");
    editor.drag(editor.at_uv([0.55, 0.7]), editor.at_uv([0.25, 0.3]));
    assert_near(editor.number("size"), 0.4, 0.005);

    editor.select("own");
    editor.drag(editor.rect("Circle Radius handle").center(), editor.at_uv([0.6, 0.5]));
    let Some(Input::Value(Value::Float(radius))) = editor.input("own", "radius") else { panic!() };
    assert_near(radius, 0.1, 0.005);
    assert_eq!(editor.undo_all(), 3);
}

#[test]
fn a_handle_lies_on_its_point_in_a_padded_sprite() {
    let mut effect = disc().with_param("size", Value::Float(0.03));
    (effect.domain, effect.sprite_padding) = (Domain::Sprite, 0.25);
    effect.graph.params.get_mut("middle").unwrap().value = Value::Vec2([0.9, 0.2]);
    let mut editor = open_drawn(&effect, Pane::Preview);
    assert_eq!(editor.color_at(editor.rect("middle handle").center()), TINT);
}

#[test]
fn hovering_reads_a_pixel_beyond_white() {
    let mut editor = open_drawn(&disc().with_param("gain", Value::Float(5.0)), Pane::Preview);
    editor.hover(editor.at_uv([0.4, 0.6]));
    let reads = |editor: &mut Editor| {
        let texts = editor
            .labels()
            .into_iter()
            .map(|text| text.split_whitespace().collect::<Vec<_>>().join(" "));
        texts.into_iter().any(|text| text == "R 5 G 2 B 1 A 1 UV 0.40 0.60")
    };
    editor.wait_until("the readout shows the pixel", reads);
}

#[test]
fn infinity_is_highlighted_on_request() {
    let huge = Node::new("multiply").with("a", 3e38).with("b", 3e38);
    let effect = Effect::default().with_node("huge", huge);
    let mut editor = open_drawn(
        &effect.with_pass(Pass::new("main").with("color", Input::link("huge"))),
        Pane::Preview,
    );
    let middle = editor.at_uv([0.5, 0.5]);
    assert_eq!(editor.color_at(middle), [255; 3]);
    editor.click("Show NaN in magenta, infinity in cyan");
    assert!(matches!(editor.color_at(middle), [0, 128..=255, 128..=255]));
}

#[test]
fn moving_the_camera_is_saved_but_leaves_undo_and_redo_alone() {
    let mut editor = open_drawn(&ball(), Pane::Parameters);
    editor.fill("gain", "2");
    editor.undo_all();
    let (framed, middle) = (camera(&editor), editor.rect("Preview picture").center());
    editor.drag(middle, middle + vec2(60.0, 0.0));
    let orbited = camera(&editor);
    assert!(orbited.eye.0 < framed.eye.0 && orbited.look_at == framed.look_at);
    assert_near(distance(orbited), distance(framed), 1e-3);
    wheel(&mut editor, middle, 120.0);
    assert!(distance(camera(&editor)) < 0.8 * distance(framed));
    editor.drag_with(PointerButton::Secondary, middle, middle + vec2(0.0, 40.0));
    let moved = camera(&editor);
    assert!(moved.look_at.1 > framed.look_at.1);

    assert_eq!(editor.document().history().undo_label(), None);
    editor.document_mut().redo();
    assert_eq!((editor.number("gain"), editor.effect().scene.camera), (2.0, Some(moved)));
    editor.chord(CTRL, egui::Key::S);
    assert_eq!(
        fxloom::document::read(&editor.desk.read("graph.ron")).unwrap().scene.camera,
        Some(moved)
    );
    editor.double_click_at(middle);
    assert_eq!(camera(&editor), framed);
}

#[test]
fn dragging_the_light_is_one_step_and_leaves_the_camera() {
    let mut editor = open_drawn(&ball(), Pane::Preview);
    let before = Vec3::from(editor.effect().scene.light.direction).normalize();
    editor.hold(CTRL);
    editor.drag_by("Preview picture", [-60.0, 0.0]);
    editor.hold(Modifiers::NONE);
    assert!(editor.effect().scene.light.direction.0 < before.x - 0.1);
    editor.click("Drag the light (or hold Ctrl)");
    editor.drag_by("Preview picture", [0.0, 60.0]);
    assert!(editor.effect().scene.light.direction.1 < before.y - 0.1);
    assert_eq!((editor.effect().scene.camera, editor.undo_all()), (None, 2));
}

#[test]
fn the_lamp_follows_the_pointer_in_one_step() {
    let mut effect = ball();
    effect.scene.point_light = Some(PointLight { position: (0.3, 0.2, 0.5), ..Default::default() });
    let mut editor = open_drawn(&effect, Pane::Preview);
    let before = editor.rect("Point light handle").center();
    editor.drag_by("Point light handle", [-40.0, 25.0]);
    let travel = editor.rect("Point light handle").center() - before;
    assert!((travel - egui::vec2(-40.0, 25.0)).length() < 1.0, "{travel}");
    assert_eq!((editor.effect().scene.camera, editor.undo_all()), (None, 1));
}

#[test]
fn a_missing_texture_is_named_over_the_picture() {
    let texture = fxloom::types::TextureValue { path: "gone.png".into(), ..Default::default() };
    let effect = Effect::default()
        .with_node("read", Node::new("sample_texture").with("texture", Value::Texture(texture)))
        .with_pass(Pass::new("main").with("color", Input::link("read")));
    let editor = open_drawn(&effect, Pane::Preview);
    let signs = editor.labels().into_iter().filter(|text| text.contains("gone.png:"));
    let view = editor.rect("Preview picture");
    assert!(signs.into_iter().any(|sign| view.contains_rect(editor.rect(&sign))));
}

#[test]
fn nan_is_highlighted_on_request() {
    let huge = |b: f32| Node::new("multiply").with("a", 3e38).with("b", b);
    let nan = Node::new("subtract").with("a", Input::link("one")).with("b", Input::link("two"));
    let effect = Effect::default().with_node("one", huge(3e38)).with_node("two", huge(2e38));
    let pass = Pass::new("main").with("color", Input::link("nan"));
    let mut editor = open_drawn(&effect.with_node("nan", nan).with_pass(pass), Pane::Preview);
    let middle = editor.at_uv([0.5, 0.5]);
    let is_magenta = |color: [u8; 3]| matches!(color, [128..=255, 0, 128..=255]);
    assert!(!is_magenta(editor.color_at(middle)));
    editor.click("Show NaN in magenta, infinity in cyan");
    assert!(is_magenta(editor.color_at(middle)));
}

#[test]
fn a_pinch_zooms_a_picture_and_a_scene() {
    let mut editor = open(&disc(), Pane::Preview);
    let (fixed, handle) = (editor.at_uv([0.3, 0.5]), editor.rect("middle handle").center());
    editor.hover(fixed);
    editor.send(Event::Zoom(2.0));
    editor.settle();
    assert!(editor.rect("middle handle").center().distance(fixed.lerp(handle, 2.0)) < 1.5);

    let mut editor = open_drawn(&ball(), Pane::Preview);
    let framed = distance(camera(&editor));
    editor.hover(editor.rect("Preview picture").center());
    editor.send(Event::Zoom(2.0));
    editor.settle();
    assert_near(distance(camera(&editor)), framed / 2.0, 0.01);
}

#[test]
fn signs_say_that_a_shader_is_being_built_and_that_drawing_failed() {
    let pass = Pass::new("main").with("color", Input::link("own"));
    let effect = Effect::default().with_node("own", Node::new("code")).with_pass(pass);
    let mut editor = open_drawn(&effect, Pane::Preview);
    // New code in each frame, so that no builder is quick enough.
    for step in 0..3 {
        let code = format!("fn shade(uv: vec2f) -> f32 {{ return uv.x * 0.{step}1; }}");
        let (id, name) = ("own".to_owned(), "code".to_owned());
        editor.document_mut().edit(Edit::SetSetting { id, name, value: Some(Value::Text(code)) });
        editor.pass_time(0.2);
    }
    assert!(editor.shows("Building the shader"), "{:?}", editor.labels());
    editor.wait_for_picture();
    assert!(!editor.shows("Building the shader"));

    editor.harness.set_size(vec2(40_000.0, 720.0));
    editor.settle();
    let Status::Failed(error) = editor.renderer().status() else { panic!("it was drawn") };
    assert!(editor.shows(&error.to_string()));
}

#[test]
fn a_large_texture_is_read_while_the_window_carries_on() {
    let effect = Effect { color_space: ColorSpace::Gamma, ..Effect::default() }
        .with_node("read", Node::new("sample_texture"))
        .with_pass(Pass::new("main").with("color", Input::link("read")));
    let mut editor = open_drawn(&effect, Pane::Preview);
    // The alpha is noise, so that the file is large.
    let paint = |_, _| image::Rgba([TINT[0], TINT[1], TINT[2], fastrand::u8(1..)]);
    let file = editor.desk.path("large.png");
    image::RgbaImage::from_fn(600, 600, paint).save(&file).unwrap();
    let texture = fxloom::types::TextureValue { path: "large.png".into(), ..Default::default() };
    let (port, input) = (Port::node("read", "texture"), Some(Value::Texture(texture).into()));
    editor.document_mut().edit(Edit::SetInput { port, input });
    editor.harness.step();
    assert!(editor.shows("Reading the file"), "{:?}", editor.labels());
    editor.wait_for_picture();
    assert!(!editor.shows("Reading the file"));
    assert_eq!(editor.color_at(editor.at_uv([0.5, 0.5])), TINT);
}

#[test]
fn a_large_model_is_read_while_the_window_carries_on() {
    let mut editor = open_drawn(&ball(), Pane::Preview);
    editor.desk.write("large.obj", "v 0 0 0\nv 7 0 0\nv 0 1 0\nf -3 -2 -1\n".repeat(8000));
    let mut scene = editor.effect().scene.clone();
    scene.mesh = SceneMesh::File("large.obj".into());
    editor.document_mut().edit(Edit::SetScene(Box::new(scene)));
    editor.harness.step();
    assert!(editor.shows("Reading the file"), "{:?}", editor.labels());
    editor.wait_for_picture();
    assert_eq!(editor.renderer().scene_info().unwrap().bounds[1].x, 7.0);
}

#[test]
fn buttons_give_way_and_never_overlap_as_the_window_narrows() {
    let mut effect = disc();
    effect.scene.mesh = SceneMesh::Character;
    let mut editor = open_drawn(&effect, Pane::Preview);
    let buttons = ["Bake", "Reset the view", "Show NaN in magenta, infinity in cyan"];
    let counts = [1280.0, 1100.0, 1000.0, 900.0, 800.0].map(|width| {
        editor.harness.set_size(vec2(width, 500.0));
        editor.settle();
        let light = editor.rect("Drag the light (or hold Ctrl)");
        let shown = Vec::from_iter(buttons.into_iter().filter(|label| editor.shows(label)));
        for label in &shown {
            assert!(editor.rect(label).left() >= light.right(), "{label} at {width}");
        }
        shown.len()
    });
    assert!(counts[0] == 3 && counts[4] < 3, "{counts:?}");
}

#[test]
fn the_orthographic_switch_is_an_edit_and_outlasts_a_reset() {
    let mut editor = open_drawn(&ball(), Pane::Preview);
    editor.click("Orthographic camera");
    editor.wait_for_picture();
    let (framed, middle) = (camera(&editor), editor.at_uv([0.5, 0.5]));
    wheel(&mut editor, middle, 120.0);
    editor.wait_for_picture();
    let zoomed = camera(&editor);
    assert!(zoomed.height.unwrap() < 0.9 * framed.height.unwrap());
    assert_near(distance(zoomed), distance(framed), 1e-4);
    editor.click("Reset the view");
    editor.wait_for_picture();
    assert_eq!(camera(&editor), framed);
    assert_eq!(editor.undo_all(), 1);
    editor.wait_for_picture();
    assert_eq!(camera(&editor).height, None);
}
