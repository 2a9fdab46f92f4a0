//! Prints functions, structs and statements.

use std::sync::Arc;

use super::Dialect;
use super::expression::compound;
use super::printer::{Printed, Printer, Scope};
use crate::ir::{
    BinaryOp, Counter, Expr, Function, Local, Namer, Operator, Statement, Struct, Ty, Work,
    camel_case,
};
use crate::library::{convention, without_integers};

/// Of the words in a function's name, which may come from a node's label.
const MAX_NAME_LENGTH: usize = 80;

impl Printer {
    /// Prints a function once, after all that it uses, and gives its name.
    pub fn function(&mut self, function: &Arc<Function>) -> String {
        if let Some(printed) = self.functions.get(function) {
            return printed.name.clone();
        }
        let Some(stand_in) = self.is_es1().then(|| without_integers(function)).flatten() else {
            return self.new_function(function);
        };
        let stand_in = self.function(&stand_in);
        // A fragment shader's integers may otherwise have 16 bits.
        self.declare("#if __VERSION__ >= 300\nprecision highp int;\n");
        let name = self.new_function(function);
        let arguments = function.arguments().iter();
        let given = Vec::from_iter(arguments.clone().map(|it| it.name.as_str())).join(", ");
        let declared =
            Vec::from_iter(arguments.map(|it| self.argument(&it.name, &it.ty))).join(", ");
        self.declare(&format!(
            "#else\nvec3 {name}({declared}) {{\n    return {stand_in}({given});\n}}\n#endif\n"
        ));
        name
    }

    fn new_function(&mut self, function: &Arc<Function>) -> String {
        let is_convention = convention(&function.name).as_ref() == Some(function);
        let name = if is_convention { function.name.clone() } else { self.function_name(function) };
        let mut reads_globals = false;
        function.visit_expressions(&mut |expr| {
            reads_globals |= matches!(expr.op, Operator::External(_))
        });
        let mut namer =
            if reads_globals { &self.beside_globals } else { &self.in_pure_functions }.clone();
        let locals = function.locals.iter().map(|local| namer.name(&local.name)).collect();
        let mut scope = Scope { locals, is_vertex: false };

        let arguments = function.arguments().iter().zip(&scope.locals);
        let arguments = Vec::from_iter(arguments.map(|(it, name)| self.argument(name, &it.ty)));
        let (arguments, result) = (arguments.join(", "), self.type_text(&function.result));
        let mut text = match self.dialect {
            Dialect::Wgsl => format!("fn {name}({arguments}) -> {result}"),
            _ => format!("{result} {name}({arguments})"),
        };
        self.block(&mut text, &function.locals, &function.body, 0, &mut scope);
        text.push('\n');
        if is_convention {
            self.conventions.push(text);
        } else {
            self.declare(&text);
        }
        self.module.derives_in_control_flow |= derives_in_control_flow(&function.body);
        self.functions
            .insert(function.clone(), Printed { name: name.clone(), locals: scope.locals });
        name
    }

    fn function_name(&mut self, function: &Function) -> String {
        let mut words = camel_case(&function.name);
        words.truncate(MAX_NAME_LENGTH);
        let starts_with_letter = words.starts_with(|first: char| first.is_ascii_uppercase());
        let prefix = if starts_with_letter { "fx" } else { "fxCode" };
        self.top_level.unique([prefix, &words].concat(), "V")
    }

    fn declare(&mut self, text: &str) {
        let functions = &mut self.module.functions;
        functions.extend([if functions.is_empty() { "" } else { "\n" }, text]);
    }

    pub(super) fn argument(&mut self, name: &str, ty: &Ty) -> String {
        match (self.dialect, ty) {
            (Dialect::Wgsl, _) => format!("{name}: {}", self.type_text(ty)),
            (_, Ty::Array(element, length)) => {
                format!("{} {name}[{length}]", self.type_text(element))
            }
            _ => [&self.type_text(ty), " ", name].concat(),
        }
    }

    pub(super) fn type_text(&mut self, ty: &Ty) -> String {
        match (ty, self.dialect) {
            (Ty::Struct(layout), _) => self.structure(layout),
            (Ty::Array(element, length), Dialect::Wgsl) => {
                format!("array<{}, {length}>", self.type_text(element))
            }
            (Ty::Array(element, length), _) => format!("{}[{length}]", self.type_text(element)),
            _ => self.dialect.plain_type(ty).to_owned(),
        }
    }

    /// Prints a struct once, and gives its name. HLSL has no constructors, so it gets `{name}_new`.
    fn structure(&mut self, layout: &Arc<Struct>) -> String {
        if let Some(name) = self.structs.get(layout) {
            return name.clone();
        }
        let name = self.top_level.unique(format!("Fx{}Parts", camel_case(&layout.name)), "V");
        self.structs.insert(layout.clone(), name.clone());
        let names = field_names(layout);
        let fields: Vec<String> = names
            .iter()
            .zip(&layout.fields)
            .map(|(name, (_, ty))| self.argument(name, ty))
            .collect();
        let mut text = match self.dialect {
            Dialect::Wgsl => format!("struct {name} {{\n    {},\n}}\n", fields.join(",\n    ")),
            _ => format!("struct {name} {{\n    {};\n}};\n", fields.join(";\n    ")),
        };
        if self.dialect == Dialect::Hlsl {
            let copies: String =
                names.iter().map(|field| format!("    fx_parts.{field} = {field};\n")).collect();
            let arguments = fields.join(", ");
            text += &format!(
                "\n{name} {name}_new({arguments}) {{\n    {name} fx_parts;\n{copies}    return fx_parts;\n}}\n"
            );
        }
        self.declare(&text);
        name
    }

