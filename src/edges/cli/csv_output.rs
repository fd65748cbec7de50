//! Writes a machine's numbers as CSV, with names that a spreadsheet takes for text.

use std::io::{self, Write};

use crate::rules::text::csv_header;
use crate::rules::trace::Signal;

pub fn write_header(out: &mut impl Write, signals: &[Signal]) -> io::Result<()> {
    writeln!(out, "{}", csv_header(signals.iter().map(|signal| &signal.name)))
}

pub fn write_row(out: &mut impl Write, numbers: &[u64]) -> io::Result<()> {
    for (column, number) in numbers.iter().enumerate() {
        write!(out, "{}{number}", if column == 0 { "" } else { "," })?;
    }
    writeln!(out)
}
