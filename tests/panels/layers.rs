//! Layers in the Passes panel, the node search, the timeline and a new graph.

use egui::{Key, PointerButton, pos2};
use fxloom::compile::Compiled;
use fxloom::compile::{Mode, compile};
use fxloom::document::{
    Camera, Domain, Effect, Ground, Input, Layer, LayerShape, Node, Pass, Scope,
};
use fxloom::editor::GraphView;
use fxloom::editor::{LayerPreset, Tracks, frame_rect};
use fxloom::library::Library;
use fxloom::render::render_effect;
use fxloom::types::{Playback, Timing};
use fxloom::ui::Pane;

use crate::ui_support::{CTRL, Editor};
use crate::{assert_near, burst, disc, open, open_drawn};

fn layer(editor: &Editor) -> Layer {
    editor.effect().passes[0].layer.clone().unwrap()
}

fn blank() -> Effect {
    Effect::default().with_pass(Pass::new("main"))
}

/// A one-shot of 0.8 s whose curve and gradient follow a layer from 0.2 to 0.4 s.
fn timed() -> Effect {
    let mut effect = burst().with_node("progress", Node::new("layer_progress"));
    effect.passes[0].layer = Some(Layer { start: 0.2, end: Some(0.4), ..Layer::default() });
    effect
}

#[test]
fn one_choice_makes_a_pass_a_layer_and_shows_its_settings() {
    let mut editor = open(&disc(), Pane::Passes);
    assert!(!editor.shows("Segments") && !editor.shows("Particles") && editor.paints("Flat"));
    editor.pick("Shape", "Arc");
    assert!(editor.paints("No Mesh") && layer(&editor).position.1 > 0.0);
    editor.tap("Particles");
    assert!(editor.effect().scene.ground.is_some() && editor.paints("× 50"));
    assert!(editor.effect().passes[0].inputs.contains_key("position"));
    assert!(editor.effect().graph.nodes.values().any(|node| node.kind == "particle_stream"));
    assert_eq!(editor.document().compiled().diagnostics, []);
    let fields = [
        ("Count", "999999"),
        ("Count", "7"),
        ("Inner radius", "0.8"),
        ("Sweep", "90"),
        ("Segments", "20"),
        ("Offset y", "2"),
        ("Rotation z", "45"),
        ("Scale x", "3"),
        ("End", "0.5"),
        ("Start", "0.25"),
    ];
    for (field, text) in fields {
        editor.fill(field, text);
    }
    let expected = Layer {
        shape: LayerShape::Arc,
        inner: 0.8,
        sweep: 90.0,
        segments: Some(20),
        position: (0.0, 2.0, 0.0),
        rotation: (0.0, 0.0, 45.0),
        scale: (3.0, 1.0, 1.0),
        particles: Some(7),
        start: 0.25,
        end: Some(0.5),
    };
    assert_eq!(layer(&editor), expected);
    editor.fill("Start", "9");
    assert!(layer(&editor).start < 0.5);
    editor.pick("Shape", "The object’s mesh");
    assert_eq!(editor.effect().passes[0].layer, None);
    assert_eq!(editor.undo_all(), 14);
}

