//! The Engine as a campaign: its saves and stars, and the chips that pass from one level to the next.

use super::tests::Visit;
use super::*;
use crate::games::edit::{BuildCommand, Command, Edit, Setting, Standing};
use crate::platform::Memory;
use crate::rules::board::{Piece, count_unfolded};
use crate::rules::level::{BUILD_LEVEL, Engine, EngineFile, Level, Manifest, Measure, engine_names};

const ENDS: &str =
    "pieces = [{ kind = 'sun', at = [0, 0], name = 'in' }, { kind = 'crystal', at = [8, 0], name = 'out' }]";
const FIRST_SAVE: &str = "/home/saves/machines/engine-first.toml";

/// Each level asks for a NOT gate in one row. The second is made of the first's chip, and the third of the second's.
fn small_engine() -> Engine {
    let level = |gives: &str, kit: &str, solution: &str| {
        format!(
            "format = 2\ntitle = 'To {gives}'\ntask = 'Invert.'\nsize = [9, 1]\nkit = ['{kit}']\ngives = '{gives}'\n\
             records = {{ gates = 1, area = 1 }}\nsolution = [{solution}]\n{ENDS}"
        )
    };
    let manifest = "format = 1\ntitle = 'Small'";
    let files = [
        ("pack.toml", manifest.into()),
        ("1-first.toml", level("one", "not", &gates(1))),
        ("2-second.toml", level("two", "chip-one", &chip("one"))),
        ("3-third.toml", level("three", "chip-two", &chip("two"))),
    ];
    let files = files.map(|(name, text)| EngineFile { folder: "1-small".into(), name: name.into(), text });
    let (engine, fault) = Engine::read(Manifest::parse(manifest, "f").unwrap(), files.into());
    assert!(fault.is_none(), "{fault:?}");
    engine
}

fn gates(count: usize) -> String {
    (1..=count).map(|x| format!("{{ kind = 'not', at = [{x}, 0] }},")).collect()
}

fn chip(name: &str) -> String {
    format!("{{ kind = 'chip', chip = '{name}', at = [4, 0] }}")
}

impl Visit {
    fn in_the_small_engine(machine: &Memory, index: usize) -> Self {
        let mut visit = Self::at(machine, Destination::Title);
        visit.state.engine = Some(small_engine().into());
        visit.go(Destination::EngineLevel(index));
        visit
    }

    fn open_build(&mut self) -> (&mut OpenBuild, &mut GameState) {
        let Page::Build(open) = &mut self.pages.open else { panic!("no build level is open") };
        (open, &mut self.state)
    }

    /// Leaves just these pieces on the board, and says whether they win.
    fn lay(&mut self, placed: Vec<Piece>, machine: &Memory) -> bool {
        let (open, state) = self.open_build();
        open.building.apply(BuildCommand::Edit(Command::Edit(vec![Edit::Set(Setting::Solution(placed))])));
        machine.run_jobs();
        open.building.update();
        open.keep_up(state);
        matches!(open.building.standing(), Standing::Won(..))
    }

    fn assemble(&mut self, pieces: &str, machine: &Memory) -> bool {
        let level = self.open_build().0.building.editing().level();
        let placed = level.read_work(&format!("format = 2\nplaced = [{pieces}]")).unwrap();
        self.lay(placed, machine)
    }

    fn pieces_placed(&mut self) -> usize {
        self.open_build().0.building.editing().level().solution.as_ref().unwrap().len()
    }

    /// Opens a level, and counts the pieces in the chip of its kit, unfolded.
    fn size_of_the_chip_in(&mut self, index: usize) -> usize {
        self.go(Destination::EngineLevel(index));
        let building = &self.open_build().0.building;
        count_unfolded(&building.task().kit.chips(&building.editing().level().chips).next().unwrap().pieces).unwrap()
    }

    fn stars(&self, name: &str) -> usize {
        self.state.achievements().stars_of(&format!("engine-{name}")).len()
    }
}

