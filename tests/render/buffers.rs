//! Buffers: how often they step, what a pass writes, and painting and scrubbing in the preview.

use std::path::Path;
use std::sync::Arc;

use fxloom::compile::{Mode, Program, compile};
use fxloom::document::{Edit, Effect, Scene, SceneMesh, Scope, read, write};
use fxloom::library::Library;
use fxloom::render::{Preview, Renderer, Shot, Status, render_effect};

use crate::support::*;

/// `before` reads the buffer `b`, and so does the scene's pass, which shows `shown` of that.
fn with_buffer(buffer: &str, nodes: &str, passes: &str, shown: &str) -> Effect {
    effect(&format!(
        r#"color_space: Gamma, buffers: {{"b": ({buffer})}},
        params: {{"add": (value: Float(1.0)), "brush": (value: Vec3(0.0, 0.0, 0.0), role: Brush)}},
        nodes: {{
            "uv": (kind: "uv"), "time": (kind: "time"), {nodes}
            "before": (kind: "sample_buffer", settings: {{"buffer": Text("b")}}),
            "more": (kind: "add", inputs: {{"a": Link("before"), "b": Param("add")}}),
            "shown": (kind: "expression", settings: {{"expression": Text("{shown}")}}, inputs: {{"b": Link("before")}}),
        }},
        passes: [{passes} (name: "main", inputs: {{"color": Link("shown")}})]"#
    ))
}

