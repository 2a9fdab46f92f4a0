//! The WGSL that users write: on a code node, or in files beside their graphs.

use std::collections::BTreeSet;
use std::error::Error;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::body::Author;
use super::{CATEGORIES, Definition, Library, USER_NODES, annotation};
use crate::document::has_extension;
use crate::types::text::{MERGE_CONFLICT, find_conflict, line_at, unify_line_ends};
use crate::wgsl::{Source, SourceError};

const LARGEST_MIB: usize = 1;

/// The node files for graphs in `folder`.
pub(super) fn files(folder: &Path) -> BTreeSet<PathBuf> {
    let entries = fs::read_dir(folder.join(USER_NODES)).into_iter().flatten().flatten();
    let paths = entries.map(|entry| entry.path());
    paths.filter(|path| path.is_file() && has_extension(path, "wgsl")).collect()
}

impl Library {
    /// Each documented function is a node; in a file with none, the last function is.
    pub(super) fn add_file(&mut self, path: &Path) -> Result<(), Box<dyn Error>> {
        let file = File::open(path)?.take(((LARGEST_MIB << 20) + 1) as u64);
        let source = scan(&io::read_to_string(file)?)?;
        let mut nodes: Vec<_> = source.functions().filter(|item| !item.docs.is_empty()).collect();
        if nodes.is_empty() {
            nodes.extend(source.functions().last());
        }
        let category = source.header.first().map(String::as_str);
        let category = category.filter(|name| CATEGORIES.contains(name)).unwrap_or("Custom");
        for item in nodes {
            let author = Author::User { source: source.clone(), file: Some(path.to_owned()) };
            let definition = annotation::definition(item, author, category)?;
            match self.by_kind.get(&definition.kind) {
                None => self.add(definition),
                // The user's graphs must keep their meaning when a later library gains the name.
                Some(&index) if !self.definitions[index].body.is_users() => {
                    self.definitions[index] = Arc::new(definition);
                }
                Some(_) => {
                    let message = format!("another of your nodes is {:?} too", definition.kind);
                    return Err(SourceError::new(item.line, message).into());
                }
            }
        }
        Ok(())
    }
}

/// The last function is the node.
pub(super) fn code_node(text: &str) -> Result<Definition, String> {
    let source = scan(text).map_err(|error| error.to_string())?;
    let entry = source.functions().last();
    let entry = entry
        .ok_or("line 1: write a function, such as `fn twice(x: f32) -> f32 { return x * 2.0; }`")?;
    let author = Author::User { source: source.clone(), file: None };
    let mut definition =
        annotation::definition(entry, author, "Custom").map_err(|error| error.to_string())?;
    definition.kind = "code".into();
    definition.aliases = vec!["custom function".into(), "wgsl".into()];
    if definition.help.is_empty() {
        definition.help =
            "A WGSL function typed here; the last function's arguments become pins.".into();
    }
    Ok(definition)
}

fn scan(text: &str) -> Result<Arc<Source>, SourceError> {
    if text.len() > LARGEST_MIB << 20 {
        return Err(SourceError::new(1, format!("the code is longer than {LARGEST_MIB} MiB")));
    }
    // Code copied from a web page has no-break spaces, which WGSL refuses.
    let text = unify_line_ends(text).replace(['\t', '\u{a0}'], " ");
    match find_conflict(&text) {
        Some(at) => Err(SourceError::new(line_at(text.as_bytes(), at), MERGE_CONFLICT)),
        None => Source::scan(&text).map(Arc::new),
    }
}
