//! The Rust that all effects of a folder share. Each effect's module mounts its domain's file.

use crate::document::Domain;
use crate::export::File;
use crate::export::write::shared::SHARED_BANNER;

macro_rules! sources {
    ($($name:literal),*) => {
        &[$((concat!("bevy/", $name, ".rs"), include_str!(concat!("runtime/", $name, ".rs")))),*]
    };
}

type Sources = &'static [(&'static str, &'static str)];

const OF_ALL: Sources = sources![
    "applied",
    "bindings",
    "bounds",
    "buffers",
    "effect",
    "images",
    "objects",
    "offscreen",
    "passes",
    "playback",
    "ramp",
    "shared",
    "steps",
    "table",
    "tags"
];

/// The one that declares the rest comes first.
fn of_domain(domain: Domain) -> Sources {
    match domain {
        Domain::Surface => sources![
            "surface", "base", "ground", "layers", "model", "prepass", "scene", "shape", "spawn"
        ],
        Domain::Sprite => sources!["sprite", "key"],
        Domain::Fullscreen => sources!["fullscreen", "key", "scene"],
        Domain::Sky => sources!["sky", "environment", "key", "scene"],
    }
}

/// The one that an effect mounts comes first.
pub fn files(domain: Domain) -> Vec<File> {
    let file =
        |(name, text): &(&str, &str)| File::shared(name, format!("// {SHARED_BANNER}\n\n{text}"));
    of_domain(domain).iter().chain(OF_ALL).map(file).collect()
}
