//! The Bombe on screen.

mod machine;
mod menus;
mod orbs;
mod signal;

use std::time::Duration;

use egui::{Align2, Key, Modifiers, Rect, Ui, Vec2, vec2};

use super::backdrop::Backdrop;
use super::board_view::{DIGITS, arrows, bound_presses, free_hotkey, hotkey};
use super::camera::Camera;
use super::play::header;
use super::shell::{Destination, Shell};
use super::signs::Sign;
use super::status::{self, Message};
use super::theme::{self, GOLD, MARGIN, TEXT};
use super::widgets::{gold_button, panel, plain_button, sign_button};
use crate::audio::Cue;
use crate::bombe::{HUES, Hue, Rejection, Remark, Round, Run, fitting, review};
use crate::game::{Progress, date_number};
use crate::render::Scene;
use crate::text::{capitalised, counted, grouped};
use crate::worker::Worker;
use machine::Machine;
use menus::Menu;
pub use orbs::HUE_LIGHTS;

const SIGNAL_HEIGHT: f32 = 0.14;
const REJECTION_SECONDS: f32 = 2.5;
const SHAKE_SECONDS: f32 = 0.9;
/// For so long after the last guess, a second Enter does not skip its result.
const RESULT_SECONDS: f32 = 0.6;

#[derive(Clone, Copy)]
enum Command {
    Select(usize),
    Step(i32),
    Cycle(i32),
    Set(Hue),
    Clear,
    /// Takes an earlier guess into the row.
    Copy(usize),
    Assist,
    Submit,
}

pub struct BombeScreen {
    pub run: Run,
    /// None for a run from a seed, which is practice: it is not saved, and sets no record.
    save_name: Option<&'static str>,
    backdrop: Backdrop,
    place: usize,
    /// How many codes fit, and with how many clues that was counted.
    fitting: Option<(usize, usize)>,
    rejection: Option<(Rejection, f32)>,
    since_graded: f32,
    menu: Option<Menu>,
    /// Started when the round ends.
    reviewer: Option<Worker<Round, Vec<Remark>>>,
    remarks: Option<Vec<Remark>>,
}

impl BombeScreen {
    pub fn running(seed: Option<u64>, shell: &Shell) -> Self {
        let saved = || shell.saves.load::<Run>("bombe").filter(|run| !run.is_over());
        match seed {
            Some(seed) => Self::new(Run::new(seed), None),
            None => Self::new(saved().unwrap_or_else(|| Run::new(shell.fresh_seed().into())), Some("bombe")),
        }
    }

    pub fn daily(shell: &Shell) -> Self {
        let today = Run::daily(date_number((shell.now)().date()));
        Self::new(
            shell.saves.load::<Run>("bombe-daily").filter(|run| run.seed == today.seed).unwrap_or(today),
            Some("bombe-daily"),
        )
    }

    fn new(run: Run, save_name: Option<&'static str>) -> Self {
        Self {
            backdrop: Backdrop::new(machine::size(run.round())),
            place: (0..run.round().places()).find(|&place| run.round().row()[place].is_none()).unwrap_or(0),
            fitting: None,
            rejection: None,
            since_graded: 60.0,
            menu: None,
            reviewer: None,
            remarks: None,
            run,
            save_name,
        }
    }

    pub fn show(&mut self, ui: &Ui, shell: &mut Shell) -> Scene {
        let (before, is_calm) = (self.run.clone(), shell.settings.reduced_motion);
        let elapsed = ui.input(|input| input.stable_dt.min(0.1));
        self.since_graded += if is_calm { 60.0 } else { elapsed };
        self.rejection =
            self.rejection.map(|(why, seconds)| (why, seconds - elapsed)).filter(|(_, seconds)| *seconds > 0.0);
        let shake = self.shake();
        let window = ui.max_rect().shrink(MARGIN).translate(shake);
        let (top, rest) = window.split_top_bottom_at_y(window.top() + header::HEIGHT);
        let (rest, bottom) = rest.split_top_bottom_at_y(rest.bottom() - status::HEIGHT);
        let (room, horizon) = rest.split_top_bottom_at_y(rest.bottom() - SIGNAL_HEIGHT * window.height());
        let placement =
            Camera::default().placement(self.backdrop.size(), room.shrink2(vec2(0.08 * room.width(), MARGIN)));

        let machine =
            Machine { round: self.run.round(), placement, place: self.place, since_graded: self.since_graded };
        let (mut orbs, clicked) = machine.show(ui);
        let seconds = if is_calm { 0.0 } else { (shell.motion.seconds % 3600.0) as f32 };
        orbs.extend(signal::show(ui, horizon, self.run.round(), seconds, self.since_graded));
        let scene = Scene { orbs, shake, ..self.sky(placement.rect) };

        self.heading(ui, top, shell);
        self.footing(ui, bottom, shell);
        let typed = if self.run.round().is_over() { Vec::new() } else { keyboard_commands(ui) };
        for command in typed.into_iter().chain(clicked) {
            let cue = self.obey(command).inspect_err(|&why| self.rejection = Some((why, REJECTION_SECONDS)));
            shell.cues.push(cue.unwrap_or(Cue::Refuse));
        }
        self.follow_the_review();
        self.show_menu(ui, shell);
        if let Some(name) = self.save_name.filter(|_| self.run != before) {
            shell.saves.save(name, self.run.clone());
            let best_bombe_score = if self.run.is_daily { 0 } else { self.run.score() };
            shell.achieve(Progress { best_bombe_score, ..Progress::default() });
        }
        scene
    }

