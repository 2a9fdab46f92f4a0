//! Gives temporaries their registers and lays instructions out as words of four floats.
//!
//! `fx_values` holds the typed values, then the tape with its constants in among it, and at its
//! very end a directory, read backward. Address 0 is nothing, 1 the latest result, those below
//! [`FIRST_VALUE`] are registers, and the rest are words of `fx_values`. An instruction is its
//! operation plus [`OPERATIONS`] times its first result's address, three or more operands, and its
//! other results, padded to whole words.

use rustc_hash::FxHashMap;

use super::code::{Cell, Code, Instruction};
use super::resources::Resources;
use crate::compile::MOST_UNIFORMS;

pub const WORDS: usize = MOST_UNIFORMS;
pub const MOST_INSTRUCTIONS: usize = WORDS;
pub const OPERATIONS: usize = 4096;

/// The addresses: nothing, the latest result, temporaries, what branches gave, and values.
const NOTHING: usize = 0;
const LATEST: usize = 1;
const FIRST_TEMPORARY: usize = 2;
pub const FIRST_SEEN: usize = FIRST_TEMPORARY + 38;
pub const FIRST_VALUE: usize = FIRST_SEEN + 50;

type Word = [f32; 4];

/// Where the loads start and end, and where the other instructions do.
type Spans = [usize; 4];

/// The directory: the two stages' spans; the colour, alpha, clip and position; and the varyings.
/// Each stage's roots are in that order but for the position, which is last.
pub fn pass(resources: &Resources, vertex: &Code, fragment: &Code) -> Option<Vec<Word>> {
    let mut tape = Tape::new(resources, &[vertex, fragment]);
    let (vertex, fragment) = (tape.stage(vertex, true)?, tape.stage(fragment, true)?);
    let mut pixel: Vec<usize> = fragment.roots.iter().map(|root| root.address).collect();
    pixel.resize_with(3, || tape.constant([0.0; 4]));
    let (position, varyings) = vertex.roots.split_last()?;
    let corner = [position].into_iter().chain(varyings).map(|root| root.address);
    let directory = vertex.spans.into_iter().chain(fragment.spans).chain(pixel).chain(corner);
    tape.finish(&directory.collect::<Vec<_>>())
}

/// The directory has two words for each tile: the spans that it needs, then its result and width.
pub fn tiles(resources: &Resources, code: &Code, widths: &[u8]) -> Option<Vec<Word>> {
    let mut tape = Tape::new(resources, &[code]);
    let Written { spans: [first, loaded, ..], starts, roots } = tape.stage(code, false)?;
    let entries = code.roots.iter().zip(roots).zip(widths).flat_map(|((root, placed), &width)| {
        let (start, end) = (starts[code.loads.len() + root.start], placed.ready_at);
        [first, loaded.min(end), start, end, placed.address, width.into(), 0, 0]
    });
    tape.finish(&entries.collect::<Vec<_>>())
}

struct Tape {
    first_word: usize,
    words: Vec<Word>,
    constants: FxHashMap<[u32; 4], usize>,
}

#[derive(Clone, Copy, Default)]
struct Placed {
    address: usize,
    /// The word after the instruction that defines it.
    ready_at: usize,
}

struct Written {
    spans: Spans,
    /// The first word of each load and instruction, and then the end.
    starts: Vec<usize>,
    roots: Vec<Placed>,
}

impl Tape {
    fn new(resources: &Resources, stages: &[&Code]) -> Self {
        let first_word = resources.slots.uniforms.len();
        let mut tape = Self { first_word, words: Vec::new(), constants: FxHashMap::default() };
        for code in stages {
            let operands = code.instructions.iter().flat_map(|instruction| &instruction.operands);
            for cell in operands.chain(code.roots.iter().map(|root| &root.cell)) {
                if let Cell::Constant(numbers) = *cell {
                    tape.constant(numbers);
                }
            }
        }
        tape
    }

    fn next_word(&self) -> usize {
        self.first_word + self.words.len()
    }

