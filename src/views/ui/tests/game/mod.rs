mod saves;

use egui::{Event, Key, Modifiers, PointerButton, Vec2, vec2};
use egui_kittest::kittest::Queryable as _;

use super::Driver;
use crate::games::audio::{Cue, Mix};
use crate::games::flow::Destination;
use crate::rules::level::{campaign, samples};
use crate::rules::optics::Kind;
use crate::rules::text::capitalised;
use crate::views::ui::{Game, Screen as _};

impl Driver<Game> {
    pub fn on_the_first_level() -> Self {
        let mut game = Self::opening(Destination::Title);
        game.go("Play");
        game
    }

    pub fn racing_the_first_level() -> Self {
        let mut game = Self::opening(Destination::Title);
        game.go("Map of the year");
        game.go("The Cipher");
        game.key(Key::R);
        game.go("Race");
        game
    }

    pub fn take_a_first_hint(&mut self) {
        self.key(Key::H);
        self.click_on("Show the hint");
    }

    fn keys(&mut self, keys: &[Key]) {
        keys.iter().for_each(|&key| self.key(key));
    }

    /// Lays the stored solution with the mouse, portal pairs first so that a second end is in nobody's way.
    pub fn build_the_solution(&mut self) {
        let mut solution = self.app().play().level().solution.clone().unwrap();
        solution.sort_by_key(|piece| (piece.kind != Kind::Portal, piece.link.clone()));
        for (index, piece) in solution.into_iter().enumerate() {
            let (board, at) = (self.app().play().board().clone(), self.cell(piece.at.x, piece.at.y));
            match board.placed.last().filter(|_| board.placed.len() > index) {
                Some(partner) if partner.at == piece.at => self.click(at),
                Some(partner) => self.drag(self.cell(partner.at.x, partner.at.y), at),
                None => self.drag(self.widget(&capitalised(&piece.tool().to_string())), at),
            }
            if piece.kind.has_angle() {
                self.drag(self.widget("Turn"), at + 90.0 * Vec2::angled(piece.angle.radians()));
            }
        }
    }

    pub fn title(&self) -> String {
        self.app().window_title()
    }
}

#[test]
fn the_mouse_alone_plays_from_the_title_to_the_ending_and_a_restart_finds_the_progress() {
    let mut game = Driver::on(&Default::default(), Destination::Title, vec2(1024.0, 600.0), 1.25);
    game.go("Play");
    let levels = campaign().unwrap();
    for (index, entry) in levels.iter().enumerate() {
        game.build_the_solution();
        assert_eq!(game.title(), format!("Solstice: {} (won)", entry.level.title));
        assert!(game.says(&format!("Word: {}", entry.level.word())) && game.says("3 stars"), "{}", entry.id);
        assert!(
            game.scene()
                .layout
                .elements
                .iter()
                .any(|e| e.optic.kind == Kind::Glyph && !e.is_named_by(game.scene().case))
        );
        match levels.get(index + 1).map(|next| next.chapter.prelude.as_ref().filter(|_| next.number == 1)) {
            Some(Some(prelude)) => {
                game.go(&prelude.invitation);
                assert!(game.says(&prelude.text));
                game.go(&prelude.onward);
            }
            Some(None) => game.go("Next level"),
            None => game.go("See the dawn"),
        }
    }
    let (words, stars) = (levels.len(), 3 * levels.len());
    assert!(game.says(&format!("{words} of {words} words, and {stars} of {stars} stars")));
    let mut game = game.restart(Destination::Title, |_| {});
    game.go("Map of the year");
    assert!(game.says(&format!("{stars} of {stars} stars")));
    game.go("The Cipher");
    game.click_on("Next chapter");
    game.go("The Oracle 10");
    assert!(game.is_won() && game.placed().len() == 6, "a level keeps its board");
}

#[test]
fn the_keyboard_alone_wins_the_first_level_and_works_the_menus() {
    use Key::*;
    let mut game = Driver::opening(Destination::Title);
    game.keys(&[Enter, Num1]);
    assert_eq!(game.title(), "Solstice: First light", "a key skips the fade");
    // The cursor starts in the middle, at [4, 3]. The mirror is dropped short, let go, picked up and moved on.
    game.keys(&[ArrowLeft, ArrowLeft, ArrowLeft, Enter, Space, ArrowUp]);
    assert_eq!(game.placed(), [(1, 3, 45)]);
    game.keys(&[ArrowDown, Space, E, ArrowUp]);
    assert_eq!(game.placed(), [(1, 2, 90)]);
    game.key(Q);
    assert!(game.is_won());
    game.keys(&[Enter, Escape]);
    assert!(game.title() == "Solstice: Over the hill" && game.says("Paused"));
    game.keys(&[ArrowDown, ArrowDown, Enter]);
    game.travel();
    game.keys(&[ArrowDown, Enter, F]);
    assert!(game.says("The Oracle 2"), "{}", game.title());
}

