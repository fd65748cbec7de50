//! The whole editor, worked by its commands with no screen.

use std::collections::BTreeSet;

use proptest::prelude::*;
use rand::seq::{IndexedRandom as _, IteratorRandom as _};

use super::brush::Brush;
use crate::games::edit::change::chip_tests::sample as with_chips;
use crate::games::edit::*;
use crate::platform::{ClipboardRequest, Memory};
use crate::reasoning::repair::Aim;
use crate::rules::board::Cell;
use crate::rules::level::{Level, samples};
use crate::rules::optics::{Color, Kind};
use crate::rules::trace::tests::sketch;
use crate::rules::verify::{Random, seeded};

pub const FILE: &str = "/work/mine.toml";
const POLL: Command = Command::Poll { is_dragging: false };

pub fn centre(cell: [u16; 2]) -> [f32; 2] {
    cell.map(|index| f32::from(index) + 0.5)
}

pub fn opened(text: &str) -> (Editing, Memory) {
    let machine = Memory::default();
    machine.put(FILE, text);
    let mut editing = Editing::new(&machine.platform(), Some(FILE.as_ref())).unwrap();
    editing.apply(POLL);
    (editing, machine)
}

/// Two mirrors bring the light round to the crystal, where one at [2, 0] would do.
fn long_way() -> Level {
    let mirrors = "{ kind = 'mirror', at = [4, 0], angle = 135 }, { kind = 'mirror', at = [4, 2], angle = 45 }";
    sketch([6, 4], "sun 0 0; crystal 2 2", &format!("snap = 45\ntools = {{ mirror = 2 }}\nsolution = [{mirrors}]"))
}

impl Editing {
    pub(super) fn click(&mut self, x: u16, y: u16) {
        if let Some(edit) = self.edit_of_a_click(Cell::new(x, y), centre([x, y]), &mut LandingCache::default()) {
            self.apply(Command::Draw { edit, gesture: None });
        }
    }

    fn finish_jobs(&mut self, machine: &Memory) {
        machine.run_jobs();
        self.apply(POLL);
    }

    pub(super) fn says(&self, words: &str) -> bool {
        self.notice().is_some_and(|(_, notice)| notice.text.contains(words))
    }
}

#[test]
fn a_level_is_built_proven_and_saved_by_commands_alone() {
    let (mut editing, machine) = opened(&blank_level().to_toml());
    for (kind, x, y) in [(Kind::Sun, 0, 1), (Kind::Crystal, 4, 5), (Kind::Mirror, 4, 1)] {
        editing.apply(Command::TakeBrush(Some(kind)));
        editing.click(x, y);
    }
    editing.apply(Command::TogglePlayers);
    editing.finish_jobs(&machine);
    assert!(editing.says("now holds 1 mirror") && editing.proof().report().is_fair(editing.level()));
    editing.apply(Command::File(FileCommand::Save));
    assert_eq!(&Level::parse(&machine.text(FILE), FILE).unwrap(), editing.level());
    assert!(editing.may_close());
}

#[test]
fn a_shortcut_and_its_repair_are_previewed_and_change_nothing_until_they_are_accepted() {
    let (mut editing, machine) = opened(&long_way().to_toml());
    editing.finish_jobs(&machine);
    let shortcut = Ghosts::of(editing.proof().report().shortcut(editing.level()).unwrap());
    editing.apply(Command::ShowGhosts(Some(shortcut)));
    editing.apply(Command::Repair(Aim::Fair));
    editing.finish_jobs(&machine);
    assert_eq!(editing.preview(None, &mut PreviewCache::default()).ghosts, [Cell::new(2, 0), Cell::new(2, 1)].into());

    editing.apply(Command::Draw { edit: Edit::Erase([Cell::new(4, 2)].into()), gesture: None });
    assert!(*editing.level() == long_way() && editing.ghosts().is_none(), "a hidden tool is shown, not erased");

    editing.apply(Command::Edit(editing.repair().changes().iter().map(|&change| change.into()).collect()));
    editing.finish_jobs(&machine);
    assert!(editing.repair().proposal().is_none() && editing.proof().report().is_fair(editing.level()));
}

#[test]
fn cancel_ends_the_paste_then_the_brush_then_the_rest() {
    let (mut editing, _) = opened(&long_way().to_toml());
    let step = Command::StepRound { by: 1, outcome: None };
    for command in [Command::SelectAll, step, Command::TakeBrush(Some(Kind::Wall)), Command::Duplicate] {
        editing.apply(command);
    }
    let cancel = |_| {
        editing.apply(Command::Cancel);
        (editing.has_floating(), editing.brush().kind, editing.selection().len(), editing.stepping().round())
    };
    assert_eq!(
        [(); 3].map(cancel),
        [(false, Some(Kind::Wall), 4, Some(1)), (false, None, 4, Some(1)), (false, None, 0, None)]
    );
}

