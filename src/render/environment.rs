//! The scene's environment on the GPU: a panorama, and its blurs for each roughness.

use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock};

use glam::{Vec3, Vec4};
use wgpu::{BindingResource, TextureView};

use super::error::ImageError;
use super::gpu::{describe_texture, lock, mip_level};
use super::pipeline::{EXACT, HDR, PipelineDesc};
use super::shot::FileState;
use super::textures::TextureOptions;
use super::{Gpu, PanoramaSun, RenderError};
use crate::assets::ImageFile;
use crate::document::Sky;
use crate::types::{Filter, Wrap};

const SOURCE: &str = standalone_source!("color", "fullscreen", "equirect", "sky", "environment");
const SIZE: [u32; 2] = [1024, 512];
/// For each mip level after the mirror's. Roughness rises evenly to 1 at the last, which is as
/// `fx_roughest_level` in lights.wgsl.
const SAMPLES: [u32; 5] = [12, 48, 128, 384, 1024];
const KEPT: usize = 6;

#[derive(Clone)]
pub struct EnvironmentMap {
    /// The artist's image at its own size. A generated sky is worked out for each pixel instead.
    pub panorama: Option<TextureView>,
    /// Without any sun, whose light is the scene's sun.
    pub prefiltered: TextureView,
    pub sun: Option<PanoramaSun>,
    /// Where that sun is in it, in radians about +Y from +Z.
    pub sun_heading: Option<f32>,
    /// Of all directions, in linear light.
    pub mean: Vec3,
}

type Loaded = Result<EnvironmentMap, ImageError>;

#[derive(Clone, PartialEq)]
enum Source {
    Generated(f64),
    File(FileState),
}

/// The most recently used first.
#[derive(Default)]
pub struct EnvironmentCache(Mutex<Vec<(Source, Arc<OnceLock<Loaded>>)>>);

/// The value of `sky_kind` in sky.wgsl.
pub fn sky_kind(sky: &Sky) -> f64 {
    Sky::GENERATED.iter().position(|(known, _)| known == sky).unwrap_or(0) as f64
}

impl Gpu {
    /// Only those who want this very sky wait while it is made.
    pub(super) fn environment(&self, sky: &Sky, folder: &Path) -> Loaded {
        let source = match sky {
            Sky::File(path) => Source::File(FileState::of(folder.join(path))),
            generated => Source::Generated(sky_kind(generated)),
        };
        let mut entries = lock(&self.shared.environments.0);
        let known = entries.iter().position(|(known, _)| *known == source);
        let map = known.map(|index| entries.remove(index).1).unwrap_or_default();
        // A panorama can be huge, so only the last is kept.
        entries
            .retain(|(known, _)| !matches!((known, &source), (Source::File(_), Source::File(_))));
        entries.insert(0, (source.clone(), Arc::clone(&map)));
        entries.truncate(KEPT);
        drop(entries);
        map.get_or_init(|| self.load_environment(source)).clone()
    }

    /// That of a panorama with an absolute path, which stays loaded for drawing.
    pub fn sun_of(&self, sky: &Sky) -> Option<PanoramaSun> {
        self.environment(sky, Path::new("")).ok()?.sun
    }

    /// It wraps round, and stops at the poles.
    pub(super) fn panorama_sampler(&self) -> wgpu::Sampler {
        self.sampler([Wrap::Repeat, Wrap::Clamp], Filter::Linear, true)
    }

    fn load_environment(&self, source: Source) -> Loaded {
        let map = match source {
            Source::File(FileState { path, .. }) => {
                let image = ImageFile::read(&path).and_then(|file| file.decode(false));
                let sun = image.as_ref().ok().and_then(PanoramaSun::find);
                let options = TextureOptions { decodes: true, ..TextureOptions::default() };
                let panorama = self.upload_decoded(image, &path, options)?;
                let map = self.guarded(|| self.prefilter(&self.without_sun(&panorama, sun)));
                let sun_heading = sun.map(|sun| sun.direction.x.atan2(sun.direction.z));
                map.map(|map| EnvironmentMap { panorama: Some(panorama), sun, sun_heading, ..map })
            }
            Source::Generated(kind) => {
                let sky = || self.draw_sky("generate_sky", &[("sky_kind", kind)], &[]);
                self.guarded(|| self.prefilter(&sky()))
            }
        };
        Ok(map?)
    }

    fn without_sun(&self, panorama: &TextureView, sun: Option<PanoramaSun>) -> TextureView {
        let (sampler, sun) = (self.panorama_sampler(), self.uniform(PanoramaSun::uniforms(sun)));
        let bindings = [
            (0, BindingResource::TextureView(panorama)),
            (1, BindingResource::Sampler(&sampler)),
            (3, sun.as_entire_binding()),
        ];
        self.draw_sky("remove_sun", &[], &bindings)
    }

    /// A panorama of [`SIZE`], with mipmaps.
    fn draw_sky(
        &self,
        fragment: &'static str,
        constants: &[(&str, f64)],
        bindings: &[(u32, BindingResource<'_>)],
    ) -> TextureView {
        let mut descriptor = describe_texture(SIZE, HDR);
        descriptor.mip_level_count = descriptor.size.max_mips(descriptor.dimension);
        let sky = self.texture(&descriptor);
        let desc = PipelineDesc { constants, ..PipelineDesc::fullscreen(fragment, HDR) };
        self.submit(|encoder| {
            self.fullscreen_pass(encoder, &mip_level(&sky, 0), SOURCE, &desc, bindings);
            self.fill_mipmaps(encoder, &sky, "halve");
        });
        sky
    }

    fn prefilter(&self, panorama: &TextureView) -> Result<EnvironmentMap, RenderError> {
        let last = SAMPLES.len() as u32;
        let descriptor =
            wgpu::TextureDescriptor { mip_level_count: last + 1, ..describe_texture(SIZE, HDR) };
        let (prefiltered, mean) = (self.texture(&descriptor), self.target([1, 1], EXACT));
        let sampler = self.panorama_sampler();
        let source =
            [(0, BindingResource::TextureView(panorama)), (1, BindingResource::Sampler(&sampler))];
        self.submit(|encoder| {
            let resize = PipelineDesc::fullscreen("copy_panorama", HDR);
            self.fullscreen_pass(encoder, &mip_level(&prefiltered, 0), SOURCE, &resize, &source);
            for (level, samples) in (1..).zip(SAMPLES) {
                let settings = self.uniform([(level as f32 / last as f32).to_bits(), samples]);
                let bindings = [&source[..], &[(2, settings.as_entire_binding())]].concat();
                let desc = PipelineDesc::fullscreen("prefilter", HDR);
                let target = mip_level(&prefiltered, level);
                self.fullscreen_pass(encoder, &target, SOURCE, &desc, &bindings);
            }
            let roughest = mip_level(&prefiltered, last);
            let bindings = [(0, BindingResource::TextureView(&roughest))];
            let desc = PipelineDesc::fullscreen("mean_light", EXACT);
            self.fullscreen_pass(encoder, &mean, SOURCE, &desc, &bindings);
        });
        let mean = self.read::<[f32; 4]>(&mean)?.first().copied().unwrap_or_default();
        let mean = Vec4::from(mean).truncate();
        Ok(EnvironmentMap { panorama: None, prefiltered, sun: None, sun_heading: Some(0.0), mean })
    }
}