#[test]
fn each_prompt_waits_for_the_step_before_stands_by_its_subject_and_goes_for_good() {
    let prompts = ["Drag a tool", "Turn it with", "To move it", "To put it back"];
    let shown = |game: &Driver<Game>| (0..4).filter(|&index| game.says(prompts[index])).collect::<Vec<_>>();
    let mut game = Driver::on_the_first_level();
    assert_eq!(shown(&game), [0]);
    game.place("Mirror", 1, 4);
    let (bubble, cell) = (game.0.get_by_label_contains(prompts[1]).rect(), game.cell(1, 0).x - game.cell(0, 0).x);
    assert!(shown(&game) == [1] && (0.5 * cell..cell).contains(&bubble.distance_to_pos(game.cell(1, 4))));
    game.key(Key::E);
    assert!(game.says("a triangle is red"));
    game.0.run_steps(410);
    assert_eq!(shown(&game), [2]);
    game.drag(game.cell(1, 4), game.cell(1, 3));
    assert_eq!(shown(&game), [3]);
    game.click_with(game.cell(1, 3), PointerButton::Secondary);
    let mut game = game.restart(Destination::Title, |_| {});
    game.go("Play");
    game.place("Mirror", 1, 4);
    assert_eq!(shown(&game), [0; 0]);
}

#[test]
fn a_target_in_the_wrong_light_says_why() {
    let mut game = Driver::playing(samples().remove(2));
    game.place("Mirror", 5, 1);
    (0..4).for_each(|_| {
        if game.placed() != [(5, 1, 45)] {
            game.key(Key::E)
        }
    });
    assert!(game.says("Needs cyan, gets white"));
}

#[test]
fn hints_give_the_words_then_the_piece_to_go_then_the_move_and_cost_a_star_even_after_a_restart() {
    let mut game = Driver::on_the_first_level();
    game.place("Mirror", 6, 4);
    game.take_a_first_hint();
    for words in &campaign().unwrap()[0].level.hints {
        assert!(game.says(words));
        game.click_on("Hint");
    }
    game.wait_until(|game| game.says("This mirror has to go"));
    game.click_with(game.cell(6, 4), PointerButton::Secondary);
    assert!(!game.says("has to go"));
    game.key(Key::H);
    game.wait_until(|game| game.says("Put the mirror here"));
    assert!(game.0.get_by_label_contains("Put the mirror").rect().distance_to_pos(game.cell(1, 2)) < 110.0);

    let mut game = game.restart(Destination::Title, |_| {});
    game.go("Play");
    game.place("Mirror", 1, 2);
    assert!(game.says("2 stars"));
    game.click_on("Put every tool back");
    game.click_on("Undo");
    assert!(game.says("2 stars"), "the hinted board brings its hints back");
    game.click_on("Put every tool back");
    game.place("Mirror", 1, 2);
    assert!(game.says("3 stars"));
}

#[test]
fn a_hint_shows_over_the_cell_pointed_at_can_be_read_again_and_lends_its_angle() {
    let (entry, mut game) = (&campaign().unwrap()[1], Driver::opening(Destination::Title));
    game.go("Map of the year");
    game.go("The Cipher");
    game.go("The Cipher 2");
    let sun = entry.level.board.fixed.iter().find(|piece| piece.kind == Kind::Sun).unwrap().at;
    game.take_a_first_hint();
    game.key(Key::Escape);
    game.point(game.cell(sun.x, sun.y));
    game.key(Key::H);
    assert!(game.says(&entry.level.hints[0]));
    game.keys(&[Key::H, Key::Escape]);
    game.point(game.widget("Undo"));
    assert!(game.says(entry.level.story.as_ref().unwrap()) && !game.says("Paused"));
    game.key(Key::H);
    assert!(game.says(&entry.level.hints[0]));
    entry.level.hints.iter().skip(1).for_each(|_| game.key(Key::H));
    while !game.is_won() {
        game.key(Key::H);
        game.wait_until(|game| game.says("Put the mirror here"));
        let at = game.app().play().hints().advice().unwrap().ghosts()[0].at;
        game.place("Mirror", at.x, at.y);
        assert!(!game.says("Turn this"));
    }
    assert!(game.says("The third star is for a win with no hint"));
    game.click_on("Pause");
    game.go("Map of the chapter");
    assert!(game.says(&entry.level.title), "the map opens on the level that it was reached from");
}

