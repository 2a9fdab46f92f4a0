//! A shader's uniforms, laid out for Godot's inspector.

use glam::Vec3;

use super::Asset;
use super::functions::Function;
use super::host::{GodotHost, engine_scale};
use crate::compile::{ProgramTexture, TextureSource};
use crate::document::{Param, Rgba};
use crate::export::params::{authored, description, is_color, slider};
use crate::export::text::snake_case;
use crate::print::{Dialect, PassCode, comment_text};
use crate::types::{ColorSpace, Filter, SceneInput, Type, Wrap};

pub const SCREEN: &str = "fx_screen";
/// The ground's height under one mesh, and 1 once the ground script has found it.
pub const GROUND: &str = "fx_ground";
/// The point that padding grows a sprite about.
pub const CENTER: &str = "fx_center";
/// What the Mobile renderer divides colours by.
pub const MOBILE_RANGE: &str = "fx_mobile_range";

struct Uniform<'a> {
    /// The parameter behind it, with its name as typed.
    param: Option<(&'a str, &'a Param)>,
    identifier: &'a str,
    help: Option<String>,
    declaration: String,
}

/// The first pass declares what every pass reads, so that one material holds it all.
pub fn declarations(host: &GodotHost<'_>, pass: usize, code: &PassCode) -> String {
    let asset = host.asset;
    let stages = [&code.vertex, &code.fragment];
    let numbers = (0..asset.program.params.len())
        .filter(|slot| pass == 0 || stages.iter().any(|stage| stage.uniforms.contains(slot)))
        .map(|slot| number(asset, slot));
    let images = material_textures(asset)
        .filter(|(index, _)| pass == 0 || stages.iter().any(|stage| stage.textures.contains(index)))
        .map(|(index, texture)| image(asset, index, texture));
    let mut uniforms: Vec<Uniform<'_>> = numbers.chain(images).collect();
    uniforms.sort_by_key(|uniform| uniform.param.map(|(name, param)| (param.order, name)));

    let mut groups = vec![None];
    for uniform in &uniforms {
        if !groups.contains(&uniform.group()) {
            groups.push(uniform.group());
        }
    }
    let mut text = String::new();
    for group in groups {
        // No keyword of Godot's has a capital.
        let name = group.map(snake_case).map(|name| name[..1].to_uppercase() + &name[1..]);
        text.extend(name.map(|name| format!("\ngroup_uniforms {name};\n")));
        text.extend(uniforms.iter().filter(|uniform| uniform.group() == group).map(Uniform::text));
    }
    let automatic = automatic(host, pass, code);
    if !automatic.is_empty() {
        text += "\ngroup_uniforms Automatic;\n";
        text.extend(automatic.iter().flat_map(|line| [line, "\n"]));
    }
    text.trim_start().to_owned()
}

/// The textures that the material binds, by their index.
pub fn material_textures<'a>(
    asset: &Asset<'a>,
) -> impl Iterator<Item = (usize, &'a ProgramTexture)> + use<'a> {
    let job = asset.job;
    let textures = asset.program.textures.iter().enumerate();
    textures.filter(move |(index, texture)| !texture.is_sprite && job.image(*index).is_some())
}

/// A parameter's default in Godot's terms: its components, as numbers or `true` and `false`.
pub fn default_components(asset: &Asset<'_>, slot: usize) -> String {
    let param = &asset.program.params[slot];
    let scale = engine_scale(asset, slot).unwrap_or([1.0; 4]);
    let numbers = authored(param).into_iter().zip(scale).map(|(number, scale)| number * scale);
    let component = |number: f32| match param.ty {
        Type::Bool => (number != 0.0).to_string(),
        Type::Int => (number as i32).to_string(),
        _ => format!("{number:?}"),
    };
    let width = param.ty.width().unwrap_or(1);
    numbers.take(width.into()).map(component).collect::<Vec<_>>().join(", ")
}

impl<'a> Uniform<'a> {
    fn group(&self) -> Option<&'a str> {
        self.param?.1.group.as_deref()
    }

    /// Godot shows the comment as a tooltip, which keeps a name that no identifier can spell.
    fn text(&self) -> String {
        let name = self.param.map(|(name, _)| name);
        let label = name.filter(|name| name.replace(' ', "_") != self.identifier);
        let words: Vec<&str> = label.into_iter().chain(self.help.as_deref()).collect();
        if words.is_empty() {
            return format!("{};\n", self.declaration);
        }
        let comment = comment_text(&words.join(": ")).replace('*', "∗");
        format!("/** {comment} */\n{};\n", self.declaration)
    }
}

