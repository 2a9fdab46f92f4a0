//! `fxloom render`.

use std::path::PathBuf;

use super::Failure;
use super::graph::Loaded;
use super::output::complain;
use crate::compile::Mode;
use crate::render::{Gpu, Overrides, PictureFormat, RenderError, Renderer, Shot};

#[derive(clap::Args)]
pub struct Args {
    /// The graph to draw
    graph: PathBuf,
    /// The picture to write: a .png (sRGB) or an .exr (linear), with straight alpha
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    overrides: Overrides,
}

pub fn run(Args { graph, output, overrides }: Args) -> Result<(), Failure> {
    let format = PictureFormat::of(&output).map_err(|error| Failure::Usage(error.to_string()))?;
    let mut loaded = Loaded::open(&graph)?;
    let in_graph = |cause: String| format!("{}: {cause}", graph.display());
    overrides.apply(&mut loaded.effect, &loaded.folder).map_err(in_graph)?;
    overrides.idle(&loaded.effect).map(in_graph).into_iter().for_each(complain);
    let program = loaded.compile(Mode::Export)?.program;
    let (scene, folder) = (&loaded.effect.scene, &loaded.folder);
    let gpu = Gpu::headless().map_err(|error| in_graph(error.to_string()))?;
    let mut renderer = Renderer::new(&gpu).precise(format == PictureFormat::Exr);
    match renderer.render(&Shot::new(&program, scene, folder, overrides.size, overrides.time)) {
        Ok(picture) => picture.save(&output)?,
        Err(RenderError::Faults(faults)) => {
            loaded.report(&faults);
            return Err(Failure::Reported);
        }
        Err(error) => return Err(in_graph(error.to_string()).into()),
    }
    for notice in renderer.subject().iter().flat_map(|subject| &subject.notices) {
        complain(in_graph(format!("the scene's mesh: {notice}")));
    }
    Ok(())
}
