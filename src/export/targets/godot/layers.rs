//! An effect with layers: their meshes, the scene that holds them, and the script that spawns it.

use super::merge::merge;
use super::resources::external;
use super::scripts::{LAYERED, SHAPE};
use super::values::list;
use crate::export::File;
use crate::export::layers::{LayerJob, LayeredJob};
use crate::export::targets::common::shape::{MeshConventions, ShapeArrays};
use crate::export::text::{fill, inline_json};

/// `Slots.LAYER`, as a scene holds it.
pub const LAYER_MARK: &str = "metadata/_fx_layer";
const MESHES: MeshConventions =
    MeshConventions { axes: [1.0; 3], flips_v: true, is_clockwise: true };
/// How much nearer each layer is sorted than the one before.
const SORTING_STEP: f32 = 0.002;

const SPAWNER: &str = r#"# {{banner}}
extends RefCounted

const Effect := {{script}}
## By variant.
const SCENES: Dictionary[StringName, PackedScene] = {
{{scenes}}}


## Plays the effect under [param object], which it follows. A one-shot frees itself at its end.
static func spawn(object: Node3D, variant: StringName = &"") -> Effect:
	return Effect.spawn(SCENES, variant, object)


## The same at [param place] in the world, which is a [Vector3] or a [Transform3D].
static func spawn_at(parent: Node, place: Variant, variant: StringName = &"") -> Effect:
	return Effect.spawn_at(SCENES, variant, parent, place)
"#;

/// The scene comes first.
pub fn files(job: &LayeredJob<'_>) -> Vec<File> {
    let scenes = job
        .variant_keys()
        .map(|key| File::text(job.whole.variant_path(key, "tscn"), scene(job, key)));
    let meshes = job.layers.iter().map(|layer| File::text(mesh_path(layer), mesh(layer)));
    let resources = scenes.chain(meshes).map(|file| file.merged_by(merge));
    resources.chain([spawner(job), LAYERED.file(), SHAPE.file()]).collect()
}

/// No variant's key has a hyphen, so this is never a material's path.
fn mesh_path(layer: &LayerJob<'_>) -> String {
    format!("{}-mesh.tres", layer.job.stem)
}

fn scene(job: &LayeredJob<'_>, variant: Option<&str>) -> String {
    let mut externals = external("Script", &LAYERED.shared_path(), "layered");
    let mut nodes = format!(
        "[node name=\"{}\" type=\"Node3D\"]\nscript = ExtResource(\"layered\")\n",
        job.whole.stem
    );
    if let Some(own) = job.own {
        externals += &external("Material", &own.variant_path(variant, "tres"), "object");
        nodes += "object_material = ExtResource(\"object\")\n";
    }
    let unread = job.unread_parameters();
    if !unread.is_empty() {
        nodes += &format!("unread_parameters = PackedStringArray(\"{}\")\n", unread.join("\", \""));
    }
    for (order, layer) in job.layers.iter().enumerate() {
        let key = layer.key;
        let material = layer.job.variant_path(variant, "tres");
        externals += &external("Material", &material, &format!("material_{key}"));
        externals += &external("ArrayMesh", &mesh_path(layer), &format!("mesh_{key}"));
        // Like Godot, this leaves out what has its default.
        let properties = [
            ("sorting_offset", (order > 0).then(|| format!("{:.3}", order as f32 * SORTING_STEP))),
            ("sorting_use_aabb_center", Some("false".to_owned())),
            ("material_override", Some(format!("ExtResource(\"material_{key}\")"))),
            ("cast_shadow", (!layer.casts_shadow()).then(|| "0".into())),
            ("extra_cull_margin", layer.cull_margin().map(|margin| list([margin]))),
            // It must not be baked into the level's light.
            ("gi_mode", Some("0".to_owned())),
            ("mesh", Some(format!("ExtResource(\"mesh_{key}\")"))),
            (LAYER_MARK, Some("true".to_owned())),
        ];
        nodes += &format!("\n[node name=\"{key}\" type=\"MeshInstance3D\" parent=\".\"]\n");
        nodes.extend(lines(properties));
    }
    format!("[gd_scene format=3]\n\n{externals}\n{nodes}")
}

fn mesh(layer: &LayerJob<'_>) -> String {
    let shape = ShapeArrays::of(layer, MESHES);
    let packed = |ty: &str, numbers: &[f32]| {
        (!numbers.is_empty()).then(|| format!("Packed{ty}Array({})", list(numbers.iter().copied())))
    };
    let more_uvs = shape.third_uvs.iter().zip(&shape.fourth_uvs);
    let more_uvs = Vec::from_iter(more_uvs.flat_map(|(third, fourth)| [*third, *fourth]));
    let indices = Vec::from_iter(shape.indices.iter().map(u32::to_string)).join(", ");
    let properties = [
        ("script", Some("ExtResource(\"shape\")".to_owned())),
        ("copies", (shape.copies > 1).then(|| shape.copies.to_string())),
        ("positions", packed("Vector3", shape.positions.as_flattened())),
        ("normals", packed("Vector3", shape.normals.as_flattened())),
        ("tangents", packed("Float32", shape.tangents.as_flattened())),
        ("colors", packed("Color", shape.colors.as_flattened())),
        ("uvs", packed("Vector2", shape.uvs.as_flattened())),
        ("more_uvs", packed("Float32", more_uvs.as_flattened())),
        ("indices", Some(format!("PackedInt32Array({indices})"))),
    ];
    format!(
        "[gd_resource type=\"ArrayMesh\" format=3]\n\n{}\n[resource]\n{}",
        external("Script", &SHAPE.shared_path(), "shape"),
        String::from_iter(lines(properties))
    )
}

fn lines<'a>(
    properties: impl IntoIterator<Item = (&'a str, Option<String>)>,
) -> impl Iterator<Item = String> {
    properties.into_iter().filter_map(|(name, value)| Some(format!("{name} = {}\n", value?)))
}

fn spawner(job: &LayeredJob<'_>) -> File {
    let variants = job.variants().map(|(name, key)| (name, Some(key)));
    // A variant without a name cannot be asked for.
    let variants = [("", None)].into_iter().chain(variants.filter(|(name, _)| !name.is_empty()));
    let scenes = String::from_iter(variants.map(|(name, key)| {
        format!("\t&{}: preload(\"{}\"),\n", inline_json(name), job.whole.variant_path(key, "tscn"))
    }));
    let (banner, script) = (job.whole.banner(), LAYERED.preload());
    let text = fill(SPAWNER, &[("banner", &banner), ("script", &script), ("scenes", &scenes)]);
    File::text(job.whole.path("spawner.gd"), text)
}
