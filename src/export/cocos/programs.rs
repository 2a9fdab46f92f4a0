//! An effect's `CCProgram` blocks: two for each pass.

use super::caster;
use super::host::CocosHost;
use super::properties::{self, uniform};
use super::webgl1::Webgl1;
use crate::compile::ProgramPass;
use crate::document::Domain;
use crate::export::composite::Composite;
use crate::export::inspector::{Holds, rows};
use crate::export::names::pass_names;
use crate::export::sprite::PIXELS_PER_UNIT;
use crate::export::state::premultiplied_blend;
use crate::export::text::{applicable, fill, indented, paragraphs};
use crate::export::wrapper::{Entries, Snippets, Words, glsl};
use crate::ir::Ty;
use crate::print::{self, Dialect, PassCode};
use crate::types::{ColorSpace, SceneInput, Stage, Type};

const MESH_INCLUDES: &str = "#include <legacy/input-standard>\n#include <legacy/local-batch>\n";
const MESH_OPENING: &str = "    StandardVertInput fx_mesh;
    CCVertInput(fx_mesh);
    mat4 fx_world, fx_upright;
    CCGetWorldMatrixFull(fx_world, fx_upright);
";
const CANVAS_VERTEX: &str = "in vec3 a_position;\nin vec2 a_texCoord;\nin vec4 a_color;\n";
const SPRITE_TEXTURE: &str =
    "#pragma builtin(local)\nlayout(set = 2, binding = 12) uniform sampler2D cc_spriteTexture;\n";
const DERIVATIVES: &str = "#pragma extension([GL_OES_standard_derivatives, __VERSION__ < 300])\n";
const UPWARD: &str = "    fx_upward = sign(dFdy(fx_screen_at.y));\n";

/// What it takes to declare a program.
struct Writer<'a> {
    host: &'a CocosHost<'a>,
    webgl1: Webgl1,
}

/// One stage's own code.
struct Code {
    stage: Stage,
    functions: String,
    /// The entry point's statements, up to and with its `return`.
    body: String,
}

/// Cocos gives each varying one location, so a matrix goes as its columns.
#[derive(Default)]
struct Columns {
    /// Statements for the start of the vertex stage, for its end, and for the fragment stage.
    declarations: String,
    splitting: String,
    joining: String,
}

impl Columns {
    fn of(varyings: &mut Vec<(String, Type)>) -> Self {
        let mut columns = Self::default();
        for (name, ty) in std::mem::take(varyings) {
            let Ty::Matrix(size) = ty.into() else {
                varyings.push((name, ty));
                continue;
            };
            let parts: Vec<String> = (0..size).map(|index| format!("fx_{index}_{name}")).collect();
            for (index, part) in parts.iter().enumerate() {
                columns.splitting += &format!("    {part} = {name}[{index}];\n");
            }
            columns.declarations += &format!("    mat{size} {name};\n");
            columns.joining +=
                &format!("    mat{size} {name} = mat{size}({});\n", parts.join(", "));
            varyings.extend(parts.into_iter().map(|part| (part, Type::of_width(size))));
        }
        columns
    }
}

pub fn all(host: &CocosHost<'_>, codes: &[PassCode]) -> String {
    let program = host.job.program;
    let writer = Writer { host, webgl1: Webgl1::of(program) };
    let block = properties::block(host.job);
    let mut programs = Vec::from_iter((!block.is_empty()).then(|| declare("parameters", &block)));
    let names = pass_names(program);
    match program.domain {
        Domain::Fullscreen => programs.push(writer.fullscreen(codes)),
        _ => programs.extend(
            (program.passes.iter().zip(codes).zip(&names))
                .map(|((pass, code), name)| writer.pass(name, pass, code)),
        ),
    }
    let shadow = |order: usize| fill(include_str!("shadow.effect.in"), &[("name", &names[order])]);
    programs.extend(caster(program).map(shadow));
    paragraphs(programs)
}

fn declare(name: &str, text: &str) -> String {
    format!("CCProgram {name} %{{\n{}}}%\n", indented(text, 2))
}

