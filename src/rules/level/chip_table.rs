//! Reads a file's table of chips, each after the chips that it holds.

use std::sync::Arc;

use serde::Deserialize as _;

use super::format::MACHINE_FORMAT;
use super::read_pieces::{PieceReader, size};
use super::value::{Fault, Table, Value, document};
use super::write_pieces::chip_sections;
use crate::rules::board::{Chip, ChipError, Chips, MAX_CELLS_IN_CHIPS, MAX_CHIP_DEPTH, MAX_PIECES};
use crate::rules::program::{Mistake, program_chip, program_or_draft};
use crate::rules::text::{listed, quoted};

pub const CHIP_KEYS: &[&str] = &["size", "pieces", "program", "draft"];
const OPENING_QUOTES: &str = "\"\"\"";

/// The chips of the table, together with those that are `known` from elsewhere, which it may name and not define.
pub fn read_chips(value: Value, known: &Chips) -> Result<Chips, Fault> {
    let table = value.table("chips by their names")?;
    if let Some(definition) = table.values().find(|definition| known.contains_key(definition.key)) {
        let name = quoted(definition.key);
        return Err(definition.fault(format!("there is a chip {name} already; give this one another name")));
    }
    let mut reader = ChipReader { table, chips: known.clone(), piece_count: 0, unfinished: Vec::new() };
    for definition in table.values() {
        reader.read(definition)?;
    }
    let cells: usize = reader.chips.values().map(|chip| chip.size.area()).fold(0, usize::saturating_add);
    if cells > MAX_CELLS_IN_CHIPS {
        return Err(value.fault(format!("the chips' boards have {cells} cells in all, past the limit of 16,777,216")));
    }
    Ok(reader.chips)
}

/// A depth-first walk from each chip to those that it holds.
struct ChipReader<'a> {
    table: Table<'a>,
    /// The chips that are read whole, and how many pieces they have.
    chips: Chips,
    piece_count: usize,
    /// The names of the chips that are being read. Each holds the next.
    unfinished: Vec<&'a str>,
}

impl<'a> ChipReader<'a> {
    fn read(&mut self, definition: Value<'a>) -> Result<(), Fault> {
        let name = definition.key;
        let refusal = |name: &str, error: ChipError| definition.fault(format!("the chip {} {error}", quoted(name)));
        if self.chips.contains_key(name) {
            return Ok(());
        }
        if let Some(start) = self.unfinished.iter().position(|&outer| outer == name) {
            return Err(definition.fault(holds_itself(name, &self.unfinished[start + 1..])));
        }
        // Stopping here, before the chips are made, also keeps a very long chain from using up the stack.
        if self.unfinished.len() == MAX_CHIP_DEPTH {
            return Err(refusal(self.unfinished[0], ChipError::TooDeep));
        }
        let board = definition.table("a chip")?;
        if let Some(text) = board.get("program").or(board.get("draft")) {
            definition.table("a program chip")?.allow_only(&[text.key])?;
            return self.read_program(name, text);
        }
        board.allow_only(CHIP_KEYS)?;
        let list = board.require("pieces")?;

        self.unfinished.push(name);
        for piece in list.list()? {
            // A name that the table lacks is refused below, at the piece that has it.
            if let Some(inner_name) = piece.table("a piece")?.optional("chip", Value::text)?
                && let Some(inner) = self.table.get(inner_name)
            {
                self.read(inner)?;
            }
        }
        self.unfinished.pop();

        let size = size(board.require("size")?)?;
        let pieces = PieceReader::new(size, MACHINE_FORMAT, &self.chips, self.piece_count).read(list, |_| Ok(()))?;
        self.piece_count += pieces.len();
        let chip = Chip::new(name.into(), size, pieces).map_err(|error| refusal(name, error))?;
        self.chips.insert(chip.name.clone(), Arc::new(chip));
        Ok(())
    }

    /// Lays out the chip of a `program`, or of a `draft`, which may have mistakes.
    fn read_program(&mut self, name: &str, value: Value) -> Result<(), Fault> {
        let text = value.text()?;
        let chip = if value.key == "draft" {
            program_or_draft(name.into(), text)
        } else {
            program_chip(name.into(), text).map_err(|mut mistakes| mistakes.remove(0))
        };
        let chip = chip.map_err(|mistake| {
            let cause = format!("in the program {}, {mistake}", quoted(name));
            value.fault_within(OPENING_QUOTES.len() + end_of_the_line(text, &mistake), cause)
        })?;
        self.piece_count += chip.pieces.len();
        if self.piece_count > MAX_PIECES {
            return Err(value.fault("with this program laid out, the file is past the limit of 65,536 pieces"));
        }
        self.chips.insert(chip.name.clone(), Arc::new(chip));
        Ok(())
    }
}

/// How many bytes of `text` lie before the end of the line that has the mistake.
fn end_of_the_line(text: &str, mistake: &Mistake) -> usize {
    text.match_indices('\n').nth(mistake.line - 1).map_or(text.len(), |(offset, _)| offset)
}

fn holds_itself(name: &str, between: &[&str]) -> String {
    let mut cause = format!("the chip {} holds itself", quoted(name));
    if !between.is_empty() {
        cause += &format!(", by way of {}", listed(between.iter().map(|name| quoted(name)), "and"));
    }
    cause
}

/// A table goes to a background job as its text, which has each chip once however often the others use it.
pub fn serialize<S: serde::Serializer>(chips: &Chips, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&chip_sections(chips))
}

pub fn deserialize<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Chips, D::Error> {
    let text = String::deserialize(deserializer)?;
    let read = |value: Value| read_chips(value, &Chips::new());
    let chips = document(&text).and_then(|file| Table::root(file.get_ref(), "a table").optional("chips", read));
    chips.map(Option::unwrap_or_default).map_err(|fault| serde::de::Error::custom(fault.cause))
}
