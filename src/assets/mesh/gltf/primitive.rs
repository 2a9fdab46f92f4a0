//! One glTF primitive as a part of a rig.

use glam::Vec3;
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked::Valid;
use gltf::json::{Accessor, Index, Skin};

use super::data::Data;
use super::{Findings, follow};
use crate::assets::Cause;
use crate::assets::mesh::geometry::{Geometry, Vertex, check_size};
use crate::assets::mesh::rig::{Morph, Part, Skinning};

pub struct Reader<'a> {
    pub primitive: &'a Primitive,
    pub data: &'a Data<'a>,
}

impl Reader<'_> {
    /// `None` for points and lines.
    pub fn part(
        &self,
        node: usize,
        skin: Option<Index<Skin>>,
        findings: &mut Findings,
    ) -> Result<Option<Part>, Cause> {
        let Valid(mode @ (Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan)) =
            self.primitive.mode
        else {
            findings.has_lines = true;
            return Ok(None);
        };
        let Some(positions) = self.accessor(Semantic::Positions) else { return Ok(None) };
        findings.has_colors |= self.accessor(Semantic::Colors(0)).is_some();
        findings.lacks_uvs |= self.accessor(Semantic::TexCoords(0)).is_none();
        let vertices = self.vertices(positions)?;
        let count = vertices.len();
        let mut part = Part {
            geometry: Geometry { vertices, indices: self.triangles(mode, count)? },
            node,
            morphs: self.morphs(count)?,
            skinning: skin.map(|skin| self.skinning(skin, count)).transpose()?.flatten(),
        };
        let has_normals = self.accessor(Semantic::Normals).is_some();
        if !has_normals {
            self.facet(&mut part)?;
        }
        part.geometry.mend_normals();
        if !has_normals || self.accessor(Semantic::Tangents).is_none() {
            part.geometry.make_tangents();
        }
        Ok(Some(part))
    }

    fn accessor(&self, semantic: Semantic) -> Option<Index<Accessor>> {
        self.primitive.attributes.get(&Valid(semantic)).copied()
    }

    /// A row for each of `count` vertices, or none if there is no accessor.
    fn per_vertex<const N: usize>(
        &self,
        accessor: Option<Index<Accessor>>,
        count: usize,
    ) -> Result<Vec<[f32; N]>, Cause> {
        let Some(accessor) = accessor else { return Ok(Vec::new()) };
        let rows = self.data.rows(accessor)?;
        if rows.len() != count {
            return Err(Cause::Damaged(format!("accessor {accessor} should have {count} entries")));
        }
        Ok(rows)
    }

    fn vertices(&self, positions: Index<Accessor>) -> Result<Vec<Vertex>, Cause> {
        let count = follow(&self.data.root.accessors, positions, "accessor")?.count.0 as usize;
        check_size(count, 0)?;
        let normals = self.per_vertex(self.accessor(Semantic::Normals), count)?;
        let tangents = self.per_vertex(self.accessor(Semantic::Tangents), count)?;
        let uvs = self.per_vertex(self.accessor(Semantic::TexCoords(0)), count)?;
        let second_uvs = self.per_vertex(self.accessor(Semantic::TexCoords(1)), count)?;
        let colors = self.colors(count)?;
        // In glTF v runs down, yet the bitangent runs up the image, so tangents stay as they are.
        let upright = |&[u, v]: &[f32; 2]| [u, 1.0 - v];
        let vertex = |(index, position): (usize, [f32; 3])| {
            let uv = uvs.get(index).map(upright).unwrap_or_default();
            let plain = Vertex::new(position, normals.get(index).copied().unwrap_or_default(), uv);
            Vertex {
                tangent: tangents.get(index).copied().unwrap_or(plain.tangent),
                uv2: second_uvs.get(index).map_or(uv, upright),
                color: colors.get(index).copied().unwrap_or(plain.color),
                ..plain
            }
        };
        Ok(self.data.rows(positions)?.into_iter().enumerate().map(vertex).collect())
    }

    fn colors(&self, count: usize) -> Result<Vec<[f32; 4]>, Cause> {
        let accessor = self.accessor(Semantic::Colors(0));
        let shape = accessor.and_then(|index| self.data.root.get(index)).map(|found| found.type_);
        if shape != Some(Valid(gltf::json::accessor::Type::Vec3)) {
            return self.per_vertex(accessor, count);
        }
        Ok(self.per_vertex(accessor, count)?.into_iter().map(|[r, g, b]| [r, g, b, 1.0]).collect())
    }

    fn triangles(&self, mode: Mode, count: usize) -> Result<Vec<u32>, Cause> {
        let corners: Vec<u32> = match self.primitive.indices {
            Some(accessor) => self.data.rows(accessor)?.iter().map(|&[at]| at as u32).collect(),
            None => (0..count as u32).collect(),
        };
        if let Some(index) = corners.iter().find(|&&index| index as usize >= count) {
            return Err(Cause::Damaged(format!("a triangle names vertex {index} of {count}")));
        }
        let triangles = if mode == Mode::Triangles {
            corners.len() / 3
        } else {
            corners.len().saturating_sub(2)
        };
        check_size(count, triangles)?;
        let triangle = |at: usize| match mode {
            Mode::TriangleFan => [0, at + 1, at + 2],
            Mode::TriangleStrip => [at, at + 1 + at % 2, at + 2 - at % 2],
            _ => [3 * at, 3 * at + 1, 3 * at + 2],
        };
        Ok((0..triangles).flat_map(triangle).map(|corner| corners[corner]).collect())
    }

    fn morphs(&self, count: usize) -> Result<Vec<Morph>, Cause> {
        let offsets = |accessor| -> Result<Vec<Vec3>, Cause> {
            Ok(self.per_vertex(accessor, count)?.into_iter().map(Vec3::from_array).collect())
        };
        (self.primitive.targets.iter().flatten())
            .map(|target| {
                Ok(Morph {
                    positions: offsets(target.positions)?,
                    normals: offsets(target.normals)?,
                })
            })
            .collect()
    }

    fn skinning(&self, skin: Index<Skin>, count: usize) -> Result<Option<Skinning>, Cause> {
        let joint_count = follow(&self.data.root.skins, skin, "skin")?.joints.len();
        if self.accessor(Semantic::Joints(0)).is_none() {
            return Ok(None);
        }
        let mut influences: Vec<Vec<(usize, f32)>> = vec![Vec::new(); count];
        for set in (0..).take_while(|&set| self.accessor(Semantic::Joints(set)).is_some()) {
            let joints = self.per_vertex::<4>(self.accessor(Semantic::Joints(set)), count)?;
            let weights = self.per_vertex::<4>(self.accessor(Semantic::Weights(set)), count)?;
            for ((influences, joints), weights) in influences.iter_mut().zip(joints).zip(weights) {
                let pairs = joints.into_iter().map(|joint| joint as usize).zip(weights);
                influences.extend(pairs.filter(|&(_, weight)| weight > 0.0));
            }
        }
        for influences in &mut influences {
            if let Some((joint, _)) = influences.iter().find(|(joint, _)| *joint >= joint_count) {
                return Err(Cause::Damaged(format!("skin {skin} has no joint {joint}")));
            }
            let total: f32 = influences.iter().map(|(_, weight)| weight).sum();
            influences.iter_mut().for_each(|(_, weight)| *weight /= total);
        }
        Ok(Some(Skinning { skin: skin.value(), influences }))
    }

    /// glTF asks for flat shading where there are no normals, so corners cannot share vertices.
    fn facet(&self, part: &mut Part) -> Result<(), Cause> {
        fn per_corner<T: Clone>(values: &[T], indices: &[u32]) -> Vec<T> {
            indices.iter().filter_map(|&index| values.get(index as usize).cloned()).collect()
        }
        let indices = &part.geometry.indices;
        check_size(indices.len(), 0)?;
        self.data.spend(3 * indices.len() as u64 * part.morphs.len() as u64)?;
        for morph in &mut part.morphs {
            *morph =
                Morph { positions: per_corner(&morph.positions, indices), normals: Vec::new() };
        }
        if let Some(skinning) = &mut part.skinning {
            skinning.influences = per_corner(&skinning.influences, indices);
        }
        part.geometry = part.geometry.faceted();
        Ok(())
    }
}
