//! Share codes: a whole level or pack as one line that survives a chat.
//!
//! After `sol1:` comes Base64 of the deflated file and then a CRC-32 of those bytes. The alphabet is the
//! standard one, since chats take `_` for emphasis.

use std::borrow::Cow;

use base64::Engine as _;
use base64::engine::general_purpose::{GeneralPurpose, NO_PAD};
use miniz_oxide::inflate::TINFLStatus;
use miniz_oxide::inflate::core::inflate_flags::TINFL_FLAG_USING_NON_WRAPPING_OUTPUT_BUF;

use super::format::LEVEL_KEYS;
use super::{Level, LevelError, MAX_FILE_BYTES};

/// What messages call one.
pub(super) const CODE: &str = "share code";
const VERSION: &str = "1";
/// Whatever follows a code is decoded with it, and may end anywhere.
const BASE64: GeneralPurpose =
    GeneralPurpose::new(&base64::alphabet::STANDARD, NO_PAD.with_decode_allow_trailing_bits(true));
/// A message may speak of codes before it gives one.
const MOST_TRIED: usize = 4;
/// A mail filter and a search engine each wrap a link in one of their own.
const MOST_NESTED_LINKS: usize = 5;

const DAMAGED: &str = "it is damaged or cut short; copy the whole of it again";
const TOO_LARGE: &str = "it holds more than the limit of 16 MiB";

/// Each place where `text` has the start of a code: its version, and all up to the next such place.
fn candidates(text: &str) -> Vec<(&str, &str)> {
    let tag = |(colon, _): (usize, &str)| {
        let word = text[..colon].trim_end_matches(|c: char| c.is_ascii_digit());
        let (version, start) = (&text[word.len()..colon], word.len().checked_sub(3)?);
        if !word.get(start..)?.eq_ignore_ascii_case("sol") || !(1..6).contains(&version.len()) {
            return None;
        }
        Some((start, version, colon + 1))
    };
    let tags: Vec<_> = text.match_indices(':').filter_map(tag).take(MOST_TRIED).collect();
    let ends = tags.iter().skip(1).map(|&(start, ..)| start).chain([text.len()]);
    tags.iter().zip(ends).map(|(&(_, version, body), end)| (version, &text[body..end])).collect()
}

/// One guess at what has happened to a code on its way. The checksum tells whether the guess is right.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Damage {
    /// Spaces and line breaks are no part of the code.
    Wrapped,
    /// Each `+` has become a space, as it does when a link passes through a web form or a redirect.
    SpacesForPluses,
    /// Each `+` has become a space, and the message was then wrapped at those spaces.
    WrappedAtPluses,
}

impl Damage {
    /// `message` on one line, and without the percent escapes of links.
    fn restored(self, message: &str) -> String {
        // The lines are joined first, since a break may fall inside an escape.
        let mut text = String::with_capacity(message.len());
        for line in message.lines() {
            let unquoted = line.trim_start_matches(['>', ' ', '\t']);
            text += if self == Self::Wrapped { unquoted.trim_end() } else { unquoted };
            if self == Self::WrappedAtPluses {
                text.push(' ');
            }
        }
        // A link that is put inside another link is escaped once more.
        for _ in 0..MOST_NESTED_LINKS {
            match percent_encoding::percent_decode_str(&text).decode_utf8_lossy() {
                Cow::Owned(unescaped) => text = unescaped,
                Cow::Borrowed(_) => break,
            }
        }
        text
    }

    /// The Base64 letters in what follows a code's tag.
    fn letters(self, body: &str) -> Vec<u8> {
        let mut letters = match self {
            Self::Wrapped => body.as_bytes().to_vec(),
            // Pluses at the very end may have been trimmed away as spaces. Any that are too many do no harm.
            _ if body.trim_end().contains(' ') => (body.replace(' ', "+") + "++++").into_bytes(),
            _ => body.replace(' ', "+").into_bytes(),
        };
        letters.retain(|letter| letter.is_ascii_alphanumeric() || b"+/".contains(letter));
        letters
    }
}

/// Whether `text` has a code in it, whole or not, and is not a level file that only mentions one.
pub fn is_share_code(text: &str) -> bool {
    let sets_a_key = |line: &str| {
        let key = line.split_once('=').map(|(key, _)| key.trim_matches([' ', '\t', '"', '\'', '\u{feff}']));
        key.is_some_and(|key| LEVEL_KEYS.contains(&key))
    };
    !text.lines().any(sets_a_key) && !candidates(&Damage::Wrapped.restored(text)).is_empty()
}

