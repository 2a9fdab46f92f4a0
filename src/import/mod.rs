//! Turns other tools' graphs and shaders into effects.

mod builder;
mod error;
mod faults;
mod godot;
mod project;
mod report;
mod shadertoy;
mod unity;

use std::collections::BTreeMap;
use std::path::Path;
use std::{fs, io};

pub use builder::{GraphBuilder, NodeRef, Origin};
pub use error::{ImportError, ImportResult};
pub use project::{Project, read_text};
pub use report::Report;
#[cfg(feature = "internals")]
pub use unity::node_types as unity_node_types;

use crate::disk::{folder_of, has_extension, write_new};
use crate::document::{Domain, Effect, Scene, SceneMesh};
use crate::library::Library;
use crate::types::Diagnostic;
use crate::types::text::{find_conflict, line_at};

/// A file to import.
pub struct Source<'a> {
    /// With no byte-order mark, and `\n` for each line end.
    pub text: &'a str,
    pub path: &'a Path,
    pub project: &'a Project,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    ShaderGraph,
    GodotResource,
    GodotShader,
    Shadertoy,
    ShadertoyJson,
}

impl Format {
    /// In the order of the formats.
    pub const EXTENSIONS: [&str; 5] = ["shadergraph", "tres", "gdshader", "glsl", "json"];

    pub fn of(path: &Path) -> Option<Self> {
        let all = [
            Self::ShaderGraph,
            Self::GodotResource,
            Self::GodotShader,
            Self::Shadertoy,
            Self::ShadertoyJson,
        ];
        all.into_iter().find(|&format| has_extension(path, Self::EXTENSIONS[format as usize]))
    }
}

#[derive(Debug)]
pub struct Imported {
    /// The paths of the project's files are absolute until [`Self::move_to`].
    pub effect: Effect,
    /// What reaches an output and was not translated.
    pub missing: Vec<Diagnostic>,
    pub warnings: Vec<String>,
    /// PNG files that the graph needs, by their paths from it.
    pub images: BTreeMap<String, Vec<u8>>,
}

impl Imported {
    /// Writes its images into `folder`, and makes its paths start from there.
    pub fn move_to(&mut self, folder: &Path) -> io::Result<()> {
        fs::create_dir_all(folder)?;
        for (path, png) in &self.images {
            let file = folder.join(path);
            fs::create_dir_all(folder_of(&file))?;
            write_new(&file, png)?;
        }
        self.effect.make_paths_relative(folder);
        Ok(())
    }
}

pub fn import_file(path: &Path, project: &Project) -> ImportResult<Imported> {
    let format = Format::of(path).ok_or(ImportError::UnknownFormat)?;
    let text = read_text(path);
    // A project's other JSON may be of any size, and in any state.
    if format == Format::ShadertoyJson
        && !matches!(text, Err(ImportError::Unreadable(_)))
        && !text.as_deref().is_ok_and(shadertoy::is_shader)
    {
        return Err(ImportError::NoShader("it is not a Shadertoy shader's JSON".into()));
    }
    import(&Source { text: &text?, path, project })
}

pub fn import(source: &Source) -> ImportResult<Imported> {
    if let Some(at) = find_conflict(source.text) {
        return Err(ImportError::MergeConflict { line: line_at(source.text.as_bytes(), at) });
    }
    let mut report = Report::default();
    let format = Format::of(source.path).ok_or(ImportError::UnknownFormat)?;
    let mut effect = translate(format, source, &mut report)?;
    let missing = faults::settle(&mut effect, Library::builtin(), &mut report);
    let images = std::mem::take(&mut report.images);
    let warnings = report.finish(&mut effect.graph);
    #[cfg(feature = "editor")]
    crate::editor::spread(&mut effect, Library::builtin());
    Ok(Imported { effect, missing, warnings, images })
}

fn translate(format: Format, source: &Source, report: &mut Report) -> ImportResult<Effect> {
    match format {
        Format::ShaderGraph => unity::import(source, report),
        Format::GodotResource => godot::import_resource(source, report),
        Format::GodotShader => godot::import_text(source, report),
        Format::Shadertoy => shadertoy::import_code(source, report),
        Format::ShadertoyJson => shadertoy::import_json(source, report),
    }
}

/// The `solid` mesh for what depends on a shape, and things behind it for what reads the scene.
fn preview_scene(domain: Domain, has_shape: bool, reads_scene: bool, solid: SceneMesh) -> Scene {
    let is_solid = match domain {
        Domain::Surface => has_shape || reads_scene,
        Domain::Fullscreen => reads_scene,
        Domain::Sprite | Domain::Sky => false,
    };
    let mesh = if is_solid { solid } else { SceneMesh::Flat };
    Scene { mesh, props: is_solid && reads_scene, ..Scene::default() }
}
