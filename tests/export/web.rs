//! What the WGSL, GLSL, three.js, Shadertoy and Bevy targets refuse, declare and leave out.

use fxloom::export::{Source, Target, export_into};
use fxloom::library::Library;
use fxloom::types::Location;
use image::RgbImage;
use serde_json::{Value as Json, json};

use crate::support::{bundle, effect, file_text, grey, paths, refusals, textured};

const TARGETS: [Target; 5] =
    [Target::Wgsl, Target::Glsl, Target::Three, Target::Shadertoy, Target::Bevy];

#[test]
fn the_description_lays_parameters_out_as_wgsl_does() {
    let fields = r#"params: {
            "a": (value: Float(0.1), range: (0.0, 2.0)), "b": (value: Vec3(1, 2, 3)), "c": (value: Bool(true)),
            "d": (value: Int(4)), "e": (value: Vec2(5, 6)), "f": (value: Color(0.5, 1.0, 0.0, 0.5)),
        },
        nodes: {}, passes: [(name: "main", inputs: {"color": Param("f")})]"#;
    let bundle = bundle(fields, Target::Wgsl);
    let module = naga::front::wgsl::parse_str(file_text(&bundle, "fire.wgsl")).unwrap();
    let (_, declared) =
        module.types.iter().find(|(_, ty)| ty.name.as_deref() == Some("FxParams")).unwrap();
    let naga::TypeInner::Struct { members, span } = &declared.inner else { panic!() };
    let description: Json = serde_json::from_str(file_text(&bundle, "fire.wgsl.json")).unwrap();
    let described = &description["parameters"];
    assert_eq!((described["size"].as_u64(), members.len()), (Some(u64::from(*span)), 6));
    for (index, member) in members.iter().enumerate() {
        assert_eq!(described["fields"][index]["offset"], member.offset);
        assert_eq!(described["fields"][index]["identifier"].as_str(), member.name.as_deref());
    }
    assert_eq!(described["fields"][0]["range"].to_string(), "[0.0,2.0]");
    assert_eq!(described["fields"][5]["default"].to_string(), "[0.21404114,1.0,0.0,0.5]");
}

