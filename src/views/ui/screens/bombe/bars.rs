//! The bars above and below the Bombe's table: the round and the score, and the status line with its buttons.

use egui::{Align2, Context, Rect, Ui, Vec2, vec2};

use super::request::{Menu, Request};
use crate::games::bombe::{HUES, Rejection, Round};
use crate::games::flow::{BombeCommand, BombeGame, Destination};
use crate::rules::text::{capitalised, counted, grouped};
use crate::views::ui::board::status::{self, Message};
use crate::views::ui::controls::widgets::{gold_button, panel, plain_button, sign_button};
use crate::views::ui::input::actions::Action;
use crate::views::ui::input::touch::{Touch, at_least_a_finger};
use crate::views::ui::screens::play::header;
use crate::views::ui::style::signs::Sign;
use crate::views::ui::style::theme::{self, GOLD, TEXT};

/// A top bar narrower than this, in points, has its score on the nameplate.
const NARROW: f32 = 640.0;

/// The nameplate, the count of codes that fit, the score and the menu's button.
pub fn top(ui: &Ui, band: Rect, game: &BombeGame, best_score: u32, requests: &mut Vec<Request>) {
    let run = game.run();
    let is_narrow = band.width() < NARROW;
    let plate = header::plate_in(band);
    let score = format!("Score {}", grouped(run.score().into()));
    let caption = match game.day() {
        Some(day) if is_narrow => day.strftime("%-d %b").to_string(),
        Some(day) => format!("Daily code, {}", day.strftime("%-d %b")),
        None => format!("Round {}", run.round().number),
    };
    let aside = if is_narrow {
        score.clone()
    } else if run.is_daily || plate.width() < header::PLATE_WIDTH {
        String::new()
    } else {
        format!("seed {}", run.seed)
    };
    header::nameplate(ui, plate, "The Bombe", &caption, &aside);
    let bar = Align2::RIGHT_CENTER.align_size_within_rect(vec2(if is_narrow { 52.0 } else { 236.0 }, 48.0), band);

    let count = game.codes_that_fit();
    let tally = format!("{} {}", counted(count, "code"), if count == 1 { "fits" } else { "fit" });
    let pill_size = vec2((bar.left() - plate.right() - 12.0).min(200.0), 40.0);
    let pill = Rect::from_center_size(plate.right_center().lerp(bar.left_center(), 0.5), pill_size);
    panel(ui, pill, &tally);
    let font = theme::strong(if is_narrow { 14.0 } else { 16.0 });
    ui.painter().text(pill.center(), Align2::CENTER_CENTER, tally, font, GOLD);

    let score = if run.is_daily { score } else { format!("{score}, best {}", grouped(best_score.into())) };
    panel(ui, bar, &score);
    if !is_narrow {
        ui.painter().text(bar.left_center() + vec2(14.0, 0.0), Align2::LEFT_CENTER, score, theme::strong(13.0), TEXT);
    }
    let button_size = Vec2::splat(at_least_a_finger(ui.ctx(), 36.0));
    let button = Rect::from_center_size(bar.right_center() - vec2(26.0, 0.0), button_size);
    if sign_button(ui, button, Sign::Menu, ("Menu", &Action::Cancel.key_name(ui.ctx())), true) {
        requests.push(Request::OpenMenu(Menu::Main));
    }
}

/// The status line of a round that is under way. It gives the last rejection, or else a warning, or else the rules.
pub fn status(
    ui: &Ui,
    band: Rect,
    round: &Round,
    rejection: Option<Rejection>,
    has_warnings: bool,
    requests: &mut Vec<Request>,
) {
    let message = if let Some(why) = rejection {
        Message { sign: Some(Sign::Cross), text: format!("{}.", capitalised(&why.to_string())) }
    } else if has_warnings && let Some((number, implied)) = round.contradiction() {
        let text = format!("This row contradicts guess {number}, which would then have had {implied}.");
        Message { sign: Some(Sign::Warning), text }
    } else {
        Message { sign: None, text: guidance(ui.ctx(), round) }
    };
    let is_begun = round.number > 1 || !round.clues().is_empty();
    if is_begun || Touch::of(ui.ctx()).is_roomy {
        status::show(ui, band, Some(message));
    } else if plain_button(ui, status::show_with_room(ui, band, message, 110.0), "Today's code") {
        requests.push(Request::Go(Destination::DailyBombe));
    }
}

fn guidance(context: &Context, round: &Round) -> String {
    if !round.guesses().is_empty() {
        return "A diamond counts right colours in the right place, a ring right colours in a wrong place.".into();
    }
    let how = if Touch::of(context).is_in_use {
        "Tap colours to fill the row.".into()
    } else {
        let [first, last, submit] =
            [Action::Hue(0), Action::Hue(HUES - 1), Action::Submit].map(|action| action.key_name(context));
        format!("{first} to {last} set a colour, and {submit} submits.")
    };
    format!("Find the {} hidden colours, in order, before night. {how}", round.places())
}

/// The status line of a round that is over, with the buttons for its review and for what follows it.
pub fn result(ui: &Ui, band: Rect, game: &BombeGame, requests: &mut Vec<Request>) {
    let run = game.run();
    let round = run.round();
    let message = if round.is_won() {
        Message { sign: Some(Sign::Sun), text: format!("The code is broken, for {} points.", round.score()) }
    } else {
        Message { sign: Some(Sign::Moon), text: format!("Night has fallen. The code was {}.", round.secret()) }
    };
    let (left, right) = status::show_with_room(ui, band, message, 260.0).split_left_right_at_fraction(0.5);
    if plain_button(ui, left.with_max_x(left.right() - 6.0), &Action::Review.label(ui.ctx(), "Review")) {
        requests.push(Request::OpenMenu(Menu::Review));
    }
    let onward = if run.is_daily {
        "Copy the result"
    } else if run.is_over() {
        "New run"
    } else {
        "Next round"
    };
    if gold_button(ui, right, onward) {
        requests.push(Request::Perform(BombeCommand::GoOn));
    }
}
