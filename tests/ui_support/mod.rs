//! Drives the real editor through pointer and key events, with its settings in a temporary folder.
//!
//! Several test programs include this file, and each uses a part of it.
#![allow(dead_code)]

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use eframe::CreationContext;
use eframe::egui_wgpu::RendererOptions;
use egui::accesskit::Role;
use egui::{
    Event, Key, Modifiers, PointerButton, Pos2, Rect, ViewportCommand, ViewportEvent, ViewportId,
    vec2,
};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};
use fxloom::document::{self, Effect};
use fxloom::editor::OpenDocument;
use fxloom::ui::canvas::Canvas;
use fxloom::ui::commands::Command;
use fxloom::ui::{App, Pane};
use tempfile::TempDir;

/// Only a test that is going to fail waits this long.
const PATIENCE: Duration = Duration::from_secs(120);

pub const CTRL: Modifiers = Modifiers { ctrl: true, ..Modifiers::COMMAND };
pub const CTRL_SHIFT: Modifiers = Modifiers { shift: true, ..CTRL };

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Graphics {
    /// Everything but pictures works, and much faster.
    None,
    Gpu,
}

/// One user's disk: the editor's own folder, and one to work in. It outlives their windows.
#[derive(Clone)]
pub struct Desk(Arc<TempDir>);

impl Desk {
    pub fn new() -> Self {
        let desk = Self(Arc::new(tempfile::tempdir().unwrap()));
        std::fs::create_dir(desk.path("")).unwrap();
        desk
    }

    pub fn home(&self) -> PathBuf {
        self.0.path().join("home")
    }

    /// A place in the folder to work in.
    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().canonicalize().unwrap().join("work").join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, contents).unwrap();
        path
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// Starts a window of 1280×720 on these files. With none, it opens on an example.
    pub fn launch(&self, graphics: Graphics, files: &[&str]) -> Editor {
        let paths: Vec<PathBuf> = files.iter().map(|name| self.path(name)).collect();
        Editor::start(self.clone(), graphics, |creation| App::new(creation, &self.home(), &paths))
    }
}

pub struct Editor {
    pub harness: Harness<'static, App>,
    pub desk: Desk,
    device: Option<wgpu::Device>,
    modifiers: Modifiers,
    last_press: Option<Pos2>,
}

