//! When a material that the engine saved over is merged, whatever the engine.

use std::fs;
use std::path::Path;

use fxloom::export::{File, Merge, Plan, Target};

use crate::support::{export_from, grey};

/// A material of one value a line.
fn by_line(Merge { earlier, found, wanted, .. }: Merge<'_>) -> Option<String> {
    if found.lines().count() != wanted.lines().count() {
        return None;
    }
    let lines = found.lines().zip(earlier.unwrap_or("?\n?").lines()).zip(wanted.lines());
    let merged =
        lines.map(|((found, earlier), wanted)| if found == earlier { wanted } else { found });
    Some(Vec::from_iter(merged).join("\n"))
}

fn plan(folder: &Path, material: &str) -> Plan {
    let mut bundle = export_from(folder, "fire", &grey(0.5), Target::Glsl).unwrap();
    bundle.files.push(File::text("fire.material", material).merged_by(by_line));
    Plan::new(&bundle, folder).unwrap()
}

#[test]
fn a_tuned_value_stays_through_any_number_of_exports_and_the_others_follow() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, file) = (folder.path(), folder.path().join("fire.material"));
    plan(folder, "a1\nb1").write().unwrap();
    fs::write(&file, "tuned\nb1").unwrap();
    assert_eq!(plan(folder, "a1\nb1").written().count(), 0);
    for (wanted, merged) in
        [("a1\nb2", "tuned\nb2"), ("a3\nb3", "tuned\nb3"), ("a4\nb3", "tuned\nb3")]
    {
        plan(folder, wanted).overwrite().unwrap();
        assert_eq!(fs::read_to_string(&file).unwrap(), merged);
        assert_eq!(plan(folder, wanted).written().count(), 0);
    }
}

#[test]
fn a_material_that_cannot_be_read_or_is_not_ours_needs_consent() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, file) = (folder.path(), folder.path().join("fire.material"));
    fs::write(&file, "some\none's").unwrap();
    assert!(plan(folder, "a1\nb1").write().is_err());
    fs::remove_file(&file).unwrap();
    plan(folder, "a1\nb1").write().unwrap();
    fs::write(&file, "damaged").unwrap();
    plan(folder, "a1\nb1").write().unwrap();
    assert!(plan(folder, "a2\nb1").write().is_err());
    assert_eq!(fs::read_to_string(&file).unwrap(), "damaged");
}
