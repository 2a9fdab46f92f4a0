//! The sun's view of all that can cast a shadow.

use glam::{Mat4, Vec3};
use wgpu::{CommandEncoder, LoadOp, Operations, RenderPass, StoreOp, TextureView};

use super::draw_list::DrawList;
use crate::document::Camera;
use crate::render::pipeline::SHADOW;
use crate::render::{Gpu, Shot, camera};

const SIDE: u32 = 1536;
const MIN_SIDE: u32 = 256;
/// For a pass that finds its surface along each ray, which can take thousands of instructions.
const MIN_MARCHED_SIDE: u32 = 32;
/// How much wider than the mesh the view is, where a pass moves its vertices.
const ROOM_TO_MOVE: f32 = 1.75;

pub struct ShadowMap {
    pub depths: TextureView,
    pub clip_from_world: Mat4,
    /// The sun as an orthographic camera, which stands in its near plane.
    pub world_from_view: Mat4,
    pub clip_from_view: Mat4,
    /// The width of a texel in the world.
    pub texel: f32,
}

impl ShadowMap {
    /// `slot` keeps the texture from one picture to the next.
    pub fn fit(
        slot: &mut Option<TextureView>,
        gpu: &Gpu,
        shot: &Shot<'_>,
        draw_list: &DrawList,
    ) -> Self {
        let moves = shot.program.passes.iter().any(|it| it.casts_shadow() && it.position.is_some());
        let of_mesh = draw_list.radius * if moves { ROOM_TO_MOVE } else { 1.0 };
        let of_props = draw_list.props.iter().map(|prop| prop.reach_from(draw_list.center));
        // The texels at the edge stay clear, as taps beyond it repeat them.
        let radius = 1.02 * of_props.fold(of_mesh, f32::max);
        let eye = Vec3::from(shot.scene.light.direction).normalize_or(Vec3::Y).into();
        let sun = Camera { eye, look_at: (0.0, 0.0, 0.0), ..Camera::default() };
        let mut world_from_sun = camera::world_from_view(sun);
        world_from_sun.w_axis = draw_list.center.extend(1.0);
        // Depth costs no texels, so its range is generous.
        let clip_from_sun = Mat4::from_translation(Vec3::Z * 0.5)
            * Mat4::from_scale(Vec3::new(1.0, 1.0, -1.0 / 16.0) / radius);
        let marches = shot.program.passes.iter().any(|it| it.pixel_position.is_some());
        let min_side = if marches { MIN_MARCHED_SIDE } else { MIN_SIDE };
        // A tape that clips costs as much for a texel as for a pixel.
        let side = match shot.shown_size {
            Some(_) => (shot.size[0] * shot.size[1]).isqrt().clamp(min_side, SIDE),
            None => SIDE,
        };
        Self {
            depths: gpu.fit_target(slot, [side; 2], SHADOW).clone(),
            clip_from_world: clip_from_sun * world_from_sun.inverse(),
            world_from_view: world_from_sun * Mat4::from_translation(Vec3::Z * 8.0 * radius),
            clip_from_view: Mat4::from_scale(Vec3::new(1.0, 1.0, 0.0) / radius),
            texel: 2.0 * radius / side as f32,
        }
    }

    pub fn clear<'a>(&self, encoder: &'a mut CommandEncoder) -> RenderPass<'a> {
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &self.depths,
                depth_ops: Some(Operations { load: LoadOp::Clear(1.0), store: StoreOp::Store }),
                stencil_ops: None,
            }),
            ..Default::default()
        })
    }
}