impl Writer<'_> {
    fn domain(&self) -> Domain {
        self.host.job.program.domain
    }

    fn pass(&self, name: &str, pass: &ProgramPass, code: &PassCode) -> String {
        let Entries { mut varyings, mut vertex, position, mut fragment } =
            Entries::new(code, self.domain(), Dialect::Glsl, self.host);
        let functions = print::declarations([&code.fragment]);
        match self.domain() {
            Domain::Surface => vertex = format!("{MESH_OPENING}{vertex}    fx_at = {position};\n"),
            _ => vertex += &format!("    fx_at = {position} * {PIXELS_PER_UNIT:?};\n"),
        }
        let needs_upward = Words::of([functions.as_str(), &fragment]).has("fx_upward");
        if needs_upward || code.fragment.inputs.contains(&SceneInput::ScreenUv) {
            varyings.push(("fx_screen".to_owned(), Type::Vec3));
            vertex += "    fx_screen = fx_on_screen(fx_at);\n";
            let at = "    vec2 fx_screen_at = fx_screen.xy / fx_screen.z;\n";
            fragment = [at, if needs_upward { UPWARD } else { "" }, &fragment].concat();
        }
        let columns = Columns::of(&mut varyings);
        vertex += &columns.splitting;
        fragment.insert_str(0, &columns.joining);
        vertex += &match pass.state.depth_bias {
            0 => "    return cc_matProj * (cc_matView * vec4(fx_at, 1.0));\n".to_owned(),
            steps => format!("    return fx_project_nearer(fx_at, {steps}.0);\n"),
        };
        fragment += &self.output(pass);
        let body = columns.declarations + &vertex;
        let vertex =
            Code { stage: Stage::Vertex, functions: print::declarations([&code.vertex]), body };
        self.pair(
            name,
            &varyings,
            [vertex, Code { stage: Stage::Fragment, functions, body: fragment }],
        )
    }

    fn output(&self, pass: &ProgramPass) -> String {
        let is_surface = self.domain() == Domain::Surface;
        let lines = [
            (
                self.host.job.program.color_space == ColorSpace::Linear,
                "fx_pixel = fx_encode(fx_pixel);",
            ),
            (is_surface, "fx_pixel = fx_for_target(fx_pixel);"),
            (premultiplied_blend(pass.state.blend).1, "fx_pixel.rgb *= fx_pixel.a;"),
            (is_surface, "return fx_packed(fx_pixel);"),
            (!is_surface, "return fx_pixel;"),
        ];
        applicable(lines).flat_map(|line| ["    ", line, "\n"]).collect()
    }

    fn fullscreen(&self, codes: &[PassCode]) -> String {
        let program = self.host.job.program;
        let Composite { functions, calls } =
            Composite::new(program, codes, Dialect::Glsl, self.host);
        let nodes = print::declarations(codes.iter().map(|code| &code.fragment));
        let functions = paragraphs([nodes, functions]);
        let body = format!(
            "{}    vec4 fx_picture = {};\n{calls}    return {};\n",
            if Words::of([functions.as_str()]).has("fx_upward") { UPWARD } else { "" },
            self.host.in_effect_space("fx_picture_at(fx_screen_at)"),
            if program.color_space == ColorSpace::Linear {
                "fx_encode(fx_picture)"
            } else {
                "fx_picture"
            },
        );
        let cover = "    fx_screen_at = fx_flip(a_texCoord);\n    return fx_cover(fx_screen_at);\n";
        let stages = [
            Code { stage: Stage::Vertex, functions: String::new(), body: cover.to_owned() },
            Code { stage: Stage::Fragment, functions, body },
        ];
        self.pair("screen", &[("fx_screen_at".to_owned(), Type::Vec2)], stages)
    }

    fn pair(&self, name: &str, varyings: &[(String, Type)], stages: [Code; 2]) -> String {
        paragraphs(stages.map(|code| {
            let (ending, direction, entry) = match code.stage {
                Stage::Vertex => ("vs", "out", "vert"),
                Stage::Fragment => ("fs", "in", "frag"),
            };
            let own = [code.functions.as_str(), &code.body];
            let snippets = self.snippets(code.stage).needed_by(&own);
            let words = Words::of(own.into_iter().chain([snippets.as_str()]));
            let text = paragraphs([
                self.head(code.stage, &words),
                glsl::varyings(direction, varyings),
                snippets.clone(),
                self.webgl1.program(&code.functions, entry, &code.body),
            ]);
            declare(&format!("{name}-{ending}"), &text)
        }))
    }

    fn snippets(&self, stage: Stage) -> Snippets {
        let mut snippets = Snippets::default();
        snippets.add_file(include_str!("common.glsl"));
        snippets.add_file(match stage {
            Stage::Vertex => include_str!("vertex.glsl"),
            Stage::Fragment => include_str!("fragment.glsl"),
        });
        snippets
    }

    /// Every pass must declare every property, so the fragment stage names all the textures.
    fn head(&self, stage: Stage, words: &Words<'_>) -> String {
        let job = self.host.job;
        let derives = ["dFdx", "dFdy", "fwidth"].iter().any(|name| words.has(name));
        let (is_vertex, is_surface) = (stage == Stage::Vertex, self.domain() == Domain::Surface);
        let parts = [
            (derives, DERIVATIVES),
            (true, "precision highp float;\n#include <builtin/uniforms/cc-global>\n"),
            (is_vertex && is_surface, MESH_INCLUDES),
            (!properties::block(job).is_empty(), "#include <parameters>\n"),
            (is_vertex && !is_surface, CANVAS_VERTEX),
            (words.has("cc_spriteTexture"), SPRITE_TEXTURE),
        ];
        let mut text: String = applicable(parts).collect();
        for row in rows(job) {
            let Holds::Texture(_, texture) = row.holds else { continue };
            let name = uniform(&texture.identifier);
            if !is_vertex || words.has(&name) {
                text += &format!("uniform sampler2D {name};\n");
            }
        }
        text
    }
}
