//! The Scene panel, which edits the preview scene that is saved with the graph.

mod files;
mod lighting;
mod particles;

pub use files::{PendingFile, SceneFile};

use egui::Ui;

use super::form;
use crate::assets::Model;
use crate::document::{Background, Camera, Domain, Edit, Ground, NineSlice, Scene, SceneMesh};
use crate::editor::OpenDocument;
use crate::library::Hint;
use crate::render::camera::for_scene;
use crate::render::{SceneInfo, Shot};
use crate::ui::widgets::{self, Change, Field};

/// What the scene's rows need beside the scene itself.
pub struct SceneContext<'a> {
    /// The mesh as the preview loaded it.
    pub scene_info: Option<&'a SceneInfo>,
    pub pending_file: &'a mut PendingFile,
}

pub fn show(ui: &mut Ui, document: &mut OpenDocument, context: &mut SceneContext) {
    let mut scene = document.effect().scene.clone();
    let is_flat = is_flat(document);
    let is_sky = document.effect().domain == Domain::Sky;
    let mut change = if is_sky {
        let field = form::row(ui, "View", "Through the camera, or all round as a panorama.");
        mesh_menu(ui, &field, document, &mut scene)
    } else {
        form::section(ui, "Subject", |ui| mesh_rows(ui, document, context, &mut scene))
            | form::section(ui, "Surroundings", |ui| {
                let change = background(ui, document, context.pending_file, &mut scene.background);
                let solids = ui.add_enabled_ui(!is_flat, |ui| {
                    surroundings(ui, &mut scene, context.scene_info)
                });
                if is_flat {
                    solids.response.on_disabled_hover_text("The flat mesh has no ground or props.");
                }
                change | solids.inner
            })
    };
    change |= lighting::show(ui, document, context, &mut scene);
    change |= form::section(ui, "Picture", |ui| {
        let glow = "The strength of the glow round colours above 1.";
        let rolls_off = "Rolls bright colours off toward white, as most 3D engines do.";
        form::number(ui, "Bloom", glow, (0.0, 2.0), &mut scene.bloom)
            | form::checkbox(ui, "Tone mapping", rolls_off, &mut scene.tone_mapping)
    });
    if !is_sky {
        change |= form::section(ui, "Particles", |ui| particles::show(ui, &mut scene));
    }
    scene.bloom = scene.bloom.max(0.0);
    let camera = scene.camera.or(context.scene_info.map(|scene_info| scene_info.camera));
    form::commit(ui, document, change, || Edit::SetScene(Box::new(scene)));
    if let Some(camera) = camera.filter(|_| !is_flat)
        && form::heading(ui, "Camera").1
    {
        edit_camera(ui, document, camera);
    }
}

/// Whether the preview is a picture, with no camera to move.
pub fn is_flat(document: &OpenDocument) -> bool {
    let program = document.preview().program();
    Shot::new(&program, &document.effect().scene, document.folder(), [1, 1], 0.0).is_flat()
}

fn has_only_layers(document: &OpenDocument) -> bool {
    let program = &document.compiled().program;
    program.has_layers() && program.passes.iter().all(|pass| pass.layer.is_some())
}

fn mesh_rows(
    ui: &mut Ui,
    document: &OpenDocument,
    context: &mut SceneContext,
    scene: &mut Scene,
) -> Change {
    let help = match has_only_layers(document) {
        true => "What stands beside the layers, to show their size.",
        false => "What the effect is drawn on.",
    };
    let field = form::row(ui, "Mesh", help);
    let mut change = mesh_menu(ui, &field, document, scene);
    if let SceneMesh::File(path) = &scene.mesh {
        let field = form::row(ui, "Model file", "An OBJ, glTF, GLB or FBX file.");
        context.pending_file.path_field(ui, &field, document, SceneFile::Model, path);
    }
    if let Some(scene_info) = context.scene_info.filter(|scene_info| !scene_info.clips.is_empty()) {
        let field = form::row(ui, "Clip", "The animation that plays.");
        change |= clip_menu(ui, &field, scene_info, scene);
    }
    for notice in context.scene_info.iter().flat_map(|scene_info| &scene_info.notices) {
        form::note(ui, notice);
    }
    if document.effect().domain == Domain::Sprite {
        let help = "Packs the sprite among others, as an engine does, to show any bleeding.";
        change |= form::checkbox(ui, "In an atlas", help, &mut scene.atlas);
        if is_flat(document) {
            let sprite = context.scene_info.and_then(|scene_info| scene_info.sprite_size);
            change |= nine_slice(ui, &mut scene.nine_slice, sprite);
        }
    }
    let mut tint = scene.tint.unwrap_or((1.0, 1.0, 1.0, 1.0));
    let tinted = form::color(ui, "Tint", "The vertex colour of a mesh that has none.", &mut tint);
    if tinted.changed {
        scene.tint = Some(tint).filter(|tint| *tint != (1.0, 1.0, 1.0, 1.0));
    }
    change | tinted
}

