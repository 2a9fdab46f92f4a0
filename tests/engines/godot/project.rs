//! An export among a game's own files: saved by the editor, beside its images, and shipped.

use std::fs;
use std::path::{Path, PathBuf};

use fxloom::document::{self, Domain, Effect, Input, Param, Pass};
use fxloom::export::{Plan, Source, Target, export_into};
use fxloom::types::{Blend, Curve, Gradient, Value};
use image::{GrayImage, Luma, Rgb, RgbImage, Rgba, RgbaImage};

use super::games::{judge, prepare};
use super::{RENDERERS, own_probe, run};
use crate::case::{Graph, ROOT};

/// Gives the files that it wrote.
pub fn export_to(graph: &Graph, destination: &Path) -> Vec<PathBuf> {
    let Graph { name, folder, effect, library } = graph;
    let bundle = export_into(Source { effect, library, name, folder }, Target::Godot, destination);
    let plan = Plan::new(&bundle.unwrap(), destination).unwrap();
    plan.write().unwrap();
    plan.written().map(Path::to_owned).collect()
}

pub fn set(effect: &mut Effect, name: &str, value: Value) {
    effect.graph.params.get_mut(name).unwrap().value = value;
}

/// Changes what was tuned and what was not, and has other parameters, images and passes.
fn revised(graph: &Graph) -> Graph {
    let mut effect = graph.effect.clone();
    set(&mut effect, "gain", Value::Float(0.9));
    set(&mut effect, "width", Value::Float(0.12));
    set(&mut effect, "heat", Value::Gradient(Gradient::default()));
    set(&mut effect, "shade", graph.effect.graph.params["heat"].value.clone());
    set(&mut effect, "reach", Value::Curve(Curve::through([[0.0, 1.0], [1.0, -0.2]])));
    for (name, file) in [("pattern", "tiles.png"), ("grain", "crust.png")] {
        if let Value::Texture(image) = &mut effect.graph.params[name].value {
            image.path = format!("../../../../graphs/textures/{file}");
        }
    }
    effect.graph.params.remove("retired");
    effect.graph.params.insert("haze".into(), Param::new(Value::Color([0.3, 0.1, 0.0, 1.0])));
    let mut haze = Pass::new("haze").with("color", Input::param("haze"));
    haze.state.blend = Blend::Additive;
    effect.passes.insert(1, haze);
    Graph::new(&graph.name, effect, &graph.folder)
}

#[test]
fn godot_keeps_what_its_editor_tuned_when_the_graph_is_exported_again() {
    let project = prepare("merged", []);
    let (graph, folder) = (own_probe("tuned"), project.join("tuned"));
    let screen = Effect { domain: Domain::Fullscreen, ..own_probe("pulse").effect };
    let screen = Graph::new("screen", screen, &graph.folder);
    fs::copy(Path::new(ROOT).join("graphs/textures/card.png"), project.join("own.png")).unwrap();
    export_to(&graph, &folder);
    export_to(&screen, &project.join("screen"));
    let log = run(&project, &["--headless", "--editor", "--script", "tune.gd"]);
    assert!(log.contains("Tuned.") && !log.contains("SCRIPT ERROR"), "{log}");

    let read = |path: &str| fs::read_to_string(project.join(path)).unwrap();
    let uid = |path: &str| {
        let text = read(path);
        let header = text.lines().next().unwrap();
        header.split('"').find(|it| it.starts_with("uid://")).expect(header).to_owned()
    };
    let saved = ["tuned/tuned.tres", "tuned/tuned.ice.tres", "screen/screen.tscn"];
    let beside = ["tuned/tuned.gdshader.uid", "tuned/fxloom/material.gd.uid"];
    let (uids, files) = (saved.map(uid), beside.map(read));
    assert!(read(saved[1]).contains("path=\"res://tuned/"), "the editor has not saved it");
    assert_eq!(export_to(&graph, &folder), [] as [PathBuf; 0]);
    assert_eq!(export_to(&screen, &project.join("screen")), [] as [PathBuf; 0]);

    let revised = revised(&graph);
    export_to(&revised, &folder);
    assert_eq!(export_to(&revised, &folder), [] as [PathBuf; 0]);
    assert_eq!((saved.map(uid), beside.map(read)), (uids.clone(), files));
    assert!(!read(saved[0]).contains("retired"));
    assert!(read(saved[2]).contains("layer = 5") && read(saved[2]).contains("type=\"Label\""));
    export_to(&revised, &project.join("fresh"));
    fs::write(project.join("uid.txt"), &uids[0]).unwrap();
    judge(&project, "merged", &["gl_compatibility"]);
}

