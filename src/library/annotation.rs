//! Makes a definition from a function's signature and doc comment; `docs/custom-nodes.md` has the syntax.

use super::body::Author;
use super::{
    Body, BuiltinImage, Definition, Hint, InputPort, OutputPort, Outputs, PortDefault, PortType,
    WgslBody, WidthRule, builtin,
};
use crate::types::{SceneInput, Type, Value, parse_hex, suggestion};
use crate::wgsl::{Argument, Item, ItemKind, SourceError};

const TAGS: [&str; 7] = ["in", "uses", "out", "shape", "kind", "alias", "narrowest"];

pub(super) fn definition(
    item: &Item,
    author: Author,
    category: &str,
) -> Result<Definition, SourceError> {
    let at_item = |message: String| SourceError::new(item.line, message);
    let mut inputs =
        item.arguments.iter().map(plain_input).collect::<Result<Vec<_>, _>>().map_err(at_item)?;
    let (mut outputs, mut shape) = plain_outputs(item, &author).map_err(at_item)?;
    let (mut kind, mut aliases, mut width_rule, mut prose) =
        (item.name.clone(), Vec::new(), WidthRule::Widest, Vec::new());
    for (line, text) in &item.docs {
        let Some(tagged) = text.strip_prefix('@') else {
            prose.extend(Some(text.as_str()).filter(|text| !text.is_empty()));
            continue;
        };
        let (tag, rest) = split(tagged, " ");
        let rest = rest.unwrap_or_default();
        let at_line = |message: String| SourceError::new(*line, message);
        match tag {
            "in" | "uses" => annotate_input(&mut inputs, rest, tag == "uses").map_err(at_line)?,
            "out" => {
                annotate_output(&mut outputs, &mut shape, rest, &item.result).map_err(at_line)?
            }
            "kind" | "alias" if rest.is_empty() => {
                return Err(at_line(format!("@{tag} needs a name")));
            }
            "kind" => rest.clone_into(&mut kind),
            "alias" => aliases.extend(rest.split(',').map(|alias| alias.trim().to_owned())),
            "shape" if item.result == "f32" => (outputs, shape) = (shape_outputs(), Outputs::Shape),
            "shape" => {
                return Err(at_line("a @shape returns its signed distance as an f32".into()));
            }
            "narrowest" => width_rule = WidthRule::NarrowestVector,
            _ => return Err(at_line(format!("unknown tag @{tag}{}", suggestion(tag, TAGS)))),
        }
    }
    if inputs.iter().filter(|port| port.ty == PortType::Branch).count() > 1 {
        return Err(at_item("a node can evaluate only one Branch".into()));
    }
    let title = prose.first().map_or_else(|| title_case(&item.name), |title| (*title).to_owned());
    Ok(Definition {
        kind,
        title,
        help: prose.get(1..).unwrap_or_default().join(" "),
        category: category.to_owned(),
        aliases,
        inputs,
        outputs,
        width_rule,
        setting: None,
        body: Body::Wgsl(WgslBody::new(author, item.name.clone(), shape)),
    })
}

fn title_case(name: &str) -> String {
    name.split('_').map(crate::ir::camel_case).collect::<Vec<_>>().join(" ")
}

/// The trimmed text before `separator`, and that after it.
fn split<'a>(text: &'a str, separator: &str) -> (&'a str, Option<&'a str>) {
    text.split_once(separator)
        .map_or((text.trim(), None), |(before, after)| (before.trim(), Some(after.trim())))
}

/// A trailing underscore lets a port have a name that WGSL reserves.
fn port_name(argument: &Argument) -> String {
    argument.name.trim_end_matches('_').to_owned()
}

fn wire_type(text: &str) -> Option<Type> {
    Some(match text {
        "f32" => Type::Float,
        "vec2f" | "vec2<f32>" => Type::Vec2,
        "vec3f" | "vec3<f32>" => Type::Vec3,
        "vec4f" | "vec4<f32>" => Type::Vec4,
        "bool" => Type::Bool,
        "i32" => Type::Int,
        "mat2x2f" | "mat2x2<f32>" => Type::Mat2,
        "mat3x3f" | "mat3x3<f32>" => Type::Mat3,
        "mat4x4f" | "mat4x4<f32>" => Type::Mat4,
        "Texture" | "texture_2d<f32>" => Type::Texture,
        _ => return None,
    })
}

