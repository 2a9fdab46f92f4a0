//! Scenes like a game's, in which Godot draws an export and what it should equal. Each is a script
//! in `games`, which uses the exports as the manual says.

use std::fs;
use std::path::{Path, PathBuf};

use fxloom::document::{Domain, Effect, Pass};
use fxloom::export::Target;
use fxloom::types::{Blend, ColorSpace, Playback, Shading, Value};
use image::RgbImage;
use serde::Deserialize;

use super::{RENDERERS, own_probe as probe, run, write_project_files};
use crate::case::{Graph, ROOT};
use crate::cases::example;
use crate::compare::Comparison;
use crate::judge::{fresh_folder, is_chosen};
use crate::model;

#[test]
fn godot_lights_a_lit_pass_as_its_standard_material() {
    let plain = probe("plain");
    let glass = plain.variant("glass", |effect| effect.passes[0].state.blend = Blend::Alpha);
    let others = ["carved", "matte", "shaded", "shadow_glow", "shadow_catcher", "mirror"];
    play("materials", [plain, glass].into_iter().chain(others.map(probe)));
}

#[test]
#[ignore = "takes minutes"]
fn godot_lights_a_pixel_position_and_reflects_its_sky_as_its_standard_material() {
    let clay = crate::cases::probe("depth_output").variant("clay", |effect| {
        effect.passes[0].state.shading = Shading::Lit;
        effect.passes[0].inputs.insert("color".into(), Value::Color([0.8, 0.5, 0.3, 1.0]).into());
    });
    play("surfaces", [clay, crate::cases::probe("reflection")]);
}

#[test]
fn godot_puts_an_effect_on_a_model_and_takes_it_off() {
    play("models", [example("dissolve"), probe("worn"), probe("rest")]);
}

#[test]
fn godot_follows_a_games_light_and_fog() {
    let tint = probe("tint");
    let blends = [Blend::Alpha, Blend::Premultiplied, Blend::Additive, Blend::Multiply];
    let blended = blends.map(|blend| {
        tint.variant(&format!("{blend:?}"), |effect| effect.passes[0].state.blend = blend)
    });
    let clear = tint.variant("clear", |effect| effect.passes[0].state.fog = false);
    let glow = probe("plain").variant("glow", |it| it.passes[0].state.blend = Blend::Additive);
    let lit = probe("picture").variant("lit", |it| it.passes[0].state.shading = Shading::Lit);
    let others = ["sunlit", "picture", "mirror"].map(probe);
    play("light", blended.into_iter().chain([clear, glow, lit]).chain(others));
}

#[test]
fn godot_draws_effects_in_a_games_order() {
    play("order", ["hologram", "planar_shadow", "heat_haze"].map(example));
}

#[test]
fn godot_draws_every_kind_of_sprite_and_particle() {
    let probes = ["ramp", "slices", "sparks"].map(probe);
    let project = play("sprites", probes.into_iter().chain([example("burning_outline")]));
    let log =
        run(&project, &["--headless", "--quit-after", "5", "burning_outline/burning_outline.tscn"]);
    assert!(!log.contains("ERROR") && !log.contains("WARNING"), "{log}");
}

#[test]
fn godot_plays_an_effect_on_one_object_by_the_games_clock() {
    let pulse = probe("pulse");
    let fullscreen = |effect: &mut Effect| effect.domain = Domain::Fullscreen;
    let others = [
        pulse.variant("sprite", |effect| effect.domain = Domain::Sprite),
        pulse.variant("screen", fullscreen),
        pulse.variant("quad", |effect| {
            fullscreen(effect);
            effect.passes.push(Pass { name: "again".into(), ..effect.passes[0].clone() });
        }),
        pulse.variant("real", |effect| effect.timing.real_time = true),
        pulse.variant("loop", |effect| effect.timing.playback = Playback::Loop),
    ];
    play("playback", others.into_iter().chain([pulse, probe("scroll")]));
}

