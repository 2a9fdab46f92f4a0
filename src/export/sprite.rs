//! How sprites are measured and padded.

use crate::compile::{Program, ProgramParam};
use crate::document::{Domain, Role};
use crate::print::Dialect;
use crate::types::Type;

/// An engine's 2D world counts pixels. This many make one of the graph's units.
pub const PIXELS_PER_UNIT: f32 = 100.0;

/// What a parameter is multiplied by in a 2D world of pixels with y up, if it is a place there.
pub fn pixel_scale(program: &Program, param: &ProgramParam) -> Option<[f32; 4]> {
    (program.domain == Domain::Sprite && param.param.role == Role::WorldPoint).then_some([
        PIXELS_PER_UNIT,
        PIXELS_PER_UNIT,
        PIXELS_PER_UNIT,
        1.0,
    ])
}

pub fn is_padded(program: &Program) -> bool {
    program.sprite_padding > 0.0
}

/// The size of a padded sprite's quad, where the sprite's own is 1.
pub fn growth(program: &Program, dialect: Dialect) -> Option<String> {
    is_padded(program).then(|| dialect.literal(Type::Float, [program.sprite_growth(); 4]))
}

/// The UV of a sprite, from one that spans its quad.
pub fn padded_uv(program: &Program, dialect: Dialect, uv: &str) -> String {
    match growth(program, dialect) {
        Some(growth) => format!("({uv} - 0.5) * {growth} + 0.5"),
        None => uv.to_owned(),
    }
}
