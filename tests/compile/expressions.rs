//! The Expression node.

use fxloom::document::Effect;
use fxloom::library::Library;
use fxloom::types::Value;

use crate::support::*;

#[test]
fn names_become_pins_in_the_order_that_they_appear() {
    let definition = Library::builtin()
        .definition_of(&Effect::default(), &expression("sin(a * 6.28) + b * a + 速度 * pi"))
        .unwrap();
    assert_eq!(
        definition.inputs.iter().map(|port| &port.name).collect::<Vec<_>>(),
        ["a", "b", "速度"]
    );
}

#[test]
fn it_follows_school_precedence_and_the_rules_for_wires() {
    let cases: [(&str, &[f32]); 11] = [
        ("1 + 2 * 3 - 4 / 2", &[5.0]),
        ("8 - 2 - 1", &[5.0]),
        ("-2 ^ 2 + 2 ^ 3 ^ 2", &[508.0]),
        ("1 / 0 + sqrt(-1) + -0.25 % 1", &[0.75]),
        ("1e-1 * 10 >= 1", &[1.0]),
        ("uv.yx * 2", &[1.0, 0.5]),
        ("vec3(uv.x, 1, 2) + uv", &[0.5, 1.5, 2.0]),
        ("vec4(1, uv * 2, 3)", &[1.0, 0.5, 1.0, 3.0]),
        ("vec2(3)", &[3.0, 3.0]),
        ("lerp(2, 4, uv.y) + frac(1.5)", &[3.5]),
        ("uv.rgba", &[0.25, 0.5, 0.0, 1.0]),
    ];
    for (text, expected) in cases {
        assert_eq!(value(&only(expression(text)), [0.25, 0.5]), expected, "{text}");
    }
    assert_eq!(
        value(
            &only(expression("a * b").with("a", Value::Vec2([1.0, 2.0])).with("b", 3.0)),
            [0.0; 2]
        ),
        [3.0, 6.0]
    );
}

#[test]
fn mistakes_say_what_is_wrong() {
    let deep = "(".repeat(10_000);
    let cases = [
        ("smothstep(a)", r#"did you mean "smoothstep""#),
        ("a +", "expected a number"),
        ("(a", "expected `)`"),
        ("0,5", "write 0.5"),
        ("a b", "expected an operator"),
        ("a +\nb.q", "line 2"),
        ("sin(a, b)", "at most 1"),
        ("vec3(a, b)", "3 numbers"),
        ("1e99", "not a number"),
        ("length(compose_transform())", "Mat4"),
        (&deep, "too deeply nested"),
    ];
    for (text, expected) in cases {
        assert_one_fault(&only(expression(text)), &[expected]);
    }
}
