//! The graphs that ship inside the program.

use std::path::{Path, PathBuf};

use include_dir::{Dir, File, include_dir};

use super::file::{AssetError, write_bytes};
use crate::disk::has_extension;

static GRAPHS: Dir<'static> = include_dir!("$CARGO_MANIFEST_DIR/graphs");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Example {
    /// The file's name without `.ron`.
    pub name: &'static str,
    /// The graph as RON.
    pub text: &'static str,
}

impl Example {
    /// In alphabetical order.
    pub fn all() -> Vec<Self> {
        let graphs = GRAPHS.files().filter(|file| has_extension(file.path(), "ron"));
        let mut examples: Vec<Self> = graphs
            .filter_map(|file| {
                Some(Self { name: file.path().file_stem()?.to_str()?, text: file.contents_utf8()? })
            })
            .collect();
        examples.sort_by_key(|example| example.name);
        examples
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::all().into_iter().find(|example| example.name == name)
    }

    /// `flame_outline` is "Flame outline".
    pub fn title(&self) -> String {
        let mut title = self.name.replace('_', " ");
        if let Some(first) = title.get_mut(..1) {
            first.make_ascii_uppercase();
        }
        title
    }

    /// Writes the graph and the textures and meshes that it names into `folder`, and returns the
    /// graph's path. A file that is there already may be the artist's work, and stays as it is.
    pub fn unpack(&self, folder: &Path) -> Result<PathBuf, AssetError> {
        let graph = folder.join(format!("{}.ron", self.name));
        let companions = self.companions().map(|file| (folder.join(file.path()), file.contents()));
        for (path, bytes) in companions.chain([(graph.clone(), self.text.as_bytes())]) {
            if !path.exists() {
                write_bytes(&path, bytes)?;
            }
        }
        Ok(graph)
    }

    fn companions(&self) -> impl Iterator<Item = &'static File<'static>> {
        let files = GRAPHS.dirs().flat_map(Dir::files);
        files.filter(|file| self.text.contains(&format!("\"{}\"", file.path().display())))
    }
}
