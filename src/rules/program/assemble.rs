//! Turns the text of a program into its words, in two passes: the first finds the labels, and the second uses them.

use std::collections::BTreeMap;

use super::instruction::{DEVICES, Instruction, NUMBERS, Verb};
use super::statement::{Statement, Sum, split_labels, statement};
use super::tokens::{Token, tokens};
use crate::rules::text::{listed, quoted};

/// The longest text of a program. It leaves room for a full line of comment to each word.
pub const MOST_BYTES: usize = 65_536;
/// The names that mean something of their own in a value.
const RESERVED: [&str; 3] = ["a", "x", "if"];
const MOST_NAMES_OFFERED: usize = 6;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct Mistake {
    /// The first line is 1.
    pub line: usize,
    pub cause: String,
}

pub fn check_length(text: &str) -> Result<(), Mistake> {
    if text.len() > MOST_BYTES {
        let line = 1 + text.bytes().take(MOST_BYTES).filter(|&byte| byte == b'\n').count();
        return Err(Mistake { line, cause: "the text passes the limit of 65,536 bytes here".into() });
    }
    Ok(())
}

/// Each word of the program with the line that it comes from, or else the first mistake of each line that has any.
pub fn assemble(text: &str) -> Result<Vec<(usize, Instruction)>, Vec<Mistake>> {
    check_length(text).map_err(|mistake| vec![mistake])?;
    let mut assembler = Assembler::default();
    for (line, text) in (1..).zip(text.replace("\r\n", "\n").split(['\n', '\r'])) {
        if let Err(cause) = assembler.read(line, text) {
            assembler.mistakes.push(Mistake { line, cause });
        }
        if assembler.words.len() > NUMBERS as usize {
            return Err(vec![Mistake { line, cause: "the program passes the limit of 512 words here".into() }]);
        }
    }
    assembler.finish()
}

struct Definition {
    line: usize,
    /// A constant has none until the second pass comes to it.
    number: Option<i32>,
}

#[derive(Default)]
struct Assembler {
    names: BTreeMap<String, Definition>,
    constants: Vec<(usize, String, Sum)>,
    words: Vec<(usize, Instruction, Sum)>,
    mistakes: Vec<Mistake>,
}

impl Assembler {
    /// A line with a mistake still defines its names, so that the lines which use them are not blamed too.
    fn read(&mut self, line: usize, text: &str) -> Result<(), String> {
        let (tokens, outcome) = tokens(text);
        let (labels, tokens) = split_labels(&tokens);
        for label in labels {
            self.define(label, line, Some(self.words.len() as i32 % NUMBERS))?;
        }
        let statement = outcome.and_then(|()| statement(tokens));
        if let [Token::Name(name), Token::Sign('='), ..] = tokens {
            self.define(name, line, if statement.is_ok() { None } else { Some(0) })?;
        }
        match statement? {
            Statement::Constant(name, sum) => self.constants.push((line, name, sum)),
            Statement::Words(words) => self.words.extend(words.into_iter().map(|(word, sum)| (line, word, sum))),
        }
        Ok(())
    }

    fn define(&mut self, name: &str, line: usize, number: Option<i32>) -> Result<(), String> {
        if RESERVED.contains(&name) || address_of_device(name).is_some() {
            return Err(format!("{} has a meaning of its own; choose another name", quoted(name)));
        }
        if let Some(earlier) = self.names.get(name) {
            return Err(format!("{} is defined already, on line {}", quoted(name), earlier.line));
        }
        self.names.insert(name.into(), Definition { line, number });
        Ok(())
    }

    fn finish(mut self) -> Result<Vec<(usize, Instruction)>, Vec<Mistake>> {
        for (line, name, sum) in std::mem::take(&mut self.constants) {
            let number = Some(self.number_or_zero(line, &sum));
            self.names.insert(name, Definition { line, number });
        }
        let mut words = Vec::new();
        for (line, instruction, sum) in std::mem::take(&mut self.words) {
            if let Err(cause) = check_brackets(instruction, &sum) {
                self.mistakes.push(Mistake { line, cause });
            }
            let n = self.number_or_zero(line, &sum).rem_euclid(NUMBERS) as u16;
            words.push((line, Instruction { n, ..instruction }));
        }
        self.mistakes.sort_by_key(|mistake| mistake.line);
        self.mistakes.dedup_by_key(|mistake| mistake.line);
        if self.mistakes.is_empty() { Ok(words) } else { Err(self.mistakes) }
    }

    /// What `sum` comes to. If that cannot be told, it notes the mistake.
    fn number_or_zero(&mut self, line: usize, sum: &Sum) -> i32 {
        self.number_of(sum).unwrap_or_else(|cause| {
            self.mistakes.push(Mistake { line, cause });
            0
        })
    }

    fn number_of(&self, sum: &Sum) -> Result<i32, String> {
        let mut total = sum.number;
        for (sign, name) in &sum.names {
            total += sign * self.look_up(name)?;
        }
        if total.abs() >= NUMBERS {
            return Err(format!("this comes to {total}; the computer's numbers end at 511"));
        }
        Ok(total)
    }

    fn look_up(&self, name: &str) -> Result<i32, String> {
        let cited = quoted(name);
        match self.names.get(name) {
            Some(Definition { number: Some(number), .. }) => Ok(*number),
            Some(Definition { line, .. }) => {
                Err(format!("{cited} is only defined on line {line}; a constant can use those above it"))
            }
            None => {
                address_of_device(name).ok_or_else(|| format!("{cited} is not defined; {}", self.advice_on_names()))
            }
        }
    }

    /// A few names are offered, since one of them has probably been misspelt.
    fn advice_on_names(&self) -> String {
        let advice = "put it before a colon as a label, or before = as a constant";
        if !(1..=MOST_NAMES_OFFERED).contains(&self.names.len()) {
            return advice.into();
        }
        format!("use {}, or {advice}", listed(self.names.keys().map(|name| quoted(name)), "or"))
    }
}

/// `add dial` would add the dial's address, which nobody means.
fn check_brackets(instruction: Instruction, sum: &Sum) -> Result<(), String> {
    let takes_a_value = !instruction.reads && !matches!(instruction.verb, Verb::Store | Verb::Nothing);
    match sum.names.iter().find(|(_, name)| name == "keys" || name == "dial") {
        Some((_, name)) if takes_a_value => Err(format!("{name} alone is only an address; write [{name}] to read it")),
        _ => Ok(()),
    }
}

fn address_of_device(name: &str) -> Option<i32> {
    DEVICES.iter().find(|(own, ..)| *own == name).map(|&(_, address, _)| address)
}
