//! The contents of files.

use std::fmt::Write;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};
use sha2::{Digest, Sha256};

use super::locate;
use crate::types::text::{NotText, line_at};

/// A file's bytes up to the limit, and whether it has more.
pub fn read_at_most(path: &Path, max_mib: u64) -> io::Result<(Vec<u8>, bool)> {
    let (max_bytes, mut bytes) = (max_mib << 20, Vec::new());
    let length = File::open(locate(path)?)?.take(max_bytes + 1).read_to_end(&mut bytes)?;
    Ok((bytes, length as u64 > max_bytes))
}

/// UTF-8, or UTF-16 by its byte-order mark. The mark stays in the text.
pub fn decode(bytes: &[u8]) -> Result<String, NotText> {
    let encoding = Encoding::for_bom(bytes).map_or(UTF_8, |(encoding, _)| encoding);
    let (text, is_malformed) = encoding.decode_without_bom_handling(bytes);
    // UTF-16 without its mark is valid UTF-8, full of NULs.
    let start = &text[..text.floor_char_boundary(8)];
    match is_malformed.then(|| text.find('\u{fffd}')).flatten().or(start.find('\0')) {
        Some(at) => Err(NotText { line: line_at(text.as_bytes(), at) }),
        None => Ok(text.into_owned()),
    }
}

/// SHA-256 in hex. Git may turn the line ends of text into CRLF, which is no edit.
pub fn fingerprint(contents: &[u8]) -> String {
    let digest = match std::str::from_utf8(contents) {
        Ok(text) if text.contains('\r') => Sha256::digest(text.replace("\r\n", "\n")),
        _ => Sha256::digest(contents),
    };
    digest.iter().fold(String::new(), |mut hex, byte| {
        _ = write!(hex, "{byte:02x}");
        hex
    })
}
