//! Named sets of parameter values.

use std::collections::BTreeMap;

use super::{Effect, Extras, Param, Role};
use crate::types::{DiagnosticKind, TextureValue, Value, suggestion};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Variant {
    /// By the parameter's name. The other parameters keep their own values.
    pub values: BTreeMap<String, Value>,
    pub extras: Extras,
}

impl Param {
    /// A variant's value as this parameter holds it, or why one shader could not serve both.
    pub fn accept(&self, value: &Value) -> Result<Value, DiagnosticKind> {
        if self.role == Role::Static || self.scene_input.is_some() {
            return Err(DiagnosticKind::FixedInVariant);
        }
        match (&self.value, value) {
            // How an image is read is part of the shader.
            (Value::Texture(own), Value::Texture(other)) => {
                Ok(Value::Texture(TextureValue { path: other.path.clone(), ..*own }))
            }
            (Value::Float(_), &Value::Int(whole)) => Ok(Value::Float(whole as f32)),
            (_, Value::Gradient(it)) if it.stops.is_empty() => Err(DiagnosticKind::EmptyGradient),
            (_, Value::Curve(it)) if it.points.is_empty() => Err(DiagnosticKind::EmptyCurve),
            (own, other) if own.kind_name() == other.kind_name() => Ok(other.clone()),
            (own, other) => Err(DiagnosticKind::TypeMismatch {
                expected: own.kind_name().into(),
                found: other.kind_name().into(),
            }),
        }
    }
}

#[doc(hidden)]
impl Effect {
    /// The effect with a variant's values as its parameters' own. Those that are faults are left out.
    pub fn with_variant(&self, name: &str) -> Result<Self, DiagnosticKind> {
        let variant = self.variants.get(name).ok_or_else(|| DiagnosticKind::NoSuchVariant {
            name: name.into(),
            near: suggestion(name, self.variants.keys().map(String::as_str)),
        })?;
        let mut effect = self.clone();
        for (name, value) in &variant.values {
            if let Some(param) = effect.graph.params.get_mut(name)
                && let Ok(value) = param.accept(value)
            {
                param.value = value;
            }
        }
        Ok(effect)
    }

    /// Every value that a variant gives this parameter.
    pub fn variant_values<'a>(&'a self, param: &'a str) -> impl Iterator<Item = &'a Value> {
        self.variants.values().filter_map(move |variant| variant.values.get(param))
    }

    pub(super) fn change_variants(&mut self, change: impl Fn(&mut Variant)) {
        for name in self.variants.clone().keys() {
            if let Some(variant) = self.variants.get_mut(name) {
                change(variant);
                variant.forget_replaced();
            }
        }
    }
}
