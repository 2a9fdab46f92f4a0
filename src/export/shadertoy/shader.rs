//! The pasteable code. Parameters become constants, and blending becomes arithmetic.

use crate::compile::{Program, ProgramParam, ProgramPass, TextureSource};
use crate::document::{Background, Domain};
use crate::export::exporter::Job;
use crate::export::names::pass_names;
use crate::export::sprite::padded_uv;
use crate::export::text::paragraphs;
use crate::export::textures::used_textures;
use crate::export::wrapper::{Bindings, Bound, Entries, Snippets, Wiring, glsl, print_passes};
use crate::export::{File, params};
use crate::print::comment_text;
use crate::print::{self, Dialect, PassCode};
use crate::types::{BlendFactor, ColorMask, ColorSpace, Filter, SceneInput, Stage, Type, Wrap};

/// The expression for each scene input that Shadertoy has.
pub fn value(input: SceneInput) -> Option<&'static str> {
    Some(match input {
        SceneInput::Uv | SceneInput::Uv2 | SceneInput::ScreenUv => "fragCoord / iResolution.xy",
        SceneInput::ScreenSize => "iResolution.xy",
        SceneInput::Time => "mod(iTime, 3600.0)",
        SceneInput::VertexColor => "vec4(1.0)",
        SceneInput::FrontFace => "true",
        SceneInput::SpriteRect => "fx_sprite_rect",
        _ => return None,
    })
}

pub fn file(job: &Job<'_>) -> File {
    let program = job.program;
    let (host, channels) = bind(job);
    let codes = print_passes(program, &host);
    let names: Vec<String> =
        pass_names(program).iter().map(|name| format!("fx_draw_{name}")).collect();
    let passes = program.passes.iter().zip(&codes).zip(&names);
    let passes =
        paragraphs(passes.map(|((pass, code), name)| pass_function(program, pass, code, name)));
    let main = main_image(job, &host, &names);
    let functions = print::declarations(codes.iter().map(|code| &code.fragment));

    let mut snippets = Snippets::default();
    snippets.add("fx_sprite_rect", "const vec4 fx_sprite_rect = vec4(0.0, 0.0, 1.0, 1.0);");
    snippets.add_file(glsl::FUNCTIONS);
    snippets.add_file(include_str!("functions.glsl"));
    let text = paragraphs([
        &format!("// {}\n{channels}", job.banner()),
        &constants(program),
        &snippets.needed_by(&[&functions, &passes, &main]),
        &functions,
        &passes,
        &main,
    ]);
    File::shader(
        job.path("shadertoy.glsl"),
        text,
        Dialect::Glsl,
        codes.iter().map(|code| &code.fragment),
    )
}

/// The host, and a comment that says what each channel must hold.
fn bind<'a>(job: &Job<'a>) -> (Bindings<'a>, String) {
    let program = job.program;
    let mut textures: Vec<Bound> = program.textures.iter().map(|_| Bound::default()).collect();
    let mut comment = String::new();
    for (channel, (index, texture)) in used_textures(program).into_iter().enumerate() {
        let image = job.image(index);
        let is_decoded =
            image.map_or(program.color_space == ColorSpace::Linear, |image| image.decoded);
        textures[index].name = format!("iChannel{channel}");
        textures[index].convert = is_decoded.then(|| "fx_decode".to_owned());
        let is_filtered = texture.settings.filter == Filter::Linear;
        textures[index].reader = (is_decoded && is_filtered).then_some("fx_read_decoded");
        let filter = match texture.settings.filter {
            Filter::Nearest => "nearest",
            Filter::Linear if texture.settings.mipmaps => "mipmap",
            Filter::Linear => "linear",
        };
        let wrap = if texture.settings.wrap == Wrap::Repeat { "repeat" } else { "clamp" };
        let holds = image.map_or("the picture behind the effect", |image| &image.path);
        comment +=
            &format!("// iChannel{channel}: {holds} (filter {filter}, wrap {wrap}, VFlip on)\n");
    }
    (
        Bindings { program, dialect: Dialect::Glsl, params: glsl::params(program, ""), textures },
        comment,
    )
}

