//! MTL files, with the PBR extension. Colours are sRGB, as engines take them.

use std::path::Path;

use glam::{Affine2, Vec2};
use rustc_hash::FxHashMap;

use super::{LineError, MAX_MATERIALS, at_line, numbers};
use crate::assets::mesh::material::{AlphaMode, Material, MaterialMap, ModelImages, find_file};
use crate::disk::folder_of;
use crate::types::text::unify_line_ends;
use crate::types::{Wrap, linear_from_srgb};

/// The shininess that is a mirror.
const MAX_SHININESS: f32 = 1000.0;

/// Adds the file's materials by name. Of two with one name, the first stays.
pub fn read(
    text: &str,
    path: &Path,
    images: &mut ModelImages,
    materials: &mut FxHashMap<String, Material>,
) {
    let mut draft: Option<Draft> = None;
    for (index, line) in unify_line_ends(text).lines().chain(["newmtl"]).enumerate() {
        let words = line.split_whitespace().take_while(|word| !word.starts_with('#'));
        let words: Vec<_> = words.collect();
        let Some((key, values)) = words.split_first() else { continue };
        let key = key.to_ascii_lowercase();
        if key == "newmtl" {
            let next = Draft { name: values.join(" "), ..Draft::default() };
            if let Some(done) = draft.replace(next) {
                materials.entry(done.name.clone()).or_insert_with(|| done.finish(path));
            }
            if materials.len() >= MAX_MATERIALS {
                return;
            }
        } else if let Some(draft) = &mut draft
            && let Err(reason) = draft.statement(&key, values, folder_of(path), images)
        {
            draft.fault.get_or_insert((index + 1, reason));
        }
    }
}

/// What a material's lines have said. They may come in any order.
#[derive(Default)]
struct Draft {
    name: String,
    diffuse: Option<[f32; 3]>,
    emission: Option<[f32; 3]>,
    opacity: Option<f32>,
    transparency: Option<f32>,
    shininess: Option<f32>,
    roughness: Option<f32>,
    metallic: Option<f32>,
    /// Each with its `-bm`.
    maps: FxHashMap<Slot, (MaterialMap, f32)>,
    /// The first line that could not be read, and why.
    fault: Option<(usize, LineError)>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Slot {
    Color,
    Opacity,
    Emission,
    Shininess,
    Roughness,
    Metallic,
    Normal,
    Bump,
    Occlusion,
}

impl Slot {
    fn of(key: &str) -> Option<Self> {
        Some(match key {
            "map_kd" => Self::Color,
            "map_d" => Self::Opacity,
            "map_ke" => Self::Emission,
            "map_ns" => Self::Shininess,
            "map_pr" => Self::Roughness,
            "map_pm" => Self::Metallic,
            "norm" | "map_norm" | "map_kn" => Self::Normal,
            "bump" | "map_bump" => Self::Bump,
            "map_ao" => Self::Occlusion,
            _ => return None,
        })
    }
}

impl Draft {
    fn statement(
        &mut self,
        key: &str,
        values: &[&str],
        folder: &Path,
        images: &mut ModelImages,
    ) -> Result<(), LineError> {
        match (key, values) {
            ("kd" | "ke", ["spectral" | "xyz", ..]) | (_, []) => {}
            ("kd", _) => self.diffuse = Some(color(values)?),
            ("ke", _) => self.emission = Some(color(values)?),
            ("d", ["-halo", value] | [value, ..]) => self.opacity = Some(number(value)?),
            ("tr", [value, ..]) => self.transparency = Some(number(value)?),
            ("ns", [value, ..]) => self.shininess = Some(number(value)?),
            ("pr", [value, ..]) => self.roughness = Some(number(value)?),
            ("pm", [value, ..]) => self.metallic = Some(number(value)?),
            _ if key.starts_with("map_") || matches!(key, "bump" | "norm" | "disp" | "refl") => {
                // A map that is not drawn still names a file of the model.
                let map = map(values, folder, images);
                self.maps.extend(Slot::of(key).zip(map));
            }
            _ => {}
        }
        Ok(())
    }