fn number<'a>(asset: &Asset<'a>, slot: usize) -> Uniform<'a> {
    let param = &asset.program.params[slot];
    let hint = match slider(param) {
        _ if is_color(param) => match asset.program.color_space {
            ColorSpace::Linear => " : source_color".to_owned(),
            ColorSpace::Gamma => " : source_color, color_conversion_disabled".to_owned(),
        },
        Some((low, high)) if param.ty == Type::Float => {
            // The inspector rounds a value to its step, which would otherwise be 0.001.
            let step = 10f32.powf(((high - low).log10().floor() - 4.0).clamp(-9.0, -3.0));
            format!(" : hint_range({low:?}, {high:?}, {step:.0e})")
        }
        Some((low, high)) if param.ty == Type::Int => {
            format!(" : hint_range({}, {})", low.floor() as i32, high.ceil() as i32)
        }
        _ => String::new(),
    };
    let ty = Dialect::Godot.type_name(param.ty);
    let mut default = default_components(asset, slot);
    if param.ty.width() > Some(1) {
        default = format!("{ty}({default})");
    }
    Uniform {
        param: Some((&param.name, &param.param)),
        identifier: &param.identifier,
        help: description(param),
        declaration: format!("uniform {ty} {}{hint} = {default}", param.identifier),
    }
}

fn image<'a>(asset: &Asset<'a>, index: usize, texture: &'a ProgramTexture) -> Uniform<'a> {
    let settings = &texture.settings;
    let is_decoded = asset.job.image(index).is_some_and(|image| image.decoded);
    let color = if is_decoded { "source_color, " } else { "" };
    let filter = if settings.filter == Filter::Nearest { "nearest" } else { "linear" };
    let mipmap = if settings.mipmaps { "_mipmap" } else { "" };
    let repeat = if settings.wrap == Wrap::Repeat { "enable" } else { "disable" };
    let hints = format!("{color}filter_{filter}{mipmap}, repeat_{repeat}");
    Uniform {
        param: texture.param.as_ref().map(|(name, param)| (name.as_str(), param)),
        identifier: &texture.identifier,
        help: texture.param.as_ref().and_then(|(_, param)| param.help.clone()),
        declaration: format!("uniform sampler2D {} : {hints}", texture.identifier),
    }
}

/// The uniforms that Godot or the export's scripts fill.
fn automatic(host: &GodotHost<'_>, pass: usize, code: &PassCode) -> Vec<String> {
    let asset = host.asset;
    let stages = [&code.vertex, &code.fragment];
    let reads = |source: TextureSource| {
        let textures = code.fragment.textures.iter().map(|&index| &asset.program.textures[index]);
        textures.into_iter().find(|texture| texture.source == source)
    };
    let mut lines = Vec::new();
    for (input, [x, y, z]) in preview_light(asset) {
        if stages.iter().any(|stage| stage.inputs.contains(&input)) {
            lines.push(format!("uniform vec3 fx_{} = vec3({x:?}, {y:?}, {z:?});", input.name()));
        }
    }
    if reads(TextureSource::SceneColor).is_some() || asset.states[pass].blends_itself {
        let hints = "hint_screen_texture, filter_linear, repeat_disable";
        lines.push(format!("uniform sampler2D {SCREEN} : {hints};"));
    }
    if let Some(depth) = reads(TextureSource::SceneDepth) {
        let hints = "hint_depth_texture, filter_nearest, repeat_disable";
        lines.push(format!("uniform sampler2D {} : {hints};", depth.identifier));
    }
    if asset.states[pass].multiplies_in_3d {
        lines.push(format!("uniform float {MOBILE_RANGE} = 2.0;"));
    }
    let height = asset.ground.as_ref().and_then(|ground| ground.height);
    if height.is_some_and(|slot| stages.iter().any(|stage| stage.uniforms.contains(&slot))) {
        lines.push(format!("instance uniform vec2 {GROUND} = vec2(0.0);"));
    }
    if asset.has_padding() {
        lines.push(format!("instance uniform vec2 {CENTER} = vec2(0.0);"));
    }
    if !asset.carrier.is_spatial() && host.functions.is_called(Function::IsLinear) {
        lines.push(
            "/** Leave as it is. Godot darkens it under HDR 2D, which tells the shader. */".into(),
        );
        lines.push("uniform vec3 fx_grey : source_color = vec3(0.5);".into());
    }
    lines
}

/// What a scene without a light of its own gets.
fn preview_light(asset: &Asset<'_>) -> [(SceneInput, [f32; 3]); 3] {
    let light = asset.job.effect.scene.light;
    let linear = |color: Rgba| {
        let [red, green, blue, _] = ColorSpace::Linear.decode(color.into());
        [red, green, blue]
    };
    [
        (SceneInput::LightDirection, Vec3::from(light.direction).normalize_or(Vec3::Y).into()),
        (SceneInput::LightColor, linear(light.color)),
        (SceneInput::Ambient, linear(light.ambient)),
    ]
}
