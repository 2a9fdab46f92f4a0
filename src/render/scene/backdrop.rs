//! Draws the background, the ground and the props.

use wgpu::{BindingResource, BlendState, CommandEncoder, RenderPass, TextureView};

use super::draw_list::DrawList;
use super::frame::Frame;
use super::lighting::{Lighting, decoded};
use super::mesh::{Batch, MESH_BUFFERS};
use super::render_target::RenderTarget;
use crate::document::Background;
use crate::render::environment::sky_kind;
use crate::render::material::{Sampled, SceneBindings, SceneImages, bind_sampled};
use crate::render::pipeline::{Bindings, DEPTH, PipelineDesc, nearest_wins};
use crate::render::textures::{Origin, TextureOptions};
use crate::render::{Gpu, RenderError, Shot};
use crate::types::{ColorSpace, Diagnostic, DiagnosticKind, Location};

const SOURCE: &str = standalone_source!(
    "color",
    "frame",
    "mesh",
    "fullscreen",
    "equirect",
    "sky",
    "shadow",
    "lights",
    "backdrop"
);
/// As `ground_vertex` in backdrop.wgsl makes them: four quads to a ring.
const GROUND_RINGS: u32 = 9;
const RING_VERTICES: u32 = 24;

enum Sky {
    /// Premultiplied.
    Plain([f32; 4]),
    Checker,
    /// With the entry point that draws it.
    Image(&'static str, Sampled),
    /// With its `sky_kind`.
    Generated(f64),
}

pub struct Backdrop<'a> {
    gpu: &'a Gpu,
    draw_list: &'a DrawList,
    sky: Sky,
    pub lighting: Lighting,
    pub frame: Frame,
    /// The frame on the device.
    pub uniforms: wgpu::Buffer,
}

impl<'a> Backdrop<'a> {
    pub fn new(
        gpu: &'a Gpu,
        shot: &Shot<'_>,
        draw_list: &'a DrawList,
        lighting: Lighting,
        problems: &mut Vec<Diagnostic>,
    ) -> Result<Self, RenderError> {
        let space = shot.framebuffer().space;
        let sky = match shot.scene.background {
            _ if shot.is_sky() => Sky::Plain([0.0, 0.0, 0.0, 1.0]),
            Background::Transparent => Sky::Plain([0.0; 4]),
            Background::Checker => Sky::Checker,
            Background::Environment => {
                match lighting.environment.as_ref().zip(shot.scene.environment.as_ref()) {
                    None => Sky::Plain(decoded(space, shot.scene.light.ambient).extend(1.0).into()),
                    Some((map, settings)) => match map.panorama.clone() {
                        Some(image) => {
                            Sky::Image("panorama_background", (image, gpu.panorama_sampler()))
                        }
                        None => Sky::Generated(sky_kind(&settings.sky)),
                    },
                }
            }
            Background::Color(r, g, b, a) => {
                let [r, g, b, a] = space.decode([r, g, b, a.clamp(0.0, 1.0)]);
                Sky::Plain([r * a, g * a, b * a, a])
            }
            Background::Image(ref path) => {
                // It is a picture to look at, so it must look the same in either space.
                let decodes = space == ColorSpace::Linear;
                let options = TextureOptions {
                    unpremultiplies: true,
                    decodes,
                    encodes: !decodes,
                    ..TextureOptions::default()
                };
                let image = gpu.image(Origin::file(shot.folder, path), options);
                let image = image.or_else(|error| {
                    let kind = DiagnosticKind::SceneBackground(error.to_string());
                    problems.push(Diagnostic::new(Location::Effect, kind));
                    gpu.own_image(Origin::Placeholder, options)
                })?;
                Sky::Image("image_background", (image, gpu.clamping_sampler()))
            }
        };
        let frame = Frame::new(gpu, shot, draw_list, &lighting);
        Ok(Self { gpu, draw_list, sky, lighting, frame, uniforms: gpu.uniform(frame) })
    }

    /// For an effect that is drawn in front of it.
    pub fn bindings<'b>(&'b self, behind: Option<&'b SceneImages>) -> SceneBindings<'b> {
        SceneBindings { frame: &self.uniforms, lighting: &self.lighting.images, behind }
    }

    /// Draws the props into the shadow map, and `mesh` as one of them.
    pub fn cast_shadows(
        &self,
        pass: &mut RenderPass<'_>,
        frame: &wgpu::Buffer,
        mesh: Option<&Batch>,
    ) {
        let desc = PipelineDesc::shadow_caster("prop_vertex", None);
        for batch in self.draw_list.solids.iter().chain(mesh) {
            self.gpu.use_shader(pass, SOURCE, &desc, &[(0, frame.as_entire_binding())]);
            batch.draw(pass);
        }
    }

