//! Line ends, line numbers, comments and merge-conflict markers in text files, and names as labels.

use std::borrow::Cow;

/// The lines that open and close a conflict in git.
pub const CONFLICT_MARKERS: [&str; 2] = ["<<<<<<<", ">>>>>>>"];

/// Bytes that are in no encoding that we read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this is not UTF-8 text, nor UTF-16 with a byte-order mark; save the file as UTF-8")]
pub struct NotText {
    pub line: usize,
}

/// Drops a byte-order mark and makes every line end `\n`.
pub fn unify_line_ends(text: &str) -> Cow<'_, str> {
    let text = text.trim_start_matches('\u{feff}');
    if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n").into()
    } else {
        text.into()
    }
}

/// The byte offset of the first conflict marker, even inside a string or a comment.
pub fn find_conflict(text: &str) -> Option<usize> {
    let markers = CONFLICT_MARKERS.iter().flat_map(|marker| text.match_indices(marker));
    markers.map(|(at, _)| at).filter(|&at| at == 0 || text[..at].ends_with('\n')).min()
}

/// The line that a byte offset lies on, counted from 1.
pub fn line_at(text: &[u8], at: usize) -> usize {
    1 + text.iter().take(at).filter(|&&byte| byte == b'\n').count()
}

/// A name as an inspector shows it: `edge_width` and `edgeWidth` are "Edge Width".
pub fn label(name: &str) -> String {
    let mut spaced = String::new();
    for letter in name.chars() {
        if letter.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(if letter == '_' { ' ' } else { letter });
    }
    let capitalized = |word: &str| {
        let (first, rest) = word.split_at(word.ceil_char_boundary(1));
        let is_initials = ["uv", "uv2", "hdr", "rgb", "rgba", "hsv", "fov"].contains(&word);
        if is_initials { word.to_uppercase() } else { first.to_uppercase() + rest }
    };
    let words = Vec::from_iter(spaced.split_whitespace().map(capitalized));
    if words.is_empty() { name.to_owned() } else { words.join(" ") }
}

/// Of the `/* */` comment that `text` starts with, as they nest in RON and WGSL. `None` if it
/// never ends.
pub fn block_comment_length(text: &str) -> Option<usize> {
    let (mut length, mut depth) = (2, 1);
    while depth > 0 {
        (length, depth) = match &text.as_bytes()[length..] {
            [] => return None,
            [b'/', b'*', ..] => (length + 2, depth + 1),
            [b'*', b'/', ..] => (length + 2, depth - 1),
            _ => (length + 1, depth),
        };
    }
    Some(length)
}
