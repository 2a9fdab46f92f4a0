//! One picture to compare: a graph, values for its parameters, and a scene.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use fxloom::document::{self, Camera, Domain, Effect, Ground, Point, Scene, SceneMesh};
use fxloom::export::{Bundle, Plan, Source, Target, export};
use fxloom::library::Library;
use fxloom::types::Playback;
use fxloom::types::{Diagnostic, Shading, Value};
use glam::Quat;

use crate::compare::TOLERANCE;

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

pub struct Graph {
    pub name: String,
    pub folder: PathBuf,
    pub effect: Effect,
    pub library: Library,
}

impl Graph {
    /// `path` starts at the project's root.
    pub fn load(path: impl AsRef<Path>) -> Self {
        let path = Path::new(ROOT).join(path);
        let name = path.file_stem().unwrap().to_str().unwrap();
        Self::new(name, document::load(&path).unwrap(), document::folder_of(&path))
    }

    pub fn new(name: &str, effect: Effect, folder: &Path) -> Self {
        let library = Library::for_folder(folder);
        Self { name: name.to_owned(), folder: folder.to_owned(), effect, library }
    }

    /// A changed copy, which is exported under its own name.
    pub fn variant(&self, name: &str, change: impl FnOnce(&mut Effect)) -> Self {
        let mut effect = self.effect.clone();
        change(&mut effect);
        Self::new(&format!("{}-{name}", self.name), effect, &self.folder)
    }

    pub fn export(&self, target: Target) -> Result<Bundle, Vec<Diagnostic>> {
        let Self { name, folder, effect, library } = self;
        export(Source { effect, library, name, folder }, target)
    }

    /// Writes its export into `folder`.
    pub fn write(&self, target: Target, folder: &Path) {
        let bundle = self.export(target);
        let bundle = bundle.unwrap_or_else(|faults| panic!("{}: {faults:#?}", self.name));
        Plan::new(&bundle, folder).unwrap().write().unwrap();
    }
}

/// The graph is exported as it is. All the rest reaches the engine only as a game would give it.
#[derive(Clone)]
pub struct Case {
    /// Unique among the cases, and fit for a file name.
    pub name: String,
    pub graph: Arc<Graph>,
    pub values: Vec<(String, Value)>,
    /// Given to the engine alone, after `values`.
    pub false_values: Vec<(String, Value)>,
    /// Only what every engine can build: no props, particles, bloom or tone mapping. The
    /// background is a pattern, unless it is a colour.
    pub scene: Scene,
    /// The engine's mesh is shrunk by this and its object scaled by it, which must change nothing.
    pub scale: [f32; 3],
    /// The same for a turn of an effect that has layers. Those are turned and scaled with it.
    pub turn: Quat,
    /// Words for things that only one judge builds, such as a setting of its engine.
    pub extras: Vec<&'static str>,
    pub size: [u32; 2],
    pub time: f64,
    /// Of 255. More than the usual only for a renderer that cannot do better.
    pub tolerance: u8,
    /// Set where the pictures must not match: how far apart they are at worst, of 255.
    pub differs_by: Option<RangeInclusive<u8>>,
}

impl Case {
    pub fn is_lit_surface(&self) -> bool {
        let Effect { domain, passes, .. } = &self.graph.effect;
        *domain == Domain::Surface && passes.iter().any(|pass| pass.state.shading == Shading::Lit)
    }

    pub fn has_layers(&self) -> bool {
        self.graph.effect.passes.iter().any(|pass| pass.enabled && pass.layer.is_some())
    }

    /// The graph in its own scene, as far as an engine can build that.
    pub fn of(graph: Graph) -> Self {
        let own = &graph.effect.scene;
        let mesh = match graph.effect.domain {
            Domain::Sprite => SceneMesh::Flat,
            _ if own.particles.is_some() => SceneMesh::Quad,
            _ => own.mesh.clone(),
        };
        // Props would have given the effect something to meet.
        let ground = own.ground.or(own.props.then_some(Ground { y: -0.4, color: None }));
        let Scene { clip, camera, light, tint, .. } = own.clone();
        // Each engine filters and biases its shadows in its own way.
        let shadows = Some(false);
        let scene = Scene { mesh, clip, camera, light, tint, ground, shadows, ..Scene::default() };
        // A one-shot that is over would often draw nothing.
        let timing = graph.effect.timing;
        let is_over = timing.playback == Playback::Once && timing.seconds() < 1.37;
        let time = if is_over { (timing.poster_time() * 100.0).round() / 100.0 } else { 1.37 };
        Self {
            name: graph.name.clone(),
            graph: Arc::new(graph),
            values: Vec::new(),
            false_values: Vec::new(),
            scene,
            scale: [1.0; 3],
            turn: Quat::IDENTITY,
            extras: Vec::new(),
            size: [256, 256],
            time,
            tolerance: TOLERANCE,
            differs_by: None,
        }
    }

    /// Another case of the same export.
    pub fn and(&self, name: &str) -> Self {
        Self { name: format!("{}-{name}", self.name), ..self.clone() }
    }

    pub fn set(mut self, parameter: &str, value: Value) -> Self {
        self.values.push((parameter.to_owned(), value));
        self
    }

    pub fn with(mut self, extra: &'static str) -> Self {
        self.extras.push(extra);
        self
    }

    /// Another case of the same export, named after these extras.
    pub fn also(&self, extras: &[&'static str]) -> Self {
        extras.iter().fold(self.and(&extras.join("-")), |case, extra| case.with(extra))
    }

    /// Tells the engine alone a value, which something else must make up for.
    pub fn misled(mut self, parameter: &str, value: Value) -> Self {
        self.false_values.push((parameter.to_owned(), value));
        self
    }

    /// The engine blends in the other colour space, and is off by what the exports' notices quote.
    pub fn apart(self) -> Self {
        Self { differs_by: Some(59..=61), ..self }
    }

    pub fn sized(self, width: u32, height: u32) -> Self {
        Self { size: [width, height], ..self }
    }

    pub fn staged(mut self, change: impl FnOnce(&mut Scene)) -> Self {
        change(&mut self.scene);
        self
    }

    /// Early, midway and late in its duration. The second keeps its name.
    pub fn at_three_moments(&self) -> [Self; 3] {
        let seconds = self.graph.effect.timing.exact_seconds();
        // At a round time a particle is often born, and rounding would decide whether it shows.
        let time = |share: f64| (share * seconds * 100.0).round() / 100.0 + 0.0037;
        let at = |case: Self, share: f64| Self { time: time(share), ..case };
        [at(self.and("early"), 0.17), at(self.clone(), 0.37), at(self.and("late"), 0.61)]
    }

    /// The same view through an orthographic camera.
    pub fn orthographic(&self) -> Self {
        self.and("ortho").staged(|scene| scene.orthographic = true)
    }

    pub fn seen_from(self, eye: Point, look_at: Point) -> Self {
        self.staged(|scene| scene.camera = Some(Camera { eye, look_at, ..Camera::default() }))
    }
}
