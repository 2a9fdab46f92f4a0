//! A model's own materials on the GPU. An image is decoded when a shader first reads its map.

use std::sync::Mutex;

use glam::{Affine2, Vec3, Vec4};
use rustc_hash::FxHashMap;
use wgpu::BindGroup;

use crate::assets::{AlphaMode, Material, MaterialMap, Model, ModelImage};
use crate::render::error::ImageError;
use crate::render::gpu::lock;
use crate::render::material::{Layout, Sampled, bind_sampled, model_binding, white};
use crate::render::textures::{Loaded, Origin, TextureOptions};
use crate::render::{Gpu, RenderError};
use crate::types::ModelMap;

/// The layout of `fx_ModelMap` in model.wgsl.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
struct MapUniforms {
    u: Vec3,
    uv_set: u32,
    v: Vec3,
    offset: f32,
    factor: Vec4,
}

/// The layout of `fx_Model` in model.wgsl.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
struct ModelUniforms {
    maps: [MapUniforms; 6],
    alpha_cutoff: f32,
    has_colors: u32,
    index: u32,
    padding: u32,
}

#[derive(Clone)]
pub struct BoundMaterial {
    pub group: BindGroup,
    /// What could not be read.
    pub faults: Vec<String>,
}

type BindingKey = (Option<usize>, Vec<ModelMap>);

pub struct ModelMaterials {
    materials: Vec<Material>,
    has_colors: bool,
    /// With whether each is decoded. They last as long as the model, which may have more images
    /// than the device's cache keeps.
    images: Mutex<Vec<(ModelImage, bool, Loaded)>>,
    bound: Mutex<FxHashMap<BindingKey, BoundMaterial>>,
}

impl ModelMaterials {
    pub fn new(model: &Model) -> Self {
        let (images, bound) = Default::default();
        Self { materials: model.materials.clone(), has_colors: model.has_colors, images, bound }
    }

    /// `None` if the layout reads no map. With no `index` it is a plain material, which loads nothing.
    pub fn bind(
        &self,
        gpu: &Gpu,
        index: Option<usize>,
        layout: &Layout,
    ) -> Result<Option<BoundMaterial>, RenderError> {
        let key = (index, layout.model_maps.clone());
        if let Some(known) = lock(&self.bound).get(&key) {
            return Ok(Some(known.clone()));
        }
        let Some(group_layout) = layout.model_group(gpu) else { return Ok(None) };
        let material = &index.and_then(|it| self.materials.get(it)).cloned().unwrap_or_default();
        let mut faults = Vec::from_iter(material.fault.iter().map(ToString::to_string));
        let mut uniforms = ModelUniforms {
            alpha_cutoff: match material.alpha_mode {
                AlphaMode::Opaque => 0.0,
                AlphaMode::Mask(cutoff) => cutoff.max(0.0),
                AlphaMode::Blend => -1.0,
            },
            has_colors: self.has_colors.into(),
            index: index.unwrap_or(0) as u32,
            ..bytemuck::Zeroable::zeroed()
        };
        let mut images = Vec::new();
        for &map in &layout.model_maps {
            let mut source = source(material, map);
            let image = match source.map(|source| self.image(gpu, source, map)) {
                Some(Ok(image)) => image,
                Some(Err(fault)) => {
                    faults.push(fault.to_string());
                    source = None;
                    stand_in(gpu, map)?
                }
                None => white(gpu)?,
            };
            uniforms.maps[map as usize] = map_uniforms(material, map, source);
            images.push((model_binding(map), image));
        }
        let uniforms = gpu.uniform(uniforms);
        let images = images.iter().flat_map(|(binding, image)| bind_sampled(*binding, image));
        let bindings = Vec::from_iter(images.chain([(0, uniforms.as_entire_binding())]));
        let bound = BoundMaterial { group: gpu.bind_group(&group_layout, &bindings), faults };
        lock(&self.bound).insert(key, bound.clone());
        Ok(Some(bound))
    }

    fn image(&self, gpu: &Gpu, source: &MaterialMap, map: ModelMap) -> Result<Sampled, ImageError> {
        let (image, decodes) = (&source.image, matches!(map, ModelMap::Color | ModelMap::Emission));
        let mut images = lock(&self.images);
        let known = images.iter().position(|it| (&it.0, it.1) == (image, decodes));
        let index = known.unwrap_or_else(|| {
            let options = TextureOptions { decodes, ..TextureOptions::default() };
            let loaded = gpu.upload_decoded(image.decode(), image.name(), options);
            images.push((image.clone(), decodes, loaded));
            images.len() - 1
        });
        Ok((images[index].2.clone()?, gpu.sampler(source.wrap, source.filter, source.mipmaps)))
    }
}

/// For an image that cannot be read. Only the albedo shows a placeholder.
fn stand_in(gpu: &Gpu, map: ModelMap) -> Result<Sampled, RenderError> {
    let (white, sampler) = white(gpu)?;
    let options = TextureOptions { decodes: true, ..TextureOptions::default() };
    let is_color = map == ModelMap::Color;
    Ok((if is_color { gpu.own_image(Origin::Placeholder, options)? } else { white }, sampler))
}

fn source(material: &Material, map: ModelMap) -> Option<&MaterialMap> {
    match map {
        ModelMap::Color => &material.color_map,
        ModelMap::Normal => &material.normal_map,
        ModelMap::Metallic => &material.metallic_map,
        ModelMap::Roughness => &material.roughness_map,
        ModelMap::Emission => &material.emission_map,
        ModelMap::Occlusion => &material.occlusion_map,
    }
    .as_ref()
}

/// Without a `source`, the image is white.
fn map_uniforms(material: &Material, map: ModelMap, source: Option<&MaterialMap>) -> MapUniforms {
    let channel = Vec4::AXES[source.map_or(0, |source| source.channel.min(3))];
    let strength = material.occlusion_strength;
    let (factor, offset) = match map {
        ModelMap::Color => (material.color.into(), 0.0),
        ModelMap::Normal => (Vec4::splat(source.map_or(0.0, |_| material.normal_scale)), 0.0),
        ModelMap::Metallic => (channel * material.metallic, 0.0),
        ModelMap::Roughness => (channel * material.roughness, 0.0),
        ModelMap::Emission => (Vec3::from(material.emission).extend(0.0), 0.0),
        ModelMap::Occlusion => (channel * strength, 1.0 - strength),
    };
    let transform = source.map_or(Affine2::IDENTITY, |source| source.transform);
    let [u, v] = [0, 1].map(|row| transform.matrix2.row(row).extend(transform.translation[row]));
    MapUniforms { u, uv_set: source.map_or(0, |source| source.uv_set as u32), v, offset, factor }
}