#[test]
fn a_plain_effect_declares_nothing_of_lights_sprites_or_the_scene() {
    let words = ["fx_light", "feedLight", "sprite_rect", "fx_depth_at", "fx_time", "FX_PASS"];
    let found = |fields: &str, target: Target| {
        let files = bundle(fields, target).files;
        let own =
            files.iter().filter(|it| !it.path.ends_with(".html") && !it.path.contains("fxloom/"));
        let text = String::from_iter(own.filter_map(|file| file.as_text()));
        Vec::from_iter(words.into_iter().filter(|word| text.contains(word)))
    };
    for target in TARGETS {
        assert_eq!(found(&grey(0.5), target), [""; 0], "{target}");
    }

    let surface = r#"nodes: {"sun": (kind: "light_color"), "depth": (kind: "scene_depth"), "time": (kind: "time")},
        passes: [(name: "a", inputs: {"color": Link("sun"), "clip": Link("depth")}), (name: "b", inputs: {"color": Link("time")})]"#;
    let sprite = textured(r#"path: """#).replace("false))", "false), role: Sprite)");
    let needed = [
        found(surface, Target::Three),
        found(surface, Target::Bevy),
        found(&format!("domain: Sprite, {sprite}"), Target::Glsl),
    ];
    for word in words {
        assert!(
            needed.concat().contains(&word),
            "no export has {word}, so its absence shows nothing"
        );
    }
}

#[test]
fn the_page_gives_away_no_note_model_or_background() {
    let private = r#"notes: {"todo": (text: "secret plan")},
        scene: (mesh: File("secret.glb"), background: Image("secret.png"))"#;
    let bundle = bundle(&format!("{}, {private}", grey(0.5)), Target::Wgsl);
    assert!(!file_text(&bundle, "fire.html").contains("secret"));
}

#[test]
fn three_leaves_out_the_sprites_stand_in_and_refers_to_an_image_in_its_folder() {
    let folder = tempfile::tempdir().unwrap();
    let exported = |file: &str, role: &str| {
        RgbImage::new(1, 1).save(folder.path().join(file)).unwrap();
        let fields = textured(&format!("path: {file:?}"))
            .replace("(value: Texture", &format!("(role: {role}, value: Texture"));
        let (effect, folder) = (&effect(&format!("domain: Sprite, {fields}")), folder.path());
        let source = Source { effect, library: Library::builtin(), name: "fire", folder };
        let bundle = export_into(source, Target::Three, folder).unwrap();
        let copies = paths(&bundle).iter().filter(|path| path.ends_with(".png")).count();
        let url = file_text(&bundle, "fire.js").split("new URL(\"./").nth(1);
        (copies, url.map(|rest| rest.split(['"', '/']).next().unwrap().to_owned()))
    };
    assert_eq!(exported("hero.png", "Sprite"), (0, None));
    assert_eq!(exported("noise.png", "Plain"), (0, Some("noise.png".into())));
    assert_eq!(exported("noise #2.png", "Plain"), (1, Some("fxloom".into())));
}

#[test]
fn three_refuses_a_partial_colour_mask() {
    let fields = r#"nodes: {}, passes: [(name: "main", color_mask: (true, false, true, true))]"#;
    assert!(refusals(fields, Target::Three)[0].message().contains("colour mask"));
}

#[test]
fn shadertoy_refuses_a_fifth_texture_by_its_name() {
    let each = |line: fn(char) -> String| String::from_iter(('a'..='e').map(line));
    let fields = format!(
        r#"params: {{{}}}, nodes: {{{}}}, passes: [{}]"#,
        each(|name| format!(r#""{name}": (value: Texture(path: "")),"#)),
        each(|name| format!(
            r#""{name}": (kind: "sample_texture", inputs: {{"texture": Param("{name}")}}),"#
        )),
        each(|name| format!(r#"(name: "{name}", inputs: {{"color": Link("{name}")}}),"#)),
    );
    let refusals = refusals(&fields, Target::Shadertoy);
    assert_eq!(
        Vec::from_iter(refusals.into_iter().map(|it| it.location)),
        [Location::Param("e".into())]
    );
}

fn one_shot(target: Target, file: &str) -> String {
    let text = include_str!("golden/one_shot.ron");
    let fields = &text[text.find("duration:").unwrap()..text.rfind(')').unwrap()];
    file_text(&bundle(fields, target), file).to_owned()
}

#[test]
fn a_description_gives_the_timing_the_variants_and_the_parts_of_a_gradient() {
    for (target, file) in [(Target::Wgsl, "fire.wgsl.json"), (Target::Glsl, "fire.glsl.json")] {
        let description: Json = serde_json::from_str(&one_shot(target, file)).unwrap();
        let timing = ["duration", "playback", "realTime", "progress"].map(|key| &description[key]);
        let progress = json!({"autoplay": "autoplay", "value": "progress"});
        assert_eq!(json!(timing), json!([0.8, "once", false, progress]));

        let parameters =
            description["parameters"].get("fields").unwrap_or(&description["parameters"]);
        let own = parameters.as_array().unwrap().iter().filter(|it| it["perInstance"] == true);
        assert_eq!(Vec::from_iter(own.map(|it| &it["label"])), ["Flash"]);

        let [gradient, curve, matrix] = [0, 1, 2].map(|index| &description["compounds"][index]);
        assert_eq!(
            gradient["stops"][2],
            json!({"color": "heat_color_3", "position": "heat_position_3"})
        );
        assert_eq!(curve["keys"], json!(["reach_key_1", "reach_key_2"]));
        assert_eq!([&matrix["type"], &matrix["label"]], ["matrix", "UV Transform"]);

        let ice = &description["variants"][0]["parameters"];
        assert_eq!((&ice["heat_position_2"], ice.get("flash")), (&json!([0.3]), None));
    }
}

#[test]
fn the_image_that_stands_in_for_a_sprite_stays_out() {
    let fields = r#"domain: Sprite, params: {"sprite": (value: Texture(path: ""), role: Sprite)},
        nodes: {"read": (kind: "sample_texture", inputs: {"texture": Param("sprite")})},
        passes: [(name: "main", inputs: {"color": Link("read")})]"#;
    let white: &[&str] = &["fxloom/textures/white.png"];
    for (target, expected) in [(Target::Wgsl, white), (Target::Glsl, white), (Target::Bevy, &[])] {
        let files = bundle(fields, target).files;
        let images = files.iter().map(|file| &file.path).filter(|path| path.ends_with(".png"));
        assert_eq!(Vec::from_iter(images), expected);
    }
}