    /// The share of guesses spent drives it all, and the sun falls ever faster.
    fn sky(&self, table: Rect) -> Scene {
        let round = self.run.round();
        let spent = round.guesses().len() as f32 / round.guesses_allowed() as f32;
        let stars = if spent < 0.4 { 0.0 } else { egui::remap(spent, 0.4..=1.0, 0.3..=1.0) };
        let glory = if round.is_won() { self.since_graded.min(1.0) } else { 0.0 };
        Scene { stars: Some(stars), glory, ..self.backdrop.table(table, 13.0 + 8.8 * spent.powf(1.5)) }
    }

    fn shake(&self) -> Vec2 {
        let (round, time) = (self.run.round(), self.since_graded);
        let strength = if round.is_over() && !round.is_won() { (1.0 - time / SHAKE_SECONDS).max(0.0) } else { 0.0 };
        11.0 * strength * strength * vec2((time * 61.0).sin(), (time * 47.0).cos())
    }

    fn obey(&mut self, command: Command) -> Result<Cue, Rejection> {
        self.rejection = None;
        let (round, place) = (self.run.round_mut(), self.place);
        match command {
            Command::Select(place) if round.is_locked(place) => return Err(Rejection::Locked),
            Command::Select(place) => self.place = place,
            Command::Step(by) => self.place = open_place(round, place, by),
            Command::Cycle(by) => {
                let from = round.row()[place].map_or(if by > 0 { -1 } else { 0 }, i32::from);
                let hue = (from + by).rem_euclid(HUES.into()) as Hue;
                return round.set(place, Some(hue)).map(|()| Cue::Orb(hue));
            }
            Command::Set(hue) => {
                self.place = open_place(round, place, 1);
                return round.set(place, Some(hue)).map(|()| Cue::Orb(hue));
            }
            Command::Clear => {
                self.place = if round.row()[place].is_some() { place } else { open_place(round, place, -1) };
                return round.set(self.place, None).map(|()| Cue::Take);
            }
            Command::Copy(number) => round.fill(round.guesses()[number].0),
            Command::Assist => {
                let revealed = round.assist()?;
                let further = Some(open_place(round, place, 1)).filter(|&further| further != place);
                self.place = if revealed == place { further.unwrap_or(open_place(round, place, -1)) } else { place };
                return Ok(Cue::Chime(revealed));
            }
            Command::Submit => {
                round.submit()?;
                (self.since_graded, self.place) =
                    (0.0, (0..round.places()).find(|&at| !round.is_locked(at)).unwrap_or(0));
                return Ok(if round.is_won() {
                    Cue::Beacon
                } else if round.is_over() {
                    Cue::Dusk
                } else {
                    Cue::Miss
                });
            }
        }
        Ok(Cue::Turn)
    }

    fn follow_the_review(&mut self) {
        if self.run.round().is_over() && self.remarks.is_none() {
            let reviewer = self.reviewer.get_or_insert_with(|| {
                let worker = Worker::new(|round: Round| review(round.secret(), round.clues()));
                worker.send(self.run.round().clone());
                worker
            });
            self.remarks = reviewer.take(Duration::ZERO);
        }
    }

