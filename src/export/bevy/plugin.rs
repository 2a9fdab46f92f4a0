//! The Rust module: the material, and a plugin with the systems that this effect needs.

use sha2::{Digest, Sha256};

use super::fields::{Field, Fields, image_constant, rust_type};
use super::state;
use crate::compile::TextureSource;
use crate::document::Domain;
use crate::export::File;
use crate::export::exporter::Job;
use crate::export::ground::Ground;
use crate::export::text::{pass_names, snake_case};
use crate::export::wrapper::{fill, paragraphs};
use crate::ir::camel_case;
use crate::types::{Filter, Wrap};

/// Code that only some effects need, and the statement of the plugin that sets it going.
struct Part {
    code: String,
    setup: String,
}

pub fn file(job: &Job<'_>, fields: &Fields<'_>) -> File {
    let program = job.program;
    let is_sprite = program.domain == Domain::Sprite;
    let parts = parts(job, fields);
    let passes = program.passes.iter().zip(pass_names(program));
    let mut rust_names = fields.fields.iter().map(|field| &field.name);
    let lints = match rust_names.any(|name| name.contains(char::is_uppercase)) {
        true => {
            "\n// The fields are named as the graph's parameters are.\n#![allow(non_snake_case)]\n"
        }
        false => "",
    };
    let lines =
        |line: &dyn Fn(&Field) -> String| -> String { fields.fields.iter().map(line).collect() };
    let declared = lines(&|field| {
        let preamble: String = field.preamble.iter().map(|line| format!("    {line}\n")).collect();
        format!("{preamble}    pub {}: {},\n", field.name, field.ty)
    });
    let name = camel_case(&snake_case(job.stem));
    let ground = Ground::of(program).and_then(|ground| ground.height);
    let names = [
        ("Material", format!("{name}Material")),
        ("Plugin", format!("{name}Plugin")),
        ("Mesh", if is_sprite { "Mesh2d" } else { "Mesh3d" }.to_owned()),
        ("MeshMaterial", if is_sprite { "MeshMaterial2d" } else { "MeshMaterial3d" }.to_owned()),
        ("banner", job.banner()),
        ("shader", format!("{:?}", job.path("bevy.wgsl"))),
        ("example", example(program.domain).to_owned()),
        ("lints", lints.to_owned()),
        (
            "uniform",
            if fields.members.is_empty() { "" } else { "#[uniform(0, Params)]\n" }.to_owned(),
        ),
        ("fields", declared),
        ("defaults", lines(&|field| format!("            {}: {},\n", field.name, field.default))),
        ("passes", passes.map(|(pass, name)| state::pass(program, pass, &name)).collect()),
        ("height", ground.map(|slot| program.params[slot].identifier.clone()).unwrap_or_default()),
    ];
    let mut names: Vec<(&str, &str)> =
        names.iter().map(|(key, value)| (*key, value.as_str())).collect();
    let setup: String = parts.iter().map(|part| fill(&part.setup, &names)).collect();
    names.push(("setup", &setup));
    let templates = [include_str!("rust/material.rs.in")]
        .into_iter()
        .chain(parts.iter().map(|it| it.code.as_str()));
    File::text(job.path("rs"), paragraphs(templates.map(|template| fill(template, &names))))
}

fn example(domain: Domain) -> &'static str {
    match domain {
        Domain::Surface => "Mesh3d(mesh), MeshMaterial3d(material)",
        Domain::Sprite => {
            "Mesh2d(meshes.add(Rectangle::from_size(size))), MeshMaterial2d(material)"
        }
        Domain::Fullscreen => "Mesh3d(meshes.add(Rectangle::default())), MeshMaterial3d(material)",
    }
}

fn parts(job: &Job<'_>, fields: &Fields<'_>) -> Vec<Part> {
    let program = job.program;
    let part = |code: &str, setup: &str| Part {
        code: code.to_owned(),
        setup: format!("        {setup}\n"),
    };
    let system = |code: &str, name: &str| {
        part(
            code,
            &format!("app.add_systems(PostUpdate, {name}.before(bevy::asset::AssetEventSystems));"),
        )
    };
    let mut parts = vec![match program.domain {
        Domain::Sprite => part(
            include_str!("rust/trait_2d.rs.in"),
            "app.add_plugins(bevy::sprite_render::Material2dPlugin::<{{Material}}>::default());",
        ),
        _ => part(
            &material_trait(job),
            "app.add_plugins(bevy::pbr::MaterialPlugin::<{{Material}}>::default());",
        ),
    }];
    let passive = |code: String| Part { code, setup: String::new() };
    parts.extend((!fields.members.is_empty()).then(|| passive(uniforms(fields))));
    parts.extend(fields.sprite.map(|_| passive(include_str!("rust/sprite.rs.in").to_owned())));
    parts.extend((!fields.images.is_empty()).then(|| images(job, fields)));
    if state::reads(program, TextureSource::SceneDepth) {
        parts.push(part("", "app.add_observer(|camera: On<Add, Camera3d>, mut commands: Commands| {\n            commands.entity(camera.entity).insert(bevy::core_pipeline::prepass::DepthPrepass);\n        });"));
    }
    let moves = program.passes.iter().any(|pass| pass.position.is_some());
    if moves || program.domain == Domain::Fullscreen || program.sprite_padding > 0.0 {
        parts.push(part(include_str!("rust/bounds.rs.in"), "app.add_observer(never_cull);"));
    }
    parts.extend(fields.is_lit.then(|| system(include_str!("rust/light.rs.in"), "feed_light")));
    let has_height = program.domain == Domain::Surface
        && Ground::of(program).is_some_and(|it| it.height.is_some());
    parts.extend(has_height.then(|| system(include_str!("rust/ground.rs.in"), "follow_ground")));
    if program.passes.len() > 1 {
        let earlier =
            [(fields.is_lit, ".after(feed_light)"), (has_height, ".after(follow_ground)")];
        let order: String =
            earlier.into_iter().filter_map(|(runs, order)| runs.then_some(order)).collect();
        parts.push(later_passes(program.domain, &order));
    }
    parts
}

