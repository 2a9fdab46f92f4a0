//! An effect with layers: a prefab of them, another for each variant, and their shapes.

mod merge;
mod shape;

use super::yaml::quoted;
use super::{properties, scripts};
use crate::export::File;
use crate::export::exporter::Job;
use crate::export::layers::{LayerJob, LayeredJob};
use crate::export::names::asset_id;
use crate::export::text::fill;
use crate::export::write::identity::Slot;

/// In place of a layer's key.
const ROOT: &str = "";

/// The effect's own prefab comes first.
pub fn files(job: &LayeredJob<'_>) -> Vec<File> {
    let prefabs = job.variant_keys().map(|key| {
        File::text(job.whole.variant_path(key, "prefab"), prefab(job, key)).merged_by(merge::prefab)
    });
    prefabs.chain(job.layers.iter().map(shape::file)).collect()
}

/// Scenes refer to a prefab's objects by these, so each depends only on its layer and its class.
fn file_id(key: &str, class: &str) -> String {
    let digits = asset_id(&format!("{key}/{class}"));
    u64::from_str_radix(&digits[..15], 16).unwrap_or_default().to_string()
}

fn material(job: &Job<'_>, variant: Option<&str>) -> String {
    format!(
        "{{fileID: 2100000, guid: {}, type: 2}}",
        Slot::AssetId(&job.variant_path(variant, "mat"))
    )
}

fn list(items: impl IntoIterator<Item = String>) -> String {
    let text = String::from_iter(items.into_iter().map(|item| format!("\n  - {item}")));
    if text.is_empty() { " []".to_owned() } else { text }
}

fn prefab(job: &LayeredJob<'_>, variant: Option<&str>) -> String {
    let whole = &job.whole;
    let [object, transform, group, player] =
        ["GameObject", "Transform", "SortingGroup", "MonoBehaviour"].map(|it| file_id(ROOT, it));
    let children =
        job.layers.iter().map(|it| format!("{{fileID: {}}}", file_id(it.key, "Transform")));
    let variants = job.variants().filter(|_| variant.is_none()).map(|(name, key)| {
        let guid = Slot::AssetId(&whole.variant_path(Some(key), "prefab")).to_string();
        format!("name: {}\n    prefab: {{fileID: {player}, guid: {guid}, type: 3}}", quoted(name))
    });
    let unread = job.unread_parameters().into_iter().map(properties::name);
    let name = whole.variant_path(variant, "");
    let values = [
        ("name", &*quoted(name.trim_end_matches('.'))),
        ("object", &object),
        ("transform", &transform),
        ("group", &group),
        ("player", &player),
        ("children", &list(children)),
        ("script", &Slot::AssetId(&scripts::own_path(whole, scripts::LAYERS)).to_string()),
        ("material", &job.own.map_or("{fileID: 0}".to_owned(), |own| material(own, variant))),
        ("variants", &list(variants)),
        ("unread", &list(unread)),
    ];
    let layers = job.layers.iter().enumerate().map(|(order, it)| layer(it, order, variant));
    [fill(include_str!("root.prefab.in"), &values)].into_iter().chain(layers).collect()
}

fn layer(layer: &LayerJob<'_>, order: usize, variant: Option<&str>) -> String {
    let [object, transform, filter, renderer, behaviour] =
        ["GameObject", "Transform", "MeshFilter", "MeshRenderer", "MonoBehaviour"]
            .map(|it| file_id(layer.key, it));
    let values = [
        ("name", &*quoted(layer.name)),
        ("object", &object),
        ("transform", &transform),
        ("filter", &filter),
        ("renderer", &renderer),
        ("behaviour", &behaviour),
        ("father", &file_id(ROOT, "Transform")),
        ("order", &order.to_string()),
        ("casts", if layer.casts_shadow() { "1" } else { "0" }),
        ("material", &material(layer.job, variant)),
        ("script", &Slot::AssetId(&scripts::shared_path("FxloomLayer")).to_string()),
        ("shape", &Slot::AssetId(&shape::path(layer)).to_string()),
        ("margin", &layer.cull_margin().unwrap_or(0.0).to_string()),
    ];
    fill(include_str!("layer.prefab.in"), &values)
}
