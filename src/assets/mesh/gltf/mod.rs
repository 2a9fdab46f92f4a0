//! glTF and GLB files.
//!
//! The `gltf` crate parses them, but its validator and readers panic on bad indices and sizes.
//! So this module works from the parsed JSON, and checks each reference as it follows it.

mod animation;
mod data;
mod primitive;

use std::path::Path;

use glam::{Mat4, Vec3};
use gltf::json::{self, Index, Root};

use self::data::Data;
use super::clip::rotation;
use super::geometry::check_size;
use super::rig::{Pose, Rig, RigNode};
use super::{Findings, Model};
use crate::assets::Cause;

const COMPRESSIONS: [&str; 3] =
    ["KHR_draco_mesh_compression", "EXT_meshopt_compression", "KHR_meshopt_compression"];

pub fn read(bytes: &[u8], folder: &Path) -> Result<Model, Cause> {
    let (root, blob) = parse(bytes)?;
    let data = Data::new(&root, blob, folder)?;
    let tree = Tree::new(&root)?;
    let mut rig = Rig::default();
    for &(index, parent) in &tree.order {
        rig.nodes.push(RigNode { parent, rest: rest_pose(&root, &root.nodes[index]) });
    }
    for skin in &root.skins {
        rig.skins.push(joints(skin, &tree, &data)?);
    }
    let findings = add_parts(&mut rig, &tree, &data)?;
    let clips = animation::clips(&tree, &data)?;
    Ok(findings.attach(Model::rigged(rig, clips)))
}

fn parse(bytes: &[u8]) -> Result<(Root, Option<Vec<u8>>), Cause> {
    const GLB_HEADER: usize = 12;
    if let Some(header) = bytes.strip_prefix(b"glTF") {
        let &[_, _, _, _, a, b, c, d, ..] = header else { return Err(Cause::CutOff) };
        match u32::from_le_bytes([a, b, c, d]) as usize {
            ..GLB_HEADER => return Err(Cause::damaged("its header gives a wrong length")),
            length if length > bytes.len() => return Err(Cause::CutOff),
            _ => {}
        }
    }
    let file = gltf::Gltf::from_slice_without_validation(bytes).map_err(|error| match error {
        gltf::Error::Deserialize(error) if error.is_eof() => Cause::CutOff,
        error => Cause::damaged(error),
    })?;
    let root = file.document.into_json();
    match root.extensions_required.iter().find(|name| COMPRESSIONS.contains(&name.as_str())) {
        Some(name) => Err(Cause::Unsupported(format!("{name}; export it without compression"))),
        None => Ok((root, file.blob)),
    }
}

fn follow<'a, T>(list: &'a [T], index: Index<T>, what: &str) -> Result<&'a T, Cause> {
    list.get(index.value()).ok_or_else(|| Cause::Damaged(format!("there is no {what} {index}")))
}

/// The file's nodes, in the rig's order.
struct Tree {
    /// Each node's index in the file, and its parent's in this list.
    order: Vec<(usize, Option<usize>)>,
    /// For each node of the file, its index in `order`.
    places: Vec<usize>,
}

impl Tree {
    fn new(root: &Root) -> Result<Self, Cause> {
        let not_a_tree = || Cause::damaged("a node has two parents, or is its own ancestor");
        let mut is_child = vec![false; root.nodes.len()];
        for &child in root.nodes.iter().flat_map(|node| node.children.iter().flatten()) {
            follow(&root.nodes, child, "node")?;
            if std::mem::replace(&mut is_child[child.value()], true) {
                return Err(not_a_tree());
            }
        }
        let roots = (0..root.nodes.len()).filter(|&index| !is_child[index]);
        let mut order: Vec<_> = roots.map(|index| (index, None)).collect();
        let mut places = vec![0; root.nodes.len()];
        let mut next = 0;
        while let Some(&(index, _)) = order.get(next) {
            places[index] = next;
            let children = root.nodes[index].children.iter().flatten();
            order.extend(children.map(|child| (child.value(), Some(next))));
            next += 1;
        }
        if order.len() == root.nodes.len() { Ok(Self { order, places }) } else { Err(not_a_tree()) }
    }

    fn place(&self, node: Index<json::Node>) -> Result<usize, Cause> {
        let place = self.places.get(node.value()).copied();
        place.ok_or_else(|| Cause::Damaged(format!("there is no node {node}")))
    }

    /// For each node in order, whether the file's scene holds it. With no scene, all are shown.
    fn shown(&self, root: &Root) -> Result<Vec<bool>, Cause> {
        if root.scenes.is_empty() {
            return Ok(vec![true; self.order.len()]);
        }
        let mut shown = vec![false; self.order.len()];
        for &node in &follow(&root.scenes, root.scene.unwrap_or(Index::new(0)), "scene")?.nodes {
            shown[self.place(node)?] = true;
        }
        for (place, &(_, parent)) in self.order.iter().enumerate() {
            shown[place] |= parent.is_some_and(|parent| shown[parent]);
        }
        Ok(shown)
    }
}

fn rest_pose(root: &Root, node: &json::Node) -> Pose {
    let mesh_weights = || root.get(node.mesh?)?.weights.clone();
    Pose {
        matrix: node.matrix.as_ref().map_or(Mat4::IDENTITY, Mat4::from_cols_array),
        translation: node.translation.map_or(Vec3::ZERO, Vec3::from),
        rotation: rotation(&node.rotation.unwrap_or_default().0),
        scale: node.scale.map_or(Vec3::ONE, Vec3::from),
        morph_weights: node.weights.clone().or_else(mesh_weights).unwrap_or_default(),
    }
}

fn joints(skin: &json::Skin, tree: &Tree, data: &Data) -> Result<Vec<(usize, Mat4)>, Cause> {
    let matrices = match skin.inverse_bind_matrices {
        Some(accessor) => data.rows(accessor)?.iter().map(Mat4::from_cols_array).collect(),
        None => vec![Mat4::IDENTITY; skin.joints.len()],
    };
    if matrices.len() < skin.joints.len() {
        return Err(Cause::damaged("a skin has fewer bind matrices than joints"));
    }
    skin.joints
        .iter()
        .zip(matrices)
        .map(|(&node, matrix)| Ok((tree.place(node)?, matrix)))
        .collect()
}

fn add_parts(rig: &mut Rig, tree: &Tree, data: &Data) -> Result<Findings, Cause> {
    let root = data.root;
    let shown = tree.shown(root)?;
    let mut findings = Findings::default();
    let (mut vertices, mut triangles) = (0, 0);
    for (place, &(index, _)) in tree.order.iter().enumerate().filter(|&(place, _)| shown[place]) {
        let node = &root.nodes[index];
        let Some(mesh) = node.mesh else { continue };
        for primitive in &follow(&root.meshes, mesh, "mesh")?.primitives {
            let reader = primitive::Reader { primitive, data };
            if let Some(part) = reader.part(place, node.skin, &mut findings)? {
                vertices += part.geometry.vertices.len();
                triangles += part.geometry.indices.len() / 3;
                check_size(vertices, triangles)?;
                rig.parts.push(part);
            }
        }
    }
    Ok(findings)
}
