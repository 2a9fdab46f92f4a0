//! A case's scene, as fxloom draws it and as a judge is told to build it.

use std::path::{Path, PathBuf};

use fxloom::assets::{Model, Vertex};
use fxloom::compile::{Mode, compile};
use fxloom::document::{Background, Camera, Domain, Effect, Scene, SceneMesh};
use fxloom::render::camera::for_scene;
use fxloom::render::render_effect;
use fxloom::types::ColorSpace;
use glam::{EulerRot, Vec3};
use image::{Rgb, RgbImage};
use serde_json::{Value as Json, json};

use crate::case::Case;

pub struct Stage {
    pub case: Case,
    scene: Scene,
    /// An image of the picture's own size that lies behind everything.
    backdrop: PathBuf,
}

impl Stage {
    /// Writes the files that the scene needs to `folder`.
    pub fn new(case: &Case, folder: &Path) -> Self {
        let [width, height] = case.size;
        let backdrop = folder.join(format!("{}.backdrop.png", case.name));
        let color = |x, y| match case.scene.background {
            Background::Color(r, g, b, _) => Rgb([r, g, b].map(|level| (level * 255.0) as u8)),
            _ => backdrop_color(x, y),
        };
        RgbImage::from_fn(width, height, color).save(&backdrop).unwrap();
        let mut scene = case.scene.clone();
        scene.background = Background::Image(backdrop.to_str().unwrap().to_owned());
        let passes = || case.graph.effect.passes.iter().filter(|pass| pass.enabled);
        let has_only_layers = passes().all(|pass| pass.layer.is_some() || pass.target.is_some());
        if case.has_layers() {
            scene.camera = scene.camera.or_else(|| Some(framing_layers(&case.graph.effect)));
        } else if scene.mesh == SceneMesh::Flat {
            let lens = Camera::default();
            let distance = (lens.fov / 2.0).to_radians().tan().recip();
            (scene.camera, scene.ground) =
                (Some(Camera { eye: (0.0, 0.0, distance), ..lens }), None);
        }
        scene.camera = scene.camera.or_else(|| Some(framing(&scene, &case.graph.folder)));
        scene.camera = scene.camera.map(|camera| backed_away(for_scene(camera, &scene)));
        if let Some(ground) = &mut scene.ground {
            ground.color = ground.color.or(Some((0.55, 0.6, 0.5, 1.0)));
        }
        // Under a fullscreen effect or beside layers, the mesh is of a lit clay that no engine has.
        let is_fullscreen = case.graph.effect.domain == Domain::Fullscreen;
        if has_only_layers || is_fullscreen && scene.mesh != SceneMesh::Flat {
            let speck = folder.join("speck.obj");
            std::fs::write(&speck, "v 0 0 0\nv 0.0001 0 0\nv 0 0.0001 0\nf 1 2 3\n").unwrap();
            (scene.mesh, scene.clip) = (SceneMesh::File(speck.to_str().unwrap().to_owned()), None);
        }
        if scene.mesh == SceneMesh::Character && reads_the_model(&case.graph.effect) {
            let statue = folder.join(format!("{}.obj", case.name));
            std::fs::write(&statue, posed_obj(&scene, case.time)).unwrap();
            (scene.mesh, scene.clip) = (SceneMesh::File(statue.to_str().unwrap().to_owned()), None);
        }
        Self { case: case.clone(), scene, backdrop }
    }

    /// fxloom's picture of the effect, or with the extra `variant` of its first variant.
    pub fn expected(&self) -> RgbImage {
        let mut effect = self.case.graph.effect.clone();
        if self.case.extras.contains(&"variant") {
            effect = effect.with_variant(effect.variants.keys().next().unwrap()).unwrap();
        }
        for (name, value) in &self.case.values {
            effect.graph.params.get_mut(name).expect(name).value = value.clone();
        }
        let Case { turn, scale: [scale, ..], .. } = self.case;
        for layer in effect.passes.iter_mut().filter_map(|pass| pass.layer.as_mut()) {
            assert_eq!(self.case.scale, [scale; 3], "the preview cannot shear a layer");
            let (y, x, z) = (turn * layer.turn()).to_euler(EulerRot::YXZ);
            layer.rotation = [x, y, z].map(f32::to_degrees).into();
            layer.position = (turn * Vec3::from(layer.position) * scale).into();
            layer.scale = (Vec3::from(layer.scale) * scale).into();
        }
        self.render(effect)
    }

