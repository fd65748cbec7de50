//! A win's scores beside the player's best and the level's records, and the stars that those have earned.

use egui::{Align2, Color32, Pos2, Ui, pos2, vec2};

use crate::games::edit::Building;
use crate::rules::level::{Measure, Scores};
use crate::rules::text::{capitalised, counted, grouped};
use crate::views::ui::controls::widgets::{announce, with_tooltip};
use crate::views::ui::style::signs::Sign;
use crate::views::ui::style::theme::{self, DIM, FAINT, GOLD, GOOD, TEXT};

const ROW_HEIGHT: f32 = 21.0;

pub const ABOUT_STARS: &str =
    "A win has one star, two with one record met, and three with all. Different machines may meet them.";
pub const ABOUT_CHIPS: &str = "A better machine in an earlier level improves its chip here too.";

/// `now` is the score of the machine on the board, if that wins.
pub fn show(ui: &mut Ui, building: &Building, now: Option<&Scores>) {
    let (Some(best), records) = (building.best(), &building.task().records) else { return };
    let painter = ui.painter().clone();
    let at = |row: egui::Rect, column: usize| {
        pos2(row.right() - 6.0 - (2 - column) as f32 * 0.24 * row.width(), row.center().y)
    };
    let write = |at: Pos2, text: &str, size: f32, color: Color32| {
        painter.text(at, Align2::RIGHT_CENTER, text, theme::strong(size), color)
    };
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let (_, head) = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT));
        for (column, name) in ["Now", "Your best", "Record"].into_iter().enumerate() {
            write(at(head, column), name, 11.0, DIM);
        }
        for &measure in best.0.keys() {
            let (row, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), egui::Sense::hover());
            let name = capitalised(measure.name());
            painter.text(row.left_center(), Align2::LEFT_CENTER, &name, theme::plain(14.0), TEXT);
            let numbers = [now, Some(best), Some(records)].map(|scores| scores?.get(measure).map(grouped));
            for (column, (scores, number)) in [now, Some(best), None].into_iter().zip(&numbers).enumerate() {
                let color = if scores.is_some_and(|scores| scores.meets(records, measure)) { GOOD } else { TEXT };
                write(at(row, column), number.as_deref().unwrap_or("–"), 14.0, color);
            }
            let [now, best, record] = numbers.map(|number| number.unwrap_or_else(|| "none".into()));
            announce(ui, row, &format!("{name}: now {now}, your best {best}, record {record}"));
            with_tooltip(response, meaning(measure));
        }
    });
}

const fn meaning(measure: Measure) -> &'static str {
    match measure {
        Measure::Gates => "The gates, combiners and phosphors that you have placed, with all those inside your chips.",
        Measure::Area => {
            "The cells that your pieces cover. Every mirror counts, so parts that stand in line save room."
        }
        Measure::Rounds => "The longest that the light takes to settle. A gate takes one round, and a chip two more.",
        Measure::Words => "The length of your program.",
        Measure::Steps => "The most steps that a run of the table takes.",
    }
}

/// Three stars in a row of their own, of which the first `earned` are filled.
pub fn stars(ui: &mut Ui, earned: u8, radius: f32) {
    let (_, row) = ui.allocate_space(vec2(ui.available_width(), 2.4 * radius));
    for (star, place) in (1..).zip([-2.6, 0.0, 2.6]) {
        let (sign, color) = if star <= earned { (Sign::Star, GOLD) } else { (Sign::NoStar, FAINT) };
        sign.paint(ui.painter(), row.center() + vec2(place * radius, 0.0), radius, color);
    }
    announce(ui, row, &counted(earned, "star"));
}
