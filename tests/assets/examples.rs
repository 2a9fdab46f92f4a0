use std::fs;

use fxloom::assets::Example;

#[test]
fn an_example_unpacks_with_its_own_files_and_overwrites_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let example = Example::named("foliage_wind").unwrap();
    assert_eq!(example.title(), "Foliage wind");

    let graph = example.unpack(folder.path()).unwrap();
    assert_eq!(fs::read_to_string(&graph).unwrap(), example.text);
    assert!(folder.path().join("textures/plant.png").is_file());
    assert!(folder.path().join("meshes/meadow.obj").is_file());
    assert!(!folder.path().join("textures/knight.png").exists());

    fs::write(&graph, "edited").unwrap();
    example.unpack(folder.path()).unwrap();
    assert_eq!(fs::read_to_string(&graph).unwrap(), "edited");
}
