//! Writes a machine's numbers as CSV, with names that a spreadsheet takes for text.

use std::io::{self, Write};

use crate::rules::trace::Signal;

pub fn write_header(out: &mut impl Write, signals: &[Signal]) -> io::Result<()> {
    writeln!(out, "{}", signals.iter().map(|signal| as_text(&signal.name)).collect::<Vec<_>>().join(","))
}

pub fn write_row(out: &mut impl Write, numbers: &[u64]) -> io::Result<()> {
    for (column, number) in numbers.iter().enumerate() {
        write!(out, "{}{number}", if column == 0 { "" } else { "," })?;
    }
    writeln!(out)
}

fn as_text(name: &str) -> String {
    // A spreadsheet runs a cell that starts with one of these as a formula, even in quotes, but not after an apostrophe.
    let is_formula = name.trim_start().starts_with(['=', '+', '-', '@']) || name.starts_with(['\t', '\r']);
    let text = format!("{}{name}", if is_formula { "'" } else { "" });
    // Some readers also part cells at semicolons and tabs, and trim spaces.
    let needs_quotes = text.is_empty() || text.trim() != text || text.contains([',', ';', '\t', '"', '\r', '\n']);
    if needs_quotes { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}
