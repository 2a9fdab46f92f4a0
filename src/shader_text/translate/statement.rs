//! Statements. Each function here tells whether control never gets past what it wrote.

use super::Translator;
use super::body::{Access, Line};
use super::types::Type;
use super::value::Value;
use crate::ir::Scalar;
use crate::shader_text::syntax::{Declaration, Expr, Statement, StatementKind, Storage, Tokens};
use crate::shader_text::{Checked, Language, fault};
use crate::types::ShaderTextError;

impl Translator<'_> {
    /// The lines of statements in a scope of their own.
    pub(super) fn block(&mut self, statements: &[Statement]) -> Checked<(Vec<Line>, bool)> {
        self.captured(|it| it.scoped(|it| it.statements(statements)))
    }

    /// What follows a jump is left out.
    fn statements(&mut self, statements: &[Statement]) -> Checked<bool> {
        for statement in statements {
            if self.statement(statement)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub(super) fn statement(&mut self, statement: &Statement) -> Checked<bool> {
        let outer = self.body.at.clone();
        if self.unit.is_own(&statement.tokens) {
            self.body.at = statement.tokens.clone();
        }
        let leaves = self.nested(&statement.tokens, |it| it.run(statement))?;
        self.body.at = outer;
        Ok(leaves)
    }

    fn run(&mut self, statement: &Statement) -> Checked<bool> {
        let at = &statement.tokens;
        match &statement.kind {
            StatementKind::Declaration(it) => self.declaration(it).map(|()| false),
            StatementKind::Expr(expr) => self.effect(expr).map(|()| false),
            // Every local has a name of its own, so WGSL needs no block.
            StatementKind::Block(inner) => self.scoped(|it| it.statements(inner)),
            StatementKind::If(test, accept, reject) => self.branch(test, accept, reject),
            StatementKind::Switch(selector, body) => {
                self.scoped(|it| it.switch(selector, body)).map(|()| false)
            }
            StatementKind::Loop(it) => {
                self.scoped(|translator| translator.repeat(it)).map(|()| false)
            }
            StatementKind::Break => Ok(self.jump("break;")),
            StatementKind::Continue => Ok(self.jump("continue;")),
            StatementKind::Return(value) => self.leave(value.as_ref(), at),
            StatementKind::Discard => Err(fault(at, ShaderTextError::Discard)),
            // The labels of a `switch` end its statements' runs, and fall through to the next.
            StatementKind::Case(_) => Ok(false),
        }
    }

    fn jump(&mut self, text: &str) -> bool {
        self.emit(text);
        true
    }

    fn leave(&mut self, value: Option<&Expr>, at: &Tokens) -> Checked<bool> {
        let nothing = || Ok(Value::new(String::new(), Type::Void));
        let value = value.map_or_else(nothing, |it| self.value(it))?;
        let value = self.converted(value, &self.body.result.clone(), at)?;
        Ok(self.jump(&format!("return {};", if value.ty == Type::Void { "" } else { &value.text })))
    }

    fn declaration(&mut self, declaration: &Declaration) -> Checked<()> {
        if let Some(structure) = &declaration.structure {
            let ty = self.structure(structure)?;
            if let Some(scope) = self.body.scopes.last_mut() {
                scope.structs.insert(structure.name.text.clone(), ty);
            }
        }
        for variable in &declaration.variables {
            let (name, is_const) = (&variable.name.text, variable.storage == Storage::Const);
            let start = variable
                .value
                .as_ref()
                .map(|it| self.initial_value(&variable.ty, it))
                .transpose()?;
            let (value, access) = match start {
                Some(start) if matches!(start.ty, Type::Texture | Type::Sampler) => {
                    (start, Access::ReadOnly)
                }
                Some(start) if start.ty == Type::Void => {
                    return self.check_storable(&start.ty, &variable.name.tokens);
                }
                Some(start) if is_const && start.known.is_some() && start.ty.is_number() => {
                    (start, Access::ReadOnly)
                }
                Some(start) if is_const => (
                    Value { known: start.known.clone(), ..self.declare(name, &start) },
                    Access::ReadOnly,
                ),
                Some(start) => (self.declare(name, &start), Access::Local),
                None => {
                    let ty = self.ty(&variable.ty, None)?;
                    self.check_storable(&ty, &variable.name.tokens)?;
                    (self.variable(name, &ty), Access::Local)
                }
            };
            // It would start afresh on each call, where HLSL keeps what was written.
            let is_static = variable.storage == Storage::Static;
            self.body.bind(name, value, if is_static { Access::ReadOnly } else { access });
        }
        Ok(())
    }

    fn branch(&mut self, test: &Expr, accept: &[Statement], reject: &[Statement]) -> Checked<bool> {
        let test = self.condition(test)?;
        if let Some(known) = test.number() {
            return self.scoped(|it| it.statements(if known != 0.0 { accept } else { reject }));
        }
        let ((accepted, leaves), (mut rejected, also_leaves)) =
            (self.block(accept)?, self.block(reject)?);
        self.emit_block(&format!("if {}", test.text), accepted);
        let is_chain = matches!(reject, [Statement { kind: StatementKind::If(..), .. }]);
        if leaves {
            self.body.lines.extend(rejected);
        } else if is_chain && is_one_if(&rejected) {
            rejected[0].text.insert_str(0, "else ");
            self.body.lines.extend(rejected);
        } else if !rejected.is_empty() {
            self.emit_block("else", rejected);
        }
        Ok(leaves && also_leaves)
    }

    /// WGSL has no falling through, so a `case` repeats the statements that it falls into.
    fn switch(&mut self, selector: &Expr, body: &[Statement]) -> Checked<()> {
        let mut value = self.value(selector)?;
        if value.ty != Type::Vector(Scalar::Uint, 1) {
            value = self.converted(value, &Type::INT, &selector.tokens)?;
        }
        let (mut cases, mut labels, mut has_default) = (Vec::new(), Vec::new(), false);
        for (index, statement) in body.iter().enumerate() {
            match &statement.kind {
                StatementKind::Case(Some(label)) => {
                    labels.push(Value::filled(&value.ty, self.whole_number(label)? as f64).text);
                }
                StatementKind::Case(None) => {
                    labels.push("default".into());
                    has_default = true;
                }
                // Each `case` is a scope in Godot's language. In the others they share one.
                StatementKind::Declaration(it) if self.unit.language != Language::Godot => {
                    self.nested(&statement.tokens, |translator| {
                        translator.skipped_declaration(it)
                    })?;
                    continue;
                }
                _ => continue,
            }
            if !matches!(body.get(index + 1), Some(Statement { kind: StatementKind::Case(_), .. }))
            {
                let (lines, _) = self.block(&body[index + 1..])?;
                cases.push((std::mem::take(&mut labels).join(", "), lines));
            }
        }
        self.emit(format!("switch {} {{", value.text));
        for (labels, lines) in cases {
            self.emit_block(&format!("case {labels}:"), lines);
        }
        self.emit(if has_default { "}" } else { "default: {} }" });
        Ok(())
    }

    /// Declares names for the cases that jump past their declaration. Variables start at zero
    /// there, and constants keep their values.
    fn skipped_declaration(&mut self, declaration: &Declaration) -> Checked<()> {
        let stores = self.body.stores;
        let (lines, ()) = self.captured(|it| it.declaration(declaration))?;
        let variables = &declaration.variables;
        if self.body.stores == stores && variables.iter().all(|it| it.storage != Storage::Plain) {
            self.body.lines.extend(lines);
            return Ok(());
        }
        for name in variables.iter().map(|it| &it.name.text) {
            let found = self.body.scopes.last().and_then(|scope| scope.variables.get(name));
            if let Some(binding) = found.filter(|it| !it.value.ty.is_opaque()).cloned() {
                let value = self.variable(name, &binding.value.ty);
                self.body.bind(name, value, binding.access);
            }
        }
        Ok(())
    }
}

/// Whether the lines are an `if` with its `else` arms, and nothing more.
fn is_one_if(lines: &[Line]) -> bool {
    let mut depth = 0;
    let mut outermost = lines.iter().filter(|line| {
        let was_outside = depth == 0;
        depth += i32::from(line.text.ends_with('{')) - i32::from(line.text.ends_with('}'));
        was_outside
    });
    outermost.next().is_some_and(|it| it.text.starts_with("if "))
        && outermost.all(|it| it.text.starts_with("else "))
}