impl Level {
    /// Reads text that is either a level file or a message with a share code in it.
    pub fn parse_or_unshare(text: &str, file: &str) -> Result<Self, LevelError> {
        if is_share_code(text) {
            Self::from_share_code(text).map_err(|error| LevelError { file: format!("{file}: share code"), ..error })
        } else {
            Self::parse(text, file)
        }
    }

    pub fn share_code(&self) -> String {
        share_code_of(self.to_toml().as_bytes())
    }

    /// Finds the code in `message`, which may be a link, or have any text around it and be wrapped in any way.
    pub fn from_share_code(message: &str) -> Result<Self, LevelError> {
        Self::parse(&text_in_a_code(message)?, CODE)
    }
}

pub(super) fn text_in_a_code(message: &str) -> Result<String, LevelError> {
    let error = |cause| LevelError { file: CODE.into(), line: None, cause };
    if message.len() as u64 > 2 * MAX_FILE_BYTES {
        return Err(error(TOO_LARGE.into()));
    }
    let mut file = Err("this is not one; a share code starts with \"sol1:\"".into());
    for damage in [Damage::Wrapped, Damage::SpacesForPluses, Damage::WrappedAtPluses] {
        for (version, body) in candidates(&damage.restored(message)) {
            file = file.or_else(|_| decode(version, damage.letters(body)));
        }
        if !file.as_ref().is_err_and(|cause| cause == DAMAGED) {
            break;
        }
    }
    file.map_err(error)
}

/// The deflated bytes say where they end, and the checksum after them that they are whole.
fn decode(version: &str, mut letters: Vec<u8>) -> Result<String, String> {
    if version != VERSION {
        return Err(format!("version {version} is not known to this program; update Solstice"));
    }
    // One letter alone holds no byte.
    letters.truncate(letters.len() - usize::from(letters.len() % 4 == 1));
    let (bytes, mut file) = (BASE64.decode(letters).map_err(|_| DAMAGED)?, vec![0; MAX_FILE_BYTES as usize + 1]);
    let (flags, mut inflater) = (TINFL_FLAG_USING_NON_WRAPPING_OUTPUT_BUF, Box::default());
    let (status, read, written) = miniz_oxide::inflate::core::decompress(&mut inflater, &bytes, &mut file, 0, flags);
    let (packed, rest) = bytes.split_at(read);
    if written as u64 > MAX_FILE_BYTES {
        return Err(TOO_LARGE.into());
    } else if status != TINFLStatus::Done || !rest.starts_with(&crc32fast::hash(packed).to_le_bytes()) {
        return Err(DAMAGED.into());
    }
    file.truncate(written);
    Ok(String::from_utf8(file).map_err(|_| DAMAGED)?)
}

pub fn share_code_of(file: &[u8]) -> String {
    let mut bytes = miniz_oxide::deflate::compress_to_vec(file, 9);
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    format!("sol{VERSION}:{}", BASE64.encode(bytes))
}

#[cfg(test)]
mod tests {
    use super::*;

    const SAMPLE: &str = include_str!("../../../tests/levels/share-code-1.txt");

    #[test]
    fn the_sample_of_version_1_opens_whole_however_a_chat_wraps_it() {
        let level = Level::parse(include_str!("../../../tests/levels/format-1.toml"), "sample").unwrap();
        let wrapped = SAMPLE
            .as_bytes()
            .chunks(40)
            .map(|line| format!("> {} \r\n", str::from_utf8(line).unwrap()))
            .collect::<String>();
        for code in
            [SAMPLE, &wrapped, &format!("```\n{SAMPLE}```"), &SAMPLE.replacen("sol", "Sol", 1), &level.share_code()]
        {
            assert_eq!(Level::from_share_code(code).unwrap(), level);
        }
    }

    #[test]
    fn a_code_of_any_length_is_found_in_a_message_or_a_link() {
        let around = [
            ("", "."),
            ("", "🙂"),
            ("", " have fun"),
            ("", "x"),
            ("Try this: ", ""),
            ("'", "'"),
            ("“", "”"),
            ("[", "](ok)"),
            ("**", "**"),
            ("```text\n", "\n```\nGood luck: 100%!"),
            ("They start with sol1: like so, ", " and sol1:ends"),
            ("https://example.org/game/?engine=cpu#edit=", ""),
        ];
        for (title, (before, after)) in (0..6).flat_map(|n| around.map(|around| ("qwerty"[..n].to_owned(), around))) {
            let level = Level { title, ..Level::from_share_code(SAMPLE).unwrap() };
            let code = level.share_code();
            for code in [code.replace('+', "%2B").replace('/', "%2f").replace(':', "%3A"), code] {
                let message = format!("{before}{code}{after}");
                assert!(is_share_code(&message), "{message}");
                assert_eq!(Level::parse_or_unshare(&message, "message").unwrap(), level);
            }
        }
    }

