//! A tree of nodes that carries, morphs and skins pieces of geometry.

use glam::{Mat4, Quat, Vec3};

use super::geometry::{Geometry, Placement, Vertex};

/// Whoever builds one makes sure that every index in it is in range.
#[derive(Debug, Default)]
pub struct Rig {
    /// Parents come before their children.
    pub nodes: Vec<RigNode>,
    /// For each skin, its joints' nodes and inverse bind matrices.
    pub skins: Vec<Vec<(usize, Mat4)>>,
    pub parts: Vec<Part>,
}

#[derive(Debug)]
pub struct RigNode {
    pub parent: Option<usize>,
    pub rest: Pose,
}

/// A node relative to its parent.
#[derive(Clone, Debug)]
pub struct Pose {
    /// Applied before the three that a clip can change.
    pub matrix: Mat4,
    pub translation: Vec3,
    pub rotation: Quat,
    pub scale: Vec3,
    pub morph_weights: Vec<f32>,
}

impl Pose {
    pub fn at(translation: Vec3) -> Self {
        Self {
            matrix: Mat4::IDENTITY,
            translation,
            rotation: Quat::IDENTITY,
            scale: Vec3::ONE,
            morph_weights: Vec::new(),
        }
    }
}

#[derive(Debug)]
pub struct Part {
    pub geometry: Geometry,
    pub node: usize,
    pub morphs: Vec<Morph>,
    pub skinning: Option<Skinning>,
}

/// What a morph target adds to each vertex. Either list may be empty.
#[derive(Debug)]
pub struct Morph {
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
}

#[derive(Debug)]
pub struct Skinning {
    pub skin: usize,
    /// For each vertex, joints of the skin and their weights, which add up to 1.
    pub influences: Vec<Vec<(usize, f32)>>,
}

impl Rig {
    pub fn rest_poses(&self) -> Vec<Pose> {
        self.nodes.iter().map(|node| node.rest.clone()).collect()
    }

    pub fn at_rest(&self) -> Geometry {
        let poses = self.rest_poses();
        let world = self.world_from_nodes(&poses);
        let mut whole = Geometry::default();
        for (part, vertices) in self.parts.iter().zip(self.posed_parts(&poses)) {
            let mut indices = part.geometry.indices.clone();
            // A mirror turns the winding over, and would show the inside.
            if Placement::new(world[part.node]).mirrors() {
                indices.as_chunks_mut::<3>().0.iter_mut().for_each(|corners| corners.swap(1, 2));
            }
            whole.append(Geometry { vertices, indices });
        }
        whole
    }

    pub fn vertices(&self, poses: &[Pose]) -> Vec<Vertex> {
        self.posed_parts(poses).concat()
    }

    fn posed_parts(&self, poses: &[Pose]) -> Vec<Vec<Vertex>> {
        let world = self.world_from_nodes(poses);
        let skins: Vec<Vec<Mat4>> = (self.skins.iter())
            .map(|joints| joints.iter().map(|&(node, unbind)| world[node] * unbind).collect())
            .collect();
        let posed = |part: &Part| {
            let mut vertices = part.morphed(&poses[part.node].morph_weights);
            match &part.skinning {
                Some(skinning) => skinning.apply(&skins[skinning.skin], &mut vertices),
                None => {
                    let placement = Placement::new(world[part.node]);
                    vertices.iter_mut().for_each(|vertex| *vertex = placement.apply(vertex));
                }
            }
            vertices
        };
        self.parts.iter().map(posed).collect()
    }

    fn world_from_nodes(&self, poses: &[Pose]) -> Vec<Mat4> {
        let mut world: Vec<Mat4> = Vec::with_capacity(poses.len());
        for (node, pose) in self.nodes.iter().zip(poses) {
            let rotation = pose.rotation.normalize();
            let local =
                Mat4::from_scale_rotation_translation(pose.scale, rotation, pose.translation)
                    * pose.matrix;
            world.push(node.parent.map_or(local, |parent| world[parent] * local));
        }
        world
    }
}

impl Part {
    fn morphed(&self, weights: &[f32]) -> Vec<Vertex> {
        let mut vertices = self.geometry.vertices.clone();
        for (morph, &weight) in self.morphs.iter().zip(weights).filter(|pair| *pair.1 != 0.0) {
            for (vertex, offset) in vertices.iter_mut().zip(&morph.positions) {
                vertex.position = (Vec3::from(vertex.position) + offset * weight).into();
            }
            for (vertex, offset) in vertices.iter_mut().zip(&morph.normals) {
                vertex.normal = (Vec3::from(vertex.normal) + offset * weight).into();
            }
        }
        vertices
    }
}

impl Skinning {
    fn apply(&self, joints: &[Mat4], vertices: &mut [Vertex]) {
        for (vertex, influences) in vertices.iter_mut().zip(&self.influences) {
            let shares = influences.iter().map(|&(joint, weight)| joints[joint] * weight);
            if let Some(matrix) = shares.reduce(|sum, share| sum + share) {
                *vertex = Placement::new(matrix).apply(vertex);
            }
        }
    }
}