fn no_wire(name: &str, ty: &str) -> String {
    format!(
        "`{name}` is a `{ty}`, which no wire carries; use f32, a vec or square mat of f32, i32, bool, T or Texture"
    )
}

/// An argument named after a scene input, such as `uv`, defaults to it.
fn plain_input(argument: &Argument) -> Result<InputPort, String> {
    let name = port_name(argument);
    let (ty, default) = match (argument.ty.as_str(), wire_type(&argument.ty)) {
        ("T", _) => (PortType::Generic, PortDefault::Value(Value::Float(0.0))),
        ("Branch", _) => (PortType::Branch, PortDefault::Value(Value::Float(0.0))),
        (_, Some(ty)) => {
            let scene = SceneInput::named(&name).filter(|input| input.ty() == ty);
            let default = match (ty, ty.width()) {
                (Type::Texture, _) => PortDefault::Image(BuiltinImage::White),
                (_, None) => PortDefault::Identity,
                _ => PortDefault::Value(filled(ty, 0.0)),
            };
            (PortType::Fixed(ty), scene.map_or(default, PortDefault::Scene))
        }
        (other, None) => return Err(no_wire(&name, other)),
    };
    Ok(InputPort { name, help: String::new(), ty, default, range: None, hint: None, hidden: false })
}

fn filled(ty: Type, number: f32) -> Value {
    match ty {
        Type::Bool => Value::Bool(number != 0.0),
        Type::Int => Value::Int(number as i32),
        Type::Vec2 => Value::Vec2([number; 2]),
        Type::Vec3 => Value::Vec3([number; 3]),
        Type::Vec4 => Value::Vec4([number; 4]),
        _ => Value::Float(number),
    }
}

fn plain_outputs(item: &Item, author: &Author) -> Result<(Vec<OutputPort>, Outputs), String> {
    let port = |name: String, ty: &str| match wire_type(ty).filter(|&ty| ty != Type::Texture) {
        None if ty != "T" => Err(no_wire(&name, ty)),
        ty => Ok(OutputPort { name, help: String::new(), ty }),
    };
    let own = match author {
        Author::User { source, .. } => source.item(&item.result),
        Author::Library => None,
    };
    match own
        .or_else(|| builtin::source().item(&item.result))
        .filter(|result| result.kind == ItemKind::Struct)
    {
        Some(result) if !result.arguments.is_empty() => {
            let fields = result.arguments.iter().map(|field| port(port_name(field), &field.ty));
            Ok((fields.collect::<Result<_, _>>()?, Outputs::Fields))
        }
        _ if item.result.is_empty() => {
            Err(format!("`{}` must return a value, as in `-> f32`", item.name))
        }
        _ => Ok((vec![port("out".into(), &item.result)?], Outputs::Whole)),
    }
}

fn shape_outputs() -> Vec<OutputPort> {
    vec![
        OutputPort::new("mask", "1 inside and 0 outside, antialiased.", Some(Type::Float)),
        OutputPort::new("distance", "How far the edge is; negative inside.", Some(Type::Float)),
    ]
}

/// `NAME [= DEFAULT] [in LOW..HIGH] [as HINT]: help`
fn annotate_input(inputs: &mut [InputPort], text: &str, hidden: bool) -> Result<(), String> {
    let (text, help) = split(text, ":");
    let (text, hint) = split(text, " as ");
    let (text, range) = split(text, " in ");
    let (name, default) = split(text, "=");
    let Some(index) = inputs.iter().position(|port| port.name == name) else {
        let names = inputs.iter().map(|port| port.name.as_str());
        return Err(format!("the function has no argument {name:?}{}", suggestion(name, names)));
    };
    let port = &mut inputs[index];
    (port.help, port.hidden) = (help.unwrap_or_default().to_owned(), hidden);
    if let Some(range) = range {
        let (low, high) = split(range, "..");
        port.range = Some((number(low)?, number(high.unwrap_or_default())?));
    }
    port.hint = match hint {
        None => None,
        Some("point") => Some(Hint::Point),
        Some("radius") => Some(Hint::Radius),
        Some("degrees") => Some(Hint::Degrees),
        Some(other) => {
            return Err(format!(
                "expected `as point`, `as radius` or `as degrees`, found {other:?}"
            ));
        }
    };
    match default {
        Some(options) if options.contains('|') && port.ty == PortType::Fixed(Type::Int) => {
            let options: Vec<String> =
                options.split('|').map(|option| option.trim().to_owned()).collect();
            port.default = PortDefault::Value(Value::Choice(options[0].clone()));
            port.ty = PortType::Choice(options.into());
        }
        Some(default) => port.default = port_default(default, &port.ty)?,
        None => {}
    }
    Ok(())
}

