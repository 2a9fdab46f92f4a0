//! Subgraphs as files of their own, which other effects share.

use std::error::Error;
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use crate::disk::resolve;
use crate::document::{
    Edit, EditError, Effect, Graph, Node, Pass, Scope, folder_of, is_subgraph_file, link_path,
    load, save, unused_name,
};
use crate::editor::arrange::place_missing;
use crate::editor::{OpenDocument, Refusal, Transaction};
use crate::library::{Library, Relocation};
use crate::types::Value;

impl OpenDocument {
    /// Writes one of the effect's subgraphs to `file`, which its nodes use from then on.
    /// `prepare` sees it just before, while its paths still start from this effect's folder.
    pub fn save_subgraph<E: Error>(
        &mut self,
        name: &str,
        file: &Path,
        prepare: impl FnOnce(&mut Effect) -> Result<(), E>,
    ) {
        if self
            .change("Save Subgraph", |transaction| transaction.save_subgraph(name, file, prepare))
            .is_some()
        {
            self.reload_library();
        }
    }

    /// Refuses to save the effect over a subgraph's file that it uses, which would destroy that.
    pub fn check_saving_as(&self, file: &Path) -> Result<(), Refusal> {
        if self.path().is_some_and(|own| resolve(own) == resolve(file)) {
            return Ok(());
        }
        check_nesting(file, files_used(self.effect(), self.folder()))
    }
}

impl Transaction<'_> {
    fn save_subgraph<E: Error>(
        &mut self,
        name: &str,
        file: &Path,
        prepare: impl FnOnce(&mut Effect) -> Result<(), E>,
    ) -> Result<(), Refusal> {
        if self.path.is_some_and(|own| resolve(own) == resolve(file)) {
            return Err(Refusal::new("that is this effect's own file; choose another name"));
        }
        let link = link_path(file, self.folder);
        if !is_subgraph_file(&link) {
            return Err(Refusal::new("the name of a subgraph's file must end in .ron"));
        }
        let mut shared = standing_alone(self.effect, name)?;
        check_nesting(file, files_used(&shared, self.folder))?;
        prepare(&mut shared).map_err(Refusal::verbatim)?;
        self.relocation(&shared, file)?.apply(&mut shared);
        shared.relink(self.folder, folder_of(file));
        place_missing(&mut shared, &Library::for_folder(folder_of(file)));

        for scope in self.effect.scopes() {
            let users = self.effect.scope(&scope).into_iter().flat_map(|it| it.users_of(name));
            for id in users.cloned().collect::<Vec<_>>() {
                let (name, value) =
                    (Node::SUBGRAPH_SETTING.into(), Some(Value::Text(link.clone())));
                self.effect.apply(&scope, Edit::SetSetting { id, name, value })?;
            }
        }
        self.apply(Edit::RemoveSubgraph(name.to_owned()))?;
        save(&shared, file).map_err(Refusal::verbatim)
    }

    /// Below the effect's own folder, a subgraph file goes on sharing the effect's node files.
    fn relocation(&self, shared: &Effect, file: &Path) -> Result<Relocation, Refusal> {
        let to = folder_of(file);
        if resolve(to).starts_with(resolve(self.folder)) {
            return Ok(self.library.moving_to(to));
        }
        self.library.copying_to(shared, file).map_err(Refusal::verbatim)
    }

    /// Takes over the subgraphs in the file that the node `user` stands for, and returns its graph.
    pub(super) fn import_subgraph_file(&mut self, user: &Node) -> Result<Graph, Refusal> {
        let definition =
            self.library.definition_of(self.effect, user).map_err(Refusal::verbatim)?;
        let Some(subgraph) = definition.subgraph() else {
            return Err(Refusal::new("this node is no subgraph"));
        };
        let mut shared = subgraph.owner.clone();
        shared.relink(folder_of(&self.folder.join(&subgraph.file)), self.folder);
        self.library.arriving(Some(subgraph)).apply(&mut shared);
        for from in shared.subgraphs.clone().keys() {
            if self.effect.subgraphs.contains_key(from) {
                let taken = [&self.effect.subgraphs, &shared.subgraphs];
                let to = unused_name(from, |name| taken.iter().any(|it| it.contains_key(name)));
                shared.apply(&Scope::Root, Edit::RenameSubgraph { from: from.clone(), to })?;
            }
        }
        self.effect.subgraphs.extend(shared.subgraphs);
        Ok(shared.graph)
    }

    /// Refuses a node whose file leads back to this effect's own.
    pub(in crate::editor) fn check_subgraph_file(&self, node: &Node) -> Result<(), Refusal> {
        match (self.path, node.subgraph().filter(|name| is_subgraph_file(name))) {
            (Some(own), Some(link)) => check_nesting(own, vec![self.folder.join(link)]),
            _ => Ok(()),
        }
    }
}

/// A subgraph as an effect, with the subgraphs and buffers that it uses, and a pass that shows its
/// first output in the same scene.
fn standing_alone(effect: &Effect, name: &str) -> Result<Effect, Refusal> {
    let graph = effect.subgraphs.get(name).filter(|graph| !graph.outputs.is_empty());
    let graph = graph.ok_or_else(|| Refusal::new("give the subgraph an output first"))?;
    let mut pass = Pass::new("preview");
    let first = graph.outputs.first().and_then(|output| output.input.clone());
    pass.inputs.extend(first.map(|input| ("color".to_owned(), input)));
    let alone = Effect {
        domain: effect.domain,
        color_space: effect.color_space,
        noise_hash: effect.noise_hash,
        timing: effect.timing,
        scene: effect.scene.clone(),
        ..effect.extract(graph.clone())
    };
    Ok(alone.with_pass(pass))
}

fn files_used(effect: &Effect, folder: &Path) -> Vec<PathBuf> {
    let graphs = effect.subgraphs.values().chain([&effect.graph]);
    let names = graphs.flat_map(|graph| graph.nodes.values().filter_map(|node| node.subgraph()));
    names.filter(|name| is_subgraph_file(name)).map(|name| folder.join(name)).collect()
}

/// Refuses to put the files `inner` inside `outer` if one of them leads back to it.
fn check_nesting(outer: &Path, inner: Vec<PathBuf>) -> Result<(), Refusal> {
    let name = |file: &Path| file.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let mut waiting: Vec<_> = inner.into_iter().map(|file| (file, vec![name(outer)])).collect();
    let mut seen = FxHashSet::default();
    while let Some((file, mut chain)) = waiting.pop() {
        chain.push(name(&file));
        if resolve(&file) == resolve(outer) {
            return Err(EditError::SubgraphLoop(chain).into());
        }
        // A file that cannot be read leads nowhere; its node shows that fault.
        if seen.insert(resolve(&file))
            && let Ok(effect) = load(&file)
        {
            let next = files_used(&effect, folder_of(&file));
            waiting.extend(next.into_iter().map(|file| (file, chain.clone())));
        }
    }
    Ok(())
}
