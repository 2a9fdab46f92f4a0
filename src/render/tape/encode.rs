//! Allocates registers, and encodes instructions as words of four floats.
//!
//! `fx_values` holds the typed values, then the tape with its constants in among it, and at its
//! very end a directory, read backward. Address 0 is nothing, 1 the latest result, those below
//! [`FIRST_VALUE`] are registers, and the rest are words of `fx_values`. An instruction is its
//! operation plus [`OPERATIONS`] times its first result's address, three or more operands, and its
//! other results, padded to whole words.

use rustc_hash::FxHashMap;

use super::code::{Cell, Code, Instruction};
use super::resources::Resources;
use super::taps::Tap;
use crate::compile::MAX_UNIFORMS;

pub const WORDS: usize = MAX_UNIFORMS;
/// Before those that nothing reads are dropped.
pub const MAX_INSTRUCTIONS: usize = 2 * WORDS;
pub const OPERATIONS: usize = 4096;

/// The addresses: nothing, the latest result, temporaries, branch results, and values. Temporaries
/// also take what the branches leave.
const NOTHING: usize = 0;
const LATEST: usize = 1;
const FIRST_TEMPORARY: usize = 2;
pub const FIRST_BRANCH_RESULT: usize = FIRST_TEMPORARY + 38;
pub const FIRST_VALUE: usize = FIRST_BRANCH_RESULT + 50;

type Word = [f32; 4];

/// Where the loads start and end, and where the other instructions do.
type Spans = [usize; 4];

/// The directory: the two stages' spans, the fragment stage's roots, and the vertex stage's.
pub fn pass(resources: &Resources, vertex: &Code, fragment: &Code) -> Option<Vec<Word>> {
    let mut tape = Tape::new(resources, &[vertex, fragment]);
    let mut whole = |code: &Code| tape.stage(code, code.length());
    let (vertex, fragment) = (whole(vertex)?, whole(fragment)?);
    let roots = fragment.roots.iter().chain(&vertex.roots).map(|root| root.address);
    tape.finish(&Vec::from_iter(vertex.spans.into_iter().chain(fragment.spans).chain(roots)))
}

/// The directory holds only the spans, as each root is tapped where it is made.
pub fn tiles(resources: &Resources, code: &Code, widths: &[u8]) -> Option<(Vec<Word>, Vec<Tap>)> {
    let mut tape = Tape::new(resources, &[code]);
    // A root that is loaded must outlive the other loads.
    let Written { spans, roots } = tape.stage(code, code.loads.len() + 1)?;
    let tap = |(root, &width): (Placed, &u8)| Tap {
        ready_at: root.ready_at,
        address: root.address,
        width,
    };
    Some((tape.finish(&spans)?, roots.into_iter().zip(widths).map(tap).collect()))
}

#[derive(Default)]
struct Tape {
    first_word: usize,
    words: Vec<Word>,
    constants: FxHashMap<[u32; 4], usize>,
    /// The word of each label of the stage that is being written.
    labels: FxHashMap<usize, usize>,
}

#[derive(Clone, Copy, Default)]
struct Placed {
    address: usize,
    /// The word after the instruction that defines it.
    ready_at: usize,
}

struct Written {
    spans: Spans,
    roots: Vec<Placed>,
}

impl Tape {
    fn new(resources: &Resources, stages: &[&Code]) -> Self {
        let first_word = resources.slots.uniforms.len();
        let mut tape = Self { first_word, ..Self::default() };
        for code in stages {
            let operands = code.instructions.iter().flat_map(|instruction| &instruction.operands);
            for cell in operands.chain(&code.roots) {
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

    /// The roots stay good up to the instruction `roots_until`, counting loads. One that is made
    /// later is good only at once.
    fn stage(&mut self, code: &Code, roots_until: usize) -> Option<Written> {
        let all: Vec<&Instruction> = code.loads.iter().chain(&code.instructions).collect();
        let last_uses = last_uses(&all, code, roots_until);
        let mut placed = vec![Placed::default(); last_uses.len()];
        // For each register, the last instruction that reads what it holds.
        let mut busy_until = vec![None; code.registers.saturating_sub(FIRST_TEMPORARY)];
        let mut at = self.next_word();
        for Instruction { operands, results, .. } in &all {
            match results[0] {
                Cell::Register(register) => {
                    busy_until[register - FIRST_TEMPORARY] = Some(usize::MAX)
                }
                Cell::Label(label) => _ = self.labels.insert(label, at),
                _ => {}
            }
            at += word_count(operands.len(), results.len());
        }
        let (start, mut loaded, mut latest) = (self.next_word(), self.next_word(), None);
        for (index, Instruction { operation, operands, results, .. }) in all.into_iter().enumerate()
        {
            let ready_at = self.next_word() + word_count(operands.len(), results.len());
            for (order, cell) in results.iter().enumerate() {
                // One that is written again keeps its register.
                let is_new = |&temporary: &usize| placed[temporary].address == NOTHING;
                let Some(temporary) = cell.temporary().filter(is_new) else { continue };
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
            let kept_at =
                if let Cell::Label(_) = results[0] { NOTHING } else { address(&results[0]) };
            let mut numbers = vec![operation + OPERATIONS * kept_at];
            numbers.extend(operands.iter().map(read));
            numbers.resize(numbers.len().max(4), NOTHING);
            numbers.extend(results[1..].iter().map(address));
            self.words.extend(numbers.chunks(4).map(word));
            latest = results.first().filter(|cell| matches!(cell, Cell::Temporary(_)));
            if index < code.loads.len() {
                loaded = ready_at;
            }
        }
        let roots = code.roots.iter().map(|root| self.place(root, &placed)).collect();
        Some(Written { spans: [start, loaded, loaded, self.next_word()], roots })
    }

    fn place(&self, cell: &Cell, temporaries: &[Placed]) -> Placed {
        let address = match *cell {
            Cell::Temporary(temporary) => return temporaries[temporary],
            Cell::Register(register) => register,
            Cell::Value(index) => FIRST_VALUE + index,
            Cell::Label(label) => FIRST_VALUE + self.labels[&label],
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

/// For each temporary, the last of `all` that needs its register.
fn last_uses(all: &[&Instruction], code: &Code, roots_until: usize) -> Vec<usize> {
    // The first and the last instruction that names each.
    let mut spans: Vec<Option<[usize; 2]>> = vec![None; code.temporaries];
    let mut placed_labels = FxHashMap::default();
    for (index, Instruction { operands, results, .. }) in all.iter().enumerate() {
        for temporary in operands.iter().chain(results).filter_map(Cell::temporary) {
            spans[temporary].get_or_insert([index; 2])[1] = index;
        }
        if let [Cell::Label(label)] = results[..] {
            placed_labels.insert(label, index);
        } else if let [_, Cell::Label(label)] = operands[..]
            && let Some(&start) = placed_labels.get(&label)
        {
            // The next iteration needs again whatever this one took from before the loop.
            let entering = spans.iter_mut().flatten().filter(|it| it[0] < start && it[1] > start);
            entering.for_each(|span| span[1] = index);
        }
    }
    let mut last_uses = Vec::from_iter(spans.iter().map(|span| span.map_or(0, |it| it[1])));
    for root in code.roots.iter().filter_map(Cell::temporary) {
        last_uses[root] = last_uses[root].max(roots_until);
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
