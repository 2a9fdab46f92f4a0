//! The manual's table of what each target supports is made by exporting a graph for each cell.

use std::path::Path;

use fxloom::export::{Feature, Target};
use fxloom::print::Dialect;
use fxloom::types::{Cull, Dimension, SceneInput, Wrap};

use crate::support::export_from;

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/exporting.md");
const DOMAINS: [(&str, &str); 3] = [("Surface", "3D"), ("Sprite", "2D"), ("Fullscreen", "FS")];

fn features() -> Vec<Feature> {
    let mut features =
        vec![Feature::SeveralPasses, Feature::Layers, Feature::VertexMovement, Feature::PerVertex];
    features.extend([Feature::Buffers, Feature::SceneColor, Feature::SceneDepth]);
    features.extend([Dimension::Cube, Dimension::D3].map(Feature::Dimension));
    features.push(Feature::Environment);
    features.extend([Feature::Lit, Feature::CustomLight, Feature::ModelMaterial]);
    let inputs = || SceneInput::ALL.into_iter().filter(|input| !input.is_per_light());
    features.extend(inputs().map(Feature::Input).chain(inputs().map(Feature::VertexInput)));
    features.extend([Feature::CustomBlend, Feature::Cull(Cull::Front), Feature::Cull(Cull::Off)]);
    features.extend(Feature::DEPTH_TESTS);
    features.extend([Feature::DepthOutput, Feature::BlendedDepthWrite, Feature::DepthBias]);
    features.extend([Feature::Stencil, Feature::ColorMask]);
    features.extend([Wrap::Repeat, Wrap::Clamp, Wrap::Mirror].map(Feature::Wrap));
    features
}

