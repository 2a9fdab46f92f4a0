//! Passes of a sky that come with their nodes and parameters. Each is an effect of one pass, in `sky_presets/`.

use super::Refusal;
use super::preset_graph::{add_graph, add_pass, frame_unplaced};
use crate::document::{Effect, Pass, read};
use crate::library::Library;
use crate::types::Blend;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SkyPreset {
    Sun,
    Clouds,
    Stars,
}

impl SkyPreset {
    pub const ALL: [Self; 3] = [Self::Sun, Self::Clouds, Self::Stars];

    pub fn title(self) -> &'static str {
        match self {
            Self::Sun => "Sun",
            Self::Clouds => "Clouds",
            Self::Stars => "Stars",
        }
    }

    pub fn help(self) -> &'static str {
        match self {
            Self::Sun => "A disc and its glow, which follow the scene's main light.",
            Self::Clouds => "A drifting layer of cloud, in that light's colour.",
            Self::Stars => "Twinkling stars that dim toward the horizon.",
        }
    }

    fn text(self) -> &'static str {
        match self {
            Self::Sun => include_str!("sky_presets/sun.ron"),
            Self::Clouds => include_str!("sky_presets/clouds.ron"),
            Self::Stars => include_str!("sky_presets/stars.ron"),
        }
    }

    /// Adds the pass in a frame below the rest of the graph, and gives its index.
    pub fn add_to(self, effect: &mut Effect, library: &Library) -> Result<usize, Refusal> {
        let mut source = read(self.text()).map_err(Refusal::new)?;
        let pass = add_graph(&mut source, effect)?.pop().unwrap_or_else(|| Pass::new("sky"));
        // Clouds hide the sun and the stars, whichever was added first.
        let covers = |it: &Pass| it.target.is_none() && it.state.blend == Blend::Alpha;
        let first_cover = effect.passes.iter().position(covers).filter(|_| !covers(&pass));
        let index = first_cover.unwrap_or(effect.passes.len());
        add_pass(effect, index, pass)?;
        frame_unplaced(effect, library, self.title())?;
        Ok(index)
    }
}
