//! `fxloom check`.

use crate::{Folder, GRAPH, Outcome, graph_with};

fn check(text: &str) -> Outcome {
    Folder::with(&[("a.ron", text)]).run("check a.ron")
}

#[test]
fn a_sound_graph_passes() {
    let outcome = check(GRAPH).exits(0);
    assert_eq!((&*outcome.out, &*outcome.errors), ("a.ron: ok\n", ""));
}

#[test]
fn each_fault_has_its_file_line_and_node() {
    let cases: [(&str, &str, &str, &[&str]); 9] = [
        ("\"length\"", "\"lenght\"", "a.ron:6: node \"reach\"", &["lenght", "\"length\""]),
        ("\"edge\"", "\"egde\"", "a.ron:7: node \"disc\"", &["egde", "\"edge\""]),
        ("Link(\"uv\")", "Link(\"gone\")", "a.ron:6: node \"reach\"", &["gone"]),
        ("Link(\"uv\")", "Link(\"uv.q\")", "a.ron:6: node \"reach\"", &["\"q\""]),
        ("Link(\"uv\")", "Link(\"disc\")", "a.ron:", &["reach", "disc", "→"]),
        ("Link(\"uv\")", "Texture()", "a.ron:6: node \"reach\"", &["Texture"]),
        ("Link(\"uv\")", "Quat(0, 0, 0, 1)", "a.ron:6: node \"reach\"", &["Quat"]),
        ("Param(\"size\")", "Param(\"sise\")", "a.ron:7: node \"disc\"", &["sise", "\"size\""]),
        ("blend:", "blnd:", "a.ron:9: pass 1", &["blnd", "\"blend\""]),
    ];
    for (from, to, start, words) in cases {
        check(&graph_with(from, to)).exits(1).complains(start, words);
    }
    let in_vertices = graph_with("\"length\"", "\"ddx\"").replace("\"color\"", "\"position\"");
    check(&in_vertices).exits(1).complains("a.ron:6: node \"reach\"", &["vert"]);
}

#[test]
fn all_faults_of_all_files_are_reported_at_once() {
    let twice = graph_with("\"length\"", "\"x1\"").replace("\"step\"", "\"x2\"");
    let conflict = graph_with("    nodes", "<<<<<<< HEAD\n    nodes");
    let folder =
        Folder::with(&[("fx/a.ron", &twice), ("fx/b.ron", &conflict), ("fx/c.ron", GRAPH)]);
    let outcome = folder.run("check absent.ron fx").exits(1);
    assert_eq!(outcome.out, format!("fx{}c.ron: ok\n", std::path::MAIN_SEPARATOR));
    outcome
        .complains("absent.ron: cannot read it", &[])
        .complains("fx/a.ron:6: ", &["x1"])
        .complains("fx/a.ron:7: ", &["x2"])
        .complains("fx/b.ron:4: merge conflict", &[]);
    Folder::with(&[("a.txt", "")]).run("check .").exits(1).complains(".: ", &["no .ron files"]);
}

#[test]
fn another_tools_field_is_only_a_warning() {
    let outcome = check(&graph_with("version: 1,", "version: 1, reviewer: \"Mei\",")).exits(0);
    outcome.complains("a.ron:2: warning: ", &["reviewer"]);
}

#[test]
fn files_that_the_graph_needs_must_load() {
    let text = r#"(version: 1, passes: [],
        params: {"unused": (value: Texture(path: "gone.png"))},
        nodes: {"read": (kind: "sample_texture", inputs: {"texture": Texture(path: "big.png")})},
        scene: (mesh: File("gone.obj"),
            background: Image("a.ron")))"#;
    let pointer = "version https://git-lfs.github.com/spec/v1\n";
    Folder::with(&[("fx/a.ron", text), ("fx/big.png", pointer)])
        .run("check fx/a.ron")
        .exits(1)
        .complains("fx/a.ron:2: warning: parameter \"unused\"", &["gone.png", "missing"])
        .complains("fx/a.ron:3: node \"read\"", &["big.png", "Git LFS"])
        .complains("fx/a.ron:4: the scene's mesh", &["gone.obj", "missing"])
        .complains("fx/a.ron:5: the scene's background", &["not an image"]);
}

