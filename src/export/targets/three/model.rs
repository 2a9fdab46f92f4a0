//! Reads of the material that a mesh had before the effect, which `runtime/webgl/model.js` binds.

use crate::ir::Expr;
use crate::lower::Level;
use crate::lower::build::{self, code, code_with};
use crate::types::{ModelMap, SceneInput, Type};

/// The code that reads one of a material's textures.
struct Slot {
    /// A constant, so that an absent texture costs neither a read nor a texture unit.
    is_bound: &'static str,
    texture: &'static str,
    uv: &'static str,
    gradient: &'static str,
}

macro_rules! slot {
    ($name:literal, $channel:literal) => {
        Slot {
            is_bound: concat!($channel, " >= 0"),
            texture: concat!("fx_model_", $name, "_map"),
            uv: concat!("fx_model_uv($0, ", $channel, ", fx_model_", $name, "_uv)"),
            gradient: concat!("mat2(fx_model_", $name, "_uv) * $0"),
        }
    };
}

const COLOR: Slot = slot!("color", "FX_COLOR_CHANNEL");
const ALPHA: Slot = slot!("alpha", "FX_ALPHA_CHANNEL");
const NORMAL: Slot = slot!("normal", "FX_NORMAL_CHANNEL");
const METALLIC: Slot = slot!("metallic", "FX_METALLIC_CHANNEL");
const ROUGHNESS: Slot = slot!("roughness", "FX_ROUGHNESS_CHANNEL");
const EMISSION: Slot = slot!("emission", "FX_EMISSION_CHANNEL");
const OCCLUSION: Slot = slot!("occlusion", "FX_OCCLUSION_CHANNEL");

impl Slot {
    fn uv(&self, uv: &Expr) -> Expr {
        code_with(self.uv, vec![uv.clone()], Type::Vec2)
    }

    /// White where the material has no such texture.
    fn texel(&self, uv: &Expr, level: &Level) -> Expr {
        let scaled = |change| code_with(self.gradient, vec![change], Type::Vec2);
        let level = level.clone().map_gradients(scaled);
        let texel = build::sample(code(self.texture, Type::Texture), self.uv(uv), level);
        build::select(code(self.is_bound, Type::Bool), texel, build::floats(&[1.0; 4]))
    }
}

pub fn read(map: ModelMap, uv: &Expr, level: &Level) -> Expr {
    let texel = |slot: Slot| slot.texel(uv, level);
    let (text, args) = match map {
        ModelMap::Color => ("fx_model_albedo($0, $1)", vec![texel(COLOR), texel(ALPHA)]),
        ModelMap::Normal => (
            "fx_model_normal($0, $1, $2)",
            vec![build::input(SceneInput::Normal), texel(NORMAL), NORMAL.uv(uv)],
        ),
        ModelMap::Metallic => ("fx_model_metallic * $0.b", vec![texel(METALLIC)]),
        ModelMap::Roughness => ("fx_model_roughness * $0.g", vec![texel(ROUGHNESS)]),
        ModelMap::Emission => ("fx_model_emission * $0.rgb", vec![texel(EMISSION)]),
        ModelMap::Occlusion => ("mix(1.0, $0.r, fx_model_occlusion)", vec![texel(OCCLUSION)]),
    };
    code_with(text, args, map.ty())
}
