//! Share codes: a whole level as one line that survives a chat.
//!
//! After `sol1:` comes Base64 of the deflated level file and then a CRC-32 of those bytes. The alphabet is the
//! standard one, since chats take `_` for emphasis.

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD_NO_PAD as BASE64;
use miniz_oxide::inflate::TINFLStatus;

use super::{Level, LevelError, MAX_FILE_BYTES};

const VERSION: &str = "1";

/// The version and the rest, if `text` starts like a share code.
fn split(text: &str) -> Option<(&str, &str)> {
    let (tag, body) = text.trim_start_matches(|c: char| is_padding(c)).split_once(':')?;
    let version = tag.get(3..).filter(|_| tag[..3].eq_ignore_ascii_case("sol"))?;
    (!version.is_empty() && version.len() < 6 && version.bytes().all(|digit| digit.is_ascii_digit()))
        .then_some((version, body))
}

/// What chats and mail put around a long word, and inside it.
fn is_padding(c: char) -> bool {
    c.is_whitespace() || matches!(c, '`' | '"' | '>' | '\u{200b}' | '\u{ad}' | '\u{feff}')
}

pub fn is_share_code(text: &str) -> bool {
    split(text).is_some()
}

impl Level {
    pub fn share_code(&self) -> String {
        encode(self.to_toml().as_bytes())
    }

    pub fn from_share_code(code: &str) -> Result<Self, LevelError> {
        const NAME: &str = "share code";
        let error = |cause: &str| LevelError { file: NAME.into(), line: None, cause: cause.into() };
        let too_large = || error("it holds more than the limit of 16 MiB");
        let damaged = || error("it is damaged or cut short; copy the whole of it again");
        let (version, body) =
            split(code).ok_or_else(|| error("this is not one; a share code starts with \"sol1:\""))?;
        if version != VERSION {
            return Err(error(&format!("version {version} is not known to this program; update Solstice")));
        } else if body.len() as u64 > 2 * MAX_FILE_BYTES {
            return Err(too_large());
        }
        let bytes = BASE64.decode(body.replace(is_padding, "")).map_err(|_| damaged())?;
        let (packed, _) = bytes
            .split_last_chunk()
            .filter(|(packed, sum)| crc32fast::hash(packed).to_le_bytes() == **sum)
            .ok_or_else(damaged)?;
        let unpacked = miniz_oxide::inflate::decompress_to_vec_with_limit(packed, MAX_FILE_BYTES as usize);
        let unpacked = unpacked
            .map_err(|fault| if fault.status == TINFLStatus::HasMoreOutput { too_large() } else { damaged() })?;
        Self::parse(str::from_utf8(&unpacked).map_err(|_| damaged())?, NAME)
    }
}

fn encode(file: &[u8]) -> String {
    let mut bytes = miniz_oxide::deflate::compress_to_vec(file, 9);
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    format!("sol{VERSION}:{}", BASE64.encode(bytes))
}

#[cfg(test)]
mod tests {
    use super::*;

    const SAMPLE: &str = include_str!("../../tests/levels/share-code-1.txt");

    #[test]
    fn the_sample_of_version_1_opens_whole_however_a_chat_wraps_it() {
        let level = Level::parse(include_str!("../../tests/levels/format-1.toml"), "sample").unwrap();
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
    fn every_cut_and_every_changed_letter_is_noticed() {
        let code = SAMPLE.trim();
        for at in 5..code.len() {
            let other = if &code[at..=at] == "A" { "B" } else { "A" };
            for wrong in [code[..at].to_owned(), format!("{}{other}{}", &code[..at], &code[at + 1..])] {
                assert!(Level::from_share_code(&wrong).unwrap_err().cause.contains("damaged"), "{wrong}");
            }
        }
    }

    #[test]
    fn a_newer_code_a_bomb_and_other_text_each_get_their_message() {
        let cause = |code: &str| Level::from_share_code(code).unwrap_err().cause;
        assert!(cause(&SAMPLE.replacen("sol1", "sol2", 1)).contains("update Solstice"));
        assert!(cause(&encode(&vec![b' '; 17 << 20])).contains("limit of 16 MiB"));
        assert!(cause(&format!("sol1:{}", "!".repeat((32 << 20) + 1))).contains("limit of 16 MiB"));
        assert!(cause(&format!("sol1:{}", "!".repeat(32 << 20))).contains("damaged"));
        assert_eq!([SAMPLE, "sol99999:", "sol100000:", "hello"].map(is_share_code), [true, true, false, false]);
        assert!(["hello", "soé:", "solstice: hi", ""].iter().all(|text| cause(text).contains("starts with")));
    }
}
