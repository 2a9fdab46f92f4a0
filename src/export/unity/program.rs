//! The `.hlsl` file: every pass's code, for either pipeline.

use super::host::UnityHost;
use super::properties::name;
use crate::compile::ProgramPass;
use crate::document::Domain;
use crate::export::File;
use crate::export::composite::Composite;
use crate::export::exporter::Job;
use crate::export::inspector::{Holds, rows};
use crate::export::names::pass_names;
use crate::export::queue::solid_pass;
use crate::export::state::premultiplied_blend;
use crate::export::text::{fill, indented, paragraphs};
use crate::export::wrapper::{Entries, Snippets, Words, both_stages, print_passes};
use crate::print::{self, Dialect, PassCode};
use crate::types::{Blend, SceneInput, Type};

const BUILT_IN_INCLUDES: &str = "#include \"UnityCG.cginc\"\n";
const INCLUDES: &str = r#"#if defined(FX_URP)
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"
#else
#include "UnityCG.cginc"
#endif"#;

/// The fields of a vertex, with their semantics. A pass declares those that it reads.
const MESH: [(&str, &str, &str); 8] = [
    ("float3", "position", "POSITION"),
    ("float3", "normal", "NORMAL"),
    ("float4", "tangent", "TANGENT"),
    ("float4", "color", "COLOR"),
    ("float4", "uv", "TEXCOORD0"),
    ("float4", "second", "TEXCOORD1"),
    ("float4", "third", "TEXCOORD2"),
    ("float4", "rect", "TEXCOORD3"),
];

const SPRITE_OPENING: &str = "    fx_rect = fx_find_rect(fx_in.rect);
    float2 fx_own_uv = (fx_in.uv.xy - fx_rect.xy) / fx_rect.zw;
    float2 fx_growth = (2.0 * fx_own_uv - 1.0) * _FxSpriteRight.w;
";
const UPWARD: &str = "    fx_upward = sign(ddy(fx_screen_at.y));\n";

pub fn file(job: &Job<'_>) -> File {
    let program = job.program;
    let host = UnityHost { job };
    let codes = print_passes(program, &host);
    let functions = print::declarations(both_stages(&codes));
    let entry_points = match program.domain {
        Domain::Fullscreen => fullscreen(&host, &codes),
        _ => on_meshes(&host, &codes),
    };
    let mut snippets = Snippets::default();
    for file in
        [include_str!("color.hlsl"), include_str!("scene.hlsl"), include_str!("sprite.hlsl")]
    {
        snippets.add_file(file);
    }
    let code = [functions.as_str(), &entry_points];
    let text = paragraphs([
        format!("// {}", job.banner()).as_str(),
        if program.domain == Domain::Sprite { BUILT_IN_INCLUDES } else { INCLUDES },
        &material(job, &Words::of(code)),
        &snippets.needed_by(&code),
        &functions,
        &entry_points,
    ]);
    File::shader(job.path("hlsl"), text, Dialect::Hlsl, both_stages(&codes))
}

/// The SRP Batcher wants every property in one block that all passes share. A sprite must stay off
/// that batcher, which leaves the renderer's colour and flip out of the vertices.
fn material(job: &Job<'_>, words: &Words<'_>) -> String {
    let (mut numbers, mut textures) = (Vec::new(), String::new());
    for row in rows(job) {
        match row.holds {
            Holds::Number(_, param) => {
                let ty = if param.ty.width() == Some(1) { "float" } else { "float4" };
                numbers.push(format!("{ty} {};\n", name(&param.identifier)));
            }
            Holds::Texture(_, texture) => {
                let name = name(&texture.identifier);
                textures += &format!("Texture2D {name};\nSamplerState sampler{name};\n");
                let size = format!("{name}_TexelSize");
                numbers.extend(words.has(&size).then(|| format!("float4 {size};\n")));
            }
        }
    }
    let numbers = match job.program.domain {
        Domain::Surface if !numbers.is_empty() => {
            format!("CBUFFER_START(UnityPerMaterial)\n    {}CBUFFER_END", numbers.join("    "))
        }
        _ => numbers.concat(),
    };
    paragraphs([numbers, textures])
}

/// Whether the fragment stage takes a derivative along y.
fn needs_upward(code: &PassCode) -> bool {
    let declarations = code.fragment.declarations.iter().map(|text| &**text);
    let results = [&code.fragment.body, &code.color, &code.alpha].into_iter().chain(&code.clip);
    Words::of(declarations.chain(results.map(String::as_str))).has("fx_upward")
}

fn fullscreen(host: &UnityHost<'_>, codes: &[PassCode]) -> String {
    let composite = Composite::new(host.job.program, codes, Dialect::Hlsl, host);
    let values = [
        ("upward", if codes.iter().any(needs_upward) { UPWARD } else { "" }),
        ("picture", &host.scene_color("fx_screen_at")),
        ("passes", &composite.calls),
        ("result", &host.in_project_space("fx_picture")),
    ];
    paragraphs([composite.functions, fill(include_str!("fullscreen.hlsl.in"), &values)])
}

