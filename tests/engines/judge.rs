//! Sends cases through an engine.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::{env, fs};

use fxloom::compile::{Mode, compile};
use fxloom::document::{Effect, Exports};
use fxloom::export::{Target, review};
use image::RgbImage;

use crate::batches::refusals::assert_known;
use crate::case::Case;
use crate::cases;
use crate::compare::{Comparison, LIT_TOLERANCE};
use crate::stage::Stage;

pub trait Judge {
    fn target(&self) -> Target;

    /// `project` is fresh, and holds each graph's export in a folder of the graph's name.
    /// Gives each stage's picture, or else what the engine complained of.
    fn draw(&self, project: &Path, stages: &[Stage]) -> Vec<Result<RgbImage, String>>;
}

/// The picture that an engine saved for a case, unless it complained.
pub fn saved_picture(project: &Path, stage: &Stage, complaint: &str) -> Result<RgbImage, String> {
    if !complaint.trim().is_empty() {
        return Err(complaint.to_owned());
    }
    Ok(image::open(project.join(format!("{}.png", stage.case.name))).unwrap().into_rgb8())
}

/// The cases that the judge's target does not refuse. The rest must be known refusals.
pub fn supported(judge: &dyn Judge, mut cases: Vec<Case>) -> Vec<Case> {
    let is_refused = |case: &Case| {
        let program = compile(&case.graph.effect, &case.graph.library, Mode::Export).program;
        !review(&program, judge.target()).refusals.is_empty()
    };
    let tried = cases.iter().map(|case| (case.graph.name.as_str(), is_refused(case)));
    assert_known(judge.target(), tried);
    cases.retain(|case| !is_refused(case));
    cases
}

/// `ENGINE_CASES=a,b` chooses only what has either in its name.
pub fn is_chosen(name: &str) -> bool {
    env::var("ENGINE_CASES").unwrap_or_default().split(',').any(|word| name.contains(word))
}

/// Fails unless every case comes out as it should. The project and the pictures are kept in
/// `target/tmp/engines/TRIAL`.
pub fn try_cases(trial: &str, judge: &dyn Judge, cases: &[Case]) {
    assert_named_apart(cases);
    let (project, pictures) = (fresh_folder(trial, "project"), fresh_folder(trial, "pictures"));
    let scenery = fresh_folder(trial, "scenery");
    let chosen = cases.iter().filter(|case| is_chosen(&case.name));
    let stages: Vec<Stage> = chosen.map(|case| Stage::new(case, &scenery)).collect();
    assert!(!stages.is_empty(), "there is no case to try");

    let mut exported = BTreeSet::new();
    for graph in stages.iter().map(|stage| &stage.case.graph) {
        if exported.insert(&graph.name) {
            graph.write(judge.target(), &project.join(&graph.name));
        }
    }
    let drawn = judge.draw(&project, &stages);
    assert_eq!(drawn.len(), stages.len());
    let failures: Vec<String> = (stages.iter().zip(drawn))
        .filter_map(|(stage, actual)| {
            let verdict =
                actual.and_then(|actual| verdict(stage, judge.target(), &actual, &pictures));
            println!(
                "{trial}: {}: {}",
                stage.case.name,
                verdict.as_ref().unwrap_or_else(|why| why)
            );
            verdict.err().map(|why| format!("{}: {why}", stage.case.name))
        })
        .collect();
    assert!(failures.is_empty(), "{}\nsee {}", failures.join("\n"), pictures.display());
}

/// Cases of one name would be judged by one picture, and graphs of one name by one export.
fn assert_named_apart(cases: &[Case]) {
    let (mut names, mut effects) = (BTreeSet::new(), BTreeMap::new());
    for Case { name, graph, .. } in cases {
        assert!(names.insert(name), "two cases are named {name}");
        // Only the preview is told of these.
        let effect = Effect { exports: Exports::default(), ..graph.effect.clone() };
        let first = effects.entry(&graph.name).or_insert_with(|| effect.clone());
        assert!(*first == effect, "two graphs are named {}", graph.name);
    }
}

pub fn fresh_folder(trial: &str, name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("engines").join(trial).join(name);
    if folder.exists() {
        fs::remove_dir_all(&folder).unwrap();
    }
    fs::create_dir_all(&folder).unwrap();
    folder
}

/// An engine shades a Lit surface with a BRDF of its own. The bare shaders have the preview's.
fn tolerance(Stage { case, .. }: &Stage, target: Target) -> u8 {
    match case.is_lit_surface() && !matches!(target, Target::Wgsl | Target::Glsl) {
        true => case.tolerance.max(LIT_TOLERANCE),
        false => case.tolerance,
    }
}

/// Saves fxloom's picture, the engine's and the map of their differences side by side.
fn verdict(
    stage: &Stage,
    target: Target,
    actual: &RgbImage,
    pictures: &Path,
) -> Result<String, String> {
    let expected = stage.expected();
    let (width, height) = expected.dimensions();
    if actual.dimensions() != (width, height) {
        return Err(format!("the engine's picture is {:?}", actual.dimensions()));
    }
    let comparison = Comparison::new(&expected, actual, &stage.empty(), tolerance(stage, target));
    let panels = [&expected, actual, &comparison.map];
    let sheet =
        RgbImage::from_fn(3 * width, height, |x, y| panels[(x / width) as usize][(x % width, y)]);
    sheet.save(pictures.join(format!("{}.png", stage.case.name))).unwrap();
    match &stage.case.differs_by {
        None if comparison.matches() => Ok(comparison.to_string()),
        None => Err(comparison.to_string()),
        Some(span) if !comparison.matches() && span.contains(&comparison.worst) => {
            Ok(format!("{comparison}, as they should"))
        }
        Some(span) => Err(format!("{comparison}, but they should differ by {span:?}")),
    }
}

/// The gallery's own trials are opt-in, so a list that has gone stale would not show in those.
#[test]
fn each_target_refuses_only_what_is_listed_of_the_gallery() {
    let graphs = cases::gallery().into_iter().map(|case| (case.graph.name.clone(), case.graph));
    let programs = BTreeMap::from_iter(graphs)
        .into_iter()
        .map(|(name, graph)| (name, compile(&graph.effect, &graph.library, Mode::Export).program));
    let programs = Vec::from_iter(programs);
    for target in Target::ALL {
        let is_refused = |program| !review(program, target).refusals.is_empty();
        assert_known(target, programs.iter().map(|(name, it)| (name.as_str(), is_refused(it))));
    }
}
