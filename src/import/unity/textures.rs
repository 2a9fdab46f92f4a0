//! Textures, their `.meta` files, and sampler states.

use std::path::Path;

use serde_json::Value as Json;

use super::call::{Call, Unsupported, find};
use super::canvas::Canvas;
use super::json::Field;
use super::wire::{Detail, Source, Wire};
use crate::assets::IMAGE_EXTENSIONS;
use crate::disk::has_extension;
use crate::document::{Input, Role};
use crate::import::project::image_path;
use crate::import::read_text;
use crate::types::{Dimension, Filter, TextureValue, Value, Wrap};

const NORMAL_MAP: usize = 3;

/// What Unity's texture properties have, and our texture parameters lack.
#[derive(Debug, Default)]
pub struct TextureProperty {
    /// For a Texture 2D Asset node, its image.
    pub image: Option<TextureValue>,
    /// Its tiling and offset, as parameters.
    pub transform: Option<[Wire; 2]>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum SamplerState {
    /// The one that the texture was imported with.
    Own,
    Given(Wrap, Filter),
    /// The subgraph's input with this GUID.
    Input(String),
}

impl SamplerState {
    /// From a Sampler State node or the value of a property.
    pub fn of(json: &Json) -> Self {
        let filter = if json["m_filter"].choice() == 1 { Filter::Nearest } else { Filter::Linear };
        Self::Given(wrap(json["m_wrap"].choice()), filter)
    }
}

impl From<SamplerState> for Wire {
    fn from(state: SamplerState) -> Self {
        // A text fits no pin, so no node is ever given it.
        Self { detail: Detail::Sampler(state), ..Value::Text(String::new()).into() }
    }
}

/// Mirror Once is Mirror from -1 to 1.
fn wrap(number: usize) -> Wrap {
    match number {
        1 => Wrap::Clamp,
        2 | 3 => Wrap::Mirror,
        _ => Wrap::Repeat,
    }
}

/// Reads the whole numbers in an asset's `.meta` file by name.
fn import_settings(asset: &Path) -> impl Fn(&str) -> Option<usize> {
    let meta = read_text(&asset.with_added_extension("meta")).unwrap_or_default();
    move |name| {
        let value = meta.lines().find_map(|it| it.trim().strip_prefix(name)?.strip_prefix(':'));
        value?.trim().parse().ok()
    }
}

impl Canvas<'_> {
    /// `None` if Unity has no image there either.
    pub fn image(&mut self, reference: &Json, owner: &str) -> Option<TextureValue> {
        let field = reference.get("m_SerializedCubemap").or(reference.get("m_SerializedTexture"));
        let guid = field?.asset_guid()?;
        let project = self.project;
        let file = project.by_guid(&guid);
        let mut image = file.map(|file| self.settings(file, owner)).unwrap_or_default();
        let name = file.and_then(Path::file_name).map(|it| it.to_string_lossy());
        let fault = match (file, name) {
            (Some(file), Some(name)) if !file.is_file() => format!("its file {name} is missing"),
            (Some(file), Some(name))
                if !IMAGE_EXTENSIONS.iter().any(|it| has_extension(file, it)) =>
            {
                format!("{name} is no image that fxloom reads")
            }
            (Some(file), _) => {
                image.path = image_path(file);
                return Some(image);
            }
            (None, _) => format!("no .meta file in the project has its GUID, {guid}"),
        };
        self.warn(format!("texture \"{owner}\": {fault}; a plain image stands in"));
        Some(image)
    }

    pub fn cubemap(&mut self, reference: &Json, owner: &str) -> Result<TextureValue, Unsupported> {
        let image = self.image(reference, owner).unwrap_or_default();
        if image::image_dimensions(&image.path).is_ok_and(|(width, height)| width == height) {
            return Err(Unsupported::new("a cube map cannot come from a picture of a mirror ball"));
        }
        Ok(TextureValue { dimension: Dimension::Cube, ..image })
    }

    pub fn volume(&mut self, reference: &Json, owner: &str) -> TextureValue {
        let slices = self.grid(reference).map(|[columns, rows]| (columns, rows));
        let image = self.image(reference, owner).unwrap_or_default();
        TextureValue { dimension: Dimension::D3, slices, ..image }
    }

    /// A texture array, as the image that Unity cuts it from.
    pub fn sheet(&mut self, reference: &Json, owner: &str) -> Result<Wire, Unsupported> {
        let grid = self.grid(reference).ok_or_else(|| {
            Unsupported::new("a texture array must be cut from one image in the project")
        })?;
        let image = self.image(reference, owner).unwrap_or_default();
        self.warn(format!("the slices of \"{owner}\" are now the frames of a flipbook"));
        let detail = Detail::Sheet(grid.map(|it| it as f32), image.wrap);
        Ok(Wire { detail, ..Value::Texture(image).into() })
    }

    /// The columns and rows that Unity cuts an image into.
    fn grid(&self, reference: &Json) -> Option<[u32; 2]> {
        let guid = reference["m_SerializedTexture"].asset_guid()?;
        let setting = import_settings(self.project.by_guid(&guid)?);
        Some(
            [setting("flipbookColumns")?, setting("flipbookRows")?]
                .map(|it| it.clamp(1, 4096) as u32),
        )
    }

