//! The images that an export carries along.

use std::io::Cursor;
use std::path::Path;

use image::codecs::png::PngDecoder;
use image::{DynamicImage, ImageDecoder, ImageFormat, Rgba, RgbaImage};

use super::exporter::Exporter;
use super::text::distinct;
use crate::assets::{AssetError, Cause, Image as Pixels, ImageFile, builtin_image};
use crate::compile::{Op, Program, ProgramTexture, StepId, TextureSource};
use crate::types::{ColorSpace, Fault, Place, srgb_from_linear};

pub struct Image {
    /// Relative to the export's folder.
    pub path: String,
    pub bytes: Vec<u8>,
    /// Whether its texels are sRGB that must be decoded before the effect sees them. If not, the
    /// effect sees the stored numbers.
    pub decoded: bool,
}

/// An image for each texture that a pass reads from a file or from the built-in ones.
pub fn carry(
    program: &Program,
    folder: &Path,
    stem: &str,
    exporter: &dyn Exporter,
    notices: &mut Vec<Fault>,
) -> Result<Vec<Option<Image>>, Vec<Fault>> {
    let names = distinct(program.textures.iter().map(|texture| texture.identifier.as_str()));
    let mut images: Vec<Option<Image>> = program.textures.iter().map(|_| None).collect();
    let mut faults = Vec::new();
    for step in program.reached() {
        let Op::Texture(index) = program.step(step).op else { continue };
        let texture = &program.textures[index];
        let place = place_of(program, texture, step);
        let mut conversion = Conversion {
            texture,
            formats: exporter.image_formats(),
            name: format!("{stem}.{}", names[index]),
            decoded: program.color_space == ColorSpace::Linear
                && texture.source == TextureSource::File
                && texture.settings.color,
            loss: None,
        };
        match conversion.image(folder) {
            Ok(image) => images[index] = image,
            Err(error) => faults.push(Fault::new(place.clone(), error.to_string())),
        }
        let path = &texture.settings.path;
        notices.extend(conversion.loss.map(|loss| Fault::new(place, format!("{path}: {loss}"))));
    }
    if faults.is_empty() { Ok(images) } else { Err(faults) }
}

fn place_of(program: &Program, texture: &ProgramTexture, step: StepId) -> Place {
    match &texture.param {
        Some((name, _)) => Place::Param(name.clone()),
        None => program.place_of(step),
    }
}

struct Conversion<'a> {
    texture: &'a ProgramTexture,
    formats: &'a [ImageFormat],
    /// The exported file's path, without its extension.
    name: String,
    decoded: bool,
    loss: Option<&'static str>,
}

impl Conversion<'_> {
    fn image(&mut self, folder: &Path) -> Result<Option<Image>, AssetError> {
        let path = self.texture.settings.file(folder);
        let encoded = match self.texture.source {
            TextureSource::SceneColor | TextureSource::SceneDepth => return Ok(None),
            TextureSource::Builtin(image) => self.encode(builtin_image(image).clone()),
            TextureSource::File => {
                let file = ImageFile::read(&path)?;
                let pixels = file.decode()?;
                let is_safe = self.formats.contains(&file.format) || is_plain_png(&file.bytes);
                if is_safe && matches!(pixels, Pixels::Rgba8(_)) {
                    Ok((file.format, file.bytes))
                } else {
                    self.encode(pixels)
                }
            }
        };
        let (format, bytes) = encoded.map_err(|cause| cause.at(&path))?;
        let extension = format.extensions_str().first().unwrap_or(&"png");
        let path = format!("{}.{extension}", self.name);
        Ok(Some(Image { path, bytes, decoded: self.decoded }))
    }

    fn encode(&mut self, pixels: Pixels) -> Result<(ImageFormat, Vec<u8>), Cause> {
        let keeps_floats = self.formats.contains(&ImageFormat::OpenExr) && !self.texture.is_sprite;
        let converted = match pixels {
            Pixels::Rgba8(_) => pixels,
            Pixels::Float(_) if keeps_floats => {
                self.decoded = false;
                pixels
            }
            Pixels::Rgba16(wide) if keeps_floats && !self.texture.settings.color => {
                Pixels::Float(DynamicImage::from(wide).into_rgba32f())
            }
            Pixels::Rgba16(_) => {
                self.loss = Some("exported with 8 bits a channel instead of 16");
                eight_bits(&pixels, false)
            }
            Pixels::Float(_) => {
                self.loss = Some("exported with 8 bits a channel, which clips it to 0..1");
                eight_bits(&pixels, self.decoded)
            }
        };
        let is_float = matches!(converted, Pixels::Float(_));
        Ok((if is_float { ImageFormat::OpenExr } else { ImageFormat::Png }, converted.encode()?))
    }
}

/// Engines disagree with the preview about PNGs that are grey, or carry a gamma or a profile.
fn is_plain_png(bytes: &[u8]) -> bool {
    PngDecoder::new(Cursor::new(bytes)).is_ok_and(|mut png| {
        png.color_type().has_color()
            && matches!(png.gamma_value(), Ok(None))
            && matches!(png.icc_profile(), Ok(None))
    })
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
