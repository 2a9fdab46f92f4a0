//! Unity's Shader Graph.
//!
//! The author's maths stays in Unity's axes: z is negated where a world value enters or leaves.

mod blocks;
mod call;
mod canvas;
mod gradients;
mod graph;
mod json;
mod matrices;
mod nodes;
mod properties;
mod slots;
mod spaces;
mod subgraphs;
mod targets;
mod textures;
mod widths;
mod wire;
mod wiring;

use imbl::OrdMap;

use super::{ImportResult, Report, Source, preview_scene};
use crate::disk::{folder_of, real};
use crate::document::{Domain, Effect, Engine, Graph, ProjectSettings, SceneMesh};
use crate::export::GameProject;
use crate::types::{ColorSpace, Shading};
use canvas::Canvas;
use graph::ShaderGraph;
use json::{Field, Objects};
#[cfg(feature = "internals")]
pub use nodes::node_types;
use subgraphs::Subgraphs;
use targets::Target;

/// What a graph and its subgraphs have in common.
#[derive(Default)]
struct Shared {
    report: Report,
    domain: Domain,
    color_space: ColorSpace,
    moves_vertices: bool,
    /// A Lit pass hands the vertex stage's normal to its pixels by itself.
    turns_unlit_normals: bool,
    /// Whether the picture depends on the way that the surface faces.
    shows_shape: bool,
    reads_scene: bool,
    reads_fog: bool,
    /// The bytes of HLSL so far. Each Custom Function has its own copy of its file.
    code_length: usize,
    subgraphs: Subgraphs,
    graphs: OrdMap<String, Graph>,
}

pub fn import(source: &Source, report: &mut Report) -> ImportResult<Effect> {
    let objects = Objects::parse(source.text)?;
    let graph = ShaderGraph::read(&objects)?;
    let target = Target::read(&graph);
    target.warnings.iter().for_each(|warning| report.warn(warning));
    let (domain, color_space) = (target.domain, color_space(source));
    let mut shared =
        Shared { report: std::mem::take(report), domain, color_space, ..Shared::default() };
    let mut canvas = Canvas::new(source.project, &mut shared, &graph, None);
    let pass = canvas.pass(&target);
    let graph = canvas.wiring.builder.graph;
    *report = shared.report;

    let has_shape =
        shared.shows_shape || shared.moves_vertices || pass.state.shading == Shading::Lit;
    Ok(Effect {
        domain,
        color_space,
        graph,
        passes: vec![pass],
        subgraphs: shared.graphs,
        scene: preview_scene(domain, has_shape, shared.reads_scene, preview_mesh(&objects)),
        ..Effect::default()
    })
}

/// That of the Unity project round the source, if there is one.
fn color_space(source: &Source) -> ColorSpace {
    let mut settings = ProjectSettings::default();
    if let Some(project) = GameProject::around(Engine::Unity, &real(folder_of(source.path))) {
        project.read_into(&mut settings);
    }
    settings.unity.color_space
}

/// The one that Unity's Main Preview showed, by the file id of its built-in mesh.
fn preview_mesh(objects: &Objects) -> SceneMesh {
    let reference = objects.root()["m_PreviewData"]["serializedMesh"]["m_SerializedMesh"].text();
    let meshes = [
        (":10202,", SceneMesh::Cube),
        (":10206,", SceneMesh::Cylinder),
        (":10209,", SceneMesh::Plane),
        (":10210,", SceneMesh::Quad),
    ];
    meshes.into_iter().find(|it| reference.contains(it.0)).map_or(SceneMesh::Sphere, |it| it.1)
}
