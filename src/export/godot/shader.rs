//! One pass as a `.gdshader` file.

use super::host::GodotHost;
use super::inputs::{self, CORNER, is_varying, pixels_from_units};
use super::state::PassState;
use super::uniforms::{self, CENTER, MOBILE_RANGE, SCREEN};
use super::{Asset, Carrier};
use crate::compile::ProgramPass;
use crate::export::File;
use crate::export::sprite::growth;
use crate::export::state::draws_nothing;
use crate::export::text::{fill, indented, paragraphs};
use crate::export::wrapper::Snippets;
use crate::print::{self, Dialect, PassCode};
use crate::types::{Blend, ColorSpace, SceneInput, Stage, Type};

const DIALECT: Dialect = Dialect::Godot;

pub fn file(asset: &Asset<'_>, index: usize) -> File {
    let host = GodotHost { asset };
    let pass = &asset.program.passes[index];
    let state = &asset.states[index];
    let code = print::pass(asset.program, pass, &host);
    let shader = Shader { host: &host, pass, state, code: &code };
    let entry_points = paragraphs([shader.vertex(), shader.fragment()]);
    let functions = print::declarations([&code.vertex, &code.fragment]);
    let is_spatial = asset.carrier.is_spatial();
    let helpers = helpers(is_spatial).needed_by(&[&functions, &entry_points]);

    let mut head = format!(
        "// {}\nshader_type {};\nrender_mode {};\n",
        asset.job.banner(),
        if is_spatial { "spatial" } else { "canvas_item" },
        state.render_modes.join(", ")
    );
    head.extend(state.stencil_mode.iter().map(|mode| format!("stencil_mode {mode};\n")));
    let text = paragraphs([
        head,
        uniforms::declarations(asset, index, &code, &helpers),
        shader.varyings().iter().map(Varying::declaration).collect(),
        helpers,
        functions,
        entry_points,
    ]);
    File::shader(&asset.shaders[index], text, DIALECT, [&code.vertex, &code.fragment])
}

/// The functions that convert between Godot's conventions and the graph's.
fn helpers(is_spatial: bool) -> Snippets {
    // Whether Godot's own colours are linear depends on the renderer and on the project.
    let is_linear = if is_spatial { "!OUTPUT_IS_SRGB" } else { "fx_grey.r < 0.4" };
    let mut snippets = Snippets::default();
    snippets.add_file(&fill(include_str!("functions.gdshader.in"), &[("is_linear", is_linear)]));
    snippets
}

struct Varying {
    /// The variable that receives it in the fragment stage.
    name: String,
    ty: Type,
    /// An expression at the end of the vertex stage's own code.
    value: String,
}

impl Varying {
    fn carrier(&self) -> String {
        format!("fx_varying_{}", self.name.trim_start_matches("fx_"))
    }

    fn declaration(&self) -> String {
        let flat = if self.ty == Type::Mat4 { "flat " } else { "" };
        format!("varying {flat}{} {};\n", DIALECT.type_name(self.ty), self.carrier())
    }
}

struct Shader<'a> {
    host: &'a GodotHost<'a>,
    pass: &'a ProgramPass,
    state: &'a PassState,
    code: &'a PassCode,
}

