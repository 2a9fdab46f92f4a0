//! From an edit to pixels, while the preview plays and nothing else loads the GPU.

use std::path::Path;
use std::time::{Duration, Instant};

use fastrand::Rng;
use fxloom::assets::Example;
use fxloom::document::{Edit, Effect, Input, Link, Node, Pass, Port};
use fxloom::editor::{Addition, Card, Catalog, LooseEnd, OpenDocument, Refusal, Transaction, Wire};
use fxloom::render::Gpu;

use crate::graphs;
use crate::measure::{heading, median, milliseconds_since, percentile, time};
use crate::tab::Tab;

const SEED: u64 = 16;
const PLACES_TRIED: usize = 10;
const SIZES: [[u32; 2]; 2] = [[512, 512], [1920, 1080]];
/// Long enough for a GPU to slow its clock again.
const REST: Duration = Duration::from_secs(2);
/// About as fast as a held arrow key moves through a list.
const BETWEEN_KINDS: Duration = Duration::from_millis(50);
/// A sprite, a lit surface, a costly one, one that reads the scene, and a fullscreen effect.
const HOSTS: [&str; 5] = ["hit_flash", "toon", "flow_map_lava", "stylised_water", "scan_pulse"];
const COLUMNS: [&str; 7] = [
    "Preview",
    "Pixels, ms",
    "Of which CPU",
    "Drawn at",
    "Error, of 255",
    "Slowest next frame, ms",
    "Compiled, ms",
];

pub fn layers(gpu: &Gpu) {
    heading(&[&["Graph"], &COLUMNS[..]].concat());
    let names = ["Layers, 200", "Layers, 1,000", "Ladder, 1,000"];
    let effects = [graphs::layers(200), graphs::layers(1000), graphs::ladder(1000)];
    rewire_all(names.into_iter().zip(Tab::open_all(gpu, effects)), &SIZES[..1], 3, None);
    let opening = time(|| Tab::open(gpu, graphs::from_gallery("stylised_water")));
    println!("\nThe water's interpreters were ready {opening:.0} ms after it was opened.");
}

pub fn gallery(gpu: &Gpu, chosen: &[String], rewires: usize, pictures: Option<&Path>) {
    heading(&[&["Effect"], &COLUMNS[..]].concat());
    let mut names = Vec::from_iter(Example::all().into_iter().map(|example| example.name));
    names.retain(|name| chosen.is_empty() || chosen.iter().any(|it| it == name));
    let tabs = Tab::open_all(gpu, names.iter().map(|name| graphs::from_gallery(name)));
    rewire_all(names.into_iter().zip(tabs), &SIZES.repeat(rewires), 1, pictures);
}

fn rewire_all<'a>(
    tabs: impl Iterator<Item = (&'a str, Tab)>,
    sizes: &[[u32; 2]],
    runs: usize,
    pictures: Option<&Path>,
) {
    let mut random = Rng::with_seed(SEED);
    for (name, mut tab) in tabs {
        for &size @ [width, height] in sizes {
            tab.size = size;
            let file = pictures.map(|folder| folder.join(format!("{name}_{width}.png")));
            let runs =
                Vec::from_iter((0..runs).map(|_| rewire(&mut tab, &mut random, file.as_deref())));
            let [first, cpu, share, error, slowest, compiled] =
                std::array::from_fn(|figure| median(runs.iter().map(|run| run[figure])));
            let figures = format!(
                "{first:.1} | {cpu:.1} | {share:.0}% | {error:.1} | {slowest:.0} | {compiled:.0}"
            );
            println!("| {name} | {width}×{height} | {figures} |");
        }
    }
}

