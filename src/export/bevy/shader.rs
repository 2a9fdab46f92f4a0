//! The shader: every pass's entry points, over Bevy's own bindings.

use super::FlatShadow;
use super::fields::{Fields, srgb_flag};
use crate::compile::{Program, ProgramPass, ProgramTexture, TextureSource};
use crate::document::Domain;
use crate::export::File;
use crate::export::exporter::Job;
use crate::export::names::pass_names;
use crate::export::sprite::{PIXELS_PER_UNIT, growth};
use crate::export::state::premultiplied_blend;
use crate::export::text::paragraphs;
use crate::export::textures::texture_name;
use crate::export::wrapper::{
    Bindings, Bound, Entries, Snippets, Wiring, Words, both_stages, fullscreen_input, print_passes,
    wgsl,
};
use crate::print::{self, Dialect, PassCode};
use crate::types::{ColorSpace, SceneInput, Stage, Type};

/// Each after the word that calls for it.
const IMPORTS_3D: [(&str, &str); 6] = [
    ("fx_mesh", "bevy_pbr::mesh_functions as fx_mesh"),
    ("view", "bevy_pbr::mesh_view_bindings::view"),
    ("globals", "bevy_pbr::mesh_view_bindings::globals"),
    ("fx_scene_color", "bevy_pbr::mesh_view_bindings::view_transmission_texture as fx_scene_color"),
    (
        "fx_scene_sampler",
        "bevy_pbr::mesh_view_bindings::view_transmission_sampler as fx_scene_sampler",
    ),
    ("fx_scene_depth", "bevy_pbr::mesh_view_bindings::depth_prepass_texture as fx_scene_depth"),
];
const IMPORTS_2D: [(&str, &str); 3] = [
    ("fx_mesh", "bevy_sprite::mesh2d_functions as fx_mesh"),
    ("view", "bevy_sprite::mesh2d_view_bindings::view"),
    ("globals", "bevy_sprite::mesh2d_view_bindings::globals"),
];

pub fn file(job: &Job<'_>, fields: &Fields<'_>) -> File {
    let program = job.program;
    let host = Bindings {
        program,
        dialect: Dialect::Wgsl,
        params: wgsl::params(program),
        textures: program.textures.iter().map(|texture| bind(program, fields, texture)).collect(),
    };
    let codes = print_passes(program, &host);
    let shadow = program.passes.iter().find_map(|pass| FlatShadow::of(program, pass));
    let (plane, plane_code) =
        shadow.map(|it| it.plane_function(program, &host)).unwrap_or_default();
    let functions = print::declarations(both_stages(&codes).chain([&plane_code])) + &plane;
    let named = program.passes.iter().zip(&codes).zip(pass_names(program)).enumerate();
    let entries = paragraphs(
        named.map(|(order, ((pass, code), name))| entry_points(program, pass, code, order, &name)),
    );
    let helpers = snippets(program, fields).needed_by(&[&functions, &entries]);

    let words = Words::of([helpers.as_str(), &functions, &entries]);
    let imports = if program.domain == Domain::Sprite { &IMPORTS_2D[..] } else { &IMPORTS_3D };
    let imports = imports.iter().filter(|(word, _)| words.has(word));
    let text = paragraphs([
        &format!("// {}", job.banner()),
        wgsl::directive(&codes),
        &imports.map(|(_, path)| format!("#import {path}\n")).collect::<String>(),
        &fields.wgsl_declarations(),
        &helpers,
        &functions,
        &entries,
    ]);
    File::shader(job.path("bevy.wgsl"), text, Dialect::Wgsl, both_stages(&codes))
}

fn bind(program: &Program, fields: &Fields<'_>, texture: &ProgramTexture) -> Bound {
    let name = texture_name(texture).to_owned();
    if texture.source == TextureSource::SceneColor {
        let convert = (program.color_space == ColorSpace::Gamma).then(|| "fx_encode".to_owned());
        return Bound {
            name,
            sampler: "fx_scene_sampler".into(),
            locate: Some("fx_in_target"),
            convert,
            reader: None,
        };
    }
    let convert =
        fields.undecoded().any(|it| it.identifier == name).then(|| format!("fx_stored_{name}"));
    Bound {
        name,
        sampler: wgsl::sampler_name(texture),
        locate: Some("fx_flip"),
        convert,
        reader: None,
    }
}

fn snippets(program: &Program, fields: &Fields<'_>) -> Snippets {
    let rect =
        if fields.sprite.is_some() { "params.sprite_rect" } else { "vec4f(0.0, 0.0, 1.0, 1.0)" };
    let mut snippets = wgsl::snippets(rect);
    let is_sprite = program.domain == Domain::Sprite;
    let growth = growth(program, Dialect::Wgsl).unwrap_or("1.0".into());
    snippets.add("fx_growth", format!("const fx_growth = {growth};"));
    snippets.add("fx_pixels_per_unit", format!("const fx_pixels_per_unit = {PIXELS_PER_UNIT:?};"));
    snippets.add_file(if is_sprite {
        include_str!("functions_2d.wgsl")
    } else {
        include_str!("functions_3d.wgsl")
    });
    for texture in fields.undecoded() {
        snippets.add_file(&format!(
            "// Bevy loads images as sRGB unless told otherwise; the effect wants the stored numbers.\n\
             fn fx_stored_{}(texel: vec4f) -> vec4f {{\n    \
             return select(texel, fx_encode(texel), params.{} != 0.0);\n}}",
            texture.identifier,
            srgb_flag(texture)
        ));
    }
    snippets
}

