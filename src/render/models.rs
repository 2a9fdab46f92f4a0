//! Models that are in use, so that a file is read once for all who show it.

use std::path::Path;
use std::sync::{Arc, Mutex, Weak};

use super::gpu::lock;
use super::shot::FileState;
use crate::assets::{AssetError, Model};
use crate::disk::resolve;

/// Each with its own file and then its side files, as they were when it was read.
static IN_USE: Mutex<Vec<(Vec<FileState>, Weak<Model>)>> = Mutex::new(Vec::new());

/// The one that is in use, unless its files have changed.
pub fn shared_model(path: &Path) -> Result<Arc<Model>, AssetError> {
    let own = FileState::of(resolve(path));
    let is_it = |files: &[FileState]| files[0] == own && files.iter().all(FileState::is_current);
    let known = lock(&IN_USE).iter().filter(|it| is_it(&it.0)).find_map(|it| it.1.upgrade());
    if let Some(model) = known {
        return Ok(model);
    }
    let model = Arc::new(Model::load(path)?);
    let files = [own].into_iter().chain(model.files.iter().cloned().map(FileState::of)).collect();
    let mut in_use = lock(&IN_USE);
    in_use.retain(|(_, model)| model.strong_count() > 0);
    in_use.push((files, Arc::downgrade(&model)));
    Ok(model)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_model_is_shared_until_its_file_changes() {
        let folder = tempfile::tempdir().unwrap();
        let (path, triangle) =
            (folder.path().join("a.obj"), "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
        std::fs::write(&path, triangle).unwrap();
        let first = shared_model(&path).unwrap();
        assert!(Arc::ptr_eq(&first, &shared_model(&path).unwrap()));
        std::fs::write(&path, format!("{triangle}f 3 2 1\n")).unwrap();
        assert_eq!(shared_model(&path).unwrap().indices.len(), 6);
    }
}
