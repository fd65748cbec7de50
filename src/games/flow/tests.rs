//! Scoring, saving and the way between pages, with no screen.

use std::sync::Arc;
use std::time::Duration;

use super::*;
use crate::games::audio::Cue;
use crate::games::play::{Arrangement, Command, Star};
use crate::games::store::Saves;
use crate::platform::{ClipboardRequest, JobContext, Memory};
use crate::reasoning::generate::{TIERS, generate, generate_as_before};
use crate::rules::board::Piece;
use crate::rules::level::{Chapter, LevelError};

impl View for Page {
    fn of(page: Page, _: &GameState) -> Result<Self, LevelError> {
        Ok(page)
    }
}

pub(super) struct Visit {
    pub pages: Pages<Page>,
    pub state: GameState,
}

impl Visit {
    pub fn at(machine: &Memory, destination: Destination) -> Self {
        let mut state = GameState::new(machine.platform()).unwrap();
        Self { pages: Pages::starting_at(destination, &mut state).unwrap(), state }
    }

    pub fn go(&mut self, destination: Destination) {
        self.state.go(destination);
        self.pages.arrive(&mut self.state);
    }

    /// Runs frames until any generated level is made.
    pub fn settle(&mut self, machine: &Memory) {
        self.pages.arrive(&mut self.state);
        for _ in 0..4 {
            self.state.keep_up();
            self.pages.keep_up(&mut self.state);
            if matches!(self.pages.open, Page::Making) {
                machine.run_jobs();
            }
        }
    }

    /// Leaves just these tools on the board, as if they had been placed by hand.
    pub fn build(&mut self, placed: &[Piece]) {
        let (level, state) = self.level();
        level.play.build(placed);
        level.keep_up(state);
    }

    /// Leaves one tool on the board: this one of the stored solution.
    pub fn place(&mut self, tool: usize) {
        let piece = self.level().0.level().solution.as_ref().unwrap()[tool].clone();
        self.build(&[piece]);
    }

    pub fn placed(&mut self) -> Vec<Piece> {
        self.level().0.play.board().placed.clone()
    }

    pub fn ask_for_hints(&mut self, count: usize) {
        let (level, state) = self.level();
        for _ in 0..count {
            level.play.apply(Command::AskForHint);
        }
        level.keep_up(state);
    }

    /// Submits the wrong guess with this number, of all that there are.
    pub fn guess_wrong(&mut self, number: usize) {
        let (game, state) = self.bombe();
        let round = game.run().round();
        let guess =
            crate::games::bombe::Code::all(round.places()).filter(|&code| code != round.secret()).nth(number).unwrap();
        for command in guess.hues().map(BombeCommand::Set).chain([BombeCommand::Submit]) {
            game.perform(command, state).unwrap();
        }
    }

    pub fn guesses(&mut self) -> usize {
        self.bombe().0.run().round().guesses().len()
    }

    pub fn level(&mut self) -> (&mut OpenLevel, &mut GameState) {
        let Page::Level(level) = &mut self.pages.open else { panic!("no level is open") };
        (level, &mut self.state)
    }

    pub fn bombe(&mut self) -> (&mut BombeGame, &mut GameState) {
        let Page::Bombe(game) = &mut self.pages.open else { panic!("the Bombe is not open") };
        (game, &mut self.state)
    }

    /// Takes so many hints, and builds the stored solution.
    pub fn win(&mut self, hints: usize) {
        self.ask_for_hints(hints);
        let solution = self.level().0.level().solution.clone().unwrap();
        self.build(&solution);
    }

    pub fn win_and_go_on(&mut self, hints: usize) {
        self.win(hints);
        let (level, state) = self.level();
        level.go_onward(state);
        self.pages.arrive(&mut self.state);
    }

    pub fn break_the_code(&mut self) {
        let (game, state) = self.bombe();
        let guess: Vec<_> = game.run().round().secret().hues().map(BombeCommand::Set).collect();
        guess.into_iter().chain([BombeCommand::Submit]).for_each(|command| game.perform(command, state).unwrap());
    }
}

