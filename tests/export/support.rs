//! Graphs written as text, and their exports.

use std::path::{Path, PathBuf};

use fxloom::document::{self, Effect};
use fxloom::export::{Bundle, Source, Target, export};
use fxloom::library::Library;
use fxloom::types::Diagnostic;

/// An effect with these fields beside its version.
pub fn text(fields: &str) -> String {
    format!("Effect(version: 1, {fields})")
}

pub fn effect(fields: &str) -> Effect {
    document::read(&text(fields)).unwrap()
}

/// The fields of an effect that shows one grey.
pub fn grey(level: f32) -> String {
    format!(r#"nodes: {{}}, passes: [(name: "main", inputs: {{"color": Float({level})}})]"#)
}

/// The fields of an effect that shows the texture with these settings, and no mipmaps.
pub fn textured(settings: &str) -> String {
    format!(
        r#"params: {{"picture": (value: Texture({settings}, mipmaps: false))}},
        nodes: {{"read": (kind: "sample_texture", inputs: {{"texture": Param("picture")}})}},
        passes: [(name: "main", inputs: {{"color": Link("read")}})]"#
    )
}

pub fn export_from(
    folder: &Path,
    name: &str,
    fields: &str,
    target: Target,
) -> Result<Bundle, Vec<Diagnostic>> {
    export(Source { effect: &effect(fields), library: Library::builtin(), name, folder }, target)
}

/// The export of an effect called `fire` that reads no image file.
pub fn bundle(fields: &str, target: Target) -> Bundle {
    export_from(Path::new("."), "fire", fields, target).unwrap()
}

pub fn refusals(fields: &str, target: Target) -> Vec<Diagnostic> {
    export_from(Path::new("."), "fire", fields, target).unwrap_err()
}

pub fn file_text<'a>(bundle: &'a Bundle, path: &str) -> &'a str {
    let file = bundle.files.iter().find(|file| file.path == path);
    file.and_then(|file| file.as_text())
        .unwrap_or_else(|| panic!("no {path} in {:?}", paths(bundle)))
}

pub fn paths(bundle: &Bundle) -> Vec<&str> {
    bundle.files.iter().map(|file| file.path.as_str()).collect()
}

/// Writes an image of one texel, and gives its bytes.
#[cfg(feature = "cli")]
pub fn paint(file: &Path, red: u8) -> Vec<u8> {
    std::fs::create_dir_all(file.parent().unwrap()).unwrap();
    image::RgbImage::from_pixel(1, 1, image::Rgb([red, 0, 0])).save(file).unwrap();
    std::fs::read(file).unwrap()
}

/// The images that exports have copied into `folder`.
pub fn copies(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.join("fxloom/textures").read_dir().into_iter().flatten();
    let paths = entries.map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|it| it == "png")).collect()
}

#[track_caller]
pub fn only_copy(folder: &Path) -> PathBuf {
    let [copy] = copies(folder).try_into().unwrap();
    copy
}
