//! What every export target shares, and each target's files as text.

mod api;
mod bevy;
mod cocos;
mod cocos_folder;
#[cfg(feature = "cli")]
mod command;
mod folder;
mod godot;
mod godot_merge;
mod golden;
#[cfg(feature = "cli")]
mod identity;
mod images;
mod merging;
mod notices;
#[cfg(feature = "cli")]
mod ownership;
mod projects;
mod refusals;
#[cfg(feature = "cli")]
mod sharing;
mod support;
mod table;
mod unity;
#[cfg(feature = "cli")]
mod watch;
mod web;
