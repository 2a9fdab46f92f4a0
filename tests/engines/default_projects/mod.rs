//! With the same settings on both sides, the preview shows blended effects as the engine does.

use std::fs;
use std::path::Path;

use fxloom::document::{Background, Domain, Engine, Exports};
use fxloom::export::Target;
use fxloom::types::{Blend, ColorSpace, Shading};
use image::RgbImage;
use serde_json::Value as Json;

use crate::case::Case;
use crate::cases::{self, probe};
use crate::godot::{self, Godot};
use crate::judge::{Judge, fresh_folder, supported, try_cases};
use crate::stage::Stage;
use crate::web::Chromium;
use crate::web::trials::{THREE, with_finer_edges};

const SIDE: u32 = 64;
const BLENDS: [Blend; 4] = [Blend::Alpha, Blend::Additive, Blend::Premultiplied, Blend::Multiply];

/// Every blend mode in both colour spaces, over a plain colour.
fn glows(exports: &Exports, domains: &[Domain]) -> Vec<Case> {
    let mut cases = Vec::new();
    for &domain in domains {
        for space in [ColorSpace::Linear, ColorSpace::Gamma] {
            cases.extend(BLENDS.map(|blend| {
                let name = format!("{domain:?}-{space:?}-{blend:?}");
                let graph = probe("glow").variant(&name, |effect| {
                    (effect.domain, effect.color_space) = (domain, space);
                    (effect.passes[0].state.blend, effect.exports) = (blend, exports.clone());
                });
                let behind = Background::Color(0.3, 0.35, 0.45, 1.0);
                Case::of(graph).sized(SIDE, SIDE).staged(|scene| scene.background = behind)
            }));
        }
    }
    cases
}

/// The gallery's Unlit effects that blend, each in the graph's own view and with this engine.
fn blended_gallery(engine: Engine) -> Vec<Case> {
    let blends = |case: &Case| {
        let states = || case.graph.effect.passes.iter().map(|pass| pass.state);
        case.name == case.graph.name
            && states().any(|state| state.blend != Blend::Opaque)
            && states().all(|state| state.shading == Shading::Unlit)
    };
    let with_engine = |case| cases::previewed_as(case, |it| it.engine = Some(engine));
    cases::gallery().into_iter().filter(blends).map(with_engine).collect()
}

/// Godot's own window, in a project with these lines under `[rendering]`.
struct GodotWindow(String);

impl GodotWindow {
    fn write_settings(&self, project: &Path) {
        fs::write(project.join("override.cfg"), format!("[rendering]\n{}", self.0)).unwrap();
    }

    /// fxloom learns the settings only by reading the same files as Godot.
    fn try_glows(&self, trial: &str) {
        let project = fresh_folder(trial, "settings");
        fs::write(project.join("project.godot"), include_str!("../godot/project.godot")).unwrap();
        self.write_settings(&project);
        let folders = [("godot".to_owned(), "effects".to_owned())].into();
        let mut exports = Exports { folders, engine: Some(Engine::Godot), ..Exports::default() };
        exports.projects = exports.current_settings(&project);
        let cases = glows(&exports, &[Domain::Sprite, Domain::Surface, Domain::Fullscreen]);
        try_cases(trial, self, &cases);
    }
}

impl Judge for GodotWindow {
    fn target(&self) -> Target {
        Target::Godot
    }

    fn draw(&self, project: &Path, stages: &[Stage]) -> Vec<Result<RgbImage, String>> {
        let cases: Vec<Json> = stages.iter().map(Stage::description).collect();
        fs::write(project.join("cases.json"), Json::from(cases).to_string()).unwrap();
        fs::write(project.join("window.gd"), include_str!("window.gd")).unwrap();
        self.write_settings(project);
        godot::run(project, &["--headless", "--import"]);
        let log = godot::run(project, &["--script", "window.gd"]);
        godot::saved_pictures(project, stages, &log)
    }
}

#[test]
fn the_preview_blends_as_a_new_godot_project_does() {
    GodotWindow(String::new()).try_glows("default-godot");
}

#[test]
fn the_preview_blends_as_godots_compatibility_renderer_does() {
    let window = GodotWindow("renderer/rendering_method=\"gl_compatibility\"".to_owned());
    window.try_glows("default-godot-compatibility");
}

#[test]
#[ignore = "takes minutes"]
fn the_preview_blends_as_godot_does_under_its_other_settings() {
    for (method, hdr_2d) in
        [("forward_plus", true), ("mobile", false), ("mobile", true), ("gl_compatibility", true)]
    {
        let lines = format!("renderer/rendering_method=\"{method}\"\nviewport/hdr_2d={hdr_2d}");
        GodotWindow(lines).try_glows(&format!("default-godot-{method}-{hdr_2d}"));
    }
}

#[test]
#[ignore = "takes minutes"]
fn the_preview_shows_the_gallery_as_a_new_godot_project_does() {
    let godot = Godot { renderer: "forward_plus" };
    try_cases("default-godot-gallery", &godot, &supported(&godot, blended_gallery(Engine::Godot)));
}

#[test]
fn the_preview_blends_as_three_does_on_its_canvas_and_in_an_hdr_buffer() {
    let scripts = &["browser/run.js", "engines/default_projects/canvas.js"];
    let judge = Chromium { target: Target::Three, scripts };
    let mut exports = Exports { engine: Some(Engine::Three), ..Exports::default() };
    let domains = [Domain::Sprite, Domain::Surface, Domain::Fullscreen];
    try_cases("default-three", &judge, &glows(&exports, &domains));
    exports.projects.three.hdr = true;
    let cases = glows(&exports, &[Domain::Surface]).into_iter().map(|case| case.with("hdr"));
    try_cases("default-three-hdr", &judge, &Vec::from_iter(cases));
}

#[test]
#[ignore = "takes minutes"]
fn the_preview_shows_the_gallery_as_threes_canvas_does() {
    // Unless told otherwise, this judge gives a Linear effect an HDR buffer.
    let on_canvas = |case: Case| match case.graph.effect.color_space {
        ColorSpace::Linear => case.with("other_blending"),
        ColorSpace::Gamma => case,
    };
    let cases = supported(&THREE, blended_gallery(Engine::Three)).into_iter().map(on_canvas);
    try_cases("default-three-gallery", &THREE, &with_finer_edges(cases.collect()));
}
