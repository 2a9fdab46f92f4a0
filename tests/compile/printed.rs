//! What generated code looks like, and how it grows.

use fxloom::compile::Mode;
use fxloom::document::{Effect, Input, Node, Pass};
use fxloom::export::Target;
use fxloom::print::Dialect;
use fxloom::types::{TextureValue, Type, Value};

use crate::support::*;

#[test]
fn a_disc_reads_as_written_by_hand() {
    let disc = showing_out(
        r#""uv": (kind: "uv"),
        "half": (kind: "divide", inputs: {"a": Float(1), "b": Float(2)}),
        "distance_x1": (kind: "distance", label: "From centre", inputs: {"a": Link("uv"), "b": Link("half")}),
        "edge": (kind: "smoothstep", inputs: {"low": Float(0.3), "high": Float(0.32), "x": Link("distance_x1")}),
        "unused": (kind: "voronoi"),
        "out": (kind: "mix", label: "paint", inputs: {"a": Vec3(1, 0.5, 0), "b": Float(0), "t": Link("edge")})"#,
    );
    let expected = "    let uv = fx_uv;
    let from_centre = distance(uv, vec2f(0.5));
    let edge = smoothstep(0.3, 0.32, from_centre);
    let paint = mix(vec3f(1.0, 0.5, 0.0), vec3f(0.0), edge);
    let fx_out_color = vec4f(paint, 1.0);
";
    assert_eq!(printed(&disc), expected);
}

