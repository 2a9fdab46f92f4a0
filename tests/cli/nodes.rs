//! `fxloom nodes`.

use fxloom::library::Library;
use serde_json::{Value, json};

use crate::Folder;

fn listed(folder: &Folder, arguments: &str) -> Vec<Value> {
    serde_json::from_str(&folder.run(arguments).exits(0).out).unwrap()
}

#[test]
fn the_json_has_one_object_for_each_kind() {
    let all = listed(&Folder::with(&[]), "nodes --json");
    assert_eq!(all.len(), Library::builtin().definitions().count());
    let node = |kind: &str| all.iter().find(|node| node["kind"] == kind).unwrap();
    let column = |ports: &Value, field: &str| -> Value {
        ports.as_array().unwrap().iter().map(|port| port[field].clone()).collect()
    };
    assert_eq!(column(&node("smoothstep")["inputs"], "name"), json!(["low", "high", "x"]));
    assert_eq!(node("smoothstep")["inputs"][1]["default"], "Float(1.0)");
    assert_eq!(column(&node("sample_texture")["inputs"], "type"), json!(["Texture", "Vec2"]));
    assert_eq!(column(&node("combine")["outputs"], "type"), json!(["Vec4", "Vec3", "Vec2"]));
}

#[test]
fn the_list_has_every_kind_and_one_can_be_described() {
    let folder = Folder::with(&[]);
    let list = folder.run("nodes").exits(0).out;
    for definition in Library::builtin().definitions() {
        assert!(list.contains(&format!("\n  {} ", definition.kind)), "{}", definition.kind);
    }
    assert!(folder.run("nodes mix").exits(0).out.contains("in  t: "));
    folder.run("nodes mxi").exits(1).complains("unknown kind", &["\"mix\""]);
}

#[test]
fn a_folders_own_nodes_are_listed() {
    let code = "/// Doubles a number.\nfn twice(x: f32) -> f32 { return x * 2.0; }";
    let folder = Folder::with(&[("fx/nodes/twice.wgsl", code)]);
    assert_eq!(listed(&folder, "nodes --json --folder=fx twice")[0]["inputs"][0]["name"], "x");
}
