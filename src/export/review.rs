//! Holds an effect against what a target can do.

use super::usage::Usage;
use super::{Feature, Target};
use crate::compile::Program;
use crate::document::Domain;
use crate::types::{Fault, Place};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Review {
    /// While there is one, the effect does not export.
    pub refusals: Vec<Fault>,
    pub notices: Vec<Fault>,
}

impl Review {
    pub(super) fn refuse(&mut self, place: Place, message: impl Into<String>) {
        self.refusals.push(Fault::new(place, message));
    }

    pub(super) fn note(&mut self, place: Place, message: impl Into<String>) {
        self.notices.push(Fault::new(place, message));
    }
}

/// What `target` refuses or remarks on. It prints no code and reads no image, so it can run after
/// every edit. Give it a program compiled with `Mode::Export`, which leaves out what is switched off.
pub fn review(program: &Program, target: Target) -> Review {
    let title = target.title();
    let domain = match program.domain {
        Domain::Surface => "a surface",
        Domain::Sprite => "a sprite",
        Domain::Fullscreen => "a fullscreen",
    };
    let mut review = Review::default();
    if program.passes.is_empty() {
        review.refuse(Place::Effect, "there is nothing to export: no pass is enabled");
    }
    let lacks = target.lacks(program.domain);
    let usage = Usage::of(program);
    for (feature, place) in &usage.needs {
        let Some(reason) = lacks.iter().find(|lack| lack.feature == *feature).map(|l| l.reason)
        else {
            continue;
        };
        if *feature == Feature::Domain {
            review.refuse(Place::Effect, format!("{title} cannot take {domain} effect: {reason}"));
            return review;
        }
        let message = format!("{title} does not support {feature} in {domain} effect: {reason}");
        review.refuse(place.clone(), message);
    }
    target.exporter().review(program, &usage, &mut review);
    review
}
