//! The function that is being written: its lines, its names and what it needs of its callers.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::SmolStr;

use super::Translator;
use super::types::Type;
use super::value::Value;
use crate::ir::Namer;
use crate::shader_text::Checked;
use crate::shader_text::syntax::Tokens;

const MAX_NAME_LENGTH: usize = 64;

pub(super) struct Line {
    pub text: String,
    pub at: Tokens,
    /// It declares this variable, and lacks its `let` or `var` until the function is finished.
    pub declares: Option<String>,
}

impl Line {
    pub fn new(text: impl Into<String>, at: &Tokens) -> Self {
        Self { text: text.into(), at: at.clone(), declares: None }
    }
}

#[derive(Clone)]
pub(super) struct Binding {
    pub value: Value,
    pub access: Access,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Access {
    ReadOnly,
    /// Read-only too: the one element that was asked for of a built-in list.
    Element,
    Local,
    Global,
}

#[derive(Default)]
pub(super) struct Scope {
    pub variables: FxHashMap<SmolStr, Binding>,
    pub structs: FxHashMap<SmolStr, Type>,
}

#[derive(Default)]
pub(super) struct Body {
    pub lines: Vec<Line>,
    pub scopes: Vec<Scope>,
    pub namer: Namer,
    /// The locals that are assigned to.
    pub changed: FxHashSet<String>,
    /// The uniforms that are textures, by index, and its arguments for them.
    pub textures: BTreeMap<usize, String>,
    /// How many stores it has so far, those in calls included.
    pub stores: usize,
    pub changes_globals: bool,
    pub result: Type,
    /// The statement in hand.
    pub at: Tokens,
}

/// Distinct from the namer's others, and without the underscores that will end it.
pub(super) fn legal_name(namer: &mut Namer, name: &str) -> String {
    let stem = name[..name.floor_char_boundary(MAX_NAME_LENGTH)].trim_matches('_');
    let lead = if name.starts_with('_') { "_" } else { "" };
    namer.unique(if stem.is_empty() { "unnamed".into() } else { [lead, stem].concat() }, "_")
}

impl Body {
    pub fn local_name(&mut self, name: &str) -> String {
        legal_name(&mut self.namer, name) + "_"
    }

    pub fn bind(&mut self, name: &SmolStr, value: Value, access: Access) {
        if let Some(scope) = self.scopes.last_mut() {
            scope.variables.insert(name.clone(), Binding { value, access });
        }
    }

    pub fn finished_lines(&mut self) -> Vec<Line> {
        for line in &mut self.lines {
            if let Some(name) = line.declares.take() {
                line.text.insert_str(0, if self.changed.contains(&name) { "var " } else { "let " });
            }
        }
        std::mem::take(&mut self.lines)
    }
}

impl Translator<'_> {
    pub(super) fn emit(&mut self, text: impl Into<String>) {
        let line = Line::new(text, &self.body.at);
        self.bytes += line.text.len();
        self.body.lines.push(line);
    }

    /// Declares a variable that starts at zero.
    pub(super) fn variable(&mut self, name: &str, ty: &Type) -> Value {
        let name = self.body.local_name(name);
        self.emit(format!("var {name}: {};", ty.wgsl()));
        Value::new(name, ty.clone())
    }

    /// Declares a variable that starts at `value`.
    pub(super) fn declare(&mut self, name: &str, value: &Value) -> Value {
        let name = self.body.local_name(name);
        let line = Line::new(format!("{name} = {};", value.text), &self.body.at);
        self.bytes += line.text.len();
        self.body.lines.push(Line { declares: Some(name.clone()), ..line });
        Value::new(name, value.ty.clone())
    }

    /// The value as it is now, whatever is stored later.
    pub(super) fn settled(&mut self, value: Value) -> Value {
        if value.known.is_some() || value.ty.is_opaque() {
            value
        } else {
            self.declare("value", &value)
        }
    }

    /// The value in a form that may be written several times.
    pub(super) fn reusable(&mut self, value: Value) -> Value {
        if value.is_plain() { value } else { self.settled(value) }
    }

    /// Keeps the lines that `work` writes apart.
    pub(super) fn captured<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Checked<T>,
    ) -> Checked<(Vec<Line>, T)> {
        let before = std::mem::take(&mut self.body.lines);
        let result = work(self)?;
        Ok((std::mem::replace(&mut self.body.lines, before), result))
    }

    pub(super) fn scoped<T>(&mut self, work: impl FnOnce(&mut Self) -> Checked<T>) -> Checked<T> {
        self.body.scopes.push(Scope::default());
        let result = work(self)?;
        self.body.scopes.pop();
        Ok(result)
    }

    /// Writes `head { lines }`.
    pub(super) fn emit_block(&mut self, head: &str, lines: Vec<Line>) {
        self.emit(format!("{head} {{"));
        self.body.lines.extend(lines);
        self.emit("}");
    }
}
