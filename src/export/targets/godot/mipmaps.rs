//! A texture resource that brings its own mipmaps, averaged in linear light.

use base64::prelude::{BASE64_STANDARD, Engine};
use glam::Vec4;
use image::{Rgba32FImage, RgbaImage};
use rayon::prelude::*;

use crate::assets::{Image as Pixels, map_pixels};
use crate::types::{linear_from_srgb, srgb_byte};

/// Godot's importer averages sRGB numbers, which darkens fine detail in the distance. This
/// resource brings its own mipmaps, each a PNG.
pub fn with_linear_mipmaps(full: &RgbaImage, png: &[u8]) -> Option<Vec<u8>> {
    const LOSSLESS_PNG: u32 = 2 << 16;
    const RGBA8: u32 = 5;
    let (width, height) = full.dimensions();
    let levels = width.max(height).ilog2() + 1;
    let mut data = [LOSSLESS_PNG, RGBA8, levels, width, height].map(u32::to_le_bytes).concat();
    let mut push = |png: &[u8]| {
        data.extend(u32::try_from(png.len() + 4).ok()?.to_le_bytes());
        data.extend(b"PNG ");
        data.extend_from_slice(png);
        Some(())
    };
    push(png)?;

    let linear: [f32; 256] = std::array::from_fn(|byte| linear_from_srgb(byte as f32 / 255.0));
    let mut level = halved((width, height), |x, y| {
        let [red, green, blue, alpha] = full[(x, y)].0.map(usize::from);
        Vec4::new(linear[red], linear[green], linear[blue], alpha as f32 / 255.0)
    });
    for _ in 1..levels {
        push(&Pixels::Rgba8(encoded(&level)).encode().ok()?)?;
        level = halved(level.dimensions(), |x, y| level[(x, y)].0.into());
    }
    let mut text = "[gd_resource type=\"PortableCompressedTexture2D\" format=4]\n\n[resource]\n\
                    _data = PackedByteArray(\""
        .to_owned();
    BASE64_STANDARD.encode_string(data, &mut text);
    Some((text + "\")\n").into_bytes())
}

/// Each texel is the mean of the area that it covers, which at an odd size spans three.
fn halved((width, height): (u32, u32), texel: impl Fn(u32, u32) -> Vec4 + Sync) -> Rgba32FImage {
    let shares = |length: u32| -> Vec<Vec<(u32, f32)>> {
        let half = (length / 2).max(1);
        let span = f64::from(length) / f64::from(half);
        let covered = |index: u32| {
            let (start, end) = (f64::from(index) * span, f64::from(index + 1) * span);
            let share = |at: f64| ((end.min(at + 1.0) - start.max(at)) / span) as f32;
            let texels = start as u32..(end.ceil() as u32).min(length);
            texels.map(|at| (at, share(at.into()))).collect()
        };
        (0..half).map(covered).collect()
    };
    let (columns, rows) = (shares(width), shares(height));
    let mut half = Rgba32FImage::new(columns.len() as u32, rows.len() as u32);
    half.par_chunks_mut(4 * columns.len()).zip(&rows).for_each(|(means, row)| {
        for (mean, column) in means.as_chunks_mut().0.iter_mut().zip(&columns) {
            let mut sum = Vec4::ZERO;
            for &(y, down) in row {
                for &(x, across) in column {
                    sum += texel(x, y) * (across * down);
                }
            }
            *mean = sum.to_array();
        }
    });
    half
}

fn encoded(linear: &Rgba32FImage) -> RgbaImage {
    map_pixels(linear.as_chunks().0, linear.dimensions().into(), |[red, green, blue, alpha]| {
        [srgb_byte(red), srgb_byte(green), srgb_byte(blue), (alpha * 255.0).round() as u8]
    })
}
