//! The module: every pass's entry points over one set of bindings.

use super::layout::Layout;
use crate::compile::{Program, ProgramPass};
use crate::document::Domain;
use crate::export::exporter::Job;
use crate::export::text::pass_names;
use crate::export::wrapper::{
    Bindings, Bound, Entries, Snippets, Wiring, fullscreen_input, growth, padded_uv, paragraphs,
    texture_name, wgsl,
};
use crate::print::{self, Dialect, PassCode};
use crate::types::{SceneInput, Stage};

const SPRITE_RECT: &str = "// From the bottom-left, as the graph sees it.
fn fx_sprite_rect() -> vec4f {
    let rect = fx_scene.sprite_rect;
    return vec4f(rect.x, 1.0 - rect.y - rect.w, rect.zw);
}";

pub struct Module<'a> {
    pub text: String,
    pub layout: Layout<'a>,
    pub passes: Vec<PrintedPass>,
}

pub struct PrintedPass {
    pub code: PassCode,
    pub vertex_name: String,
    pub fragment_name: String,
    text: String,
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
        let named = program.passes.iter().zip(pass_names(program)).enumerate();
        let passes: Vec<PrintedPass> = named
            .map(|(order, (pass, name))| PrintedPass::new(&host, pass, order, &name))
            .collect();

        let stages = passes.iter().flat_map(|pass| [&pass.code.vertex, &pass.code.fragment]);
        let functions = print::declarations(stages);
        let entries = paragraphs(passes.iter().map(|pass| &pass.text));
        let mut snippets = Snippets::default();
        for file in [SPRITE_RECT, wgsl::FUNCTIONS, include_str!("functions.wgsl")] {
            snippets.add_file(file);
        }
        let helpers = snippets.needed_by(&[&functions, &entries]);
        let layout = Layout::new(job, &[&helpers, &entries]);
        let text = paragraphs([
            &format!("// {}", job.banner()),
            wgsl::directive(passes.iter().map(|pass| &pass.code)),
            &layout.declarations,
            &helpers,
            &functions,
            &entries,
        ]);
        Self { text, layout, passes }
    }
}

impl PrintedPass {
    fn new(host: &Bindings<'_>, pass: &ProgramPass, order: usize, name: &str) -> Self {
        let program = host.program;
        let code = print::pass(program, pass, host);
        let Entries { varyings, vertex, position, fragment } =
            Entries::new(&code, program.domain, Dialect::Wgsl, &Inputs(program));
        let (vertex_name, fragment_name) =
            (format!("fx_vertex_{name}"), format!("fx_fragment_{name}"));
        let (argument, opening, clip) = match program.domain {
            Domain::Fullscreen => (
                "@builtin(vertex_index) fx_index: u32",
                "    let fx_corner = vec2f(f32(fx_index & 1u), f32(fx_index >> 1u)) * 2.0;\n",
                "vec4f(fx_corner * 2.0 - 1.0, 0.0, 1.0)".to_owned(),
            ),
            _ => {
                ("mesh: FxVertex", "", format!("fx_scene.clip_from_world * vec4f({position}, 1.0)"))
            }
        };
        let facing = wgsl::facing_argument(&code);
        let between = wgsl::varyings_name(program, order);
        let text = paragraphs([
            wgsl::structure(&between, wgsl::varyings(program, &varyings)),
            format!(
                "@vertex\nfn {vertex_name}({argument}) -> {between} {{\n    var out: {between};\n\
                 {opening}{vertex}    out.fx_clip = {clip};\n    return out;\n}}"
            ),
            format!(
                "@fragment\nfn {fragment_name}(in: {between}{facing}) -> @location(0) vec4f {{\n\
                 {fragment}    return fx_pixel;\n}}"
            ),
        ]);
        Self { code, vertex_name, fragment_name, text }
    }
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
