//! What the stand-ins are asked to compile and to draw.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use fxloom::document::{Domain, SceneMesh};
use fxloom::export::Target;
use fxloom::types::{ColorSpace, Shading, Value};

use super::{StandIn, cocos, files_below, unity};
use crate::batches;
use crate::case::{Case, Graph, ROOT};
use crate::cases::{self, half_white, probe};
use crate::judge::{fresh_folder, supported, try_cases};
use crate::web::trials::{gallery, with_finer_edges};

pub const UNITY: StandIn = StandIn { target: Target::Unity, frame: unity::frame };
const COCOS: StandIn = StandIn { target: Target::Cocos, frame: cocos::frame };

fn named(cases: &[Case], name: &str) -> Case {
    cases.iter().find(|case| case.name == name).expect(name).clone()
}

/// The standard cases, with no more passes than URP draws, and parameters in an engine's own terms.
fn common() -> Vec<Case> {
    let three = |left_out: usize| {
        let graph =
            probe("passes").variant(&left_out.to_string(), |it| _ = it.passes.remove(left_out));
        Case::of(graph)
    };
    let mut standard = with_finer_edges(cases::standard());
    standard.retain(|case| case.name != "passes");
    let world = Case::of(probe("world_values"));
    let set = (world.and("set").set("spot", Value::Vec3([-0.5, 0.2, -0.7])))
        .set("wind", Value::Vec3([0.0, 0.6, -0.8]))
        .set("heading", Value::Float(-110.0))
        .set("glow", Value::Color([0.3, 2.0, 0.9, 1.0]));
    let flat = probe("world_values").variant("sprite", |effect| effect.domain = Domain::Sprite);
    let layers = probe("overlay").variant("layers", |effect| {
        effect.passes.extend(probe("passes").effect.passes.pop());
        effect.passes[1].inputs = effect.passes[0].inputs.clone();
        effect.passes[1].state.color_mask.1 = false;
    });
    [standard, vec![three(0), three(3), world, set, Case::of(flat), Case::of(layers)]].concat()
}

#[test]
fn unitys_stand_in_draws_what_the_preview_draws() {
    let mut all = supported(&UNITY, common());
    let case = |name: &str| named(&all, name);
    let mut more = Vec::new();
    for name in
        ["points_and_lines", "surface_inputs", "depth_fade", "refraction", "scan", "planar_shadow"]
    {
        more.extend([case(name).also(&["built_in"]), case(name).also(&["opengl"])]);
    }
    more.extend(["overlay", "refraction"].map(|it| case(it).also(&["built_in", "opengl"])));
    more.extend(
        ["lit_texture-light-0", "passes-0", "overlay"].map(|it| case(it).also(&["built_in"])),
    );
    for name in
        ["points_and_lines", "surface_inputs", "world_values", "names", "overlay", "refraction"]
    {
        more.push(case(name).also(&["other_space"]));
    }
    more.extend(
        ["ShadowCaster", "DepthOnly", "DepthNormalsOnly"]
            .map(|it| case("surface_inputs").also(&[it])),
    );
    more.extend(["padded_sprite-atlas", "sprite_inputs"].map(|it| case(it).also(&["canvas"])));

    more.extend(
        ["surface_inputs", "sprite_inputs", "points_and_lines"]
            .map(|it| case(it).also(&["render_scale"])),
    );
    more.extend(["built_in", "opengl"].map(|it| case("scan-ortho").also(&[it])));

    let masked = Case::of(probe("masked")).set("edge", Value::Float(unity::MASK_EDGE));
    let masked = masked.misled("edge", Value::Float(-9.0));
    more.extend([masked.also(&["canvas", "mask"]), masked.also(&["canvas", "rect_mask"])]);
    more.push(cases::particle().with("emitter"));
    for (domain, space) in
        [(Domain::Sprite, ColorSpace::Gamma), (Domain::Surface, ColorSpace::Linear)]
    {
        more.push(half_white(domain, space).apart().with("other_space"));
    }
    all.extend(more);
    try_cases("unity", &UNITY, &all);
}

/// Cocos blends and filters in gamma, so whatever does either can match only as a Gamma effect.
fn in_gamma(case: Case) -> Case {
    let graph = case.graph.variant("gamma", |effect| effect.color_space = ColorSpace::Gamma);
    Case { graph: graph.into(), ..case }
}