/// `order` puts the systems after those that change the first pass's material.
fn later_passes(domain: Domain, order: &str) -> Part {
    let layers = "camera::visibility::RenderLayers";
    let (inherited, unshadowed) = match domain {
        Domain::Surface => (
            &[layers, "mesh::skinning::SkinnedMesh", "mesh::morph::MeshMorphWeights"][..],
            ", bevy::light::NotShadowCaster",
        ),
        _ => (&[layers][..], ""),
    };
    let inherited: String =
        inherited.iter().map(|path| format!("            inherit::<bevy::{path}>,\n")).collect();
    let setup = format!(
        "        let passes = (\n            spawn_passes,\n            update_passes,\n{inherited}        );\n        \
         let passes = passes.chain(){order}.before(TransformSystems::Propagate);\n        \
         app.add_systems(PostUpdate, passes.before(bevy::asset::AssetEventSystems));\n"
    );
    Part { code: fill(include_str!("rust/passes.rs.in"), &[("unshadowed", unshadowed)]), setup }
}

fn material_trait(job: &Job<'_>) -> String {
    let program = job.program;
    let reads_color = state::reads(program, TextureSource::SceneColor);
    let alpha_mode = match state::starts_opaque(program) {
        // Only what Bevy takes for opaque is drawn after its copy of the scene.
        _ if reads_color => "AlphaMode::Opaque",
        true if program.passes.len() == 1 => "AlphaMode::Opaque",
        true => "if self.fx_pass == 0 { AlphaMode::Opaque } else { AlphaMode::Blend }",
        false => "AlphaMode::Blend",
    };
    let sorting = match program.domain {
        Domain::Fullscreen => "100_000.0 + self.fx_pass as f32",
        _ => "0.001 * self.fx_pass as f32",
    };
    fill(
        include_str!("rust/trait_3d.rs.in"),
        &[
            ("alpha_mode", alpha_mode),
            ("sorting", sorting),
            ("reads_color", &reads_color.to_string()),
            ("keeps_shape", &state::keeps_mesh_shape(program).to_string()),
        ],
    )
}

fn uniforms(fields: &Fields<'_>) -> String {
    let members = fields.members.iter();
    let reads_images = fields.sprite.is_some() || fields.undecoded().next().is_some();
    fill(
        include_str!("rust/uniforms.rs.in"),
        &[
            (
                "members",
                &members
                    .clone()
                    .map(|it| format!("    {}: {},\n", it.name, rust_type(it.ty)))
                    .collect::<String>(),
            ),
            (
                "values",
                &members
                    .map(|it| format!("            {}: {},\n", it.name, it.value))
                    .collect::<String>(),
            ),
            ("images", if reads_images { "images" } else { "_images" }),
        ],
    )
}

fn images(job: &Job<'_>, fields: &Fields<'_>) -> Part {
    let (mut constants, mut setup) = (String::new(), String::new());
    for (order, (texture, image)) in fields.images.iter().enumerate() {
        let (constant, settings) = (image_constant(order), &texture.settings);
        // The same name and pixels with other settings are another image.
        let digest =
            Sha256::new().chain_update(format!("{} {settings:?}", job.path(&texture.identifier)));
        let digest =
            digest.chain_update(&image.bytes).chain_update([u8::from(image.decoded)]).finalize();
        let id: String = digest.iter().take(16).map(|byte| format!("{byte:02x}")).collect();
        constants +=
            &format!("const {constant}: Handle<Image> = bevy::asset::uuid_handle!(\"{id}\");\n");
        let wrap = match settings.wrap {
            Wrap::Repeat => "Repeat",
            Wrap::Clamp => "ClampToEdge",
            Wrap::Mirror => "MirrorRepeat",
        };
        let filter = if settings.filter == Filter::Linear { "Linear" } else { "Nearest" };
        let arguments = [
            format!("png: include_bytes!({:?})", image.path),
            format!("is_srgb: {}", image.decoded),
            format!("wrap: bevy::image::ImageAddressMode::{wrap}"),
            format!("filter: bevy::image::ImageFilterMode::{filter}"),
            format!("mipmaps: {}", settings.mipmaps),
        ];
        let arguments = arguments.map(|argument| format!("            {argument},\n")).concat();
        setup += &format!(
            "        Embedded {{\n{arguments}        }}\n        .add_as(&{constant}, app);\n"
        );
    }
    Part { code: paragraphs([&constants, include_str!("rust/images.rs.in")]), setup }
}
