//! Keeps the ids and names that are global in a Unity or Cocos Creator project distinct.
//!
//! An exporter does not know where its files will go, so it leaves a slot for each. They are
//! filled here, once the folder is known.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fmt, fs};

use serde::{Deserialize, Serialize};

use crate::disk::fingerprint;
use crate::export::names::{asset_id, snake_case};
use crate::export::write::manifest::{self, Manifest};
use crate::export::write::shared::{SHARED_FOLDER, is_shared};
use crate::export::{Bundle, Contents, File, Target};

const ID_DIGITS: usize = 8;

/// Chosen at an export's first run, and then kept in its manifest.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Identity {
    id: u32,
    /// Game code names the scripts' classes, so they change only where they would clash.
    renames_scripts: bool,
}

/// [`asset_id`] in the shape of a random UUID.
fn uuid(path: &str) -> String {
    let id = asset_id(path);
    format!("{}-{}-4{}-8{}-{}", &id[..8], &id[8..12], &id[13..16], &id[17..20], &id[20..])
}

/// A script's UUID as a Cocos prefab names its class: five digits, and the rest in base 64.
fn class_id(uuid: &str) -> String {
    const LETTERS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let digits = Vec::from_iter(uuid.chars().filter_map(|it| it.to_digit(16)).skip(5));
    let sixes = digits.as_chunks().0.iter().flat_map(|[a, b, c]| [a * 4 + b / 4, b % 4 * 16 + c]);
    uuid.chars().take(5).chain(sixes.map(|it| char::from(LETTERS[it as usize]))).collect()
}

/// How a target spells an asset's id, if it has any.
fn id_format(target: Target) -> Option<fn(&str) -> String> {
    match target {
        Target::Unity => Some(asset_id),
        Target::Cocos => Some(uuid),
        _ => None,
    }
}

/// A place in an exported file that an [`Identity`] fills. Its text is a placeholder, which
/// [`File::with_slots`] takes out again.
#[derive(Clone, Copy)]
pub enum Slot<'a> {
    /// The id of the asset at this path.
    AssetId(&'a str),
    /// The id of the class in the Cocos script at this path.
    ClassId(&'a str),
    /// What follows the name of Unity's shader, of its scripts' namespace, and of a Cocos class.
    ShaderSuffix,
    NamespaceSuffix,
    ClassSuffix,
    /// The same for the shared scripts.
    RuntimeNamespaceSuffix,
    RuntimeClassSuffix,
}

/// For private use, so no path, identifier or label that reaches an export has it.
const MARK: char = '\u{e000}';
const CLASS_ID: &str = "/class id ";

impl fmt::Display for Slot<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let key = match self {
            Self::AssetId(path) => path,
            Self::ClassId(path) => return write!(formatter, "{MARK}{CLASS_ID}{path}{MARK}"),
            Self::ShaderSuffix => "/shader",
            Self::NamespaceSuffix => "/namespace",
            Self::ClassSuffix => "/class",
            Self::RuntimeNamespaceSuffix => "/runtime namespace",
            Self::RuntimeClassSuffix => "/runtime class",
        };
        write!(formatter, "{MARK}{key}{MARK}")
    }
}

/// What fills an export's slots.
#[derive(Clone, Copy)]
pub struct Ids<'a> {
    pub target: Target,
    pub own: Option<&'a Identity>,
    pub runtime: Option<&'a Identity>,
}

impl Ids<'_> {
    pub fn of_asset(&self, path: &str) -> Option<String> {
        let identity = if is_shared(path) { self.runtime } else { self.own };
        let path = identity.map_or(path.to_owned(), |it| format!("{}/{path}", it.digits()));
        Some(id_format(self.target)?(&path))
    }

    fn fill(&self, template: &str) -> String {
        let after = |prefix: &str, identity: Option<&Identity>| {
            identity.map(|it| format!("{prefix}{}", it.digits())).unwrap_or_default()
        };
        let [own, runtime] = [self.own, self.runtime].map(|it| it.filter(|it| it.renames_scripts));
        let piece = |(index, piece): (usize, &str)| match piece {
            text if index % 2 == 0 => text.to_owned(),
            "/shader" => after("-", self.own),
            "/namespace" => after(".Export_", own),
            "/class" => after("_", own),
            "/runtime namespace" => after(".Runtime_", runtime),
            "/runtime class" => after("_", runtime),
            key => match key.strip_prefix(CLASS_ID) {
                Some(path) => class_id(&self.of_asset(path).unwrap_or_default()),
                None => self.of_asset(key).unwrap_or_default(),
            },
        };
        template.split(MARK).enumerate().map(piece).collect()
    }

    /// The bundle's files with these ids.
    pub fn apply(&self, bundle: &Bundle) -> Vec<File> {
        let mut files = bundle.files.clone();
        for file in &mut files {
            if let Some(template) = &file.template {
                file.contents = Contents::Text(self.fill(template));
            }
        }
        files
    }
}

impl File {
    /// Keeps its text as a template, and fills the slots as for an export with no identity.
    pub(in crate::export) fn with_slots(mut self, target: Target) -> Self {
        if let Contents::Text(text) = &mut self.contents {
            let plain = Ids { target, own: None, runtime: None }.fill(text);
            self.template = Some(std::mem::replace(text, plain));
        }
        self
    }
}

impl Identity {
    fn digits(&self) -> String {
        format!("{:0ID_DIGITS$x}", self.id)
    }
}

