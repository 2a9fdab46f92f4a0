//! Short ways to write a graph, run it and print it.

use std::path::Path;

use fxloom::compile::{Compiled, Environment, Mode, compile, evaluate};
use fxloom::document::{Effect, Input, Node, Pass, read};
use fxloom::export::{Source, Target, export};
use fxloom::library::Library;
use fxloom::lower;
use fxloom::print::{Dialect, Printer};
use fxloom::types::SceneInput;

use crate::plain::Plain;

/// An effect from the fields of its file.
pub fn effect(fields: &str) -> Effect {
    read(&format!("Effect(version: 1, {fields})")).unwrap()
}

/// These nodes, with one pass that shows the node `out`.
pub fn showing_out(nodes: &str) -> Effect {
    effect(&format!(
        r#"nodes: {{{nodes}}}, passes: [(name: "main", inputs: {{"color": Link("out")}})]"#
    ))
}

pub fn only(node: Node) -> Effect {
    Effect::default()
        .with_node("out", node)
        .with_pass(Pass::new("main").with("color", Input::link("out")))
}

pub fn expression(text: &str) -> Node {
    Node::new("expression").with_setting("expression", text)
}

pub fn compiled(effect: &Effect, mode: Mode) -> Compiled {
    compile(effect, Library::builtin(), mode)
}

pub fn faults(effect: &Effect) -> Vec<String> {
    compiled(effect, Mode::Export).diagnostics.iter().map(ToString::to_string).collect()
}

#[track_caller]
pub fn assert_one_fault(effect: &Effect, parts: &[&str]) {
    let faults = faults(effect);
    assert!(
        faults.len() == 1 && parts.iter().all(|part| faults[0].contains(part)),
        "expected {parts:?}, found {faults:#?}"
    );
}

/// The text of the exported file whose name has this ending.
pub fn shader(effect: &Effect, target: Target, ending: &str) -> String {
    let (library, folder) = (Library::builtin(), Path::new(""));
    let bundle = export(Source { effect, library, name: "effect", folder }, target).unwrap();
    let file = bundle.files.iter().find(|file| file.path.ends_with(ending)).unwrap();
    file.as_text().unwrap().to_owned()
}

/// Every scene input is this UV.
pub struct At(pub [f32; 2]);

impl Environment for At {
    fn scene(&self, _input: SceneInput, _column: usize) -> [f32; 4] {
        [self.0[0], self.0[1], 0.0, 0.0]
    }
}

/// The components of the node `out` at a UV, which must be the same in both modes.
#[track_caller]
pub fn value(effect: &Effect, uv: [f32; 2]) -> Vec<f32> {
    let [preview, export] = [Mode::Preview, Mode::Export].map(|mode| {
        let compiled = compiled(effect, mode);
        assert_eq!(compiled.diagnostics, []);
        let output = compiled.nodes["out"].outputs[0];
        evaluate(&compiled.program, output.step, &At(uv))[..usize::from(output.ty.width().unwrap())]
            .to_vec()
    });
    assert_eq!(preview, export);
    export
}

/// The first pass's folded WGSL, with no wrapper.
#[track_caller]
pub fn printed(effect: &Effect) -> String {
    let compiled = compiled(effect, Mode::Export);
    assert_eq!(compiled.diagnostics, []);
    let program = &compiled.program;
    let shader = lower::pass(&Plain::new(program), &program.passes[0], &[]);
    let mut printer = Printer::new(Dialect::Wgsl, program);
    let entry_points = shader.entry_points().map(|entry| printer.entry_point(entry)).concat();
    printer.finish(&[]).declarations() + &entry_points
}

/// The effect's first output of `out` as a whole module, judged by naga.
pub fn validate(compiled: &Compiled) -> Result<(), String> {
    let steps: Vec<_> = compiled
        .nodes
        .get("out")
        .iter()
        .flat_map(|node| &node.outputs)
        .map(|output| output.step)
        .collect();
    let entry = lower::values(&Plain::new(&compiled.program), &steps);
    let mut printer = Printer::new(Dialect::Wgsl, &compiled.program);
    let body = printer.entry_point(&entry);
    let input = |it: SceneInput| format!("fx_{}: {}", it.name(), Dialect::Wgsl.type_name(it.ty()));
    let text = format!(
        "@group(0) @binding(0) var<uniform> fx_values: array<vec4f, 4096>;
@group(0) @binding(1) var fx_image: texture_2d<f32>;
@group(0) @binding(2) var fx_sampler: sampler;
@group(0) @binding(3) var fx_cubemap: texture_cube<f32>;
@group(0) @binding(4) var fx_volume: texture_3d<f32>;
{}fn fx_body({}) {{\n{body}}}",
        printer.finish(&[]).declarations(),
        SceneInput::ALL.map(input).join(", "),
    );
    let module = naga::front::wgsl::parse_str(&text)
        .map_err(|error| format!("{}\n{text}", error.emit_to_string(&text)))?;
    let mut validator = naga::valid::Validator::new(
        naga::valid::ValidationFlags::all(),
        naga::valid::Capabilities::empty(),
    );
    validator
        .validate(&module)
        .map(drop)
        .map_err(|error| format!("{}\n{text}", error.emit_to_string(&text)))
}
