//! Plays Cocos Creator: v points down, nothing is decoded, and a canvas counts in pixels.
//!
//! By default it is WebGL 2. A case's extras change that: `vulkan`; `trimmed` for a sprite that lies
//! cropped and turned in its atlas; `lamp`, which shines in place of the sun; `caster`, which
//! draws the shadow map's pass from the camera; `instanced`; `variant`, for the first variant's material;
//! and `played`, for an object that was played at double speed just before the clock wrapped.

mod buffers;
mod effect;
mod environment;
mod game;
mod prefab;
mod subject;
mod values;

use std::f32::consts::PI;
use std::fs;
use std::path::{Path, PathBuf};

use fxloom::document::Domain;
use fxloom::types::ColorSpace;
use glam::{Mat4, Vec3};
use serde_json::Value as Json;

use super::files_below;
use super::frame::{Draw, Frame, Numbers, Scene, State, Texture};
use crate::stage::Stage;
pub use effect::Effect;
use prefab::Part;

const PIXELS_PER_UNIT: f32 = 100.0;

pub fn frame(stage: &Stage, scene: &Scene, folder: &Path) -> Frame {
    let variant = stage.case.graph.effect.variants.keys().next();
    let variant = variant.filter(|_| scene.has("variant"));
    let variant = variant.map(|name| format!(".{name}")).unwrap_or_default();
    let file = |ending| folder.join(format!("{}{variant}.{ending}", stage.case.graph.name));
    let parts = match stage.case.has_layers() {
        true => prefab::parts(folder, &read_json(&file("prefab"))),
        false => vec![Part { material: read_json(&file("mtl")), shape: None }],
    };
    let mut frame = scene.empty_frame(false);
    frame.is_upside_down = scene.has("vulkan");
    parts.iter().for_each(|part| add(stage, scene, folder, part, &mut frame));
    frame
}

fn add(stage: &Stage, scene: &Scene, folder: &Path, part: &Part, frame: &mut Frame) {
    let Part { material, shape } = part;
    let path = linked(folder, &material["_effectAsset"]).0;
    let effect = Effect::read(&path);
    let mut base = Draw { uniforms: built_ins(scene), ..Draw::default() };
    for (property, link) in material["_props"][0].as_object().unwrap() {
        if link["__uuid__"].is_string() {
            let (image, meta) = linked(folder, link);
            base.textures.insert(effect.target(property).0.to_owned(), import(image, &meta));
        }
    }
    let mut shared = values::of_material(&effect, material);
    match shape {
        Some(shape) => prefab::place(stage, scene, shape, &mut base),
        None => shared.extend(subject::place(stage, scene, &mut base)),
    }
    let own = values::of_object(stage, scene, &shared);
    let stepped = values::block(&effect, &shared.clone().into_iter().chain(own.clone()).collect());
    buffers::step(scene, (&effect, &path), stepped, &mut base, frame);
    let is_instanced = scene.has("instanced") || material["_defines"][0]["USE_INSTANCING"] == true;
    shared.extend(if is_instanced { values::instance(&effect, own, &mut base) } else { own });
    base.blocks.insert("FxParameters".to_owned(), values::block(&effect, &shared));

    let mut enabled = Vec::from_iter(is_instanced.then_some("USE_INSTANCING"));
    enabled.extend(scene.has("caster").then_some("CC_SHADOWMAP_FORMAT"));
    if let Some(cubemap) = environment::cubemap(stage, folder, &mut base) {
        base.textures.insert("cc_environment".to_owned(), cubemap);
        enabled.push("CC_USE_IBL");
    }
    // As the Model script does.
    if shape.is_none() && scene.mesh.is_some() && base.attributes.contains_key("a_color") {
        enabled.extend(["USE_VERTEX_COLOR", "MODEL_VERTEX_COLOR"]);
    }
    let is_painted = material["_defines"][0]["USE_VERTEX_COLOR"] == true;
    enabled.extend(is_painted.then_some("USE_VERTEX_COLOR"));
    let draw = |pass: &Json| {
        let [vertex, fragment] = effect.stages(pass, 300, &enabled);
        let state = if scene.has("caster") { State::default() } else { effect::state(pass) };
        let is_early = scene.domain == Domain::Surface
            && (state.blend.is_none() || pass["phase"] == "forward-add");
        let mut draw = Draw { is_early, vertex, fragment, state, ..base.clone() };
        if !pass["vert"].as_str().unwrap().contains(':') {
            draw.uniforms.extend(lights_for_surface_shader(scene));
        }
        draw
    };
    let is_drawn = |pass: &&Json| match pass["phase"].as_str() {
        None => !scene.has("caster") && pass["technique"].is_null(),
        Some("forward-add") => scene.has("lamp"),
        Some(phase) => phase == "shadow-caster" && scene.has("caster"),
    };
    let mut passes = Vec::from_iter(effect.passes.iter().filter(is_drawn));
    // The only priority that an export gives is below the default.
    passes.sort_by_key(|pass| pass["priority"].is_null());
    frame.draws.extend(passes.into_iter().map(draw));
}

