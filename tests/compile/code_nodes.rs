//! WGSL that users write: on a node, and in a folder beside their graphs.

use std::path::Path;
use std::process::Command;

use fxloom::compile::{Mode, compile, evaluate};
use fxloom::document::{Effect, Node, Scene};
use fxloom::export::{Contents, Source, Target, export};
use fxloom::library::{Library, OutputPort, PortDefault};
use fxloom::render::{Gpu, Renderer, Shot};
use fxloom::types::{SceneInput, Value};

use crate::support::*;

pub const SAMPLES: &str = include_str!("samples.wgsl");

pub fn code(text: &str) -> Node {
    Node::new("code").with_setting("code", text)
}

fn library_with(files: &[(&str, &str)]) -> (tempfile::TempDir, Library) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("nodes")).unwrap();
    for (name, text) in files {
        std::fs::write(folder.path().join("nodes").join(name), text).unwrap();
    }
    let library = Library::for_folder(folder.path());
    (folder, library)
}

#[test]
fn the_portable_subset_keeps_its_meaning_on_the_cpu_and_the_gpu() {
    // At UV (0.25, 0.75), worked out by hand.
    let cases = [
        ("loops", [2.0, 3.0, 5.0, 3.0]),
        ("logic", [1.0, 1.0, 4.0, 32.0]),
        ("arithmetic", [6.375, -1.5, -3.0, -2.0]),
        ("shapes", [1.1875, 1.75, 3.0625, 4.25]),
    ];
    let (_folder, library) = library_with(&[("samples.wgsl", SAMPLES)]);
    let mut renderer = Renderer::new(&Gpu::headless().unwrap());
    for (kind, expected) in cases {
        let compiled = compile(&only(Node::new(kind)), &library, Mode::Export);
        assert_eq!(compiled.diagnostics, []);
        let step = compiled.nodes["out"].outputs[0].step;
        assert_eq!(
            evaluate(&compiled.program, step, &At([0.25, 0.75])),
            expected,
            "{kind} on the CPU"
        );
        let drawn = renderer
            .values(
                &Shot::new(&compiled.program, &Scene::default(), Path::new(""), [2, 2], 0.0),
                &[step],
            )
            .unwrap();
        assert!(
            drawn[0][0]
                .iter()
                .zip(expected)
                .all(|(found, expected)| (found - expected).abs() < 1e-4),
            "{kind}: {:?}",
            drawn[0][0]
        );
    }
}

#[test]
fn the_portable_subset_passes_glslang() {
    let (folder, library) = library_with(&[("samples.wgsl", SAMPLES)]);
    let effect = only(
        Node::new("expression")
            .with_setting("expression", "loops() + logic() + arithmetic() + shapes()"),
    );
    let bundle = export(
        Source { effect: &effect, library: &library, name: "samples", folder: folder.path() },
        Target::Glsl,
    )
    .unwrap();
    let shader = bundle.files.iter().find(|file| file.path.ends_with(".frag")).unwrap();
    let Contents::Text(text) = &shader.contents else { panic!("the shader is not text") };
    assert!(text.contains("for (int j = 4; j >= 0; j += -2)") && text.contains("&&"), "{text}");
    std::fs::write(folder.path().join(&shader.path), text).unwrap();
    let run =
        Command::new("glslangValidator").arg(folder.path().join(&shader.path)).output().unwrap();
    assert!(run.status.success(), "{}\n{text}", String::from_utf8_lossy(&run.stdout));
}

#[test]
fn arguments_become_pins_and_library_nodes_can_be_called() {
    let text = "struct Two { near: f32, far: T }\n/// Mine\n/// @in gain = 2 in 0..4: How much.\n\
                fn mine(uv: vec2f, x: T, gain: f32, type_: bool) -> Two { return Two(circle(uv, vec2f(0.0), 1.0), x * gain); }";
    let definition = Library::builtin().definition_of(&Effect::default(), &code(text)).unwrap();
    assert_eq!(
        definition.inputs.iter().map(|port| &port.name).collect::<Vec<_>>(),
        ["uv", "x", "gain", "type"]
    );
    assert_eq!(
        (&definition.inputs[0].default, definition.inputs[2].range),
        (&PortDefault::Scene(SceneInput::Uv), Some((0.0, 4.0)))
    );
    let compiled =
        compiled(&only(code(text).with("x", Value::Vec3([1.0, 2.0, 3.0]))), Mode::Preview);
    let outputs = compiled.nodes["out"]
        .outputs
        .iter()
        .map(|output| evaluate(&compiled.program, output.step, &At([3.0, 4.0])));
    assert_eq!(outputs.collect::<Vec<_>>(), [[4.0; 4], [2.0, 4.0, 6.0, 1.0]]);
}

