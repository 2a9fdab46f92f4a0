//! `fxloom render`.

use std::path::PathBuf;

use super::render_job::RenderJob;
use super::{Failure, Overrides};
use crate::assets::Cause;
use crate::disk::Inputs;
use crate::render::{PictureFormat, Renderer, Shot};

#[derive(clap::Args)]
pub struct Args {
    /// The graph to draw
    graph: PathBuf,
    /// The picture to write: a .png (sRGB, straight alpha) or an .exr (linear, premultiplied)
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    overrides: Overrides,
}

pub fn run(Args { graph, output, overrides }: Args) -> Result<(), Failure> {
    let format = PictureFormat::of(&output).map_err(|error| Failure::Usage(error.to_string()))?;
    let job = RenderJob::open(&graph, &overrides)?;
    let inputs = Inputs::from_iter(&job.inputs);
    inputs.check_output(&output).map_err(|error| Cause::unwritable(error).at(&output))?;
    let (scene, folder) = (&job.graph.effect.scene, &job.graph.folder);
    let shot = Shot::new(&job.program, scene, folder, overrides.size, overrides.time);
    let mut renderer = Renderer::new(&job.gpu).precise(format == PictureFormat::Exr);
    renderer.render(&shot).map_err(|error| job.render_failure(error))?.save(&output)?;
    for notice in renderer.scene_info().iter().flat_map(|scene_info| &scene_info.notices) {
        job.warn(&format!("the scene's mesh: {notice}"));
    }
    Ok(())
}
