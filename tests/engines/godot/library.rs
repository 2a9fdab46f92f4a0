//! Godot compiles every node of the library, and names that it has its own uses for.

use std::fs;

use fxloom::document::{Effect, Input, Node};
use fxloom::export::Target;
use fxloom::types::Value;

use super::run;
use crate::batches::{batches, summed, with_sources};
use crate::case::Graph;
use crate::judge::fresh_folder;

const GODOTS_NAMES: &str = "ALBEDO TIME UV E TAU VERTEX vertex light instance global flat highp \
    source_color hint_range filter_linear repeat_enable render_mode group_uniforms particles sky \
    bitCount findLSB floatBitsToInt uintBitsToFloat packHalf2x16 dFdxFine fwidthCoarse textureQueryLod \
    matrixCompMult usampler2DArray material script shader next_pass fx_flip";

/// Godot's own compiler accepts this, and only the driver's refuses it.
const CONTROL: &str = "shader_type spatial; void fragment() { ALBEDO = vec3(VERTEX[ivec2(4).x]); }";

#[test]
fn godot_compiles_every_node() {
    let project = fresh_folder("godot-library", "project");
    let effects: Vec<Effect> =
        batches(Target::Godot).into_iter().chain([awkward_names()]).collect();
    for (index, effect) in effects.iter().enumerate() {
        let bundle = Graph::new(&index.to_string(), effect.clone(), &project).export(Target::Godot);
        let shader = &bundle.unwrap().files[0];
        fs::write(project.join(&shader.path), shader.as_bytes()).unwrap();
    }
    fs::write(project.join("control.gdshader"), CONTROL).unwrap();
    // The other renderers would compile a dozen variants of each shader.
    let log = run(&project, &["--rendering-method", "gl_compatibility", "--script", "compile.gd"]);
    let errors =
        |name: &str| fs::read_to_string(project.join(format!("{name}.errors"))).expect(&log);
    assert!(errors("control").contains("Fragment shader compilation failed"), "{log}");
    for index in 0..effects.len() {
        assert_eq!(errors(&index.to_string()), "", "in {index}.gdshader of {}", project.display());
    }
}

/// Each name is both a parameter and a node's label.
fn awkward_names() -> Effect {
    let names = [include_str!("../../languages/names.txt"), GODOTS_NAMES].join(" ");
    let (mut effect, mut roots) = (with_sources(), Vec::new());
    for (index, name) in names.split_whitespace().enumerate() {
        let node = Node::new("power").with("a", Input::link("uv")).with("b", Input::param(name));
        let id = format!("node {index}");
        let labelled = Node { label: Some(name.to_owned()), ..node };
        effect = effect.with_param(name, Value::Float(0.5)).with_node(&id, labelled);
        roots.push((id, true));
    }
    summed(effect, &roots)
}
