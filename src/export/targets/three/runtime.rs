//! The ES modules that all effects in a folder share.

use crate::export::File;
use crate::export::write::shared::{SHARED_BANNER, SHARED_FOLDER};

macro_rules! modules {
    ($($name:literal,)*) => { &[$(($name, include_str!(concat!("runtime/", $name))),)*] };
}

const MODULES: &[(&str, &str)] = modules![
    "api.d.ts",
    "buffers.js",
    "clock.js",
    "cover.js",
    "definition.d.ts",
    "effect.js",
    "geometry.js",
    "ground.js",
    "index.js",
    "instance.js",
    "instancing.js",
    "layered.js",
    "light.js",
    "materials.js",
    "nodes.js",
    "objects.js",
    "order.js",
    "playback.js",
    "ramps.js",
    "scene.js",
    "shape.js",
    "sky.js",
    "spawned.js",
    "steps.js",
    "strips.js",
    "textures.js",
    "timeline.js",
    "values.js",
    "webgl/buffers.js",
    "webgl/draw.js",
    "webgl/feeds.js",
    "webgl/materials.js",
    "webgl/model.js",
    "webgl/shadows.js",
    "webgpu/bindings.js",
    "webgpu/buffers.js",
    "webgpu/changes.js",
    "webgpu/depth.js",
    "webgpu/draw.js",
    "webgpu/fog.js",
    "webgpu/inputs.js",
    "webgpu/light.js",
    "webgpu/material.js",
    "webgpu/mesh.js",
    "webgpu/model.js",
    "webgpu/scene.js",
    "webgpu/stage.js",
    "webgpu/table.js",
    "webgpu/texture.js",
    "webgpu/tsl.js",
];

/// What an effect's module imports one of them by, as a string of JavaScript.
pub fn specifier(name: &str) -> String {
    format!("\"./{SHARED_FOLDER}three/{name}\"")
}

pub fn files() -> impl Iterator<Item = File> {
    MODULES.iter().map(|(name, text)| {
        File::shared(&format!("three/{name}"), format!("// {SHARED_BANNER}\n//\n{text}"))
    })
}
