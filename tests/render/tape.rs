//! The interpreting shader gives the compiled shader's pixels, and gives them at once.

use std::path::Path;
use std::sync::Arc;

use fxloom::compile::{Compiled, Mode, Program, StepId};
use fxloom::document::{Effect, Scene, load};
use fxloom::render::{Picture, Preview, Renderer, Shot, Status, Thumbnails};
use rayon::prelude::*;

use crate::support::*;

/// The share of pixels that differ by more than 2/255. The two shaders round differently, which
/// can flip a pixel that lies on a hard edge.
fn share_apart(a: &Picture, b: &Picture) -> f32 {
    let apart = a.pixels.iter().zip(&b.pixels).filter(|(a, b)| !is_near(**a, **b, 2.0 / 255.0));
    apart.count() as f32 / a.pixels.len() as f32
}

#[test]
fn every_gallery_effect_runs_on_the_tape() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("graphs");
    let files = std::fs::read_dir(&folder).unwrap().map(|file| file.unwrap().path());
    let graphs: Vec<_> =
        files.filter(|path| path.extension().is_some_and(|ending| ending == "ron")).collect();
    assert!(graphs.len() >= 25);
    // A software device compiles on one thread, so each core gets its own.
    let open = |_| if gpu().is_software() { own_gpu(gpu().device.limits()) } else { gpu() };
    let gpus = Vec::from_iter((0..rayon::current_num_threads()).map(open));
    graphs.par_iter().with_max_len(1).for_each(|path| {
        let gpu = &gpus[rayon::current_thread_index().unwrap_or(0)];
        let [compiled, taped] = both_ways_on(gpu, &load(path).unwrap(), &folder);
        assert!(
            compiled.pixels.iter().any(|pixel| *pixel != compiled.pixels[0]),
            "{path:?} is blank"
        );
        assert!(
            share_apart(&compiled, &taped) < 0.003,
            "{path:?}: {}",
            share_apart(&compiled, &taped)
        );
    });
}

#[test]
fn varyings_matrices_and_nested_branches_run_on_the_tape() {
    let effect = effect(
        r#"scene: (mesh: Sphere), nodes: {
            "grain": (kind: "noise_sample"),
            "coarse": (kind: "per_vertex", inputs: {"value": Link("grain.rg")}),
            "disc": (kind: "circle", inputs: {"center": Link("coarse")}),
            "bent": (kind: "warp", inputs: {"source": Link("disc.distance"), "offset": Link("grain.rg")}),
            "edges": (kind: "slope", inputs: {"source": Link("bent"), "radius": Float(0.05)}),
            "turn": (kind: "compose_transform", inputs: {"rotation": Link("grain.rgb"), "scale": Link("edges.along_v")}),
            "at": (kind: "position"),
            "shade": (kind: "apply_transform", inputs: {"matrix": Link("turn"), "x": Link("at")}),
            "swollen": (kind: "extrude", inputs: {"amount": Link("grain.r")}),
        }, passes: [(name: "main", inputs: {"color": Link("shade"), "position": Link("swollen"), "clip": Link("bent")})]"#,
    );
    let [compiled, taped] = both_ways(&effect, Path::new(""));
    assert!(compiled.pixels.iter().filter(|pixel| pixel[3] > 0.0).count() > 100);
    assert!(share_apart(&compiled, &taped) < 0.003, "{}", share_apart(&compiled, &taped));
}

