//! Wavefront OBJ files. Materials are never read: the effect is the material.

use std::io::Cursor;

use glam::Vec3;
use rustc_hash::FxHashMap;

use super::geometry::{Geometry, Vertex, check_size};
use super::{Findings, Model};
use crate::assets::Cause;
use crate::types::linear_from_srgb;
use crate::types::text::{MERGE_CONFLICT, find_conflict, line_at, unify_line_ends};

/// Ear clipping takes time by the square of this.
const MAX_FACE_CORNERS: usize = 10_000;
const NOT_SMOOTHED: &str = "off";

pub fn read(text: &str) -> Result<Model, Cause> {
    let text = unify_line_ends(text);
    // Other lines that mean nothing here are skipped, which would draw both sides at once.
    if let Some(at) = find_conflict(&text) {
        return Err(at_line(line_at(text.as_bytes(), at), MERGE_CONFLICT.to_owned()));
    }
    let tidied = Tidied::new(&text)?;
    let mut whole = Geometry::default();
    let mut smoothing = Smoothing::default();
    let mut findings = tidied.findings;
    for group in tidied.parse()? {
        let mut geometry = geometry_of(&group.mesh);
        findings.lacks_uvs |= group.mesh.texcoords.is_empty();
        if group.mesh.normals.is_empty() && group.name == NOT_SMOOTHED {
            geometry = geometry.faceted();
        } else if group.mesh.normals.is_empty() {
            smoothing.add(group.name, &geometry, whole.vertices.len());
        }
        whole.append(geometry);
        check_size(whole.vertices.len(), whole.indices.len() / 3)?;
    }
    smoothing.apply(&mut whole);
    whole.mend_normals();
    whole.make_tangents();
    Ok(findings.attach(Model::still(whole)))
}

/// The file cut down to what `tobj` reads rightly. By itself it divides by a vertex's spline
/// weight, fills lines in as faces, forgets smoothing groups, overflows on a wild index, and
/// misaligns the attributes of a group whose faces differ in them.
#[derive(Default)]
struct Tidied<'a> {
    /// A line for each of the file's, and a `g` line, named after the smoothing group, before
    /// each run of faces that are alike.
    text: String,
    /// Of positions, UVs and normals.
    counts: [usize; 3],
    triangles: usize,
    smoothing: &'a str,
    /// The run's smoothing group, and which attributes its corners have.
    run: Option<(&'a str, [bool; 3])>,
    findings: Findings,
}

impl<'a> Tidied<'a> {
    fn new(text: &'a str) -> Result<Self, Cause> {
        let mut tidied = Self { smoothing: NOT_SMOOTHED, ..Self::default() };
        let mut words = Vec::new();
        for (index, line) in text.lines().enumerate() {
            words.extend(line.split('#').next().unwrap_or(line).split_whitespace());
            let continues = words.pop_if(|last| *last == "\\").is_some();
            if !continues {
                tidied.add(&words).map_err(|reason| at_line(index + 1, reason))?;
                check_size(tidied.counts[0], tidied.triangles)?;
                words.clear();
            }
            tidied.text.push('\n');
        }
        Ok(tidied)
    }

