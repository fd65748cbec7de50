//! The top of the screen: the level's title at the left, the buttons at the right.

use egui::{Align2, Rect, Role, Sense, Ui, Vec2, vec2};

use crate::game::Race;
use crate::level::{Hour, Level};
use crate::ui::signs::Sign;
use crate::ui::theme::{self, BAD, DIM, GOLD, MARGIN, RAISED, TEXT};
use crate::ui::widgets::{fitted, panel, region, sign_button};

pub const HEIGHT: f32 = 56.0;
const BUTTON: f32 = 36.0;
const SIDE_WIDTH: f32 = 6.0 * BUTTON + 20.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Undo,
    Redo,
    Reset,
    Fit,
    Hint,
    Menu,
    Patterns,
    Help,
    Cancel,
    NextCase,
    PreviousCase,
}

const BUTTONS: [(Command, Sign, (&str, &str)); 6] = [
    (Command::Undo, Sign::Undo, ("Undo", "Ctrl+Z")),
    (Command::Redo, Sign::Redo, ("Redo", "Ctrl+Y")),
    (Command::Reset, Sign::Reset, ("Put every tool back", "Ctrl+R")),
    (Command::Fit, Sign::Fit, ("Fit the board", "F")),
    (Command::Hint, Sign::Lamp, ("Hint", "H")),
    (Command::Menu, Sign::Menu, ("Pause", "Esc")),
];

fn bar(band: Rect) -> Rect {
    Align2::RIGHT_CENTER.align_size_within_rect(vec2(SIDE_WIDTH, BUTTON + 12.0), band)
}

pub fn button_of(band: Rect, command: Command) -> Option<Rect> {
    let index = BUTTONS.iter().position(|button| button.0 == command)?;
    Some(Rect::from_min_size(bar(band).min + vec2(10.0 + index as f32 * BUTTON, 6.0), Vec2::splat(BUTTON)))
}

/// What is left in the middle for the word.
pub fn word_room(band: Rect) -> Rect {
    band.shrink2(vec2(SIDE_WIDTH + MARGIN, 0.0))
}

/// Returns the button that was clicked.
pub fn buttons(ui: &Ui, band: Rect, is_enabled: impl Fn(Command) -> bool) -> Option<Command> {
    panel(ui, bar(band), "Controls");
    BUTTONS.into_iter().fold(None, |clicked, (command, sign, naming)| {
        clicked.or(sign_button(ui, button_of(band, command)?, sign, naming, is_enabled(command)).then_some(command))
    })
}

/// A heading over a caption, at the left of `band`. Returns the caption's row.
pub fn nameplate(ui: &Ui, band: Rect, heading: &str, caption: &str, aside: &str) -> Rect {
    let rect = Rect::from_min_size(band.min, vec2(SIDE_WIDTH, HEIGHT));
    let (painter, inner) = (ui.painter(), rect.shrink2(vec2(14.0, 8.0)));
    let heading = fitted(painter, heading, theme::strong(16.0), TEXT, inner.width(), 1);
    panel(ui, rect, &format!("{}: {caption}", heading.text()));
    painter.galley(inner.min, heading, TEXT);
    let lower = inner.with_min_y(inner.bottom() - 16.0);
    let aside = painter.text(lower.right_top(), Align2::RIGHT_TOP, aside, theme::plain(12.0), DIM);
    painter.galley(
        lower.min,
        fitted(painter, caption, theme::plain(12.0), DIM, aside.left() - lower.left() - 6.0, 1),
        DIM,
    );
    lower
}

/// In a race, the daylight takes the caption's place.
pub fn title(ui: &Ui, band: Rect, level: &Level, caption: &str, race: Option<Race>) {
    let Some(race) = race else {
        nameplate(ui, band, &level.title, caption, level.hour.map_or("", Hour::part_of_day));
        return;
    };
    let row = nameplate(ui, band, &level.title, "", &race.daylight().to_string());
    let gauge = row.shrink2(vec2(0.0, 5.0)).with_max_x(row.right() - 32.0);
    let (reached, color) =
        (gauge.lerp_inside(vec2(race.share_left(), 0.5)), if race.daylight() > 20 { GOLD } else { BAD });
    ui.painter().rect_filled(gauge, 3, RAISED);
    ui.painter().rect_filled(gauge.with_max_x(reached.x), 3, color);
    Sign::Sun.paint(ui.painter(), reached, 9.0, color);
    region(ui, gauge, &format!("Daylight {}", race.daylight()), Role::ProgressIndicator, Sense::hover());
}
