//! Textures that Godot keeps as settings: noise, gradients and curves.

mod gradient;
mod noise;
mod ramp;

use std::collections::BTreeMap;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use image::{DynamicImage, ImageFormat, Rgba, RgbaImage};

pub use ramp::Ramp;

use super::resource::{Absent, Files, Resource};
use crate::assets::tres::Document;
use crate::import::{Report, read_text};
use crate::types::Curve;
use gradient::Gradient;

const MAX_SIDE: i32 = 4096;
/// The texels times their octaves of noise that one import may draw: some seconds' work.
const MAX_WORK: u64 = 200_000_000;

#[derive(Debug, thiserror::Error)]
pub enum DrawError {
    #[error(transparent)]
    Absent(#[from] Absent),
    #[error("its {0} is not set")]
    Empty(&'static str),
    #[error("a {0} cannot be carried over")]
    Unknown(String),
    #[error("it is too large to draw")]
    TooLarge,
}

#[derive(Default)]
pub struct Images {
    /// Paths by the file and the settings of what was drawn.
    drawn: BTreeMap<(PathBuf, String, BTreeMap<String, String>), String>,
    work: u64,
}

impl Images {
    /// Gives the image's path from the graph.
    pub fn draw(
        &mut self,
        name: &str,
        source: &Resource,
        files: &mut Files,
        report: &mut Report,
    ) -> Result<String, DrawError> {
        let key =
            (source.path().to_owned(), source.class().to_owned(), source.properties().clone());
        if let Some(path) = self.drawn.get(&key) {
            return Ok(path.clone());
        }
        let image = match source.class() {
            "NoiseTexture2D" => noise::draw(source, files, self)?,
            _ => {
                let (size, color_at) = colors(source, files)?;
                self.spend(size, 10)?;
                let mut is_clipped = false;
                let image = RgbaImage::from_fn(size[0], size[1], |x, y| {
                    let color = color_at(x, y);
                    is_clipped |= color.iter().any(|it| !(-0.01..=1.01).contains(it));
                    bytes(color)
                });
                if is_clipped && source.flag("use_hdr", source.class().starts_with("Curve")) {
                    report.warn(format_args!("{name}: its image holds only 0 to 1"));
                }
                image.into()
            }
        };
        Ok(self.drawn.entry(key).or_insert(report.image(name, png(&image))).clone())
    }

    fn spend(&mut self, [width, height]: [u32; 2], each: u64) -> Result<(), DrawError> {
        let work = self.work + u64::from(width) * u64::from(height) * each;
        self.work = Some(work).filter(|&it| it <= MAX_WORK).ok_or(DrawError::TooLarge)?;
        Ok(())
    }
}

type Colors = Box<dyn Fn(u32, u32) -> [f32; 4]>;

/// The size and the texels of a gradient's or a curve's texture.
fn colors(source: &Resource, files: &mut Files) -> Result<([u32; 2], Colors), DrawError> {
    let share = |at: u32, side: u32| at as f32 / (side - 1).max(1) as f32;
    let mut gradient =
        || Gradient::of(source, "gradient", files)?.ok_or(DrawError::Empty("gradient"));
    Ok(match source.class() {
        "GradientTexture1D" => {
            let (width, gradient) = (side(source, "width", 256)?, gradient()?);
            ([width, 1], Box::new(move |x, _| gradient.color(share(x, width))))
        }
        "GradientTexture2D" => {
            let [width, height] = [side(source, "width", 64)?, side(source, "height", 64)?];
            let (gradient, fill) = (gradient()?, gradient::fill(source));
            let color = move |x, y| gradient.color(fill([share(x, width), share(y, height)]));
            ([width, height], Box::new(color))
        }
        "CurveTexture" | "CurveXYZTexture" => {
            let width = side(source, "width", 256)?;
            let knots = Vec::from_iter(ramp::curves(source, files)?.iter().map(Curve::knots));
            let color = move |x, _| {
                let height = |index: usize| {
                    Curve::height_among(
                        &knots[index % knots.len()],
                        (x as f32 + 0.5) / width as f32,
                    )
                };
                [height(0), height(1), height(2), 1.0]
            };
            ([width, 1], Box::new(color))
        }
        class => return Err(DrawError::Unknown(class.to_owned())),
    })
}

fn side(source: &Resource, key: &str, default: i32) -> Result<u32, DrawError> {
    let side = Some(source.int(key, default).max(1)).filter(|&it| it <= MAX_SIDE);
    Ok(side.ok_or(DrawError::TooLarge)? as u32)
}

fn bytes(color: [f32; 4]) -> Rgba<u8> {
    Rgba(color.map(|it| (it * 255.0).round() as u8))
}

fn png(image: &DynamicImage) -> Vec<u8> {
    let mut png = Cursor::new(Vec::new());
    image.write_to(&mut png, ImageFormat::Png).expect("a PNG of bytes can be written to memory");
    png.into_inner()
}

/// An image that Godot has not imported yet gets them once a 3D material uses it.
pub fn is_imported_with_mipmaps(image: &Path) -> bool {
    import_setting(image, "mipmaps/generate").as_deref() != Some("false")
}

/// The columns and rows that Godot cuts a 3D texture from.
pub fn imported_slices(image: &Path) -> Option<(u32, u32)> {
    let count = |key| import_setting(image, key)?.parse().ok();
    count("slices/horizontal").zip(count("slices/vertical"))
}

fn import_setting(image: &Path, key: &str) -> Option<String> {
    let settings = read_text(&image.with_added_extension("import")).ok()?;
    Document::parse(&settings).ok()?.sections.iter().find_map(|it| it.get(key)).map(str::to_owned)
}