#[test]
fn a_win_changes_the_chip_at_every_depth_and_a_broken_machine_changes_nothing() {
    let machine = Memory::default();
    let mut visit = Visit::in_the_small_engine(&machine, 0);
    let lent = visit.size_of_the_chip_in(2);

    visit.go(Destination::EngineLevel(0));
    assert!(visit.assemble(&gates(3), &machine));
    assert_eq!((visit.stars("first"), visit.size_of_the_chip_in(2)), (1, lent + 2));

    visit.go(Destination::EngineLevel(0));
    assert!(!visit.assemble(&gates(4), &machine));
    drop(visit);
    let mut visit = Visit::in_the_small_engine(&machine, 0);
    assert_eq!((visit.pieces_placed(), visit.stars("first"), visit.size_of_the_chip_in(2)), (4, 1, lent + 2));
    assert!(visit.assemble(&chip("two"), &machine), "the skipped level lends its chip");
    assert_eq!((visit.stars("second"), visit.stars("third")), (0, 2));
}

#[test]
fn a_better_chip_earns_a_star_for_the_machine_that_holds_it_and_a_worse_one_takes_none() {
    let machine = Memory::default();
    let mut visit = Visit::in_the_small_engine(&machine, 0);
    visit.assemble(&gates(3), &machine);
    visit.go(Destination::EngineLevel(1));
    visit.assemble(&chip("one"), &machine);
    assert_eq!(visit.stars("second"), 2);
    for count in [1, 5] {
        visit.go(Destination::EngineLevel(0));
        assert!(visit.assemble(&gates(count), &machine));
        let mut rescoring = Rescoring::new(&visit.state);
        while rescoring.is_busy() {
            rescoring.keep_up(&mut visit.state);
            machine.run_jobs();
        }
        let best = visit.state.workpiece(&visit.state.levels(&Series::Engine)[1]).best.unwrap();
        assert_eq!((visit.stars("first"), visit.stars("second"), best.get(Measure::Gates)), (3, 3, Some(1)));
        assert!(!Rescoring::new(&visit.state).is_busy(), "nothing is scored twice");
    }
}

#[test]
fn a_window_takes_up_a_chip_that_another_has_won_and_two_versions_of_a_machine_are_both_kept() {
    let machine = Memory::default();
    let [mut one, mut other] = [0, 1].map(|index| Visit::in_the_small_engine(&machine, index));
    other.assemble(&chip("one"), &machine);
    one.assemble(&gates(3), &machine);
    other.state.take_up_other_saves();
    other.settle(&machine);
    let Standing::Won(scores, _) = other.open_build().0.building.standing() else { panic!() };
    assert_eq!(scores.get(Measure::Gates), Some(3));

    other.go(Destination::EngineLevel(0));
    one.assemble(&gates(1), &machine);
    one.assemble(&gates(2), &machine);
    other.assemble(&gates(4), &machine);
    other.settle(&machine);
    let replaced = other.state.replaced_saves();
    assert_eq!((&*replaced[0].title, &*replaced[0].detail), ("To one", "A machine of 4 pieces"));
    assert_eq!((other.pieces_placed(), other.open_build().0.building.stars()), (2, 3));
    other.state.restore(&replaced[0]).unwrap();
    other.settle(&machine);
    assert_eq!(other.pieces_placed(), 4);
}

#[test]
fn an_import_that_has_won_more_often_loses_neither_the_work_nor_the_winning_machine_here() {
    let (here, there) = (Memory::default(), Memory::default());
    let [mut visit, mut elsewhere] = [&here, &there].map(|machine| Visit::in_the_small_engine(machine, 0));
    for (own, theirs) in [(5, 3), (4, 1)] {
        visit.assemble(&gates(own), &here);
        elsewhere.assemble(&gates(theirs), &there);
    }
    let chip_before = visit.size_of_the_chip_in(1);
    here.put("/data", elsewhere.state.exported_data().unwrap());
    visit.state.import_data("/data".as_ref()).unwrap();
    assert_eq!(visit.size_of_the_chip_in(1), chip_before - 4);

    let replaced = visit.state.replaced_saves().into_iter().find(|save| save.title == "To one").unwrap();
    visit.state.restore(&replaced).unwrap();
    assert_eq!(visit.size_of_the_chip_in(1), chip_before);
    visit.go(Destination::EngineLevel(0));
    assert_eq!(visit.pieces_placed(), 4);
}

