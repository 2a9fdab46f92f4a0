//! Scenes of a game in three.js, where an effect must draw what three's own means draw.

pub mod calls;

use std::path::Path;

use fxloom::document::Pass;
use fxloom::export::Target;
use fxloom::types::{Blend, Shading, Value};
use image::RgbImage;
use image::imageops::crop_imm;
use serde_json::json;

use crate::case::Graph;
use crate::cases::{example, probe};
use crate::compare::Comparison;
use crate::judge::{fresh_folder, is_chosen};
use crate::{browser, model};

/// Of 255.
const TOLERANCE: u8 = 2;
/// A shader finds their outlines, so it rounds a few texels of a shadow's edge otherwise than a mesh does.
const TRACED: [&str; 2] = ["lit_depth_output", "unlit_depth_output"];

#[test]
fn effects_take_the_light_and_fog_of_a_game() {
    light().play("webgl");
}

pub fn light() -> Game {
    let mut graphs = Vec::from(
        ["plain", "shaped", "outlined", "each_light", "main_light", "ambient"].map(graph),
    );
    graphs.push(after_a_clear_pass("shaped"));
    for shading in [Shading::Unlit, Shading::Lit] {
        let blends =
            [Blend::Opaque, Blend::Alpha, Blend::Premultiplied, Blend::Additive, Blend::Multiply];
        let fogged = blends.map(|blend| (format!("{blend:?}"), blend, true));
        for (name, blend, fog) in fogged.into_iter().chain([("clear".into(), Blend::Opaque, false)])
        {
            graphs.push(graph("plain").variant(&format!("{shading:?}-{name}"), |effect| {
                let state = &mut effect.passes[0].state;
                (state.shading, state.blend, state.fog) = (shading, blend, fog);
            }));
        }
    }
    let scenes = [
        "plain_values",
        "plain_values_in_a_linear_buffer",
        "environment_alone",
        "ambient_of_the_environment",
        "baked_and_area_lights",
        "instanced_and_morphed",
        "clipping_planes",
        "clipped_and_moved",
        "clipped_and_moved_in_a_later_pass",
        "orthographic_with_reversed_depth",
        "logarithmic_depth",
        "blended_casts_no_shadow",
        "outline_leaves_its_body_lit",
        "each_light",
        "shadow_of_a_directional_light",
        "shadow_of_a_sun",
        "fog_on_unlit_blends",
        "fog_on_lit_blends",
    ];
    Game { script: "light", graphs, scenes: scenes.into() }
}

#[test]
fn models_keep_their_own_materials() {
    models().play("webgl");
}

pub fn models() -> Game {
    let gallery = ["dissolve", "lit_texture", "toon", "hologram", "xray_outline"].map(example);
    let own = [
        graph("own_material"),
        after_a_clear_pass("own_material"),
        graph("rest"),
        graph("eaten"),
        probe("surface_inputs"),
    ];
    let scenes = [
        "dissolve_at_progress_0",
        "shadow_keeps_time",
        "own_material",
        "cut_out_and_two_sided",
        "without_tangents",
        "flat_without_normals",
        "painted_with_moved_maps",
        "follows_its_material",
        "several_materials_and_passes",
        "taken_off",
        "cloned_with_its_skeleton",
        "shadows_of_their_own_progress",
        "rest_position",
        "gallery_without_normals",
    ];
    Game {
        script: "models",
        graphs: gallery.into_iter().chain(own).collect(),
        scenes: scenes.into(),
    }
}

#[test]
fn effects_are_drawn_in_order() {
    order().play("webgl");
}

pub fn order() -> Game {
    let graphs = [
        probe("refraction"),
        probe("refraction").variant("second", |_| ()),
        graph("tinted_screen"),
        example("planar_shadow"),
        example("hologram"),
    ];
    let scenes = [
        "one_capture_for_two_effects",
        "a_screen_over_other_captures",
        "glass_is_fogged_once",
        "stencil_in_a_composer",
        "passes_across_the_parts_of_a_model",
        "passes_behind_a_pane",
        "cloned_with_its_planar_shadow",
    ];
    Game { script: "order", graphs: graphs.into(), scenes: scenes.into() }
}

pub fn graph(name: &str) -> Graph {
    Graph::load(format!("tests/engines/web/three/graphs/{name}.ron"))
}

fn write<'a>(graphs: impl IntoIterator<Item = &'a Graph>, folder: &Path) {
    for graph in graphs {
        graph.write(Target::Three, folder);
    }
}

/// With a first pass that shows nothing, and so must cast no shadow.
fn after_a_clear_pass(name: &str) -> Graph {
    graph(name).variant("later", |effect| {
        let mut clear = Pass::new("clear").with("alpha", Value::Float(0.0));
        clear.state.blend = Blend::Alpha;
        effect.passes.insert(0, clear);
    })
}

/// Scenes of `SCRIPT.js`, and the graphs that they load.
pub struct Game {
    pub script: &'static str,
    pub graphs: Vec<Graph>,
    pub scenes: Vec<&'static str>,
}

impl Game {
    pub fn play(&self, backend: &str) {
        play(backend, self.script, &self.graphs, &self.scenes);
    }
}

/// Keeps the pictures in `target/tmp/engines/three-SCRIPT/BACKEND`.
fn play(backend: &str, script: &str, graphs: &[Graph], scenes: &[&str]) {
    let project = fresh_folder(&format!("three-{script}"), backend);
    model::write(&project);
    for graph in graphs {
        write([graph], &project.join(&graph.name));
    }
    let scenes = Vec::from_iter(scenes.iter().filter(|name| is_chosen(name)));
    assert!(!scenes.is_empty(), "there is no scene to try");
    let cases = scenes
        .iter()
        .map(|name| json!({"script": script, "name": name, "backend": backend}))
        .collect();
    let complaints =
        browser::run(&["browser/run.js", "engines/web/three/games.js"], &project, cases);
    let mut failures = Vec::new();
    for (name, complaint) in scenes.into_iter().zip(complaints) {
        let verdict = match complaint.is_empty() {
            true => verdict(
                name,
                &image::open(project.join(format!("{name}.png"))).unwrap().into_rgb8(),
            ),
            false => Err(complaint),
        };
        println!(
            "three-{script}: {backend}: {name}: {}",
            verdict.as_ref().unwrap_or_else(|why| why)
        );
        failures.extend(verdict.err().map(|why| format!("{name}: {why}")));
    }
    assert!(failures.is_empty(), "{}\nsee {}", failures.join("\n"), project.display());
}

/// `sheet` has the right picture, the effect's, and one that lacks what is tested.
fn verdict(scene: &str, sheet: &RgbImage) -> Result<String, String> {
    let width = sheet.width() / 3;
    let [expected, actual, lacking] =
        [0, 1, 2].map(|index| crop_imm(sheet, index * width, 0, width, sheet.height()).to_image());
    let comparison = Comparison::new(&expected, &actual, &lacking, TOLERANCE);
    let errors = expected.iter().zip(actual.iter()).map(|(wanted, found)| wanted.abs_diff(*found));
    let report = format!("{comparison}; {}/255 with hard edges", errors.max().unwrap());
    let is_close = comparison.wrong == 0 || TRACED.contains(&scene);
    if comparison.matches() && is_close { Ok(report) } else { Err(report) }
}
