//! Chromium draws the web's exports: with three.js, bare WebGPU and WebGL 2, and the shared page.

pub mod trials;

use std::path::Path;

use fxloom::export::Target;
use image::RgbImage;

use crate::judge::Judge;
use crate::stage::Stage;
use crate::{browser, game};

pub struct Chromium {
    target: Target,
    /// What Node runs.
    scripts: &'static [&'static str],
}

impl Judge for Chromium {
    fn target(&self) -> Target {
        self.target
    }

    fn draw(&self, project: &Path, stages: &[Stage]) -> Vec<Result<RgbImage, String>> {
        let cases = stages.iter().map(|stage| game::description(stage, project)).collect();
        let complaints = browser::run(self.scripts, project, cases);
        let picture = |(stage, complaint): (&Stage, String)| match complaint.is_empty() {
            true => Ok(image::open(project.join(format!("{}.png", stage.case.name)))
                .unwrap()
                .into_rgb8()),
            false => Err(complaint),
        };
        stages.iter().zip(complaints).map(picture).collect()
    }
}
