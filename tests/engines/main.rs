//! Real engines draw the exports, and their pictures are held against fxloom's own.
#![cfg(feature = "render")]

#[path = "../languages/batches.rs"]
mod batches;
mod bevy;
#[path = "../browser/mod.rs"]
mod browser;
mod case;
mod cases;
mod compare;
mod default_projects;
mod game;
mod godot;
mod judge;
mod model;
mod setup;
mod stage;
mod stand_in;
mod web;