    fn finish(mut self, path: &Path) -> Material {
        if let Some((line, reason)) = self.fault {
            return Material::faulty(&self.name, at_line(line, reason).at(path));
        }
        let bump = self.maps.get(&Slot::Normal).or(self.maps.get(&Slot::Bump));
        let normal_scale = bump.map_or(1.0, |&(_, scale)| scale);
        let mut take = |slot| self.maps.remove(&slot).map(|(map, _)| map);
        let [r, g, b] = self.diffuse.unwrap_or([1.0; 3]);
        let alpha = self.opacity.or(self.transparency.map(|it| 1.0 - it)).unwrap_or(1.0);
        let of_shininess = |it: f32| 1.0 - (it / MAX_SHININESS).clamp(0.0, 1.0).sqrt();
        let mut material = Material {
            name: self.name,
            color: [r, g, b, alpha.clamp(0.0, 1.0)],
            color_map: take(Slot::Color),
            alpha_mode: if alpha < 1.0 { AlphaMode::Blend } else { AlphaMode::Opaque },
            normal_map: take(Slot::Normal),
            normal_scale,
            metallic_map: take(Slot::Metallic),
            roughness_map: take(Slot::Roughness),
            emission_map: take(Slot::Emission),
            occlusion_map: take(Slot::Occlusion),
            ..Material::default()
        };
        // Exporters write 0, or the slider's old value, beside these maps.
        let factor = |map: &Option<_>, value: Option<f32>| map.as_ref().map(|_| 1.0).or(value);
        let roughness = self.roughness.or(self.shininess.map(of_shininess));
        material.metallic = factor(&material.metallic_map, self.metallic).unwrap_or(0.0);
        material.roughness = factor(&material.roughness_map, roughness).unwrap_or(0.5);
        let glow = if material.emission_map.is_some() { 1.0 } else { 0.0 };
        material.emission = self.emission.filter(|&it| it != [0.0; 3]).unwrap_or([glow; 3]);
        if let Some(map) = take(Slot::Shininess).filter(|_| material.roughness_map.is_none()) {
            material.set_glossiness_map(map);
        }
        if let Some(map) = take(Slot::Bump).filter(|_| material.normal_map.is_none()) {
            material.set_bump_map(map);
        }
        if let Some(map) = take(Slot::Opacity) {
            material.set_opacity_map(map);
        }
        material
    }
}

fn number(word: &str) -> Result<f32, LineError> {
    let [number] = numbers("number", [word])?;
    if number.is_finite() { Ok(number) } else { Err(LineError::NotFinite(word.into())) }
}

/// One number is a grey.
fn color(words: &[&str]) -> Result<[f32; 3], LineError> {
    let level = |at: usize| number(words.get(at).unwrap_or(&words[0])).map(linear_from_srgb);
    Ok([level(0)?, level(1)?, level(2)?])
}

/// Options come first, and the rest names the file. The number is the bump multiplier.
fn map(mut words: &[&str], folder: &Path, images: &mut ModelImages) -> Option<(MaterialMap, f32)> {
    let (mut offset, mut scale, mut bump) = (Vec2::ZERO, Vec2::ONE, 1.0);
    let (mut wrap, mut channel) = (Wrap::Repeat, 0);
    while let [option, first, _, ..] = *words {
        let rest = &words[1..words.len() - 1];
        let found: Vec<f32> = rest.iter().take(3).map_while(|word| number(word).ok()).collect();
        let mut count = found.len();
        match option {
            "-o" => found.iter().take(2).enumerate().for_each(|(axis, &it)| offset[axis] = it),
            "-s" => found.iter().take(2).enumerate().for_each(|(axis, &it)| scale[axis] = it),
            "-t" => {}
            "-mm" => count = count.min(2),
            "-bm" => (bump, count) = (found.first().copied().unwrap_or(1.0), count.min(1)),
            "-clamp" => (wrap, count) = (if first == "on" { Wrap::Clamp } else { Wrap::Repeat }, 1),
            "-imfchan" => (channel, count) = ("rgbm".find(first).unwrap_or(0), 1),
            "-blendu" | "-blendv" | "-boost" | "-cc" | "-texres" | "-type" | "-colorspace" => {
                count = 1;
            }
            _ => break,
        }
        words = &words[1 + count..];
    }
    let name = Some(words.join(" ")).filter(|name| name != ".")?;
    let image = images.file(find_file(folder, &name, &["textures"]));
    let transform = Affine2::from_scale_angle_translation(scale, 0.0, offset);
    Some((MaterialMap { channel, transform, wrap: [wrap; 2], ..MaterialMap::new(image) }, bump))
}