/// Drops a Multiply by 0.7 on a wire, and gives the figures of [`COLUMNS`].
fn rewire(tab: &mut Tab, random: &mut Rng, file: Option<&Path>) -> [f64; 6] {
    let mut card = kinds(&tab.document).into_iter().find(|it| kind_of(it) == "multiply").unwrap();
    card.node = Some(Node::new("multiply").with("b", 0.7).into());
    let wire = place(&mut tab.document, &card, random).unwrap();
    tab.play(REST);
    let start = Instant::now();
    let first = tab.time_edit(|document| add(document, &card, &wire));
    let cpu = first - tab.waited;
    let share = 100.0 * f64::from(tab.preview.drawn_size().unwrap()[0]) / f64::from(tab.size[0]);
    let (taped, edited_at) = (tab.pixels(), tab.preview.drawn_time().unwrap());
    let slowest = tab.play_until(Tab::is_preview_compiled);
    let compiled = milliseconds_since(start);
    tab.time = edited_at;
    let exact = tab.draw().pixels();
    if let (Some(file), [width, height]) = (file, tab.size) {
        let both = [taped.concat(), exact.concat()].concat();
        image::save_buffer(file, &both, width, 2 * height, image::ColorType::Rgba8).unwrap();
    }
    let pixels = taped.concat().into_iter().zip(exact.concat()).enumerate();
    let errors =
        pixels.filter(|(index, _)| index % 4 < 3).map(|(_, (a, b))| f64::from(a.abs_diff(b)));
    let error = errors.sum::<f64>() / (3 * taped.len()) as f64;
    tab.play_until(Tab::is_tape_ready);
    [first, cpu, share, error, slowest, compiled]
}

/// Every kind is highlighted in the search list, and then added, in one of the [`HOSTS`].
pub fn new_kinds(gpu: &Gpu) {
    let mut random = Rng::with_seed(SEED);
    let mut tabs = Tab::open_all(gpu, HOSTS.map(graphs::from_gallery));
    let mut cards = kinds(&tabs[0].document);
    random.shuffle(&mut cards);
    std::thread::sleep(REST);
    let (mut browsed, mut added) = (Vec::new(), Vec::new());
    for (tab, cards) in tabs.iter_mut().zip(cards.chunks(cards.len().div_ceil(HOSTS.len()))) {
        for card in cards {
            let view = tab.document.graph_view();
            let wire = &view.wires[random.usize(..view.wires.len())];
            let (end, row) = (LooseEnd::From(view.link(wire.from)), card.fitting_inputs(wire.ty));
            let wire = row.first().map(|&row| (&end, row));
            tab.play(BETWEEN_KINDS);
            let show = |it: &mut Transaction| it.add_card(card, egui::Pos2::ZERO, wire);
            browsed.push((kind_of(card), tab.time_edit(|it| it.try_out(show).unwrap())));
        }
        tab.document.end_trial();
        for card in cards {
            let Some(wire) = place(&mut tab.document, card, &mut random) else { continue };
            tab.play(BETWEEN_KINDS);
            added.push((kind_of(card), tab.time_edit(|document| add(document, card, &wire))));
            tab.document.undo();
        }
    }
    heading(&["Edit", "Kinds", "Median, ms", "95%, ms", "Within 33 ms", "The others, ms"]);
    for (name, times) in [("Highlighted in the search", browsed), ("Added on a wire", added)] {
        let [middle, most] =
            [0.5, 0.95].map(|share| percentile(times.iter().map(|it| it.1), share));
        let slow = times.iter().filter(|it| it.1 > 33.0);
        let slow = Vec::from_iter(slow.map(|(kind, time)| format!("`{kind}` {time:.0}")));
        let (all, quick) = (times.len(), times.len() - slow.len());
        println!("| {name} | {all} | {middle:.1} | {most:.1} | {quick} | {} |", slow.join(", "));
    }
}

/// A loop that stands for a ray marcher, at 1920×1080.
pub fn slow_effect(gpu: &Gpu) {
    let code = "fn march(uv: vec2f, time: f32) -> vec3f {
        var at = vec3f(uv, time);
        for (var turn = 0; turn < 1000; turn++) { at += 0.002 * sin(9.0 * at.yzx + cos(7.0 * at.zxy)); }
        return fract(at);
    }";
    let effect = Effect::default()
        .with_node("march", Node::new("code").with_setting("code", code))
        .with_pass(Pass::new("main").with("color", Input::link("march")));
    let mut tab = Tab::open(gpu, effect);
    tab.size = SIZES[1];
    tab.play(REST);
    heading(&["Preview", "Drawn at", "Longest frame, ms"]);
    let row = |name: &str, tab: &Tab, milliseconds: f64| {
        let share = 100 * tab.preview.drawn_size().unwrap()[0] / tab.size[0];
        println!("| {name} | {share}% | {milliseconds:.0} |");
    };
    let start = Instant::now();
    let playing = tab.play_until(|_| start.elapsed() >= REST);
    row("Playing", &tab, playing);
    std::thread::sleep(REST);
    let paused = time(|| _ = tab.draw());
    row("Paused", &tab, paused);
}

