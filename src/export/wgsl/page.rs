//! One HTML file that plays the effect from its description, with nothing to fetch.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;

use crate::document::{self, Background, Point, Rgba, SceneMesh};
use crate::export::exporter::Job;
use crate::export::wrapper::description::inline_json;
use crate::export::wrapper::fill;
use crate::types::ColorSpace;

/// Each after those that it imports.
const MODULES: [&str; 9] = [
    include_str!("page/textures.js"),
    include_str!("page/effect.js"),
    include_str!("page/camera.js"),
    include_str!("page/meshes.js"),
    include_str!("page/particles.js"),
    include_str!("page/stage.js"),
    include_str!("page/backdrop.js"),
    include_str!("page/controls.js"),
    include_str!("page/player.js"),
];

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Page<'a, D> {
    description: &'a D,
    scene: Scene,
    images: BTreeMap<&'a str, String>,
    effect_code: &'a str,
    backdrop_code: &'a str,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Scene {
    mesh: &'static str,
    camera: Option<document::Camera>,
    light_direction: Point,
    light_color: [f32; 4],
    ambient: [f32; 4],
    background: Option<[f32; 4]>,
    ground: Option<Ground>,
    props: bool,
    tint: [f32; 4],
    particles: Option<document::Emitter>,
}

#[derive(Serialize)]
struct Ground {
    y: f32,
    color: Option<[f32; 4]>,
}

pub fn html(job: &Job<'_>, description: &impl Serialize, module: &str) -> String {
    let images = job.images.iter().flatten();
    let page = Page {
        description,
        scene: Scene::new(&job.effect.scene, job.program.color_space),
        images: images
            .map(|image| (image.path.as_str(), BASE64_STANDARD.encode(&image.bytes)))
            .collect(),
        effect_code: module,
        backdrop_code: include_str!("page/backdrop.wgsl"),
    };
    // Joined into one module, the files have nothing left to import.
    let lines = MODULES
        .iter()
        .flat_map(|module| module.lines())
        .filter(|line| !line.starts_with("import "));
    let script: String = lines.flat_map(|line| [line, "\n"]).collect();
    fill(
        include_str!("page/page.html.in"),
        &[
            ("banner", &job.banner()),
            ("title", job.stem),
            ("style", include_str!("page/page.css")),
            ("data", &inline_json(&page)),
            ("script", &script),
        ],
    )
}

impl Scene {
    /// The artist's own models and backgrounds stay out of a page that is made to be shared.
    fn new(scene: &document::Scene, space: ColorSpace) -> Self {
        let decode = |color: Rgba| space.decode(color.into());
        Self {
            mesh: match scene.mesh {
                SceneMesh::Flat => "flat",
                SceneMesh::Sphere | SceneMesh::File(_) => "sphere",
                SceneMesh::Cube => "cube",
                SceneMesh::Plane => "plane",
                SceneMesh::Quad => "quad",
                SceneMesh::Cylinder => "cylinder",
                SceneMesh::Terrain => "terrain",
                SceneMesh::Character => "figure",
            },
            camera: scene.camera.filter(|_| !matches!(scene.mesh, SceneMesh::File(_))),
            light_direction: scene.light.direction,
            light_color: decode(scene.light.color),
            ambient: decode(scene.light.ambient),
            background: match scene.background {
                Background::Color(r, g, b, a) => Some(decode((r, g, b, a))),
                _ => None,
            },
            ground: scene
                .ground
                .map(|ground| Ground { y: ground.y, color: ground.color.map(decode) }),
            props: scene.props,
            tint: scene.tint.map_or([1.0; 4], decode),
            particles: scene.particles.map(|emitter| document::Emitter {
                start_color: decode(emitter.start_color).into(),
                end_color: decode(emitter.end_color).into(),
                ..emitter
            }),
        }
    }
}
