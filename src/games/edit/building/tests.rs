use super::*;
use crate::games::edit::{BeamKeys, Command, Edit, Tone, Transform, WorkshopCommand};
use crate::games::workshop::PanelCommand;
use crate::platform::Memory;
use crate::reasoning::judge::tests::LATE;
use crate::rules::board::{Cell, Piece};
use crate::rules::level::{BUILD_LEVEL, Level, Measure};
use crate::rules::optics::{Dir, Kind};
use crate::rules::trace::tests::sketch_chip;

struct Player(Building, Memory);

impl Player {
    fn of(text: &str, work: Option<&str>) -> Self {
        let (level, machine) = (Level::parse(text, "f").unwrap(), Memory::default());
        Self(Building::new(level.clone(), level, work, None, &machine.platform()), machine)
    }

    fn send(&mut self, command: Command) {
        self.0.apply(BuildCommand::Edit(command));
        self.1.run_jobs();
        self.0.update();
    }

    fn place(&mut self, kind: Kind, x: u16, y: u16, degrees: i64) {
        let piece = Piece::new(kind, Cell::new(x, y)).facing(Dir::from_degrees(degrees).unwrap());
        self.send(Command::Edit(vec![Edit::Place(piece)]));
    }

    fn operate(&mut self, command: PanelCommand) {
        self.send(Command::Workshop(WorkshopCommand::Panel(command)));
    }

    fn refusal(&self) -> &str {
        self.0.editing().notice().filter(|(_, notice)| notice.tone == Tone::Refusal).map_or("", |(_, it)| &it.text)
    }

    fn wrong(&self) -> Vec<(&str, u64, u64)> {
        self.0.showing().wrong_outputs().iter().map(|wrong| (&*wrong.name, wrong.wanted, wrong.got)).collect()
    }

    fn input(&self, name: &str) -> u64 {
        self.0.editing().run().unwrap().input(name).unwrap()
    }
}

#[test]
fn the_verdict_follows_each_edit_and_the_suns_show_what_is_wrong() {
    let mut player = Player::of(BUILD_LEVEL, None);
    assert_eq!(player.0.standing(), Standing::Bare);
    assert_eq!((player.input("a"), player.0.take_changed_work()), (0, None));

    // Two mirrors take `a` straight to `out`.
    player.place(Kind::Mirror, 3, 1, 135);
    player.place(Kind::Mirror, 3, 3, 135);
    assert!(matches!(player.0.standing(), Standing::Wrong(_)));
    assert_eq!((player.input("a"), player.input("b"), player.wrong()), (1, 0, vec![("out", 0, 1)]));
    player.operate(PanelCommand::SetInput("b".into(), 1));
    assert_eq!((player.wrong(), player.0.showing().row()), (vec![], Some(3)));

    player.send(Command::Undo);
    player.place(Kind::Mirror, 3, 5, 45);
    player.place(Kind::Nand, 3, 3, 0);
    assert_eq!(player.wrong(), [("out", 1, 0)]);
    assert_eq!(player.0.take_win(), None);
    let invert = player.0.level().chips["invert"].clone();
    player.send(Command::Edit(vec![Edit::Place(Piece {
        chip: Some(invert),
        ..Piece::new(Kind::Chip, Cell::new(6, 3))
    })]));
    let win = player.0.take_win().unwrap();
    assert_eq!((win.scores.get(Measure::Gates), player.0.stars(), player.0.take_new_stars()), (Some(2), 3, true));
    assert_eq!(player.0.take_changed_work().as_ref(), Some(&win.work));

    // Breaking the machine takes no star away, and nothing of a player's work is left for the editor to recover.
    player.0.apply(BuildCommand::StartAgain);
    assert!(matches!(player.0.standing(), Standing::Bare) && player.0.stars() == 3);
    assert!(!player.0.editing().session().is_unsaved());
    assert!(matches!(Player::of(BUILD_LEVEL, Some(&win.work)).0.standing(), Standing::Won(..)));
    let unfit = Player::of(BUILD_LEVEL, Some(&win.work.replace("nand", "nor")));
    assert!(unfit.0.editing().notice().unwrap().1.text.contains("does not fit this level"));
}

#[test]
fn a_machine_is_half_built_while_any_wanted_output_lacks_a_beam() {
    // The sun shines straight into `out`, which is wrong, but nothing leads to `copy` yet.
    let text = LATE
        .replace("pieces = [", "pieces = [{ kind = 'crystal', at = [2, 4], name = 'copy' }, ")
        .replace("solution = [", "solution = [{ kind = 'splitter', at = [2, 2], angle = 135 }, ")
        .replace("out = { out = 0 } }, {", "out = { out = 0, copy = 1 } }, {");
    let mut player = Player::of(&text, None);
    player.place(Kind::Not, 5, 0, 0);
    assert!(matches!(player.0.standing(), Standing::Unjoined(name) if &**name == "copy"));
    assert!(player.0.is_joined(&"out".into()));
    player.place(Kind::Splitter, 2, 2, 135);
    assert!(matches!(player.0.standing(), Standing::Wrong(_)) && player.wrong() == [("out", 0, 1)]);
}