fn number(text: &str) -> Result<f32, String> {
    let number = text.trim().parse().ok().filter(|number: &f32| number.is_finite());
    number.ok_or_else(|| format!("expected a number, found {text:?}"))
}

fn port_default(text: &str, ty: &PortType) -> Result<PortDefault, String> {
    let named =
        SceneInput::ALL.map(|input| (PortDefault::Scene(input), input.ty())).into_iter().chain(
            (BuiltinImage::ALL.map(PortDefault::Image).into_iter())
                .chain([PortDefault::SceneColor, PortDefault::SceneDepth])
                .map(|default| (default, Type::Texture))
                .chain([(PortDefault::ViewDirection, Type::Vec3)]),
        );
    let (default, given) =
        match named.into_iter().find(|(default, _)| default.label() == Some(text)) {
            Some(found) => found,
            None => {
                let value = match (text, ty) {
                    ("true" | "false", _) => Value::Bool(text == "true"),
                    _ if text.starts_with('#') => Value::Color(
                        parse_hex(text).ok_or_else(|| format!("{text:?} is not a #hex colour"))?,
                    ),
                    _ if text.starts_with('(') => {
                        let components = text
                            .trim_matches(['(', ')'])
                            .split(',')
                            .map(number)
                            .collect::<Result<Vec<_>, _>>()?;
                        Value::from_components(&components)
                            .ok_or("a vector has at most four components")?
                    }
                    (_, PortType::Fixed(ty)) => filled(*ty, number(text)?),
                    _ => Value::Float(number(text)?),
                };
                let given = value.ty().unwrap_or(Type::Float);
                (PortDefault::Value(value), given)
            }
        };
    if ty.accepts(given) {
        Ok(default)
    } else {
        Err(format!("the default {text:?} does not fit this argument's type"))
    }
}

/// `NAME [= .xy]: help`
fn annotate_output(
    outputs: &mut Vec<OutputPort>,
    shape: &mut Outputs,
    text: &str,
    result: &str,
) -> Result<(), String> {
    let (text, help) = split(text, ":");
    let (name, components) = split(text, "=");
    let (name, help) = (name.to_owned(), help.unwrap_or_default().to_owned());
    if name.is_empty() {
        return Err("@out needs a name".into());
    }
    match (components, &mut *shape) {
        (None, Outputs::Whole) => (outputs[0].name, outputs[0].help) = (name, help),
        (None, Outputs::Fields) => {
            let field = outputs.iter_mut().find(|port| port.name == name);
            field.ok_or_else(|| format!("the result has no field {name:?}"))?.help = help;
        }
        (Some(components), Outputs::Whole | Outputs::Swizzles(_)) => {
            let available =
                wire_type(result).and_then(Type::width).filter(|&width| width > 1).unwrap_or(0);
            let picked = swizzle(components.trim_start_matches('.'))
                .filter(|(pattern, _)| pattern.iter().all(|&lane| lane < available));
            let picked =
                picked.ok_or_else(|| format!("a `{result}` has no components {components:?}"))?;
            match shape {
                Outputs::Swizzles(swizzles) => swizzles.push(picked),
                _ => (*shape, *outputs) = (Outputs::Swizzles(vec![picked]), Vec::new()),
            }
            outputs.push(OutputPort { name, help, ty: Some(Type::of_width(picked.1)) });
        }
        _ => {
            return Err(
                "outputs are either a struct's fields or all written as `name = .xy`".into()
            );
        }
    }
    Ok(())
}

/// The order and number of the components that `xy` or `bgr` names.
pub(super) fn swizzle(letters: &str) -> Option<([u8; 4], u8)> {
    let lanes: Vec<usize> = letters
        .chars()
        .map(|letter| "xyzw".find(letter).or("rgba".find(letter)))
        .collect::<Option<_>>()?;
    let pattern = std::array::from_fn(|index| lanes.get(index).map_or(0, |&lane| lane as u8));
    (1..=4).contains(&lanes.len()).then_some((pattern, lanes.len() as u8))
}
