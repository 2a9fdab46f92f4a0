//! `fxloom bake`.

use std::fmt::Display;
use std::ops::{ControlFlow, RangeInclusive};
use std::path::{Path, PathBuf};

use indicatif::{ProgressBar, ProgressStyle};

use super::graph::Loaded;
use super::render_job::RenderJob;
use super::{Failure, Overrides, say};
use crate::bake::{BakeError, Progress, Settings, bake};
use crate::document::{Effect, Project, SavedBake, folder_of};

/// A saved bake has its own value of each.
const NEED_OUTPUT: [&str; 13] = [
    "frames",
    "fps",
    "columns",
    "sequence",
    "range",
    "bits",
    "supersample",
    "premultiplied",
    "node",
    "data",
    "size",
    "time",
    "variant",
];

#[derive(clap::Args)]
#[command(mut_args(|arg| match NEED_OUTPUT.contains(&arg.get_id().as_str()) {
    true => arg.requires("output"),
    false => arg,
}))]
pub struct Args {
    /// The graph to bake
    graph: PathBuf,
    /// The file to write: a .png, .exr or .gif. Without it, the bakes saved in the graph are repeated
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// How many frames the animation has; frame k is at time k/F after --time
    #[arg(long, value_name = "N", default_value_t = Settings::default().frames)]
    frames: u32,
    /// Frames a second [default: what fits the frames to the effect's duration, or else 30]
    #[arg(long, value_name = "F")]
    fps: Option<f64>,
    /// The sheet's frames in each row [default: as near square as can be]
    #[arg(long, value_name = "C")]
    columns: Option<u32>,
    /// Write a numbered file for each frame, as a name like fire####.png also does
    #[arg(long)]
    sequence: bool,
    /// Bake only these frames, both included, counted from 0
    #[arg(long, value_name = "A..B", value_parser = frame_range)]
    range: Option<RangeInclusive<u32>>,
    /// A PNG's bits for each channel
    #[arg(long, default_value = "8", value_parser = ["8", "16"])]
    bits: String,
    /// Take N×N samples in each pixel
    #[arg(long, value_name = "N", default_value_t = Settings::default().supersample)]
    supersample: u32,
    /// Multiply colour by alpha, as an .exr of colour always is
    #[arg(long)]
    premultiplied: bool,
    /// Bake this node's output instead of the passes
    #[arg(long, value_name = "ID[.OUTPUT]")]
    node: Option<String>,
    /// Store numbers with no sRGB conversion, for masks, normals and flow maps
    #[arg(long)]
    data: bool,
    /// Overwrite frames of a sequence, and saved bakes, that fxloom did not write, or that were edited since
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    overrides: Overrides,
}

impl Args {
    fn settings(&self, output: &Path) -> Settings {
        let stem = output.file_stem().unwrap_or_default().to_string_lossy();
        Settings {
            path: output.to_owned(),
            size: self.overrides.size,
            frames: self.frames,
            fps: self.fps.unwrap_or(Settings::default().fps),
            start: self.overrides.time,
            range: self.range.clone(),
            sequence: self.sequence || stem.ends_with("##"),
            columns: self.columns,
            sixteen_bits: self.bits == "16",
            supersample: self.supersample,
            premultiplied: self.premultiplied,
            node: self.node.as_deref().map(Into::into),
            data: self.data,
            force: self.force,
            ..Settings::default()
        }
    }
}

fn frame_range(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    match (first.trim().parse(), last.trim().parse()) {
        (Ok(first), Ok(last)) => Ok(first..=last),
        _ => Err("write the first and last frame, such as 0..99"),
    }
}

pub fn run(args: Args) -> Result<(), Failure> {
    let Some(output) = &args.output else { return repeat_saved(&args) };
    let mut settings = args.settings(output);
    settings.check().map_err(|error| Failure::Usage(error.to_string()))?;
    let job = RenderJob::open(&args.graph, &args.overrides)?;
    let effect = &job.graph.effect;
    if args.fps.is_none() && effect.timing.duration.is_some() && args.frames > 1 {
        settings.fps = SavedBake { frames: args.frames, ..SavedBake::default() }.fps(effect);
    }
    run_one(&job, effect, settings)
}

fn repeat_saved(args: &Args) -> Result<(), Failure> {
    let job = RenderJob::open(&args.graph, &args.overrides)?;
    let Loaded { effect, folder, .. } = &job.graph;
    if effect.bakes.is_empty() {
        let graph = args.graph.display();
        return Err(Failure::Usage(format!("{graph} has no saved bake; give --output FILE")));
    }
    let project = Project::around(folder).and(Path::new("."));
    let prepare = |(file, saved): (&String, &SavedBake)| {
        let failure = |cause: &dyn Display| job.failure(format!("bake {file:?}: {cause}"));
        let path = folder.join(file);
        if path.is_symlink() || project.own_folder(folder_of(&path)).is_none() {
            return Err(failure(&"it lies outside the graph's project; bake it with --output"));
        }
        let settings =
            Settings { force: args.force, guards_file: true, ..saved.settings(effect, path) };
        settings.check().map_err(|error| failure(&error))?;
        // `--set` wins over a variant.
        let mut baked = saved.effect(effect).map_err(|error| failure(&error))?;
        args.overrides.set_params(&mut baked).map_err(|error| failure(&error))?;
        Ok((baked, settings))
    };
    let bakes = effect.bakes.iter().map(prepare).collect::<Result<Vec<_>, _>>()?;
    bakes.into_iter().try_for_each(|(effect, settings)| run_one(&job, &effect, settings))
}

fn run_one(job: &RenderJob, effect: &Effect, settings: Settings) -> Result<(), Failure> {
    let settings = Settings { inputs: job.inputs.clone(), ..settings };
    let Loaded { library, folder, .. } = &job.graph;
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} frames, {eta} left")?;
    let bar = ProgressBar::new(settings.count().into()).with_style(style);
    let mut show = |progress: Progress| {
        bar.set_position(progress.done.into());
        ControlFlow::Continue(())
    };
    let outcome = bake(&job.gpu, effect, library, folder, &settings, &mut show);
    bar.finish_and_clear();

    let report = outcome.map_err(|error| match error {
        BakeError::Render(error) => job.render_failure(error),
        BakeError::File(error) => error.into(),
        BakeError::Conflicts(conflicts) => Failure::of_conflicts(&conflicts),
        error => job.failure(error),
    })?;
    report.warnings.iter().for_each(|warning| job.warn(warning));
    say(report.summary);
    Ok(())
}