#[test]
fn godot_gives_objects_their_own_values_on_one_material() {
    let (pulse, own) = (probe("pulse"), probe("own"));
    let blended = |effect: &mut Effect| {
        effect.passes.iter_mut().for_each(|pass| pass.state.blend = Blend::Additive);
    };
    let others = [
        pulse.variant("sprite", |effect| effect.domain = Domain::Sprite),
        pulse.variant("overlay", |effect| effect.passes[0].state.blend = Blend::Alpha),
        own.variant("glass", blended),
        own.variant("sprite", |effect| {
            (effect.domain, effect.color_space) = (Domain::Sprite, ColorSpace::Gamma);
            effect.passes.truncate(1);
        }),
    ];
    play("crowd", others.into_iter().chain([pulse, own, probe("dying")]));
}

/// Three pictures that a scene has saved.
#[derive(Deserialize)]
struct Check {
    name: String,
    /// Of 255.
    tolerance: u8,
    /// Whether even the pixels on an edge must be within it.
    is_exact: bool,
}

/// Gives the project.
fn play(scene: &str, graphs: impl IntoIterator<Item = Graph>) -> PathBuf {
    let project = prepare(scene, graphs);
    judge(&project, scene, &RENDERERS);
    project
}

/// A project that was never imported, with each graph's export in a folder of its name.
pub fn prepare(scene: &str, graphs: impl IntoIterator<Item = Graph>) -> PathBuf {
    let project = fresh_folder(&format!("godot-{scene}"), "project");
    for graph in graphs {
        graph.write(Target::Godot, &project.join(&graph.name));
    }
    for script in fs::read_dir(Path::new(ROOT).join("tests/engines/godot/games")).unwrap() {
        let script = script.unwrap();
        fs::copy(script.path(), project.join(script.file_name())).unwrap();
    }
    model::write(&project);
    write_project_files(&project);
    project
}

/// `ENGINE_CASES` chooses among the renderers.
pub fn judge(project: &Path, scene: &str, renderers: &[&str]) {
    run(project, &["--headless", "--import"]);
    let (mut failures, mut tried) = (Vec::new(), 0);
    for &renderer in renderers.iter().filter(|renderer| is_chosen(renderer)) {
        let pictures = project.join(renderer);
        fs::create_dir(&pictures).unwrap();
        let log = run(project, &["--rendering-method", renderer, "-s", "play.gd", "--", scene]);
        let checks = fs::read_to_string(pictures.join("checks.json")).expect(&log);
        assert_eq!(fs::read_to_string(pictures.join("all.errors")).unwrap(), "", "in {renderer}");
        assert!(!log.contains("leaked"), "{log}");
        for check in serde_json::from_str::<Vec<Check>>(&checks).unwrap() {
            let (matches, verdict) = verdict(&check, &pictures);
            let line = format!("{renderer}: {}: {verdict}", check.name);
            println!("{line}");
            failures.extend((!matches).then_some(line));
            tried += 1;
        }
    }
    assert!(tried > 0, "there is no check to try");
    assert!(failures.is_empty(), "{}\nsee {}", failures.join("\n"), project.display());
}

fn verdict(check: &Check, pictures: &Path) -> (bool, String) {
    let [expected, actual, empty]: [RgbImage; 3] = ["expected", "actual", "empty"].map(|kind| {
        image::open(pictures.join(format!("{}.{kind}.png", check.name))).unwrap().into_rgb8()
    });
    let comparison = Comparison::new(&expected, &actual, &empty, check.tolerance);
    if !check.is_exact {
        return (comparison.matches(), comparison.to_string());
    }
    let errors = expected.iter().zip(actual.iter()).map(|(wanted, found)| wanted.abs_diff(*found));
    let worst = errors.max().unwrap();
    let verdict = format!("{} pixels judged, and none off by over {worst}/255", comparison.judged);
    (comparison.matches() && worst <= check.tolerance, verdict)
}
