//! The top of the screen: the level's title at the left, the buttons at the right.

use egui::{Align2, Rect, Role, Sense, Ui, vec2};

use crate::games::play::Race;
use crate::rules::level::{Hour, Level};
use crate::views::ui::controls::widgets::{panel, region, sign_button, squeezed};
use crate::views::ui::input::touch::FINGER;
use crate::views::ui::style::signs::Sign;
use crate::views::ui::style::theme::{self, BAD, DIM, GOLD, RAISED, TEXT};

pub const HEIGHT: f32 = 56.0;
pub const PLATE_WIDTH: f32 = 236.0;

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
    (Command::Reset, Sign::Reset, ("Put every tool back", if cfg!(web) { "" } else { "Ctrl+R" })),
    (Command::Fit, Sign::Fit, ("Fit the board", "F")),
    (Command::Hint, Sign::Lamp, ("Hint", "H")),
    (Command::Menu, Sign::Menu, ("Pause", "Esc")),
];

pub fn button_of(bar: Rect, command: Command) -> Option<Rect> {
    let index = BUTTONS.iter().position(|button| button.0 == command)?;
    let rows = if bar.height() > 2.0 * FINGER { 2 } else { 1 };
    let (columns, rim) = (BUTTONS.len() / rows, if bar.height() < HEIGHT || rows > 1 { 2.0 } else { 6.0 });
    let (inner, place) = (bar.shrink(rim), vec2((index % columns) as f32, (index / columns) as f32));
    let size = inner.size() / vec2(columns as f32, rows as f32);
    Some(Rect::from_min_size(inner.min + place * size, size))
}

/// Returns the button that was clicked.
pub fn buttons(ui: &Ui, bar: Rect, is_a_trial: bool, is_enabled: impl Fn(Command) -> bool) -> Option<Command> {
    panel(ui, bar, "Controls");
    BUTTONS.into_iter().fold(None, |clicked, (command, sign, naming)| {
        let (sign, naming) = if is_a_trial && command == Command::Menu {
            (Sign::Pencil, ("Back to editing", "Esc"))
        } else {
            (sign, naming)
        };
        clicked.or(sign_button(ui, button_of(bar, command)?, sign, naming, is_enabled(command)).then_some(command))
    })
}

/// The place of a nameplate at the left of `band`.
pub fn plate_in(band: Rect) -> Rect {
    band.with_max_x(band.left() + if band.width() < 900.0 { 156.0 } else { PLATE_WIDTH })
}

/// A heading over a caption. Returns the caption's row.
pub fn nameplate(ui: &Ui, rect: Rect, heading: &str, caption: &str, aside: &str) -> Rect {
    let is_small = rect.width() < PLATE_WIDTH;
    let (painter, inner) =
        (ui.painter(), rect.shrink2(vec2(if is_small { 10.0 } else { 14.0 }, rect.height() / 2.0 - 20.0)));
    let heading = squeezed(painter, heading, theme::strong(if is_small { 14.0 } else { 16.0 }), TEXT, inner.width());
    panel(ui, rect, &format!("{}: {caption}", heading.text()));
    painter.galley(inner.min, heading, TEXT);
    let lower = inner.with_min_y(inner.bottom() - 16.0);
    let aside = painter.text(lower.right_top(), Align2::RIGHT_TOP, aside, theme::plain(12.0), DIM);
    painter.galley(
        lower.min,
        squeezed(painter, caption, theme::plain(12.0), DIM, aside.left() - lower.left() - 6.0),
        DIM,
    );
    lower
}

/// In a race, the daylight takes the caption's place.
pub fn title(ui: &Ui, rect: Rect, level: &Level, caption: &str, race: Option<Race>) {
    let Some(race) = race else {
        nameplate(
            ui,
            rect,
            &level.title,
            caption,
            level.hour.filter(|_| rect.width() >= PLATE_WIDTH).map_or("", Hour::part_of_day),
        );
        return;
    };
    let row = nameplate(ui, rect, &level.title, "", &race.daylight().to_string());
    let gauge = row.shrink2(vec2(0.0, 5.0)).with_max_x(row.right() - 32.0);
    let (reached, color) =
        (gauge.lerp_inside(vec2(race.share_left(), 0.5)), if race.daylight() > 20 { GOLD } else { BAD });
    ui.painter().rect_filled(gauge, 3, RAISED);
    ui.painter().rect_filled(gauge.with_max_x(reached.x), 3, color);
    Sign::Sun.paint(ui.painter(), reached, 9.0, color);
    region(ui, gauge, &format!("Daylight {}", race.daylight()), Role::ProgressIndicator, Sense::hover());
}
