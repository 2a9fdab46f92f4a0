//! Seeded mutations of Shader Graph files. Whatever the text, nothing panics, and a graph that is
//! imported can be saved and opened again.
//!
//! `FXLOOM_FUZZ_SECONDS=600 cargo test --test import unity::fuzz` keeps it going for that long.

use std::time::{Duration, Instant};

use fastrand::Rng;
use fxloom::document::{read, write};
use fxloom::import::{Project, Source, import, unity_node_types};
use serde_json::{Value as Json, json};

use super::{Assets, ShaderGraph, asset};
use crate::unity_nodes::table::cases;

const ROUNDS: u64 = 1500;
const SLOTS: &str = "Vector1 Vector2 Vector4 Boolean DynamicVector DynamicValue DynamicMatrix Matrix2 \
    Matrix4 UV Position ScreenPosition ColorRGB Texture2DInput SamplerState GradientInput";

fn odd_value(random: &mut Rng) -> Json {
    let all = json!([
        null,
        true,
        0,
        1,
        2,
        3,
        5,
        255,
        -1,
        1e38,
        -1e300,
        1e-45,
        u64::MAX,
        "",
        "é.\n@in a",
        "0",
        [],
        {}
    ]);
    all[random.usize(..all.as_array().unwrap().len())].clone()
}

/// A blackboard, a target and a vertex stage, round a call of the subgraph `aa`.
fn add_surroundings(graph: &mut ShaderGraph) {
    graph.target(
        "Universal",
        "Lit",
        json!({"m_SurfaceType": 1, "m_AlphaClip": true, "m_RenderFace": 2}),
    );
    let image = json!({"m_Value": {"m_SerializedTexture": asset("texture", "aa")}, "m_DefaultType": 1, "useTilingAndOffset": true});
    let texture = graph.property("Texture2D", "Art", image);
    let texel = graph.sample(texture, None);
    graph.feed("SurfaceDescription.Alpha", "Vector1", texel);
    let range = json!({"m_Value": 0.5, "m_FloatType": 1, "m_RangeValues": {"x": 0, "y": 1}});
    let amount = graph.property("Vector1", "Amount", range);
    let keys = json!({"key0": {"r": 1, "a": 1}, "key1": {"r": 0}, "ctime1": 9, "m_NumColorKeys": 2, "m_NumAlphaKeys": 1, "m_Mode": 0});
    graph.property("Gradient", "Ramp", json!({"m_Value": keys}));
    graph.property("Color", "Tint", json!({"m_Value": {"r": 2, "a": 1}, "m_ColorMode": 1}));
    let (output, slots) = graph.call("aa", &[("Amount", "Vector1", json!(1))], json!({}));
    graph.connect(amount, slots[0]);
    graph.feed("VertexDescription.Position", "Position", output);
    let place = json!({"x": 1, "y": 2, "width": 3, "height": 4});
    graph.listed(
        "m_StickyNoteDatas",
        "StickyNoteData",
        json!({"m_Content": "a", "m_Position": place}),
    );
    graph.listed("m_GroupDatas", "GroupData", json!({"m_Title": "a", "m_Position": place}));
}

fn seeds() -> Vec<Vec<Json>> {
    let all = cases();
    let graphs = all.iter().enumerate().map(|(index, case)| {
        let mut graph = ShaderGraph::default();
        let output = case.add_to(&mut graph, &all, index % 2 == 0, None);
        graph.show(output);
        if index % 3 == 0 {
            add_surroundings(&mut graph);
        }
        serde_json::Deserializer::from_str(&graph.text()).into_iter().map(Result::unwrap).collect()
    });
    graphs.collect()
}

/// A value somewhere within `json`.
fn part<'a>(json: &'a mut Json, random: &mut Rng) -> &'a mut Json {
    let count = json.as_array().map(Vec::len).or(json.as_object().map(|it| it.len())).unwrap_or(0);
    if count == 0 || random.u8(..12) == 0 {
        return json;
    }
    match json {
        Json::Array(items) => part(&mut items[random.usize(..count)], random),
        Json::Object(fields) => {
            part(fields.values_mut().nth(random.usize(..count)).unwrap(), random)
        }
        _ => unreachable!(),
    }
}

fn mutated(seeds: &[Vec<Json>], random: &mut Rng) -> String {
    let mut objects = seeds[random.usize(..seeds.len())].clone();
    for _ in 0..random.usize(1..5) {
        let mut donor = objects[random.usize(..objects.len())].clone();
        let index = if random.u8(..6) == 0 { 0 } else { random.usize(..objects.len()) };
        let object = &mut objects[index];
        match (random.u8(..4), object["m_Type"].as_str()) {
            (0, Some(class)) if class.ends_with("Slot") => {
                let slots = Vec::from_iter(SLOTS.split_whitespace());
                object["m_Type"] = format!("{}MaterialSlot", random.choice(slots).unwrap()).into();
            }
            (0, Some(_)) => object["m_Type"] = random.choice(unity_node_types()).into(),
            (1, _) => *part(object, random) = part(&mut donor, random).clone(),
            _ => *part(object, random) = odd_value(random),
        }
    }
    let mut text: Vec<char> =
        objects.iter().flat_map(|it| format!("{it}\n").chars().collect::<Vec<_>>()).collect();
    if random.u8(..20) == 0 {
        let at = random.usize(..text.len());
        text.drain(at..text.len().min(at + random.usize(..40)));
    }
    text.into_iter().collect()
}

#[test]
fn mutated_graphs() {
    let seconds = std::env::var("FXLOOM_FUZZ_SECONDS").map_or(0, |it| it.parse().unwrap());
    let end = Instant::now() + Duration::from_secs(seconds);
    let (assets, mut inner) = (Assets::new(), ShaderGraph::default());
    let amount = inner.property("Vector1", "Amount", json!({}));
    let position = inner.source("PositionNode", json!({"m_Space": 0}), "Vector3");
    let moved = inner.operator("AddNode", "DynamicVector", &[("A", position), ("B", amount)]);
    inner.give("Vector3", moved);
    assets.add("Move.shadersubgraph", "aa", inner.text(), "");
    let (project, seeds) = (Project::new(assets.0.path()), seeds());
    let path = project.root().join("main.shadergraph");

    let (mut rounds, mut whole) = (0, 0);
    while rounds < ROUNDS || Instant::now() < end {
        let text = mutated(&seeds, &mut Rng::with_seed(rounds));
        let outcome = std::panic::catch_unwind(|| {
            let imported = import(&Source { text: &text, path: &path, project: &project }).ok()?;
            let saved = write(&imported.effect);
            assert_eq!(write(&read(&saved).unwrap()), saved);
            Some(imported.missing.is_empty())
        });
        whole +=
            u64::from(outcome.unwrap_or_else(|_| panic!("seed {rounds}:\n{text}")) == Some(true));
        rounds += 1;
    }
    println!("{rounds} rounds, {whole} whole");
    assert!(whole > rounds / 10 && whole < rounds, "{whole} of {rounds} were whole");
}
