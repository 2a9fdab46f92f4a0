//! Exporting from the editor: on another thread, and only where the artist has agreed.

use std::collections::{BTreeSet, VecDeque};
use std::path::{Path, PathBuf};

use super::refresh::{Refresh, Refreshed};
use super::{AfterSave, App, Prompt};
use crate::disk::{Conflict, resolve};
use crate::document::{Project, folder_of};
use crate::editor::Template;
use crate::export::{Bundle, Plan, Target, WriteError};
use crate::types::Diagnostic;
use crate::ui::dock::Pane;
use crate::ui::job::Job;
use crate::ui::output::{Snapshot, destinations};
use crate::ui::toast;

/// A request to export one saved graph to its targets.
pub struct ExportRequest {
    pub tab: u64,
    pub graph: PathBuf,
    pub snapshot: Snapshot,
    pub destinations: Vec<(Target, PathBuf)>,
    /// The conflicts that the artist has agreed to overwrite.
    pub consent: Vec<Conflict>,
    /// The images outside the graph's project that it may copy or, in a prompt, asks to.
    pub images: BTreeSet<PathBuf>,
}

#[derive(Debug, thiserror::Error)]
pub enum NotExported {
    #[error("{}", listed(.0.iter().map(Diagnostic::message), 1))]
    Faults(Vec<Diagnostic>),
    #[error(transparent)]
    Write(#[from] WriteError),
    #[error("Saving that graph exports it again.")]
    NeedsConsent,
}

#[derive(Default)]
struct Report {
    written: Vec<Target>,
    notices: Vec<String>,
    failures: Vec<(Target, NotExported)>,
    conflicts: Vec<Conflict>,
    outside_images: BTreeSet<PathBuf>,
    /// The destinations that wait for the artist's answer about one of those two.
    held: Vec<(Target, PathBuf)>,
}

enum Task {
    Export(Box<ExportRequest>),
    Refresh(Refresh),
}

enum Finished {
    Export(Box<ExportRequest>, Report),
    Refresh(Vec<Refreshed>),
}

/// Tasks run one after another, so that the newest is written last.
#[derive(Default)]
pub struct Exports {
    waiting: VecDeque<Task>,
    running: Option<Job<Finished>>,
}

impl Exports {
    pub fn is_working(&self) -> bool {
        self.running.is_some() || !self.waiting.is_empty()
    }
}

impl ExportRequest {
    fn run(&self) -> Report {
        let mut report = Report::default();
        for (target, folder) in &self.destinations {
            if let Err(cause) = self.run_one(*target, folder, &mut report) {
                report.failures.push((*target, cause));
            }
        }
        report
    }

    fn run_one(
        &self,
        target: Target,
        folder: &Path,
        report: &mut Report,
    ) -> Result<(), NotExported> {
        let bundle = self.snapshot.export_into(target, folder).map_err(NotExported::Faults)?;
        let unasked = unasked_images(&bundle, &self.graph, &self.images);
        if !unasked.is_empty() {
            report.outside_images.extend(unasked);
            report.held.push((target, folder.to_owned()));
            return Ok(());
        }
        let plan = Plan::new(&bundle, folder)?;
        plan.check()?;
        let conflicts = plan.conflicts();
        if conflicts.iter().all(|conflict| self.consent.contains(conflict)) {
            plan.overwrite()?;
            report.written.push(target);
            report.notices.extend(bundle.notices.into_iter().map(|notice| notice.message()));
        } else {
            report.conflicts.extend(conflicts.iter().cloned());
            report.held.push((target, folder.to_owned()));
        }
        Ok(())
    }
}

/// The images from outside the graph's project that the artist has not agreed to copy.
pub fn unasked_images(bundle: &Bundle, graph: &Path, agreed: &BTreeSet<PathBuf>) -> Vec<PathBuf> {
    let project = Project::around(folder_of(graph));
    let outside = bundle.images.iter().filter_map(|image| project.outside_file(image));
    outside.filter(|image| !agreed.contains(image)).collect()
}

/// The first few lines, and a count of the rest.
pub fn listed(lines: impl ExactSizeIterator<Item = String>, most: usize) -> String {
    let more = (lines.len() > most).then(|| format!("and {} more", lines.len() - most));
    lines.take(most).chain(more).collect::<Vec<_>>().join("\n")
}

impl App {
    pub(super) fn export(&mut self, id: u64) {
        let Some(tab) = self.tab(id) else { return };
        if destinations(&tab.document).is_empty() {
            self.dock.reveal(Pane::Export);
        } else if tab.document.path().is_none() {
            self.ask_to_save(id, AfterSave::Export);
        } else {
            self.export_saved(id);
        }
    }

