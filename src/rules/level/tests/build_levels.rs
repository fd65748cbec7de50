//! Levels with a task.

use std::sync::Arc;

use crate::rules::board::{Chip, Chips, Numbers};
use crate::rules::level::{KitItem, Level, Measure, Scores};

pub const BUILD_LEVEL: &str = include_str!("../../../../tests/levels/format-2-build.toml");

const FURTHER_KEYS: &str = r#"ranges = { a = [0, 1] }
never = [{ a = 1, b = 0 }]
warm_up = 1
finish = { when = "out", within = 50, tries = 0, strobe = "out", says = "out" }
steps = [{ in = { a = 1, b = 1 } }]
start = [{ kind = "nand", at = [3, 3] }]
rivals = [[{ kind = "nand", at = [3, 3] }], [{ kind = "shade", at = [3, 3] }]]
records = { words = 2, steps = 1 }
"#;

fn read(text: &str) -> Level {
    Level::parse(text, "f").unwrap()
}

fn with_every_key() -> String {
    let records = BUILD_LEVEL.lines().find(|line| line.starts_with("records")).unwrap();
    BUILD_LEVEL.replace(records, FURTHER_KEYS)
}

#[test]
fn a_build_level_is_read_whole_and_written_as_it_was() {
    let level = read(BUILD_LEVEL);
    let task = level.task.as_ref().unwrap();
    assert_eq!(task.kit.0.iter().map(KitItem::key).collect::<Vec<_>>(), ["nand", "chip-invert"]);
    assert_eq!((task.gives.as_deref(), task.records.get(Measure::Area)), (Some("both"), Some(4)));
    assert_eq!(level.to_toml(), BUILD_LEVEL);
    assert_eq!(read(&format!("\u{feff}{}", BUILD_LEVEL.replace('\n', "\r\n").replace("[\"nand", "[\"NAND"))), level);
    assert_eq!(read(&BUILD_LEVEL.replace("chip-invert", "Chip-invert")), level);
    assert!(!level.opens_in_the_workshop() && level.without_solution() == level);

    let level = read(&with_every_key());
    assert_eq!(level.task.as_ref().unwrap().rivals.len(), 2);
    assert_eq!(Level::from_share_code(&level.share_code()).unwrap(), level);
    assert_eq!(postcard::from_bytes::<Level>(&postcard::to_allocvec(&level).unwrap()).unwrap(), level);
    let commented = format!("# Mine\n{}", with_every_key());
    let retitled = Level { title: "Other".into(), ..level };
    assert_eq!(retitled.to_toml_like(&commented), commented.replace("\"Both\"", "\"Other\""));
}

#[test]
fn each_fault_of_a_task_is_named() {
    let text = with_every_key();
    for (old, new, cause) in [
        ("[\"nand\", ", "[", "but `kit` has no \"nand\""),
        ("[\"nand\", ", "[\"nand\", \"nand\", ", "`kit` lists \"nand\" twice"),
        ("[\"nand\", ", "[\"sun\", ", "unknown tool \"sun\""),
        ("chip-invert", "chip-other", "the chip \"other\" is missing"),
        ("task = ", "author = ", "`kit` belongs to a build level"),
        ("snap = 45", "tools = {}", "and no `tools`"),
        ("kind = \"shade\"", "kind = \"wall\"", "which a player cannot place"),
        ("\"shade\", at = [3, 3]", "\"shade\", at = [0, 1]", "two pieces in cell [0, 1]"),
        ("a = [0, 1]", "a = [1, 0]", "[least, greatest]"),
        ("a = [0, 1]", "c = [0, 1]", "no sun has that name"),
        ("a = [0, 1]", "a = [0, 0]", "step 1 has inputs that"),
        ("a = 1, b = 0", "a = 2", "2 does not fit \"a\""),
        ("{ a = 1, b = 0 }", "{}", "would rule out every input"),
        ("warm_up = 1", "warm_up = 2", "from 0 to 1, not 2"),
        ("within = 50", "within = 0", "from 1 to 1000000"),
        (", says = \"out\"", "", "needs `says`"),
        ("words = 2", "gates = 2", "unknown key \"gates\""),
        ("gives = \"both\"", "gives = \" \"", "needs the name of a chip"),
    ] {
        assert!(text.contains(old), "{old}");
        let refusal = Level::parse(&text.replacen(old, new, 1), "f").unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn only_the_inputs_within_the_ranges_and_outside_the_rows_count() {
    let level = read(&with_every_key());
    let domain = level.task.unwrap().domain(&level.board.steps);
    let admits = |a, b| domain.admits(&Numbers::from([("a".into(), a), ("b".into(), b)]));
    assert_eq!([admits(0, 0), admits(1, 0), admits(1, 1), admits(2, 1)], [true, false, true, false]);
    assert_eq!(domain.lead_in, [level.board.steps[0].inputs.clone()]);
}

#[test]
fn a_file_may_name_known_chips_and_saved_work_follows_them() {
    let whole = read(BUILD_LEVEL);
    let bare = &BUILD_LEVEL[..BUILD_LEVEL.find("[chips").unwrap()];
    let placed = whole.solution.as_ref().unwrap();
    let mut known = whole.chips.clone();
    known.insert("both".into(), Arc::new(whole.chip_of(placed).unwrap().unwrap()));
    assert_eq!(Level::parse_with(bare, "f", &known).unwrap(), whole);
    assert!(Level::parse_with(BUILD_LEVEL, "f", &known).unwrap_err().cause.contains("\"invert\" already"));

    let work = whole.work_text(placed);
    assert_eq!(&whole.read_work(&work).unwrap(), placed);
    let old = &whole.chips["invert"];
    let roomier = Arc::new(Chip::new(old.name.clone(), whole.board.size, old.pieces.clone()).unwrap());
    let improved = Level::parse_with(bare, "f", &Chips::from([(old.name.clone(), roomier.clone())])).unwrap();
    assert_eq!(improved.read_work(&work).unwrap()[3].chip, Some(roomier));
    for (old, new) in [("[3, 3]", "[0, 1]"), ("nand", "nor"), ("format = 2", "format = 3")] {
        assert!(whole.read_work(&work.replace(old, new)).is_err(), "{new}");
    }
}

#[test]
fn stars_go_by_the_records_that_the_best_scores_meet() {
    let scores = |numbers: [u64; 3]| Scores(Measure::OF_A_CIRCUIT.into_iter().zip(numbers).collect());
    let (records, small, quick) = (scores([2, 4, 3]), scores([2, 3, 9]), scores([5, 5, 3]));
    let stars = [scores([3, 5, 4]), small.clone(), small.best_with(&quick)].map(|own| own.stars(&records));
    assert_eq!(stars, [1, 2, 3]);
}
