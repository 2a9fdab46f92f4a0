//! Which format a file has, by its content.

use std::panic::catch_unwind;
use std::path::Path;

use super::pixels::{Decoded, unsupported};
use super::{Cause, bmp, codec, dds, exr, jpeg, ktx2, png, tga, tiff};
use crate::disk::has_extension;
use crate::types::Dimension;

pub const IMAGE_EXTENSIONS: [&str; 13] =
    ["png", "jpg", "jpeg", "webp", "gif", "tga", "bmp", "tif", "tiff", "dds", "ktx2", "exr", "hdr"];

type Reader = fn(&[u8]) -> Result<Decoded, Cause>;
type LayeredReader = fn(&[u8], Dimension) -> Result<Decoded, Cause>;

/// An offset, the bytes there, and what they mark.
const READERS: [(usize, &[u8], Reader); 11] = [
    (0, png::SIGNATURE, png::decode),
    (0, b"\xff\xd8\xff", jpeg::decode),
    (8, b"WEBP", codec::decode_webp),
    (0, b"GIF8", codec::decode_gif),
    (0, b"II*\0", tiff::decode),
    (0, b"MM\0*", tiff::decode),
    (0, b"II+\0", tiff::decode),
    (0, b"MM\0+", tiff::decode),
    (0, b"v/1\x01", exr::decode),
    (0, b"#?R", codec::decode_hdr),
    (0, b"BM", bmp::decode),
];

/// The formats that may hold a cubemap or a 3D texture.
const LAYERED_READERS: [(usize, &[u8], LayeredReader); 2] =
    [(0, b"DDS ", dds::decode), (0, b"\xabKTX 20", ktx2::decode)];

const UNSUPPORTED: [(usize, &[u8], &str); 24] = [
    (0, b"8BPS", "Photoshop (PSD)"),
    (0, b"gimp xcf", "GIMP (XCF)"),
    (38, b"application/x-krita", "Krita"),
    (38, b"image/openraster", "OpenRaster"),
    (4, b"ftypavi", "AVIF"),
    (4, b"ftyphei", "HEIC"),
    (4, b"ftyphev", "HEIC"),
    (4, b"ftypmif1", "HEIF"),
    (4, b"ftypmsf1", "HEIF"),
    (0, b"\xff\x0a", "JPEG XL"),
    (4, b"JXL ", "JPEG XL"),
    (4, b"jP  ", "JPEG 2000"),
    (0, b"\xff\x4f\xff\x51", "JPEG 2000"),
    (0, b"II\xbc", "JPEG XR"),
    (0, b"\xabKTX 11", "KTX 1"),
    (0, b"sB\x13\0", "Basis Universal (.basis)"),
    (0, b"PVR\x03", "PVR"),
    (0, b"\x13\xab\xa1\x5c", "ASTC"),
    (0, b"qoif", "QOI"),
    (0, b"\0\0\x01\0", "ICO"),
    (0, b"%PDF", "PDF"),
    (0, b"SDPX", "DPX"),
    (0, b"XPDS", "DPX"),
    (0, b"\x01\xda", "SGI"),
];

/// It gives one image, or else the layers of a texture that has this dimension.
pub fn decode_as(bytes: &[u8], path: &Path, dimension: Dimension) -> Result<Decoded, Cause> {
    let decode = || match find(&LAYERED_READERS, bytes) {
        Some(reader) => reader(bytes, dimension),
        None => reader_for(bytes, path)?(bytes),
    };
    // The decoding crates assert things that a damaged file can make false.
    catch_unwind(decode).unwrap_or_else(|_| Err(Cause::damaged("its data contradicts its header")))
}

fn reader_for(bytes: &[u8], path: &Path) -> Result<Reader, Cause> {
    if let Some(reader) = find(&READERS, bytes) {
        Ok(reader)
    } else if let Some(name) = find(&UNSUPPORTED, bytes).or_else(|| text_format(bytes)) {
        Err(unsupported(format!("the {name} format; save the image as PNG or EXR")))
    } else if has_extension(path, "tga") || bytes.ends_with(tga::FOOTER) {
        Ok(tga::decode)
    } else {
        Err(Cause::NotAnImage)
    }
}

fn find<T: Copy>(signatures: &[(usize, &[u8], T)], bytes: &[u8]) -> Option<T> {
    let has = |offset: usize, mark| bytes.get(offset..).is_some_and(|rest| rest.starts_with(mark));
    signatures.iter().find(|(offset, mark, _)| has(*offset, mark)).map(|&(.., found)| found)
}

fn text_format(bytes: &[u8]) -> Option<&'static str> {
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(1024)]);
    match bytes {
        [b'P', b'1'..=b'7' | b'F' | b'f', b'\n' | b'\r' | b' ', ..] => Some("Netpbm"),
        _ => (start.contains("<svg") && !start.contains("<html")).then_some("SVG"),
    }
}