#[test]
fn a_matrix_is_right_whether_a_function_reads_all_of_it_or_one_column() {
    let effect = effect(
        r#"scene: (mesh: Sphere), nodes: {
            "at": (kind: "position"),
            "turn": (kind: "compose_transform", inputs: {"rotation": Link("at"), "scale": Link("at")}),
            "mixed": (kind: "code", inputs: {"first": Link("turn"), "second": Link("turn"), "third": Link("turn")}, settings: {"code": Text(
                "fn mixed(first: mat4x4f, second: mat4x4f, third: mat4x4f, world_position: vec3f) -> vec3f {
                    let picked = second[select(0, 2, world_position.x > 0.0)];
                    return abs(first[1].xyz + picked.xyz + (third * vec4f(1.0)).xyz);
                }")}),
        }, passes: [(name: "main", inputs: {"color": Link("mixed")})]"#,
    );
    let [compiled, taped] = both_ways(&effect, Path::new(""));
    assert!(compiled.pixels.iter().filter(|pixel| pixel[0] > 0.1).count() > 100);
    assert_alike(&taped, &compiled, CLOSE);
}

#[test]
fn what_a_filter_shares_with_the_rest_of_the_graph_is_right_in_every_tile() {
    // `level` reads no UV, so it is computed once, for all the filters.
    let effect = effect(
        r#"nodes: {
            "time": (kind: "time"),
            "level": (kind: "cos", inputs: {"x": Link("time")}),
            "uv": (kind: "uv"),
            "scaled": (kind: "multiply", inputs: {"a": Link("uv"), "b": Link("level")}),
            "first": (kind: "warp", inputs: {"source": Link("scaled"), "offset": Vec2(0.25, 0.0)}),
            "second": (kind: "warp", inputs: {"source": Link("scaled"), "offset": Vec2(0.0, 0.5)}),
            "pinned": (kind: "warp", inputs: {"source": Link("first"), "uv": Vec2(0.5, 0.5)}),
            "nested": (kind: "warp", inputs: {"source": Link("pinned")}),
        }, passes: []"#,
    );
    let graph = compiled(&effect, Mode::Preview);
    let shot = Shot::new(&graph.program, &effect.scene, Path::new(""), [2, 2], 0.7);
    // Alone, `second` and `nested` are the first to need what lies inside their branches.
    for ids in [&["first", "second", "scaled", "nested"][..], &["second", "nested"]] {
        let steps: Vec<StepId> = ids.iter().map(|&id| graph.nodes[id].outputs[0].step).collect();
        let [compiled, taped] = [Renderer::new(&gpu()), Renderer::on_tape(&gpu())]
            .map(|mut renderer| renderer.values(&shot, &steps).unwrap().concat());
        assert!(compiled.iter().all(|pixel| pixel[0] > 0.1 && pixel[1] > 0.1));
        let is_same = compiled.iter().zip(&taped).all(|(a, b)| is_near(*a, *b, 1e-4));
        assert!(is_same, "{taped:?}, not {compiled:?}");
    }
}

#[test]
fn a_warp_leaves_a_per_vertex_value_alone_in_tiles_and_in_the_vertex_stage() {
    let moved_by = |offset: &str| {
        effect(&format!(
            r#"nodes: {{
                "uv": (kind: "uv"),
                "half": (kind: "multiply", inputs: {{"a": Link("uv"), "b": Float(0.5)}}),
                "held": (kind: "per_vertex", inputs: {{"value": Link("half")}}),
                "inner": (kind: "warp", inputs: {{"source": Link("held"), "offset": Vec2(0.5, 0)}}),
                "outer": (kind: "warp", inputs: {{"source": Link("inner"), "offset": Vec2(0, 0.5)}}),
                "at": (kind: "position"),
                "moved": (kind: "add", inputs: {{"a": Link("at"), "b": Link("{offset}")}}),
            }}, passes: [(name: "main", inputs: {{"color": Link("{offset}"), "position": Link("moved")}})]"#
        ))
    };
    let (warped, plain) = (moved_by("outer"), draw(&moved_by("half"), [32, 32]));
    for picture in both_ways(&warped, Path::new("")) {
        assert_alike(&picture, &plain, 0.02);
    }
    let graph = compiled(&warped, Mode::Preview);
    let shot = Shot::new(&graph.program, &warped.scene, Path::new(""), [1, 1], 0.0);
    for mut renderer in [Renderer::new(&gpu()), Renderer::on_tape(&gpu())] {
        let tiles = renderer.values(&shot, &[graph.nodes["outer"].outputs[0].step]).unwrap();
        assert_near(tiles[0][0], [0.25, 0.25, 0.0, 1.0]);
    }
}

