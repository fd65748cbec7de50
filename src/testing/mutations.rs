//! Damaged copies of every stored format. Each is refused, or opens as something whole.

use rand::RngExt as _;
use rand::seq::IndexedRandom as _;

use crate::games::bombe::BombeRun;
use crate::games::play::{Achievements, Arrangement, Climb, KeptLevel, Settings};
use crate::games::store::Saves;
use crate::platform::Memory;
use crate::rules::level::{Level, Manifest, Pack, SAMPLE_PACK, samples};
use crate::rules::trace::{CpuTracer, Layout};
use crate::rules::verify::{Random, seeded};
use crate::testing::seeded_cases;

const SCRAPS: [&str; 14] =
    ["0", "1", "9", "-1", "65535", "4294967295", "1e99", "nan", "\"", "[", "}", "\n", "é", "\u{1b}"];

fn mutated(text: &str, random: &mut Random) -> String {
    let mut chars: Vec<char> = text.chars().collect();
    for _ in 0..random.random_range(1..3) {
        let digits: Vec<usize> = (0..chars.len()).filter(|&at| chars[at].is_ascii_digit()).collect();
        let (anywhere, length) = (random.random_range(0..=chars.len()), random.random_range(1..60));
        let (span, scrap) = (anywhere..chars.len().min(anywhere + length), SCRAPS.choose(random).unwrap().chars());
        match (random.random_range(0..6), digits.choose(random)) {
            (0..3, Some(&digit)) => drop(chars.splice(digit..=digit, scrap)),
            (3, _) => drop(chars.drain(span)),
            (4, _) => drop(chars.splice(anywhere..anywhere, chars[span].to_vec())),
            _ => drop(chars.splice(anywhere..anywhere, scrap)),
        }
    }
    chars.into_iter().collect()
}

#[test]
fn a_mutated_level_is_refused_with_its_line_or_traces_and_reads_back_equal() {
    let (texts, mut random, mut opened) = (samples().iter().map(Level::to_toml).collect::<Vec<_>>(), seeded(1), 0);
    for _ in 0..seeded_cases(2000).cases {
        let text = mutated(texts.choose(&mut random).unwrap(), &mut random);
        match Level::parse(&text, "mutant") {
            Err(error) => assert!(error.line.is_some() && !error.to_string().contains('\u{1b}'), "{text}"),
            Ok(level) => {
                CpuTracer::default().verdict(&Layout::new(&level.solved_board().unwrap_or(level.board.clone())));
                assert_eq!(Level::parse(&level.to_toml(), "copy").unwrap(), level);
                opened += 1;
            }
        }
    }
    assert!(opened > 50, "the mutations must be mild enough to get past the parser");
}

#[test]
fn a_mutated_pack_is_refused_with_its_line_or_opens() {
    let (text, mut random) = (include_str!("../../levels/3-midnight/pack.toml"), seeded(4));
    let read: Vec<_> =
        (0..seeded_cases(2000).cases).map(|_| Manifest::parse(&mutated(text, &mut random), "pack")).collect();
    let mut errors = read.iter().filter_map(|pack| pack.as_ref().err());
    assert!(errors.all(|error| error.line.is_some() && !error.to_string().contains(char::is_control)));
    assert!(read.iter().any(Result::is_ok) && read.iter().any(Result::is_err));
}

#[test]
fn a_mutated_packed_file_is_refused_or_opens_and_packs_to_the_same() {
    let (mut random, mut opened) = (seeded(6), 0);
    for _ in 0..seeded_cases(1000).cases {
        match Pack::unpacked(&mutated(SAMPLE_PACK, &mut random), "pack") {
            Err(error) => assert!(error.line.is_some() && !error.to_string().contains(char::is_control)),
            Ok(pack) => {
                assert_eq!(Pack::unpacked(&pack.packed(), "copy").unwrap(), pack);
                opened += 1;
            }
        }
    }
    assert!(opened > 25, "the mutations must be mild enough to get past the parser");
}

#[test]
fn a_mutated_share_code_never_opens_as_another_level() {
    let (levels, mut random) = (samples(), seeded(2));
    for level in levels.iter().cycle().take(seeded_cases(2000).cases as usize) {
        let code = mutated(&level.share_code(), &mut random);
        assert!(Level::from_share_code(&code).ok().is_none_or(|read| read == *level), "{code}");
    }
}

#[test]
fn a_mutated_save_is_usable_or_is_kept_aside_untouched() {
    let (mut random, board) = (seeded(3), samples().remove(3).board);
    for name in ["progress", "settings", "board", "endless", "endless-level", "bombe"]
        .into_iter()
        .cycle()
        .take(seeded_cases(600).cases as usize)
    {
        let sample = std::fs::read_to_string(format!("{}/tests/saves/{name}-1.toml", env!("CARGO_MANIFEST_DIR")));
        let (text, machine) = (mutated(&sample.unwrap(), &mut random), Memory::default());
        let path = format!("/home/saves/{name}.toml");
        machine.put(&path, &text);
        let mut saves = Saves::new(&machine.platform());
        let is_usable = match name {
            "progress" => saves.load::<Achievements>(name).is_some(),
            "settings" => saves.load::<Settings>(name).is_some(),
            "board" => saves.load::<Arrangement>(name).map(|saved| saved.onto(&board)).is_some(),
            "endless" => saves.load::<Climb>(name).map(|climb| climb.next().request()).is_some(),
            "endless-level" => saves.load::<KeptLevel>(name).is_some(),
            _ => saves.load::<BombeRun>(name).map(|run| (run.score(), run.result())).is_some(),
        };
        let troubles = saves.take_news().troubles;
        let is_newer = troubles.iter().any(|trouble| trouble.contains("newer Solstice"));
        let kept = if is_usable || is_newer { path } else { path + ".kept-1" };
        assert_eq!((machine.text(kept), troubles.is_empty()), (text, is_usable));
    }
}
