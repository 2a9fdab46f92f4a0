//! `render` and `bake` write only the output that was named, and frames that are fxloom's own.

use std::fs;
use std::path::Path;
use std::process::Command;

use image::{Rgb, RgbImage};
use tempfile::TempDir;

use crate::{CLOCK, names_in};

const TEXTURED: &str = r#"(version: 1,
    params: {"mask": (value: Texture(path: "art/mask.png")), "spare": (value: Texture(path: "f_0001.png"))},
    nodes: {
        "read": (kind: "sample_texture", inputs: {"texture": Param("mask")}),
        "part": (kind: "subgraph", settings: {"graph": Text("art/part.ron")}),
    },
    passes: [(name: "main", inputs: {"color": Link("read"), "alpha": Link("part")})],
    scene: (background: Image("sky.png")))"#;
const PART: &str = r#"(version: 1, passes: [], outputs: [(name: "out", input: Link("read.r"))],
    nodes: {"read": (kind: "sample_texture", inputs: {"texture": Texture(path: "inner.png")})})"#;
const IMAGES: [&str; 5] = ["art/mask.png", "art/inner.png", "sky.png", "f_0001.png", "given.png"];

fn folder_with(graph: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("g.ron"), graph).unwrap();
    folder
}

fn command(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_fxloom"));
    command.current_dir(folder).args(arguments.split(' ')).arg("--size=2x2");
    command
}

/// Asserts the exit status, and returns the errors.
#[track_caller]
fn run(folder: &Path, arguments: &str, status: i32) -> String {
    let output = command(folder, arguments).output().unwrap();
    let errors = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(status), "{arguments}: {errors}");
    errors
}

fn make_read_only(file: &Path) {
    let mut permissions = fs::metadata(file).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(file, permissions).unwrap();
}

#[test]
fn no_output_lands_on_an_input_by_any_path() {
    let folder = folder_with(TEXTURED);
    let folder = folder.path();
    fs::create_dir(folder.join("art")).unwrap();
    fs::write(folder.join("art/part.ron"), PART).unwrap();
    for (red, image) in (1..).zip(IMAGES) {
        RgbImage::from_pixel(1, 1, Rgb([red, 0, 0])).save(folder.join(image)).unwrap();
    }
    fs::hard_link(folder.join("art/mask.png"), folder.join("hard.png")).unwrap();
    let mut outputs = [&IMAGES[..], &["hard.png", "new/../art/mask.png", "ART/Mask.PNG"]].concat();
    #[cfg(unix)]
    for (link, target) in
        [("soft.png", "sky.png"), ("to.png", "g.ron"), ("sub.png", "art/part.ron")]
    {
        std::os::unix::fs::symlink(target, folder.join(link)).unwrap();
        outputs.push(link);
    }
    let contents = || outputs.iter().map(|it| fs::read(folder.join(it)).ok()).collect::<Vec<_>>();
    let before = contents();
    let calls =
        ["render", "bake"].map(|job| outputs.iter().map(move |it| format!("{job} -o {it}")));
    let sequence = "bake -o f.png --sequence --frames 3 --force".to_owned();
    for call in calls.into_iter().flatten().chain([sequence]) {
        let errors = run(folder, &format!("{call} g.ron --set mask=given.png"), 1);
        assert!(errors.contains("input of this job"), "{call}: {errors}");
    }
    assert_eq!(contents(), before);
    assert!(!folder.join("f_0000.png").exists());
    fs::copy(folder.join("art/mask.png"), folder.join("copy.png")).unwrap();
    run(folder, "render g.ron -o copy.png", 0);
}

#[test]
fn no_output_lands_on_an_image_of_a_bypassed_subgraph() {
    let user = |file: &str| {
        format!(
            r#"(version: 1, passes: [(name: "main")], outputs: [(name: "out", input: Link("part"))],
            nodes: {{"part": (kind: "subgraph", bypassed: true, settings: {{"graph": Text("{file}")}})}})"#
        )
    };
    let folder = folder_with(&user("art/outer.ron"));
    let art = folder.path().join("art");
    fs::create_dir(&art).unwrap();
    fs::write(art.join("outer.ron"), user("part.ron")).unwrap();
    fs::write(art.join("part.ron"), PART).unwrap();
    RgbImage::new(1, 1).save(art.join("inner.png")).unwrap();
    assert!(run(folder.path(), "render g.ron -o art/inner.png", 1).contains("input of this job"));
}

