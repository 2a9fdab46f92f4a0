//! Loads and compiles a graph for a command, and prints its diagnostics.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::Failure;
use super::report::report;
use crate::compile::{Compiled, Mode, compile};
use crate::disk::located;
use crate::document::{Effect, SourceMap, is_subgraph_file, load_with_text};
use crate::library::{Library, graph_folder};
use crate::types::{Diagnostic, DiagnosticKind, Location, Severity, Span};

pub struct Loaded {
    pub path: PathBuf,
    pub folder: PathBuf,
    pub effect: Effect,
    pub library: Library,
    text: String,
    source_map: OnceCell<SourceMap>,
}

impl Loaded {
    pub fn open(path: &Path) -> Result<Self, Failure> {
        Self::open_with(&located(path), Library::for_folder)
    }

    fn open_with(path: &Path, library: impl FnOnce(&Path) -> Library) -> Result<Self, Failure> {
        let (effect, text) = load_with_text(path).map_err(Failure::of_file)?;
        let (folder, source_map) = (graph_folder(path, &effect), OnceCell::new());
        let library = library(&folder);
        Ok(Self { path: path.to_owned(), folder, effect, library, text, source_map })
    }

    /// Prints every diagnostic, and fails if one is an error.
    pub fn compile(&self, mode: Mode) -> Result<Compiled, Failure> {
        let (compiled, is_sound) = self.compile_anyway(mode);
        if is_sound { Ok(compiled) } else { Err(Failure::Reported) }
    }

    /// Prints every diagnostic, and says whether none was an error.
    pub fn compile_anyway(&self, mode: Mode) -> (Compiled, bool) {
        self.report_unknowns();
        let compiled = compile(&self.effect, &self.library, mode);
        // These come first, and were just printed with their own lines.
        self.report(&compiled.diagnostics[self.effect.misreadings().count()..]);
        self.report(&compiled.warnings);
        // The compiler has reported any subgraph file that does not load.
        let files = self.library.files().into_iter();
        for file in files.filter(|file| is_subgraph_file(&file.to_string_lossy())) {
            if let Ok(subgraph) = Self::open_with(&file, |_| self.library.clone()) {
                subgraph.report_unknowns();
            }
        }
        let is_sound = compiled.diagnostics.is_empty();
        (compiled, is_sound)
    }

    fn report_unknowns(&self) {
        let unknowns = self.effect.unknowns().into_iter();
        let mut unknowns: Vec<_> =
            unknowns.map(|it| (self.source_map().span_of_unknown(&it), it.diagnostic)).collect();
        unknowns.sort_by_key(|(span, _)| span.range().start);
        for (span, diagnostic) in unknowns {
            report(diagnostic.severity, &diagnostic, &span, &[]);
        }
    }

    /// Prints the diagnostics in the order of their lines.
    pub fn report(&self, diagnostics: &[Diagnostic]) {
        let mut located: Vec<_> =
            diagnostics.iter().map(|it| (self.source_map().span(&self.effect, it), it)).collect();
        located.sort_by_key(|(span, _)| span.line());
        let mut subgraph_files = FxHashMap::default();
        for (span, diagnostic) in located {
            let in_subgraph = self.span_in_subgraph_file(diagnostic, &mut subgraph_files);
            let causes: Vec<_> = in_subgraph.into_iter().chain(diagnostic.span.clone()).collect();
            report(diagnostic.severity, diagnostic, &span, &causes);
        }
    }

    /// Prints a diagnostic of the whole effect, at the field that these keys lead to.
    pub fn report_at(&self, keys: &[&str], severity: Severity, kind: DiagnosticKind) {
        report(severity, kind, &self.source_map().span_of(keys.iter().copied()), &[]);
    }

    /// Where the diagnostic's node was written, if that is in a subgraph file.
    fn span_in_subgraph_file(
        &self,
        diagnostic: &Diagnostic,
        known: &mut FxHashMap<String, Option<SourceMap>>,
    ) -> Option<Span> {
        let Location::Node { path, port } = &diagnostic.location else { return None };
        let (id, outer) = path.split_last()?;
        let definition = self.library.definition_at(&self.effect, outer)?;
        let subgraph = definition.subgraph()?;
        if subgraph.file.is_empty() {
            return None;
        }
        let source_map = known.entry(subgraph.file.clone()).or_insert_with(|| {
            let file = located(&self.folder.join(&subgraph.file));
            load_with_text(&file).ok().map(|(_, text)| SourceMap::new(&file, &text))
        });
        let location = Location::Node { path: vec![id.clone()], port: port.clone() };
        let name = subgraph.name.as_deref();
        Some(source_map.as_ref()?.span_within(&subgraph.owner, name, &location, diagnostic))
    }

    fn source_map(&self) -> &SourceMap {
        self.source_map.get_or_init(|| SourceMap::new(&self.path, &self.text))
    }
}
