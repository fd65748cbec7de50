//! Makes Verilog's identifiers of a machine's names, which may hold anything.
//!
//! An escaped identifier cannot hold a space or a letter beyond ASCII, and the tools disagree about much of the rest.
//! So every name becomes a plain identifier.

use std::collections::{HashMap, HashSet};

use crate::rules::trace::Signal;

/// The keywords of Verilog, those of SystemVerilog, the words that Icarus or Verilator keep for themselves, the
/// names in the C++ class which Verilator makes of the module, and the likeliest words that C++ would not take there.
const RESERVED: &str = include_str!("reserved.txt");
/// A tool need not take an identifier of more than 1,024 characters. This leaves room for an ending.
const LONGEST: usize = 1000;

/// The identifiers that have been given out, or may not be.
pub struct Identifiers {
    taken: HashSet<String>,
    /// The last number that was put after each stem, so that many names of one stem are numbered quickly.
    last_numbers: HashMap<String, u32>,
}

impl Identifiers {
    /// `own` are the module's own identifiers.
    pub fn new(own: &[&str]) -> Self {
        let taken = RESERVED.split_whitespace().chain(own.iter().copied()).map(String::from).collect();
        Self { taken, last_numbers: HashMap::new() }
    }

    /// An identifier for each signal. Those names that can stay as they are do so, and only then are the rest chosen.
    pub fn of_ports(&mut self, signals: &[&Signal]) -> Vec<String> {
        let mut keeps_its_name = |name: &str| stem_of(name) == name && self.taken.insert(name.into());
        let kept: Vec<bool> = signals.iter().map(|signal| keeps_its_name(&signal.name)).collect();
        let identifier = |(signal, is_kept): (&&Signal, bool)| {
            if is_kept { signal.name.to_string() } else { self.unused(stem_of(&signal.name)) }
        };
        signals.iter().zip(kept).map(identifier).collect()
    }

    /// `stem`, or if that is taken the first of `stem_1`, `stem_2` and so on that is not.
    pub fn unused(&mut self, stem: String) -> String {
        let mut identifier = stem.clone();
        while !self.taken.insert(identifier.clone()) {
            let number = self.last_numbers.entry(stem.clone()).or_default();
            *number += 1;
            identifier = format!("{stem}_{number}");
        }
        identifier
    }
}

/// The name with `_` for each character that an identifier cannot hold, and before a leading digit.
fn stem_of(name: &str) -> String {
    let stem: String = name.chars().take(LONGEST).map(|c| if c.is_ascii_alphanumeric() { c } else { '_' }).collect();
    if stem.starts_with(|c: char| !c.is_ascii_digit()) { stem } else { format!("_{stem}") }
}

/// A name as a comment may cite it. Whatever could end the comment or start a directive is spelled out.
pub fn cited(name: &str) -> String {
    let mut text = String::from('"');
    for c in name.chars().take(LONGEST) {
        if c.is_alphanumeric() || " !#%&'()+,-.:;<=>?[]^_{|}~".contains(c) {
            text.push(c);
        } else {
            text.extend(c.escape_unicode());
        }
    }
    text + "\""
}
