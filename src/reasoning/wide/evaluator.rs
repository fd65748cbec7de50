//! Runs a program on the CPU.

use fearless_simd::{Level, dispatch};

use super::block::{Block, WORDS};
use super::program::{Instruction, Operation, Program};

pub struct Evaluator<'a> {
    program: &'a Program,
    slots: Vec<Block>,
    /// The widest vector instructions that this processor has.
    level: Level,
}

impl<'a> Evaluator<'a> {
    /// Every variable starts at 0, and keeps its value from one run to the next.
    pub fn new(program: &'a Program) -> Self {
        Self { program, slots: vec![Block::of(false); program.slot_count], level: Level::new() }
    }

    pub fn variable(&mut self, index: usize) -> &mut Block {
        &mut self.slots[Program::slot_of_variable(index)]
    }

    pub fn run(&mut self) {
        // The function is compiled once for each width of vector, and the compiler vectorises its loops.
        dispatch!(self.level, _simd => execute(&self.program.instructions, &mut self.slots));
    }

    /// One of the program's results, as the last run left it.
    pub fn result(&self, index: usize) -> Block {
        let result = self.program.results[index];
        let mut block = self.slots[result.slot as usize];
        if result.is_inverted {
            block.0.iter_mut().for_each(|word| *word = !*word);
        }
        block
    }
}

#[inline(always)]
fn execute(instructions: &[Instruction], slots: &mut [Block]) {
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
fn combine(to: &mut Block, left: &Block, right: &Block, operation: impl Fn(u64, u64) -> u64) {
    let mut word = 0;
    while word < WORDS {
        to.0[word] = operation(left.0[word], right.0[word]);
        word += 1;
    }
}
