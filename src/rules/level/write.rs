//! Writes a level as a person would: one piece a line, defaults left out.

use toml_parser::lexer::TokenKind;
use toml_writer::{ToTomlValue as _, TomlStringBuilder};

use super::bounded::{HEAVIEST_LEVEL, overweight_at};
use super::{FORMAT, Level, MAX_FILE_BYTES};
use crate::rules::board::{Case, Piece};
use crate::rules::text::escaped_lines;

/// So many items of lists are within the weight of a file, however many pieces it has.
const ITEMS_BESIDE_ALL_PIECES: usize = 50_000;

/// Whether a file with this text would not be refused for its size.
pub fn is_within_the_limits(text: &str) -> bool {
    text.len() as u64 <= MAX_FILE_BYTES && overweight_at(text, HEAVIEST_LEVEL).is_none()
}

impl Level {
    /// Whether [`Self::to_toml`] is within the limits of a file.
    pub fn fits_in_a_file(&self) -> bool {
        // Writing a large level takes a while, so a generous estimate settles nearly all.
        let pieces = self.board.fixed.iter().chain(self.solution.iter().flatten());
        let of_pieces = pieces.clone().flat_map(|piece| [&piece.letter, &piece.link, &piece.name]).flatten();
        let labels = of_pieces.chain(self.board.cases.iter().flat_map(|case| case.off.iter().chain(&case.dark)));
        let texts = self
            .hints
            .iter()
            .chain(&self.story)
            .chain(&self.author)
            .chain(&self.planned_word)
            .chain([&self.title])
            .map(String::len);
        let escaped: usize = labels.map(|label| label.len()).chain(texts).map(|bytes| 6 * bytes + 16).sum();
        let named: usize = self.board.cases.iter().map(|case| case.off.len() + case.dark.len()).sum();
        let is_light = named + self.hints.len() + self.teaches.len() <= ITEMS_BESIDE_ALL_PIECES;
        (is_light && 4096 + 12 * self.teaches.len() + 80 * pieces.count() + escaped <= MAX_FILE_BYTES as usize)
            || is_within_the_limits(&self.to_toml())
    }

    pub fn to_toml(&self) -> String {
        let board = &self.board;
        let tools = board.tools.iter().map(|(tool, count)| format!("{} = {count}", tool.key()));
        let header = [
            ("format", Some(FORMAT.to_string())),
            ("title", Some(string(&self.title))),
            ("story", self.story.as_deref().map(string)),
            ("author", self.author.as_deref().map(string)),
            ("hour", self.hour.map(|hour| string(&hour.to_string()))),
            ("hints", strings(&self.hints)),
            ("size", Some(format!("[{}, {}]", board.size.width, board.size.height))),
            ("snap", Some(board.snap.degrees().to_string())),
            ("tools", (!board.tools.is_empty()).then(|| inline_table(tools))),
            ("teaches", strings(self.teaches.iter().map(|kind| kind.name()))),
            ("planned_word", self.planned_word.as_deref().map(string)),
        ];
        let lists = [
            ("pieces", Some(lines(board.fixed.iter().map(piece_line)))),
            ("cases", (**board.cases != [Case::default()]).then(|| lines(board.cases.iter().map(case_line)))),
            ("solution", self.solution.as_ref().map(|pieces| lines(pieces.iter().map(piece_line)))),
        ];
        assignments(header)
            .map(|line| line + "\n")
            .chain(assignments(lists).map(|list| format!("\n{list}\n")))
            .collect()
    }
}

/// A piece as a level file has it.
pub fn piece_line(piece: &Piece) -> String {
    inline_table(assignments([
        ("kind", Some(string(piece.kind.name()))),
        ("at", Some(piece.at.to_string())),
        ("angle", piece.kind.has_angle().then(|| piece.angle.degrees().to_string())),
        ("letter", piece.letter.as_deref().map(string)),
        ("color", (piece.color != Piece::default_color(piece.kind)).then(|| string(piece.color.name()))),
        ("link", piece.link.as_deref().map(string)),
        ("name", piece.name.as_deref().map(string)),
    ]))
}

fn case_line(case: &Case) -> String {
    inline_table(assignments([("off", strings(&case.off)), ("dark", strings(&case.dark))]))
}

fn assignments<const N: usize>(entries: [(&str, Option<String>); N]) -> impl Iterator<Item = String> {
    entries.into_iter().filter_map(|(key, value)| Some(format!("{key} = {}", value?)))
}

fn inline_table(assignments: impl Iterator<Item = String>) -> String {
    match assignments.collect::<Vec<_>>().join(", ") {
        inside if inside.is_empty() => "{}".into(),
        inside => format!("{{ {inside} }}"),
    }
}

fn lines(items: impl Iterator<Item = String>) -> String {
    format!("[\n{}]", items.map(|item| format!("  {item},\n")).collect::<String>())
}

/// `text` as a TOML string on one line, with every character that could steer a terminal escaped.
pub fn string(text: &str) -> String {
    // TOML lets some of these stand raw, but a level's text may be printed.
    escaped_lines(&TomlStringBuilder::new(text).as_basic().to_toml_value())
}

/// The same TOML document, safe to print: it holds the same values, and nothing that could steer a terminal.
pub fn printable_toml(document: &str) -> String {
    let mut safe = String::with_capacity(document.len());
    let mut copied = 0;
    for token in toml_parser::Source::new(document).lex() {
        let span = token.span().start()..token.span().end();
        let written = &document[span.clone()];
        // A literal string knows no escapes, so one that needs any is written again as a basic string.
        if matches!(token.kind(), TokenKind::LiteralString | TokenKind::MlLiteralString)
            && escaped_lines(written) != written
            && let Ok(toml::Value::String(text)) = written.parse()
        {
            safe += &document[copied..span.start];
            safe += &string(&text);
            copied = span.end;
        }
    }
    escaped_lines(&(safe + &document[copied..]))
}

/// A list of strings, unless it would be empty.
fn strings(texts: impl IntoIterator<Item = impl AsRef<str>>) -> Option<String> {
    let texts: Vec<String> = texts.into_iter().map(|text| string(text.as_ref())).collect();
    (!texts.is_empty()).then(|| format!("[{}]", texts.join(", ")))
}
