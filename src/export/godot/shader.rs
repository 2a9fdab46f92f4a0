//! One pass as a `.gdshader` file.

use super::functions::{Function, Functions};
use super::host::GodotHost;
use super::inputs::{self, CORNER, growth, is_varying, pixels_from_units};
use super::state::{PassState, draws_nothing};
use super::uniforms::{self, CENTER, MOBILE_RANGE, SCREEN};
use super::{Asset, Carrier};
use crate::compile::ProgramPass;
use crate::export::File;
use crate::print::{self, Dialect, PassCode};
use crate::types::{Blend, SceneInput, Stage, Type};

const DIALECT: Dialect = Dialect::Godot;

pub fn file(asset: &Asset<'_>, index: usize) -> File {
    let host = GodotHost { asset, functions: Functions::default() };
    let pass = &asset.program.passes[index];
    let state = &asset.states[index];
    let code = print::pass(asset.program, pass, &host);
    let shader = Shader { host: &host, pass, state, code: &code };
    // The entry points come first here, as they decide which functions are declared.
    let entry_points = [shader.vertex(), shader.fragment()].concat();
    let is_spatial = asset.carrier.is_spatial();

    let mut text = format!(
        "// {}\nshader_type {};\nrender_mode {};\n",
        asset.job.banner(),
        if is_spatial { "spatial" } else { "canvas_item" },
        state.render_modes.join(", ")
    );
    text.extend(state.stencil_mode.iter().map(|mode| format!("stencil_mode {mode};\n")));
    let sections = [
        uniforms::declarations(&host, index, &code),
        shader.varyings().iter().map(Varying::declaration).collect(),
        host.functions.declarations(is_spatial),
        print::declarations([&code.vertex, &code.fragment]),
        entry_points,
    ];
    for section in sections.iter().map(|section| section.trim_end()).filter(|s| !s.is_empty()) {
        text.extend(["\n", section, "\n"]);
    }
    File::shader(&asset.shaders[index], text, DIALECT, [&code.vertex, &code.fragment])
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
        let flat = if matches!(self.ty, Type::Int | Type::Mat4) { "flat " } else { "" };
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
                || [SceneInput::Uv, SceneInput::SpriteRect]
                    .iter()
                    .any(|i| stage.inputs.contains(i)))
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
        if self.host.asset.has_padding() {
            opening.push(format!("VERTEX = mix({CENTER}, VERTEX, {});", growth(self.host)));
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
            let arguments = "REGION_RECT, TEXTURE_PIXEL_SIZE, UV, fx_across";
            let rect = self.host.functions.call(Function::SpriteRect, arguments);
            opening.push(DIALECT.declare("fx_rect", Type::Vec4, &rect));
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
        let conversion = Function::to_engine(self.host.asset.program.color_space);
        let color = self.host.functions.call(conversion, &color);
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
    let indented =
        |lines: &[String]| lines.iter().flat_map(|line| ["    ", line, "\n"]).collect::<String>();
    if opening.is_empty() && closing.is_empty() {
        return String::new();
    }
    format!("void {name}() {{\n{}{body}{}}}\n\n", indented(opening), indented(closing))
}