#[test]
fn two_code_nodes_may_use_the_same_names() {
    let adding = |amount: f32| {
        code(&format!(
            "fn hash(x: f32) -> f32 {{ return x + {amount:?}; }} fn f(x: f32) -> f32 {{ return hash(x) + 0.0 * random(vec3f(x)).x; }}"
        ))
    };
    let effect = only(adding(1.0).with("x", fxloom::document::Input::link("first")))
        .with_node("first", adding(2.0));
    assert_eq!(value(&effect, [0.0; 2]), [3.0]);
    validate(&compiled(&effect, Mode::Preview)).unwrap();
}

#[test]
fn mistakes_are_on_the_artists_own_line() {
    let long = format!("return {}x;", "x + ".repeat(5000));
    let cases = [
        ("return x +;", "expected expression"),
        ("return y;", "`y`"),
        ("return circle(x);", "argument"),
        ("while x > 0.0 { } return x;", "no known bound"),
        ("loop { } return x;", "no known bound"),
        ("for (var i = 0; i < i32(x); i++) { } return x;", "no known bound"),
        ("for (var i = 0; i < 4; i--) { } return x;", "no known bound"),
        ("for (var i = 0; i < 4; i++) { i = 0; } return x;", "no known bound"),
        ("for (var t = 0.0; t < 1.0; t += 0.0) { } return x;", "no known bound"),
        ("for (var t = 1e8; t < 2e8; t += 1.0) { } return x;", "no known bound"),
        ("for (var t = 0.0; t < 1.0; t += x) { } return x;", "no known bound"),
        ("for (var t = 0.0; t < 9.0; t *= 2.0) { } return x;", "no known bound"),
        ("for (var i = 3u; i >= 0u; i--) { } return x;", "no known bound"),
        ("for (var i = 0; i != 5; i += 2) { } return x;", "no known bound"),
        ("for (var i = 0u; i < min(u32(x), 4u) - 1u; i++) { } return x;", "no known bound"),
        ("var i = 0; while i < 4 { if x > 0.0 { continue; } i++; } return x;", "no known bound"),
        ("var n = u32(x); while n != 0u { n &= n - 2u; } return x;", "no known bound"),
        ("var n = u32(x); while n != 0u { n &= u32(x) - 1u; } return x;", "no known bound"),
        ("var n = u32(x); while n != 0u { n ^= n - 1u; } return x;", "no known bound"),
        ("var n = u32(x); while n != 0u { n <<= u32(x); } return x;", "no known bound"),
        ("var n = u32(x); while n != 0u { n *= 3u; } return x;", "no known bound"),
        ("var n = u32(x); while n != 1u { n &= n - 1u; } return x;", "no known bound"),
        (
            "var n = u32(x); while n != 0u { if x > 2.0 { n &= n - 1u; } } return x;",
            "no known bound",
        ),
        (
            "var a = 0; var b = 8; while a < b { let m = (a + b) / 2; if f32(m) < x { a = m; } else { b = m; } } return x;",
            "no known bound",
        ),
        ("var n = 4; for (var i = 0; i < n; i++) { n++; } return x;", "no known bound"),
        ("discard; return x;", "clip"),
        (&long, "split it up"),
    ];
    for (body, expected) in cases {
        let text = format!(
            "// A comment.\nfn first(x: f32) -> f32 {{ return x; }}\nfn mine(x: f32) -> f32 {{\n    let unused = first(x);\n    {body}\n}}"
        );
        assert_one_fault(&only(code(&text)), &["line 5: ", expected]);
    }
    assert_one_fault(
        &only(code("\n@group(0) @binding(0) var t: sampler;")),
        &["line 2: ", "no bindings"],
    );
    assert_one_fault(
        &only(code("fn f(x: f32) -> f32 { return f(x); }")),
        &["line 1: ", "recursive"],
    );
}

#[test]
fn an_unclosed_item_does_not_swallow_the_node() {
    let (first, last) =
        ("fn first(x: f32) -> f32 { return x; }", "fn f(x: f32) -> f32 { return x; }");
    for (slip, expected) in [("/* soon", "no closing `*/`"), ("const A = 1.0", "no closing `;`")] {
        let text = format!("{first}\n{slip}\n{last}\nconst B = 2.0;");
        assert_one_fault(&only(code(&text)), &["line 2: ", expected]);
    }
}

