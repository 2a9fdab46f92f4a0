//! Makes a definition from a function's signature and doc comment; `docs/custom-nodes.md` has the syntax.

use std::sync::Arc;

use super::body::Author;
use super::signature::{filled, plain_input, plain_outputs, wire_type};
use super::{
    Body, Definition, Hint, InputPort, OutputPort, Outputs, PortDefault, PortType, Rules, WgslBody,
    WidthRule,
};
use crate::types::text::label;
use crate::types::{DiagnosticResult, SignatureError, Type, Value, parse_hex, suggestion};
use crate::wgsl::Item;

const TAGS: [&str; 7] = ["in", "uses", "out", "shape", "kind", "alias", "narrowest"];
/// Pasted code comes with these, and they are ignored.
const DOXYGEN_TAGS: [&str; 16] = [
    "author",
    "brief",
    "copyright",
    "date",
    "details",
    "example",
    "file",
    "note",
    "param",
    "remarks",
    "return",
    "returns",
    "see",
    "todo",
    "version",
    "warning",
];

pub(super) fn definition(
    item: &Item,
    author: Author,
    category: &str,
) -> DiagnosticResult<Definition> {
    let at_item = |error: SignatureError| item.name_span.error(error);
    let mut builder = DefinitionBuilder::new(item, &author).map_err(at_item)?;
    let mut prose = Vec::new();
    for line in &item.docs {
        let text = line.text();
        match text.strip_prefix('@') {
            Some(tagged) => builder.annotate(tagged).map_err(|it| line.error(it))?,
            None if text.is_empty() => {}
            None => prose.push(text),
        }
    }
    builder.check().map_err(at_item)?;
    let DefinitionBuilder {
        kind,
        aliases,
        narrow_aliases,
        inputs,
        outputs,
        shape,
        width_rule,
        rules,
        ..
    } = builder;
    Ok(Definition {
        kind,
        title: prose.first().map_or_else(|| label(&item.name), |&title| title.to_owned()),
        help: prose.get(1..).unwrap_or_default().join(" "),
        category: category.to_owned(),
        aliases,
        narrow_aliases,
        inputs,
        outputs,
        width_rule,
        setting: None,
        body: Body::Wgsl(WgslBody::new(author, item.name.clone(), shape)),
        rules: rules.map(Arc::new),
    })
}

/// The parts of a definition that tags can change.
struct DefinitionBuilder<'a> {
    /// The function's result type, as written.
    result: &'a str,
    kind: String,
    aliases: Vec<String>,
    narrow_aliases: Vec<(String, String)>,
    inputs: Vec<InputPort>,
    outputs: Vec<OutputPort>,
    shape: Outputs,
    width_rule: WidthRule,
    is_built_in: bool,
    rules: Option<Rules>,
}

impl<'a> DefinitionBuilder<'a> {
    /// What the signature alone says.
    fn new(item: &'a Item, author: &Author) -> Result<Self, SignatureError> {
        let inputs = item.arguments.iter().map(plain_input).collect::<Result<_, _>>()?;
        let (outputs, shape) = plain_outputs(item, author)?;
        Ok(Self {
            result: &item.result,
            kind: item.name.clone(),
            aliases: Vec::new(),
            narrow_aliases: Vec::new(),
            inputs,
            outputs,
            shape,
            width_rule: WidthRule::Widest,
            is_built_in: matches!(author, Author::Library),
            rules: None,
        })
    }

    /// Applies one line, without its `@`.
    fn annotate(&mut self, line: &str) -> Result<(), SignatureError> {
        let (tag, rest) = split(line, " ");
        let rest = rest.unwrap_or_default();
        match tag {
            "in" | "uses" => annotate_input(&mut self.inputs, rest, tag == "uses")?,
            "out" => self.annotate_output(rest)?,
            "kind" | "alias" if rest.is_empty() => {
                return Err(SignatureError::MissingName { tag: tag.into() });
            }
            "kind" => self.kind = rest.to_owned(),
            "alias" => rest.split(',').for_each(|alias| self.add_alias(alias)),
            "shape" if self.result == "f32" => {
                (self.outputs, self.shape) = (shape_outputs(), Outputs::Shape);
            }
            "shape" => return Err(SignatureError::ShapeResult),
            "narrowest" => self.width_rule = WidthRule::NarrowestVector,
            // As in `@param[in]`.
            _ if DOXYGEN_TAGS.contains(&split(tag, "[").0) => {}
            _ => {
                let rules = self.is_built_in.then(|| self.rules.get_or_insert_default());
                let known =
                    rules.and_then(|it| it.annotate(tag, rest, &self.inputs, &self.outputs));
                known.ok_or_else(|| SignatureError::UnknownTag {
                    tag: tag.into(),
                    near: suggestion(tag, TAGS),
                })??;
            }
        }
        Ok(())
    }

    /// `NAME [= CHOICE or OUTPUT]`. The spaces tell this from an alias such as `<=`.
    fn add_alias(&mut self, text: &str) {
        let (alias, meaning) = split(text, " = ");
        self.aliases.push(alias.to_owned());
        self.narrow_aliases.extend(meaning.map(|it| (alias.to_owned(), it.to_owned())));
    }