#[test]
fn drawn_beams_go_round_a_long_chip_that_is_put_in_their_way() {
    let pair = sketch_chip("pair", [2, 2], "sun 0 0 @x; sun 0 1 @y; crystal 1 0 @z");
    let text = format!("{}\n{pair}", BUILD_LEVEL.replace(r#"kit = ["nand","#, r#"kit = ["chip-pair", "nand","#));
    let level = Level::parse(&text, "f").unwrap();
    // The first lands on the mirror that takes `a` to the gate, and the second stands in the beam before that.
    for at in [Cell::new(3, 0), Cell::new(2, 0)] {
        let mut player = Player::of(&text, Some(&level.work_text(level.solution.as_ref().unwrap())));
        let chip = Piece { chip: Some(level.chips["pair"].clone()), ..Piece::new(Kind::Chip, at) };
        player.send(Command::Edit(vec![Edit::Place(chip.clone())]));
        assert!(player.0.editing().level().solution.as_ref().unwrap().contains(&chip), "{}", player.refusal());
        assert!(matches!(player.0.standing(), Standing::Won(..)), "{at}");
    }
}

#[test]
fn one_drag_takes_a_whole_number_to_a_column_of_phosphors() {
    let second_bit = "pieces = [{ kind = 'sun', at = [0, 0], name = 'in', place = 1 }, ";
    let mut player = Player::of(&LATE.replace("pieces = [", second_bit), None);
    player.place(Kind::Phosphor, 6, 3, 0);
    player.place(Kind::Phosphor, 6, 4, 0);
    let ends = |y| match player.0.editing().edit_of_a_beam(Cell::new(0, 2), [6.5, y], BeamKeys::default()) {
        Some(Edit::DrawBeams(beams, _)) => beams.iter().map(|(from, to)| (from.y, to.cell.y)).collect(),
        _ => Vec::new(),
    };
    assert_eq!((ends(3.5), ends(4.5)), (vec![(2, 3), (0, 4)], vec![(2, 4)]));
}

#[test]
fn a_player_cannot_touch_what_is_locked_or_leave_the_kit() {
    let solution =
        Level::parse(BUILD_LEVEL, "f").map(|level| level.work_text(level.solution.as_ref().unwrap())).unwrap();
    let mut player = Player::of(BUILD_LEVEL, Some(&solution));
    let before = player.0.editing().level().clone();
    player.place(Kind::And, 9, 0, 0);
    assert_eq!(player.refusal(), "The kit of this level has no and gate.");
    player.place(Kind::Sun, 9, 0, 0);
    assert_ne!(player.refusal(), "");
    player.send(Command::Edit(vec![Edit::Erase([Cell::new(0, 1)].into())]));
    player.send(Command::Edit(vec![Edit::Transform([Cell::new(11, 3)].into(), Transform::Shift([0, 1]))]));
    player.send(Command::Paste(before.share_code()));
    player.send(Command::Workshop(WorkshopCommand::Enter(Cell::new(7, 3))));
    player.send(Command::Edit(vec![Edit::Erase([Cell::new(1, 0)].into())]));
    assert!(player.refusal().contains("only look"));
    assert_eq!(player.0.editing().level(), &before);

    // All that the player has placed can be copied, cleared and put back.
    player.send(Command::Workshop(WorkshopCommand::LeaveTo(0)));
    player.send(Command::SelectAll);
    assert_eq!(player.0.editing().selection().len(), 4);
    player.send(Command::Duplicate);
    player.send(Command::Delete);
    let paste = player.0.editing().edit_of_a_click(Cell::new(5, 3), [5.5, 3.5], &mut Default::default()).unwrap();
    player.send(Command::Draw { edit: paste, gesture: None });
    assert!(matches!(player.0.standing(), Standing::Won(..)));
}

#[test]
fn the_steps_that_fail_are_loaded_and_can_be_stepped_through() {
    let mut player = Player::of(LATE, None);
    player.place(Kind::Phosphor, 2, 2, 0);
    player.place(Kind::Phosphor, 4, 2, 0);
    let step = |player: &Player| {
        (player.0.editing().run().unwrap().step_number(), player.input("in"), player.0.showing().row())
    };
    assert_eq!((step(&player), player.wrong()), ((2, 0, Some(1)), vec![("out", 1, 0)]));
    player.operate(PanelCommand::Back);
    assert_eq!((step(&player), player.wrong()), ((1, 1, Some(0)), vec![]));
    player.operate(PanelCommand::Step);
    player.operate(PanelCommand::Step);
    assert_eq!((step(&player), player.wrong()), ((3, 0, Some(2)), vec![("out", 0, 1)]));

    // Once the player has changed an input, nothing is known of what is wanted.
    player.0.apply(BuildCommand::ShowRow(0));
    player.operate(PanelCommand::SetInput("in".into(), 0));
    player.operate(PanelCommand::Step);
    assert_eq!((step(&player), player.wrong()), ((2, 0, None), vec![]));
}

#[test]
fn a_long_judging_can_be_stopped_and_its_late_answer_is_not_taken_for_a_newer_machine() {
    let finish = "finish = { when = 'out', within = 3 }\nranges = { in = [1, 1] }\nsteps = [{ in = { in = 1 } }]";
    let text = LATE.replace(LATE.lines().find(|line| line.starts_with("steps")).unwrap(), finish);
    let mut player = Player::of(&text, None);
    assert_eq!(player.0.standing(), Standing::Judging(0.0));
    player.0.apply(BuildCommand::StopJudging);
    player.1.run_jobs();
    player.0.update();
    assert_eq!(player.0.standing(), Standing::Unjudged);

    // The bare board would win here, and its answer is waiting when the player blocks the beam.
    player.0.apply(BuildCommand::JudgeAgain);
    player.1.run_jobs();
    player.place(Kind::Shade, 3, 2, 0);
    assert!(matches!(player.0.standing(), Standing::Wrong(_)) && player.0.take_win().is_none());
}
