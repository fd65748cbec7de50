//! The top of the screen: the level's title at the left, the buttons at the right.

use egui::{Align2, Rect, Role, Sense, Ui, vec2};

use crate::games::play::Race;
use crate::rules::level::{Hour, Level};
use crate::views::ui::controls::widgets::{panel, region, sign_button, squeezed};
use crate::views::ui::input::actions::Action;
use crate::views::ui::input::touch::FINGER;
use crate::views::ui::style::signs::Sign;
use crate::views::ui::style::theme::{self, BAD, DIM, GOLD, RAISED, TEXT};

pub const HEIGHT: f32 = 56.0;
pub const PLATE_WIDTH: f32 = 236.0;

/// What a button of the play screen does, or a key that is not the hand's or the camera's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    Undo,
    Redo,
    Reset,
    Fit,
    Hint,
    Menu,
    Patterns,
    Help,
    Cancel,
    /// Shows the next row for 1, and the one before for -1.
    StepRow(i32),
    /// Shows the next round for 1, and the one before for -1.
    StepRound(i32),
}

impl Control {
    pub fn of(action: Action) -> Option<Self> {
        Some(match action {
            Action::Undo => Self::Undo,
            Action::Redo => Self::Redo,
            Action::Reset => Self::Reset,
            Action::Fit => Self::Fit,
            Action::Hint => Self::Hint,
            Action::Patterns => Self::Patterns,
            Action::Help => Self::Help,
            Action::Cancel => Self::Cancel,
            Action::NextCase => Self::StepRow(1),
            Action::PreviousCase => Self::StepRow(-1),
            Action::NextRound => Self::StepRound(1),
            Action::PreviousRound => Self::StepRound(-1),
            _ => return None,
        })
    }
}

/// Each button with its sign, its name, and the action whose key its tooltip gives.
const BUTTONS: [(Control, Sign, &str, Action); 6] = [
    (Control::Undo, Sign::Undo, "Undo", Action::Undo),
    (Control::Redo, Sign::Redo, "Redo", Action::Redo),
    (Control::Reset, Sign::Reset, "Put every tool back", Action::Reset),
    (Control::Fit, Sign::Fit, "Fit the board", Action::Fit),
    (Control::Hint, Sign::Lamp, "Hint", Action::Hint),
    (Control::Menu, Sign::Menu, "Pause", Action::Cancel),
];

/// Where a control's button lies in the `bar`, if it has one.
pub fn button_of(bar: Rect, control: Control) -> Option<Rect> {
    let index = BUTTONS.iter().position(|button| button.0 == control)?;
    let rows = if bar.height() > 2.0 * FINGER { 2 } else { 1 };
    let columns = BUTTONS.len() / rows;
    let inner = bar.shrink(if bar.height() < HEIGHT || rows > 1 { 2.0 } else { 6.0 });
    let size = inner.size() / vec2(columns as f32, rows as f32);
    Some(Rect::from_min_size(inner.min + vec2((index % columns) as f32, (index / columns) as f32) * size, size))
}

/// Shows the buttons, and returns the one that was clicked.
pub fn buttons(ui: &Ui, bar: Rect, is_a_trial: bool, is_enabled: impl Fn(Control) -> bool) -> Option<Control> {
    panel(ui, bar, "Controls");
    let mut clicked = None;
    for (control, sign, name, action) in BUTTONS {
        let leads_to_the_editor = is_a_trial && control == Control::Menu;
        let (sign, name) = if leads_to_the_editor { (Sign::Pencil, "Back to editing") } else { (sign, name) };
        if sign_button(ui, button_of(bar, control)?, sign, (name, &action.key_name(ui.ctx())), is_enabled(control)) {
            clicked = Some(control);
        }
    }
    clicked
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

/// Shows the level's nameplate. In a race, the daylight takes the caption's place.
pub fn title(ui: &Ui, rect: Rect, level: &Level, caption: &str, race: Option<Race>) {
    let Some(race) = race else {
        let part_of_day = if rect.width() >= PLATE_WIDTH { level.hour.map_or("", Hour::part_of_day) } else { "" };
        nameplate(ui, rect, &level.title, caption, part_of_day);
        return;
    };
    let row = nameplate(ui, rect, &level.title, "", &race.daylight().to_string());
    let gauge = row.shrink2(vec2(0.0, 5.0)).with_max_x(row.right() - 32.0);
    let reached = gauge.lerp_inside(vec2(race.share_left(), 0.5));
    let color = if race.daylight() > 20 { GOLD } else { BAD };
    ui.painter().rect_filled(gauge, 3, RAISED);
    ui.painter().rect_filled(gauge.with_max_x(reached.x), 3, color);
    Sign::Sun.paint(ui.painter(), reached, 9.0, color);
    region(ui, gauge, &format!("Daylight {}", race.daylight()), Role::ProgressIndicator, Sense::hover());
}
