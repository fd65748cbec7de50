//! What a running computer shows of itself: where it is in its program, and what it has typed.
//!
//! A machine counts as a computer if it holds a program chip. Its outputs are known by the names that the Engine's
//! computer gives them.

use std::sync::Arc;

use super::run::{Run, Side};
use crate::rules::board::{Chip, Piece, chips_used_by};
use crate::rules::level::Level;
use crate::rules::text::letter_of;

/// The paper holds only so many of the latest letters.
const MOST_LETTERS: usize = 200;

/// The program chips that the machine uses, with those on its own board first. Of a build level they are only the
/// player's.
fn program_chips(level: &Level) -> Vec<Arc<Chip>> {
    let fixed: &[Piece] = if level.task.is_some() { &[] } else { &level.board.fixed };
    let pieces = || level.solution.iter().flatten().chain(fixed);
    let mut deeper = chips_used_by(pieces());
    let mut chips: Vec<_> = pieces().filter_map(|piece| deeper.remove(&piece.chip.as_ref()?.name)).collect();
    chips.extend(deeper.into_values());
    chips.retain(|chip| chip.program.is_some());
    chips
}

#[derive(Default)]
pub struct Console {
    programs: Vec<Arc<Chip>>,
    /// The letters that have been typed, each with its step.
    paper: Vec<(u64, char)>,
    /// The step that was on show when the run was last looked at.
    step: u64,
}

impl Console {
    /// The program chips in use. The output `pc` is taken to be the address of the first.
    pub fn programs(&self) -> &[Arc<Chip>] {
        &self.programs
    }

    /// The line of the first program that the step on show carries out. There is none past the program's end.
    pub fn present_line(&self, run: &Run) -> Option<usize> {
        let program = self.programs.first()?.program.as_ref()?;
        program.lines.get(usize::try_from(run.output("pc")?).ok()?).copied()
    }

    pub fn has_halted(&self, run: &Run) -> bool {
        !self.programs.is_empty() && run.output("halt").is_some_and(|halt| halt != 0)
    }

    /// What has been typed up to the step on show, if the machine can type.
    pub fn typed(&self, run: &Run) -> Option<String> {
        if self.can_type(run) { Some(self.paper.iter().map(|&(_, letter)| letter).collect()) } else { None }
    }

    fn can_type(&self, run: &Run) -> bool {
        !self.programs.is_empty() && run.output("typed").is_some() && run.output("letter").is_some()
    }

    /// Takes in a change of the level, or of the step on show. A changed program starts from its beginning, and a
    /// computer that has halted is paused.
    pub fn follow(&mut self, level: &Level, run: &mut Run) {
        let programs = program_chips(level);
        if programs != self.programs {
            self.programs = programs;
            run.reset();
        }
        if run.is_running() && self.has_halted(run) {
            run.set_running(false);
            // A frame has many steps, so the run has gone on past the one in which it halted.
            let halts = run.history(Side::Output, "halt");
            let steps_halted = halts.iter().rev().take_while(|halt| halt.is_some_and(|halt| halt != 0)).count();
            run.back_to(run.step_number() + 1 - steps_halted as u64);
        }
        run.keep_every_step(self.can_type(run));
        self.read_the_letters(run);
    }

    fn read_the_letters(&mut self, run: &Run) {
        // The step that was on show may have been run again since, so it is read again too.
        let now = run.step_number();
        let first_unread = now.min(std::mem::replace(&mut self.step, now));
        self.paper.retain(|&(step, _)| step < first_unread);
        if self.can_type(run) {
            let [strobes, letters] = ["typed", "letter"].map(|name| run.history(Side::Output, name));
            let steps = now + 1 - strobes.len() as u64..;
            for ((step, strobe), letter) in steps.zip(strobes).zip(letters) {
                if step >= first_unread && strobe.is_some_and(|strobe| strobe != 0) {
                    self.paper.push((step, letter.and_then(letter_of).unwrap_or('·')));
                }
            }
            self.paper.drain(..self.paper.len().saturating_sub(MOST_LETTERS));
        }
    }
}