    /// fxloom's picture without it.
    pub fn empty(&self) -> RgbImage {
        let text =
            r#"(version: 1, nodes: {}, passes: [(name: "none", inputs: {"clip": Float(-1)})])"#;
        let Effect { domain, color_space, .. } = self.case.graph.effect;
        self.render(Effect { domain, color_space, ..fxloom::document::read(text).unwrap() })
    }

    fn render(&self, effect: Effect) -> RgbImage {
        let Case { graph, size, time, .. } = &self.case;
        let effect = Effect { scene: self.scene.clone(), ..effect };
        let picture = render_effect(&effect, &graph.library, &graph.folder, *size, *time);
        let picture = picture.unwrap_or_else(|error| panic!("{}: {error}", self.case.name));
        image::DynamicImage::from(picture.to_srgb8()).into_rgb8()
    }

    /// All that a judge needs, in fxloom's conventions. The graph's files are in the folder of its
    /// name. Colours are sRGB, but for the vertices', which are linear. A sprite's padded quad
    /// spans `±scale` and fills the picture.
    pub fn description(&self) -> Json {
        let Self { case, scene, backdrop } = self;
        let effect = &case.graph.effect;
        let Camera { eye, look_at, fov, height } = scene.camera.unwrap();
        let aspect = case.size[0] as f32 / case.size[1] as f32;
        let is_flat = scene.mesh == SceneMesh::Flat && !case.has_layers();
        let variant = effect.variants.keys().next().filter(|_| case.extras.contains(&"variant"));
        json!({
            "name": case.name,
            "graph": case.graph.name,
            "domain": effect.domain,
            "color_space": effect.color_space,
            "padding": effect.sprite_padding,
            "size": case.size,
            "time": case.time,
            "extras": case.extras,
            "values": self.values(),
            "backdrop": backdrop,
            "camera": {"eye": eye, "look_at": look_at, "fov": fov, "height": height, "near": 0.05, "far": 1000.0},
            "light": scene.light,
            "point_light": scene.point_light,
            "ground": scene.ground,
            "tint": scene.tint.unwrap_or((1.0, 1.0, 1.0, 1.0)),
            "atlas": scene.atlas,
            "scale": if is_flat { [aspect, 1.0, 1.0] } else { case.scale },
            "turn": case.turn.to_array(),
            "is_lit": case.is_lit_surface(),
            "has_layers": case.has_layers(),
            "has_own_passes": effect.passes.iter().any(|pass| pass.enabled && pass.layer.is_none() && pass.target.is_none()),
            "variant": variant,
            "mesh": (effect.domain == Domain::Surface).then(|| self.mesh()),
        })
    }

    /// By the parameter's identifier: its name, its kind and four numbers.
    fn values(&self) -> Json {
        let Case { graph, values, false_values, .. } = &self.case;
        let program = compile(&graph.effect, &graph.library, Mode::Export).program;
        let entries = values.iter().chain(false_values).map(|(name, value)| {
            let param = program.params.iter().find(|param| param.name == *name).expect(name);
            let numbers =
                value.numbers(ColorSpace::Gamma).expect("a ramp or a matrix needs a variant");
            let entry = json!({"name": name, "kind": value.kind_name(), "numbers": numbers});
            (param.identifier.clone(), entry)
        });
        Json::Object(entries.collect())
    }

