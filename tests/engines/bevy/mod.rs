//! Bevy builds and draws its exports. Its first build takes about ten minutes, so it is opt-in:
//! `cargo test --test engines bevy -- --ignored`. `BEVY_TARGET_DIR` says where that build is kept.

mod effects;
mod level;
mod play;
mod whole;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use std::{env, fs};

use fxloom::document::{Domain, Engine, Role};
use fxloom::export::Target;
use fxloom::types::{Blend, ColorMask, ColorSpace, Shading, Value};
use image::RgbImage;
use serde_json::Value as Json;

use crate::case::{Case, Graph};
use crate::cases::{self, half_white};
use crate::game;
use crate::judge::{Judge, saved_picture, supported, try_cases};
use crate::stage::Stage;
use crate::web::trials::driven;

const GAME_FILES: [(&str, &str); 2] =
    [("main.rs", include_str!("game/main.rs")), ("stage.rs", include_str!("game/stage.rs"))];

fn own_probe(name: &str) -> Graph {
    Graph::load(format!("tests/engines/bevy/graphs/{name}.ron"))
}

/// Adds a game's source to a project whose `src` has the exports.
fn write_game(project: &Path, files: &[(&str, &str)], effects: &str) {
    fs::write(project.join("Cargo.toml"), include_str!("game/manifest.toml")).unwrap();
    let shared = [("headless.rs", include_str!("game/headless.rs")), ("effects.rs", effects)];
    for (name, text) in files.iter().chain(&shared) {
        fs::write(project.join("src").join(name), text).unwrap();
    }
}

/// Builds the game, and runs it in `folder`.
fn game_command(project: &Path, folder: &Path, arguments: &[&str]) -> Command {
    let kept = env::var_os("BEVY_TARGET_DIR").map(PathBuf::from);
    let kept = kept.unwrap_or_else(|| Path::new(env!("CARGO_TARGET_TMPDIR")).join("bevy"));
    let mut command = Command::new(env!("CARGO"));
    command.args(["run", "--quiet", "--manifest-path"]).arg(project.join("Cargo.toml"));
    command.args(arguments).env("CARGO_TARGET_DIR", kept).current_dir(folder);
    command
}

/// Runs a game, and gives what it logged.
fn logged(game: &mut Command) -> String {
    // Every game's program is put at the same path.
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock();
    let output = game.output().unwrap();
    let log = String::from_utf8_lossy(&output.stderr).into_owned();
    assert!(output.status.success(), "{log}");
    log
}

/// The game asserts for itself. `features` is wgpu's name for the device's features and limits.
fn play(project: &Path, scene: &str, features: &str) {
    let mut command = game_command(project, project, &[scene]);
    let log = logged(command.env("WGPU_SETTINGS_PRIO", features));
    assert!(log.ends_with("== scene\n"), "{log}");
}

struct Bevy;

impl Judge for Bevy {
    fn target(&self) -> Target {
        Target::Bevy
    }

    fn draw(&self, project: &Path, stages: &[Stage]) -> Vec<Result<RgbImage, String>> {
        let exports: Vec<_> = fs::read_dir(project).unwrap().map(Result::unwrap).collect();
        fs::create_dir(project.join("src")).unwrap();
        for export in exports {
            fs::rename(export.path(), project.join("src").join(export.file_name())).unwrap();
        }
        if stages.iter().any(effects::has_surroundings) {
            let folder = project.join("src").join(effects::SURROUNDINGS);
            own_probe(effects::SURROUNDINGS).write(Target::Bevy, &folder);
        }
        let describe = |stage: &Stage| {
            let mut case = game::description(stage, project);
            let mut passes = stage.case.graph.effect.passes.iter();
            case["is_lit"] = passes.any(|pass| pass.state.shading == Shading::Lit).into();
            case
        };
        let cases: Vec<Json> = stages.iter().map(describe).collect();
        write_game(project, &GAME_FILES, &effects::source(stages, &cases));
        fs::write(project.join("cases.json"), Json::from(cases).to_string()).unwrap();
        let log = logged(&mut game_command(project, project, &[]));
        let picture = |(stage, log)| saved_picture(project, stage, log);
        stages.iter().zip(log.split("== case").skip(1)).map(picture).collect()
    }
}

