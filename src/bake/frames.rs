//! Draws a bake's frames.

use std::path::Path;
use std::sync::Arc;

use super::texels::Texels;
use super::{BakeError, Format, Settings, SettingsError};
use crate::compile::{Compiled, Mode, Output, Program, compile};
use crate::document::{Effect, Link, Scene};
use crate::library::Library;
use crate::render::{Gpu, RenderError, Renderer, Shot};
use crate::types::{Type, suggestion};

pub struct Frames<'a> {
    renderer: Renderer,
    program: Arc<Program>,
    /// The node's output that the program shows, if any.
    shown: Option<Output>,
    scene: &'a Scene,
    folder: &'a Path,
    settings: &'a Settings,
}

impl<'a> Frames<'a> {
    pub fn new(
        gpu: &Gpu,
        effect: &'a Effect,
        library: &Library,
        folder: &'a Path,
        settings: &'a Settings,
        format: Format,
    ) -> Result<Self, BakeError> {
        let compiled = compile(effect, library, Mode::Export);
        if !compiled.diagnostics.is_empty() {
            return Err(RenderError::Diagnostics(compiled.diagnostics).into());
        }
        let shown = settings.node.as_ref().map(|link| output_of(&compiled, link));
        let shown = shown.transpose()?;
        let program = match shown {
            Some(output) => Arc::new(compiled.program.showing(output.step)),
            None => compiled.program,
        };
        let renderer = Renderer::new(gpu).precise(matches!(format, Format::Png16 | Format::Exr));
        Ok(Self { renderer, program, shown, scene: &effect.scene, folder, settings })
    }

    /// Supersampling shifts the picture within a pixel and takes the mean. Drawing it larger
    /// instead would shrink whatever the effect measures in pixels.
    pub fn draw(&mut self, frame: u32) -> Result<Texels, RenderError> {
        let side = self.settings.supersample;
        let shift = |step: u32| (step as f32 + 0.5) / side as f32 - 0.5;
        let time = self.settings.time_of(frame);
        let mut sum = self.sample(time, [shift(0); 2])?;
        for index in 1..side * side {
            sum.add(&self.sample(time, [shift(index % side), shift(index / side)])?);
        }
        Ok(if side == 1 { sum } else { sum.divided_by((side * side) as f32) })
    }

    fn sample(&mut self, time: f64, shift: [f32; 2]) -> Result<Texels, RenderError> {
        let size = self.settings.size;
        let mut shot = Shot::new(&self.program, self.scene, self.folder, size, time);
        shot.ignores_engine = self.settings.data;
        shot.window.origin = [0, 1].map(|axis| shift[axis] / size[axis] as f32);
        match self.shown {
            // Blending would round the numbers, and lose those under an alpha of 0.
            Some(output) if self.settings.data && shot.is_flat() => {
                let mut numbers =
                    self.renderer.values(&shot, &[output.step])?.pop().unwrap_or_default();
                for texel in &mut numbers {
                    *texel = as_rgba(*texel, output.ty);
                }
                Ok(Texels::Numbers(numbers))
            }
            _ => Ok(Texels::Picture(self.renderer.render(&shot)?)),
        }
    }

    /// What the artist should know about the mesh.
    pub fn notices(&self) -> Vec<String> {
        self.renderer.scene_info().map(|scene_info| scene_info.notices.clone()).unwrap_or_default()
    }
}

fn as_rgba([x, y, z, w]: [f32; 4], ty: Type) -> [f32; 4] {
    match ty {
        Type::Vec4 => [x, y, z, w],
        Type::Vec3 => [x, y, z, 1.0],
        Type::Vec2 => [x, y, 0.0, 1.0],
        _ => [x, x, x, 1.0],
    }
}

pub fn output_of(compiled: &Compiled, link: &Link) -> Result<Output, SettingsError> {
    let (id, name) = (&link.node, link.output.as_deref());
    let Some(node) = compiled.nodes.get(id) else {
        let near = suggestion(id, compiled.nodes.keys().map(String::as_str));
        return Err(SettingsError::UnknownNode { id: id.clone(), near });
    };
    let Some(&output) = node.definition.output_index(name).and_then(|at| node.outputs.get(at))
    else {
        let name = name.unwrap_or_default();
        let near = suggestion(name, node.definition.outputs.iter().map(|port| port.name.as_str()));
        return Err(SettingsError::UnknownOutput { id: id.clone(), name: name.into(), near });
    };
    match output.ty.width() {
        Some(_) => Ok(output),
        None => Err(SettingsError::OutputType { id: id.clone(), ty: output.ty }),
    }
}
