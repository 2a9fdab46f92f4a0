//! From the artist's image file to one that an engine takes, once for all the graphs of a job.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use image::{DynamicImage, Rgba, RgbaImage};

use super::write::bytes::Bytes;
use crate::assets::{Cause, Image as Pixels, ImageFile, builtin_layers};
use crate::library::BuiltinImage;
use crate::parallel::Cache;
use crate::types::{Dimension, srgb_from_linear};

/// Makes an engine's own texture file from the pixels and their PNG.
pub type Packer = fn(&RgbaImage, &[u8]) -> Option<Vec<u8>>;

/// The images that one job has converted. It reads each file once and never looks at it again, so
/// every job needs a new one.
pub struct ImageCache(Cache<(Origin, Conversion, Option<usize>), Result<Encoded, Cause>>);

impl Default for ImageCache {
    fn default() -> Self {
        const BUDGET_BYTES: usize = 256 << 20;
        /// Keeps the list short where the images are tiny.
        const MIN_BYTES: usize = 64 << 10;
        Self(Cache::new(BUDGET_BYTES, |encoded| {
            let files = encoded.iter().flat_map(|it| it.packed.iter().chain([&it.bytes]));
            files.map(|bytes| bytes.len()).sum::<usize>().max(MIN_BYTES)
        }))
    }
}

impl ImageCache {
    pub(super) fn encoded(
        &self,
        origin: &Origin,
        conversion: Conversion,
        packer: Option<Packer>,
    ) -> Result<Encoded, Cause> {
        let key = (origin.clone(), conversion, packer.map(|it| it as usize));
        self.0.get(key, || conversion.encoded(origin, packer))
    }
}

#[derive(Clone)]
pub enum Origin {
    Builtin(BuiltinImage),
    /// `path` is as the graph spells it.
    File {
        path: PathBuf,
        real: PathBuf,
    },
}

impl PartialEq for Origin {
    fn eq(&self, other: &Self) -> bool {
        // A link's own ending says whether it is a TGA.
        fn identity<'a>(path: &'a Path, real: &'a Path) -> (Option<&'a OsStr>, &'a OsStr) {
            (path.extension(), real.as_os_str())
        }
        match (self, other) {
            (Self::Builtin(one), Self::Builtin(other)) => one == other,
            (Self::File { path, real }, Self::File { path: other_path, real: other_real }) => {
                identity(path, real) == identity(other_path, other_real)
            }
            _ => false,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct Conversion {
    pub unpremultiplies: bool,
    pub bleeds: bool,
    pub is_color: bool,
    pub decoded: bool,
    pub keeps_floats: bool,
    pub dimension: Dimension,
    pub slices: Option<(u32, u32)>,
}

#[derive(Clone)]
pub struct Encoded {
    pub bytes: Bytes,
    pub packed: Option<Bytes>,
    pub layers: u32,
    /// Otherwise it is a PNG.
    pub is_exr: bool,
    /// An engine that reads the original file gets the same texels.
    pub is_as_stored: bool,
    /// Of a PNG.
    pub least_alpha: u8,
    pub loss: Option<&'static str>,
}

impl Conversion {
    fn encoded(self, origin: &Origin, packer: Option<Packer>) -> Result<Encoded, Cause> {
        let mut layers = 1;
        let (pixels, is_as_stored, stored_png) = match origin {
            Origin::Builtin(image) => {
                let built = builtin_layers(*image);
                layers = built.layers;
                (built.strip, false, None)
            }
            Origin::File { path, .. } if self.dimension != Dimension::D2 => {
                let decode = |file: ImageFile| {
                    file.decode_layers(self.dimension, self.slices, self.unpremultiplies)
                };
                let read = ImageFile::read(path).and_then(decode).map_err(|error| error.cause)?;
                layers = read.layers;
                (read.strip, false, None)
            }
            Origin::File { path, .. } => {
                let file = ImageFile::read(path).map_err(|error| error.cause)?;
                let decoded = file.decode_plain(self.unpremultiplies);
                let (mut pixels, is_plain) = decoded.map_err(|error| error.cause)?;
                if self.bleeds {
                    pixels.bleed_clear();
                }
                let is_as_stored = is_plain && !self.bleeds;
                (pixels, is_as_stored, (is_as_stored && file.is_png()).then_some(file.bytes))
            }
        };
        let (pixels, loss) = self.convert(pixels);
        let bytes = stored_png.map_or_else(|| pixels.encode(), Ok)?;
        let narrow = if let Pixels::Rgba8(narrow) = &pixels { Some(narrow) } else { None };
        let least_alpha = narrow.and_then(|it| it.pixels().map(|texel| texel[3]).min());
        Ok(Encoded {
            packed: packer.and_then(|pack| pack(narrow?, &bytes)).map(Into::into),
            bytes: bytes.into(),
            layers,
            is_exr: narrow.is_none(),
            is_as_stored,
            least_alpha: least_alpha.unwrap_or_default(),
            loss,
        })
    }

    /// Pixels that the engine takes, and what they have lost. An EXR too keeps the alpha that the
    /// effect reads, because engines sample the stored numbers.
    fn convert(self, pixels: Pixels) -> (Pixels, Option<&'static str>) {
        match pixels {
            Pixels::Rgba8(_) => (pixels, None),
            Pixels::Float(_) if self.keeps_floats => (pixels, None),
            Pixels::Rgba16(wide) if self.keeps_floats && !self.is_color => {
                (Pixels::Float(DynamicImage::from(wide).into_rgba32f()), None)
            }
            Pixels::Rgba16(_) => {
                (eight_bits(&pixels, false), Some("exported with 8 bits a channel instead of 16"))
            }
            Pixels::Float(_) => (
                eight_bits(&pixels, self.decoded),
                Some("exported with 8 bits a channel, which clips it to 0..1"),
            ),
        }
    }
}

fn eight_bits(pixels: &Pixels, encode_srgb: bool) -> Pixels {
    let [width, height] = pixels.size();
    Pixels::Rgba8(RgbaImage::from_fn(width, height, |x, y| {
        let mut texel = pixels.texel(x, y);
        if encode_srgb {
            texel[..3].iter_mut().for_each(|value| *value = srgb_from_linear(*value));
        }
        Rgba(texel.map(|value| (value * 255.0).round() as u8))
    }))
}
