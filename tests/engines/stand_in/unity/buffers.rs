//! What the exported scripts do for a material with buffers, from its shader's tags alone.

use std::path::{Path, PathBuf};

use glam::{Mat4, Vec3};

use super::material::WRAPS;
use super::shaderlab::Shader;
use super::{Project, rows};
use crate::stand_in::files_below;
use crate::stand_in::frame::{
    Buffer, BufferPass, CORNERS, Draw, Frame, QUAD, Run, Texture, padded,
};

/// Binds the buffers in `base`, and adds every step up to the scene's time.
pub fn step(project: &Project<'_>, shader: &Shader, base: &mut Draw, frame: &mut Frame) {
    let (first_buffer, first_pass) = (frame.buffers.len(), frame.buffer_passes.len());
    let mut rates = Vec::new();
    for (index, text) in shader.tag("FxloomBuffers").split_whitespace().enumerate() {
        let numbers = Vec::from_iter(text.split(',').skip(1).map(|it| it.parse::<f64>().unwrap()));
        let [width, height, rate, wrap, filter, is_full] = numbers[..] else { panic!("{text}") };
        let name = format!("_FxBuffer{index}");
        assert!(shader.properties.contains_key(&name), "the SRP Batcher would share {name}");
        base.textures.insert(name, Texture::Buffer { index: frame.buffers.len() });
        frame.buffers.push(Buffer {
            size: [width as u32, height as u32],
            is_full: is_full == 1.0,
            wrap: WRAPS[wrap as usize].to_owned(),
            filter: ["nearest", "linear"][filter as usize].to_owned(),
        });
        rates.push(rate);
    }
    let mut runs = Vec::new();
    for (order, target) in shader.tag("FxloomBufferTargets").split_whitespace().enumerate() {
        let (target, (steps, folder)) = (target.parse::<usize>().unwrap(), find(project, shader));
        let pass = &steps.sub_shaders[0].passes[order];
        let draw = Project { folder: &folder, ..*project }.draw(pass, &blit(project, base));
        frame.buffer_passes.push(BufferPass { buffer: first_buffer + target, draw });
        let count = (f64::from(project.scene.time) * rates[target] + 0.001) as u32;
        runs.extend((1..=count).map(|run| (f64::from(run) / rates[target], first_pass + order)));
    }
    runs.sort_by(|a, b| a.0.total_cmp(&b.0));
    frame.runs.extend(runs.into_iter().map(|(time, pass)| Run {
        pass,
        uniforms: [("_FxStepTime".to_owned(), vec![time as f32])].into(),
        blocks: Default::default(),
    }));
}

/// As `Shader.Find` does in a build. Also gives its folder.
fn find(project: &Project<'_>, effect: &Shader) -> (Shader, PathBuf) {
    let files = files_below(project.folder, ".shader");
    let built = files.iter().filter(|it| it.parent().is_some_and(|it| it.ends_with("Resources")));
    let mut all = built.map(|it| (Shader::read(it), it.parent().map(Path::to_owned).unwrap()));
    all.find(|(it, _)| it.name == format!("Hidden/{}", effect.name)).unwrap()
}

/// A unit quad under a projection that is turned over on Direct3D, with a copy of the material.
fn blit(project: &Project<'_>, material: &Draw) -> Draw {
    let turn = Vec3::new(1.0, if project.is_direct3d { -1.0 } else { 1.0 }, 1.0);
    let covering =
        Mat4::from_translation(Vec3::new(-1.0, -1.0, 0.5) * turn) * Mat4::from_scale(2.0 * turn);
    let mut draw = material.clone();
    draw.uniforms.insert("UNITY_MATRIX_VP".to_owned(), rows(covering));
    for name in ["unity_ObjectToWorld", "unity_WorldToObject"] {
        draw.uniforms.insert(name.to_owned(), rows(Mat4::IDENTITY));
    }
    draw.attributes = [("fx_corner".to_owned(), CORNERS.map(|it| padded(&it)).into())].into();
    Draw { indices: QUAD.into(), ..draw }
}
