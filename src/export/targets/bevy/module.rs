//! The effect's Rust module: its material, its variants, and what the runtime must know of it.

use super::fields::{Field, Fields};
use super::images::Embedded;
use super::layers::Parts;
use super::{offscreen, role, state};
use crate::document::Domain;
use crate::export::capabilities::usage::{Usage, leaves_bounds};
use crate::export::exporter::{Job, Variant};
use crate::export::ground::Ground;
use crate::export::text::{applicable, fill, indented, paragraphs};
use crate::export::{Feature, File, playback};
use crate::print::comment_text;
use crate::types::{ColorSpace, Playback, SceneInput};

/// Rust's keywords, and what a constructor would hide of the material's traits.
const TAKEN: &str = "abstract as async await become box break clone const continue crate default do \
                     dyn else enum extern false final fn for from gen if impl in into let loop macro \
                     match mod move mut override priv pub ref return self static struct super trait \
                     true try type typeof unsafe unsized use virtual where while yield";

pub struct Module<'a> {
    pub job: &'a Job<'a>,
    pub fields: &'a Fields,
    pub images: &'a Embedded,
    pub parts: &'a Parts<'a>,
    /// Each as a value of the runtime's `Layer`.
    pub layers: String,
}

/// `runtime` is the path of the file that it mounts.
pub fn file(module: &Module<'_>, runtime: &str) -> File {
    let Module { job, fields, images, parts, .. } = *module;
    let program = job.program;
    let default = |field: &Field| format!("            {}: {},\n", field.name, field.default);
    let follows_ground = ground_field(job).is_some();
    let instance = match fields.own.is_empty() {
        true => "fxloom::effect::NoValues".to_owned(),
        false => job.type_name("Instance"),
    };
    let roles = (program.domain == Domain::Surface).then(|| {
        let roles = parts.programs.iter().map(|part| role::roles(part, &Usage::of(part)));
        format!("const ROLES: &[fxloom::Role] = &[\n{}];", String::from_iter(roles))
    });
    let items = [
        variants(job, fields, images),
        instance_struct(job, fields),
        images.handles(),
        roles.unwrap_or_default(),
    ];
    let items = paragraphs(items);
    let plugins =
        if follows_ground { "(fxloom::plugin, fxloom::ground::plugin)" } else { "fxloom::plugin" };
    let embed = |path| format!("        embedded_asset!(app, {path:?});\n");
    let values: [(&str, &str); _] = [
        ("banner", &job.banner()),
        ("Material", &job.type_name("Material")),
        ("Plugin", &job.type_name("Plugin")),
        ("Instance", &instance),
        ("example", &example(job)),
        ("guide", &guide(job)),
        ("runtime", runtime),
        ("exports", &exports(job)),
        ("shader", &format!("{:?}", job.path("bevy.wgsl"))),
        ("offscreen", &String::from_iter(offscreen::path(job).map(embed))),
        ("plugins", plugins),
        ("fields", &String::from_iter(fields.fields.iter().map(|it| declaration(it, it.ty)))),
        ("defaults", &String::from_iter(fields.fields.iter().map(default))),
        ("items", &if items.is_empty() { items } else { items + "\n" }),
        ("constants", &indented(&constants(module), 4)),
        ("functions", &indented(&functions(job, fields), 4)),
    ];
    File::text(job.path("rs"), fill(include_str!("module.rs.in"), &values))
}

/// A struct's value as an item of a list.
pub fn list_item(name: &str, fields: &[String]) -> String {
    let fields = String::from_iter(fields.iter().map(|field| format!("        {field},\n")));
    format!("    {name} {{\n{fields}    }},\n")
}

fn declaration(Field { name, docs, .. }: &Field, ty: &str) -> String {
    format!("{}    pub {name}: {ty},\n", indented(docs, 4))
}

fn example(job: &Job<'_>) -> String {
    let components = match job.program.domain {
        _ if job.usage.has(Feature::Layers) => {
            &job.type_name("Spawn::new(material), Transform::from_translation(point)")
        }
        Domain::Sky => {
            return format!("entity(camera).insert({}(material))", job.type_name("Effect"));
        }
        Domain::Surface => "Mesh3d(mesh), MeshMaterial3d(material)",
        Domain::Sprite => {
            "Mesh2d(meshes.add(Rectangle::from_size(size))), MeshMaterial2d(material)"
        }
        Domain::Fullscreen => "Mesh3d(meshes.add(Rectangle::default())), MeshMaterial3d(material)",
    };
    format!("spawn(({components}))")
}

