//! Cubemaps and 3D textures on the GPU.

use half::f16;
use wgpu::{Extent3d, TextureDescriptor, TextureUsages, TextureView, TextureViewDimension};

use super::Gpu;
use super::gpu::describe_texture;
use super::pipeline::HDR;
use super::textures::{Loaded, Origin, TextureOptions, placeholder};
use crate::assets::{Image, ImageFile, LayeredImage, builtin_layers};
use crate::types::{ColorSpace, Dimension};

const USAGE: TextureUsages = TextureUsages::TEXTURE_BINDING.union(TextureUsages::COPY_DST);

impl Gpu {
    pub(super) fn load_layers(&self, origin: &Origin, options: TextureOptions) -> Loaded {
        let TextureOptions { dimension, slices, unpremultiplies, .. } = options;
        let image = match origin {
            Origin::Builtin(image) => builtin_layers(*image),
            // One layer stands for them all.
            Origin::Placeholder => LayeredImage { strip: placeholder(), layers: 1 },
            Origin::File(file) => ImageFile::read(&file.path)
                .and_then(|file| file.decode_layers(dimension, slices, unpremultiplies))?,
        };
        let upload = || match dimension {
            Dimension::Cube => Ok(self.upload_cubemap(&image, options)),
            _ => Ok(self.upload_volume(&image, options)),
        };
        Ok(self.guarded(upload)?)
    }

    /// Each face gets its mipmaps as a 2D image does.
    fn upload_cubemap(&self, image: &LayeredImage, options: TextureOptions) -> TextureView {
        let face = |index: u32| self.upload(&image.layer(index % image.layers), options);
        let faces = [0, 1, 2, 3, 4, 5].map(face);
        let first = faces[0].texture();
        let cube = self.device.create_texture(&TextureDescriptor {
            size: Extent3d { depth_or_array_layers: 6, ..first.size() },
            mip_level_count: first.mip_level_count(),
            usage: USAGE,
            ..describe_texture([1, 1], first.format())
        });
        self.submit(|encoder| {
            for (z, face) in (0..).zip(&faces) {
                for mip_level in 0..first.mip_level_count() {
                    let from =
                        wgpu::TexelCopyTextureInfo { mip_level, ..face.texture().as_image_copy() };
                    let origin = wgpu::Origin3d { x: 0, y: 0, z };
                    let to =
                        wgpu::TexelCopyTextureInfo { mip_level, origin, ..cube.as_image_copy() };
                    let size = first.size().mip_level_size(mip_level, first.dimension());
                    encoder.copy_texture_to_texture(from, to, size);
                }
            }
        });
        let dimension = Some(TextureViewDimension::Cube);
        cube.create_view(&wgpu::TextureViewDescriptor { dimension, ..Default::default() })
    }

    fn upload_volume(&self, image: &LayeredImage, options: TextureOptions) -> TextureView {
        let ([width, height], strip) = (image.layer_size(), &image.strip);
        let size = Extent3d { width, height, depth_or_array_layers: image.layers };
        let decodes = options.decodes && !matches!(strip, Image::Float(_));
        let texel = |index: u32| {
            let stored = strip.texel(index % width, index / width);
            let texel = if decodes { ColorSpace::Linear.decode(stored) } else { stored };
            texel.map(|it| f16::from_f32(it).clamp(f16::MIN, f16::MAX).to_bits())
        };
        let texels = Vec::from_iter((0..width * height * image.layers).map(texel));
        let volume = self.texture(&TextureDescriptor {
            size,
            dimension: wgpu::TextureDimension::D3,
            usage: USAGE,
            ..describe_texture([1, 1], HDR)
        });
        let layout = wgpu::TexelCopyBufferLayout {
            offset: 0,
            bytes_per_row: Some(width * size_of::<[u16; 4]>() as u32),
            rows_per_image: Some(height),
        };
        let bytes = bytemuck::cast_slice(&texels);
        self.queue.write_texture(volume.texture().as_image_copy(), bytes, layout, size);
        volume
    }
}
