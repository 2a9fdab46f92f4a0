//! The names by which an engine's assets and scripts refer to one another.

use super::exporter::Job;
use super::manifest::fingerprint;
use super::text::snake_case;
use super::wrapper::fill;
use crate::ir::camel_case;

/// 32 hex digits that depend on the file's name alone, so that every export gives the same.
pub fn asset_id(path: &str) -> String {
    let mut digits = fingerprint(format!("fxloom/{path}").as_bytes());
    digits.truncate(32);
    digits
}

/// A helper that an effect may come with.
pub struct Script {
    /// Ends the name of its class, which starts with the effect's.
    pub purpose: &'static str,
    pub template: &'static str,
}

impl Script {
    pub fn class(&self, job: &Job<'_>) -> String {
        camel_case(&snake_case(job.stem)) + self.purpose
    }

    /// `values` fill the template beside `{{class}}`. None of them may be the artist's own text.
    pub fn text(&self, job: &Job<'_>, values: &[(&str, &str)]) -> String {
        let class = self.class(job);
        let values = [values, &[("class", class.as_str())]].concat();
        format!("// {}\n{}", job.banner(), fill(self.template, &values))
    }
}
