//! Edits to variants.

use super::error::check_name;
use super::{EditError, inputs};
use crate::document::{Effect, Variant};
use crate::types::Value;

impl Effect {
    pub(super) fn add_variant(&mut self, name: String, variant: Variant) -> Result<(), EditError> {
        check_name("variant", &name, self.variants.contains_key(&name))?;
        self.variants.insert(name, variant);
        Ok(())
    }

    pub(super) fn remove_variant(&mut self, name: &str) -> Result<Variant, EditError> {
        self.variants.remove(name).ok_or_else(|| EditError::missing("variant", name))
    }

    pub(super) fn rename_variant(&mut self, from: &str, to: String) -> Result<(), EditError> {
        check_name("variant", &to, from != to && self.variants.contains_key(&to))?;
        let variant = self.remove_variant(from)?;
        let baked = self.bakes.values_mut().filter_map(|bake| bake.variant.as_mut());
        baked.filter(|name| *name == from).for_each(|name| name.clone_from(&to));
        self.variants.insert(to, variant);
        Ok(())
    }

    pub(super) fn set_variant_value(
        &mut self,
        variant: &str,
        param: String,
        value: Option<Value>,
    ) -> Result<(), EditError> {
        let found = self.variants.get_mut(variant);
        let variant = found.ok_or_else(|| EditError::missing("variant", variant))?;
        if value.is_some() && !self.graph.params.contains_key(&param) {
            return Err(EditError::missing("parameter", &param));
        }
        inputs::set(&mut variant.values, param, value);
        variant.forget_replaced();
        Ok(())
    }
}