#[test]
fn a_search_that_steps_by_what_it_finds_runs_on_the_tape() {
    let effect = effect(
        r#"nodes: {
            "uv": (kind: "uv"),
            "bent": (kind: "multiply", inputs: {"a": Link("uv"), "b": Vec2(0.9, 0.8)}),
            "search": (kind: "code", inputs: {"source": Link("bent")}, settings: {"code": Text(
                "fn search(source: Branch, uv: vec2f) -> T {
                    var at = uv;
                    for (var turn = 0; turn < 3; turn++) { at = (T(1.0) - evaluate(source, at)).yx; }
                    return evaluate(source, at);
                }")}),
        }, passes: [(name: "main", inputs: {"color": Link("search")})]"#,
    );
    let [compiled, taped] = both_ways(&effect, Path::new(""));
    assert!(!is_near(compiled.pixels[0], compiled.pixels[31], 0.1));
    assert_alike(&taped, &compiled, CLOSE);
}

fn random_graph(seed: u64) -> Effect {
    // Mild constants, as a sine or a hash of a huge number depends on how each shader rounds.
    let mut effect = crate::random::graph(seed, &[0.0, 1.0, -1.0, 0.5, 0.27, 0.81, 2.3]);
    // The sum of so many nodes would carry the mesh out of the picture.
    effect.passes[0].inputs.remove("position");
    effect
}

/// Every output of every node, as thumbnails show them. False if they do not fit on a tape.
fn compare_outputs(&seed: &u64) -> bool {
    let effect = random_graph(seed);
    let graph = compiled(&effect, Mode::Preview);
    let outputs =
        graph.nodes.iter().flat_map(|(id, node)| node.outputs.iter().map(move |it| (id, it)));
    let (ids, steps): (Vec<_>, Vec<_>) =
        outputs.filter(|(_, it)| it.ty.width().is_some()).map(|(id, it)| (id, it.step)).unzip();
    // With these sides, no pixel's UV is rounded to either side of a step.
    let shot = Shot::new(&graph.program, &effect.scene, Path::new(""), [8, 4], 0.3);
    let taped = match Renderer::on_tape(&gpu()).values(&shot, &steps) {
        Err(error) if error.to_string().contains("than a tape has") => return false,
        taped => taped.unwrap(),
    };
    let compiled = Renderer::new(&gpu()).values(&shot, &steps).unwrap();
    for ((id, compiled), taped) in ids.iter().zip(compiled).zip(taped) {
        let apart = compiled.iter().zip(&taped).filter(|(a, b)| !is_near(**a, **b, 2.0 / 255.0));
        assert!(apart.count() <= 3, "seed {seed}, {id}: {taped:?}, not {compiled:?}");
    }
    true
}

/// The sum of them all, as the preview shows it. False if the picture is too plain to tell much.
fn compare_pictures(&seed: &u64) -> bool {
    let [compiled, taped] = both_ways(&random_graph(seed), Path::new(""));
    let apart = share_apart(&compiled, &taped);
    assert!(apart < 0.01, "seed {seed}: {apart}");
    compiled.pixels.iter().any(|pixel| *pixel != compiled.pixels[0])
}

#[test]
fn random_graphs_give_the_same_pixels_on_the_tape() {
    assert!((0..4).filter(compare_outputs).count() >= 3);
    assert!((4..6).filter(compare_pictures).count() >= 1);
}

#[test]
#[ignore = "takes many minutes without a GPU"]
fn many_random_graphs_give_the_same_pixels_on_the_tape() {
    assert!((0..100).filter(compare_outputs).count() >= 95);
    assert!((0..100).filter(compare_pictures).count() >= 95);
}

/// `kind` of the UV and a number, drawn on the flat mesh.
fn wired(kind: &str) -> Compiled {
    let fields = format!(
        r#"color_space: Gamma, nodes: {{"uv": (kind: "uv"), "out": (kind: "{kind}", inputs: {{"a": Link("uv"), "b": Float(0.5)}})}},
        passes: [(name: "main", inputs: {{"color": Link("out")}})]"#
    );
    compiled(&effect(&fields), Mode::Preview)
}

#[test]
fn a_rewire_shows_in_the_same_frame_and_the_compiled_shader_takes_over() {
    let (frames, wake) = Frames::with_waker();
    let (mut preview, scene) = (Preview::new(&gpu(), wake), Scene::default());
    preview.force_tape();
    let [added, multiplied, uncommon] =
        ["add", "multiply", "smooth_min"].map(|kind| wired(kind).program);
    let shot = |program| Shot::new(program, &scene, Path::new(""), [2, 2], 0.0);
    let top_right = |preview: &mut Preview, program| {
        gpu().read::<[u8; 4]>(preview.draw(&shot(program), false).unwrap()).unwrap()[1]
    };
    frames.until(|| {
        (preview.draw(&shot(&added), false).is_some() && preview.is_tape_ready()).then_some(())
    });

    assert_eq!(top_right(&mut preview, &multiplied), [96, 96, 0, 255]);
    assert!(preview.is_on_tape() && *preview.status() == Status::Ready);
    let compiled = frames
        .until(|| Some(top_right(&mut preview, &multiplied)).filter(|_| !preview.is_on_tape()));
    assert_eq!(compiled, [96, 96, 0, 255]);

    // A kind that the interpreter lacks is there at once too.
    let taped = top_right(&mut preview, &uncommon);
    assert!(preview.is_on_tape() && taped != compiled);
    let compiled =
        frames.until(|| Some(top_right(&mut preview, &uncommon)).filter(|_| !preview.is_on_tape()));
    assert_eq!(taped, compiled);
}

/// A preview whose interpreters were built for `program`.
fn prepared(program: &Arc<Program>) -> (Preview, Frames) {
    prepared_in(program, &Scene::default())
}

fn prepared_in(program: &Arc<Program>, scene: &Scene) -> (Preview, Frames) {
    let (frames, wake) = Frames::with_waker();
    let mut preview = Preview::new(&gpu(), wake);
    preview.force_tape();
    frames.until(|| {
        preview.draw(&Shot::new(program, scene, Path::new(""), [2, 2], 0.0), false);
        preview.is_tape_ready().then_some(())
    });
    (preview, frames)
}

#[test]
fn a_large_picture_is_drawn_smaller_on_the_tape_and_still_measures_in_the_pixels_shown() {
    let graph = compiled(
        &effect(
            r#"color_space: Gamma, nodes: {
                "it": (kind: "code", settings: {"code": Text(
                    "fn it(uv: vec2f, screen_size: vec2f) -> vec3f {
                        return vec3f(uv.x, screen_size.x / 2000.0, dpdy(uv.y) * 200.0);
                    }")}),
            }, passes: [(name: "main", inputs: {"color": Link("it")})]"#,
        ),
        Mode::Preview,
    );
    let ((mut preview, frames), scene) = (prepared(&wired("add").program), Scene::default());
    let shot = Shot::new(&graph.program, &scene, Path::new(""), [1200, 800], 0.0);
    let draw = |it: &mut Preview| gpu().read::<[u8; 4]>(it.draw(&shot, false).unwrap()).unwrap();
    let taped = draw(&mut preview);
    assert!(preview.is_on_tape() && preview.drawn_size().unwrap()[0] < 1000);
    assert!(is_near(preview.pick([1199, 799]).unwrap(), [1.0, 0.6, 0.25, 1.0], 0.01));
    let compiled = frames.until(|| Some(draw(&mut preview)).filter(|_| !preview.is_on_tape()));
    assert_eq!((preview.drawn_size(), taped.len()), (Some([1200, 800]), compiled.len()));
    assert!(taped.concat().iter().zip(compiled.concat()).all(|(a, b)| a.abs_diff(b) <= 1));
}

#[test]
fn a_smaller_picture_keeps_the_detail_that_the_edit_did_not_change() {
    // Lines one pixel wide, of which the edit darkens the right half and clears the top.
    let [before, after] = ["1.0", "select(1.0, 0.5, uv.x > 0.5) * step(uv.y, 0.75)"].map(|factor| {
        let fields = format!(
            r#"color_space: Gamma, nodes: {{"it": (kind: "code", settings: {{"code": Text(
                "fn it(uv: vec2f) -> f32 {{
                    let wave = sin(uv.x * 400.0);
                    return (0.2 + 0.6 * saturate(1.5 - abs(wave) / fwidth(uv.x * 400.0))) * {factor};
                }}")}})}}, passes: [(name: "main", inputs: {{"color": Link("it")}})]"#
        );
        compiled(&effect(&fields), Mode::Preview).program
    });
    let ((mut preview, frames), scene) = (prepared(&before), Scene::default());
    let shot = Shot::new(&after, &scene, Path::new(""), [1200, 800], 0.0);
    let draw = |it: &mut Preview| gpu().read::<[u8; 4]>(it.draw(&shot, false).unwrap()).unwrap();
    let taped = draw(&mut preview);
    assert!(preview.is_on_tape() && preview.drawn_size().unwrap()[0] <= 600);
    let compiled = frames.until(|| Some(draw(&mut preview)).filter(|_| !preview.is_on_tape()));
    for (row, columns, most) in [(600, 0..580, 0.5), (600, 620..1200, 8.0), (50, 0..1200, 0.5)] {
        let error =
            |x: usize| f32::from(taped[1200 * row + x][0].abs_diff(compiled[1200 * row + x][0]));
        let mean = columns.clone().map(error).sum::<f32>() / columns.len() as f32;
        assert!(mean < most, "{mean} in {columns:?} of row {row}");
    }
}