/// The fields of the least effect that needs a feature.
fn needing(feature: Feature) -> String {
    let feeding = |port: &str, node: &str| {
        format!(
            r#"nodes: {{"uv": (kind: "uv"), "it": (kind: {node})}}, passes: [(name: "a", inputs: {{"{port}": Link("it")}})]"#
        )
    };
    let reading = |port: &str, input: SceneInput| {
        let (name, ty) = (input.name(), Dialect::Wgsl.type_name(input.ty()));
        let value = match input.ty().width() {
            Some(1) => format!("f32({name})"),
            Some(_) => format!("{name}.x"),
            None => format!("{name}[3].x"),
        };
        let code = format!("fn read({name}: {ty}) -> f32 {{ return {value}; }}");
        feeding(port, &format!(r#""code", settings: {{"code": Text("{code}")}}"#))
    };
    let with = |state: &str| format!(r#"nodes: {{}}, passes: [(name: "a", {state})]"#);
    match feature {
        Feature::Input(input) => reading("color", input),
        Feature::VertexInput(input) => reading("position", input),
        Feature::Lit => with("shading: Lit"),
        Feature::CustomLight => {
            feeding("light", r#""lambert""#).replace("name: \"a\"", "name: \"a\", shading: Lit")
        }
        Feature::ModelMaterial => feeding("color", r#""model_material""#),
        Feature::SceneColor => feeding("color", r#""scene_color""#),
        Feature::SceneDepth => feeding("color", r#""scene_depth""#),
        Feature::Environment => {
            feeding("color", r#""sample_environment", inputs: {"direction": Vec3(0.0, 1.0, 0.0)}"#)
        }
        Feature::Dimension(Dimension::D3) => {
            feeding("color", r#""sample_texture_3d", inputs: {"uvw": Link("uv")}"#)
        }
        Feature::Dimension(_) => {
            feeding("color", r#""sample_cubemap", inputs: {"direction": Link("uv")}"#)
        }
        Feature::VertexMovement => feeding("position", r#""time""#),
        Feature::DepthOutput => feeding("pixel_position", r#""time""#),
        Feature::PerVertex => feeding("color", r#""per_vertex", inputs: {"value": Link("uv")}"#),
        Feature::Wrap(wrap) => feeding(
            "color",
            &format!(
                r#""sample_texture", inputs: {{"texture": Texture(path: "graphs/textures/grid.png", wrap: {wrap:?}, mipmaps: false)}}"#
            ),
        ),
        Feature::SeveralPasses => r#"nodes: {}, passes: [(name: "a"), (name: "b")]"#.to_owned(),
        Feature::Layers => with("layer: (shape: Ring)"),
        Feature::Buffers => {
            let read = feeding("color", r#""sample_buffer", settings: {"buffer": Text("b")}"#);
            let passes = read.replace("passes: [", r#"passes: [(name: "step", target: "b"), "#);
            format!(r#"buffers: {{"b": (precision: Full)}}, {passes}"#)
        }
        Feature::CustomBlend => with("blend: Custom(source: DstColor, destination: One)"),
        Feature::Cull(cull) => with(&format!("cull: {cull:?}")),
        Feature::DepthTest(test) => with(&format!("depth_test: {test:?}, depth_write: false")),
        Feature::BlendedDepthWrite => with("blend: Alpha, depth_write: true"),
        Feature::DepthBias => with("depth_bias: 1"),
        Feature::Stencil => with("stencil: (pass: Replace)"),
        Feature::ColorMask => with("color_mask: (true, false, true, true)"),
    }
}

fn exports(feature: Feature, target: Target, domain: &str) -> bool {
    let fields = format!("domain: {domain}, {}", needing(feature));
    export_from(Path::new(env!("CARGO_MANIFEST_DIR")), "cell", &fields, target).is_ok()
}

/// For each target, the domains in which the feature exports.
fn cells(feature: Feature) -> Vec<String> {
    let cell = |target: Target| {
        let domains = DOMAINS.iter().filter(|(domain, _)| exports(feature, target, domain));
        let names = Vec::from_iter(domains.map(|(_, name)| *name));
        match names.len() {
            0 => "no".to_owned(),
            3 => "yes".to_owned(),
            _ => names.join(" "),
        }
    };
    Target::ALL.map(cell).into()
}

/// The vertex stage has every input that the target has at all, wherever vertices can move.
fn goes_without_saying(feature: Feature) -> bool {
    let Feature::VertexInput(input) = feature else { return false };
    let agrees = |target, domain| {
        let parts = [Feature::Input(input), Feature::VertexMovement];
        exports(feature, target, domain) == parts.iter().all(|&it| exports(it, target, domain))
    };
    input.is_per_pixel()
        || Target::ALL.iter().all(|&target| DOMAINS.iter().all(|it| agrees(target, it.0)))
}

/// Features that go together everywhere share a row, and those that every target has are left out.
fn table() -> String {
    let mut rows: Vec<(Vec<String>, Vec<String>)> = Vec::new();
    for feature in features().into_iter().filter(|&feature| !goes_without_saying(feature)) {
        let cells = cells(feature);
        match rows.iter_mut().find(|(_, row)| *row == cells) {
            _ if cells.iter().all(|cell| cell == "yes") => {}
            Some((names, _)) => names.push(feature.to_string()),
            None => rows.push((vec![feature.to_string()], cells)),
        }
    }
    let titles = Target::ALL.map(Target::title).join(" | ");
    let mut table = format!("| Feature | {titles} |\n|---{}|\n", "|---".repeat(Target::ALL.len()));
    let has_sky = |target| {
        if exports(Feature::Input(SceneInput::Position), target, "Sky") { "yes" } else { "no" }
    };
    table += &format!("| [Sky domain](sky.md) | {} |\n", Target::ALL.map(has_sky).join(" | "));
    for (names, cells) in rows {
        let names = names.join(", ").replace("the ", "");
        table += &format!("| {names} | {} |\n", cells.join(" | "));
    }
    table
}

#[test]
fn the_support_table_is_true() {
    let read = || std::fs::read_to_string(PAGE).unwrap().replace("\r\n", "\n");
    let page = read();
    let start = page.find("| Feature |").unwrap();
    let end = start + page[start..].find("\n\n").unwrap() + 1;
    let true_page = [&page[..start], &table(), &page[end..]].concat();
    if std::env::var_os("FXLOOM_WRITE_DOCS").is_some() {
        std::fs::write(PAGE, &true_page).unwrap();
    }
    assert!(read() == true_page, "run this test with FXLOOM_WRITE_DOCS=1");
}
