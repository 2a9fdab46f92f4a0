//! Samplers, and what reading one becomes.

use std::path::Path;

use super::super::graph::Wire;
use super::super::images::{self, Ramp};
use super::super::resource::{Resource, Target};
use super::{Kind, Shader, Uniform};
use crate::assets::IMAGE_EXTENSIONS;
use crate::disk::has_extension;
use crate::import::project::image_path;
use crate::types::Type::{Float, Texture, Vec2, Vec3, Vec4};
use crate::types::{ColorSpace, Dimension, Filter, TextureValue, Value, Wrap};

/// What Godot reads where a sampler has no texture, but for white.
const BLANKS: [(&str, &str, [u8; 4]); 4] = [
    ("hint_default_black", "black", [0, 0, 0, 255]),
    ("hint_default_transparent", "transparent", [0; 4]),
    ("hint_normal", "flat normal", [128, 128, 255, 255]),
    ("hint_anisotropy", "flow", [255, 128, 255, 255]),
];

/// A sampler that is no image.
#[derive(Clone)]
pub enum Sampler {
    Screen {
        has_mipmaps: bool,
    },
    Depth,
    /// A gradient, a curve, or a curve for each channel. Code reads it as an image of `source`.
    Ramp {
        values: Vec<Wire>,
        name: String,
        source: Resource,
        settings: TextureValue,
    },
}

#[derive(Clone, Copy)]
pub enum Level {
    /// The one that derivatives pick.
    Own,
    Given(Wire),
    Gradients([Wire; 2]),
}

impl Shader<'_, '_> {
    /// A sampler whose texture `owner` has under `key`. One with no name is typed on its node.
    pub fn texture(&mut self, uniform: &Uniform, owner: Option<&Resource>, key: &str) -> Wire {
        let mut settings = self.settings(uniform);
        if uniform.has("hint_normal_roughness_texture") {
            let reason = "fxloom cannot read the scene's normals or roughness";
            return self.terms().lacking("Normal Roughness Texture", reason, &[], Texture);
        }
        let screen = Sampler::Screen { has_mipmaps: settings.mipmaps };
        let scene = [("hint_screen_texture", screen), ("hint_depth_texture", Sampler::Depth)];
        if let Some((_, sampler)) = scene.into_iter().find(|it| uniform.has(it.0)) {
            return self.add_sampler(sampler);
        }
        if uniform.hints.iter().any(|it| it.ends_with("_anisotropic")) {
            self.warn(format_args!("{}: anisotropic filtering is left out", uniform.name));
        }
        let title = if uniform.name.is_empty() { "texture" } else { &uniform.name };
        match owner.and_then(|owner| self.import.files.target(owner, key)) {
            None => {}
            Some(Err(absent)) => self.stand_in(absent),
            Some(Ok(Target::File(file))) => self.refer_to(&file, &mut settings),
            Some(Ok(Target::Resource(source))) => {
                if let Some(ramp) = self.ramp(uniform, &source, &settings) {
                    return ramp;
                }
                self.draw(title, &source, &mut settings);
            }
        }
        if let Some((_, name, color)) =
            BLANKS.iter().find(|it| uniform.has(it.0) && settings.path.is_empty())
        {
            settings.path = self.import.report.plain_image(name, *color);
        }
        self.named_value(uniform, &uniform.name, Value::Texture(settings))
    }

    /// As [`Self::texture`], for a cubemap or a 3D texture.
    pub fn layered(
        &mut self,
        uniform: &Uniform,
        dimension: Dimension,
        owner: Option<&Resource>,
        key: &str,
    ) -> Wire {
        let mut settings = TextureValue { dimension, ..self.settings(uniform) };
        match owner.and_then(|owner| self.import.files.target(owner, key)) {
            None => {}
            Some(Err(absent)) => self.stand_in(absent),
            Some(Ok(Target::File(file))) => {
                self.refer_to(&file, &mut settings);
                settings.slices = images::imported_slices(&file);
            }
            Some(Ok(Target::Resource(source))) => {
                self.stand_in(format_args!("fxloom cannot draw a {}", source.class()));
            }
        }
        self.named_value(uniform, &uniform.name, Value::Texture(settings))
    }

