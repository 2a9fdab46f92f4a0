//! Comments and unknown fields, kept so that saving writes them back.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::syntax::{Bracket, Comment, Item, Side, Syntax};
use super::value_syntax::verbatim;
use crate::types::{DiagnosticKind, Severity};

/// The comments, unknown fields and unknown choices inside one part of an effect. They travel with
/// that part and are written back where they were.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Extras(Option<Arc<Kept>>);

/// The extras of one item, shaped like the part of its syntax tree that has any.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Kept {
    pub comments: Vec<Comment>,
    pub unread: Option<Unread>,
    /// By [`Item::address`].
    pub inner: BTreeMap<String, Kept>,
}

/// A field that was not understood. The model has the default in its place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Unread {
    pub text: String,
    pub kind: DiagnosticKind,
    pub severity: Severity,
}

impl From<Kept> for Extras {
    fn from(kept: Kept) -> Self {
        Self((!kept.is_empty()).then(|| Arc::new(kept)))
    }
}

impl Extras {
    /// The item for `value`, with these extras put back.
    pub(super) fn restore<'a>(&self, value: Syntax<'a>) -> Item<'a> {
        let mut item = Item::new(value);
        if let Some(kept) = &self.0 {
            kept.restore(&mut item);
        }
        item
    }

    /// Every field that was not understood, with the addresses that lead to it.
    pub(super) fn unread(&self) -> Vec<(Vec<String>, &Unread)> {
        self.0.as_deref().map_or_else(Vec::new, Kept::unread)
    }

    /// Without the unread fields that an edit has set, or whose surroundings it has removed.
    pub(super) fn still_in<'a>(&self, value: impl FnOnce() -> Syntax<'a>) -> Self {
        let Some(kept) = self.0.as_deref().filter(|kept| !kept.unread().is_empty()) else {
            return self.clone();
        };
        let mut kept = kept.clone();
        kept.forget_replaced(Some(&value()));
        kept.into()
    }

    /// Follows an entry of the map that `fields` lead to, to its new key.
    pub(in crate::document) fn rename(&mut self, fields: &[&str], from: &str, to: &str) {
        let Some(root) = self.0.as_mut().map(Arc::make_mut) else { return };
        if let Some(map) = fields.iter().try_fold(root, |kept, &field| kept.inner.get_mut(field))
            && let Some(entry) = map.inner.remove(from)
        {
            let displaced = map.inner.insert(to.to_owned(), entry);
            displaced.iter().for_each(|orphan| orphan.hoist(&mut map.comments));
        }
    }
}

impl Kept {
    pub fn is_empty(&self) -> bool {
        self.comments.is_empty() && self.unread.is_none() && self.inner.is_empty()
    }

    fn unread(&self) -> Vec<(Vec<String>, &Unread)> {
        let mut found = Vec::from_iter(self.unread.as_ref().map(|unread| (Vec::new(), unread)));
        for (address, kept) in &self.inner {
            let prefixed = |(path, unread)| ([vec![address.clone()], path].concat(), unread);
            found.extend(kept.unread().into_iter().map(prefixed));
        }
        found
    }

    fn restore(&self, item: &mut Item) {
        item.is_default = false;
        let has_brackets = matches!(item.value, Syntax::Group(_));
        item.comments.extend(self.comments.iter().map(|comment| match comment.side {
            Side::Opening | Side::Closing if !has_brackets => above(comment),
            _ => comment.clone(),
        }));
        let mut left: BTreeMap<&str, &Self> =
            self.inner.iter().map(|(address, kept)| (address.as_str(), kept)).collect();
        let takes_fields = is_record(&item.value);
        if let Some(items) = items_mut(&mut item.value) {
            for (index, inner) in items.iter_mut().enumerate() {
                if let Some(kept) = left.remove(inner.address(index).as_ref()) {
                    kept.restore_field(inner);
                }
            }
            for (name, kept) in left.extract_if(.., |_, it| takes_fields && it.unread.is_some()) {
                let mut field = Item::field(name.to_owned(), Syntax::atom("")).default_if(true);
                kept.restore_field(&mut field);
                items.push(field);
            }
        }
        left.values().for_each(|orphan| orphan.hoist(&mut item.comments));
    }

    fn restore_field(&self, field: &mut Item) {
        if let Some(unread) = self.unread.as_ref().filter(|_| field.is_default) {
            field.value = verbatim(&unread.text).into_owned();
        }
        self.restore(field);
    }

    /// Comments on something that is gone move to what was around it.
    fn hoist(&self, comments: &mut Vec<Comment>) {
        comments.extend(self.comments.iter().map(above));
        self.inner.values().for_each(|inner| inner.hoist(comments));
    }

    fn forget_replaced(&mut self, value: Option<&Syntax>) {
        let items = value.map_or(&[][..], Syntax::items).iter().enumerate();
        let items: BTreeMap<_, _> = items.map(|(index, it)| (it.address(index), it)).collect();
        let takes_fields = value.is_some_and(is_record);
        self.inner.retain(|address, kept| {
            let item = items.get(address.as_str());
            if !item.map_or(takes_fields, |item| item.is_default) {
                kept.unread = None;
            }
            kept.forget_replaced(item.map(|item| &item.value));
            !kept.is_empty()
        });
    }
}

fn above(comment: &Comment) -> Comment {
    Comment { side: Side::Above, text: comment.text.clone() }
}

fn is_record(value: &Syntax) -> bool {
    value.items_in(Bracket::Round, true).is_some_and(|fields| !fields.is_empty())
}

/// Addresses look through `Some(..)`, as it may or may not be written.
fn items_mut<'s, 'a>(value: &'s mut Syntax<'a>) -> Option<&'s mut Vec<Item<'a>>> {
    let is_some = value.some().is_some();
    let Syntax::Group(group) = value else { return None };
    if is_some { items_mut(&mut group.items.first_mut()?.value) } else { Some(&mut group.items) }
}
