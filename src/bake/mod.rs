//! Bakes an effect to a still, a flipbook sheet, a numbered sequence or an animated GIF.

mod error;
mod frames;
mod gif;
mod output;
mod saved;
mod sequence;
mod settings;
mod sheet;
mod stamp;
mod texels;

use std::ops::ControlFlow;
use std::path::Path;

use image::RgbaImage;

use self::frames::Frames;
pub use self::frames::output_of;
pub use self::settings::{Format, MAX_FRAMES, MAX_SUPERSAMPLE, Settings};
use self::texels::Texels;
use crate::assets::{AssetError, source_files};
use crate::disk::{Conflict, Inputs};
use crate::document::Effect;
use crate::library::Library;
use crate::render::{Gpu, RenderError};
use crate::types::Playback;
pub use error::SettingsError;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BakeError {
    #[error(transparent)]
    Settings(#[from] SettingsError),
    #[error(transparent)]
    Render(#[from] RenderError),
    #[error(transparent)]
    File(#[from] AssetError),
    #[error("{}", Conflict::list(.0))]
    Conflicts(Vec<Conflict>),
    #[error("the bake was cancelled")]
    Cancelled,
}

/// In frames.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    pub done: u32,
    pub total: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    /// What was written, in one line.
    pub summary: String,
    pub warnings: Vec<String>,
}

/// Bakes an effect in its saved scene. `folder` is that of its graph file.
///
/// `progress` is called before each frame is drawn and after the last, and may cancel. A bake that
/// stops early leaves an older sheet or GIF as it was, and keeps the earlier frames of a sequence.
pub fn bake(
    gpu: &Gpu,
    effect: &Effect,
    library: &Library,
    folder: &Path,
    settings: &Settings,
    progress: &mut dyn FnMut(Progress) -> ControlFlow<()>,
) -> Result<Report, BakeError> {
    let format = settings.check()?;
    let mut frames = Frames::new(gpu, effect, library, folder, settings, format)?;
    let mut inputs = Inputs::from_iter(source_files(effect, library, folder));
    inputs.extend(&settings.inputs);
    let mut announce = |done: u32| match progress(Progress { done, total: settings.count() }) {
        ControlFlow::Continue(()) => Ok(()),
        ControlFlow::Break(()) => Err(BakeError::Cancelled),
    };
    let (mut loops, mut loses_alpha) = (true, false);
    announce(0)?;
    let summary = output::write(settings, format, &inputs, &mut |frame| {
        let texels = frames.draw(frame)?;
        loses_alpha |= format == Format::Gif && texels.is_translucent();
        if frame > 0 && frame + 1 == settings.frames && effect.timing.playback == Playback::Loop {
            loops = leads_into(&texels, &frames.draw(settings.frames)?, &frames.draw(0)?);
        }
        announce(frame + 1 - settings.frame_range().start())?;
        Ok(texels)
    })?;

    let mut warnings = frames.notices();
    if !loops {
        let seconds = (f64::from(settings.frames) / settings.fps * 1000.0).round() / 1000.0;
        warnings.push(format!(
            "the last frame does not lead into the first: the effect does not repeat after \
             {seconds} s, so a loop will jump"
        ));
    }
    if loses_alpha {
        let advice = "a GIF has no partial transparency, so soft edges turned hard; \
                      bake on a background to keep them";
        warnings.push(advice.to_owned());
    }
    Ok(Report { summary, warnings })
}

/// Gives `show` small sRGB copies of a bake's frames, until it breaks. Of a long bake it gives an even
/// spread.
pub fn preview(
    gpu: &Gpu,
    effect: &Effect,
    library: &Library,
    folder: &Path,
    settings: &Settings,
    show: &mut dyn FnMut(RgbaImage) -> ControlFlow<()>,
) -> Result<(), BakeError> {
    const MAX_SIDE: u32 = 512;
    const MAX_SHOWN: u32 = 256;
    let shrink = settings.size[0].max(settings.size[1]).div_ceil(MAX_SIDE).max(1);
    let size = settings.size.map(|side| side.div_ceil(shrink));
    let small = Settings { size, supersample: settings.supersample.min(2), ..settings.clone() };
    let mut frames = Frames::new(gpu, effect, library, folder, &small, Format::Png8)?;
    let (first, count) = (*settings.frame_range().start(), settings.count());
    for index in 0..count.min(MAX_SHOWN) {
        let frame = first + index * count / count.min(MAX_SHOWN);
        let image = frames.draw(frame)?.into_image(&small, Format::Png8);
        if show(image.thumbnail(MAX_SIDE)).is_break() {
            return Err(BakeError::Cancelled);
        }
    }
    Ok(())
}

/// Whether `first` can stand in for `next`, the frame that would follow `last`. It can when they
/// differ by much less than one step of the animation.
fn leads_into(last: &Texels, next: &Texels, first: &Texels) -> bool {
    first.visible_difference(next) <= 0.25 * last.visible_difference(next)
}
