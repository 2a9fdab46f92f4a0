//! Imports Godot 4's materials, VisualShaders and shader text.
//!
//! `visual` and `text` each read their kind of source into a `shader`, which knows Godot's
//! built-ins, uniforms and outputs, and which builds its values in a `graph`.

mod graph;
mod images;
mod resource;
mod shader;
mod text;
mod visual;

use std::path::Path;

use super::{ImportError, ImportResult, Origin, Report, Source, preview_scene, read_text};
use crate::disk::has_extension;
use crate::document::{Domain, Effect, Scene, SceneMesh};
use crate::library::{Library, PortDefault};
use crate::types::{ColorSpace, Matrix, SceneInput, Shading, Type, Value};
use graph::Terms;
use images::Images;
use resource::{Absent, Files, Resource, Target, binary};
use shader::Drawn;

const MAX_PASSES: usize = 8;
/// Far more than a graph that compiles can have.
const MAX_TERMS: usize = 100_000;
const MAX_CODE_SIZE: usize = 4 << 20;

/// What the passes of one effect share.
struct Import<'a> {
    terms: Terms,
    files: Files<'a>,
    images: Images,
    report: &'a mut Report,
    passes: Vec<Drawn>,
    /// Where the next pass's nodes start on the canvas.
    top: f32,
    /// The bytes of all Code nodes, each of which repeats its helper functions.
    code_size: usize,
}

pub fn import_resource(source: &Source, report: &mut Report) -> ImportResult<Effect> {
    let resource = Resource::parse(source.text, source.path)?;
    let mut import = Import::new(source, report);
    match resource.class() {
        "ShaderMaterial" => import.material(resource)?,
        _ => import.shader(&resource, None)?,
    }
    Ok(import.finish())
}

pub fn import_text(source: &Source, report: &mut Report) -> ImportResult<Effect> {
    let mut import = Import::new(source, report);
    text::translate(&mut import, source.text, source.path, None)?;
    Ok(import.finish())
}

impl<'a> Import<'a> {
    fn new(source: &Source<'a>, report: &'a mut Report) -> Self {
        let (terms, images, passes) = Default::default();
        Self {
            terms,
            files: Files::new(source.project),
            images,
            report,
            passes,
            top: 0.0,
            code_size: 0,
        }
    }

    fn material(&mut self, first: Resource) -> ImportResult<()> {
        self.pass(&first)?;
        if first.int("render_priority", 0) != 0 {
            self.report.warn("render_priority is left out; set it on the exported material");
        }
        let mut material = first;
        // A 2D material draws no next pass.
        while self.passes.iter().all(|it| it.domain == Domain::Surface) {
            let reason = match self.files.resource(&material, "next_pass") {
                Ok(None) => break,
                Err(absent) => absent.to_string(),
                Ok(_) if self.passes.len() >= MAX_PASSES => {
                    format!("only the first {MAX_PASSES} passes are imported")
                }
                Ok(Some(next)) if next.class() != "ShaderMaterial" => {
                    format!("it is a {}; convert that to a ShaderMaterial in Godot", next.class())
                }
                Ok(Some(next)) => match self.pass(&next) {
                    Ok(()) => {
                        material = next;
                        continue;
                    }
                    Err(error) => error.to_string(),
                },
            };
            self.terms.begin(Origin { at: [0.0, self.top], frame: None }, "Next Pass");
            self.terms.placeholder("Next Pass", &reason, &[], &[]);
            break;
        }
        Ok(())
    }

    fn pass(&mut self, material: &Resource) -> ImportResult<()> {
        let unusable = |absent: Absent| ImportError::Unsupported(format!("its shader {absent}"));
        match self.files.target(material, "shader").transpose().map_err(unusable)? {
            None => Err(ImportError::NoShader("this material has no shader".to_owned())),
            Some(Target::Resource(shader)) => self.shader(&shader, Some(material)),
            Some(Target::File(path)) if has_extension(&path, "gdshader") => {
                let text = read_text(&path).map_err(|error| in_other_file(error, &path))?;
                let translated = text::translate(self, &text, &path, Some(material));
                translated.map_err(|error| in_other_file(error, &path))
            }
            Some(Target::File(path)) => Err(unusable(binary(&path))),
        }
    }

