mod build_levels;
mod computer;
mod engine;
mod limits;
mod machines;
mod packs;
mod programs;
mod rewriting;
mod year;

pub use build_levels::BUILD_LEVEL;
use proptest::prelude::*;

use super::*;
use crate::rules::board::{Cell, Move, Snap, Tool};
use crate::rules::optics::{Color, Dir};
use crate::rules::trace::{CpuTracer, Layout};
use crate::rules::verify::{random_board, seeded};

const FORMAT_1: &str = include_str!("../../../../tests/levels/format-1.toml");

fn parse(text: &str) -> Result<Level, LevelError> {
    Level::parse(text, "level.toml")
}

#[test]
fn the_sample_of_format_1_opens_whole() {
    let level = parse(FORMAT_1).unwrap();
    assert_eq!((level.title.as_str(), level.author.as_deref()), ("Every key", Some("Solstice")));
    assert_eq!((level.story.as_deref(), level.hints.len()), (Some("A sample of \"format 1\"."), 2));
    assert_eq!((level.hour, level.board.snap, level.word()), (Some(Hour::new(6, 5)), Snap::Diagonal, "Ωk".into()));
    assert_eq!(Hour::new(18, 45).in_hours(), 18.75);
    let parts = [3, 4, 7, 13, 14, 19, 20, 22].map(|hour| Hour::new(hour, 59).part_of_day());
    assert_eq!(parts, ["night", "dawn", "morning", "midday", "afternoon", "evening", "dusk", "night"]);
    assert_eq!(level.teaches, [Kind::Mirror, Kind::Filter]);
    assert_eq!(level.board.tools.count(Tool::filter(Color::RED)), 2);
    assert_eq!((level.board.fixed[0].angle, level.board.fixed[0].color), (Dir::new(6), Color::YELLOW));
    assert_eq!((&*level.board.cases[1].off[0], &*level.board.cases[1].dark[0]), ("lamp", "word"));
    assert!(CpuTracer::default().verdict(&Layout::new(&level.solved_board().unwrap())).won);
    assert_eq!(level.to_toml(), FORMAT_1);
}

#[test]
fn files_as_people_save_them_read_the_same() {
    let clean = parse(FORMAT_1).unwrap();
    for (from, to) in [
        ("format", "\u{feff}format"),
        ("\n", "\r\n"),
        ("\"sun\"", "'SUN'"),
        ("\"yellow\"", "\"Yellow\""),
        ("color", "colour"),
        ("filter-red", "Filter-Red"),
        ("[\"mirror\"", "[\"Mirror\""),
        ("angle = 90", "angle = 90.0"),
        ("angle = 90", "angle = -270"),
        ("angle = 90", "angle = +450"),
        ("snap = 45", "snap = 45.0 # degrees"),
        ("\"06:05\"", "\"6:05\""),
        ("\"06:05\"", "06:05:00"),
    ] {
        let text = if from == "format" { FORMAT_1.replacen(from, to, 1) } else { FORMAT_1.replace(from, to) };
        assert_ne!(text, FORMAT_1);
        assert_eq!(parse(&text).unwrap(), clean, "{to}");
    }
    for letter in ["e\u{301}", "कि", "光"] {
        assert_eq!(parse(&FORMAT_1.replace('Ω', letter)).unwrap().word(), format!("{letter}k"));
    }
    let tables = "format = 1\ntitle = 'T'\nsize = [2, 1]\ncases = []\n[[pieces]]\nkind = 'wall'\nat = [1, 0]\n[tools]\nmirror = 1";
    assert!(
        parse(&tables.replace("[tools]", "snap = 90")).unwrap_err().cause.contains("`snap` fell under `[[pieces]]`")
    );
    assert_eq!(parse(tables).map(|level| (level.board.fixed.len(), level.board.cases.len())).unwrap(), (1, 1));
}

