//! Each limit lets in exactly what it says.

use super::parse;
use crate::rules::board::{MAX_PIECES, Tool};
use crate::rules::level::bounded::overweight_at;
use crate::rules::level::{Level, MAX_FILE_BYTES, Unreadable, read_record, text_of};
use crate::rules::optics::Kind;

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
    let glyph = |at: usize| {
        let cell = format!("[{}, {}]", at % 1024, at / 1024);
        format!("  {{ kind = 'glyph', at = {cell}, angle = 0, letter = 'A', color = 'red', name = 'a' }}, # lit\n")
    };
    let (pieces, cases) = ((0..MAX_PIECES).map(glyph).collect::<String>(), "{ dark = ['a'] },".repeat(64));
    let hints = "'', ".repeat(50_000);
    let text = format!(
        "{BARE}hints = [{hints}]\ntools = {{ mirror = 99, prism = 0 }}\ncases = [{cases}]\npieces = [{pieces}]"
    );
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
    let with_hints = |count| Level { hints: vec![String::new(); count], ..bare.clone() }.fits_in_a_file();
    assert!(with_hints(60_000) && !with_hints(1_600_000));
    assert!(!Level { teaches: vec![Kind::Combiner; room / 12 + 1], ..bare }.fits_in_a_file());
}

#[test]
fn a_small_text_that_would_build_a_great_deal_is_refused_before_it_is_parsed() {
    let numbered = |line: &str| (0..200).map(|number| line.replace('#', &number.to_string())).collect::<String>();
    // Each with what it weighs: its tokens, and then its values, lists, tables and further keys.
    for (text, weight) in [
        ("\n".repeat(200), 200 * 56),
        (numbered("k#.a.a=1\n"), 200 * (8 * 56 + 56 + 2 * 1100)),
        (numbered("k#=1\n"), 200 * (4 * 56 + 56) + 192 * 200),
        (numbered("[k#]\n"), 200 * (4 * 56 + 1100)),
        (numbered("[[k]]\n"), 200 * (4 * 56 + 1100)),
        (format!("x=[{}]", "[1],".repeat(200)), 200 * (4 * 56 + 56 + 224) + 4 * 56 + 224),
        (format!("x=[{}]", "{},".repeat(200)), 200 * (3 * 56 + 1100) + 4 * 56 + 224),
    ] {
        let [at_the_limit, past_it] = [weight + 56, weight - 1].map(|most| overweight_at(&text, most));
        assert!(at_the_limit.is_none() && past_it.is_some_and(|at| at > text.len() - 9), "{text}");
    }
    let dotted = format!("k{}=1\n", ".a".repeat(60)).repeat(6000);
    assert!(parse(&dotted).unwrap_err().cause.contains("limits of 65,536 pieces"));
    assert_eq!(read_record::<toml::Table>(dotted.as_bytes()), Err(Unreadable::TooLarge));
}

#[test]
fn a_damaged_record_has_the_line_of_its_fault_if_that_has_one() {
    #[derive(Debug, PartialEq, serde::Deserialize)]
    struct Record {
        count: u8,
    }
    let texts: [&[u8]; 3] = [b"# one\n\ncount = -1", b"count = 1\n# \xff", b"# none"];
    assert_eq!(texts.map(read_record::<Record>), [Some(3), Some(2), None].map(|line| Err(Unreadable::Damaged(line))));
}
