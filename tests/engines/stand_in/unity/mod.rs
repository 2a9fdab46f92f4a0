//! Plays Unity: a left-handed world, clockwise triangles, and one pass for each of URP's tags.
//!
//! By default it is URP on Direct3D, drawing into a texture, in a project of the effect's own
//! colour space. A case's extras change that: `built_in` (to the screen), `opengl`, `other_space`,
//! `deferred`, `2d`, `render_scale`, `sliced`, `canvas` with `rect_mask` or `mask`, the name of a depth
//! pass to draw first, and `MotionVectors` to draw only that pass. With `variant`, the values come
//! from the first variant's material. `lighting`, `model` and `playback` have more.

mod buffers;
mod lighting;
mod material;
mod model;
mod playback;
mod prefab;
mod scripts;
mod shaderlab;
mod subject;
mod trials;

use std::path::Path;

use fxloom::document::{Domain, Role};
use fxloom::types::{ColorSpace, Compare};
use glam::{Mat4, Vec3};

use super::frame::{Camera, Draw, Frame, Mesh, Numbers, Scene, Texture};
use crate::stage::Stage;
use material::{Material, import};
use prefab::Prefab;
pub use shaderlab::Shader;
use shaderlab::{Pass, SubShader};
pub use subject::MASK_EDGE;

/// From the graph's world to Unity's, and back.
const MIRROR: Vec3 = Vec3::new(1.0, 1.0, -1.0);
/// What each of URP's renderers draws, in order. Deferred draws transparent objects as Forward does.
const FORWARD_TAGS: &[&str] = &["SRPDefaultUnlit", "UniversalForward", "UniversalForwardOnly"];
const DEFERRED_TAGS: &[&str] = &["UniversalForwardOnly", "SRPDefaultUnlit", "LightweightForward"];
const TAGS_2D: &[&str] = &["SRPDefaultUnlit", "Universal2D"];
const SHAPE_TAGS: [&str; 3] = ["ShadowCaster", "DepthOnly", "DepthNormalsOnly"];

struct Project<'a> {
    scene: &'a Scene,
    folder: &'a Path,
    space: ColorSpace,
    is_urp: bool,
    is_direct3d: bool,
}

pub fn frame(stage: &Stage, scene: &Scene, folder: &Path) -> Frame {
    let is_linear = (scene.color_space == ColorSpace::Linear) != scene.has("other_space");
    let space = if is_linear { ColorSpace::Linear } else { ColorSpace::Gamma };
    let project = Project {
        scene,
        folder,
        space,
        is_urp: !scene.has("built_in"),
        is_direct3d: !scene.has("opengl"),
    };
    let variant = stage.case.graph.effect.variants.keys().next().filter(|_| scene.has("variant"));
    let variant = variant.map(|name| format!("{name}.")).unwrap_or_default();
    let file = |ending| folder.join(format!("{}.{variant}{ending}", stage.case.graph.name));
    let mut frame = scene.empty_frame(is_linear);
    let Prefab { material, layers } = match stage.case.has_layers() {
        true => Prefab::read(&file("prefab")),
        false => Prefab { material: Some(file("mat")), layers: Vec::new() },
    };
    let own = material.iter().map(|material| (material, scene.mesh.as_ref()));
    let renderers = own.chain(layers.iter().map(|(material, mesh)| (material, Some(mesh))));
    renderers.for_each(|(material, mesh)| project.render(stage, material, mesh, &mut frame));
    if project.is_direct3d {
        (frame.is_upside_down, frame.has_reversed_depth) = (!project.is_urp, true);
        frame.upright_clip_from_world = scene.clip_from_world([1.0, -1.0]);
    }
    frame
}

/// SPIRV-Cross declares an HLSL matrix with its rows as columns.
fn rows(matrix: Mat4) -> Vec<f32> {
    matrix.transpose().to_cols_array().into()
}

