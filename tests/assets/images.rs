use std::fs;
use std::io::Cursor;

use fxloom::assets::{AssetError, Cause, Image};
use image::{DynamicImage, ImageBuffer, ImageFormat, LumaA, Rgb, Rgba, RgbaImage};

use crate::{assert_near, load_from};

fn load(name: &str, bytes: impl AsRef<[u8]>) -> Result<Image, AssetError> {
    load_from(name, bytes, Image::load)
}

fn encoded(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn ramp() -> RgbaImage {
    RgbaImage::from_fn(48, 32, |x, y| Rgba([5 * x as u8, 7 * y as u8, 90, 255 - x as u8]))
}

#[test]
fn lossless_formats_keep_their_bytes_whatever_the_file_is_called() {
    for (name, format) in [
        ("really a png.jpg", ImageFormat::Png),
        ("图片", ImageFormat::WebP),
        ("OLD.TGA", ImageFormat::Tga),
    ] {
        assert_eq!(load(name, encoded(ramp(), format)), Ok(Image::Rgba8(ramp())), "{name}");
    }
}

#[test]
fn a_jpeg_is_upright_and_opaque() {
    let image = load("a.jpg", encoded(ramp(), ImageFormat::Jpeg)).unwrap();
    let [r, g, _, a] = image.texel(40, 4).map(|value| value * 255.0);
    assert!((r - 200.0).abs() < 6.0 && (g - 28.0).abs() < 6.0 && a == 255.0, "{r} {g} {a}");
}

#[test]
fn sixteen_bits_and_floats_keep_their_precision() {
    let grey = ImageBuffer::from_pixel(1, 1, LumaA([0x1234_u16, 0xfffe]));
    let wanted = ImageBuffer::from_pixel(1, 1, Rgba([0x1234, 0x1234, 0x1234, 0xfffe]));
    assert_eq!(load("a.png", encoded(grey, ImageFormat::Png)), Ok(Image::Rgba16(wanted)));

    let bright = ImageBuffer::from_pixel(2, 2, Rgb([12.0_f32, 0.5, 0.25]));
    for format in [ImageFormat::OpenExr, ImageFormat::Hdr] {
        let image = load("sky", encoded(bright.clone(), format)).unwrap();
        assert!(matches!(image, Image::Float(_)));
        assert_near(image.texel(1, 1), [12.0, 0.5, 0.25, 1.0]);
    }
}

#[test]
fn a_file_that_is_cut_off_says_so() {
    use ImageFormat::{Hdr, Jpeg, OpenExr, Png, Tga, WebP};
    let floats = DynamicImage::from(ramp()).into_rgb32f();
    let whole = [Png, Jpeg, WebP, Tga].map(|format| (format, encoded(ramp(), format)));
    let floats = [OpenExr, Hdr].map(|format| (format, encoded(floats.clone(), format)));
    for (format, bytes) in whole.into_iter().chain(floats) {
        for length in [0, 17, bytes.len() / 2, bytes.len() * 3 / 4] {
            let error = load(&format!("a.{}", format.extensions_str()[0]), &bytes[..length]);
            let message = error.unwrap_err().to_string();
            assert!(message.contains("cut off"), "{format:?} at {length}: {message}");
        }
    }
}

#[test]
fn other_bad_files_name_their_cause() {
    let cause = |bytes: &[u8]| load("hero.png", bytes).unwrap_err().cause;
    let pointer = b"version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n";
    assert_eq!(cause(pointer), Cause::LfsPointer);
    assert_eq!(cause(b"<html>Not found</html>"), Cause::NotAnImage);

    let folder = tempfile::tempdir().unwrap();
    assert_eq!(Image::load(&folder.path().join("gone.png")).unwrap_err().cause, Cause::Missing);
    assert!(matches!(Image::load(folder.path()).unwrap_err().cause, Cause::Unreadable(_)));
}

#[test]
fn size_is_refused_from_the_header_alone() {
    for (width, height) in [(40_000, 1), (10_000, 10_000)] {
        let header = format!("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y {height} +X {width}\n");
        let message = load("sky.hdr", header).unwrap_err().to_string();
        assert!(message.contains(&format!("too large: {width}×{height}")), "{message}");
    }
}

#[test]
fn saving_makes_folders_and_leaves_only_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let floats = Image::Float(ImageBuffer::from_pixel(2, 1, Rgba([3.5, -1.0, 1e-5, 0.5])));
    for (name, image) in [("a/b.png", Image::Rgba8(ramp())), ("c/d.exr", floats)] {
        let path = folder.path().join(name);
        image.save(&path).unwrap();
        assert_eq!(Image::load(&path), Ok(image));
        assert_eq!(fs::read_dir(path.parent().unwrap()).unwrap().count(), 1);
    }
}

#[test]
fn a_thumbnail_keeps_its_shape_and_encodes_linear_light() {
    let image = Image::Float(ImageBuffer::from_pixel(40, 20, Rgba([0.5, 0.0, 9.0, 0.5])));
    assert_eq!(image.thumbnail(8), RgbaImage::from_pixel(8, 4, Rgba([188, 0, 255, 128])));
}
