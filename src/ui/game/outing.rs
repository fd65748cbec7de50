//! One level within the game: its saved board, its clock, what a win earns, and where that leads.

use std::sync::Arc;

use egui::Ui;
use jiff::civil::Date;

use super::pause::{self, Choice};
use crate::audio::Cue;
use crate::board::{Board, tools_used};
use crate::game::{Arrangement, Climb, Order, Progress, Race, Star};
use crate::level::Level;
use crate::render::Scene;
use crate::text::counted;
use crate::trace::Reading;
use crate::ui::motion::await_change;
use crate::ui::play::{Happening, PlayScreen, Reward, Surroundings};
use crate::ui::shell::{Destination, Overlay, Shell};

/// Well over the time between the frames of a resting window whose race is running.
const LONGEST_FRAME_SECONDS: f32 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Campaign(usize),
    Endless(Climb),
    Daily(Date),
    Own,
}

impl Mode {
    /// Which level to generate, for a mode that has none of its own.
    pub fn order(self) -> Option<Order> {
        match self {
            Self::Endless(climb) => Some(climb.order()),
            Self::Daily(date) => Some(Order::daily(date)),
            Self::Campaign(_) | Self::Own => None,
        }
    }

    /// What progress calls the level, if it keeps its stars.
    pub fn id(self, shell: &Shell) -> Option<String> {
        match self {
            Self::Campaign(index) => Some(shell.campaign[index].id.into()),
            Self::Daily(date) => Some(format!("daily-{date}")),
            Self::Endless(_) | Self::Own => None,
        }
    }

    fn caption(self, level: &Level, shell: &Shell) -> String {
        match self {
            Self::Campaign(index) => {
                format!("{} {}", shell.campaign[index].chapter.title, shell.campaign[index].number)
            }
            Self::Endless(climb) => format!("Endless {}, tier {}", climb.next().levels_won, climb.order().tier),
            Self::Daily(date) => format!("Daily, {date}"),
            Self::Own => level.author.as_ref().map_or("Your level".into(), |author| format!("by {author}")),
        }
    }

    fn onward(self, shell: &Shell) -> (&str, Destination) {
        match self {
            Self::Campaign(index) => match shell.campaign.get(index + 1) {
                None => ("See the dawn", Destination::Ending),
                Some(next) => match next.chapter.prelude.as_ref().filter(|_| next.number == 1) {
                    Some(prelude) => (&prelude.invitation, Destination::Prelude(prelude.clone(), index + 1)),
                    None => ("Next level", Destination::Level(index + 1)),
                },
            },
            Self::Endless(_) => ("Next level", Destination::Endless),
            Self::Daily(_) | Self::Own => ("To the title", Destination::Title),
        }
    }
}

pub struct Outing {
    pub screen: PlayScreen,
    mode: Mode,
    caption: String,
    /// The name of its board's save, and the board and count of hints that were saved last.
    save_name: String,
    saved: (Board, usize),
    race: Option<Race>,
    /// Set by the first win of a race, which stops the clock.
    score: Option<u32>,
    reward: Option<Reward>,
    is_paused: bool,
    doubts_climb: bool,
}

