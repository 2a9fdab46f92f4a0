//! Godot draws its exports, in a fresh project with its own camera, light and importer.

mod buffers;
mod games;
mod layers;
mod library;
mod process;
mod project;
mod trials;

use std::fs;
use std::path::Path;

use fxloom::document::Role;
use fxloom::export::Target;
use fxloom::types::Value;
use image::RgbImage;
use serde_json::Value as Json;

pub use self::process::run;
use crate::case::Graph;
use crate::judge::{Judge, saved_picture};
use crate::stage::Stage;

const RENDERERS: [&str; 3] = ["forward_plus", "mobile", "gl_compatibility"];
const PROJECT_FILES: [(&str, &str); 5] = [
    ("project.godot", include_str!("project.godot")),
    ("errors.gd", include_str!("errors.gd")),
    ("compile.gd", include_str!("compile.gd")),
    ("draw.gd", include_str!("draw.gd")),
    ("stage.gd", include_str!("stage.gd")),
];

pub struct Godot {
    /// One of `RENDERERS`.
    pub renderer: &'static str,
}

impl Judge for Godot {
    fn target(&self) -> Target {
        Target::Godot
    }

    fn draw(&self, project: &Path, stages: &[Stage]) -> Vec<Result<RgbImage, String>> {
        let cases: Vec<Json> = stages.iter().map(description).collect();
        fs::write(project.join("cases.json"), Json::from(cases).to_string()).unwrap();
        run(project, &["--headless", "--import"]);
        let log = run(project, &["--rendering-method", self.renderer, "--script", "draw.gd"]);
        saved_pictures(project, stages, &log)
    }
}

/// For a stage that Godot did not get to, the complaint is all of its `log`.
pub fn saved_pictures(
    project: &Path,
    stages: &[Stage],
    log: &str,
) -> Vec<Result<RgbImage, String>> {
    let picture = |stage: &Stage| {
        let errors = fs::read_to_string(project.join(format!("{}.errors", stage.case.name)));
        saved_picture(project, stage, &errors.map_err(|_| log)?)
    };
    stages.iter().map(picture).collect()
}

/// With the image of the graph's sprite, which an export leaves to the game, and that of its sky.
fn description(stage: &Stage) -> Json {
    let Graph { effect, folder, .. } = &*stage.case.graph;
    let sprite = effect.graph.params.values().find(|param| param.role == Role::Sprite);
    let mut description = stage.description();
    if let Some(Value::Texture(image)) = sprite.map(|param| &param.value) {
        description["sprite"] = image.file(folder).to_str().into();
    }
    description["panorama"] = stage
        .case
        .scene
        .panorama()
        .and_then(|it| folder.join(it).to_str().map(str::to_owned))
        .into();
    description
}

fn own_probe(name: &str) -> Graph {
    Graph::load(format!("tests/engines/godot/graphs/{name}.ron"))
}

fn write_project_files(project: &Path) {
    for (name, text) in PROJECT_FILES {
        fs::write(project.join(name), text).unwrap();
    }
}
