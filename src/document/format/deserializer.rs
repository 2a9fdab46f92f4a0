//! Reads any type that derives `Deserialize` from a syntax tree, so that a new field needs no
//! code here. Unlike ron's own deserializer it hands unknown fields and variants to the collector.

use std::fmt;

use serde::de::value::StrDeserializer;
use serde::de::{self, DeserializeOwned, DeserializeSeed, Visitor};

use super::Problem;
use super::collector::ExtrasCollector;
use super::read_value::{entries, float, text, whole};
use super::syntax::{Bracket, Item, Syntax};
use crate::types::{DiagnosticKind, Severity, suggestion};

impl ExtrasCollector {
    /// A field that takes its default when it is absent, or names an unknown variant.
    pub fn field<T: DeserializeOwned + Default>(&self, field: Option<&Item>) -> Result<T, Problem> {
        field.map_or_else(|| Ok(T::default()), |field| self.typed(field, &[]))
    }

    /// `others` are fields that sit beside those of `T`.
    pub fn typed<T: DeserializeOwned + Default>(
        &self,
        item: &Item,
        others: &[&str],
    ) -> Result<T, Problem> {
        // Serde cannot carry on after an error, so each unknown variant costs another attempt.
        loop {
            match T::deserialize(Reading { item, collector: self, others }) {
                Ok(value) => return Ok(value),
                Err(Stop::FieldSkipped) => {}
                Err(Stop::UnknownVariant(message)) => {
                    self.skip_variant(item, &message);
                    return Ok(T::default());
                }
                Err(Stop::Problem(problem)) => return Err(problem),
                Err(Stop::Unplaced(message)) => return Err(Problem::new(item.at, message)),
            }
        }
    }

    fn skip_variant(&self, field: &Item, message: &str) {
        let kind =
            DiagnosticKind::UnknownVariant { field: field.name().into(), cause: message.into() };
        self.skip(field, kind, Severity::Error);
    }
}

#[derive(Debug, thiserror::Error)]
#[error("{self:?}")]
enum Stop {
    Problem(Problem),
    /// Serde's own complaint, until the field around it gives it a place.
    Unplaced(String),
    /// Until it reaches a field that has a default.
    UnknownVariant(String),
    FieldSkipped,
}

impl From<Problem> for Stop {
    fn from(problem: Problem) -> Self {
        Self::Problem(problem)
    }
}

impl de::Error for Stop {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self::Unplaced(message.to_string())
    }
}

#[derive(Clone, Copy)]
struct Reading<'t> {
    item: &'t Item<'t>,
    collector: &'t ExtrasCollector,
    others: &'t [&'t str],
}

impl<'t> Reading<'t> {
    fn inner(self, item: &'t Item<'t>) -> Self {
        Self { item, others: &[], ..self }
    }

    fn walk(self, items: impl IntoIterator<Item = &'t Item<'t>>, have_defaults: bool) -> Walk<'t> {
        let items = Vec::from_iter(items).into_iter();
        Walk { items, current: self, have_defaults }
    }

    fn arguments(self, count: usize) -> Result<Walk<'t>, Stop> {
        let items = self.item.value.items_in(Bracket::Round, false).filter(|it| it.len() == count);
        let wanted = || match count {
            1 => self.item.expected("one value in brackets"),
            _ => self.item.expected(&format!("{count} values in brackets")),
        };
        Ok(self.walk(items.ok_or_else(wanted)?, false))
    }

    fn fields(self, names: &[&str], have_defaults: bool) -> Result<Walk<'t>, Stop> {
        let mut fields = self.collector.known_fields(self.item, names, self.others)?;
        fields.retain(|field| !self.collector.is_skipped(field));
        Ok(self.walk(fields, have_defaults))
    }
}

macro_rules! deserialize_whole {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Stop> {
            visitor.visit_i64(whole(self.item)?)
        }
    )*};
}

