//! What a target tells the printer, and what it gets back.

use std::sync::Arc;

use smol_str::SmolStr;

use super::Dialect;
use crate::compile::Origin;
use crate::types::{SceneInput, Type};

/// The part of a shader that differs between targets of one language.
///
/// Each method returns an expression that can stand as an operand as it is: a name, a call, or
/// something in brackets. Names that a host declares for itself start with `fx_`.
///
/// In HLSL a matrix's rows hold what are columns elsewhere, so a wrapper transposes the engine's.
pub trait Host {
    fn dialect(&self) -> Dialect;

    /// Reads `Program::uniforms[slot]` as a value of type `ty`, from inside any function.
    fn uniform(&self, slot: usize, ty: Type) -> String;

    /// Gives four floats in the effect's colour space.
    fn sample(&self, read: &TextureRead<'_>) -> String;

    /// The size in texels as two floats; for a sprite, that of its own rectangle.
    fn texture_size(&self, texture: usize, passed: &[String]) -> String;

    /// What reading this texture needs that only an entry point can see. The printer hands these
    /// down through every function that reads it.
    fn passed_with_texture(&self, _texture: usize) -> Vec<Passed> {
        Vec::new()
    }

    /// Whether the code must also be GLSL ES 1.00. A loop then ends at a constant, and an array is
    /// filled one element at a time. The host declares `fx_select`, which is `mix` by a vector of
    /// conditions, and for whole numbers `fx_min` and the like.
    fn is_old_glsl(&self) -> bool {
        false
    }

    /// The derivative along screen y, which points up. `native` is the language's own.
    fn ddy(&self, native: String) -> String;
}

pub struct TextureRead<'a> {
    /// An index into `Program::textures`.
    pub texture: usize,
    /// With v up. It may be any expression, so bracket it or pass it to a function.
    pub uv: &'a str,
    /// Never `Auto` in the vertex stage.
    pub level: Level<'a>,
    /// The names that [`Host::passed_with_texture`]'s values have at this place.
    pub passed: &'a [String],
}

#[derive(Clone, Copy)]
pub enum Level<'a> {
    Auto,
    Exact(&'a str),
    /// The change of `uv` per pixel, along x and y.
    Gradient(&'a str, &'a str),
}

#[derive(Clone, PartialEq, Eq)]
pub struct Passed {
    /// As a function declares the argument, such as `sampler2D fx_sprite`.
    pub declaration: String,
    pub name: String,
    /// The expression that gives it in an entry point.
    pub value: String,
}

/// The code of one pass, for a wrapper to put into its entry points.
pub struct PassCode {
    pub vertex: StageCode,
    /// The moved world position, as an expression after `vertex.body`.
    pub position: Option<String>,
    /// The values of Per Vertex nodes. Mesh inputs are among `fragment.inputs` instead.
    pub varyings: Vec<Varying>,
    pub fragment: StageCode,
    /// Three floats. This and the next two are expressions after `fragment.body`.
    pub color: String,
    pub alpha: String,
    /// The pixel is discarded where this is below 0.
    pub clip: Option<String>,
}

pub struct Varying {
    /// The wrapper defines a variable of this name before `fragment.body`.
    pub name: String,
    pub ty: Type,
    /// An expression after `vertex.body`.
    pub value: String,
}

#[derive(Default)]
pub struct StageCode {
    /// The wrapper defines a variable for each, named [`SceneInput::name`], before `body`.
    pub inputs: Vec<SceneInput>,
    /// The slots of `Program::uniforms` that the stage reads.
    pub uniforms: Vec<usize>,
    /// The indices of `Program::textures` that the stage reads.
    pub textures: Vec<usize>,
    /// The structs and functions that `body` needs, each after those that it uses.
    pub declarations: Vec<Arc<str>>,
    /// Statements, one per line, indented by four spaces.
    pub body: String,
    /// The variable that holds each node's result.
    pub variables: Vec<Variable>,
    /// A derivative or an automatic mip level is taken under an `if` or in a loop, for which
    /// browsers want WGSL's `diagnostic(off, derivative_uniformity);`.
    pub derives_in_control_flow: bool,
}

#[derive(Clone, Debug)]
pub struct Variable {
    pub name: SmolStr,
    pub node: Origin,
}

/// A printed function: its name, and those of its result's fields.
pub struct Callable {
    pub name: String,
    pub fields: Vec<String>,
}
