//! Refuses TOML that would take too much memory to parse, whatever its shape.
//!
//! The parser keeps every token, and builds every table and list, before any is looked at. A few bytes can ask for a
//! table of a kilobyte, and a share code deflates them to nearly nothing. So the text is first weighed by what the
//! parser would make of it.

use toml_parser::parser::{Event, EventKind, RecursionGuard, parse_document};

pub const MAX_FILE_BYTES: u64 = 16 << 20;
pub const TOO_LARGE: &str = "it is larger than the limit of 16 MiB";

/// Weights, in about the bytes that each takes. A table has room for its first keys.
const TOKEN: usize = 56;
const VALUE: usize = 56;
const LIST: usize = 224;
const TABLE: usize = 1100;
const KEYS_IN_A_TABLE: usize = 8;
const FURTHER_KEY: usize = 200;
/// The parser's own limit.
const DEEPEST: u32 = 80;

/// A tenth more than 65,536 pieces weigh with every key written out.
pub const HEAVIEST_LEVEL: usize = 335_000_000;
/// For the program's own small files, which are held twice while they are read.
pub const HEAVIEST_RECORD: usize = 80_000_000;

/// The byte at which `text` comes to weigh more than `most`.
pub fn overweight_at(text: &str, most: usize) -> Option<usize> {
    let mut lexer = toml_parser::Source::new(text).lex();
    let tokens: Vec<_> = lexer.by_ref().take(most / TOKEN).collect();
    if let Some(token) = lexer.next() {
        return Some(token.span().start());
    }
    let (mut weight, mut keys, mut overweight_at) = (0, 0, None);
    let mut weigh = |event: Event| {
        let built = match event.kind() {
            EventKind::StdTableOpen | EventKind::ArrayTableOpen | EventKind::InlineTableOpen | EventKind::KeySep => {
                keys = 0;
                TABLE
            }
            EventKind::KeyValSep => {
                keys += 1;
                if keys > KEYS_IN_A_TABLE { FURTHER_KEY } else { 0 }
            }
            EventKind::ArrayOpen => LIST,
            EventKind::Scalar => VALUE,
            _ => 0,
        };
        weight = (TOKEN + built).saturating_add(weight);
        if weight > most && overweight_at.is_none() {
            overweight_at = Some(event.span().start());
        }
    };
    parse_document(&tokens, &mut RecursionGuard::new(&mut weigh, DEEPEST), &mut ());
    overweight_at
}

/// Why one of the program's own files was not read.
#[derive(Debug, PartialEq, Eq)]
pub enum Unreadable {
    TooLarge,
    /// The file is damaged, on this line if the fault has one.
    Damaged(Option<usize>),
}

/// Reads a save, a recovery copy or a list of the program's own.
pub fn read_record<T: serde::de::DeserializeOwned>(bytes: &[u8]) -> Result<T, Unreadable> {
    let line_at = |offset: usize| 1 + bytes.iter().take(offset).filter(|&&byte| byte == b'\n').count();
    let text = str::from_utf8(bytes).map_err(|error| Unreadable::Damaged(Some(line_at(error.valid_up_to()))))?;
    if overweight_at(text, HEAVIEST_RECORD).is_some() {
        return Err(Unreadable::TooLarge);
    }
    // A fault of the whole record, such as a missing key, is at its very start.
    let line_of = |error: toml::de::Error| error.span().filter(|span| span.start > 0).map(|span| line_at(span.start));
    toml::from_str(text).map_err(|error| Unreadable::Damaged(line_of(error)))
}