fn step(fields: &str) -> String {
    format!(r#"(target: "b", {fields}),"#)
}

fn counter(buffer: &str) -> Effect {
    with_buffer(buffer, "", &step(r#"inputs: {"color": Link("more")}"#), "b.xyz")
}

fn at_time(effect: &Effect, time: f64) -> [f32; 4] {
    draw_in(effect, Path::new(""), [2, 2], time).straight(0, 0)
}

fn faults(effect: &Effect) -> Vec<String> {
    let compiled = compile(effect, Library::builtin(), Mode::Preview);
    compiled.diagnostics.iter().map(ToString::to_string).collect()
}

#[test]
fn a_buffer_starts_at_0_and_has_taken_the_floor_of_time_by_rate_steps() {
    for (rate, time, steps) in
        [(60, 0.0, 0), (60, 0.016, 0), (60, 0.5, 30), (10, f64::from(0.7_f32), 7), (7, 3.1, 21)]
    {
        let effect = counter(&format!("size: (4, 2), rate: {rate}"));
        assert_eq!(at_time(&effect, time), grey(steps as f32), "{rate} Hz at {time} s");
    }
}

#[test]
fn only_full_precision_counts_past_2048() {
    let shown = |precision| {
        let buffer = format!("size: (1, 1), rate: 1000, precision: {precision}");
        let count = step(r#"inputs: {"color": Link("more")}"#);
        at_time(&with_buffer(&buffer, "", &count, "b.x - 2000"), 2.1)[0]
    };
    assert_eq!(["Half", "Full"].map(shown), [48.0, 100.0]);
}

#[test]
fn a_step_has_the_buffers_uv_and_size_and_its_own_time_and_progress() {
    let shown = |kind: &str| {
        let nodes = format!(r#""it": (kind: {kind}),"#);
        let pass = step(r#"inputs: {"color": Link("it")}"#);
        let mut effect = with_buffer("size: (8, 4), rate: 4", &nodes, &pass, "b.xyz");
        effect.timing.duration = Some(1.0);
        draw_in(&effect, Path::new(""), [8, 4], 1.6)
    };
    for kind in [r#""uv""#, r#""screen_position""#] {
        assert_formula(&shown(kind), CLOSE, |[u, v]| [u, v, 0.0, 1.0]);
    }
    assert_formula(&shown(r#""screen_size""#), CLOSE, |_| [8.0, 4.0, 0.0, 1.0]);
    assert_formula(&shown(r#""time""#), CLOSE, |_| grey(1.5));
    assert_formula(&shown(r#""progress""#), CLOSE, |_| grey(0.5));
    let rise = shown(r#""ddy", inputs: {"x": Link("uv")}"#);
    assert_formula(&rise, CLOSE, |_| [0.0, 0.25, 0.0, 1.0]);
}

#[test]
fn a_pass_blends_masks_and_clips_as_in_the_scene_and_data_is_stored_as_it_is() {
    let after_two_steps = |fields: &str| {
        let shown = |channels| at_time(&with_buffer("rate: 1", "", &step(fields), channels), 2.0);
        let [r, g, b, _] = shown("b.xyz");
        [r, g, b, shown("b.w")[0]]
    };
    let color = r#"inputs: {"color": Vec3(1.0, 2.0, 4.0), "alpha": Float(0.5)}"#;
    for (state, expected) in [
        ("", [1.0, 2.0, 4.0, 1.0]),
        ("blend: Alpha,", [0.75, 1.5, 3.0, 0.75]),
        ("blend: Additive,", [1.0, 2.0, 4.0, 0.0]),
        ("blend: Premultiplied,", [1.5, 3.0, 6.0, 0.75]),
        ("color_mask: (false, true, false, false),", [0.0, 2.0, 0.0, 0.0]),
    ] {
        assert_near(after_two_steps(&format!("{state} {color}")), expected);
    }
    assert_near(after_two_steps(r#"inputs: {"clip": Float(-1.0)}"#), [0.0; 4]);
    let data = step(r#"inputs: {"data": Vec4(-1.0, 2.0, -3.0, -4.0)}"#);
    assert_near(at_time(&with_buffer("rate: 1", "", &data, "-b.xzw"), 1.0), [1.0, 3.0, 4.0, 1.0]);
}

#[test]
fn passes_run_in_order_of_their_times_and_then_of_the_list() {
    let copied = |is_copied_first: bool| {
        let count = step(r#"inputs: {"color": Link("more")}"#);
        let copy = r#"(name: "copy", target: "slow", inputs: {"color": Link("before")}),"#;
        let passes = if is_copied_first { copy.to_owned() + &count } else { count + copy };
        let slow = r#""slow": (kind: "sample_buffer", settings: {"buffer": Text("slow")}),"#;
        let mut effect = with_buffer("rate: 30", slow, &passes, "b");
        let mut slow = effect.buffers["b"].clone();
        slow.rate = 2.0;
        effect.buffers.insert("slow".into(), slow);
        effect.passes[2].inputs.insert("color".into(), fxloom::document::Input::link("slow"));
        at_time(&effect, 1.4)[0]
    };
    assert_eq!([true, false].map(copied), [29.0, 30.0]);
}

#[test]
fn any_order_of_times_and_the_tape_give_the_same_pictures() {
    let effect = read(include_str!("../engines/graphs/buffers.ron")).unwrap();
    let program = program(&effect);
    let shot = |time| Shot::new(&program, &effect.scene, Path::new(""), [32, 32], time);
    let mut renderer = Renderer::new(&gpu());
    for time in [3.0, 0.4, 2.2, 2.21, 3.0, 0.0] {
        let fresh = Renderer::on_tape(&gpu()).render(&shot(time)).unwrap();
        assert_alike(&renderer.render(&shot(time)).unwrap(), &fresh, CLOSE);
        assert_eq!(fresh.pixels.iter().any(|pixel| pixel[0] > 0.2), time > 0.0);
    }
}

#[test]
fn a_ripple_moves_at_its_speed_in_a_ring() {
    let nodes = r#""first": (kind: "step", inputs: {"edge": Link("time"), "x": Float(0.11)}),
        "dab": (kind: "brush", inputs: {"radius": Float(0.05)}),
        "push": (kind: "multiply", inputs: {"a": Link("dab"), "b": Link("first")}),
        "b": (kind: "buffer", settings: {"buffer": Text("b")}),
        "next": (kind: "ripple_step", inputs: {"texture": Link("b"), "push": Link("push"), "speed": Float(0.8), "damping": Float(0.0)}),"#;
    let pass = step(r#"inputs: {"data": Link("next")}"#);
    let effect = with_buffer("size: (96, 96), rate: 10", nodes, &pass, "-b.x");
    let picture = draw_in(&effect, Path::new(""), [96, 96], 4.0);
    let deepest = |along: [u32; 2]| {
        let depth = |at: &u32| picture.straight(48 + at * along[0], 48 + at * along[1])[0];
        (0..47).max_by(|a, b| depth(a).total_cmp(&depth(b))).unwrap() as f32
    };
    for radius in [deepest([1, 0]), deepest([0, 1]), deepest([1, 1]) * 2_f32.sqrt()] {
        assert!((radius - 0.8 * 40.0).abs() < 2.5, "{radius}");
    }
}

#[test]
fn faults_name_their_cause() {
    let wired = step(r#"inputs: {"color": Link("it")}"#);
    let reading = |node: &str| with_buffer("", &format!(r#""it": (kind: {node}),"#), &wired, "b");
    for (effect, expected) in [
        (counter("size: (0, 4)"), r#"buffer "b": each side must be from 1 to 2048"#),
        (counter("rate: 1e9"), "its rate must be from 0.01 to 1000"),
        (counter("size: (2048, 2048), rate: 1000"), "lower a size or a rate"),
        (counter("rait: 3"), "rate"),
        (reading(r#""sample_buffer""#), r#"node "it": no buffer is chosen"#),
        (reading(r#""sample_buffer", settings: {"buffer": Text("c")}"#), r#"no buffer "c""#),
        (reading(r#""position""#), "this reads the world position"),
        (reading(r#""scene_color""#), r#"node "it": this reads the scene"#),
        (with_buffer("", "", r#"(target: "bb"),"#, "b"), r#"pass 1: there is no buffer "bb""#),
        (with_buffer("", "", &step("shading: Lit"), "b"), "cannot be Lit or a layer"),
    ] {
        let found = faults(&effect);
        assert!(found.len() == 1 && found[0].contains(expected), "{found:?} lacks {expected:?}");
    }
    let error = render_effect(&counter(""), Library::builtin(), Path::new(""), [2, 2], 1e9);
    assert!(error.err().unwrap().to_string().contains("steps to reach this time"));
}

#[test]
fn buffers_are_saved_and_their_users_follow_a_new_name_or_their_removal() {
    let mut effect = counter("size: (8, 4), rate: 30, wrap: Repeat, precision: Full");
    assert_eq!(read(&write(&effect)).unwrap(), effect);
    let rename = Edit::RenameBuffer { from: "b".into(), to: "trail".into() };
    effect.apply(&Scope::Root, rename).unwrap();
    assert_eq!(at_time(&effect, 0.1), grey(3.0));
    effect.apply(&Scope::Root, Edit::RemoveBuffer("trail".into())).unwrap();
    assert_eq!(effect.passes.len(), 1);
    assert_eq!(faults(&effect), [r#"node "before": no buffer is chosen"#]);
}

#[test]
fn derivatives_in_a_buffer_are_the_same_on_the_tape() {
    let slopes = r#""slopes": (kind: "code", settings: {"code": Text(
        "fn slopes(uv: vec2f) -> vec3f { return vec3f(dpdx(uv.x), dpdy(uv.y), fwidth(uv.y)); }")}),"#;
    let effect =
        with_buffer("size: (4, 2)", slopes, &step(r#"inputs: {"color": Link("slopes")}"#), "b.xyz");
    for picture in both_ways(&effect, Path::new("")) {
        assert_near(picture.pixels[0], [0.25, 0.5, 0.5, 1.0]);
    }
}

struct Window {
    preview: Preview,
    frames: Frames,
    scene: Scene,
}

impl Window {
    fn new(scene: Scene) -> Self {
        let (frames, wake) = Frames::with_waker();
        Self { preview: Preview::new(&gpu(), wake), frames, scene }
    }

    /// The reds of the picture, once it has caught up.
    fn frame(&mut self, program: &Arc<Program>, time: f64, brush: Option<[f32; 2]>) -> Vec<u8> {
        let shot = Shot::new(program, &self.scene, Path::new(""), [16, 16], time);
        self.preview.paint(&shot, brush);
        self.frames.until(|| {
            let screen = self.preview.draw(&shot, false).cloned();
            let screen = screen.filter(|_| *self.preview.status() == Status::Ready)?;
            Some(gpu().read::<[u8; 4]>(&screen).unwrap().iter().map(|it| it[0]).collect())
        })
    }
}

fn canvas() -> Effect {
    let dab = r#""dab": (kind: "brush", inputs: {"brush": Param("brush"), "radius": Float(0.1), "hardness": Float(0.9)}),"#;
    let pass = step(r#"blend: Additive, inputs: {"color": Link("dab"), "alpha": Float(0.1)}"#);
    with_buffer("size: (16, 16), rate: 20", dab, &pass, "b.xyz")
}

#[test]
fn a_stroke_lands_under_the_pointer_and_scrubbing_shows_it_again() {
    let (program, mut window) = (program(&canvas()), Window::new(Scene::default()));
    let brushes = [None, Some([0.2, 0.78]), Some([0.5, 0.78]), Some([0.8, 0.78]), None, None];
    let times = [0.0, 0.52, 0.83, 1.21, 1.4, 3.0];
    let painted =
        Vec::from_iter(times.iter().zip(brushes).map(|(&t, it)| window.frame(&program, t, it)));
    let last = &painted[5];
    assert!((3..13).all(|x| last[3 * 16 + x] > 0), "the stroke has a gap: {last:?}");
    assert!(last[6 * 16..].iter().all(|&red| red == 0));
    assert_ne!(painted[2], painted[3]);
    for index in [2, 5, 0, 3, 1] {
        assert_eq!(window.frame(&program, times[index], None), painted[index]);
    }
    window.preview.clear_strokes();
    assert_eq!(window.frame(&program, 3.0, None), painted[0]);
}

#[test]
fn the_brush_follows_the_uvs_of_a_mesh_and_misses_beside_it() {
    let scene = Scene { mesh: SceneMesh::Sphere, ..Scene::default() };
    let (program, mut window) = (program(&canvas()), Window::new(scene));
    let clean = window.frame(&program, 0.0, None);
    window.frame(&program, 0.1, Some([0.01, 0.01]));
    assert_eq!(window.frame(&program, 1.0, None), clean);
    window.frame(&program, 1.1, Some([0.4, 0.6]));
    let painted = window.frame(&program, 2.0, Some([0.4, 0.6]));
    assert!(painted[6 * 16 + 6] > 100 && painted[10 * 16 + 10] == 0, "{painted:?}");
}

#[test]
fn a_rewire_shows_in_the_same_frame_and_the_steps_go_on() {
    let [before, elsewhere, doubled] =
        [("more", "b.x / 255"), ("more", "(b.x + b.y) / 255"), ("twice", "b.x / 255")].map(
            |(stored, shown)| {
                let twice =
                    r#""twice": (kind: "add", inputs: {"a": Link("more"), "b": Param("add")}),"#;
                let pass = step(&format!(r#"inputs: {{"color": Link("{stored}")}}"#));
                program(&with_buffer("size: (1, 1), rate: 10", twice, &pass, shown))
            },
        );
    let Window { mut preview, frames, scene } = Window::new(Scene::default());
    preview.force_tape();
    let red = |preview: &mut Preview, program, time| {
        let screen =
            preview.draw(&Shot::new(program, &scene, Path::new(""), [2, 2], time), false).cloned();
        let screen = screen.filter(|_| *preview.status() == Status::Ready)?;
        Some(gpu().read::<[u8; 4]>(&screen).unwrap()[0][0])
    };
    assert_eq!(
        frames.until(|| red(&mut preview, &before, 1.0).filter(|_| preview.is_tape_ready())),
        10
    );
    assert_eq!(red(&mut preview, &elsewhere, 1.0), Some(20));
    assert_eq!(red(&mut preview, &doubled, 1.1), Some(12));
    // Its own shader takes over without starting again.
    assert_eq!(
        frames.until(|| red(&mut preview, &doubled, 1.1).filter(|_| preview.is_tape_ready())),
        12
    );
}

#[test]
fn an_edit_goes_on_from_the_present_while_playing_and_starts_again_while_paused() {
    let adding = |amount: f32| {
        let mut effect = counter("size: (1, 1), rate: 10");
        effect.graph.params["add"].value = fxloom::types::Value::Float(amount / 256.0);
        program(&effect)
    };
    let mut window = Window::new(Scene::default());
    let frames = [(1.0, 1.0), (2.0, 2.0), (3.0, 2.0), (3.0, 1.0)];
    let reds = frames.map(|(amount, time)| window.frame(&adding(amount), time, None)[0]);
    assert_eq!(reds, [10, 30, 60, 30]);
}