    fn heading(&mut self, ui: &Ui, band: Rect, shell: &Shell) {
        let round = self.run.round();
        let (caption, seed) = match self.run.is_daily {
            true => ("Daily code".into(), String::new()),
            false => (format!("Round {}", round.number), format!("seed {}", self.run.seed)),
        };
        header::nameplate(ui, band, "The Bombe", &caption, &seed);

        self.fitting.take_if(|&mut (_, clues)| clues != round.clues().len());
        let (count, _) =
            *self.fitting.get_or_insert_with(|| (fitting(round.places(), round.clues()).len(), round.clues().len()));
        let tally = format!("{} {}", counted(count, "code"), if count == 1 { "fits" } else { "fit" });
        let pill = Rect::from_center_size(band.center(), vec2(200.0, 40.0));
        panel(ui, pill, &tally);
        ui.painter().text(pill.center(), Align2::CENTER_CENTER, tally, theme::strong(16.0), GOLD);

        let bar = Align2::RIGHT_CENTER.align_size_within_rect(vec2(236.0, 48.0), band);
        let best = shell.progress().best_bombe_score;
        let score = format!("Score {}", grouped(self.run.score().into()));
        let score = if self.run.is_daily { score } else { format!("{score}, best {}", grouped(best.into())) };
        panel(ui, bar, &score);
        ui.painter().text(bar.left_center() + vec2(14.0, 0.0), Align2::LEFT_CENTER, score, theme::strong(13.0), TEXT);
        let button = Rect::from_center_size(bar.right_center() - vec2(26.0, 0.0), Vec2::splat(36.0));
        if sign_button(ui, button, Sign::Menu, ("Menu", "Esc"), true) || hotkey(ui, Modifiers::NONE, Key::Escape) {
            self.menu = Some(Menu::Main);
        }
    }

    fn footing(&mut self, ui: &Ui, band: Rect, shell: &mut Shell) {
        let round = self.run.round();
        let signed = |sign, text| Message { sign: Some(sign), text };
        if !round.is_over() {
            let warning = round.contradiction().filter(|_| shell.settings.bombe_warnings).map(|(number, implied)| {
                signed(
                    Sign::Warning,
                    format!("This row contradicts guess {number}, which would then have had {implied}."),
                )
            });
            let guide = || {
                let text = match round.guesses().len() {
                    0 => format!(
                        "Find the {} hidden colours, in order, before night. 1 to 6 set a colour, and Enter submits.",
                        round.places()
                    ),
                    _ => "A diamond counts right colours in the right place, a ring right colours in a wrong place."
                        .into(),
                };
                Message { sign: None, text }
            };
            let rejection =
                self.rejection.map(|(why, _)| signed(Sign::Cross, format!("{}.", capitalised(&why.to_string()))));
            let message = rejection.or(warning).unwrap_or_else(guide);
            if round.number > 1 || !round.clues().is_empty() {
                status::show(ui, band, Some(message));
            } else if plain_button(ui, status::show_with_room(ui, band, message, 110.0), "Today's code") {
                shell.go(Destination::DailyBombe);
            }
            return;
        }
        let message = match round.is_won() {
            true => signed(Sign::Sun, format!("The code is broken, for {} points.", round.score())),
            false => signed(Sign::Moon, format!("Night has fallen. The code was {}.", round.secret())),
        };
        let (left, right) = status::show_with_room(ui, band, message, 260.0).split_left_right_at_fraction(0.5);
        if plain_button(ui, left.with_max_x(left.right() - 6.0), "Review (R)") || hotkey(ui, Modifiers::NONE, Key::R) {
            self.menu = Some(Menu::Review);
        }
        let name = if self.run.is_daily {
            "Copy the result"
        } else if self.run.is_over() {
            "New run"
        } else {
            "Next round"
        };
        let is_entered = free_hotkey(ui, Key::Enter) && self.since_graded > RESULT_SECONDS;
        if !gold_button(ui, right, name) && !is_entered {
            return;
        }
        shell.cues.push(Cue::Choose);
        if self.run.is_daily {
            ui.ctx().copy_text(self.run.result());
            self.menu = Some(Menu::Copied);
        } else if self.run.is_over() {
            shell.go(Destination::Bombe(self.save_name.is_none().then(|| shell.fresh_seed().into())));
        } else {
            self.run.next_round();
            *self = Self::new(self.run.clone(), self.save_name);
        }
    }
}

/// The next place in that direction that is not locked, or `from` at the end of the row.
fn open_place(round: &Round, from: usize, by: i32) -> usize {
    let onward = (1..)
        .map_while(|steps| from.checked_add_signed(steps * by.signum() as isize).filter(|&at| at < round.places()));
    onward.take(round.places()).find(|&place| !round.is_locked(place)).unwrap_or(from)
}

/// In the order of the presses, since a quick typist gets several into one frame.
fn keyboard_commands(ui: &Ui) -> Vec<Command> {
    let digits = (0..HUES).zip(DIGITS).map(|(hue, key)| (key, Command::Set(hue)));
    let others = [(Key::Backspace, Command::Clear), (Key::Delete, Command::Clear), (Key::B, Command::Assist)];
    let bindings: Vec<_> = digits.chain(others).collect();
    let mut commands = bound_presses(ui, &bindings);
    let (dx, dy) = arrows(ui);
    commands.extend(std::iter::repeat_n(Command::Step(dx), dx.unsigned_abs() as usize));
    commands.extend((dy != 0).then_some(Command::Cycle(-dy)));
    commands.extend(free_hotkey(ui, Key::Enter).then_some(Command::Submit));
    commands
}