pub fn mesh_menu(ui: &mut Ui, field: &Field, document: &OpenDocument, scene: &mut Scene) -> Change {
    if document.effect().domain == Domain::Sky {
        let mut is_panorama = crate::render::is_flat(scene, Domain::Sky);
        let views = [(false, "Camera"), (true, "Panorama")];
        let change = widgets::dropdown(ui, field, &mut is_panorama, &views);
        if change.changed {
            scene.mesh = if is_panorama { SceneMesh::Flat } else { SceneMesh::Sphere };
            scene.camera = None;
        }
        return change;
    }
    let mut meshes = vec![
        (Some(SceneMesh::Flat), if has_only_layers(document) { "No Mesh" } else { "Flat" }),
        (Some(SceneMesh::Sphere), "Sphere"),
        (Some(SceneMesh::Cube), "Cube"),
        (Some(SceneMesh::Cylinder), "Cylinder"),
        (Some(SceneMesh::Plane), "Plane"),
        (Some(SceneMesh::Quad), "Quad"),
        (Some(SceneMesh::Terrain), "Terrain"),
        (Some(SceneMesh::Character), "Character"),
    ];
    if let SceneMesh::File(path) = &scene.mesh {
        meshes.push((Some(scene.mesh.clone()), path.rsplit('/').next().unwrap_or(path)));
    }
    meshes.push((None, "Model File…"));
    let mut chosen = Some(scene.mesh.clone());
    let change = widgets::dropdown(ui, field, &mut chosen, &meshes);
    match chosen {
        Some(mesh) => set_mesh(document, scene, mesh, None),
        None => {
            PendingFile::ask(ui, SceneFile::Model, document);
            return Change::NONE;
        }
    }
    change
}

/// The camera and clip were chosen for the old mesh, and so was a ground that it stood on.
/// `model` is the new mesh, if that is a file.
fn set_mesh(document: &OpenDocument, scene: &mut Scene, mesh: SceneMesh, model: Option<&Model>) {
    if scene.mesh == mesh {
        return;
    }
    let effect = document.effect();
    // Layers and planar shadows are placed for the ground's height.
    let is_fixed = effect.passes.iter().any(|pass| pass.layer.is_some())
        || effect.graph.nodes.values().any(|node| node.kind == "project_to_ground");
    let lowest = |model: &Model| ground_height(model.bounds(None).min.y);
    let built_in_lowest = |mesh: &SceneMesh| match mesh {
        SceneMesh::Flat | SceneMesh::Plane | SceneMesh::File(_) => None,
        _ => Model::of_scene(mesh, document.folder()).ok().as_ref().map(lowest),
    };
    if let Some(ground) = scene.ground.as_mut().filter(|_| !is_fixed)
        && built_in_lowest(&scene.mesh) == Some(ground.y)
    {
        ground.y = model.map(lowest).or_else(|| built_in_lowest(&mesh)).unwrap_or(ground.y);
    }
    (scene.mesh, scene.camera, scene.clip) = (mesh, None, None);
}

pub fn clip_menu(ui: &mut Ui, field: &Field, scene_info: &SceneInfo, scene: &mut Scene) -> Change {
    let mut clip = scene.clip.as_ref().or(scene_info.clips.first()).cloned().unwrap_or_default();
    let change = widgets::choice(ui, field, &mut clip, &scene_info.clips);
    if change.changed {
        scene.clip = Some(clip);
    }
    change
}

