//! Exports in a level with Bevy's own lights, shadows and fog, held against its `StandardMaterial`.

use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use fxloom::document;
use fxloom::export::Target;
use fxloom::types::Shading;
use image::RgbImage;

use super::{effects, game_command, logged, own_probe, write_game};
use crate::case::{Graph, ROOT};
use crate::compare::distance;
use crate::judge::fresh_folder;
use crate::{cases, model};

const GAME_FILES: [(&str, &str); 7] = [
    ("indirect.rs", include_str!("game/level/indirect.rs")),
    ("main.rs", include_str!("game/level/main.rs")),
    ("level.rs", include_str!("game/level/level.rs")),
    ("light.rs", include_str!("game/level/light.rs")),
    ("model.rs", include_str!("game/level/model.rs")),
    ("prepass.rs", include_str!("game/level/prepass.rs")),
    ("transparency.rs", include_str!("game/level/transparency.rs")),
];
/// Of 255, in any channel of any pixel.
const TOLERANCE: u8 = 2;
/// The `blends` graph has a strip for each of these, Unlit and then Lit. Fog hides all but the last.
const BLENDS: [&str; 6] = [
    "blend: Opaque",
    "blend: Alpha",
    "blend: Premultiplied",
    "blend: Additive",
    "blend: Multiply",
    "blend: Alpha, fog: false",
];

static PROJECT: LazyLock<PathBuf> = LazyLock::new(|| {
    let project = fresh_folder("bevy-level", "project");
    let graphs = graphs();
    for graph in &graphs {
        graph.write(Target::Bevy, &project.join("src").join(&graph.name));
    }
    let names = Vec::from_iter(graphs.iter().map(|graph| graph.name.as_str()));
    write_game(&project, &GAME_FILES, &effects::modules(&names));
    fs::create_dir(project.join("assets")).unwrap();
    model::write(&project.join("assets"));
    project
});

fn graphs() -> Vec<Graph> {
    let unlit =
        own_probe("cut").variant("unlit", |effect| effect.passes[0].state.shading = Shading::Unlit);
    let probes = ["clear", "cut", "each_light", "plain", "rest", "sun_shadow"].map(own_probe);
    let gallery = ["dissolve", "hologram", "planar_shadow", "toon"].map(cases::example);
    probes.into_iter().chain(gallery).chain([unlit, blends(), cases::probe("refraction")]).collect()
}

fn strips() -> impl Iterator<Item = (usize, String)> {
    let states =
        ["Unlit", "Lit"].map(|shading| BLENDS.map(|it| format!("shading: {shading}, {it}")));
    states.into_iter().flatten().enumerate()
}

fn blends() -> Graph {
    let (mut nodes, mut passes, count) = (String::new(), String::new(), strips().count());
    for (at, state) in strips() {
        nodes += &format!(
            r#""strip{at}": (kind: "expression", inputs: {{"uv": Link("uv")}},
                settings: {{"expression": Text("0.5 - abs(uv.x * {count} - {at}.5)")}}),"#
        );
        passes += &format!(
            r#"(name: "strip{at}", {state}, inputs: {{
                "color": Vec3(0.6, 0.1, 0.05), "alpha": Float(0.8), "clip": Link("strip{at}")}}),"#
        );
    }
    let text =
        format!(r#"(version: 2, nodes: {{"uv": (kind: "uv"), {nodes}}}, passes: [{passes}])"#);
    Graph::new("blends", document::read(&text).unwrap(), Path::new(ROOT))
}

/// The folder of a scene's pictures.
struct Scene(PathBuf);

impl Scene {
    fn draw(name: &str) -> Self {
        let folder = fresh_folder("bevy-level", name);
        let log = logged(&mut game_command(&PROJECT, &folder, &[name]));
        assert!(log.ends_with("== scene\n"), "{log}");
        Self(folder)
    }

    fn picture(&self, name: &str) -> RgbImage {
        image::open(self.0.join(format!("{name}.png"))).unwrap().into_rgb8()
    }

    /// How far apart two pictures are at each pixel of a rectangle, least first.
    fn errors(&self, names: [&str; 2], [columns, rows]: [Range<u32>; 2]) -> Vec<u8> {
        let [a, b] = names.map(|name| self.picture(name));
        let pixels = rows.flat_map(|y| columns.clone().map(move |x| (x, y)));
        let mut errors = Vec::from_iter(pixels.map(|at| distance(a[at], b[at])));
        errors.sort_unstable();
        errors
    }

    #[track_caller]
    fn assert_alike(&self, a: &str, b: &str) {
        let errors = self.errors([a, b], WHOLE);
        let wrong = errors.iter().filter(|&&error| error > TOLERANCE).count();
        let worst = errors[errors.len() - 1];
        let report =
            format!("{a} and {b}: up to {worst}/255 apart, {wrong} pixels over {TOLERANCE}");
        println!("{report}");
        assert!(wrong == 0, "{report}; see {}", self.0.display());
    }

    #[track_caller]
    fn assert_like_standard(&self, name: &str) {
        self.assert_alike(name, &format!("{name}-standard"));
    }

    #[track_caller]
    fn assert_unlike(&self, a: &str, b: &str, within: [Range<u32>; 2]) {
        let changed = self.errors([a, b], within).iter().filter(|&&it| it > 3 * TOLERANCE).count();
        assert!(changed > 200, "{a} and {b} differ in {changed} pixels; see {}", self.0.display());
    }
}

