//! Loading and saving images. Colour profiles are ignored, as engines ignore them.

use std::io::{Cursor, ErrorKind};
use std::path::{Path, PathBuf};

use image::{
    DynamicImage, ImageBuffer, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits, Rgba,
    Rgba32FImage, RgbaImage,
};

use super::file::{AssetError, Cause, read_file, write_bytes};
use crate::document::has_extension;
use crate::types::srgb_from_linear;

pub const IMAGE_EXTENSIONS: [&str; 7] = ["png", "jpg", "jpeg", "tga", "webp", "exr", "hdr"];
pub const MAX_IMAGE_SIDE: u32 = 32_768;
/// Of decoded pixels: 16,384 squared at 8 bits.
pub const MAX_IMAGE_BYTES: u64 = 1 << 30;

/// Pixels with straight alpha and the precision of their file, top row first.
#[derive(Clone, Debug, PartialEq)]
pub enum Image {
    Rgba8(RgbaImage),
    Rgba16(ImageBuffer<Rgba<u16>, Vec<u16>>),
    /// From EXR or HDR: linear light already, so never decoded from sRGB.
    Float(Rgba32FImage),
}

impl Image {
    pub fn load(path: &Path) -> Result<Self, AssetError> {
        ImageFile::read(path)?.decode()
    }

    pub fn size(&self) -> [u32; 2] {
        match self {
            Self::Rgba8(pixels) => pixels.dimensions(),
            Self::Rgba16(pixels) => pixels.dimensions(),
            Self::Float(pixels) => pixels.dimensions(),
        }
        .into()
    }

    /// The stored numbers, with whole ones scaled to 0..1. Beyond an edge, the edge's.
    pub fn texel(&self, x: u32, y: u32) -> [f32; 4] {
        let [width, height] = self.size();
        let at = (x.min(width.saturating_sub(1)), y.min(height.saturating_sub(1)));
        match self {
            Self::Rgba8(pixels) => pixels[at].0.map(|value| f32::from(value) / 255.0),
            Self::Rgba16(pixels) => pixels[at].0.map(|value| f32::from(value) / 65_535.0),
            Self::Float(pixels) => pixels[at].0,
        }
    }

    /// An sRGB copy that fits a square of `side` pixels, to show in the editor.
    pub fn thumbnail(&self, side: u32) -> RgbaImage {
        let [width, height] = self.size();
        let step = (width.max(height) as f32 / side.max(1) as f32).max(1.0);
        let shrunk = |length: u32| ((length as f32 / step).round() as u32).max(1);
        RgbaImage::from_fn(shrunk(width), shrunk(height), |x, y| {
            let source = |at: u32| ((at as f32 + 0.5) * step) as u32;
            let mut texel = self.texel(source(x), source(y));
            if matches!(self, Self::Float(_)) {
                texel[..3].iter_mut().for_each(|value| *value = srgb_from_linear(*value));
            }
            Rgba(texel.map(|value| (value * 255.0).round() as u8))
        })
    }

    /// The bytes of a PNG file or, for floats, of an EXR file.
    pub fn encode(&self) -> Result<Vec<u8>, Cause> {
        let mut bytes = Cursor::new(Vec::new());
        match self {
            Self::Rgba8(pixels) => pixels.write_to(&mut bytes, ImageFormat::Png),
            Self::Rgba16(pixels) => pixels.write_to(&mut bytes, ImageFormat::Png),
            Self::Float(pixels) => pixels.write_to(&mut bytes, ImageFormat::OpenExr),
        }
        .map_err(Cause::unwritable)?;
        Ok(bytes.into_inner())
    }

    /// Writes [`Self::encode`]'s bytes atomically.
    pub fn save(&self, path: &Path) -> Result<(), AssetError> {
        write_bytes(path, &self.encode().map_err(|cause| cause.at(path))?)
    }
}

/// A file whose header shows an image within the limits.
#[derive(Clone, Debug)]
pub struct ImageFile {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
    /// By content, whatever the file is called.
    pub format: ImageFormat,
    pub size: [u32; 2],
}