/// Cocos's lighting takes a light's colour as linear, so a game gives it the square.
fn lights_for_surface_shader(scene: &Scene) -> Numbers {
    let light = |(red, green, blue, _): (f32, f32, f32, f32), strength| {
        vec![red * red, green * green, blue * blue, strength]
    };
    let values = [
        ("cc_mainLitColor", light(scene.light.color, if scene.has("lamp") { 0.0 } else { PI })),
        ("lamp_color", light(scene.light.color, 4.0 * PI)),
        ("cc_ambientSky", light(scene.light.ambient, 1.0)),
        ("cc_ambientGround", light(scene.light.ambient, 7.0)),
        ("is_linear", vec![f32::from(scene.color_space == ColorSpace::Linear)]),
    ];
    values.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
}

fn read_json(path: &Path) -> Json {
    serde_json::from_str(&fs::read_to_string(path).unwrap()).unwrap()
}

/// The file that a link names, and its `.meta`.
fn linked(folder: &Path, link: &Json) -> (PathBuf, Json) {
    let id = link["__uuid__"].as_str().unwrap();
    let metas = files_below(folder, ".meta").into_iter();
    let mut metas = metas.map(|path| (path.with_extension(""), read_json(&path)));
    let part = id.split_once('@').map(|(_, part)| part);
    let has_id = |meta: &Json| part.map_or(meta, |it| &meta["subMetas"][it])["uuid"] == id;
    metas.find(|(_, meta)| has_id(meta)).expect(id)
}

fn import(file: PathBuf, meta: &Json) -> Texture {
    let is_cube = meta["userData"]["type"] == "texture cube";
    let part = &meta["subMetas"][if is_cube { "b47c0" } else { "6c48a" }];
    let setting = |name: &str| part["userData"][name].as_str().unwrap();
    let (wrap, filter) =
        (setting("wrapModeS").replace("mirrored", "mirror"), setting("minfilter").into());
    let (is_top_first, srgb, mipmaps) = (true, false, setting("mipfilter") != "none");
    match is_cube {
        true => {
            Texture::Layers { file, layers: 6, is_cube, is_top_first, srgb, wrap, filter, mipmaps }
        }
        false => Texture::File { file, is_top_first, srgb, wrap, filter, mipmaps },
    }
}

fn built_ins(scene: &Scene) -> Numbers {
    let (world_from_view, projection) = match scene.domain {
        Domain::Surface | Domain::Sky => (scene.world_from_view(), scene.projection([-1.0, 1.0])),
        // A canvas's parallel camera, 1,000 pixels before it and seeing twice as far.
        _ => {
            let half = Vec3::new(scene.size[0] as f32 / scene.size[1] as f32, 1.0, -10.0)
                * PIXELS_PER_UNIT;
            let projection = Mat4::from_translation(Vec3::NEG_Z) * Mat4::from_scale(half.recip());
            (Mat4::from_translation(Vec3::Z * 1000.0), projection)
        }
    };
    let (turn, signs) = if scene.has("vulkan") { (-1.0, 0.0) } else { (1.0, 3.0) };
    let projection = Mat4::from_scale(Vec3::new(1.0, turn, 1.0)) * projection;
    let matrix = |matrix: Mat4| matrix.to_cols_array().into();
    let with_strength = |(red, green, blue, _), strength| vec![red, green, blue, strength];
    let values = [
        ("cc_matView", matrix(world_from_view.inverse())),
        ("cc_matViewInv", matrix(world_from_view)),
        ("cc_matProj", matrix(projection)),
        ("cc_matLightViewProj", matrix(projection * world_from_view.inverse())),
        ("cc_matLightView", matrix(world_from_view.inverse())),
        ("cc_surfaceTransform", vec![0.0, 0.0, 1.0, 0.0]),
        ("cc_shadowWHPBInfo", vec![0.0; 4]),
        ("cc_shadowLPNNInfo", vec![0.0; 4]),
        ("cc_time", vec![values::clock(scene), 0.0, 0.0, 0.0]),
        ("cc_cameraPos", world_from_view.w_axis.with_w(signs).to_array().into()),
        ("cc_nearFar", vec![0.0, 2000.0, 0.0, 0.0]),
        ("cc_viewPort", vec![0.0, 0.0, scene.size[0] as f32, scene.size[1] as f32]),
        (
            "cc_mainLitDir",
            (-Vec3::from(scene.light.direction).normalize()).extend(0.0).to_array().into(),
        ),
        ("cc_mainLitColor", with_strength(scene.light.color, PI)),
        ("cc_ambientSky", with_strength(scene.light.ambient, 1.0)),
        ("cc_ambientGround", with_strength(scene.light.ambient, 7.0)),
    ];
    values.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
}
