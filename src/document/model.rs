//! The parts of an effect. Cloning one is cheap: clones share their nodes.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use imbl::OrdMap;
use serde::{Deserialize, Serialize};

use super::{Buffer, Exports, Extras, Layer, SavedBake, Scene, Variant};
use crate::types::{ColorSpace, NoiseHash, RenderState, Timing, Value};

/// The contents of a graph file: its nodes, parameters, passes and preview scene.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Effect {
    #[doc(hidden)]
    pub color_space: ColorSpace,
    #[doc(hidden)]
    pub domain: Domain,
    /// How far a sprite's quad grows on each side, as a share of the sprite's size. With any
    /// padding, the sprite reads as transparent outside its rectangle.
    #[doc(hidden)]
    pub sprite_padding: f32,
    #[doc(hidden)]
    pub noise_hash: NoiseHash,
    #[doc(hidden)]
    pub timing: Timing,
    #[doc(hidden)]
    pub variants: OrdMap<String, Variant>,
    #[doc(hidden)]
    pub buffers: OrdMap<String, Buffer>,
    #[doc(hidden)]
    pub graph: Graph,
    #[doc(hidden)]
    pub passes: Vec<Pass>,
    /// The subgraphs kept in this file, by name.
    #[doc(hidden)]
    pub subgraphs: OrdMap<String, Graph>,
    #[doc(hidden)]
    pub scene: Scene,
    #[doc(hidden)]
    pub exports: Exports,
    /// By the path of the file that each writes.
    #[doc(hidden)]
    pub bakes: BTreeMap<String, SavedBake>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Domain {
    #[default]
    Surface,
    Sprite,
    Fullscreen,
    /// The passes blend over black to one colour for each direction.
    Sky,
}

/// Nodes on one canvas. Used as a subgraph, its parameters and outputs are the node's ports.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Graph {
    pub params: OrdMap<String, Param>,
    pub nodes: OrdMap<String, Arc<Node>>,
    pub outputs: Vec<GraphOutput>,
    /// Each node's top-left corner. Pass `name` is placed under `.name`, and a subgraph's
    /// outputs under `.`; no node id has a dot.
    pub layout: OrdMap<String, [i32; 2]>,
    /// By key of the layout, the frame that a node belongs to, where that is not the smallest one
    /// round its centre. An empty id is no frame.
    pub parents: OrdMap<String, String>,
    pub frames: OrdMap<String, Frame>,
    pub notes: OrdMap<String, Note>,
    /// In an effect's own graph, these also cover the effect's other fields.
    pub extras: Extras,
}

impl Graph {
    /// The key of [`Graph::layout`] that places a subgraph's outputs.
    pub const OUTPUTS_KEY: &str = ".";

    /// The order that lists a new parameter last.
    pub fn next_param_order(&self) -> i32 {
        self.params.values().map(|param| param.order.saturating_add(1)).max().unwrap_or(0)
    }

