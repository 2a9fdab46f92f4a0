//! Unity and Cocos Creator cannot be installed here, so a stand-in plays each. It reads only the
//! exported files, and gives the shaders their inputs by that engine's conventions. WebGL 2 draws.

mod cocos;
mod frame;
mod trials;
mod unity;

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use fxloom::export::Target;
use image::RgbImage;
use serde_json::json;

use crate::judge::{Judge, saved_picture};
use crate::stage::Stage;
use crate::{browser, game};
use frame::{Frame, Scene};

pub struct StandIn {
    target: Target,
    /// Is given the folder of the graph's files.
    frame: fn(&Stage, &Scene, &Path) -> Frame,
}

impl Judge for StandIn {
    fn target(&self) -> Target {
        self.target
    }

    fn draw(&self, project: &Path, stages: &[Stage]) -> Vec<Result<RgbImage, String>> {
        let play = |stage: &Stage| {
            let scene: Scene = serde_json::from_value(game::description(stage, project)).unwrap();
            json!((self.frame)(stage, &scene, &project.join(&stage.case.graph.name)))
        };
        let scripts = ["browser/run.js", "engines/stand_in/player.js"];
        let complaints = browser::run(&scripts, project, stages.iter().map(play).collect());
        stages
            .iter()
            .zip(complaints)
            .map(|(stage, it)| saved_picture(project, stage, &it))
            .collect()
    }
}

/// Gives what a tool printed: as an error, if it failed.
fn run(tool: impl AsRef<OsStr>, arguments: &[&str], folder: &Path) -> Result<String, String> {
    let tool = tool.as_ref();
    let output = Command::new(tool).args(arguments).current_dir(folder).output();
    let output = output.unwrap_or_else(|_| panic!("{tool:?} is needed; scripts/test installs it"));
    let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    if output.status.success() { Ok(text) } else { Err(format!("{}: {text}", folder.display())) }
}

/// The parts of a file that holds several, each after a line `//// NAME`.
fn sections(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.split("//// ").skip(1).map(|section| section.split_once('\n').unwrap())
}

fn files_below(folder: &Path, ending: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let below = paths.flat_map(|it| if it.is_dir() { files_below(&it, ending) } else { vec![it] });
    below.filter(|path| path.to_str().unwrap().ends_with(ending)).collect()
}
