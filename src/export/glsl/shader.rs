//! The two stages of one pass. GL's conventions are the graph's own, so little converts.

use crate::compile::{Program, ProgramPass};
use crate::document::Domain;
use crate::export::exporter::Job;
use crate::export::sprite::{growth, padded_uv};
use crate::export::textures::texture_name;
use crate::export::wrapper::description::{ATTRIBUTES, SceneValue};
use crate::export::wrapper::glsl::{self, Parts, Shaders};
use crate::export::wrapper::{Bindings, Bound, Entries, Snippets, Wiring, fullscreen_input};
use crate::print::{self, Dialect};
use crate::types::{SceneInput, Stage};

const PRECISION: &str = "precision highp float;\nprecision highp int;\nprecision highp sampler2D;";

const DEPTH_AT: &str = "// The distance of the scene along the camera's forward axis.
float fx_depth_at(vec2 at) {
    float stored = textureLod(fx_scene_depth, at, 0.0).x;
    vec4 view = fx_view_from_clip * vec4(0.0, 0.0, stored * 2.0 - 1.0, 1.0);
    return -view.z / view.w;
}";

pub fn shaders(job: &Job<'_>, pass: &ProgramPass) -> Shaders {
    let program = job.program;
    let bound = |texture| Bound { name: texture_name(texture).to_owned(), ..Bound::default() };
    let host = Bindings {
        program,
        dialect: Dialect::Glsl,
        params: glsl::params(program, ""),
        textures: program.textures.iter().map(bound).collect(),
    };
    let code = print::pass(program, pass, &host);
    let entries = Entries::new(&code, program.domain, Dialect::Glsl, &Inputs(program));
    let (opening, clip) = match program.domain {
        Domain::Fullscreen => (
            "    vec2 fx_corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;\n",
            "vec4(fx_corner * 2.0 - 1.0, 0.0, 1.0)".to_owned(),
        ),
        _ => ("", format!("fx_clip_from_world * vec4({}, 1.0)", entries.position)),
    };
    let head = format!("#version 300 es\n// {}\n{PRECISION}", job.banner());
    let vertex = Parts { head: &head, opening, closing: &format!("    gl_Position = {clip};\n") };
    let fragment = Parts {
        head: &format!("{head}\n\nout vec4 fx_output;"),
        opening: "",
        closing: "    fx_output = fx_pixel;\n",
    };
    Shaders::new(program, code, &entries, [vertex, fragment], |stage| snippets(program, stage))
}

fn snippets(program: &Program, stage: &print::StageCode) -> Snippets {
    let mut snippets = Snippets::default();
    for (location, (name, ty)) in ATTRIBUTES.into_iter().enumerate() {
        let (name, ty) = (format!("fx_{name}"), Dialect::Glsl.type_name(ty));
        snippets.add(&name, format!("layout(location = {location}) in {ty} {name};"));
    }
    for value in SceneValue::all() {
        let name = format!("fx_{}", value.name);
        snippets.add(&name, glsl::uniform(value.ty, &name));
    }
    for param in stage.uniforms.iter().map(|&slot| &program.params[slot]) {
        snippets.add(&param.identifier, glsl::uniform(param.ty, &param.identifier));
    }
    for name in stage.textures.iter().map(|&index| texture_name(&program.textures[index])) {
        snippets.add(name, format!("uniform sampler2D {name};"));
    }
    snippets.add_file(glsl::FUNCTIONS);
    snippets.add_file(DEPTH_AT);
    snippets
}

struct Inputs<'a>(&'a Program);

impl Wiring for Inputs<'_> {
    fn input(&self, input: SceneInput, _stage: Stage) -> String {
        let program = self.0;
        match input {
            _ if input.is_per_vertex() && program.domain == Domain::Fullscreen => {
                fullscreen_input(input, Dialect::Glsl)
            }
            SceneInput::Uv => padded_uv(program, Dialect::Glsl, "fx_uv"),
            SceneInput::Position => {
                let grown = growth(program, Dialect::Glsl).map(|by| format!(" * {by}"));
                format!(
                    "(fx_world_from_object * vec4(fx_position{}, 1.0)).xyz",
                    grown.unwrap_or_default()
                )
            }
            SceneInput::Normal => "fx_world_normal(fx_world_from_object, fx_normal)".into(),
            SceneInput::Tangent => "fx_world_tangent(fx_world_from_object, fx_tangent)".into(),
            SceneInput::VertexColor => "fx_color".into(),
            SceneInput::ScreenUv => "gl_FragCoord.xy / fx_screen_size".into(),
            SceneInput::FrontFace => "gl_FrontFacing".into(),
            _ => format!("fx_{}", input.name()),
        }
    }
}