#[test]
fn each_fault_names_its_line_and_cause() {
    let too_many_cases = format!("cases = [{}", "{},".repeat(63));
    for (from, to, line, cause) in [
        ("format = 1", "format = 3\nnovelty = 1", 1, "format 3 is newer"),
        ("format = 1", "", 1, "a level needs `format`"),
        ("author", "writer", 4, "unknown key \"writer\"; a level takes format, title,"),
        ("\"Every key\"", "7", 2, "`title` needs text in quotes, not a number"),
        ("\"Every key\"", "\"Every key", 2, "not valid TOML"),
        ("size =", "size\u{a0}=", 7, "no-break space"),
        ("\"Every key\"", "“Every key”", 2, "curly quotes"),
        ("06:05", "06:60", 5, "`hour` needs a time"),
        ("\"Every key\"", "‘x’", 2, "curly quotes, `‘` (U+2018); type a plain `\"`"),
        ("\"Every key\"", "Épée # ’", 2, "must be quoted"),
        ("\"Every key\"", "'’’' '", 2, "not valid TOML: unexpected"),
        ("angle = 90", "angle = −90", 13, "minus or dash, `−` (U+2212); type a plain `-`"),
        ("angle = 90", "angle = 270°", 13, "a degree sign, `°` (U+00B0); leave it out"),
        ("[8, 5]", "[8，5]", 7, "a full-width sign, `，` (U+FF0C); type a plain `,`"),
        ("[8, 5]", "[8,\u{2003}5]", 7, "a special space"),
        ("[8, 5]", "[8×5]", 7, "does not know, `×`"),
        (
            "tools = { mirror = 1, filter-red = 2, portal = 1 }",
            "[tools]",
            10,
            "`teaches` fell under `[tools]`; move it above",
        ),
        (
            "tools = { mirror = 1, filter-red = 2, portal = 1 }\nteaches = [\"mirror\", \"filter\"]",
            "[tools]",
            11,
            "`pieces` fell under",
        ),
        ("at = [0, 0]", "at = [1.5, 2]", 13, "`at` needs a whole number, not \"1.5\""),
        ("angle = 90", "angle = 9e15", 13, "far too large for `angle`"),
        ("06:05", "25:00", 5, "`hour` needs a time"),
        ("[8, 5]", "[1025, 5]", 7, "limit of 1,024 cells a side"),
        ("[8, 5]", "[8, 0]", 7, "too small"),
        ("[8, 5]", "[8]", 7, "needs two numbers"),
        ("snap = 45", "snap = 30", 8, "15, 45 or 90"),
        ("mirror = 1", "mirror = 100", 9, "limit of 99 of one tool"),
        ("mirror = 1", "mirror = -1", 9, "cannot be negative"),
        ("mirror = 1", "mirror = 1, Mirror = 1", 9, "twice"),
        ("filter-red", "filter", 9, "unknown tool \"filter\"; use mirror, splitter, prism, filter-red,"),
        ("[\"mirror\"", "[\"wall\"", 10, "unknown kind to teach"),
        ("\"sun\"", "\"s\\u001bun\"", 13, "unknown kind \"s\\u{1b}un\"; use sun, wall, pit,"),
        ("\"yellow\"", "\"pink\"", 13, "unknown color \"pink\"; use red,"),
        ("\"yellow\"", "\"red\", colour = \"red\"", 13, "not both"),
        ("angle = 90", "angle = 20", 13, "angle 20 is not a multiple of 15"),
        ("angle = 90", "angle = 22.5", 13, "multiples of 15"),
        ("angle = 90", "angle = nan", 13, "whole number"),
        ("at = [0, 0]", "at = [8, 0]", 13, "off the board, whose cells run from [0, 0] to [7, 4]"),
        ("at = [0, 0]", "at = [0, -4294967296]", 13, "off the board"),
        ("at = [0, 0]", "pos = [0, 0]", 13, "unknown key \"pos\"; a piece takes kind, at,"),
        ("at = [6, 4]", "at = [0, 0]", 15, "two pieces in cell [0, 0]"),
        (", letter = \"Ω\"", "", 14, "needs a `letter`"),
        ("\"Ω\"", "\"AB\"", 14, "exactly one letter"),
        ("\"wall\"", "\"wall\", color = \"red\"", 19, "cannot have a `color`"),
        ("link = \"gate\"", "link = \"other\"", 16, "lone portal"),
        ("\"wall\"", "\"portal\", link = \"gate\"", 19, "a third portal"),
        ("cases = [", &too_many_cases, 22, "limit of 64 cases"),
        ("off = [\"lamp\"]", "off = [\"word\"]", 24, "`off` names \"word\", but no sun"),
        ("dark = [\"word\"]", "dark = [\"lamp\"]", 24, "`dark` names \"lamp\", but no target"),
        ("angle = 135", "angle = 150", 28, "off the level's snap"),
        ("at = [0, 2]", "at = [7, 0]", 28, "two pieces in cell [7, 0]"),
        ("mirror = 1, ", "", 28, "does not fit the briefcase"),
        ("kind = \"mirror\"", "kind = \"sun\"", 28, "not a tool"),
        ("kind = \"mirror\"", "kind = \"or\", color = \"red\"", 28, "a placed gate is white"),
    ] {
        let message = parse(&FORMAT_1.replacen(from, to, 1)).expect_err(to).to_string();
        assert!(message.starts_with(&format!("level.toml:{line}: ")) && message.contains(cause), "{to}: {message}");
    }
}

