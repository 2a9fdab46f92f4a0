//! Edits to parameters. A subgraph's parameters are also the inputs of the nodes that use it.

use super::error::check_name;
use super::{EditError, Scope};
use crate::document::{Effect, Input, Param};
use crate::types::{Dimension, Value};

const PILL_KIND: &str = "parameter";

impl Effect {
    pub(super) fn add_param(
        &mut self,
        scope: &Scope,
        name: String,
        param: Param,
    ) -> Result<(), EditError> {
        let params = &mut self.scope_mut(scope)?.params;
        check_name("parameter", &name, params.contains_key(&name))?;
        params.insert(name, param);
        Ok(())
    }

    pub(super) fn remove_param(&mut self, scope: &Scope, name: &str) -> Result<(), EditError> {
        let graph = self.scope_mut(scope)?;
        let Param { value, .. } = graph.params.remove(name).ok_or_else(|| missing(name))?;
        let reads = |input: &Input| reads(input, name);
        graph.change_nodes(
            |node| node.kind == PILL_KIND && node.inputs.values().any(reads),
            |pill| pill.kind = constant_kind(&value).to_owned(),
        );
        self.rewrite_inputs(scope, reads, |_| Some(Input::Value(value.clone())));
        self.change_users(scope, |user| {
            user.inputs.remove(name);
            user.forget_replaced();
        });
        if *scope == Scope::Root {
            self.change_variants(|variant| _ = variant.values.remove(name));
        }
        Ok(())
    }

    pub(super) fn rename_param(
        &mut self,
        scope: &Scope,
        from: &str,
        to: &str,
    ) -> Result<(), EditError> {
        let params = &mut self.scope_mut(scope)?.params;
        check_name("parameter", to, from != to && params.contains_key(to))?;
        let param = params.remove(from).ok_or_else(|| missing(from))?;
        params.insert(to.to_owned(), param);
        self.rewrite_inputs(scope, |input| reads(input, from), |_| Some(Input::param(to)));
        self.change_users(scope, |user| {
            if let Some(input) = user.inputs.remove(from) {
                user.inputs.insert(to.to_owned(), input);
                user.extras.rename(&["inputs"], from, to);
            }
        });
        if *scope == Scope::Root {
            self.change_variants(|variant| {
                let value = variant.values.remove(from);
                variant.values.extend(value.map(|value| (to.to_owned(), value)));
                variant.extras.rename(&[], from, to);
            });
        }
        Ok(())
    }

    pub(super) fn change_param(
        &mut self,
        scope: &Scope,
        name: &str,
        changed: Param,
    ) -> Result<(), EditError> {
        let param = self.scope_mut(scope)?.params.get_mut(name).ok_or_else(|| missing(name))?;
        let changes_kind = param.value.kind_name() != changed.value.kind_name();
        *param = Param { extras: param.extras.clone(), ..changed };
        param.forget_replaced();
        if changes_kind && *scope == Scope::Root {
            self.change_variants(|variant| _ = variant.values.remove(name));
        }
        Ok(())
    }
}

fn missing(name: &str) -> EditError {
    EditError::missing("parameter", name)
}

fn reads(input: &Input, param: &str) -> bool {
    matches!(input, Input::Param(name) if name == param)
}

/// The node that holds such a value in its input `value`, as a parameter's pill does.
fn constant_kind(value: &Value) -> &'static str {
    match value {
        Value::Vec2(_) => "vec2",
        Value::Vec3(_) => "vec3",
        Value::Vec4(_) => "vec4",
        Value::Color(_) => "color",
        Value::Texture(image) if image.dimension == Dimension::D2 => "texture",
        Value::Texture(_) | Value::Matrix(_) => "reroute",
        _ => "float",
    }
}
