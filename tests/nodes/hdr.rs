//! Colour nodes above 1.

use fxloom::compile::{Mode, compile, evaluate};
use fxloom::document::{Effect, Node};
use fxloom::library::{Library, PortDefault, PortType};
use fxloom::types::Value;

use crate::catalogue::{standalone, variants};
use crate::table::Fixed;

const LEVELS: [f32; 8] = [0.0, 0.25, 0.5, 0.75, 1.0, 1.5, 3.0, 20.0];

fn first_output(node: Node) -> [f32; 4] {
    let compiled =
        compile(&Effect::default().with_node("out", node), Library::builtin(), Mode::Export);
    assert_eq!(compiled.diagnostics, []);
    evaluate(&compiled.program, compiled.nodes["out"].outputs[0].step, &Fixed)
}

fn blend(mode: &str, base: f32, layer: f32) -> f32 {
    let node = Node::new("blend").with("mode", Value::Choice(mode.into()));
    first_output(node.with("base", base).with("layer", layer))[0]
}

#[test]
fn no_blend_mode_is_negative_or_falls_as_its_base_rises() {
    let Some(PortType::Choice(modes)) = Library::builtin().get("blend").map(|it| &it.inputs[0].ty)
    else {
        panic!("Blend has no modes")
    };
    for (mode, layer) in modes.iter().flat_map(|mode| LEVELS.map(|layer| (mode, layer))) {
        let results = LEVELS.map(|base| blend(mode, base, layer));
        assert!(results.iter().all(|&it| it >= 0.0), "{mode} with {layer}: {results:?}");
        let may_fall = ["Difference", "Exclusion", "Negation", "Luminosity"].contains(&&**mode);
        assert!(may_fall || results.is_sorted(), "{mode} with {layer}: {results:?}");
    }
}

#[test]
fn what_lightens_never_darkens_and_a_neutral_layer_changes_nothing() {
    for (base, layer) in LEVELS.into_iter().flat_map(|base| LEVELS.map(|layer| (base, layer))) {
        for mode in ["Screen", "Add", "Lighten", "Dodge"] {
            assert!(blend(mode, base, layer) >= base, "{mode} of {base} and {layer}");
        }
        for mode in ["Overlay", "SoftLight", "HardLight"] {
            let change = blend(mode, base, layer) - base;
            assert!(change * (layer - 0.5) >= 0.0, "{mode} of {base} and {layer}");
            assert_eq!(blend(mode, base, 0.5), base, "{mode}");
        }
        assert!(blend("Burn", base, layer) <= base, "Burn of {base} and {layer}");
        assert_eq!([blend("Screen", base, 0.0), blend("Burn", base, 1.0)], [base; 2]);
    }
}

#[test]
fn no_colour_node_makes_a_bright_colour_negative() {
    // OKLab's own axes are signed.
    let nodes = standalone().filter(|it| it.category == "Colour" && it.kind != "rgb_to_oklab");
    let nodes = Vec::from_iter(nodes);
    assert!(nodes.len() > 10, "{} colour nodes", nodes.len());
    for definition in nodes {
        let colors = definition.visible_inputs();
        let colors =
            colors.filter(|port| matches!(port.default, PortDefault::Value(Value::Color(_))));
        let ports: Vec<&str> = colors.map(|port| port.name.as_str()).collect();
        for node in variants(definition) {
            let bright = [[8.0, 0.0, 0.0, 1.0], [0.0, 3.0, 9.0, 1.0], [3.0, 3.0, 3.0, 1.0]];
            for first in 0..bright.len() {
                let given = ports.iter().zip(bright.iter().cycle().skip(first));
                let node =
                    given.fold(node.clone(), |node, (port, it)| node.with(*port, Value::Vec4(*it)));
                let found = first_output(node.clone());
                assert!(found.iter().all(|&it| it >= 0.0), "{node:?} gave {found:?}");
            }
        }
    }
}
