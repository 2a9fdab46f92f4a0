//! Comments and unknown things survive editing and saving.

use fxloom::document::{Edit, Effect, Param, SceneMesh, SourceMap, read, write};
use fxloom::types::{Blend, Cull, RenderState, Value};

use crate::{ANNOTATED, DISC, edited, set_input};

const UNKNOWN_THINGS: [&str; 23] = [
    "author: \"Mei\"",
    "domain: Volume",
    "unit: Metres",
    "wrap: Border, anisotropy: 8",
    "role: Decal",
    "Quat(",
    "from_the_future",
    "(2, b\"x\")",
    "span: 1..=3",
    "\"n\": 5",
    "shared: true",
    "ease: Cubic",
    "space: OkLab",
    "blend: Screen",
    "queue: 3000",
    "compare: Odd, pass: Replace, bits: 8",
    "Custom(source: Constant, destination: One)",
    "tooltip: \"x\"",
    "icon: Star",
    "mesh: Teapot",
    "light: (kelvin: 6500)",
    "minify: true",
    "locked: true",
];

fn annotated() -> Effect {
    read(ANNOTATED).unwrap()
}

#[track_caller]
fn assert_holds_everything(text: &str) {
    for comment in (1..=26).map(|number| format!("c{number:02}")) {
        assert_eq!(text.matches(&comment).count(), 1, "{comment} in\n{text}");
    }
    for thing in UNKNOWN_THINGS {
        assert!(text.contains(thing), "{thing} in\n{text}");
    }
}

fn line_after<'a>(text: &'a str, words: &str, distance: usize) -> &'a str {
    text.lines().skip_while(|line| !line.contains(words)).nth(distance).unwrap().trim()
}

#[test]
fn saving_keeps_everything_and_is_stable() {
    let saved = write(&annotated());
    assert_holds_everything(&saved);
    assert_eq!(write(&read(&saved).unwrap()), saved);
    assert_eq!(line_after(&saved, "c06", 0), "color_space: Linear, // c06 beside a default");
}

#[test]
fn everything_travels_with_its_part_through_edits() {
    let effect = annotated();
    let state = RenderState { cull: Cull::Off, ..effect.passes[0].state };
    let scene = fxloom::document::Scene { props: true, ..effect.scene.clone() };
    let edits = [
        Edit::RenameNode { from: "dist".into(), to: "zz".into() },
        Edit::RenameNode { from: "uv".into(), to: "coordinates".into() },
        Edit::RenameParam { from: "radius".into(), to: "a size".into() },
        Edit::ChangeParam { name: "a size".into(), param: Param::new(Value::Float(2.0)) },
        Edit::RenamePass { index: 0, name: "last".into() },
        Edit::SetPassState { index: 0, state },
        Edit::MovePass { from: 0, to: 1 },
        Edit::RenameSubgraph { from: "half".into(), to: "whole".into() },
        Edit::SetFrame { id: "f".into(), frame: Some(Default::default()) },
        Edit::SetScene(Box::new(scene)),
        set_input("zz", "b", 1.0),
    ];
    let saved = write(&edited(&effect, edits));
    assert_holds_everything(&saved);
    assert_eq!(line_after(&saved, "c12", 1), "\"zz\": (");
    assert_eq!(line_after(&saved, "c07", 1), "\"a size\": (");
    assert_eq!(line_after(&saved, "c20", 2), "name: \"last\",");
    assert_eq!(line_after(&saved, "c21", 1), "\"whole\": (");
    assert!(line_after(&saved, "c13", 0).starts_with("\"a\": Link(\"coordinates\")"));
    let layout = saved.split_once("layout: {").unwrap().1;
    assert_eq!(line_after(layout, "coordinates", 2), "), // c24 beside a position");
}

#[test]
fn a_comment_on_a_cleared_input_stays_on_its_node() {
    let effect = edited(&annotated(), [Edit::RemoveNodes(vec!["uv".into()])]);
    let saved = write(&effect);
    assert_holds_everything(&saved);
    assert_eq!(line_after(&saved, "c13", 1), "inputs: {");
}

#[test]
fn choosing_a_value_replaces_an_unknown_choice_for_good() {
    let effect = annotated();
    let blend = |blend| Edit::SetPassState {
        index: 0,
        state: RenderState { blend, ..effect.passes[0].state },
    };
    let mesh =
        |mesh| Edit::SetScene(Box::new(fxloom::document::Scene { mesh, ..effect.scene.clone() }));
    let edits =
        [blend(Blend::Alpha), blend(Blend::Opaque), mesh(SceneMesh::Cube), mesh(SceneMesh::Flat)];
    let changed = edited(&effect, edits);
    let saved = write(&changed);
    assert!(!saved.contains("Screen") && !saved.contains("Teapot"), "{saved}");
    assert!(saved.contains("queue: 3000") && saved.contains("kelvin"), "{saved}");
    assert_eq!(changed.unknowns().len(), effect.unknowns().len() - 2);
}

#[test]
fn slips_are_faults_and_foreign_fields_are_not() {
    let text = DISC
        .replace("blend:", "blnd:")
        .replace("wrap: Repeat", "wrap: clamp")
        .replace("(kind: \"uv\")", "(kind: \"uv\", reviewer: \"Mei\")");
    let map = SourceMap::new("a.ron".as_ref(), &text);
    let unknowns = read(&text).unwrap().unknowns();
    let found: Vec<_> = unknowns
        .iter()
        .map(|it| {
            (map.span_of_unknown(it).line(), it.diagnostic.is_error(), it.diagnostic.to_string())
        })
        .collect();
    let expected = [
        (7, true, "parameter \"grain\": wrap: unknown choice \"clamp\"; did you mean \"Clamp\"?"),
        (10, false, "node \"uv\": unknown field \"reviewer\""),
        (16, true, "pass 1: unknown field \"blnd\"; did you mean \"blend\"?"),
    ];
    assert_eq!(found, expected.map(|(line, is_fault, text)| (line, is_fault, text.to_owned())));
}

#[test]
fn an_unknown_field_in_a_variant_is_reported_until_its_value_goes() {
    let text = r#"(version: 2, params: {"a": (value: Texture())}, nodes: {}, passes: [],
        variants: {"ice": {"a": Texture(pth: "ice.png")}})"#;
    let renamed =
        edited(&read(text).unwrap(), [Edit::RenameParam { from: "a".into(), to: "b".into() }]);
    assert!(write(&renamed).contains(r#""b": Texture(pth: "ice.png")"#));
    let faults = Vec::from_iter(renamed.misreadings().map(|it| it.to_string()));
    assert_eq!(faults, [r#"variant "ice": unknown field "pth"; did you mean "path"?"#]);
    let clear = Edit::SetVariantValue { variant: "ice".into(), param: "b".into(), value: None };
    for edit in [clear, Edit::RemoveParam("b".into())] {
        assert_eq!(edited(&renamed, [edit]).unknowns(), []);
    }
}
