//! Draws one of the preview's pictures, at the resolution that there is time for.

use std::sync::Arc;
use std::time::Instant;

use wgpu::TextureView;

use super::{Preview, seen_through};
use crate::compile::Program;
use crate::render::display::{Display, SCREEN};
use crate::render::dynamic_resolution::Redraw;
use crate::render::gpu::dimensions;
use crate::render::material::Material;
use crate::render::scene::Drawn;
use crate::render::shot::{ProgramHash, ShotKey};
use crate::render::upscale::Guide;
use crate::render::{RenderError, Shot};
use crate::types::ColorSpace;

/// What a pixel costs beside its tape, in instructions.
const PIXEL_OVERHEAD: f32 = 16.0;
/// The seconds by which the picture that answers an edit may lag, so that its guide is drawn already.
const MAX_LAG: f64 = 0.05;

#[derive(Default)]
pub(super) struct View {
    pub code: ProgramHash,
    /// The newest program that has a material.
    pub good: Option<(Arc<Program>, Arc<Material>)>,
    /// The newest whose material is compiled. It guides a tape's pictures.
    pub compiled: Option<(Arc<Program>, Arc<Material>)>,
    pub shown: Option<Shown>,
    pub screen: Option<TextureView>,
}

pub(super) struct Shown {
    key: ShotKey,
    /// That of its numbers.
    pub space: ColorSpace,
    pub material: Arc<Material>,
    pub time: f64,
    highlights: bool,
    /// What its sides were divided by.
    pub divisor: f32,
    pub drawn: Drawn,
}

/// The last picture that the renderer drew at full size, which it still holds.
pub(super) struct FullPicture {
    key: ShotKey,
    time: f64,
    drawn: Drawn,
}

impl Shown {
    /// The texel of its picture that a pixel shows.
    pub fn texel(&self, at: [u32; 2]) -> Option<[u32; 2]> {
        let (drawn, full) = (dimensions(&self.drawn.picture), self.key.size);
        (at[0] < full[0] && at[1] < full[1]).then(|| [0, 1].map(|it| at[it] * drawn[it] / full[it]))
    }
}

fn pixels([width, height]: [u32; 2]) -> f32 {
    width as f32 * height as f32
}

impl Preview {
    /// Draws the view's picture again if it would differ.
    pub(super) fn refresh(
        &mut self,
        index: usize,
        shot: &Shot<'_>,
        is_focus: bool,
        highlights: bool,
    ) -> Result<(), RenderError> {
        let view = &self.views[index];
        let Some((program, material)) = view.good.clone() else { return Ok(()) };
        let mut shot = Shot { program: &program, ..*shot };
        let (key, is_taped) = (ShotKey::of(&shot), material.is_taped());
        let last = view.shown.as_ref().filter(|shown| Arc::ptr_eq(&shown.material, &material));
        let holds_still = is_taped && self.taped_resolution.is_too_slow;
        let is_same = last.is_some_and(|shown| {
            (&shown.key, shown.highlights) == (&key, highlights)
                && (shown.time == shot.time || !shown.drawn.scene_info.animates || holds_still)
        });
        let redraw = last.map_or(Redraw::Edited, |shown| match is_same {
            true => Redraw::Still(shown.divisor),
            false => Redraw::Moving(shown.divisor),
        });
        let cost = material.slots.tape_cost + PIXEL_OVERHEAD;
        let (views, area) = (self.views.len() as f32, pixels(shot.size));
        let divisor = match is_taped {
            true => self.taped_resolution.divisor(views * cost, area, redraw),
            false => self.compiled_resolution.divisor(views * area, redraw, Instant::now()),
        };
        if is_same
            && last.is_some_and(|it| it.divisor == divisor)
            && (self.held == index || !is_focus)
        {
            return Ok(());
        }
        shot.check_size(&self.gpu)?;
        let guide = match view.compiled.clone().filter(|_| is_taped && divisor > 1.0) {
            Some(compiled) => self.draw_guide(&mut shot, &compiled, divisor, redraw)?,
            None => None,
        };
        let drawn = self.draw_divided(&shot, &material, divisor, true)?;
        let (gpu, view) = (&self.gpu, &mut self.views[index]);
        gpu.guarded(|| {
            let screen = gpu.fit_target(&mut view.screen, shot.size, SCREEN);
            let display = Display::new(&shot, highlights);
            if divisor > 1.0 {
                self.upscaler.show(gpu, display, (&drawn.picture, guide.as_ref()), screen);
            } else {
                gpu.submit(|encoder| display.show(gpu, encoder, &drawn.picture, screen));
            }
            Ok(())
        })?;
        let space = shot.framebuffer().space;
        view.shown =
            Some(Shown { key, space, material, time: shot.time, highlights, divisor, drawn });
        self.held = index;
        self.pictures_drawn += 1;
        Ok(())
    }

    /// The same shot of an earlier program, unless the scene has changed too much for its material,
    /// or that is too slow. The shot may be moved to the time of the last frame.
    fn draw_guide(
        &mut self,
        shot: &mut Shot<'_>,
        (program, material): &(Arc<Program>, Arc<Material>),
        divisor: f32,
        redraw: Redraw,
    ) -> Result<Option<Guide>, RenderError> {
        let mut earlier = Shot { program, ..*shot };
        if earlier.material_options() != material.options {
            return Ok(None);
        }
        let lag = if matches!(redraw, Redraw::Edited) { MAX_LAG } else { 0.0 };
        let known = self.full_picture.as_ref().filter(|it| it.key == ShotKey::of(&earlier));
        let full = match known {
            Some(known) if !known.drawn.scene_info.animates => known.drawn.picture.clone(),
            Some(known) if (shot.time - known.time).abs() <= lag => {
                (shot.time, earlier.time) = (known.time, known.time);
                known.drawn.picture.clone()
            }
            _ if self
                .compiled_resolution
                .is_too_slow(self.views.len() as f32 * pixels(shot.size)) =>
            {
                return Ok(None);
            }
            _ => self.draw_divided(&earlier, material, 1.0, false)?.picture,
        };
        Ok(Some(Guide {
            small: self.draw_divided(&earlier, material, divisor, false)?.picture,
            full,
        }))
    }

    fn draw_divided(
        &mut self,
        shot: &Shot<'_>,
        material: &Material,
        divisor: f32,
        is_timed: bool,
    ) -> Result<Drawn, RenderError> {
        let (gpu, scene) = (&self.gpu, seen_through(shot.scene, material.slots.reads_scene));
        let reduced = Shot { scene: &scene, ..shot.reduced(divisor) };
        self.full_picture.take_if(|_| divisor == 1.0);
        let mut draw = |queries: Option<&_>| self.renderer.draw(gpu, &reduced, material, queries);
        let (cost, area) = (material.slots.tape_cost + PIXEL_OVERHEAD, pixels(reduced.size));
        let drawn = match (is_timed, material.is_taped()) {
            (false, _) => draw(None),
            (true, true) => self.taped_resolution.time(gpu, cost * area, draw),
            (true, false) => self.compiled_resolution.time(gpu, area, draw),
        }?;
        if divisor == 1.0 {
            let (key, time, drawn) = (ShotKey::of(shot), shot.time, drawn.clone());
            self.full_picture = Some(FullPicture { key, time, drawn });
        }
        Ok(drawn)
    }
}
