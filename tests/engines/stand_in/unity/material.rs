//! The values and textures of a `.mat` file, found through their `.meta` files.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use crate::stand_in::files_ending;
use crate::stand_in::frame::{Numbers, Texture};

pub struct Material {
    pub shader: PathBuf,
    pub numbers: Numbers,
    /// The path of each one's `.meta` file.
    pub textures: BTreeMap<String, PathBuf>,
}

impl Material {
    pub fn read(folder: &Path) -> Self {
        let text = fs::read_to_string(files_ending(folder, ".mat").next().unwrap()).unwrap();
        let (head, properties) = text.split_once("m_SavedProperties:").unwrap();
        let shader = linked(folder, head).with_extension("");
        let mut material = Self { shader, numbers: Numbers::new(), textures: BTreeMap::new() };
        for item in properties.split("\n    - ").skip(1) {
            let (name, value) = item.split_once(':').unwrap();
            if value.contains("m_Texture") {
                material.textures.insert(name.to_owned(), linked(folder, value));
            } else {
                let words = value.lines().next().unwrap().split([' ', ',', '}']);
                material
                    .numbers
                    .insert(name.to_owned(), words.filter_map(|it| it.parse().ok()).collect());
            }
        }
        material
    }
}

/// The `.meta` file of the first GUID in some text.
fn linked(folder: &Path, text: &str) -> PathBuf {
    let guid = &text.split_once("guid: ").unwrap().1[..32];
    files_ending(folder, ".meta").find(|meta| setting(meta, "guid") == guid).expect(guid)
}

pub fn setting(meta: &Path, name: &str) -> String {
    let text = fs::read_to_string(meta).unwrap();
    let value = text.lines().find_map(|line| line.trim().strip_prefix(name)?.strip_prefix(": "));
    value.unwrap_or_default().to_owned()
}

/// Unity keeps every texture bottom row first, and decodes only in a Linear project.
pub fn import(meta: &Path, file: Option<&Path>, is_linear: bool) -> Texture {
    let number = |name| setting(meta, name).parse::<usize>().unwrap();
    Texture::File {
        file: file.map_or(meta.with_extension(""), Path::to_owned),
        is_top_first: false,
        srgb: is_linear && number("sRGBTexture") == 1,
        wrap: ["repeat", "clamp-to-edge", "mirror-repeat"][number("wrapU")].to_owned(),
        filter: ["nearest", "linear", "linear"][number("filterMode")].to_owned(),
        mipmaps: number("enableMipMap") == 1,
    }
}
