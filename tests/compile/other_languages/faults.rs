//! Faults point at the author's own line, and hostile text gets one quickly.

use std::path::Path;

use fxloom::library::check_code;
use fxloom::shader_text::inline_includes;

fn fault(text: &str) -> String {
    check_code(text).err().map_or_else(|| "no fault".into(), |fault| fault.message())
}

#[test]
fn a_fault_names_its_line_and_speaks_the_authors_language() {
    let cases = [
        ("float f(float x) {\n float y = x\n return y;\n}", "line 2: expected `;` after this"),
        ("float f(float x) {\n return x +;\n}", "line 2: did not expect `;` here"),
        ("float f(float x) {\n return (x;\n}", "line 2: this `(` has no closing `)`"),
        (
            "float f(float speed) {\n\n return sped;\n}",
            "line 3: there is no variable `sped`; did you mean \"speed\"?",
        ),
        (
            "float f(vec2 p) {\n return lenght(p);\n}",
            "line 2: there is no function `lenght`; did you mean \"length\"?",
        ),
        ("float f(vec2 p) {\n return p;\n}", "line 2: expected a `float`, found a `vec2`"),
        ("float3 f(float2 p) {\n return p;\n}", "line 2: expected a `float3`, found a `float2`"),
        (
            "vec2 f(vec2 p) {\n return p + p.xyx;\n}",
            "line 2: this operator does not take (vec2, vec3)",
        ),
        ("float f(vec2 p) {\n return p.z;\n}", "line 2: a `vec2` has no `z`"),
        (
            "#define BAD(x) cross(x, x)\nvec3 f(vec2 p) {\n return BAD(p);\n}",
            "line 3: no `cross` takes (vec2, vec2)",
        ),
        (
            "float g(float x) {\n return x x;\n}\nfloat f(float x) { return g(x); }",
            "line 2: did not expect `x` here",
        ),
        ("float f(float x) {\n return f(x);\n}", "line 2: `f` uses itself"),
        (
            "float f(float x) {\n const float y = 1.;\n y = x;\n return y;\n}",
            "line 3: this cannot be assigned to",
        ),
        (
            "float f(float x) {\n if (x < 0.) discard;\n return x;\n}",
            "line 2: a node cannot discard",
        ),
        ("\nvoid f(float x) {}", "line 2: `f` must return a value or have an `out` argument"),
        (
            "\nfloat f(samplerCube sky) { return 1.; }",
            "line 2: `samplerCube` is no type that a node can use",
        ),
        ("\n#if 1\nfloat f() { return 1.; }", "line 2: this `#if` has no closing `#endif`"),
        (
            "\n/// @in y = 1\nfloat f(float x) { return x; }",
            "line 2: the function has no argument \"y\"",
        ),
        // Found after translation.
        ("float f(float x) {\n x++;\n break;\n}", "line 3: "),
        (
            "\nfloat f(float x) {\n for (int i = 0; i < 9999999; i++) x = sin(x);\n return x;\n}",
            "line 2: `f` could take over",
        ),
    ];
    let found = cases.map(|(text, expected)| (fault(text), expected));
    let wrong =
        Vec::from_iter(found.iter().filter(|(found, expected)| !found.starts_with(expected)));
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_static_variable_in_a_function_can_only_be_read() {
    let with =
        |statement| fault(&format!("half f(half x) {{\n static half n = 1;\n {statement}\n}}"));
    assert_eq!(with("return n * x;"), "no fault");
    assert!(with("n += x; return n;").starts_with("line 3: "));
}

#[test]
fn bombs_and_deep_nesting_are_refused() {
    let returning = |value: String| format!("float f(float x) {{ return {value}; }}");
    let running = |body: String| format!("float f(float x) {{ {body} return x; }}");
    let chain = |count: usize, link: &dyn Fn(usize, usize) -> String| {
        String::from_iter((1..count).map(|it| link(it, it - 1)))
    };
    let n = 20_000;
    let cases = [
        chain(40, &|it, last| format!("#define M{it} M{last} M{last}\n"))
            + &returning("M39".into()),
        format!("#define D(x) x x\n{}", returning("D(".repeat(40) + &")".repeat(40)))
            .replace("()", "(x)"),
        format!("#define I(x) x\n{}", returning("I(".repeat(n) + "x" + &")".repeat(n))),
        format!(
            "#define J(x) x##x\n#define K(x) J(x)\n{}",
            returning("K(".repeat(40) + "x" + &")".repeat(40))
        ),
        returning("(".repeat(n) + "x" + &")".repeat(n)),
        returning("- ".repeat(n) + "x"),
        returning("- ".repeat(1900) + "x"),
        returning("x + ".repeat(n) + "x"),
        running("if (x > 0.) x++; else ".repeat(n) + ";"),
        running("for (;;) ".repeat(n) + ";"),
        running("{".repeat(1500) + &"}".repeat(1500)),
        running("do ".repeat(n) + ";" + &"while (false);".repeat(n)),
        chain(2000, &|it, last| format!("float g{it}(float x) {{ return g{last}(x); }}\n"))
            + &returning("g1999(x)".into()),
        chain(2000, &|it, last| format!("const float c{it} = c{last};\n"))
            + &returning("c1999".into()),
    ];
    for text in cases {
        let fault = fault(&text);
        assert!(fault.contains("too long"), "{fault} for {:.80}", text);
    }
    let doubling = chain(30, &|it, last| format!("struct S{it} {{ S{last} a, b; }};\n"));
    assert!(
        fault(&format!("struct S0 {{ float a; }};{doubling}{}", running("S29 s;".into())))
            .contains("holds from 1 to")
    );
}

#[test]
fn each_file_is_included_once_and_to_a_bounded_depth() {
    let text = "#include \"a\"\n#include \"engine\"\n// #include \"a\"\n#include \"a\"\nlast";
    let pasted = inline_includes(text, Path::new("top"), &mut |_, name| {
        (name != "engine").then(|| (name.into(), "#include \"top\"\nfirst".into()))
    });
    assert_eq!(pasted.unwrap(), "\nfirst\n\n#include \"engine\"\n// #include \"a\"\n\nlast");
    let endless = inline_includes(text, Path::new("top"), &mut |from, name| {
        Some((from.join(name), text.into()))
    });
    assert!(endless.unwrap_err().message().contains("too deeply nested"));
}

#[test]
fn a_long_string_in_place_of_a_name_is_a_fault() {
    let text = format!("float f(float x) {{\n float \"{}\" = x;\n return x;\n}}", "é".repeat(40));
    assert!(fault(&text).starts_with("line 2: "), "{}", fault(&text));
}
