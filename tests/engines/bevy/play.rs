//! Game code plays effects that lie in one folder, and checks what Bevy draws of them.

use std::path::PathBuf;
use std::sync::LazyLock;

use fxloom::document::{Domain, Effect};
use fxloom::export::Target;
use fxloom::types::Playback;

use super::{own_probe, write_game};
use crate::case::Graph;
use crate::cases;
use crate::judge::fresh_folder;

const GAME_FILES: [(&str, &str); 5] = [
    ("main.rs", include_str!("game/play/main.rs")),
    ("board.rs", include_str!("game/play/board.rs")),
    ("clock.rs", include_str!("game/play/clock.rs")),
    ("instances.rs", include_str!("game/play/instances.rs")),
    ("materials.rs", include_str!("game/play/materials.rs")),
];
const SECOND_FOLDER: &str = "pub mod burst;\npub mod ramps;\n
pub fn add_plugins(app: &mut bevy::app::App) {
    app.add_plugins((burst::BurstPlugin, ramps::RampsPlugin));
}\n";

static PROJECT: LazyLock<PathBuf> = LazyLock::new(|| {
    let project = fresh_folder("bevy-play", "project");
    let [burst, ramps] = ["burst", "ramps"].map(cases::probe);
    let changed = |name: &str, change: fn(&mut Effect)| {
        let mut effect = burst.effect.clone();
        change(&mut effect);
        Graph::new(name, effect, &burst.folder)
    };
    let others = [
        changed("burst_loop", |effect| effect.timing.playback = Playback::Loop),
        changed("burst_sprite", |effect| effect.domain = Domain::Sprite),
        changed("burst_screen", |it| (it.domain, it.timing.real_time) = (Domain::Fullscreen, true)),
        cases::example("planar_shadow"),
        own_probe("effect"),
        own_probe("wipe"),
    ];
    let write = |graph: &Graph, folder: &str| graph.write(Target::Bevy, &project.join(folder));
    others.iter().chain([&burst, &ramps]).for_each(|graph| write(graph, "src"));
    [&burst, &ramps].into_iter().for_each(|graph| write(graph, "src/effects"));
    write_game(&project, &GAME_FILES, SECOND_FOLDER);
    project
});

fn play(scene: &str) {
    super::play(&PROJECT, scene, "functionality");
}

#[test]
#[ignore = "builds Bevy"]
fn one_call_plays_pauses_seeks_or_stops_one_object() {
    play("calls");
}

#[test]
#[ignore = "builds Bevy"]
fn effects_follow_the_games_pause_and_speed_but_not_its_wrap() {
    play("clock");
}

#[test]
#[ignore = "builds Bevy"]
fn an_effect_that_is_only_assigned_runs() {
    play("assigned");
}

#[test]
#[ignore = "builds Bevy"]
fn sprites_and_fullscreen_effects_play_too() {
    play("domains");
}

#[test]
#[ignore = "builds Bevy"]
fn a_hundred_meshes_with_their_own_values_are_one_draw_a_pass() {
    play("crowd");
}

#[test]
#[ignore = "builds Bevy"]
fn own_values_of_each_kind_reach_every_stage() {
    play("kinds");
}

#[test]
#[ignore = "builds Bevy"]
fn a_hundred_models_share_their_parts_materials() {
    play("models");
}

#[test]
#[ignore = "builds Bevy"]
fn the_game_keeps_its_own_mesh_tags() {
    play("tags");
}

#[test]
#[ignore = "builds Bevy"]
fn shadows_and_the_prepass_follow_each_object() {
    play("shadows");
}

#[test]
#[ignore = "builds Bevy"]
fn shadows_on_different_grounds_share_a_material() {
    play("grounds");
}

#[test]
#[ignore = "builds Bevy"]
fn variants_gradients_curves_and_matrices_are_bevys_own_kinds() {
    play("values");
}

#[test]
#[ignore = "builds Bevy"]
fn effects_and_folders_share_systems_and_images() {
    play("sharing");
}

#[test]
#[ignore = "builds Bevy"]
fn it_all_works_within_the_limits_of_webgl_2() {
    ["crowd", "domains", "tags", "values"]
        .iter()
        .for_each(|scene| super::play(&PROJECT, scene, "webgl2"));
}
