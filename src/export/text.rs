//! Puts generated text together.

use serde::Serialize;

/// The parts that have any text, with one empty line between each and the next.
pub fn paragraphs<T: AsRef<str>>(parts: impl IntoIterator<Item = T>) -> String {
    let mut text = String::new();
    for part in parts {
        let part = part.as_ref().trim_matches('\n');
        if !part.is_empty() {
            text.extend([if text.is_empty() { "" } else { "\n" }, part, "\n"]);
        }
    }
    text
}

/// A template with each `{{key}}` replaced. Values are never searched for keys themselves.
pub fn fill(template: &str, values: &[(&str, &str)]) -> String {
    let mut pieces = template.split("{{");
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (key, rest) = piece.split_once("}}").unwrap_or_default();
        match values.iter().find(|(name, _)| *name == key) {
            Some((_, value)) => text.extend([*value, rest]),
            None => text.extend(["{{", piece]),
        }
    }
    text
}

/// Each line that has any text, moved right by some spaces.
pub fn indented(text: &str, spaces: usize) -> String {
    let margin = " ".repeat(spaces);
    text.lines().flat_map(|line| [if line.is_empty() { "" } else { &margin }, line, "\n"]).collect()
}

/// The items whose conditions hold.
pub fn applicable<T>(items: impl IntoIterator<Item = (bool, T)>) -> impl Iterator<Item = T> {
    items.into_iter().filter_map(|(applies, item)| applies.then_some(item))
}

/// JSON on one line, which YAML and JavaScript read too, and which cannot end an HTML `<script>`.
pub fn inline_json(value: &(impl Serialize + ?Sized)) -> String {
    serde_json::to_string(value).unwrap_or_default().replace('<', "\\u003c")
}