fn on_meshes(host: &UnityHost<'_>, codes: &[PassCode]) -> String {
    let program = host.job.program;
    let solid = solid_pass(program).filter(|_| program.domain == Domain::Surface);
    let passes = program.passes.iter().zip(codes).zip(pass_names(program)).enumerate();
    paragraphs(passes.map(|(order, ((pass, code), name))| {
        let mut writer = PassWriter::new(host, pass, code);
        writer.place(solid == Some(order));
        writer.locate_pixel(code);
        writer.finish(solid == Some(order));
        writer.text(&name, code)
    }))
}

/// Adds what Unity asks of a pass to the graph's own statements.
struct PassWriter<'a> {
    host: &'a UnityHost<'a>,
    pass: &'a ProgramPass,
    entries: Entries,
}

impl<'a> PassWriter<'a> {
    fn new(host: &'a UnityHost<'a>, pass: &'a ProgramPass, code: &PassCode) -> Self {
        let entries = Entries::new(code, host.job.program.domain, Dialect::Hlsl, host);
        Self { host, pass, entries }
    }

    fn is_sprite(&self) -> bool {
        self.host.job.program.domain == Domain::Sprite
    }

    fn carry(&mut self, name: &str, ty: Type, value: &str) {
        self.entries.varyings.push((name.to_owned(), ty));
        self.entries.vertex += &format!("    fx_out.{name} = {value};\n");
    }

    fn place(&mut self, is_solid: bool) {
        let projection =
            if is_solid { "fx_project_solid(fx_at, fx_in.normal)" } else { "fx_project(fx_at)" };
        let position = &self.entries.position;
        self.entries.vertex += &format!(
            "    float3 fx_at = fx_mirror({position});\n    fx_out.fx_clip = {projection};\n"
        );
        if is_solid {
            self.carry("fx_facing", Type::Vec3, "fx_unity_normal(fx_in.normal)");
        }
        if self.is_sprite() {
            self.entries.vertex.insert_str(0, SPRITE_OPENING);
            self.entries.fragment.insert_str(0, "    fx_rect = fx_in.fx_sprite;\n");
            self.carry("fx_sprite", Type::Vec4, "fx_rect");
            let on_canvas = match self.pass.position {
                Some(_) => "mul(unity_WorldToObject, float4(fx_at, 1.0)).xy",
                None => "fx_in.position.xy",
            };
            self.carry("fx_on_canvas", Type::Vec2, on_canvas);
        }
    }

    fn locate_pixel(&mut self, code: &PassCode) {
        let upward = if needs_upward(code) { UPWARD } else { "" };
        if code.fragment.inputs.contains(&SceneInput::ScreenUv) || !upward.is_empty() {
            self.carry("fx_screen", Type::Vec3, "fx_on_screen(fx_out.fx_clip)");
            let at = "    float2 fx_screen_at = fx_in.fx_screen.xy / fx_in.fx_screen.z;\n";
            self.entries.fragment.insert_str(0, &[at, upward].concat());
        }
    }

    fn finish(&mut self, is_solid: bool) {
        let blend = self.pass.state.blend;
        let mut lines = vec![format!("fx_pixel = {};", self.host.in_project_space("fx_pixel"))];
        if self.is_sprite() {
            lines.push("float fx_shown = fx_rect_mask(fx_in.fx_on_canvas);".to_owned());
            lines.push(masking(blend).to_owned());
            lines.push("fx_shape_mask(fx_pixel.a);".to_owned());
        }
        if premultiplied_blend(blend).1 {
            lines.push("fx_pixel.rgb *= fx_pixel.a;".to_owned());
        }
        let result = if is_solid {
            "fx_solid(fx_pixel, fx_in.fx_clip.z, fx_in.fx_facing)"
        } else {
            "fx_pixel"
        };
        lines.push(format!("return {result};"));
        self.entries.fragment += &indented(&lines.join("\n"), 4);
    }

    fn text(&self, name: &str, code: &PassCode) -> String {
        let Entries { varyings, vertex, fragment, .. } = &self.entries;
        let read = MESH.iter().filter(|(_, field, _)| vertex.contains(&format!("fx_in.{field}")));
        let mesh: String =
            read.map(|(ty, field, semantic)| format!("    {ty} {field} : {semantic};\n")).collect();
        let mut slot = 0;
        let field = |(name, ty): &(String, Type)| {
            let line = format!("    {} {name} : TEXCOORD{slot};\n", Dialect::Hlsl.type_name(*ty));
            slot += if ty.width().is_some() { 1 } else { 4 };
            line
        };
        let varyings: String = varyings.iter().map(field).collect();
        let faces = code.fragment.inputs.contains(&SceneInput::FrontFace) && !self.is_sprite();
        let values = [
            ("name", name),
            ("mesh", &mesh),
            ("varyings", &varyings),
            ("vertex", vertex),
            ("facing", if faces { ", bool fx_is_front : SV_IsFrontFace" } else { "" }),
            ("fragment", fragment),
        ];
        fill(include_str!("pass.hlsl.in"), &values)
    }
}

/// Fades the pixel to what leaves the picture alone under this blend, where any does.
fn masking(blend: Blend) -> &'static str {
    match blend {
        Blend::Alpha | Blend::Additive => "fx_pixel.a *= fx_shown;",
        Blend::Premultiplied => "fx_pixel *= fx_shown;",
        Blend::Multiply => "fx_pixel.rgb = lerp((float3)1.0, fx_pixel.rgb, fx_shown);",
        Blend::Opaque | Blend::Custom { .. } => "clip(fx_shown - 0.5);",
    }
}