    /// What a texture property reads while it has no image, by Unity's `DefaultType`.
    pub fn blank(&mut self, default_type: usize) -> TextureValue {
        let (name, texel, color) = match default_type {
            1 => ("black", [0, 0, 0, 255], true),
            2 => ("grey", [128, 128, 128, 255], true),
            NORMAL_MAP => ("flat normal", [128, 128, 255, 255], false),
            4 => ("grey", [128, 128, 128, 255], false),
            5 => ("red", [255, 0, 0, 255], true),
            _ => return TextureValue::default(),
        };
        let path = self.shared.report.plain_image(name, texel);
        TextureValue { path, color, ..TextureValue::default() }
    }

    fn settings(&mut self, file: &Path, owner: &str) -> TextureValue {
        let setting = import_settings(file);
        let is_normal_map = setting("textureType") == Some(1);
        let changes = [
            (is_normal_map && setting("convertToNormalMap") == Some(1), "Create From Grayscale"),
            (is_normal_map && setting("flipGreenChannel") == Some(1), "Flip Green Channel"),
            (setting("alphaUsage") == Some(2), "alpha From Gray Scale"),
            (setting("wrapU") != setting("wrapV"), "separate wrap mode for v"),
        ];
        for (_, change) in changes.into_iter().filter(|it| it.0) {
            self.warn(format!("texture \"{owner}\": its {change} is left out"));
        }
        TextureValue {
            path: String::new(),
            color: setting("sRGBTexture") != Some(0) && !is_normal_map,
            wrap: wrap(setting("wrapU").unwrap_or(0)),
            filter: if setting("filterMode") == Some(0) { Filter::Nearest } else { Filter::Linear },
            mipmaps: setting("enableMipMap") != Some(0),
            ..TextureValue::default()
        }
    }

    /// A normal map with no image is flat, where any other texture is white.
    pub fn as_normal_map(&mut self, texture: Wire) -> Wire {
        let params = &self.wiring.builder.graph.params;
        let value = match (&texture.param, &texture.source) {
            (Some(name), _) if self.subgraph.is_some() => {
                self.normal_maps.insert(name.clone());
                None
            }
            (Some(name), _) => {
                params.get(name).filter(|it| it.role == Role::Plain).map(|it| &it.value)
            }
            (None, Source::Input(Input::Value(value))) => Some(value),
            _ => None,
        };
        let Some(Value::Texture(image)) = value.cloned() else { return texture };
        if !image.path.is_empty() {
            return texture;
        }
        let flat = TextureValue { path: self.blank(NORMAL_MAP).path, color: false, ..image };
        let Some(name) = &texture.param else { return Value::Texture(flat).into() };
        self.wiring.builder.graph.params[name].value = Value::Texture(flat);
        texture
    }

    /// The texture as `state` reads it. Ours has one wrap and filter, so a parameter's first
    /// sampler holds.
    pub fn sampled(&mut self, texture: Wire, state: SamplerState) -> Wire {
        let with_state = |image: &TextureValue| match state {
            SamplerState::Given(wrap, filter) => TextureValue { wrap, filter, ..image.clone() },
            _ => image.clone(),
        };
        let Some(name) = &texture.param else {
            let image = match (&texture.source, &texture.detail) {
                (Source::Input(Input::Value(Value::Texture(image))), _) => Some(image),
                (_, Detail::Texture(property)) => property.image.as_ref(),
                _ => None,
            };
            let changed = image.map(with_state).filter(|it| Some(it) != image);
            if matches!(state, SamplerState::Input(_))
                || (image.is_none() && state != SamplerState::Own)
            {
                self.warn("a Sampler State is left out, and the texture's own settings apply");
            }
            return changed.map_or(texture, |image| Value::Texture(image).into());
        };
        let read = (name.clone(), state.clone());
        if self.samplers.contains(&read) {
            return texture;
        }
        let is_first = !self.samplers.iter().any(|it| it.0 == *name);
        self.samplers.push(read);
        if self.subgraph.is_none()
            && let Some(Value::Texture(image)) =
                self.wiring.builder.graph.params.get_mut(name).map(|param| &mut param.value)
        {
            let own = self.own_settings.entry(name.clone()).or_insert_with(|| image.clone());
            let wanted = with_state(own);
            if is_first {
                (image.wrap, image.filter) = (wanted.wrap, wanted.filter);
            } else if (image.wrap, image.filter) != (wanted.wrap, wanted.filter) {
                self.warn(format!(
                    "texture \"{name}\" is read with several sampler states; the first one holds"
                ));
            }
        }
        texture
    }
}

impl Call<'_, '_> {
    /// A texture slot's wire, with the wrap and filter of a sampler slot.
    pub fn texture(&mut self, slot: &str, sampler: &str) -> Wire {
        let texture = self.input(slot);
        let state = find(&self.unity.inputs, sampler).and_then(|index| self.sampler_at(index));
        let texture = self.canvas.sampled(texture, state.unwrap_or(SamplerState::Own));
        let is_normal_map = self.choice("m_TextureType") == 1;
        if is_normal_map { self.canvas.as_normal_map(texture) } else { texture }
    }

    pub(super) fn sampler_at(&self, index: usize) -> Option<SamplerState> {
        match &self.wired[index].as_ref()?.detail {
            Detail::Sampler(state) => Some(state.clone()),
            _ => None,
        }
    }
}