    /// Draws it over a grey of `multiply_base` with alpha 0, and leaves the pass open.
    pub fn draw<'e>(
        &self,
        encoder: &'e mut CommandEncoder,
        target: &RenderTarget,
        multiply_base: f32,
    ) -> RenderPass<'e> {
        let [r, g, b, a] = if let Sky::Plain(color) = self.sky { color } else { [0.0; 4] };
        let shown = multiply_base * (1.0 - a);
        let mut pass = target.clear(encoder, [r + shown, g + shown, b + shown, a]);
        let frame = [(0, self.uniforms.as_entire_binding())];
        let desc = |fragment| over(fragment, target);
        match &self.sky {
            Sky::Plain(_) => {}
            Sky::Checker => self.fill(&mut pass, &desc("checker_background"), &frame),
            Sky::Image(fragment, image) => {
                self.fill(
                    &mut pass,
                    &desc(fragment),
                    &[&frame[..], &bind_sampled(1, image)].concat(),
                );
            }
            Sky::Generated(kind) => {
                let constants = &[("sky_kind", *kind)];
                self.fill(&mut pass, &PipelineDesc { constants, ..desc("sky_background") }, &frame);
            }
        }
        let images = &self.lighting.images;
        let lit = [&frame[..], &images.bind_shadow_map(), &images.bind_environment()].concat();
        self.draw_props(&mut pass, desc("clay"), &lit);
        match self.draw_list.ground.and_then(|ground| ground.color) {
            Some(_) => self.draw_ground(&mut pass, desc("plain_ground"), &frame),
            None => self.draw_ground(&mut pass, desc("grid_ground"), &lit),
        }
        pass
    }

    /// Like [`Self::draw`], but copies a picture of the backdrop, and leaves the depth clear.
    pub fn draw_copy<'e>(
        &self,
        encoder: &'e mut CommandEncoder,
        target: &RenderTarget,
        multiply_base: f32,
        picture: &TextureView,
    ) -> RenderPass<'e> {
        let mut pass = target.clear(encoder, [multiply_base, multiply_base, multiply_base, 0.0]);
        let bindings = [(1, BindingResource::TextureView(picture))];
        self.fill(&mut pass, &over("captured_background", target), &bindings);
        pass
    }

    /// The bits of each pixel's distance along the camera's forward axis.
    pub fn draw_distances(&self, encoder: &mut CommandEncoder, target: &RenderTarget) {
        let format = target.color.texture().format();
        let desc = PipelineDesc { target: Some(format.into()), ..over("view_distance", target) };
        let mut pass = target.clear(encoder, [0.0; 4]);
        let frame = [(0, self.uniforms.as_entire_binding())];
        self.draw_props(&mut pass, desc.clone(), &frame);
        self.draw_ground(&mut pass, desc, &frame);
    }

    fn fill(&self, pass: &mut RenderPass<'_>, desc: &PipelineDesc<'_>, bindings: &Bindings<'_>) {
        self.gpu.use_shader(pass, SOURCE, desc, bindings);
        pass.draw(0..3, 0..1);
    }

    fn draw_props(
        &self,
        pass: &mut RenderPass<'_>,
        desc: PipelineDesc<'_>,
        bindings: &Bindings<'_>,
    ) {
        let desc = PipelineDesc { vertex: "prop_vertex", buffers: MESH_BUFFERS, ..desc };
        for batch in &self.draw_list.solids {
            self.gpu.use_shader(pass, SOURCE, &desc, bindings);
            batch.draw(pass);
        }
    }

    fn draw_ground(
        &self,
        pass: &mut RenderPass<'_>,
        desc: PipelineDesc<'_>,
        bindings: &Bindings<'_>,
    ) {
        // From below, the grid would only hide what the artist went there to see.
        let camera = self.draw_list.scene_info.camera;
        let is_above = |y| camera.eye.1 > camera.height.map_or(y, |_| camera.look_at.1);
        if self.draw_list.ground.is_some_and(|it| it.color.is_some() || is_above(it.y)) {
            let desc = PipelineDesc { vertex: "ground_vertex", ..desc };
            self.gpu.use_shader(pass, SOURCE, &desc, bindings);
            pass.draw(0..RING_VERTICES, 0..GROUND_RINGS);
        }
    }
}

/// Blends over the target and writes depth. A background lies at the very back.
fn over(fragment: &'static str, target: &RenderTarget) -> PipelineDesc<'static> {
    let fullscreen = PipelineDesc::fullscreen(fragment, target.color.texture().format());
    PipelineDesc { depth: Some(nearest_wins(DEPTH)), samples: target.samples(), ..fullscreen }
        .blended(BlendState::PREMULTIPLIED_ALPHA_BLENDING)
}
