//! Buffers that come with their passes and nodes. Each is an effect in `buffer_presets/`, whose last
//! pass shows the buffer.

use super::Refusal;
use super::preset_graph::{add_graph, add_pass, frame_unplaced};
use crate::document::{Buffer, Edit, Effect, Pass, Port, Scope, read, unused_name};
use crate::library::Library;
use crate::types::Limit;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BufferPreset {
    Trail,
    Ripples,
    Growth,
    WideBlur,
}

impl BufferPreset {
    pub const ALL: [Self; 4] = [Self::Trail, Self::Ripples, Self::Growth, Self::WideBlur];

    pub fn title(self) -> &'static str {
        match self {
            Self::Trail => "Trail",
            Self::Ripples => "Ripples",
            Self::Growth => "Growth",
            Self::WideBlur => "Wide Blur",
        }
    }

    pub fn help(self) -> &'static str {
        match self {
            Self::Trail => "The plainest buffer: what a brush paints, fading. For footprints too.",
            Self::Ripples => "A buffer with waves that spread from a brush, as on water.",
            Self::Growth => "A buffer in which coral grows from a brush, by reaction-diffusion.",
            Self::WideBlur => {
                "A small buffer that blurs any graph, for a glow at one read a pixel."
            }
        }
    }

    fn text(self) -> &'static str {
        match self {
            Self::Trail => include_str!("buffer_presets/trail.ron"),
            Self::Ripples => include_str!("buffer_presets/ripples.ron"),
            Self::Growth => include_str!("buffer_presets/growth.ron"),
            Self::WideBlur => include_str!("buffer_presets/wide_blur.ron"),
        }
    }

    /// Adds it in a frame below the rest of the graph, and gives the index of its first pass. A
    /// pass that has nothing wired is made to show it.
    pub fn add_to(self, effect: &mut Effect, library: &Library) -> Result<usize, Refusal> {
        if effect.buffers.len() >= Buffer::MAX_COUNT {
            return Err(Refusal::new(Limit::Buffers(Buffer::MAX_COUNT)));
        }
        let mut source = read(self.text()).map_err(Refusal::new)?;
        for (from, buffer) in source.buffers.clone() {
            let name = unused_name(&from, |name| effect.buffers.contains_key(name));
            source.apply(&Scope::Root, Edit::RenameBuffer { from, to: name.clone() })?;
            effect.apply(&Scope::Root, Edit::SetBuffer { name, buffer })?;
        }
        let mut passes = add_graph(&mut source, effect)?;
        let showing = passes.pop().map(|pass| pass.inputs).unwrap_or_default();
        let is_blank = |pass: &Pass| pass.inputs.is_empty() && pass.target.is_none();
        if let Some(blank) = effect.passes.iter().position(is_blank) {
            // It is laid out again, after the nodes that now feed it.
            effect.graph.layout.remove(&effect.passes[blank].layout_key());
            for (name, input) in showing {
                let (port, input) = (Port::pass(blank, name), Some(input));
                effect.apply(&Scope::Root, Edit::SetInput { port, input })?;
            }
        }
        // They run before the scene is drawn, and are listed so.
        let first = effect.passes.iter().take_while(|pass| pass.target.is_some()).count();
        for (index, pass) in (first..).zip(passes) {
            add_pass(effect, index, pass)?;
        }
        frame_unplaced(effect, library, self.title())?;
        Ok(first)
    }
}