impl Shader<'_> {
    fn carrier(&self) -> Carrier {
        self.host.asset.carrier
    }

    fn needs_sprite_rect(&self) -> bool {
        let stage = &self.code.fragment;
        let textures = &self.host.asset.program.textures;
        self.carrier() == Carrier::Sprite
            && (stage.textures.iter().any(|&texture| textures[texture].is_sprite)
                || stage.inputs.contains(&SceneInput::Uv)
                || stage.inputs.contains(&SceneInput::SpriteRect))
    }

    fn varyings(&self) -> Vec<Varying> {
        let varying = |name: &str, ty, value: String| Varying { name: name.to_owned(), ty, value };
        let inputs = self.code.fragment.inputs.iter().filter(|&&input| is_varying(input));
        let inputs = inputs.map(|&input| {
            let value = if self.code.vertex.inputs.contains(&input) {
                input.name().to_owned()
            } else {
                inputs::value(self.host, input, Stage::Vertex)
            };
            varying(input.name(), input.ty(), value)
        });
        let own =
            self.code.varyings.iter().map(|own| varying(&own.name, own.ty, own.value.clone()));
        let across =
            self.needs_sprite_rect().then(|| varying("fx_across", Type::Vec2, CORNER.into()));
        across.into_iter().chain(inputs).chain(own).collect()
    }

    fn definition(&self, input: SceneInput, stage: Stage) -> String {
        DIALECT.declare(input.name(), input.ty(), &inputs::value(self.host, input, stage))
    }

    fn vertex(&self) -> String {
        let stage = &self.code.vertex;
        let mut opening = Vec::new();
        if let Some(growth) = growth(self.host.asset.program, DIALECT) {
            opening.push(format!("VERTEX = mix({CENTER}, VERTEX, {growth});"));
        }
        opening.extend(stage.inputs.iter().map(|&input| self.definition(input, Stage::Vertex)));
        let mut closing: Vec<String> = (self.varyings().iter())
            .map(|varying| format!("{} = {};", varying.carrier(), varying.value))
            .collect();
        closing.extend(self.placement());
        entry_point("vertex", &opening, &stage.body, &closing)
    }

    fn placement(&self) -> Vec<String> {
        match (self.carrier(), &self.code.position) {
            (Carrier::CameraQuad, _) => vec!["POSITION = vec4(VERTEX.xy, 1.0, 1.0);".into()],
            (Carrier::Mesh, Some(moved)) => vec![
                "// As an offset, so that a vertex left in place has the same depth in every pass."
                    .into(),
                format!("vec3 fx_offset = {moved} - (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;"),
                "VERTEX = (MODELVIEW_MATRIX * vec4(VERTEX, 1.0)).xyz + mat3(VIEW_MATRIX) * fx_offset;"
                    .into(),
                "NORMAL = MODELVIEW_NORMAL_MATRIX * NORMAL;".into(),
            ],
            (_, Some(moved)) => vec![format!("VERTEX = ({moved}).xy * {};", pixels_from_units())],
            (_, None) => Vec::new(),
        }
    }

    fn fragment(&self) -> String {
        let stage = &self.code.fragment;
        let mut opening: Vec<String> = (self.varyings().iter())
            .map(|varying| DIALECT.declare(&varying.name, varying.ty, &varying.carrier()))
            .collect();
        if self.needs_sprite_rect() {
            let rect = "fx_sprite_rect(REGION_RECT, TEXTURE_PIXEL_SIZE, UV, fx_across)";
            opening.push(DIALECT.declare("fx_rect", Type::Vec4, rect));
        }
        let direct = stage.inputs.iter().filter(|&&input| !is_varying(input));
        opening.extend(direct.map(|&input| self.definition(input, Stage::Fragment)));

        let mut closing = self.depth_bias();
        closing.extend(self.output());
        if let Some(clip) = &self.code.clip {
            closing.extend([format!("if ({clip} < 0.0) {{"), "    discard;".into(), "}".into()]);
        }
        entry_point("fragment", &opening, &stage.body, &closing)
    }

    /// Godot has no depth bias, so this does the hardware's sum. Nearer is greater there.
    fn depth_bias(&self) -> Vec<String> {
        let steps = self.pass.state.depth_bias;
        if steps == 0 {
            return Vec::new();
        }
        vec![
            "float fx_slope = max(abs(dFdx(FRAGCOORD.z)), abs(dFdy(FRAGCOORD.z)));".into(),
            format!("DEPTH = FRAGCOORD.z + {steps}.0 * (fx_slope + 0.0000001);"),
        ]
    }

    fn output(&self) -> Vec<String> {
        let state = &self.pass.state;
        let mut color = self.code.color.clone();
        let mut alpha = self.code.alpha.as_str();
        if self.state.blends_itself {
            let behind = self.host.engine_color(&format!("textureLod({SCREEN}, SCREEN_UV, 0.0)"));
            color = match state.blend {
                Blend::Premultiplied => format!("{color} + {behind}.rgb * (1.0 - ({alpha}))"),
                Blend::Additive => format!("{behind}.rgb + ({color}) * ({alpha})"),
                Blend::Multiply => format!("{behind}.rgb * ({color})"),
                _ => format!("mix({behind}.rgb, {color}, {alpha})"),
            };
        }
        if draws_nothing(state) {
            alpha = "0.0";
        } else if self.state.blends_itself || state.blend == Blend::Multiply {
            // Godot multiplies the picture's alpha too.
            alpha = "1.0";
        }
        let color = match self.host.asset.program.color_space {
            ColorSpace::Linear => format!("fx_from_linear({color})"),
            ColorSpace::Gamma => format!("fx_from_gamma({color})"),
        };
        if !self.carrier().is_spatial() {
            return vec![format!("COLOR = vec4({color}, {alpha});")];
        }
        let alpha = self.state.is_transparent.then(|| format!("ALPHA = {alpha};"));
        let mut lines = vec![format!("ALBEDO = {color};")];
        if self.state.multiplies_in_3d {
            let renderer = "#if CURRENT_RENDERER == RENDERER_MOBILE".to_owned();
            lines.extend([renderer, format!("ALBEDO *= {MOBILE_RANGE};"), "#endif".to_owned()]);
        }
        lines.extend(alpha);
        lines
    }
}

/// Nothing at all for an entry point with nothing to do.
fn entry_point(name: &str, opening: &[String], body: &str, closing: &[String]) -> String {
    if opening.is_empty() && closing.is_empty() {
        return String::new();
    }
    let [opening, closing] = [opening, closing].map(|lines| indented(&lines.join("\n"), 4));
    format!("void {name}() {{\n{opening}{body}{closing}}}")
}
