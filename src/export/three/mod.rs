//! The `three` target: one ES module that makes the materials for three.js's `WebGLRenderer`.

mod definition;
mod shader;
mod state;

use super::exporter::{Exporter, Job};
use super::ground::Ground;
use super::text::quoted;
use super::usage::{Usage, pass_place};
use super::wrapper::{Snippets, Words, domain_lacks, paragraphs};
use super::{Feature, File, Lack, Review};
use crate::compile::Program;
use crate::document::Domain;
use crate::print::Dialect;
use crate::types::{Blend, ColorMask, ColorSpace};
use shader::Shaders;

pub struct Three;

const LOAD: &str = "/**
 * Loads the textures and makes the materials. Each call gives an effect with its own parameters.
 * @param {{ gltf?: boolean }} [options] Set `gltf` for meshes that come from `GLTFLoader`.
 */
export function load(options = {}) {
  return Effect.load(DEFINITION, options);
}";

impl Exporter for Three {
    fn lacks(&self, domain: Domain) -> Vec<Lack> {
        domain_lacks(domain)
    }

    fn review(&self, program: &Program, usage: &Usage, review: &mut Review) {
        for pass in &program.passes {
            let ColorMask(red, green, blue, alpha) = pass.state.color_mask;
            if [green, blue, alpha] != [red; 3] {
                review.refuse(
                    pass_place(pass),
                    "three.js's colour mask writes either every channel or none",
                );
            }
        }
        let blended = program.passes.iter().find(|pass| pass.state.blend != Blend::Opaque);
        if let Some(pass) = blended.filter(|_| program.color_space == ColorSpace::Linear) {
            let notice = "three.js blends on its canvas in gamma, so half-transparent white over black \
                          is 60/255 darker than in the preview; to match, make the renderer with \
                          `outputBufferType: THREE.HalfFloatType` and set its `toneMapping` to \
                          `THREE.LinearToneMapping`";
            review.note(pass_place(pass), notice);
        }
        if let Some(place) = usage.place_of(Feature::Stencil) {
            review.note(
                place.clone(),
                "three.js has a stencil only in a renderer made with `stencil: true`",
            );
        }
    }

    fn files(&self, job: &Job<'_>) -> Vec<File> {
        let program = job.program;
        let shaders: Vec<Shaders> =
            program.passes.iter().map(|pass| Shaders::new(program, pass)).collect();
        let words =
            Words::of(shaders.iter().flat_map(|it| [it.vertex.as_str(), it.fragment.as_str()]));
        let ground = Ground::of(program).and_then(|ground| ground.height);
        let needs = definition::Needs::new(program, &words, ground);

        let helpers = [
            ("captureScene", needs.feeds.contains(&"feedScene")),
            ("createScreen", program.domain == Domain::Fullscreen),
            ("followGround", ground.is_some()),
        ];
        let helpers: Vec<&str> =
            helpers.into_iter().filter_map(|(name, on)| on.then_some(name)).collect();
        let exports = if helpers.is_empty() {
            String::new()
        } else {
            format!("export {{ {} }};", helpers.join(", "))
        };
        let mut runtime = Snippets::default();
        runtime.add_file(include_str!("runtime.js"));
        let called = [&needs.feeds[..], &needs.completions, &helpers, &["Effect"]].concat();
        let text = paragraphs([
            &usage_comment(job, &helpers),
            "import * as THREE from \"three\";",
            &definition::text(job, &shaders, &needs),
            LOAD,
            &exports,
            &runtime.needed_by(&called),
        ]);
        let stages = shaders.iter().flat_map(|it| [&it.code.vertex, &it.code.fragment]);
        let module = File::shader(job.path("js"), text, Dialect::Glsl, stages);
        [module].into_iter().chain(job.image_files()).collect()
    }
}

fn usage_comment(job: &Job<'_>, helpers: &[&str]) -> String {
    let names = [&["load"], helpers].concat().join(", ");
    let mut lines = vec![
        format!("import {{ {names} }} from {};", quoted(&format!("./{}", job.path("js")))),
        "const effect = await load();".to_owned(),
    ];
    let examples = [
        (!helpers.contains(&"createScreen"), "effect.apply(mesh);"),
        (helpers.contains(&"createScreen"), "scene.add(createScreen(effect));"),
        (helpers.contains(&"followGround"), "followGround(mesh, floor);"),
        (
            helpers.contains(&"captureScene"),
            "captureScene(effect, renderer, scene, camera, target); // before each render",
        ),
    ];
    lines.extend(
        examples.into_iter().filter(|(applies, _)| *applies).map(|(_, line)| line.to_owned()),
    );
    format!("// {}\n//\n//   {}", job.banner(), lines.join("\n//   "))
}
