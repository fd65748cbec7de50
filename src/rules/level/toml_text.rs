//! Writes small parts of TOML. Whatever text they hold, they are safe to print in a terminal.

use toml_parser::lexer::TokenKind;
use toml_writer::{ToTomlValue as _, TomlKeyBuilder, TomlStringBuilder};

use crate::rules::text::escaped_lines;

/// The entries of a table, each written as `key = value`.
#[derive(Default)]
pub struct Assignments(pub Vec<String>);

impl Assignments {
    pub fn set(&mut self, key: &str, value: impl std::fmt::Display) {
        self.0.push(format!("{key} = {value}"));
    }

    /// Leaves the key out if there is no text.
    pub fn set_text(&mut self, key: &str, text: Option<&str>) {
        if let Some(text) = text {
            self.set(key, string(text));
        }
    }

    /// Leaves the key out if its list would be empty.
    pub fn set_texts(&mut self, key: &str, texts: impl IntoIterator<Item = impl AsRef<str>>) {
        let texts: Vec<String> = texts.into_iter().map(|text| string(text.as_ref())).collect();
        if !texts.is_empty() {
            self.set(key, format!("[{}]", texts.join(", ")));
        }
    }

    pub fn inline_table(&self) -> String {
        if self.0.is_empty() { "{}".into() } else { format!("{{ {} }}", self.0.join(", ")) }
    }
}

/// A list with one item on each line.
pub fn lines(items: impl Iterator<Item = String>) -> String {
    format!("[\n{}]", items.map(|item| format!("  {item},\n")).collect::<String>())
}

/// An integer of TOML has a sign, so a number that needs all 64 bits is written as text.
pub fn unsigned(number: u64) -> String {
    if i64::try_from(number).is_ok() { number.to_string() } else { format!("\"{number}\"") }
}

/// `name` as a key, which is in quotes unless it needs none.
pub fn key(name: &str) -> String {
    if TomlKeyBuilder::new(name).as_unquoted().is_some() { name.to_owned() } else { string(name) }
}

/// `text` as a TOML string on one line, with every character that could steer a terminal escaped.
pub fn string(text: &str) -> String {
    // TOML lets some of these stand raw, but a level's text may be printed.
    escaped_lines(&TomlStringBuilder::new(text).as_basic().to_toml_value())
}

/// Like [`string`], but the lines of `text` stay lines.
pub fn string_of_lines(text: &str) -> String {
    escaped_lines(&TomlStringBuilder::new(text).as_ml_basic().to_toml_value())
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