#[test]
fn a_model_material_is_on_the_tape_as_soon_as_it_is_added() {
    let fields = r#"nodes: {"model": (kind: "model_material")},
        passes: [(name: "main", inputs: {"color": Link("model.normal")})]"#;
    let program = compiled(&effect(fields), Mode::Preview).program;
    let ((mut preview, _frames), scene) = (prepared(&wired("add").program), Scene::default());
    let shot = Shot::new(&program, &scene, Path::new(""), [2, 2], 0.0);
    let pixels = gpu().read::<[u8; 4]>(preview.draw(&shot, false).unwrap()).unwrap();
    assert!(preview.is_on_tape() && *preview.status() == Status::Ready);
    assert_eq!(pixels[0], [0, 0, 255, 255]);
}

#[test]
fn a_shown_node_that_reads_the_shadow_is_on_the_tape_at_once() {
    let fields = r#"scene: (mesh: Sphere), nodes: {"uv": (kind: "uv"), "shadow": (kind: "light_shadow")},
        passes: [(name: "main", inputs: {"color": Link("uv")})]"#;
    let effect = effect(fields);
    let graph = compiled(&effect, Mode::Preview);
    let shown = Arc::new(graph.program.showing(graph.nodes["shadow"].outputs[0].step));
    let (mut preview, _frames) = prepared_in(&graph.program, &effect.scene);
    preview.draw(&Shot::new(&shown, &effect.scene, Path::new(""), [2, 2], 0.0), false);
    assert!(preview.is_on_tape() && *preview.status() == Status::Ready);
}

