//! The `glsl` target.

use super::exporter::{Exporter, Job};
use super::{Feature, File, Lack};
use crate::document::Domain;

pub struct Glsl;

impl Exporter for Glsl {
    fn lacks(&self, _domain: Domain) -> Vec<Lack> {
        Lack::all([Feature::Domain], "this version has no exporter for it")
    }

    fn files(&self, _job: &Job<'_>) -> Vec<File> {
        Vec::new()
    }
}
