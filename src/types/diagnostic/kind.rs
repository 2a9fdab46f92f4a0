//! What a diagnostic can say.

// Each variant's message documents it and its fields.
#![allow(missing_docs)]

use std::path::PathBuf;

use super::{ExpressionError, ShaderTextError, SignatureError, Suggestion};
use crate::types::Type;
use crate::types::text::NotText;

/// What is wrong, or worth knowing. A `String` without a name is the text of a parser, a decoder or
/// an exporter, and is only for showing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DiagnosticKind {
    // Files.
    #[error("{}: cannot read it: {cause}", path.display())]
    UnreadableFile { path: PathBuf, cause: String },
    #[error("{}: cannot read its nodes: {cause}", path.display())]
    UnreadableNodeFile { path: PathBuf, cause: String },
    #[error(transparent)]
    NotText(#[from] NotText),
    #[error("this is a Git LFS pointer, not a graph; run `git lfs pull`")]
    GitLfsPointer,
    #[error("merge conflict: choose a side, then delete the lines that git added")]
    MergeConflict,
    #[error(
        "this file is version {found} of the format, from a newer fxloom; this one reads up to \
         version {supported}"
    )]
    NewerVersion { found: i64, supported: i64 },
    /// The file is not RON, or not shaped like an effect.
    #[error("{0}")]
    Syntax(String),
    #[error("unknown field {name:?}{near}")]
    UnknownField { name: String, near: Suggestion },
    #[error("{field}: {cause}")]
    UnknownVariant { field: String, cause: String },
    #[error("not in canonical form; run `fxloom fmt`")]
    NotCanonical,
    #[error(
        "not in canonical form, as its lines end in CRLF; run `fxloom fmt`, and if git checked it \
         out so, add `*.ron text eol=lf` to .gitattributes"
    )]
    CrLf,

    // Nodes and links.
    #[error("unknown kind {kind:?}{near}")]
    UnknownKind { kind: String, near: Suggestion },
    #[error("its library {link:?} is missing or has no node files")]
    MissingLibrary { link: String },
    #[error("{kind:?} has no setting {name:?}{near}")]
    UnknownSetting { kind: String, name: String, near: Suggestion },
    #[error("the setting {name:?} takes Text, not {found}")]
    SettingNotText { name: &'static str, found: String },
    #[error("unknown input {name:?}{}", input_advice(near, inputs))]
    UnknownInput { name: String, near: Suggestion, inputs: Vec<String> },
    #[error("node {node:?} has no output {name:?}{near}")]
    UnknownOutput { node: String, name: String, near: Suggestion },
    #[error("the link dangles: there is no node {node:?}{near}")]
    DanglingLink { node: String, near: Suggestion },
    #[error("the wires make a cycle: {chain}")]
    Cycle { chain: String },
    #[error("takes a {expected}, but its type is {found}")]
    TypeMismatch { expected: String, found: String },
    #[error("has no choice {name:?}; it has {}", choices.join(", "))]
    UnknownChoice { name: String, choices: Vec<String> },
    #[error("unknown kind of value {name:?}{near}")]
    UnknownValue { name: String, near: Suggestion },
    #[error("a number needs its kind: write Float({number})")]
    BareNumber { number: String },
    #[error("this is a placeholder: {reason}")]
    Placeholder { reason: String },
    #[error("the gradient has no stops")]
    EmptyGradient,
    #[error("the curve has no points")]
    EmptyCurve,
    #[error(
        "this takes a derivative, which only a pixel can, but it feeds {consumer} in the vertex stage"
    )]
    DerivativeInVertexStage { consumer: &'static str },
    #[error(
        "this reads the screen, which only a pixel can, but it feeds {consumer} in the vertex stage"
    )]
    ScreenReadInVertexStage { consumer: &'static str },
    #[error("only a pixel can read {what}, but this feeds {consumer} in the vertex stage")]
    PixelReadInVertexStage { what: &'static str, consumer: &'static str },
    #[error("this takes a derivative of a light, which a GPU cannot do in its loop over lights")]
    DerivativeOfLight,
    #[error(
        "this would run the filter {node:?} again at each of its steps, which it cannot; filter a texture, or the result"
    )]
    FilterInLoop { node: String },
    #[error("wire the `value` of this loop's Repeat Start to `start`")]
    RepeatWithoutStart,
    #[error(
        "`next` is a {next}, but the Repeat Start carries a {start}; give that a {next} as its `initial`"
    )]
    RepeatWidth { start: Type, next: Type },
    #[error("only a surface effect can have layers, as they lie in the 3D scene")]
    LayerOutsideSurface,
    #[error("this layer never shows: it must start before its end, or the effect's")]
    EmptyLayerSpan,
    #[error("a layer of particles needs at least one")]
    NoParticles,
    #[error(
        "a Burst or a Stream feeds this pass, which has no particles: give it a shape, and turn its Particles on"
    )]
    EmitterWithoutParticles,
    #[error("its shape: {0}")]
    LayerShape(String),
    #[error("no buffer is chosen")]
    NoBufferChosen,
    #[error("there is no buffer {name:?}{near}")]
    UnknownBuffer { name: String, near: Suggestion },
    #[error("each side must be from 1 to {max} texels")]
    BufferSize { max: u32 },
    #[error("its rate must be from {min} to {max} steps a second")]
    BufferRate { min: String, max: String },
    #[error("a pass that draws into a buffer covers all of it, so it cannot be Lit or a layer")]
    SurfaceInBuffer,
    #[error(
        "this reads the {what}, but feeds a pass that draws into a buffer, which has only its UV, the time and the parameters"
    )]
    SceneInBuffer { what: &'static str },
    #[error("a fullscreen pass cannot be Lit, as it has no surface")]
    LitFullscreen,
    #[error("a sky's pass cannot be Lit; read the sun with Light Direction and Light Colour")]
    LitSky,
    #[error("only a surface has {input:?}; 2D lights take a Lit sprite's colour alone")]
    SurfaceInputOnSprite { input: String },

    // Parameters.
    #[error("there is no parameter {name:?}{near}")]
    UnknownParam { name: String, near: Suggestion },
    #[error("a {found} cannot be a parameter, as engines have no such uniform")]
    ParamType { found: String },
    #[error("a {found} cannot have the role {role}")]
    ParamRole { found: String, role: String },
    #[error(
        "a {found} cannot be per instance, as engines give each object only numbers and colours"
    )]
    PerInstanceType { found: String },
    #[error("a static parameter is part of the shader, so it cannot be per instance")]
    StaticPerInstance,
    #[error("this parameter is part of the shader, which all variants share")]
    FixedInVariant,
    #[error("there is no variant {name:?}{near}")]
    NoSuchVariant { name: String, near: Suggestion },
    #[error("the duration must be from {min} to {max} seconds")]
    Duration { min: String, max: String },
    #[error("only one texture can be the sprite")]
    SecondSprite,
    #[error("a {found} cannot default to a scene input")]
    SceneInputType { found: String },
    #[error("{name:?} is no scene input that a parameter can default to{near}")]
    UnknownSceneInput { name: String, near: Suggestion },

    // Subgraphs.
    #[error("no subgraph is chosen")]
    NoSubgraphChosen,
    #[error("there is no subgraph {name:?}{near}")]
    UnknownSubgraph { name: String, near: Suggestion },
    #[error("the subgraph {name:?} has no outputs")]
    SubgraphWithoutOutputs { name: String },
    #[error("the subgraphs make a cycle: {chain}")]
    SubgraphCycle { chain: String },

    // Code.
    /// The WGSL is invalid, or uses what some target cannot express.
    #[error("{0}")]
    Wgsl(String),
    #[error(transparent)]
    ShaderText(#[from] ShaderTextError),
    #[error(transparent)]
    Signature(#[from] SignatureError),
    #[error(transparent)]
    Expression(#[from] ExpressionError),
    #[error("another of your nodes is {kind:?} too, in {}", other.display())]
    DuplicateKind { kind: String, other: PathBuf },

    // Assets.
    #[error("the image {path:?} is missing")]
    MissingImage { path: String },
    /// A texture's image does not load, or an export loses some of it.
    #[error("{0}")]
    Image(String),
    #[error("the scene's mesh: {0}")]
    SceneMesh(String),
    /// The scene's mesh has no such animation clip.
    #[error("{0}")]
    SceneClip(String),
    #[error("the scene's background: {0}")]
    SceneBackground(String),
    #[error("the scene's environment: {0}")]
    SceneEnvironment(String),
    #[error("bake {file:?}: {cause}")]
    SavedBake { file: String, cause: String },

    // Exports and pictures.
    #[error("there is nothing to export: no pass is enabled")]
    NoPasses,
    #[error("{target} does not support {feature} in {domain} effect: {reason}")]
    UnsupportedFeature {
        target: &'static str,
        feature: String,
        domain: &'static str,
        reason: &'static str,
    },
    /// As an error, what one engine cannot do. As a note, how it differs or what it needs.
    #[error("{0}")]
    Engine(String),
    /// The graph remembers a target that this version does not have.
    #[error("{0}")]
    UnknownTarget(String),
    #[error(
        "its folder for {target}, {folder:?}, is hidden or outside its project; give --target and \
         -o, or --trust"
    )]
    UntrustedFolder { target: &'static str, folder: String },
    /// The renderer or its graphics adapter cannot draw the effect.
    #[error("{0}")]
    Renderer(String),

    #[error(transparent)]
    Limit(#[from] Limit),
    /// A bug in the compiler or a built-in node.
    #[error("{0}")]
    Internal(String),
}

/// A limit that was passed, with its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Limit {
    #[error("the file is over the limit of {0} MiB")]
    FileSize(u64),
    #[error("the code is longer than {0} MiB")]
    CodeSize(usize),
    #[error("a node can use at most {0} functions")]
    Functions(usize),
    #[error("the effect has more than {0} nodes once its subgraphs are expanded")]
    Nodes(usize),
    #[error("the effect is too large: its nodes add up to more than {0} instructions")]
    Instructions(u64),
    /// As `Instructions`, at the node that passed it.
    #[error("this makes the effect too large")]
    NodeInstructions,
    #[error("the effect has more than {0} faults, and the rest were not looked for")]
    Diagnostics(usize),
    #[error("subgraphs can lie at most {0} deep")]
    SubgraphDepth(usize),
    #[error("a subgraph can have at most {0} inputs and as many outputs")]
    SubgraphPorts(usize),
    #[error("at most {0} warps and filters can lie inside one another")]
    BranchDepth(u8),
    #[error(
        "this would evaluate its input {count} times a pixel, and the limit is {limit}; use fewer \
         samples, or bake what it reads"
    )]
    Evaluations { count: u64, limit: u64 },
    #[error(
        "this could take {count} {what} a pixel, and the limit is {limit}; type fewer steps, as a \
         wired count is taken at its most, or simplify what it evaluates"
    )]
    LoopWork { count: u64, what: &'static str, limit: u64 },
    #[error("too many loops and 3D transforms lie inside one another")]
    LoopDepth,
    #[error("what this evaluates can read at most {0} values; type fewer, or share them")]
    LoopValues(usize),
    #[error("an effect's layers can have at most {0} particles together")]
    LayerParticles(u32),
    #[error("an effect can have at most {0} buffers")]
    Buffers(usize),
    #[error(
        "the passes would draw over {0} million texels a second into buffers; lower a size or a rate"
    )]
    BufferWork(u32),
    #[error("the buffers would take over {0} steps to reach this time")]
    BufferSteps(u64),
    #[error("an effect can have at most {0} passes")]
    Passes(usize),
    #[error("an effect can have at most {0} parameters")]
    Params(usize),
    #[error("an effect can have at most {0} variants")]
    Variants(usize),
    #[error("a gradient or curve that is a parameter can have at most {0} keys")]
    RampKeys(usize),
    #[error("an effect can have at most {0} Per Vertex nodes; combine some into vectors")]
    Varyings(usize),
    #[error("an effect can name at most {0} textures")]
    Textures(usize),
    #[error("the passes read {count} textures, and the limit is {limit}")]
    TexturesRead { count: usize, limit: usize },
    #[error("the scene has {count} particles, and the limit is {limit}")]
    Particles { count: u32, limit: u32 },
}

fn input_advice(near: &Suggestion, inputs: &[String]) -> String {
    match inputs {
        [] => "; this node has none".to_owned(),
        _ if near.is_empty() => format!("; the inputs are {}", inputs.join(", ")),
        _ => near.to_string(),
    }
}