    pub fn sampler(&self, wire: Wire) -> Option<&Sampler> {
        self.samplers.get(&wire.id)
    }

    /// Code can read a ramp only as an image.
    pub fn as_image(&mut self, sampler: Wire) -> Wire {
        let Some(Sampler::Ramp { name, source, mut settings, .. }) = self.sampler(sampler).cloned()
        else {
            return sampler;
        };
        let name = format!("{name}_image");
        if let Some(&drawn) = self.uniforms.get(name.as_str()) {
            return drawn;
        }
        self.draw(&name, &source, &mut settings);
        let drawn = self.named_value(&Uniform::default(), &name, Value::Texture(settings));
        self.uniforms.insert(name.into(), drawn);
        drawn
    }

    /// `texture` and `textureLod`.
    pub fn sample(&mut self, sampler: Wire, uv: Wire, level: Level) -> Wire {
        if let Some(dimension @ (Dimension::Cube | Dimension::D3)) = sampler.ty.dimension() {
            return self.sample_layered(sampler, dimension, uv, level);
        }
        let known = self.sampler(sampler).cloned();
        self.reads_scene |= matches!(known, Some(Sampler::Screen { .. } | Sampler::Depth));
        let terms = self.terms();
        if let Some(Sampler::Ramp { values, settings, .. }) = &known {
            return self.sample_ramp(values, uv, settings.wrap);
        }
        let upward = terms.flipped(uv);
        match (known, level) {
            (Some(Sampler::Screen { has_mipmaps: true }), Level::Given(level))
                if terms.literal(level) != Some([0.0; 4]) =>
            {
                let reason = "Scene Colour has no mip levels to blur by";
                terms.lacking("Blurred Screen", reason, &[("uv", upward), ("level", level)], Vec4)
            }
            (Some(Sampler::Screen { .. }), _) => {
                let color = terms.node("scene_color", &[upward], Vec3);
                terms.extended(color, 1.0)
            }
            (Some(_), _) => {
                let depth = terms.node("scene_depth", &[upward], Float);
                let stored = self.stored_depth(depth);
                let rest = self.terms().numbers(&[0.0, 0.0, 1.0], Vec3);
                self.terms().compose(&[stored, rest])
            }
            (None, Level::Given(level)) => {
                terms.node("sample_texture_level", &[sampler, upward, level], Vec4)
            }
            (None, Level::Gradients([x, y])) => {
                terms.node("sample_texture_gradient", &[sampler, upward, x, y], Vec4)
            }
            (None, Level::Own) => terms.node("sample_texture", &[sampler, upward], Vec4),
        }
    }

    /// Godot reads a cubemap with its z unmirrored, and a 3D texture with v down.
    fn sample_layered(
        &mut self,
        sampler: Wire,
        dimension: Dimension,
        place: Wire,
        level: Level,
    ) -> Wire {
        let (text, name) = match dimension {
            Dimension::Cube => ("p * vec3(1, 1, -1)", "Flip Z"),
            _ => ("vec3(p.x, 1 - p.y, p.z)", "Flip V"),
        };
        let terms = self.terms();
        let place = terms.formula(text, &[("p", place)], Vec3);
        terms.name(place, name);
        match (dimension, level) {
            (Dimension::Cube, Level::Given(level)) => {
                terms.node("sample_cubemap_level", &[sampler, place, level], Vec4)
            }
            (Dimension::Cube, _) => terms.node("sample_cubemap", &[sampler, place], Vec4),
            _ => terms.node("sample_texture_3d", &[sampler, place], Vec4),
        }
    }

    /// In texels, at the sharpest level.
    pub fn texture_size(&mut self, sampler: Wire) -> Wire {
        let image = self.as_image(sampler);
        if self.sampler(image).is_some() {
            return self.scene("screen_size", Vec2);
        }
        let sizes = self.terms().node("texel_size", &[image], Vec2);
        self.terms().output(sizes, "size", Vec2)
    }

