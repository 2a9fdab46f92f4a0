//! Cocos Creator's files in a project: variants, tuned materials, and the project's own textures.

use std::fs;
use std::path::PathBuf;

use fxloom::document;
use fxloom::export::{Plan, Source, Target, export_into};
use fxloom::library::Library;
use serde_json::{Value as Json, json};
use tempfile::TempDir;

const PARAMS: &str = r#"
    "glow": (value: Color(1.0, 0.5, 0.0, 1.0)),
    "size": (value: Float(0.1)),
    "wind": (value: Vec2(1.0, 0.0)),
    "grain": (value: Texture(path: "art/grain.png", color: false)),"#;
const ICE: &str = r#""size": Float(0.7), "glow": Color(0.0, 0.0, 1.0, 1.0)"#;

struct Project(TempDir);

impl Project {
    fn new() -> Self {
        let project = Self(TempDir::new().unwrap());
        for folder in ["../settings/v2/packages", "art"] {
            fs::create_dir_all(project.path("")).unwrap();
            fs::create_dir_all(project.path(folder)).unwrap();
        }
        project.save("../settings/v2/packages/engine.json", &json!({}));
        for name in ["art/grain.png", "art/other.png"] {
            image::RgbaImage::new(2, 2).save(project.path(name)).unwrap();
        }
        project.export(PARAMS, ICE).unwrap();
        project
    }

    fn path(&self, file: &str) -> PathBuf {
        self.0.path().join("assets").join(file)
    }

    fn export(&self, params: &str, ice: &str) -> Result<(), String> {
        let effect = document::read(&format!(
            r#"(version: 2, params: {{{params}}}, variants: {{"ice": {{{ice}}}}},
            nodes: {{"read": (kind: "sample_texture", inputs: {{"texture": Param("grain")}})}},
            passes: [(name: "main", inputs: {{"color": Link("read")}})])"#
        ));
        let (effect, folder, library) = (&effect.unwrap(), &self.path(""), Library::builtin());
        let source = Source { effect, library, name: "fire", folder };
        let bundle = export_into(source, Target::Cocos, &self.path("fx")).unwrap();
        let plan = Plan::new(&bundle, &self.path("fx")).unwrap();
        match plan.conflicts().first() {
            Some(conflict) => Err(conflict.to_string()),
            None => plan.write().map_err(|error| error.to_string()),
        }
    }

    fn read(&self, file: &str) -> Json {
        serde_json::from_slice(&fs::read(self.path(file)).unwrap()).unwrap()
    }

    fn save(&self, file: &str, json: &Json) {
        fs::write(self.path(file), format!("{json:#}")).unwrap();
    }

    fn props(&self, material: &str) -> Json {
        self.read(material)["_props"][0].clone()
    }

    /// The editor makes the material anew, with an entry for each pass and none for a default.
    fn tune(&self, file: &str, change: impl FnOnce(&mut Json)) {
        let old = self.read(file);
        let state = json!({"rasterizerState": {}, "depthStencilState": {}, "blendState": {"targets": [{}]}});
        let mut saved = json!({
            "__type__": "cc.Material", "_name": "", "_objFlags": 0, "__editorExtras__": {}, "_native": "",
            "_effectAsset": old["_effectAsset"], "_techIdx": 0,
            "_defines": [old["_defines"][0], old["_defines"][0], {}],
            "_states": [state, state, state],
            "_props": [old["_props"][0], {}, {}],
        });
        change(&mut saved);
        self.save(file, &saved);
    }

    fn copies(&self) -> Vec<PathBuf> {
        crate::support::copies(&self.path("fx"))
    }
}

const FIRE: &str = "fx/fire.mtl";
const FIRE_ICE: &str = "fx/fire.ice.mtl";

fn unset(material: &mut Json, name: &str) {
    material["_props"][0].as_object_mut().unwrap().remove(name).unwrap();
}