#[test]
fn wins_lead_through_every_level_and_prelude_to_the_ending() {
    let (mut visit, mut preludes) = (Visit::at(&Memory::default(), Destination::Level(0)), Vec::new());
    for index in 0..visit.state.campaign.len() {
        if let Page::Prelude(prelude, _, level) = &visit.pages.open {
            preludes.push((prelude.title.clone(), visit.state.campaign[*level].id.clone()));
            visit.go(Destination::Level(*level));
        }
        assert_eq!(
            (visit.level().0.mode.clone(), visit.state.next_level(&Series::Campaign)),
            (Mode::Series(Series::Campaign, index), Some(index))
        );
        visit.win_and_go_on(0);
    }
    assert_eq!((preludes.len(), &preludes[0]), (8, &("The Oracle wakes".to_owned(), "the-narrow-door".to_owned())));
    let (stars, all_stars) = visit.state.star_tally(&visit.state.campaign);
    assert!(
        matches!(visit.pages.open, Page::Ending)
            && stars == all_stars
            && visit.state.next_level(&Series::Campaign).is_none()
    );
}

#[test]
fn stars_boards_and_hints_outlive_a_restart_and_a_save_of_format_1_keeps_its_stars() {
    let machine = Memory::default();
    machine.put("/home/saves/progress.toml", include_str!("../../../tests/saves/progress-1.toml"));
    Visit::at(&machine, Destination::Level(20)).win(2);
    let mut visit = Visit::at(&machine, Destination::Level(20));
    let stars = |visit: &Visit, index: usize| visit.state.achievements().stars_of(&visit.state.campaign[index].id);
    assert_eq!((stars(&visit, 0), stars(&visit, 20)), (Star::ALL.into(), [Star::Won, Star::Fewest].into()));
    let play = &visit.level().0.play;
    assert_eq!(
        (play.board().placed.len(), play.attempt().hints()),
        (play.level().solution.iter().flatten().count(), 2)
    );
}

#[test]
fn a_race_counts_only_time_in_play_and_a_win_after_dusk_earns_nothing() {
    let mut visit = Visit::at(&Memory::default(), Destination::Title);
    visit.state.settings.race_the_sun = true;
    visit.go(Destination::Level(0));
    let (level, state) = visit.level();
    assert!(level.pass_time(1.6, true, state) && level.pass_time(600.0, true, state));
    assert!(level.pass_time(1.0, false, state) && level.interruption == Some(Interruption::Pause));
    assert!(!level.pass_time(1.0, true, state));
    assert!((level.race.unwrap().share_left() - 0.9).abs() < 1e-6, "3.6 s of 36");
    level.interruption = None;
    while level.pass_time(1.0, true, state) {}
    visit.win(0);
    assert!(visit.state.star_tally(&visit.state.campaign).0 == 0 && visit.state.cues.contains(&Cue::Dusk));
    let (level, state) = visit.level();
    level.start_again(state);
    visit.win(1);
    assert_eq!(visit.level().0.reward.as_ref().unwrap().remark, "Score 440, best 440.");
}

#[test]
fn a_chapter_that_is_locked_opens_with_the_win_of_its_key() {
    let mut visit = Visit::at(&Memory::default(), Destination::Map);
    let locked = Chapter { opens_after: Some(2), ..Chapter::of(&Default::default(), 0) };
    visit.state.campaign[0].chapter = Arc::new(locked);
    visit.go(Destination::Level(0));
    assert!(matches!(visit.pages.open, Page::Map(_)) && visit.state.cues == [Cue::Refuse]);
    assert_eq!(visit.state.next_level(&Series::Campaign), Some(1));
    visit.go(Destination::Level(2));
    visit.win(0);
    visit.go(Destination::Level(0));
    assert_eq!(visit.level().0.mode.clone(), Mode::Series(Series::Campaign, 0));
}

