//! Game code uses layers, buffers, a sky and a depth output, and checks what Bevy draws of them.

use std::path::PathBuf;
use std::sync::LazyLock;

use fxloom::export::Target;
use fxloom::types::Shading;

use super::{own_probe, write_game};
use crate::case::Graph;
use crate::cases;
use crate::judge::fresh_folder;

const GAME_FILES: [(&str, &str); 5] = [
    ("main.rs", include_str!("game/whole/main.rs")),
    ("board.rs", include_str!("game/play/board.rs")),
    ("layers.rs", include_str!("game/whole/layers.rs")),
    ("buffers.rs", include_str!("game/whole/buffers.rs")),
    ("scene.rs", include_str!("game/whole/scene.rs")),
];

static PROJECT: LazyLock<PathBuf> = LazyLock::new(|| {
    let (project, swarm) = (fresh_folder("bevy-whole", "project"), cases::swarm());
    let mut ball = cases::probe("depth_output");
    ball.effect.passes[0].state.shading = Shading::Lit;
    let shared =
        [Graph::new("swarm", swarm.effect, &swarm.folder), ball, cases::probe("reflection")];
    for graph in ["tiles", "counter", "dawn"].map(own_probe).into_iter().chain(shared) {
        graph.write(Target::Bevy, &project.join("src"));
    }
    write_game(&project, &GAME_FILES, "");
    project
});

fn play(scene: &str) {
    super::play(&PROJECT, scene, "functionality");
}

#[test]
#[ignore = "builds Bevy"]
fn one_component_spawns_layers_that_play_and_despawn() {
    play("spawns");
}

#[test]
#[ignore = "builds Bevy"]
fn a_spawn_on_an_object_lends_it_the_other_passes() {
    play("objects");
}

#[test]
#[ignore = "builds Bevy"]
fn spawns_share_one_mesh_of_100_000_particles() {
    play("swarm");
}

#[test]
#[ignore = "builds Bevy"]
fn buffers_follow_the_object_that_was_last_played() {
    play("buffer clock");
}

#[test]
#[ignore = "builds Bevy"]
fn the_game_reads_paints_clears_and_frees_a_buffer() {
    play("buffer calls");
}

#[test]
#[ignore = "builds Bevy, whose filtering of an environment crashes Mesa 22's software driver"]
fn a_sky_shows_lights_the_scene_and_is_reflected() {
    play("sky");
}

#[test]
#[ignore = "builds Bevy"]
fn a_pass_with_its_own_depth_casts_that_shape() {
    play("depth");
}

#[test]
#[ignore = "builds Bevy"]
fn layers_and_buffers_work_within_the_limits_of_webgl_2() {
    ["objects", "buffer calls"].iter().for_each(|scene| super::play(&PROJECT, scene, "webgl2"));
}
