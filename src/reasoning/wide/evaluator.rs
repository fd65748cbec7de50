//! Runs a program on the CPU.

use fearless_simd::{Level, dispatch};

use super::block::{Block, VECTOR_WORDS, vectors_for};
use super::program::{Held, Instruction, Operation, Program};

/// The alignment keeps a vector from lying across two cache lines.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Vector([u64; VECTOR_WORDS]);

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
        // The function is compiled for each length of slot and each kind of processor, and the compiler vectorises it.
        match self.vectors_in_a_slot {
            1 => dispatch!(self.level, _simd => execute::<1>(instructions, vectors)),
            2 => dispatch!(self.level, _simd => execute::<2>(instructions, vectors)),
            4 => dispatch!(self.level, _simd => execute::<4>(instructions, vectors)),
            _ => dispatch!(self.level, _simd => execute::<8>(instructions, vectors)),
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

#[inline(always)]
fn execute<const LENGTH: usize>(instructions: &[Instruction], vectors: &mut [Vector]) {
    let (slots, _) = vectors.as_chunks_mut::<LENGTH>();
    for instruction in instructions {
        let indices = [instruction.to as usize, instruction.left as usize, instruction.right as usize];
        let [to, left, right] = slots.get_disjoint_mut(indices).expect("an instruction has three different slots");
        match instruction.operation {
            Operation::And => combine(to, left, right, |left, right| left & right),
            Operation::AndNot => combine(to, left, right, |left, right| left & !right),
            Operation::Or => combine(to, left, right, |left, right| left | right),
            Operation::Xor => combine(to, left, right, |left, right| left ^ right),
        }
    }
}

#[inline(always)]
fn combine<const LENGTH: usize>(
    to: &mut [Vector; LENGTH],
    left: &[Vector; LENGTH],
    right: &[Vector; LENGTH],
    operation: impl Fn(u64, u64) -> u64,
) {
    for vector in 0..LENGTH {
        // All of a vector is read before any is written, so the compiler need not know that the slots are apart.
        let (mut words, right) = (left[vector].0, right[vector].0);
        let mut word = 0;
        while word < VECTOR_WORDS {
            words[word] = operation(words[word], right[word]);
            word += 1;
        }
        to[vector].0 = words;
    }
}
