//! Saving never leaves less than there was, and paths follow a file to another folder.

use std::fs;
use std::path::Path;

use fxloom::document::{Effect, link_path, load, read, save, save_text, write};

use crate::{DISC, disc};

fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

#[test]
fn a_saved_file_loads_again_and_is_alone_in_its_folder() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("火焰 outline.ron");
    save(&Effect::default(), &path).unwrap();
    save(&disc(), &path).unwrap();
    assert_eq!(load(&path).unwrap(), disc());
    assert_eq!(names_in(folder.path()), ["火焰 outline.ron"]);
}

#[test]
fn a_read_only_or_newer_file_is_not_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let (locked, newer) = (folder.path().join("locked.ron"), folder.path().join("newer.ron"));
    fs::write(&locked, DISC).unwrap();
    let mut permissions = fs::metadata(&locked).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&locked, permissions).unwrap();
    fs::write(&newer, DISC.replace("version: 1", "version: 3")).unwrap();
    for (path, cause) in
        [(&locked, "locked.ron: cannot write it: it is read-only"), (&newer, "version 3")]
    {
        let before = fs::read(path).unwrap();
        let error = save(&Effect::default(), path).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
        assert_eq!(fs::read(path).unwrap(), before);
    }
    assert!(save(&disc(), folder.path()).is_err());
    assert_eq!(names_in(folder.path()).len(), 2);
}

#[test]
fn a_file_is_not_replaced_by_one_too_large_to_open() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.ron");
    fs::write(&path, DISC).unwrap();
    let error = save_text(&(write(&disc()) + &" ".repeat(64 << 20)), &path).unwrap_err();
    assert!(error.to_string().contains("64 MiB"), "{error}");
    assert_eq!(fs::read_to_string(&path).unwrap(), DISC);
}

#[cfg(unix)]
#[test]
fn saving_follows_links_and_keeps_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let (link, real) = (folder.path().join("link.ron"), folder.path().join("real.ron"));
    symlink("real.ron", &link).unwrap();
    save(&Effect::default(), &link).unwrap();
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    save(&disc(), &link).unwrap();
    assert!(link.is_symlink());
    assert_eq!(load(&real).unwrap(), disc());
    assert_eq!(fs::metadata(&real).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn unreadable_files_are_named_with_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.ron");
    let error = || load(&path).unwrap_err().to_string();
    assert!(error().contains("a.ron: cannot read it"));
    fs::write(&path, b"Effect(\n    // caf\xe9\n)").unwrap();
    assert!(error().contains("a.ron:2: this is not UTF-8"));
    fs::File::create(&path).unwrap().set_len(1 << 30).unwrap();
    assert!(error().contains("over the limit of 64 MiB"));
}

#[test]
fn relinking_keeps_every_relative_path_on_its_file() {
    let text = r#"(version: 1,
        params: {"p": (value: Texture(path: "P/p.png")), "built in": (value: Texture()),
                 "fixed": (value: Texture(path: "/art/a.png")), "drive": (value: Texture(path: "D:/a.png"))},
        nodes: {"t": (kind: "texture", inputs: {"value": Texture(path: "P/t.png")}),
                "file": (kind: "subgraph", settings: {"graph": Text("P/s.ron")}),
                "inner": (kind: "subgraph", settings: {"graph": Text("s")})},
        subgraphs: {"s": (outputs: [(name: "o", input: Texture(path: "P/o.png"))])},
        passes: [], exports: (folders: {"godot": "P/out"}),
        bakes: {"P/sheet.png": (frames: 4, /* mine */ atlas: "fx")},
        scene: (mesh: File("P/m.obj"), background: Image("P/b.png")))"#;
    let with_prefix = |prefix: &str| read(&text.replace("P/", prefix)).unwrap();
    let root = tempfile::tempdir().unwrap();
    let [first, second, third] =
        ["fx", "other/deep", "fx/not yet made"].map(|it| root.path().join(it));
    [&first, &second].iter().for_each(|folder| fs::create_dir_all(folder).unwrap());
    let mut effect = with_prefix("");
    for (from, to, prefix) in
        [(&first, &second, "../../fx/"), (&second, &third, "../"), (&third, &first, "")]
    {
        effect.relink(from, to);
        assert_eq!(write(&effect), write(&with_prefix(prefix)));
    }
}

#[cfg(unix)]
#[test]
fn a_link_out_of_a_linked_folder_reaches_the_file() {
    let root = tempfile::tempdir().unwrap();
    let (image, shortcut) = (root.path().join("a.png"), root.path().join("shortcut"));
    fs::write(&image, "").unwrap();
    fs::create_dir_all(root.path().join("real/deep")).unwrap();
    std::os::unix::fs::symlink("real/deep", &shortcut).unwrap();
    assert_eq!(link_path(&image, &shortcut), "../../a.png");
    assert_eq!(link_path(&shortcut.join("b.png"), root.path()), "shortcut/b.png");
}
