//! The title screen: the main menu, under the game's name.

mod title_board;

use std::sync::Arc;

use egui::{Align2, Rect, Ui, ViewportCommand, vec2};
use jiff::civil::Date;

use crate::games::flow::{Destination, EditorSource, GameState, Mode, Overlay, Series};
use crate::rules::text::grouped;
use crate::rules::trace::Reading;
use crate::views::render::Scene;
use crate::views::ui::controls::menu::button;
use crate::views::ui::controls::widgets::panel;
use crate::views::ui::input::posture::Posture;
use crate::views::ui::input::touch::at_least_a_finger;
use crate::views::ui::style::theme::{self, TEXT};
use title_board::TitleBoard;

/// The hour of the sky, which is just before dawn on the longest day.
const HOUR: f32 = 4.3;
const GAP: f32 = 10.0;

#[derive(Default)]
pub struct Title {
    title_board: TitleBoard,
    /// The Daily's streak, and the date and the count of stars at which it was read from the saves.
    streak: Option<(usize, (Date, usize))>,
}

enum MenuAction {
    Go(Destination),
    Open(Overlay),
    Quit,
}

/// A button of the menu. `detail` is its second line, unless that is empty.
struct TitleEntry {
    name: &'static str,
    detail: String,
    action: MenuAction,
}

impl TitleEntry {
    fn leading_to(name: &'static str, detail: String, destination: Destination) -> Self {
        Self { name, detail, action: MenuAction::Go(destination) }
    }

    fn plain(name: &'static str, action: MenuAction) -> Self {
        Self { name, detail: String::new(), action }
    }
}

fn main_entries(state: &GameState) -> Vec<TitleEntry> {
    let (stars, all_stars) = state.star_tally(&state.campaign);
    let onward = match state.next_level(&Series::Campaign) {
        Some(index) => {
            let name = if stars == 0 { "Play" } else { "Continue" };
            let mode = if state.settings.race_the_sun { ", racing the sun" } else { "" };
            TitleEntry::leading_to(
                name,
                format!("{}{mode}", state.campaign[index].level.title),
                Destination::Level(index),
            )
        }
        None => TitleEntry::leading_to("See the dawn", "Every word is read".into(), Destination::Ending),
    };
    vec![
        own_work_entry(state).unwrap_or(onward),
        TitleEntry::leading_to("Map of the year", format!("{stars} of {all_stars} stars"), Destination::Year),
        TitleEntry::leading_to("The Engine", "Build a computer".into(), Destination::Engine),
        TitleEntry::leading_to("Workshop", "Build any machine".into(), Destination::Editor(EditorSource::Workshop)),
    ]
}

/// In a published page, the main button leads back to that page's work.
fn own_work_entry(state: &GameState) -> Option<TitleEntry> {
    let (title, opening) = state.hosted.own_work()?;
    Some(TitleEntry::leading_to("Play", title.into(), opening.clone()))
}

fn mode_entries(state: &GameState, streak: usize) -> Vec<TitleEntry> {
    let achievements = state.achievements();
    let today = state.today();
    let is_daily_won = achievements.has_won(&Mode::daily_id(today));
    let daily = match (is_daily_won, streak) {
        (true, 2..) => format!("Solved, streak {streak}"),
        (true, _) => format!("{}, solved", today.strftime("%-d %B")),
        (false, 1..) => format!("{}, streak {streak}", today.strftime("%-d %b")),
        (false, _) => today.strftime("%-d %B").to_string(),
    };
    let best_or = |best: u32, otherwise: &str| {
        if best == 0 { otherwise.into() } else { format!("Best: {}", grouped(best.into())) }
    };
    vec![
        TitleEntry::leading_to("Endless", best_or(achievements.best_climb, "Ever harder"), Destination::Endless),
        TitleEntry::leading_to("Daily", daily, Destination::Daily),
        TitleEntry::leading_to("Past days", "Dailies and codes".into(), Destination::Archive),
        TitleEntry::leading_to(
            "The Bombe",
            best_or(achievements.best_bombe_score, "Break a code"),
            Destination::Bombe(None),
        ),
    ]
}

