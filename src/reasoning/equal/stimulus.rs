//! The inputs of the seeded runs.
//!
//! Evenly random inputs find few faults of a real machine. They reset a counter long before it carries, never make two
//! wide numbers equal, and seldom ripple a carry far. So each input has a habit, which it keeps for a spell of steps.

use rand::{Rng as _, SeedableRng as _};
use rand_pcg::Pcg64Mcg;

use super::bounds::Bounds;
use crate::rules::trace::Signal;

/// The runs take turns at these lengths of spell. Every second run keeps its habits to the end.
const SPELLS: [usize; 4] = [8, usize::MAX, 64, usize::MAX];

/// A row that is out of bounds is drawn again up to so many times.
const MOST_DRAWS: usize = 1000;

#[derive(Clone, Copy)]
enum Habit {
    Even,
    /// One bit in eight is set.
    Sparse,
    /// One bit in eight is clear.
    Dense,
    Off,
    On,
    /// It is 0, but for about one step in 32.
    Rare,
    /// It keeps a number for about 16 steps.
    Held,
    /// It goes up by one in each step.
    Counting,
    /// It is at or beside a power of two, or the complement of such a number.
    Corner,
    /// It is the number that some input last had, or its complement, at times with one bit changed.
    Echo,
    /// It comes back to a few numbers, as the address of a memory must if what was written is to be read.
    Revisiting,
}

/// An input of one bit is mostly a switch, such as a reset, which must often stay as it is.
const HABITS_OF_A_SWITCH: [Habit; 8] =
    [Habit::Even, Habit::Even, Habit::Off, Habit::Off, Habit::On, Habit::Rare, Habit::Dense, Habit::Held];

const HABITS_OF_A_NUMBER: [Habit; 16] = {
    use Habit::*;
    [Even, Even, Even, Sparse, Dense, Off, On, Rare, Held, Counting, Corner, Corner, Echo, Echo, Revisiting, Revisiting]
};

/// The inputs of one run, step after step. They depend only on the run's number, the inputs' bits and the bounds.
pub struct Stimulus<'a> {
    inputs: &'a [Signal],
    bounds: &'a Bounds,
    /// What is left of the rows with which every run begins.
    lead_in: &'a [Vec<u64>],
    random: Pcg64Mcg,
    habits: Vec<Habit>,
    /// The numbers that inputs come back to in this run.
    favourites: [u64; 4],
    row: Vec<u64>,
    spell: usize,
    steps_left_in_spell: usize,
    /// Whether no row within bounds could be found, which ends the run.
    is_over: bool,
}

impl<'a> Stimulus<'a> {
    pub fn new(inputs: &'a [Signal], bounds: &'a Bounds, run: usize) -> Self {
        let mut random = Pcg64Mcg::seed_from_u64(run as u64);
        Self {
            inputs,
            bounds,
            lead_in: &bounds.lead_in,
            favourites: std::array::from_fn(|_| random.next_u64()),
            random,
            habits: vec![Habit::Even; inputs.len()],
            row: vec![0; inputs.len()],
            spell: SPELLS[run % SPELLS.len()],
            steps_left_in_spell: 0,
            is_over: false,
        }
    }

    pub fn rows(mut self, steps: usize) -> Vec<Vec<u64>> {
        let next_row = |_| {
            self.advance();
            self.row.clone()
        };
        (0..steps).map(next_row).collect()
    }

    /// The number of each input in the step that was last advanced to.
    pub fn row(&self) -> &[u64] {
        &self.row
    }

    pub fn advance(&mut self) {
        if let Some(row) = self.lead_in.split_off_first() {
            return self.row.copy_from_slice(row);
        }
        if self.is_over {
            return;
        }
        for _ in 0..MOST_DRAWS {
            self.draw_row();
            if self.bounds.admit(&self.row) {
                return;
            }
            // The same habits might never lead within bounds.
            self.steps_left_in_spell = 0;
        }
        self.is_over = true;
    }

    fn draw_row(&mut self) {
        if self.steps_left_in_spell == 0 {
            self.choose_habits();
            self.steps_left_in_spell = self.spell;
        }
        self.steps_left_in_spell -= 1;
        for input in 0..self.inputs.len() {
            self.row[input] = self.next_number(input) & self.inputs[input].mask;
        }
        for &(input, [least, greatest]) in &self.bounds.ranges {
            let number = self.row[input];
            if number < least || number > greatest {
                self.row[input] = (least + number % (greatest.saturating_sub(least) + 1)) & self.inputs[input].mask;
            }
        }
    }

    fn choose_habits(&mut self) {
        // In a machine with many inputs, some faults need nearly all of them to do the same.
        let shared_choice = self.random.next_u64();
        let is_shared = self.random.next_u64().is_multiple_of(8);
        for (habit, input) in self.habits.iter_mut().zip(self.inputs) {
            let habits: &[Habit] = if input.mask.is_power_of_two() { &HABITS_OF_A_SWITCH } else { &HABITS_OF_A_NUMBER };
            let choice = if is_shared { shared_choice } else { self.random.next_u64() };
            *habit = habits[(choice % habits.len() as u64) as usize];
        }
    }

    fn next_number(&mut self, input: usize) -> u64 {
        let mask = self.inputs[input].mask;
        let mut draw = || self.random.next_u64();
        let width = u64::from(u64::BITS - mask.leading_zeros());
        match self.habits[input] {
            Habit::Even => draw(),
            Habit::Sparse => draw() & draw() & draw(),
            Habit::Dense => draw() | draw() | draw(),
            Habit::Off => 0,
            Habit::On => mask,
            Habit::Rare if draw().is_multiple_of(32) => draw(),
            Habit::Rare => 0,
            Habit::Held if draw().is_multiple_of(16) => draw(),
            Habit::Held => self.row[input],
            // With the bits between its own set, the carry passes over them.
            Habit::Counting => (self.row[input] | !mask).wrapping_add(1),
            Habit::Corner => {
                let power: u64 = 1 << (draw() % width);
                [0, power, power - 1, power + 1, mask, !power, !(power - 1), mask - 1][(draw() % 8) as usize]
            }
            Habit::Echo => {
                let number = self.row[(draw() % self.row.len() as u64) as usize];
                let one_bit: u64 = 1 << (draw() % width);
                number ^ [0, 0, 0, one_bit, one_bit, one_bit, mask, !one_bit][(draw() % 8) as usize]
            }
            // A number that is one bit away shows a memory in which two addresses share a cell.
            Habit::Revisiting => {
                let number = self.favourites[(draw() % 4) as usize];
                if draw().is_multiple_of(4) { number ^ (1 << (draw() % width)) } else { number }
            }
        }
    }
}
