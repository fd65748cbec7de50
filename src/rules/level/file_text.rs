//! The bytes of a file as text, or the reason why they are none.

use super::LevelError;
use super::bounded::{MAX_FILE_BYTES, TOO_LARGE};
use super::share::is_share_code;
use super::value::Fault;

/// How each kind of archive begins in which a folder of levels may be sent.
const ARCHIVES: [(&[u8], &str); 5] = [
    (b"PK\x03\x04", "zip"),
    (b"PK\x05\x06", "zip"),
    (b"\x1f\x8b", "gzip"),
    (b"7z\xbc\xaf", "7-Zip"),
    (b"Rar!\x1a", "RAR"),
];

/// The text of a level, a pack or a message with a share code in it. `file` names it in an error.
pub fn text_of(bytes: Vec<u8>, file: &str) -> Result<String, LevelError> {
    let refusal = |cause: &str| Err(LevelError::of_the_whole(file, cause));
    if let Some((_, kind)) = ARCHIVES.iter().find(|(start, _)| bytes.starts_with(start)) {
        return refusal(&format!("this is a {kind} archive; extract it, and open the folder or the level inside"));
    }
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return refusal(TOO_LARGE);
    }
    let error = match String::from_utf8(bytes) {
        Ok(text) => return Ok(text),
        Err(error) => error,
    };
    let (bytes, problem) = (error.as_bytes(), error.utf8_error());
    let message = ascii_of(bytes);
    if is_share_code(&message) {
        return Ok(message);
    }
    // Text in UTF-16 has zero bytes too, but begins with a byte-order mark.
    if bytes.contains(&0) && !bytes.starts_with(b"\xff\xfe") && !bytes.starts_with(b"\xfe\xff") {
        return refusal("this is not a text file, so it is no level or pack");
    }
    let cause = match problem.error_len() {
        Some(_) => "this is not UTF-8 text; save the file as UTF-8",
        None => "it ends in the middle of a character, so it has been cut short or is not UTF-8 text",
    };
    Err(Fault { offset: problem.valid_up_to(), cause: cause.into() }.in_file(bytes, file))
}

/// The ASCII characters of a message in any common encoding. A share code has no others, so it survives this.
pub fn ascii_of(message: &[u8]) -> String {
    message.iter().filter(|&&byte| byte != 0 && byte.is_ascii()).map(|&byte| char::from(byte)).collect()
}
