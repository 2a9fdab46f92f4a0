//! Wavefront OBJ files.
//!
//! The parser is ours because a wrong index must be reported with its line, and faces without
//! normals need their smoothing groups.

mod library;
mod mtl;

use std::path::{Path, PathBuf};

use glam::Vec3;
use rustc_hash::FxHashMap;

use self::library::Libraries;
use super::{LoadNotices, MISSING_UVS, Material, Model, SKIPPED_LINES};
use crate::assets::Cause;
use crate::assets::geometry::{Geometry, Vertex, check_size};
use crate::types::text::{find_conflict, line_at, unify_line_ends};
use crate::types::{DiagnosticKind, linear_from_srgb};

/// Ear clipping takes time by the square of this.
const MAX_FACE_CORNERS: usize = 10_000;
const MAX_MATERIALS: usize = 100_000;

/// What is wrong with a line of an OBJ or MTL file.
#[derive(Debug, thiserror::Error)]
enum LineError {
    #[error("{}", DiagnosticKind::MergeConflict)]
    MergeConflict,
    #[error("a {0} needs three numbers")]
    ShortVector(&'static str),
    #[error("a UV needs a number")]
    EmptyUv,
    #[error("{what} parse error: {word} is no number")]
    NotANumber { what: &'static str, word: String },
    #[error("{0} is not a finite number")]
    NotFinite(String),
    #[error("there is no {what} {word}")]
    BadIndex { what: &'static str, word: String },
    #[error("corners {0} and {1} differ in form")]
    MixedCorners(String, String),
    #[error("a face has more than {MAX_FACE_CORNERS} corners")]
    TooManyCorners,
    #[error("there are more than {MAX_MATERIALS} materials")]
    TooManyMaterials,
}

pub fn read(text: &str, path: &Path) -> Result<Model, Cause> {
    let text = unify_line_ends(text);
    // Other lines that mean nothing here are skipped, which would draw both sides at once.
    if let Some(at) = find_conflict(&text) {
        return Err(at_line(line_at(text.as_bytes(), at), LineError::MergeConflict));
    }
    let mut parser = Parser::default();
    let mut words = Vec::new();
    for (index, line) in text.lines().enumerate() {
        words.extend(line.split('#').next().unwrap_or(line).split_whitespace());
        let continues = words.pop_if(|last| *last == "\\").is_some();
        if !continues {
            parser.statement(&words).map_err(|reason| at_line(index + 1, reason))?;
            let Geometry { vertices, indices, .. } = &parser.geometry;
            check_size(parser.positions.len().max(vertices.len()), indices.len() / 3)?;
            words.clear();
        }
    }
    let Parser { mut geometry, shared_normals, material_of, notices, .. } = parser;
    geometry.limit_parts();
    geometry.make_smooth_normals(&shared_normals);
    geometry.mend_normals();
    geometry.make_tangents()?;
    let libraries = Libraries::read(&text, path);
    let mut materials = vec![Material::default(); material_of.len() + 1];
    material_of.iter().for_each(|(name, &index)| materials[index] = libraries.material(name));
    Ok(notices.attach(Model { materials, files: libraries.files, ..Model::still(geometry) }))
}

pub fn side_files(text: &str, path: &Path) -> Vec<PathBuf> {
    Libraries::read(&unify_line_ends(text), path).files
}

fn at_line(line: usize, reason: LineError) -> Cause {
    Cause::Damaged(format!("line {line}: {reason}"))
}

/// The indices of a position, a UV and a normal, from 0.
type Corner = (usize, Option<usize>, Option<usize>);

#[derive(Default)]
struct Parser<'a> {
    /// Each with its linear colour.
    positions: Vec<([f32; 3], [f32; 3])>,
    uvs: Vec<[f32; 2]>,
    normals: Vec<[f32; 3]>,
    smoothing_group: Option<&'a str>,
    /// Of the faces that follow. Those before any `usemtl` have 0, the default.
    material: usize,
    material_of: FxHashMap<String, usize>,
    geometry: Geometry,
    /// For each vertex that needs a smooth normal, which one.
    shared_normals: Vec<Option<u32>>,
    /// Faces share a normal where they meet in one smoothing group, across UV seams too.
    normal_at: FxHashMap<(&'a str, [u32; 3]), u32>,
    vertex_of: FxHashMap<(Corner, Option<u32>), u32>,
    notices: LoadNotices,
}

impl<'a> Parser<'a> {
    fn statement(&mut self, words: &[&'a str]) -> Result<(), LineError> {
        match *words {
            ["v", x, y, z, r, g, b, ..] => {
                self.notices.has_colors = true;
                let color = numbers("colour", [r, g, b])?.map(linear_from_srgb);
                self.positions.push((numbers("position", [x, y, z])?, color));
            }
            // A fourth number is a spline's weight.
            ["v", x, y, z, ..] => self.positions.push((numbers("position", [x, y, z])?, [1.0; 3])),
            ["v", ..] => return Err(LineError::ShortVector("position")),
            ["vt", u, v, ..] => self.uvs.push(numbers("UV", [u, v])?),
            ["vt", u] => self.uvs.push(numbers("UV", [u, "0"])?),
            ["vt"] => return Err(LineError::EmptyUv),
            ["vn", x, y, z, ..] => self.normals.push(numbers("normal", [x, y, z])?),
            ["vn", ..] => return Err(LineError::ShortVector("normal")),
            ["s", "0" | "off", ..] => self.smoothing_group = None,
            ["s", group, ..] => self.smoothing_group = Some(group),
            ["usemtl", ..] => self.use_material(words[1..].join(" "))?,
            ["f", _, _, _, ..] => self.face(&words[1..])?,
            ["f" | "l" | "p", ..] => self.notices.note_if(true, SKIPPED_LINES),
            _ => {}
        }
        Ok(())
    }

    fn use_material(&mut self, name: String) -> Result<(), LineError> {
        let next = self.material_of.len() + 1;
        self.material = *self.material_of.entry(name).or_insert(next);
        match self.material > MAX_MATERIALS {
            true => Err(LineError::TooManyMaterials),
            false => Ok(()),
        }
    }

    fn face(&mut self, words: &[&str]) -> Result<(), LineError> {
        if words.len() > MAX_FACE_CORNERS {
            return Err(LineError::TooManyCorners);
        }
        let corners: Vec<Corner> =
            words.iter().map(|word| self.corner(word)).collect::<Result<_, _>>()?;
        let form = |corner: &Corner| (corner.1.is_some(), corner.2.is_some());
        let (has_uvs, has_normals) = form(&corners[0]);
        if let Some(odd) = corners.iter().position(|it| form(it) != (has_uvs, has_normals)) {
            return Err(LineError::MixedCorners(words[0].into(), words[odd].into()));
        }
        self.notices.note_if(!has_uvs, MISSING_UVS);
        let vertices: Vec<Vertex> = corners.iter().map(|&corner| self.vertex(corner)).collect();
        for at in triangulate(&vertices).into_iter().flatten() {
            self.add_corner(corners[at], vertices[at]);
        }
        self.geometry.end_part(self.material);
        Ok(())
    }

    fn corner(&self, word: &str) -> Result<Corner, LineError> {
        let mut parts = word.split('/');
        let position = resolve(parts.next().unwrap_or(word), self.positions.len(), "position")?;
        // Exporters write indices for attributes that they then leave out altogether.
        let mut optional = |count: usize, what| {
            let part = parts.next().filter(|part| !part.is_empty() && count > 0);
            part.map(|part| resolve(part, count, what)).transpose()
        };
        Ok((position, optional(self.uvs.len(), "UV")?, optional(self.normals.len(), "normal")?))
    }

    fn vertex(&self, (position, uv, normal): Corner) -> Vertex {
        let (position, [r, g, b]) = self.positions[position];
        let normal = normal.map_or([0.0; 3], |index| self.normals[index]);
        let uv = uv.map_or([0.0; 2], |index| self.uvs[index]);
        Vertex { color: [r, g, b, 1.0], ..Vertex::new(position, normal, uv) }
    }

    fn add_corner(&mut self, corner: Corner, vertex: Vertex) {
        let shared_normal = self.smoothing_group.filter(|_| corner.2.is_none()).map(|group| {
            let next = self.normal_at.len() as u32;
            *self.normal_at.entry((group, vertex.position.map(f32::to_bits))).or_insert(next)
        });
        let next = self.geometry.vertices.len() as u32;
        // A flat corner shares nothing, and takes its triangle's normal when normals are mended.
        let is_flat = corner.2.is_none() && shared_normal.is_none();
        let index = match is_flat {
            true => next,
            false => *self.vertex_of.entry((corner, shared_normal)).or_insert(next),
        };
        if index == next {
            self.geometry.vertices.push(vertex);
            self.shared_normals.push(shared_normal);
        }
        self.geometry.indices.push(index);
    }
}

fn numbers<const N: usize>(what: &'static str, words: [&str; N]) -> Result<[f32; N], LineError> {
    let mut numbers = [0.0; N];
    for (number, word) in numbers.iter_mut().zip(words) {
        *number = word.parse().map_err(|_| LineError::NotANumber { what, word: word.into() })?;
    }
    Ok(numbers)
}

/// An index counts from 1 or, if negative, back from the latest entry.
fn resolve(word: &str, count: usize, what: &'static str) -> Result<usize, LineError> {
    let index = word.parse::<isize>().ok().and_then(|index| match index {
        1.. => Some(index.unsigned_abs() - 1),
        _ => count.checked_add_signed(index),
    });
    index
        .filter(|&index| index < count)
        .ok_or_else(|| LineError::BadIndex { what, word: word.into() })
}

fn triangulate(corners: &[Vertex]) -> Vec<[usize; 3]> {
    let origin = Vec3::from(corners[0].position);
    let points: Vec<Vec3> =
        corners.iter().map(|corner| Vec3::from(corner.position) - origin).collect();
    let facing = |[a, b, c]: [usize; 3]| (points[b] - points[a]).cross(points[c] - points[a]);
    let mut triangles: Vec<[usize; 3]> =
        (2..corners.len()).map(|last| [0, last - 1, last]).collect();
    let normal: Vec3 = triangles.iter().copied().map(facing).sum();
    // A fan serves unless part of it faces backwards, as it can in a concave face.
    if triangles.iter().any(|&corners| facing(corners).dot(normal) < 0.0)
        && let Some(normal) = normal.try_normalize()
    {
        let (right, up) = normal.any_orthonormal_pair();
        let flat: Vec<f32> = points.iter().flat_map(|p| [p.dot(right), p.dot(up)]).collect();
        if let Ok(ears) = earcutr::earcut(&flat, &[], 2) {
            let wound = |&[a, b, c]: &[usize; 3]| {
                if facing([a, b, c]).dot(normal) < 0.0 { [a, c, b] } else { [a, b, c] }
            };
            triangles = ears.as_chunks().0.iter().map(wound).collect();
        }
    }
    triangles
}