#[test]
fn a_model_file_becomes_the_shape_once_it_is_chosen() {
    let mut editor = open(&disc(), Pane::Passes);
    editor.desk.write("shard.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    editor.pick("Shape", "Model File…");
    assert_eq!(editor.effect().passes[0].layer, None);
    editor.enter_path("shard.obj");
    assert_eq!(layer(&editor).shape, LayerShape::File("shard.obj".into()));
}

#[test]
fn only_a_surface_is_offered_layers() {
    let mut editor = open(&Effect { domain: Domain::Sprite, ..disc() }, Pane::Passes);
    editor.tap("Add Pass");
    assert!(editor.shows("Outline") && !editor.shows("Sparks") && !editor.shows("Shape"));
}

#[test]
fn presets_replace_a_blank_pass_and_each_is_one_step_in_a_frame_of_its_own() {
    let mut editor = open(&blank(), Pane::Passes);
    for title in ["Shockwave", "Flash", "Sparks", "Smoke", "Embers", "Sparks"] {
        editor.pick("Add Pass", title);
    }
    assert_eq!(
        editor.pass_names(),
        ["smoke", "shockwave", "flash", "sparks", "embers", "sparks 2"]
    );
    let compiled = compile(editor.effect(), Library::builtin(), Mode::Export);
    assert!(compiled.diagnostics.is_empty() && compiled.warnings.is_empty());
    let frames = Vec::from_iter(editor.effect().graph.frames.values().map(frame_rect));
    assert_eq!(frames.len(), 6);
    for card in &editor.document().graph_view().cards {
        let touched = Vec::from_iter(frames.iter().filter(|frame| frame.intersects(card.rect)));
        assert!(matches!(touched[..], [frame] if frame.contains_rect(card.rect)), "{}", card.key);
    }
    editor.pick("Add Pass", "Empty Pass");
    let cards = &editor.document().graph_view().cards;
    let new = editor.document().graph_view().card(".pass").unwrap();
    assert_eq!(cards.iter().filter(|card| card.rect.intersects(new.rect)).count(), 1);
    assert_eq!(editor.undo_all(), 7);
    assert_eq!(editor.pass_names(), ["main"]);
}

#[test]
fn the_search_adds_a_layer_and_keeps_a_wired_pass() {
    let mut editor = open(&disc(), Pane::Passes);
    editor.hover(editor.rect("Canvas").left_bottom() + egui::vec2(40.0, -60.0));
    editor.key(Key::Space);
    editor.enter("sparks");
    assert_eq!(editor.pass_names(), ["main", "sparks"]);
    assert!(editor.shows("Count"));
    editor.hover(editor.rect("Canvas").left_bottom() + egui::vec2(40.0, -60.0));
    editor.key(Key::Space);
    editor.enter("flash");
    assert_eq!(editor.pass_names(), ["main", "sparks", "flash"]);
}

#[test]
fn each_preset_shows_in_a_short_one_shot_and_a_burst_is_gone_at_its_end() {
    // A decal shows only on other things.
    for preset in LayerPreset::ALL.into_iter().filter(|it| *it != LayerPreset::Decal) {
        let timing = Timing { duration: Some(0.5), playback: Playback::Once, ..Timing::default() };
        let mut effect = Effect { timing, ..blank() };
        preset.add_to(&mut effect, Library::builtin()).unwrap();
        let [during, at_end] = [0.15, 0.5].map(|time| {
            let mut effect = effect.clone();
            effect.scene =
                fxloom::document::Scene { camera: effect.scene.camera, ..Default::default() };
            let picture = render_effect(&effect, Library::builtin(), "".as_ref(), [160; 2], time);
            picture.unwrap().pixels.iter().filter(|pixel| pixel[3] > 0.02).count()
        });
        let lasts = matches!(preset, LayerPreset::Cloud | LayerPreset::Blobs);
        assert!(during > 10 && (at_end > 0) == lasts, "{preset:?} covers {during}, then {at_end}");
    }
}

#[test]
fn a_decal_paints_only_the_ground_within_its_box() {
    let mut effect = blank();
    LayerPreset::Decal.add_to(&mut effect, Library::builtin()).unwrap();
    let is_painted = |ground: f32, eye_height: f32, x: f32| {
        let mut effect = effect.clone();
        let (eye, look_at) = ((0.0, eye_height, 0.3), (x, ground, 0.0));
        effect.scene.camera = Some(Camera { eye, look_at, ..Camera::default() });
        effect.scene.ground = Some(Ground { y: ground, color: Some((0.0, 0.0, 0.0, 1.0)) });
        let picture = render_effect(&effect, Library::builtin(), "".as_ref(), [33; 2], 0.0);
        picture.unwrap().pixels[33 * 33 / 2][0] > 0.5
    };
    assert!(is_painted(0.0, 3.0, 0.8) && is_painted(-0.4, 3.0, 0.0));
    assert!(is_painted(0.0, 0.4, 0.0), "from inside the box");
    assert!(!is_painted(0.0, 3.0, 1.1), "beside the box");
    assert!(!is_painted(-0.6, 3.0, 0.0) && !is_painted(0.6, 3.0, 0.0), "under or over the box");
}

#[test]
fn a_burst_that_feeds_a_pass_without_particles_says_so() {
    let pass = Pass::new("main").with("color", Input::link("burst"));
    let effect = Effect::default().with_node("burst", Node::new("particle_burst")).with_pass(pass);
    let mut editor = open(&effect, Pane::Passes);
    assert!(editor.shows("which has no particles") && editor.paints("No particles"));
    editor.pick("Shape", "Quad");
    editor.tap("Particles");
    assert!(!editor.shows("which has no particles") && !editor.paints("No particles"));
}

#[test]
fn a_bar_moves_a_layer_with_its_keys_and_its_ends_trim_it() {
    let mut editor = open(&timed(), Pane::Timeline);
    let drag = |editor: &mut Editor, part: &str, by: f32| {
        let travel = editor.x_at(by) - editor.x_at(0.0);
        editor.drag_by(part, [travel, 0.0]);
        (layer(editor).start, layer(editor).end)
    };
    assert_eq!(drag(&mut editor, "main bar", 0.25), (0.4, Some(0.6)));
    assert_near(editor.seek("Size keys key 2").center().x, editor.x_at(0.625), 1.5);
    assert_eq!(drag(&mut editor, "main start", -0.375), (0.1, Some(0.6)));
    assert_eq!(drag(&mut editor, "main end", 0.26), (0.1, None));
    assert_eq!(drag(&mut editor, "main end", -0.95), (0.1, Some(0.108)));

    let from = editor.seek("main end").center();
    let to = pos2(editor.x_at(0.7), from.y);
    editor.press(PointerButton::Primary, from);
    editor.glide(from, to);
    editor.key(Key::Escape);
    editor.release(PointerButton::Primary, to);
    assert_eq!(layer(&editor).end, Some(0.108));
    editor.tap("main layer");
    assert!(editor.document().selection().nodes.contains(".main"));
    assert_eq!(editor.undo_all(), 4);
}

#[test]
fn dragging_a_bar_builds_no_shader() {
    let mut editor = open_drawn(&timed(), Pane::Timeline);
    let built = editor.renderer().pipelines_built();
    editor.drag_by("main bar", [40.0, 0.0]);
    editor.wait_for_picture();
    assert!(layer(&editor).start > 0.2);
    assert_eq!(editor.renderer().pipelines_built(), built);
}

#[test]
fn a_new_graph_can_start_as_an_impact() {
    let mut editor = open(&disc(), Pane::Scene);
    editor.chord(CTRL, Key::N);
    editor.click("Timing Impact");
    assert_eq!(editor.pass_names(), ["smoke", "shockwave", "flash", "sparks"]);
    assert!(editor.shows("flash bar") && !editor.document().is_dirty());
    // A curve over a particle's age belongs to no one moment.
    let tracks = Tracks::default().of(editor.document());
    let titles = Vec::from_iter(tracks.iter().map(|track| track.title.as_str()));
    assert_eq!(titles, ["Flash fade", "Flash size", "Shockwave fade", "Shockwave radius"]);
    for (track, end) in tracks.iter().zip([0.3, 0.3, 0.6, 0.6]) {
        assert_near(track.map.as_ref().unwrap().progress(1.0), end, 0.01);
    }
    editor.click("Shading Lit");
    assert_eq!(editor.pass_names(), ["main"]);
    assert!(!editor.shows("Timing Impact"));
}

#[test]
fn a_pass_offers_its_pixel_position_only_beside_a_raymarch() {
    let offers = |effect: &Effect| {
        let view = GraphView::new(effect, &Scope::Root, Library::builtin(), &Compiled::default());
        view.cards.iter().flat_map(|card| &card.inputs).any(|row| row.name == "pixel_position")
    };
    assert!(!offers(&disc()) && offers(&disc().with_node("march", Node::new("raymarch"))));
}
