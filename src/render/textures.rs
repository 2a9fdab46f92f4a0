//! Images on the GPU, decoded and mipmapped, and kept until their file changes.

use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock};

use wgpu::{BindingResource, TextureFormat, TextureView};

use super::error::ImageError;
use super::gpu::{describe_texture, lock, mip_level};
use super::pipeline::{HDR, PipelineDesc};
use super::shot::FileState;
use super::{Gpu, RenderError};
use crate::assets::{AssetError, Cause, Image, ImageFile, builtin_image};
use crate::library::BuiltinImage;
use crate::types::{Dimension, Filter, Wrap};

const SOURCE: &str = standalone_source!("color", "fullscreen", "texture");
/// An atlas is this many sprites wide and high.
pub const ATLAS_CELLS: u32 = 3;
/// The newest images stay whatever their size, so that one frame's never push each other out.
const ALWAYS_KEPT: usize = 16;
const KEPT_TEXELS: u64 = 64 << 20;

#[derive(Clone, Debug, PartialEq)]
pub enum Origin {
    File(FileState),
    Builtin(BuiltinImage),
    /// Stands in for an image that cannot be read.
    Placeholder,
}

impl Origin {
    pub fn file(folder: &Path, path: &str) -> Self {
        Self::File(FileState::of(folder.join(path)))
    }