    /// `NAME [= .xy]: help`
    fn annotate_output(&mut self, text: &str) -> Result<(), SignatureError> {
        let (text, help) = split(text, ":");
        let (name, components) = split(text, "=");
        let help = help.unwrap_or_default();
        match (components, &self.shape) {
            _ if name.is_empty() => return Err(SignatureError::MissingName { tag: "out".into() }),
            (None, Outputs::Whole) => {
                self.outputs[0] = OutputPort::new(name, help, self.outputs[0].ty);
            }
            (None, Outputs::Fields) => {
                let field = self.outputs.iter_mut().find(|port| port.name == name);
                field.ok_or_else(|| SignatureError::UnknownField(name.into()))?.help =
                    help.to_owned();
            }
            (Some(components), Outputs::Whole | Outputs::Swizzles(_)) => {
                let (pattern, width) = components_of(self.result, components)?;
                let port = OutputPort::new(name, help, Some(Type::of_width(width)));
                if let Outputs::Swizzles(swizzles) = &mut self.shape {
                    swizzles.push((pattern, width));
                    self.outputs.push(port);
                } else {
                    self.shape = Outputs::Swizzles(vec![(pattern, width)]);
                    self.outputs = vec![port];
                }
            }
            _ => return Err(SignatureError::MixedOutputs),
        }
        Ok(())
    }

    fn check(&self) -> Result<(), SignatureError> {
        if self.inputs.iter().filter(|port| port.ty == PortType::Branch).count() > 1 {
            return Err(SignatureError::SeveralBranches);
        }
        for (alias, meaning) in &self.narrow_aliases {
            let is_choice = self.inputs.iter().any(|port| port.ty.offers(meaning));
            if !is_choice && self.outputs.iter().all(|port| port.name != *meaning) {
                return Err(SignatureError::UnknownAliasMeaning {
                    alias: alias.clone(),
                    meaning: meaning.clone(),
                });
            }
        }
        Ok(())
    }
}

/// The trimmed text before `separator`, and that after it.
fn split<'a>(text: &'a str, separator: &str) -> (&'a str, Option<&'a str>) {
    // Setting up a search for a string costs more than these short lines do.
    let mut places = text.match_indices(separator.chars().next().unwrap_or(' '));
    let parts = places.find_map(|(at, _)| Some((&text[..at], text[at..].strip_prefix(separator)?)));
    parts.map_or((text.trim(), None), |(before, after)| (before.trim(), Some(after.trim())))
}

fn shape_outputs() -> Vec<OutputPort> {
    vec![
        OutputPort::new("mask", "1 inside and 0 outside, antialiased.", Some(Type::Float)),
        OutputPort::new("distance", "How far the edge is; negative inside.", Some(Type::Float)),
    ]
}

/// `NAME [= DEFAULT] [in LOW..HIGH] [as HINT]: help`
fn annotate_input(
    inputs: &mut [InputPort],
    text: &str,
    hidden: bool,
) -> Result<(), SignatureError> {
    let (text, help) = split(text, ":");
    let (text, hint) = split(text, " as ");
    let (text, range) = split(text, " in ");
    let (name, default) = split(text, "=");
    let Some(index) = inputs.iter().position(|port| port.name == name) else {
        let names = inputs.iter().map(|port| port.name.as_str());
        return Err(SignatureError::UnknownArgument {
            name: name.into(),
            near: suggestion(name, names),
        });
    };
    let port = &mut inputs[index];
    (port.help, port.hidden) = (help.unwrap_or_default().to_owned(), hidden);
    if let Some(range) = range {
        let (low, high) = split(range, "..");
        port.range = Some((number(low)?, number(high.unwrap_or_default())?));
    }
    port.hint = hint.map(hint_named).transpose()?;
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

fn number(text: &str) -> Result<f32, SignatureError> {
    let number = text.trim().parse().ok().filter(|number: &f32| number.is_finite());
    number.ok_or_else(|| SignatureError::InvalidNumber(text.into()))
}

fn hint_named(name: &str) -> Result<Hint, SignatureError> {
    match name {
        "point" => Ok(Hint::Point),
        "radius" => Ok(Hint::Radius),
        "degrees" => Ok(Hint::Degrees),
        _ => Err(SignatureError::UnknownHint(name.into())),
    }
}

fn port_default(text: &str, ty: &PortType) -> Result<PortDefault, SignatureError> {
    let (default, given) = match PortDefault::named(text) {
        Some(named) => named,
        None => {
            let value = literal(text, ty)?;
            let given = value.ty().unwrap_or(Type::Float);
            (PortDefault::Value(value), given)
        }
    };
    if !ty.accepts(given) {
        return Err(SignatureError::DefaultType(text.into()));
    }
    Ok(default)
}

fn literal(text: &str, ty: &PortType) -> Result<Value, SignatureError> {
    if let Ok(on) = text.parse() {
        Ok(Value::Bool(on))
    } else if text.starts_with('#') {
        parse_hex(text).map(Value::Color).ok_or_else(|| SignatureError::InvalidColor(text.into()))
    } else if text.starts_with('(') {
        let components = text.trim_matches(['(', ')']).split(',').map(number);
        let vector = Value::from_components(&components.collect::<Result<Vec<_>, _>>()?);
        vector.ok_or(SignatureError::VectorTooLong)
    } else if let PortType::Fixed(ty) = ty {
        Ok(filled(*ty, number(text)?))
    } else {
        Ok(Value::Float(number(text)?))
    }
}

/// The [`swizzle`] that `.xy` takes from a `result` of this type.
fn components_of(result: &str, components: &str) -> Result<([u8; 4], u8), SignatureError> {
    let available = wire_type(result).and_then(Type::width).filter(|&width| width > 1).unwrap_or(0);
    swizzle(components.trim_start_matches('.'))
        .filter(|(pattern, _)| pattern.iter().all(|&lane| lane < available))
        .ok_or_else(|| SignatureError::UnknownComponents {
            ty: result.into(),
            components: components.into(),
        })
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
