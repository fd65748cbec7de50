//! The Workshop, worked by its commands with no screen.

use proptest::prelude::*;
use rand::seq::IteratorRandom as _;

use super::tests::{FILE, centre, opened, random_command};
use crate::games::edit::*;
use crate::games::workshop::{PanelCommand, is_fitting};
use crate::platform::Memory;
use crate::rules::board::Cell;
use crate::rules::level::{Display, Level};
use crate::rules::optics::Kind;
use crate::rules::trace::judge_steps;
use crate::rules::verify::seeded;

impl Editing {
    fn ask(&mut self, command: WorkshopCommand) {
        self.apply(Command::Workshop(command));
    }

    fn put(&mut self, kind: Kind, x: u16, y: u16) {
        self.apply(Command::TakeBrush(Some(kind)));
        self.click(x, y);
    }

    fn join(&mut self, [x, y]: [u16; 2], to: [f32; 2]) {
        let edit = self.edit_of_a_beam(Cell::new(x, y), to, Default::default()).unwrap();
        self.apply(Command::Draw { edit, gesture: None });
    }

    fn select(&mut self, x: u16, y: u16) {
        self.apply(Command::Select([Cell::new(x, y)].into()));
    }

    fn set(&mut self, name: &str, number: u64) {
        self.ask(WorkshopCommand::Panel(PanelCommand::SetInput(name.into(), number)));
    }

    fn output(&self, name: &str) -> u64 {
        self.run().unwrap().output(name).unwrap()
    }

    /// What "out" reads for an "a" of 0 and then of 1.
    fn truth(&mut self) -> [u64; 2] {
        [0, 1].map(|number| {
            self.set("a", number);
            self.output("out")
        })
    }

    fn make_a_chip_called(&mut self, name: &str) {
        self.ask(WorkshopCommand::AskToMakeChip);
        self.apply(Command::File(FileCommand::Fill(Field::Text(name.into()))));
        self.apply(Command::File(FileCommand::Reply(Reply::Accept)));
    }
}

/// The sun "a" at [1, 2], a part at [6, 5] and the crystal "out" at [12, 9], joined in that order.
fn through(kind: Kind) -> (Editing, Memory) {
    let (mut editing, machine) = opened(&blank_machine().to_toml());
    for (kind, x, y) in [(Kind::Sun, 1, 2), (kind, 6, 5), (Kind::Crystal, 12, 9)] {
        editing.put(kind, x, y);
    }
    editing.join([1, 2], centre([6, 5]));
    editing.join([6, 5], centre([12, 9]));
    (editing, machine)
}

/// Two inverters of one chip, at [5, 2] and [9, 2], between "a" and "out".
fn two_inverters() -> Editing {
    let (mut editing, _) = through(Kind::Not);
    editing.apply(Command::Select([].into()));
    editing.make_a_chip_called("invert");
    let chip = editing.library().unwrap().0.entries()[0].chip.clone();
    editing.apply(Command::File(FileCommand::New));
    editing.apply(Command::File(FileCommand::Reply(Reply::Discard)));
    editing.put(Kind::Sun, 1, 2);
    editing.put(Kind::Crystal, 13, 2);
    editing.ask(WorkshopCommand::TakeChip(chip));
    editing.click(5, 2);
    editing.click(9, 2);
    editing
}

#[test]
fn a_moved_or_turned_part_keeps_its_beams_and_an_erased_one_takes_them_along() {
    let (mut editing, _) = through(Kind::Not);
    assert_eq!(editing.truth(), [1, 0]);
    editing.select(6, 5);
    for how in [Transform::Shift([3, 8]), Transform::Turn(1), Transform::Shift([-1, 0]), Transform::Turn(1)] {
        editing.apply(Command::Transform(how));
        assert!(editing.notice().is_none() && editing.truth() == [1, 0], "{how:?}");
    }
    editing.apply(Command::Delete);
    assert_eq!(editing.truth(), [0, 0]);
    assert!(editing.level().board.fixed.iter().all(|piece| !is_fitting(piece) || piece.kind == Kind::Shade));
}

#[test]
fn a_part_that_is_joined_to_nothing_cannot_be_dropped_on_anothers_mirror() {
    let (mut editing, _) = through(Kind::Not);
    let mirror = editing.level().board.fixed.iter().find(|piece| piece.kind == Kind::Mirror).unwrap().at;
    editing.put(Kind::Crystal, 20, 20);
    editing.apply(Command::Transform(Transform::Shift([i32::from(mirror.x) - 20, i32::from(mirror.y) - 20])));
    assert!(editing.says("the mirror is in the way") && editing.truth() == [1, 0]);
}

