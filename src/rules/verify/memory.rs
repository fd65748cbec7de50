//! A memory of gates and phosphors, as a part of a [`Schematic`].

use super::schematic::{Net, Schematic};
use crate::rules::optics::Kind;

/// The two usual ways to read a memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reader {
    /// Each word is let through by its own line, and all are merged.
    GatesAndMerges,
    /// Each bit of the address chooses between pairs of what the bit before it chose.
    TreeOfSelectors,
}

impl Schematic {
    /// A memory with a word for each address. It gives the word at `address`, and replaces it while `write` is lit.
    pub fn memory(&mut self, address: &[Net], data: &[Net], write: Net, reader: Reader) -> Vec<Net> {
        let opposites: Vec<Net> = address.iter().map(|&bit| self.gate(Kind::Not, &[bit])).collect();
        let mut lines = vec![self.gate(Kind::Not, &[])];
        for (&bit, &opposite) in address.iter().zip(&opposites) {
            let pairs = [opposite, bit].into_iter().flat_map(|side| lines.iter().map(move |&line| [line, side]));
            lines = pairs.map(|pair| self.gate(Kind::And, &pair)).collect();
        }
        let mut columns = vec![Vec::new(); data.len()];
        for &line in &lines {
            let store = self.gate(Kind::And, &[line, write]);
            let keep = self.gate(Kind::Not, &[store]);
            for (&bit, column) in data.iter().zip(&mut columns) {
                let cell = self.gate(Kind::Phosphor, &[]);
                let next = self.select([cell, keep], [bit, store]);
                self.feed(cell, &[next]);
                column.push(if reader == Reader::GatesAndMerges { self.gate(Kind::And, &[cell, line]) } else { cell });
            }
        }
        for (&bit, &opposite) in address.iter().zip(&opposites) {
            for column in &mut columns {
                let merge = |pair: &[Net]| match reader {
                    Reader::GatesAndMerges => self.gate(Kind::Or, pair),
                    Reader::TreeOfSelectors => self.select([pair[0], opposite], [pair[1], bit]),
                };
                *column = column.chunks(2).map(merge).collect();
            }
        }
        columns.concat()
    }

    /// Lets each of two bits through by the line that comes with it.
    fn select(&mut self, first: [Net; 2], second: [Net; 2]) -> Net {
        let both = [first, second].map(|pair| self.gate(Kind::Nand, &pair));
        self.gate(Kind::Nand, &both)
    }
}