fn entry_points(
    program: &Program,
    pass: &ProgramPass,
    code: &PassCode,
    order: usize,
    name: &str,
) -> String {
    let mut entries = Entries::new(code, program.domain, Dialect::Wgsl, &Inputs(program));
    let mut varying = None;
    if code.fragment.inputs.contains(&SceneInput::WorldFromObject) {
        varying = Some("@interpolate(flat) fx_instance: u32");
        entries.vertex += "    out.fx_instance = vertex.instance_index;\n";
    }
    let position = &entries.position;
    let pose = "    let fx_vertex = fx_pose(vertex);\n";
    let (argument, opening, clip) = match program.domain {
        Domain::Surface => (
            "vertex: bevy_pbr::forward_io::Vertex",
            pose,
            format!("view.clip_from_world * vec4f({position}, 1.0)"),
        ),
        Domain::Sprite => (
            "vertex: FxMeshVertex",
            pose,
            format!("view.clip_from_world * vec4f({position} * fx_pixels_per_unit, 1.0)"),
        ),
        Domain::Fullscreen => (
            "vertex: bevy_pbr::forward_io::Vertex",
            "    let fx_corner = fx_flip(vertex.uv);\n",
            "vec4f(fx_corner * 2.0 - 1.0, 1.0, 1.0)".to_owned(),
        ),
    };
    let (result, closing) = output(program, pass);
    let parts = wgsl::Parts { argument, opening, clip, varying, result, closing };
    wgsl::entry_points(program, (order, name), code, &entries, parts)
}

/// The fragment stage's result type, and its last statements.
fn output(program: &Program, pass: &ProgramPass) -> (&'static str, String) {
    let linear =
        if program.color_space == ColorSpace::Gamma { "fx_decode(fx_pixel)" } else { "fx_pixel" };
    let mut color = match program.domain {
        Domain::Sprite => format!("fx_for_camera({linear})"),
        _ => linear.to_owned(),
    };
    if premultiplied_blend(pass.state.blend).1 {
        color = format!("vec4f({color}.rgb * fx_pixel.a, fx_pixel.a)");
    }
    if pass.state.stencil.is_none() {
        return ("@location(0) vec4f", format!("    return {color};\n"));
    }
    // One depth stands for all of a pixel's samples, so it needs at least a step.
    let bias = Dialect::Wgsl.literal(Type::Float, [pass.state.depth_bias.max(1) as f32; 4]);
    let depth = format!("fx_plane_depth(fx_ground_plane(), in.fx_clip.xy, {bias})");
    ("FxFlatPixel", format!("    return FxFlatPixel({color}, {depth});\n"))
}

struct Inputs<'a>(&'a Program);

impl Wiring for Inputs<'_> {
    fn input(&self, input: SceneInput, stage: Stage) -> String {
        let is_gamma = self.0.color_space == ColorSpace::Gamma;
        match input {
            _ if input.is_per_vertex() && self.0.domain == Domain::Fullscreen => {
                fullscreen_input(input, Dialect::Wgsl)
            }
            SceneInput::Uv | SceneInput::Uv2 => format!("fx_vertex.{}", input.name()),
            SceneInput::Position => "fx_vertex.position".into(),
            SceneInput::Normal => "fx_vertex.normal".into(),
            SceneInput::Tangent => "fx_vertex.tangent".into(),
            SceneInput::VertexColor if is_gamma => "fx_encode(fx_vertex.color)".into(),
            SceneInput::VertexColor => "fx_vertex.color".into(),
            SceneInput::ParticleAge | SceneInput::ParticleData => {
                Dialect::Wgsl.literal(input.ty(), [0.0; 4])
            }
            // Bevy's own time wraps at an hour too.
            SceneInput::Time => "globals.time".into(),
            SceneInput::ScreenUv => {
                "fx_flip((in.fx_clip.xy - view.viewport.xy) / view.viewport.zw)".into()
            }
            SceneInput::ScreenSize => "view.viewport.zw".into(),
            SceneInput::FrontFace => "fx_is_front".into(),
            SceneInput::CameraPosition => "view.world_position".into(),
            SceneInput::WorldFromView => "view.world_from_view".into(),
            SceneInput::CameraSlope => {
                "1.0 / vec2f(view.clip_from_view[0].x, view.clip_from_view[1].y)".into()
            }
            SceneInput::WorldFromObject => match stage {
                Stage::Vertex => "fx_world_from_object(vertex.instance_index)".into(),
                Stage::Fragment => "fx_world_from_object(in.fx_instance)".into(),
            },
            SceneInput::LightDirection => "params.light_direction".into(),
            SceneInput::LightColor | SceneInput::Ambient => {
                let exposed = format!("params.{} * view.exposure", input.name());
                if is_gamma { format!("fx_encode(vec4f({exposed}, 1.0)).rgb") } else { exposed }
            }
            SceneInput::SpriteRect => "fx_sprite_rect()".into(),
        }
    }
}