    fn declaration(
        &mut self,
        out: &mut String,
        name: &str,
        mutable: bool,
        value: &Expr,
        scope: &mut Scope,
    ) {
        if self.dialect == Dialect::Wgsl {
            out.push_str(if mutable { "var " } else { "let " });
            out.push_str(name);
        } else if value.ty.width() > 0 {
            out.extend([self.dialect.plain_type(&value.ty), " ", name]);
        } else {
            out.push_str(&self.argument(name, &value.ty));
        }
        out.push_str(" = ");
        self.write(out, value, scope);
        out.push(';');
    }

    fn block(
        &mut self,
        out: &mut String,
        locals: &[Local],
        body: &[Statement],
        depth: usize,
        scope: &mut Scope,
    ) {
        out.push_str(" {\n");
        self.statements(out, locals, body, depth + 1, scope);
        out.extend(std::iter::repeat_n("    ", depth));
        out.push('}');
    }

    pub(super) fn statements(
        &mut self,
        out: &mut String,
        locals: &[Local],
        body: &[Statement],
        depth: usize,
        scope: &mut Scope,
    ) {
        for statement in body {
            out.extend(std::iter::repeat_n("    ", depth));
            self.statement(out, locals, statement, depth, scope);
            out.push('\n');
        }
    }

    fn statement(
        &mut self,
        out: &mut String,
        locals: &[Local],
        statement: &Statement,
        depth: usize,
        scope: &mut Scope,
    ) {
        match statement {
            Statement::Declare(local, value)
                if self.is_es1()
                    && let Some(elements) = value.array_elements() =>
            {
                let name = scope.locals[*local].clone();
                out.push_str(&format!("{};", self.argument(&name, &value.ty)));
                for (index, element) in elements.iter().enumerate() {
                    let (margin, element) = ("    ".repeat(depth), self.text(element, scope));
                    out.push_str(&format!("\n{margin}{name}[{index}] = {element};"));
                }
            }
            Statement::Declare(local, value) => {
                self.declaration(
                    out,
                    &scope.locals[*local].clone(),
                    locals[*local].mutable,
                    value,
                    scope,
                );
            }
            Statement::Assign(target, value) => {
                let (mark, value) = compound(target, value);
                out.push_str(&format!(
                    "{} {mark}= {};",
                    self.text(target, scope),
                    self.text(value, scope)
                ));
            }
            Statement::If(condition, accept, reject) => {
                let condition = self.text(condition, scope);
                out.push_str(&if self.dialect == Dialect::Wgsl {
                    format!("if {condition}")
                } else {
                    format!("if ({condition})")
                });
                self.block(out, locals, accept, depth, scope);
                match reject.as_slice() {
                    [] => {}
                    [chained @ Statement::If(..)] => {
                        out.push_str(" else ");
                        self.statement(out, locals, chained, depth, scope);
                    }
                    _ => {
                        out.push_str(" else");
                        self.block(out, locals, reject, depth, scope);
                    }
                }
            }
            Statement::For(counter, body) if self.is_es1() && !ends_at_constant(counter) => {
                let exit = Statement::break_unless(counter.condition.clone());
                let counter = Counter::fixed(
                    counter.local,
                    counter.start,
                    counter.step,
                    counter.max_iterations,
                );
                let body: Vec<Statement> = [exit].into_iter().chain(body.clone()).collect();
                out.push_str(&self.loop_header(&counter, scope));
                self.block(out, locals, &body, depth, scope);
            }
            Statement::For(counter, body) => {
                out.push_str(&self.loop_header(counter, scope));
                self.block(out, locals, body, depth, scope);
            }
            Statement::Break => out.push_str("break;"),
            Statement::Continue => out.push_str("continue;"),
            Statement::Return(value) => {
                out.push_str(&format!("return {};", self.text(value, scope)))
            }
        }
    }

    fn loop_header(&mut self, counter: &Counter, scope: &mut Scope) -> String {
        let condition = self.text(&counter.condition, scope);
        let (keyword, name) = (
            if self.dialect == Dialect::Wgsl { "var" } else { "int" },
            &scope.locals[counter.local],
        );
        let advance = match counter.step {
            1 => "++".to_owned(),
            -1 => "--".to_owned(),
            step => format!(" += {step}"),
        };
        format!("for ({keyword} {name} = {}; {condition}; {name}{advance})", counter.start)
    }
}

fn ends_at_constant(counter: &Counter) -> bool {
    matches!(counter.condition.args.as_slice(),
        [left, right] if left.op == Operator::Local(counter.local) && right.as_constant().is_some())
}

pub fn field_names(layout: &Struct) -> Vec<String> {
    let mut namer = Namer::for_function();
    layout.fields.iter().map(|(name, _)| namer.name(name)).collect()
}

/// Anything after an early exit may run for only some pixels too.
fn derives_in_control_flow(body: &[Statement]) -> bool {
    let mut has_exited = false;
    body.iter().any(|statement| {
        let derives = Work::of(std::slice::from_ref(statement)).needs_neighbours();
        let was_conditional = has_exited || is_conditional(statement);
        statement.visit(&mut |inner| has_exited |= matches!(inner, Statement::Return(_)));
        derives && was_conditional
    })
}

/// A loop with a fixed end and no `if` inside takes the same iterations for every pixel.
fn is_conditional(statement: &Statement) -> bool {
    let mut found = false;
    statement.visit(&mut |inner| {
        found |= match inner {
            Statement::If(..) => true,
            Statement::For(counter, _) => counter.has_open_end(),
            _ => false,
        };
    });
    statement.visit_expressions(&mut |expr| {
        found |= matches!(expr.op, Operator::Binary(BinaryOp::And | BinaryOp::Or))
    });
    found
}