#[test]
fn build_levels_that_ask_for_different_machines_share_no_save() {
    let id_of = |text: &str| Level::parse(text, "f").unwrap().puzzle_id();
    let with_a_chip = |gate: &str| {
        format!(
            "format = 2\ntitle = 'A'\ntask = 'B'\nsize = [9, 1]\nkit = ['chip-c']\nsolution = [{}]\n{ENDS}\n\
             [chips.c]\nsize = [9, 1]\n{}",
            chip("c"),
            ENDS.replace("pieces = [", &format!("pieces = [{gate}"))
        )
    };
    let plain = with_a_chip("");
    let limited = |limit: &str| plain.replacen("kit =", &format!("{limit}\nkit ="), 1);
    let texts = [with_a_chip(&gates(1)), limited("never = [{ in = 1 }]")];
    assert!(texts.iter().all(|text| id_of(text) != id_of(&plain)));
}

#[test]
fn exported_data_carries_the_machines_and_their_chips() {
    let (here, there) = (Memory::default(), Memory::default());
    let mut visit = Visit::in_the_small_engine(&here, 0);
    visit.assemble(&gates(3), &here);
    there.put("/data", visit.state.exported_data().unwrap());
    let mut elsewhere = Visit::in_the_small_engine(&there, 0);
    assert!(
        elsewhere
            .state
            .import_data("/data".as_ref())
            .unwrap()
            .ends_with("You also have 1 machine and times for 1 level.")
    );
    elsewhere.settle(&there);
    assert_eq!((elsewhere.pieces_placed(), elsewhere.stars("first")), (3, 1));
    assert_eq!(elsewhere.size_of_the_chip_in(2), visit.size_of_the_chip_in(2));
}

#[test]
fn a_machine_that_does_not_fit_is_kept_aside_and_the_one_that_won_is_laid_out() {
    let machine = Memory::default();
    let mut visit = Visit::in_the_small_engine(&machine, 0);
    visit.assemble(&gates(3), &machine);
    visit.assemble(&gates(6), &machine);
    drop(visit);
    let misfit = machine.text(FIRST_SAVE).replace("[6, 0]", "[60, 0]");
    machine.put(FIRST_SAVE, misfit.clone());
    let mut visit = Visit::in_the_small_engine(&machine, 0);
    visit.settle(&machine);
    assert!(visit.state.notices[0].contains("no longer fits its level"), "{:?}", visit.state.notices);
    assert_eq!((visit.pieces_placed(), machine.text(format!("{FIRST_SAVE}.kept-1"))), (3, misfit));
}

#[test]
fn a_saved_machine_of_format_1_opens_whole_also_with_a_byte_order_mark_and_crlf() {
    let sample = include_str!("../../../tests/saves/machine-1.toml");
    for text in [sample.into(), format!("\u{feff}{}", sample.replace('\n', "\r\n"))] {
        let machine = Memory::default();
        machine.put("/home/saves/machines/engine-nand.toml", text);
        let mut visit = Visit::at(&machine, Destination::EngineLevel(0));
        assert_eq!(visit.pieces_placed(), 1);
        assert_eq!(visit.open_build().0.building.best().unwrap().inline_table(), "{ gates = 1, area = 3, rounds = 2 }");
        visit.go(Destination::EngineLevel(1));
        let chip = &visit.open_build().0.building.editing().level().chips["nand"];
        assert_eq!(chip.pieces.iter().filter(|piece| piece.at.x == 11).count(), 3);
    }
}

