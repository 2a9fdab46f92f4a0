//! Images in the forms that Godot samples as the preview does.

use std::fs;
use std::path::Path;

use image::{ImageDecoder, ImageReader};
use rustc_hash::FxHashSet;

use super::mipmaps::with_linear_mipmaps;
use crate::compile::{ProgramTexture, TextureSource};
use crate::export::File;
use crate::export::conversion::Packer;
use crate::export::exporter::Job;
use crate::export::images::{Image, ProjectImage};
use crate::export::project::godot::entries;
use crate::types::Dimension;

/// Keeps Godot from compressing an image, or repainting the colour under its clear texels.
/// The settings never change, as the shader's hints choose whether the mipmaps are used.
const IMPORT_SETTINGS: &str = r#"[remap]

importer="texture"
type="CompressedTexture2D"

[params]

compress/mode=0
compress/normal_map=2
mipmaps/generate=true
roughness/mode=1
process/fix_alpha_border=false
detect_3d/compress_to=0
"#;

/// The class of the resource that Godot makes of its image.
pub fn class(texture: &ProgramTexture) -> &'static str {
    match texture.settings.dimension {
        Dimension::D2 => "Texture2D",
        Dimension::Cube => "CompressedCubemap",
        Dimension::D3 => "CompressedTexture3D",
    }
}

fn import_settings(texture: &ProgramTexture, image: &Image) -> String {
    let (importer, layout) = match texture.settings.dimension {
        Dimension::D2 => return IMPORT_SETTINGS.to_owned(),
        Dimension::Cube => {
            ("cubemap_texture", "mipmaps/generate=true\nslices/arrangement=0".into())
        }
        Dimension::D3 => (
            "3d_texture",
            format!(
                "mipmaps/generate=false\nslices/horizontal=1\nslices/vertical={}",
                image.layers
            ),
        ),
    };
    // This importer's Lossless mode has only 8 bits, where VRAM Uncompressed keeps floats.
    let (class, mode) = (class(texture), if image.path.ends_with(".exr") { 3 } else { 0 });
    format!(
        "[remap]\n\nimporter=\"{importer}\"\ntype=\"{class}\"\n\n[params]\n\ncompress/mode={mode}\n{layout}\n"
    )
}

/// The file that a material refers to.
pub fn path(image: &Image) -> String {
    own_mipmaps_path(image).unwrap_or_else(|| image.path.clone())
}

/// Those of the effect and of its variants, each once.
pub fn files(job: &Job<'_>) -> Vec<File> {
    let mut images = Vec::from_iter(job.with_variants().flat_map(Job::material_textures));
    let mut paths = FxHashSet::default();
    images.retain(|(.., image)| image.in_project.is_none() && paths.insert(path(image)));
    let files = |(_, texture, image): (_, _, &Image)| match own_mipmaps_path(image) {
        Some(path) => {
            let file = image.packed.clone().map(|bytes| File::bytes(path, bytes));
            Vec::from_iter(file.map(File::rewritten_by_engine))
        }
        None => {
            let settings =
                File::text(format!("{}.import", image.path), import_settings(texture, image));
            vec![File::bytes(&image.path, image.bytes.clone()), settings.rewritten_by_engine()]
        }
    };
    images.into_iter().flat_map(files).collect()
}

/// Its path in the project, if Godot imports it with the numbers that the effect needs.
pub fn refer_to(image: &ProjectImage<'_>) -> Option<String> {
    /// Below this alpha, Fix Alpha Border repaints a texel.
    const CLEAR: u8 = 20;
    let mut folders = Path::new(image.path).ancestors().skip(1);
    let is_ignored = image.path.split('/').any(|name| name.starts_with('.'))
        || folders.any(|it| image.root.join(it).join(".gdignore").exists());
    if is_ignored || !image.root.join("project.godot").is_file() {
        return None;
    }
    let settings =
        fs::read_to_string(image.file.with_added_extension("import")).unwrap_or_default();
    let mut fixes_border = true;
    for (name, value) in entries(&settings) {
        let keeps_numbers = match name.strip_prefix("params/").unwrap_or(&name) {
            "remap/importer" => value == "texture",
            "compress/normal_map" => value != "1",
            "process/premult_alpha" | "process/normal_map_invert_y" => value == "false",
            "process/channel_remap/red" => value == "0",
            "process/channel_remap/green" => value == "1",
            "process/channel_remap/blue" => value == "2",
            "process/channel_remap/alpha" => value == "3",
            _ => true,
        };
        keeps_numbers.then_some(())?;
        fixes_border &= (name.as_str(), value) != ("params/process/fix_alpha_border", "false");
    }
    let header = ImageReader::open(image.file).ok()?.into_decoder().ok()?;
    // Forward+ and Mobile decode no grey texture.
    let stays_encoded = image.decoded && !header.color_type().has_color();
    let is_repainted = fixes_border && !image.texture.is_sprite && image.least_alpha < CLEAR;
    (!stays_encoded && !is_repainted).then(|| format!("res://{}", image.path))
}

pub fn packer(texture: &ProgramTexture, decoded: bool) -> Option<Packer> {
    let is_file = texture.source == TextureSource::File && !texture.is_sprite;
    let is_flat = texture.settings.dimension == Dimension::D2;
    (is_file && is_flat && decoded && texture.settings.mipmaps).then_some(with_linear_mipmaps)
}

fn own_mipmaps_path(image: &Image) -> Option<String> {
    let has_them = image.packed.is_some() && image.in_project.is_none();
    let stem = image.path.strip_suffix(".png").filter(|_| has_them)?;
    Some(format!("{stem}.texture.tres"))
}
