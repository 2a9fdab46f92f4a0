//! The effects in one folder share its images and its runtime.

use std::fs;
use std::path::Path;

use image::Rgb;

use crate::command::{export, project};
use crate::support::{copies, grey, only_copy, paint, text, textured};

#[test]
fn one_copy_serves_every_graph_keeps_its_name_and_goes_with_the_last() {
    let (near, far) = (textured(r#"path: "a.png""#), textured(r#"path: "../a.png""#));
    let project = project(&[("fire.ron", &near), ("cold/ice.ron", &far)]);
    let (folder, out) = (project.path(), project.path().join("out"));
    let [fire, ice] = ["fire.ron", "cold"].map(|graph| format!("{graph} -t glsl -o out"));
    paint(&folder.join("a.png"), 1);
    export(folder, &format!("cold {fire}"), 0);
    let copy = only_copy(&out);
    for (red, call) in [(2, &fire), (3, &fire), (4, &ice)] {
        let repainted = paint(&folder.join("a.png"), red);
        export(folder, call, 0);
        assert_eq!((only_copy(&out), fs::read(&copy).unwrap()), (copy.clone(), repainted));
    }
    export(folder, &format!("cold {fire} --check"), 0);
    fs::write(folder.join("fire.ron"), text(&grey(0.5))).unwrap();
    export(folder, &fire, 0);
    assert!(copy.exists());
    fs::write(folder.join("cold/ice.ron"), text(&grey(0.5))).unwrap();
    export(folder, &ice, 0);
    assert!(!copy.exists());
}

#[test]
fn two_images_of_one_name_stay_apart() {
    let graph = textured(r#"path: "a.png""#);
    let project = project(&[("hot/fire.ron", &graph), ("cold/ice.ron", &graph)]);
    let folder = project.path();
    for (graph, name, red) in [("hot", "fire", 1), ("cold", "ice", 2)] {
        let own = paint(&folder.join(graph).join("a.png"), red);
        export(folder, &format!("{graph} -t glsl -o out"), 0);
        let description = fs::read(folder.join(format!("out/{name}.glsl.json"))).unwrap();
        let description: serde_json::Value = serde_json::from_slice(&description).unwrap();
        let file = description["textures"][0]["file"].as_str().unwrap();
        assert_eq!(fs::read(folder.join("out").join(file)).unwrap(), own);
    }
    assert_eq!(copies(&folder.join("out")).len(), 2);
}

#[test]
fn a_variants_image_is_copied_and_followed() {
    let variants = r#"variants: {"ice": {"picture": Texture(path: "b.png")}, "same": {}}"#;
    let project =
        project(&[("fire.ron", &format!("{variants}, {}", textured(r#"path: "a.png""#)))]);
    let (folder, call) = (project.path(), "fire.ron -t glsl -o out");
    paint(&folder.join("a.png"), 1);
    assert!(export(folder, call, 1).contains("b.png"));
    paint(&folder.join("b.png"), 2);
    export(folder, call, 0);
    assert_eq!(copies(&folder.join("out")).len(), 2);
    paint(&folder.join("b.png"), 3);
    export(folder, &format!("{call} --check"), 1);
}

#[test]
fn the_gallery_has_one_of_each_script_and_image() {
    for target in ["godot", "unity", "cocos", "bevy", "three"] {
        let project = project(&[]);
        let (out, graphs) = (project.path().join("out"), Path::new(env!("CARGO_MANIFEST_DIR")));
        for name in
            ["dissolve", "toon", "planar_shadow", "flame_outline", "card_shine", "hit_flash"]
        {
            let graph = graphs.join(format!("graphs/{name}.ron"));
            export(project.path(), &format!("{} -t {target} -o out", graph.display()), 0);
        }
        let (mut seen, mut folders) = (std::collections::BTreeMap::new(), vec![out]);
        while let Some(folder) = folders.pop() {
            for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
                let ending = path.extension().and_then(|it| it.to_str()).unwrap_or_default();
                if path.is_dir() {
                    folders.push(path);
                } else if ["gd", "cs", "ts", "js", "rs", "png"].contains(&ending) {
                    // The first line names the effect. A few lines may stand for a shared script.
                    let bytes = fs::read(&path).unwrap();
                    let body = bytes.splitn(2, |&byte| byte == b'\n').last().unwrap().to_vec();
                    let twin =
                        (body.len() > 600).then(|| seen.insert(body, path.clone())).flatten();
                    assert_eq!(twin, None, "{}", path.display());
                }
            }
        }
        assert!(seen.len() > 2, "{target}");
    }
}

#[test]
fn graphs_that_read_one_image_in_different_ways_get_what_each_would_alone() {
    let plain = textured(r#"path: "a.png""#);
    let graphs = ["mipmaps: false", "color: false", "mipmaps: true"]
        .map(|way| plain.replace("mipmaps: false", way));
    let project = project(&[("a.ron", &graphs[0]), ("b.ron", &graphs[1]), ("c.ron", &graphs[2])]);
    let folder = project.path();
    let ramp = |x, _| Rgb([x as u16 * 9000, 0, 0]);
    image::ImageBuffer::from_fn(4, 4, ramp).save(folder.join("a.png")).unwrap();
    for target in ["godot", "unity", "three"] {
        export(folder, &format!("a.ron b.ron c.ron -t {target} -o {target}"), 0);
        for graph in ["a", "b", "c"] {
            export(folder, &format!("{graph}.ron -t {target} -o {target} --check"), 0);
        }
    }
}

#[test]
fn a_repaint_that_keeps_the_size_and_the_time_is_noticed() {
    let graph = textured(r#"path: "a.png""#);
    let project = project(&[("fire.ron", &graph), ("ice.ron", &graph)]);
    let (folder, image) = (project.path(), project.path().join("a.png"));
    let first = paint(&image, 1);
    let time = image.metadata().unwrap().modified().unwrap();
    export(folder, ". -t godot -o out", 0);
    export(folder, ". -t godot -o out --check", 0);
    assert_eq!(paint(&image, 2).len(), first.len());
    fs::File::options().write(true).open(&image).unwrap().set_modified(time).unwrap();
    export(folder, ". -t godot -o out --check", 1);
}

#[test]
fn many_graphs_are_reported_in_the_order_of_their_names() {
    let names = Vec::from_iter((10..50).map(|number| format!("g{number}.ron")));
    let graph = textured(r#"path: "missing.png""#);
    let project = project(&Vec::from_iter(names.iter().map(|name| (&**name, &*graph))));
    let printed = export(project.path(), ". -t godot -o out", 1);
    let places = Vec::from_iter(names.iter().map(|name| printed.find(name).unwrap()));
    assert!(places.is_sorted(), "{printed}");
}