#[test]
fn a_flip_is_saved_with_the_machine_but_is_no_undo_step() {
    let (mut editing, machine) = through(Kind::Not);
    editing.put(Kind::Wall, 20, 20);
    editing.apply(Command::Undo);
    editing.ask(WorkshopCommand::Flip(Cell::new(1, 2)));
    assert!(editing.output("out") == 0 && editing.allows(&Command::Redo));
    editing.apply(Command::Redo);
    editing.apply(Command::File(FileCommand::Save));
    let (again, _) = opened(&machine.text(FILE));
    assert!(again.run().unwrap().input("a") == Some(1) && again.run().unwrap().is_running());
}

#[test]
fn neither_an_edit_elsewhere_nor_a_preview_makes_a_phosphor_forget() {
    let (mut editing, _) = through(Kind::Phosphor);
    editing.set("a", 1);
    editing.ask(WorkshopCommand::Panel(PanelCommand::Step));
    editing.set("a", 0);
    let erased = editing.preview(Some(Edit::Erase([Cell::new(6, 5)].into())), &mut PreviewCache::default());
    assert!(erased.board.piece_at(Cell::new(6, 5)).is_none() && erased.picture.is_some());
    editing.put(Kind::Wall, 20, 20);
    assert_eq!(editing.output("out"), 1);
    editing.ask(WorkshopCommand::Panel(PanelCommand::Step));
    assert_eq!(editing.output("out"), 0);
}

#[test]
fn a_number_is_placed_in_one_click_joined_in_one_drag_and_copied_under_a_fresh_name() {
    let (mut editing, _) = opened(&blank_machine().to_toml());
    editing.ask(WorkshopCommand::SetBrushBits(4));
    editing.put(Kind::Crystal, 16, 9);
    editing.put(Kind::Sun, 1, 2);
    editing.join([1, 2], centre([16, 9]));
    editing.set("a", 11);
    assert_eq!(editing.output("out"), 11);
    editing.apply(Command::Duplicate);
    editing.click(25, 18);
    assert!(editing.run().unwrap().inputs().iter().map(|input| (&*input.name, input.mask)).eq([("a", 15), ("a2", 15)]));
}

#[test]
fn an_edit_inside_a_chip_changes_every_use_and_says_what_it_cuts() {
    let mut editing = two_inverters();
    assert_eq!(editing.truth(), [0, 1]);
    editing.ask(WorkshopCommand::Enter(Cell::new(5, 2)));
    assert_eq!(editing.shown().title, "invert");
    editing.select(6, 5);
    editing.apply(Command::Delete);
    assert_eq!(editing.truth(), [0, 0]);
    assert_eq!(editing.level().board.fixed[2].chip, editing.level().board.fixed[3].chip);

    editing.apply(Command::Undo);
    editing.select(1, 2);
    editing.apply(Command::Delete);
    assert!(editing.says("The beam from [1, 2] to [5, 2] on the board is cut."));
    editing.select(12, 9);
    editing.apply(Command::Delete);
    assert!(editing.says("has no input and no output"));

    // Undoing the placing of the chip that is open leads out of it.
    (0..3).for_each(|_| editing.apply(Command::Undo));
    assert!(editing.path().is_empty() && editing.shown() == editing.level());
}

