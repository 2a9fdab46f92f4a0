//! A pass's render state, in the shape of WebGPU's own descriptors.

use serde::Serialize;

use crate::export::wrapper::depth_offset;
use crate::types::{BlendFactor, ColorMask, Compare, Cull, RenderState, StencilOp};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct State {
    primitive: Primitive,
    target: Target,
    depth_stencil: DepthStencil,
    stencil_reference: u8,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Primitive {
    topology: &'static str,
    front_face: &'static str,
    cull_mode: &'static str,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Target {
    #[serde(skip_serializing_if = "Option::is_none")]
    blend: Option<Blend>,
    write_mask: u8,
}

#[derive(Serialize)]
struct Blend {
    color: Factors,
    alpha: Factors,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Factors {
    src_factor: &'static str,
    dst_factor: &'static str,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct DepthStencil {
    depth_compare: &'static str,
    depth_write_enabled: bool,
    depth_bias: i32,
    depth_bias_slope_scale: i32,
    #[serde(flatten)]
    stencil: Option<Stencil>,
}

#[derive(Serialize)]
struct Stencil {
    #[serde(rename = "stencilFront")]
    front: Face,
    #[serde(rename = "stencilBack")]
    back: Face,
    #[serde(rename = "stencilReadMask")]
    read_mask: u8,
    #[serde(rename = "stencilWriteMask")]
    write_mask: u8,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
struct Face {
    compare: &'static str,
    fail_op: &'static str,
    depth_fail_op: &'static str,
    pass_op: &'static str,
}

impl State {
    pub fn of(state: &RenderState) -> Self {
        let factors = |(from, to)| Factors { src_factor: factor(from), dst_factor: factor(to) };
        let ColorMask(red, green, blue, alpha) = state.color_mask;
        let [depth_bias_slope_scale, depth_bias] = depth_offset(state);
        let cull_mode = match state.cull {
            Cull::Back => "back",
            Cull::Front => "front",
            Cull::Off => "none",
        };
        let stencil = state.stencil.map(|stencil| {
            let face = Face {
                compare: compare(stencil.compare),
                fail_op: operation(stencil.fail),
                depth_fail_op: operation(stencil.depth_fail),
                pass_op: operation(stencil.pass),
            };
            Stencil {
                front: face,
                back: face,
                read_mask: stencil.read_mask,
                write_mask: stencil.write_mask,
            }
        });
        Self {
            primitive: Primitive { topology: "triangle-list", front_face: "ccw", cull_mode },
            target: Target {
                blend: (state.blend.factors())
                    .map(|it| Blend { color: factors(it.color), alpha: factors(it.alpha) }),
                write_mask: [alpha, blue, green, red]
                    .iter()
                    .fold(0, |mask, on| mask << 1 | u8::from(*on)),
            },
            depth_stencil: DepthStencil {
                depth_compare: compare(state.depth_test),
                depth_write_enabled: state.writes_depth(),
                depth_bias,
                depth_bias_slope_scale,
                stencil,
            },
            stencil_reference: state.stencil.map_or(0, |stencil| stencil.reference),
        }
    }
}

fn factor(factor: BlendFactor) -> &'static str {
    match factor {
        BlendFactor::Zero => "zero",
        BlendFactor::One => "one",
        BlendFactor::SrcColor => "src",
        BlendFactor::OneMinusSrcColor => "one-minus-src",
        BlendFactor::SrcAlpha => "src-alpha",
        BlendFactor::OneMinusSrcAlpha => "one-minus-src-alpha",
        BlendFactor::DstColor => "dst",
        BlendFactor::OneMinusDstColor => "one-minus-dst",
        BlendFactor::DstAlpha => "dst-alpha",
        BlendFactor::OneMinusDstAlpha => "one-minus-dst-alpha",
    }
}

fn compare(compare: Compare) -> &'static str {
    match compare {
        Compare::Never => "never",
        Compare::Less => "less",
        Compare::Equal => "equal",
        Compare::LessEqual => "less-equal",
        Compare::Greater => "greater",
        Compare::NotEqual => "not-equal",
        Compare::GreaterEqual => "greater-equal",
        Compare::Always => "always",
    }
}

fn operation(operation: StencilOp) -> &'static str {
    match operation {
        StencilOp::Keep => "keep",
        StencilOp::Zero => "zero",
        StencilOp::Replace => "replace",
        StencilOp::Invert => "invert",
        StencilOp::Increment => "increment-clamp",
        StencilOp::Decrement => "decrement-clamp",
    }
}