impl ImageFile {
    pub fn read(path: &Path) -> Result<Self, AssetError> {
        let inspect = || -> Result<Self, Cause> {
            let bytes = read_file(path)?;
            let format = format_of(&bytes, path)?;
            let size = checked_size(&decoder(&bytes, format)?)?;
            Ok(Self { path: path.to_owned(), bytes, format, size })
        };
        inspect().map_err(|cause| cause.at(path))
    }

    pub fn decode(&self) -> Result<Image, AssetError> {
        let pixels = decoder(&self.bytes, self.format)
            .and_then(|decoder| DynamicImage::from_decoder(decoder).map_err(cause_of))
            .map_err(|cause| cause.at(&self.path))?;
        Ok(match channel_bytes(pixels.color()) {
            1 => Image::Rgba8(pixels.into_rgba8()),
            2 => Image::Rgba16(pixels.into_rgba16()),
            _ => Image::Float(pixels.into_rgba32f()),
        })
    }
}

fn format_of(bytes: &[u8], path: &Path) -> Result<ImageFormat, Cause> {
    match image::guess_format(bytes) {
        Ok(ImageFormat::Jpeg) if !jpeg_is_whole(bytes) => Err(Cause::CutOff),
        Ok(ImageFormat::WebP) if !webp_is_whole(bytes) => Err(Cause::CutOff),
        Ok(format) if format.reading_enabled() => Ok(format),
        // TGA alone has no signature.
        _ if has_extension(path, "tga") => Ok(ImageFormat::Tga),
        _ => Err(Cause::NotAnImage),
    }
}

/// The JPEG decoder fills a missing end with grey and reports nothing.
fn jpeg_is_whole(bytes: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xda;
    const END_OF_IMAGE: [u8; 2] = [0xff, 0xd9];
    // Segments are stepped over because a thumbnail inside one has an end of its own.
    let mut rest = bytes.get(2..).unwrap_or_default();
    while let &[0xff, marker, high, low, ..] = rest
        && marker != START_OF_SCAN
    {
        let is_padding = marker == 0xff;
        let length = if is_padding { 1 } else { 2 + usize::from(u16::from_be_bytes([high, low])) };
        rest = rest.get(length..).unwrap_or_default();
    }
    rest.windows(2).rev().any(|pair| pair == END_OF_IMAGE)
}

fn webp_is_whole(bytes: &[u8]) -> bool {
    matches!(*bytes, [_, _, _, _, a, b, c, d, ref rest @ ..]
        if rest.len() >= u32::from_le_bytes([a, b, c, d]) as usize)
}

fn decoder(bytes: &[u8], format: ImageFormat) -> Result<impl ImageDecoder, Cause> {
    let mut limits = Limits::default();
    limits.max_alloc = Some(2 * MAX_IMAGE_BYTES);
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    reader.limits(limits);
    reader.into_decoder().map_err(cause_of)
}

fn checked_size(decoder: &impl ImageDecoder) -> Result<[u32; 2], Cause> {
    let (width, height) = decoder.dimensions();
    let too_large =
        |limit| Cause::TooLarge(format!("{width}×{height} pixels, where the limit is {limit}"));
    if width == 0 || height == 0 {
        return Err(Cause::damaged("it has no pixels"));
    }
    if width.max(height) > MAX_IMAGE_SIDE {
        return Err(too_large(format!("{MAX_IMAGE_SIDE} a side")));
    }
    let pixel_bytes = 4 * u64::from(channel_bytes(decoder.color_type()));
    if u64::from(width) * u64::from(height) * pixel_bytes > MAX_IMAGE_BYTES {
        return Err(too_large(format!("{} MiB once decoded", MAX_IMAGE_BYTES >> 20)));
    }
    Ok([width, height])
}

fn channel_bytes(color: image::ColorType) -> u8 {
    color.bytes_per_pixel() / color.channel_count()
}

fn cause_of(error: ImageError) -> Cause {
    // The EXR and HDR decoders report this in words alone.
    let ends_early = |message: String| message.contains("missing bytes") || message.contains("EOF");
    match error {
        ImageError::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => Cause::CutOff,
        ImageError::Decoding(error) if ends_early(error.to_string()) => Cause::CutOff,
        ImageError::Limits(error) => Cause::TooLarge(error.to_string()),
        ImageError::Unsupported(error) => Cause::Unsupported(error.to_string()),
        error => Cause::damaged(error),
    }
}
