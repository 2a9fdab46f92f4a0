//! The object that tells the module's runtime about one effect.

use super::shader::{Shaders, uniform_name};
use super::state;
use crate::compile::Program;
use crate::document::Domain;
use crate::export::exporter::Job;
use crate::export::text::{pass_names, quoted};
use crate::export::wrapper::description::{Parameter, Summary, inline_json};
use crate::export::wrapper::{Words, drawn_state, growth, used_textures};
use crate::print::Dialect;
use crate::types::{Blend, Filter, Wrap};

/// Each of the runtime's functions, after the words of a shader that call for it.
const FEEDS: [(&[&str], &str); 5] = [
    (&["fx_time"], "feedTime"),
    (&["fx_viewport", "fx_world_from_view", "fx_view_from_clip", "fx_camera_slope"], "feedView"),
    (&["fx_light_direction", "fx_light_color", "fx_ambient_color"], "feedLight"),
    (&["fx_sprite_rect", "fx_quad_center"], "feedSprite"),
    (&["fx_scene_color", "fx_scene_depth"], "feedScene"),
];
const COMPLETIONS: [(&[&str], &str); 3] = [
    (&["fx_vertex_color"], "addWhite"),
    (&["fx_posed_tangent"], "addTangents"),
    (&["uv1"], "addSecondUv"),
];

pub struct Needs {
    pub feeds: Vec<&'static str>,
    pub completions: Vec<&'static str>,
    /// The parameter that holds the ground's height.
    ground: Option<usize>,
}

impl Needs {
    pub fn new(program: &Program, words: &Words<'_>, ground: Option<usize>) -> Self {
        let called = |table: &[(&[&str], &'static str)]| -> Vec<&str> {
            let used = table.iter().filter(|(names, _)| names.iter().any(|name| words.has(name)));
            used.map(|(_, function)| *function).collect()
        };
        let mut feeds = called(&FEEDS);
        feeds.extend(ground.map(|_| "feedGround"));
        feeds.extend(
            program.passes.iter().find_map(|pass| pass.state.stencil).map(|_| "checkStencil"),
        );
        Self { feeds, completions: called(&COMPLETIONS), ground }
    }
}

pub fn text(job: &Job<'_>, shaders: &[Shaders], needs: &Needs) -> String {
    let program = job.program;
    let is_fullscreen = program.domain == Domain::Fullscreen;
    let mut fields = vec![
        format!("colorSpace: {}", quoted(Summary::of(job).color_space)),
        format!("parameters: {}", list(Parameter::all(program).iter().map(inline_json))),
        format!("textures: {}", list(textures(job))),
        format!("completions: [{}]", needs.completions.join(", ")),
        format!("feeds: [{}]", needs.feeds.join(", ")),
    ];
    let moves = program.passes.iter().any(|pass| pass.position.is_some());
    if moves || is_fullscreen || growth(program, Dialect::Glsl).is_some() {
        fields.push("leavesBounds: true".to_owned());
    }
    let reads_scene = needs.feeds.contains(&"feedScene");
    let is_shaped =
        program.passes.first().is_some_and(|pass| pass.position.or(pass.clip).is_some());
    if is_shaped && program.domain == Domain::Surface && !reads_scene {
        fields.push("shapesShadow: true".to_owned());
    }
    fields.extend(
        needs
            .ground
            .map(|slot| format!("groundHeight: {}", quoted(&program.params[slot].identifier))),
    );
    fields
        .push(format!("passes: {}", list(passes(program, shaders, is_fullscreen || reads_scene))));
    format!("/** @type {{Definition}} */\nconst DEFINITION = {};", block(('{', '}'), 0, fields))
}

/// Items on lines of their own, for a block that stands at `depth`.
fn block(
    (open, close): (char, char),
    depth: usize,
    items: impl IntoIterator<Item = String>,
) -> String {
    let indent = "  ".repeat(depth);
    let lines: String = items.into_iter().map(|item| format!("{indent}  {item},\n")).collect();
    if lines.is_empty() {
        format!("{open}{close}")
    } else {
        format!("{open}\n{lines}{indent}{close}")
    }
}

fn list(items: impl IntoIterator<Item = String>) -> String {
    block(('[', ']'), 1, items)
}

fn textures(job: &Job<'_>) -> Vec<String> {
    let described = used_textures(job.program).into_iter().filter_map(|(index, texture)| {
        let (image, settings) = (job.image(index)?, &texture.settings);
        let name = texture.param.as_ref().map_or(&texture.identifier, |(name, _)| name);
        let wrap = match settings.wrap {
            Wrap::Repeat => "Repeat",
            Wrap::Clamp => "ClampToEdge",
            Wrap::Mirror => "MirroredRepeat",
        };
        let fields = [
            format!("name: {}", quoted(name)),
            format!("identifier: {}", quoted(&uniform_name(texture))),
            format!("source: {}", quoted(if texture.is_sprite { "sprite" } else { "image" })),
            // Bundlers know this form, and carry the image along.
            format!("url: new URL({}, import.meta.url)", quoted(&format!("./{}", image.path))),
            format!("srgb: {}", image.decoded),
            format!("mipmaps: {}", settings.mipmaps),
            format!("wrap: THREE.{wrap}Wrapping"),
            format!(
                "filter: THREE.{}Filter",
                if settings.filter == Filter::Linear { "Linear" } else { "Nearest" }
            ),
        ];
        Some(block(('{', '}'), 2, fields))
    });
    described.collect()
}

fn passes(program: &Program, shaders: &[Shaders], mut is_late: bool) -> Vec<String> {
    let described = program.passes.iter().zip(shaders).zip(pass_names(program)).map(
        |((pass, shaders), name)| {
            // Three draws all that is opaque first, so whatever follows a blended pass must wait too.
            is_late |= pass.state.blend != Blend::Opaque;
            let words = Words::of([shaders.vertex.as_str()]);
            // Three writes a material's name into its shader, so the artist's own text cannot be it.
            let mut fields = vec![format!("name: {}", quoted(&name))];
            fields.extend(state::properties(&drawn_state(program, pass), is_late));
            fields.extend(words.has("fx_vertex_color").then(|| "vertexColors: true".to_owned()));
            let defines = [("fx_posed_tangent", "USE_TANGENT: true"), ("uv1", "USE_UV1: true")];
            let defines: Vec<&str> =
                defines.into_iter().filter(|(word, _)| words.has(word)).map(|it| it.1).collect();
            fields.extend(
                (!defines.is_empty()).then(|| format!("defines: {{ {} }}", defines.join(", "))),
            );
            // The printer keeps backticks, dollars and backslashes out of its comments.
            fields.push(format!("vertexShader: /* glsl */ `\n{}`", shaders.vertex));
            fields.push(format!("fragmentShader: /* glsl */ `\n{}`", shaders.fragment));
            block(('{', '}'), 2, fields)
        },
    );
    described.collect()
}
