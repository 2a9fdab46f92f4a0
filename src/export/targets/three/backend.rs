//! three.js's attributes and uniforms, and those that the module's runtime feeds.

use super::model;
use super::shader::uniform_name;
use crate::compile::{Op, Program, ProgramPass, ProgramTexture};
use crate::document::Domain;
use crate::export::playback;
use crate::export::targets::common::sky::{direction_row, has_mesh};
use crate::export::targets::common::{Row, fullscreen_row, growth};
use crate::ir::{BinaryOp, Expr};
use crate::lower::build::{self, code, code_with, convention, name};
use crate::lower::{
    Backend, Blending, Builtin, Conventions, Level, Optimization, Origin, Space, Texture, Uniform,
    fog_function,
};
use crate::types::{Blend, ColorSpace, ModelMap, SceneInput, Type};

/// What a pass is drawn into.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Picture,
    Shadow,
}

pub struct ThreeBackend<'a> {
    program: &'a Program,
    pass: &'a ProgramPass,
    purpose: Purpose,
    conventions: Conventions,
    /// Whether per-instance parameters are an object's. A buffer has the effect's own values.
    has_object: bool,
}

impl<'a> ThreeBackend<'a> {
    pub fn new(program: &'a Program, pass: &'a ProgramPass, purpose: Purpose) -> Self {
        let uv_origin = match program.domain {
            Domain::Surface => Origin::TopLeftIf(code("fx_is_gltf", Type::Bool)),
            Domain::Sprite | Domain::Fullscreen | Domain::Sky => Origin::BottomLeft,
        };
        let (color_space, blending) = (Space::LINEAR, Blending::Premultiplied);
        let conventions =
            Conventions { uv_origin, color_space, blending, ..Conventions::of(program) };
        Self { program, pass, purpose, conventions, has_object: true }
    }

    /// For the passes that draw into buffers.
    pub fn for_steps(program: &'a Program) -> Self {
        Self { has_object: false, ..Self::new(program, &program.passes[0], Purpose::Picture) }
    }

    fn adds_fog(&self) -> bool {
        self.pass.takes_fog && self.purpose == Purpose::Picture && !self.sets_depth()
    }

    /// Only the lowering knows where such a pass's pixel is, so it is left the fog too.
    fn sets_depth(&self) -> bool {
        self.pass.pixel_position.is_some()
    }
}

/// Whether a pass keeps how its mesh's own material is lit and shaded.
pub fn keeps_shading(program: &Program, pass: &ProgramPass) -> bool {
    let steps = program.schedule(pass.roots());
    pass.surface.is_some()
        || steps.iter().any(|&it| matches!(program.step(it).op, Op::ModelMap(..)))
}

/// The vec4s that each object has: its playback, and then each per-instance parameter.
pub fn row_count(program: &Program) -> usize {
    1 + program.params.iter().filter(|it| it.param.per_instance).count()
}

/// Which of them holds a parameter, if it is per instance.
pub fn row_of(program: &Program, slot: usize) -> Option<usize> {
    let so_far = program.params[..=slot].iter().filter(|it| it.param.per_instance);
    program.params[slot].param.per_instance.then(|| so_far.count())
}

/// The name of the signs that a cubemap's direction is multiplied by. They depend on who made it:
/// the export, three's loader or a camera.
pub fn turn_name(texture: &ProgramTexture) -> Option<String> {
    (texture.ty() == Type::Cubemap).then(|| format!("fx_turn_map_{}", texture.identifier))
}

/// Where a texture is read, with a cubemap's signs.
pub fn turned(texture: &ProgramTexture, uv: Expr, level: Level) -> (Expr, Level) {
    let Some(signs) = turn_name(texture) else { return (uv, level) };
    let turn = |it| build::binary(BinaryOp::Multiply, it, name(&signs, Type::Vec3));
    (turn(uv), level.map_gradients(turn))
}

fn object_row(row: usize) -> Expr {
    code_with("fx_row($0)", vec![build::int(row)], Type::Vec4)
}

