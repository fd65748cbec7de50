use super::judging::Judging;
use super::*;
use crate::platform::JobContext;
use crate::rules::board::{Board, Numbers};
use crate::rules::level::{BUILD_LEVEL, Level, Measure};

/// A lamp that shows `in` one step late. Its table never has `in` on for two steps in a row.
pub const LATE: &str = r#"format = 2
title = "Late"
size = [9, 5]
task = "Light `out` one step after `in`."
kit = ["phosphor", "not"]
steps = [{ in = { in = 1 }, out = { out = 0 } }, { out = { out = 1 } }, { out = { out = 0 } }]
pieces = [{ kind = "sun", at = [0, 2], name = "in" }, { kind = "crystal", at = [8, 2], name = "out" }]
solution = [{ kind = "phosphor", at = [4, 2] }]
"#;

/// The one row of its table is dark, so nearly any machine meets that.
const WIDE: &str = r#"format = 2
title = "Red only"
size = [5, 2]
task = "Pass the red of `a`."
kit = ["filter-red", "filter-yellow"]
steps = [{ out = { out = 0 } }]
pieces = [
  { kind = "sun", at = [0, 0], name = "a", bits = 3 },
  { kind = "crystal", at = [4, 0], name = "out", bits = 3 },
]
solution = [{ kind = "filter", at = [2, 0], color = "red" }]
"#;

/// The unnamed sun lights `done` after as many steps as there are phosphors in its way. `echo` is to be `a`.
const SLOW: &str = r#"format = 2
title = "In its own time"
size = [6, 2]
task = "Give `a` as `echo`, and then light `done`."
kit = ["phosphor", "filter-yellow"]
finish = { when = "done", within = 3 }
steps = [{ in = { a = 3 }, out = { echo = 3 } }]
pieces = [
  { kind = "sun", at = [0, 0] },
  { kind = "crystal", at = [5, 0], name = "done" },
  { kind = "sun", at = [0, 1], name = "a", bits = 3 },
  { kind = "crystal", at = [5, 1], name = "echo", bits = 3 },
]
solution = [{ kind = "phosphor", at = [1, 0] }, { kind = "phosphor", at = [1, 1] }]
"#;

fn read(text: &str) -> Level {
    Level::parse(text, "f").unwrap()
}

fn board_with(level: &Level, placed: &str) -> Board {
    level.board.with_placed(level.read_work(&format!("format = 2\nplaced = [{placed}]")).unwrap())
}

fn verdict(level: &Level, placed: &str) -> Verdict {
    Judging::new(level, &board_with(level, placed)).run(&JobContext::on_threads(1)).verdict
}

fn why_it_fails(level: &Level, placed: &str) -> String {
    let Verdict::Failed(failure) = verdict(level, placed) else { panic!("{placed} wins") };
    let wanted = Wanted::of(level);
    failure.sentence(&wanted)
}

const MIRRORS: &str = "{ kind = 'mirror', at = [3, 1], angle = 135 }, { kind = 'mirror', at = [3, 5], angle = 45 }";

#[test]
fn a_right_machine_is_proven_and_scored_and_a_wrong_one_shown_its_row() {
    let level = read(BUILD_LEVEL);
    let wanted = Wanted::of(&level);
    let outputs: Vec<u64> = wanted.rows.iter().map(|row| row.outputs["out"]).collect();
    assert_eq!((wanted.shape, &outputs[..]), (TableShape::Whole, &[0, 0, 0, 1][..]));

    let nand = format!("{MIRRORS}, {{ kind = 'nand', at = [3, 3] }}");
    assert_eq!(why_it_fails(&level, &nand), "With `a` = 0 and `b` = 0, `out` is 1, and should be 0.");
    let inverters = [5, 6, 7].map(|x| format!("{{ kind = 'chip', chip = 'invert', at = [{x}, 3] }}")).join(", ");
    let Verdict::Won { scores, certainty } = verdict(&level, &format!("{nand}, {inverters}")) else { panic!() };
    assert_eq!(
        (scores.get(Measure::Gates), scores.get(Measure::Area), certainty),
        (Some(4), Some(6), Certainty::Proven)
    );
    assert!(scores.get(Measure::Rounds) > level.task.as_ref().unwrap().records.get(Measure::Rounds));
}

