//! Tells whether an edit changed what the buffers' passes draw.

use std::hash::{DefaultHasher, Hash, Hasher};

use rustc_hash::FxHashMap;

use crate::compile::{Op, StepId, TextureSource};
use crate::render::Shot;
use crate::render::shot::FileState;

/// A hash of the passes' code, values and images. It leaves out how those are numbered, which any
/// edit of the rest of the graph can change.
pub fn fingerprint(shot: &Shot<'_>) -> u64 {
    let program = shot.program;
    let mut hashes: FxHashMap<StepId, u64> = FxHashMap::default();
    for id in program.schedule(program.buffer_roots()) {
        let (step, hasher) = (program.step(id), &mut DefaultHasher::new());
        match step.op.clone() {
            Op::Uniform(slot) => program.uniforms[slot].map(f32::to_bits).hash(hasher),
            Op::Texture(index) => {
                let texture = &program.textures[index];
                let (source, settings) = (texture.source, &texture.settings);
                let file = || FileState::of(shot.folder.join(&settings.path));
                (source, settings, (source == TextureSource::File).then(file)).hash(hasher);
            }
            mut op => {
                for operand in op.operands_mut() {
                    hashes[&std::mem::replace(operand, StepId(0))].hash(hasher);
                }
                op.hash(hasher);
            }
        }
        step.ty.hash(hasher);
        hashes.insert(id, hasher.finish());
    }
    let mut hasher = DefaultHasher::new();
    program.color_space.hash(&mut hasher);
    program.buffer_roots().for_each(|root| hashes[&root].hash(&mut hasher));
    hasher.finish()
}
