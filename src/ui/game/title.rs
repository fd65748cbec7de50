//! The title screen.

use std::sync::Arc;

use egui::{Align2, Rect, Ui, ViewportCommand, vec2};

use super::marquee::Marquee;
use crate::flow::Mode;
use crate::flow::{Destination, Overlay, Shell};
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
    marquee: Marquee,
}

enum Deed {
    Go(Destination),
    Open(Overlay),
    Quit,
}

fn rows(shell: &Shell) -> [Vec<(&'static str, String, Deed)>; 3] {
    let (progress, (stars, all_stars)) = (shell.progress(), shell.star_tally());
    let onward = match shell.next_level() {
        Some(index) => {
            let name = if stars == 0 { "Play" } else { "Continue" };
            let mode = if shell.settings.race_the_sun { ", racing the sun" } else { "" };
            (name, format!("{}{mode}", shell.campaign[index].level.title), Deed::Go(Destination::Level(index)))
        }
        None => ("See the dawn", "Every word is read".into(), Deed::Go(Destination::Ending)),
    };
    let today = shell.today();
    let is_daily_won = Mode::Daily(today).id(shell).is_some_and(|id| progress.has_won(&id));
    let daily = format!("{}{}", today.strftime("%-d %B"), if is_daily_won { ", solved" } else { "" });
    let best_or = |best: u32, otherwise: &str| {
        if best == 0 { otherwise.into() } else { format!("Best: {}", grouped(best.into())) }
    };
    [
        vec![onward, ("Map of the day", format!("{stars} of {all_stars} stars"), Deed::Go(Destination::Map))],
        vec![
            ("Endless", best_or(progress.best_climb, "Ever harder levels"), Deed::Go(Destination::Endless)),
            ("Daily", daily, Deed::Go(Destination::Daily)),
            (
                "The Bombe",
                best_or(progress.best_bombe_score, "Break a code of light"),
                Deed::Go(Destination::Bombe(None)),
            ),
        ],
        vec![
            ("Field guide", String::new(), Deed::Go(Destination::Guide)),
            ("Your levels", String::new(), Deed::Open(Overlay::Library)),
            ("Editor", String::new(), Deed::Go(Destination::Editor(None))),
            ("Settings", String::new(), Deed::Open(Overlay::Settings)),
            ("Quit", String::new(), Deed::Quit),
        ],
    ]
}

impl Title {
    pub fn show(&mut self, ui: &Ui, reading: Option<&Arc<Reading>>, shell: &mut Shell) -> Scene {
        let window = ui.max_rect();
        let size = vec2(620.0, ROW_HEIGHTS.iter().sum::<f32>() + 2.0 * GAP);
        let menu = Align2::CENTER_BOTTOM.align_size_within_rect(size, window.shrink(0.06 * window.height()));
        let mut top = menu.top();
        for (row, height) in rows(shell).into_iter().zip(ROW_HEIGHTS) {
            let pitch = (menu.width() + GAP) / row.len() as f32;
            for (column, (name, detail, deed)) in row.into_iter().enumerate() {
                let rect = Rect::from_min_size(
                    egui::pos2(menu.left() + pitch * column as f32, top),
                    vec2(pitch - GAP, height),
                );
                match deed {
                    _ if !button(ui, rect, (name, &detail), rect.min == menu.min).clicked() => {}
                    Deed::Go(destination) => shell.go(destination),
                    Deed::Open(overlay) => shell.overlay = Some(overlay),
                    Deed::Quit => ui.ctx().send_viewport_cmd(ViewportCommand::Close),
                }
            }
            top += height + GAP;
        }
        let room = window.with_max_y(menu.top() - 0.05 * window.height());
        self.marquee.show(ui, reading, room, HOUR, shell)
    }
}
