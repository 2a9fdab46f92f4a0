//! What an export leaves out, and what it leaves to the vertex stage.

use fxloom::compile::Mode;
use fxloom::document::{Effect, Input, Node, Pass};
use fxloom::export::Target;
use fxloom::types::Value;

use crate::support::{compiled, expression, only, printed, shader};

fn param(name: &str) -> Input {
    Input::Param(name.to_owned())
}

/// The WGSL export's functions, its varyings and vertex stage, and its fragment stage.
fn stages(effect: &Effect) -> [String; 3] {
    let text = shader(effect, Target::Wgsl, ".wgsl");
    let (functions, stages) = text.split_once("struct FxVaryings").unwrap();
    let (vertex, fragment) = stages.split_once("@fragment").unwrap();
    [functions, vertex, fragment].map(str::to_owned)
}

/// `reader` reads the node `tiled`.
fn tiled(reader: Node) -> Effect {
    let tiled =
        Node::new("tiling_offset").with("tiling", param("tiles")).with("offset", param("tiles"));
    only(reader).with_param("tiles", Value::Vec2([3.0, 2.0])).with_node("tiled", tiled)
}

#[test]
fn tiling_is_done_for_each_vertex_and_replaces_the_uv() {
    let [_, vertex, fragment] = stages(&tiled(Node::new("sin").with("x", Input::link("tiled"))));
    assert!(vertex.contains("uv * params.tiles") && !fragment.contains("tiles"), "{fragment}");
    assert_eq!(vertex.matches("@location").count(), 1, "{vertex}");
}

#[test]
fn a_sum_that_is_rounded_stays_exact() {
    let [_, _, fragment] = stages(&tiled(Node::new("floor").with("x", Input::link("tiled"))));
    assert!(fragment.contains("+ params.tiles"), "{fragment}");
}

#[test]
fn tiling_that_a_warp_moves_stays_with_the_pixel() {
    let warp = Node::new("warp").with("source", Input::link("tiled")).with("offset", 0.1);
    let [functions, vertex, _] = stages(&tiled(warp));
    assert!(functions.contains("uv * params.tiles") && !vertex.contains("tiles"), "{vertex}");
}

#[test]
fn a_godot_sprites_uv_is_known_only_to_the_pixel() {
    let mut effect = tiled(Node::new("sin").with("x", Input::link("tiled")));
    effect.domain = fxloom::document::Domain::Sprite;
    let text = shader(&effect, Target::Godot, ".gdshader");
    assert!(text.split_once("void fragment").unwrap().1.contains("uv * tiles"), "{text}");
}

/// A sum of `count` colours, each of which is costly and the same for every pixel.
fn pulsing(count: usize) -> Effect {
    let term = |index| format!("sin(tint * time * {index}.5) * sin(uv.x * uv.y * {index}.5)");
    let sum = Vec::from_iter((0..count).map(term)).join(" + ");
    only(expression(&sum).with("tint", param("tint"))).with_param("tint", Value::Vec4([0.5; 4]))
}

#[test]
fn uniform_work_is_passed_flat_as_far_as_the_varyings_go() {
    let [_, vertex, fragment] = stages(&pulsing(3));
    assert_eq!(vertex.matches("@interpolate(flat").count(), 3, "{vertex}");
    assert!(!fragment.contains("time"), "{fragment}");
    let [_, vertex, _] = stages(&pulsing(30));
    assert!(vertex.matches("@location").count() <= 8, "{vertex}");
}

#[test]
fn webgl_1_has_no_flat_varyings_to_pass_it_in() {
    let text = shader(&pulsing(3), Target::Cocos, ".effect");
    let varyings =
        text.lines().filter(|it| it.trim_start().starts_with("out ") && it.contains("fx_v_"));
    assert_eq!(varyings.count(), 1, "{text}");
}

#[test]
fn the_dissolve_passes_neither_its_matrix_nor_its_clock() {
    let effect = fxloom::document::read(include_str!("../../graphs/dissolve.ron")).unwrap();
    let (library, folder) = (fxloom::library::Library::builtin(), std::path::Path::new("graphs"));
    let source = fxloom::export::Source { effect: &effect, library, name: "dissolve", folder };
    let bundle = fxloom::export::export(source, Target::Godot).unwrap();
    let file = bundle.files.iter().find(|file| file.path.ends_with(".gdshader")).unwrap();
    let (before, fragment) = file.as_text().unwrap().split_once("void fragment").unwrap();
    assert!(
        !fragment.contains("world_from_object") && !fragment.contains("progress"),
        "{fragment}"
    );
    assert!(before.contains("varying flat"), "{before}");
}

