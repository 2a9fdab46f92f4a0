//! What every export target shares, and each target's files as text.

mod cocos;
#[cfg(feature = "cli")]
mod command;
mod folder;
mod godot;
mod images;
mod refusals;
mod support;
mod table;
mod unity;
mod web;