fn is_timed(job: &Job<'_>) -> bool {
    job.usage.reads_any(&[SceneInput::Time, SceneInput::Progress])
        || job.program.timing.duration.is_some()
        || job.usage.has(Feature::Layers)
        || !job.program.buffers.is_empty()
}

fn ground_field<'a>(job: &Job<'a>) -> Option<&'a str> {
    let height = Ground::height_param(job.program)?;
    (job.program.domain == Domain::Surface).then_some(&height.identifier)
}

fn guide(job: &Job<'_>) -> String {
    let [effect, playback] = ["Effect", "Playback"].map(|ending| job.type_name(ending));
    let sentences = applicable([
        (
            job.program.domain == Domain::Surface,
            format!(
                "For a whole model, give its root `{effect}(material)` instead, and remove that to take it off."
            ),
        ),
        (
            job.program.domain == Domain::Sky,
            format!(
                "Add `{}::default()` to light the scene with it.",
                job.type_name("Environment")
            ),
        ),
        (is_timed(job), format!("Insert `{playback}::playing()` to play it from the start.")),
    ]);
    sentences.map(|sentence| format!("//!\n//! {sentence}\n")).collect()
}

/// The runtime's types, under the effect's names.
fn exports(job: &Job<'_>) -> String {
    let [is_surface, is_sky] = [Domain::Surface, Domain::Sky].map(|it| job.program.domain == it);
    let named = |module: &str, name: &str| format!("{module}::{name} as {}", job.type_name(name));
    let paths = applicable([
        (is_surface, "base::Base".to_owned()),
        (!job.program.buffers.is_empty(), named("buffers", "Buffers")),
        (is_sky, named("environment", "Environment")),
        (ground_field(job).is_some(), "ground::FollowGround".to_owned()),
        (is_surface, named("model", "Effect")),
        (is_timed(job), named("playback", "Finished")),
        (is_timed(job), named("playback", "Playback")),
        (true, "ramp::Ramp".to_owned()),
        (job.usage.has(Feature::Layers), named("spawn", "Spawn")),
        (is_sky, named("applied", "Effect")),
    ]);
    paths.map(|path| format!("pub use fxloom::{path};\n")).collect()
}

fn variants(job: &Job<'_>, base: &Fields, images: &Embedded) -> String {
    let constructor = |variant: &Variant<'_>| {
        let own = Fields::new(&variant.job, images).fields;
        let changed =
            own.iter().zip(&base.fields).filter(|(own, base)| own.default != base.default);
        let changed = changed.map(|(own, _)| format!("        {}: {},\n", own.name, own.default));
        let is_taken = TAKEN.split(' ').any(|word| word == variant.key);
        format!(
            "/// The variant \"{}\".\npub fn {}{}() -> Self {{\n    Self {{\n{}        ..default()\n    }}\n}}",
            comment_text(variant.name),
            variant.key,
            if is_taken { "_" } else { "" },
            String::from_iter(changed),
        )
    };
    if job.variants.is_empty() {
        return String::new();
    }
    let constructors = indented(&paragraphs(job.variants.iter().map(constructor)), 4);
    format!("impl {} {{\n{constructors}}}", job.type_name("Material"))
}

fn instance_struct(job: &Job<'_>, fields: &Fields) -> String {
    if fields.own.is_empty() {
        return String::new();
    }
    let declare = |field: &Field| declaration(field, &format!("Option<{}>", field.ty));
    format!(
        "/// One object's own values. Where it has none, the material's hold.\n\
         #[derive(Component, Clone, Copy, Debug, Default, PartialEq)]\npub struct {} {{\n{}}}",
        job.type_name("Instance"),
        String::from_iter(fields.own.iter().map(|(field, _)| declare(field))),
    )
}

