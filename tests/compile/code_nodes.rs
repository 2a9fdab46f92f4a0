//! WGSL that users write: on a node, and in a folder beside their graphs.

use std::path::Path;
use std::process::Command;

use fxloom::compile::{Mode, compile, evaluate};
use fxloom::document::{Effect, Node, Scene};
use fxloom::export::{Contents, Source, Target, export};
use fxloom::library::{Library, PortDefault};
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
        assert_eq!(compiled.faults, []);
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
        ("while x > 0.0 { } return x;", "a loop must count"),
        ("loop { } return x;", "a loop must count"),
        ("for (var i = 0; i < i32(x); i++) { } return x;", "a loop must count"),
        ("for (var i = 0; i < 4; i--) { } return x;", "a loop must count"),
        ("for (var i = 0; i < 4; i++) { i = 0; } return x;", "a loop must count"),
        ("for (var t = 0.0; t < 1.0; t += 0.0) { } return x;", "a loop must count"),
        ("return f32(u32(x));", "use f32, i32 or bool"),
        ("return f32(i32(x) << 1);", "every engine"),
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
            && library.problems()[0].contains("broken.wgsl: line 3: unknown tag"),
        "{:?}",
        library.problems()
    );
    assert_eq!(compile(&only(Node::new("wobble")), &library, Mode::Export).faults, []);
    assert!(
        compile(&only(Node::new("typo")), &library, Mode::Export).faults[0]
            .message
            .contains("typo.wgsl: line 2")
    );
}
