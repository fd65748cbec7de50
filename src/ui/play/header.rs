//! The top of the screen: the level's title and the other levels at the left, the buttons at the right.

use egui::{Align2, Color32, Rect, Role, Sense, Ui, Vec2, vec2};

use crate::level::Level;
use crate::ui::signs::Sign;
use crate::ui::theme::{self, DIM, GOLD, INK, MARGIN, TEXT, WELL};
use crate::ui::widgets::{Switch, backing, fitted, panel, region, sign_button};

pub const HEIGHT: f32 = 56.0;
const BUTTON: f32 = 36.0;
const SIDE_WIDTH: f32 = 6.0 * BUTTON + 20.0;

/// The levels on offer. The screen changes `current` to go to another.
pub struct Itinerary {
    pub won: Vec<bool>,
    pub current: usize,
}

impl Itinerary {
    /// The next level that is not yet won, wrapping round.
    pub fn next(&self) -> Option<usize> {
        (1..self.won.len()).map(|ahead| (self.current + ahead) % self.won.len()).find(|&level| !self.won[level])
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Undo,
    Redo,
    Reset,
    Fit,
    Patterns,
    Help,
    Cancel,
    NextCase,
    PreviousCase,
}

pub struct Controls {
    pub can_undo: bool,
    pub can_redo: bool,
    pub can_reset: bool,
    pub can_fit: bool,
    pub patterns: bool,
    pub help: bool,
}

/// Returns the room left in the middle for the word, and the button that was clicked.
pub fn show(
    ui: &Ui,
    band: Rect,
    level: &Level,
    itinerary: &mut Itinerary,
    controls: &Controls,
) -> (Rect, Option<Command>) {
    title(ui, Rect::from_min_size(band.min, vec2(SIDE_WIDTH, HEIGHT)), level, itinerary);
    let bar = Align2::RIGHT_CENTER.align_size_within_rect(vec2(SIDE_WIDTH, BUTTON + 12.0), band);
    panel(ui, bar, "Controls");
    let buttons = [
        (Command::Undo, Sign::Undo, ("Undo", "Ctrl+Z"), Switch::ready_if(controls.can_undo)),
        (Command::Redo, Sign::Redo, ("Redo", "Ctrl+Y"), Switch::ready_if(controls.can_redo)),
        (Command::Reset, Sign::Reset, ("Put every tool back", "Ctrl+R"), Switch::ready_if(controls.can_reset)),
        (Command::Fit, Sign::Fit, ("Fit the board", "F"), Switch::ready_if(controls.can_fit)),
        (Command::Patterns, Sign::Pattern, ("Beam patterns", "P"), Switch::on_if(controls.patterns)),
        (Command::Help, Sign::Help, ("How to play", "F1"), Switch::on_if(controls.help)),
    ];
    let mut clicked = None;
    for (index, (command, sign, naming, switch)) in buttons.into_iter().enumerate() {
        let rect = Rect::from_min_size(bar.min + vec2(10.0 + index as f32 * BUTTON, 6.0), Vec2::splat(BUTTON));
        clicked = clicked.or(sign_button(ui, rect, sign, naming, switch).then_some(command));
    }
    (band.shrink2(vec2(SIDE_WIDTH + MARGIN, 0.0)), clicked)
}

fn title(ui: &Ui, rect: Rect, level: &Level, itinerary: &mut Itinerary) {
    panel(ui, rect, "Level");
    let (painter, inner) = (ui.painter(), rect.shrink2(vec2(14.0, 7.0)));
    painter.galley(inner.min, fitted(painter, &level.title, theme::strong(16.0), TEXT, inner.width(), 1), TEXT);
    let lower = inner.with_min_y(inner.bottom() - 20.0);
    if let Some(hour) = level.hour {
        painter.text(lower.right_center(), Align2::RIGHT_CENTER, hour, theme::plain(12.0), DIM);
    }
    if itinerary.won.len() == 1 {
        let byline = level.author.as_ref().map_or("Solstice".into(), |author| format!("by {author}"));
        painter.galley(
            lower.min + vec2(0.0, 2.0),
            fitted(painter, &byline, theme::plain(12.0), DIM, inner.width() - 44.0, 1),
            DIM,
        );
        return;
    }
    for (index, &won) in itinerary.won.iter().enumerate() {
        let pip = Rect::from_min_size(lower.min + vec2(index as f32 * 28.0, 0.0), vec2(25.0, 20.0));
        let response = region(ui, pip, &format!("Level {}", index + 1), Role::Button, Sense::click());
        backing(ui, &response, WELL, index == itinerary.current);
        if won {
            painter.rect_filled(pip.shrink(if index == itinerary.current { 3.0 } else { 0.0 }), 7, GOLD);
            Sign::Tick.paint(painter, pip.center(), 5.5, INK);
        } else {
            let ink = if index == itinerary.current { Color32::WHITE } else { DIM };
            painter.text(pip.center(), Align2::CENTER_CENTER, index + 1, theme::strong(11.0), ink);
        }
        if response.clicked() {
            itinerary.current = index;
        }
    }
}
