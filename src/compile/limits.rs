//! The limits on an effect as a whole. Being the compiler's faults, they stop every command alike.

use super::builder::Builder;
use super::graph::{MAX_SPENT, SPENT_PER_INPUT};
use super::{Mode, Program, compile};
use crate::document::{Effect, Emitter};
use crate::library::Library;
use crate::types::{Diagnostic, DiagnosticKind, Limit, Location, Timing};

/// With the scene's colour and depth, this is the 16 that every device and WebGL 2 can bind.
pub const MAX_TEXTURES_READ: usize = 14;

pub(super) fn diagnostics(
    effect: &Effect,
    library: &Library,
    program: &Program,
    mode: Mode,
) -> Vec<Diagnostic> {
    let textures = match (too_many_textures(program), mode) {
        // What a static switch leaves out of the export does not count.
        (Some(_), Mode::Preview) => {
            too_many_textures(&compile(effect, library, Mode::Export).program)
        }
        (diagnostic, _) => diagnostic,
    };
    textures.into_iter().chain(too_many_particles(effect)).chain(bad_duration(effect)).collect()
}

/// Whether typing another value could cross a limit, or come back within one.
pub(super) fn depend_on_values(builder: &Builder) -> bool {
    too_many_textures(&builder.program).is_some()
        || builder.spent + SPENT_PER_INPUT * builder.readings.len() as u64 > MAX_SPENT
}

fn bad_duration(effect: &Effect) -> Option<Diagnostic> {
    effect.timing.duration.filter(|seconds| !Timing::DURATIONS.contains(seconds))?;
    let [min, max] = [Timing::DURATIONS.start(), Timing::DURATIONS.end()].map(f32::to_string);
    Some(Diagnostic::new(Location::Effect, DiagnosticKind::Duration { min, max }))
}

fn too_many_textures(program: &Program) -> Option<Diagnostic> {
    if program.textures.len() <= MAX_TEXTURES_READ {
        return None;
    }
    let read = program.textures_read().into_iter().map(|index| &program.textures[index]);
    let images: Vec<_> = read.filter(|it| !it.source.is_scene()).collect();
    let limit = Limit::TexturesRead { count: images.len(), limit: MAX_TEXTURES_READ };
    Some(Diagnostic::new(program.location_of_texture(images.get(MAX_TEXTURES_READ)?), limit.into()))
}

fn too_many_particles(effect: &Effect) -> Option<Diagnostic> {
    let (count, limit) = (effect.scene.excess_particles()?, Emitter::MAX_COUNT);
    Some(Diagnostic::new(Location::Effect, Limit::Particles { count, limit }.into()))
}