#[test]
fn a_machine_that_only_meets_the_table_loses_unless_its_fault_does_not_count() {
    let yellow = "{ kind = 'filter', at = [2, 0], color = 'yellow' }";
    assert_eq!(why_it_fails(&read(WIDE), yellow), "With `a` = 2, `out` is 2, and should be 0.");
    for limit in ["ranges = { a = [0, 1] }", "never = [{ a = 2 }, { a = 3 }, { a = 6 }, { a = 7 }]"] {
        assert!(matches!(verdict(&read(&format!("{WIDE}{limit}")), yellow), Verdict::Won { .. }), "{limit}");
    }
}

#[test]
fn a_machine_with_memory_is_tested_and_the_verdict_says_so() {
    let level = read(LATE);
    assert_eq!(Wanted::of(&level).shape, TableShape::Sequence);
    let twice = "{ kind = 'phosphor', at = [2, 2] }, { kind = 'phosphor', at = [4, 2] }";
    assert_eq!(why_it_fails(&level, twice), "In step 2, with `in` = 0, `out` is 0, and should be 1.");
    let Verdict::Won { certainty, .. } = verdict(&level, "{ kind = 'phosphor', at = [2, 2] }") else { panic!() };
    assert!(certainty.sentence().ends_with("which is no proof."));

    // With a table that asks for nothing, only the seeded runs can find the fault.
    let lax = read(&LATE.replace(LATE.lines().find(|line| line.starts_with("steps")).unwrap(), "steps = [{}]"));
    let Verdict::Failed(failure) = verdict(&lax, twice) else { panic!() };
    assert_eq!((failure.row, &failure.steps[0].inputs), (None, &Numbers::from([("in".into(), 1)])));
}

#[test]
fn a_machine_that_says_when_it_has_finished_may_take_its_own_time() {
    let level = read(SLOW);
    let delays =
        |count: usize| (1..=count).map(|x| format!("{{ kind = 'phosphor', at = [{x}, 0] }},")).collect::<String>();
    for count in [0, 2] {
        let Verdict::Won { scores, .. } = verdict(&level, &delays(count)) else { panic!() };
        assert_eq!(scores.get(Measure::Steps), Some(count as u64 + 1));
    }
    assert_eq!(why_it_fails(&level, &delays(3)), "With `a` = 3, `done` is still dark after 3 steps.");
    let yellow = "{ kind = 'filter', at = [2, 1], color = 'yellow' }";
    assert_eq!(why_it_fails(&level, yellow), "In step 1, with `a` = 7, `echo` is 3, and should be 7.");

    // The stored solution says 3 once, in its second step. A machine with no delay in `echo` says it twice.
    let speaking = read(&SLOW.replace("within = 3", "within = 3, strobe = 'echo', says = 'echo'"));
    let why = why_it_fails(&speaking, &delays(1));
    assert!(why.ends_with("the 2nd number on `echo`, 3, is one too many."), "{why}");
}

#[test]
fn runs_are_a_proof_only_if_every_input_that_counts_is_tried() {
    let certainty = |finish: &str| {
        let level = read(&SLOW.replace("within = 3 }", finish));
        let Verdict::Won { certainty, .. } = verdict(&level, "") else { panic!() };
        certainty
    };
    assert_eq!(certainty("within = 3, tries = 8 }"), Certainty::Proven);
    assert_eq!(certainty("within = 3, tries = 2 }"), Certainty::Ran(3));
    assert_eq!(certainty("within = 3, tries = 4 }\nranges = { a = [0, 3] }"), Certainty::Proven);
}

#[test]
fn the_audit_finds_a_losing_solution_a_won_start_and_untrue_records() {
    let flaws = |text: &str| audit(&read(text), &JobContext::on_threads(1)).unwrap().flaws.join("; ");
    assert_eq!(flaws(BUILD_LEVEL), "");
    assert!(flaws(&BUILD_LEVEL.replace("gates = 2", "gates = 1")).contains("records = { gates = 2, area = 4"));
    assert!(flaws(&LATE.replace("{ out = { out = 1 } }", "{ out = { out = 0 } }")).contains("solution does not win"));
    assert!(flaws(&format!("{LATE}rivals = [[]]")).contains("rival 1 does not win"));
    assert_eq!(flaws(&format!("{LATE}start = [{{ kind = 'phosphor', at = [1, 2] }}]")), "won before any move");
}

#[test]
fn a_cancelled_judging_gives_no_win() {
    for level in [read(LATE), read(SLOW)] {
        let context = JobContext::on_threads(1);
        context.progress.cancel();
        assert_eq!(Judging::new(&level, &level.solved_board().unwrap()).run(&context).verdict, Verdict::Cancelled);
    }
}
