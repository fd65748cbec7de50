//! Reading an Engine, and passing a player's chips on through it.

use crate::rules::board::Piece;
use crate::rules::level::{Engine, EngineFile, Level, LevelError, Manifest, engine_names};

/// A level with a sun and a crystal in one row, and so many cells for `solution` between them.
fn level(gives: &str, kit: &str, solution: &str) -> String {
    format!(
        "format = 2\ntitle = 'T'\ntask = 'Do it.'\nsize = [600, 2]\nkit = [{kit}]\ngives = '{gives}'\npieces = [
        {{ kind = 'sun', at = [0, 0], name = 'a' }}, {{ kind = 'crystal', at = [599, 0], name = 'out' }}]
        solution = [{solution}]"
    )
}

/// So many pieces in a row, each with the keys `piece`.
fn row(count: usize, piece: &str) -> String {
    (1..=count).map(|x| format!("{{ {piece}, at = [{x}, 0] }},")).collect()
}

fn work(placed: &str) -> String {
    format!("format = 2\nplaced = [{placed}]")
}

const NOT: &str = "kind = 'not'";
const GIFT: &str = "format = 2\n[chips.gift]\nsize = [3, 1]\npieces = [{ kind = 'sun', at = [0, 0], name = 'a' },
    { kind = 'chip', chip = 'first', at = [1, 0] }, { kind = 'crystal', at = [2, 0], name = 'out' }]";

fn read(changes: &[(&str, &str)]) -> (Engine, Option<LevelError>) {
    let mut files = std::collections::BTreeMap::from([
        ("10-late/pack.toml", "format = 1\ntitle = 'Late'".to_owned()),
        ("10-late/1-third.toml", level("third", "'chip-second'", &row(1, "kind = 'chip', chip = 'second'"))),
        ("9-early/pack.toml", "format = 1\ntitle = 'Early'".into()),
        ("9-early/9-first.toml", level("first", "'not'", &row(1, NOT))),
        ("9-early/10-zeal.chips.toml", GIFT.into()),
        ("9-early/10-second.toml", level("second", "'chip-gift'", &row(500, "kind = 'chip', chip = 'gift'"))),
    ]);
    files.extend(changes.iter().map(|&(path, text)| (path, text.into())));
    let file = |(path, text): (&str, String)| {
        let (folder, name) = path.split_once('/').unwrap();
        EngineFile { folder: folder.into(), name: name.into(), text }
    };
    Engine::read(Manifest::default(), files.into_iter().map(file).collect())
}

/// The gates in the chip of the first level, as the stored solution of `level` holds it at whatever depth.
fn gates_of_the_first(level: &Level) -> usize {
    level.chips["first"].pieces.iter().filter(|piece: &&Piece| piece.kind.is_gate()).count()
}

#[test]
fn chapters_levels_and_gifts_come_in_the_order_of_their_numbers() {
    let (engine, fault) = read(&[]);
    let places = engine.levels.iter().map(|entry| format!("{} {} {}", entry.chapter.title, entry.number, entry.id));
    assert_eq!(places.collect::<Vec<_>>(), ["Early 1 engine-first", "Early 2 engine-second", "Late 1 engine-third"]);
    assert!(fault.is_none() && engine.levels[2].chapter.index == 1);
}

#[test]
fn a_fault_names_its_file_and_leaves_the_levels_before_it() {
    let (plain, twice) = ("format = 1\ntitle = 'T'\nsize = [1, 1]\npieces = []", level("gift", "'not'", &row(1, NOT)));
    for (path, text, words) in [
        ("10-late/1-third.toml", plain, "needs a `task`"),
        ("10-late/1-third.toml", &twice, "that name is taken"),
        ("10-late/0-first.toml", &twice, "could not tell"),
        ("10-late/1-again.chips.toml", GIFT, "there is a chip"),
        ("10-late/1-more.chips.toml", "format = 2", "`chips`"),
    ] {
        let (engine, fault) = read(&[(path, text)]);
        let fault = fault.unwrap().to_string();
        assert!(fault.starts_with(path) && fault.contains(words) && engine.levels.len() == 2, "{fault}");
    }
}

#[test]
fn a_players_chip_is_in_every_gift_and_lent_chip_that_holds_it() {
    let (engine, three) = (read(&[]).0, work(&row(3, NOT)));
    let own = engine.inherited(&[Some(&three), None, None]).unwrap();
    assert_eq!([&own.levels[2], &engine.levels[2].level].map(gates_of_the_first), [3, 1]);
    assert!(own.passed_over.is_empty() && own.chips.len() == 4);
    assert_eq!(engine.inherited(&[Some(&three)]).unwrap().chips.len(), 1);
}

#[test]
fn the_stored_chip_stands_in_for_one_that_does_not_fit_or_takes_a_later_machine_past_a_limit() {
    let engine = read(&[]).0;
    for first in [work(&row(1, "kind = 'xor'")), "damaged".into(), work(&row(551, NOT))] {
        let own = engine.inherited(&[Some(&first), None, None]).unwrap();
        assert_eq!((gates_of_the_first(&own.levels[2]), own.passed_over), (1, vec![0]));
    }
}

#[test]
fn the_built_in_levels_are_dressed_and_their_names_are_known_without_reading_them() {
    let engine = Engine::built_in().unwrap();
    assert_eq!(engine.levels.iter().map(|entry| &entry.id["engine-".len()..]).collect::<Vec<_>>(), engine_names());
    for entry in &engine.levels {
        let (level, chapter) = (&entry.level, &entry.chapter);
        assert!(level.story.is_some() && level.hour.is_some() && !level.hints.is_empty(), "{}", entry.id);
        assert!(chapter.story.is_some() && chapter.sky.is_some(), "{}", chapter.title);
    }
}