#[test]
fn another_level_starts_afresh_but_only_once_the_unsaved_work_is_given_up() {
    let (mut editing, _) = opened(&long_way().to_toml());
    editing.apply(Command::TakeBrush(Some(Kind::Pit)));
    editing.click(5, 3);
    editing.apply(Command::StartTrial);
    editing.apply(Command::Paste(samples()[1].share_code()));
    assert!(editing.document().question == Some(Question::Unsaved) && editing.trial().is_some());
    editing.apply(Command::File(FileCommand::Reply(Reply::Discard)));
    assert!(*editing.level() == samples()[1] && editing.levels_opened() == 1);
    assert!(editing.trial().is_none() && *editing.brush() == Brush::default());
}

#[test]
fn nothing_can_be_edited_after_leaving() {
    let (mut editing, _) = opened(&long_way().to_toml());
    editing.apply(Command::SelectAll);
    assert!(editing.may_close());
    editing.apply(Command::Delete);
    assert_eq!(*editing.level(), long_way());
}

#[test]
fn a_chip_is_selected_by_any_cell_picked_up_and_carried_to_another_editor() {
    let (mut editing, _) = opened(&with_chips().to_toml());
    editing.apply(Command::ToggleSelected(Cell::new(2, 2)));
    assert_eq!(editing.preview(None, &mut PreviewCache::default()).selected, [Cell::new(2, 1), Cell::new(2, 2)].into());
    editing.apply(Command::Copy);
    let Some(ClipboardRequest::Copy(text)) = editing.platform.clipboard.take_requests().pop() else {
        panic!("no copy")
    };
    let (mut other, _) = opened(&blank_level().to_toml());
    other.apply(Command::Paste(text));
    other.click(5, 5);
    assert_eq!(other.level().board.fixed[0].chip, editing.level().board.fixed[1].chip);

    editing.apply(Command::PickUp(Cell::new(2, 2)));
    editing.click(4, 3);
    assert!(editing.says("off the board"));
    editing.apply(Command::TurnBrush { from: editing.brush().angle.unwrap(), steps: 1 });
    editing.click(4, 3);
    assert_eq!(editing.preview(None, &mut PreviewCache::default()).selected, [Cell::new(3, 3), Cell::new(4, 3)].into());
}

#[test]
fn a_level_with_a_phosphor_is_traced_but_never_called_fair_or_unwinnable() {
    let (mut editing, machine) = opened(&long_way().to_toml());
    editing.finish_jobs(&machine);
    editing.apply(Command::TakeBrush(Some(Kind::Phosphor)));
    for ((x, y), wins) in [((0, 3), true), ((3, 0), false)] {
        editing.click(x, y);
        editing.finish_jobs(&machine);
        let report = editing.proof().report();
        assert!(report.answer.is_none() && report.frontier.best.is_none() && !report.is_fair(editing.level()));
        assert_eq!(report.wins_as_built, Some(wins));
    }
    assert!(!editing.allows(&Command::Repair(Aim::Fair)));
}

pub fn random_command(editing: &Editing, random: &mut Random) -> Command {
    let at = editing.shown().board.size.cells().choose(random).unwrap();
    let transforms = [Transform::Shift([1, 0]), Transform::Turn(1), Transform::Rotate, Transform::FlipTopBottom];
    match (random.random_range(0..3), editing.edit_of_a_click(at, centre(at.xy()), &mut LandingCache::default())) {
        (0, Some(edit)) => Command::Draw { edit, gesture: None },
        _ => [
            Command::TakeBrush(Kind::ALL.choose(random).copied()),
            Command::ToggleBrushColor(Color::RED),
            Command::PickUp(at),
            Command::ToggleSelected(at),
            Command::SelectAll,
            Command::Transform(*transforms.choose(random).unwrap()),
            Command::TogglePlayers,
            Command::Duplicate,
            Command::Cut,
            Command::Undo,
            Command::Redo,
            Command::NameTheRest,
            Command::ListAllCombinations,
            Command::ShowCase(random.random_range(0..9)),
            Command::StepCase(-1),
            Command::Cancel,
        ]
        .into_iter()
        .choose(random)
        .unwrap(),
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded_cases(12))]

    #[test]
    fn after_any_commands_the_case_and_the_selection_exist_and_the_level_saves(seed: u64, is_a_machine: bool) {
        let (mut editing, machine) = opened(&if is_a_machine { with_chips().to_toml() } else { long_way().to_toml() });
        let mut random = seeded(seed);
        for _ in 0..80 {
            editing.apply(random_command(&editing, &mut random));
            let cells: BTreeSet<Cell> = pieces_of(editing.level()).map(|(piece, _)| piece.at).collect();
            prop_assert!(editing.case() < editing.level().board.cases.len() && editing.selection().is_subset(&cells));
        }
        editing.apply(Command::File(FileCommand::Save));
        prop_assert_eq!(&Level::parse(&machine.text(FILE), FILE).unwrap(), editing.level());
    }
}
