//! Runs a script that drives Chromium over a list of cases.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value as Json;

/// `scripts` are what Node runs and its arguments, as paths under `tests/`. Gives what the
/// browser complained of in each case, which is empty where all went well.
pub fn run(scripts: &[&str], folder: &Path, cases: Vec<Json>) -> Vec<String> {
    let tests = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests");
    assert!(tests.join("browser/node_modules").exists(), "run scripts/setup.d/web first");
    fs::write(folder.join("cases.json"), Json::from(cases).to_string()).unwrap();
    let mut paths = scripts.iter().map(|script| tests.join(script));
    let mut node = Command::new("node");
    let output =
        node.args(paths.next()).arg(folder).args(paths).output().expect("Node.js is needed");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&fs::read(folder.join("results.json")).unwrap()).unwrap()
}
