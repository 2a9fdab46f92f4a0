//! What a graph that someone else wrote can make the commands write, copy and print.

use std::fs;

use crate::{Folder, Outcome, graph_with};

/// Runs in `working`, for a user whose home is `home`.
fn export(folder: &Folder, working: &str, arguments: &str) -> Outcome {
    let (root, mut command) = (folder.0.path(), folder.fxloom(&format!("export {arguments}")));
    command.envs(["HOME", "USERPROFILE"].map(|name| (name, root.join("home"))));
    Outcome::of(command.current_dir(root.join(working)))
}

fn remembering(folder: &str) -> String {
    graph_with(
        "version: 1,",
        &format!(r#"version: 1, exports: (folders: {{"glsl": {folder:?}}}),"#),
    )
}

#[test]
fn a_remembered_folder_outside_the_project_needs_trust() {
    for (remembered, written) in [
        ("../.config/autostart", "home/.config/autostart"),
        ("../Public", "home/Public"),
        ("../../elsewhere", "elsewhere"),
        ("new/../../Public", "home/Public"),
        (".git/hooks", "home/Downloads/.git/hooks"),
    ] {
        let folder = Folder::with(&[("home/Downloads/a.ron", &remembering(remembered))]);
        let written = folder.0.path().join(written);
        for call in ["Downloads/a.ron", "Downloads/a.ron --target glsl", "Downloads --force"] {
            export(&folder, "home", call)
                .exits(1)
                .complains("Downloads/a.ron:2:", &[remembered, "--trust"]);
            assert!(!written.exists(), "{call}");
        }
        export(&folder, "home", "Downloads/a.ron --trust").exits(0);
        assert!(written.join("a.frag").exists());
    }
}

#[test]
fn a_project_is_its_repository_the_working_folder_or_one_folder_of_home() {
    let graph = remembering("../game");
    let folder = Folder::with(&[
        ("git/.git/HEAD", ""),
        ("git/art/a.ron", &graph),
        ("plain/art/a.ron", &graph),
        ("home/work/art/a.ron", &graph),
    ]);
    export(&folder, "plain/art", "a.ron").exits(1);
    for (working, graph, root) in [
        ("git/art", "a.ron", "git"),
        ("plain", "art", "plain"),
        ("home/work/art", ".", "home/work"),
    ] {
        export(&folder, working, graph).exits(0);
        assert!(folder.0.path().join(root).join("game/a.frag").exists());
    }
}

#[test]
fn a_path_cannot_steer_the_terminal() {
    let scene = r#"version: 1, scene: (mesh: File("\u{1b}[2J.obj")),"#;
    let outcome = Folder::with(&[("a.ron", &graph_with("version: 1,", scene))]).run("check a.ron");
    assert!(!outcome.exits(1).complains("a.ron:2:", &["[2J.obj"]).errors.contains('\u{1b}'));
}

/// A home with a private picture, and a download that reads `path`.
fn reading(path: &str) -> Folder {
    let graph = format!(
        r#"(version: 1, passes: [(name: "main", inputs: {{"color": Link("read")}})],
        nodes: {{"read": (kind: "sample_texture", inputs: {{"texture": Texture(path: {path:?})}})}})"#
    );
    let folder = Folder::with(&[("home/Downloads/fx/a.ron", &graph)]);
    fs::create_dir(folder.0.path().join("home/Pictures")).unwrap();
    for image in ["home/Pictures/me.png", "home/Downloads/noise.png", "shared.png"] {
        image::RgbImage::new(1, 1).save(folder.0.path().join(image)).unwrap();
    }
    folder
}

const TO_SITE: &str = "Downloads/fx/a.ron --target wgsl -o site";

#[test]
fn a_private_image_is_copied_only_with_trust() {
    let folder = reading("../../Pictures/me.png");
    export(&folder, "home", TO_SITE).exits(1).complains("Downloads", &["me.png", "--trust"]);
    assert!(!folder.0.path().join("home/site").exists());
    export(&folder, "home", &format!("{TO_SITE} --trust")).exits(0);
    for path in ["../noise.png", "../../../shared.png"] {
        export(&reading(path), "home", TO_SITE).exits(0);
    }
}

#[cfg(unix)]
#[test]
fn a_link_does_not_bring_anything_into_the_project() {
    use std::os::unix::fs::symlink;
    let folder = reading("noise.png");
    let download = folder.0.path().join("home/Downloads/fx");
    symlink("../../Pictures/me.png", download.join("noise.png")).unwrap();
    export(&folder, "home", TO_SITE).exits(1).complains("Downloads", &["me.png"]);

    symlink("../../Pictures", download.join("out")).unwrap();
    for remembered in ["out", "new/../out"] {
        fs::write(download.join("b.ron"), remembering(remembered)).unwrap();
        export(&folder, "home", "Downloads/fx/b.ron").exits(1).complains("Downloads", &["--trust"]);
    }
}
