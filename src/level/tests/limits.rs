//! Each limit lets in exactly what it says.

use super::parse;
use crate::board::{MAX_PIECES, Tool};
use crate::level::{Level, MAX_FILE_BYTES, text_of};
use crate::optics::Kind;

const BARE: &str = "format = 1\ntitle = ''\nsize = [1024, 64]\n";

#[test]
fn files_past_a_limit_or_not_text_are_refused_by_name() {
    let load = |bytes: &[u8]| {
        let text = text_of(bytes.to_vec(), "level");
        text.and_then(|text| Level::parse(&text, "level")).unwrap_err().to_string()
    };
    assert!(load(&vec![b' '; (16 << 20) + 1]).contains("limit of 16 MiB"));
    assert!(load(b"format = 1\ntitle = '\xe9'").contains("level:2: this is not UTF-8"));
    let crowded = format!("format = 1\nsize = [9, 9]\npieces = [{}]", "{},".repeat(65_537));
    assert!(load(crowded.as_bytes()).contains("limit of 65,536 pieces"));
    assert!(load(format!("pieces = [{}]", "{},".repeat(900_000)).as_bytes()).contains("limits of 65,536 pieces"));
    assert!(load(format!("title = {}", "[".repeat(10_000)).as_bytes()).contains("not valid TOML"));
}

#[test]
fn a_level_at_every_limit_opens() {
    let walls: String =
        (0..MAX_PIECES).map(|at| format!("{{kind='wall',at=[{},{}]}},", at % 1024, at / 1024)).collect();
    let text =
        format!("{BARE}tools = {{ mirror = 99, prism = 0 }}\ncases = [{}]\npieces = [{walls}]", "{},".repeat(64));
    let board = parse(&text).unwrap().board;
    assert_eq!((board.fixed.len(), board.cases.len(), board.tools.count(Tool::new(Kind::Mirror))), (65_536, 64, 99));
}

#[test]
fn a_file_may_have_exactly_16_mib() {
    let of_length = |length: u64| {
        let start = format!("{BARE}pieces = []\n#");
        format!("{start}{}", "-".repeat(length as usize - start.len()))
    };
    let (longest, too_long) = (of_length(MAX_FILE_BYTES), of_length(MAX_FILE_BYTES + 1));
    assert!(parse(&text_of(longest.into_bytes(), "").unwrap()).is_ok());
    for error in [parse(&too_long).unwrap_err(), text_of(too_long.into_bytes(), "").unwrap_err()] {
        assert!(error.cause.contains("limit of 16 MiB"));
    }
}

#[test]
fn a_level_fits_in_a_file_if_it_does_as_written() {
    let bare = parse(&format!("{BARE}pieces = []")).unwrap();
    let room = MAX_FILE_BYTES as usize - bare.to_toml().len();
    // A control character is written as six.
    let fits = |padding: usize| {
        Level { title: "\u{1}".repeat(room / 6) + &"a".repeat(room % 6 + padding), ..bare.clone() }.fits_in_a_file()
    };
    assert!(bare.fits_in_a_file() && fits(0) && !fits(1));
    assert!(!Level { hints: vec![String::new(); room / 4 + 1], ..bare.clone() }.fits_in_a_file());
    assert!(!Level { teaches: vec![Kind::Combiner; room / 12 + 1], ..bare }.fits_in_a_file());
}
