//! `fxloom check`.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::Failure;
use super::graph::Loaded;
use super::inputs::for_each_graph;
use super::output::say;
use super::report::report_node_file;
use crate::assets::{AssetError, ImageFile, Model, layer_shape};
use crate::bake::output_of;
use crate::compile::{Compiled, Mode, Op, Program, ProgramTexture, TextureSource};
use crate::document::{Background, Effect, SceneMesh};
use crate::export::Target;
use crate::parallel::Cache;
use crate::types::{
    Diagnostic, DiagnosticKind, Dimension, Location, Severity, TextureValue, Value,
};

#[derive(clap::Args)]
pub struct Args {
    /// Graph files, or folders of them
    #[arg(required = true, value_name = "GRAPH")]
    graphs: Vec<PathBuf>,
}

pub fn run(args: Args) -> Result<(), Failure> {
    const KEPT_IMAGES: usize = 4096;
    let checker = Checker { image_errors: Cache::new(KEPT_IMAGES, |_| 1) };
    let job = |path: &Path| match Loaded::open(path) {
        Ok(graph) => (graph.library.problems().to_vec(), checker.check(path, &graph)),
        Err(failure) => (Vec::new(), Err(failure)),
    };
    // A node file that graphs share is named once.
    let (mut reported, mut failed) = (FxHashSet::default(), false);
    for_each_graph(&args.graphs, job, |(problems, outcome), held| {
        let is_new = |it: &&Diagnostic| node_file(it).is_none_or(|file| !reported.contains(file));
        problems.iter().filter(is_new).for_each(report_node_file);
        reported.extend(problems.iter().filter_map(node_file).map(Path::to_owned));
        held.print();
        failed |= outcome.map_err(Failure::report).is_err();
        Ok(())
    })?;
    if failed { Err(Failure::Reported) } else { Ok(()) }
}

/// A file, with its dimension and its columns and rows of slices.
type ImageKey = (PathBuf, Dimension, Option<(u32, u32)>);

struct Checker {
    /// So that an image that graphs share is decoded once.
    image_errors: Cache<ImageKey, Option<AssetError>>,
}

impl Checker {
    fn check(&self, path: &Path, graph: &Loaded) -> Result<(), Failure> {
        let problems = graph.library.problems();
        let (compiled, compiles) = graph.compile_anyway(Mode::Export);
        let textures_load = self.check_textures(&compiled.program, graph);
        let scene_loads = self.check_scene(graph) & check_layers(graph);
        let bakes = check_bakes(graph, compiles.then_some(&compiled));
        check_targets(graph);
        if !(compiles && scene_loads && bakes && problems.is_empty() && textures_load) {
            return Err(Failure::Reported);
        }
        say(format_args!("{}: ok", path.display()));
        Ok(())
    }

    fn image_error(&self, file: PathBuf) -> Option<AssetError> {
        self.texture_error(file, &TextureValue::default())
    }

    fn texture_error(&self, file: PathBuf, settings: &TextureValue) -> Option<AssetError> {
        let TextureValue { dimension, slices, .. } = *settings;
        let load = || ImageFile::read(&file)?.decode_layers(dimension, slices, true);
        self.image_errors.get((file.clone(), dimension, slices), || load().err())
    }

    /// Whether the images in use load. A parameter that nothing reads stops no export or
    /// picture, so its image gets only a warning.
    fn check_textures(&self, program: &Program, graph: &Loaded) -> bool {
        let operands = program.steps.iter().flat_map(|step| step.op.operands());
        let used: FxHashSet<usize> = operands
            .filter_map(|&operand| match program.step(operand).op {
                Op::Texture(index) => Some(index),
                _ => None,
            })
            .collect();
        let mut all_load = true;
        for (index, texture) in program.textures.iter().enumerate() {
            let severity = if used.contains(&index) { Severity::Error } else { Severity::Warning };
            for (location, path) in image_paths(program, texture, &graph.effect) {
                let file = graph.folder.join(path);
                let Some(error) = self.texture_error(file, &texture.settings) else { continue };
                let kind = DiagnosticKind::Image(format!("texture {path:?}: {}", error.cause));
                graph.report(&[Diagnostic::new(location, kind).with_severity(severity)]);
                all_load &= severity != Severity::Error;
            }
        }
        all_load
    }