/// With the preview blending in gamma, and clamping first.
fn as_in_cocos(case: Case) -> Case {
    cases::previewed_as(case, |it| it.engine = Some(fxloom::document::Engine::Cocos))
}

#[test]
fn cocoss_stand_in_draws_what_the_preview_draws() {
    let linear = ["surface_inputs", "world_values", "overlay"];
    let suit = |case: Case| match linear.iter().any(|name| case.name.starts_with(name)) {
        true => case,
        false => in_gamma(case),
    };
    let mut all: Vec<Case> = supported(&COCOS, common()).into_iter().map(suit).collect();
    let upside_down =
        ["points_and_lines", "surface_inputs", "sprite_inputs", "overlay", "planar_shadow"];
    let mut more = Vec::from(upside_down.map(|name| named(&all, name).also(&["vulkan"])));
    more.push(named(&all, "flame_outline-no-mipmaps-atlas").also(&["trimmed"]));
    more.push(half_white(Domain::Surface, ColorSpace::Linear).apart());
    more.push(named(&all, "planar_shadow").also(&["instanced"]));
    more.push(Case::of(probe("indexed")));
    // Filtered before it is decoded.
    more.push(Case { differs_by: Some(4..=61), ..Case::of(cases::example("lit_texture")) });
    all.extend(more);
    try_cases("cocos", &COCOS, &all);
}

#[test]
fn cocoss_stand_in_draws_an_objects_own_time_and_values() {
    let at = |time, graph| Case { time, ..Case::of(graph) };
    let shot = at(0.5, Graph::load("tests/export/golden/one_shot.ron"));
    let counters = at(0.5, probe("cocos_counters"));
    let own = (counters.and("own").set("flash", Value::Float(0.9)).set("steps", Value::Int(3)))
        .set("tint", Value::Color([0.1, 0.0, 0.2, 1.0]));
    let sprite = probe("cocos_counters").variant("sprite", |it| it.domain = Domain::Sprite);
    let all = [
        shot.also(&["played"]),
        Case { time: 1.5, ..shot.and("ended") },
        counters.also(&["variant"]),
        shot,
        own.also(&["played"]),
        own,
        counters,
        at(0.5, sprite).with("played"),
    ];
    try_cases("cocos-own", &COCOS, &all);
}

#[test]
fn cocoss_stand_in_draws_lit_passes_and_their_shadows() {
    // The stand-in has no shadow map.
    let sphere = |graph| {
        Case::of(graph).staged(|it| (it.mesh, it.shadows) = (SceneMesh::Sphere, Some(false)))
    };
    let lit = [sphere(probe("cocos_lit")), sphere(probe("cocos_each_light"))];
    // Cocos adds a lamp after encoding, which equals the preview's sum only over black.
    let in_the_dark = |case: &Case| {
        case.also(&["lamp"])
            .set("glow", Value::Float(0.0))
            .staged(|scene| scene.light.ambient = (0.0, 0.0, 0.0, 1.0))
    };
    let mut all = Vec::from_iter(lit.iter().map(in_the_dark));
    all.extend(lit);
    all.push(sphere(probe("cocos_caster")).with("caster"));
    let sliced = Case::of(Graph::load("tests/export/golden/sliced.ron"));
    all.push(in_gamma(sliced));
    try_cases("cocos-lit", &COCOS, &with_finer_edges(all));
}

#[test]
fn cocoss_stand_in_steps_buffers() {
    let all = [cases::buffers(), cases::full_buffers(), cases::layered_buffers()].concat();
    try_cases("cocos-buffers", &COCOS, &all);
}

#[test]
fn cocoss_stand_in_draws_skies_cubemaps_reflections_and_depth() {
    let filtered = cases::layered_textures().into_iter().map(in_gamma).collect();
    let mut all = [cases::skies(), filtered, cases::reflections(), cases::depth_output()].concat();
    // Cocos blurs with plain mipmaps.
    all.iter_mut().filter(|it| it.name.ends_with("rough")).for_each(|it| it.tolerance = 48);
    try_cases("cocos-space", &COCOS, &all);
}

#[test]
fn cocoss_stand_in_draws_layers() {
    try_cases(
        "cocos-layers",
        &COCOS,
        &Vec::from_iter(cases::layers().into_iter().map(as_in_cocos)),
    );
}

