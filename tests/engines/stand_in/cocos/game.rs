//! Runs the exported scripts in Node, on a stand-in for Cocos's scene graph and materials.

use std::fs;
use std::path::Path;

use fxloom::document::Domain;
use fxloom::export::Target;
use fxloom::types::Playback;
use serde_json::json;

use crate::case::{Graph, ROOT};
use crate::cases::{example, probe};
use crate::judge::fresh_folder;
use crate::stand_in::run;

#[test]
fn game_code_drives_cocoss_scripts() {
    let project = fresh_folder("cocos-game", "project");
    let like = |name: &str, change: fn(&mut fxloom::document::Effect)| Graph {
        name: name.to_owned(),
        ..probe("cocos_counters").variant(name, change)
    };
    let graphs = [
        like("shot", |_| {}),
        like("spin", |it| it.timing.playback = Playback::Loop),
        like("menu", |it| it.timing.real_time = true),
        like("badge", |it| it.domain = Domain::Sprite),
        like("fade", |it| it.domain = Domain::Fullscreen),
        Graph::load("tests/export/golden/one_shot.ron"),
        example("planar_shadow"),
        probe("layered"),
        probe("buffers"),
        probe("sky"),
    ];
    for graph in graphs {
        graph.write(Target::Cocos, &project.join("fx"));
    }

    // The scripts and the game are checked against Cocos's own declarations as they are compiled.
    let tests = Path::new(ROOT).join("tests");
    let (browser, game) = (tests.join("browser"), tests.join("engines/stand_in/cocos/game"));
    for file in ["checks.ts", "spawning.ts", "stepping.ts", "support.ts"] {
        fs::copy(game.join(file), project.join(file)).unwrap();
    }
    let declarations = browser.join("node_modules/@cocos/creator-types/engine.d.ts");
    let settings = json!({
        "extends": browser.join("tsconfig.cocos.json"),
        "compilerOptions": {"noEmit": false, "module": "commonjs", "types": [], "rootDir": "."},
        "include": [".", declarations, browser.join("cocos-env.d.ts"), game.join("stand-in.d.ts")],
    });
    fs::write(project.join("tsconfig.json"), settings.to_string()).unwrap();
    fs::write(project.join("package.json"), "{}").unwrap();
    let tsc = browser.join("node_modules/.bin/tsc");
    run(tsc, &[], &project).unwrap_or_else(|text| panic!("{text}"));

    let engine = project.join("node_modules/cc");
    fs::create_dir_all(&engine).unwrap();
    for file in fs::read_dir(game.join("cc")).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), engine.join(file.file_name())).unwrap();
    }
    for script in ["checks.js", "spawning.js", "stepping.js"] {
        run("node", &[script], &project).unwrap_or_else(|text| panic!("{text}"));
    }
}
