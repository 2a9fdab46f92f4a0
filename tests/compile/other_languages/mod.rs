//! Code nodes in GLSL, HLSL and Godot's language.

mod faults;
mod pins;
pub mod samples;

use std::path::Path;

use fxloom::compile::Mode;
use fxloom::document::Scene;
use fxloom::render::{Gpu, Renderer, Shot};

use crate::code_nodes::code;
use crate::support::*;
use samples::{Sample, samples};

#[test]
fn each_sample_gives_its_values_on_the_cpu_and_the_gpu() {
    let mut renderer = Renderer::new(&Gpu::headless().unwrap());
    let mut wrong = Vec::new();
    for Sample { title, text, expected } in samples() {
        let effect = only(code(text));
        let compiled = compiled(&effect, Mode::Export);
        if !compiled.diagnostics.is_empty() || !compiled.warnings.is_empty() {
            wrong.push(format!("{title}: {:?} {:?}", faults(&effect), compiled.warnings));
            continue;
        }
        let scene = Scene::default();
        let shot = Shot::new(&compiled.program, &scene, Path::new(""), [2, 2], 0.0);
        let drawn = renderer.values(&shot, &[compiled.nodes["out"].outputs[0].step]).unwrap();
        for found in [value(&effect, [0.25, 0.75]), drawn[0][0].to_vec()] {
            if !found.iter().zip(&expected).all(|(found, expected)| (found - expected).abs() < 1e-4)
            {
                wrong.push(format!("{title}: {found:?}, not {expected:?}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn a_loop_with_no_known_bound_is_capped_with_a_warning() {
    let looping = |count: i32| {
        let text = "float f(int count) {\n float sum = 0.;\n for (int i = 0; i < count; i++) sum++;\n return sum;\n}";
        only(code(text).with("count", fxloom::types::Value::Int(count)))
    };
    assert_eq!(value(&looping(7), [0.0; 2]), [7.0]);
    assert_eq!(value(&looping(5000), [0.0; 2]), [1024.0]);
    let warnings = compiled(&looping(7), Mode::Export).warnings;
    let warnings = Vec::from_iter(warnings.iter().map(ToString::to_string));
    assert_eq!(
        warnings,
        [
            r#"node "out": line 3: this loop has no known bound, so it stops after 1024 iterations at most"#
        ]
    );
}

#[test]
fn a_loop_with_a_known_bound_keeps_it_beside_one_that_is_capped() {
    let text = "vec2 f(vec2 uv) {
        vec2 turns;
        for (float i = 0.; i < 900.; i++) turns.x++;
        for (float i = 0.; i < uv.x * 1e9; i++) for (float j = 0.; j < uv.y * 1e9; j++) turns.y++;
        return turns;
    }";
    assert_eq!(value(&only(code(text)), [0.25, 0.75]), [900.0, 256.0 * 256.0]);
    assert_eq!(compiled(&only(code(text)), Mode::Export).warnings.len(), 2);
}

#[test]
fn a_stand_in_for_one_of_unitys_functions_is_a_warning() {
    let effect = only(code("half3 f(half3 n) {\n return SampleSH(n) + SafeNormalize(n);\n}"));
    let warnings = compiled(&effect, Mode::Export).warnings;
    let warnings = Vec::from_iter(warnings.iter().map(|it| it.message()));
    assert_eq!(warnings, ["line 2: `SampleSH` gives the ambient colour, whatever the direction"]);
    let effect =
        only(code("half4 f(Texture2D image) { return image.Sample(sampler_PointClamp, 0); }"));
    assert!(
        compiled(&effect, Mode::Export).warnings[0]
            .message()
            .contains("`sampler_PointClamp` is ignored")
    );
}

#[test]
fn every_built_in_function_of_unitys_compiles() {
    let builtins = include_str!("../../../shaders/languages/unity.hlsl");
    let heads = builtins
        .lines()
        .filter(|line| line.starts_with(char::is_alphabetic) && !line.starts_with("static"));
    let heads =
        heads.filter_map(|line| line.split_once(" {")?.0.split_once(' ')?.1.split_once('('));
    let mut count = 0;
    for (name, arguments) in heads {
        let arguments = arguments.trim_end_matches(')').split(", ").filter(|it| !it.is_empty());
        let (mut locals, mut names) = (String::new(), Vec::new());
        for argument in arguments {
            let mut words = argument.split(" = ").next().unwrap().rsplit(' ');
            let (name, ty) = (words.next().unwrap(), words.next().unwrap());
            let is_given = matches!(ty, "Texture2D" | "SamplerState");
            locals.extend((!is_given).then(|| format!("{ty} {name} = ({ty})x;")));
            names.push(name);
        }
        let text = format!(
            "half f(half x, Texture2D image, SamplerState state) {{ {locals} {name}({}); return x; }}",
            names.join(", ")
        );
        assert_eq!(fxloom::library::check_code(&text).err(), None, "{text}");
        count += 1;
    }
    assert!(count > 50, "{count}");
}
