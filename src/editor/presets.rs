//! Passes that come with their nodes and parameters.

use super::preset_graph::add_pass;
use super::{OpenDocument, Refusal, Transaction};
use crate::document::{
    Domain, Edit, Effect, Ground, Input, Layer, Node, Param, Pass, Role, SceneMesh, Scope,
    fresh_id, unused_name,
};
use crate::types::{Blend, Compare, Cull, Location, RenderState, Stencil, StencilOp, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preset {
    Empty,
    Outline,
    XRay,
    PlanarShadow,
}

impl Preset {
    pub const ALL: [Self; 4] = [Self::Empty, Self::Outline, Self::XRay, Self::PlanarShadow];

    pub fn title(self) -> &'static str {
        match self {
            Self::Empty => "Empty Pass",
            Self::Outline => "Outline",
            Self::XRay => "X-Ray",
            Self::PlanarShadow => "Planar Shadow",
        }
    }

    pub fn help(self) -> &'static str {
        match self {
            Self::Empty => "An alpha-blended pass over the others, with nothing wired.",
            Self::Outline => "The back faces of the mesh, pushed out along their normals.",
            Self::XRay => {
                "A glow wherever something hides the mesh. Orbit behind a prop to see it."
            }
            Self::PlanarShadow => "The mesh flattened onto the ground, darkening each pixel once.",
        }
    }

    /// Adds the pass, leaving its nodes to be laid out, and gives its index.
    pub fn add_to(self, effect: &mut Effect) -> Result<usize, Refusal> {
        let has_layers = effect.passes.iter().any(|pass| pass.layer.is_some());
        let layer = (has_layers && !effect.draws_own_mesh()).then(Layer::default);
        let mut builder = PassBuilder { effect, group: self.title() };
        let pass = match self {
            Self::Empty => Pass { state: translucent(), layer, ..Pass::new("pass") },
            Self::Outline => builder.outline()?,
            Self::XRay => builder.x_ray()?,
            Self::PlanarShadow => builder.planar_shadow()?,
        };
        // Drawn later, an X-ray would also show where the mesh hides itself.
        let index = if self == Self::XRay { 0 } else { effect.passes.len() };
        add_pass(effect, index, pass)?;
        self.set_up_scene(effect)?;
        Ok(index)
    }

    /// Sets up the preview scene so that the pass is visible.
    fn set_up_scene(self, effect: &mut Effect) -> Result<(), Refusal> {
        if self == Self::Empty || effect.domain != Domain::Surface {
            return Ok(());
        }
        let mut scene = effect.scene.clone();
        if scene.mesh == SceneMesh::Flat {
            (scene.mesh, scene.camera) = (SceneMesh::Character, None);
        }
        scene.props |= self == Self::XRay;
        if self == Self::PlanarShadow {
            scene.ground.get_or_insert(Ground::default());
        }
        Ok(effect.apply(&Scope::Root, Edit::SetScene(Box::new(scene)))?)
    }
}

impl OpenDocument {
    /// Shows the pass that `add` gives the index of, with the nodes that came with it.
    pub fn add_pass(
        &mut self,
        add: impl FnOnce(&mut Transaction) -> Result<usize, Refusal>,
    ) -> Option<usize> {
        self.add_to_pass("Add Pass", add)
    }

    /// The same for any change that may bring nodes to a pass.
    pub fn add_to_pass(
        &mut self,
        label: &'static str,
        add: impl FnOnce(&mut Transaction) -> Result<usize, Refusal>,
    ) -> Option<usize> {
        let before = self.effect().graph.nodes.clone();
        let index = self.change(label, add)?;
        self.reveal(&Location::Pass { index, port: None });
        let mut selection = self.selection().clone();
        let added = self.effect().graph.nodes.keys().filter(|id| !before.contains_key(*id));
        selection.nodes.extend(added.cloned());
        self.reveal_selection(selection);
        Some(index)
    }
}

fn translucent() -> RenderState {
    RenderState { blend: Blend::Alpha, ..RenderState::default() }
}

fn slider(value: f32, low: f32, high: f32) -> Param {
    Param { range: Some((low, high)), ..Param::new(Value::Float(value)) }
}

struct PassBuilder<'a> {
    effect: &'a mut Effect,
    group: &'static str,
}

impl PassBuilder<'_> {
    fn outline(&mut self) -> Result<Pass, Refusal> {
        let color =
            self.param("outline_color", Param::new(Value::Color([0.05, 0.04, 0.08, 1.0])))?;
        let width = self.param("outline_width", slider(0.02, 0.0, 0.1))?;
        let hull = self.link(Node::new("extrude").with("amount", width))?;
        let state = RenderState { cull: Cull::Front, ..RenderState::default() };
        Ok(Pass { state, ..Pass::new("outline") }.with("color", color).with("position", hull))
    }

    fn x_ray(&mut self) -> Result<Pass, Refusal> {
        let color = self.param("xray_color", Param::new(Value::Color([0.3, 0.8, 1.0, 1.0])))?;
        let fill = self.param("xray_fill", slider(0.35, 0.0, 1.0))?;
        let rim = self.link(Node::new("fresnel").with("power", 1.5))?;
        let cover = self.link(Node::new("mix").with("a", fill).with("b", 1.0).with("t", rim))?;
        let state = RenderState { depth_test: Compare::Greater, ..translucent() };
        Ok(Pass { state, ..Pass::new("x-ray") }.with("color", color).with("alpha", cover))
    }

    fn planar_shadow(&mut self) -> Result<Pass, Refusal> {
        let ground = self.effect.scene.ground.map_or(0.0, |ground| ground.y);
        let angle = Param { role: Role::WorldAngle, ..slider(140.0, -180.0, 180.0) };
        let color = self.param("shadow_color", Param::new(Value::Color([0.0, 0.0, 0.0, 0.5])))?;
        let projection = Node::new("project_to_ground")
            .with("ground_y", self.param("ground_y", Param::new(Value::Float(ground)))?)
            .with("length", self.param("shadow_length", slider(0.7, 0.0, 3.0))?)
            .with("angle", self.param("shadow_angle", angle)?)
            .with("follow_light", self.param("follow_light", Param::new(Value::Bool(true)))?);
        let projection = self.node(projection)?;
        let once =
            Stencil { compare: Compare::NotEqual, pass: StencilOp::Replace, ..Stencil::default() };
        let state =
            RenderState { cull: Cull::Off, depth_bias: 2, stencil: Some(once), ..translucent() };
        Ok(Pass { state, ..Pass::new("shadow") }
            .with("color", color.clone())
            .with("alpha", color)
            .with("clip", Input::link(&format!("{projection}.height")))
            .with("position", Input::link(&projection)))
    }

    fn param(&mut self, wanted: &str, param: Param) -> Result<Input, Refusal> {
        let params = &self.effect.graph.params;
        let name = unused_name(wanted, |name| params.contains_key(name));
        let order = self.effect.graph.next_param_order();
        let param = Param { order, group: Some(self.group.to_owned()), ..param };
        self.effect.apply(&Scope::Root, Edit::AddParam { name: name.clone(), param })?;
        Ok(Input::Param(name))
    }

    fn node(&mut self, node: Node) -> Result<String, Refusal> {
        let id = fresh_id(&node.kind, |id| self.effect.graph.nodes.contains_key(id));
        self.effect.apply(&Scope::Root, Edit::AddNode { id: id.clone(), node, at: None })?;
        Ok(id)
    }

    fn link(&mut self, node: Node) -> Result<Input, Refusal> {
        Ok(Input::link(&self.node(node)?))
    }
}