#[test]
fn a_float_counts_a_loop() {
    let text = "fn f(x: f32) -> f32 { var s = x; for (var i = 0.0; i < 4.0; i += 1.0) { s += 0.0625; } return s; }";
    assert_eq!(value(&only(code(text).with("x", 0.5)), [0.0; 2]), [0.75]);
}

#[test]
fn a_function_may_end_with_a_loop_that_only_returns() {
    let text =
        "fn f(x: f32) -> f32 { var i = 0.0; loop { if i > 3.0 { return x * i; } i += 1.0; } }";
    let effect = only(code(text).with("x", 0.5));
    assert_eq!(value(&effect, [0.0; 2]), [2.0]);
    validate(&compiled(&effect, Mode::Preview)).unwrap();
}

#[test]
fn a_loop_is_as_long_as_it_can_run_whatever_its_header_says() {
    let text = "fn f(x: f32) -> f32 { var s = x; for (var i = 0; i < 1000000; i++) { if i == 4 { break; } s += 1.0; } return s; }";
    assert_eq!(value(&only(code(text).with("x", 0.5)), [0.0; 2]), [4.5]);
}

#[test]
fn a_helpers_loop_needs_a_bound_from_every_caller() {
    let text = "fn sum(count: i32) -> f32 {\n var s = 0.0;\n for (var i = 0; i < count; i++) { s += 1.0; }\n return s; }\n\
                fn f(x: f32) -> f32 { return sum(3) + sum(_); }";
    assert_eq!(value(&only(code(&text.replace('_', "5"))), [0.0; 2]), [8.0]);
    assert_one_fault(&only(code(&text.replace('_', "i32(x)"))), &["line 3: ", "no known bound"]);
}

#[test]
fn a_pointer_may_point_into_a_struct_or_an_array() {
    let text = "struct Pair { list: array<f32, 2>, index: i32 }
        fn move_on(x: ptr<function, f32>, index: ptr<function, i32>) { *index += 1; *x += 10.0; }
        fn f(x: f32) -> vec3f {
            var pair = Pair(array(x, 2.0), 0);
            move_on(&pair.list[pair.index], &pair.index);
            return vec3f(pair.list[0], pair.list[1], f32(pair.index));
        }";
    assert_eq!(value(&only(code(text).with("x", 1.0)), [0.0; 2]), [11.0, 2.0, 1.0]);
}

#[test]
fn the_users_names_mean_what_the_user_says() {
    let cases = [
        "fn f(x: f32) -> vec2f { let T = x * 0.5; return vec2f(x, T); }",
        "fn f(x: f32) -> vec2f { var T: f32; T = safe_divide(x, 2.0); return vec2f(x, T); }",
        "fn half_of(T: f32) -> f32 { return T / 2.0; } fn f(x: f32) -> vec2f { return vec2f(x, half_of(x)); }",
        "const T = 0.25; fn f(x: f32) -> vec2f { return vec2f(x, T); }",
        "fn T(x: f32) -> f32 { return x * x; } fn f(x: f32) -> vec2f { return vec2f(x, T(x)); }",
        "struct T { T: f32 } fn f(x: f32) -> vec2f { return vec2f(x, T(0.25).T); }",
        "alias T = vec2f; fn f(x: f32) -> T { return T(x, 0.25); }",
        "fn twice(x: T) -> T { { let T = 3; } return T(2.0) * x; } fn f(x: f32) -> vec2f { return twice_vec2(vec2f(x * x, 0.125)); }",
        "struct Branch { tip: f32 } fn tip(b: Branch) -> f32 { return b.tip; } fn f(x: f32) -> vec2f { return vec2f(x, tip(Branch(0.25))); }",
        "alias Texture = f32; fn f(x: Texture) -> vec2f { let Branch = 0.25; return vec2f(x, Branch); }",
        "fn sample(x: f32) -> f32 { return x * x; } fn f(x: f32) -> vec2f { let evaluate = sample(x); return vec2f(x, evaluate); }",
        // The library's functions still call WGSL's own.
        "fn max(a: f32) -> f32 { return a; } fn f(x: f32) -> vec2f { return vec2f(max(x), maximum(x * x, 0.0)); }",
        "const TAU = 0.25; fn f(x: f32) -> vec2f { let TAU_1 = 0.0; return vec2f(x, TAU + round(sine_wave(TAU_1) * 0.0)); }",
        "fn f(x: f32) -> vec2f { let square = x; let PI = square(square); return vec2f(x, PI); }",
        "fn mod(a: f32, b: f32) -> f32 { return a - b; } fn f(x: f32) -> vec2f { let float = mod(x, 0.25); return vec2f(x, float); }",
        "/// Half\n/// @param x A number.\n/// @param[in] x Again.\n/// @details More.\nfn f(x: f32) -> vec2f { return vec2f(x, x / 2.0); }",
        "diagnostic(off, derivative_uniformity); override GAIN = 0.5; const_assert 1 < 2; @must_use fn f(x: f32) -> vec2f { return vec2f(x, x * GAIN); }",
    ];
    for text in cases {
        let effect = only(code(text).with("x", 0.5));
        assert_eq!(faults(&effect), [""; 0], "{text}");
        assert_eq!(value(&effect, [0.0; 2]), [0.5, 0.25], "{text}");
        validate(&compiled(&effect, Mode::Preview)).unwrap();
    }
}

