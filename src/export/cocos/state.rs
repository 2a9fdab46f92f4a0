//! A pass's render state as lines of an effect's YAML.

use serde_json::{Value, json};

use crate::compile::Program;
use crate::document::Domain;
use crate::export::queue::needs_scene_drawn;
use crate::export::wrapper::description::inline_json;
use crate::export::wrapper::{premultiplied_blend, written_channels};
use crate::types::{BlendFactor, BlendFactors, ColorMask, Compare, Cull, RenderState, StencilOp};

pub fn of_pass(program: &Program, order: usize) -> String {
    let state = &program.passes[order].state;
    if program.domain == Domain::Sprite {
        return lines(Cull::Off, no_depth(), target(state, false));
    }
    // Only a pass that blends is drawn after the opaque scene, and those after it must follow.
    let is_late = program.passes[..=order].iter().any(|pass| needs_scene_drawn(&pass.state));
    lines(state.cull, depth_stencil(state), target(state, is_late))
}

pub fn fullscreen() -> String {
    lines(Cull::Off, no_depth(), json!({"blend": false}))
}

/// Like Cocos's own materials, a closed shape casts with its far side, which spares it from acne.
pub fn of_caster(state: &RenderState) -> String {
    let cull = if state.cull == Cull::Off { Cull::Off } else { Cull::Front };
    format!("phase: shadow-caster\n{}", rasterizer(cull))
}

fn lines(cull: Cull, depth_stencil: Value, target: Value) -> String {
    let (depth_stencil, blend) =
        (inline_json(&depth_stencil), inline_json(&json!({"targets": [target]})));
    format!("{}depthStencilState: {depth_stencil}\nblendState: {blend}\n", rasterizer(cull))
}

fn rasterizer(cull: Cull) -> String {
    let mode = match cull {
        Cull::Back => "back",
        Cull::Front => "front",
        Cull::Off => "none",
    };
    format!("rasterizerState: {}\n", inline_json(&json!({"cullMode": mode})))
}

fn no_depth() -> Value {
    json!({"depthTest": false, "depthWrite": false})
}

fn depth_stencil(state: &RenderState) -> Value {
    let mut fields = json!({
        "depthTest": true,
        "depthWrite": state.writes_depth(),
        "depthFunc": compare(state.depth_test),
    });
    if let Some(stencil) = state.stencil {
        fields["stencilTest"] = true.into();
        fields["stencilRef"] = stencil.reference.into();
        fields["stencilFunc"] = compare(stencil.compare).into();
        fields["stencilPassOp"] = operation(stencil.pass).into();
        fields["stencilFailOp"] = operation(stencil.fail).into();
        fields["stencilZFailOp"] = operation(stencil.depth_fail).into();
        fields["stencilReadMask"] = stencil.read_mask.into();
        fields["stencilWriteMask"] = stencil.write_mask.into();
    }
    fields
}

fn target(state: &RenderState, must_blend: bool) -> Value {
    let replacing = (BlendFactor::One, BlendFactor::Zero);
    let replacing = must_blend.then_some(BlendFactors { color: replacing, alpha: replacing });
    let mut fields = match premultiplied_blend(state.blend).0.or(replacing) {
        None => json!({"blend": false}),
        Some(BlendFactors { color, alpha }) => json!({
            "blend": true,
            "blendSrc": factor(color.0),
            "blendDst": factor(color.1),
            "blendSrcAlpha": factor(alpha.0),
            "blendDstAlpha": factor(alpha.1),
        }),
    };
    if state.color_mask != ColorMask::default() {
        let letters = written_channels(state.color_mask);
        fields["blendColorMask"] = if letters.is_empty() { "none" } else { &letters }.into();
    }
    fields
}

fn factor(factor: BlendFactor) -> &'static str {
    match factor {
        BlendFactor::Zero => "zero",
        BlendFactor::One => "one",
        BlendFactor::SrcColor => "src_color",
        BlendFactor::OneMinusSrcColor => "one_minus_src_color",
        BlendFactor::SrcAlpha => "src_alpha",
        BlendFactor::OneMinusSrcAlpha => "one_minus_src_alpha",
        BlendFactor::DstColor => "dst_color",
        BlendFactor::OneMinusDstColor => "one_minus_dst_color",
        BlendFactor::DstAlpha => "dst_alpha",
        BlendFactor::OneMinusDstAlpha => "one_minus_dst_alpha",
    }
}

fn compare(compare: Compare) -> &'static str {
    match compare {
        Compare::Never => "never",
        Compare::Less => "less",
        Compare::Equal => "equal",
        Compare::LessEqual => "less_equal",
        Compare::Greater => "greater",
        Compare::NotEqual => "not_equal",
        Compare::GreaterEqual => "greater_equal",
        Compare::Always => "always",
    }
}

fn operation(operation: StencilOp) -> &'static str {
    match operation {
        StencilOp::Keep => "keep",
        StencilOp::Zero => "zero",
        StencilOp::Replace => "replace",
        StencilOp::Invert => "invert",
        StencilOp::Increment => "incr",
        StencilOp::Decrement => "decr",
    }
}
