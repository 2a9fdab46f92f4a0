//! Gradient and curve parameters, as texture assets.
//!
//! They are not image files, whose numbers Unity would clip or convert as it imports them.

use half::f16;

use super::yaml::Yaml;
use crate::compile::TextureSource;
use crate::export::exporter::{Job, Variant};
use crate::export::names::{distinct, file_stem};
use crate::export::ramp::{RAMP_WIDTH, ramp_texels};
use crate::export::text::{fill, inline_json};
use crate::export::{File, Merge};
use crate::types::Value;

pub fn files(job: &Job<'_>) -> Vec<File> {
    let textures = job.program.textures.iter().enumerate();
    let ramps = textures.filter(|(_, texture)| texture.source == TextureSource::Ramp);
    let each = ramps.flat_map(|(index, _)| {
        let changed = job.variants.iter().filter(move |it| is_changed(job, it, index));
        let changed = changed.map(move |it| (path(job, Some(it), index), value(&it.job, index)));
        [(path(job, None, index), value(job, index))].into_iter().chain(changed)
    });
    each.filter_map(|(path, value)| Some(file(job, path, value?))).collect()
}

/// Of the asset for the texture `index`. A variant that leaves it alone has the effect's own.
pub fn path(job: &Job<'_>, variant: Option<&Variant<'_>>, index: usize) -> String {
    let names = distinct(job.program.textures.iter().map(|it| file_stem(&it.identifier)));
    let variant = variant.filter(|it| is_changed(job, it, index));
    let key = variant.map(|it| format!(".{}", it.key)).unwrap_or_default();
    job.path(&format!("ramps/{}{key}.asset", file_stem(&names[index])))
}

fn value<'a>(job: &Job<'a>, index: usize) -> Option<&'a Value> {
    job.program.textures[index].param.as_ref().map(|(_, param)| &param.value)
}

fn is_changed(job: &Job<'_>, variant: &Variant<'_>, index: usize) -> bool {
    value(job, index) != value(&variant.job, index)
}

fn file(job: &Job<'_>, path: String, value: &Value) -> File {
    let limit = f16::MAX.to_f32();
    let lanes = ramp_texels(value, job.program.color_space).into_iter().flatten();
    let halves = lanes.map(|lane| f16::from_f32(lane.clamp(-limit, limit)).to_bits().swap_bytes());
    let data = String::from_iter(halves.map(|bits| format!("{bits:04x}")));
    let name = path.rsplit('/').next().and_then(|it| it.strip_suffix(".asset"));
    let values = [
        ("name", &*inline_json(name.unwrap_or_default())),
        ("width", &RAMP_WIDTH.to_string()),
        ("bytes", &(data.len() / 2).to_string()),
        ("data", &data),
    ];
    let text = fill(include_str!("ramp.asset.in"), &values);
    File::text(path, text).merged_by(merge)
}

/// Unity may save it in a newer format, but cannot change its texels.
fn merge(merge: Merge<'_>) -> Option<String> {
    const DATA: [&str; 2] = ["Texture2D", "_typelessdata"];
    let mut found = Yaml::new(merge.found);
    let wanted = Yaml::new(merge.wanted).value_at(&DATA).unwrap_or_default();
    let node = found.find(&DATA).filter(|it| found.value(it).len() == wanted.len())?;
    if found.value(&node) == wanted {
        return Some(merge.found.to_owned());
    }
    found.set_value(&node, &wanted);
    Some(found.text())
}
