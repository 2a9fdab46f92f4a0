//! A part's own material, rest position and transform, in properties that the model script fills.

use crate::compile::ProgramPass;
use crate::document::Domain;
use crate::export::Feature;
use crate::export::exporter::Job;
use crate::export::text::applicable;
use crate::ir::{Expr, Interpolation};
use crate::lower::build::{self, code, code_with, convention, floats, input, varying};
use crate::lower::{Conventions, Level};
use crate::types::{Cull, ModelMap, SceneInput, Type};

/// A property's name, kind and default. The defaults are those of a mesh without a material.
type Property = (&'static str, &'static str, &'static str);

const WHITE: &str = "\"white\" {}";
const ZERO: &str = "(0, 0, 0, 0)";

/// Roughness lies in the metallic map.
const MAPS: [Map; 5] = [COLOR, NORMAL, METALLIC, EMISSION, OCCLUSION];
const COLOR: Map = Map(["_FxColorMap", "sampler_FxColorMap", "_FxColorU", "_FxColorV"], WHITE);
const NORMAL: Map =
    Map(["_FxNormalMap", "sampler_FxNormalMap", "_FxNormalU", "_FxNormalV"], "\"bump\" {}");
const METALLIC: Map =
    Map(["_FxMetallicMap", "sampler_FxMetallicMap", "_FxMetallicU", "_FxMetallicV"], WHITE);
const EMISSION: Map =
    Map(["_FxEmissionMap", "sampler_FxEmissionMap", "_FxEmissionU", "_FxEmissionV"], WHITE);
const OCCLUSION: Map =
    Map(["_FxOcclusionMap", "sampler_FxOcclusionMap", "_FxOcclusionU", "_FxOcclusionV"], WHITE);

/// Colours are vectors, which Unity does not convert.
const FACTORS: [Property; 11] = [
    ("_FxColor", "Vector", "(1, 1, 1, 1)"),
    ("_FxEmission", "Vector", ZERO),
    ("_FxMetallicChannels", "Vector", ZERO),
    ("_FxRoughnessChannels", "Vector", ZERO),
    ("_FxOcclusionChannels", "Vector", ZERO),
    ("_FxRoughness", "Float", "0.5"),
    ("_FxSmoothnessInColor", "Float", "0"),
    ("_FxNormalScale", "Float", "1"),
    ("_FxPaint", "Float", "0"),
    ("_FxCutoff", "Float", "0"),
    ("_FxCull", "Float", "2"),
];

const REST: [Property; 2] = [("_FxRestMap", "2D", "\"black\" {}"), ("_FxRestWidth", "Float", "0")];

/// The rows of a skinned mesh's transform.
const OBJECT: [Property; 3] = [
    ("_FxObjectX", "Vector", ZERO),
    ("_FxObjectY", "Vector", ZERO),
    ("_FxObjectZ", "Vector", ZERO),
];

/// The names of a texture, its sampler and the two rows of its UV transform, and its default.
struct Map([&'static str; 4], &'static str);

impl Map {
    fn properties(Self([texture, _, u, v], default): Self) -> [Property; 3] {
        [(texture, "2D", default), (u, "Vector", "(1, 0, 0, 0)"), (v, "Vector", "(0, 1, 0, 0)")]
    }

    fn sample(self, uv: &Expr, level: &Level) -> Expr {
        let [texture, sampler, u, v] = self.0;
        let transformed = |uv: &Expr, shift: f32| {
            let args = vec![uv.clone(), floats(&[shift]), code(u, Type::Vec4), code(v, Type::Vec4)];
            code_with("fx_map_uv($0, $1, $2, $3)", args, Type::Vec2)
        };
        let level = level.clone().map_gradients(|it| transformed(&it, 0.0));
        let object =
            build::with_sampler(code(texture, Type::Texture), code(sampler, Type::Texture));
        build::sample(object, transformed(uv, 1.0), level)
    }
}

pub fn surface_reads(job: &Job<'_>, input: SceneInput) -> bool {
    job.program.domain == Domain::Surface && job.usage.reads_any(&[input])
}

fn used(job: &Job<'_>) -> impl Iterator<Item = Property> {
    let material = MAPS.into_iter().flat_map(Map::properties).chain(FACTORS).collect();
    let groups = [
        (job.usage.has(Feature::ModelMaterial), material),
        (surface_reads(job, SceneInput::RestPosition), REST.to_vec()),
        (surface_reads(job, SceneInput::WorldFromObject), OBJECT.to_vec()),
    ];
    applicable(groups).flatten()
}

/// Lines of the `Properties` block.
pub fn properties(job: &Job<'_>) -> String {
    let line = |(name, kind, default): Property| {
        let scale = if kind == "2D" { "[NoScaleOffset] " } else { "" };
        format!("[HideInInspector] {scale}{name} (\"\", {kind}) = {default}\n")
    };
    used(job).map(line).collect()
}

/// Lines of the material's constant buffer.
pub fn declarations(job: &Job<'_>) -> impl Iterator<Item = String> {
    used(job).filter_map(|(name, kind, _)| match kind {
        "Vector" => Some(format!("float4 {name};\n")),
        "Float" => Some(format!("float {name};\n")),
        _ => None,
    })
}

/// Whether the pass draws both faces of a part whose own material does.
pub fn takes_parts_cull(job: &Job<'_>, pass: &ProgramPass) -> bool {
    pass.state.cull == Cull::Back && job.usage.has(Feature::ModelMaterial)
}

pub fn read(map: ModelMap, uv: Expr, level: Level, conventions: &Conventions) -> Expr {
    let texel = |map: Map| map.sample(&uv, &level);
    let (text, args) = match map {
        ModelMap::Color => {
            let paint = varying("paint", Interpolation::Smooth, code("fx_in.color", Type::Vec4));
            ("fx_model_color($0, $1)", vec![texel(COLOR), paint])
        }
        ModelMap::Normal => {
            let bent = code_with("fx_model_normal($0)", vec![texel(NORMAL)], Type::Vec3);
            let args = vec![bent, input(SceneInput::Tangent), input(SceneInput::Normal)];
            return conventions.direction_for_engine(convention("fx_bend_normal", args));
        }
        ModelMap::Metallic => ("dot($0, _FxMetallicChannels)", vec![texel(METALLIC)]),
        ModelMap::Roughness => ("fx_model_roughness($0, $1)", vec![texel(METALLIC), texel(COLOR)]),
        ModelMap::Emission => ("$0.rgb * _FxEmission.rgb", vec![texel(EMISSION)]),
        ModelMap::Occlusion => {
            ("1.0 - dot(1.0 - $0, _FxOcclusionChannels)", vec![texel(OCCLUSION)])
        }
    };
    code_with(text, args, map.ty())
}
