//! The value editors and the panels, through pointer and key events in the whole editor.
#![cfg(feature = "editor")]

mod animate;
mod bake;
mod buffers;
mod inspector;
mod keys;
mod layers;
mod numbers;
mod params;
mod passes;
mod picker;
mod preview;
mod random;
mod scene;
mod sky;
mod time;
mod timeline;
#[path = "../ui_support/mod.rs"]
mod ui_support;
mod values;
mod variants;

use egui::{Pos2, Vec2};
use fxloom::document::{self, Effect, Input, Port, Scope};
use fxloom::render::Status;
use fxloom::types::{ColorSpace, Curve, Value};
use fxloom::ui::Pane;
use ui_support::{Editor, Graphics};

/// A disc in UV, which does not change with time.
const DISC: &str = r#"Effect(
    version: 1,
    color_space: Gamma,
    params: {
        "size": (value: Float(0.3), range: (0.0, 1.0), order: 0),
        "gain": (value: Float(1.0), order: 1),
        "middle": (value: Vec2(0.5, 0.5), role: Point, order: 2),
        "tint": (value: Color(1.0, 0.4, 0.2, 1.0), order: 3),
    },
    nodes: {
        "disc": (kind: "circle", inputs: {"center": Param("middle"), "radius": Param("size")}),
        "paint": (kind: "multiply", inputs: {"a": Link("disc"), "b": Param("tint")}),
        "boost": (kind: "multiply", inputs: {"a": Link("paint"), "b": Param("gain")}),
    },
    passes: [(name: "main", inputs: {"color": Link("boost")})],
)"#;

/// A one-shot disc with two tracks: Size, a curve of three keys, and Heat, a gradient.
const BURST: &str = r#"Effect(
    version: 2,
    color_space: Gamma,
    duration: 0.8,
    playback: Once,
    nodes: {
        "progress": (kind: "progress"),
        "size": (kind: "curve", inputs: {
            "curve": Curve(points: [(0.0, 0.0), (0.5, 0.25), (1.0, 0.5)]),
            "t": Link("progress"),
        }),
        "heat": (kind: "gradient", inputs: {"t": Link("progress")}),
        "disc": (kind: "circle", inputs: {"radius": Link("size")}),
        "paint": (kind: "multiply", inputs: {"a": Link("disc"), "b": Link("heat")}),
    },
    passes: [(name: "main", inputs: {"color": Link("paint")})],
)"#;

fn burst() -> Effect {
    document::read(BURST).unwrap()
}

fn disc() -> Effect {
    document::read(DISC).unwrap()
}

fn open(effect: &Effect, pane: Pane) -> Editor {
    let mut editor = Editor::on_effect(Graphics::None, effect);
    editor.reveal(pane);
    editor
}

/// With the first picture drawn.
fn open_drawn(effect: &Effect, pane: Pane) -> Editor {
    let mut editor = Editor::on_effect(Graphics::Gpu, effect);
    editor.reveal(pane);
    editor.wait_for_picture();
    editor
}

impl Editor {
    fn param(&self, name: &str) -> Value {
        self.document().graph().params[name].value.clone()
    }

    fn number(&self, name: &str) -> f32 {
        match self.param(name) {
            Value::Float(number) => number,
            other => panic!("{name} is {other:?}"),
        }
    }

    fn tint(&self) -> [f32; 4] {
        self.param("tint").numbers(ColorSpace::Gamma).unwrap()
    }

    fn pass_names(&self) -> Vec<&str> {
        self.effect().passes.iter().map(|pass| pass.name.as_str()).collect()
    }

    fn input(&self, node: &str, port: &str) -> Option<Input> {
        self.effect().input(&Scope::Root, &Port::node(node, port)).cloned()
    }

    fn curve(&self, node: &str) -> Curve {
        match self.input(node, "curve") {
            Some(Input::Value(Value::Curve(curve))) => curve,
            other => panic!("{node} has {other:?}"),
        }
    }

    fn time(&self) -> f32 {
        self.app().panels().unwrap().time() as f32
    }

    /// The x of this progress in the timeline, while that is not zoomed.
    fn x_at(&self, progress: f32) -> f32 {
        let ruler = self.rect("Ruler");
        egui::lerp(ruler.left() + 30.0..=ruler.right() - 14.0, progress)
    }

    fn scrub(&mut self, progress: f32) {
        self.click_at(Pos2::new(self.x_at(progress), self.rect("Ruler").bottom() - 4.0));
    }

    /// Scrolls the widget into view.
    #[track_caller]
    fn seek(&mut self, label: &str) -> egui::Rect {
        use egui_kittest::kittest::Queryable;
        self.rect(label);
        self.harness.query_all_by_label(label).last().unwrap().scroll_to_me();
        self.settle();
        self.rect(label)
    }

    #[track_caller]
    fn tap(&mut self, label: &str) {
        let rect = self.seek(label);
        self.click_at(rect.center());
    }

    #[track_caller]
    fn pick(&mut self, menu: &str, option: &str) {
        self.tap(menu);
        self.click(option);
    }

    /// Clicks a field, types over what it holds and presses Enter.
    #[track_caller]
    fn fill(&mut self, label: &str, text: &str) {
        self.tap(label);
        self.enter(text);
    }

    #[track_caller]
    fn drag_by(&mut self, label: &str, travel: impl Into<Vec2>) {
        let from = self.seek(label).center();
        self.drag(from, from + travel.into());
    }

    /// A place in a widget, as shares of it from its top-left corner.
    #[track_caller]
    fn within(&self, label: &str, shares: [f32; 2]) -> Pos2 {
        self.rect(label).lerp_inside(Vec2::from(shares))
    }

    fn select(&mut self, key: &str) {
        self.click_at(self.title(key));
        assert!(self.document().selection().nodes.contains(key));
    }

    /// Undoes everything, and says how many steps that took.
    fn undo_all(&mut self) -> usize {
        let mut steps = 0;
        while self.document().history().undo_label().is_some() {
            self.document_mut().undo();
            steps += 1;
        }
        self.settle();
        steps
    }

    fn renderer(&self) -> &fxloom::render::Preview {
        self.app().panels().unwrap().renderer().expect("the preview is not in view")
    }

    fn wait_for_picture(&mut self) {
        self.settle();
        self.wait_until("the preview is drawn", |editor| {
            *editor.renderer().status() == Status::Ready
        });
    }

    /// Where a point of a square flat picture is, before any pan or zoom.
    fn at_uv(&self, [u, v]: [f32; 2]) -> Pos2 {
        let view = self.rect("Preview picture");
        view.center() + Vec2::new(u - 0.5, 0.5 - v) * (view.size().min_elem() - 12.0)
    }

    fn color_at(&mut self, at: Pos2) -> [u8; 3] {
        let [r, g, b, _] = self.screenshot().get_pixel(at.x as u32, at.y as u32).0;
        [r, g, b]
    }
}

#[track_caller]
fn assert_near(got: f32, expected: f32, tolerance: f32) {
    assert!((got - expected).abs() <= tolerance, "{got} is not within {tolerance} of {expected}");
}