#[test]
fn integers_and_pointers_become_pins() {
    let outputs = |node: Node| {
        let compiled = compiled(&only(node), Mode::Preview);
        assert_eq!(compiled.diagnostics, []);
        validate(&compiled).unwrap();
        let node = &compiled.nodes["out"];
        let output = |(index, port): (usize, &OutputPort)| {
            let output = node.outputs[index];
            let numbers = evaluate(&compiled.program, output.step, &At([0.0; 2]));
            format!("{} {:?}", port.name, &numbers[..output.ty.width().unwrap().into()])
        };
        node.definition.outputs.iter().enumerate().map(output).collect::<Vec<_>>()
    };
    let top = code("fn f(n: u32) -> u32 { return n & 0xc0000000u; }").with("n", Value::Int(-1));
    assert_eq!(outputs(top), ["out [3221225500.0]"]);
    let cells = code("fn f(p: vec2<u32>) -> vec2i { return vec2i(p >> vec2u(1, 28)); }");
    assert_eq!(outputs(cells.with("p", Value::Vec2([6.5, -0.5]))), ["out [3.0, 15.0]"]);
    let random =
        code("fn f(seed: ptr<function, u32>) -> f32 { *seed += 1u; return f32(*seed) / 2.0; }");
    assert_eq!(outputs(random.with("seed", Value::Int(4))), ["out [2.5]", "seed [5.0]"]);
    let turn = code("fn f(p: ptr<function, vec2<f32>>) { *p = (*p).yx; }");
    assert_eq!(outputs(turn.with("p", Value::Vec2([1.0, 2.0]))), ["p [2.0, 1.0]"]);
}

#[test]
fn loops_cannot_add_up_to_a_hang() {
    for body in ["s += x;", ""] {
        let text = format!(
            "fn f(x: f32) -> f32 {{ var s = 0.0; for (var i = 0; i < 4000; i++) {{ for (var j = 0; j < 4000; j++) {{ {body} }} }} return s; }}"
        );
        assert_one_fault(&only(code(&text)), &["shorten its loops"]);
    }
}

#[test]
fn a_folder_of_files_joins_the_palette() {
    let windows = "\u{feff}//! Noise\r\n\r\n/// 我的 Wobble\r\n/// @in amount = 3: How far.\r\nfn wobble(amount: f32) -> f32 {\r\n    return amount;\r\n}\r\n";
    let files = [
        ("my wobble.WGSL", windows),
        (
            "plain.wgsl",
            "fn helper() -> f32 { return 1.0; }\nfn circle() -> f32 { return helper(); }",
        ),
        ("broken.wgsl", "\n/// Broken\n/// @inn x\nfn broken(x: f32) -> f32 { return x; }"),
        ("typo.wgsl", "fn typo() -> f32 {\n    return nothing;\n}"),
    ];
    let (_folder, library) = library_with(&files);
    let wobble = library.get("wobble").unwrap();
    assert_eq!((wobble.title.as_str(), wobble.category.as_str()), ("我的 Wobble", "Noise"));
    assert!(library.get("helper").is_none() && library.get("circle").unwrap().inputs.is_empty());
    assert!(
        library.problems().len() == 1
            && library.problems()[0].to_string().contains("broken.wgsl: line 3: unknown tag"),
        "{:?}",
        library.problems()
    );
    assert_eq!(compile(&only(Node::new("wobble")), &library, Mode::Export).diagnostics, []);
    assert!(
        compile(&only(Node::new("typo")), &library, Mode::Export).diagnostics[0]
            .message()
            .contains("typo.wgsl: line 2")
    );
}