pub fn input(program: &Program, input: SceneInput) -> Row {
    if let Some(row) = fullscreen_row(program, input, "uv") {
        return row;
    }
    let own = |text| code(text, input.ty());
    let fed = |text| Builtin::both(own(text)).converted();
    let transform = || build::input(SceneInput::WorldFromObject);
    Ok(match input {
        // The variable that this defines hides the attribute only afterwards.
        SceneInput::Uv => Builtin::vertex(own("uv")),
        SceneInput::Uv2 => Builtin::vertex(own("fx_second_uv()")),
        SceneInput::Uv3 => Builtin::vertex(own("fx_third_uv()")),
        SceneInput::Uv4 => Builtin::vertex(own("fx_fourth_uv()")),
        SceneInput::Position if program.domain == Domain::Sky => {
            direction_row("uv", "fx_clip_from_view", "fx_world_from_view")
        }
        SceneInput::Position => {
            let grow = |at, by| code_with("mix(fx_quad_center, $0, $1)", vec![at, by], Type::Vec3);
            let local = growth(program).into_iter().fold(own("fx_posed_position()"), grow);
            Builtin::vertex(code_with(
                "($0 * vec4($1, 1.0)).xyz",
                vec![transform(), local],
                Type::Vec3,
            ))
        }
        SceneInput::RestPosition => Builtin::vertex(own("position")),
        SceneInput::Normal => Builtin::vertex(convention(
            "fx_transform_normal",
            vec![transform(), own("fx_posed_normal()")],
        )),
        SceneInput::Tangent => Builtin::vertex(convention(
            "fx_transform_tangent",
            vec![transform(), own("fx_posed_tangent()")],
        )),
        SceneInput::VertexColor => Builtin::vertex(own("fx_vertex_color()")),
        SceneInput::ParticleAge => Builtin::vertex(own("fx_particle_age")),
        SceneInput::ParticleData => Builtin::vertex(own("fx_particle_data")),
        SceneInput::Time | SceneInput::Progress | SceneInput::IsPlayed => {
            let clock = code("fx_time", Type::Float);
            Builtin::both(playback::input(program, input, clock, object_row(0))).converted()
        }
        SceneInput::ScreenUv => {
            Builtin::fragment(own("(gl_FragCoord.xy - fx_viewport.xy) / fx_viewport.zw"))
        }
        SceneInput::ScreenSize => fed("fx_viewport.zw"),
        SceneInput::FrontFace => Builtin::fragment(own("fx_is_front()")),
        SceneInput::CameraPosition => fed("fx_world_from_view[3].xyz"),
        SceneInput::WorldFromView => fed("fx_world_from_view"),
        SceneInput::ClipPlanes => fed("fx_near_far()"),
        SceneInput::ClipFromView => Builtin::both(own("fx_clip_from_view")),
        // Only the vertex stage knows an instance's transform.
        SceneInput::WorldFromObject => Builtin::vertex(own("fx_world_from_object()")),
        SceneInput::LightDirection => fed("fx_light_direction"),
        SceneInput::LightColor => fed("fx_light_color"),
        SceneInput::LightShadow => Builtin::fragment(own("fx_light_shadow()")),
        SceneInput::EachLightDirection => Builtin::fragment(own("fx_toward")),
        SceneInput::EachLightColor => Builtin::fragment(own("fx_color")),
        SceneInput::EachLightShadow => Builtin::fragment(own("fx_shadow")),
        // It reads the environment six times, which is too much for each pixel.
        SceneInput::Ambient => Builtin::vertex(own("fx_ambient()")),
        SceneInput::SpriteRect => fed("fx_sprite_rect"),
        SceneInput::RectUv => Builtin::plain_rect_uv(),
        SceneInput::RectSize => Builtin::measured_rect_size(),
    })
}

impl Backend for ThreeBackend<'_> {
    fn program(&self) -> &Program {
        self.program
    }

    fn conventions(&self) -> &Conventions {
        &self.conventions
    }

    fn optimization(&self) -> Optimization {
        Optimization::Full
    }

    fn input(&self, of: SceneInput) -> Row {
        let mut row = input(self.program, of)?;
        match of {
            SceneInput::Normal if keeps_shading(self.program, self.pass) => {
                row.fragment = Some(code("fx_front_normal()", Type::Vec3));
            }
            SceneInput::LightShadow if self.purpose == Purpose::Shadow => {
                row = Builtin::constant(of, [1.0; 4]);
            }
            _ => {}
        }
        Ok(row)
    }

    fn uniform(&self, slot: usize) -> Uniform {
        let param = &self.program.params[slot];
        let shared = || name(format!("params.{}", param.identifier), param.ty);
        let lanes = &[0, 1, 2, 3][..param.ty.width().map_or(4, usize::from)];
        let own = |row| build::swizzle(object_row(row), lanes);
        let row = row_of(self.program, slot).filter(|_| self.has_object);
        Uniform::converted(row.map_or_else(shared, own))
    }

    fn texture(&self, index: usize) -> Texture {
        let texture = &self.program.textures[index];
        Texture::new(texture, name(uniform_name(texture), texture.ty()))
    }

    fn sample(&self, index: usize, object: Expr, uv: Expr, level: Level) -> Expr {
        let (uv, level) = turned(&self.program.textures[index], uv, level);
        build::sample(object, uv, level)
    }

    fn model_map(&self, map: ModelMap, uv: Expr, level: Level) -> Expr {
        model::read(map, &uv, &level)
    }

    fn fog(&self) -> Option<Expr> {
        self.sets_depth().then(|| code("fx_fog()", Type::Vec4))
    }

    fn fog_at(&self, position: Expr) -> Option<Expr> {
        Some(code_with("fx_fog_at($0)", vec![position], Type::Vec4))
    }

    /// The scene was fogged in linear light, where the canvas is fogged in gamma. That takes two
    /// fog colours, so this backend does not leave fog to the lowering.
    fn scene_color(&self, uv: Expr) -> Expr {
        let color = build::sample_sharpest(code("fx_scene_color", Type::Texture), uv);
        if !self.adds_fog() || fog_function(self.pass.state.blend) != fog_function(Blend::Opaque) {
            return color;
        }
        let fog = build::entry_value("fog", code("vec4(fx_scene_fog, fx_fog().a)", Type::Vec4));
        convention("fx_remove_fog", vec![build::swizzle(color, &[0, 1, 2]), fog])
    }

    fn scene_depth(&self, uv: Expr) -> Expr {
        code_with("fx_depth_at($0)", vec![uv], Type::Float)
    }

    /// A Gamma effect's colours are final, so it skips tone mapping.
    fn finish_color(&self, color: Expr) -> Expr {
        let text = match self.program.color_space {
            ColorSpace::Linear => "fx_for_target(fx_tone_mapped($0))",
            ColorSpace::Gamma => "fx_for_target($0)",
        };
        let color = code_with(text, vec![color], Type::Vec4);
        if !self.adds_fog() {
            return color;
        }
        convention(fog_function(self.pass.state.blend), vec![color, code("fx_fog()", Type::Vec4)])
    }

    fn environment(&self, direction: Expr, roughness: Expr) -> Expr {
        code_with("fx_environment($0, $1)", vec![direction, roughness], Type::Vec3)
    }

    fn needs_position(&self) -> bool {
        has_mesh(self.program)
    }
}