#[test]
fn skipping_leads_through_every_level_and_prelude_of_the_engine_to_its_map() {
    let mut visit = Visit::at(&Memory::default(), Destination::Engine);
    visit.go(visit.state.way_into(&Series::Engine, 0));
    let mut preludes = 0;
    for (index, name) in engine_names().into_iter().enumerate() {
        if let Page::Prelude(_, Series::Engine, level) = visit.pages.open {
            preludes += 1;
            visit.go(Destination::EngineLevel(level));
        }
        let address = address::address_of(&Destination::EngineLevel(index), &[]).unwrap();
        assert_eq!(address, format!("engine={name}"));
        assert_eq!(address::destination_at(&address, &[]), Ok(Destination::EngineLevel(index)));
        let (open, state) = visit.open_build();
        assert_eq!(open.mode, Mode::Series(Series::Engine, index));
        open.skip(state);
        visit.pages.arrive(&mut visit.state);
    }
    let levels = visit.state.levels(&Series::Engine);
    assert_eq!((preludes, visit.state.star_tally(levels).0), (levels[levels.len() - 1].chapter.index + 1, 0));
    assert!(matches!(visit.pages.open, Page::Map(Series::Engine)) && visit.state.notices.is_empty());
}

#[test]
fn the_last_level_leads_to_the_ending_once_it_is_won() {
    let machine = Memory::default();
    for (index, pieces, is_the_end) in [(2, String::new(), false), (1, chip("one"), false), (2, chip("two"), true)] {
        let mut visit = Visit::in_the_small_engine(&machine, index);
        visit.assemble(&pieces, &machine);
        let (open, state) = visit.open_build();
        open.go_back(state);
        assert_eq!(state.destination, Some(if is_the_end { Destination::EngineEnding } else { Destination::Engine }));
    }
}

#[test]
fn a_build_level_from_a_link_keeps_its_machine_and_its_stars() {
    let (machine, level) = (Memory::default(), Level::parse(BUILD_LEVEL, "f").unwrap());
    let mut visit = Visit::at(&machine, Destination::Own(level.clone().into()));
    assert!(visit.lay(level.solution.clone().unwrap(), &machine));
    drop(visit);
    let mut visit = Visit::at(&machine, Destination::Own(level.clone().into()));
    assert_eq!(visit.pieces_placed(), level.solution.as_ref().unwrap().len());
    assert_eq!(visit.state.achievements().stars_of(&level.puzzle_id()).len(), 3);
}

#[test]
fn the_workshop_offers_the_chips_that_are_won_and_none_that_is_lent() {
    let machine = Memory::default();
    let mut visit = Visit::in_the_small_engine(&machine, 1);
    visit.assemble(&chip("one"), &machine);
    visit.go(Destination::Editor(EditorSource::Workshop));
    let Page::Editor(page) = &visit.pages.open else { panic!() };
    assert_eq!(page.editing.won_chips.iter().map(|chip| &*chip.name).collect::<Vec<_>>(), ["two"]);
}

#[test]
fn a_build_level_is_timed_until_its_machine_wins() {
    let machine = Memory::default();
    let mut visit = Visit::in_the_small_engine(&machine, 0);
    for (seconds, count) in [(20.0, 2), (11.0, 3), (100.0, 1)] {
        let (open, state) = visit.open_build();
        open.count_time(seconds, state);
        assert_eq!(visit.assemble(&gates(count), &machine), count != 2);
    }
    let played = visit.state.played_levels().remove(0);
    let (total, win) = (played.statistics.total(), played.statistics.first_win.unwrap());
    assert_eq!((played.statistics.title.as_str(), played.stars.len()), ("To one", 3));
    assert_eq!((win.spent.seconds, win.spent.moves, win.tools, total.seconds, total.moves), (31, 2, 3, 31, 3));
}
