//! The editor's preview: what it builds, what it keeps and what it survives.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use fxloom::compile::{Op, Program};
use fxloom::document::{Effect, Scene, SceneMesh};
use fxloom::render::{Gpu, Preview, RenderError, Shot, Status, Window};

use crate::support::*;

struct Panel {
    gpu: Gpu,
    preview: Preview,
    frames: Frames,
    scene: Scene,
    folder: PathBuf,
    time: f64,
    window: Window,
    highlights: bool,
}

impl Panel {
    fn on(gpu: Gpu) -> Self {
        let (frames, wake) = Frames::with_waker();
        let (scene, folder, window) = Default::default();
        let preview = Preview::new(&gpu, wake);
        Self { gpu, preview, frames, scene, folder, time: 0.0, window, highlights: false }
    }

    /// One frame, and the bytes that it shows.
    fn frame(&mut self, program: &Arc<Program>) -> Option<Vec<[u8; 4]>> {
        let shot = Shot::new(program, &self.scene, &self.folder, [8, 8], self.time);
        let screen = self.preview.draw(&Shot { window: self.window, ..shot }, self.highlights)?;
        Some(self.gpu.read(screen).unwrap())
    }

    fn settle(&mut self, program: &Arc<Program>) -> Option<Vec<[u8; 4]>> {
        let Self { preview, scene, folder, .. } = self;
        self.frames.until(|| {
            preview.draw(&Shot::new(program, scene, folder, [8, 8], self.time), false);
            (*preview.status() != Status::Building).then_some(())
        });
        self.frame(program)
    }

    fn corner(&mut self, program: &Arc<Program>) -> [u8; 4] {
        self.settle(program).unwrap()[0]
    }
}

fn of_node(kind: &str, inputs: &str) -> Effect {
    effect(&format!(
        r#"color_space: Gamma,
        nodes: {{"uv": (kind: "uv"), "time": (kind: "time"), "it": (kind: "{kind}", inputs: {{{inputs}}})}},
        passes: [(name: "main", inputs: {{"color": Link("it")}})]"#
    ))
}