fn other_entries(state: &GameState) -> Vec<TitleEntry> {
    let mut entries = vec![
        TitleEntry::plain("Field guide", MenuAction::Go(Destination::Guide)),
        TitleEntry::plain("Your levels", MenuAction::Open(Overlay::OwnLevels)),
        TitleEntry::plain("Editor", MenuAction::Go(Destination::Editor(EditorSource::Blank))),
        TitleEntry::plain("Statistics", MenuAction::Open(Overlay::Statistics)),
        TitleEntry::plain("Settings", MenuAction::Open(Overlay::Settings)),
    ];
    if state.platform.browser.is_none() {
        entries.push(TitleEntry::plain("Quit", MenuAction::Quit));
    }
    entries
}

/// The rows of the menu, each with its height in points.
fn rows(context: &egui::Context, state: &GameState, streak: usize) -> Vec<(Vec<TitleEntry>, f32)> {
    let mut main = main_entries(state);
    let mut modes = mode_entries(state, streak);
    let mut others = other_entries(state);
    let small = at_least_a_finger(context, 34.0);
    match Posture::of(context) {
        Posture::Wide => vec![(main, 56.0), (modes, 50.0), (others, small)],
        Posture::Low => vec![(main, 48.0), (modes, 46.0), (others, small)],
        Posture::Upright => {
            // A button with a second line shares its row with at most one other, so that "30 September, solved" fits.
            for entry in [modes.remove(2), main.remove(3)] {
                others.insert(0, TitleEntry::plain(entry.name, entry.action));
            }
            modes.insert(0, main.remove(1));
            let more_modes = modes.split_off(2);
            let last = others.split_off(others.len() - 2);
            let more_others = others.split_off(3);
            let small_rows = [others, more_others, last].map(|row| (row, small));
            [(main, 62.0), (modes, 52.0), (more_modes, 52.0)].into_iter().chain(small_rows).collect()
        }
    }
}

impl Title {
    pub fn show(&mut self, ui: &Ui, reading: Option<&Arc<Reading>>, state: &mut GameState) -> Scene {
        let window = ui.max_rect();
        let now = (state.today(), state.achievements().star_count());
        self.streak.take_if(|(_, read_at)| *read_at != now);
        let rows = rows(ui.ctx(), state, self.streak.get_or_insert_with(|| (state.streak(), now)).0);
        let size =
            vec2((window.width() - 28.0).min(680.0), rows.iter().map(|(_, height)| height + GAP).sum::<f32>() - GAP);
        let rim = if window.height() < 500.0 { 0.03 } else { 0.06 } * window.height();
        let menu = Align2::CENTER_BOTTOM.align_size_within_rect(size, window.shrink2(vec2(0.0, rim)));
        let mut top = menu.top();
        for (row, height) in rows {
            let pitch = (menu.width() + GAP) / row.len() as f32;
            for (column, entry) in row.into_iter().enumerate() {
                let corner = egui::pos2(menu.left() + pitch * column as f32, top);
                let rect = Rect::from_min_size(corner, vec2(pitch - GAP, height));
                let is_first = corner == menu.min;
                if button(ui, rect, (entry.name, &entry.detail), is_first).clicked() {
                    match entry.action {
                        MenuAction::Go(destination) => state.go(destination),
                        MenuAction::Open(overlay) => state.overlay = Some(overlay),
                        MenuAction::Quit => ui.ctx().send_viewport_cmd(ViewportCommand::Close),
                    }
                }
            }
            top += height + GAP;
        }
        let top = match state.home_screen_advice() {
            Some(advice) if state.is_on_a_home_screen == Some(true) => note_above(ui, menu, advice).top(),
            _ => menu.top(),
        };
        let room = window.with_max_y(top - 0.85 * rim);
        self.title_board.show(ui, reading, room, HOUR, state)
    }
}

/// Shows `words` on a pane above the menu, and returns where that lies.
fn note_above(ui: &Ui, menu: Rect, words: &str) -> Rect {
    let galley = ui.painter().layout(words.into(), theme::plain(13.0), TEXT, menu.width() - 2.0 * GAP);
    let bottom = menu.top() - GAP;
    let pane = Rect::from_x_y_ranges(menu.x_range(), bottom - galley.size().y - 2.0 * GAP..=bottom);
    panel(ui, pane, words);
    ui.painter().galley(pane.shrink(GAP).min, galley, TEXT);
    pane
}
