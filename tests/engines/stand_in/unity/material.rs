//! The values and textures of a `.mat` file, found through their `.meta` files.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use crate::stand_in::files_below;
use crate::stand_in::frame::{Numbers, Texture};

/// In the order of Unity's own enumeration.
pub const WRAPS: [&str; 3] = ["repeat", "clamp-to-edge", "mirror-repeat"];

pub struct Material {
    pub shader: PathBuf,
    pub numbers: Numbers,
    /// The path of each one's `.meta` file.
    pub textures: BTreeMap<String, PathBuf>,
}

impl Material {
    pub fn read(file: &Path) -> Self {
        let (text, folder) = (fs::read_to_string(file).unwrap(), file.parent().unwrap());
        let (head, properties) = text.split_once("m_SavedProperties:").unwrap();
        let shader = linked(folder, head).with_extension("");
        let mut material = Self { shader, numbers: Numbers::new(), textures: BTreeMap::new() };
        for item in properties.split("\n    - ").skip(1) {
            let (name, value) = item.split_once(':').unwrap();
            if value.contains("m_Texture") {
                let meta = linked(folder, value);
                let id = match &*setting(&meta, "textureShape") {
                    "2" => 8_900_000,
                    "8" => 11_700_000,
                    _ => 2_800_000,
                };
                assert!(value.contains(&format!("fileID: {id},")), "{name} is of another class");
                material.textures.insert(name.to_owned(), meta);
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
pub fn linked(folder: &Path, text: &str) -> PathBuf {
    let guid = &text.split_once("guid: ").unwrap().1[..32];
    files_below(folder, ".meta").into_iter().find(|meta| setting(meta, "guid") == guid).expect(guid)
}

pub fn setting(meta: &Path, name: &str) -> String {
    let text = fs::read_to_string(meta).unwrap();
    let value = text.lines().find_map(|line| line.trim().strip_prefix(name)?.strip_prefix(": "));
    value.unwrap_or_default().to_owned()
}

/// A texture and its size.
pub fn import(meta: &Path, is_linear: bool) -> (Texture, [f32; 2]) {
    let file = meta.with_extension("");
    if file.extension().is_some_and(|it| it == "asset") {
        return asset(&file);
    }
    let (width, height) = image::image_dimensions(&file).unwrap();
    (image(meta, is_linear), [width as f32, height as f32])
}

/// One row of RGBAHalf texels.
fn asset(file: &Path) -> (Texture, [f32; 2]) {
    let [format, width, bytes, data] =
        ["m_TextureFormat", "m_Width", "image data", "_typelessdata"].map(|it| setting(file, it));
    assert_eq!((&*format, bytes), ("17", (data.len() / 2).to_string()));
    let lane = |at: usize| {
        let bits = u16::from_str_radix(&data[4 * at..][..4], 16).unwrap();
        half::f16::from_bits(bits.swap_bytes()).to_f32()
    };
    let width: usize = width.parse().unwrap();
    let texels = (0..width).map(|x| [0, 1, 2, 3].map(|it| lane(4 * x + it))).collect();
    (Texture::Floats { width, texels }, [width as f32, 1.0])
}

/// Unity keeps all but a cubemap's faces bottom row first, and decodes only in a Linear project.
fn image(meta: &Path, is_linear: bool) -> Texture {
    let number = |name| setting(meta, name).parse::<usize>().unwrap();
    let (file, srgb) = (meta.with_extension(""), is_linear && number("sRGBTexture") == 1);
    let wrap = WRAPS[number("wrapU")].to_owned();
    let filter = ["nearest", "linear", "linear"][number("filterMode")].to_owned();
    let mipmaps = number("enableMipMap") == 1;
    let (layers, is_cube) = match number("textureShape") {
        1 => return Texture::File { file, is_top_first: false, srgb, wrap, filter, mipmaps },
        2 if number("generateCubemap") == 5 => (6, true),
        8 if number("flipbookColumns") == 1 => (number("flipbookRows") as u32, false),
        shape => panic!("the stand-in cannot import shape {shape} in this layout"),
    };
    Texture::Layers { file, layers, is_cube, is_top_first: is_cube, srgb, wrap, filter, mipmaps }
}
