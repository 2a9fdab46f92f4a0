//! One table serves the menus, the palette, the keyboard and the manual.

use std::collections::BTreeSet;
use std::time::Duration;

use egui::{Key, Theme};
use fxloom::editor::GraphCommand;
use fxloom::ui::Pane;
use fxloom::ui::commands::{Command, Item, entries, menus};
use fxloom::ui::panels::PanelCommand;

use crate::ui_support::{CTRL, Editor, Graphics};
use crate::{DISC, assert_shows, on_disc, tabs};

#[test]
fn every_command_has_one_entry_and_every_key_one_command() {
    let panes = Pane::ALL.into_iter().filter(|pane| *pane != Pane::Graph).map(Command::TogglePane);
    let wanted = GraphCommand::ALL
        .map(Command::Graph)
        .into_iter()
        .chain(PanelCommand::ALL.map(Command::Panel));
    for command in wanted.chain(panes) {
        assert_eq!(entries().filter(|entry| entry.command == command).count(), 1, "{command:?}");
    }
    let mut seen = BTreeSet::new();
    for keys in entries().flat_map(|entry| entry.keys) {
        assert!(seen.insert(keys), "{keys} has two commands");
        let key = keys
            .trim_start_matches("Ctrl+")
            .trim_start_matches("Alt+")
            .trim_start_matches("Shift+");
        assert!(Key::from_name(key).is_some(), "{keys} names no key");
    }
}

#[test]
fn the_manual_lists_every_shortcut() {
    let mut table = "| Menu | Command | Keys |\n|---|---|---|\n".to_owned();
    for menu in menus() {
        let listed = menu.entries().into_iter().filter(|entry| !entry.keys.is_empty());
        for (index, entry) in listed.enumerate() {
            let keys: Vec<_> = entry.keys.iter().map(|keys| format!("`{keys}`")).collect();
            let (menu, title) = (if index == 0 { menu.title } else { "" }, entry.command.title());
            table +=
                &format!("| {menu} | {} | {} |\n", title.trim_end_matches('…'), keys.join(" "));
        }
    }
    let manual = include_str!("../../docs/editor.md").replace('\r', "");
    assert!(manual.ends_with(&table), "docs/editor.md should end with:\n{table}");
}

#[test]
fn every_menu_shows_its_entries_inside_the_window() {
    let mut editor = on_disc();
    for menu in menus() {
        editor.click(menu.title);
        for item in &menu.items {
            let title = match item {
                Item::Entry(entry) => entry.command.title(),
                Item::Submenu(menu) => menu.title.to_owned(),
                _ => continue,
            };
            assert!(
                editor.harness.ctx.content_rect().contains_rect(editor.rect(&title)),
                "{title}"
            );
        }
        editor.key(Key::Escape);
    }
}

#[test]
fn the_palette_finds_commands_and_examples_by_a_few_letters() {
    let mut editor = on_disc();
    editor.chord(CTRL, Key::P);
    editor.enter("sel all");
    assert_eq!(editor.document().selection().node_ids().count(), 3);

    editor.key(Key::F3);
    editor.enter("planar sh");
    assert_eq!(tabs(&editor), ["graph", "planar_shadow"]);

    editor.chord(CTRL, Key::P);
    editor.type_text("theme");
    editor.key(Key::ArrowDown);
    editor.key(Key::Enter);
    assert_eq!(editor.harness.ctx.theme(), Theme::Light);

    editor.chord(CTRL, Key::P);
    editor.enter("zzzz");
    assert_shows(&editor, "Nothing matches");
    editor.key(Key::Escape);
    assert!(!editor.shows("Nothing matches"));
}

#[test]
fn keys_do_not_reach_the_graph_from_a_dialog_or_menu() {
    let mut editor = on_disc();
    editor.chord(CTRL, Key::A);
    for (modifiers, key) in [(CTRL, Key::P), (CTRL, Key::O), (egui::Modifiers::NONE, Key::F1)] {
        editor.chord(modifiers, key);
        editor.key(Key::X);
        editor.key(Key::Backspace);
        editor.key(Key::Escape);
        assert_eq!(editor.effect().graph.nodes.len(), 3, "after {key:?}");
    }
    editor.click("Edit");
    editor.key(Key::X);
    editor.key(Key::Escape);
    assert_eq!(editor.effect().graph.nodes.len(), 3);
    editor.chord(CTRL, Key::A);
    editor.key(Key::X);
    assert_eq!(editor.effect().graph.nodes.len(), 0);
}

#[test]
fn save_takes_what_is_still_being_typed() {
    let text = DISC.replace("nodes: {", r#"params: {"glow": (value: Float(1.0))}, nodes: {"#);
    let mut editor = Editor::on_text(Graphics::None, &text);
    editor.click("glow");
    editor.type_text("0,625");
    editor.chord(CTRL, Key::S);
    assert!(editor.desk.read("graph.ron").contains("Float(0.625)"));
}

#[test]
fn the_window_is_idle_when_nothing_moves() {
    let mut still = Editor::on_text(Graphics::Gpu, DISC);
    let mut paused =
        Editor::on_text(Graphics::Gpu, &DISC.replace(r#"(kind: "uv")"#, r#"(kind: "time")"#));
    crate::wait_for_preview(&mut paused);
    paused.harness.run_steps(10);
    assert!(paused.repaint_delay() < Duration::from_millis(100));
    paused.key(Key::P);
    for editor in [&mut still, &mut paused] {
        for pane in Pane::ALL {
            editor.reveal(pane);
            editor.pass_time(1.0);
            editor.wait_until("the window rests", |editor| editor.repaint_delay() == Duration::MAX);
        }
        editor.wait_until("the window stays at rest", |editor| {
            (0..10).all(|_| {
                editor.harness.step();
                editor.repaint_delay() == Duration::MAX
            })
        });
    }
}

#[test]
fn chinese_and_icons_have_their_own_glyphs() {
    let mut editor = on_disc();
    let font = egui::FontId::proportional(20.0);
    editor.wait_until("the system's Chinese font is loaded", |editor| {
        editor.harness.ctx.fonts_mut(|fonts| fonts.has_glyphs(&font, "火焰描边"))
    });
    // Inter has letters of its own at the first of these code points, and none at the second.
    let icons = [fxloom::ui::theme::icon::ARROW_UP, fxloom::ui::theme::icon::X];
    let widths = icons.map(|icon| {
        editor.harness.ctx.fonts_mut(|fonts| fonts.glyph_width(&font, icon.chars().next().unwrap()))
    });
    assert_eq!(widths[0], widths[1]);
}

#[test]
fn chinese_from_an_input_method_names_a_node_and_is_saved() {
    let mut editor = on_disc();
    editor.document_mut().select(fxloom::editor::Selection::of_nodes(["edge"]));
    editor.key(Key::F2);
    editor.send(egui::Event::Ime(egui::ImeEvent::Commit("火焰边缘".into())));
    editor.key(Key::Enter);
    editor.chord(CTRL, Key::S);
    assert_eq!(
        crate::saved(&editor, "graph.ron").graph.nodes["edge"].label.as_deref(),
        Some("火焰边缘")
    );
}