impl Project<'_> {
    /// Adds what one renderer draws with the material in this file.
    fn render(&self, stage: &Stage, material: &Path, mesh: Option<&Mesh>, frame: &mut Frame) {
        let material = Material::read(material);
        let shader = Shader::read(&material.shader);
        let sub_shader = shader.sub_shader(self.is_urp);
        let is_early = sub_shader.head.contains("\"Geometry\"");
        let mut base = Draw { is_early, ..Draw::default() };
        base.uniforms.extend(self.built_ins());
        base.uniforms.extend(self.properties(stage, &shader, &material));
        base.uniforms.extend(self.lighting());
        playback::bind(self, &stage.case.graph.effect.timing, &mut base);
        self.bind_2d_lights(&mut base);
        base.textures.insert("_Probe".to_owned(), self.probe(&stage.case));
        model::wear(self, stage, mesh, &mut base);
        self.bind_textures(&mut base, &material, sub_shader);
        buffers::step(self, &shader, &mut base, frame);
        let code = std::fs::read_to_string(material.shader.with_extension("hlsl")).unwrap();
        let before = subject::place(self, stage, mesh, &code, &mut base);
        if self.scene.has("instanced") {
            playback::instance(&code, &mut base);
        }
        frame.draws.extend(before.into_iter().chain(self.draws(sub_shader, &base)));
    }

    fn draws(&self, sub_shader: &SubShader, base: &Draw) -> Vec<Draw> {
        let tagged = |tag: &str| {
            let mut passes = sub_shader.passes.iter();
            passes.find(|pass| pass.light_mode().unwrap_or("SRPDefaultUnlit") == tag)
        };
        if self.scene.has("MotionVectors") {
            let mut motion = Draw { is_early: false, ..base.clone() };
            self.bind_last_frame(&mut motion);
            return vec![self.draw(tagged("MotionVectors").unwrap(), &motion)];
        }
        let tags = match self.scene {
            scene if scene.has("2d") => TAGS_2D,
            scene if scene.has("deferred") && base.is_early => DEFERRED_TAGS,
            _ => FORWARD_TAGS,
        };
        let built_in = |pass: &Pass| match pass.light_mode() {
            None | Some("ForwardBase") => Some(self.draw(pass, base)),
            Some("ForwardAdd") => Some(self.for_lamp(self.draw(pass, base), self.lamp()?)),
            _ => None,
        };
        let mut draws: Vec<Draw> = match self.is_urp {
            true => tags.iter().filter_map(|tag| Some(self.draw(tagged(tag)?, base))).collect(),
            false => sub_shader.passes.iter().filter_map(built_in).collect(),
        };
        // As with depth priming: colour lands only where that pass left the very same depth.
        if let Some(tag) = SHAPE_TAGS.into_iter().find(|tag| self.scene.has(tag)) {
            let mut shape = self.draw(tagged(tag).unwrap(), &self.for_shape(tag, base));
            shape.state.channels.clear();
            draws[0].state.depth_test = Compare::Equal;
            if self.scene.has("from_light") {
                // Its rays are rounded otherwise, so here only the scenery is tested against its depth.
                (draws[0].state.depth_test, draws[0].state.writes_depth) = (Compare::Always, false);
            }
            draws.insert(0, shape);
        }
        draws
    }

    fn draw(&self, pass: &Pass, base: &Draw) -> Draw {
        let mut defines = self.light_keywords(pass.light_mode() == Some("ForwardAdd"));
        defines.extend(self.scene.has("rect_mask").then_some("UNITY_UI_CLIP_RECT"));
        defines.extend(self.scene.has("instanced").then_some("INSTANCING_ON"));
        defines.retain(|name| pass.keywords().any(|set| set.contains(name)));
        defines.extend(self.is_direct3d.then_some("SHADER_API_D3D11"));
        defines.extend((self.space == ColorSpace::Gamma).then_some("UNITY_COLORSPACE_GAMMA"));
        let [vertex, fragment] = pass.translate(self.folder, &defines);
        Draw { vertex, fragment, state: pass.state(&base.uniforms), ..base.clone() }
    }

    /// The shader's defaults, under the material's values, under what the game sets.
    fn properties(&self, stage: &Stage, shader: &Shader, material: &Material) -> Numbers {
        let mut values = Numbers::new();
        for (name, property) in &shader.properties {
            let stored = material.numbers.get(name).unwrap_or(&property.default);
            let is_variant = self.scene.has("variant");
            assert!(
                is_variant || *stored == property.default,
                "{name}: the shader's default differs"
            );
            let mut value = super::frame::padded(stored);
            if let Some(given) = self.scene.values.get(&name[1..]) {
                let [x, y, z, w] = given.numbers;
                value = match stage.case.graph.effect.graph.params[&given.name].role {
                    Role::WorldPoint | Role::WorldDirection => [x, y, -z, w],
                    // The yaw at which an object's forward axis heads that way.
                    Role::WorldAngle => {
                        [(-x.to_radians().sin()).atan2(-x.to_radians().cos()).to_degrees(); 4]
                    }
                    _ if property.is_hdr => self.scene.color_space.decode(given.numbers),
                    _ => given.numbers,
                };
            }
            let value = if property.is_converted { self.space.decode(value) } else { value };
            values.insert(name.clone(), value[..stored.len()].into());
        }
        values
    }

    fn bind_textures(&self, draw: &mut Draw, material: &Material, sub_shader: &SubShader) {
        for (name, meta) in &material.textures {
            let (texture, size) = import(meta, self.space == ColorSpace::Linear);
            draw.uniforms.insert(format!("{name}_TexelSize"), texel_size(size));
            draw.textures.insert(name.clone(), texture);
        }
        draw.textures.insert("_CameraDepthTexture".to_owned(), Texture::Depth);
        // The built-in pipeline's copies of the screen lie as the screen does.
        let is_top_first = self.is_direct3d && !self.is_urp;
        let picture = match (self.scene.domain, self.is_urp) {
            (Domain::Fullscreen, true) => "_BlitTexture",
            (Domain::Fullscreen, false) => "_MainTex",
            (_, true) => "_CameraOpaqueTexture",
            (_, false) => sub_shader
                .head
                .split_once("GrabPass { \"")
                .map_or("", |it| it.1.split('"').next().unwrap()),
        };
        draw.textures.insert(picture.to_owned(), Texture::Color { is_top_first });
        draw.uniforms.insert(
            "_MainTex_TexelSize".to_owned(),
            vec![if is_top_first { -1.0 } else { 1.0 }; 4],
        );
    }

    /// With Direct3D's reversed depth, and turned over to draw into a texture.
    fn gpu_projection(&self) -> Mat4 {
        let turn = if self.is_direct3d && self.is_urp { -1.0 } else { 1.0 };
        let depths = if self.is_direct3d { [1.0, 0.0] } else { [-1.0, 1.0] };
        Mat4::from_scale(Vec3::new(1.0, turn, 1.0)) * self.scene.projection(depths)
    }

    fn built_ins(&self) -> Numbers {
        let scene = self.scene;
        let Camera { near, far, eye, height, .. } = scene.camera;
        let mirror = Mat4::from_scale(MIRROR);
        let world_from_view = mirror * scene.world_from_view();
        let [x, y] =
            if self.is_direct3d { [far / near - 1.0, 1.0] } else { [1.0 - far / near, far / near] };
        let toward =
            (Vec3::from(scene.light.direction).normalize() * MIRROR).extend(0.0).to_array();
        let sun = self.space.decode(scene.light.color.into());
        let ambient = ColorSpace::Linear.decode(scene.light.ambient.into());
        let pixels = |by| vec![scene.size[0] as f32 * by, scene.size[1] as f32 * by, 1.0, 1.0];
        let mut values = vec![
            ("UNITY_MATRIX_P", rows(self.gpu_projection())),
            ("UNITY_MATRIX_V", rows(world_from_view.inverse())),
            ("unity_DeltaTime", vec![1.0; 4]),
            ("UNITY_MATRIX_VP", rows(self.gpu_projection() * world_from_view.inverse())),
            ("unity_CameraToWorld", rows(world_from_view * mirror)),
            ("unity_CameraProjection", rows(scene.projection([-1.0, 1.0]))),
            ("unity_WorldTransformParams", vec![0.0, 0.0, 0.0, 1.0]),
            ("unity_OrthoParams", vec![0.0, 0.0, 0.0, f32::from(height.is_some())]),
            ("unity_GUIZTestMode", vec![4.0]),
            ("_WorldSpaceCameraPos", (Vec3::from(eye) * MIRROR).to_array().into()),
            ("_ScreenParams", pixels(if scene.has("render_scale") { 1.0 / 0.8 } else { 1.0 })),
            ("_ScaledScreenParams", pixels(f32::from(self.is_urp))),
            (
                "_ProjectionParams",
                vec![self.gpu_projection().y_axis.y.signum(), near, far, 1.0 / far],
            ),
            ("_ZBufferParams", vec![x, y, x / far, y / far]),
            ("_LightDirection", toward[..3].into()),
            ("_LightPosition", vec![0.0; 3]),
            ("_FxLightDirection", toward.into()),
            ("_FxLightColor", ColorSpace::Linear.decode(scene.light.color.into()).into()),
            ("_FxAmbient", ambient.into()),
        ];
        values.extend(
            ["_MainLightPosition", "_WorldSpaceLightPos0"].map(|name| (name, toward.into())),
        );
        values.extend(["_MainLightColor", "_LightColor0"].map(|name| (name, sun.into())));
        // A probe that is brighter along z, with the ambient as its mean.
        let bands = [
            ("unity_SHAr", "unity_SHBr"),
            ("unity_SHAg", "unity_SHBg"),
            ("unity_SHAb", "unity_SHBb"),
        ];
        for ((first, second), level) in bands.into_iter().zip(ambient) {
            values.extend([
                (first, vec![0.0, 0.2, 0.0, level - 0.1]),
                (second, vec![0.0, 0.0, 0.3, 0.0]),
            ]);
        }
        values.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
    }
}

fn texel_size([width, height]: [f32; 2]) -> Vec<f32> {
    vec![1.0 / width, 1.0 / height, width, height]
}
