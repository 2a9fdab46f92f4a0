//! Sends effects through compilers that are not ours.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use fxloom::document::Effect;
use fxloom::export::{Plan, Source, Target, export};
use fxloom::library::Library;
use naga::valid::{Capabilities, ValidationFlags, Validator};
use serde_json::json;

use crate::{browser, hlsl};

/// Effects named `e0`, `e1` and so on, whose files stay in `target/tmp/languages`.
pub struct Trial {
    folder: PathBuf,
    effects: Vec<(String, Effect)>,
}

impl Trial {
    pub fn new(name: &str, effects: impl IntoIterator<Item = Effect>) -> Self {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("languages").join(name);
        if folder.exists() {
            fs::remove_dir_all(&folder).unwrap();
        }
        fs::create_dir_all(&folder).unwrap();
        let named =
            effects.into_iter().enumerate().map(|(index, effect)| (format!("e{index}"), effect));
        Self { folder, effects: named.collect() }
    }

    /// What naga, glslang and, for these targets, Chromium complain of.
    pub fn complaints(&self, in_browser: &[Target]) -> Vec<String> {
        let exported = [Target::Wgsl, Target::Glsl];
        for target in exported.iter().chain(in_browser.iter().filter(|it| !exported.contains(it))) {
            self.export(*target);
        }
        let mut complaints = Vec::new();
        for (name, effect) in &self.effects {
            let file = |ending: &str| format!("{name}.{ending}");
            complaints.extend(self.naga(&file("wgsl")));
            complaints.extend(self.run("glslangValidator", &["-l", &file("vert"), &file("frag")]));
            for (stage, text) in ["vert", "frag"].into_iter().zip(hlsl::stages(effect)) {
                let file = file(&format!("{stage}.hlsl"));
                fs::write(self.folder.join(&file), text).unwrap();
                let flags = [
                    "-D", "-V", "-Od", "-e", "main", "--amb", "--aml", "-o", "out.spv", "-S",
                    stage, &file,
                ];
                complaints.extend(self.run("glslangValidator", &flags));
            }
        }
        complaints.extend(self.chromium(in_browser));
        complaints
    }

    pub fn export(&self, target: Target) {
        for (name, effect) in &self.effects {
            let source = Source { effect, library: Library::builtin(), name, folder: &self.folder };
            let bundle =
                export(source, target).unwrap_or_else(|faults| panic!("{name}: {faults:#?}"));
            Plan::new(&bundle, &self.folder).unwrap().write().unwrap();
        }
    }

    pub fn naga(&self, file: &str) -> Option<String> {
        let text = fs::read_to_string(self.folder.join(file)).unwrap();
        let mut validator = Validator::new(ValidationFlags::all(), Capabilities::empty());
        match naga::front::wgsl::parse_str(&text) {
            Ok(module) => {
                validator.validate(&module).err().map(|it| it.emit_to_string_with_path(&text, file))
            }
            Err(error) => Some(error.emit_to_string_with_path(&text, file)),
        }
    }

    /// What a program prints, if it fails.
    pub fn run(&self, program: &str, arguments: &[&str]) -> Option<String> {
        let output = Command::new(program)
            .args(arguments)
            .current_dir(&self.folder)
            .output()
            .expect(program);
        (!output.status.success())
            .then(|| String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned())
    }

    pub fn chromium(&self, targets: &[Target]) -> Vec<String> {
        let pairs = targets
            .iter()
            .flat_map(|target| self.effects.iter().map(move |(name, _)| (name, target)));
        let cases =
            pairs.clone().map(|(name, target)| json!({"name": name, "target": target.name()}));
        let complaints = browser::run(
            &["browser/run.js", "languages/compile.js"],
            &self.folder,
            cases.collect(),
        );
        let failed = pairs.zip(complaints).filter(|(_, complaint)| !complaint.is_empty());
        failed
            .map(|((name, target), complaint)| {
                format!("{name} as {target} in Chromium: {complaint}")
            })
            .collect()
    }

    pub fn edit(&self, file: &str, change: impl FnOnce(String) -> String) {
        let path = self.folder.join(file);
        fs::write(&path, change(fs::read_to_string(&path).unwrap())).unwrap();
    }

    #[track_caller]
    pub fn assert_compiles(&self, in_browser: &[Target]) {
        assert!(!self.effects.is_empty());
        let complaints = self.complaints(in_browser);
        assert!(complaints.is_empty(), "{}\nsee {}", complaints.join("\n"), self.folder.display());
    }
}