#[test]
fn a_variant_is_a_material_of_the_same_effect() {
    let project = Project::new();
    assert_eq!(project.read(FIRE)["_effectAsset"], project.read(FIRE_ICE)["_effectAsset"]);
    let blue = json!({"__type__": "cc.Color", "r": 0, "g": 0, "b": 255, "a": 255});
    let grain = &project.props(FIRE)["grain"];
    assert_eq!(project.props(FIRE_ICE), json!({"size": 0.7, "glow": blue, "grain": grain}));

    project.export(PARAMS, r#""glow": Color(0.0, 0.0, 2.5, 1.0)"#).unwrap();
    let bright = json!({"__type__": "cc.Vec4", "x": 0.0, "y": 0.0, "z": 2.5, "w": 1.0});
    assert_eq!(project.props(FIRE_ICE)["glow"], bright);
}

#[test]
fn tuned_values_stay_and_the_others_follow_the_graph() {
    let project = Project::new();
    let swapped = json!({"__uuid__": "0f0f@6c48a", "__expectedType__": "cc.Texture2D"});
    project.tune(FIRE_ICE, |it| {
        it["_props"][0]["size"] = json!(2);
        it["_props"][0]["grain"] = swapped.clone();
        it["_defines"][0]["USE_INSTANCING"] = json!(true);
        it["_states"][1]["rasterizerState"]["cullMode"] = json!(0);
    });
    let mut expected = project.read(FIRE_ICE);
    project.tune(FIRE, |_| {});
    let (id, grain) = (project.read("fx/fire.ice.mtl.meta"), project.props(FIRE)["grain"].clone());

    for red in [255, 0] {
        let ice = format!(r#""size": Float(0.8), "glow": Color({}, 1.0, 1.0, 1.0)"#, red / 255);
        project.export(&PARAMS.replace("grain.png", "other.png"), &ice).unwrap();
        expected["_props"][0]["glow"] =
            json!({"__type__": "cc.Color", "r": red, "g": 255, "b": 255, "a": 255});
        assert_eq!(project.read(FIRE_ICE), expected);
    }
    assert_ne!(project.props(FIRE)["grain"], grain);
    assert_eq!(project.read("fx/fire.ice.mtl.meta"), id);
}

#[test]
fn a_material_that_was_only_saved_is_left_byte_for_byte() {
    let project = Project::new();
    project.tune(FIRE_ICE, |_| {});
    let saved = fs::read(project.path(FIRE_ICE)).unwrap();
    project.export(&PARAMS.replace("0.1", "0.25"), ICE).unwrap();
    assert_eq!(fs::read(project.path(FIRE_ICE)).unwrap(), saved);
    assert!(
        fs::read_to_string(project.path("fx/fire.effect")).unwrap().contains(r#""value":0.25"#)
    );
}

#[test]
fn a_value_that_was_tuned_to_the_default_stays_when_that_moves() {
    let project = Project::new();
    project.tune(FIRE_ICE, |it| ["size", "grain"].into_iter().for_each(|name| unset(it, name)));
    project.export(&PARAMS.replace("0.1", "0.25"), ICE).unwrap();
    let props = project.props(FIRE_ICE);
    assert_eq!((&props["size"], &props["grain"]), (&json!(0.1), &Json::Null));
}

#[test]
fn a_tuned_value_of_another_type_gives_way() {
    let project = Project::new();
    project.tune(FIRE, |it| {
        it["_props"][0]["size"] = json!(0.4);
        it["_props"][0]["wind"] = json!({"__type__": "cc.Vec2", "x": 3, "y": 4});
    });
    project.export(&PARAMS.replace("Vec2(1.0, 0.0)", "Float(1.0)"), ICE).unwrap();
    let props = project.props(FIRE);
    assert_eq!((&props["size"], &props["wind"]), (&json!(0.4), &Json::Null));
}

#[test]
fn instancing_follows_the_graph_until_it_is_ticked_by_hand() {
    let project = Project::new();
    let per_instance = PARAMS.replace("Float(0.1)", "Float(0.1), per_instance: true");
    project.export(&per_instance, ICE).unwrap();
    assert_eq!(project.read(FIRE)["_defines"], json!([{"USE_INSTANCING": true}]));
    project.tune(FIRE, |it| it["_defines"] = json!([{}, {}, {}]));
    project.tune(FIRE_ICE, |_| {});
    project.export(&per_instance.replace("0.1", "0.2"), ICE).unwrap();
    assert_eq!(project.read(FIRE)["_defines"], json!([{}, {}, {}]));
    project.export(PARAMS, ICE).unwrap();
    assert_eq!(project.read(FIRE_ICE)["_defines"], json!([{}, {}, {}]));
}

#[test]
fn a_material_that_was_given_another_effect_is_left_alone() {
    let project = Project::new();
    project.tune(FIRE_ICE, |it| it["_effectAsset"]["__uuid__"] = json!("0f0f"));
    let switched = project.read(FIRE_ICE);
    project.export(PARAMS, &ICE.replace("0.7", "0.9")).unwrap();
    assert_eq!(project.read(FIRE_ICE), switched);
}

#[test]
fn a_material_that_cannot_be_merged_is_a_conflict() {
    let project = Project::new();
    for text in ["<<<<<<< HEAD", "[]", r#"{"__type__": "cc.Material", "_effectAsset": null}"#] {
        fs::write(project.path(FIRE), text).unwrap();
        assert!(
            project.export(&PARAMS.replace("0.1", "0.2"), ICE).unwrap_err().contains("fire.mtl")
        );
    }
}

#[test]
fn import_settings_stay_when_the_image_is_repainted() {
    let project = Project::new();
    let [copy] = &project.copies()[..] else { panic!("{:?}", project.copies()) };
    let (file, old) = (format!("{}.meta", copy.display()), fs::read(copy).unwrap());
    let mut meta = project.read(&file);
    meta["imported"] = json!(true);
    meta["subMetas"]["6c48a"]["userData"]["anisotropy"] = json!(8);
    project.save(&file, &meta);
    image::RgbaImage::new(4, 4).save(project.path("art/grain.png")).unwrap();
    project.export(PARAMS, ICE).unwrap();
    assert_ne!(fs::read(copy).unwrap(), old);
    assert_eq!(project.read(&file), meta);
}

#[test]
fn the_projects_own_texture_serves_if_it_is_imported_as_the_graph_reads_it() {
    let project = Project::new();
    let sampling = json!({"wrapModeS": "repeat", "wrapModeT": "repeat",
        "minfilter": "linear", "magfilter": "linear", "mipfilter": "linear"});
    let right = json!({
        "userData": {"type": "texture", "hasAlpha": true, "fixAlphaTransparencyArtifacts": false, "flipVertical": false},
        "subMetas": {"6c48a": {"uuid": "12ab-34cd@6c48a", "userData": sampling}},
    });
    let faults = [
        ("/userData/type", json!("normal map")),
        ("/userData/flipVertical", json!(true)),
        ("/userData/fixAlphaTransparencyArtifacts", json!(true)),
        ("/subMetas/6c48a/userData/wrapModeT", json!("clamp-to-edge")),
        ("/subMetas/6c48a/userData/mipfilter", json!("none")),
    ];
    for (setting, value) in faults {
        let mut wrong = right.clone();
        *wrong.pointer_mut(setting).unwrap() = value;
        for (meta, copies) in [(&right, 0), (&wrong, 1)] {
            project.save("art/grain.png.meta", meta);
            project.export(PARAMS, ICE).unwrap();
            assert_eq!(project.copies().len(), copies, "{setting}");
            assert_eq!(project.props(FIRE)["grain"]["__uuid__"] == "12ab-34cd@6c48a", copies == 0);
            assert_eq!(project.read("art/grain.png.meta"), *meta);
        }
    }
}