#[test]
fn variants_side_by_side_and_a_shown_node_are_on_the_tape_at_once() {
    let ((mut preview, _frames), scene) = (prepared(&wired("add").program), Scene::default());
    let mut top_rights = |programs: &[Arc<Program>]| {
        let shot = |program| Shot::new(program, &scene, Path::new(""), [2, 2], 0.0);
        let shots = Vec::from_iter(programs.iter().map(shot));
        let read = |it: Option<&_>| gpu().read::<[u8; 4]>(it.unwrap()).unwrap()[1];
        let pixels = Vec::from_iter(preview.draw_all(&shots, 0, false).map(read));
        assert!(preview.is_on_tape() && *preview.status() == Status::Ready);
        pixels
    };
    let base = wired("multiply").program;
    let mut variant = Program::clone(&base);
    variant.uniforms.fill([1.0; 4]);
    let compared = [base, Arc::new(variant), wired("subtract").program];
    assert_eq!(top_rights(&compared), [[96, 96, 0, 255], [191, 191, 0, 255], [64, 64, 0, 255]]);

    let graph = wired("power");
    let shown = graph.program.showing(graph.nodes["out"].outputs[0].step);
    assert_eq!(top_rights(&[Arc::new(shown)]), [[221, 221, 0, 255]]);
}

