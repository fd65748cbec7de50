//! Runs a program on the CPU.

use fearless_simd::{Level, Simd, SimdFrom as _, dispatch, u64x8};

use super::block::{Block, VECTOR_WORDS, vectors_for};
use super::program::{Held, Instruction, Operation, Program};

/// The alignment keeps a vector from lying across two cache lines.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Vector([u64; VECTOR_WORDS]);

impl Vector {
    #[inline(always)]
    fn load<S: Simd>(&self, simd: S) -> u64x8<S> {
        u64x8::simd_from(simd, self.0)
    }
}

pub struct Evaluator<'a> {
    program: &'a Program,
    /// The slots, one after another.
    vectors: Vec<Vector>,
    vectors_in_a_slot: usize,
    /// Room for the values that [`Self::feed_back`] moves.
    moving: Vec<Vector>,
    /// The widest vector instructions that this processor has.
    level: Level,
}

impl<'a> Evaluator<'a> {
    /// It works out at least the first `lanes` lanes, and the fewer the faster. Every variable starts at 0, and keeps
    /// its value from one run to the next.
    pub fn new(program: &'a Program, lanes: usize) -> Self {
        let vectors_in_a_slot = vectors_for(lanes);
        let vectors = vec![Vector([0; VECTOR_WORDS]); program.slot_count * vectors_in_a_slot];
        Self { program, vectors, vectors_in_a_slot, moving: Vec::new(), level: Level::new() }
    }

    pub fn set_variable(&mut self, index: usize, block: &Block) {
        for (vector, words) in self.variable(index).iter_mut().zip(block.0.as_chunks().0) {
            vector.0 = *words;
        }
    }

    /// Sets one word of a variable, which is 64 of its lanes.
    pub fn set_word(&mut self, index: usize, word: usize, bits: u64) {
        self.variable(index)[word / VECTOR_WORDS].0[word % VECTOR_WORDS] = bits;
    }

    pub fn run(&mut self) {
        let (instructions, vectors) = (&self.program.instructions, &mut self.vectors);
        // The function is compiled for each length of slot and each kind of processor.
        match self.vectors_in_a_slot {
            1 => dispatch!(self.level, simd => execute::<1>(simd, instructions, vectors)),
            2 => dispatch!(self.level, simd => execute::<2>(simd, instructions, vectors)),
            4 => dispatch!(self.level, simd => execute::<4>(simd, instructions, vectors)),
            _ => dispatch!(self.level, simd => execute::<8>(simd, instructions, vectors)),
        }
    }

    /// One of the program's results, as the last run left it. The lanes that were not worked out are 0.
    pub fn result(&self, index: usize) -> Block {
        let mut block = Block::of(false);
        for (words, vector) in block.0.as_chunks_mut().0.iter_mut().zip(self.value(self.program.results[index])) {
            *words = vector.0;
        }
        block
    }

    /// Makes the last `count` results the values of the last `count` variables, as a clock does with registers.
    pub fn feed_back(&mut self, count: usize) {
        // A result may be in the slot of one of those variables, so all are read before any is written.
        let mut moving = std::mem::take(&mut self.moving);
        moving.clear();
        for &result in &self.program.results[self.program.results.len() - count..] {
            moving.extend(self.value(result));
        }
        let start = Program::slot_of_variable(self.program.variable_count - count) * self.vectors_in_a_slot;
        self.vectors[start..][..moving.len()].copy_from_slice(&moving);
        self.moving = moving;
    }

    fn variable(&mut self, index: usize) -> &mut [Vector] {
        &mut self.vectors[Program::slot_of_variable(index) * self.vectors_in_a_slot..][..self.vectors_in_a_slot]
    }

    fn value(&self, held: Held) -> impl Iterator<Item = Vector> {
        let flips = if held.is_inverted { u64::MAX } else { 0 };
        let slot = &self.vectors[held.slot as usize * self.vectors_in_a_slot..][..self.vectors_in_a_slot];
        slot.iter().map(move |vector| Vector(vector.0.map(|word| word ^ flips)))
    }
}

/// Each operation has a loop of its own, so that it is chosen once for a whole slot.
#[inline(always)]
fn execute<const LENGTH: usize>(simd: impl Simd, instructions: &[Instruction], vectors: &mut [Vector]) {
    let (slots, _) = vectors.as_chunks_mut::<LENGTH>();
    for instruction in instructions {
        let indices = [instruction.to as usize, instruction.left as usize, instruction.right as usize];
        let [to, left, right] = slots.get_disjoint_mut(indices).expect("an instruction has three different slots");
        match instruction.operation {
            Operation::And => {
                for index in 0..LENGTH {
                    to[index].0 = (left[index].load(simd) & right[index].load(simd)).into();
                }
            }
            Operation::AndNot => {
                for index in 0..LENGTH {
                    to[index].0 = (left[index].load(simd) & !right[index].load(simd)).into();
                }
            }
            Operation::Or => {
                for index in 0..LENGTH {
                    to[index].0 = (left[index].load(simd) | right[index].load(simd)).into();
                }
            }
            Operation::Xor => {
                for index in 0..LENGTH {
                    to[index].0 = (left[index].load(simd) ^ right[index].load(simd)).into();
                }
            }
        }
    }
}