#[test]
fn an_unread_output_costs_nothing() {
    let read = |output: &str| {
        let effect = Effect::default().with_node("polar", Node::new("polar"));
        stages(&effect.with_pass(Pass::new("main").with("color", Input::link(output)))).concat()
    };
    assert!(read("polar.uv").contains("fwidth") && read("polar.angle").contains("atan2"));
    assert!(!read("polar.angle").contains("fwidth") && !read("polar.radius").contains("atan2"));
}

#[test]
fn constants_unroll_a_noise_and_stop_its_clock() {
    let still = stages(&only(Node::new("fractal_noise"))).concat();
    assert!(!still.contains("for (") && !still.contains("time"), "{still}");
    let effect = only(Node::new("fractal_noise").with("octaves", param("octaves")));
    assert!(stages(&effect.with_param("octaves", Value::Int(3)))[0].contains("for ("));
}

#[test]
fn layers_of_one_colour_are_mixed_once() {
    let effect = only(
        expression("mix(mix(mix(back, ink, sin(uv.x)), ink, sin(uv.y)), ink, cos(uv.x))")
            .with("back", param("back"))
            .with("ink", param("ink")),
    );
    let effect =
        ["back", "ink"].iter().fold(effect, |it, &name| it.with_param(name, Value::Vec3([0.5; 3])));
    let [_, _, fragment] = stages(&effect);
    assert_eq!(fragment.matches("params.ink").count(), 1, "{fragment}");
}

#[test]
fn a_filter_computes_once_what_no_uv_changes() {
    let source = expression("tanh(n.x) * uv.x").with("n", Input::link("normal"));
    let effect = only(Node::new("blur").with("source", Input::link("source")))
        .with_node("normal", Node::new("normal"))
        .with_node("source", source);
    assert_eq!(compiled(&effect, Mode::Preview).diagnostics, []);
    let text = printed(&effect);
    let branch = text.split_once("fn fxEvaluate").unwrap().1.split_once("\n}").unwrap().0;
    assert!(text.contains("tanh") && !branch.to_lowercase().contains("tanh"), "{text}");
}

#[test]
fn a_vector_is_scaled_once_by_the_product_of_its_numbers() {
    let effect = only(expression("sin(uv) * sin(uv.x) * cos(uv.y) * 3"));
    let [_, _, fragment] = stages(&effect);
    let sine = fragment.lines().find(|line| line.contains("sin(uv)")).unwrap();
    let scaled = format!("= {} * ", sine.split_whitespace().nth(1).unwrap());
    let lines = Vec::from_iter(fragment.lines().filter(|line| line.contains(" * ")));
    assert!(lines.len() == 3 && lines[2].contains(&scaled), "{fragment}");
}

/// The WGSL of the branch of a filter whose source is the expression.
fn branch_of(filter: &str, source: &str) -> String {
    let source = expression(source).with("solid", Input::link("solid"));
    let effect = only(Node::new(filter).with("source", Input::link("source")))
        .with_node("uv", Node::new("uv"))
        .with_node("here", Node::new("position"))
        .with_node("solid", Node::new("scene_position").with("uv", Input::link("uv")))
        .with_node("source", source.with("here", Input::link("here")));
    let text = shader(&effect, Target::Wgsl, ".wgsl");
    text.split_once("fn fxEvaluate").unwrap().1.split_once("\n}").unwrap().0.to_owned()
}

#[test]
fn a_filter_measures_a_distance_to_the_scene_in_the_cameras_space() {
    for source in ["distance(solid, here)", "sin(length(here - solid))"] {
        let branch = branch_of("blur", source);
        assert!(!branch.contains("world_from_view") && branch.contains("length("), "{branch}");
    }
    // The world position is needed anyway.
    assert!(branch_of("blur", "distance(solid, here) * solid.y").contains("world_from_view"));
}

#[test]
fn dilate_and_erode_leave_a_rising_end_until_they_have_chosen() {
    for filter in ["dilate", "erode"] {
        let branch = branch_of(filter, "saturate(distance(solid, here) * 3 - here.y)");
        assert!(
            !["saturate", "sqrt", "length", "3.0"].iter().any(|it| branch.contains(it)),
            "{branch}"
        );
        for falling in ["1 - distance(solid, here)", "distance(solid, here) * here.y"] {
            assert!(branch_of(filter, falling).contains("length("), "{falling}");
        }
    }
}