/// The exports in each project that has been looked at, by its assets folder.
#[derive(Debug, Default)]
pub struct Identities(BTreeMap<PathBuf, Vec<Export>>);

#[derive(Debug)]
struct Export {
    target: Target,
    stem: Option<String>,
    identity: Option<Identity>,
    runtime: Option<Identity>,
}

impl Identities {
    /// The identity for an export to the real path `folder`, from where its graph is at `graph`.
    /// An export that was made without one stays so, as scenes refer to its ids.
    pub fn choose(
        &mut self,
        bundle: &Bundle,
        earlier: &Manifest,
        folder: &Path,
        graph: &str,
    ) -> Option<Identity> {
        let id_of = id_format(bundle.target)?;
        let has_plain_id = |file: &File| {
            let meta = folder.join(format!("{}.meta", file.path));
            meta.is_file()
                && fs::read_to_string(meta).is_ok_and(|it| it.contains(&id_of(&file.path)))
        };
        if earlier.identity.is_some() || !earlier.files.is_empty() {
            return earlier.identity.clone();
        } else if bundle.files.iter().filter(|file| !is_shared(&file.path)).any(has_plain_id) {
            return None;
        }
        // Either path is the same in every clone, and only one export can have it.
        let Some((assets, place)) = place_in_project(folder) else {
            return Some(Identity { id: id_for(graph), renames_scripts: false });
        };
        let exports = self.0.entry(assets.to_owned()).or_insert_with(|| exports_in(assets));
        let is_namesake = |other: &&Export| {
            other.target == bundle.target
                && other.stem.as_deref().map(snake_case) == Some(snake_case(&bundle.stem))
        };
        let namesakes: Vec<_> = exports.iter().filter(is_namesake).map(|it| &it.identity).collect();
        let mut id = id_for(&format!("{place}/{}", bundle.stem));
        // An export that was moved away from this folder still has its id.
        while namesakes.iter().copied().flatten().any(|other| other.id == id) {
            id = id.wrapping_add(1);
        }
        let renames_scripts =
            namesakes.iter().any(|other| other.as_ref().is_none_or(|it| !it.renames_scripts));
        let identity = Some(Identity { id, renames_scripts });
        let (target, stem) = (bundle.target, Some(bundle.stem.clone()));
        exports.push(Export { target, stem, identity: identity.clone(), runtime: None });
        identity
    }

    /// The identity for the first shared files of `target` in the real path `folder`.
    pub fn choose_runtime(&mut self, target: Target, folder: &Path) -> Option<Identity> {
        id_format(target)?;
        let Some((assets, place)) = place_in_project(folder) else {
            let name = folder.file_name().unwrap_or_default().to_string_lossy();
            return Some(Identity { id: id_for(&name), renames_scripts: false });
        };
        let exports = self.0.entry(assets.to_owned()).or_insert_with(|| exports_in(assets));
        let of_target = exports.iter().filter(|other| other.target == target);
        let others = Vec::from_iter(of_target.filter_map(|other| other.runtime.as_ref()));
        let mut id = id_for(&format!("{place}/{SHARED_FOLDER}"));
        while others.iter().any(|other| other.id == id) {
            id = id.wrapping_add(1);
        }
        let renames_scripts = others.iter().any(|other| !other.renames_scripts);
        let runtime = Some(Identity { id, renames_scripts });
        exports.push(Export { target, stem: None, identity: None, runtime: runtime.clone() });
        runtime
    }
}

fn id_for(path: &str) -> u32 {
    u32::from_str_radix(&fingerprint(path.as_bytes())[..ID_DIGITS], 16).unwrap_or_default()
}

/// The engine's assets folder that `folder` lies in, and the path from there.
fn place_in_project(folder: &Path) -> Option<(&Path, String)> {
    let is_assets =
        |above: &&Path| above.file_name().is_some_and(|it| it.eq_ignore_ascii_case("assets"));
    let is_root = |assets: &&Path| {
        ["ProjectSettings", "package.json"].iter().any(|it| assets.with_file_name(it).exists())
    };
    let mut candidates = folder.ancestors().filter(is_assets);
    let assets = candidates.clone().find(is_root).or_else(|| candidates.next())?;
    let place = folder.strip_prefix(assets).ok()?.to_string_lossy().replace('\\', "/");
    Some((assets, place))
}

fn exports_in(assets: &Path) -> Vec<Export> {
    let entries = |folder: &Path| fs::read_dir(folder).into_iter().flatten().flatten();
    let (mut exports, mut folders) = (Vec::new(), vec![assets.to_owned()]);
    while let Some(folder) = folders.pop() {
        for entry in entries(&folder).filter(|it| it.file_type().is_ok_and(|it| it.is_dir())) {
            if entry.file_name() == manifest::FOLDER {
                exports.extend(entries(&entry.path()).filter_map(|it| export_of(&it.path())));
            } else {
                folders.push(entry.path());
            }
        }
    }
    exports
}

fn export_of(manifest: &Path) -> Option<Export> {
    let (stem, target, Manifest { identity, runtime, files, .. }) = Manifest::load(manifest)?;
    // Deleting an export's files in the engine's editor leaves its hidden manifest behind.
    let folder = manifest.parent()?.parent()?;
    let has = |shared| files.keys().any(|it| is_shared(it) == shared && folder.join(it).exists());
    let runtime = runtime.filter(|_| has(true));
    Some(Export { target, stem: has(false).then_some(stem), identity, runtime })
}
