//! The manual's table of what each target supports is made from the targets' own declarations.

use fxloom::document::Domain;
use fxloom::export::{Feature, Target};
use fxloom::types::{Blend, Cull, SceneInput, Wrap};

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/exporting.md");
const DOMAINS: [(Domain, &str); 3] =
    [(Domain::Surface, "3D"), (Domain::Sprite, "2D"), (Domain::Fullscreen, "FS")];

fn features() -> Vec<Feature> {
    use Blend::{Additive, Alpha, Multiply, Opaque, Premultiplied};
    let mut features = vec![Feature::SeveralPasses, Feature::VertexMovement, Feature::PerVertex];
    features.extend([Feature::SceneColor, Feature::SceneDepth, Feature::VertexSceneTexture]);
    features.extend(SceneInput::ALL.map(Feature::Input));
    features.extend(SceneInput::ALL.map(Feature::VertexInput));
    features.extend([Opaque, Alpha, Premultiplied, Additive, Multiply].map(Feature::Blend));
    features.extend([Feature::CustomBlend, Feature::Cull(Cull::Front), Feature::Cull(Cull::Off)]);
    features.extend(Feature::DEPTH_TESTS);
    features.extend([Feature::DepthWrite(true), Feature::DepthWrite(false), Feature::DepthBias]);
    features.extend([Feature::Stencil, Feature::ColorMask, Feature::SpritePadding]);
    features.extend([Wrap::Repeat, Wrap::Clamp, Wrap::Mirror].map(Feature::Wrap));
    features
}

/// For each target, the domains in which it has the feature.
fn cells(feature: Feature) -> Vec<String> {
    let cell = |target: Target| {
        let has = |domain: &Domain| {
            let lacks = target.lacks(*domain);
            !lacks.iter().any(|lack| [feature, Feature::Domain].contains(&lack.feature))
        };
        let names: Vec<&str> =
            DOMAINS.iter().filter(|(domain, _)| has(domain)).map(|d| d.1).collect();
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
    let domains = cells(Feature::Domain);
    let mut rows = vec![(vec!["anything not below".to_owned()], domains.clone())];
    for feature in features() {
        let cells = cells(feature);
        match rows.iter_mut().find(|(_, row)| *row == cells) {
            _ if cells == domains => {}
            Some((names, _)) => names.push(feature.to_string()),
            None => rows.push((vec![feature.to_string()], cells)),
        }
    }
    let titles = Target::ALL.map(Target::title).join(" | ");
    let mut table = format!("| Feature | {titles} |\n|---{}|\n", "|---".repeat(Target::ALL.len()));
    for (names, cells) in rows {
        table += &format!("| {} | {} |\n", names.join(", ").replace("the ", ""), cells.join(" | "));
    }
    table
}

#[test]
fn the_support_table_is_true() {
    let page = std::fs::read_to_string(PAGE).unwrap().replace("\r\n", "\n");
    let start = page.find("| Feature |").unwrap();
    let end = start + page[start..].find("\n\n").unwrap() + 1;
    if std::env::var_os("UPDATE_DOCS").is_some() {
        return std::fs::write(PAGE, [&page[..start], &table(), &page[end..]].concat()).unwrap();
    }
    assert_eq!(&page[start..end], table(), "run this test with UPDATE_DOCS=1");
}
