//! What users write in expressions and in their own node files.

use std::fs;

use fxloom::compile::{Mode, compile, evaluate};
use fxloom::document::{Effect, Node};
use fxloom::library::Library;

use crate::table::Fixed;

fn library_with(text: &str) -> Library {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("nodes")).unwrap();
    fs::write(folder.path().join("nodes/mine.wgsl"), text).unwrap();
    Library::for_folder(folder.path())
}

#[track_caller]
fn assert_gives(library: &Library, expression: &str, expected: &[f32]) {
    let node = Node::new("expression").with_setting("expression", expression);
    let compiled = compile(&Effect::default().with_node("it", node), library, Mode::Export);
    assert_eq!((library.problems(), &compiled.faults[..]), (&[][..], &[][..]));
    let found = evaluate(&compiled.program, compiled.nodes["it"].outputs[0].step, &Fixed);
    let is_near = found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-4);
    assert!(is_near, "{expression} gave {found:?}");
}

#[test]
fn an_alias_for_a_choice_or_an_output_means_that_one() {
    for (expression, expected) in [
        ("vec4(exp2(3), log2(8), log10(100), ln(exp(2)))", &[8.0, 3.0, 2.0, 2.0][..]),
        ("average(vec3(1, 2, 6))", &[3.0]),
        ("rejection(vec2(3, 1), vec2(5, 5))", &[1.0, -1.0]),
        ("binormal()", &[0.0, 0.8, -0.6]),
        ("overlay(0.2, 0.7)", &[0.28]),
        ("reinhard(3)", &[0.75]),
    ] {
        assert_gives(Library::builtin(), expression, expected);
    }
    let wrong = library_with("/// @alias thrice = Three\nfn twice(x: f32) -> f32 { return x; }");
    assert!(wrong.problems()[0].contains("no choice or output \"Three\""));
}

#[test]
fn a_node_that_hides_a_built_in_one_leaves_the_operators_alone() {
    let hiding = ["add", "negate", "power", "combine"]
        .map(|kind| format!("/// Mine\nfn {kind}(a: f32, b: f32) -> f32 {{ return 7.0; }}\n"));
    let library = library_with(&hiding.concat());
    assert_gives(&library, "vec3(1 + 2, -2 ^ 2, power(2, 2))", &[3.0, -4.0, 7.0]);
}

#[test]
fn a_pin_named_view_direction_reads_it() {
    let library =
        library_with("fn mine(view_direction: vec3f) -> vec3f { return view_direction; }");
    assert_gives(&library, "mine() + view_direction", &[2.0, 0.0, 0.0]);
}

#[test]
fn a_file_as_people_save_or_paste_it_is_the_same_as_a_clean_one() {
    let clean = "//! Wave\n/// Twice\n/// @in x = 4 in 0..8: It.\nfn twice(x: f32) -> f32 { return x * 2.0; }\n";
    for text in [
        clean.to_owned(),
        format!("\u{feff}{}", clean.replace('\n', "\r\n")),
        clean.replace('\n', "\r"),
        clean.replace(' ', "\t"),
        clean.replace(' ', "\u{a0}"),
        format!("{clean}////////////\nfn helper(x: vec2i) -> i32 {{ return x.x; }}"),
    ] {
        let library = library_with(&text);
        assert_gives(&library, "twice()", &[8.0]);
        assert_eq!(library.get("twice").unwrap().category, "Wave");
    }
}

#[test]
fn a_conflict_in_a_file_is_called_one() {
    let library = library_with("fn f() -> f32 {\n<<<<<<< HEAD\nreturn 1.0;\n=======\n>>>>>>> b\n}");
    assert!(library.problems()[0].contains("mine.wgsl: line 2: merge conflict"));
}

#[test]
fn a_shortcut_that_might_not_be_reached_is_not_taken() {
    for guarded in [
        "if uv.x > 0.25 { return 3.0; } if proven(true) { return 1.0; } return 1.0;",
        "if uv.x < 0.25 { if proven(true) { return 1.0; } return 1.0; } return 3.0;",
    ] {
        let library = library_with(&format!("fn mine(uv: vec2f) -> f32 {{ {guarded} }}"));
        assert_gives(&library, "mine()", &[3.0]);
    }
}

#[test]
fn the_manuals_examples_work() {
    let example = |page: &str| {
        library_with(page.split("```wgsl").nth(1).unwrap().split("```").next().unwrap())
    };
    // Half a ring out from the centre, less the 0.625 of a cycle that has passed.
    let wobble = example(include_str!("../../docs/custom-nodes.md"));
    assert_gives(&wobble, "bullseye(vec2(0.5, 0.5625))", &[0.146_447]);
    let heartbeat = example(include_str!("../../docs/extending.md"));
    assert_gives(&heartbeat, "heartbeat(0.5, 0.1)", &[1.0]);
}
