//! Merges into Godot's files that `tests/engines` cannot have its editor make.

use fxloom::export::{Merge, Target};

use crate::support::{bundle, file_text};

const GRAPH: &str = r#"
    params: {"gain": (value: Float(0.07)), "size": (value: Float(2.0)), "picture": (value: Texture())},
    nodes: {"read": (kind: "sample_texture", inputs: {"texture": Param("picture")})},
    passes: [(name: "main", inputs: {"color": Link("read")})]"#;

/// From a release that wrote each script and image for each effect.
const OLD_MATERIAL: &str = r#"[gd_resource type="ShaderMaterial" load_steps=5 format=3 uid="uid://mine"]

[ext_resource type="Shader" uid="uid://shader" path="res://fx/fire.gdshader" id="1_abcde"]
[ext_resource type="Texture2D" uid="uid://image" path="res://fx/fire.picture.png" id="2_abcde"]
[ext_resource type="Script" uid="uid://views" path="res://fx/fire.views.gd" id="material"]

[resource]
; Kept low for the boss.
shader = ExtResource("1_abcde")
shader_parameter/gain = 0.5
shader_parameter/picture = ExtResource("2_abcde")
shader_parameter/speed = 0.2
helpers = Array[GDScript]([ExtResource("material")])
metadata/notes = {
"a = b": "[x]"
}
"#;

fn merged(path: &str, earlier: Option<&str>, found: &str, now: &str) -> Option<String> {
    let now = bundle(now, Target::Godot);
    let earlier = earlier.map(|fields| bundle(fields, Target::Godot));
    let merge = now.files.iter().find(|file| file.path == path).unwrap().merge.unwrap();
    let obsolete = &["fire.picture.png", "fire.views.gd", "fire.art.png"].map(str::to_owned);
    let earlier = earlier.as_ref().map(|bundle| file_text(bundle, path));
    merge(Merge { earlier, found, wanted: file_text(&now, path), obsolete })
}

fn material(fields: &str) -> String {
    file_text(&bundle(fields, Target::Godot), "fire.tres").to_owned()
}

#[test]
fn an_older_releases_material_keeps_its_values_and_loses_the_files_that_go() {
    let text = merged("fire.tres", None, OLD_MATERIAL, GRAPH).unwrap();
    let kept = [
        r#"format=3 uid="uid://mine"]"#,
        r#"uid="uid://shader" path="res://fx/fire.gdshader" id="1_abcde""#,
        "; Kept low for the boss.\n",
        "gain = 0.5\nshader_parameter/size = 2.0\n",
        r#"path="fire.material.gd" id="material_""#,
        r#"script = ExtResource("material_")"#,
        r#"path="fxloom/textures/"#,
        "metadata/notes = {\n\"a = b\": \"[x]\"\n}\n",
    ];
    kept.iter().for_each(|line| assert!(text.contains(line), "no {line} in {text}"));
    for gone in ["picture.png", "uid://image", "views", "speed", "load_steps"] {
        assert!(!text.contains(gone), "{gone} in {text}");
    }
}

#[test]
fn an_older_releases_scene_loses_only_its_stand_in() {
    let found = r#"[gd_scene format=3 uid="uid://mine"]

[ext_resource type="Material" path="res://fire.tres" id="1"]
[ext_resource type="Texture2D" path="res://fire.art.png" id="2"]

[node name="Renamed" type="Sprite2D" unique_id=7 groups=["a b"]]
texture_filter = 1
material = ExtResource("1")
texture = ExtResource("2")

[connection signal="draw" from="." to="." method="hide" binds= [1, 2]]
"#;
    let sprite =
        format!("domain: Sprite, {}", GRAPH.replace("Texture())", "Texture(), role: Sprite)"));
    let text = merged("fire.tscn", None, found, &sprite).unwrap();
    let lines = found.lines().filter(|line| !line.contains("\"2\""));
    assert_eq!(text, String::from_iter(lines.map(|line| line.replace("= [", "=[") + "\n")));

    assert_eq!(merged("fire.tscn", None, found, &format!("domain: Fullscreen, {GRAPH}")), None);
}

#[test]
fn a_rounded_or_missing_number_was_not_tuned() {
    let now = GRAPH.replace("0.07", "0.25");
    for line in ["shader_parameter/gain = 0.0700000003\n", ""] {
        let found = material(GRAPH).replace("shader_parameter/gain = 0.07\n", line);
        let found = found.replace("render_priority = 0\n", "").replace('\n', "\r\n");
        let text = merged("fire.tres", Some(GRAPH), &found, &now).unwrap();
        assert_eq!(text, material(&now).replace("render_priority = 0\n", ""));
    }
}

#[test]
fn a_tuned_value_gives_way_only_to_another_type() {
    let found = material(GRAPH).replace("gain = 0.07", "gain = 0.5");
    let with_gain =
        |value| merged("fire.tres", Some(GRAPH), &found, &GRAPH.replace("Float(0.07)", value));
    assert_eq!(with_gain("Float(0.25)").unwrap(), found);
    assert!(with_gain("Vec2(1.0, 2.0)").unwrap().contains("gain = Vector2(1.0, 2.0)"));
}

#[test]
fn a_cleared_texture_stays_clear() {
    let cleared = |fields: &str| {
        let text = material(fields);
        let lines = text.lines().filter(|line| !line.contains("picture"));
        String::from_iter(lines.map(|line| format!("{line}\n")))
    };
    let now = GRAPH.replace("0.07", "0.25");
    assert_eq!(merged("fire.tres", Some(GRAPH), &cleared(GRAPH), &now).unwrap(), cleared(&now));
}

#[test]
fn a_pass_that_the_graph_drops_is_taken_out_of_the_chain() {
    let with = |names: &[&str]| {
        let passes = String::from_iter(names.iter().map(|name| format!("(name: {name:?}),")));
        format!("nodes: {{}}, passes: [{passes}]")
    };
    let (earlier, now) = (with(&["main", "art", "rim"]), with(&["main", "rim"]));
    let now = bundle(&now, Target::Godot);
    let (earlier, obsolete) = (&material(&earlier), &["fire.art.gdshader".to_owned()]);
    let file = now.files.iter().find(|file| file.path == "fire.tres").unwrap();
    let (found, wanted) =
        (&earlier.replace("format=3", "format=3 uid=\"u\""), file.as_text().unwrap());
    let text = file.merge.unwrap()(Merge { earlier: Some(earlier), found, wanted, obsolete });
    let expected = wanted.replace("format=3", "format=3 uid=\"u\"").replace("pass_1", "pass_2");
    assert_eq!(text.unwrap(), expected);
}

#[test]
fn a_file_that_cannot_be_read_is_refused_and_none_panics() {
    let conflict = OLD_MATERIAL.replace("; Kept", "<<<<<<< ours\n; Kept");
    assert_eq!(merged("fire.tres", Some(GRAPH), &conflict, GRAPH), None);
    let other = OLD_MATERIAL.replace("fire.gdshader", "other_fire.gdshader");
    assert_eq!(merged("fire.tres", None, &other, GRAPH), None);

    let bundle = bundle(GRAPH, Target::Godot);
    let file = bundle.files.iter().find(|file| file.path == "fire.tres").unwrap();
    let merge = |found: &str| {
        file.merge.unwrap()(Merge {
            earlier: None,
            found,
            wanted: file.as_text().unwrap(),
            obsolete: &[],
        })
    };
    for end in 0..OLD_MATERIAL.len() {
        if let Some(text) = merge(&OLD_MATERIAL[..end]) {
            assert_eq!(merge(&text), Some(text));
        }
    }
}