    /// A folder that came with the graph, and that this user has never agreed to, is asked about.
    pub(super) fn export_saved(&mut self, id: u64) {
        self.remember_export_folders(id);
        let template = self.tab(id).map(|tab| Template::of(tab.document.effect()));
        if let Some(template) = template.filter(|it| it.engine.is_some()) {
            self.settings.remember_engine(template);
        }
        let Some(tab) = self.tab(id) else { return };
        let Some(graph) = tab.document.path().map(resolve) else { return };
        let request = ExportRequest {
            tab: id,
            images: self.settings.export_images.get(&graph).cloned().unwrap_or_default(),
            graph,
            snapshot: tab.snapshot(),
            destinations: destinations(&tab.document),
            consent: Vec::new(),
        };
        if request.destinations.iter().all(|(_, folder)| tab.export_folders.contains(folder)) {
            self.start_export(request);
        } else {
            self.prompts.push_back(Prompt::ExportFolders(Box::new(request)));
        }
    }

    pub(super) fn agree_to_folders(&mut self, request: ExportRequest) {
        let folders = || request.destinations.iter().map(|(_, folder)| folder.clone());
        if let Some(tab) = self.tab_mut(request.tab) {
            tab.export_folders.extend(folders());
        }
        self.settings.change(|it| {
            it.export_folders.entry(request.graph.clone()).or_default().extend(folders())
        });
        self.start_export(request);
    }

    pub(super) fn agree_to_images(&mut self, mut request: ExportRequest) {
        self.settings.change(|it| {
            let agreed = it.export_images.entry(request.graph.clone()).or_default();
            agreed.append(&mut request.images);
            request.images.clone_from(agreed);
        });
        self.start_export(request);
    }

    pub(super) fn remember_export_folders(&mut self, id: u64) {
        let Some(tab) = self.tab(id).filter(|tab| !tab.export_folders.is_empty()) else { return };
        let Some(graph) = tab.document.path().map(resolve) else { return };
        let folders = tab.export_folders.clone();
        self.settings.change(|it| it.export_folders.entry(graph).or_default().extend(folders));
    }

    pub(super) fn start_export(&mut self, request: ExportRequest) {
        self.exports.waiting.push_back(Task::Export(Box::new(request)));
        self.finish_exports();
    }

    pub(super) fn start_refresh(&mut self, refresh: Refresh) {
        self.exports.waiting.push_back(Task::Refresh(refresh));
        self.finish_exports();
    }

    pub(super) fn finish_exports(&mut self) {
        match Job::finish(&mut self.exports.running) {
            Some(Finished::Export(request, report)) => self.announce(*request, report),
            Some(Finished::Refresh(graphs)) => {
                graphs.into_iter().for_each(|graph| self.announce_refreshed(graph));
            }
            None => {}
        }
        if self.exports.running.is_none()
            && let Some(task) = self.exports.waiting.pop_front()
        {
            self.exports.running = Some(Job::start(&self.window.ctx, move || match task {
                Task::Export(request) => {
                    let report = request.run();
                    Finished::Export(request, report)
                }
                Task::Refresh(refresh) => Finished::Refresh(refresh.run()),
            }));
        }
    }

    fn announce(&mut self, request: ExportRequest, report: Report) {
        let ctx = &self.window.ctx;
        let failure = |target| toast::Failure::Export { graph: request.graph.clone(), target };
        report.written.iter().for_each(|&target| toast::withdraw(ctx, &failure(target)));
        if !report.written.is_empty() {
            let targets: Vec<_> = report.written.iter().map(|target| target.title()).collect();
            let notices = listed(report.notices.into_iter(), 3);
            toast::info(ctx, format!("Exported to {}.\n{notices}", targets.join(", ")).trim_end());
        }
        for (target, cause) in report.failures {
            self.is_quitting = false;
            toast::fail(
                ctx,
                failure(target),
                format!("Not exported to {}: {cause}", target.title()),
            );
        }
        let request = ExportRequest { destinations: report.held, ..request };
        if !report.outside_images.is_empty() {
            let request = ExportRequest { images: report.outside_images, ..request };
            self.prompts.push_back(Prompt::ExportImages(Box::new(request)));
        } else if !report.conflicts.is_empty() {
            let request = ExportRequest { consent: report.conflicts, ..request };
            self.prompts.push_back(Prompt::ExportConflicts(Box::new(request)));
        }
    }
}
