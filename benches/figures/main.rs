//! Measures the figures of `docs/performance.md`. `scripts/bench` runs it.

mod bare_canvas;
mod batch;
mod buffers;
mod commands;
mod editing;
mod editor;
mod export;
mod files;
mod frames;
mod gpu_clock;
mod graphs;
mod layers;
mod measure;
mod nodes;
mod player;
mod rewire;
mod scaling;
mod shaders;
mod start;
mod tab;
mod volumes;
mod window;

use clap::{Parser, ValueEnum};
use fxloom::render::Gpu;

/// The same as the program's.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// What turns NVIDIA's and Mesa's shader caches off.
const NO_DRIVER_CACHE: [(&str, &str); 2] =
    [("__GL_SHADER_DISK_CACHE", "0"), ("MESA_SHADER_CACHE_DISABLE", "true")];

#[derive(Parser)]
struct Options {
    /// The sections to run; with none, all of them
    sections: Vec<Section>,
    /// A folder for each `gallery` rewire's first picture, above the compiled one
    #[arg(long)]
    pictures: Option<std::path::PathBuf>,
    /// The effects that `gallery` rewires; with none, all of them
    #[arg(long, value_delimiter = ',')]
    effects: Vec<String>,
    /// How often `gallery` rewires each effect at each size
    #[arg(long, default_value_t = 1)]
    rewires: usize,
    /// What cargo passes to every benchmark.
    #[arg(long, hide = true)]
    bench: bool,
    /// Set when a section starts this program again, to measure a process of its own.
    #[arg(long, hide = true, num_args = 1..)]
    child: Vec<String>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Section {
    /// From a changed wire to pixels, on the tape and by compiling
    Rewire,
    /// The same for each gallery effect
    Gallery,
    /// From a node of a new kind to pixels
    Kinds,
    /// The frames of an effect that is too slow to play at full size
    Slow,
    /// Pipelines built by edits that should need none
    Edits,
    /// From a graph to shader text, and the whole export command
    Export,
    /// Bakes, and one large picture
    Bake,
    /// Commands on 100 graphs that share a large texture
    Folder,
    /// Each command on small and large files
    Files,
    /// GPU time of every gallery effect's export
    Costs,
    /// GPU time of five simple and five costly effects, exported and written by hand
    Shaders,
    /// GPU time of each noise node, exported and written by hand
    Noise,
    /// The same for filters, shapes and colour spaces
    Nodes,
    /// GPU time of particles, and of the gallery's effects with layers
    Layers,
    /// Buffers' steps, and scrubbing them in the preview
    Buffers,
    /// GPU time of volumes and raymarched surfaces
    Volumes,
    /// CPU time of the editor's frames, beside a bare canvas
    Frames,
    /// CPU time of each kind of edit, as the graph grows
    Editing,
    /// How long each of the editor's commands holds up the window
    Commands,
    /// Time and memory at ten times the nodes
    Scaling,
    /// From starting the process to the first picture
    Start,
}

fn main() {
    let Options { mut sections, child, pictures, effects, rewires, .. } = Options::parse();
    match &child[..] {
        [] => {}
        [home] => return start::child(home.as_ref()),
        [task, graph, ..] => return scaling::child(task, graph.as_ref()),
    }
    if sections.is_empty() {
        sections = Section::value_variants().to_vec();
    }
    if std::env::var_os(NO_DRIVER_CACHE[0].0).is_none() {
        // Drivers read these as they load, and a process cannot safely change its own.
        let mut again = measure::this_program();
        let status =
            again.args(std::env::args_os().skip(1)).envs(NO_DRIVER_CACHE).status().unwrap();
        return assert!(status.success(), "{status}");
    }
    for section in sections {
        let about = section.to_possible_value().unwrap();
        println!("\n## {}\n", about.get_help().unwrap());
        match section {
            Section::Rewire => on_real_gpu(rewire::layers),
            Section::Gallery => {
                on_real_gpu(|gpu| rewire::gallery(gpu, &effects, rewires, pictures.as_deref()))
            }
            Section::Kinds => on_real_gpu(rewire::new_kinds),
            Section::Slow => on_real_gpu(rewire::slow_effect),
            Section::Edits => rewire::edits(&Gpu::headless().unwrap()),
            Section::Export => export::run(),
            Section::Bake => batch::bakes(),
            Section::Folder => batch::many_graphs(),
            Section::Files => files::run(),
            Section::Costs => on_real_gpu(shaders::costs),
            Section::Shaders => on_real_gpu(shaders::run),
            Section::Noise => on_real_gpu(nodes::noises),
            Section::Nodes => on_real_gpu(nodes::others),
            Section::Layers => layers::run(&Gpu::headless().unwrap()),
            Section::Buffers => buffers::run(&Gpu::headless().unwrap()),
            Section::Volumes => volumes::run(&Gpu::headless().unwrap()),
            Section::Frames => frames::run(),
            Section::Editing => editing::run(),
            Section::Commands => commands::run(),
            Section::Scaling => scaling::run(),
            Section::Start => start::run(),
        }
    }
}

fn on_real_gpu(section: impl Fn(&Gpu)) {
    let gpu = Gpu::headless().unwrap();
    let adapter = gpu.device.adapter_info();
    println!("{}, {}, driver {}\n", adapter.name, adapter.backend, adapter.driver_info);
    if gpu.is_software() {
        println!("Not measured: this needs a real GPU.");
    } else {
        section(&gpu);
    }
}
