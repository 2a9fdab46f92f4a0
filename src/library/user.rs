//! The code that users write: on a code node, or in WGSL files beside their graphs.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::body::{Author, NodeFile};
use super::kinds::Kinds;
use super::{Body, CATEGORIES, Definition, PortType, annotation};
use crate::disk::{decode, has_extension, locate, read_at_most};
use crate::shader_text::{Language, translate};
use crate::types::text::find_conflict;
use crate::types::{
    Diagnostic, DiagnosticKind, DiagnosticResult, Limit, Location, NoiseHash, SignatureError,
    SourceText, Span, TextOrigin,
};
use crate::wgsl::Source;

const MAX_MIB: usize = 1;

impl Kinds {
    /// The built-in kinds, with the nodes in `folder/*.wgsl` over them.
    pub fn read(folder: &Path) -> Arc<Self> {
        let files = node_files(folder);
        if files.as_ref().is_ok_and(BTreeSet::is_empty) {
            return Self::builtin().clone();
        }
        let mut kinds = Self::for_folder(folder);
        kinds.files = files.unwrap_or_else(|error| {
            kinds.add_unreadable(folder, error);
            BTreeSet::new()
        });
        for path in kinds.files.clone() {
            let read = read_at_most(&path, MAX_MIB as u64);
            match read.map(|(bytes, has_more)| (decode(&bytes), bytes, has_more)) {
                Ok((.., true)) => {
                    let limit = Limit::CodeSize(MAX_MIB);
                    kinds.add_unreadable(&path, format_args!("line 1: {limit}"));
                }
                Ok((Ok(text), ..)) => kinds.add_file(&Arc::new(NodeFile { path, text })),
                Ok((Err(error), bytes, _)) => {
                    let text = String::from_utf8_lossy(&bytes);
                    let text = source_text(TextOrigin::NodeFile(path.clone()), &text);
                    kinds.add_unscanned(&path, &text, *text.line(error.line).error(error));
                }
                Err(error) => kinds.add_unreadable(&path, error),
            }
        }
        Arc::new(kinds)
    }

    /// Each documented function is a node; in a file with none, the last function is.
    fn add_file(&mut self, file: &Arc<NodeFile>) {
        let text = source_text(TextOrigin::NodeFile(file.path.clone()), &file.text);
        let source = match scan(&text) {
            Ok(source) => source,
            Err(error) => return self.add_unscanned(&file.path, &text, *error),
        };
        let mut nodes: Vec<_> = source.functions().filter(|item| !item.docs.is_empty()).collect();
        if nodes.is_empty() {
            nodes.extend(source.functions().last());
        }
        let category = source.header.first().map(String::as_str);
        let category = category.filter(|name| CATEGORIES.contains(name)).unwrap_or("Custom");
        for item in nodes {
            let author = Author::User { source: source.clone(), file: Some(file.clone()) };
            match annotation::definition(item, author, category) {
                Ok(definition) => self.add_node(definition, &item.name_span),
                Err(error) => {
                    let tagged = item.docs.iter().flat_map(|line| tagged_names(line.text()));
                    self.add_broken(*error, tagged.chain([item.name.as_str()]));
                }
            }
        }
    }

    /// It hides a built-in kind, so that graphs keep their meaning when a later library gains the name.
    fn add_node(&mut self, definition: Definition, name: &Span) {
        let Some(other) = self.get(&definition.kind).and_then(|it| it.body.file()) else {
            return self.insert(definition);
        };
        let (kind, other) = (&definition.kind, other.path.clone());
        let error = name.error(DiagnosticKind::DuplicateKind { kind: kind.clone(), other });
        let names = definition.aliases.iter().chain([kind]);
        self.add_broken(*error, names.map(String::as_str));
    }

    fn add_unscanned(&mut self, path: &Path, text: &SourceText, error: Diagnostic) {
        let text = text.text();
        let names: Vec<&str> = text.lines().flat_map(declared_names).collect();
        let is_wgsl = !names.is_empty() || words(text).any(|word| word == "fn");
        if !is_wgsl {
            let line = error.span.as_ref().map_or(1, Span::line);
            return self.add_unreadable(path, format_args!("line {line}: {}", error.kind));
        }
        let stem = path.file_stem().and_then(|stem| stem.to_str());
        self.add_broken(error, names.into_iter().chain(stem));
    }

    fn add_broken<'a>(&mut self, problem: Diagnostic, names: impl Iterator<Item = &'a str>) {
        let shared = Arc::new(problem.clone());
        self.broken.extend(names.map(|name| (name.to_owned(), shared.clone())));
        self.problems.push(problem);
    }

    fn add_unreadable(&mut self, path: &Path, cause: impl Display) {
        let kind =
            DiagnosticKind::UnreadableNodeFile { path: path.into(), cause: cause.to_string() };
        let problem = Diagnostic::new(Location::Effect, kind);
        self.unreadable.push(problem.clone());
        self.problems.push(problem);
    }
}

