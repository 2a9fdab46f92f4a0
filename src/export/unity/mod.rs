//! The `unity` target.

use super::exporter::{Exporter, Job};
use super::{Feature, File, Lack};
use crate::document::Domain;

pub struct Unity;

impl Exporter for Unity {
    fn lacks(&self, _domain: Domain) -> Vec<Lack> {
        Lack::all([Feature::Domain], "this version has no exporter for it")
    }

    fn files(&self, _job: &Job<'_>) -> Vec<File> {
        Vec::new()
    }
}