#[test]
fn a_chip_of_the_library_is_renamed_deleted_and_brought_back() {
    let mut editing = two_inverters();
    let path = editing.library().unwrap().0.entries()[0].path.clone();
    let mut names_after = |command| {
        editing.ask(WorkshopCommand::Library(command));
        let (library, deleted) = editing.library().unwrap();
        let names: Vec<&str> = library.entries().iter().map(|entry| &*entry.chip.name).collect();
        format!("{names:?} {deleted:?}")
    };
    assert_eq!(names_after(LibraryCommand::Rename(path.clone(), " flip ".into())), r#"["flip"] None"#);
    assert_eq!(names_after(LibraryCommand::Delete(path)), r#"[] Some("flip")"#);
    assert_eq!(names_after(LibraryCommand::UndoDeletion), r#"["flip"] None"#);
}

#[test]
fn the_chip_that_a_new_version_replaces_can_be_brought_back() {
    let mut editing = two_inverters();
    let old = editing.library().unwrap().0.entries()[0].chip.clone();
    editing.ask(WorkshopCommand::Enter(Cell::new(5, 2)));
    editing.put(Kind::Wall, 3, 8);
    let new = editing.entered_chips()[0].clone();
    editing.ask(WorkshopCommand::Library(LibraryCommand::Replace(new.clone())));
    assert!(editing.says("bring the old one back") && editing.library().unwrap().1 == Some("invert"));
    editing.ask(WorkshopCommand::Library(LibraryCommand::UndoDeletion));
    let entries = editing.library().unwrap().0.entries();
    assert!(entries[0].chip == old && entries[1].chip.pieces == new.pieces && editing.says("\"invert2\""));
}

#[test]
fn the_preview_of_an_edit_follows_the_steps_on_one_machine() {
    let (mut editing, _) = through(Kind::Phosphor);
    let mut cache = PreviewCache::default();
    editing.set("a", 1);
    let [before, after] = [(); 2].map(|()| {
        let preview = editing.preview(Some(Edit::Paint(Kind::Wall, [Cell::new(20, 20)].into())), &mut cache);
        editing.ask(WorkshopCommand::Panel(PanelCommand::Step));
        let picture = preview.picture.unwrap();
        let held = picture.held.as_ref().unwrap();
        (held.geometry, held.outputs[picture.index_at(Cell::new(6, 5)).unwrap()].is_dark())
    });
    assert!(before.0 == after.0, "the edited machine is built once");
    assert!(before.1 && !after.1);
}

#[test]
fn a_long_table_of_a_large_level_is_not_run_for_a_pending_edit() {
    let (mut editing, _) = through(Kind::Phosphor);
    (0..255).for_each(|_| editing.ask(WorkshopCommand::Panel(PanelCommand::Step)));
    editing.ask(WorkshopCommand::MakePuzzle);
    let is_judged = |editing: &Editing| {
        [None, Some(Edit::Paint(Kind::Wall, [Cell::new(20, 0)].into()))].map(|pending| {
            let preview = editing.preview(pending, &mut PreviewCache::default());
            assert_eq!(preview.picture.is_some(), preview.verdict.is_some());
            preview.verdict.is_some()
        })
    };
    assert_eq!(is_judged(&editing), [true, true]);
    let walls = editing.level().board.size.cells().filter(|cell| cell.y > 20).collect();
    editing.apply(Command::Edit(vec![Edit::Paint(Kind::Wall, walls)]));
    assert_eq!(is_judged(&editing), [true, false]);
}

#[test]
fn a_flip_is_no_unsaved_work_and_rewrites_no_recovery_copy() {
    let (mut editing, machine) = through(Kind::Not);
    let home = crate::games::store::Home(machine.platform());
    let copies = || -> Vec<String> {
        home.files_in(&home.drafts_folder(), "draft").iter().map(|path| machine.text(path.to_str().unwrap())).collect()
    };
    let before = copies();
    editing.set("a", 1);
    assert!(before.len() == 1 && copies() == before);
    editing.apply(Command::File(FileCommand::Save));
    editing.set("a", 0);
    assert!(!editing.session().is_unsaved() && copies().is_empty());
    editing.ask(WorkshopCommand::Panel(PanelCommand::SetRate(30)));
    assert!(editing.session().is_unsaved());
}

#[test]
fn the_inputs_on_show_are_the_panels_and_undo_takes_a_revert_of_the_panel_back() {
    let (mut editing, _) = through(Kind::Not);
    editing.apply(Command::File(FileCommand::Save));
    let saved = editing.level().clone();
    editing.set("a", 1);
    editing.ask(WorkshopCommand::Panel(PanelCommand::SetRate(30)));
    let changed = editing.level().clone();
    editing.select(1, 2);
    editing.apply(Command::Delete);
    for (command, level, out) in [
        (Command::Undo, &changed, 0),
        (Command::File(FileCommand::Revert), &saved, 1),
        (Command::Undo, &changed, 0),
        (Command::Redo, &saved, 1),
    ] {
        editing.apply(command);
        assert_eq!((editing.level(), editing.output("out")), (level, out));
    }
}

#[test]
fn the_panel_follows_a_signal_through_the_typing_of_its_name_and_through_undo() {
    let (mut editing, _) = through(Kind::Not);
    editing.put(Kind::Sun, 1, 20);
    editing.set("a", 1);
    for command in [
        PanelCommand::BindKey("a".into(), Some("Q".into())),
        PanelCommand::SetDisplay("out".into(), Display::Letter),
        PanelCommand::SetTimeline(vec!["a".into(), "b".into(), "out".into()]),
    ] {
        editing.ask(WorkshopCommand::Panel(command));
    }
    let before = editing.level().clone();
    // On its way the input has no name, and then that of the other input.
    for (gesture, [x, y], name) in [(1, [1, 2], ""), (1, [1, 2], "b"), (1, [1, 2], "bit"), (2, [12, 9], "not")] {
        let edit = Edit::Change([Cell::new(x, y)].into(), Attribute::Name(name.into()));
        editing.apply(Command::Revise { edit, gesture });
    }
    let after = editing.level().clone();
    let panel = after.panel.as_ref().unwrap();
    assert_eq!((&panel.inputs, &panel.keys), (&[("bit".into(), 1)].into(), &[("bit".into(), "Q".into())].into()));
    assert_eq!(panel.displays, [("not".into(), Display::Letter)].into());
    assert!(panel.timeline.iter().map(|name| &**name).eq(["bit", "b", "not"]) && editing.output("not") == 0);
    for (command, level) in [(Command::Undo, before), (Command::Redo, after)] {
        (0..2).for_each(|_| editing.apply(command.clone()));
        assert_eq!(*editing.level(), level);
    }
}

#[test]
fn a_flipped_column_of_phosphors_takes_its_bits_along() {
    let (mut editing, _) = opened(&blank_machine().to_toml());
    editing.ask(WorkshopCommand::SetBrushBits(4));
    for (kind, x) in [(Kind::Crystal, 26), (Kind::Sun, 1), (Kind::Phosphor, 14)] {
        editing.put(kind, x, 12);
    }
    editing.set("a", 3);
    editing.ask(WorkshopCommand::Panel(PanelCommand::Step));
    editing.apply(Command::Select((12..16).map(|y| Cell::new(14, y)).collect()));
    for command in [Command::Transform(Transform::FlipTopBottom), Command::Undo] {
        let before = editing.level().clone();
        editing.apply(command);
        assert!(*editing.level() != before, "{:?}", editing.notice());
        assert_eq!(editing.output("out"), 3);
    }
}

#[test]
fn a_chip_cannot_be_placed_inside_itself() {
    let mut editing = two_inverters();
    let before = editing.level().clone();
    editing.ask(WorkshopCommand::Enter(Cell::new(9, 2)));
    editing.click(20, 20);
    assert!(editing.says("cannot hold itself") && *editing.level() == before);
}

#[test]
fn a_machine_becomes_a_level_that_asks_for_what_it_did() {
    let (mut editing, _) = through(Kind::Phosphor);
    for number in [1, 0] {
        editing.ask(WorkshopCommand::Panel(PanelCommand::Step));
        editing.set("a", number);
    }
    editing.ask(WorkshopCommand::MakePuzzle);
    editing.select(6, 5);
    editing.apply(Command::TogglePlayers);
    let level = Level::parse(&editing.level().to_toml(), "").unwrap();
    assert!(level.board.steps.iter().map(|step| (step.inputs["a"], step.outputs["out"])).eq([(0, 0), (1, 0), (0, 1)]));
    assert!(editing.run().is_none() && !level.opens_in_the_workshop());
    assert!(judge_steps(&level.solved_board().unwrap()).is_met() && !judge_steps(&level.board).is_met());
    (0..2).for_each(|_| editing.apply(Command::Undo));
    assert!(editing.run().is_some() && editing.level().board.steps.is_empty());
}

proptest! {
    #![proptest_config(crate::testing::seeded_cases(8))]

    #[test]
    fn after_any_commands_the_picture_is_of_the_board_on_show_and_the_machine_saves(seed: u64) {
        let (mut editing, random) = (two_inverters(), &mut seeded(seed));
        for _ in 0..60 {
            let cells: Vec<Cell> = pieces_of(editing.shown()).map(|(piece, _)| piece.at).sample(random, 2);
            let command = match (random.random_range(0..8), &cells[..]) {
                (0, &[at, ..]) => Command::Workshop(WorkshopCommand::Enter(at)),
                (1, &[at, ..]) => Command::Workshop(WorkshopCommand::Flip(at)),
                (2, &[from, to]) => Command::Edit(editing.edit_of_a_beam(from, centre(to.xy()), Default::default()).into_iter().collect()),
                (3, _) => Command::Workshop(WorkshopCommand::Panel(PanelCommand::Step)),
                _ => random_command(&editing, random),
            };
            editing.apply(command);
            let preview = editing.preview(None, &mut PreviewCache::default());
            let covered: usize = preview.board.pieces().map(|piece| piece.cells().len()).sum();
            prop_assert_eq!(preview.picture.unwrap().elements.len(), covered);
        }
        prop_assert_eq!(&Level::parse(&editing.level().to_toml(), "").unwrap(), editing.level());
    }
}