/// The kinds of background. `None` stands for choosing an image.
pub fn backgrounds(current: &Background) -> [(Option<Background>, &'static str); 5] {
    let keep = |is_current: bool| is_current.then(|| current.clone());
    let color = keep(matches!(current, Background::Color(..)));
    [
        (Some(Background::Transparent), "Transparent"),
        (Some(Background::Checker), "Checker"),
        (Some(Background::Environment), "Environment"),
        (color.or(Some(Background::Color(0.12, 0.13, 0.16, 1.0))), "Colour"),
        (keep(matches!(current, Background::Image(_))), "Image"),
    ]
}

/// Stores a choice from [`backgrounds`], or asks for the image.
pub fn set_background(
    ui: &Ui,
    document: &OpenDocument,
    background: &mut Background,
    chosen: Option<Background>,
) -> Change {
    let Some(chosen) = chosen else {
        PendingFile::ask(ui, SceneFile::Background, document);
        return Change::NONE;
    };
    Change::set(background, chosen)
}

fn background(
    ui: &mut Ui,
    document: &OpenDocument,
    pending_file: &mut PendingFile,
    background: &mut Background,
) -> Change {
    let mut chosen = Some(background.clone());
    let help = "Transparent shows as a checker here, and stays clear in a render or a bake.";
    if form::dropdown(ui, "Background", help, &mut chosen, &backgrounds(background)).changed {
        return set_background(ui, document, background, chosen);
    }
    match background {
        Background::Color(r, g, b, a) => {
            let mut color = (*r, *g, *b, *a);
            let change = form::color(ui, "Background colour", "", &mut color);
            (*r, *g, *b, *a) = color;
            change
        }
        Background::Image(path) => {
            let field = form::row(ui, "Image file", "");
            pending_file.path_field(ui, &field, document, SceneFile::Background, path);
            Change::NONE
        }
        Background::Transparent | Background::Checker | Background::Environment => Change::NONE,
    }
}

/// A ground for the mesh to stand on.
pub fn ground_under(scene_info: Option<&SceneInfo>) -> Ground {
    let y = scene_info
        .filter(|scene_info| !scene_info.is_flat)
        .map_or(0.0, |scene_info| scene_info.bounds[0].y);
    Ground { y: ground_height(y), color: None }
}

fn ground_height(lowest: f32) -> f32 {
    (lowest * 100.0).round() / 100.0 + 0.0
}

fn surroundings(ui: &mut Ui, scene: &mut Scene, scene_info: Option<&SceneInfo>) -> Change {
    let help = "Plain solids round the mesh, for the effect to intersect and refract.";
    let mut change = form::checkbox(ui, "Props", help, &mut scene.props);
    let help = "A wide floor that writes depth.";
    change |= form::optional(ui, "Ground", help, &mut scene.ground, ground_under(scene_info));
    if let Some(Ground { y, color }) = &mut scene.ground {
        let field = form::row(ui, "Ground height", "");
        change |= widgets::number(ui, &field, y);
        let help = "One unlit colour instead of a lit grid.";
        change |= form::optional(ui, "Plain ground", help, color, (0.5, 0.5, 0.5, 1.0));
        if let Some(color) = color {
            change |= form::color(ui, "Ground colour", "", color);
        }
    }
    change
}

fn nine_slice(ui: &mut Ui, slice: &mut Option<NineSlice>, sprite: Option<[u32; 2]>) -> Change {
    let first = sprite.map_or_else(NineSlice::default, |size| {
        let [width, height] = size.map(|side| side as f32);
        let border = (width.min(height) / 4.0).round();
        NineSlice { size: (3.0 * width, (1.5 * height).round()), border: [border; 4].into() }
    });
    let help = "Stretches the sprite's middle and keeps its corners, as a button or a panel does.";
    let switched = form::optional(ui, "Nine-slice", help, slice, first);
    let Some(slice) = slice else { return switched };
    let (mut size, mut border): ([f32; 2], [f32; 4]) = (slice.size.into(), slice.border.into());
    let field = form::row(ui, "Stretched size", "Of the whole rectangle, in texels.");
    let mut change = widgets::vector(ui, &field, &mut size);
    let titles = ["Left border", "Top border", "Right border", "Bottom border"];
    for (title, width) in titles.into_iter().zip(&mut border) {
        let field = form::row(ui, title, "In texels.");
        change |= widgets::number(ui, &field, width);
    }
    if change.changed {
        slice.size = size.map(|side| side.max(1.0)).into();
        slice.border = border.map(|width| width.max(0.0)).into();
    }
    switched | change
}

fn edit_camera(ui: &mut Ui, document: &mut OpenDocument, camera: Camera) {
    let mut scene = document.effect().scene.clone();
    let mut camera = for_scene(camera, &scene);
    let help = "Things keep their size at any distance, as in an isometric game.";
    let switched = form::checkbox(ui, "Orthographic", help, &mut scene.orthographic);
    form::commit(ui, document, switched, || Edit::SetScene(Box::new(scene)));
    let mut change = match &mut camera.height {
        Some(height) => {
            let help = "How many units the picture shows from bottom to top.";
            let change = form::number(ui, "View height", help, (0.1, 20.0), height);
            *height = height.max(1e-4);
            change
        }
        None => {
            let field = form::row(ui, "Field of view", "Vertical.");
            let field = field.range(Some((10.0, 120.0))).hint(Some(Hint::Degrees));
            widgets::number(ui, &field, &mut camera.fov)
        }
    };
    for (title, point) in [("Eye", &mut camera.eye), ("Look at", &mut camera.look_at)] {
        let field = form::row(ui, title, "");
        let mut components: [f32; 3] = (*point).into();
        change |= widgets::vector(ui, &field, &mut components);
        *point = components.into();
    }
    if change.changed && camera.eye != camera.look_at {
        document.set_camera(Some(Camera { fov: camera.fov.clamp(1.0, 170.0), ..camera }));
    }
}
