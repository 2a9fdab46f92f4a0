//! The numbers in a glTF file's buffers.

use std::cell::Cell;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use gltf::json::accessor::{ComponentType, GenericComponentType, IndexComponentType};
use gltf::json::validation::Checked::Valid;
use gltf::json::{Accessor, Buffer, Index, Root, buffer};

use super::follow;
use crate::assets::Cause;
use crate::assets::file::read_file;

/// A small file can name one accessor endlessly, or one that has no bytes behind it.
const MAX_NUMBERS: u64 = 1 << 27;
const MAX_BUFFER_BYTES: usize = 1 << 30;

pub struct Data<'a> {
    pub root: &'a Root,
    buffers: Vec<Vec<u8>>,
    numbers_left: Cell<u64>,
}

/// How elements lie in a buffer view.
#[derive(Clone, Copy)]
struct Layout {
    component: ComponentType,
    normalized: bool,
    width: usize,
    count: u64,
}

impl<'a> Data<'a> {
    pub fn new(root: &'a Root, mut blob: Option<Vec<u8>>, folder: &Path) -> Result<Self, Cause> {
        let mut buffers = Vec::new();
        let mut total = 0;
        for buffer in &root.buffers {
            let bytes = bytes_of(buffer, &mut blob, folder)?;
            total += bytes.len();
            if total > MAX_BUFFER_BYTES {
                return Err(Cause::TooLarge(format!(
                    "over {} MiB of data",
                    MAX_BUFFER_BYTES >> 20
                )));
            }
            buffers.push(bytes);
        }
        Ok(Self { root, buffers, numbers_left: Cell::new(MAX_NUMBERS) })
    }

    /// An accessor's elements, which must be `N` wide.
    pub fn rows<const N: usize>(&self, index: Index<Accessor>) -> Result<Vec<[f32; N]>, Cause> {
        match self.numbers(index)? {
            (numbers, width) if width == N => Ok(numbers.as_chunks().0.to_vec()),
            _ => Err(Cause::Damaged(format!("accessor {index} should be {N} wide"))),
        }
    }

    /// An accessor's numbers, and how many make an element. Indices within the limits on a mesh
    /// are exact as floats.
    pub fn numbers(&self, index: Index<Accessor>) -> Result<(Vec<f32>, usize), Cause> {
        let accessor = follow(&self.root.accessors, index, "accessor")?;
        let damaged = |reason| Cause::Damaged(format!("accessor {index} {reason}"));
        let (Valid(GenericComponentType(component)), Valid(shape)) =
            (accessor.component_type, accessor.type_)
        else {
            return Err(damaged("has an unknown type"));
        };
        let (width, count) = (shape.multiplicity(), accessor.count.0);
        self.spend(count.saturating_mul(width as u64))?;
        let layout = Layout { component, normalized: accessor.normalized, width, count };
        let mut numbers = match accessor.buffer_view {
            Some(view) => self.read(view, accessor.byte_offset.unwrap_or_default().0, layout),
            None => Some(vec![0.0; count as usize * width]),
        }
        .ok_or_else(|| damaged("reaches outside its buffer"))?;
        self.overlay_sparse(accessor, layout, &mut numbers)
            .ok_or_else(|| damaged("has bad sparse data"))?;
        if !numbers.iter().all(|number| number.is_finite()) {
            return Err(damaged("holds a number that is not finite"));
        }
        Ok((numbers, width))
    }

    /// Counts numbers that are about to be made against the limit.
    pub fn spend(&self, numbers: u64) -> Result<(), Cause> {
        let left = self.numbers_left.get().checked_sub(numbers);
        let too_large = || Cause::TooLarge(format!("more than {MAX_NUMBERS} numbers"));
        self.numbers_left.set(left.ok_or_else(too_large)?);
        Ok(())
    }

