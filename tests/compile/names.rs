//! Any text becomes a legal identifier, and a parameter's depends on its name alone.

use std::collections::HashSet;

use fxloom::compile::Mode;
use fxloom::document::{Effect, Input, Node};
use fxloom::ir::stable_identifier;

use crate::support::*;

const AWKWARD: [&str; 28] = [
    "edge width",
    "edge  width",
    "edge_width",
    "Edge Width",
    "Edge_Width",
    "edge width ",
    "edge__width",
    "_edge",
    "time",
    "time_param",
    "filter",
    "float3",
    "vec4",
    "mat2x2",
    "TIME",
    "gl_Position",
    "fx_values",
    "fxCircle",
    "颜色",
    "速度",
    "1st",
    "",
    " ",
    "*/ }",
    "a\nb",
    "sin",
    "uv",
    "lerp",
];

#[test]
fn parameters_get_legal_and_distinct_identifiers() {
    let identifiers = AWKWARD.map(stable_identifier);
    assert_eq!(identifiers.iter().collect::<HashSet<_>>().len(), AWKWARD.len(), "{identifiers:?}");
    for identifier in &identifiers {
        let is_word = identifier.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        let starts_well = identifier.starts_with(char::is_alphabetic)
            && !identifier.starts_with("gl_")
            && !identifier.starts_with("fx_");
        assert!(is_word && starts_well && !identifier.contains("__"), "{identifier}");
    }
}

/// Game code names these, so they can never change.
#[test]
fn identifiers_are_fixed() {
    let expected = [
        ("radius", "radius"),
        ("Edge Width", "Edge_Width"),
        ("time", "time_param"),
        ("颜色", "my_param_070a8016"),
    ];
    for (name, identifier) in expected {
        assert_eq!(stable_identifier(name), identifier);
    }
}

#[test]
fn a_node_that_the_artist_has_not_named_is_called_by_its_kind() {
    let text = printed(&showing_out(
        r#""circle_x7kq": (kind: "circle"), "羽化": (kind: "feather", label: "边缘", inputs: {"distance": Link("circle_x7kq.distance")}),
        "out": (kind: "one_minus", inputs: {"x": Link("羽化")})"#,
    ));
    assert!(text.contains("let circle = ") && text.contains("let feather = "), "{text}");
}

#[test]
fn any_label_gives_a_valid_variable() {
    let mut effect = Effect::default().with_node("0", Node::new("uv"));
    for (index, label) in AWKWARD.iter().chain(&AWKWARD).enumerate() {
        let node = Node {
            label: Some((*label).into()),
            ..Node::new("sin").with("x", Input::link(&index.to_string()))
        };
        effect = effect.with_node((index + 1).to_string(), node);
    }
    let effect = effect.with_node(
        "out",
        Node::new("circle").with("center", Input::link(&(2 * AWKWARD.len()).to_string())),
    );
    validate(&compiled(&effect, Mode::Preview)).unwrap();
}