    fn add(&mut self, words: &[&'a str]) -> Result<(), String> {
        match *words {
            ["v", x, y, z, r, g, b, ..] => {
                self.findings.has_colors = true;
                self.attribute(0, &["v", x, y, z, r, g, b]);
            }
            ["v", x, y, z, ..] => self.attribute(0, &["v", x, y, z, "1 1 1"]),
            ["v", ..] => return Err("a position needs three numbers".to_owned()),
            ["vt", u] => self.attribute(1, &["vt", u, "0"]),
            ["vt", ..] => self.attribute(1, words),
            ["vn", ..] => self.attribute(2, words),
            ["s", group, ..] => self.smoothing = if group == "0" { NOT_SMOOTHED } else { group },
            ["f", _, _, _, ..] => self.face(&words[1..])?,
            ["f" | "l" | "p", ..] => self.findings.has_lines = true,
            _ => {}
        }
        Ok(())
    }

    fn attribute(&mut self, kind: usize, words: &[&str]) {
        self.counts[kind] += 1;
        self.text += &words.join(" ");
    }

    fn face(&mut self, corners: &[&str]) -> Result<(), String> {
        if corners.len() > MAX_FACE_CORNERS {
            return Err(format!("a face has more than {MAX_FACE_CORNERS} corners"));
        }
        let attributes = self.attributes_of(corners[0])?;
        for corner in &corners[1..] {
            if self.attributes_of(corner)? != attributes {
                return Err(format!("corners {} and {corner} differ in form", corners[0]));
            }
        }
        let run = Some((self.smoothing, attributes));
        if self.run != run {
            self.run = run;
            self.text.extend(["g ", self.smoothing, "\n"]);
        }
        self.triangles += corners.len() - 2;
        self.text.extend(["f ", &corners.join(" ")]);
        Ok(())
    }

    fn attributes_of(&self, corner: &str) -> Result<[bool; 3], String> {
        let mut present = [false; 3];
        for (kind, index) in corner.split('/').take(3).enumerate() {
            // Exporters write indices for attributes that they then leave out altogether.
            if kind > 0 && (index.is_empty() || self.counts[kind] == 0) {
                continue;
            }
            let distance = index.parse::<isize>().map_or(0, isize::unsigned_abs);
            if !(1..=self.counts[kind]).contains(&distance) {
                return Err(format!("there is no {} {index}", ["position", "UV", "normal"][kind]));
            }
            present[kind] = true;
        }
        Ok(present)
    }

    fn parse(&self) -> Result<Vec<tobj::Model>, Cause> {
        let options = tobj::LoadOptions { single_index: true, ..Default::default() };
        let mut reader = Cursor::new(self.text.as_bytes());
        let parsed = tobj::load_obj_buf(&mut reader, &options, |_| Ok(Default::default()));
        parsed.map(|(groups, _)| groups).map_err(|error| {
            let read = self.text.get(..reader.position() as usize).unwrap_or_default();
            at_line(read.lines().filter(|line| !line.starts_with('g')).count(), error.to_string())
        })
    }
}

fn at_line(line: usize, reason: String) -> Cause {
    Cause::Damaged(format!("line {line}: {reason}"))
}

fn geometry_of(mesh: &tobj::Mesh) -> Geometry {
    fn nth<const N: usize>(numbers: &[f32], index: usize) -> [f32; N] {
        numbers.as_chunks().0.get(index).copied().unwrap_or([0.0; N])
    }
    let vertex = |index: usize| {
        let [r, g, b] = nth(&mesh.vertex_color, index).map(linear_from_srgb);
        let (position, normal) = (nth(&mesh.positions, index), nth(&mesh.normals, index));
        Vertex {
            color: [r, g, b, 1.0],
            ..Vertex::new(position, normal, nth(&mesh.texcoords, index))
        }
    };
    let vertices: Vec<Vertex> = (0..mesh.positions.len() / 3).map(vertex).collect();
    if mesh.face_arities.is_empty() {
        return Geometry { vertices, indices: mesh.indices.clone() };
    }
    let mut corners = mesh.indices.iter().copied();
    let faces =
        mesh.face_arities.iter().map(|&arity| corners.by_ref().take(arity as usize).collect());
    let indices = faces.flat_map(|face| triangulate(face, &vertices)).collect();
    Geometry { vertices, indices }
}

fn triangulate(face: Vec<u32>, vertices: &[Vertex]) -> Vec<u32> {
    let origin = Vec3::from(vertices[face[0] as usize].position);
    let points: Vec<Vec3> =
        face.iter().map(|&index| Vec3::from(vertices[index as usize].position) - origin).collect();
    let facing = |[a, b, c]: [usize; 3]| (points[b] - points[a]).cross(points[c] - points[a]);
    let mut triangles: Vec<[usize; 3]> = (2..face.len()).map(|last| [0, last - 1, last]).collect();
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
    triangles.into_iter().flatten().map(|corner| face[corner]).collect()
}

/// Averages the faces that meet at a point and share a smoothing group, across UV seams too.
#[derive(Default)]
struct Smoothing {
    groups: FxHashMap<String, usize>,
    sums: FxHashMap<SmoothPoint, Vec3>,
    vertices: Vec<(usize, SmoothPoint)>,
}

/// A smoothing group, and the bits of a position.
type SmoothPoint = (usize, [u32; 3]);

impl Smoothing {
    fn add(&mut self, group: String, geometry: &Geometry, first_vertex: usize) {
        let next = self.groups.len();
        let group = *self.groups.entry(group).or_insert(next);
        let position = |index: usize| geometry.vertices[index].position;
        let point = |index: usize| (group, position(index).map(f32::to_bits));
        for [a, b, c] in geometry.triangles() {
            let normal = geometry.face_normal([a, b, c]).normalize_or_zero();
            for [corner, left, right] in [[a, b, c], [b, c, a], [c, a, b]] {
                // Weighting by angle makes the result the same however a face was triangulated.
                let toward = |other| Vec3::from(position(other)) - Vec3::from(position(corner));
                let angle = toward(left)
                    .cross(toward(right))
                    .length()
                    .atan2(toward(left).dot(toward(right)));
                *self.sums.entry(point(corner)).or_default() += normal * angle;
            }
        }
        self.vertices.extend((0..geometry.vertices.len()).map(|at| (first_vertex + at, point(at))));
    }

    fn apply(self, whole: &mut Geometry) {
        for (index, point) in self.vertices {
            let sum = self.sums.get(&point).copied().unwrap_or_default();
            whole.vertices[index].normal = sum.normalize_or(Vec3::Y).into();
        }
    }
}
