//! An export touches only files that fxloom wrote, and never one of its own inputs.

use std::fs;
use std::path::Path;

use fxloom::export::{Plan, Target};
use sha2::{Digest, Sha256};

use crate::command::{export, project};
use crate::support::{export_from, grey, only_copy, paint, text, textured};

const HERE: &str = "fire.ron --target glsl -o .";
/// Where 0.1.0 put the copy.
const IMAGE: &str = "fire.picture.png";

fn reading(path: &str) -> String {
    textured(&format!("path: {path:?}"))
}

fn unwired(path: &str) -> String {
    reading(path).replace(r#"Link("read")"#, "Float(1)")
}

fn from(folder: &Path, file: &Path) -> String {
    fxloom::document::link_path(file, folder)
}

fn rewrite(folder: &Path, fields: &str) {
    fs::write(folder.join("fire.ron"), text(fields)).unwrap();
}

fn set_read_only(file: &Path, is_read_only: bool) {
    let mut permissions = fs::metadata(file).unwrap().permissions();
    permissions.set_readonly(is_read_only);
    fs::set_permissions(file, permissions).unwrap();
}

/// Makes the manifest in `folder` as 0.1.0 wrote it, which listed the image whoever had made it.
fn age_manifest(folder: &Path) {
    let file = folder.join(".fxloom/fire.glsl.json");
    let new: serde_json::Value = serde_json::from_slice(&fs::read(&file).unwrap()).unwrap();
    let mut old = serde_json::json!({"graph": new["graph"], "files": new["files"]});
    let digest = Sha256::digest(fs::read(folder.join(IMAGE)).unwrap());
    old["files"][IMAGE] = digest.iter().map(|it| format!("{it:02x}")).collect::<String>().into();
    fs::write(file, old.to_string()).unwrap();
}

#[test]
fn a_copy_that_was_repainted_is_neither_replaced_nor_deleted() {
    let project = project(&[("fire.ron", &reading("a.png"))]);
    let folder = project.path();
    paint(&folder.join("a.png"), 1);
    export(folder, HERE, 0);
    let copy = only_copy(folder);
    let repainted = paint(&copy, 2);
    assert!(export(folder, HERE, 1).contains("edited"));
    rewrite(folder, &grey(0.5));
    export(folder, HERE, 0);
    assert_eq!(fs::read(copy).unwrap(), repainted);
}

#[test]
fn an_exported_image_that_the_graph_then_reads_becomes_the_artists() {
    let project = project(&[("fire.ron", &reading("a.png"))]);
    let folder = project.path();
    paint(&folder.join("a.png"), 1);
    let three = "fire.ron --target three -o .";
    export(folder, HERE, 0);
    export(folder, three, 0);
    let copy = only_copy(folder);
    rewrite(folder, &reading(&from(folder, &copy)));
    export(folder, HERE, 0);
    rewrite(folder, &grey(0.5));
    export(folder, HERE, 0);
    export(folder, three, 0);
    assert!(copy.exists());
}

#[test]
fn an_old_manifests_word_does_not_cost_an_original() {
    for place in [".", "art"] {
        let (source, other) = (format!("{place}/{IMAGE}"), format!("{place}/other.png"));
        for later in [unwired(&source), grey(0.5), reading(&other)] {
            let project = project(&[("fire.ron", &reading(&source))]);
            let (folder, call) = (project.path(), format!("fire.ron --target glsl -o {place}"));
            let original = paint(&folder.join(&source), 1);
            paint(&folder.join(&other), 2);
            export(folder, &call, 0);
            age_manifest(&folder.join(place));
            rewrite(folder, &later);
            export(folder, &call, 0);
            export(folder, &call, 0);
            assert_eq!(fs::read(folder.join(&source)).unwrap(), original, "{place}: {later}");
        }
    }
}

#[test]
fn an_old_exports_own_copy_stays_for_whatever_refers_to_it() {
    let project = project(&[("fire.ron", &reading("a.png"))]);
    let (folder, call) = (project.path(), "fire.ron --target glsl -o out");
    let (original, old) = (paint(&folder.join("a.png"), 1), folder.join("out").join(IMAGE));
    export(folder, call, 0);
    fs::rename(only_copy(&folder.join("out")), &old).unwrap();
    age_manifest(&folder.join("out"));
    export(folder, call, 0);
    assert_eq!(fs::read(only_copy(&folder.join("out"))).unwrap(), original);
    export(folder, call, 0);
    assert!(old.exists());
}

#[test]
fn not_even_force_writes_over_an_input() {
    let project = project(&[("fire.ron", &reading("a.png"))]);
    let folder = project.path();
    let original = paint(&folder.join("a.png"), 1);
    export(folder, HERE, 0);
    let copy = only_copy(folder);
    paint(&folder.join("a.png"), 2);

    // Another graph of the same job reads the copy, be that one first, last or faulty.
    let reader = reading(&from(folder, &copy));
    for other in [reader.clone(), reader.replace(r#"Link("read")"#, r#"Link("gone")"#)] {
        fs::write(folder.join("ice.ron"), text(&other)).unwrap();
        for graphs in ["fire.ron ice.ron", "ice.ron fire.ron"] {
            let printed = export(folder, &format!("{graphs} --target glsl -o . --force"), 1);
            assert!(printed.contains("input of this job"), "{printed}");
        }
    }
    assert_eq!(fs::read(copy).unwrap(), original);

    let node = "/// Mine\nfn mine() -> f32 { return 1.0; }";
    fs::create_dir(folder.join("nodes")).unwrap();
    fs::write(folder.join("nodes/fire.wgsl"), node).unwrap();
    export(folder, "fire.ron --target wgsl -o nodes --force", 1);
    assert_eq!(fs::read_to_string(folder.join("nodes/fire.wgsl")).unwrap(), node);
}

#[test]
fn a_read_only_file_is_neither_replaced_nor_deleted() {
    let project = project(&[("fire.ron", &textured(r#"path: """#))]);
    let folder = project.path();
    export(folder, HERE, 0);
    let (shader, image) = (folder.join("fire.frag"), only_copy(folder));
    let before = fs::read(&shader).unwrap();
    [&shader, &image].iter().for_each(|file| set_read_only(file, true));
    export(folder, HERE, 0);
    rewrite(folder, &grey(0.5));
    for call in [HERE.to_owned(), format!("{HERE} --force")] {
        assert!(export(folder, &call, 1).contains("fire.frag: cannot write it: it is read-only"));
    }
    assert!(export(folder, &format!("{HERE} --check"), 1).contains("stale"));
    assert_eq!(fs::read(&shader).unwrap(), before);

    set_read_only(&shader, false);
    export(folder, HERE, 0);
    assert!(image.exists());
    set_read_only(&image, false);
    export(folder, HERE, 0);
    assert!(!image.exists());
}

#[test]
fn files_written_before_an_export_stopped_are_not_taken_for_edits() {
    let project = project(&[("fire.ron", &textured(r#"path: """#))]);
    let folder = project.path();
    export(folder, HERE, 0);
    // Deleting comes after the files and before the manifest, so this stops it between them.
    let bundle = export_from(folder, "fire", &grey(0.25), Target::Glsl).unwrap();
    let plan = Plan::new(&bundle, folder).unwrap();
    fs::remove_file(only_copy(folder)).unwrap();
    assert!(plan.write().is_err());
    assert!(fs::read_to_string(folder.join("fire.frag")).unwrap().contains("0.25"));
    rewrite(folder, &grey(0.75));
    export(folder, HERE, 0);
    assert!(
        !fs::read_to_string(folder.join(".fxloom/fire.glsl.json")).unwrap().contains("pending")
    );
}

/// A limit on the size of files kills the program in the middle of writing.
#[cfg(unix)]
#[test]
fn the_next_export_clears_what_a_killed_one_left() {
    let project = project(&[("fire.ron", &grey(0.5))]);
    let (folder, call) = (project.path(), "fire.ron --target wgsl -o out");
    export(folder, call, 0);
    fs::write(folder.join("out/.fire.wgsl.backup"), "mine").unwrap();
    let count = || ["out", "out/.fxloom"].map(|it| folder.join(it).read_dir().unwrap().count());
    let clean = count();
    rewrite(folder, &grey(0.25));
    let script = format!("ulimit -c 0; ulimit -f 8; exec \"$0\" export {call}");
    let mut shell = std::process::Command::new("sh");
    shell.current_dir(folder).args(["-c", &script, env!("CARGO_BIN_EXE_fxloom")]);
    assert_eq!(shell.status().unwrap().code(), None);
    assert_ne!(count(), clean);
    rewrite(folder, &grey(0.5));
    assert!(export(folder, call, 0).contains("up to date"));
    assert_eq!(count(), clean);
}

#[test]
fn an_export_does_not_land_on_an_image_of_the_scenes_model() {
    let folder =
        project(&[("fire.ron", &(reading("art.png") + r#", scene: (mesh: File("a.gltf"))"#))]);
    let folder = folder.path();
    fs::write(folder.join("a.gltf"), r#"{"asset": {"version": "2.0"}}"#).unwrap();
    let own = paint(&folder.join("art.png"), 1);
    export(folder, HERE, 0);
    let (copy, uri) = (only_copy(folder), from(folder, &only_copy(folder)));
    let model = format!(r#"{{"asset": {{"version": "2.0"}}, "images": [{{"uri": "{uri}"}}]}}"#);
    fs::write(folder.join("a.gltf"), model).unwrap();
    paint(&folder.join("art.png"), 2);
    assert!(export(folder, &format!("{HERE} --force"), 1).contains("an input of this job"));
    assert_eq!(fs::read(copy).unwrap(), own);
}
