//! Builds small glTF files.

use serde_json::{Value, json};

#[derive(Clone)]
pub struct GltfFile {
    pub json: Value,
    pub buffer: Vec<u8>,
}

impl GltfFile {
    /// One node with a mesh that has no attributes yet.
    pub fn empty() -> Self {
        let json = json!({
            "asset": {"version": "2.0"},
            "scenes": [{"nodes": [0]}],
            "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {}}]}],
            "buffers": [{"byteLength": 0}],
            "bufferViews": [],
            "accessors": [],
        });
        Self { json, buffer: Vec::new() }
    }

    pub fn new(positions: &[[f32; 3]]) -> Self {
        let mut file = Self::empty();
        file.attribute("POSITION", positions);
        file
    }

    pub fn triangle() -> Self {
        Self::new(&[[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]])
    }

    pub fn primitive(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    /// Makes it the file's one material, and that of the first primitive.
    pub fn with_material(mut self, material: Value) -> Self {
        self.json["materials"] = json!([material]);
        self.primitive()["material"] = json!(0);
        self
    }

    pub fn push(&mut self, list: &str, entry: Value) -> usize {
        if self.json[list].is_null() {
            self.json[list] = json!([]);
        }
        let list = self.json[list].as_array_mut().unwrap();
        list.push(entry);
        list.len() - 1
    }

    pub fn view(&mut self, bytes: &[u8]) -> usize {
        let view = json!({"buffer": 0, "byteOffset": self.buffer.len(), "byteLength": bytes.len()});
        self.buffer.extend(bytes);
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        self.json["buffers"][0]["byteLength"] = json!(self.buffer.len());
        self.push("bufferViews", view)
    }

    /// Embeds a PNG file.
    pub fn texture(&mut self, png: &[u8]) -> usize {
        let image = json!({"bufferView": self.view(png), "mimeType": "image/png"});
        let source = self.push("images", image);
        self.push("textures", json!({"source": source}))
    }

    pub fn floats<const N: usize>(&mut self, rows: &[[f32; N]]) -> usize {
        let view = self.view(bytemuck::cast_slice(rows.as_flattened()));
        self.accessor(view, 5126, N, rows.len())
    }

    pub fn bytes<const N: usize>(&mut self, rows: &[[u8; N]]) -> usize {
        let view = self.view(rows.as_flattened());
        self.accessor(view, 5121, N, rows.len())
    }

    pub fn accessor(&mut self, view: usize, component: u32, width: usize, count: usize) -> usize {
        let shape = match width {
            1 => "SCALAR".to_owned(),
            16 => "MAT4".to_owned(),
            _ => format!("VEC{width}"),
        };
        let accessor =
            json!({"bufferView": view, "componentType": component, "type": shape, "count": count});
        self.push("accessors", accessor)
    }

    pub fn attribute<const N: usize>(&mut self, name: &str, rows: &[[f32; N]]) {
        self.primitive()["attributes"][name] = json!(self.floats(rows));
    }

    /// Makes the file's one animation: two seconds long, on one property of one node.
    pub fn animate<const N: usize>(
        &mut self,
        node: usize,
        path: &str,
        how: &str,
        values: &[[f32; N]],
    ) {
        let (input, output) = (self.floats(&[[0.0], [2.0]]), self.floats(values));
        self.json["animations"] = json!([{
            "samplers": [{"input": input, "output": output, "interpolation": how}],
            "channels": [{"sampler": 0, "target": {"node": node, "path": path}}],
        }]);
    }

    pub fn glb(&self) -> Vec<u8> {
        let mut text = self.json.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let word = |number: usize| (number as u32).to_le_bytes();
        let (total, json, binary) =
            (28 + text.len() + self.buffer.len(), text.len(), self.buffer.len());
        let header = [*b"glTF", word(2), word(total), word(json), *b"JSON"];
        [header.as_flattened(), &text, &word(binary), b"BIN\0", &self.buffer].concat()
    }
}