impl<'de> de::Deserializer<'de> for Reading<'_> {
    type Error = Stop;

    serde::forward_to_deserialize_any! {
        char str string bytes byte_buf unit unit_struct newtype_struct identifier ignored_any
    }
    deserialize_whole! {
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64
    }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Stop> {
        visitor.visit_str(text(self.item)?)
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Stop> {
        match &self.item.value {
            Syntax::Atom(word) if word == "true" => visitor.visit_bool(true),
            Syntax::Atom(word) if word == "false" => visitor.visit_bool(false),
            _ => Err(self.item.expected("`true` or `false`").into()),
        }
    }

    fn deserialize_f32<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Stop> {
        visitor.visit_f32(float(self.item)?)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Stop> {
        self.deserialize_f32(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Stop> {
        match self.item.value.some() {
            Some(inner) => visitor.visit_some(self.inner(inner)),
            None if self.item.value.name() == "None" => visitor.visit_none(),
            None => visitor.visit_some(self),
        }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Stop> {
        let items = self.item.value.items_in(Bracket::Square, false);
        visitor.visit_seq(self.walk(items.ok_or_else(|| self.item.expected("`[..]`"))?, false))
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, count: usize, v: V) -> Result<V::Value, Stop> {
        v.visit_seq(self.arguments(count)?)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &str,
        count: usize,
        visitor: V,
    ) -> Result<V::Value, Stop> {
        self.deserialize_tuple(count, visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Stop> {
        visitor.visit_map(self.walk(entries(Some(self.item))?, false))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        names: &[&str],
        visitor: V,
    ) -> Result<V::Value, Stop> {
        visitor.visit_map(self.fields(names, true)?)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        variants: &[&str],
        visitor: V,
    ) -> Result<V::Value, Stop> {
        let name = self.item.value.name();
        if variants.contains(&name) {
            return visitor.visit_enum(self);
        }
        let choices = format!("one of {}", variants.join(", "));
        if name.is_empty() {
            return Err(self.item.expected(&choices).into());
        }
        let near = Some(suggestion(name, variants.iter().copied())).filter(|it| !it.is_empty());
        let hint = near.map_or_else(|| format!("; it can be {choices}"), |near| near.to_string());
        Err(Stop::UnknownVariant(format!("unknown choice {name:?}{hint}")))
    }
}

impl<'de> de::EnumAccess<'de> for Reading<'_> {
    type Error = Stop;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self), Stop> {
        Ok((seed.deserialize(StrDeserializer::<Stop>::new(self.item.value.name()))?, self))
    }
}

impl<'de> de::VariantAccess<'de> for Reading<'_> {
    type Error = Stop;

    fn unit_variant(self) -> Result<(), Stop> {
        match self.item.value.items() {
            [] => Ok(()),
            _ => Err(Stop::UnknownVariant(format!("{} takes no values", self.item.value.name()))),
        }
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Stop> {
        let value = de::SeqAccess::next_element_seed(&mut self.arguments(1)?, seed)?;
        value.ok_or_else(|| self.item.expected("a value").into())
    }

    fn tuple_variant<V: Visitor<'de>>(self, count: usize, visitor: V) -> Result<V::Value, Stop> {
        visitor.visit_seq(self.arguments(count)?)
    }

    fn struct_variant<V: Visitor<'de>>(self, names: &[&str], v: V) -> Result<V::Value, Stop> {
        v.visit_map(self.fields(names, false)?)
    }
}

/// The items of a group, one after another.
struct Walk<'t> {
    items: std::vec::IntoIter<&'t Item<'t>>,
    current: Reading<'t>,
    /// Whether an item can be skipped without spoiling the rest.
    have_defaults: bool,
}

impl<'de> de::SeqAccess<'de> for Walk<'_> {
    type Error = Stop;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Stop> {
        self.items.next().map(|item| seed.deserialize(self.current.inner(item))).transpose()
    }
}

impl<'de> de::MapAccess<'de> for Walk<'_> {
    type Error = Stop;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Stop> {
        let Some(item) = self.items.next() else { return Ok(None) };
        self.current = self.current.inner(item);
        seed.deserialize(StrDeserializer::new(item.name())).map(Some)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Stop> {
        let Reading { item, collector, .. } = self.current;
        seed.deserialize(self.current).map_err(|stop| match stop {
            Stop::Unplaced(message) => {
                Problem::new(item.at, format!("{}: {message}", item.name())).into()
            }
            Stop::UnknownVariant(message) if self.have_defaults => {
                collector.skip_variant(item, &message);
                Stop::FieldSkipped
            }
            other => other,
        })
    }
}