impl Outing {
    pub fn new(mode: Mode, level: Arc<Level>, shell: &mut Shell) -> Self {
        // A level that is not the campaign's goes by a checksum, since its text must never become a path.
        let save_name = match mode {
            Mode::Campaign(index) => format!("boards/{}", shell.campaign[index].id),
            _ => format!("boards/{:08x}", crc32fast::hash(level.to_toml().as_bytes())),
        };
        let race = (shell.settings.race_the_sun && matches!(mode, Mode::Campaign(_))).then(|| Race::on(&level));
        let saved: Arrangement = shell.saves.load(&save_name).unwrap_or_default();
        let (board, hints) = saved.onto(&level.board).map(|board| (board, saved.hints)).unwrap_or_else(|misfit| {
            shell.saves.set_aside(&save_name, &format!("holds a board that no longer fits its level: {misfit}"));
            (level.board.clone(), 0)
        });
        // A race starts on a bare board, and owes for the hints of a level that is still to be won.
        let is_won = mode.id(shell).is_some_and(|id| shell.progress().has_won(&id));
        let (start, hints) =
            if race.is_some() { (&level.board, if is_won { 0 } else { hints }) } else { (&board, hints) };
        if let Mode::Endless(climb) = mode {
            shell.forge.level(climb.next().order());
        }
        Self {
            caption: mode.caption(&level, shell),
            screen: PlayScreen::new(level.clone(), start.clone(), hints),
            saved: (board, hints),
            score: None,
            reward: None,
            is_paused: false,
            doubts_climb: false,
            mode,
            save_name,
            race,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, reading: Option<&Arc<Reading>>, shell: &mut Shell) -> Scene {
        self.run_the_clock(ui, shell);
        let around = Surroundings {
            caption: Some(&self.caption),
            race: self.race,
            reward: self.reward.as_ref(),
            lessons: Some(&shell.progress().lessons),
            is_calm: shell.settings.reduced_motion,
        };
        let (scene, happenings) = self.screen.show(ui, reading, &around);
        for happening in happenings {
            match happening {
                Happening::Heard(cue) => shell.cues.push(cue),
                Happening::Learned(lesson) => {
                    shell.achieve(Progress { lessons: [lesson].into(), ..Progress::default() })
                }
                Happening::Won if self.is_dusk() => {}
                Happening::Won => self.reward = Some(self.award(shell)),
                Happening::Onward => shell.go(self.mode.onward(shell).1),
                Happening::Menu => self.is_paused = true,
                Happening::Patterns => shell.settings.beam_patterns ^= true,
            }
        }
        self.show_menu(ui, shell);
        // A race leaves the untimed board as it was.
        let kept = if self.race.is_some() { &self.saved.0 } else { self.screen.play.board() };
        let present = (kept.clone(), self.screen.hints_taken());
        if present != self.saved {
            shell.saves.save(&self.save_name, Arrangement::of(&present.0.placed, present.1));
            self.saved = present;
        }
        Scene { hour: self.race.map_or(scene.hour, Race::hour), ..scene }
    }

    fn is_dusk(&self) -> bool {
        self.race.is_some_and(|race| race.daylight() == 0)
    }

    fn run_the_clock(&mut self, ui: &Ui, shell: &mut Shell) {
        let is_held = self.is_paused || self.is_dusk() || self.score.is_some() || !shell.notices.is_empty();
        let Some(race) = self.race.as_mut().filter(|_| !is_held) else { return };
        // A window that was hidden drew no frames, and that gap is not the player's time.
        let (is_focused, elapsed) = ui.input(|input| (input.focused, input.unstable_dt.min(LONGEST_FRAME_SECONDS)));
        await_change(ui.ctx());
        self.is_paused = !is_focused;
        race.spend(if is_focused { elapsed } else { 0.0 });
        shell.cues.extend(self.is_dusk().then_some(Cue::Dusk));
    }

    fn award(&mut self, shell: &mut Shell) -> Reward {
        let (play, hints) = (&self.screen.play, self.screen.hints_taken());
        let stars = Star::earned(&play.level, play.board(), hints);
        self.score = self.score.or(self.race.map(|race| race.score(hints > 0)));
        let (mut feat, id) = (Progress::default(), self.mode.id(shell));
        feat.stars.extend(id.clone().zip(Some(stars.clone())));
        feat.race_scores.extend(id.clone().zip(self.score));
        if let Mode::Endless(climb) = self.mode {
            feat.best_climb = climb.next().levels_won;
            shell.saves.save("endless", climb.next());
        }
        shell.achieve(feat);
        let remark = match self.score.zip(id.and_then(|id| shell.progress().race_scores.get(&id))) {
            Some((score, best)) => format!("Score {score}, best {best}."),
            None if stars.len() == Star::ALL.len() => String::new(),
            None if stars.contains(&Star::Fewest) => "The third star is for a win with no hint.".into(),
            None => {
                format!("It can be done with {}.", counted(tools_used(play.level.solution.iter().flatten()), "tool"))
            }
        };
        Reward { stars, remark, onward: self.mode.onward(shell).0.into() }
    }

    fn show_menu(&mut self, ui: &Ui, shell: &mut Shell) {
        if !self.is_paused && !self.is_dusk() {
            return;
        }
        self.screen.let_go();
        let is_covered = shell.overlay.is_some() || !shell.notices.is_empty();
        let choice = match self.is_dusk() {
            _ if is_covered => None,
            true => pause::dusk(ui),
            false if self.doubts_climb => pause::doubt_climb(ui),
            false => pause::pause(ui, self.mode),
        };
        match choice {
            None => {}
            Some(Choice::Resume) => (self.is_paused, self.doubts_climb) = (false, false),
            Some(Choice::DoubtClimb) => self.doubts_climb = true,
            Some(Choice::Settings) => shell.overlay = Some(Overlay::Settings),
            Some(Choice::Go(destination)) => shell.go(destination),
            Some(Choice::NewClimb) => {
                shell.start_a_climb();
                shell.go(Destination::Endless);
            }
            Some(Choice::StartAgain) => {
                // Hints are forgotten only with a win, or starting again would be a way to hide them.
                let level = self.screen.play.level.clone();
                let hints = if self.reward.is_some() { 0 } else { self.screen.hints_taken() };
                self.race = self.race.map(|_| Race::on(&level));
                self.screen = PlayScreen::new(level.clone(), level.board.clone(), hints);
                (self.score, self.reward, self.is_paused) = (None, None, false);
            }
        }
    }
}
