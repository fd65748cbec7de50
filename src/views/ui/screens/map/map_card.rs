//! The card under the map: the chosen level's words, and the button that plays it.

use egui::{Key, Rect, Ui, vec2};

use crate::games::flow::{GameState, Series};
use crate::games::play::Race;
use crate::rules::text::quoted;
use crate::views::ui::board::traced_board::hour_of;
use crate::views::ui::controls::widgets::{as_shown, fitted, gold_button, panel};
use crate::views::ui::input::keys::free_hotkey;
use crate::views::ui::input::touch::{FINGER, at_least_a_finger};
use crate::views::ui::style::theme::{self, DIM, GOLD, TEXT};

/// `is_ahead` says whether it comes after the next level to be won.
pub fn show(ui: &Ui, rect: Rect, (series, index): (&Series, usize), is_ahead: bool, state: &mut GameState) {
    let (entry, painter, achievements) = (&state.levels(series)[index], ui.painter(), state.achievements());
    let (level, is_won) = (&entry.level, achievements.has_won(&entry.id));
    panel(ui, rect, &as_shown(&level.title));
    let (inner, is_high) = (rect.shrink2(vec2(16.0, 9.0)), rect.height() > 100.0);
    let (words, side) = match is_high {
        true => inner.split_top_bottom_at_y(inner.bottom() - FINGER),
        false => inner.split_left_right_at_x(rect.right() - 150.0),
    };
    let title = fitted(painter, &level.title, theme::strong(17.0), TEXT, words.width(), 1);
    let facts = [
        series
            .place_of(index)
            .filter(|place| achievements.is_changed(place, &entry.id, state.levels(series)))
            .map(|_| "changed since you played".into()),
        level.author.as_ref().map(|author| format!("by {}", as_shown(author))),
        Some(hour_of(level).part_of_day().to_owned()),
        Some(level.word()).filter(|word| is_won && !word.is_empty()).map(|word| quoted(&word)),
        state.settings.race_the_sun.then(|| format!("{:.0} s of daylight", Race::on(level).seconds_allowed)),
        state.lock_on(entry).map(|key| format!("opens after {} {}", key.chapter.title, key.number)),
        achievements.race_scores.get(&entry.id).map(|best| format!("best race {best}")),
    ];
    let facts = facts.into_iter().flatten().collect::<Vec<_>>().join("  ·  ");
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

    let name = if state.lock_on(entry).is_some() {
        "Locked"
    } else if is_ahead && !is_won {
        "Skip ahead"
    } else if state.settings.race_the_sun {
        "Race"
    } else {
        "Play"
    };
    if gold_button(
        ui,
        Rect::from_center_size(side.center(), vec2(side.width(), at_least_a_finger(ui.ctx(), 38.0))),
        name,
    ) || free_hotkey(ui, Key::Enter)
        || free_hotkey(ui, Key::Space)
    {
        state.go(series.level(index));
    }
}
