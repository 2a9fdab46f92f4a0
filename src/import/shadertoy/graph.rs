//! Makes the effect: a Code node and a pass for each tab.

use std::collections::BTreeMap;

use super::wrapping::{LAST_STEP, without_discard};
use super::{Channel, Content, Tab, Tabs};
use crate::document::{Buffer, Effect, Input, Node, Param, Pass, Precision, Role};
use crate::import::project::image_path;
use crate::import::{GraphBuilder, NodeRef, Origin, Report};
use crate::library::{InputPort, Library, PortDefault, PortType};
use crate::types::{ColorSpace, Matrix, TextureValue, Value};

/// On Shadertoy a buffer has the picture's size. A square is not stretched on the flat mesh.
const BUFFER_SIZE: (u32, u32) = (512, 512);
/// Step 1 is frame 0. The factor is a little over 1/60, so that `iFrame` is never rounded down.
const STEP_TIME: &str = "max(round(time * 60) - 1, 0) * 0.016666672";
/// The Image tab is in the frame of the last step.
const IMAGE_TIME: &str = "max(floor(time * 60 + 0.001) - 1, 0) * 0.016666672";
/// Its z is positive while the button is down.
const MOUSE: &str =
    "vec4(pointer.xy * size, pointer.xy * size * vec2(2 * sign(pointer.z) - 1, -1))";
/// The columns of what feeds the Code nodes, of those, and of the passes.
const COLUMNS: [f32; 3] = [-320.0, 0.0, 320.0];
const ROW: f32 = 360.0;

struct Assembly<'a> {
    tabs: &'a Tabs,
    report: &'a mut Report,
    builder: GraphBuilder,
    /// The nodes that tabs share, by their labels.
    shared: BTreeMap<String, NodeRef>,
}

pub fn effect(tabs: &Tabs, report: &mut Report) -> Effect {
    let buffers = tabs.buffers.iter().map(|tab| (tab.name.clone(), buffer(tabs, tab, report)));
    let mut effect =
        Effect { color_space: ColorSpace::Gamma, buffers: buffers.collect(), ..Effect::default() };
    let (builder, shared) = Default::default();
    let mut assembly = Assembly { tabs, report, builder, shared };
    for (row, tab) in tabs.buffers.iter().map(Some).chain([None]).enumerate() {
        let [feeds, code, card] =
            COLUMNS.map(|x| Origin { at: [x, row as f32 * ROW], frame: None });
        assembly.builder.begin(feeds);
        let (label, node) = match (tab, &tabs.image) {
            (Some(tab), _) => (&*tab.name, assembly.code(tab, true)),
            (None, Some(image)) => ("mainImage", assembly.code(image, false)),
            (None, None) => ("Picture", reading("sample_buffer", "Image")),
        };
        assembly.builder.begin(code);
        let color = assembly.builder.add_labelled(label, node);
        let pass = match tab {
            Some(tab) => {
                Pass { target: Some(tab.name.clone()), ..Pass::new(label) }.with("data", color)
            }
            None => Pass::new("main").with("color", color),
        };
        assembly.builder.begin(card);
        assembly.builder.place_pass(&pass);
        effect.passes.push(pass);
    }
    Effect { graph: assembly.builder.graph, ..effect }
}

