//! Short ways to write an effect, draw it and compare its pixels.

use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use fxloom::cli::Overrides;
use fxloom::compile::{Compiled, Mode, Program, compile};
use fxloom::document::{Effect, read};
use fxloom::library::Library;
use fxloom::render::{Gpu, Picture, Renderer, Shot, render_effect};
use glam::Vec3;

/// Half floats hold about three digits.
pub const CLOSE: f32 = 0.002;

/// An effect from the fields of its file.
pub fn effect(fields: &str) -> Effect {
    read(&format!("Effect(version: 2, {fields})")).unwrap()
}

/// A pass of one colour and alpha, with more of a pass's fields in `state`.
pub fn pass(state: &str, [r, g, b, a]: [f32; 4]) -> String {
    static COUNT: std::sync::atomic::AtomicU32 = std::sync::atomic::AtomicU32::new(0);
    let name = COUNT.fetch_add(1, std::sync::atomic::Ordering::Relaxed);
    format!(
        r#"(name: "{name}", inputs: {{"color": Vec3({r}, {g}, {b}), "alpha": Float({a})}}, {state}),"#
    )
}

pub fn overrides(words: Vec<String>) -> Result<Overrides, String> {
    #[derive(clap::Parser)]
    #[command(no_binary_name = true)]
    struct Options {
        #[command(flatten)]
        overrides: Overrides,
    }
    let options = <Options as clap::Parser>::try_parse_from(words);
    options.map(|options| options.overrides).map_err(|error| error.to_string())
}

pub fn gpu() -> Gpu {
    Gpu::headless().unwrap()
}

pub fn own_gpu(required_limits: wgpu::Limits) -> Gpu {
    let instance =
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let adapter = pollster::block_on(instance.request_adapter(&Default::default())).unwrap();
    let wishes = wgpu::DeviceDescriptor { required_limits, ..Default::default() };
    let (device, queue) = pollster::block_on(adapter.request_device(&wishes)).unwrap();
    Gpu::new(device, queue)
}

pub fn compiled(effect: &Effect, mode: Mode) -> Compiled {
    let compiled = compile(effect, Library::builtin(), mode);
    assert_eq!(compiled.diagnostics, []);
    compiled
}

pub fn program(effect: &Effect) -> Arc<Program> {
    compiled(effect, Mode::Preview).program
}

pub fn draw(effect: &Effect, size: [u32; 2]) -> Picture {
    draw_in(effect, Path::new(""), size, 0.0)
}

pub fn draw_in(effect: &Effect, folder: &Path, size: [u32; 2], time: f64) -> Picture {
    render_effect(effect, Library::builtin(), folder, size, time).unwrap()
}

/// From the compiled shader, and from the tape.
pub fn both_ways(effect: &Effect, folder: &Path) -> [Picture; 2] {
    both_ways_on(&gpu(), effect, folder)
}

pub fn both_ways_on(gpu: &Gpu, effect: &Effect, folder: &Path) -> [Picture; 2] {
    let program = program(effect);
    let shot = Shot::new(&program, &effect.scene, folder, [32, 32], 0.3);
    [Renderer::new(gpu), Renderer::on_tape(gpu)].map(|mut renderer| renderer.render(&shot).unwrap())
}

/// A point of the flat mesh in a square picture, and the way from there to the camera.
pub fn on_flat_mesh([u, v]: [f32; 2]) -> (Vec3, Vec3) {
    let position = Vec3::new(2.0 * u - 1.0, 2.0 * v - 1.0, 0.0);
    (position, Vec3::Z / 20_f32.to_radians().tan() - position)
}

pub fn opaque(color: Vec3) -> [f32; 4] {
    color.extend(1.0).into()
}

/// The one pixel of an effect that is the same all over.
pub fn color_of(effect: &Effect) -> [f32; 4] {
    draw(effect, [2, 2]).straight(0, 0)
}

/// Each pixel with straight alpha, after its centre's place from the bottom-left, 0..1.
pub fn pixels(picture: &Picture) -> impl Iterator<Item = ([f32; 2], [f32; 4])> {
    let [width, height] = picture.size;
    (0..width * height).map(move |index| {
        let (x, y) = (index % width, index / width);
        let at = [(x as f32 + 0.5) / width as f32, 1.0 - (y as f32 + 0.5) / height as f32];
        (at, picture.straight(x, y))
    })
}

pub fn is_near(found: [f32; 4], expected: [f32; 4], tolerance: f32) -> bool {
    (0..4).all(|at| (found[at] - expected[at]).abs() <= tolerance * expected[at].abs().max(1.0))
}

#[track_caller]
pub fn assert_near(found: [f32; 4], expected: [f32; 4]) {
    assert!(is_near(found, expected, CLOSE), "found {found:?}, expected {expected:?}");
}

#[track_caller]
pub fn assert_formula(picture: &Picture, tolerance: f32, formula: impl Fn([f32; 2]) -> [f32; 4]) {
    for (at, found) in pixels(picture) {
        let expected = formula(at);
        assert!(is_near(found, expected, tolerance), "at {at:?}: {found:?}, not {expected:?}");
    }
}

#[track_caller]
pub fn assert_alike(found: &Picture, expected: &Picture, tolerance: f32) {
    assert_eq!(found.size, expected.size);
    for (index, (&found, &expected)) in found.pixels.iter().zip(&expected.pixels).enumerate() {
        assert!(is_near(found, expected, tolerance), "pixel {index}: {found:?}, not {expected:?}");
    }
}

/// Writes a PNG whose texels count from the top-left.
pub fn write_png(path: &Path, [width, height]: [u32; 2], texel: impl Fn(u32, u32) -> [u8; 4]) {
    image::RgbaImage::from_fn(width, height, |x, y| image::Rgba(texel(x, y))).save(path).unwrap();
}

/// The sRGB curve, written apart from the library's.
pub fn linear(encoded: f32) -> f32 {
    if encoded <= 0.04045 { encoded / 12.92 } else { ((encoded + 0.055) / 1.055).powf(2.4) }
}

pub fn grey(level: f32) -> [f32; 4] {
    [level, level, level, 1.0]
}

/// Runs frames as an idle editor does: only when woken.
pub struct Frames(Receiver<()>);

impl Frames {
    pub fn with_waker() -> (Self, impl Fn() + Send + Sync + 'static) {
        let (sender, receiver) = channel();
        (Self(receiver), move || _ = sender.send(()))
    }

    /// The answer of the first frame that has one and asks for no other frame.
    pub fn until<T>(&self, mut frame: impl FnMut() -> Option<T>) -> T {
        loop {
            self.0.try_iter().count();
            match frame() {
                Some(answer) if self.0.try_recv().is_err() => return answer,
                Some(_) => {}
                None => self.0.recv_timeout(Duration::from_secs(120)).expect("nothing woke it"),
            }
        }
    }
}
