//! The kinds of node: those built in, the user's own, and those that a node's setting defines.

mod annotation;
mod body;
mod builtin;
mod definition;
mod expression;
mod structural;
mod subgraph;

use std::collections::BTreeSet;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

pub use body::{Body, Outputs, WgslBody};
pub use builtin::helper;
pub use definition::*;
pub use expression::Term;
pub use structural::pass_inputs;
pub use subgraph::Subgraph;

use crate::document::{Effect, Node};
use crate::types::{Value, suggestion};
use crate::wgsl::{ItemKind, LARGEST_SOURCE, Source, SourceError};

/// In the palette's order.
pub const CATEGORIES: [&str; 19] = [
    "Input",
    "Maths",
    "Range",
    "Trigonometry",
    "Vector",
    "Matrix",
    "Logic",
    "Wave",
    "Colour",
    "Texture",
    "UV",
    "Noise",
    "Shape",
    "Pattern",
    "Lighting",
    "Vertex",
    "Filter",
    "Graph",
    "Custom",
];

/// The folder beside a graph that holds its user's own nodes.
pub const USER_NODES: &str = "nodes";

type Defined = Result<Arc<Definition>, String>;

#[derive(Clone, Debug, Default)]
pub struct Library {
    definitions: Vec<Arc<Definition>>,
    by_kind: FxHashMap<String, usize>,
    folder: PathBuf,
    problems: Vec<String>,
    memo: Arc<Mutex<Memo>>,
}

/// What was read or parsed on demand.
#[derive(Debug, Default)]
struct Memo {
    /// By the setting's name and text.
    typed: FxHashMap<(&'static str, String), Defined>,
    subgraph_files: FxHashMap<String, Result<Effect, String>>,
    files: BTreeSet<PathBuf>,
}

impl Library {
    pub fn builtin() -> &'static Self {
        static BUILTIN: LazyLock<Library> = LazyLock::new(|| {
            let mut library = Library::default();
            let (nodes, problems) = builtin::definitions();
            nodes.into_iter().for_each(|definition| library.add(definition));
            structural::definitions(&library)
                .into_iter()
                .for_each(|definition| library.add(definition));
            Library { problems, ..library }
        });
        &BUILTIN
    }

    /// The library for graphs in `folder`: it has the nodes in `folder/nodes/*.wgsl` and finds
    /// subgraph files from there. It reads each file once; make another to see changes.
    pub fn for_folder(folder: &Path) -> Self {
        let mut library =
            Self { folder: folder.to_owned(), memo: Arc::default(), ..Self::builtin().clone() };
        let entries = std::fs::read_dir(folder.join(USER_NODES)).into_iter().flatten().flatten();
        let is_source = |path: &PathBuf| {
            path.is_file()
                && path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("wgsl"))
        };
        let files: BTreeSet<PathBuf> =
            entries.map(|entry| entry.path()).filter(is_source).collect();
        for path in &files {
            if let Err(problem) = library.add_file(path) {
                library.problems.push(format!("{}: {problem}", path.display()));
            }
        }
        library.memo().files = files;
        library
    }

    pub fn definitions(&self) -> impl Iterator<Item = &Arc<Definition>> {
        self.definitions.iter()
    }

    /// For a kind with a setting, the definition that its default gives.
    pub fn get(&self, kind: &str) -> Option<&Arc<Definition>> {
        self.by_kind.get(kind).map(|&index| &self.definitions[index])
    }

    /// The definition that a node of `effect` has with its settings, or why it has none.
    pub fn definition_of(&self, effect: &Effect, node: &Node) -> Defined {
        self.definition_within(effect, "", node)
    }

    /// As [`Self::definition_of`], for an effect that was read from the subgraph file `file`.
    pub(crate) fn definition_within(&self, effect: &Effect, file: &str, node: &Node) -> Defined {
        let definition = self.get(&node.kind).ok_or_else(|| {
            let kinds = self.definitions.iter().map(|definition| definition.kind.as_str());
            let alias = node.kind.replace('_', " ").to_lowercase();
            let near = match self.definitions.iter().find(|it| it.aliases.contains(&alias)) {
                Some(meant) => suggestion(&meant.kind, [meant.kind.as_str()]),
                None => suggestion(&node.kind, kinds),
            };
            format!("unknown kind {:?}{near}", node.kind)
        })?;
        let Some(setting) = definition.setting else { return Ok(definition.clone()) };
        let text = match node.settings.get(setting.name) {
            Some(Value::Text(text)) => text,
            Some(other) => {
                return Err(format!(
                    "the setting {:?} takes Text, not {}",
                    setting.name,
                    other.kind_name()
                ));
            }
            None => setting.default,
        };
        if setting == structural::SUBGRAPH {
            return subgraph::definition(self, effect, file, text).map(Arc::new);
        }
        let key = (setting.name, text.to_owned());
        if let Some(known) = self.memo().typed.get(&key) {
            return known.clone();
        }
        let defined = structural::typed_definition(self, setting, text).map(Arc::new);
        let mut memo = self.memo();
        // Each keystroke in a code node leaves an entry.
        if memo.typed.len() >= 4096 {
            memo.typed.clear();
        }
        memo.typed.insert(key, defined.clone());
        defined
    }

    /// What is wrong in the user's node files, each with its file and line.
    pub fn problems(&self) -> &[String] {
        &self.problems
    }

    /// The node and subgraph files that it has read or looked for so far.
    pub fn files(&self) -> Vec<PathBuf> {
        self.memo().files.iter().cloned().collect()
    }

    fn add(&mut self, definition: Definition) {
        self.by_kind.insert(definition.kind.clone(), self.definitions.len());
        self.definitions.push(Arc::new(definition));
    }

    /// Each documented function is a node; in a file with none, the last function is.
    fn add_file(&mut self, path: &Path) -> Result<(), Box<dyn std::error::Error>> {
        let file = std::fs::File::open(path)?.take(LARGEST_SOURCE as u64 + 1);
        let source = Arc::new(Source::scan(&std::io::read_to_string(file)?)?);
        let functions = || source.items.iter().filter(|item| item.kind == ItemKind::Function);
        let mut nodes: Vec<_> = functions().filter(|item| !item.docs.is_empty()).collect();
        if nodes.is_empty() {
            nodes.extend(functions().next_back());
        }
        let category = source.header.first().filter(|name| CATEGORIES.contains(&name.as_str()));
        for item in nodes {
            let origin = body::Author::User { source: source.clone(), file: Some(path.to_owned()) };
            let definition =
                annotation::definition(item, origin, category.map_or("Custom", String::as_str))?;
            // The user's graphs must keep their meaning when a later library gains the same name.
            match self.by_kind.get(&definition.kind) {
                Some(&index) if !self.definitions[index].body.is_users() => {
                    self.definitions[index] = Arc::new(definition);
                }
                Some(_) => {
                    return Err(SourceError::new(
                        item.line,
                        format!("another file also defines {:?}", definition.kind),
                    )
                    .into());
                }
                None => self.add(definition),
            }
        }
        Ok(())
    }

    fn memo(&self) -> MutexGuard<'_, Memo> {
        self.memo.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
