//! What every target derives from a pass's render state.

use std::fmt::Debug;

use super::text::applicable;
use crate::compile::{Program, ProgramPass};
use crate::document::Domain;
use crate::types::{Blend, BlendFactor, BlendFactors, ColorMask, Compare, RenderState};

/// A pass's state, with the depth buffer left alone under a fullscreen effect.
pub fn drawn_state(program: &Program, pass: &ProgramPass) -> RenderState {
    match program.domain {
        Domain::Fullscreen => {
            RenderState { depth_test: Compare::Always, depth_write: Some(false), ..pass.state }
        }
        Domain::Surface | Domain::Sprite => pass.state,
    }
}

/// The blend factors, and whether the shader must multiply its colour by alpha for them. An
/// 8-bit target clamps a colour before it blends, which would dim a faint HDR glow.
pub fn premultiplied_blend(blend: Blend) -> (Option<BlendFactors>, bool) {
    let premultiplies = matches!(blend, Blend::Alpha | Blend::Additive);
    let factors = blend.factors().map(|factors| match premultiplies {
        true => BlendFactors { color: (BlendFactor::One, factors.color.1), ..factors },
        false => factors,
    });
    (factors, premultiplies)
}

/// Those of the letters `rgba` that a mask lets through.
pub fn written_channels(ColorMask(red, green, blue, alpha): ColorMask) -> String {
    applicable([(red, 'r'), (green, 'g'), (blue, 'b'), (alpha, 'a')]).collect()
}

/// Such a pass only marks the stencil or the depth buffer.
pub fn draws_nothing(state: &RenderState) -> bool {
    state.color_mask == ColorMask(false, false, false, false)
}

/// A setting's name in the graph file, in lower-case words: `LessEqual` with `-` is `less-equal`.
pub fn lower_words(setting: impl Debug, separator: char) -> String {
    let mut words = String::new();
    for letter in format!("{setting:?}").chars() {
        if letter.is_ascii_uppercase() && !words.is_empty() {
            words.push(separator);
        }
        words.push(letter.to_ascii_lowercase());
    }
    words
}