    fn shader(&mut self, shader: &Resource, material: Option<&Resource>) -> ImportResult<()> {
        match shader.class() {
            "VisualShader" => visual::translate(self, shader, material),
            "Shader" => {
                let code = shader.string("code").unwrap_or_default();
                let translated = text::translate(self, &code, shader.path(), material);
                translated.map_err(|error| in_other_file(error, Path::new("its shader's code")))
            }
            class @ ("StandardMaterial3D" | "ORMMaterial3D" | "CanvasItemMaterial") => {
                let cause = format!("this is a {class}; convert it to a ShaderMaterial in Godot");
                Err(ImportError::NoShader(cause))
            }
            class => Err(ImportError::NoShader(format!("this is a {class}, not a shader"))),
        }
    }

    fn check_size(&self) -> ImportResult<()> {
        match self.terms.count() > MAX_TERMS || self.code_size > MAX_CODE_SIZE {
            true => Err(ImportError::Unsupported("this shader is too large to import".to_owned())),
            false => Ok(()),
        }
    }

    fn finish(self) -> Effect {
        let domain = self.passes.first().map(|it| it.domain).unwrap_or_default();
        let color_space =
            if domain == Domain::Sprite { ColorSpace::Gamma } else { ColorSpace::Linear };
        let passes = self.passes.into_iter().map(|it| (it.pass, it.inputs)).collect();
        let (graph, passes) = self.terms.finish(passes);
        let effect = Effect { color_space, domain, graph, passes, ..Effect::default() };
        Effect { scene: preview(&effect), ..effect }
    }
}

fn preview(effect: &Effect) -> Scene {
    let (mut has_shape, mut reads_scene) = (false, false);
    for node in effect.graph.nodes.values() {
        let Ok(definition) = Library::builtin().definition_of(effect, node) else { continue };
        for port in definition.inputs.iter().filter(|it| !node.inputs.contains_key(&it.name)) {
            use PortDefault::{SceneColor, SceneDepth, ViewDirection};
            use SceneInput::{Normal, Position};
            has_shape |=
                matches!(port.default, PortDefault::Scene(Normal | Position) | ViewDirection);
            reads_scene |= matches!(port.default, SceneColor | SceneDepth);
        }
    }
    has_shape |= effect.passes.iter().any(|it| it.state.shading == Shading::Lit);
    preview_scene(effect.domain, has_shape, reads_scene, SceneMesh::Sphere)
}

/// A line of another text would be taken for one of the source's.
fn in_other_file(error: ImportError, path: &Path) -> ImportError {
    match error.line() {
        Some(_) => ImportError::Damaged { line: None, cause: error.in_file(path) },
        None => error,
    }
}

/// One number fills a vector, or a matrix's diagonal. A matrix with too few is the identity.
fn value_of(numbers: &[f32], ty: Type) -> Value {
    let number = |index: usize| match numbers {
        &[only] => only,
        _ => numbers.get(index).copied().unwrap_or(0.0),
    };
    let matrix = |size: usize| {
        let diagonal =
            (0..size * size).map(|at| if at % (size + 1) == 0 { number(0) } else { 0.0 });
        let all = if numbers.len() == 1 { diagonal.collect() } else { numbers.to_vec() };
        let given = all.get(..size * size).and_then(Matrix::from_numbers);
        Value::Matrix(given.unwrap_or_else(|| Matrix::identity(size)))
    };
    match ty {
        Type::Float | Type::Texture | Type::Cubemap | Type::Texture3d => Value::Float(number(0)),
        Type::Vec2 => Value::Vec2(std::array::from_fn(number)),
        Type::Vec3 => Value::Vec3(std::array::from_fn(number)),
        Type::Vec4 => Value::Vec4(std::array::from_fn(number)),
        Type::Bool => Value::Bool(number(0) != 0.0),
        Type::Int => Value::Int(number(0) as i32),
        Type::Mat2 => matrix(2),
        Type::Mat3 => matrix(3),
        Type::Mat4 => matrix(4),
    }
}