#[test]
fn leaving_a_race_does_not_hide_its_hint() {
    let mut game = Driver::racing_the_first_level();
    game.take_a_first_hint();
    let mut game = game.restart(Destination::Title, |_| {});
    game.go("Play");
    game.place("Mirror", 1, 2);
    assert!(game.says("2 stars") && game.says("Score 4"));
}

#[test]
fn a_blocked_cell_keeps_the_tool_in_hand_and_a_held_enter_stops_at_the_win() {
    use Key::*;
    let mut game = Driver::opening(Destination::Title);
    // From [4, 3] onto the glyph at [3, 2], and on to [1, 2]. Tab takes the focus away in between.
    game.keys(&[Enter, Num1, ArrowUp, ArrowLeft, Enter, Tab, ArrowLeft, ArrowLeft]);
    for _ in 0..30 {
        game.send(Event::Key {
            key: Enter,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers: Modifiers::NONE,
        });
    }
    assert_eq!(game.title(), "Solstice: First light (won)");
}

#[test]
fn a_spare_tool_costs_a_star_until_it_is_taken_back() {
    let mut level = samples().remove(0);
    level.board.tools.set(crate::rules::board::Tool::new(Kind::Shade), 1);
    let mut game = Driver::playing(level);
    game.place("Shade", 5, 4);
    game.place("Mirror", 1, 2);
    assert!(game.says("2 stars") && game.says("2 tools; the least known is 1."));
    game.wait_until(|game| game.says("2 tools; the proven least is 1."));
    game.click_with(game.cell(5, 4), PointerButton::Secondary);
    assert!(game.says("3 stars"));
}

#[test]
fn a_race_stops_on_pause_and_without_the_focus_and_dusk_loses() {
    // The day of 36 seconds is 1,800 frames.
    let mut game = Driver::racing_the_first_level();
    // It keeps true time, and is drawn, even in a window at rest.
    game.0.state_mut().app.liveliness = 0.0;
    game.0.run_steps(870);
    assert!(crate::views::ui::style::motion::take_awaited_change(&game.0.ctx).is_some());
    game.0.state_mut().app.liveliness = 1.0;
    assert!(game.says("Daylight 51") && (12.0..14.0).contains(&game.scene().hour));
    game.key(Key::Escape);
    game.0.run_steps(300);
    game.0.input_mut().focused = false;
    game.click_on("Resume");
    game.0.run_steps(300);
    assert!(game.says("Paused") && game.says("Daylight 5"));
    game.0.input_mut().focused = true;
    game.click_on("Resume");
    game.0.run_steps(920);
    assert!(game.says("The sun has set") && game.take_cues().contains(&Cue::Dusk) && game.scene().hour > 20.0);
    game.place("Mirror", 1, 2);
    assert_eq!(game.placed(), []);

    game.click_on("Try again");
    game.key(Key::H);
    game.0.run_steps(500);
    game.click_on("Show the hint");
    game.0.run_steps(167);
    game.place("Mirror", 1, 2);
    game.0.run_steps(100);
    assert!(game.says("Daylight 90") && game.says("Score 410, best 410"), "200 + 3 × 90 − 60");
}

#[test]
fn a_damaged_save_and_another_releases_board_are_kept_and_harm_nothing_else() {
    let mut game = Driver::on_the_first_level();
    game.place("Mirror", 1, 2);
    let misfit = "format = 1\nhints = 0\nplaced = [{ tool = 'mirror', stands = [[3, 2, 45]] }]";
    let mut game = game.restart(Destination::Title, |machine| {
        machine.put("/home/saves/settings.toml", "format = 1\nmuted = tr");
        machine.put("/home/saves/boards/first-light.toml", misfit);
    });
    assert!(game.says("settings.toml is damaged"));
    game.click_on("Go on");
    game.go("Map of the year");
    assert!(game.says(&format!("3 of {} stars", 3 * campaign().unwrap().len())));
    game.go("The Cipher");
    game.go("The Cipher 1");
    assert!(game.says("does not fit this version of the level") && game.placed().is_empty());
    game.click_on("Go on");
    game.place("Mirror", 1, 4);
    let game = game.restart(Destination::Level(0), |_| {});
    assert!(game.placed().len() == 1 && !game.says("does not fit"));
    game.restart(Destination::Title, |machine| {
        assert_eq!(machine.text("/home/saves/boards/first-light.toml"), misfit, "its own release finds it");
        assert_eq!(machine.text("/home/saves/settings.toml.kept-1"), "format = 1\nmuted = tr");
    });
}

