//! Reads a machine's inputs from CSV, as people type it or a spreadsheet saves it.
//!
//! The whole file is checked before the first step runs. A form with only one meaning is understood. Any other is
//! refused with its line and the remedy, and never guessed.

use std::collections::HashMap;

use anyhow::{Result, anyhow, bail};

use crate::rules::board::TableStep;
use crate::rules::level::folded;
use crate::rules::text::{escaped_lines, quoted};
use crate::rules::trace::{Signal, Unfolded};
use crate::rules::verify::{check_fits, no_such_input};

/// Of those that suit a header equally, the first is taken. So in a file of one column, a comma is part of a number.
const DELIMITERS: [u8; 3] = *b";,\t";

/// The numbers of a file, a row for each step.
#[derive(Default)]
pub struct InputTable {
    /// The index among the machine's inputs of each column that has a name.
    columns: Vec<usize>,
    /// The numbers in those columns, row after row.
    numbers: Vec<u64>,
    pub row_count: usize,
}

impl InputTable {
    /// `file` names the bytes in an error.
    pub fn read(bytes: &[u8], file: &str, inputs: &[Signal]) -> Result<Self> {
        let Ok(text) = str::from_utf8(bytes) else { bail!("{file}: this is not UTF-8 text; save it as CSV UTF-8") };
        let text = text.trim_start_matches('\u{feff}');
        if text.trim().is_empty() {
            // The header of a machine with no inputs is an empty line, and so is each row.
            if inputs.is_empty() {
                return Ok(Self { row_count: text.lines().count().saturating_sub(1), ..Self::default() });
            }
            bail!("{file}: it is empty; it needs a header of the inputs' names, and then a row for each step");
        }
        let names = InputNames::of(inputs);
        let delimiter = stated_delimiter(text).unwrap_or_else(|| likeliest_delimiter(text, &names));
        let mut table = Self::default();
        let mut header = None;
        for record in records(text, delimiter) {
            let record = record?;
            let read = match &header {
                None => names.of_header(&record).map(|columns| header = Some(columns)),
                Some(columns) => table.add_row(&record, columns, inputs, delimiter),
            };
            read.map_err(|cause| anyhow!("{file}:{}: {cause}", line_of(&record, text)))?;
        }
        table.columns = header.into_iter().flatten().flatten().collect();
        Ok(table)
    }

    /// The inputs of a level's own table of steps.
    pub fn of_steps(steps: &[TableStep], unfolded: &Unfolded) -> Self {
        let numbers = steps.iter().flat_map(|step| unfolded.input_row(&step.inputs)).collect();
        Self { columns: (0..unfolded.inputs.len()).collect(), numbers, row_count: steps.len() }
    }

    fn add_row(
        &mut self,
        record: &csv::StringRecord,
        header: &[Option<usize>],
        inputs: &[Signal],
        delimiter: u8,
    ) -> Result<(), String> {
        for column in 0..header.len().max(record.len()) {
            let cell = unquoted(record.get(column).unwrap_or_default());
            match header.get(column).copied().flatten() {
                Some(input) => {
                    let input = &inputs[input];
                    // In a file of one column no comma parts the cells, so one that ends the row is still in this cell.
                    let cell = if header.len() == 1 { cell.trim_end_matches(',') } else { cell };
                    let number = parse_number(cell, delimiter);
                    let number = number.map_err(|cause| format!("for the input {}, {cause}", quoted(&input.name)))?;
                    check_fits(input, number)?;
                    self.numbers.push(number);
                }
                None if cell.is_empty() => {}
                None => return Err(format!("column {} holds {}, but has no name", column + 1, quoted(cell))),
            }
        }
        self.row_count += 1;
        Ok(())
    }

    /// Sets the numbers of a step, from 0, in a row of all the machine's inputs. Past the end, the last row goes on.
    pub fn fill(&self, step: u64, row: &mut [u64]) {
        let Some(last) = self.row_count.checked_sub(1) else { return };
        let start = step.min(last as u64) as usize * self.columns.len();
        for (&input, &number) in self.columns.iter().zip(&self.numbers[start..]) {
            row[input] = number;
        }
    }
}

/// The delimiter that a first line such as `sep=;` states, as Excel understands it.
fn stated_delimiter(text: &str) -> Option<u8> {
    match text.split(['\r', '\n']).next()?.strip_prefix("sep=")?.as_bytes() {
        &[delimiter] => Some(delimiter),
        _ => None,
    }
}

/// The records that hold anything, without a line that states the delimiter.
fn records(text: &str, delimiter: u8) -> impl Iterator<Item = csv::Result<csv::StringRecord>> {
    let reader =
        csv::ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let is_blank = |record: &csv::StringRecord| record.iter().all(|cell| unquoted(cell).is_empty());
    reader
        .into_records()
        .skip(stated_delimiter(text).is_some().into())
        .filter(move |record| !record.as_ref().is_ok_and(is_blank))
}

