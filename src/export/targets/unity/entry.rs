//! The entry points of a pass that is drawn on a mesh or a sprite.
//!
//! Each ShaderLab pass includes the same file, and defines what it is for: `FX_LIT` to shade, with
//! `FX_ADD` for one more lamp, or one of `FX_SHADOW`, `FX_DEPTH`, `FX_NORMALS`, `FX_MOTION` and
//! `FX_META`. The shader compiler drops what that result does not need.
//!
//! A pass's name follows `fx_vertex_`, `fx_fragment_`, `fx_motion_` and `fx_light_`, so no helper's
//! name may start with those.

use super::instancing;
use super::model::takes_parts_cull;
use super::parts::{self, Part};
use crate::compile::ProgramPass;
use crate::document::Domain;
use crate::export::exporter::Job;
use crate::export::text::{fill, paragraphs};
use crate::lower::{LightFunction, Shader, fog_function};
use crate::print::{Printer, Symbols};
use crate::types::{SceneInput, Stage};

/// The fields of a vertex, with their semantics. A pass declares those that it reads.
const MESH: [(&str, &str, &str); 9] = [
    ("float3", "position", "POSITION"),
    ("float3", "normal", "NORMAL"),
    ("float4", "tangent", "TANGENT"),
    ("float4", "color", "COLOR"),
    ("float4", "uv", "TEXCOORD0"),
    ("float4", "second", "TEXCOORD1"),
    ("float4", "third", "TEXCOORD2"),
    ("float4", "rect", "TEXCOORD3"),
    ("uint", "index", "SV_VertexID"),
];

const SPRITE_RENDERER: &str = "    fx_renderer(fx_in.position, fx_in.color);\n";

pub struct MeshPass<'a> {
    pub job: &'a Job<'a>,
    pub pass: &'a ProgramPass,
    pub name: &'a str,
    pub shader: Shader,
    /// The shadow, depth and motion passes share its code.
    pub is_solid: bool,
}

impl MeshPass<'_> {
    /// The function that shades one light, where the pass has one.
    pub fn light_function(&self, printer: &mut Printer) -> Option<String> {
        let LightFunction { body, captures } = self.shader.light.as_ref()?;
        let function = format!(
            "float3 fx_light_{}(float3 fx_toward, float3 fx_color, float fx_shadow) {{\n\
             {}    return fx_out_light;\n}}",
            self.name,
            printer.entry_point(body)
        );
        Some(paragraphs([printer.captures(captures), function]))
    }

    pub fn entry_points(&self, printer: &mut Printer) -> String {
        let gives_depth = self.pass.pixel_position.is_some();
        let is_two_sided =
            self.pass.surface.is_some() && !gives_depth && takes_parts_cull(self.job, self.pass);
        let parts = parts::of(self, is_two_sided);
        let mut symbols = Symbols::of(&self.shader.vertex);
        let motion = self.is_solid.then_some(include_str!("hlsl/motion.hlsl.in"));
        let program = self.job.program;
        let is_sprite = program.domain == Domain::Sprite;
        let renderer = (is_sprite && instancing::is_possible(program)).then_some(SPRITE_RENDERER);
        let by_hand = parts.iter().map(|part| part.vertex).chain(motion).chain(renderer);
        by_hand.for_each(|code| symbols.add(code));
        let before_vertex = renderer.map(|code| printer.link(code)).unwrap_or_default();
        let mut joined = |piece: fn(&Part) -> &'static str| {
            String::from_iter(parts.iter().map(|part| printer.link(piece(part))))
        };
        let [fields, after_vertex, mut after_fragment] =
            [joined(|it| it.fields), joined(|it| it.vertex), joined(|it| it.fragment)];
        if self.is_fogged() {
            let fog = printer.link(fog_function(self.pass.state.blend));
            after_fragment = fill(&after_fragment, &[("fog", fog)]);
        }
        let read = MESH.iter().filter(|(_, field, _)| symbols.has(&format!("fx_in.{field}")));
        let mesh: String =
            read.map(|(ty, field, semantic)| format!("    {ty} {field} : {semantic};\n")).collect();
        let faces = is_two_sided || self.shader.reads(SceneInput::FrontFace) && !is_sprite;
        let values = [
            ("name", self.name),
            ("mesh", &mesh),
            ("fields", &fields),
            ("before_vertex", before_vertex),
            ("after_vertex", &after_vertex),
            ("after_fragment", &after_fragment),
            ("facing", if faces { ", bool fx_is_front : SV_IsFrontFace" } else { "" }),
            ("depth", if gives_depth { ", out float fx_out_depth : SV_Depth" } else { "" }),
        ];
        let own = stages(printer, &self.shader, include_str!("hlsl/pass.hlsl.in"), &values);
        let motion = motion.map(|code| fill(printer.link(code), &[("name", self.name)]));
        paragraphs([own].into_iter().chain(motion))
    }

    /// Lowering fogs an Unlit pass.
    pub fn is_fogged(&self) -> bool {
        self.pass.surface.is_some() && self.pass.takes_fog
    }
}

/// Fills a template with both stages' statements and the varyings between them.
pub fn stages(
    printer: &mut Printer,
    shader: &Shader,
    template: &'static str,
    values: &[(&str, &str)],
) -> String {
    let [vertex, fragment] = shader.entry_points().map(|entry| printer.entry_point(entry));
    let varyings = printer.varyings(&shader.varyings, Stage::Vertex);
    let stages = [("varyings", varyings.as_str()), ("vertex", &vertex), ("fragment", &fragment)];
    fill(printer.link(template), &[values, &stages].concat())
}
