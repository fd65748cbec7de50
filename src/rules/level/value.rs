//! TOML values that know their key and their place in the file, so that every fault can name both.

use toml::Spanned;
use toml::de::{DeTable, DeValue};
use toml_parser::lexer::TokenKind;

use super::LevelError;
use super::bounded::{HEAVIEST_LEVEL, overweight_at};
use crate::rules::text::{listed, printable, quoted};

/// Something wrong at a byte of the text.
#[derive(Debug)]
pub struct Fault {
    pub offset: usize,
    pub cause: String,
}

impl Fault {
    pub fn in_file(self, text: impl AsRef<[u8]>, file: &str) -> LevelError {
        let line = 1 + text.as_ref().iter().take(self.offset).filter(|&&byte| byte == b'\n').count();
        LevelError { file: file.to_owned(), line: Some(line), cause: self.cause }
    }
}

pub fn document(text: &str) -> Result<Spanned<DeTable<'_>>, Fault> {
    if let Some(offset) = overweight_at(text, HEAVIEST_LEVEL) {
        let cause = "there are more entries than the limits of 65,536 pieces and 64 cases allow".into();
        return Err(Fault { offset, cause });
    }
    DeTable::parse(text).map_err(|error| {
        let offset = error.span().map_or(0, |span| span.start);
        let cause = foreign_sign(text, offset).unwrap_or_else(|| printable(error.message()));
        Fault { offset, cause: format!("not valid TOML: {cause}") }
    })
}

/// Names a sign that stands outside quotes on the line of `offset`, and that TOML has no use for. Such come with text
/// from a page or from another keyboard, and look like what they are not.
fn foreign_sign(text: &str, offset: usize) -> Option<String> {
    let start = text.get(..offset)?.rfind('\n').map_or(0, |end| end + 1);
    let end = text[offset..].find('\n').map_or(text.len(), |length| offset + length);
    let tokens = toml_parser::Source::new(text).lex().take_while(|token| token.span().start() < end);
    let bare = tokens.filter(|token| token.kind() == TokenKind::Atom && token.span().start() >= start);
    let mut signs = bare.flat_map(|token| text[token.span().start()..token.span().end()].chars());
    let sign = signs.find(|sign| !sign.is_ascii() && !sign.is_alphabetic())?;
    let (name, plain) = match sign {
        '\u{a0}' | '\u{202f}' => ("a no-break space", Some(' ')),
        _ if sign.is_whitespace() => ("a special space", Some(' ')),
        '“' | '”' | '„' | '‘' | '’' | '«' | '»' => ("curly quotes", Some('"')),
        '\u{2010}'..='\u{2015}' | '−' => ("a printer's minus or dash", Some('-')),
        '！'..='～' => ("a full-width sign", char::from_u32(u32::from(sign) - 0xfee0)),
        '°' => ("a degree sign", None),
        _ => ("a sign that TOML does not know", None),
    };
    let remedy = plain.map_or("leave it out".into(), |plain| format!("type a plain `{plain}`"));
    Some(format!("this line has {name}, `{}` (U+{:04X}); {remedy}", printable(&sign.to_string()), u32::from(sign)))
}

#[derive(Clone, Copy)]
pub struct Value<'a> {
    /// The key that it stands under, itself or in a list.
    pub key: &'a str,
    value: &'a Spanned<DeValue<'a>>,
}

impl<'a> Value<'a> {
    pub fn fault(self, cause: impl Into<String>) -> Fault {
        Fault { offset: self.value.span().start, cause: cause.into() }
    }

    /// A fault that lies so many bytes into the value as it is written, or else at its end.
    pub fn fault_within(self, bytes: usize, cause: String) -> Fault {
        let span = self.value.span();
        Fault { offset: (span.start + bytes).min(span.end - 1), cause }
    }

    /// The fault of a `text` that is none of the `valid` names for `what`.
    pub fn unknown(self, what: &str, text: &str, valid: impl IntoIterator<Item = impl std::fmt::Display>) -> Fault {
        self.fault(format!("unknown {what} {}; use {}", quoted(text), listed(valid, "or")))
    }

    /// If this value was written under headings, refuses any of `keys` in it. They belong at the top of the file, but
    /// TOML gives a key to the heading above it.
    pub fn refuse_strays(self, keys: &[&str], text: &str) -> Result<(), Fault> {
        for section in self.list().into_iter().flatten().chain([self]) {
            if !text[section.value.span().start..].starts_with('[') {
                continue;
            }
            let entries = section.value.get_ref().as_table().into_iter().flatten();
            let strays = entries.map(|(key, _)| key).filter(|key| keys.contains(&key.get_ref().as_ref()));
            if let Some(key) = strays.min_by_key(|key| key.span().start) {
                let heading = printable(&text[section.value.span()]);
                let cause = format!("`{}` fell under `{heading}`; move it above the first heading", key.get_ref());
                return Err(Fault { offset: key.span().start, cause });
            }
        }
        Ok(())
    }

    fn wrong_type(self, expected: &str) -> Fault {
        let found = match self.value.get_ref() {
            DeValue::String(text) => format!("the text {}", quoted(text)),
            DeValue::Integer(_) | DeValue::Float(_) => "a number".into(),
            DeValue::Boolean(truth) => truth.to_string(),
            DeValue::Datetime(_) => "a date or time".into(),
            DeValue::Array(_) => "a list".into(),
            DeValue::Table(_) => "a table".into(),
        };
        self.fault(format!("`{}` needs {expected}, not {found}", printable(self.key)))
    }

