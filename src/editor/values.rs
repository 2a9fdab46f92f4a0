//! The values that can be typed on an input.

use super::{Card, InputRow};
use crate::document::Input;
use crate::library::{BuiltinImage, InputPort, PortDefault, PortType};
use crate::types::{ColorSpace, TextureValue, Type, Value, srgb_from_linear};

impl Card {
    /// What an input with no wire or parameter shows: the value typed there, or else its default.
    /// One that reads the scene by default has nothing to show.
    pub fn shown_value(&self, row: &InputRow, space: ColorSpace) -> Option<Value> {
        match &row.input {
            Some(Input::Value(typed)) => Some(typed.clone()),
            Some(_) => None,
            None => self.default_value(row.port()?, space),
        }
    }

    /// A generic default is as wide as the node, and a colour beside a colour, unless it has a
    /// range, which marks it as an amount.
    pub fn default_value(&self, port: &InputPort, space: ColorSpace) -> Option<Value> {
        let is_color = |row: &InputRow| matches!(row.value(), Some(Value::Color(_)));
        match &port.default {
            PortDefault::Value(Value::Float(x)) if port.ty.is_generic() && port.range.is_none() => {
                if self.width == 4 && self.inputs.iter().any(is_color) {
                    return Some(convert(&Value::Float(*x), &Value::Color([0.0; 4]), space));
                }
                Value::from_components([*x; 4].get(..usize::from(self.width.max(1)))?)
            }
            PortDefault::Value(default) => Some(default.clone()),
            PortDefault::Image(image) if port.ty == PortType::Fixed(Type::Texture) => {
                // A port that starts on noise or a flat normal expects data rather than a picture.
                let color = *image == BuiltinImage::White;
                Some(Value::Texture(TextureValue { color, ..TextureValue::default() }))
            }
            _ => None,
        }
    }
}

/// The zero of a type, if it is one that can be typed.
pub fn blank_value(ty: Type) -> Option<Value> {
    match ty {
        Type::Bool => Some(Value::Bool(false)),
        Type::Int => Some(Value::Int(0)),
        Type::Texture => Some(Value::Texture(TextureValue::default())),
        _ => Value::from_components(&[0.0; 4][..usize::from(ty.width()?)]),
    }
}

/// `value` as the kind of value that `like` is, with the numbers that a shader sees kept.
pub fn convert(value: &Value, like: &Value, space: ColorSpace) -> Value {
    let [x, y, z, w] = value.numbers(space).unwrap_or_default();
    let encode = |linear: f32| match space {
        ColorSpace::Linear => srgb_from_linear(linear.max(0.0)),
        ColorSpace::Gamma => linear.max(0.0),
    };
    match like {
        Value::Color(_) => Value::Color([encode(x), encode(y), encode(z), w.clamp(0.0, 1.0)]),
        Value::Vec4(_) => Value::Vec4([x, y, z, w]),
        Value::Vec3(_) => Value::Vec3([x, y, z]),
        Value::Vec2(_) => Value::Vec2([x, y]),
        _ => Value::Float(x),
    }
}