#[test]
fn settings_change_by_key_and_by_click_take_effect_and_last() {
    let mut game = Driver::opening(Destination::Title);
    game.click_on("Settings");
    game.keys(&[Key::ArrowDown; 5]);
    game.keys(&[Key::ArrowLeft, Key::ArrowDown, Key::Enter]);
    game.click_on("Beam patterns: Off");
    game.click_on("Mute: Off");
    game.key(Key::Escape);
    let mut game = game.restart(Destination::Title, |_| {});
    assert_eq!((game.scene().bloom, game.scene().seconds, game.scene().patterns), (0.5, 0.0, true));
    assert_eq!(game.0.state_mut().app.take_sound().0, Mix::default());
    game.click_on("Play");
    assert!(game.app().is_playing() && game.scene().veil == 0.0, "reduced motion has no fades");
}

#[test]
fn a_drag_is_silent_and_its_drop_chimes_through_the_word() {
    let mut game = Driver::on_the_first_level();
    game.take_cues();
    game.carry(game.widget("Mirror"), game.cell(1, 2));
    game.settle();
    assert_eq!(game.take_cues(), []);
    game.release(game.cell(1, 2));
    assert_eq!(game.take_cues(), [Cue::Place, Cue::Chime(0), Cue::Chime(1), Cue::Chime(2), Cue::Chime(3), Cue::Win]);
}

#[test]
fn endless_climbs_a_tier_a_win_and_the_daily_is_the_generators_level_for_the_date() {
    let mut game = Driver::opening(Destination::Title);
    game.go("Endless");
    game.wait_until(|game| game.says("Endless 1, tier 1"));
    game.build_the_solution();
    game.go("Next level");
    game.wait_until(|game| game.says("Endless 2, tier 2"));
    let mut game = game.restart(Destination::Title, |_| {});
    game.go("Endless");
    game.wait_until(|game| game.says("Endless 2, tier 2"));
    // The test's clock stands still, so a new climb would have this one's seed.
    let mut game = game.restart(Destination::Title, |machine| {
        machine.put("/home/saves/endless.toml", "format = 1\nseed = 5\nlevels_won = 1");
    });
    game.go("Endless");
    game.wait_until(|game| game.says("Endless 2"));
    for (answer, caption) in [("Keep going", "Endless 2"), ("Start anew", "Endless 1")] {
        game.click_on("Pause");
        game.click_on("New climb");
        game.go(answer);
        game.wait_until(|game| game.says(caption));
    }
    game.click_on("Pause");
    game.go("Title screen");
    game.go("Daily");
    game.wait_until(|game| game.says("Daily, 2027-06-21"));
    let monday = crate::reasoning::generate::generate(
        &crate::reasoning::generate::TIERS[3],
        20_270_621,
        &crate::platform::JobContext::on_threads(2),
    )
    .unwrap();
    assert_eq!(**game.app().play().level(), monday);
}

#[test]
fn the_field_guide_shows_every_kind_and_returns_to_the_level_as_it_was() {
    let mut game = Driver::on_the_first_level();
    game.place("Mirror", 1, 4);
    game.click_on("Pause");
    game.go("Field guide");
    game.point(game.widget("Back"));
    for kind in Kind::ALL {
        assert!(game.says(kind.facts().guide), "{kind}");
        assert!(game.scene().layout.elements.iter().any(|element| element.optic.kind == kind));
        game.key(Key::ArrowDown);
    }
    game.go("Back");
    game.click_on("Resume");
    game.click_on("Undo");
    assert_eq!(game.placed(), []);
}

#[test]
fn the_editor_and_the_players_own_levels_are_reached_from_the_title() {
    let mut game = Driver::opening(Destination::Title);
    game.go("Editor");
    game.key(Key::W);
    game.click_cell(3, 3);
    game.press(Modifiers::COMMAND, Key::W);
    assert!(game.says("unsaved changes"));
    game.click_on("Save first");
    game.send(Event::Text("mine".into()));
    game.key(Key::Enter);
    game.settle();
    game.click_on("Your levels");
    game.go("mine");
    assert!(game.app().play().board().fixed.iter().any(|piece| piece.kind == Kind::Wall));
}

#[test]
fn a_code_is_said_to_be_on_the_clipboard_only_once_it_is() {
    let mut game = Driver::on_the_first_level();
    game.key(Key::Escape);
    for was_copied in [false, true] {
        game.click_on("Share this level");
        assert!(game.copied().starts_with("sol1:") && !game.says("on the clipboard"));
        game.2.clipboard.note_outcome(was_copied);
        game.settle();
        assert_eq!((game.says("on the clipboard"), game.says("refused to copy")), (was_copied, !was_copied));
    }
}