impl Assembly<'_> {
    fn code(&mut self, tab: &Tab, is_buffer: bool) -> Node {
        let mut node =
            Node::new("code").with_setting("code", without_discard(&tab.code, is_buffer));
        // Code with a fault has no pins, and becomes a placeholder that says why.
        if let Ok(definition) = Library::builtin().definition_of(&Effect::default(), &node) {
            for port in &definition.inputs {
                let input = self.input(tab, is_buffer, port);
                node.inputs.extend(input.map(|input| (port.name.clone(), input)));
            }
        }
        node
    }

    /// `None` leaves a pin reading the scene.
    fn input(&mut self, tab: &Tab, is_buffer: bool, port: &InputPort) -> Option<Input> {
        let has_buffers = !self.tabs.buffers.is_empty();
        if let Some(number) = port.name.strip_prefix("iChannel").and_then(|it| it.parse().ok()) {
            let name = match is_buffer {
                true => format!("{} of {}", port.name, tab.name),
                false => port.name.clone(),
            };
            return Some(self.channel(&name, tab.channels.get(&number)));
        }
        Some(match port.name.as_str() {
            LAST_STEP if is_buffer => self.buffer(&tab.name).into(),
            "resolution" if has_buffers && !is_buffer => self.size(),
            "iTime" if has_buffers => {
                let time = self.shared("Time", |_| Node::new("time"));
                let (label, text) =
                    if is_buffer { ("iTime of a step", STEP_TIME) } else { ("iTime", IMAGE_TIME) };
                self.shared(label, |_| expression(text).with("time", time)).into()
            }
            "iMouse" if has_buffers => {
                let size = self.size();
                let mouse = self.shared("iMouse", |builder| {
                    let pointer = Param { role: Role::Brush, ..Param::new(Value::Vec3([0.0; 3])) };
                    let pointer = Input::Param(builder.param("pointer", pointer));
                    expression(MOUSE).with("pointer", pointer).with("size", size)
                });
                mouse.into()
            }
            name => {
                let param = param(port)?;
                let known = self.builder.graph.params.get(name);
                match known.is_some_and(|it| it.value == param.value) {
                    true => Input::param(name),
                    false => Input::Param(self.builder.param(name, param)),
                }
            }
        })
    }

    fn channel(&mut self, name: &str, channel: Option<&Channel>) -> Input {
        let path = match channel.map(|it| &it.content) {
            Some(Content::Buffer(read)) if self.tabs.buffers.iter().any(|it| it.name == *read) => {
                return self.buffer(read).into();
            }
            Some(Content::Image(file)) => image_path(file),
            Some(Content::Blank(lacked)) => {
                if let Some(lacked) = lacked {
                    self.report
                        .warn(format_args!("{name} is black, in place of its {lacked} input"));
                }
                self.report.plain_image("black", [0, 0, 0, 255])
            }
            Some(Content::Buffer(missing) | Content::Missing(missing)) => {
                self.report.warn(format_args!("{name} shows noise, as {missing} was not found"));
                String::new()
            }
            None => {
                self.report.warn(format_args!("{name} shows noise until it is given an image"));
                String::new()
            }
        };
        let sampler = channel.and_then(|it| it.sampler.clone()).unwrap_or_default();
        let texture = Value::Texture(TextureValue { path, ..sampler });
        Input::Param(self.builder.param(name, Param::new(texture)))
    }

    fn buffer(&mut self, name: &str) -> NodeRef {
        self.shared(&format!("Read {name}"), |_| reading("buffer", name))
    }

    /// Every tab has the buffers' resolution, whatever the size of the picture.
    fn size(&mut self) -> Input {
        let buffer = self.tabs.buffers.last().map(|tab| self.buffer(&tab.name));
        let node = Node::new("texel_size");
        let node = buffer.into_iter().fold(node, |node, buffer| node.with("texture", buffer));
        self.shared("iResolution", |_| node).out("size")
    }

    fn shared(&mut self, label: &str, make: impl FnOnce(&mut GraphBuilder) -> Node) -> NodeRef {
        let made = self.shared.entry(label.to_owned()).or_insert_with(|| {
            let node = make(&mut self.builder);
            self.builder.add_labelled(label, node)
        });
        made.clone()
    }
}

fn reading(kind: &str, buffer: &str) -> Node {
    Node::new(kind).with_setting(Node::BUFFER_SETTING, buffer)
}

fn expression(text: &str) -> Node {
    Node::new("expression").with_setting("expression", text)
}

/// A buffer has one sampler, where Shadertoy has one for each channel that reads it.
fn buffer(tabs: &Tabs, tab: &Tab, report: &mut Report) -> Buffer {
    let channels = tabs.buffers.iter().chain(&tabs.image).flat_map(|it| it.channels.values());
    let readers = channels.filter(|it| it.content == Content::Buffer(tab.name.clone()));
    let samplers = Vec::from_iter(readers.filter_map(|it| it.sampler.as_ref()));
    let buffer = Buffer { size: BUFFER_SIZE, precision: Precision::Full, ..Buffer::default() };
    let Some(&&TextureValue { wrap, filter, .. }) = samplers.first() else { return buffer };
    if samplers.iter().any(|it| (it.wrap, it.filter) != (wrap, filter)) {
        let name = &tab.name;
        report
            .warn(format_args!("every channel reads {name} with the first one's wrap and filter"));
    }
    if samplers.iter().any(|it| it.mipmaps) {
        report.warn(format_args!("{} has no mipmaps", tab.name));
    }
    Buffer { wrap, filter, ..buffer }
}

/// `None` for a pin that reads the scene.
fn param(port: &InputPort) -> Option<Param> {
    let value = match (&port.default, &port.ty) {
        (PortDefault::Value(value), _) => value.clone(),
        (PortDefault::Image(_), _) => Value::Texture(TextureValue::default()),
        (PortDefault::Identity, ty) => {
            let mut identities = (2..=4).map(Matrix::identity);
            Value::Matrix(identities.find(|it| *ty == PortType::Fixed(it.ty()))?)
        }
        _ => return None,
    };
    let has_own_help = !port.help.starts_with("The value of");
    let help = has_own_help.then(|| port.help.clone());
    Some(Param { range: port.range, help, ..Param::new(value) })
}