#[test]
fn a_slip_in_a_subgraph_file_is_found_through_its_user() {
    let user = r#"(version: 1, passes: [],
        nodes: {"n": (kind: "subgraph", settings: {"graph": Text("lib/part.ron")})})"#;
    let part = r#"(version: 1, passes: [], outputs: [(name: "out", input: Link("wave"))],
        nodes: {"wave": (kind: "sin", inptus: {"x": Float(1)})})"#;
    let folder = Folder::with(&[("a.ron", user), ("lib/part.ron", part)]);
    folder.run("check a.ron").exits(1).complains("./lib/part.ron:2: ", &["\"inputs\""]);
}

#[test]
fn a_broken_node_file_is_named_once() {
    let folder = Folder::with(&[("a.ron", GRAPH), ("b.ron", GRAPH), ("nodes/mine.wgsl", "fn (")]);
    assert_eq!(folder.run("check .").exits(1).errors.matches("mine.wgsl").count(), 1);
}

#[test]
fn a_parameters_image_must_load_only_once_a_node_reads_it() {
    let spare =
        graph_with(r#"params: {"#, r#"params: {"grain": (value: Texture(path: "gone.png")), "#);
    let reader =
        r#"nodes: {"read": (kind: "sample_texture", inputs: {"texture": Param("grain")}),"#;
    let folder = Folder::with(&[("a.ron", &spare), ("b.ron", &spare.replace("nodes: {", reader))]);
    folder.run("check a.ron").exits(0).complains("a.ron:3: warning:", &["gone.png"]);
    folder.run("check b.ron").exits(1).complains("b.ron:3: parameter", &["gone.png"]);
}

#[test]
fn a_variants_image_must_load() {
    let text = r#"(version: 2, params: {"grain": (value: Texture())}, passes: [],
        nodes: {"read": (kind: "sample_texture", inputs: {"texture": Param("grain")})},
        variants: {"ice": {"grain": Texture(path: "gone.png")}})"#;
    check(text).exits(1).complains("a.ron:3: variant \"ice\"", &["gone.png"]);
}

#[test]
fn another_tools_name_for_a_node_leads_to_ours() {
    Folder::with(&[("a.ron", &graph_with(r#""step""#, r#""lerp""#))])
        .run("check a.ron")
        .exits(1)
        .complains("a.ron:7:", &["did you mean \"mix\""]);
}

#[test]
fn a_misspelt_clip_or_target_is_found_before_it_stops_a_job() {
    let with = |field: &str| check(&graph_with("version: 1,", &format!("version: 1, {field},")));
    with(r#"scene: (mesh: Character, clip: "idle")"#).exits(0);
    with(r#"scene: (mesh: Character, clip: "wlak")"#).exits(1).complains("a.ron:2:", &["\"walk\""]);
    with(r#"exports: (folders: {"godto": "fx"})"#)
        .exits(0)
        .complains("a.ron:2: warning:", &["did you mean \"godot\""]);
}

#[test]
fn a_saved_bake_that_would_be_refused_is_a_fault() {
    let with = |bakes: &str| {
        let fields = format!("version: 2, variants: {{\"ice\": {{}}}},\nbakes: {{{bakes}}},");
        check(&graph_with("version: 1,", &fields))
    };
    with(r#""a.png": (node: "disc", variant: "ice")"#).exits(0);
    with(
        r#""a.png": (node: "dics"),
        "b.png": (variant: "icy"),
        "c.png": (node: "disc.q"),
        "d.png": (frames: 0)"#,
    )
    .exits(1)
    .complains("a.ron:3: bake \"a.png\"", &["no node \"dics\"", "\"disc\""])
    .complains("a.ron:4: bake \"b.png\"", &["variant \"icy\"", "\"ice\""])
    .complains("a.ron:5: bake \"c.png\"", &["no output \"q\""])
    .complains("a.ron:6: bake \"d.png\"", &["number of frames"]);
}