/// A link that leads nowhere is listed, and so reported: what it led to may have hidden a built-in kind.
fn node_files(folder: &Path) -> io::Result<BTreeSet<PathBuf>> {
    let entries = match locate(folder).and_then(fs::read_dir) {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            return Ok(BTreeSet::new());
        }
        entries => entries?,
    };
    let mut paths = entries.map(|entry| Ok(entry?.path())).collect::<io::Result<BTreeSet<_>>>()?;
    paths.retain(|path| {
        // AppleDouble files, and the locks and backups that editors leave.
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        !name.starts_with(['.', '~', '#'])
            && has_extension(path, "wgsl")
            && path.metadata().map_or(true, |found| found.is_file())
    });
    Ok(paths)
}

/// The names that a line of WGSL with a syntax error may give to a node.
fn declared_names(line: &str) -> Vec<&str> {
    if let Some(comment) = line.trim_start().strip_prefix("//") {
        return tagged_names(comment.trim_start_matches('/')).collect();
    }
    let pairs = words(line).zip(words(line).skip(1));
    let after_fn = pairs.filter(|(keyword, _)| *keyword == "fn").map(|(_, name)| name);
    // The slip may be in the `fn` itself.
    let is_signature = line.contains("->") || !line.starts_with(char::is_whitespace);
    let head = line.split_once('(').filter(|_| is_signature);
    let before_bracket = head.and_then(|(head, _)| words(head).last()).filter(|&it| it != "fn");
    after_fn.chain(before_bracket).collect()
}

/// The names in a doc comment's `@kind` or `@alias` line, however its tag is spelt.
fn tagged_names(line: &str) -> impl Iterator<Item = &str> {
    let tagged = line.trim().strip_prefix('@').and_then(|it| it.split_once(char::is_whitespace));
    let names = tagged.filter(|(tag, _)| !["in", "out", "uses"].contains(tag));
    let names = names.into_iter().flat_map(|(_, names)| names.split(','));
    names.filter_map(|name| name.split('=').next()).map(str::trim)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
        .filter(|it| !it.is_empty())
}

/// The last function is the node.
pub(super) fn code_node(text: &str) -> DiagnosticResult<Definition> {
    let text = source_text(TextOrigin::Setting, text);
    check_text(&text)?;
    let (source, warnings) = match Language::of(text.text()) {
        Language::Wgsl => (Source::scan(&text)?, Vec::new()),
        language => {
            let translation = translate(&text, language)?;
            (Source::scan_translation(&translation.text)?, translation.warnings)
        }
    };
    let source = Arc::new(source);
    let entry = source.functions().last();
    let entry = entry.ok_or_else(|| text.line(1).error(SignatureError::NoFunction))?;
    let author = Author::User { source: source.clone(), file: None };
    let mut definition = annotation::definition(entry, author, "Custom")?;
    if let Body::Wgsl(body) = &mut definition.body {
        body.early_warnings = warnings;
    }
    definition.kind = "code".into();
    definition.aliases = ["custom function", "wgsl", "glsl", "hlsl"].map(String::from).into();
    if definition.help.is_empty() {
        definition.help =
            "A WGSL, GLSL or HLSL function typed here; the last function's arguments become pins."
                .into();
    }
    Ok(definition)
}

/// What a code node with this text would be, if its body compiles too.
pub fn check_code(text: &str) -> DiagnosticResult<Definition> {
    let definition = code_node(text)?;
    if let Body::Wgsl(body) = &definition.body {
        let choices = definition.inputs.iter().filter(|it| matches!(it.ty, PortType::Choice(_)));
        body.function(&definition.inputs, 1, &vec![0; choices.count()], NoiseHash::Integer)?;
    }
    Ok(definition)
}

fn source_text(origin: TextOrigin, text: &str) -> Arc<SourceText> {
    // Code copied from a web page has no-break spaces, which WGSL refuses.
    SourceText::new(origin, &text.replace(['\t', '\u{a0}'], " "))
}

fn scan(text: &Arc<SourceText>) -> DiagnosticResult<Arc<Source>> {
    check_text(text)?;
    Source::scan(text).map(Arc::new)
}

fn check_text(text: &Arc<SourceText>) -> DiagnosticResult<()> {
    if text.text().len() > MAX_MIB << 20 {
        return Err(text.line(1).error(Limit::CodeSize(MAX_MIB)));
    }
    match find_conflict(text.text()) {
        Some(at) => Err(text.token_at(at).error(DiagnosticKind::MergeConflict)),
        None => Ok(()),
    }
}