/// The reader's own count of lines goes wrong after a blank line or a carriage return, so they are counted here.
fn line_of(record: &csv::StringRecord, text: &str) -> usize {
    let end_of_last = record.position().map_or(0, |position| position.byte() as usize);
    let start = text.len() - text[end_of_last..].trim_start_matches(['\r', '\n']).len();
    1 + text[..start].replace("\r\n", "\n").matches(['\r', '\n']).count()
}

/// The delimiter with which the header names the most inputs, or failing that has the most columns.
fn likeliest_delimiter(text: &str, names: &InputNames) -> u8 {
    let merit = |&delimiter: &u8| match records(text, delimiter).next() {
        Some(Ok(header)) => (header.iter().filter(|cell| names.find(cell).is_some()).count(), header.len()),
        _ => (0, 0),
    };
    DELIMITERS.into_iter().rev().max_by_key(merit).unwrap_or(DELIMITERS[0])
}

/// A cell without the space around it. A quote that follows a space is text to the CSV reader, so it is taken off here.
fn unquoted(cell: &str) -> &str {
    let cell = cell.trim();
    cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(cell).trim()
}

/// Finds an input by the text of a header's cell.
struct InputNames<'a> {
    inputs: &'a [Signal],
    /// The inputs by their names, and by the escapes with which standard output prints those.
    exact: HashMap<String, usize>,
    /// The inputs by their names without letter case and outer space. A key that several would share has `None`.
    loose: HashMap<String, Option<usize>>,
}

impl<'a> InputNames<'a> {
    fn of(inputs: &'a [Signal]) -> Self {
        let mut names = Self { inputs, exact: HashMap::new(), loose: HashMap::new() };
        for (index, input) in inputs.iter().enumerate() {
            names.exact.insert(input.name.to_string(), index);
            names.exact.entry(escaped_lines(&input.name)).or_insert(index);
            names.loose.entry(folded(input.name.trim())).and_modify(|shared| *shared = None).or_insert(Some(index));
        }
        names
    }

    fn find(&self, cell: &str) -> Option<usize> {
        // An apostrophe keeps a spreadsheet from taking a name for a formula.
        let spellings = [cell, unquoted(cell), unquoted(cell).strip_prefix('\'').unwrap_or(cell)];
        let exactly = spellings.iter().find_map(|spelling| self.exact.get(*spelling).copied());
        exactly.or_else(|| spellings.iter().find_map(|spelling| *self.loose.get(&folded(spelling))?))
    }

    /// The input of each column. A column with no name has none.
    fn of_header(&self, record: &csv::StringRecord) -> Result<Vec<Option<usize>>, String> {
        let mut is_named = vec![false; self.inputs.len()];
        let mut columns = Vec::new();
        for cell in record {
            let input = self.find(cell);
            match input {
                Some(input) if is_named[input] => {
                    return Err(format!("the input {} has two columns", quoted(&self.inputs[input].name)));
                }
                Some(input) => is_named[input] = true,
                None if unquoted(cell).is_empty() => {}
                None => return Err(format!("in the header, {}", no_such_input(self.inputs, unquoted(cell)))),
            }
            columns.push(input);
        }
        Ok(columns)
    }
}

fn parse_number(cell: &str, delimiter: u8) -> Result<u64, String> {
    if let Ok(number) = cell.parse() {
        return Ok(number);
    }
    let lower = cell.to_ascii_lowercase();
    let (digits, radix) = match (lower.as_str(), lower.split_at_checked(2)) {
        ("", _) => return Err("the cell is empty; write a number, such as 0".into()),
        ("true", _) => return Ok(1),
        ("false", _) => return Ok(0),
        (_, Some(("0x", digits))) => (digits.replace('_', ""), 16),
        (_, Some(("0b", digits))) => (digits.replace('_', ""), 2),
        _ => (decimal_digits(&lower, delimiter)?, 10),
    };
    u64::from_str_radix(&digits, radix).map_err(|error| match error.kind() {
        std::num::IntErrorKind::PosOverflow => format!("{} is past the limit of 64 bits", quoted(cell)),
        _ if lower.contains("e+") => {
            format!(
                "{} may have been rounded by a spreadsheet; format its column as text, and type it again",
                quoted(cell)
            )
        }
        _ => format!("{} is not a whole number from 0 up", quoted(cell)),
    })
}

