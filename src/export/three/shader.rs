//! The two stages of one pass, for a `ShaderMaterial`.

use crate::compile::{Program, ProgramPass, ProgramTexture, TextureSource};
use crate::document::Domain;
use crate::export::sprite::{growth, padded_uv};
use crate::export::state::premultiplied_blend;
use crate::export::textures::texture_name;
use crate::export::wrapper::glsl::{self, Parts, Shaders};
use crate::export::wrapper::{Bindings, Bound, Entries, Snippets, Wiring, fullscreen_input};
use crate::print::{self, Dialect};
use crate::types::{ColorSpace, Cull, SceneInput, Stage, Type};

const VERTEX_HEAD: &str = "#include <common>
#include <batching_pars_vertex>
#include <morphtarget_pars_vertex>
#include <skinning_pars_vertex>
#include <logdepthbuf_pars_vertex>";

/// What the runtime's feeds set.
const FED: [(&str, Type); 11] = [
    ("fx_time", Type::Float),
    ("fx_viewport", Type::Vec4),
    ("fx_world_from_view", Type::Mat4),
    ("fx_view_from_clip", Type::Mat4),
    ("fx_camera_slope", Type::Vec2),
    ("fx_camera_far", Type::Float),
    ("fx_light_direction", Type::Vec3),
    ("fx_light_color", Type::Vec3),
    ("fx_ambient_color", Type::Vec3),
    ("fx_sprite_rect", Type::Vec4),
    ("fx_quad_center", Type::Vec3),
];

/// Three declares names of its own, such as `color`, that a parameter may have too.
pub fn uniform_name(texture: &ProgramTexture) -> String {
    match texture.source {
        TextureSource::SceneColor | TextureSource::SceneDepth => texture_name(texture).to_owned(),
        _ => format!("fx_map_{}", texture.identifier),
    }
}

pub fn shaders(program: &Program, pass: &ProgramPass) -> Shaders {
    let is_gamma = program.color_space == ColorSpace::Gamma;
    let bound = |texture: &ProgramTexture| {
        let is_scene = texture.source == TextureSource::SceneColor;
        Bound {
            name: uniform_name(texture),
            locate: (program.domain == Domain::Surface && !is_scene).then_some("fx_orient"),
            convert: (is_scene && is_gamma).then(|| "fx_encode".to_owned()),
            ..Bound::default()
        }
    };
    let host = Bindings {
        program,
        dialect: Dialect::Glsl,
        params: glsl::params(program, "params."),
        textures: program.textures.iter().map(bound).collect(),
    };
    let code = print::pass(program, pass, &host);
    let entries = Entries::new(&code, program.domain, Dialect::Glsl, &Inputs { program, pass });
    let placing = format!(
        "    gl_Position = projectionMatrix * (viewMatrix * vec4({}, 1.0));\n    \
             #include <logdepthbuf_vertex>\n",
        entries.position
    );
    let closing = &output(program, pass);
    let parts = match program.domain {
        Domain::Fullscreen => [
            Parts {
                head: "",
                opening: "    vec2 fx_corner = uv;\n",
                closing: "    gl_Position = vec4(position.xy, 0.0, 1.0);\n",
            },
            Parts { head: "", opening: "", closing },
        ],
        Domain::Surface | Domain::Sprite => [
            Parts { head: VERTEX_HEAD, opening: "", closing: &placing },
            Parts {
                head: "#include <logdepthbuf_pars_fragment>",
                opening: "    #include <logdepthbuf_fragment>\n",
                closing,
            },
        ],
    };
    Shaders::new(program, code, &entries, parts, |_| snippets(program))
}

fn output(program: &Program, pass: &ProgramPass) -> String {
    let linear = match program.color_space {
        ColorSpace::Linear => "    gl_FragColor = fx_pixel;\n    #include <tonemapping_fragment>\n",
        ColorSpace::Gamma => "    gl_FragColor = fx_decode(fx_pixel);\n",
    };
    let (_, premultiplies) = premultiplied_blend(pass.state.blend);
    let faded = if premultiplies { "    gl_FragColor.rgb *= gl_FragColor.a;\n" } else { "" };
    format!("{linear}    #include <colorspace_fragment>\n{faded}")
}

fn snippets(program: &Program) -> Snippets {
    let mut snippets = Snippets::default();
    snippets.add("fx_particle_age", "in float fx_particle_age;");
    snippets.add("fx_particle_data", "in vec4 fx_particle_data;");
    let field = |(name, ty)| format!("    {} {name};\n", Dialect::Glsl.type_name(ty));
    let fields: String = program.params.iter().map(|it| field((&it.identifier, it.ty))).collect();
    snippets.add("FxParams", format!("struct FxParams {{\n{fields}}};"));
    snippets.add("params", "uniform FxParams params;");
    for name in program.textures.iter().map(uniform_name) {
        snippets.add(&name, format!("uniform sampler2D {name};"));
    }
    for (name, ty) in FED {
        snippets.add(name, glsl::uniform(ty, name));
    }
    snippets.add_file(glsl::FUNCTIONS);
    snippets.add_file(include_str!("functions.glsl"));
    snippets
}

struct Inputs<'a> {
    program: &'a Program,
    pass: &'a ProgramPass,
}

impl Wiring for Inputs<'_> {
    fn input(&self, input: SceneInput, _stage: Stage) -> String {
        let program = self.program;
        match input {
            _ if input.is_per_vertex() && program.domain == Domain::Fullscreen => {
                fullscreen_input(input, Dialect::Glsl)
            }
            // The new variable hides the attribute only after this expression.
            SceneInput::Uv if program.domain == Domain::Sprite => {
                padded_uv(program, Dialect::Glsl, "uv")
            }
            SceneInput::Uv => "fx_orient(uv)".into(),
            SceneInput::Uv2 => "fx_orient(uv1)".into(),
            SceneInput::Position => {
                let own = match growth(program, Dialect::Glsl) {
                    Some(growth) => format!("mix(fx_quad_center, fx_posed_position(), {growth})"),
                    None => "fx_posed_position()".into(),
                };
                format!("(fx_world_from_object() * vec4({own}, 1.0)).xyz")
            }
            SceneInput::Normal => {
                "fx_world_normal(fx_world_from_object(), fx_posed_normal())".into()
            }
            SceneInput::Tangent => {
                "fx_world_tangent(fx_world_from_object(), fx_posed_tangent())".into()
            }
            SceneInput::VertexColor => match program.color_space {
                ColorSpace::Linear => "fx_vertex_color()".into(),
                ColorSpace::Gamma => "fx_encode(fx_vertex_color())".into(),
            },
            SceneInput::ScreenUv => "(gl_FragCoord.xy - fx_viewport.xy) / fx_viewport.zw".into(),
            SceneInput::ScreenSize => "fx_viewport.zw".into(),
            // To draw back faces, three turns the winding round.
            SceneInput::FrontFace if self.pass.state.cull == Cull::Front => {
                "!gl_FrontFacing".into()
            }
            SceneInput::FrontFace => "gl_FrontFacing".into(),
            SceneInput::CameraPosition => "fx_world_from_view[3].xyz".into(),
            SceneInput::WorldFromObject => "fx_world_from_object()".into(),
            _ => format!("fx_{}", input.name()),
        }
    }

    /// Only the vertex stage knows an instance's transform.
    fn is_varying(&self, input: SceneInput) -> bool {
        input.is_per_vertex() || input == SceneInput::WorldFromObject
    }
}
