//! The kinds of node: those built in, the user's own, and those that a node's setting defines.

mod annotation;
mod body;
mod builtin;
mod definition;
mod expression;
mod structural;
mod subgraph;
mod user;

use std::collections::BTreeSet;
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
        let files = user::files(folder);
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
        let definition = self.get(&node.kind).ok_or_else(|| self.unknown_kind(&node.kind))?;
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

    /// Says that there is no such kind, and which one has that alias or a name near it.
    pub fn unknown_kind(&self, kind: &str) -> String {
        let alias = kind.replace('_', " ").to_lowercase();
        let near = match self.definitions().find(|it| it.aliases.contains(&alias)) {
            Some(meant) => format!("; did you mean {:?}?", meant.kind),
            None => suggestion(kind, self.definitions().map(|it| it.kind.as_str())),
        };
        format!("unknown kind {kind:?}{near}")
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

    fn memo(&self) -> MutexGuard<'_, Memo> {
        self.memo.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