#[test]
fn thumbnails_follow_a_rewire_in_the_frame_after_the_preview() {
    let (frames, wake) = Frames::with_waker();
    let (mut thumbnails, scene) = (Thumbnails::new(&gpu(), wake), Scene::default());
    thumbnails.force_tape();
    let [added, multiplied] = ["add", "multiply"].map(wired);
    let draw = |thumbnails: &mut Thumbnails, graph: &Compiled| {
        let nodes: [(&str, StepId); 2] =
            ["uv", "out"].map(|node| (node, graph.nodes[node].outputs[0].step));
        let atlas = thumbnails
            .draw(&Shot::new(&graph.program, &scene, Path::new(""), [2, 2], 0.0), &nodes)?
            .clone();
        Some(gpu().read::<[u8; 4]>(&atlas).unwrap())
    };
    let before =
        frames.until(|| draw(&mut thumbnails, &added).filter(|_| thumbnails.is_tape_ready()));

    assert_eq!(draw(&mut thumbnails, &multiplied).unwrap(), before);
    let taped = draw(&mut thumbnails, &multiplied).unwrap();
    assert!(thumbnails.is_on_tape());
    assert_eq!([taped[1], taped[3]], [[191, 191, 0, 255], [96, 96, 0, 255]]);
    assert_eq!(
        frames.until(|| draw(&mut thumbnails, &multiplied).filter(|_| !thumbnails.is_on_tape())),
        taped
    );
}

#[test]
fn flat_tiles_balls_and_a_repeated_step_share_one_tape() {
    assert_tiles_share_one_tape(Scene::default());
}

#[test]
fn flat_tiles_and_those_of_the_scenes_mesh_share_one_tape() {
    assert_tiles_share_one_tape(Scene {
        mesh: fxloom::document::SceneMesh::Cube,
        ..Scene::default()
    });
}

fn assert_tiles_share_one_tape(scene: Scene) {
    let (frames, wake) = Frames::with_waker();
    let mut thumbnails = Thumbnails::new(&gpu(), wake);
    thumbnails.force_tape();
    let [added, multiplied] = ["add", "multiply"].map(|kind| {
        let fields = format!(
            r#"nodes: {{"uv": (kind: "uv"), "at": (kind: "position"), "lit": (kind: "lambert"),
                "same": (kind: "reroute", inputs: {{"value": Link("uv")}}),
                "out": (kind: "{kind}", inputs: {{"a": Link("uv"), "b": Link("lit")}})}}, passes: []"#
        );
        compiled(&effect(&fields), Mode::Preview)
    });
    let draw = |thumbnails: &mut Thumbnails, graph: &Compiled| {
        let nodes = ["out", "uv", "lit", "same", "at"];
        let nodes = nodes.map(|node| (node, graph.nodes[node].outputs[0].step));
        let shot = Shot::new(&graph.program, &scene, Path::new(""), [8, 8], 0.0);
        let atlas = gpu().read::<[u8; 4]>(thumbnails.draw(&shot, &nodes)?).unwrap();
        Some(atlas.concat())
    };
    let before =
        frames.until(|| draw(&mut thumbnails, &added).filter(|_| thumbnails.is_tape_ready()));

    assert_eq!(draw(&mut thumbnails, &multiplied).unwrap(), before);
    let taped = draw(&mut thumbnails, &multiplied).unwrap();
    assert!(thumbnails.is_on_tape() && taped != before);
    let compiled =
        frames.until(|| draw(&mut thumbnails, &multiplied).filter(|_| !thumbnails.is_on_tape()));
    let channels = taped.iter().zip(&compiled).enumerate();
    let apart: Vec<_> = channels.filter(|(_, (a, b))| a.abs_diff(**b) > 1).collect();
    assert!(apart.is_empty(), "{apart:?}");
}
