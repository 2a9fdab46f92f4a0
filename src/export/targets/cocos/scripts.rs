//! The scripts: a runtime that all effects of a folder share, and each effect's own components.

use serde_json::json;

use super::assets::uuid;
use crate::compile::ProgramBuffer;
use crate::document::{Buffer, Domain};
use crate::export::File;
use crate::export::exporter::Job;
use crate::export::ground::Ground;
use crate::export::layers::LayeredJob;
use crate::export::text::{applicable, fill, fill_with_shared, inline_json};
use crate::export::write::identity::Slot;
use crate::export::write::shared::SHARED_BANNER;

macro_rules! runtime {
    ($($name:literal),*) => {
        &[$((concat!($name, ".ts"), include_str!(concat!("runtime/", $name, ".ts")))),*]
    };
}

/// Each file's name and text.
type Runtime = &'static [(&'static str, &'static str)];

const COMMON: Runtime = runtime![
    "assigned",
    "clock",
    "effect",
    "follow",
    "frame",
    "instancing",
    "own-values",
    "playback",
    "properties",
    "ramps",
    "scene",
    "values"
];
const MODEL: Runtime = runtime!["material-stack", "model", "model-material", "part-materials"];

/// A subclass of one of the runtime's, in a file and under a name that scenes and game code hold.
struct Component {
    /// Ends the name of its class and of its file, and names the runtime's.
    purpose: &'static str,
    template: &'static str,
    /// The declaration of the one field in which the effects differ.
    field: String,
    runtime: Runtime,
}

pub fn all(job: &Job<'_>) -> Vec<File> {
    let program = job.program;
    let player = |purpose, field, runtime| Component {
        purpose,
        template: include_str!("player.ts.in"),
        field,
        runtime,
    };
    let player = match program.domain {
        Domain::Surface => player(
            "Model",
            format!("  protected readonly effect: string = \"{}\";\n\n", uuid(&job.path("effect"))),
            MODEL,
        ),
        Domain::Sprite => {
            let field =
                format!("  protected readonly padding: number = {:?};\n\n", program.sprite_padding);
            player("Sprite", field, runtime!["sprite"])
        }
        Domain::Fullscreen => player("Screen", String::new(), runtime!["screen"]),
        Domain::Sky => player("Sky", String::new(), runtime!["drawing", "environment", "sky"]),
    };
    files(job, player, &[])
}

/// The component of an effect's prefab.
pub fn for_layers(job: &LayeredJob<'_>) -> Vec<File> {
    let (template, runtime) =
        (include_str!("spawner.ts.in"), runtime!["layer", "shape", "spawned"]);
    files(
        &job.whole,
        Component { purpose: "Spawner", template, field: String::new(), runtime },
        MODEL,
    )
}

/// The player, the ground's component if the effect needs one, and all that they import.
fn files(job: &Job<'_>, player: Component, more: Runtime) -> Vec<File> {
    let program = job.program;
    let height = Ground::height_param(program).map_or("", |param| &param.identifier);
    let ground = Component {
        purpose: "Ground",
        template: include_str!("ground.ts.in"),
        field: format!("  protected readonly height: string = \"{height}\";\n"),
        runtime: runtime!["ground"],
    };
    let is_grounded = program.domain == Domain::Surface && Ground::of(program).is_some();
    let components = Vec::from_iter(applicable([(true, player), (is_grounded, ground)]));
    let runtime = COMMON.iter().chain(more).chain(components.iter().flat_map(|it| it.runtime));
    components.iter().map(|it| it.file(job)).chain(runtime.map(shared)).collect()
}

fn shared((name, template): &(&str, &str)) -> File {
    let suffix = Slot::RuntimeClassSuffix.to_string();
    let text = fill_with_shared(template, &[], &[("suffix", &suffix)]);
    File::shared(name, format!("// {SHARED_BANNER}\n{text}"))
}

/// What tells the runtime of the effect's buffers, if it has any.
pub fn for_buffers(job: &Job<'_>) -> Vec<File> {
    let program = job.program;
    if program.buffers.is_empty() {
        return Vec::new();
    }
    let buffers = program.buffers.iter().map(|ProgramBuffer { name, settings }| {
        let Buffer { size, rate, wrap, filter, precision, .. } = settings;
        let fields = json!({"name": name, "size": size, "rate": f64::from(*rate), "wrap": wrap, "filter": filter, "precision": precision});
        format!("    {},\n", inline_json(&fields))
    });
    let targets = inline_json(&Vec::from_iter(program.buffer_passes.iter().map(|it| it.buffer)));
    let values = [
        ("banner", job.banner()),
        ("effect", uuid(&job.path("effect"))),
        ("buffers", buffers.collect()),
        ("targets", targets),
    ];
    let values = values.each_ref().map(|(key, value)| (*key, value.as_str()));
    let own = File::text(job.path("buffers.ts"), fill(include_str!("buffers.ts.in"), &values));
    let runtime: Runtime = runtime!["buffers", "drawing", "simulation"];
    [own].into_iter().chain(runtime.iter().map(shared)).collect()
}

impl Component {
    fn file(&self, job: &Job<'_>) -> File {
        let (class, module) = (job.type_name(self.purpose), self.purpose.to_lowercase());
        let values = [
            ("class", class.as_str()),
            ("registered", &format!("{class}{}", Slot::ClassSuffix)),
            ("purpose", self.purpose),
            ("module", &module),
            ("field", &self.field),
        ];
        let text = fill_with_shared(self.template, &[], &values);
        File::text(job.path(&format!("{module}.ts")), format!("// {}\n{text}", job.banner()))
    }
}