    pub fn text(self) -> Result<&'a str, Fault> {
        self.value.get_ref().as_str().ok_or_else(|| self.wrong_type("text in quotes"))
    }

    pub fn owned(self) -> Result<String, Fault> {
        self.text().map(str::to_owned)
    }

    /// Text, or a time that was typed without quotes.
    pub fn time(self) -> Result<String, Fault> {
        match self.value.get_ref() {
            DeValue::Datetime(time) => Ok(time.to_string()),
            _ => self.text().map(str::to_owned).map_err(|_| self.wrong_type("a time such as \"18:30\"")),
        }
    }

    /// An integer, or a float with nothing after the point.
    pub fn whole(self) -> Result<i64, Fault> {
        let (digits, number) = match self.value.get_ref() {
            DeValue::Integer(int) => (int.as_str(), i64::from_str_radix(int.as_str(), int.radix()).ok()),
            DeValue::Float(float) => {
                let Some(number) = float.as_str().parse::<f64>().ok().filter(|number| number.fract() == 0.0) else {
                    let (key, digits) = (printable(self.key), quoted(float.as_str()));
                    return Err(self.fault(format!("`{key}` needs a whole number, not {digits}")));
                };
                // Past this a float no longer holds every whole number.
                (float.as_str(), if number.abs() < 9e15 { Some(number as i64) } else { None })
            }
            _ => return Err(self.wrong_type("a whole number")),
        };
        number.ok_or_else(|| self.fault(format!("{} is far too large for `{}`", quoted(digits), printable(self.key))))
    }

    /// A number of up to 64 bits with no sign. TOML's integers end at 63 bits, so its digits may also be in quotes.
    pub fn unsigned(self) -> Result<u64, Fault> {
        let number = match self.value.get_ref() {
            DeValue::String(digits) => digits.parse().ok(),
            DeValue::Integer(int) => u64::from_str_radix(int.as_str(), int.radix()).ok(),
            _ => u64::try_from(self.whole()?).ok(),
        };
        number.ok_or_else(|| self.fault(format!("`{}` needs a number from 0 to {}", printable(self.key), u64::MAX)))
    }

    pub fn list(self) -> Result<impl ExactSizeIterator<Item = Value<'a>> + use<'a>, Fault> {
        let items = self.value.get_ref().as_array().ok_or_else(|| self.wrong_type("a list in [ ]"))?;
        Ok(items.iter().map(move |value| Value { key: self.key, value }))
    }

    /// Two whole numbers. `shape` shows what they mean, as in "[x, y]".
    pub fn pair(self, shape: &str) -> Result<[i64; 2], Fault> {
        let mut items = self.list().map_err(|_| self.wrong_type(shape))?;
        match (items.next(), items.next(), items.next()) {
            (Some(first), Some(second), None) => Ok([first.whole()?, second.whole()?]),
            _ => Err(self.fault(format!("`{}` needs two numbers, {shape}", self.key))),
        }
    }

    /// `what` is how messages speak of the table, as in "a piece".
    pub fn table(self, what: &'static str) -> Result<Table<'a>, Fault> {
        let entries = self.value.get_ref().as_table().ok_or_else(|| self.wrong_type(&format!("{what} in {{ }}")))?;
        Ok(Table { entries, offset: self.value.span().start, what })
    }
}

#[derive(Clone, Copy)]
pub struct Table<'a> {
    entries: &'a DeTable<'a>,
    offset: usize,
    what: &'static str,
}

impl<'a> Table<'a> {
    pub fn root(entries: &'a DeTable<'a>, what: &'static str) -> Self {
        Self { entries, offset: 0, what }
    }

    pub fn fault(self, cause: impl Into<String>) -> Fault {
        Fault { offset: self.offset, cause: cause.into() }
    }

    pub fn values(self) -> impl Iterator<Item = Value<'a>> {
        self.entries.iter().map(|(key, value)| Value { key: key.get_ref(), value })
    }

    pub fn get(self, key: &'a str) -> Option<Value<'a>> {
        self.entries.get(key).map(|value| Value { key, value })
    }

    pub fn require(self, key: &'a str) -> Result<Value<'a>, Fault> {
        self.get(key).ok_or_else(|| self.fault(format!("{} needs `{key}`", self.what)))
    }

    pub fn optional<T>(
        self,
        key: &'a str,
        read: impl FnOnce(Value<'a>) -> Result<T, Fault>,
    ) -> Result<Option<T>, Fault> {
        self.get(key).map(read).transpose()
    }

    /// Each item of the list under `key`; none if the key is absent.
    pub fn each<T>(self, key: &'a str, read: impl FnMut(Value<'a>) -> Result<T, Fault>) -> Result<Vec<T>, Fault> {
        self.get(key).map_or(Ok(Vec::new()), |list| list.list()?.map(read).collect())
    }

    pub fn allow_only(self, keys: &[&str]) -> Result<(), Fault> {
        let unknown = self.entries.keys().filter(|key| !keys.contains(&key.get_ref().as_ref()));
        let Some(key) = unknown.min_by_key(|key| key.span().start) else { return Ok(()) };
        let cause = format!("unknown key {}; {} takes {}", quoted(key.get_ref()), self.what, listed(keys, "and"));
        Err(Fault { offset: key.span().start, cause })
    }
}
