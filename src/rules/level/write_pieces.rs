//! Writes pieces and chips as a level file has them.

use super::toml_text::{Assignments, key, lines, string, string_of_lines};
use crate::rules::board::{Chips, Piece, Size};

/// A section `[chips.NAME]` for each chip, each after an empty line.
pub fn chip_sections(chips: &Chips) -> String {
    let mut text = String::new();
    for (name, chip) in chips {
        let entries = match &chip.program {
            Some(program) if program.is_draft => format!("draft = {}", string_of_lines(&program.text)),
            Some(program) => format!("program = {}", string_of_lines(&program.text)),
            None => format!("size = {}\npieces = {}", size(chip.size), lines(chip.pieces.iter().map(piece_line))),
        };
        text += &format!("\n[chips.{}]\n{entries}\n", key(name));
    }
    text
}

/// A piece as a level file has it.
pub fn piece_line(piece: &Piece) -> String {
    let mut keys = Assignments::default();
    keys.set("kind", string(piece.kind.name()));
    keys.set_text("chip", piece.chip.as_ref().map(|chip| &*chip.name));
    keys.set("at", piece.at);
    if piece.kind.has_angle() {
        keys.set("angle", piece.angle.degrees());
    }
    keys.set_text("letter", piece.letter.as_deref());
    if piece.color != Piece::default_color(piece.kind) {
        keys.set("color", string(piece.color.name()));
    }
    keys.set_text("link", piece.link.as_deref());
    keys.set_text("name", piece.name.as_deref());
    if piece.bits != 1 {
        keys.set("bits", piece.bits);
    }
    if piece.place != 0 {
        keys.set("place", piece.place);
    }
    keys.inline_table()
}

pub fn size(size: Size) -> String {
    format!("[{}, {}]", size.width, size.height)
}