#[test]
fn no_output_lands_on_a_mesh_or_its_side_files() {
    let gltf = r#"{"asset": {"version": "2.0"}, "images": [{"uri": "skin%201.png"}],
        "buffers": [{"uri": "a.bin", "byteLength": 36}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}]}"#;
    let corners = [0.0f32, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0].map(f32::to_le_bytes).concat();
    let folder = folder_with(CLOCK);
    let folder = folder.path();
    fs::write(folder.join("a.gltf"), gltf).unwrap();
    fs::write(folder.join("a.bin"), corners).unwrap();
    fs::write(folder.join("skin 1.png"), "skin").unwrap();
    for (index, file) in ["a.gltf", "a.bin", "skin 1.png"].into_iter().enumerate() {
        fs::hard_link(folder.join(file), folder.join(format!("{index}.png"))).unwrap();
        for job in ["render", "bake"] {
            let errors = run(folder, &format!("{job} g.ron --mesh a.gltf -o {index}.png"), 1);
            assert!(errors.contains("input of this job") && errors.contains(file), "{errors}");
        }
    }
    run(folder, "render g.ron --mesh A.GLTF -o other.png", 0);
}

#[test]
fn a_shorter_bake_deletes_the_frames_that_it_no_longer_has_and_nothing_else() {
    for ending in ["png", "exr"] {
        let folder = folder_with(CLOCK);
        let (folder, name) = (folder.path(), |frame: u32| format!("f{frame:02}.{ending}"));
        let bake = |options: &str| run(folder, &format!("bake g.ron -o f##.{ending} {options}"), 0);
        bake("--frames 12");
        let [edited, locked, original, copy] = [7, 8, 9, 20].map(|it| folder.join(name(it)));
        image::open(&edited).unwrap().flipv().save(&edited).unwrap();
        make_read_only(&locked);
        fs::copy(original, copy).unwrap();
        run(folder, &format!("bake g.ron -o f3#.{ending} --sequence"), 0);
        bake("--frames 6 --range 0..2");
        assert_eq!(names_in(folder).len(), 15);
        bake("--frames 6");
        let kept = [0, 1, 2, 3, 4, 5, 7, 8, 20, 30].map(name);
        assert_eq!(names_in(folder), [&kept[..], &["g.ron".to_owned()]].concat());
    }
}

#[test]
fn a_frame_that_is_somebody_elses_is_replaced_only_by_force() {
    let folder = folder_with(CLOCK);
    let (folder, call) = (folder.path(), "bake g.ron -o f.png --sequence --frames 3");
    let frame = folder.join("f_0002.png");
    fs::write(&frame, "mine").unwrap();
    assert!(run(folder, call, 1).contains("f_0002.png: fxloom did not write it"));
    assert_eq!(names_in(folder), ["f_0002.png", "g.ron"]);
    run(folder, &format!("{call} --force"), 0);
    run(folder, &format!("{call} --time 0.5"), 0);

    fs::write(&frame, [fs::read(&frame).unwrap(), b"retouched".to_vec()].concat()).unwrap();
    assert!(run(folder, call, 1).contains("f_0002.png: it was edited"));
    make_read_only(&frame);
    for call in
        [&format!("{call} --force"), "bake g.ron -o f_0002.png", "render g.ron -o f_0002.png"]
    {
        assert!(run(folder, call, 1).contains("read-only"));
    }
    assert!(fs::read(&frame).unwrap().ends_with(b"retouched"));
}

#[cfg(target_os = "linux")]
#[test]
fn an_interrupted_bake_leaves_no_hidden_file() {
    use std::time::Duration;
    let within_a_minute = |is_done: &mut dyn FnMut() -> bool| {
        (0..6000).any(|_| {
            std::thread::sleep(Duration::from_millis(10));
            is_done()
        })
    };
    for (output, signal) in [
        ("f.gif", "INT"),
        ("f.gif", "KILL"),
        ("f##.png", "INT"),
        ("f##.png", "TERM"),
        ("f##.png", "KILL"),
    ] {
        let folder = folder_with(CLOCK);
        let (folder, call) = (folder.path(), format!("bake g.ron -o out/{output} --frames"));
        let bake = command(folder, &format!("{call} 1000000"));
        // A shell's background jobs ignore SIGINT, and the child would inherit that.
        let mut env = Command::new("env");
        env.current_dir(folder).arg("--default-signal").arg(bake.get_program());
        let mut child = env.args(bake.get_args()).spawn().unwrap();
        // A GIF has no name until it is whole.
        let first = folder.join(if output == "f.gif" { "out" } else { "out/f01.png" });
        if within_a_minute(&mut || first.exists()) {
            let script = format!("kill -{signal} {}", child.id());
            Command::new("sh").args(["-c", &script]).status().unwrap();
            within_a_minute(&mut || child.try_wait().unwrap().is_some());
        }
        child.kill().unwrap();
        let status = child.wait().unwrap().code();
        assert_eq!(status, (signal != "KILL").then_some(130), "{output}, {signal}");
        let names = || names_in(&folder.join("out"));
        if output == "f.gif" || signal != "KILL" {
            assert!(names().iter().all(|name| name.ends_with(".png")), "{signal}: {:?}", names());
        }
        run(folder, &format!("{call} 1"), 0);
        assert_eq!(names(), [output.replace('#', "0")], "{signal}");
    }
}
