//! The statements of a pass's two entry points, with the values that pass between them.

use std::collections::BTreeSet;

use crate::document::Domain;
use crate::print::{Dialect, PassCode};
use crate::types::{SceneInput, Stage, Type};

/// Where a target's scene inputs come from.
pub trait Wiring {
    /// Asked only in the vertex stage for an input that [`Self::is_varying`].
    fn input(&self, input: SceneInput, stage: Stage) -> String;

    fn is_varying(&self, input: SceneInput) -> bool {
        input.is_per_vertex()
    }

    /// The statement that leaves a clipped pixel as it was.
    fn rejection(&self) -> &'static str {
        "discard"
    }
}

pub struct Entries {
    /// In WGSL the fields of `out` and `in`, in HLSL of `fx_out` and `fx_in`; in GLSL, whole names.
    pub varyings: Vec<(String, Type)>,
    pub vertex: String,
    /// The vertex's place in the world, as an expression after `vertex`.
    pub position: String,
    /// Ends with the pixel's colour in `fx_pixel`.
    pub fragment: String,
}

impl Entries {
    pub fn new(code: &PassCode, domain: Domain, dialect: Dialect, wiring: &dyn Wiring) -> Self {
        let (field, written, read) = match dialect {
            Dialect::Wgsl => ("", "out.", "in."),
            Dialect::Hlsl => ("", "fx_out.", "fx_in."),
            Dialect::Glsl | Dialect::Godot => ("fx_v_", "", ""),
        };
        let declare =
            |name: &str, ty, value: &str| format!("    {}\n", dialect.declare(name, ty, value));
        let (passed, own): (Vec<SceneInput>, Vec<SceneInput>) =
            code.fragment.inputs.iter().partition(|input| wiring.is_varying(**input));

        let mut inputs: BTreeSet<SceneInput> =
            code.vertex.inputs.iter().chain(&passed).copied().collect();
        if code.position.is_none() && domain != Domain::Fullscreen {
            inputs.insert(SceneInput::Position);
        }
        let define = |input: SceneInput, stage| {
            declare(input.name(), input.ty(), &wiring.input(input, stage))
        };
        let mut vertex: String =
            inputs.into_iter().map(|input| define(input, Stage::Vertex)).collect();
        vertex += &code.vertex.body;

        let mesh = passed.iter().map(|input| (input.name(), input.ty(), input.name()));
        let nodes = code.varyings.iter().map(|it| (it.name.as_str(), it.ty, it.value.as_str()));
        let (mut varyings, mut fragment) = (Vec::new(), String::new());
        for (name, ty, value) in mesh.chain(nodes) {
            vertex += &format!("    {written}{field}{name} = {value};\n");
            fragment += &declare(name, ty, &format!("{read}{field}{name}"));
            varyings.push((format!("{field}{name}"), ty));
        }

        fragment.extend(own.into_iter().map(|input| define(input, Stage::Fragment)));
        fragment += &code.fragment.body;
        let pixel = format!("{}({}, {})", dialect.type_name(Type::Vec4), code.color, code.alpha);
        fragment += &declare("fx_pixel", Type::Vec4, &pixel);
        if let Some(clip) = &code.clip {
            fragment +=
                &format!("    if ({clip} < 0.0) {{\n        {};\n    }}\n", wiring.rejection());
        }
        let position = code.position.as_deref().unwrap_or(SceneInput::Position.name()).to_owned();
        Self { varyings, vertex, position, fragment }
    }
}
