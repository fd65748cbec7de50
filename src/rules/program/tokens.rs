//! Splits a line of a program into names, numbers, texts and signs.
//!
//! Outside quotes, capitals do not count, and what a phone or a page puts in place of a plain sign reads as that sign.

use unicode_normalization::UnicodeNormalization as _;

use super::instruction::NUMBERS;
use crate::rules::text::quoted;

const SIGNS: &str = ":=[]+-,";
const SINGLE_QUOTES: &str = "'‘’‚";
const DOUBLE_QUOTES: &str = "\"“”„«»";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Token {
    Name(String),
    Number(i32),
    /// What stood in quotes, as the number of each letter.
    Text(Vec<i32>),
    Sign(char),
}

impl Token {
    pub fn is_name(&self, name: &str) -> bool {
        matches!(self, Self::Name(own) if own == name)
    }
}

/// The token as a message cites it.
impl std::fmt::Display for Token {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Name(name) => f.write_str(&quoted(name)),
            Self::Number(number) => write!(f, "{number}"),
            Self::Text(_) => f.write_str("a text in quotes"),
            Self::Sign(sign) => write!(f, "\"{sign}\""),
        }
    }
}

/// The tokens before the line's comment. At a mistake, they are those before it, and the cause comes with them.
pub fn tokens(line: &str) -> (Vec<Token>, Result<(), String>) {
    let mut tokens = Vec::new();
    let outcome = split(&without_comment(line).nfc().collect::<Vec<char>>(), &mut tokens);
    (tokens, outcome)
}

/// A comment begins at the first `;`, `#` or `//` that is outside quotes.
pub fn without_comment(line: &str) -> &str {
    let mut open_quotes: Option<&str> = None;
    for (offset, sign) in line.char_indices().map(|(offset, sign)| (offset, plain(sign))) {
        let starts_two_slashes = line[offset..].chars().map(plain).take(2).eq(['/', '/']);
        match open_quotes {
            Some(quotes) if quotes.contains(sign) => open_quotes = None,
            Some(_) => {}
            None if sign == ';' || sign == '#' || starts_two_slashes => return &line[..offset],
            None => open_quotes = quotes_like(sign),
        }
    }
    line
}

/// If `sign` opens quotes, these are the signs that close them.
fn quotes_like(sign: char) -> Option<&'static str> {
    [SINGLE_QUOTES, DOUBLE_QUOTES].into_iter().find(|quotes| quotes.contains(sign))
}

fn split(mut rest: &[char], tokens: &mut Vec<Token>) -> Result<(), String> {
    while let [first, after @ ..] = rest {
        let sign = plain(*first);
        let mut length = 1;
        if let Some(quotes) = quotes_like(sign) {
            let end = after.iter().position(|&letter| quotes.contains(plain(letter)));
            let end = end.ok_or("these quotes are never closed")?;
            tokens.push(Token::Text(after[..end].iter().map(|&letter| code(letter)).collect::<Result<_, _>>()?));
            length = end + 2;
        } else if is_of_a_word(sign) {
            let word: String = rest.iter().map(|&letter| plain(letter)).take_while(|&c| is_of_a_word(c)).collect();
            length = word.chars().count();
            let word = word.to_lowercase();
            tokens.push(if sign.is_ascii_digit() { Token::Number(number(&word)?) } else { Token::Name(word) });
        } else if SIGNS.contains(sign) {
            tokens.push(Token::Sign(sign));
        } else if !sign.is_whitespace() {
            return Err(format!("the sign {} means nothing here{}", quoted(&first.to_string()), remedy(sign)));
        }
        rest = &rest[length..];
    }
    Ok(())
}

/// The sign of a plain keyboard that this one stands for.
fn plain(sign: char) -> char {
    match sign {
        '\u{2010}'..='\u{2015}' | '−' => '-',
        // These have no width, and come along with text from a file or a page.
        '\u{feff}' | '\u{200b}' | '\u{2060}' => ' ',
        '！'..='～' => std::iter::once(sign).nfkc().next().unwrap_or(sign),
        _ => sign,
    }
}

fn is_of_a_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

fn remedy(sign: char) -> &'static str {
    match sign {
        '(' | ')' | '{' | '}' => "; an address goes in square brackets, as in [5]",
        '*' | '/' | '×' => "; only + and - join numbers",
        '<' | '>' | '!' => "; a condition is in words, as in \"if less\" or \"if not equal\"",
        '.' => "; numbers are whole, and a name has only letters, digits and _",
        _ => "",
    }
}

fn code(letter: char) -> Result<i32, String> {
    let code = letter as i32;
    if code >= NUMBERS {
        return Err(format!("the letter {} has the number {code}, which is past 511", quoted(&letter.to_string())));
    }
    Ok(code)
}

fn number(word: &str) -> Result<i32, String> {
    let compact = word.replace('_', "");
    let (digits, radix) = match compact.split_at_checked(2) {
        Some(("0x", digits)) => (digits, 16),
        Some(("0o", digits)) => (digits, 8),
        Some(("0b", digits)) => (digits, 2),
        _ => (compact.as_str(), 10),
    };
    if digits.is_empty() || !digits.chars().all(|digit| digit.is_digit(radix)) {
        return Err(format!("{} is not a number; write one such as 42, 0x2A or 0b101010", quoted(word)));
    }
    let number = i32::from_str_radix(digits, radix).ok().filter(|&number| number < NUMBERS);
    number.ok_or_else(|| format!("{} is too large; the computer's numbers end at 511", quoted(word)))
}
