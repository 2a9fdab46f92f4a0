//! The small functions that convert between Godot's conventions and fxloom's.

use std::cell::RefCell;
use std::collections::BTreeSet;

use crate::types::ColorSpace;

/// In an order in which each comes after those that it calls.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Function {
    Flip,
    Mirror,
    Decode,
    Encode,
    /// Whether Godot's own colours are linear, which depends on the renderer and the project.
    IsLinear,
    EngineToLinear,
    EngineToGamma,
    LinearToEngine,
    GammaToEngine,
    ViewDepth,
    SpriteRect,
    InSprite,
    Inside,
}

impl Function {
    /// Turns a colour of Godot's into one in `space`.
    pub fn from_engine(space: ColorSpace) -> Self {
        match space {
            ColorSpace::Linear => Self::EngineToLinear,
            ColorSpace::Gamma => Self::EngineToGamma,
        }
    }

    pub fn to_engine(space: ColorSpace) -> Self {
        match space {
            ColorSpace::Linear => Self::LinearToEngine,
            ColorSpace::Gamma => Self::GammaToEngine,
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Flip => "fx_flip",
            Self::Mirror => "fx_mirror",
            Self::Decode => "fx_decode",
            Self::Encode => "fx_encode",
            Self::IsLinear => "fx_engine_is_linear",
            Self::EngineToLinear => "fx_linear",
            Self::EngineToGamma => "fx_gamma",
            Self::LinearToEngine => "fx_from_linear",
            Self::GammaToEngine => "fx_from_gamma",
            Self::ViewDepth => "fx_view_depth",
            Self::SpriteRect => "fx_sprite_rect",
            Self::InSprite => "fx_in_sprite",
            Self::Inside => "fx_inside",
        }
    }

    fn calls(self) -> &'static [Self] {
        match self {
            Self::EngineToLinear | Self::GammaToEngine => &[Self::IsLinear, Self::Decode],
            Self::EngineToGamma | Self::LinearToEngine => &[Self::IsLinear, Self::Encode],
            _ => &[],
        }
    }

    fn text(self, is_spatial: bool) -> &'static str {
        match self {
            Self::Flip => {
                "// Godot's v points down, and the graph's up.
vec2 fx_flip(vec2 fx_at) {
    return vec2(fx_at.x, 1.0 - fx_at.y);
}"
            }
            Self::Mirror => {
                "vec2 fx_mirror(vec2 fx_at) {
    return 1.0 - abs(mod(fx_at, 2.0) - 1.0);
}"
            }
            Self::Decode => {
                "vec3 fx_decode(vec3 fx_rgb) {
    vec3 fx_curve = pow((max(fx_rgb, 0.0) + 0.055) / 1.055, vec3(2.4));
    return mix(fx_curve, fx_rgb / 12.92, lessThanEqual(fx_rgb, vec3(0.04045)));
}"
            }
            Self::Encode => {
                "vec3 fx_encode(vec3 fx_rgb) {
    vec3 fx_curve = 1.055 * pow(max(fx_rgb, 0.0), vec3(1.0 / 2.4)) - 0.055;
    return mix(fx_curve, fx_rgb * 12.92, lessThanEqual(fx_rgb, vec3(0.0031308)));
}"
            }
            Self::IsLinear if is_spatial => {
                "bool fx_engine_is_linear() {
    return !OUTPUT_IS_SRGB;
}"
            }
            Self::IsLinear => {
                "bool fx_engine_is_linear() {
    return fx_grey.r < 0.4;
}"
            }
            Self::EngineToLinear => {
                "vec4 fx_linear(vec4 fx_rgba) {
    return fx_engine_is_linear() ? fx_rgba : vec4(fx_decode(fx_rgba.rgb), fx_rgba.a);
}"
            }
            Self::EngineToGamma => {
                "vec4 fx_gamma(vec4 fx_rgba) {
    return fx_engine_is_linear() ? vec4(fx_encode(fx_rgba.rgb), fx_rgba.a) : fx_rgba;
}"
            }
            Self::LinearToEngine => {
                "vec3 fx_from_linear(vec3 fx_rgb) {
    return fx_engine_is_linear() ? fx_rgb : fx_encode(fx_rgb);
}"
            }
            Self::GammaToEngine => {
                "vec3 fx_from_gamma(vec3 fx_rgb) {
    return fx_engine_is_linear() ? fx_decode(fx_rgb) : fx_rgb;
}"
            }
            Self::ViewDepth => {
                "vec4 fx_view_depth(float fx_stored, mat4 fx_unproject) {
    vec4 fx_view = fx_unproject * vec4(0.0, 0.0, mix(CLIP_SPACE_FAR, 1.0, fx_stored), 1.0);
    return vec4(-fx_view.z / fx_view.w);
}"
            }
            Self::SpriteRect => {
                "// The sprite's top-left corner and size in its atlas.
vec4 fx_sprite_rect(vec4 fx_given, vec2 fx_texel, vec2 fx_at, vec2 fx_across) {
    // Polygons, meshes and particles give the texture's size here, and flipped sprites a negative one.
    if (distance(fx_given.zw * fx_texel, vec2(1.0)) < 0.001) {
        return vec4(0.0, 0.0, 1.0, 1.0);
    }
    // The region comes as half floats, which miss texels of a large atlas. UV has them exactly.
    vec2 fx_size = max(round(abs(fx_given.zw) / fx_texel), 1.0) * fx_texel;
    vec2 fx_exact = fx_at - fx_across * fx_size;
    vec2 fx_corner = distance(fx_exact, fx_given.xy) < 0.0007 ? fx_exact : fx_given.xy;
    return vec4(round(fx_corner / fx_texel) * fx_texel, fx_size);
}"
            }
            Self::InSprite => {
                "// Stops half a texel short of the edge, so that no neighbour in the atlas bleeds in.
vec2 fx_in_sprite(vec2 fx_at, vec4 fx_rect, vec2 fx_texels) {
    vec2 fx_margin = 0.5 / fx_texels;
    return fx_rect.xy + clamp(fx_at * fx_rect.zw, fx_margin, fx_rect.zw - fx_margin);
}"
            }
            Self::Inside => {
                "float fx_inside(vec2 fx_at) {
    return float(fx_at == clamp(fx_at, 0.0, 1.0));
}"
            }
        }
    }
}

/// Notes which functions a shader calls, so that it declares no others.
#[derive(Default)]
pub struct Functions {
    called: RefCell<BTreeSet<Function>>,
}

impl Functions {
    pub fn call(&self, function: Function, arguments: &str) -> String {
        let mut called = self.called.borrow_mut();
        called.insert(function);
        called.extend(function.calls());
        format!("{}({arguments})", function.name())
    }

    pub fn is_called(&self, function: Function) -> bool {
        self.called.borrow().contains(&function)
    }

    pub fn declarations(&self, is_spatial: bool) -> String {
        self.called.borrow().iter().flat_map(|called| [called.text(is_spatial), "\n\n"]).collect()
    }
}
