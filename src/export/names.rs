//! Makes the artist's names fit for files and code.

use std::fmt::Write;

use rustc_hash::FxHashSet;

use crate::compile::Program;
use crate::disk::{fingerprint, is_device_name};

/// Leaves room for endings within the 255 bytes that file systems allow.
const MAX_STEM_LENGTH: usize = 100;

/// A name that is one legal file name on every system, and has no dot.
pub fn file_stem(name: &str) -> String {
    let legal = |letter: char| letter.is_alphanumeric() || matches!(letter, '-' | ' ');
    let mut stem: String = name.trim().chars().map(|c| if legal(c) { c } else { '_' }).collect();
    stem.truncate(stem.floor_char_boundary(MAX_STEM_LENGTH));
    if stem.is_empty() {
        stem.push_str("effect");
    } else if is_device_name(&stem) {
        stem.push('_');
    }
    stem
}

/// Lower-case ASCII words joined by `_`, starting with a letter. It may still be a keyword, so
/// give it a prefix or a suffix.
pub fn snake_case(name: &str) -> String {
    let mut spaced = String::new();
    for letter in name.chars() {
        match letter {
            _ if letter.is_ascii_alphanumeric() => spaced.push(letter.to_ascii_lowercase()),
            _ if letter.is_alphanumeric() => _ = write!(spaced, " u{:x} ", u32::from(letter)),
            _ => spaced.push(' '),
        }
    }
    let mut words: Vec<&str> = spaced.split_whitespace().collect();
    if words.first().is_none_or(|word| word.starts_with(|first: char| first.is_ascii_digit())) {
        words.insert(0, "effect");
    }
    words.join("_")
}

/// [`snake_case`] for each name, made distinct by numbers where two would be alike.
pub fn distinct(names: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<String> {
    let mut taken = FxHashSet::default();
    names
        .into_iter()
        .enumerate()
        .map(|(index, name)| {
            let mut name = snake_case(name.as_ref());
            while !taken.insert(name.clone()) {
                name = format!("{name}_{}", index + 1);
            }
            name
        })
        .collect()
}

/// A name for each pass, fit for file names and for parts of identifiers.
pub fn pass_names(program: &Program) -> Vec<String> {
    distinct(program.passes.iter().map(|pass| file_stem(&pass.name)))
}

/// 32 hex digits that depend on the file's name alone, so that every export gives the same.
pub fn asset_id(path: &str) -> String {
    let mut digits = fingerprint(format!("fxloom/{path}").as_bytes());
    digits.truncate(32);
    digits
}