    /// The parameters as the artist ordered them.
    pub fn ordered_params(&self) -> Vec<(&String, &Param)> {
        let mut params: Vec<_> = self.params.iter().collect();
        params.sort_by_key(|(_, param)| param.order);
        params
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct GraphOutput {
    pub name: String,
    pub input: Option<Input>,
    pub extras: Extras,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Node {
    pub kind: String,
    pub library: NodeLibrary,
    /// The artist's name for the node. Generated code uses it too.
    pub label: Option<String>,
    /// Values that decide which ports the node has, such as a code node's text.
    pub settings: BTreeMap<String, Value>,
    pub inputs: BTreeMap<String, Input>,
    /// Passes its first wired input straight through.
    pub bypassed: bool,
    pub collapsed: bool,
    pub extras: Extras,
}

impl Node {
    /// The kind that stands for a subgraph, and the setting that says which.
    pub const SUBGRAPH_KIND: &str = "subgraph";
    pub const SUBGRAPH_SETTING: &str = "graph";

    /// For a subgraph node, a key of [`Effect::subgraphs`] or the path of a file.
    pub fn subgraph(&self) -> Option<&str> {
        match self.settings.get(Self::SUBGRAPH_SETTING) {
            Some(Value::Text(name)) if self.kind == Self::SUBGRAPH_KIND => Some(name),
            _ => None,
        }
    }

    pub fn links(&self) -> impl Iterator<Item = &Link> {
        self.inputs.values().filter_map(Input::as_link)
    }
}

/// Where a node's kind, and the functions that its expression calls, are looked up.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum NodeLibrary {
    /// In the `nodes` folder beside the graph's file, and then among the built-in nodes.
    #[default]
    Local,
    Builtin,
    /// In this folder of node files, and then among the built-in nodes.
    Folder(String),
}

/// Whether a subgraph node's setting names a file instead of a subgraph in the same effect.
pub fn is_subgraph_file(name: &str) -> bool {
    name.rsplit_once('.').is_some_and(|(_, ending)| ending.eq_ignore_ascii_case("ron"))
}

#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    Link(Link),
    Param(String),
    Value(Value),
}

impl Input {
    pub fn as_link(&self) -> Option<&Link> {
        match self {
            Self::Link(link) => Some(link),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Link {
    pub node: String,
    /// `None` is the node's first output.
    pub output: Option<String>,
}

impl From<&str> for Link {
    /// Reads `node` or `node.output`.
    fn from(text: &str) -> Self {
        match text.split_once('.') {
            Some((node, output)) => Self { node: node.into(), output: Some(output.into()) },
            None => Self { node: text.into(), output: None },
        }
    }
}

impl fmt::Display for Link {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.node)?;
        self.output.iter().try_for_each(|output| write!(formatter, ".{output}"))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Param {
    pub value: Value,
    /// The name of a scene input, such as `uv`, that it reads in place of its value.
    pub scene_input: Option<String>,
    /// The span of its slider. It does not clamp.
    pub range: Option<(f32, f32)>,
    pub role: Role,
    /// Each object that shares the material can have its own value.
    pub per_instance: bool,
    pub group: Option<String>,
    /// Parameters are listed by this, then by name.
    pub order: i32,
    pub help: Option<String>,
    pub extras: Extras,
}

impl Param {
    pub fn new(value: Value) -> Self {
        let extras = Extras::default();
        Self {
            value,
            scene_input: None,
            range: None,
            role: Role::Plain,
            per_instance: false,
            group: None,
            order: 0,
            help: None,
            extras,
        }
    }
}

/// What a parameter means beyond its type.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Role {
    #[default]
    Plain,
    /// A place on the picture, 0..1, with a handle on the flat preview.
    Point,
    /// A place in UV and a pressure, which the preview's pointer gives the passes that draw into buffers.
    Brush,
    /// Exports take this and the next two in the engine's own coordinates.
    WorldPoint,
    WorldDirection,
    /// Degrees about the world's Y axis: θ heads along (-sin θ, 0, cos θ).
    WorldAngle,
    /// The texture that the engine supplies in the sprite domain.
    Sprite,
    /// Exported as a constant, with the branches that it switches off left out.
    Static,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Pass {
    pub name: String,
    pub enabled: bool,
    pub state: RenderState,
    /// Without one, it draws the mesh of the object that the effect is on.
    pub layer: Option<Layer>,
    /// The buffer that it draws into, instead of the scene.
    pub target: Option<String>,
    /// By the name of the port, such as `color`.
    pub inputs: BTreeMap<String, Input>,
    pub extras: Extras,
}

impl Pass {
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            enabled: true,
            state: RenderState::default(),
            layer: None,
            target: None,
            inputs: BTreeMap::new(),
            extras: Extras::default(),
        }
    }

    pub fn draws_into(&self, buffer: &str) -> bool {
        self.target.as_deref() == Some(buffer)
    }

    /// The nodes that it reads, by id.
    pub(crate) fn upstream<'a>(&self, graph: &'a Graph) -> BTreeMap<&'a String, &'a Node> {
        graph.upstream(self.inputs.values()).map(|(id, node)| (id, &**node)).collect()
    }

    /// The key of [`Graph::layout`] that places this pass.
    pub fn layout_key(&self) -> String {
        format!(".{}", self.name)
    }
}

/// A titled box round nodes, notes and other frames.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Frame {
    pub title: String,
    pub at: (i32, i32),
    pub size: (i32, i32),
    pub color: Option<(f32, f32, f32)>,
    /// As in [`Graph::parents`].
    pub parent: Option<String>,
    #[serde(skip)]
    pub extras: Extras,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Note {
    pub text: String,
    pub at: (i32, i32),
    pub size: (i32, i32),
    /// As in [`Graph::parents`].
    pub parent: Option<String>,
    #[serde(skip)]
    pub extras: Extras,
}
