//! Puts lowered code into the modules that the preview draws with.

use super::{PreviewBackend, Slots};
use crate::lower::{EntryPoint, Output, Shader};
use crate::print::{Printer, WgslEntryPoints};
use crate::render::{Gpu, RenderError};

const PASS_SUPPORT: &str = render_source!("color", "frame", "mesh", "reads", "slice", "pass");
const TILE_SUPPORT: &str =
    render_source!("color", "frame", "mesh", "reads", "slice", "tile", "tile_surface");
const SHADOW: &str = render_source!("shadow");
const LIGHTS: &str = render_source!("equirect", "lights");
const LIT: &str = render_source!("lit");
const MODEL: &str = render_source!("model");

/// All of an `fx_LitPoint` but its position and the sun's shadow.
const SURFACE: &str = "fx_out_color, fx_out_normal, fx_out_metallic, fx_out_roughness, \
    fx_out_emission, fx_out_occlusion";

/// What a Lit pass's [`pass_shader`] lacks: the function that gives what one light adds.
pub fn direct_light(printer: &mut Printer, shader: &Shader) -> String {
    let (captures, body) = match &shader.light {
        Some(light) => (
            printer.captures(&light.captures),
            printer.entry_point(&light.body) + "    return fx_to_linear(fx_out_light);",
        ),
        None if shader.is_lit() => {
            (String::new(), "    return fx_standard_light(fx_point, fx_each);".to_owned())
        }
        None => return String::new(),
    };
    format!(
        "{captures}
fn fx_direct_light(fx_point: fx_LitPoint, fx_each: fx_Light, fx_index: u32) -> vec3f {{
{body}
}}
"
    )
}

/// A module with the entry points `fx_vertex` and `fx_fragment`.
pub fn pass_shader(
    gpu: &Gpu,
    mut printer: Printer,
    shader: &Shader,
    slots: &Slots,
) -> Result<String, RenderError> {
    let limit = gpu.device.limits().max_inter_stage_shader_variables as usize;
    // The pixel's position and its facing count against the limit too.
    if shader.varyings.len() + 2 > limit {
        return Err(RenderError::of_effect(
            "a pass has more varyings than this graphics adapter takes; use fewer Per Vertex nodes"
                .to_owned(),
        ));
    }
    let sets_depth = shader.fragment.has(Output::PixelPosition);
    let (position, shadow) = match sets_depth {
        true => (
            Output::PixelPosition.name(),
            "fx_sun_shadow(fx_out_pixel_position, fx_out_normal)".into(),
        ),
        false => (Output::Position.name(), PreviewBackend::SUN_SHADOW.name()),
    };
    let mut color = match shader.is_lit() {
        true => format!("fx_shade(fx_LitPoint({SURFACE}, {position}, {shadow}))"),
        false => Output::Color.name(),
    };
    if shader.fragment.has(Output::Position) {
        color = format!("fx_fogged({color}, {position})");
    }
    let (result, returned) = match sets_depth {
        true => ("fx_PixelWithDepth", format!("fx_output_at({color}, {position})")),
        false => ("@location(0) vec4f", format!("fx_output({color})")),
    };
    let parts = WgslEntryPoints {
        between: "fx_Varyings",
        names: ["fx_vertex", "fx_fragment"],
        is_invariant: true,
        argument: "fx_in: fx_Vertex",
        opening: "    let fx_surface = fx_place(fx_in);\n",
        clip: "fx_frame.clip_from_world * vec4f(fx_out_position, 1.0)",
        result,
        returned: &returned,
    };
    let entry_points = printer.wgsl_entry_points(shader, &parts);
    let support = [PASS_SUPPORT, if shader.is_lit() { LIT } else { "" }];
    Ok(head(printer, &support, slots) + &entry_points)
}

/// A module with the entry points `fx_tile_vertex` and `fx_tile_fragment`, in which each tile
/// shows the output that its `content` names.
pub fn tile_shader(mut printer: Printer, entry: &EntryPoint, slots: &Slots) -> String {
    let body = printer.entry_point(entry);
    let choices = entry.outputs.iter().enumerate().map(|(index, (output, _))| {
        format!("    if fx_in.content.x == {index}u {{ fx_shown = {}; }}\n", output.name())
    });
    // The tiles are drawn once for each material.
    let other_parts = match slots.layout.model_maps[..] {
        [] => "",
        _ => "    if fx_tile_material(fx_in) != fx_model.index { discard; }\n",
    };
    format!(
        "{}
@fragment
fn fx_tile_fragment(fx_in: fx_TilePixel) -> @location(0) vec4u {{
{other_parts}    let fx_surface = fx_tile_surface(fx_in);
{body}    var fx_shown = vec4f();
{}    return bitcast<vec4u>(fx_shown);
}}
",
        head(printer, &[TILE_SUPPORT], slots),
        choices.collect::<String>()
    )
}

/// A module with the entry points `fx_step_vertex` and `fx_step_fragment`, which cover a buffer
/// with the one output.
pub fn step_shader(mut printer: Printer, entry: &EntryPoint, slots: &Slots) -> String {
    let body = printer.entry_point(entry);
    format!(
        "{}
@fragment
fn fx_step_fragment(@builtin(position) fx_pixel: vec4f) -> @location(0) vec4f {{
    let fx_surface = fx_texel_surface(fx_pixel.xy);
{body}    return {};
}}
",
        head(printer, &[render_source!("step")], slots),
        entry.outputs[0].0.name(),
    )
}

fn head(mut printer: Printer, support: &[&'static str], slots: &Slots) -> String {
    let layout = &slots.layout;
    let optional = [
        (layout.reads_shadow, SHADOW),
        (layout.reads_environment, LIGHTS),
        (!layout.model_maps.is_empty(), MODEL),
    ];
    let optional = optional.into_iter().filter_map(|(is_read, text)| is_read.then_some(text));
    let support: String =
        support.iter().copied().chain(optional).map(|it| printer.link(it)).collect();
    let bindings = slots.declarations();
    let declarations = printer.finish(&[]).declarations();
    format!("diagnostic(off, derivative_uniformity);\n\n{support}{bindings}\n{declarations}\n")
}
