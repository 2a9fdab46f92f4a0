//! What all commands share.

use crate::{Folder, GRAPH, Outcome};

const COMMANDS: [&str; 7] = ["check", "fmt", "nodes", "export", "import", "render", "bake"];

#[test]
fn a_wrong_call_exits_with_2() {
    let folder = Folder::with(&[("a.ron", GRAPH)]);
    for call in ["check", "fmt --check", "check --fast a.ron", "completions dos", "--nothing"] {
        folder.run(call).exits(2).complains("error:", &[]);
    }
    folder.run("chek a.ron").exits(2).complains("\"chek\"", &["did you mean \"check\"?"]);
}

#[test]
fn help_and_completions_name_every_command() {
    let folder = Folder::with(&[]);
    for call in ["--help", "completions bash", "completions zsh", "completions powershell"] {
        let text = folder.run(call).exits(0).out;
        for command in COMMANDS {
            assert!(text.contains(command), "{call}: {command}");
        }
    }
}

#[test]
fn the_manual_has_every_option() {
    let folder = Folder::with(&[]);
    let manual = concat!(
        include_str!("../../docs/cli.md"),
        include_str!("../../docs/baking.md"),
        include_str!("../../docs/importing.md")
    );
    for command in COMMANDS {
        let help = folder.run(&format!("{command} --help")).exits(0).out;
        let words = help.split(|letter: char| !letter.is_alphanumeric() && letter != '-');
        for option in words.filter(|word| word.starts_with("--")) {
            assert!(manual.contains(option), "{command} {option}");
        }
    }
}

#[test]
fn a_reader_that_has_left_changes_no_status() {
    let folder = Folder::with(&[("good.ron", GRAPH), ("bad.ron", "(")]);
    for (call, status) in
        [("nodes --json", 0), ("completions bash", 0), ("check good.ron bad.ron", 1)]
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = folder.fxloom(call);
        Outcome::of(command.stdout(writer.try_clone().unwrap()).stderr(writer)).exits(status);
    }
}

#[cfg(all(feature = "editor", target_os = "linux"))]
#[test]
fn the_editor_says_that_it_has_no_display() {
    Folder::with(&[("a.ron", GRAPH)]).run("a.ron").exits(1).complains("", &["display"]);
}