/// Those that differ from the runtime's defaults.
fn constants(Module { job, fields, images, parts, layers }: &Module<'_>) -> String {
    let (program, timing) = (job.program, &job.program.timing);
    let passes = parts.passes().map(|(part, pass, name)| state::pass(part, pass, &name));
    let is_sky = program.domain == Domain::Sky;
    let passes = if is_sky { state::sky() } else { String::from_iter(passes) };
    let plays_once = timing.playback == Playback::Once;
    let timing = format!(
        "Timing {{ duration: {:?}, plays_once: {plays_once}, real_time: {} }}",
        playback::shown_seconds(timing),
        timing.real_time,
    );
    let reads_model = job.usage.has(Feature::ModelMaterial);
    let flags = applicable([
        (program.color_space == ColorSpace::Gamma, "IS_GAMMA"),
        (is_sky || parts.own().is_some_and(leaves_bounds), "LEAVES_BOUNDS"),
        (
            parts.own().is_some_and(|own| Usage::of(own).has(Feature::SceneColor)),
            "READS_SCENE_COLOR",
        ),
        (job.usage.has(Feature::SceneDepth), "READS_SCENE_DEPTH"),
        (role::feeds_light(program, job.usage), "FEEDS_LIGHT"),
        (reads_model || program.has_lit_surface(), "EXTENDS_STANDARD"),
        (reads_model, "READS_MODEL"),
    ]);
    let list = |name: &str, ty: &str, items: String| {
        (!items.is_empty(), format!("{name}: &[fxloom::{ty}] = &[\n{items}]"))
    };
    let dimensions = fields.dimensions();
    let values = applicable([
        (true, format!("PASSES: &[Pass] = &[\n{passes}]")),
        list("LAYERS", "effect::Layer", layers.clone()),
        (!fields.textures.is_empty(), format!("TEXTURES: u32 = {}", fields.textures.len())),
        (!dimensions.is_empty(), format!("DIMENSIONS: &[TextureViewDimension] = &[{dimensions}]")),
        list("IMAGES", "images::Embedded", images.flat()),
        list("STRIPS", "images::Strip", images.strips()),
        list("BUFFERS", "effect::BufferSettings", offscreen::buffers(program)),
        list("BUFFER_PASSES", "effect::BufferPass", offscreen::buffer_passes(program)),
        (is_timed(job), format!("TIMING: Option<Timing> = Some({timing})")),
        (!fields.own.is_empty(), format!("OWN_VALUES: u32 = {}", fields.own.len())),
    ]);
    let all = values.chain(flags.map(|flag| format!("{flag}: bool = true")));
    all.map(|constant| format!("const {constant};\n")).collect()
}

fn functions(job: &Job<'_>, fields: &Fields) -> String {
    let function =
        |signature: &str, body: &str| format!("fn {signature} {{\n{}}}", indented(body, 4));
    let list = |values: Vec<&String>| match values.is_empty() {
        true => "Vec::new()".to_owned(),
        false => {
            format!("vec![\n{}]", String::from_iter(values.iter().map(|it| format!("    {it},\n"))))
        }
    };
    let images = if fields.reads_images { "images" } else { "_images" };
    let uniforms = function(
        &format!("uniforms(&self, {images}: &GpuImages) -> Vec<Vec4>"),
        &list(fields.members.iter().map(|member| &member.value).collect()),
    );
    let textures = (!fields.textures.is_empty()).then(|| {
        let bound = list(fields.textures.iter().map(|texture| &texture.value).collect());
        function("textures(&self) -> Vec<Bound<'_>>", &bound)
    });
    let own_values = (!fields.own.is_empty()).then(|| {
        let values = list(fields.own.iter().map(|(_, value)| value).collect());
        function("own_values(instance: &Self::Instance) -> Vec<Option<Vec4>>", &values)
    });
    let ground = ground_field(job).map(|field| {
        let signature = "ground_height(instance: &mut Self::Instance) -> Option<&mut Option<f32>>";
        function(signature, &format!("Some(&mut instance.{field})"))
    });
    let autoplays = job.program.progress_params.map(|slots| {
        let field = &job.program.params[slots.autoplay].identifier;
        function("autoplays(&self) -> bool", &format!("self.{field}"))
    });
    let offscreen = offscreen::path(job).map(|path| {
        let body =
            format!("AssetPath::from_path_buf(embedded_path!({path:?})).with_source(\"embedded\")");
        function("offscreen_shader() -> AssetPath<'static>", &body)
    });
    let buffers = (!job.program.buffers.is_empty()).then(|| {
        function("set_buffers(&mut self, images: Vec<Handle<Image>>)", "self.fx_buffers = images;")
    });
    let all = [offscreen, buffers, Some(uniforms), textures, own_values, ground, autoplays];
    paragraphs(all.into_iter().flatten())
}