    fn sample_ramp(&mut self, values: &[Wire], uv: Wire, wrap: Wrap) -> Wire {
        let terms = self.terms();
        let mut t = terms.component(uv, 0);
        if wrap == Wrap::Repeat {
            t = terms.each("fract", &[t]);
        }
        if let &[gradient] = values
            && gradient.ty == Vec4
        {
            return terms.node("gradient", &[gradient, t], Vec4);
        }
        let heights = Vec::from_iter(values.iter().map(|&it| terms.node("curve", &[it, t], Float)));
        let rgb =
            if let [grey] = heights[..] { grey.with_type(Vec3) } else { terms.compose(&heights) };
        terms.extended(rgb, 1.0)
    }

    fn ramp(
        &mut self,
        uniform: &Uniform,
        source: &Resource,
        settings: &TextureValue,
    ) -> Option<Wire> {
        let space = if self.kind == Kind::Spatial { ColorSpace::Linear } else { ColorSpace::Gamma };
        let values = match Ramp::of(source, settings, space, &mut self.import.files)? {
            Ramp::Gradient(gradient) => {
                vec![
                    self.named_value(uniform, &uniform.name, Value::Gradient(gradient))
                        .with_type(Vec4),
                ]
            }
            Ramp::Curves(curves) => {
                let is_named = curves.len() > 1 && !uniform.name.is_empty();
                let ends = if is_named { ["_x", "_y", "_z"] } else { [""; 3] };
                let named =
                    curves.into_iter().zip(ends.map(|end| format!("{}{end}", uniform.name)));
                named
                    .map(|(curve, name)| self.named_value(uniform, &name, Value::Curve(curve)))
                    .collect()
            }
        };
        let (name, source, settings) = (uniform.name.clone(), source.clone(), settings.clone());
        Some(self.add_sampler(Sampler::Ramp { values, name, source, settings }))
    }

    fn add_sampler(&mut self, sampler: Sampler) -> Wire {
        let wire = self.terms().unwired();
        self.samplers.insert(wire.id, sampler);
        wire
    }

    fn named_value(&mut self, uniform: &Uniform, name: &str, value: Value) -> Wire {
        match name {
            "" => self.terms().value(value),
            _ => self.terms().param(name, uniform.param(value)),
        }
    }

    fn settings(&self, uniform: &Uniform) -> TextureValue {
        let is_spatial = self.kind == Kind::Spatial;
        let filter = uniform.hints.iter().find(|it| it.starts_with("filter_"));
        let repeats = uniform.has("repeat_enable") || is_spatial && !uniform.has("repeat_disable");
        let is_nearest = filter.is_some_and(|it| it.contains("nearest"));
        TextureValue {
            path: String::new(),
            color: uniform.has("source_color"),
            wrap: if repeats { Wrap::Repeat } else { Wrap::Clamp },
            filter: if is_nearest { Filter::Nearest } else { Filter::Linear },
            mipmaps: filter.map_or(is_spatial, |it| it.contains("mipmap")),
            ..TextureValue::default()
        }
    }

    fn refer_to(&mut self, file: &Path, settings: &mut TextureValue) {
        if !IMAGE_EXTENSIONS.iter().any(|it| has_extension(file, it)) {
            let name = file.file_name().unwrap_or_default().display();
            return self.stand_in(format_args!("{name}: fxloom cannot read this kind of image"));
        }
        settings.path = image_path(file);
        settings.mipmaps &= images::is_imported_with_mipmaps(file);
    }

    fn draw(&mut self, name: &str, source: &Resource, settings: &mut TextureValue) {
        let import = &mut *self.import;
        match import.images.draw(name, source, &mut import.files, import.report) {
            Ok(path) => settings.path = path,
            Err(error) => self.stand_in(format_args!("{name}: {error}")),
        }
        settings.mipmaps &=
            source.class() == "NoiseTexture2D" && source.flag("generate_mipmaps", true);
    }

    fn stand_in(&mut self, cause: impl std::fmt::Display) {
        self.warn(format_args!("{cause}; a plain image stands in"));
    }
}