    /// Whether the scene's files load, and its mesh has its clip.
    fn check_scene(&self, graph: &Loaded) -> bool {
        let scene = &graph.effect.scene;
        let may_fail = matches!(scene.mesh, SceneMesh::File(_)) || scene.clip.is_some();
        let (model, mesh) = match may_fail.then(|| Model::of_scene(&scene.mesh, &graph.folder)) {
            Some(Err(error)) => (None, Some(error)),
            loaded => (loaded.and_then(Result::ok), None),
        };
        let background = match &scene.background {
            Background::Image(path) => self.image_error(graph.folder.join(path)),
            _ => None,
        };
        let panorama = scene.panorama().and_then(|path| self.image_error(graph.folder.join(path)));
        let clip = model.and_then(|it| it.missing_clip(scene.clip.as_deref()?));
        let errors = [
            ("mesh", mesh.map(|error| DiagnosticKind::SceneMesh(error.to_string()))),
            ("clip", clip.map(DiagnosticKind::SceneClip)),
            ("background", background.map(|it| DiagnosticKind::SceneBackground(it.to_string()))),
            ("environment", panorama.map(|it| DiagnosticKind::SceneEnvironment(it.to_string()))),
        ];
        let loads = errors.iter().all(|(_, kind)| kind.is_none());
        for (field, kind) in errors {
            if let Some(kind) = kind {
                graph.report_at(&["scene", field], Severity::Error, kind);
            }
        }
        loads
    }
}

/// The texture's own file, and those that variants put in its place.
fn image_paths<'a>(
    program: &Program,
    texture: &'a ProgramTexture,
    effect: &'a Effect,
) -> Vec<(Location, &'a str)> {
    let mut paths = Vec::new();
    if texture.source == TextureSource::File {
        paths.push((program.location_of_texture(texture), texture.settings.path.as_str()));
    }
    for (name, variant) in &effect.variants {
        if let Some((param, _)) = &texture.param
            && let Some(Value::Texture(image)) = variant.values.get(param)
            && !image.path.is_empty()
        {
            let location = Location::Variant { name: name.clone(), param: param.clone() };
            paths.push((location, &image.path));
        }
    }
    paths
}

/// Whether each layer's mesh can be made.
fn check_layers(graph: &Loaded) -> bool {
    let passes = graph.effect.passes.iter().enumerate();
    let faults = Vec::from_iter(passes.filter_map(|(index, pass)| {
        let error = layer_shape(pass.layer.as_ref()?, &graph.folder).err()?;
        let kind = DiagnosticKind::LayerShape(error.to_string());
        Some(Diagnostic::new(Location::Pass { index, port: None }, kind))
    }));
    graph.report(&faults);
    faults.is_empty()
}

/// Whether each saved bake can be repeated. Its node is looked for only in a graph that compiles.
fn check_bakes(graph: &Loaded, compiled: Option<&Compiled>) -> bool {
    let mut all_bake = true;
    for (file, saved) in &graph.effect.bakes {
        let mut refuse = |keys: &[&str], cause: &dyn Display| {
            let kind = DiagnosticKind::SavedBake { file: file.clone(), cause: cause.to_string() };
            graph.report_at(&[&["bakes", file], keys].concat(), Severity::Error, kind);
            all_bake = false;
        };
        let settings = saved.settings(&graph.effect, file.into());
        if let Err(error) = settings.check() {
            refuse(&[], &error);
        }
        if let (Some(compiled), Some(node)) = (compiled, &settings.node)
            && let Err(error) = output_of(compiled, node)
        {
            refuse(&["node"], &error);
        }
        if let Err(error) = saved.effect(&graph.effect) {
            refuse(&["variant"], &error);
        }
    }
    all_bake
}

fn node_file(problem: &Diagnostic) -> Option<&Path> {
    match &problem.kind {
        DiagnosticKind::UnreadableNodeFile { path, .. } => Some(path),
        _ => problem.span.as_ref()?.file(),
    }
}

/// Only a warning, as the graph still exports to a target that is named.
fn check_targets(graph: &Loaded) {
    for name in graph.effect.exports.folders.keys() {
        if let Err(error) = name.parse::<Target>() {
            let kind = DiagnosticKind::UnknownTarget(error.to_string());
            graph.report_at(&["exports", "folders", name], Severity::Warning, kind);
        }
    }
}
