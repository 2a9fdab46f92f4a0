//! A sky in the panels and under the preview's pointer, and textures of other dimensions.

use egui::vec2;
use fxloom::compile::{Mode, compile};
use fxloom::document::{Domain, Edit, Effect, Input, Node, Pass, Scope};
use fxloom::editor::{BufferPreset, SkyPreset, Template, pill};
use fxloom::library::Library;
use fxloom::render::camera::SKY;
use fxloom::render::{is_flat, render_effect};
use fxloom::types::{Blend, Dimension, TextureValue, Value};
use fxloom::ui::Pane;

use crate::{disc, open, open_drawn};

fn day() -> Effect {
    Template { domain: Domain::Sky, ..Template::default() }.effect()
}

#[test]
fn each_preset_shows_at_once_and_can_be_added_twice() {
    let draw = |effect: &Effect| {
        render_effect(effect, Library::builtin(), "".as_ref(), [128; 2], 0.0).unwrap().pixels
    };
    let plain = draw(&day());
    for preset in SkyPreset::ALL {
        let mut effect = day();
        preset.add_to(&mut effect, Library::builtin()).unwrap();
        let changed = draw(&effect).into_iter().zip(&plain).filter(|(a, b)| a[0] > b[0] + 0.02);
        assert!(changed.count() > 20, "{preset:?}");
        preset.add_to(&mut effect, Library::builtin()).unwrap();
        assert_eq!(compile(&effect, Library::builtin(), Mode::Export).diagnostics, []);
    }
}

#[test]
fn clouds_stay_in_front_of_the_sun() {
    let mut editor = open(&day(), Pane::Passes);
    assert!(!editor.shows("Depth test"));
    editor.pick("Add Pass", "Clouds");
    editor.pick("Add Pass", "Sun");
    assert_eq!(editor.pass_names(), ["main", "sun", "clouds"]);
    assert_eq!(editor.undo_all(), 2);
}

#[test]
fn a_buffers_blended_pass_does_not_put_the_sun_behind_the_sky() {
    let mut effect = day();
    let painting = BufferPreset::Trail.add_to(&mut effect, Library::builtin()).unwrap();
    effect.passes[painting].state.blend = Blend::Alpha;
    SkyPreset::Sun.add_to(&mut effect, Library::builtin()).unwrap();
    let names = Vec::from_iter(effect.passes.iter().map(|pass| pass.name.as_str()));
    assert_eq!(names, ["trail", "main", "sun"]);
}

#[test]
fn dragging_looks_round_and_the_menu_gives_a_panorama() {
    let mut editor = open_drawn(&day(), Pane::Preview);
    editor.drag_by("Preview picture", [60.0, 0.0]);
    let camera = editor.effect().scene.camera.unwrap();
    assert!(camera.eye == SKY.eye && camera.look_at.0 < -0.05, "{camera:?}");
    editor.pick("Preview mesh", "Panorama");
    assert!(is_flat(&editor.effect().scene, Domain::Sky));
}

#[test]
fn a_search_for_a_cubemap_gives_its_plain_reader_and_a_parameter_of_its_dimension() {
    let mut editor = open(&disc(), Pane::Parameters);
    let id = editor.add(editor.rect("Canvas").left_bottom() + vec2(40.0, -60.0), "cubemap");
    assert_eq!(editor.effect().graph.nodes[&id].kind, "sample_cubemap");
    editor.pick("Add Parameter", "Cubemap");
    let Value::Texture(image) = editor.param("cubemap") else { panic!("it is no texture") };
    assert_eq!(image.dimension, Dimension::Cube);
    let effect = editor.effect().clone();
    let node = effect.graph.nodes[&id].as_ref().clone().with("cubemap", Input::param("cubemap"));
    assert_eq!(
        compile(&effect.with_node(id, node), Library::builtin(), Mode::Export).diagnostics,
        []
    );
}

#[test]
fn deleting_a_parameter_leaves_its_node_a_texture_of_the_same_dimension() {
    for (dimension, kind) in
        [(Dimension::Cube, "sample_cubemap"), (Dimension::D3, "sample_texture_3d")]
    {
        let port = &Library::builtin().get(kind).unwrap().inputs[0].name;
        let mut effect = Effect::default()
            .with_param("image", Value::Texture(TextureValue::blank(dimension)))
            .with_node("pill", pill("image"))
            .with_node("read", Node::new(kind).with(port, Input::link("pill")))
            .with_pass(Pass::new("main").with("color", Input::link("read")));
        effect.apply(&Scope::Root, Edit::RemoveParam("image".into())).unwrap();
        assert_eq!(compile(&effect, Library::builtin(), Mode::Export).diagnostics, []);
    }
}