    fn constant(&mut self, numbers: Word) -> usize {
        let next = FIRST_VALUE + self.next_word();
        *self.constants.entry(numbers.map(f32::to_bits)).or_insert_with(|| {
            self.words.push(numbers);
            next
        })
    }

    /// Unless `roots_last`, a root is good only when it has just been made.
    fn stage(&mut self, code: &Code, roots_last: bool) -> Option<Written> {
        let all: Vec<&Instruction> = code.loads.iter().chain(&code.instructions).collect();
        let last_uses = last_uses(&all, code, roots_last);
        let mut placed = vec![Placed::default(); last_uses.len()];
        // For each register, the last instruction that reads what it holds.
        let mut busy_until = [None; FIRST_SEEN - FIRST_TEMPORARY];
        let (mut starts, mut latest) = (vec![self.next_word()], None);
        for (index, Instruction { operation, operands, results }) in all.into_iter().enumerate() {
            let ready_at = self.next_word() + word_count(operands.len(), results.len());
            for (order, cell) in results.iter().enumerate() {
                let Cell::Temporary(temporary) = *cell else { continue };
                placed[temporary] = Placed { address: LATEST, ready_at };
                if order > 0 || last_uses[temporary] > index + 1 {
                    let is_free = |until: &Option<usize>| until.is_none_or(|until| until < index);
                    let free = busy_until.iter().position(is_free)?;
                    busy_until[free] = Some(last_uses[temporary].max(index));
                    placed[temporary].address = FIRST_TEMPORARY + free;
                }
            }
            let address = |cell: &Cell| self.place(cell, &placed).address;
            let read = |cell| if latest == Some(cell) { LATEST } else { address(cell) };
            let mut numbers = vec![operation + OPERATIONS * address(&results[0])];
            numbers.extend(operands.iter().map(read));
            numbers.resize(numbers.len().max(4), NOTHING);
            numbers.extend(results[1..].iter().map(address));
            self.words.extend(numbers.chunks(4).map(word));
            latest = results.first().filter(|cell| matches!(cell, Cell::Temporary(_)));
            starts.push(ready_at);
        }
        let loaded = starts[code.loads.len()];
        let roots = code.roots.iter().map(|root| self.place(&root.cell, &placed)).collect();
        Some(Written { spans: [starts[0], loaded, loaded, self.next_word()], starts, roots })
    }

    fn place(&self, cell: &Cell, temporaries: &[Placed]) -> Placed {
        let address = match *cell {
            Cell::Temporary(temporary) => return temporaries[temporary],
            Cell::Register(register) => register,
            Cell::Value(index) => FIRST_VALUE + index,
            Cell::Constant(numbers) => self.constants[&numbers.map(f32::to_bits)],
        };
        Placed { address, ready_at: 0 }
    }

    fn finish(mut self, directory: &[usize]) -> Option<Vec<Word>> {
        let room = WORDS.checked_sub(self.next_word() + directory.len().div_ceil(4))?;
        self.words
            .extend(std::iter::repeat_n([0.0; 4], room).chain(directory.chunks(4).map(word).rev()));
        Some(self.words)
    }
}

/// For each temporary, the last of `all` that reads it.
fn last_uses(all: &[&Instruction], code: &Code, roots_last: bool) -> Vec<usize> {
    let mut last_uses = vec![0; all.iter().map(|instruction| instruction.results.len()).sum()];
    let operands = all.iter().enumerate().flat_map(|(index, instruction)| {
        instruction.operands.iter().map(move |cell| (index, cell))
    });
    let roots = code.roots.iter().filter(|_| roots_last).map(|root| (all.len(), &root.cell));
    for (index, cell) in operands.chain(roots) {
        if let Cell::Temporary(temporary) = *cell {
            last_uses[temporary] = index;
        }
    }
    last_uses
}

pub fn word_count(operands: usize, results: usize) -> usize {
    (operands.max(3) + results).div_ceil(4)
}

/// Each number is the mantissa of an ordinary float, which no driver will flush to zero.
fn word(numbers: &[usize]) -> Word {
    std::array::from_fn(|lane| ((1 << 23) + numbers.get(lane).unwrap_or(&0)) as f32)
}
