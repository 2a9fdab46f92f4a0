//! `fxloom check`.

use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};

use super::Failure;
use super::graph::Loaded;
use super::inputs::for_each_graph;
use super::output::{complain, say};
use crate::assets::{AssetError, Image, Model};
use crate::compile::{Mode, Program, ProgramTexture, TextureSource};
use crate::document::{Background, SceneMesh};
use crate::types::{Fault, Place};

#[derive(clap::Args)]
pub struct Args {
    /// Graph files, or folders of them
    #[arg(required = true, value_name = "GRAPH")]
    graphs: Vec<PathBuf>,
}

pub fn run(args: Args) -> Result<(), Failure> {
    let mut checker = Checker::default();
    for_each_graph(&args.graphs, |path| checker.check(path))
}

/// Remembers what graphs share, so that each image is decoded once and each node file named once.
#[derive(Default)]
struct Checker {
    image_errors: FxHashMap<PathBuf, Option<AssetError>>,
    library_problems: FxHashSet<String>,
}

impl Checker {
    fn check(&mut self, path: &Path) -> Result<(), Failure> {
        let graph = Loaded::open(path)?;
        let problems = graph.library.problems();
        let is_new = |problem: &&String| self.library_problems.insert((*problem).clone());
        problems.iter().filter(is_new).for_each(complain);
        let (compiled, compiles) = graph.compile_anyway(Mode::Preview);
        let texture_faults = self.texture_faults(&compiled.program, &graph.folder);
        graph.report(&texture_faults);
        let scene_loads = self.check_scene(&graph);
        if !(compiles && scene_loads && problems.is_empty() && texture_faults.is_empty()) {
            return Err(Failure::Reported);
        }
        say(format_args!("{}: ok", path.display()));
        Ok(())
    }

    fn image_error(&mut self, file: PathBuf) -> Option<AssetError> {
        self.image_errors.entry(file).or_insert_with_key(|file| Image::load(file).err()).clone()
    }

    fn texture_faults(&mut self, program: &Program, folder: &Path) -> Vec<Fault> {
        let files = program.textures.iter().filter(|it| it.source == TextureSource::File);
        let fault = |texture: &ProgramTexture| {
            let error = self.image_error(texture.settings.file(folder))?;
            let message = format!("texture {:?}: {}", texture.settings.path, error.cause);
            Some(Fault::new(place_of(texture, program), message))
        };
        files.filter_map(fault).collect()
    }

    /// Whether the scene's files load.
    fn check_scene(&mut self, graph: &Loaded) -> bool {
        let scene = &graph.effect.scene;
        let mesh = match &scene.mesh {
            SceneMesh::File(path) => Model::load(&graph.folder.join(path)).err(),
            _ => None,
        };
        let background = match &scene.background {
            Background::Image(path) => self.image_error(graph.folder.join(path)),
            _ => None,
        };
        for (field, error) in [("mesh", &mesh), ("background", &background)] {
            if let Some(error) = error {
                let line = graph.source_map().line_of(["scene", field]);
                graph.report_at(line, format_args!("the scene's {field}: {error}"));
            }
        }
        mesh.is_none() && background.is_none()
    }
}

fn place_of(texture: &ProgramTexture, program: &Program) -> Place {
    let origin = texture.origin.and_then(|index| program.origins.get(index as usize));
    match (&texture.param, origin) {
        (Some((name, _)), _) => Place::Param(name.clone()),
        (None, Some(origin)) => Place::Node { path: origin.path.clone(), port: None },
        (None, None) => Place::Effect,
    }
}
