//! Programs for the Engine's computer: from text to words, and from words to a chip of real pieces.
//!
//! `tokens` splits a line, `statement` reads what it says, and `assemble` gives the names their numbers. `instruction`
//! has the words that the computer understands, and `memory` lays them out in light.

mod assemble;
mod instruction;
mod memory;
mod statement;
#[cfg(test)]
mod tests;
mod tokens;

pub use assemble::{MOST_BYTES, Mistake, assemble};
pub use instruction::{DEVICES, MNEMONICS};
pub use tokens::without_comment;

use self::instruction::{Instruction, Verb};
use crate::rules::board::{Chip, Label, Program};

/// The chip whose memory holds the program `text`, or all the mistakes in that, of which there is then at least one.
pub fn program_chip(name: Label, text: &str) -> Result<Chip, Vec<Mistake>> {
    let (lines, words): (Vec<usize>, Vec<_>) = assemble(text)?.into_iter().unzip();
    Ok(memory::chip(name, &words).with_program(Program { text: with_plain_line_ends(text), lines, is_draft: false }))
}

/// The chip of a text that is still being written. If that has mistakes it is kept as a draft, whose memory holds
/// only a halt. Only a text that is too long to keep is refused.
pub fn program_or_draft(name: Label, text: &str) -> Result<Chip, Mistake> {
    assemble::check_length(text)?;
    Ok(program_chip(name.clone(), text).unwrap_or_else(|_| {
        let draft = Program { text: with_plain_line_ends(text), lines: Vec::new(), is_draft: true };
        memory::chip(name, &[Instruction::new(Verb::Halt, 0)]).with_program(draft)
    }))
}

fn with_plain_line_ends(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}