/// A decimal number without a fraction of zeros, and without the marks between its groups of thousands.
fn decimal_digits(number: &str, delimiter: u8) -> Result<String, String> {
    let is_zeros = |digits: &str| !digits.is_empty() && digits.bytes().all(|digit| digit == b'0');
    let whole = match number.rsplit_once(['.', ',']) {
        Some((whole, fraction)) if is_zeros(fraction) && (fraction.len() != 3 || is_zeros(whole)) => whole,
        _ => number,
    };
    let is_mark = |c: char| matches!(c, '.' | ',' | '\'' | '’' | '_') || c.is_whitespace();
    let groups: Vec<&str> = whole.split(is_mark).collect();
    let [first, rest @ ..] = &groups[..] else { return Ok(whole.into()) };
    let is_grouped = (1..=3).contains(&first.len()) && !first.starts_with('0') && rest.iter().all(|g| g.len() == 3);
    let mut marks: Vec<char> = whole.chars().filter(|&c| is_mark(c)).collect();
    marks.dedup();
    let ([mark], true) = (&marks[..], is_grouped) else { return Ok(whole.into()) };
    // One point or comma before three digits starts a fraction in some countries. Where commas part the cells, a comma
    // starts none.
    let could_be_a_fraction = whole == number && rest.len() == 1 && (*mark == '.' || *mark == ',' && delimiter != b',');
    if could_be_a_fraction {
        return Err(format!("{} could be thousands or a fraction; write it in digits alone", quoted(number)));
    }
    Ok(groups.concat())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<Vec<[u64; 3]>, String> {
        let inputs =
            [("a", 7), ("Größe, in", u64::MAX), ("=x", 1)].map(|(name, mask)| Signal { name: name.into(), mask });
        let table = InputTable::read(text.as_bytes(), "in.csv", &inputs).map_err(|error| error.to_string())?;
        let row = |step| {
            let mut row = [0; 3];
            table.fill(step, &mut row);
            row
        };
        Ok((0..table.row_count as u64).map(row).collect())
    }

    #[test]
    fn a_file_as_a_spreadsheet_saves_it_reads_like_a_clean_one() {
        let forms = [
            "a,\"Größe, in\",=x\n1,2,0\n7,1000,1\n",
            "\u{feff}a,\"Größe, in\",'=x\r\n1,2,0\r\n7,\"1,000\",1\r\n\r\n,,\r\n",
            "sep=;\na;Größe, in;=x;\n1;2,00;0;\n;;;\n7;1 000;1;",
            "\n=x\tA\tGRÖßE, IN\rFALSE\t1.0\t0b10\rTrue\t+7\t0x3E8\r",
            " \"a\" ;\"Gro\u{308}ße, in\"; =x \n 1 ; \"2\" ; 0.000\n07;1,000.00;1\n   \n",
        ];
        for form in forms {
            assert_eq!(read(form), Ok(vec![[1, 2, 0], [7, 1000, 1]]), "{form:?}");
        }
        for form in ["sep=;\r\na\r\n2,00\r\n", "a\n2,00", "a\n2,,", "sep=|\ra|=x\r2|0"] {
            assert_eq!(read(form), Ok(vec![[2, 0, 0]]), "{form:?}");
        }
        assert_eq!(read("Größe, in\n18446744073709551615\n1.000.000"), Ok(vec![[0, u64::MAX, 0], [0, 1_000_000, 0]]));
    }

    #[test]
    fn a_bad_name_or_number_is_refused_with_its_line() {
        let faults = [
            ("", "in.csv: it is empty"),
            ("a;b\n", r#"in.csv:1: in the header, the machine has no input "b"; it has "a", "Größe, in" and "=x""#),
            ("a,A\n", r#"in.csv:1: the input "a" has two columns"#),
            ("a\r\n1\r\n\r\n8\r\n", r#"in.csv:4: 8 does not fit the input "a", which takes 0 to 7"#),
            ("a\n-1", r#"in.csv:2: for the input "a", "-1" is not a whole number"#),
            ("a\n1.5", "not a whole number"),
            ("a\n\u{1b}[2J", r#""\u{1b}[2J" is not"#),
            ("a,=x\n1,\n", r#"in.csv:2: for the input "=x", the cell is empty"#),
            ("a,=x\n1\n", "the cell is empty"),
            ("a,=x\n1,1,1\n", r#"column 3 holds "1", but has no name"#),
            ("a\n1.000", "could be thousands or a fraction"),
            ("a;=x\n1,000;1", "could be thousands or a fraction"),
            ("a;=x\n1,000.123;1", "not a whole number"),
            ("a\n1.8E+19", "rounded by a spreadsheet"),
            ("a\n18446744073709551616", "64 bits"),
        ];
        for (text, cause) in faults {
            assert!(read(text).is_err_and(|message| message.contains(cause)), "{text:?}: {:?}", read(text));
        }
    }
}
