//! Packs, shared solutions, and the ids of puzzles.

use std::sync::Arc;

use super::super::*;
use super::FORMAT_1;
use crate::rules::board::{Cell, Tool};
use crate::rules::optics::Color;

const BARE: &str = "format = 1\ntitle = 'Bare'\nsize = [1, 1]\npieces = []";

/// The same pack as [`SAMPLE_PACK`], with the lines that mark its beginning and its end.
const MARKED_PACK: &str = include_str!("../../../../tests/levels/pack-1-marked.solpack");

fn gathered(manifest: &str, names: impl Iterator<Item = String>, file: &[u8]) -> Result<Pack, LevelError> {
    Pack::gather(format!("format = 1\ntitle = 'P'\n{manifest}"), "p", names.collect(), |name| {
        Ok(PackFile { name: name.into(), bytes: file.to_vec() })
    })
}

fn numbered(count: usize) -> impl Iterator<Item = String> {
    (1..=count).rev().map(|number| format!("level-{number}.toml"))
}

#[test]
fn the_packed_sample_of_format_1_opens_whole_as_a_file_and_as_a_code() {
    let forms = |sample: &str| {
        let mailed = format!("\u{feff}{}", sample.replace('\n', "\r\n"));
        [sample.into(), sample.trim_end().into(), mailed, format!("Try this: {}!", share_code_of(sample.as_bytes()))]
    };
    for text in [SAMPLE_PACK, MARKED_PACK].map(forms).as_flattened() {
        let Parcel::Pack(pack) = Parcel::parse(text, "").unwrap() else { panic!("no pack") };
        let words: Vec<_> = pack.levels.iter().map(|entry| (entry.number, entry.level.word())).collect();
        assert_eq!(words, [(1, "UP".into()), (2, "ON".into())]);
        assert_eq!((pack.id(), pack.manifest.author.as_deref()), ("first-circuits", Some("A sample")));
        assert_eq!(pack.to_send(Solutions::Kept).unwrap(), MARKED_PACK);
        assert!(Level::parse_or_unshare(text, "").unwrap_err().cause.contains("a pack, not a level"));
    }
    let newer = SAMPLE_PACK.replacen("format = 1", "format = 2", 1);
    assert!(Parcel::parse(&newer, "").unwrap_err().cause.contains("update Solstice"));
}

#[test]
fn a_packed_file_or_its_code_that_is_cut_anywhere_is_refused_as_cut_short() {
    // With no list of levels, nothing else could tell that one is missing.
    let file = BARE.replace("Bare", "Été");
    let text = gathered("", numbered(3), file.as_bytes()).unwrap().packed();
    let read = |bytes: &[u8]| text_of(bytes.into(), "").and_then(|text| Parcel::parse(&text, ""));
    let first_line = text.find('\n').unwrap();
    for length in 0..text.trim_end().len() {
        let cause = read(&text.as_bytes()[..length]).unwrap_err().cause;
        assert!(length < first_line || cause.contains("cut short"), "{length}: {cause}");
    }
    let code = share_code_of(text.as_bytes());
    for length in "sol1:".len()..code.len() {
        assert!(read(&code.as_bytes()[..length]).unwrap_err().cause.contains("cut short"));
    }
}

