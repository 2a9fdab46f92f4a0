//! A material's parameters and textures as one list, in the order that an inspector shows them.

use super::exporter::Job;
use super::params::description;
use crate::compile::{ProgramParam, ProgramTexture};
use crate::document::Param;

pub struct Row<'a> {
    /// As the artist typed it, like the group and the help.
    pub label: &'a str,
    pub group: Option<&'a str>,
    pub help: Option<String>,
    pub holds: Holds<'a>,
}

pub enum Holds<'a> {
    Number(&'a ProgramParam),
    /// With its index. The engine's own sprite is no row.
    Texture(usize, &'a ProgramTexture),
}

/// Those without a group come first, and each group stands where its first row would.
pub fn rows<'a>(job: &Job<'a>) -> Vec<Row<'a>> {
    let row = |label, param: Option<&'a Param>, help, holds| {
        let group = param.and_then(|param| param.group.as_deref());
        (param.map_or(i32::MAX, |param| param.order), Row { label, group, help, holds })
    };
    let numbers = (job.program.params.iter()).map(|param| {
        row(&*param.name, Some(&param.param), description(param), Holds::Number(param))
    });
    let textures = (job.program.textures.iter().enumerate())
        .filter(|(index, texture)| !texture.is_sprite && job.image(*index).is_some())
        .map(|(index, texture)| {
            let (label, param) = match &texture.param {
                Some((name, param)) => (name, Some(param)),
                None => (&texture.identifier, None),
            };
            let help = param.and_then(|param| param.help.clone());
            row(label, param, help, Holds::Texture(index, texture))
        });
    let mut rows: Vec<(i32, Row<'a>)> = numbers.chain(textures).collect();
    rows.sort_by_key(|(order, row)| (*order, row.label));
    let groups: Vec<_> = [None].into_iter().chain(rows.iter().map(|(_, row)| row.group)).collect();
    rows.sort_by_cached_key(|(_, row)| groups.iter().position(|group| *group == row.group));
    rows.into_iter().map(|(_, row)| row).collect()
}
