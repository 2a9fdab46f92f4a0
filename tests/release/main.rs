//! What a release promises: old files keep their meaning, and a stranger's file is safe to open.

mod fixtures;
mod limits;
mod upgrades;