#[test]
fn godot_draws_an_image_of_the_project_as_it_draws_a_copy() {
    let project = prepare("images", []);
    let art = project.join("art");
    fs::create_dir(&art).unwrap();
    let level = |at: u32| (at * 8) as u8;
    let colors = RgbImage::from_fn(32, 32, |x, y| Rgb([level(x), level(y), 99]));
    colors.save(art.join("colors.png")).unwrap();
    // Without mipmaps its stripes would beat against the pixels.
    let fine = RgbImage::from_fn(1024, 1024, |x, y| Rgb([(x % 2 * 255) as u8, (y / 4) as u8, 99]));
    fine.save(art.join("fine.png")).unwrap();
    GrayImage::from_fn(32, 32, |x, _| Luma([level(x)])).save(art.join("grey.png")).unwrap();
    let clear = RgbaImage::from_fn(32, 32, |x, y| Rgba([level(x), 0, 99, (y / 4 % 2 * 255) as u8]));
    clear.save(art.join("clear.png")).unwrap();

    let cases = [
        ("colors", true, true),
        ("fine", false, true),
        ("grey", true, false),
        ("clear", false, false),
    ];
    for (name, is_color, is_referred_to) in cases {
        let text = format!(
            r#"(version: 2, passes: [(name: "main", inputs: {{"color": Link("read")}})], nodes: {{
            "read": (kind: "sample_texture", inputs: {{"texture": Texture(path: "{name}.png", color: {is_color})}})}})"#
        );
        let graph = Graph::new(name, document::read(&text).unwrap(), &art);
        let written = export_to(&graph, &project.join("effects"));
        let is_copy = |file: &PathBuf| file.parent().is_some_and(|it| it.ends_with("textures"));
        assert_eq!(!written.iter().any(is_copy), is_referred_to, "{written:?}");
        graph.write(Target::Godot, &project.join(name));
    }
    judge(&project, "images", &RENDERERS);
}

#[test]
fn godot_plays_an_effect_before_any_import_and_in_an_exported_game() {
    const SCENE: &str = r#"[gd_scene format=3]
[ext_resource type="Script" path="res://shipped.gd" id="game"]
[ext_resource type="Material" path="res://dying/dying.tres" id="impact"]
[node name="Game" type="Node"]
script = ExtResource("game")
impact = ExtResource("impact")
"#;
    // Only the scene and what Godot sees it depend on.
    const PRESET: &str = r#"[preset.0]
name="Game"
platform="Linux"
runnable=true
export_filter="scenes"
export_files=PackedStringArray("res://game.tscn")
include_filter=""
exclude_filter=""
[preset.0.options]
binary_format/embed_pck=false
"#;
    let project = prepare("shipped", [own_probe("dying")]);
    fs::write(project.join("game.tscn"), SCENE).unwrap();
    fs::write(project.join("export_presets.cfg"), PRESET).unwrap();
    let plays = |project: &Path, arguments: &[&str]| {
        let game = ["--headless", "--quit-after", "200", "res://game.tscn"];
        let log = run(project, &[arguments, &game].concat());
        assert!(log.contains("Finished at 0.8 s."), "{log}");
        assert!(!log.contains("ERROR") && !log.contains("WARNING"), "{log}");
    };
    plays(&project, &[]);

    let elsewhere = project.with_file_name("shipped");
    fs::create_dir_all(&elsewhere).unwrap();
    let pack = elsewhere.join("game.pck");
    let pack = pack.to_str().unwrap();
    run(&project, &["--headless", "--export-pack", "Game", pack]);
    plays(&elsewhere, &["--main-pack", pack]);
}