#[test]
fn a_listed_name_finds_its_file_in_other_capitals_or_normalisation_unless_it_could_mean_two() {
    let files =
        ["Wire.TOML", "cafe\u{301}.toml", "ΟΔΟΣ.toml", "twin.toml", "Twin.toml"].map(|name| (name.into(), BARE));
    let listed = "['wire.toml', 'CAF\u{c9}.toml', 'οδος.toml', 'Twin.toml', 'TWIN.toml']";
    let pack = Pack::of_texts(format!("format = 1\ntitle = 'P'\nlevels = {listed}"), "p", &files.into()).unwrap();
    assert_eq!(pack.file_names, ["Wire.TOML", "cafe\u{301}.toml", "ΟΔΟΣ.toml", "Twin.toml"]);
    let faults: Vec<String> = pack.faults().map(ToString::to_string).collect();
    assert_eq!(faults, [r#"TWIN.toml: it could mean "Twin.toml" or "twin.toml"; spell it as one of them"#]);
}

#[test]
fn a_code_opens_from_a_message_in_any_encoding_and_other_bytes_are_called_what_they_are() {
    let message = format!("Grüße\n{SAMPLE_SOLUTION}");
    let latin_1: Vec<u8> = message.chars().map(|c| c as u8).collect();
    let utf_16 = |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    for bytes in [latin_1, utf_16(&message)] {
        assert!(matches!(Parcel::parse(&text_of(bytes, "").unwrap(), ""), Ok(Parcel::Solution(_))));
    }
    let cause = |bytes: &[u8]| text_of(bytes.into(), "").unwrap_err().cause;
    assert!(cause(b"PK\x03\x04\x14\0\0\0\xe9").starts_with("this is a zip archive; extract it"));
    assert!(cause(b"\x1f\x8b\x08\0").starts_with("this is a gzip archive"));
    assert!(cause(b"\x89PNG\r\n\x1a\n\0\0").starts_with("this is not a text file"));
    assert!(cause(&utf_16(&format!("# {SAMPLE_SOLUTION}\n{BARE}"))).contains("save the file as UTF-8"));
}

#[test]
fn a_pack_without_its_solutions_has_the_same_puzzles_and_no_comment_on_them() {
    let (whole, text) = (sample_pack(), sample_pack().to_send(Solutions::LeftOut).unwrap());
    let bare = Pack::unpacked(&text, "").unwrap();
    assert!(!text.contains("solution") && !text.contains("The answer"));
    assert!(bare.levels.iter().map(|it| &it.id).eq(whole.levels.iter().map(|it| &it.id)));
}

#[test]
fn unlisted_levels_go_2_before_10_on_pages_of_like_length() {
    let strays = ["pack.toml", ".hidden.toml", "notes.txt"].map(String::from);
    let pack = gathered("", numbered(31).chain(strays), BARE.as_bytes()).unwrap();
    assert!(pack.file_names.iter().cloned().rev().eq(numbered(31)));
    let pages = pack.levels.chunk_by(|one, other| one.chapter.index == other.chapter.index);
    assert_eq!(pages.map(|page| (page[0].number, page.len())).collect::<Vec<_>>(), [(1, 11), (12, 11), (23, 9)]);
}

#[test]
fn a_name_that_leads_out_is_never_read_and_hides_no_other_level() {
    for name in [
        "../x.toml",
        "a/../../x.toml",
        "/x.toml",
        r"..\x.toml",
        r"\x.toml",
        ".cargo/config.toml",
        "pack.toml",
        "x.sh",
        "",
    ] {
        let (manifest, mut asked) = (format!("format = 1\ntitle = 'P'\nlevels = ['{name}', './ok.toml']"), Vec::new());
        let read = |name: &str| {
            asked.push(name.to_owned());
            Ok(PackFile { name: name.into(), bytes: BARE.into() })
        };
        let pack = Pack::gather(manifest, "p", Vec::new(), read).unwrap();
        assert_eq!(
            (asked, pack.levels.len(), pack.faults().count(), pack.files().count()),
            (vec!["ok.toml".into()], 1, 1, 1)
        );
        assert!(pack.to_send(Solutions::Kept).is_err(), "{name}");
        let packed = SAMPLE_PACK.replace("\"up.toml\" =", &format!("'{name}' ="));
        assert_eq!(Pack::unpacked(&packed, "").unwrap_err().line, Some(5), "{name}");
    }
}

#[test]
fn a_pack_past_its_limits_is_refused_whatever_its_files_hold() {
    assert_eq!(gathered("", numbered(1000), BARE.as_bytes()).unwrap().levels.len(), 1000);
    let listed = format!("levels = {:?}", numbered(1001).collect::<Vec<_>>());
    for (manifest, count) in [("", 1001), (&*listed, 0)] {
        assert!(gathered(manifest, numbered(count), b"").unwrap_err().cause.contains("limit of 1,000 levels"));
    }
    let large = vec![b' '; 6 << 20];
    for file in [share_code_of(&large).into_bytes(), vec![0xff], large] {
        assert!(gathered("", numbered(1000), &file).unwrap_err().cause.contains("16 MiB in all"));
    }
}

#[test]
fn the_solution_sample_of_format_1_is_told_from_a_level_and_still_serves_as_one() {
    let Parcel::Solution(level) = Parcel::from_share_code(SAMPLE_SOLUTION).unwrap() else { panic!("no solution") };
    assert_eq!(
        (level.solution.as_ref().unwrap()[1].at, level.puzzle_id()),
        (Cell::new(3, 3), sample_pack().levels[1].id.clone())
    );
    assert_eq!(Level::from_share_code(SAMPLE_SOLUTION).unwrap(), level);
    assert!(matches!(Parcel::from_share_code(&level.share_code()), Ok(Parcel::Level(_))));
    let again = sample_pack().levels[1].level.solution_code(level.solution.as_ref().unwrap());
    assert_eq!(Parcel::from_share_code(&again).unwrap(), Parcel::Solution(level));
}

#[test]
fn a_puzzles_id_follows_the_puzzle_alone() {
    assert_eq!(sample_pack().levels[0].id, "puzzle-d149a0ebbcb26ff0", "saves depend on this");
    let level = Level::parse(FORMAT_1, "").unwrap();
    let is_same_after = |change: &dyn Fn(&mut Level)| {
        let mut changed = level.clone();
        change(&mut changed);
        assert_ne!(changed, level);
        changed.puzzle_id() == level.puzzle_id()
    };
    let pieces =
        |level: &mut Level, change: fn(&mut Piece)| Arc::make_mut(&mut level.board.fixed).iter_mut().for_each(change);
    assert!(is_same_after(&|level| (level.title, level.solution, level.hour) = (String::new(), None, None)));
    assert!(is_same_after(&|level| Arc::make_mut(&mut level.board.fixed).reverse()));
    assert!(is_same_after(&|level| Arc::make_mut(&mut level.board.cases).reverse()));
    assert!(is_same_after(&|level| pieces(level, |it| it.letter = it.letter.as_ref().map(|_| "Z".into()))));
    assert!(is_same_after(
        &|level| pieces(level, |it| it.link = it.link.as_ref().map(|link| format!("{link}!").into()))
    ));
    assert!(!is_same_after(&|level| level.board.size.width += 1));
    assert!(!is_same_after(&|level| level.board.tools.set(Tool::new(Kind::Mirror), 77)));
    assert!(!is_same_after(&|level| pieces(level, |it| *it = it.clone().colored(Color::BLUE))));
    assert!(!is_same_after(&|level| pieces(level, |it| *it = it.clone().facing(it.angle.turned(1)))));
    assert!(!is_same_after(&|level| Arc::make_mut(&mut level.board.cases).iter_mut().for_each(|it| it.dark.clear())));
}
