//! Shader Graph files as a whole. `unity_nodes` has the values of single nodes.

mod blackboard;
mod custom_functions;
mod files;
mod fuzz;
mod stack;
mod subgraphs;
mod wires;

use std::fs;
use std::path::Path;

use fxloom::compile::{Mode, compile, evaluate};
use fxloom::import::{Imported, Project, Source, import};
use fxloom::library::Library;
use serde_json::{Value as Json, json};

use crate::kinds;
use crate::unity_json::{ShaderGraph, SlotRef};
use crate::unity_nodes::scene::Point;

/// A Unity project in a temporary folder.
struct Assets(tempfile::TempDir);

impl Assets {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// `settings` are further lines of its `.meta` file.
    fn add(&self, name: &str, guid: &str, contents: impl AsRef<[u8]>, settings: &str) {
        let meta = format!("fileFormatVersion: 2\nguid: {guid}\n{settings}\n");
        fs::write(self.0.path().join(format!("{name}.meta")), meta).unwrap();
        fs::write(self.0.path().join(name), contents).unwrap();
    }

    fn import(&self, graph: &ShaderGraph) -> Imported {
        let project = Project::new(self.0.path());
        let path = project.root().join(Path::new("main.shadergraph"));
        import(&Source { text: &graph.text(), path: &path, project: &project }).unwrap()
    }
}

fn imported(graph: &ShaderGraph) -> Imported {
    Assets::new().import(graph)
}

/// How Unity names an asset in a field.
fn asset(field: &str, guid: &str) -> String {
    json!({field: {"fileID": 2_800_000, "guid": guid, "type": 3}}).to_string()
}

fn vector([x, y, z, w]: [f32; 4]) -> Json {
    json!({"x": x, "y": y, "z": z, "w": w})
}

/// The pass's colour at the point of `unity_nodes::scene`.
fn color(imported: &Imported) -> [f32; 3] {
    assert_eq!(imported.missing, []);
    let program = compile(&imported.effect, Library::builtin(), Mode::Export).program;
    let [r, g, b, _] = evaluate(&program, program.passes[0].color, &Point);
    [r, g, b]
}

#[track_caller]
fn assert_near(found: &[f32], expected: &[f32]) {
    let is_near = found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-3 * b.abs().max(1.0));
    assert!(is_near, "{found:?} is not {expected:?}");
}

impl ShaderGraph {
    /// A node whose slots are all of one class, with these edges into it.
    fn operator(&mut self, class: &str, slots: &str, inputs: &[(&str, SlotRef)]) -> SlotRef {
        let node = self.node(class, json!({}));
        for &(name, source) in inputs {
            let slot = self.input(node, name, slots, json!({}));
            self.connect(source, slot);
        }
        self.output(node, "Out", slots)
    }

    /// A node with one output and no inputs.
    fn source(&mut self, class: &str, controls: Json, slot: &str) -> SlotRef {
        let node = self.node(class, controls);
        self.output(node, "Out", slot)
    }

    /// A property, whose name is also its GUID, and a node that reads it.
    fn property(&mut self, class: &str, name: &str, mut fields: Json) -> SlotRef {
        fields["m_Name"] = name.into();
        fields["m_Guid"] = json!({"m_GuidSerialized": name});
        let property = self.listed("m_Properties", &format!("{class}ShaderProperty"), fields);
        let slot = if class == "Color" { "Vector4" } else { class };
        self.source("PropertyNode", json!({"m_Property": property}), slot)
    }

    fn feed(&mut self, block: &str, class: &str, source: SlotRef) {
        let block = self.block(block, class);
        self.connect(source, block);
    }

    fn show(&mut self, source: SlotRef) {
        self.feed("SurfaceDescription.BaseColor", "ColorRGB", source);
    }

    /// A pipeline's target, such as `Universal`, with a sub-target such as `Lit`.
    fn target(&mut self, pipeline: &str, material: &str, mut fields: Json) {
        let sub = json!({"m_SGVersion": 2});
        fields["m_ActiveSubTarget"] = self.object(&format!("{pipeline}{material}SubTarget"), sub);
        self.listed("m_ActiveTargets", &format!("{pipeline}Target"), fields);
    }

    fn sample(&mut self, texture: SlotRef, sampler: Option<SlotRef>) -> SlotRef {
        let node = self.node("SampleTexture2DNode", json!({}));
        let slots = [("Texture", "Texture2DInput"), ("Sampler", "SamplerState"), ("UV", "UV")];
        let slots = slots.map(|(name, class)| self.input(node, name, class, json!({})));
        [texture].into_iter().chain(sampler).zip(slots).for_each(|(a, b)| self.connect(a, b));
        self.output(node, "RGBA", "Vector4")
    }
}
