//! An effect with layers: their shapes, and a prefab for the effect and for each variant.

use serde::Serialize;
use serde_json::{Value, json};

use super::assets::{json_file, link};
use crate::export::File;
use crate::export::exporter::Job;
use crate::export::layers::{LayerJob, LayeredJob};
use crate::export::names::asset_id;
use crate::export::targets::common::shape::{MeshConventions, ShapeArrays};
use crate::export::text::inline_json;
use crate::export::write::identity::Slot;
use crate::export::write::shared::SHARED_FOLDER;

const MESHES: MeshConventions =
    MeshConventions { axes: [1.0; 3], flips_v: true, is_clockwise: false };
/// `Layers.Enum.DEFAULT`.
const DEFAULT_LAYER: u32 = 1 << 30;
/// The root node's place in a prefab, after the asset itself.
const ROOT: usize = 1;

/// The prefab comes first.
pub fn files(job: &LayeredJob<'_>) -> Vec<File> {
    let prefabs = job
        .variant_keys()
        .map(|key| json_file(job.whole.variant_path(key, "prefab"), &prefab(job, key)));
    prefabs.chain(job.layers.iter().map(|it| File::text(shape_path(it), shape(it)))).collect()
}

fn shape_path(layer: &LayerJob<'_>) -> String {
    layer.job.path("json")
}

/// `runtime/shape.ts` reads this.
#[derive(Serialize)]
struct Shape<'a> {
    copies: u32,
    margin: f32,
    attributes: Vec<(&'a str, &'a [f32])>,
    indices: &'a [u32],
}

fn shape(layer: &LayerJob<'_>) -> String {
    let arrays = ShapeArrays::of(layer, MESHES);
    let mut attributes = vec![
        ("a_position", arrays.positions.as_flattened()),
        ("a_normal", arrays.normals.as_flattened()),
        ("a_tangent", arrays.tangents.as_flattened()),
        ("a_color", arrays.colors.as_flattened()),
        ("a_texCoord", arrays.uvs.as_flattened()),
        ("a_texCoord2", arrays.third_uvs.as_flattened()),
        ("a_texCoord3", arrays.fourth_uvs.as_flattened()),
    ];
    attributes.retain(|(_, numbers)| !numbers.is_empty());
    let margin = layer.cull_margin().unwrap_or(0.0);
    inline_json(&Shape { copies: arrays.copies, margin, attributes, indices: &arrays.indices })
        + "\n"
}

/// A list of objects, which refer to each other by their places in it.
fn prefab(job: &LayeredJob<'_>, variant: Option<&str>) -> Value {
    let name = variant.map_or(job.whole.stem.to_owned(), |key| job.whole.path(key));
    let material = |job: &Job<'_>| link(&job.variant_path(variant, "mtl"), "cc.Material");
    let class = |path: &str| Slot::ClassId(path).to_string();
    let mut objects = vec![json!({
        "__type__": "cc.Prefab",
        "_name": name,
        "data": {"__id__": ROOT},
        "persistent": false,
    })];
    let spawner = class(&job.whole.path("spawner.ts"));
    let spawner = json!({"__type__": spawner, "material": job.own.map(material)});
    add_node(&mut objects, &name, "", [spawner]);
    let add_layer = |layer: &LayerJob<'_>| {
        let components = [
            json!({
                "__type__": "cc.MeshRenderer",
                "_materials": [material(layer.job)],
                "_shadowCastingMode": u8::from(layer.casts_shadow()),
            }),
            json!({
                "__type__": class(&format!("{SHARED_FOLDER}layer.ts")),
                "shape": link(&shape_path(layer), "cc.JsonAsset"),
            }),
        ];
        let place = add_node(&mut objects, layer.key, layer.key, components);
        objects[place]["_parent"] = json!({"__id__": ROOT});
        json!({"__id__": place})
    };
    let children = job.layers.iter().map(add_layer).collect();
    objects[ROOT]["_children"] = children;
    objects.into()
}

/// Gives its place. A scene finds what it overrides by the ids that `key` gives, so those stay.
fn add_node(
    objects: &mut Vec<Value>,
    name: &str,
    key: &str,
    components: impl IntoIterator<Item = Value>,
) -> usize {
    let file_id =
        |part: usize| String::from_iter(asset_id(&format!("{key}/{part}")).chars().take(22));
    let place = objects.len();
    objects.push(Value::Null);
    let mut add = |object: Value| {
        objects.push(object);
        json!({"__id__": objects.len() - 1})
    };
    let add_component = |(index, mut component): (usize, Value)| {
        component["node"] = json!({"__id__": place});
        component["__prefab"] =
            add(json!({"__type__": "cc.CompPrefabInfo", "fileId": file_id(index + 1)}));
        add(component)
    };
    let components = Vec::from_iter(components.into_iter().enumerate().map(add_component));
    let info = add(json!({
        "__type__": "cc.PrefabInfo",
        "root": {"__id__": ROOT},
        "asset": {"__id__": 0},
        "fileId": file_id(0),
    }));
    objects[place] = json!({
        "__type__": "cc.Node",
        "_name": name,
        "_parent": null,
        "_children": [],
        "_components": components,
        "_prefab": info,
        "_layer": DEFAULT_LAYER,
    });
    place
}