#[test]
fn a_generated_level_opens_once_it_is_made_unless_the_player_has_left() {
    let machine = Memory::default();
    let mut visit = Visit::at(&machine, Destination::Endless);
    for has_left in [true, false] {
        visit.go(Destination::Endless);
        visit.pages.keep_up(&mut visit.state);
        if has_left {
            assert!(matches!(visit.pages.open, Page::Making));
            visit.go(Destination::Title);
        }
        machine.run_jobs();
        visit.pages.keep_up(&mut visit.state);
        assert_eq!(matches!(visit.pages.open, Page::Title), has_left);
    }
    visit.win(0);
    assert!(
        machine.text("/home/saves/endless.toml").contains("levels_won = 1")
            && visit.state.achievements().best_climb == 1
    );
}

/// The level that opens, and how many of its tools stand.
fn opened(machine: &Memory, destination: Destination) -> (String, usize) {
    let mut visit = Visit::at(machine, destination);
    visit.settle(machine);
    let (level, _) = visit.level();
    (level.level().to_toml(), level.play.board().placed.len())
}

#[test]
fn a_climb_or_a_daily_that_the_first_release_began_keeps_its_level_and_board() {
    let job = JobContext::on_threads(1);
    for (destination, tier, seed) in [(Destination::Endless, 4, 624), (Destination::Daily, 4, 20_270_621)] {
        let (machine, former) = (Memory::default(), generate_as_before(tier, seed, &job).unwrap());
        let board = Arrangement::of(&former.solution.as_ref().unwrap()[..2], 0);
        machine.put("/home/saves/endless.toml", include_str!("../../../tests/saves/endless-1.toml"));
        Saves::new(&machine.platform()).save(&super::boards::checksum_name(&former), board);
        for _restart in 0..2 {
            assert_eq!(opened(&machine, destination.clone()), (former.to_toml(), 2));
        }
    }
    // Another level's board is no reason for an old Daily.
    let machine = Memory::default();
    Saves::new(&machine.platform()).save("boards/0000beef", Arrangement::default());
    assert_eq!(opened(&machine, Destination::Daily).0, generate(&TIERS[3], 20_270_621, &job).unwrap().to_toml());
}

#[test]
fn a_kept_level_of_format_1_opens_whatever_the_generator_would_make_and_only_for_its_own_step() {
    let machine = Memory::default();
    machine.put("/home/saves/endless.toml", include_str!("../../../tests/saves/endless-1.toml"));
    machine.put("/home/saves/endless-level.toml", include_str!("../../../tests/saves/endless-level-1.toml"));
    assert!(opened(&machine, Destination::Endless).0.contains("title = \"Kept\""));
    machine.put("/home/saves/endless.toml", "format = 1\nseed = 621\nlevels_won = 0");
    assert_eq!(
        opened(&machine, Destination::Endless).0,
        generate(&TIERS[0], 621, &JobContext::on_threads(1)).unwrap().to_toml()
    );
}

#[test]
fn back_from_the_guide_is_the_page_that_it_was_opened_from_and_only_once() {
    let mut visit = Visit::at(&Memory::default(), Destination::Map);
    [Destination::Guide, Destination::Back].into_iter().for_each(|destination| visit.go(destination));
    assert!(matches!(visit.pages.open, Page::Map(_)));
    visit.go(Destination::Back);
    assert!(matches!(visit.pages.open, Page::Title));
}

#[test]
fn the_daily_code_is_kept_for_its_day_and_practice_sets_no_record() {
    let machine = Memory::default();
    for destination in [Destination::DailyBombe, Destination::Bombe(Some(7))] {
        Visit::at(&machine, destination).break_the_code();
    }
    let mut visit = Visit::at(&machine, Destination::DailyBombe);
    let (game, state) = visit.bombe();
    assert!(game.follow_the_review() && state.achievements().best_bombe_score == 0);
    machine.run_jobs();
    assert!(!game.follow_the_review() && game.remarks().unwrap().len() == 1);
    game.perform(super::BombeCommand::GoOn, state).unwrap();
    let result = ClipboardRequest::Copy("Solstice Bombe 2027-06-21: 1/12\n◆◆◆◆◆".into());
    assert_eq!(state.platform.clipboard.take_requests(), [result]);

    machine.step_clock(Duration::from_secs(12 * 3600));
    visit.go(Destination::DailyBombe);
    assert!(!visit.bombe().0.run().is_over());
}
