//! Compiles the exported C# and runs it, against the stand-in for Unity's API in `scripts/engine`.

use std::fs;
use std::path::Path;

use fxloom::document::{Domain, Effect};
use fxloom::export::Target;
use fxloom::types::{Playback, Timing};

use crate::case::{Graph, ROOT};
use crate::cases::{layered_buffers, probe, swarm};
use crate::judge::fresh_folder;
use crate::setup::installed;
use crate::stand_in::{files_below, run};

const TEMPLATES: &str = "src/export/targets/unity/scripts/runtime";
const RUNTIME: &str = r#"{"runtimeOptions": {"rollForward": "Major",
    "framework": {"name": "Microsoft.NETCore.App", "version": "10.0.0"}}}"#;

fn oddly_named_chain() -> Effect {
    let path = Path::new(ROOT).join("tests/engines/graphs/buffers_chained.ron");
    let name = r#""Slow \"火\"""#;
    let text = (fs::read_to_string(path).unwrap())
        .replace(r#""slow": (size"#, &format!("{name}: (size"))
        .replace(r#"Text("slow")"#, &format!("Text({name})"))
        .replace(r#"target: "slow""#, &format!("target: {name}"));
    fxloom::document::read(&text).unwrap()
}

fn shadow() -> Effect {
    let text = r#"(version: 2, params: {"ground_y": (value: Float(0.0))},
        nodes: {
            "light": (kind: "light_color"),
            "flat": (kind: "project_to_ground", inputs: {"ground_y": Param("ground_y")}),
        },
        passes: [(name: "main", inputs: {"color": Link("light"), "position": Link("flat")})])"#;
    fxloom::document::read(text).unwrap()
}

/// Two export folders, each with a runtime of its own.
fn export_effects(assets: &Path) {
    let Graph { effect: hit, folder: folder_of_graphs, .. } = probe("unity_hit");
    let sprite = Effect { domain: Domain::Sprite, sprite_padding: 0.25, ..hit.clone() };
    let screen = Effect { domain: Domain::Fullscreen, ..hit.clone() };
    let timing =
        Timing { duration: Some(2.0), playback: Playback::Loop, real_time: true, autoplay: true };
    let trail = probe("buffers").effect;
    let shadow = shadow();
    for (folder, name, effect) in [
        ("A", "hit", &hit),
        ("A", "menu", &Effect { timing, ..hit.clone() }),
        ("A", "burn", &probe("unity_burn").effect),
        ("A", "shine", &sprite),
        ("A", "blink", &screen),
        ("A", "blur", &screen),
        ("A", "blast", &probe("layered").effect),
        ("A", "swarm", &swarm().effect),
        ("A", "trail", &trail),
        ("A", "chain", &oddly_named_chain()),
        ("A", "pond", &layered_buffers()[0].graph.effect),
        ("A", "night", &Effect { domain: Domain::Sky, ..trail.clone() }),
        ("A", "shadow", &shadow),
        ("A", "fade", &probe("depth_fade").effect),
        ("A", "sunlit", &Effect { domain: Domain::Sprite, ..shadow.clone() }),
        ("B", "wake", &trail),
        ("B", "burst", &probe("layered").effect),
        ("B", "zap", &hit),
        ("B", "spark", &sprite),
    ] {
        let graph = Graph::new(name, effect.clone(), &folder_of_graphs);
        graph.write(Target::Unity, &assets.join(folder));
    }
}

#[test]
fn unitys_scripts_play_effects_on_shared_materials() {
    let project = fresh_folder("unity-scripts", "project");
    export_effects(&project.join("Assets"));
    for template in files_below(&Path::new(ROOT).join(TEMPLATES), ".cs.in") {
        let script = project.join("Assets/A/fxloom/unity").join(template.file_stem().unwrap());
        assert!(script.exists(), "no effect here brings {}", template.display());
    }
    let own = Path::new(ROOT).join("tests/engines/stand_in/unity/scripts");
    let sources = [files_below(&project, ".cs"), files_below(&own, ".cs")].concat();
    // The stand-in's attributes ignore their arguments.
    let mut arguments = vec!["-nologo", "-warnaserror", "-nowarn:9113", "-out:games.dll"];
    arguments.extend(sources.iter().map(|path| path.to_str().unwrap()));
    run(installed("dotnet", "csc"), &arguments, &project).unwrap_or_else(|log| panic!("{log}"));

    fs::write(project.join("games.runtimeconfig.json"), RUNTIME).unwrap();
    let log = run(installed("dotnet", "dotnet"), &["games.dll"], &project)
        .unwrap_or_else(|log| panic!("{log}"));
    let games = files_below(&own, "Games.cs").into_iter().map(|it| fs::read_to_string(it).unwrap());
    let count: usize = games.map(|text| text.matches("public static void").count()).sum();
    assert_eq!(log.matches("passed ").count(), count, "{log}");
}