fn constants(program: &Program) -> String {
    let constant = |(param, value): (&ProgramParam, &[f32; 4])| {
        let label = (param.name != param.identifier).then(|| param.name.clone());
        let range = params::slider(param).map(|(from, to)| format!("{from} to {to}"));
        let notes: Vec<String> =
            [label, range, params::description(param)].into_iter().flatten().collect();
        let comment = if notes.is_empty() {
            String::new()
        } else {
            format!(" // {}", comment_text(&notes.join("; ")))
        };
        let value = Dialect::Glsl.literal(param.ty, *value);
        format!(
            "const {} {} = {value};{comment}\n",
            Dialect::Glsl.type_name(param.ty),
            param.identifier
        )
    };
    program.params.iter().zip(&program.uniforms).map(constant).collect()
}

fn pass_function(program: &Program, pass: &ProgramPass, code: &PassCode, name: &str) -> String {
    let body = Entries::new(code, Domain::Fullscreen, Dialect::Glsl, &Inputs(program)).fragment;
    let blended = match pass.state.blend.factors() {
        None => "fx_pixel".to_owned(),
        Some(factors) => {
            let color =
                sum([("fx_pixel.rgb", factors.color.0), ("fx_behind.rgb", factors.color.1)], "rgb");
            let alpha =
                sum([("fx_pixel.a", factors.alpha.0), ("fx_behind.a", factors.alpha.1)], "a");
            format!("vec4({color}, {alpha})")
        }
    };
    let result = match pass.state.color_mask {
        ColorMask(true, true, true, true) => blended,
        ColorMask(r, g, b, a) => format!("mix(fx_behind, {blended}, bvec4({r}, {g}, {b}, {a}))"),
    };
    format!("vec4 {name}(vec2 fragCoord, vec4 fx_behind) {{\n{body}    return {result};\n}}")
}

/// The blend equation for the colour's or the alpha's `channels`.
fn sum(terms: [(&str, BlendFactor); 2], channels: &str) -> String {
    use BlendFactor::*;
    let terms = terms.into_iter().filter(|(_, factor)| *factor != Zero).map(|(value, factor)| {
        let weight = match factor {
            Zero | One => return value.to_owned(),
            SrcColor | OneMinusSrcColor => format!("fx_pixel.{channels}"),
            DstColor | OneMinusDstColor => format!("fx_behind.{channels}"),
            SrcAlpha | OneMinusSrcAlpha => "fx_pixel.a".to_owned(),
            DstAlpha | OneMinusDstAlpha => "fx_behind.a".to_owned(),
        };
        match factor {
            SrcColor | DstColor | SrcAlpha | DstAlpha => format!("{value} * {weight}"),
            _ => format!("{value} * (1.0 - {weight})"),
        }
    });
    let terms: Vec<String> = terms.collect();
    if terms.is_empty() { "vec3(0.0)".to_owned() } else { terms.join(" + ") }
}

fn main_image(job: &Job<'_>, host: &Bindings<'_>, passes: &[String]) -> String {
    let program = job.program;
    let mut textures = program.textures.iter().zip(&host.textures);
    let scene = textures
        .find(|(it, bound)| it.source == TextureSource::SceneColor && !bound.name.is_empty());
    let background = match (scene, &job.effect.scene.background) {
        (Some((_, bound)), _) => {
            format!("vec4(texture({}, fragCoord / iResolution.xy).rgb, 1.0)", bound.name)
        }
        (None, &Background::Color(r, g, b, _)) => Dialect::Glsl.literal(Type::Vec4, [r, g, b, 1.0]),
        (None, _) => Dialect::Glsl.literal(Type::Vec4, [0.0, 0.0, 0.0, 1.0]),
    };
    let (background, result) = match program.color_space {
        ColorSpace::Linear => (format!("fx_decode({background})"), "fx_encode(fx_color)"),
        ColorSpace::Gamma => (background, "fx_color"),
    };
    let calls: String = passes
        .iter()
        .map(|name| format!("    fx_color = {name}(fragCoord, fx_color);\n"))
        .collect();
    format!(
        "void mainImage(out vec4 fragColor, in vec2 fragCoord) {{\n    vec4 fx_color = {background};\n\
         {calls}    fragColor = vec4({result}.rgb, 1.0);\n}}"
    )
}

struct Inputs<'a>(&'a Program);

impl Wiring for Inputs<'_> {
    fn input(&self, input: SceneInput, _stage: Stage) -> String {
        let value = value(input).unwrap_or_default();
        if input == SceneInput::Uv {
            padded_uv(self.0, Dialect::Glsl, value)
        } else {
            value.to_owned()
        }
    }

    fn is_varying(&self, _input: SceneInput) -> bool {
        false
    }

    fn rejection(&self) -> &'static str {
        "return fx_behind"
    }
}