const WHOLE: [Range<u32>; 2] = [0..320, 0..240];
/// All of it lies on the ball.
const BALL: [Range<u32>; 2] = [120..200, 80..160];

#[test]
#[ignore = "builds Bevy"]
fn a_lit_pass_matches_the_standard_material() {
    let scene = Scene::draw("plain");
    scene.assert_like_standard("metal");
    let steps = ["plastic", "no-roof", "no-sun", "no-point", "no-spot", "no-sky", "no-fog"];
    steps.iter().for_each(|name| scene.assert_like_standard(name));
    steps.windows(2).for_each(|pair| scene.assert_unlike(pair[0], pair[1], BALL));
}

#[test]
#[ignore = "builds Bevy"]
fn it_matches_through_other_cameras() {
    let scene = Scene::draw("cameras");
    ["hdr", "ssao", "deferred", "orthographic"]
        .iter()
        .for_each(|name| scene.assert_like_standard(name));
}

#[test]
#[ignore = "builds Bevy"]
fn it_matches_on_bare_scaled_and_morphed_meshes() {
    let scene = Scene::draw("meshes");
    ["bare", "squashed", "morphed", "fading", "coated"]
        .iter()
        .for_each(|name| scene.assert_like_standard(name));
}

#[test]
#[ignore = "builds Bevy"]
fn a_graph_gets_each_light_and_its_shadow() {
    let scene = Scene::draw("stylised");
    let names = ["each-light", "unshadowed", "sun-shadow"];
    names.iter().for_each(|name| scene.assert_like_standard(name));
    scene.assert_unlike("each-light", "unshadowed", BALL);
}

#[test]
#[ignore = "builds Bevy"]
fn a_pass_that_clips_and_moves_casts_its_shadow() {
    let scene = Scene::draw("shadows");
    scene.assert_alike("lit", "lit-standard");
    scene.assert_alike("unlit", "unlit-standard");
    scene.assert_unlike("lit", "no-shadow", WHOLE);
}

#[test]
#[ignore = "builds Bevy"]
fn it_writes_its_depth_normal_and_motion() {
    let scene = Scene::draw("prepass");
    scene.assert_alike("lit", "standard");
    scene.assert_alike("unlit", "standard");
    scene.assert_unlike("still", "standard", BALL);
}

#[test]
#[ignore = "builds Bevy"]
fn fog_fades_every_blend_unless_it_is_turned_off() {
    let scene = Scene::draw("fog");
    scene.assert_alike("clear", "level");
    let width = WHOLE[0].end as f32 / strips().count() as f32;
    for camera in ["default", "hdr"] {
        for (at, state) in strips() {
            let middle = (width * (at as f32 + 0.5)) as u32;
            let contrast = ["none", "half", "full"].map(|fog| {
                let name = format!("{camera}-{fog}");
                scene.errors([&name, &format!("{name}-wall")], [middle..middle + 1, 120..121])[0]
            });
            let [none, half, full] = contrast;
            let is_right = match state.contains("fog: false") {
                true => none > 20 && full > 20,
                false => none > half && half > 3 * TOLERANCE && full <= TOLERANCE,
            };
            assert!(
                is_right,
                "{camera} camera, {state}: stands out by {contrast:?} as fog thickens"
            );
        }
    }
}

#[test]
#[ignore = "builds Bevy"]
fn every_pass_stays_behind_a_transparent_pane() {
    let scene = Scene::draw("order");
    for effect in ["hologram", "shadow"] {
        scene.assert_unlike(&format!("open-{effect}"), "open", WHOLE);
        scene.assert_alike(&format!("pane-{effect}"), "pane");
    }
}

#[test]
#[ignore = "builds Bevy"]
fn two_effects_read_the_scene_in_one_frame() {
    let scene = Scene::draw("readers");
    scene.assert_unlike("refraction", "level", BALL);
    scene.assert_alike("both", "refraction");
}

#[test]
#[ignore = "builds Bevy"]
fn probes_lightmaps_and_contact_shadows_reach_it() {
    let scene = Scene::draw("indirect");
    let steps = ["open", "irradiance", "lightmap", "contact"];
    for step in steps {
        scene.assert_like_standard(step);
        scene.assert_alike(&format!("{step}-each-light"), &format!("{step}-standard"));
    }
    steps.windows(2).for_each(|pair| scene.assert_unlike(pair[0], pair[1], BALL));
}

#[test]
#[ignore = "builds Bevy"]
fn two_sided_mirrored_and_unlit_parts_stay_so() {
    let scene = Scene::draw("parts");
    scene.assert_alike("whole", "untouched");
    scene.assert_unlike("gone", "untouched", WHOLE);
}

#[test]
#[ignore = "builds Bevy"]
fn a_model_keeps_its_own_look_under_the_dissolve() {
    let scene = Scene::draw("model");
    scene.assert_alike("whole", "untouched");
    scene.assert_alike("gone", "empty");
    scene.assert_alike("taken-off", "untouched");
    scene.assert_alike("swapped-at-once", "half");
    for name in ["half", "toon"] {
        scene.assert_unlike(name, "untouched", WHOLE);
        scene.assert_unlike(name, "empty", WHOLE);
    }
}

#[test]
#[ignore = "builds Bevy"]
fn the_rest_position_stays_with_a_bent_model() {
    Scene::draw("rest").assert_like_standard("rest");
}
