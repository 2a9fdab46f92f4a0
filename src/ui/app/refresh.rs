//! Keeps the exports of graphs that export on every save in step with the files that they use.
//!
//! It never asks. What it may not write by itself, it shows as stale.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use super::App;
use super::exports::{NotExported, unasked_images};
use crate::disk::{has_extension, resolve};
use crate::document::{folder_of, load};
use crate::export::{Plan, Target};
use crate::ui::output::Snapshot;
use crate::ui::session::tab::stem;
use crate::ui::toast;

/// All paths here are resolved.
pub struct Refresh {
    /// Only the graphs that use one of these files are looked at. `None` looks at all.
    changed: Option<BTreeSet<PathBuf>>,
    graphs: BTreeMap<PathBuf, Consent>,
}

/// What an export of one graph may do unasked.
#[derive(Default)]
struct Consent {
    folders: BTreeSet<PathBuf>,
    images: BTreeSet<PathBuf>,
}

pub struct Refreshed {
    graph: PathBuf,
    target: Target,
    /// Whether files were written, or else why they are stale.
    outcome: Result<bool, NotExported>,
}

impl Refresh {
    pub fn run(mut self) -> Vec<Refreshed> {
        for graph in self.changed.iter().flatten().flat_map(|file| graphs_near(file)) {
            self.graphs.entry(graph).or_default();
        }
        let mut refreshed = Vec::new();
        for (graph, consent) in &self.graphs {
            let Some(effect) = load(graph).ok().filter(|it| it.exports.on_save) else { continue };
            let snapshot = Snapshot::of_file(effect, graph);
            if self.changed.as_ref().is_some_and(|changed| !snapshot.reads_any(changed)) {
                continue;
            }
            // A folder that does not exist holds no export to go stale.
            for (target, folder) in snapshot.destinations().into_iter().filter(|it| it.1.is_dir()) {
                let outcome = export(&snapshot, graph, target, &folder, consent);
                refreshed.push(Refreshed { graph: graph.clone(), target, outcome });
            }
        }
        refreshed
    }
}

fn export(
    snapshot: &Snapshot,
    graph: &Path,
    target: Target,
    folder: &Path,
    consent: &Consent,
) -> Result<bool, NotExported> {
    let bundle = snapshot.export_into(target, folder).map_err(NotExported::Faults)?;
    let plan = Plan::new(&bundle, folder)?;
    if plan.written().chain(plan.removed()).next().is_none() {
        return Ok(false);
    }
    if !consent.folders.contains(folder)
        || !unasked_images(&bundle, graph, &consent.images).is_empty()
    {
        return Err(NotExported::NeedsConsent);
    }
    plan.write()?;
    Ok(true)
}

/// The graphs beside a file and one folder up, where the users of a subgraph or node file mostly lie.
fn graphs_near(file: &Path) -> Vec<PathBuf> {
    let folders = folder_of(file).ancestors().take(2);
    let entries = folders.filter_map(|folder| fs::read_dir(folder).ok()).flatten().flatten();
    let graphs = entries.map(|entry| entry.path()).filter(|path| has_extension(path, "ron"));
    graphs.filter(|path| path.is_file()).map(|path| resolve(&path)).collect()
}

impl App {
    /// Exports the graphs that use these files again, be they open or not.
    pub(super) fn export_users_of(&mut self, changed: &[PathBuf]) {
        if changed.is_empty() {
            return;
        }
        let open = self.tabs.iter().filter_map(|tab| tab.document.path());
        let known = self.settings.export_folders.keys().chain(&self.settings.recent);
        let graphs = known.map(PathBuf::as_path).chain(open).map(resolve);
        let graphs = graphs.map(|graph| (graph.clone(), self.consent(&graph))).collect();
        let changed = Some(changed.iter().map(|file| resolve(file)).collect());
        self.start_refresh(Refresh { changed, graphs });
    }

    /// Says so if the graph's exports are stale, and writes nothing.
    pub(super) fn check_exports(&mut self, graph: &Path) {
        if self.tabs.iter().any(|it| it.is_file(graph) && it.document.effect().exports.on_save) {
            let graphs = BTreeMap::from([(resolve(graph), Consent::default())]);
            self.start_refresh(Refresh { changed: None, graphs });
        }
    }

    fn consent(&self, graph: &Path) -> Consent {
        // Neither its file nor its edits are surely what the artist wants in the game.
        if self.tabs.iter().any(|tab| tab.is_unsaved() && tab.is_file(graph)) {
            return Consent::default();
        }
        let agreed = |all: &BTreeMap<PathBuf, BTreeSet<PathBuf>>| all.get(graph).cloned();
        Consent {
            folders: agreed(&self.settings.export_folders).unwrap_or_default(),
            images: agreed(&self.settings.export_images).unwrap_or_default(),
        }
    }

    pub(super) fn announce_refreshed(&mut self, Refreshed { graph, target, outcome }: Refreshed) {
        let ctx = &self.window.ctx;
        let failure = toast::Failure::Export { graph: graph.clone(), target };
        toast::withdraw(ctx, &failure);
        match outcome {
            Ok(false) => {}
            Ok(true) => {
                toast::info(
                    ctx,
                    format!("Exported “{}” to {} again.", stem(&graph), target.title()),
                );
            }
            Err(cause) => {
                self.is_quitting = false;
                let (title, name) = (target.title(), stem(&graph));
                toast::fail(
                    ctx,
                    failure,
                    format!("The {title} export of “{name}” is stale.\n{cause}"),
                );
            }
        }
    }
}