#[test]
fn a_guard_stays_only_where_it_may_be_needed() {
    let fed = |source: &str, node: &str| {
        printed(&showing_out(&format!(
            r#""time": (kind: "time"), "x": (kind: "{source}", inputs: {{"x": Link("time")}}), "out": (kind: {node})"#
        )))
    };
    let root = r#""sqrt", inputs: {"x": Link("x")}"#;
    assert!(fed("abs", root).contains("= sqrt(x);"));
    assert!(fed("sin", root).contains("= sqrt(max(x, 0.0));"));
    assert!(
        fed("sin", r#""divide", inputs: {"a": Link("x"), "b": Float(4)}"#).contains("= x / 4.0;")
    );
    assert!(
        fed("sin", r#""divide", inputs: {"a": Float(4), "b": Link("x")}"#).contains("x == 0.0")
    );
    assert!(!fed("fract", r#""saturate", inputs: {"x": Link("x")}"#).contains("saturate"));
}

#[test]
fn equal_nodes_are_computed_once() {
    let twins = showing_out(
        r#""a": (kind: "circle"), "b": (kind: "circle"), "out": (kind: "add", inputs: {"a": Link("a.distance"), "b": Link("b.distance")})"#,
    );
    assert_eq!(printed(&twins).matches("distance(").count(), 1);
}

#[test]
fn a_static_parameter_leaves_the_other_side_out() {
    let switched = |role: &str| {
        effect(&format!(
            r#"params: {{"fancy": (value: Bool(false), role: {role})}},
            nodes: {{"cells": (kind: "voronoi"), "out": (kind: "switch", inputs: {{"condition": Param("fancy"), "on": Link("cells")}})}},
            passes: [(name: "main", inputs: {{"color": Link("out")}})]"#
        ))
    };
    assert!(printed(&switched("Plain")).contains("fxVoronoi"));
    assert!(!printed(&switched("Static")).contains("fxVoronoi"));
    assert_eq!(compiled(&switched("Static"), Mode::Preview).program.params.len(), 1);
}

#[test]
fn values_and_unwired_nodes_change_no_code() {
    let hash = |inputs: &str, more: &str| {
        let nodes = format!(
            r#"{more} "uv": (kind: "uv"), "out": (kind: "smoothstep", inputs: {{{inputs}}})"#
        );
        compiled(&showing_out(&nodes), Mode::Preview).program.code_hash()
    };
    let first = hash(r#""x": Link("uv")"#, "");
    assert_eq!(
        first,
        hash(
            r#""x": Link("uv"), "low": Float(1), "high": Vec2(1, 0)"#,
            r#""a": (kind: "voronoi"),"#
        )
    );
    assert_ne!(first, hash(r#""low": Link("uv")"#, ""));
}

#[test]
fn numbers_print_as_the_same_f32() {
    for number in
        [0.1, 1e-7, 1e20, 16_777_217.0, 0.123_456_79, f32::MAX, f32::MIN, f32::MIN_POSITIVE, 1e-42]
    {
        let text = Dialect::Glsl.literal(Type::Float, [number; 4]);
        assert!(text.contains('.'), "{text}");
        assert_eq!(text.parse::<f32>().unwrap(), number);
        let scaled = only(Node::new("multiply").with("a", Input::link("uv")).with("b", number))
            .with_node("uv", Node::new("uv"));
        validate(&compiled(&scaled, Mode::Export)).unwrap();
    }
}

#[test]
fn constants_that_wgsl_would_refuse_stay_valid() {
    for (kind, a, b) in [
        ("multiply", 1e30, 1e30),
        ("divide", 1.0, 0.0),
        ("power", -1.0, 0.5),
        ("power", 1e20, 9.0),
        ("divide", 1e30, 1e-20),
    ] {
        validate(&compiled(&only(Node::new(kind).with("a", a).with("b", b)), Mode::Export))
            .unwrap();
    }
}

#[test]
fn a_shift_is_by_less_than_32_and_in_godot_by_its_own_type() {
    let text = "fn f(uv: vec2f) -> f32 { let n = vec2i(uv); return f32((n.x >> 3u) << u32(n.y)); }";
    let effect = only(crate::code_nodes::code(text));
    assert!(shader(&effect, Target::Glsl, ".frag").contains("(n.x >> 3u) << (uint(n.y) & 31u)"));
    assert!(
        shader(&effect, Target::Godot, ".gdshader").contains("(n.x >> 3) << int(uint(n.y) & 31u)")
    );
}

#[test]
fn a_filter_over_a_cheap_branch_is_written_out_with_its_offsets_worked_out() {
    let blurred = |source: &str| {
        let nodes = format!(
            r#""in": (kind: "{source}"), "out": (kind: "blur", inputs: {{"source": Link("in")}})"#
        );
        let text = shader(&showing_out(&nodes), Target::Wgsl, ".wgsl");
        (text.matches("fxEvaluateIn(").count(), text.contains("exp("))
    };
    assert_eq!(blurred("sample_texture"), (17, false));
    assert_eq!(blurred("fractal_noise"), (2, true));
}

#[test]
fn a_colour_parameter_with_no_file_decodes_the_image_that_a_game_gives_it() {
    let is_decoded = |kind: &str, color: bool| {
        let empty = Value::Texture(TextureValue { color, ..TextureValue::default() });
        let effect = only(Node::new(kind).with("texture", Input::param("albedo")))
            .with_param("albedo", empty);
        shader(&effect, Target::Godot, ".gdshader").contains("sampler2D albedo : source_color")
    };
    assert!(is_decoded("sample_texture", true));
    assert!(!is_decoded("sample_texture", false));
    assert!(!is_decoded("noise_sample", true), "the built-in noise that stands in is data");
}

/// `count` nodes driven by UV, each reading the `reach` nodes before it.
fn chain(count: usize, reach: usize) -> Effect {
    let mut effect = Effect::default().with_node("n0", Node::new("uv"));
    for index in 1..=count {
        let before = |back: usize| Input::link(&format!("n{}", index.saturating_sub(back)));
        let other =
            if reach == 2 { before(2) } else { Value::Float(1.0 + index as f32 * 1e-6).into() };
        let node = Node::new(["add", "multiply", "subtract"][index % 3])
            .with("a", before(1))
            .with("b", other);
        effect = effect.with_node(format!("n{index}"), node);
    }
    effect.with_pass(Pass::new("main").with("color", Input::link(&format!("n{count}"))))
}

#[test]
fn fifty_nodes_that_each_read_two_print_fifty_lines() {
    assert_eq!(printed(&chain(50, 2)).lines().count(), 52);
}

#[test]
fn a_chain_of_fifty_thousand_nodes_exports_whole() {
    let text = shader(&chain(50_000, 1), Target::Wgsl, ".wgsl");
    assert_eq!(text.lines().filter(|line| line.starts_with("    let n")).count(), 50_000);
}

#[test]
fn a_long_chain_of_conversions_nests_no_deeper() {
    let mut effect = Effect::default().with_node("0", Node::new("uv"));
    for index in 1..3000 {
        let node = Node::new(["vec3", "vec2", "split", "not"][index % 4]).with(
            if index % 4 == 3 { "x" } else { "value" },
            Input::link(&(index - 1).to_string()),
        );
        effect = effect.with_node(index.to_string(), node);
    }
    let text = printed(&effect.with_pass(Pass::new("main").with("color", Input::link("2999"))));
    assert!(text.lines().all(|line| line.len() < 120));
}

#[test]
fn only_a_plain_int_gets_the_polyfills_of_glsl_es_1() {
    let text = "float f(vec2 uv) {
        ivec2 cell = min(abs(ivec2(uv * 9.) - 4), ivec2(2));
        return float(max(cell.x, cell.y));
    }";
    let source = shader(&only(crate::code_nodes::code(text)), Target::Cocos, ".effect");
    assert!(source.contains("int fx_max(int a, int b)"), "{source}");
    // GLSL has no `<` for vectors, so even an unused one would stop the effect from compiling.
    assert!(!source.contains("fx_abs") && !source.contains("fx_min"), "{source}");
}
