//! Draws each case of `cases.json` without a window. The test writes `effects.rs`.
#![deny(warnings)]

mod effects;
mod stage;

use std::time::Duration;

use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::render_resource::TextureFormat;
use bevy::render::view::screenshot::{Screenshot, save_to_disk};
use bevy::time::TimeUpdateStrategy;
use bevy::window::ExitCondition;
use serde_json::Value as Json;

/// Enough for shaders to load and for later passes to appear.
const SETTLING_FRAMES: usize = 6;

fn main() {
    let mut app = App::new();
    let plugins = DefaultPlugins
        .set(WindowPlugin {
            primary_window: None,
            exit_condition: ExitCondition::DontExit,
            ..default()
        })
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
        .set(LogPlugin { level: Level::WARN, ..default() });
    app.add_plugins(plugins).insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
    effects::add_plugins(&mut app);
    app.finish();
    app.cleanup();

    let cases: Vec<Json> = serde_json::from_slice(&std::fs::read("cases.json").unwrap()).unwrap();
    for (index, case) in cases.iter().enumerate() {
        eprintln!("== case");
        let world = app.world_mut();
        // Time only goes forward, so each case comes an hour after the last.
        let time = Duration::from_secs_f64(3600.0 * index as f64 + case["time"].as_f64().unwrap());
        world.resource_mut::<Time<Virtual>>().advance_to(time);
        let size = stage::vector(&case["size"]).as_uvec4();
        let picture =
            Image::new_target_texture(size.x, size.y, TextureFormat::Rgba8UnormSrgb, None);
        let picture = world.add_asset(picture);
        let stage = stage::Stage::build(world, case, &picture);
        effects::dress(index, world, &stage);

        (0..SETTLING_FRAMES).for_each(|_| app.update());
        let file = format!("{}.png", case["name"].as_str().unwrap());
        app.world_mut().spawn(Screenshot::image(picture)).observe(save_to_disk(file.clone()));
        for _ in 0..1000 {
            app.update();
            if std::fs::exists(&file).unwrap() {
                break;
            }
        }
        app.world_mut().despawn(stage.root);
    }
}
