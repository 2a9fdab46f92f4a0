//! What the host of a shader supplies. Every other fact about the scene is a node built on these.

use super::Type;

/// The seconds after which `time` starts again at 0, so that it stays precise.
pub const TIME_WRAP: f64 = 3600.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stage {
    Vertex,
    Fragment,
}

/// All are in fxloom's conventions: v and screen y point up, and the world is right-handed, Y up.
/// Colours are in the effect's colour space.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum SceneInput {
    /// In the sprite domain, 0..1 over the sprite even inside an atlas.
    Uv,
    Uv2,
    /// In the world, after skinning and before any pass moves it.
    Position,
    /// In the world. The compiler normalises it, so a host need not.
    Normal,
    /// In the world, along +u; w is the sign that turns `cross(normal, tangent)` to +v.
    Tangent,
    VertexColor,
    /// 0 at a particle's birth and 1 at its death.
    ParticleAge,
    ParticleData,
    /// Seconds, wrapped at [`TIME_WRAP`].
    Time,
    /// The pixel's centre, 0..1 across the picture.
    ScreenUv,
    ScreenSize,
    FrontFace,
    CameraPosition,
    /// The camera's transform; it looks down its own -Z.
    WorldFromView,
    /// The tangents of half the horizontal and half the vertical field of view.
    CameraSlope,
    WorldFromObject,
    /// Unit, toward the light.
    LightDirection,
    LightColor,
    Ambient,
    /// The sprite's bottom-left corner and size in its atlas's UV.
    SpriteRect,
}

impl SceneInput {
    pub const ALL: [Self; 20] = [
        Self::Uv,
        Self::Uv2,
        Self::Position,
        Self::Normal,
        Self::Tangent,
        Self::VertexColor,
        Self::ParticleAge,
        Self::ParticleData,
        Self::Time,
        Self::ScreenUv,
        Self::ScreenSize,
        Self::FrontFace,
        Self::CameraPosition,
        Self::WorldFromView,
        Self::CameraSlope,
        Self::WorldFromObject,
        Self::LightDirection,
        Self::LightColor,
        Self::Ambient,
        Self::SpriteRect,
    ];

    /// Its name in node annotations, and of the variable that holds it in generated code.
    pub fn name(self) -> &'static str {
        match self {
            Self::Uv => "uv",
            Self::Uv2 => "uv2",
            Self::Position => "world_position",
            Self::Normal => "world_normal",
            Self::Tangent => "world_tangent",
            Self::VertexColor => "vertex_color",
            Self::ParticleAge => "particle_age",
            Self::ParticleData => "particle_data",
            Self::Time => "time",
            Self::ScreenUv => "screen_uv",
            Self::ScreenSize => "screen_size",
            Self::FrontFace => "front_face",
            Self::CameraPosition => "camera_position",
            Self::WorldFromView => "world_from_view",
            Self::CameraSlope => "camera_slope",
            Self::WorldFromObject => "world_from_object",
            Self::LightDirection => "light_direction",
            Self::LightColor => "light_color",
            Self::Ambient => "ambient_color",
            Self::SpriteRect => "sprite_rect",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|input| input.name() == name)
    }

    pub fn ty(self) -> Type {
        match self {
            Self::Time | Self::ParticleAge => Type::Float,
            Self::Uv | Self::Uv2 | Self::ScreenUv | Self::ScreenSize | Self::CameraSlope => {
                Type::Vec2
            }
            Self::Position
            | Self::Normal
            | Self::CameraPosition
            | Self::LightDirection
            | Self::LightColor
            | Self::Ambient => Type::Vec3,
            Self::Tangent | Self::VertexColor | Self::ParticleData | Self::SpriteRect => Type::Vec4,
            Self::FrontFace => Type::Bool,
            Self::WorldFromView | Self::WorldFromObject => Type::Mat4,
        }
    }

    /// Whether it comes with each vertex, so that the fragment stage reads it as a varying.
    pub fn is_per_vertex(self) -> bool {
        self <= Self::ParticleData
    }

    /// Whether only the fragment stage can know it.
    pub fn is_per_pixel(self) -> bool {
        matches!(self, Self::ScreenUv | Self::FrontFace)
    }
}
