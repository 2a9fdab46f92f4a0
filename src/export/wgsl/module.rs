//! The module: every pass's entry points over one set of bindings.

use super::layout::Layout;
use crate::compile::Program;
use crate::document::Domain;
use crate::export::exporter::Job;
use crate::export::names::pass_names;
use crate::export::sprite::{growth, padded_uv};
use crate::export::text::paragraphs;
use crate::export::textures::texture_name;
use crate::export::wrapper::{
    Bindings, Bound, Entries, Wiring, Words, both_stages, fullscreen_input, print_passes, wgsl,
};
use crate::print::{self, Dialect, PassCode};
use crate::types::{SceneInput, Stage};

pub struct Module<'a> {
    pub text: String,
    pub layout: Layout<'a>,
    pub codes: Vec<PassCode>,
}

impl<'a> Module<'a> {
    pub fn new(job: &'a Job<'_>) -> Self {
        let program = job.program;
        let bound = |texture| Bound {
            name: texture_name(texture).to_owned(),
            sampler: wgsl::sampler_name(texture),
            locate: Some("fx_flip"),
            ..Bound::default()
        };
        let host = Bindings {
            program,
            dialect: Dialect::Wgsl,
            params: wgsl::params(program),
            textures: program.textures.iter().map(bound).collect(),
        };
        let codes = print_passes(program, &host);
        let functions = print::declarations(both_stages(&codes));
        let named = codes.iter().zip(pass_names(program)).enumerate();
        let entries = paragraphs(
            named.map(|(order, (code, name))| entry_points(program, order, &name, code)),
        );
        let mut snippets = wgsl::snippets("fx_scene.sprite_rect");
        snippets.add_file(include_str!("functions.wgsl"));
        let helpers = snippets.needed_by(&[&functions, &entries]);
        let layout = Layout::new(job, &Words::of([helpers.as_str(), &entries]));
        let text = paragraphs([
            &format!("// {}", job.banner()),
            wgsl::directive(&codes),
            &layout.declarations,
            &helpers,
            &functions,
            &entries,
        ]);
        Self { text, layout, codes }
    }
}

fn entry_points(program: &Program, order: usize, name: &str, code: &PassCode) -> String {
    let entries = Entries::new(code, program.domain, Dialect::Wgsl, &Inputs(program));
    let (argument, opening, clip) = match program.domain {
        Domain::Fullscreen => (
            "@builtin(vertex_index) fx_index: u32",
            "    let fx_corner = vec2f(f32(fx_index & 1u), f32(fx_index >> 1u)) * 2.0;\n",
            "vec4f(fx_corner * 2.0 - 1.0, 0.0, 1.0)".to_owned(),
        ),
        Domain::Surface | Domain::Sprite => (
            "mesh: FxVertex",
            "",
            format!("fx_scene.clip_from_world * vec4f({}, 1.0)", entries.position),
        ),
    };
    let (result, closing) = ("@location(0) vec4f", "    return fx_pixel;\n".to_owned());
    let parts = wgsl::Parts { argument, opening, clip, varying: None, result, closing };
    wgsl::entry_points(program, (order, name), code, &entries, parts)
}

struct Inputs<'a>(&'a Program);

impl Wiring for Inputs<'_> {
    fn input(&self, input: SceneInput, _stage: Stage) -> String {
        let program = self.0;
        match input {
            _ if input.is_per_vertex() && program.domain == Domain::Fullscreen => {
                fullscreen_input(input, Dialect::Wgsl)
            }
            SceneInput::Uv => padded_uv(program, Dialect::Wgsl, "fx_flip(mesh.uv)"),
            SceneInput::Uv2 => "fx_flip(mesh.uv2)".into(),
            SceneInput::Position => {
                let grown = growth(program, Dialect::Wgsl).map(|by| format!(" * {by}"));
                let grown = grown.unwrap_or_default();
                format!("(fx_scene.world_from_object * vec4f(mesh.position{grown}, 1.0)).xyz")
            }
            SceneInput::Normal => "fx_world_normal(fx_scene.world_from_object, mesh.normal)".into(),
            SceneInput::Tangent => {
                "fx_world_tangent(fx_scene.world_from_object, mesh.tangent)".into()
            }
            SceneInput::VertexColor => "mesh.color".into(),
            SceneInput::ParticleAge | SceneInput::ParticleData => format!("mesh.{}", input.name()),
            SceneInput::ScreenUv => "fx_flip(in.fx_clip.xy / fx_scene.screen_size)".into(),
            SceneInput::FrontFace => "fx_is_front".into(),
            SceneInput::SpriteRect => "fx_sprite_rect()".into(),
            _ => format!("fx_scene.{}", input.name()),
        }
    }
}
