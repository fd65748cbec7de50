//! The card under the map: the chosen level's words, and the button that plays it.

use egui::{Rect, Ui, vec2};

use crate::games::flow::{GameState, Series};
use crate::games::play::Race;
use crate::rules::level::{Measure, Scores, Task};
use crate::rules::text::{grouped, quoted};
use crate::views::ui::board::traced_board::hour_of;
use crate::views::ui::controls::widgets::{as_shown, fitted, gold_button, panel};
use crate::views::ui::input::actions::Action;
use crate::views::ui::input::touch::{FINGER, at_least_a_finger};
use crate::views::ui::style::theme::{self, DIM, GOLD, TEXT};

/// Shows the card of the level at `index`. `is_ahead` says whether that comes after the next level to be won.
/// `best` has the player's scores in a build level.
pub fn show(
    ui: &Ui,
    rect: Rect,
    (series, index): (&Series, usize),
    is_ahead: bool,
    best: Option<&Scores>,
    state: &mut GameState,
) {
    let painter = ui.painter();
    let entry = &state.levels(series)[index];
    let level = &entry.level;
    let is_won = state.achievements().has_won(&entry.id);
    panel(ui, rect, &as_shown(&level.title));
    let inner = rect.shrink2(vec2(16.0, 9.0));
    let is_high = rect.height() > 100.0;
    let (words, side) = if is_high {
        inner.split_top_bottom_at_y(inner.bottom() - FINGER)
    } else {
        inner.split_left_right_at_x(rect.right() - 150.0)
    };
    let title = fitted(painter, &level.title, theme::strong(17.0), TEXT, words.width(), 1);
    let facts = match &level.task {
        Some(task) => facts_of_a_build_level(task, best),
        None => facts_of(series, index, state),
    };
    let facts = facts.join("  ·  ");
    let facts = fitted(painter, &facts, theme::plain(13.0), GOLD, (words.width() - title.size().x - 14.0).max(0.0), 1);
    painter.galley(words.min + vec2(title.size().x + 14.0, 3.0), facts, GOLD);
    painter.galley(words.min, title, TEXT);
    let story = fitted(
        painter,
        level.story.as_deref().unwrap_or_default(),
        theme::plain(13.0),
        DIM,
        words.width() - 12.0,
        if is_high { 3 } else { 2 },
    );
    painter.galley(words.min + vec2(0.0, 26.0), story, DIM);

    let name = if state.lock_on(entry).is_some() || is_a_locked_pack(series, state) {
        "Locked"
    } else if is_ahead && !is_won {
        "Skip ahead"
    } else if level.task.is_some() {
        "Build"
    } else if state.settings.race_the_sun {
        "Race"
    } else {
        "Play"
    };
    let button = Rect::from_center_size(side.center(), vec2(side.width(), at_least_a_finger(ui.ctx(), 38.0)));
    if gold_button(ui, button, name) || Action::Confirm.pressed(ui) {
        state.go(state.way_into(series, index));
    }
}

/// The player's best scores, each with the record if it falls short of that. Before a win it names the chip to be won.
fn facts_of_a_build_level(task: &Task, best: Option<&Scores>) -> Vec<String> {
    let Some(best) = best else { return task.gives.iter().map(|name| format!("gives {}", quoted(name))).collect() };
    let fact = |(&measure, &score): (&Measure, &u64)| match task.records.get(measure).filter(|&record| record < score) {
        Some(record) => format!("{} {} (record {})", measure.name(), grouped(score), grouped(record)),
        None => format!("{} {}", measure.name(), grouped(score)),
    };
    best.0.iter().map(fact).collect()
}

fn is_a_locked_pack(series: &Series, state: &GameState) -> bool {
    matches!(series, Series::Pack(pack) if state.awaited_by(pack).is_some())
}

/// The short notes that stand beside a level's title.
fn facts_of(series: &Series, index: usize, state: &GameState) -> Vec<String> {
    let levels = state.levels(series);
    let entry = &levels[index];
    let level = &entry.level;
    let achievements = state.achievements();
    let mut facts = Vec::new();
    if series.place_of(index).is_some_and(|place| achievements.is_changed(&place, &entry.id, levels)) {
        facts.push("changed since you played".into());
    }
    if let Some(author) = &level.author {
        facts.push(format!("by {}", as_shown(author)));
    }
    facts.push(hour_of(level).part_of_day().to_owned());
    let word = level.word();
    if achievements.has_won(&entry.id) && !word.is_empty() {
        facts.push(quoted(&word));
    }
    if state.settings.race_the_sun {
        facts.push(format!("{:.0} s of daylight", Race::on(level).seconds_allowed));
    }
    if let Some(key) = state.lock_on(entry) {
        facts.push(format!("opens after {} {}", key.chapter.title, key.number));
    }
    if is_a_locked_pack(series, state) {
        facts.push("Menu tells what opens it".into());
    }
    if let Some(best) = achievements.race_scores.get(&entry.id) {
        facts.push(format!("best race {best}"));
    }
    facts
}
