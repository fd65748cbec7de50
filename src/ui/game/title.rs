//! The title screen.

use std::sync::Arc;

use egui::{Align2, Rect, Ui, ViewportCommand, vec2};

use super::title_board::TitleBoard;
use crate::flow::Mode;
use crate::flow::{Destination, GameState, Overlay};
use crate::render::Scene;
use crate::text::grouped;
use crate::trace::Reading;
use crate::ui::menu::button;

/// Just before the longest day.
const HOUR: f32 = 4.3;
const GAP: f32 = 10.0;
const ROW_HEIGHTS: [f32; 3] = [56.0, 50.0, 34.0];

#[derive(Default)]
pub struct Title {
    title_board: TitleBoard,
}

enum MenuAction {
    Go(Destination),
    Open(Overlay),
    Quit,
}

fn rows(state: &GameState) -> [Vec<(&'static str, String, MenuAction)>; 3] {
    let (achievements, (stars, all_stars)) = (state.achievements(), state.star_tally());
    let onward = match state.next_level() {
        Some(index) => {
            let name = if stars == 0 { "Play" } else { "Continue" };
            let mode = if state.settings.race_the_sun { ", racing the sun" } else { "" };
            (name, format!("{}{mode}", state.campaign[index].level.title), MenuAction::Go(Destination::Level(index)))
        }
        None => ("See the dawn", "Every word is read".into(), MenuAction::Go(Destination::Ending)),
    };
    let today = state.today();
    let is_daily_won = Mode::Daily(today).id(state).is_some_and(|id| achievements.has_won(&id));
    let daily = format!("{}{}", today.strftime("%-d %B"), if is_daily_won { ", solved" } else { "" });
    let best_or = |best: u32, otherwise: &str| {
        if best == 0 { otherwise.into() } else { format!("Best: {}", grouped(best.into())) }
    };
    [
        vec![onward, ("Map of the day", format!("{stars} of {all_stars} stars"), MenuAction::Go(Destination::Map))],
        vec![
            ("Endless", best_or(achievements.best_climb, "Ever harder levels"), MenuAction::Go(Destination::Endless)),
            ("Daily", daily, MenuAction::Go(Destination::Daily)),
            (
                "The Bombe",
                best_or(achievements.best_bombe_score, "Break a code of light"),
                MenuAction::Go(Destination::Bombe(None)),
            ),
        ],
        vec![
            ("Field guide", String::new(), MenuAction::Go(Destination::Guide)),
            ("Your levels", String::new(), MenuAction::Open(Overlay::OwnLevels)),
            ("Editor", String::new(), MenuAction::Go(Destination::Editor(None))),
            ("Settings", String::new(), MenuAction::Open(Overlay::Settings)),
            ("Quit", String::new(), MenuAction::Quit),
        ],
    ]
}

impl Title {
    pub fn show(&mut self, ui: &Ui, reading: Option<&Arc<Reading>>, state: &mut GameState) -> Scene {
        let window = ui.max_rect();
        let size = vec2(620.0, ROW_HEIGHTS.iter().sum::<f32>() + 2.0 * GAP);
        let menu = Align2::CENTER_BOTTOM.align_size_within_rect(size, window.shrink(0.06 * window.height()));
        let mut top = menu.top();
        for (row, height) in rows(state).into_iter().zip(ROW_HEIGHTS) {
            let pitch = (menu.width() + GAP) / row.len() as f32;
            for (column, (name, detail, action)) in row.into_iter().enumerate() {
                let rect = Rect::from_min_size(
                    egui::pos2(menu.left() + pitch * column as f32, top),
                    vec2(pitch - GAP, height),
                );
                match action {
                    _ if !button(ui, rect, (name, &detail), rect.min == menu.min).clicked() => {}
                    MenuAction::Go(destination) => state.go(destination),
                    MenuAction::Open(overlay) => state.overlay = Some(overlay),
                    MenuAction::Quit => ui.ctx().send_viewport_cmd(ViewportCommand::Close),
                }
            }
            top += height + GAP;
        }
        let room = window.with_max_y(menu.top() - 0.05 * window.height());
        self.title_board.show(ui, reading, room, HOUR, state)
    }
}