fn arithmetic(kind: &str, a: f32, b: f32) -> Arc<Program> {
    program(&of_node(kind, &format!(r#""a": Float({a}), "b": Float({b})"#)))
}

#[test]
fn dragging_a_value_moving_a_node_and_undoing_build_nothing() {
    let mut panel = Panel::on(gpu());
    assert_eq!(panel.corner(&arithmetic("add", 0.2, 0.2)), [102, 102, 102, 255]);
    assert_eq!(panel.frame(&arithmetic("add", 0.2, 0.6)).unwrap()[0], [204, 204, 204, 255]);
    let mut moved = of_node("add", r#""a": Float(0), "b": Float(1)"#);
    moved.graph.layout.insert("it".into(), [40, 80]);
    assert_eq!(panel.frame(&program(&moved)).unwrap()[0], [255; 4]);
    assert_eq!(panel.preview.pipelines_built(), 1);

    assert_eq!(panel.corner(&arithmetic("multiply", 0.5, 0.4)), [51, 51, 51, 255]);
    assert_eq!(panel.frame(&arithmetic("add", 0.2, 0.2)).unwrap()[0], [102, 102, 102, 255]);
    assert_eq!((panel.preview.status(), panel.preview.pipelines_built()), (&Status::Ready, 2));
}

#[test]
fn the_last_good_picture_stays_while_the_next_is_built() {
    let mut panel = Panel::on(gpu());
    let before = panel.settle(&arithmetic("add", 0.2, 0.2));
    let rewired = arithmetic("subtract", 1.0, 0.2);
    assert_eq!(panel.frame(&rewired), before);
    assert_eq!(*panel.preview.status(), Status::Building);
    assert_eq!(panel.corner(&rewired), [204, 204, 204, 255]);
}

#[test]
fn it_draws_again_only_when_the_picture_would_differ() {
    let mut panel = Panel::on(gpu());
    let mut draws_as_time_passes = |program: Arc<Program>| {
        panel.settle(&program);
        let before = panel.preview.pictures_drawn();
        panel.frame(&program);
        panel.time += 0.25;
        panel.frame(&program);
        (panel.preview.pictures_drawn() - before, panel.preview.scene_info().unwrap().animates)
    };
    assert_eq!(draws_as_time_passes(arithmetic("add", 0.2, 0.2)), (0, false));
    assert_eq!(draws_as_time_passes(program(&of_node("fract", r#""x": Link("time")"#))), (1, true));
}

#[test]
fn it_follows_a_change_to_a_models_material_file() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    write("sign.obj", "mtllib sign.mtl\nusemtl paint\nv -1 -1 0\nv 1 -1 0\nv 0 1 0\nf 1 2 3\n");
    let mut panel = Panel::on(gpu());
    (panel.scene.mesh, panel.folder) = (SceneMesh::File("sign.obj".into()), folder.path().into());
    let program = program(&of_node("model_material", ""));
    for (color, expected) in [("1 0 0", [255, 0, 0, 255]), ("0 1.0 0", [0, 255, 0, 255])] {
        write("sign.mtl", &format!("newmtl paint\nKd {color}\n"));
        assert!(panel.settle(&program).unwrap().contains(&expected), "{color}");
    }
}

#[test]
fn it_shows_what_the_command_line_writes() {
    let mut ball = effect(
        r#"nodes: {"normal": (kind: "normal")}, passes: [(name: "main", inputs: {"color": Link("normal")})]"#,
    );
    ball.scene = effect("nodes: {}, passes: [], scene: (mesh: Sphere, props: true, background: Color(0.1, 0.2, 0.3, 1))").scene;
    let mut panel = Panel::on(gpu());
    panel.scene = ball.scene.clone();
    let shown = panel.settle(&program(&ball)).unwrap();
    let written = draw(&ball, [8, 8]).to_srgb8();
    assert!(shown.as_flattened().iter().zip(written.as_raw()).all(|(a, b)| a.abs_diff(*b) <= 1));
}

#[test]
fn a_shader_that_the_driver_refuses_leaves_the_last_picture() {
    let mut panel = Panel::on(gpu());
    let before = panel.settle(&arithmetic("add", 0.2, 0.2));
    let mut broken = Program::clone(&program(&of_node("abs", r#""x": Link("uv")"#)));
    let uv = broken.steps.iter_mut().find(|step| matches!(step.op, Op::Scene(_))).unwrap();
    uv.op = Op::Scene(fxloom::types::SceneInput::WorldFromView);
    assert_eq!(panel.settle(&Arc::new(broken)), before);
    assert!(matches!(panel.preview.status(), Status::Failed(RenderError::Driver(_))));
    assert_eq!(panel.corner(&arithmetic("add", 0.2, 0.6)), [204, 204, 204, 255]);
}

#[test]
fn a_mesh_beyond_the_device_gets_a_stand_in() {
    let limits =
        wgpu::Limits { max_buffer_size: 1 << 20, ..wgpu::Limits::downlevel_webgl2_defaults() };
    let mut panel = Panel::on(own_gpu(limits));
    let folder = tempfile::tempdir().unwrap();
    let triangle = |index| format!("v {index} 0 0\nv {index} 1 0\nv {index} 0 1\nf -3 -2 -1\n");
    let triangles: String = (0..5000).map(triangle).collect();
    std::fs::write(folder.path().join("large.obj"), triangles).unwrap();
    (panel.folder, panel.scene.mesh) = (folder.path().into(), SceneMesh::File("large.obj".into()));
    assert_eq!(panel.settle(&arithmetic("add", 0.4, 0.4)).unwrap()[36], [204, 204, 204, 255]);
    assert!(panel.preview.problems()[0].message().contains("large.obj: too large: 15000 vertices"));
}

#[test]
fn a_lost_device_is_reported() {
    let mut panel = Panel::on(own_gpu(wgpu::Limits::downlevel_webgl2_defaults()));
    let device = panel.gpu.device.clone();
    assert!(panel.settle(&arithmetic("add", 0.2, 0.2)).is_some());
    device.destroy();
    _ = device.poll(wgpu::PollType::wait_indefinitely());
    assert_eq!(panel.frame(&arithmetic("add", 0.2, 0.4)), None);
    assert!(matches!(panel.preview.status(), Status::Failed(RenderError::DeviceLost(_))));
    assert_eq!(panel.preview.pixel([0, 0]), None);
}

#[test]
fn a_missing_texture_gets_a_placeholder_until_it_arrives() {
    let folder = tempfile::tempdir().unwrap();
    let mut panel = Panel::on(gpu());
    panel.folder = folder.path().into();
    let reading = program(&of_node("sample_texture", r#""texture": Texture(path: "late.png")"#));
    let shown = panel.settle(&reading).unwrap();
    assert_ne!(shown[0], shown[1]);
    assert!(panel.preview.problems()[0].message().contains("late.png"));
    write_png(&folder.path().join("late.png"), [1, 1], |_, _| [0, 255, 0, 255]);
    assert_eq!(panel.frame(&reading).unwrap()[0], [0, 255, 0, 255]);
    assert_eq!(panel.preview.problems(), []);
}

#[test]
fn nan_and_infinity_are_marked_on_request() {
    let mut panel = Panel::on(gpu());
    // Sums, as a GPU may fuse a product with the subtraction, and then it never overflows.
    let overflow = |kind| {
        program(&effect(&format!(
            r#"nodes: {{
                "huge": (kind: "add", inputs: {{"a": Float(2e38), "b": Float(2e38)}}),
                "vast": (kind: "add", inputs: {{"a": Float(3e38), "b": Float(3e38)}}),
                "it": (kind: "{kind}", inputs: {{"a": Link("huge"), "b": Link("vast")}}),
            }},
            passes: [(name: "main", inputs: {{"color": Link("it")}})]"#
        )))
    };
    let (infinity, nan) = (overflow("add"), overflow("subtract"));
    assert_eq!([panel.corner(&infinity), panel.corner(&nan)], [[255; 4], [0, 0, 0, 255]]);
    panel.highlights = true;
    assert_eq!(
        [panel.corner(&infinity), panel.corner(&nan)],
        [[0, 255, 255, 255], [255, 0, 255, 255]]
    );
}

#[test]
fn the_window_pans_and_zooms_a_flat_picture() {
    let mut panel = Panel::on(gpu());
    panel.window = Window { origin: [0.5, -1.0], size: [0.5, 2.0] };
    let shown = panel.settle(&program(&of_node("abs", r#""x": Link("uv")"#))).unwrap();
    assert_eq!([shown[3], shown[4], shown[63]], [[0; 4], [32, 247, 0, 255], [223, 135, 0, 255]]);
}

#[test]
fn a_pixel_gives_its_own_numbers() {
    let (frames, wake) = Frames::with_waker();
    let mut preview = Preview::new(&gpu(), wake);
    let bright = program(&of_node("multiply", r#""a": Link("uv"), "b": Float(80)"#));
    let scene = Scene::default();
    for (at, expected) in [([0, 0], [5.0, 75.0, 0.0, 1.0]), ([7, 6], [75.0, 15.0, 0.0, 1.0])] {
        let found = frames.until(|| {
            preview.draw(&Shot::new(&bright, &scene, Path::new(""), [8, 8], 0.0), false);
            preview.pixel(at)
        });
        assert_near(found, expected);
    }
    assert_eq!(preview.pixel([8, 0]), None);
}