#[test]
#[ignore = "builds Bevy"]
fn bevy_draws_what_the_preview_draws() {
    let unmasked = cases::probe("passes").variant("unmasked", |effect| {
        effect.passes.iter_mut().for_each(|pass| pass.state.stencil = None);
    });
    let own = vec![
        game::custom_blend(ColorMask(true, true, false, true)),
        // Dim enough that Bevy's 8-bit target clamps nothing between the passes.
        Case::of(unmasked)
            .set("xray", Value::Color([0.1, 0.3, 0.6, 1.0]))
            .set("shade", Value::Color([1.0, 0.5, 0.6, 1.0])),
        half_white(Domain::Surface, ColorSpace::Gamma).apart(),
        half_white(Domain::Sprite, ColorSpace::Gamma).with("default_camera").apart(),
        half_white(Domain::Sprite, ColorSpace::Linear),
    ];
    let cases = supported(&Bevy, [cases::standard(), game::shadows(), driven(), own].concat());
    for example in cases::examples() {
        assert!(cases.iter().any(|case| case.name == example.name), "{} is refused", example.name);
    }
    try_cases("bevy", &Bevy, &with_plain_sprites(cases));
}

#[test]
#[ignore = "builds Bevy"]
fn bevy_spawns_layers_as_the_preview_draws_them() {
    try_cases("bevy-layers", &Bevy, &cases::layers());
}

#[test]
#[ignore = "builds Bevy"]
fn bevy_steps_buffers_as_the_preview_does() {
    let cases = [cases::buffers(), cases::full_buffers(), cases::layered_buffers()];
    try_cases("bevy-buffers", &Bevy, &cases.concat());
}

#[test]
#[ignore = "builds Bevy"]
fn bevy_draws_skies_cubemaps_and_depth_as_the_preview_does() {
    let cases = [cases::skies(), cases::layered_textures(), cases::depth_output()];
    try_cases("bevy-volumes", &Bevy, &cases.concat());
}

#[test]
#[ignore = "builds Bevy, whose filtering of an environment crashes Mesa 22's software driver"]
fn bevy_reflects_a_sky_as_the_preview_does() {
    let surrounded = |case: Case| match case.scene.environment {
        Some(_) => case.with(effects::SURROUNDINGS),
        None => case,
    };
    let cases = Vec::from_iter(cases::reflections().into_iter().map(surrounded));
    try_cases("bevy-reflections", &Bevy, &cases);
}

#[test]
#[ignore = "builds Bevy"]
fn bevy_draws_the_gallery() {
    let gallery = supported(&Bevy, cases::gallery());
    // Many of them glow above 1, which an 8-bit camera clamps before it blends and antialiases.
    let mut cases = Vec::from_iter(gallery.iter().map(|case| case.clone().with("hdr")));
    let blends = |case: &&Case| {
        case.graph.effect.passes.iter().any(|pass| pass.state.blend != Blend::Opaque)
    };
    let blended = gallery.iter().filter(blends).filter(|case| !case.scene.orthographic);
    cases.extend(blended.map(in_a_new_project));
    try_cases("bevy-gallery", &Bevy, &with_plain_sprites(cases));
}

/// The game loads its own sprite, for which Bevy makes no mipmaps.
fn with_plain_sprites(cases: Vec<Case>) -> Vec<Case> {
    let plain = |case: Case| {
        let Graph { name, folder, effect, .. } = &*case.graph;
        let mut effect = effect.clone();
        let sprite = effect.graph.params.iter().find(|(_, param)| param.role == Role::Sprite);
        let Some(sprite) = sprite.map(|(name, _)| name.clone()) else { return case };
        if let Value::Texture(image) = &mut effect.graph.params[sprite.as_str()].value {
            image.mipmaps = false;
        }
        Case { graph: Graph::new(name, effect, folder).into(), ..case }
    };
    cases.into_iter().map(plain).collect()
}

/// The same export under Bevy's default camera, and the preview of a graph that is made for Bevy.
fn in_a_new_project(case: &Case) -> Case {
    // Larger, for the sake of the hologram's creases.
    let case = case.also(&["default_camera"]).sized(384, 384);
    cases::previewed_as(case, |it| it.engine = Some(Engine::Bevy))
}

#[test]
#[ignore = "builds Bevy"]
fn bevy_lights_nearly_as_the_preview_does_under_one_sun() {
    // Bevy's diffuse light is Burley's, and it adds what a rough metal scatters more than once.
    let loosened = |case: Case| {
        let has = |name: &str, value| case.values.contains(&(name.to_owned(), Value::Float(value)));
        let tolerance = match (has("metallic", 1.0), has("roughness", 0.5), has("roughness", 1.0)) {
            (true, _, true) => 76,
            (true, true, _) => 34,
            (false, _, true) => 43,
            _ => case.tolerance,
        };
        Case { tolerance, ..case }
    };
    let cases = Vec::from_iter(cases::finishes(own_probe("plain")).into_iter().map(loosened));
    try_cases("bevy-sun", &Bevy, &cases);
}