    fn replaces(&self, older: &Self) -> bool {
        matches!((self, older), (Self::File(new), Self::File(old)) if new.path == old.path && new != old)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TextureOptions {
    /// A premultiplied file is made straight.
    pub unpremultiplies: bool,
    /// From sRGB to linear light, before any filtering.
    pub decodes: bool,
    /// From linear light to sRGB, for an image that holds floats.
    pub encodes: bool,
    /// Among others, and without mipmaps, which would mix them. Engines pack sprites so by default.
    pub in_atlas: bool,
    /// Clear texels take the colour of the nearest drawn one.
    pub bleeds: bool,
    pub dimension: Dimension,
    /// The columns and rows of a sheet of slices.
    pub slices: Option<(u32, u32)>,
}

pub type Loaded = Result<TextureView, ImageError>;

/// The wrap along u and v, the filter, and whether it reads mipmaps.
type SamplerKey = ([Wrap; 2], Filter, bool);

struct Entry {
    origin: Origin,
    options: TextureOptions,
    /// Failures are kept too, so that a damaged file is not decoded again for every frame.
    texture: Arc<OnceLock<Loaded>>,
}

#[derive(Default)]
pub struct TextureCache {
    /// The most recently used first.
    entries: Mutex<Vec<Entry>>,
    samplers: Mutex<rustc_hash::FxHashMap<SamplerKey, wgpu::Sampler>>,
}

impl TextureCache {
    /// Only those who want this very image wait while `load` runs.
    fn get(
        &self,
        origin: &Origin,
        options: TextureOptions,
        load: impl FnOnce() -> Loaded,
    ) -> Loaded {
        let texture = self.slot(origin, options);
        texture.get_or_init(load).clone()
    }

    fn slot(&self, origin: &Origin, options: TextureOptions) -> Arc<OnceLock<Loaded>> {
        let mut entries = lock(&self.entries);
        entries.retain(|entry| !origin.replaces(&entry.origin));
        let is_it = |entry: &Entry| entry.origin == *origin && entry.options == options;
        let entry = match entries.iter().position(is_it) {
            Some(index) => entries.remove(index),
            None => Entry { origin: origin.clone(), options, texture: Arc::default() },
        };
        let texture = Arc::clone(&entry.texture);
        entries.insert(0, entry);
        let mut texels = 0;
        let within_budget = entries.iter().take_while(|entry| {
            let loaded = entry.texture.get().and_then(|loaded| loaded.as_ref().ok());
            let size = loaded.map_or([256; 2], super::gpu::dimensions);
            let layers = loaded.map_or(1, |it| it.texture().depth_or_array_layers());
            texels += u64::from(size[0]) * u64::from(size[1]) * u64::from(layers);
            texels <= KEPT_TEXELS
        });
        let kept = within_budget.count().max(ALWAYS_KEPT);
        entries.truncate(kept);
        texture
    }
}

impl Gpu {
    pub(super) fn image(&self, origin: Origin, options: TextureOptions) -> Loaded {
        self.shared.textures.get(&origin, options, || self.load(&origin, options))
    }

    /// An image that needs no file, so that only a failing device can fail it.
    pub(super) fn own_image(
        &self,
        origin: Origin,
        options: TextureOptions,
    ) -> Result<TextureView, RenderError> {
        self.image(origin, options).map_err(|error| RenderError::Driver(error.to_string()))
    }

    fn load(&self, origin: &Origin, options: TextureOptions) -> Loaded {
        match origin {
            _ if options.dimension != Dimension::D2 => self.load_layers(origin, options),
            Origin::Builtin(image) => Ok(self.try_upload(builtin_image(*image), options)?),
            Origin::Placeholder => Ok(self.try_upload(&placeholder(), options)?),
            Origin::File(FileState { path, .. }) => {
                let image =
                    ImageFile::read(path).and_then(|file| file.decode(options.unpremultiplies));
                self.upload_decoded(image, path, options)
            }
        }
    }

    /// It is not cached. Errors call the image `name`.
    pub(super) fn upload_decoded(
        &self,
        image: Result<Image, AssetError>,
        name: &Path,
        options: TextureOptions,
    ) -> Loaded {
        let mut image = image?;
        if options.bleeds {
            image.bleed_clear();
        }
        self.check_fits(&image, options).map_err(|cause| cause.at(name))?;
        self.try_upload(&image, options).map_err(|error| ImageError::Upload(name.to_owned(), error))
    }

    fn try_upload(
        &self,
        image: &Image,
        options: TextureOptions,
    ) -> Result<TextureView, RenderError> {
        self.guarded(|| Ok(self.upload(image, options)))
    }

    fn check_fits(&self, image: &Image, options: TextureOptions) -> Result<(), Cause> {
        let [width, height] = image.size();
        let (limit, place) = match options.in_atlas {
            true => (self.max_side() / ATLAS_CELLS, " in an atlas"),
            false => (self.max_side(), ""),
        };
        if width.max(height) <= limit {
            return Ok(());
        }
        Err(Cause::TooLarge(format!(
            "{width}×{height} pixels, where this graphics adapter takes {limit} a side{place}"
        )))
    }

    /// The image's numbers just as they are, and the one that stands for 1.
    fn store(&self, image: &Image) -> (TextureView, u32) {
        let (format, white, bytes): (_, _, &[u8]) = match image {
            Image::Rgba8(texels) => (TextureFormat::Rgba8Uint, 0xff, texels),
            Image::Rgba16(texels) => {
                (TextureFormat::Rgba16Uint, 0xffff, bytemuck::cast_slice(texels))
            }
            Image::Float(texels) => (TextureFormat::Rgba32Uint, 0, bytemuck::cast_slice(texels)),
        };
        let descriptor = wgpu::TextureDescriptor {
            usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
            ..describe_texture(image.size(), format)
        };
        let stored = self.texture(&descriptor);
        let bytes_per_row = format.block_copy_size(None).map(|texel| texel * descriptor.size.width);
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row, ..Default::default() };
        self.queue.write_texture(stored.texture().as_image_copy(), bytes, layout, descriptor.size);
        (stored, white)
    }

    pub(super) fn upload(&self, image: &Image, options: TextureOptions) -> TextureView {
        let (stored, white) = self.store(image);
        let is_linear = matches!(image, Image::Float(_));
        let (decodes, encodes) = (options.decodes && !is_linear, options.encodes && is_linear);
        let unpacking =
            self.uniform([white, decodes.into(), encodes.into(), options.in_atlas.into()]);
        let format = if matches!(image, Image::Rgba8(_)) { HDR } else { self.deepest_format() };
        let is_bytes = matches!(image, Image::Rgba8(_)) && !decodes;
        let halve = if is_bytes { "halve_bytes" } else { "halve" };
        let cells = if options.in_atlas { ATLAS_CELLS } else { 1 };
        let mut descriptor = describe_texture(image.size().map(|side| side * cells), format);
        descriptor.usage |= wgpu::TextureUsages::COPY_SRC;
        if !options.in_atlas {
            descriptor.mip_level_count = descriptor.size.max_mips(descriptor.dimension);
        }
        let whole = self.texture(&descriptor);
        self.submit(|encoder| {
            let inputs =
                [(0, BindingResource::TextureView(&stored)), (1, unpacking.as_entire_binding())];
            let unpack = PipelineDesc::fullscreen("unpack", format);
            self.fullscreen_pass(encoder, &mip_level(&whole, 0), SOURCE, &unpack, &inputs);
            self.fill_mipmaps(encoder, &whole, halve);
        });
        whole
    }

    /// Makes each level from the one before, with an entry point of texture.wgsl.
    pub(super) fn fill_mipmaps(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        image: &TextureView,
        halve: &'static str,
    ) {
        let desc = PipelineDesc::fullscreen(halve, image.texture().format());
        for index in 1..image.texture().mip_level_count() {
            let larger = mip_level(image, index - 1);
            let inputs = [(2, BindingResource::TextureView(&larger))];
            self.fullscreen_pass(encoder, &mip_level(image, index), SOURCE, &desc, &inputs);
        }
    }

    pub(super) fn sampler(&self, wrap: [Wrap; 2], texels: Filter, mipmaps: bool) -> wgpu::Sampler {
        let [address_mode_u, address_mode_v] = wrap.map(|wrap| match wrap {
            Wrap::Repeat => wgpu::AddressMode::Repeat,
            Wrap::Clamp => wgpu::AddressMode::ClampToEdge,
            Wrap::Mirror => wgpu::AddressMode::MirrorRepeat,
        });
        let (filter, mipmap_filter) = match texels {
            Filter::Linear => (wgpu::FilterMode::Linear, wgpu::MipmapFilterMode::Linear),
            Filter::Nearest => (wgpu::FilterMode::Nearest, wgpu::MipmapFilterMode::Nearest),
        };
        let descriptor = wgpu::SamplerDescriptor {
            address_mode_u,
            address_mode_v,
            address_mode_w: address_mode_u,
            mag_filter: filter,
            min_filter: filter,
            mipmap_filter,
            lod_max_clamp: if mipmaps { 32.0 } else { 0.0 },
            ..Default::default()
        };
        lock(&self.shared.textures.samplers)
            .entry((wrap, texels, mipmaps))
            .or_insert_with(|| self.device.create_sampler(&descriptor))
            .clone()
    }

    pub(super) fn clamping_sampler(&self) -> wgpu::Sampler {
        self.sampler([Wrap::Clamp; 2], Filter::Linear, true)
    }
}

pub(super) fn placeholder() -> Image {
    Image::Rgba8(image::RgbaImage::from_fn(64, 64, |x, y| {
        image::Rgba(if (x / 8 + y / 8) % 2 == 0 { [230, 60, 200, 255] } else { [40, 30, 50, 255] })
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_image_is_read_once_and_holds_up_no_other() {
        let (cache, options) = (TextureCache::default(), TextureOptions::default());
        let first = cache.get(&Origin::Placeholder, options, || {
            assert!(cache.entries.try_lock().is_ok());
            Err(RenderError::Driver("damaged".to_owned()).into())
        });
        let again = cache.get(&Origin::Placeholder, options, || unreachable!());
        assert_eq!(again.unwrap_err().to_string(), first.unwrap_err().to_string());
    }
}
