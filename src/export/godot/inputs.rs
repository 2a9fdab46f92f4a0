//! Scene inputs from Godot's built-ins.

use super::Carrier;
use super::host::GodotHost;
use crate::export::sprite::{PIXELS_PER_UNIT, padded_uv};
use crate::print::Dialect;
use crate::types::{ColorSpace, SceneInput, Stage, Type};

/// Where a rectangle's vertex lies on its sprite, from the top-left. Flipping moves the vertex.
pub const CORNER: &str = "vec2(float(VERTEX_ID > 1), float(VERTEX_ID == 1 || VERTEX_ID == 2))";

/// Whether the fragment stage can have it only from the vertex stage.
pub fn is_varying(input: SceneInput) -> bool {
    // The fragment stage's MODEL_MATRIX leaves out a particle's own transform, and 2D has none.
    input == SceneInput::WorldFromObject
        || (input.is_per_vertex() && !matches!(input, SceneInput::Uv | SceneInput::Uv2))
}

/// The expression for an input, in a stage that has its built-ins.
pub fn value(host: &GodotHost<'_>, input: SceneInput, stage: Stage) -> String {
    let carrier = host.asset.carrier;
    let fed = format!("fx_{}", input.name());
    match input {
        SceneInput::Uv => uv(host, stage),
        SceneInput::Uv2 => "fx_flip(UV2)".into(),
        SceneInput::ScreenUv => "fx_flip(SCREEN_UV)".into(),
        SceneInput::VertexColor => host.engine_color("COLOR"),
        SceneInput::ParticleAge => {
            "INSTANCE_CUSTOM.w > 0.0 ? min(INSTANCE_CUSTOM.y / INSTANCE_CUSTOM.w, 1.0) : 0.0".into()
        }
        SceneInput::ParticleData => "INSTANCE_CUSTOM".into(),
        SceneInput::Time => "TIME".into(),
        SceneInput::LightColor | SceneInput::Ambient
            if host.asset.program.color_space == ColorSpace::Gamma =>
        {
            format!("fx_encode({fed})")
        }
        SceneInput::LightDirection | SceneInput::LightColor | SceneInput::Ambient => fed,
        SceneInput::SpriteRect if carrier == Carrier::Sprite => {
            "vec4(fx_rect.x, 1.0 - fx_rect.y - fx_rect.w, fx_rect.zw)".into()
        }
        SceneInput::SpriteRect => "vec4(0.0, 0.0, 1.0, 1.0)".into(),
        _ if carrier.is_spatial() => in_3d(input, stage),
        _ => in_2d(input, stage),
    }
}

/// Between Godot's 2D world and the graph's, as a factor that gives Godot's.
pub fn pixels_from_units() -> String {
    Dialect::Godot.literal(Type::Vec2, [PIXELS_PER_UNIT, -PIXELS_PER_UNIT, 0.0, 0.0])
}

fn uv(host: &GodotHost<'_>, stage: Stage) -> String {
    let own = match (host.asset.carrier, stage) {
        (Carrier::Mesh, _) => "UV",
        (Carrier::Sprite, Stage::Vertex) => CORNER,
        (Carrier::Sprite, Stage::Fragment) => "(UV - fx_rect.xy) / fx_rect.zw",
        (Carrier::Overlay | Carrier::CameraQuad, _) => "SCREEN_UV",
    };
    padded_uv(host.asset.program, Dialect::Godot, &format!("fx_flip({own})"))
}

fn in_3d(input: SceneInput, stage: Stage) -> String {
    // While Godot draws shadows, the view is the light's, and the mesh must keep its shape.
    let camera = match stage {
        Stage::Vertex => "MAIN_CAM_INV_VIEW_MATRIX",
        Stage::Fragment => "INV_VIEW_MATRIX",
    };
    match input {
        SceneInput::Position => "(MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz".into(),
        SceneInput::Normal => "normalize(MODEL_NORMAL_MATRIX * NORMAL)".into(),
        SceneInput::Tangent => "vec4(normalize(mat3(MODEL_MATRIX) * TANGENT), \
             sign(dot(cross(NORMAL, TANGENT), BINORMAL) * determinant(mat3(MODEL_MATRIX))))"
            .into(),
        SceneInput::ScreenSize => "VIEWPORT_SIZE".into(),
        SceneInput::FrontFace => "FRONT_FACING".into(),
        SceneInput::CameraPosition => format!("{camera}[3].xyz"),
        SceneInput::WorldFromView => camera.into(),
        SceneInput::CameraSlope => {
            "1.0 / abs(vec2(PROJECTION_MATRIX[0].x, PROJECTION_MATRIX[1].y))".into()
        }
        _ => "MODEL_MATRIX".into(),
    }
}

fn in_2d(input: SceneInput, stage: Stage) -> String {
    let scale = pixels_from_units();
    match (input, stage) {
        (SceneInput::Position, _) => {
            format!("vec3((MODEL_MATRIX * vec4(VERTEX, 0.0, 1.0)).xy / {scale}, 0.0)")
        }
        (SceneInput::Normal, _) => "vec3(0.0, 0.0, 1.0)".into(),
        (SceneInput::Tangent, _) => {
            "vec4(normalize(MODEL_MATRIX[0].xy * vec2(1.0, -1.0)), 0.0, 1.0)".into()
        }
        (SceneInput::ScreenSize, Stage::Vertex) => {
            "2.0 / abs(vec2(SCREEN_MATRIX[0].x, SCREEN_MATRIX[1].y))".into()
        }
        (SceneInput::ScreenSize, Stage::Fragment) => "1.0 / SCREEN_PIXEL_SIZE".into(),
        (SceneInput::FrontFace, _) => "true".into(),
        _ => format!(
            "mat4(MODEL_MATRIX[0] * vec4(1.0, -1.0, 0.0, 0.0), \
             MODEL_MATRIX[1] * vec4(-1.0, 1.0, 0.0, 0.0), vec4(0.0, 0.0, 1.0, 0.0), \
             vec4(MODEL_MATRIX[3].xy / {scale}, 0.0, 1.0))"
        ),
    }
}