    fn overlay_sparse(&self, accessor: &Accessor, all: Layout, numbers: &mut [f32]) -> Option<()> {
        let Some(sparse) = &accessor.sparse else { return Some(()) };
        let Valid(IndexComponentType(component)) = sparse.indices.component_type else {
            return None;
        };
        let count = Some(sparse.count.0).filter(|&count| count <= all.count)?;
        let layout = Layout { component, normalized: false, width: 1, count };
        let indices =
            self.read(sparse.indices.buffer_view, sparse.indices.byte_offset.0, layout)?;
        let layout = Layout { count, ..all };
        let values = self.read(sparse.values.buffer_view, sparse.values.byte_offset.0, layout)?;
        for (index, value) in indices.into_iter().zip(values.chunks(all.width)) {
            numbers.chunks_mut(all.width).nth(index as usize)?.copy_from_slice(value);
        }
        Some(())
    }

    fn read(&self, view: Index<buffer::View>, offset: u64, layout: Layout) -> Option<Vec<f32>> {
        let view = self.root.get(view)?;
        let bytes = (self.buffers.get(view.buffer.value())?)
            .get(view.byte_offset.unwrap_or_default().0 as usize..)?
            .get(..view.byte_length.0 as usize)?
            .get(offset as usize..)?;
        let size = layout.component.size();
        let stride = view.byte_stride.map_or(0, |stride| stride.0).max(size * layout.width);
        let mut elements = bytes.chunks(stride);
        let mut numbers = Vec::new();
        for _ in 0..layout.count {
            for component in elements.next()?.get(..size * layout.width)?.chunks(size) {
                numbers.push(layout.number(component)?);
            }
        }
        Some(numbers)
    }
}

impl Layout {
    fn number(self, bytes: &[u8]) -> Option<f32> {
        let (number, most) = match (self.component, bytes) {
            (ComponentType::I8, &[a]) => (f32::from(a.cast_signed()), 127.0),
            (ComponentType::U8, &[a]) => (f32::from(a), 255.0),
            (ComponentType::I16, &[a, b]) => (f32::from(i16::from_le_bytes([a, b])), 32_767.0),
            (ComponentType::U16, &[a, b]) => (f32::from(u16::from_le_bytes([a, b])), 65_535.0),
            (ComponentType::U32, &[a, b, c, d]) => (u32::from_le_bytes([a, b, c, d]) as f32, 1.0),
            _ => return Some(f32::from_le_bytes(bytes.try_into().ok()?)),
        };
        Some(if self.normalized { (number / most).max(-1.0) } else { number })
    }
}

fn bytes_of(buffer: &Buffer, blob: &mut Option<Vec<u8>>, folder: &Path) -> Result<Vec<u8>, Cause> {
    let whole = |bytes: Vec<u8>| {
        if (bytes.len() as u64) < buffer.byte_length.0 { Err(Cause::CutOff) } else { Ok(bytes) }
    };
    let Some(uri) = &buffer.uri else { return whole(blob.take().unwrap_or_default()) };
    if let Some((_, encoded)) = uri.strip_prefix("data:").and_then(|data| data.split_once(',')) {
        return whole(BASE64_STANDARD.decode(encoded).map_err(Cause::damaged)?);
    }
    let path = folder.join(unescaped(uri).replace('\\', "/"));
    read_file(&path).and_then(whole).map_err(|cause| Cause::Companion(Box::new(cause.at(&path))))
}

/// Turns `%20` into a space, and so on.
fn unescaped(uri: &str) -> String {
    let mut pieces = uri.split('%');
    let mut bytes = Vec::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        let escape = piece.split_at_checked(2);
        let escape = escape.and_then(|(hex, rest)| Some((u8::from_str_radix(hex, 16).ok()?, rest)));
        let (byte, rest) = escape.unwrap_or((b'%', piece));
        bytes.push(byte);
        bytes.extend(rest.bytes());
    }
    String::from_utf8_lossy(&bytes).into_owned()
}
