//! Real engines draw the exports, and their pictures are held against fxloom's own.
#![cfg(feature = "render")]

mod case;
mod cases;
mod compare;
mod godot;
mod judge;
mod stage;