impl Editor {
    fn start(
        desk: Desk,
        graphics: Graphics,
        make: impl FnOnce(&CreationContext<'_>) -> App,
    ) -> Self {
        let builder = Harness::builder()
            .with_size([1280.0, 720.0])
            .with_step_dt(1.0 / 60.0)
            .with_max_steps(1);
        let builder = match graphics {
            Graphics::None => builder,
            Graphics::Gpu => builder
                .with_render_options(RendererOptions { dithering: false, ..Default::default() })
                .wgpu(),
        };
        let (mut theme, mut device) = (egui::ThemePreference::Dark, None);
        let harness = builder.build_eframe(|creation| {
            let app = make(creation);
            theme = creation.egui_ctx.options(|options| options.theme_preference);
            device = creation.wgpu_render_state.as_ref().map(|state| state.device.clone());
            app
        });
        // The harness puts its own theme over the one that the editor remembered.
        harness.ctx.set_theme(theme);
        let mut editor =
            Self { harness, desk, device, modifiers: Modifiers::NONE, last_press: None };
        editor.settle();
        editor
    }

    pub fn lose_device(&self) {
        let device = self.device.as_ref().expect("this window has no device");
        device.destroy();
        device.poll(wgpu::PollType::wait_indefinitely()).ok();
    }

    /// Moves the running editor to a new window and device.
    pub fn reopen(self) -> Self {
        let mut app = self.harness.into_state();
        Self::start(self.desk, Graphics::Gpu, |creation| {
            app.move_to_new_window(creation);
            app
        })
    }

    /// A new graph: one pass and no nodes.
    pub fn empty(graphics: Graphics) -> Self {
        Self::on_text(graphics, r#"Effect(version: 1, nodes: {}, passes: [(name: "main")])"#)
    }

    /// Opens `graph.ron`, which holds this text.
    pub fn on_text(graphics: Graphics, text: &str) -> Self {
        let desk = Desk::new();
        desk.write("graph.ron", text);
        let editor = desk.launch(graphics, &["graph.ron"]);
        assert!(editor.app().document().is_some(), "{:?}", document::read(text).err());
        editor
    }

    pub fn on_effect(graphics: Graphics, effect: &Effect) -> Self {
        Self::on_text(graphics, &document::write(effect))
    }

    pub fn app(&self) -> &App {
        self.harness.state()
    }

    pub fn document(&self) -> &OpenDocument {
        self.app().document().expect("no graph is in front")
    }

    pub fn document_mut(&mut self) -> &mut OpenDocument {
        self.harness.state_mut().document_mut().expect("no graph is in front")
    }

    pub fn effect(&self) -> &Effect {
        self.document().effect()
    }

    pub fn canvas(&self) -> &Canvas {
        self.app().canvas().expect("no graph is in front")
    }

    /// Where the node, or other card, with this layout key is on the screen.
    #[track_caller]
    pub fn card(&self, key: &str) -> Rect {
        let Rect { min, max } = self.document().graph_view().card(key).expect(key).rect;
        Rect::from_min_max(self.canvas().to_screen(min), self.canvas().to_screen(max))
    }

    /// A place on a card's title, to take hold of it by.
    #[track_caller]
    pub fn title(&self, key: &str) -> Pos2 {
        self.card(key).center_top() + vec2(0.0, 8.0 * self.canvas().zoom())
    }

    #[track_caller]
    pub fn input_pin(&self, key: &str, port: &str) -> Pos2 {
        let card = self.document().graph_view().card(key).expect(key);
        let row = card.inputs.iter().find(|row| row.name == port).expect(port);
        self.canvas().to_screen(card.input_pin(row))
    }

    /// The pin of a card's first output.
    #[track_caller]
    pub fn output_pin(&self, key: &str) -> Pos2 {
        let card = self.document().graph_view().card(key).expect(key);
        self.canvas().to_screen(card.output_pin(&card.outputs[0]))
    }

    #[track_caller]
    pub fn connect(&mut self, from: &str, to: &str, port: &str) {
        self.drag(self.output_pin(from), self.input_pin(to, port));
    }

    /// Adds a node through the search, with its corner near `at`, and returns its id.
    pub fn add(&mut self, at: Pos2, name: &str) -> String {
        self.hover(at);
        self.key(Key::Space);
        self.enter(name);
        self.document().selection().nodes.first().expect(name).clone()
    }

    pub fn run(&mut self, command: Command) {
        self.harness.state_mut().queue(command);
        self.settle();
    }

    pub fn reveal(&mut self, pane: Pane) {
        self.harness.state_mut().reveal(pane);
        self.settle();
    }

    /// Runs frames until popups have their size and the editor's own threads have finished.
    /// It does not wait for the preview's pipelines; use [`Self::wait_until`] for those.
    pub fn settle(&mut self) {
        self.harness.run_steps(2);
        self.wait_until("the editor's threads finish", |editor| !editor.app().is_working());
    }

    /// Runs frames until `is_done`, for what another thread or the disk brings about.
    pub fn wait_until(&mut self, what: &str, mut is_done: impl FnMut(&mut Self) -> bool) {
        let started = Instant::now();
        // Most jobs take a moment. A long one should not have to share its core with many frames.
        let mut pause = Duration::from_millis(2);
        while !is_done(self) {
            assert!(
                started.elapsed() < PATIENCE,
                "gave up waiting until {what}; on screen: {:?}",
                self.labels()
            );
            std::thread::sleep(pause);
            pause = (2 * pause).min(Duration::from_millis(20));
            self.harness.step();
        }
        self.harness.run_steps(2);
    }

    /// Moves the window's clock on without waiting.
    pub fn pass_time(&mut self, seconds: f64) {
        self.harness.input_mut().time = Some(self.harness.ctx.time() + seconds);
        self.harness.step();
    }

    /// How soon the last frame asked for another. [`Duration::MAX`] is never.
    pub fn repaint_delay(&self) -> Duration {
        self.harness.output().viewport_output[&ViewportId::ROOT].repaint_delay
    }

    /// Presses the window's own close button, and says whether the window would close.
    pub fn request_close(&mut self) -> bool {
        let viewports = &mut self.harness.input_mut().viewports;
        viewports.get_mut(&ViewportId::ROOT).unwrap().events.push(ViewportEvent::Close);
        self.harness.step();
        let closes = !self.sent(&ViewportCommand::CancelClose);
        self.settle();
        closes
    }

    /// Whether the last frame gave the window this command.
    pub fn sent(&self, command: &ViewportCommand) -> bool {
        self.harness.output().viewport_output[&ViewportId::ROOT].commands.contains(command)
    }

    /// Sends one event, and runs one frame.
    pub fn send(&mut self, event: Event) {
        self.harness.event(event);
        self.harness.step();
    }

    /// Holds these keys down until the next call.
    pub fn hold(&mut self, modifiers: Modifiers) {
        self.modifiers = modifiers;
        self.harness.input_mut().events.push(Event::ModifiersChanged(modifiers));
    }

    pub fn hover(&mut self, at: Pos2) {
        self.send(Event::PointerMoved(at));
    }

    /// Moves there and presses. Presses in one place never add up to a double click.
    pub fn press(&mut self, button: PointerButton, at: Pos2) {
        if self.last_press.replace(at).is_some_and(|last| last.distance(at) < 12.0) {
            self.pass_time(0.7);
        }
        self.hover(at);
        self.button(button, at, true);
    }

    pub fn release(&mut self, button: PointerButton, at: Pos2) {
        self.button(button, at, false);
        self.settle();
    }

    fn button(&mut self, button: PointerButton, pos: Pos2, pressed: bool) {
        self.send(Event::PointerButton { pos, button, pressed, modifiers: self.modifiers });
    }

    /// Moves the pointer in several steps, as a hand does.
    pub fn glide(&mut self, from: Pos2, to: Pos2) {
        for share in [0.25, 0.5, 0.75, 1.0] {
            self.hover(from.lerp(to, share));
        }
    }

    pub fn click_with(&mut self, button: PointerButton, at: Pos2) {
        self.press(button, at);
        self.release(button, at);
    }

    pub fn click_at(&mut self, at: Pos2) {
        self.click_with(PointerButton::Primary, at);
    }

    pub fn double_click_at(&mut self, at: Pos2) {
        self.pass_time(0.7);
        self.press(PointerButton::Primary, at);
        self.button(PointerButton::Primary, at, false);
        self.button(PointerButton::Primary, at, true);
        self.release(PointerButton::Primary, at);
    }

    pub fn drag_with(&mut self, button: PointerButton, from: Pos2, to: Pos2) {
        self.press(button, from);
        self.glide(from, to);
        self.release(button, to);
    }

    pub fn drag(&mut self, from: Pos2, to: Pos2) {
        self.drag_with(PointerButton::Primary, from, to);
    }

    /// Clicks the widget with this name for screen readers.
    #[track_caller]
    pub fn click(&mut self, label: &str) {
        self.click_at(self.rect(label).center());
    }

    /// Clicks each in turn, as down a menu.
    #[track_caller]
    pub fn choose(&mut self, labels: &[&str]) {
        for label in labels {
            self.click(label);
        }
    }

    /// Where the widget with this name is. Of several, it takes the last drawn that is not plain text.
    #[track_caller]
    pub fn rect(&self, label: &str) -> Rect {
        let found = self
            .harness
            .query_all_by_label(label)
            .max_by_key(|it| it.accesskit_node().role() != Role::Label);
        found
            .unwrap_or_else(|| {
                panic!("nothing is called {label:?}; on screen: {:?}", self.labels())
            })
            .rect()
    }

    /// Every name and line of text on screen.
    pub fn labels(&self) -> Vec<String> {
        let nodes = self.harness.root().children_recursive().map(|node| node.accesskit_node());
        let texts = nodes.filter(|node| node.role() != Role::TextRun);
        texts
            .filter_map(|node| node.label().or(node.value()))
            .filter(|text| !text.is_empty())
            .collect()
    }

    /// Whether any name or line of text on screen contains `part`.
    pub fn shows(&self, part: &str) -> bool {
        self.labels().iter().any(|label| label.contains(part))
    }

    /// Whether all of `text` is drawn, with nothing cut from it or clipped.
    pub fn paints(&self, text: &str) -> bool {
        self.harness.output().shapes.iter().any(|clipped| match &clipped.shape {
            egui::Shape::Text(shape) if shape.galley.text() == text && !shape.galley.elided => {
                clipped.clip_rect.expand(1.0).contains_rect(shape.visual_bounding_rect())
            }
            _ => false,
        })
    }

    pub fn key(&mut self, key: Key) {
        self.chord(self.modifiers, key);
    }

    pub fn chord(&mut self, modifiers: Modifiers, key: Key) {
        let held = self.modifiers;
        let event =
            |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
        self.hold(modifiers);
        self.send(event(true));
        self.hold(held);
        self.send(event(false));
        self.settle();
    }

    pub fn type_text(&mut self, text: &str) {
        self.send(Event::Text(text.to_owned()));
        self.harness.step();
    }

    /// Types, then presses Enter.
    pub fn enter(&mut self, text: &str) {
        self.type_text(text);
        self.key(Key::Enter);
    }

    /// Answers the open file dialog with a place in the folder to work in.
    pub fn enter_path(&mut self, name: &str) {
        let path = self.desk.path(name);
        self.enter(path.to_str().unwrap());
    }

    pub fn drop_file(&mut self, path: &Path) {
        self.let_go_of(path);
        self.pass_time(1.0);
        self.settle();
    }

    /// As a desktop does it: the window learns where the pointer is only after the drop.
    pub fn drop_file_at(&mut self, path: &Path, at: Pos2) {
        self.send(Event::PointerGone);
        self.let_go_of(path);
        self.hover(at);
        self.settle();
    }

    fn let_go_of(&mut self, path: &Path) {
        self.harness.input_mut().dropped_files.push(Arc::new(Dropped(path.to_owned())));
        self.harness.step();
    }

    /// The whole window, without a pointer. It needs [`Graphics::Gpu`].
    pub fn screenshot(&mut self) -> image::RgbaImage {
        self.send(Event::PointerGone);
        self.harness.step();
        self.harness.render().unwrap()
    }
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}