    fn mesh(&self) -> Json {
        let model = Model::of_scene(&self.scene.mesh, &self.case.graph.folder).unwrap();
        let vertices = match model.clip(self.scene.clip.as_deref()) {
            Some(clip) => model.pose(clip, self.case.time as f32),
            None => model.vertices.clone(),
        };
        let scale = Vec3::from(self.case.scale);
        let tint = self.scene.tint.filter(|_| !model.has_colors);
        let describe = |vertex: &Vertex| {
            let unturned = |vector: &[f32]| self.case.turn.inverse() * Vec3::from_slice(vector);
            let tangent = (unturned(&vertex.tangent) / scale).normalize();
            json!({
                "position": (unturned(&vertex.position) / scale).to_array(),
                "normal": (unturned(&vertex.normal) * scale).normalize().to_array(),
                "tangent": tangent.extend(vertex.tangent[3]).to_array(),
                "rest_position": vertex.rest_position,
                "uv": vertex.uv,
                "uv2": vertex.uv2,
                "uv3": vertex.more_uvs[0],
                "uv4": vertex.more_uvs[1],
                "color": tint.map_or(vertex.color, |tint| ColorSpace::Linear.decode(tint.into())),
            })
        };
        json!({"vertices": Vec::from_iter(vertices.iter().map(describe)), "indices": model.indices})
    }
}

fn reads_the_model(effect: &Effect) -> bool {
    let mut kinds = effect.graph.nodes.values().map(|node| node.kind.as_str());
    kinds.any(|kind| ["model_material", "rest_position"].contains(&kind))
}

/// The mesh as a judge is given it: in one pose, with no skin and no materials.
fn posed_obj(scene: &Scene, time: f64) -> String {
    let model = Model::of_scene(&scene.mesh, Path::new("")).unwrap();
    let vertices = model.pose(model.clip(scene.clip.as_deref()).unwrap_or(0), time as f32);
    let vertex = |Vertex { position: [x, y, z], normal: [a, b, c], uv: [u, v], .. }: &Vertex| {
        format!("v {x} {y} {z}\nvn {a} {b} {c}\nvt {u} {v}\n")
    };
    let face = |corners: &[u32]| {
        let corners = corners.iter().map(|index| format!(" {0}/{0}/{0}", index + 1));
        format!("f{}\n", String::from_iter(corners))
    };
    vertices.iter().map(vertex).chain(model.indices.chunks(3).map(face)).collect()
}

/// Smooth, so that it has no hard edge, and unlike itself when flipped or shifted.
fn backdrop_color(x: u32, y: u32) -> Rgb<u8> {
    let (x, y) = (x as f32, y as f32);
    let wave = |phase: f32, middle: f32| (middle + 50.0 * phase.sin()) as u8;
    Rgb([wave(x / 13.0, 90.0), wave(y / 17.0 + 1.0, 100.0), wave((x + 2.0 * y) / 61.0, 120.0)])
}

/// An engine cuts off the ground behind an orthographic eye, where the preview does not. It
/// also culls the ground's underside, which a camera that looks up would see.
fn backed_away(camera: Camera) -> Camera {
    let offset = Vec3::from(camera.eye) - Vec3::from(camera.look_at);
    let eye = Vec3::from(camera.look_at) + 4.0 * offset.with_y(offset.y.max(0.1 * offset.length()));
    if camera.height.is_some() { Camera { eye: eye.into(), ..camera } } else { camera }
}

fn framing(scene: &Scene, folder: &Path) -> Camera {
    let model = Model::of_scene(&scene.mesh, folder).unwrap();
    let bounds = model.bounds(model.clip(scene.clip.as_deref()));
    let eye = bounds.center() + Vec3::new(1.0, 1.1, 2.2) * bounds.radius();
    Camera { eye: eye.into(), look_at: bounds.center().into(), ..Camera::default() }
}

fn framing_layers(effect: &Effect) -> Camera {
    let layers = effect.passes.iter().filter_map(|pass| pass.layer.as_ref());
    let reaches =
        layers.map(|it| Vec3::from(it.position).length() + Vec3::from(it.scale).max_element());
    let eye = Vec3::new(1.0, 1.1, 2.2) * reaches.fold(1.0, f32::max);
    Camera { eye: eye.into(), ..Camera::default() }
}
