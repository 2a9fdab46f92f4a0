//! The manual's table of what each target supports is made from the targets' own declarations.

use fxloom::document::Domain;
use fxloom::export::{Feature, Target};
use fxloom::types::{Cull, SceneInput, Wrap};

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/exporting.md");
const DOMAINS: [(Domain, &str); 3] =
    [(Domain::Surface, "3D"), (Domain::Sprite, "2D"), (Domain::Fullscreen, "FS")];

fn features() -> Vec<Feature> {
    let mut features = vec![Feature::SeveralPasses, Feature::VertexMovement, Feature::PerVertex];
    features.extend([Feature::SceneColor, Feature::SceneDepth, Feature::VertexSceneTexture]);
    features.extend(SceneInput::ALL.map(Feature::Input));
    features.extend(SceneInput::ALL.map(Feature::VertexInput));
    features.extend([Feature::CustomBlend, Feature::Cull(Cull::Front), Feature::Cull(Cull::Off)]);
    features.extend(Feature::DEPTH_TESTS);
    features.extend([Feature::BlendedDepthWrite, Feature::DepthBias]);
    features.extend([Feature::Stencil, Feature::ColorMask]);
    features.extend([Wrap::Repeat, Wrap::Clamp, Wrap::Mirror].map(Feature::Wrap));
    features
}

/// For each target, the domains in which it has the feature.
fn cells(feature: Feature) -> Vec<String> {
    let cell = |target: Target| {
        let has = |domain| target.lacks(domain).iter().all(|lack| lack.feature != feature);
        let names = Vec::from_iter(DOMAINS.iter().filter(|it| has(it.0)).map(|it| it.1));
        match names.len() {
            0 => "no".to_owned(),
            3 => "yes".to_owned(),
            _ => names.join(" "),
        }
    };
    Target::ALL.map(cell).into()
}

/// Features that go together everywhere share a row, and those that every target has are left out.
fn table() -> String {
    let mut rows: Vec<(Vec<String>, Vec<String>)> = Vec::new();
    for feature in features() {
        let cells = cells(feature);
        match rows.iter_mut().find(|(_, row)| *row == cells) {
            _ if cells.iter().all(|cell| cell == "yes") => {}
            Some((names, _)) => names.push(feature.to_string()),
            None => rows.push((vec![feature.to_string()], cells)),
        }
    }
    let titles = Target::ALL.map(Target::title).join(" | ");
    let mut table = format!("| Feature | {titles} |\n|---{}|\n", "|---".repeat(Target::ALL.len()));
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
