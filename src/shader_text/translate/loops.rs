//! Loops.

use super::Translator;
use super::body::Line;
use crate::shader_text::Checked;
use crate::shader_text::syntax::Loop;

impl Translator<'_> {
    pub(super) fn repeat(&mut self, source: &Loop) -> Checked<()> {
        let (mut start, _) =
            self.captured(|it| source.start.as_ref().map(|start| it.statement(start)).transpose())?;
        let (before_test, test) = self
            .captured(|it| source.condition.as_ref().map(|test| it.condition(test)).transpose())?;
        let (mut step, _) =
            self.captured(|it| source.step.as_ref().map(|step| it.effect(step)).transpose())?;
        let (body, _) = self.block(&source.body)?;
        let test = test.map_or_else(|| "true".into(), |it| it.text);
        // A `for` that declares its counter is exported as one.
        let fits_header = step.len() <= 1 && step.iter().all(|line| line.declares.is_none());
        if before_test.is_empty() && fits_header && !source.tests_last {
            let counter = start.pop_if(|line| line.declares.is_some());
            let counter = counter.map_or_else(|| ";".into(), |line| format!("var {}", line.text));
            let step = step.pop().map(|line| line.text).unwrap_or_default();
            self.body.lines.extend(start);
            self.emit_block(
                &format!("for ({counter} {test}; {})", step.trim_end_matches(';')),
                body,
            );
            return Ok(());
        }
        let line = |text: &str| Line::new(text, &self.body.at);
        let (mut first, mut last) = (before_test, Vec::new());
        if source.tests_last {
            std::mem::swap(&mut first, &mut last);
            last.push(line(&format!("break if !{test};")));
        } else {
            first.extend([line(&format!("if !{test} {{")), line("break;"), line("}")]);
        }
        let next = [line("continuing {")].into_iter().chain(step).chain(last).chain([line("}")]);
        let lines = first.into_iter().chain(body).chain(next).collect();
        self.body.lines.extend(start);
        self.emit_block("loop", lines);
        Ok(())
    }
}
