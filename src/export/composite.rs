//! A fullscreen effect for an engine that draws one pass over a copy of its picture. The shader
//! blends every pass itself, and so does it in the effect's own colour space.

use super::names::pass_names;
use super::state::written_channels;
use super::text::paragraphs;
use super::wrapper::{Entries, Wiring};
use crate::compile::Program;
use crate::document::Domain;
use crate::print::{Dialect, PassCode};
use crate::types::{BlendFactor, RenderState, SceneInput, Stage, Type};

pub struct Composite {
    /// One for each pass.
    pub functions: String,
    /// Statements that draw the passes over `fx_picture`, at the screen UV `fx_screen_at`.
    pub calls: String,
}

struct Screen<'a>(&'a dyn Wiring, Dialect);

impl Wiring for Screen<'_> {
    fn input(&self, input: SceneInput, stage: Stage) -> String {
        match input {
            SceneInput::Uv | SceneInput::Uv2 | SceneInput::ScreenUv => "fx_screen_at".to_owned(),
            SceneInput::VertexColor => self.1.literal(Type::Vec4, [1.0; 4]),
            SceneInput::FrontFace => "true".to_owned(),
            _ => self.0.input(input, stage),
        }
    }

    fn is_varying(&self, _input: SceneInput) -> bool {
        false
    }

    fn rejection(&self) -> &'static str {
        "return fx_picture"
    }
}

impl Composite {
    pub fn new(
        program: &Program,
        codes: &[PassCode],
        dialect: Dialect,
        scene: &dyn Wiring,
    ) -> Self {
        let (vec2, vec4) = (dialect.type_name(Type::Vec2), dialect.type_name(Type::Vec4));
        let (mut functions, mut calls) = (Vec::new(), String::new());
        for ((pass, code), name) in program.passes.iter().zip(codes).zip(pass_names(program)) {
            let entries = Entries::new(code, Domain::Fullscreen, dialect, &Screen(scene, dialect));
            functions.push(format!(
                "{vec4} fx_over_{name}({vec4} fx_picture, {vec2} fx_screen_at) {{\n{}{}    return fx_picture;\n}}",
                entries.fragment,
                blending(&pass.state)
            ));
            calls += &format!("    fx_picture = fx_over_{name}(fx_picture, fx_screen_at);\n");
        }
        Self { functions: paragraphs(functions), calls }
    }
}

/// The picture's alpha stays 1, as the preview's does.
fn blending(state: &RenderState) -> String {
    let channels = written_channels(state.color_mask);
    let channels = channels.trim_end_matches('a');
    if channels.is_empty() {
        return String::new();
    }
    let sum = match state.blend.factors() {
        None => "fx_pixel".to_owned(),
        Some(factors) => {
            let (source, destination) = factors.color;
            format!("(fx_pixel * {} + fx_picture * {})", factor(source), factor(destination))
        }
    };
    format!("    fx_picture.{channels} = {sum}.{channels};\n")
}

fn factor(factor: BlendFactor) -> &'static str {
    match factor {
        BlendFactor::Zero | BlendFactor::OneMinusDstAlpha => "0.0",
        BlendFactor::One | BlendFactor::DstAlpha => "1.0",
        BlendFactor::SrcColor => "fx_pixel",
        BlendFactor::OneMinusSrcColor => "(1.0 - fx_pixel)",
        BlendFactor::SrcAlpha => "fx_pixel.a",
        BlendFactor::OneMinusSrcAlpha => "(1.0 - fx_pixel.a)",
        BlendFactor::DstColor => "fx_picture",
        BlendFactor::OneMinusDstColor => "(1.0 - fx_picture)",
    }
}