pub fn edits(gpu: &Gpu) {
    let (mut tab, mut random) = (Tab::open(gpu, graphs::layers(50)), Rng::with_seed(SEED));
    let value = |step: i32| Edit::SetInput {
        port: Port::node("layer0_ring", "radius"),
        input: Some(Input::from(step as f32 / 100.0)),
    };
    let moved = |step: i32| Edit::Move { key: "layer0_ring".into(), to: [step, step] };
    let card = kinds(&tab.document).into_iter().find(|it| kind_of(it) == "multiply").unwrap();
    let mut count_builds = |name: &str, frames, edit: &mut dyn FnMut(&mut OpenDocument, i32)| {
        let built = |tab: &Tab| tab.preview.pipelines_built() + tab.thumbnails.pipelines_built();
        let before = built(&tab);
        for frame in 1..=frames {
            edit(&mut tab.document, frame);
            tab.play_until(Tab::is_tape_ready);
        }
        tab.document.end_gesture();
        println!("| {name} | {frames} | {} |", built(&tab) - before);
    };
    heading(&["Edit", "Frames", "Pipelines built"]);
    count_builds("Dragging a value", 30, &mut |it, step| assert!(it.edit_during(1, value(step))));
    count_builds("Dragging a node", 30, &mut |it, step| assert!(it.edit_during(2, moved(step))));
    count_builds("Rewiring", 5, &mut |document, _| {
        let wire = place(document, &card, &mut random).unwrap();
        add(document, &card, &wire);
    });
    count_builds("Undoing those rewires", 5, &mut |document, _| document.undo());
}

/// The library's nodes, as the search list offers them.
fn kinds(document: &OpenDocument) -> Vec<Card> {
    let own = ["Parameter", "Named Reroute", "Subgraph"];
    let entries = Catalog::additions(document, None).entries.into_iter();
    let entries = entries.filter(|entry| !own.contains(&entry.category.as_str()));
    entries
        .filter_map(|it| if let Addition::Node(card) = it.addition { Some(*card) } else { None })
        .collect()
}

fn kind_of(card: &Card) -> &str {
    &card.definition.as_ref().unwrap().kind
}

/// A wire on which the card gives a new shader with no faults, if there is one.
fn place(document: &mut OpenDocument, card: &Card, random: &mut Rng) -> Option<Port> {
    let view = document.graph_view();
    let fits = |wire: &&Wire| !card.fitting_outputs(view.input_at(wire.to).1).is_empty();
    let mut wires = Vec::from_iter(view.wires.iter().filter(fits).map(|wire| view.port(wire.to)));
    random.shuffle(&mut wires);
    let (code, faults) =
        (document.compiled().program.code_hash(), document.compiled().diagnostics.len());
    wires.into_iter().take(PLACES_TRIED).find(|wire| {
        let was_added = document.change("Add", |it| splice(it, card, wire)).is_some();
        let compiled = document.compiled();
        let serves = compiled.program.code_hash() != code && compiled.diagnostics.len() == faults;
        if was_added {
            document.undo();
        }
        serves
    })
}

fn add(document: &mut OpenDocument, card: &Card, wire: &Port) {
    document.change("Add", |it| splice(it, card, wire)).unwrap();
}

/// A card with no input that fits the wire takes the place of its source.
fn splice(transaction: &mut Transaction, card: &Card, port: &Port) -> Result<(), Refusal> {
    let view = transaction.graph_view;
    let wire = view.wire_into(port).unwrap();
    let outputs = card.fitting_outputs(view.input_at(wire.to).1);
    let output = *outputs.first().ok_or(Refusal::new("no output fits"))?;
    let node = transaction.add_node(card.node.as_deref().unwrap().clone(), egui::Pos2::ZERO)?;
    if let Some(&input) = card.fitting_inputs(wire.ty).first() {
        transaction.connect(view.link(wire.from), Port::node(&node, &card.inputs[input].name))?;
    }
    transaction.connect(Link { node, ..card.link(output) }, port.clone())
}