    /// Codes of many lengths and endings, each with its level.
    fn many_links() -> impl Iterator<Item = (Level, String)> {
        (0..200).map(|number| {
            let level = Level { title: number.to_string(), ..Level::from_share_code(SAMPLE).unwrap() };
            let link = format!("https://example.org/game/#{}", level.share_code());
            (level, link)
        })
    }

    fn inside_another(link: &str) -> String {
        let escaped = percent_encoding::utf8_percent_encode(link, percent_encoding::NON_ALPHANUMERIC);
        format!("https://mail.example.org/?url={escaped}&from=mail")
    }

    fn wrapped(link: &str, width: usize, line_break: &str) -> String {
        link.as_bytes().chunks(width).map(|line| str::from_utf8(line).unwrap()).collect::<Vec<_>>().join(line_break)
    }

    #[test]
    fn a_link_opens_inside_other_links_and_wrapped_at_any_place() {
        for (width, (level, link)) in (1..80).zip(many_links()) {
            let once = inside_another(&link);
            let thrice = inside_another(&inside_another(&once));
            for message in [wrapped(&once, width, "\n"), wrapped(&thrice, width, " \r\n> > "), thrice] {
                assert_eq!(Level::parse_or_unshare(&message, "message").unwrap(), level, "{message}");
            }
        }
    }

    #[test]
    fn a_link_opens_when_its_pluses_have_become_spaces() {
        assert!(many_links().any(|(_, link)| link.ends_with('+')) && many_links().any(|(_, link)| link.contains("++")));
        for (level, link) in many_links() {
            let spaced = link.replace('+', " ");
            let messages = [
                spaced.trim().into(),
                inside_another(&spaced),
                format!("See {spaced}. Bye"),
                link.replace('+', "\n") + " ",
            ];
            for message in messages {
                assert_eq!(Level::parse_or_unshare(&message, "message").unwrap(), level, "{message}");
            }
        }
    }

    #[test]
    fn a_level_that_mentions_a_code_is_that_level_even_when_it_is_broken() {
        let text = format!("# After {SAMPLE}format = 1\ntitle = 'Own'\nsize = [1, 1]\npieces = []");
        assert_eq!(Level::parse_or_unshare(&text, "").unwrap().title, "Own");
        assert_eq!(Level::parse_or_unshare(&text.replace("'Own'", "'Own"), "").unwrap_err().line, Some(3));
    }

    #[test]
    fn every_cut_and_every_changed_letter_is_noticed() {
        let code = SAMPLE.trim();
        for at in 5..code.len() {
            let other = if code.as_bytes()[at].is_ascii_uppercase() { "/" } else { "A" };
            for wrong in [code[..at].to_owned(), format!("{}{other}{}", &code[..at], &code[at + 1..])] {
                assert!(Level::from_share_code(&wrong).unwrap_err().cause.contains("damaged"), "{wrong}");
            }
        }
    }

    #[test]
    fn a_newer_code_a_bomb_and_other_text_each_get_their_message() {
        let cause = |code: &str| Level::from_share_code(code).unwrap_err().cause;
        assert!(cause(&SAMPLE.replacen("sol1", "sol2", 1)).contains("update Solstice"));
        assert!(cause(&share_code_of(&vec![b' '; 17 << 20])).contains("limit of 16 MiB"));
        assert!(cause(&share_code_of(&vec![b'-'; 16 << 20])).contains("not valid TOML"));
        assert!(cause(&format!("sol1:{}", "!".repeat((32 << 20) - 4))).contains("limit of 16 MiB"));
        assert!(cause(&format!("sol1:{}", "!".repeat((32 << 20) - 5))).contains("damaged"));
        assert_eq!([SAMPLE, "sol99999:", "sol100000:", "hello"].map(is_share_code), [true, true, false, false]);
        assert!(["hello", "soé:", "solstice: hi", ""].iter().all(|text| cause(text).contains("starts with")));
    }
}
