//! Text for people: made safe to print, and joined into sentences.

use std::fmt::Display;
use std::path::Path;

/// Control characters, and Unicode's bidirectional controls, which reorder the text around them.
pub fn steers_terminal(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The letter that has this Unicode number, if there is one that can be shown.
pub fn letter_of(number: u64) -> Option<char> {
    char::from_u32(u32::try_from(number).ok()?).filter(|&letter| !steers_terminal(letter))
}

/// `text` with every character that could steer a terminal spelled out as an escape.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        if steers_terminal(c) { safe.extend(c.escape_default()) } else { safe.push(c) }
    }
    safe
}

/// Lines of text with every character that could steer a terminal written as `\uXXXX`, except for tabs and line ends.
/// In a string of JSON, or a basic string of TOML, that escape reads back as the same character.
pub fn escaped_lines(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for (index, c) in text.char_indices() {
        let is_layout = matches!(c, '\t' | '\n') || text[index..].starts_with("\r\n");
        if steers_terminal(c) && !is_layout {
            safe += &format!("\\u{:04X}", u32::from(c));
        } else {
            safe.push(c);
        }
    }
    safe
}

/// A level's own text as a message cites it: printable, in quotes, and cut short if long.
pub fn quoted(text: &str) -> String {
    const MOST_CHARS: usize = 60;
    match text.char_indices().nth(MOST_CHARS) {
        Some((cut, _)) => format!("\"{}…\"", printable(&text[..cut])),
        None => format!("\"{}\"", printable(text)),
    }
}

/// "a", "a and b", "a, b and c".
pub fn listed(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.as_slice() {
        [most @ .., last] if !most.is_empty() => format!("{} {conjunction} {last}", most.join(", ")),
        _ => items.concat(),
    }
}

/// 1234567 as "1,234,567".
pub fn grouped(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}

/// "1 ray", "2 rays".
pub fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    let count = count.try_into().unwrap_or(u64::MAX);
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// A line of CSV, with names that a spreadsheet takes for text.
pub fn csv_header(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    names.into_iter().map(|name| csv_cell(name.as_ref())).collect::<Vec<_>>().join(",")
}

fn csv_cell(name: &str) -> String {
    // A spreadsheet runs a cell that starts with one of these as a formula, even in quotes, but not after an apostrophe.
    let is_formula = name.trim_start().starts_with(['=', '+', '-', '@']) || name.starts_with(['\t', '\r']);
    let text = format!("{}{name}", if is_formula { "'" } else { "" });
    // Some readers also part cells at semicolons and tabs, and trim spaces.
    let needs_quotes = text.is_empty() || text.trim() != text || text.contains([',', ';', '\t', '"', '\r', '\n']);
    if needs_quotes { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}

/// The last part of a path.
pub fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// Capitals do not count.
pub fn has_ending(path: impl AsRef<Path>, ending: &str) -> bool {
    path.as_ref().extension().is_some_and(|own| own.eq_ignore_ascii_case(ending))
}

/// With 2 before 10, and capitals among the other letters.
pub fn in_reading_order(one: &str, other: &str) -> std::cmp::Ordering {
    alphanumeric_sort::compare_str(one.to_lowercase(), other.to_lowercase()).then(one.cmp(other))
}

pub fn capitalised(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().map_or_else(String::new, |first| first.to_uppercase().chain(chars).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_do_not_reach_the_terminal() {
        assert_eq!(printable("a\u{1b}[2J\u{9b}\n\u{202e}é"), "a\\u{1b}[2J\\u{9b}\\n\\u{202e}é");
        assert_eq!(escaped_lines("a\tb\r\nc\r\u{7f}\u{200f}é\n"), "a\tb\r\nc\\u000D\\u007F\\u200Fé\n");
        assert_eq!(quoted(&"ж".repeat(100)).chars().count(), 63);
    }

    #[test]
    fn lists_read_as_prose() {
        assert!(["a", "B", "level-2", "Level-10"].is_sorted_by(|one, other| in_reading_order(one, other).is_lt()));
        assert_eq!(listed(["a"], "and"), "a");
        assert_eq!(listed(["a", "b", "c"], "or"), "a, b or c");
        assert_eq!((counted(1, "ray"), counted(1200, "ray")), ("1 ray".into(), "1,200 rays".into()));
        assert_eq!([0, 999, 1000, 12_003_004].map(grouped), ["0", "999", "1,000", "12,003,004"]);
    }
}