#[test]
fn nothing_that_steers_a_terminal_is_written_raw() {
    let level = Level { title: "\u{9b}2J\u{202e}\u{1b}".into(), ..parse(FORMAT_1).unwrap() };
    assert!(level.to_toml().contains(r#""\u009B2J\u202E\u001B""#) && parse(&level.to_toml()).unwrap() == level);
}

proptest! {
    #![proptest_config(crate::testing::seeded_cases(128))]

    #[test]
    fn a_saved_level_reads_back_equal(seed: u64, title in "(?s).{0,12}", hints: Vec<String>, minutes in 0..1440u16, spots: [(u8, u8); 9]) {
        let mut board = Board { tools: Tool::all().map(|tool| (tool, 2)).collect(), ..random_board(&mut seeded(seed)) };
        let level = Level::new(title, board.clone());
        for (tool, (x, y)) in Tool::all().cycle().skip(seed as usize % 19).zip(spots) {
            let at = Cell::new(u16::from(x) % board.size.width, u16::from(y) % board.size.height);
            board = board.apply(Move::Place { tool, at, angle: Dir::new(x.into()) }).unwrap_or(board);
        }
        let level = Level { hints, hour: Some(Hour::new(0, minutes)), solution: Some(board.placed), ..level };
        prop_assert_eq!(parse(&level.to_toml()).unwrap(), level);
    }

    #[test]
    fn a_damaged_file_is_a_level_or_one_printable_line(cuts in prop::collection::vec((0..900usize, 0..6usize, "(?s).{0,3}|[0-9\\[\\]{}\",-]"), 1..4)) {
        let mut text: Vec<char> = FORMAT_1.chars().collect();
        for (at, length, insert) in cuts {
            text.splice(at.min(text.len())..(at + length).min(text.len()), insert.chars());
        }
        match parse(&text.into_iter().collect::<String>()) {
            Ok(level) => prop_assert_eq!(parse(&level.to_toml()).unwrap(), level),
            Err(error) => prop_assert!(error.line.is_some() && !error.to_string().contains(char::is_control)),
        }
    }
}

/// Five small fair levels that stay as they are, whatever becomes of the campaign.
pub fn samples() -> Vec<Level> {
    let names = ["01-first-light", "02-low-sun", "03-high-noon", "04-afterglow", "05-night-watch"];
    let path = |name| format!("{}/tests/levels/samples/{name}.toml", env!("CARGO_MANIFEST_DIR"));
    names.map(|name| Level::parse(&std::fs::read_to_string(path(name)).unwrap(), name).unwrap()).into()
}

pub const SAMPLE_PACK: &str = include_str!("../../../../tests/levels/pack-1.solpack");
/// Of that pack's second level.
pub const SAMPLE_SOLUTION: &str = include_str!("../../../../tests/levels/solution-code-1.txt");

pub fn sample_pack() -> Pack {
    Pack::unpacked(SAMPLE_PACK, "sample").unwrap()
}
