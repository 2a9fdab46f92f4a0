//! Gives temporaries their registers and lays instructions out as words of four floats.
//!
//! `fx_values` holds the typed values, then the tape with its constants in among it, and at its
//! very end a directory, read backward. An address below [`REGISTERS`] is a register; above, it is
//! a word of `fx_values`. An instruction is its operation plus [`OPERATIONS`] times its first
//! result's register, three or more operands, and its other results, padded to whole words.

use rustc_hash::FxHashMap;

use super::assemble::{Cell, Instruction, Resources, cell_count};
use crate::compile::MOST_UNIFORMS;
use crate::types::SceneInput;

pub const WORDS: usize = MOST_UNIFORMS;
pub const MOST_INSTRUCTIONS: usize = WORDS;
pub const OPERATIONS: usize = 4096;
pub const VARYINGS: usize = 6;

/// The registers: scene inputs, varyings, temporaries, and what branches gave.
pub const FIRST_VARYING: usize = 26;
const FIRST_TEMPORARY: usize = FIRST_VARYING + VARYINGS;
pub const FIRST_SEEN: usize = FIRST_TEMPORARY + 40;
pub const REGISTERS: usize = FIRST_SEEN + 50;

type Word = [f32; 4];

pub fn scene_register(input: SceneInput) -> usize {
    SceneInput::ALL
        .iter()
        .take_while(|&&other| other != input)
        .map(|other| cell_count(&other.ty().into()))
        .sum()
}

/// The directory: the two stages' starts and ends; the colour, alpha, clip and position; and the
/// varyings. Each stage comes with its results, in that order but for the position, which is last.
pub fn pass(
    resources: &Resources,
    stages: [(Vec<Instruction>, Vec<Cell>); 2],
    moves: bool,
) -> Option<Vec<Word>> {
    let [(vertex, mut corner), (fragment, mut pixel)] = stages;
    if !moves {
        corner.push(Cell::Register(scene_register(SceneInput::Position)));
    }
    pixel.resize(3, Cell::Constant([0.0; 4]));
    let mut tape = Tape::new(resources, [&vertex, &fragment], corner.iter().chain(&pixel));
    let (vertex_span, corner) = tape.stage(&vertex, &corner, true)?;
    let (fragment_span, pixel) = tape.stage(&fragment, &pixel, true)?;
    let (position, varyings) = corner.split_last()?;
    let spans = vertex_span.into_iter().chain(fragment_span);
    let addresses = pixel.iter().chain([position]).chain(varyings).map(|result| result.address);
    tape.finish(&spans.chain(addresses).collect::<Vec<_>>())
}

/// The directory has a word for each tile: where the tape starts, where this tile stops, and its result.
pub fn tiles(resources: &Resources, code: &[Instruction], results: &[Cell]) -> Option<Vec<Word>> {
    let mut tape = Tape::new(resources, [code, &[]], results.iter());
    let ([start, _], results) = tape.stage(code, results, false)?;
    tape.finish(
        &results
            .iter()
            .flat_map(|result| [start, result.ready_at.max(start), result.address, 0])
            .collect::<Vec<_>>(),
    )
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

impl Tape {
    fn new<'a>(
        resources: &Resources,
        stages: [&'a [Instruction]; 2],
        results: impl Iterator<Item = &'a Cell>,
    ) -> Self {
        let mut tape = Self {
            first_word: resources.slots.uniforms.len(),
            words: Vec::new(),
            constants: FxHashMap::default(),
        };
        for cell in stages
            .into_iter()
            .flatten()
            .flat_map(|instruction| &instruction.operands)
            .chain(results)
        {
            if let Cell::Constant(numbers) = *cell {
                tape.constants.entry(numbers.map(f32::to_bits)).or_insert_with(|| {
                    tape.words.push(numbers);
                    tape.first_word + tape.words.len() - 1
                });
            }
        }
        tape
    }

    fn next_word(&self) -> usize {
        self.first_word + self.words.len()
    }

    /// Writes instructions, and gives where they start and end, and where each result is. Unless
    /// `results_last`, a result is good only when it has just been made.
    fn stage(
        &mut self,
        code: &[Instruction],
        results: &[Cell],
        results_last: bool,
    ) -> Option<([usize; 2], Vec<Placed>)> {
        let mut last_use = vec![0; code.iter().map(|instruction| instruction.results.len()).sum()];
        let uses = code.iter().enumerate().flat_map(|(index, instruction)| {
            instruction.operands.iter().map(move |cell| (index, cell))
        });
        for (index, cell) in
            uses.chain(results.iter().filter(|_| results_last).map(|cell| (code.len(), cell)))
        {
            if let Cell::Temporary(temporary) = *cell {
                last_use[temporary] = index;
            }
        }
        let start = self.next_word();
        let mut placed = vec![Placed::default(); last_use.len()];
        // For each register, the last instruction that reads what it holds.
        let mut busy_until = [None; FIRST_SEEN - FIRST_TEMPORARY];
        for (index, instruction) in code.iter().enumerate() {
            let ready_at = self.next_word()
                + word_count(instruction.operands.len(), instruction.results.len());
            for cell in &instruction.results {
                if let Cell::Temporary(temporary) = *cell {
                    let free = busy_until
                        .iter()
                        .position(|until| until.is_none_or(|until| until < index))?;
                    busy_until[free] = Some(last_use[temporary].max(index));
                    placed[temporary] = Placed { address: FIRST_TEMPORARY + free, ready_at };
                }
            }
            let address = |cell: &Cell| self.place(cell, &placed).address;
            let mut numbers =
                vec![instruction.operation + OPERATIONS * address(&instruction.results[0])];
            numbers.extend(instruction.operands.iter().map(address));
            numbers.resize(numbers.len().max(4), 0);
            numbers.extend(instruction.results[1..].iter().map(address));
            self.words.extend(numbers.chunks(4).map(word));
        }
        Some((
            [start, self.next_word()],
            results.iter().map(|cell| self.place(cell, &placed)).collect(),
        ))
    }

    fn place(&self, cell: &Cell, temporaries: &[Placed]) -> Placed {
        let address = match *cell {
            Cell::Temporary(temporary) => return temporaries[temporary],
            Cell::Register(register) => register,
            Cell::Value(index) => REGISTERS + index,
            Cell::Constant(numbers) => REGISTERS + self.constants[&numbers.map(f32::to_bits)],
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

pub fn word_count(operands: usize, results: usize) -> usize {
    (operands.max(3) + results).div_ceil(4)
}

/// Whole numbers this small are exact as floats.
fn word(numbers: &[usize]) -> Word {
    std::array::from_fn(|lane| numbers.get(lane).map_or(0.0, |&number| number as f32))
}