#[test]
#[ignore = "takes minutes"]
fn unitys_stand_in_draws_the_gallery() {
    try_cases("unity-gallery", &UNITY, &with_finer_edges(gallery(&UNITY)));
}

#[test]
#[ignore = "takes minutes"]
fn cocoss_stand_in_draws_the_gallery() {
    // The stand-in's lighting is the preview's only for a Linear effect.
    let suit = |case: Case| match (case.has_layers(), case.is_lit_surface()) {
        (true, _) => as_in_cocos(case),
        (false, true) => case,
        (false, false) => in_gamma(case),
    };
    let cases = with_finer_edges(gallery(&COCOS)).into_iter().map(suit);
    try_cases("cocos-gallery", &COCOS, &Vec::from_iter(cases));
}

/// The folder of each graph's export: those of the gallery that the target takes, or every node.
fn exports(trial: &str, judge: &StandIn, of_nodes: bool) -> Vec<PathBuf> {
    let project = fresh_folder(trial, "project");
    let batch =
        |(index, effect)| Case::of(Graph::new(&format!("nodes{index}"), effect, Path::new(ROOT)));
    let mut cases = match of_nodes {
        true => batches::batches(judge.target).into_iter().enumerate().map(batch).collect(),
        false => supported(judge, [cases::gallery(), vec![Case::of(probe("indexed"))]].concat()),
    };
    // The gallery has several views of a graph.
    let mut names = BTreeSet::new();
    cases.retain(|case| names.insert(case.graph.name.clone()));
    assert!(cases.len() > 5);
    let export = |Case { graph, .. }: Case| {
        let folder = project.join(&graph.name);
        graph.write(judge.target, &folder);
        folder
    };
    cases.into_iter().map(export).collect()
}

fn assert_all_compile(results: impl IntoIterator<Item = Result<(), String>>) {
    let complaints: Vec<String> = results.into_iter().filter_map(Result::err).collect();
    assert!(complaints.is_empty(), "{}", complaints.join("\n"));
}

/// `passes` is how many of the shader's passes to try, each with the last keyword of every set on.
fn compile_for_unity(folder: &Path, passes: usize) -> Result<(), String> {
    let files = files_below(folder, ".shader");
    let shaders = Vec::from_iter(files.iter().map(|it| (unity::Shader::read(it), it.parent())));
    assert!(!shaders.is_empty());
    let all = shaders.iter().flat_map(|(shader, folder)| {
        shader.sub_shaders.iter().flat_map(|it| &it.passes).map(|pass| (pass, folder.unwrap()))
    });
    all.take(passes).try_for_each(|(pass, folder)| {
        let defines: Vec<&str> =
            pass.keywords().filter_map(|mut set| set.pop()).chain(["SHADER_API_D3D11"]).collect();
        pass.compile(folder, &defines, &["-Od"])
    })
}

#[test]
fn every_graph_and_node_compiles_for_unity() {
    let graphs = exports("unity-graphs", &UNITY, false).into_iter().map(|it| (it, usize::MAX));
    let nodes = exports("unity-nodes", &UNITY, true).into_iter().map(|it| (it, 1));
    assert_all_compile(
        graphs.chain(nodes).map(|(folder, passes)| compile_for_unity(&folder, passes)),
    );
}

/// A pass's entry points end in its name, and an entry point cannot be overloaded.
#[test]
fn no_pass_has_the_name_of_one_of_unitys_helpers() {
    let compile = |name: &str| {
        let graph = probe("depth_output").variant(name, |effect| {
            effect.passes[0].name = name.to_owned();
            effect.passes[0].state.shading = Shading::Lit;
        });
        let folder = fresh_folder("unity-names", name);
        graph.write(Target::Unity, &folder);
        compile_for_unity(&folder, usize::MAX)
    };
    assert_all_compile(["Lighting", "at"].map(compile));
}

#[test]
fn every_graph_and_node_compiles_for_cocos() {
    let folders = [exports("cocos-graphs", &COCOS, false), exports("cocos-nodes", &COCOS, true)];
    let effects = folders.iter().flatten().flat_map(|folder| {
        let files = files_below(folder, ".effect");
        assert!(!files.is_empty(), "{}", folder.display());
        files
    });
    assert_all_compile(effects.map(|it| cocos::Effect::read(&it).compile(it.parent().unwrap())));
}
